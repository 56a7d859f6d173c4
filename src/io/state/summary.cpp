#include "io/state/summary.hpp"

#include <set>

#include "io/state/animator_format.hpp"
#include "io/text/quoting.hpp"
#include "io/text/words.hpp"
#include "playback/saving/saving.hpp"

namespace twixt::detail::saving {

namespace {

std::string name_lines(std::string_view noun, const std::set<std::string>& names) {
  std::string lines;
  for (const std::string& name : names) lines += std::string(noun) + ' ' + io::quote(name) + '\n';
  return lines;
}

std::string line_of(const SavedAnimation& animation, const Description& all) {
  std::string line(animation.is_offset ? "offset" : call_name(animation.call));
  if (!animation.name.empty()) line += ' ' + io::quote(animation.name);
  if (animation.target != no_ref) line += " on " + io::quote(all.targets[animation.target].name);
  if (animation.motion != no_ref && animation.call != Call::spring)
    line.append(", ").append(kind_name(all.motions[animation.motion].kind));
  if (animation.timeline) line += ", " + io::counted(animation.timeline->steps.size(), "step");
  if (animation.stage == SavedAnimation::Stage::queued) line += ", queued";
  if (animation.stage == SavedAnimation::Stage::waiting) line += ", not begun";
  if (animation.paused) line += ", paused";
  if (animation.resting) line += ", kept at an end";
  if (animation.source != no_ref)
    line += ", from " + io::quote(all.sources[animation.source] + ':' + std::to_string(animation.line));
  return line + '\n';
}

}  // namespace

std::string summary_of(const Description& description) {
  std::string text = "a saved Animator with " + io::counted(description.animations.size(), "animation") +
                     " on " + io::counted(description.targets.size(), "target") + '\n';
  for (const SavedTarget& target : description.targets)
    text += "target " + io::quote(target.name) + ": " + type_name(target.parts) + '\n';
  std::set<std::string> events;
  std::set<std::string> scopes;
  std::set<std::string> motions;
  std::string lines;
  for (const SavedMotion& motion : description.motions) {
    if (motion.kind == Recipe::Kind::named) motions.insert(motion.text);
  }
  for (const SavedAnimation& animation : description.animations) {
    lines += line_of(animation, description);
    if (animation.scope) scopes.insert(*animation.scope);
    for (const std::optional<SavedEvent>& event : animation.events) {
      if (event) events.insert(event->name);
    }
    if (!animation.timeline) continue;
    for (const SavedStep& step : animation.timeline->steps) {
      if (step.call == Call::call) events.insert(step.event.name);
    }
  }
  return text + name_lines("event", events) + name_lines("scope", scopes) + name_lines("motion", motions) +
         lines;
}

}  // namespace twixt::detail::saving
