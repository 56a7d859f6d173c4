// The public calls of <twixt/io/state.hpp>.

#include <twixt/detail/file_tools.hpp>
#include <twixt/io/state.hpp>

#include "io/state/animator_format.hpp"
#include "io/state/rig_summary.hpp"
#include "io/state/summary.hpp"
#include "playback/saving/saving.hpp"

namespace twixt::io {

namespace saving = detail::saving;

struct CatalogAccess {
  static const saving::Names& names(const Catalog& catalog) { return *catalog.names_; }
};

EventCall::operator Callback<void()>() const { return saving::as_callback({handler_, argument_}); }
EventCall::operator Callback<void(End)>() const { return saving::as_end_callback({handler_, argument_}); }

Catalog::Catalog() : names_(std::make_unique<saving::Names>()) {}
Catalog::~Catalog() = default;
Catalog::Catalog(const Catalog& other) : names_(std::make_unique<saving::Names>(*other.names_)) {}

Catalog& Catalog::operator=(const Catalog& other) {
  if (this != &other) names_ = std::make_unique<saving::Names>(*other.names_);
  return *this;
}

std::string Catalog::indexed(std::string_view name, std::uint64_t index) {
  return saving::indexed_name(name, index);
}

void Catalog::add_target(std::string name, saving::NamedTarget target) {
  names_->add(std::move(name), std::move(target));
}

void Catalog::add_accessors(std::string_view name, const saving::Names::MakeTarget& make) {
  names_->add(std::string(name), make);
}

void Catalog::scope(std::string_view name, Scope* scope) {
  names_->scopes[std::string(name)] = scope;
  if (scope) names_->scope_names[&detail::Access::state(*scope)] = name;
}

void Catalog::add_motion(std::string_view name, const void* identity, saving::MadeMotion motion) {
  names_->motions[std::string(name)] = {identity, std::move(motion)};
  names_->motion_names[identity] = name;
}

void Catalog::add_event(std::string_view name, Callback<void(std::int64_t, End)> function) {
  names_->events[std::string(name)] =
      std::make_shared<const saving::Handler>(saving::Handler{std::string(name), std::move(function)});
}

EventCall Catalog::call(std::string_view name, std::int64_t argument) const {
  const auto found = names_->events.find(name);
  if (found != names_->events.end()) return {found->second, argument};
  return {std::make_shared<const saving::Handler>(saving::Handler{std::string(name), {}}), argument};
}

Result<std::string> save_state(const Animator& animator, const Catalog& names, const SaveOptions& options) {
  Result<saving::Description> description = saving::export_state(
      animator, CatalogAccess::names(names), options.leave_out_unsavable, options.leave_out_groups);
  if (!description) return description.error();
  return write_form(saving::animator_format,
                    [&](saving::Form& form) { transfer_animator(form, *description); });
}

Result<void> load_state(Animator& animator, std::string_view text, const Catalog& names,
                        const LoadOptions& options) {
  saving::Description description;
  Result<void> read =
      saving::read_form(text, {&saving::animator_format, 1},
                        [&](saving::Form& form, std::size_t) { transfer_animator(form, description); });
  if (!read) return read;
  const std::optional<saving::Fault> fault =
      import_state(animator, description, CatalogAccess::names(names), options.leave_out_missing);
  if (!fault) return {};
  return fault->place ? saving::error_at(text, *fault->place, fault->message) : Error{fault->message};
}

Result<std::string> describe_state(std::string_view text) {
  if (detail::file_kind(text) == detail::FileKind::saved_character) return describe_character(text);
  static constexpr saving::Format formats[] = {saving::animator_format, saving::animated_format};
  std::string summary;
  const Result<void> read = saving::read_form(text, formats, [&](saving::Form& form, std::size_t format) {
    if (format == 0) {
      saving::Description description;
      transfer_animator(form, description);
      if (form.is_sound()) summary = summary_of(description);
    } else {
      saving::AnimatedState state;
      transfer_animated(form, state, nullptr);
      if (form.is_sound()) summary = summary_of(state);
    }
  });
  if (!read) return read.error();
  return summary;
}

}  // namespace twixt::io
