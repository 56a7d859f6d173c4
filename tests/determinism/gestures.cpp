#include "gestures.hpp"

#include <twixt/text.hpp>

#include "hash.hpp"

namespace determinism {

namespace {

// All that a rollback must save beside the Animator.
struct Screen {
  twixt::Vec3 flung;
  double wheel = 0;
  twixt::Vec2 latch;
  float heavy = 0;
  std::size_t shown = 0;
  twixt::Animated<twixt::Vec2> list;
  int endings = 0;
  Hash history;

  void step(twixt::Animator& anim, twixt::Handle latching, int frame) {
    using namespace twixt;
    using namespace std::chrono_literals;
    const Time dt = frames(1, 50 + frame % 7 * 13);
    if (frame < 20) list.drag_to({static_cast<float>(frame * frame), static_cast<float>(-3 * frame)}, dt);
    if (frame == 4) anim.retarget(latching, Vec2{40, -70});
    if (frame == 20) list.fling({.low = {0, -900}, .high = {700, 0}, .snap = {0, 33}});
    if (frame == 70) list.spring_to({600, 50}, {.stiffness = 90, .damping = 3, .stop_at_target = true});
    if (frame == 80) list.hurry({70ms, ease::out_cubic});
    if (frame == 90) anim.spring(&wheel, 0.1);
    list.update(dt);
    anim.update(dt);
    history.add_all(flung, wheel, latch, heavy, shown, list.value(), list.velocity(), endings);
  }
};

}  // namespace

Outcome play_gestures(twixt::Kernel kernel) {
  using namespace twixt;
  using namespace std::chrono_literals;
  Outcome outcome;
  Screen screen;
  Animator anim({.on_error = [&](const Error&) { ++outcome.errors; }, .kernel = kernel});
  const Play counted{.on_complete = [&] { ++screen.endings; }};

  const FlingSettings<Vec3> limits{.low = {0, 0, 0}, .high = {300, 900, 900}, .snap = {0, 100, 70}};
  anim.play(&screen.flung, Fling<Vec3>{{0.1f, 120, 950}, {1200, 60, -333}, limits}, counted);
  anim.play(&screen.wheel, Fling<double>{0.3, -1000.7, {.decay = 410ms, .snap = 90}});
  const Handle latching = anim.spring(&screen.latch, {100, -70},
                                      {.stiffness = 200, .damping = 7, .stop_at_target = true}, counted);
  anim.play(&screen.heavy, Spring<float>{0, 1, {.stiffness = 9, .damping = 7, .stop_at_target = true}, 6},
            counted);
  // "Grüß dich", a waving hand, and more.
  const Typewriter line{"Gr\xC3\xBC\xC3\x9F dich \xF0\x9F\x91\x8B. Well, then!", {23.7f, 310ms, 120ms}};
  anim.play(&screen.shown, line, counted);

  constexpr int saved_frame = 30;
  constexpr int last_frame = 300;
  for (int frame = 0; frame < saved_frame; ++frame) screen.step(anim, latching, frame);
  Snapshot snapshot;
  if (!anim.save(snapshot)) ++outcome.errors;
  const Screen saved = screen;
  for (int frame = saved_frame; frame < last_frame; ++frame) screen.step(anim, latching, frame);
  outcome.hash = screen.history.value();
  outcome.events = screen.endings;

  screen = saved;
  if (!anim.restore(snapshot)) ++outcome.errors;
  for (int frame = saved_frame; frame < last_frame; ++frame) screen.step(anim, latching, frame);
  outcome.rollback_agrees = screen.history.value() == outcome.hash;
  return outcome;
}

}  // namespace determinism
