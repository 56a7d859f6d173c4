#pragma once

// A format is described once, as calls on a Form, which either writes the JSON or reads it.

#include <twixt/detail/saved_value.hpp>
#include <twixt/ease.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/state/state_writer.hpp"

namespace twixt::detail::saving {

/// After the first fault a form does nothing: no key is there, and no list has items.
class Form {
 public:
  using Lines = io::StateWriter::Layout;

  virtual ~Form() = default;

  bool is_reading() const { return is_reading_; }
  bool is_sound() const { return is_sound_; }

  /// Goes to the value of a key, if the text has it or, in writing, if it is `wanted`.
  virtual bool has(std::string_view key, bool wanted) = 0;
  /// The same for one that must be there.
  bool need(std::string_view key);
  /// At the value that was last gone to.
  virtual void fail(const std::string& why) = 0;
  /// For what only a text that was edited could get wrong.
  void check(bool is_right, std::string_view why) {
    if (is_reading_ && !is_right) fail(std::string(why));
  }
  /// The offset of that value in the text.
  virtual std::size_t place() const { return 0; }

  virtual void flag(bool& value) = 0;
  virtual void integer(std::int64_t& value, std::int64_t least, std::int64_t most) = 0;
  virtual void natural(std::uint64_t& value) = 0;
  virtual void real(float& value) = 0;
  virtual void real(double& value) = 0;
  virtual void time(Time& value, Time least, Time most) = 0;
  virtual void text(std::string& value) = 0;
  virtual void choice(std::size_t& index, std::span<const std::string_view> words) = 0;
  virtual void ease(Ease& value) = 0;

  /// Text that must come back the same.
  void name(std::string& value);
  void value(Value& numbers, const Parts& parts);
  void rates(Rates& numbers, const Parts& parts);
  void finite(double& value, double least, double most);

  template <class Integer>
  void whole(Integer& value, std::int64_t least, std::int64_t most) {
    auto wide = static_cast<std::int64_t>(value);
    integer(wide, least, most);
    value = static_cast<Integer>(wide);
  }

  template <class Enum>
  void word(Enum& value, std::span<const std::string_view> words) {
    auto index = static_cast<std::size_t>(value);
    choice(index, words);
    value = static_cast<Enum>(index);
  }

  /// @name Keys that are left out while they are false, zero or empty
  /// @{
  void optional(std::string_view key, bool& value) {
    if (has(key, value)) flag(value);
  }
  void optional(std::string_view key, Time& value, Time least = {}, Time most = Time::endless()) {
    if (has(key, value != Time{})) time(value, least, most);
  }
  void optional(std::string_view key, Value& numbers, const Parts& parts) {
    if (has(key, !numbers.empty())) value(numbers, parts);
  }
  template <class T, class Transfer>
  void optional(std::string_view key, std::optional<T>& value, Transfer transfer) {
    if (has(key, value.has_value())) transfer(value ? *value : value.emplace());
  }
  /// @}

  template <class Members>
  void object(std::string_view noun, Lines lines, Members members) {
    if (!begin_object(noun, lines)) return;
    members();
    end_object();
  }

  /// `count` is for writing. `item(index)` is called for each.
  template <class Item>
  void items(std::size_t count, std::size_t least, std::size_t most, Lines lines, Item item) {
    if (!begin_list(count, least, most, lines)) return;
    for (std::size_t index = 0; index < count && is_sound_; ++index) {
      next_item();
      item(index);
    }
    end_list();
  }

  template <class T, class Item>
  void list(std::string_view key, std::vector<T>& values, std::size_t most, Lines lines, Item item) {
    if (!has(key, !values.empty())) return;
    items(values.size(), 0, most, lines,
          [&](std::size_t index) { item(is_reading_ ? values.emplace_back() : values[index]); });
  }

 protected:
  explicit Form(bool is_reading) : is_reading_(is_reading) {}
  Form(const Form&) = delete;
  Form& operator=(const Form&) = delete;

  virtual bool begin_object(std::string_view noun, Lines lines) = 0;
  virtual void end_object() = 0;
  virtual bool begin_list(std::size_t& count, std::size_t least, std::size_t most, Lines lines) = 0;
  virtual void next_item() = 0;
  virtual void end_list() = 0;
  virtual void report_missing(std::string_view /*key*/) {}

  /// Gives whether it was sound until now.
  bool note_fault() { return std::exchange(is_sound_, false); }

 private:
  void number(std::uint64_t& bits, Layout layout);

  bool is_reading_;
  bool is_sound_ = true;
};

/// One kind of file.
struct Format {
  std::string_view version_key;
  int version;
  std::string_view noun;
};

/// `members` describes its object, but for the version.
Result<std::string> write_form(const Format& format, const Callback<void(Form&)>& members);
/// The text may be of any of the formats, and `members` is told which.
Result<void> read_form(std::string_view text, std::span<const Format> formats,
                       const Callback<void(Form&, std::size_t format)>& members);
/// An error at an offset that Form::place gave for the same text.
Error error_at(std::string_view text, std::size_t place, std::string message);

/// How many numbers a Delta of this type has.
std::size_t coordinate_count(const Parts& parts);
bool is_finite(const Value& numbers, const Parts& parts);

}  // namespace twixt::detail::saving
