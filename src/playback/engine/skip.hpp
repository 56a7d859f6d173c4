#pragma once

#include <optional>

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// One call of Animator::skip or skip_all. It goes in rounds: what is alive, then what that has started, and
// so on.
class Skip {
 public:
  Skip(Engine& engine, std::optional<std::uint64_t> group)
      : engine_(engine), outer_(std::exchange(engine.skip, this)), group_(group) {
    lists_.take_memory_of(engine.skip_lists_);
  }
  ~Skip() {
    engine_.skip_lists_.take_memory_of(lists_);
    engine_.skip = outer_;
  }
  Skip(const Skip&) = delete;
  Skip& operator=(const Skip&) = delete;

  // Gives how many it has finished.
  std::size_t run();
  // An animation has started or left its queue, or a task has begun to wait for a time.
  void note(const Record& record);

 private:
  using Entry = SkipLists::Entry;

  // Nothing if it is not to be skipped.
  std::optional<Ticks> time_left(Record& record) const;
  void enter(Record& record, std::uint32_t round, Ticks start, std::uint32_t chain);
  void enter_noted(const Entry& cause, std::uint64_t first_new);
  bool finish(Record& record);

  Engine& engine_;
  Skip* outer_;
  std::optional<std::uint64_t> group_;
  SkipLists lists_{engine_.heap};
  FirstException thrown_;  // by a setter
  bool short_of_memory_ = false;
};

TWIXT_INLINE void note_for_skip(const Engine& engine, const Record& record) {
  if (engine.skip) [[unlikely]]
    engine.skip->note(record);
}

}  // namespace twixt::detail
