#include "saves/scene.hpp"

#include <twixt/text.hpp>

#include <bit>

namespace twixt::test {

using namespace std::chrono_literals;

SavedScene::SavedScene(const AnimatorSettings& settings)
    : anim(settings),
      beat_(*Track<float>::make({{0s, 0.f, ease::out_quad}, {300ms, 1.f}, {500ms, 0.f}},
                                {.wrap = Wrap::loop})) {
  names.targets("reals", values.reals);
  names.targets("points", values.points);
  names.accessors("gems", [this](std::uint64_t id) { return gem(id); });
  names.target("whole", &values.whole);
  names.target("whole.x", &values.whole.x);
  names.target("turn", &values.turn);
  names.target("color", &values.color);
  names.target("heading", &values.heading);
  names.target("score", &values.score);
  names.target("letters", &values.letters);
  names.target("sprite", &values.sprite);
  names.target("volume", volume());
  names.target("leader", &leader_);
  names.scope("level", &level);
  names.motion("beat", beat_);
  names.event("note", [this](std::int64_t which, End why) {
    heard_.add_all(which, static_cast<int>(why), anim.elapsed(find("clock")).value_or(Time{}));
  });
  names.event("hop", [this](std::int64_t height) {
    const Handle hop =
        anim.by(&values.reals[0], static_cast<float>(height), {150ms, ease::out_back}, {.queue = true});
    heard_.add(std::bit_cast<std::uint64_t>(hop));
  });
}

Handle SavedScene::find(std::string_view name) const {
  Handle found;
  anim.inspect([&](const AnimationInfo& info) {
    if (info.name == name) found = info.handle;
  });
  return found;
}

void SavedScene::start_tweens() {
  auto& reals = values.reals;
  anim.to(&reals[0], 90, {700ms, ease::cubic_bezier(0.1f, 0.7f, 0.3f, 1.1f)},
          {.on_start = names.call("note", 1), .on_complete = names.call("hop", 3), .name = "door"});
  anim.by(&reals[0], -7, {.duration = 200ms, .delay = 50ms},
          {.on_end = names.call("note", 2), .queue = true});
  anim.from(&reals[1], 5, {.duration = 300ms, .cycles = 5, .repeat = Repeat::mirror, .cycle_delay = 40ms},
            {.group = Group{UINT64_MAX}, .on_cycle = names.call("note", -3), .name = "swing"});
  anim.to(&reals[2], 8, {.ease = *ease::parse("linear(0, 0.3 20%, 1)"), .delay = 400ms, .speed = 11});
  anim.to(&reals[3], 1, {150ms, ease::steps(3)},
          {.keep = true, .on_complete = names.call("note", 4), .name = "drawer"});
  anim.by(&values.heading, degrees(400.1),
          {.duration = 450ms, .cycles = endless, .repeat = Repeat::accumulate}, {.clock = Subclock{1}});
  anim.to(&values.color, {1, 0.2f, 0.1f, 0.5f}, {.duration = 2s, .color_space = ColorSpace::linear_rgb},
          {.scope = &level, .decorative = true});
  anim.to(&values.sprite, {{3, 4}, {0, 1, 0, 1}, 12, "hero"}, {1500ms, ease::in_out_elastic});
  anim.follow(&values.points[0], &leader_, {1s});
  anim.to(volume(), 0.8f, {900ms}, {.name = "fade"});
  anim.offset(&values.score, Tween<int>{0, 100, {1s}});
  anim.offset(&values.score, Tween<int>{0, 33, {700ms}}, {.name = "bonus"});
}

void SavedScene::start_motions() {
  auto& reals = values.reals;
  auto& points = values.points;
  anim.spring(&points[1], {10, -4}, {.damping = 6}, {.name = "spring"});
  anim.spring(&points[1], {0, 1}, {.stop_at_target = true}, {.queue = true});
  anim.offset(&points[1], Shake<Vec2>{{8, 8}, {.duration = 1s, .seed = UINT64_MAX - 1}}, {.name = "shake"});
  anim.spring(&values.turn, Quat{0, 0.6f, 0, -0.8f}, {.damping = 9}, {.name = "turn"});
  anim.spring(gem(0), {2, 2});
  anim.offset(gem(0), punch(Vec2{0, 12}, {600ms}));
  anim.play(&reals[4], beat_, {.name = "beat"});
  const Track<float> shared = *Track<float>::make_hermite({{0s, 0.f, 0.f, 0.1f}, {2s, 3.f, -1.f, 0.f}});
  anim.play(&reals[5], shared);
  anim.play(&reals[6], shared, {.clock = Subclock{1}});
  anim.play(&points[2], *Path<Vec2>::spline({{0, 0}, {3, 1}, {1, 5}}, {.speed = 7}, PathEnds::closed));
  anim.play(&reals[7], Fling<float>{0, 1200, {.low = 0, .high = 300, .snap = 100}});
  anim.play(&values.letters, Typewriter{"Grüß dich, \"Welt\" 👋", {.speed = 12, .comma_pause = 100ms}});
}

void SavedScene::start_timelines() {
  auto& reals = values.reals;
  Timeline blink;
  blink.by(&reals[8], 1.5f, {70ms}).call(names.call("note", 5)).cycles(4, Repeat::accumulate);
  Timeline scene;
  scene.to(&reals[9], 4, {100ms})
      .label("middle")
      .add(blink)
      .from(&values.points[3], {9, 9}, {300ms, ease::out_bounce})
      .offset(&values.points[1], punch(Vec2{1, 0}, {200ms}), At::previous())
      .play(&reals[10], Spring<float>{0, 1}, At::time(50ms))
      .to(gem(1), {5, 6}, {400ms}, At::label("middle"))
      .to(&reals[11], 2, {900ms}, At::time(0s))
      .call(names.call("hop", 1), At::time(250ms), {.skippable = true})
      .cycles(3, Repeat::ping_pong);
  anim.play(scene, {.on_cycle = names.call("note", 6), .name = "scene"});
  anim.to(&reals[11], -1, {1s});

  anim.to(&reals[12], 3, {600ms});
  anim.play(Timeline{}
                .by(&reals[12], 1, {200ms})
                .to(&reals[13], 6, {200ms})
                .call(names.call("note", 7))
                .add(Timeline{}.from(&reals[14], 2, {100ms}).cycles(2)),
            {.on_start = names.call("note", 8), .queue = true});
  anim.play(Timeline{}
                .to(&values.whole.x, 5, {.duration = 300ms, .cycles = endless}, At::time(100ms))
                .to(&values.whole, {1, 2}, {800ms}, At::time(0s)),
            {.name = "endless"});
}

void SavedScene::start() {
  anim.after(1h, {}, {.name = "clock"});
  start_tweens();
  start_motions();
  start_timelines();
  anim.every(410ms, names.call("note", 9));
  anim.cancel(anim.after(1s, names.call("note", 10)));
}

void SavedScene::give_commands(int frame) {
  switch (frame) {
    case 3: anim.retarget(find("door"), 45); break;
    case 4: anim.set_rate(Subclock{1}, 0.3); break;
    case 5: anim.set_rate(find("swing"), 1.0 / 3); break;
    case 6: anim.retarget(find("turn"), Quat{0.6f, 0, 0, 0.8f}); break;
    case 7: anim.pause(find("bonus")); break;
    case 8:
    case 9: anim.reverse(find("scene")); break;
    case 10: values.reals[9] = 77; break;
    case 20: anim.reverse(find("drawer")); break;
    case 22: anim.seek(find("scene"), "middle"); break;
    case 25: values.points[1].x = 3; break;
    case 30: anim.revert(find("fade")); break;
    case 33: anim.set_reduced_motion(true); break;
    case 36: anim.spring(&values.points[2], {0, 0}); break;
    case 40: anim.resume(find("bonus")); break;
    case 45: anim.pause(Subclock{1}); break;
    case 50: anim.set_reduced_motion(false); break;
    case 60: anim.resume(Subclock{1}); break;
    case 70: anim.revert(Group{UINT64_MAX}); break;
    case 90: anim.finish(find("endless")); break;
    case 150: anim.revert(find("scene")); break;
    default: break;
  }
}

std::uint64_t SavedScene::play_frame(int frame) {
  heard_ = {};
  give_commands(frame);
  anim.update(frames(1, 60) + Time::from_ticks(frame));
  determinism::Hash hash = heard_;
  const Values& v = values;
  hash.add_all(v.reals, v.points, v.gems[0].position, v.gems[1].position, v.whole, v.turn, v.color, v.heading,
               v.score, v.letters, v.sprite.place, v.sprite.tint, v.sprite.frame, v.volume);
  anim.inspect([&](const AnimationInfo& info) {
    hash.add_all(std::bit_cast<std::uint64_t>(info.handle), info.elapsed);
  });
  return hash.value();
}

std::uint64_t SavedScene::play_from(int frame) {
  determinism::Hash hash;
  for (; frame < last_frame; ++frame) hash.add(play_frame(frame));
  return hash.value();
}

}  // namespace twixt::test
