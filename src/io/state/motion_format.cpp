#include "io/state/motion_format.hpp"

#include <array>

#include "io/clip/clip_data.hpp"
#include "io/limits.hpp"
#include "io/text/quoting.hpp"
#include "motions/cycles.hpp"
#include "playback/saving/saving.hpp"

namespace twixt::detail::saving {

namespace {

constexpr std::array<std::string_view, 9> recipe_words{"tween", "spring",     "track",      "path", "shake",
                                                       "fling", "typewriter", "clip_track", "named"};
constexpr std::array<std::string_view, 4> repeat_words{"restart", "ping_pong", "mirror", "accumulate"};
constexpr std::array<std::string_view, 3> shape_words{"polyline", "bezier", "spline"};

void transfer_ease(Form& form, std::string_view key, Ease& ease) {
  if (form.has(key, ease != Ease{})) form.ease(ease);
}

void transfer_color_space(Form& form, ColorSpace& space) {
  if (form.has("color_space", space != ColorSpace::oklab)) form.word(space, io::color_space_words);
}

void check_valid(Form& form, const Result<void>& valid) {
  form.check(static_cast<bool>(valid), valid.error().message);
}

void need_finite(Form& form, std::string_view key, Value& value, const Parts& parts) {
  if (form.need(key)) form.value(value, parts);
  form.check(is_finite(value, parts), "this value must be finite");
}

void transfer_spring(Form& form, SpringSettings& spring) {
  if (form.need("stiffness")) form.real(spring.stiffness);
  if (form.need("damping")) form.real(spring.damping);
  if (form.need("mass")) form.real(spring.mass);
  if (form.need("rest")) form.real(spring.rest);
  form.optional("stop_at_target", spring.stop_at_target);
  check_valid(form, spring.validate());
}

void transfer_track(Form& form, Recipe& recipe) {
  TrackSettings& track = recipe.track;
  if (form.has("interpolation", track.interpolation != Interpolation::linear))
    form.word(track.interpolation, io::interpolation_words);
  if (form.has("wrap", track.wrap != Wrap::clamp)) form.word(track.wrap, io::wrap_words);
  form.optional("length", track.length, {}, longest_time);
  transfer_color_space(form, track.color_space);
  if (recipe.kind == Recipe::Kind::clip_track) form.optional("one_cycle", recipe.one_cycle);
  form.list("keys", recipe.keys, io::max_keys, Form::Lines::one_line, [&](Recipe::Key& key) {
    form.object("a key", Form::Lines::one_line, [&] {
      if (form.need("time")) form.time(key.time, -longest_time, longest_time);
      need_finite(form, "value", key.value, recipe.parts);
      if (track.interpolation != Interpolation::hermite) return transfer_ease(form, "ease", key.ease);
      if (form.need("in")) form.rates(key.in, recipe.parts);
      if (form.need("out")) form.rates(key.out, recipe.parts);
    });
  });
  form.check(!recipe.keys.empty(), "a track needs keys");
}

void transfer_path(Form& form, Recipe& recipe) {
  if (form.need("shape")) form.word(recipe.shape, shape_words);
  form.optional("closed", recipe.closed);
  transfer_timing(form, recipe.timing);
  form.list("points", recipe.points, io::max_keys, Form::Lines::one_line,
            [&](Value& point) { form.value(point, recipe.parts); });
  const char* const fault = Route::count_fault(recipe.shape, recipe.points.size(), recipe.closed);
  form.check(!fault, fault ? fault : "");
}

void transfer_shake(Form& form, Recipe& recipe) {
  ShakeSettings& shake = recipe.shake;
  form.optional("punch", recipe.is_punch);
  need_finite(form, "amplitude", recipe.to, recipe.parts);
  if (form.need("duration")) form.time(shake.duration, {}, longest_time);
  if (form.need("frequency")) form.real(shake.frequency);
  if (form.has("seed", shake.seed != 0)) form.natural(shake.seed);
  if (form.need("fade")) form.ease(shake.fade);
  check_valid(form, shake.validate());
}

void transfer_fling(Form& form, Recipe& recipe) {
  need_finite(form, "from", recipe.from, recipe.parts);
  if (form.need("velocity")) form.rates(recipe.velocity, recipe.parts);
  if (form.need("decay")) form.time(recipe.decay, Time::from_ticks(1), longest_time);
  if (form.need("low")) form.value(recipe.low, recipe.parts);
  if (form.need("high")) form.value(recipe.high, recipe.parts);
  need_finite(form, "snap", recipe.snap, recipe.parts);
  transfer_spring(form, recipe.spring);
}

void transfer_typewriter(Form& form, Recipe& recipe) {
  if (form.need("text")) form.text(recipe.text);
  if (form.need("speed")) form.real(recipe.typing.speed);
  form.optional("sentence_pause", recipe.typing.sentence_pause);
  form.optional("comma_pause", recipe.typing.comma_pause);
  check_valid(form, recipe.typing.validate());
}

}  // namespace

std::string_view kind_name(Recipe::Kind kind) { return recipe_words.at(static_cast<std::size_t>(kind)); }

void transfer_type(Form& form, Parts& parts) {
  if (!form.need("type")) return;
  std::string name = type_name(parts);
  form.text(name);
  if (!form.is_reading()) return;
  parts = parts_named(name);
  if (parts.empty())
    form.fail("unknown type " + io::cite(name) +
              R"(; it is such as "float", "vec2", "color", "int32" or "vec3, quat")");
}

void transfer_cycles(Form& form, Timing& timing) {
  if (form.has("repeat", timing.repeat != Repeat::restart)) form.word(timing.repeat, repeat_words);
  std::int64_t count = cycle_count(timing.cycles, timing.repeat);
  bool is_endless = count == Span::endless;
  form.optional("endless", is_endless);
  if (!is_endless && form.has("cycles", count != cycle_count({}, timing.repeat)))
    form.integer(count, 1, std::numeric_limits<int>::max());
  Access::count(timing.cycles) = is_endless ? Span::endless : count;
}

void transfer_timing(Form& form, Timing& timing) {
  if (form.need("duration")) form.time(timing.duration, {}, longest_time);
  transfer_ease(form, "ease", timing.ease);
  form.optional("delay", timing.delay, -longest_time, longest_time);
  transfer_cycles(form, timing);
  form.optional("cycle_delay", timing.cycle_delay, {}, longest_time);
  if (form.has("speed", timing.speed != 0)) form.real(timing.speed);
  transfer_color_space(form, timing.color_space);
  if (form.is_reading()) check_valid(form, timing.validate());
}

void transfer_recipe(Form& form, Recipe& recipe) {
  using Kind = Recipe::Kind;
  if (form.need("kind")) form.word(recipe.kind, recipe_words);
  if (recipe.kind == Kind::named) {
    if (form.need("name")) form.name(recipe.text);
    return;
  }
  transfer_type(form, recipe.parts);
  switch (recipe.kind) {
    case Kind::tween:
    case Kind::spring:
      need_finite(form, "from", recipe.from, recipe.parts);
      need_finite(form, "to", recipe.to, recipe.parts);
      if (recipe.kind == Kind::tween) return transfer_timing(form, recipe.timing);
      if (form.need("velocity")) form.rates(recipe.velocity, recipe.parts);
      return transfer_spring(form, recipe.spring);
    case Kind::path: return transfer_path(form, recipe);
    case Kind::shake: return transfer_shake(form, recipe);
    case Kind::fling: return transfer_fling(form, recipe);
    case Kind::typewriter: return transfer_typewriter(form, recipe);
    default: return transfer_track(form, recipe);
  }
}

}  // namespace twixt::detail::saving
