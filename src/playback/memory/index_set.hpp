#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "playback/memory/array.hpp"

namespace twixt::detail {

// A set of small numbers, a bit for each. Once it has room for a number, inserting that cannot fail.
class IndexSet {
 public:
  static constexpr std::uint32_t word_bits = 64;

  explicit IndexSet(const Heap& heap) : words_(heap) {}

  bool reserve(std::size_t count) {
    if (!words_.reserve(count / word_bits + 1)) return false;
    words_.extend_to(count / word_bits + 1, 0);
    return true;
  }

  bool empty() const { return first_ >= end_; }

  std::uint64_t word(std::uint32_t number) const { return words_[number]; }
  bool contains(std::uint32_t index) const { return (word(index / word_bits) >> index % word_bits & 1) != 0; }

  void insert(std::uint32_t index) {
    const std::uint32_t number = index / word_bits;
    words_[number] |= std::uint64_t{1} << index % word_bits;
    first_ = std::min(first_, number);
    end_ = std::max(end_, number + 1);
  }

  // empty() may not see it.
  void erase(std::uint32_t index) { words_[index / word_bits] &= ~(std::uint64_t{1} << index % word_bits); }

  // Calls `visit(index)` for the members in rising order. It may insert more, which may not be visited.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_word([&](std::uint32_t number, std::uint64_t bits) {
      for (; bits != 0; bits &= bits - 1)
        visit(number * word_bits + static_cast<std::uint32_t>(std::countr_zero(bits)));
    });
  }
  // The same for a word at a time: `visit(number, bits)`.
  template <class Visit>
  void for_each_word(Visit visit) const {
    for (std::uint32_t number = first_; number < end_; ++number) {
      if (words_[number] != 0) visit(number, words_[number]);
    }
  }

  // Removes the members for which `done(index)` is true. That may not insert others.
  template <class Done>
  void remove_if(Done done) {
    bool any_left = false;
    for_each([&](std::uint32_t index) {
      if (done(index)) {
        erase(index);
      } else {
        any_left = true;
      }
    });
    if (!any_left) clear();
  }

  void clear() {
    if (!empty()) std::fill(&words_[first_], &words_[0] + end_, 0);
    first_ = UINT32_MAX;
    end_ = 0;
  }

  void transfer(StateCopier& copier) {
    if (copier.restoring()) clear();
    copier(first_);
    copier(end_);
    if (!empty()) copier(&words_[first_], (end_ - first_) * sizeof(std::uint64_t));
  }

 private:
  Array<std::uint64_t> words_;
  // All words outside these are zero.
  std::uint32_t first_ = UINT32_MAX;
  std::uint32_t end_ = 0;
};

}  // namespace twixt::detail
