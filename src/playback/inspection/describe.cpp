// The Animator's facts as text.

#include <twixt/animator.hpp>

#include <cmath>
#include <string>

#include "playback/engine/facts.hpp"
#include "playback/engine/target_state.hpp"
#include "playback/inspection/steps.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt {

namespace {

// With up to three decimals, whatever the locale.
std::string number_text(double number) {
  constexpr double most = 1e15;
  if (!(std::fabs(number) < most)) return number < 0 ? "below -1e15" : "over 1e15";
  const auto thousandths = static_cast<std::uint64_t>(std::round(std::fabs(number) * 1000));
  if (thousandths == 0 && number != 0) return number < 0 ? "just under 0" : "just over 0";
  std::string text = (number < 0 ? "-" : "") + std::to_string(thousandths / 1000);
  if (thousandths % 1000 == 0) return text;
  text += '.' + std::to_string(1000 + thousandths % 1000).substr(1);
  return text.erase(text.find_last_not_of('0') + 1);
}

std::string time_text(Time time) { return number_text(std::round(time.seconds() * 1000) / 1000) + " s"; }

// The user's text may not break a line or steer a terminal. So control characters are spelt out, and
// Unicode's next line, line separator and paragraph separator too.
std::string escaped(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out;
  std::size_t to_spell = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const std::string_view rest = text.substr(i);
    if (byte < ' ' || byte == 0x7f) to_spell = 1;
    if (byte == 0xc2 && rest.size() > 1 && (static_cast<unsigned char>(rest[1]) & 0xe0) == 0x80) to_spell = 2;
    if (rest.starts_with("\xe2\x80\xa8") || rest.starts_with("\xe2\x80\xa9")) to_spell = 3;
    if (to_spell == 0) {
      out += text[i];
    } else {
      out += byte == '\n' ? std::string("\\n") : std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]};
      --to_spell;
    }
  }
  return out;
}

std::string site_text(std::string_view file, int line) { return escaped(file) + ':' + std::to_string(line); }

std::string ending_text(const AnimationInfo::Ending& ending) {
  std::string text(ending.how);
  if (ending.how == "dropped") text += " with its Scope";
  if (ending.how == "gone") text += ", as its accessor found nothing,";
  if (ending.line != 0) text += " by the call at " + site_text(ending.file, ending.line);
  text += ' ' + time_text(ending.ago) + " ago";
  return ending.why.empty() ? text : text + ": " + escaped(ending.why);
}

std::string state_text(const AnimationInfo& info) {
  std::string text = "at " + time_text(info.elapsed) +
                     (info.total == Time::endless() ? ", endless" : " of " + time_text(info.total));
  if (info.backwards) text += ", backwards";
  if (info.queued) text += ", queued";
  if (info.delayed) text += ", delayed";
  if (info.paused) text += ", paused";
  if (info.rate != 1) text += ", rate " + number_text(info.rate);
  if (info.resting) text += info.backwards ? ", kept at its start" : ", kept at its end";
  if (info.reduced) text += ", held by reduced motion";
  if (info.subclock) text += ", subclock " + std::to_string(*info.subclock);
  if (info.subclock_paused) text += " (paused)";
  if (info.subclock_rate != 1) text += " (rate " + number_text(info.subclock_rate) + ')';
  if (info.group) text += ", group " + std::to_string(*info.group);
  return text;
}

std::string line_of(const AnimationInfo& info) {
  std::string text(info.kind.empty() ? info.call : info.kind);
  if (!info.kind.empty() && info.kind != info.call) text.append(" (").append(info.call).append(")");
  if (!info.name.empty()) text += " \"" + escaped(info.name) + '"';
  return text + " from " + site_text(info.file, info.line) + ": " +
         (info.ending ? ending_text(*info.ending) : state_text(info));
}

std::string line_of(const detail::Engine& engine, const detail::Record& record) {
  std::string text = line_of(info_of(engine, record));
  if (engine.time_scale != 1) text += ", time scale " + number_text(engine.time_scale);
  if (!record.kind->channels) return text;
  const auto lost = std::ranges::count_if(plan_of(record)->channels(),
                                          [](const detail::Channel& channel) { return channel.lost; });
  return lost == 0 ? text : text + ", has lost " + std::to_string(lost) + " of its targets";
}

// The newest entry of the history for which `matches(number)` is true.
template <class Matches>
std::string last_line(const detail::Engine& engine, const char* nothing, Matches matches) {
  const detail::History& history = engine.history;
  for (std::size_t number = history.size(); number-- > 0;) {
    if (matches(number)) return line_of(history.at(number, engine.time_in_update()));
  }
  return std::string(nothing) + (history.is_kept() ? ", and the history does not have it"
                                                   : "; AnimatorSettings::history would say more");
}

}  // namespace

std::string Animator::describe(Handle handle) const {
  const detail::Engine& own = engine();
  if (const detail::Record* record = own.records.find(handle)) return line_of(own, *record);
  // All refused starts give the default Handle, so for that this finds the last of them.
  return last_line(own, "it is not alive",
                   [&](std::size_t number) { return own.history.at(number, 0).handle == handle; });
}

std::string Animator::describe_target(const detail::Binding& target) const {
  const detail::Engine& own = engine();
  std::string text;
  for_each_output(own, target, [&](detail::OutputId id) {
    const detail::Record& owner = own.records.owner_of(id);
    text += (text.empty() ? "" : "\n") + line_of(own, owner);
    if (detail::Records::is_channel(id)) {
      const detail::Site step = site_of_step(own, owner, id);
      text += "; its step is from " + site_text(step.file, step.line);
    }
    return true;
  });
  if (!text.empty()) return text;
  return last_line(own, "nothing is on this target",
                   [&](std::size_t number) { return own.history.has_target(number, target.key); });
}

std::string Animator::dump() const {
  std::string text;
  inspect([&](const AnimationInfo& info) { text += describe(info.handle) + '\n'; });
  return text;
}

}  // namespace twixt
