#include <algorithm>

#include "caplets/editor/editor.hpp"
#include "caplets/model/loop.hpp"

namespace twixt::caplets {
namespace {

/// A preview plays each animation alone for this long.
constexpr Time preview_hold = std::chrono::milliseconds{1500};

/// Where an animation is after playing for `time`.
Moment after(const Animation& animation, Time time) {
  if (animation.wrap != Wrap::loop) return {&animation, std::min(time, animation.length)};
  return {&animation, Time::from_ticks(time.ticks() % animation.length.ticks())};
}

/// When the fade begins. What plays once fades out as it ends.
Time fade_start(const Animation& from, Time duration) {
  return from.wrap == Wrap::loop ? preview_hold : std::max(from.length - duration, Time{});
}

}  // namespace

void Editor::insert_animation(const std::string& label, Animation animation) {
  animation.name = figure().unused_animation_name(animation.name);
  animation.name_in_file.clear();
  Figure edited = figure();
  const auto index = edited.add_animation(std::move(animation));
  if (!succeeded(index)) return;
  commit_step(label, std::move(edited));
  show_animation(*index);
  scrub({});
}

void Editor::add_animation() { insert_animation("Add animation", {"animation"}); }

void Editor::copy_animation() { insert_animation("Copy animation", animation()); }

void Editor::delete_animation() {
  Figure edited = figure();
  if (!succeeded(edited.remove_animation(animation_))) return;
  hint = "Deleted " + animation().name;
  select_keys({});
  commit_step("Delete animation", std::move(edited));
  animation_ = std::min(animation_, figure().animation_count() - 1);
  scrub({});
}

void Editor::rename_animation(const std::string& name) {
  if (name == animation().name) return;
  Figure edited = figure();
  if (succeeded(edited.rename_animation(animation_, name)))
    commit_step("Rename animation", std::move(edited));
}

void Editor::change_animation(const std::string& label, const std::function<void(Animation&)>& change) {
  // From the start of the drag, so that rounding does not pile up, and no row is picked up on the way.
  Figure edited = gesture().figure;
  change(edited.edit_animation(animation_));
  keys_.clear();
  commit(label, std::move(edited));
}

void Editor::retime(Time length) {
  length = std::clamp(length, time_step, max_length);
  if (length == animation().length) return;
  const double phase = time().seconds() / animation().length.seconds();
  change_animation("Retime animation", [&](Animation& edited) { edited.retime(length); });
  transport.seek(snapped(length * phase, std::chrono::milliseconds{1}));
}

void Editor::set_end(Time end) {
  end = std::clamp(std::max(end, time_step), animation().least_length(), max_length);
  if (end == animation().length) return;
  change_animation("Move the end", [&](Animation& edited) { edited.set_end(end, edited.wrap); });
}

void Editor::fit_to_rows() {
  const Time length = common_loop(animation()).length;
  if (length == animation().length) {
    hint = "The animation has the length of its rows already";
    return;
  }
  end_gesture();
  change_animation("Fit the length to the rows", [&](Animation& edited) {
    // What holds still has no length to keep.
    for (auto& [id, row] : edited.rows) {
      if (edited.leads(row) && !row.animated()) row = row.stretched(length);
    }
    edited.length = length;
  });
  end_gesture();
}

void Editor::set_wrap(Wrap wrap) {
  if (wrap == animation().wrap) return;
  end_gesture();
  change_animation(wrap == Wrap::loop ? "Loop" : "Play once",
                   [&](Animation& edited) { edited.set_end(edited.length, wrap); });
  end_gesture();
}

void Editor::set_in_place(bool in_place) {
  end_gesture();
  change_animation(in_place ? "Show in place" : "Show the travel",
                   [&](Animation& edited) { edited.in_place = in_place; });
  end_gesture();
}

void Editor::preview_fade(std::size_t to, Time duration) {
  show_animation(animation_);
  scrub({});
  transport.play(animation().length);
  fade_ = Fade{to, std::max(duration, Time::from_ticks(1))};
}

std::optional<float> Editor::fade_weight() const {
  if (!fade_) return std::nullopt;
  const Time since = fade_->clock - fade_start(animation(), fade_->duration);
  return float(std::clamp(since.seconds() / fade_->duration.seconds(), 0.0, 1.0));
}

Stance Editor::fading_stance() const {
  const Time since = std::max(fade_->clock - fade_start(animation(), fade_->duration), Time{});
  return blended(shown_stance(figure(), after(animation(), fade_->clock)),
                 shown_stance(figure(), after(figure().animation(fade_->to), since)), *fade_weight());
}

std::vector<SoundEvent> Editor::advance(Time dt) {
  if (!fade_) return transport.advance(animation(), dt);
  const Time round = fade_start(animation(), fade_->duration) + fade_->duration + preview_hold;
  fade_->clock = Time::from_ticks((fade_->clock + dt).ticks() % round.ticks());
  transport.seek(after(animation(), fade_->clock).time);
  return {};
}

}  // namespace twixt::caplets
