#include "asteroids/play/effects.hpp"

#include <algorithm>

namespace asteroids {
namespace {

using namespace std::chrono_literals;
namespace ease = twixt::ease;
using twixt::At;

constexpr auto score_roll = 600ms;
constexpr float score_pop = 1.25f;
constexpr float lives_pop = 1.9f;

constexpr auto shake_time = 550ms;
constexpr float rock_shake = 60;  // for a large asteroid; in units of the universe
constexpr float crash_shake = 190;
constexpr float crash_flash = 0.3f;

constexpr auto banner_entry = 600ms;
constexpr auto banner_hold = 900ms;
constexpr auto banner_exit = 450ms;

constexpr float camera_lead_seconds = 0.3f;  // it looks where the ship is going
constexpr float camera_stiffness = 14;
constexpr float camera_damping = 7.5f;

constexpr auto shield_beat = 350ms;
constexpr auto shield_warning = 1s;  // it beats faster for this long before it drops
constexpr float shield_warning_rate = 3.5f;

constexpr float exhaust_speed = 1'500;
constexpr float exhaust_scatter = 320;

float shake_for(Kind kind) {
  if (kind == Kind::ship) return crash_shake;
  if (is_saucer(kind)) return rock_shake;
  if (!is_asteroid(kind)) return 0;
  return rock_shake * asteroid_size(kind).kill_radius / tuning::large_asteroid.kill_radius;
}

}  // namespace

Effects::Effects(const World& world) {
  state_.camera = state_.ship_place = world.ship_place;
  state_.shield_pulse = animator_.from_to(&state_.look.shield_pulse, 0, 1,
                                          {.duration = shield_beat,
                                           .ease = ease::in_out_sine,
                                           .cycles = twixt::endless,
                                           .repeat = twixt::Repeat::ping_pong});
  for (const Event& event : world.events) react(event, world);
  state_.last_look = state_.look;
}

void Effects::step(const World& world) {
  state_.last_look = state_.look;
  std::erase_if(state_.bursts, [&](const Burst& burst) { return world.now - burst.born > Burst::lifetime; });
  std::erase_if(state_.exhaust,
                [&](const Exhaust& puff) { return world.now - puff.born > Exhaust::lifetime; });
  for (const Event& event : world.events) react(event, world);
  if (world.score != state_.score) {
    state_.score = world.score;
    animator_.to(&state_.look.score, world.score, {score_roll, ease::out_cubic});
    animator_.from_to(&state_.look.score_size, score_pop, 1, {score_roll, ease::out_cubic});
  }
  follow_ship(world);
  dress_ship(world);
  animator_.update(tuning::step);
}

void Effects::settle_score() {
  animator_.cancel_target(&state_.look.score);
  animator_.cancel_target(&state_.look.score_size);
  state_.last_look.score = state_.look.score = state_.score;
  state_.last_look.score_size = state_.look.score_size = 1;
}

void Effects::react(const Event& event, const World& world) {
  const auto burst = [&] { state_.bursts.push_back({event, world.now, state_.random.next()}); };
  switch (event.what) {
    case Event::What::fired: break;
    case Event::What::destroyed:
      if (event.kind == Kind::missile) break;  // its splat shows it
      burst();
      shake(shake_for(event.kind));
      if (event.kind == Kind::ship)
        animator_.from_to(&state_.look.flash, crash_flash, 0, {400ms, ease::out_quad});
      break;
    case Event::What::jumped:
    case Event::What::arrived: burst(); break;
    case Event::What::life_won:
      burst();
      animator_.from_to(&state_.look.lives_size, lives_pop, 1, {1200ms, ease::out_elastic});
      break;
    case Event::What::wave_began: show_banner(Banner::wave, world.wave); break;
    case Event::What::wave_cleared: show_banner(Banner::cleared, world.wave); break;
    case Event::What::game_over: show_banner(Banner::game_over, world.wave); break;
  }
}

void Effects::shake(float strength) {
  if (strength == 0) return;
  const twixt::ShakeSettings settings{.duration = shake_time, .seed = state_.random.next()};
  animator_.offset(&state_.look.shake, twixt::Shake<Vec2>{{strength, strength}, settings});
}

void Effects::show_banner(Banner banner, int wave) {
  if (state_.banner == Banner::game_over) return;
  state_.banner = banner;
  state_.banner_wave = wave;
  Look& look = state_.look;
  twixt::Timeline timeline;
  timeline.from_to(&look.banner_opacity, 0, 1, {banner_entry, ease::out_quad})
      .from_to(&look.banner_spread, 1, 0, {banner_entry, ease::out_quart}, At::previous())
      .from_to(&look.banner_rise, 0, 0, {banner_entry}, At::previous());
  if (banner != Banner::game_over) {
    timeline.wait(banner_hold)
        .to(&look.banner_opacity, 0, {banner_exit, ease::in_quad})
        .to(&look.banner_rise, 1, {banner_exit, ease::in_back}, At::previous());
  }
  animator_.play(timeline);
}

// The camera is the ship's place plus two offsets, so that no animation has to cross the wrap.
void Effects::follow_ship(const World& world) {
  const Flyer* ship = world.ship();
  const Vec2 ship_move = offset(state_.ship_place, world.ship_place);
  state_.ship_place = world.ship_place;
  if (length(ship_move) > tuning::speed_of_light * tuning::step_seconds) {
    animator_.offset(&state_.camera_lag,
                     twixt::Tween<Vec2>{-ship_move, {}, {tuning::hyperspace::flight, ease::in_out_cubic}});
  }
  state_.camera_lead.spring_to(ship != nullptr ? ship->velocity * camera_lead_seconds : Vec2{},
                               {.stiffness = camera_stiffness, .damping = camera_damping});
  state_.camera_lead.update(tuning::step);

  const Vec2 new_offset = state_.camera_lead.value() + state_.camera_lag;
  state_.camera_move = offset(wrapped(state_.camera), wrapped(world.ship_place + new_offset));
  state_.camera = wrapped(state_.camera + state_.camera_move, camera_period);
}

void Effects::dress_ship(const World& world) {
  const Flyer* ship = world.ship();
  const bool shielded = ship != nullptr && ship->kill_radius == tuning::intangible;
  const bool thrusting = ship != nullptr && std::get<ShipView>(ship->view).thrusting;
  state_.shield.to(shielded ? 1.f : 0.f, {200ms, ease::out_quad});
  state_.flame.to(thrusting ? 1.f : 0.f, {120ms, ease::out_quad});
  state_.shield.update(tuning::step);
  state_.flame.update(tuning::step);
  state_.look.shield = state_.shield.value();
  state_.look.flame = state_.flame.value();

  const bool warning = shielded && world.shield_until - world.now < shield_warning;
  animator_.set_rate(state_.shield_pulse, warning ? shield_warning_rate : 1);

  if (thrusting) {
    const Vec2 back = direction(ship->heading) * -1.f;
    state_.exhaust.push_back(
        {ship->position + back * tuning::ship::kill_radius,
         ship->velocity + back * exhaust_speed + state_.random.vector(0, exhaust_scatter), world.now});
  }
}

// Neither call can be refused: there is no Task and no Scope here, and a Saved stays with its Effects.
void Effects::save(Saved& saved) {
  saved.state = state_;
  static_cast<void>(animator_.save(saved.animations));
}

void Effects::restore(const Saved& saved) {
  state_ = saved.state;
  static_cast<void>(animator_.restore(saved.animations));
}

}  // namespace asteroids
