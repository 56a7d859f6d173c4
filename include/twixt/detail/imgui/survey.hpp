#pragma once

// Gathers the inspector's sorted list and its counts by line. Each frame takes a bounded part of the
// Animator, so that no frame is slow however many animations there are.

#include <twixt/detail/imgui/widgets.hpp>
#include <twixt/detail/inspection.hpp>

#include <iterator>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace twixt::imgui::detail {

class Survey {
 public:
  // The columns of the list.
  enum class Key : unsigned char { name, kind, line, group, subclock, age };

  struct Row {
    Handle handle;
    std::uint64_t number;
    std::uint64_t order;
    std::string words;
  };

  struct Line {
    std::size_t alive = 0;
    Time longest;
    double starts_a_second = 0;
    std::size_t counted_alive = 0;  // these three in the pass, or the second, in progress
    Time counted_longest;
    std::size_t starts = 0;
  };
  using Lines = std::map<std::pair<std::string_view, int>, Line>;

  ImGuiTextFilter filter;
  Key key = Key::age;
  bool descending = false;

  // As the last whole pass found them.
  const std::vector<Row>& rows() const { return rows_; }
  const Lines& lines() const { return lines_; }

  void advance(const Animator& animator) {
    constexpr std::size_t part = 4096;
    if (next_ == 0) order_ = {key, descending};
    const auto sorted = static_cast<std::ptrdiff_t>(gathered_.size());
    next_ =
        twixt::detail::inspect_part(animator, next_, part, [this](const AnimationInfo& info) { take(info); });
    std::sort(gathered_.begin() + sorted, gathered_.end(), order_);
    // Not in place, since Clang warns of what libstdc++ 12 calls for that.
    const auto first = std::make_move_iterator(gathered_.begin());
    merged_.clear();
    std::merge(first, first + sorted, first + sorted, std::make_move_iterator(gathered_.end()),
               std::back_inserter(merged_), order_);
    gathered_.swap(merged_);
    if (next_ == 0) end_pass();
  }

 private:
  struct Order {
    Key key;
    bool descending;

    bool operator()(const Row& a, const Row& b) const {
      const auto& [first, second] = descending ? std::tie(b, a) : std::tie(a, b);
      return std::tie(first.words, first.number, first.order) <
             std::tie(second.words, second.number, second.order);
    }
  };

  bool passes(const AnimationInfo& info) {
    if (!filter.IsActive()) return true;
    haystack_.assign(info.name).append(" ").append(info.kind).append(" ").append(info.call).append(" ");
    haystack_.append(place_text(info.file, info.line)).append(" ").append(why_still(info));
    if (info.group) haystack_.append(" group ").append(std::to_string(*info.group));
    if (info.subclock) haystack_.append(" subclock ").append(std::to_string(*info.subclock));
    return filter.PassFilter(haystack_.c_str());
  }

  void take(const AnimationInfo& info) {
    Line& line = lines_[{info.file, info.line}];
    ++line.counted_alive;
    line.counted_longest = (std::max)(line.counted_longest, info.elapsed);
    line.starts += has_passed_ && info.order >= first_unseen_ ? 1 : 0;
    next_unseen_ = (std::max)(next_unseen_, info.order + 1);
    if (!passes(info)) return;

    Row& row = gathered_.emplace_back(Row{info.handle, 0, info.order, {}});
    if (order_.key == Key::name) row.words = info.name;
    if (order_.key == Key::kind) row.words = info.kind;
    if (order_.key == Key::line) row.words = base_name(info.file);
    if (order_.key == Key::line) row.number = static_cast<std::uint64_t>(info.line);
    if (order_.key == Key::group) row.number = info.group.value_or(UINT64_MAX);
    if (order_.key == Key::subclock) row.number = info.subclock.value_or(UINT64_MAX);
  }

  void end_pass() {
    rows_.swap(gathered_);
    gathered_.clear();
    first_unseen_ = std::exchange(next_unseen_, 0);
    const double now = ImGui::GetTime();
    if (!std::exchange(has_passed_, true)) counting_since_ = now;
    const bool is_second_over = now - counting_since_ >= 1;
    for (auto& [place, line] : lines_) {
      line.alive = std::exchange(line.counted_alive, 0);
      line.longest = std::exchange(line.counted_longest, {});
      if (is_second_over)
        line.starts_a_second = static_cast<double>(std::exchange(line.starts, 0)) / (now - counting_since_);
    }
    if (!is_second_over) return;
    counting_since_ = now;
    std::erase_if(
        lines_, [](const auto& item) { return item.second.alive == 0 && item.second.starts_a_second == 0; });
  }

  std::vector<Row> rows_;
  std::vector<Row> merged_;
  std::vector<Row> gathered_;
  Lines lines_;
  std::string haystack_;
  Order order_{key, descending};
  std::size_t next_ = 0;
  // One with this AnimationInfo::order or more has started since the last pass.
  std::uint64_t first_unseen_ = 0;
  std::uint64_t next_unseen_ = 0;
  double counting_since_ = 0;
  bool has_passed_ = false;
};

}  // namespace twixt::imgui::detail
