#include <twixt/detail/file_tools.hpp>
#include <twixt/io/file.hpp>
#include <twixt/io/machine.hpp>

#include "io/limits.hpp"
#include "io/machine/machine_reader.hpp"

namespace twixt::io {
namespace {

Result<rig::Machine> from_bytes(std::string_view bytes, const MachineAnimations& animations, Report* report) {
  if (bytes.size() > max_machine_bytes) return refuse(Error{past_limit(max_machine_bytes, "bytes")}, report);
  Faults faults;
  JsonDocument document;
  if (const Result<void> parsed = document.parse(bytes, faults); !parsed)
    return refuse(parsed.error(), report);
  const std::optional<rig::Machine> machine = read_machine(document, animations, faults);
  const auto read = conclude(machine, faults.report(document.text()), report);
  if (!read) return read.error();
  return *machine;
}

Result<rig::Machine> from_file(const std::filesystem::path& path, const MachineAnimations& animations,
                               Report* report) {
  const Result<std::string> bytes = read_file(path, max_machine_bytes);
  if (!bytes) return refuse(bytes.error(), report);
  return from_bytes(*bytes, animations, report);
}

}  // namespace

Result<rig::Machine> parse_machine(std::string_view bytes, std::span<const rig::Animation> animations,
                                   Report* report) {
  return from_bytes(bytes, animations, report);
}

Result<rig::Machine> load_machine(const std::filesystem::path& path,
                                  std::span<const rig::Animation> animations, Report* report) {
  return from_file(path, animations, report);
}

Result<bool> reload_machine(rig::Controller& controller, FileWatcher& file,
                            std::span<const rig::Animation> animations, Report* report) {
  if (!file.changed()) return false;
  const Result<rig::Machine> machine = load_machine(file.path(), animations, report);
  if (!machine) return machine.error();
  controller.set_machine(*machine);
  return true;
}

}  // namespace twixt::io

namespace twixt::detail {

Result<rig::Machine> load_machine_outline(const std::filesystem::path& path, io::Report* report) {
  return io::from_file(path, std::nullopt, report);
}

}  // namespace twixt::detail
