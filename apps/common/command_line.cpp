#include "common/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <sstream>

#include "common/paths.hpp"

namespace twixt::app {
namespace {

constexpr int max_image_side = 8192;

[[noreturn]] void refuse(std::string_view text, const std::string& reason) {
  throw UsageError("'" + std::string{text} + "' " + reason);
}

template <class T>
std::errc read_whole(std::string_view text, T& value) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if constexpr (std::is_floating_point_v<T>) {
    // Not every standard library has from_chars for these.
    std::istringstream stream{std::string{text}};
    stream.imbue(std::locale::classic());
    return stream >> std::noskipws >> value && stream.eof() ? std::errc{} : std::errc::invalid_argument;
  } else {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return end == text.data() + text.size() ? error : std::errc::invalid_argument;
  }
}

template <class T>
void read_number(std::string_view text, T& value, const std::string& kind) {
  const std::errc error = read_whole(text, value);
  if (error == std::errc::result_out_of_range) refuse(text, "is out of range");
  if (error != std::errc{}) refuse(text, "is not " + kind);
}

std::string range_text(double least, double most) {
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::digits10);
  text << "from " << least << " to " << most;
  return text.str();
}

// CLI11 would split an argument such as "[a,b]" into a list. A NUL after it, which no argument can hold,
// prevents that. The arguments are reversed because CLI11 takes them so.
std::vector<std::string> shielded_arguments(int argc, const char* const* argv) {
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    std::string& argument = arguments.emplace_back(argv[i]);
    if (argument.starts_with('[') && argument.ends_with(']')) argument += '\0';
  }
  return arguments;
}

std::string unshielded(const std::string& argument) { return argument.substr(0, argument.find('\0')); }

// Only the first word that CLI11 could not place: those after it are usually its values.
void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  if (!extras.empty())
    refuse(unshielded(extras.front()), "is not a known option or command, or is one argument too many");
}

}  // namespace

void read_argument(std::string_view text, std::string& value) { value = text; }

void read_argument(std::string_view text, int& value) { read_number(text, value, "a whole number"); }

void read_argument(std::string_view text, std::int64_t& value) { read_number(text, value, "a whole number"); }

void read_argument(std::string_view text, std::uint64_t& value) {
  read_number(text, value, "a whole number of 0 or more");
}

void read_argument(std::string_view text, double& value) {
  read_number(text, value, "a finite number");
  if (!std::isfinite(value)) refuse(text, "is not a finite number");
}

void read_argument(std::string_view text, Size& value) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos || read_whole(text.substr(0, cross), value.width) != std::errc{} ||
      read_whole(text.substr(cross + 1), value.height) != std::errc{}) {
    refuse(text, "is not a size such as 640x360");
  }
  if (std::min(value.width, value.height) < 1 || std::max(value.width, value.height) > max_image_side) {
    refuse(text, "has a side that is not " + range_text(1, max_image_side));
  }
}

std::string lowercase_extension(const std::string& path) { return extension_of(to_path(path)); }

Option Option::required() const { return Option{option_->required()}; }

Option Option::value_name(const std::string& name) const { return Option{option_->type_name(name)}; }

Option Option::range(double least, double most) const {
  return Option{option_->check([least, most](const std::string& text) {
    double value = 0;
    // What is no number at all gets its message from read_argument.
    const bool outside = read_whole(text, value) == std::errc{} && (value < least || value > most);
    return outside ? "'" + text + "' is not " + range_text(least, most) : std::string{};
  })};
}

Option Option::needs(Option other) const { return Option{option_->needs(other.option_)}; }

Option Option::excludes(Option other) const { return Option{option_->excludes(other.option_)}; }

bool Option::given() const { return option_->count() > 0; }

Option Command::flag(const std::string& names, bool& value, const std::string& help) const {
  return Option{app_->add_flag_callback(names, [&value] { value = true; }, help)};
}

Option Command::add(const std::string& names, const std::function<void(const std::string&)>& read,
                    const std::string& help, bool many) const {
  const std::string name = names.substr(names.rfind(',') + 1);
  const CLI::callback_t read_all = [name, read](const CLI::results_t& texts) {
    try {
      for (const std::string& text : texts) read(unshielded(text));
    } catch (const UsageError& error) {
      throw UsageError(name + ": " + error.what());
    }
    return true;
  };
  CLI::Option* option = app_->add_option(names, read_all, help);
  if (option->nonpositional()) option->type_name("VALUE");
  if (many) option->take_all();
  if (many && option->get_positional()) option->expected(1, -1)->allow_extra_args();
  return Option{option};
}

Command Command::subcommand(const std::string& name, const std::string& description) const {
  return Command{app_->add_subcommand(name, description)->footer("")};
}

void Command::footer(const std::string& text) const { app_->footer(text); }

bool Command::chosen() const { return app_->parsed(); }

Program::Program(const std::string& name, const std::string& description)
    : Command{new CLI::App{description, name}}, owner_{app()} {
  owner_->set_help_flag("-h,--help", "Print this help");
  owner_->set_version_flag("--version", name + " " TWIXT_PROGRAM_VERSION, "Print the version");
  owner_->require_subcommand(0, 1);
}

Program::~Program() = default;

void Program::require_subcommand() const { owner_->require_subcommand(1); }

int Program::run(int argc, const char* const* argv, const std::function<int()>& body) const {
  const std::string& name = owner_->get_name();
  int status = 0;
  try {
    try {
      owner_->parse(shielded_arguments(argc, argv));
      status = body();
    } catch (const CLI::Success& request) {
      owner_->exit(request);
    } catch (const CLI::ParseError& error) {
      refuse_extras(*owner_);
      throw UsageError(error.what());
    }
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("cannot write to standard output");
    }
    return status;
  } catch (const UsageError& error) {
    std::string command = name;
    for (const CLI::App* subcommand : owner_->get_subcommands()) command += " " + subcommand->get_name();
    std::cerr << name << ": " << error.what() << "\nTry '" << command << " --help'.\n";
    return exit_wrong_call;
  } catch (const std::bad_alloc&) {
    std::cerr << name << ": out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
  }
  return exit_bad_input;
}

}  // namespace twixt::app
