// A saved Animated. It keeps no settings, so its spring and its fling are written as the terms of their
// solutions.

#include <twixt/io/time_text.hpp>

#include <array>

#include "io/state/motion_format.hpp"
#include "playback/saving/saving.hpp"

namespace twixt::detail::saving {

namespace {

using Mode = Course::Mode;

constexpr std::array<std::string_view, 6> mode_words{"still", "tween", "steer", "spring", "fling", "drag"};

// No spring or fling that can be started comes near this.
constexpr double largest_term = 1e100;

void need_ticks(Form& form, std::string_view key, std::int64_t& ticks, Time most = Time::endless()) {
  Time time = Time::from_ticks(ticks);
  if (form.need(key)) form.time(time, {}, most);
  ticks = time.ticks();
}

void transfer_oscillator(Form& form, Oscillator& spring) {
  if (!form.need("spring")) return;
  form.object("a spring", Form::Lines::one_line, [&] {
    constexpr double most_turns = 1;
    constexpr float most = 1e30f;
    need_ticks(form, "total", spring.settles);
    if (form.need("swings_a_tick")) form.finite(spring.turns, 0, most_turns);
    for (auto [key, term] : {std::pair("decay", &spring.decay), std::pair("spread", &spring.spread),
                             std::pair("stiffness", &spring.stiffness)}) {
      if (form.need(key)) form.real(*term);
      form.check(*term >= 0 && *term <= most, "this number is out of its range");
    }
    form.optional("stop_at_target", spring.stops);
  });
}

void transfer_axes(Form& form, AnimatedState& state) {
  const auto can_fling = [](Layout part) {
    return part == Layout::float1 || part == Layout::real || part == Layout::angle;
  };
  form.check(std::ranges::all_of(state.parts, can_fling), "this type cannot be flung");
  form.list("coordinates", state.axes, state.parts.size(), Form::Lines::many_lines, [&](FlingAxis& axis) {
    form.object("a coordinate", Form::Lines::one_line, [&] {
      for (auto [key, term] : {std::pair("from", &axis.from), std::pair("gap", &axis.gap),
                               std::pair("pull", &axis.pull), std::pair("rest", &axis.rest)}) {
        if (form.need(key)) form.finite(*term, -largest_term, largest_term);
      }
      if (form.need("decay")) form.finite(axis.decay, Time::from_ticks(1).seconds(), largest_term);
      need_ticks(form, "springs_at", axis.handover);
      need_ticks(form, "total", axis.end);
    });
  });
  form.check(state.axes.size() == state.parts.size(),
             R"(a fling needs one of "coordinates" for each number)");
}

void transfer_tween(Form& form, Course& course, Mode mode) {
  const Span& span = Access::Saving::span(course);
  Timing timing{.duration = Time::from_ticks(span.duration),
                .ease = Access::Saving::ease(course),
                .delay = Time::from_ticks(span.delay),
                .repeat = span.repeat,
                .cycle_delay = Time::from_ticks(span.gap),
                .color_space = course.color_space()};
  if (!form.is_reading()) Access::count(timing.cycles) = span.cycles;
  transfer_timing(form, timing);
  const char* const fault = Course::fault(mode, timing, 0);
  form.check(!fault, fault ? fault : "");
  if (form.is_reading() && form.is_sound()) course.start(mode, timing, 0);
}

void transfer_drag(Form& form, AnimatedState& state) {
  using In = Access::Saving;
  need_ticks(form, "lapses_at", In::span(state.course).end);
  if (form.need("recent_way")) form.rates(state.displacement, state.parts);
  std::int64_t filled = In::filled(state.meter);
  need_ticks(form, "recent_time", filled, DragMeter::window - Time::from_ticks(1));
  In::filled(state.meter) = static_cast<std::int32_t>(filled);
  if (form.need("earlier_velocity")) form.rates(state.velocity, state.parts);
  form.optional("measured", In::has_window(state.meter));
}

}  // namespace

void transfer_animated(Form& form, AnimatedState& state, const Parts* expected) {
  transfer_type(form, state.parts);
  if (expected && *expected != state.parts)
    form.fail("it was saved with the type " + type_name(state.parts) + ", but this Animated has the type " +
              type_name(*expected));
  if (form.need("value")) form.value(state.value, state.parts);
  if (form.need("target")) form.value(state.target, state.parts);
  Course& course = state.course;
  Mode mode = course.mode();
  if (form.need("motion")) form.word(mode, mode_words);
  if (mode == Mode::still || mode == Mode::drag) state.from = state.value;
  if (mode == Mode::still) return;

  std::int64_t elapsed = course.elapsed();
  need_ticks(form, "elapsed", elapsed, longest_time);
  if (mode != Mode::drag && form.need("from")) form.value(state.from, state.parts);
  form.check(is_finite(state.from, state.parts) && is_finite(state.target, state.parts),
             "its ends must be finite");
  if (mode == Mode::tween || mode == Mode::steer) transfer_tween(form, course, mode);
  if (mode == Mode::steer || mode == Mode::spring) {
    if (form.need("displacement")) form.rates(state.displacement, state.parts);
    if (form.need("velocity")) form.rates(state.velocity, state.parts);
  }
  if (mode == Mode::spring || mode == Mode::fling) transfer_oscillator(form, course.oscillator());
  if (mode == Mode::fling) {
    transfer_axes(form, state);
    course.start_fling(Oscillator(course.oscillator()));
  }
  if (mode == Mode::drag) transfer_drag(form, state);
  Access::Saving::mode(course) = mode;
  Access::Saving::elapsed(course) = elapsed;
}

std::string summary_of(const AnimatedState& state) {
  const Course& course = state.course;
  std::string text = "a saved Animated of the type " + type_name(state.parts) + ", ";
  if (course.mode() == Mode::still) return text + "at rest\n";
  return text + io::format_seconds(Time::from_ticks(course.elapsed())) + " s into a " +
         std::string(mode_words.at(static_cast<std::size_t>(course.mode()))) + '\n';
}

Result<std::string> write_animated(AnimatedState state) {
  return write_form(animated_format, [&](Form& form) { transfer_animated(form, state, nullptr); });
}

Result<AnimatedState> read_animated(std::string_view text, const Parts& parts) {
  AnimatedState state;
  const Result<void> read = read_form(
      text, {&animated_format, 1}, [&](Form& form, std::size_t) { transfer_animated(form, state, &parts); });
  if (!read) return read.error();
  return state;
}

}  // namespace twixt::detail::saving
