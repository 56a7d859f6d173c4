#include "io/state/form.hpp"

#include <twixt/io/file.hpp>

#include <charconv>
#include <cmath>
#include <limits>

#include "io/limits.hpp"
#include "io/state/state_reader.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"

namespace twixt::detail::saving {

namespace {

std::size_t numbers_in(Layout part) { return part == Layout::color || part == Layout::quat ? 4 : 1; }
Layout number_layout(Layout part) { return numbers_in(part) > 1 ? Layout::float1 : part; }

class FormWriter final : public Form {
 public:
  FormWriter() : Form(false) {}

  Result<std::string> finish() {
    std::string text = out_.finish();
    if (objects_ > io::max_keys) fail(io::past_limit(io::max_keys, "objects"));
    if (values_ > io::max_values) fail(io::past_limit(io::max_values, "values"));
    if (text.size() > io::max_file_bytes) fail(io::past_limit(io::max_file_bytes, "bytes"));
    if (!is_sound()) return Error{fault_};
    return text;
  }

  bool has(std::string_view key, bool wanted) override {
    if (!wanted || !is_sound()) return false;
    out_.key(key_ = key);
    values_ += 2;
    return true;
  }
  void fail(const std::string& why) override {
    if (note_fault()) fault_ = why;
  }
  void flag(bool& value) override { out_.flag(value); }
  void integer(std::int64_t& value, std::int64_t, std::int64_t) override { out_.integer(value); }
  void natural(std::uint64_t& value) override {
    // Many tools would round a larger number.
    constexpr std::uint64_t exact_in_a_double = std::uint64_t{1} << 53;
    value <= exact_in_a_double ? out_.integer(static_cast<std::int64_t>(value))
                               : out_.text(std::to_string(value));
  }
  void real(float& value) override { out_.number(value); }
  void real(double& value) override { out_.number(value); }
  void time(Time& value, Time, Time) override { out_.time(value); }
  void text(std::string& value) override { out_.text(value); }
  void choice(std::size_t& index, std::span<const std::string_view> words) override {
    out_.text(words[index]);
  }
  void ease(Ease& value) override {
    if (Access::curve(value) == Curve::custom) fail("a custom ease cannot be saved");
    out_.text(to_string(value));
  }

 private:
  bool begin_object(std::string_view, Lines lines) override {
    ++objects_;
    out_.begin_object(lines);
    return true;
  }
  void end_object() override { out_.end(); }
  bool begin_list(std::size_t& count, std::size_t, std::size_t most, Lines lines) override {
    if (count > most) fail(io::quote(key_) + " is past the limit of " + std::to_string(most));
    out_.begin_list(lines);
    return true;
  }
  void next_item() override { ++values_; }
  void end_list() override { out_.end(); }

  io::StateWriter out_;
  std::string_view key_;
  std::string fault_;
  std::size_t objects_ = 0;
  std::size_t values_ = 0;
};

class FormReader final : public Form {
 public:
  FormReader(const io::JsonDocument& document, io::Faults& faults)
      : Form(true), in_(document, faults), at_(document.root()) {}

  bool has_version(const Format& format) {
    return in_.has_version(at_, format.version_key, format.version, format.noun) && goes_on();
  }

  bool has(std::string_view key, bool) override {
    if (!goes_on()) return false;
    const Open& object = objects_.back();
    for (Member& member : std::span(members_).subspan(object.first_member)) {
      if (member.is_taken || (member.key != key && !(member.is_unusual && io::same_word(member.key, key))))
        continue;
      member.is_taken = true;
      if (member.json.value.is_null()) return false;
      at_ = member.json.value;
      key_ = key;
      return true;
    }
    return false;
  }
  void fail(const std::string& why) override {
    if (goes_on()) in_.error(at_, why);
    note_fault();
  }
  std::size_t place() const override { return at_.begin(); }

  void flag(bool& value) override {
    if (goes_on()) value = in_.flag(at_, key_).value_or(false);
    goes_on();
  }
  void integer(std::int64_t& value, std::int64_t least, std::int64_t most) override {
    if (goes_on()) value = in_.integer_within(at_, key_, least, most);
    goes_on();
  }
  void natural(std::uint64_t& value) override {
    if (!goes_on()) return;
    const std::string digits = at_.text();
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault == std::errc{} && end == digits.data() + digits.size()) return;
    value = static_cast<std::uint64_t>(in_.integer_within(at_, key_, 0, INT64_MAX));
    goes_on();
  }
  void real(float& value) override {
    if (goes_on()) value = in_.any_float(at_);
    goes_on();
  }
  void real(double& value) override {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (goes_on()) value = at_.is("nan") ? std::nan("") : in_.double_within(at_, key_, -infinity, infinity);
    goes_on();
  }
  void time(Time& value, Time least, Time most) override {
    if (goes_on()) value = in_.time_within(at_, key_, least, most);
    goes_on();
  }
  void text(std::string& value) override {
    if (goes_on() && (at_.is_string() || in_.expect(false, at_, io::quote(key_), "text in quotes")))
      value = at_.text();
    goes_on();
  }
  void choice(std::size_t& index, std::span<const std::string_view> words) override {
    if (goes_on()) index = in_.choice(at_, key_, words).value_or(index);
    goes_on();
  }
  void ease(Ease& value) override {
    if (goes_on()) value = in_.ease(at_).value_or(Ease{});
    goes_on();
  }

 private:
  struct Member {
    io::JsonMember json;
    std::string key;
    bool is_unusual;  // it has more than small letters and underscores
    bool is_taken;
  };
  struct Open {
    io::Json json;
    std::string_view noun;
    std::size_t first_member;
  };
  struct List {
    io::Json json;
    io::JsonItems<io::Json> rest;
    std::string_view key;
  };

  bool goes_on() {
    if (in_.error_count() > 0) note_fault();
    return is_sound();
  }

  bool begin_object(std::string_view noun, Lines) override {
    if (!goes_on() || !in_.expect(at_.is_object(), at_, noun, "an object in { }")) return goes_on();
    objects_.push_back({at_, noun, members_.size()});
    for (const io::JsonMember member : at_.members()) {
      std::string key = member.name.text();
      const bool is_unusual =
          std::ranges::any_of(key, [](char c) { return c != '_' && (c < 'a' || c > 'z'); });
      // That is how people add a remark, or a "$schema".
      if (!key.starts_with('_') && !key.starts_with('$'))
        members_.push_back({member, std::move(key), is_unusual, false});
    }
    return true;
  }
  // To go on without a key that is not known would not be exact.
  void end_object() override {
    const Open object = objects_.back();
    const auto first = members_.begin() + static_cast<std::ptrdiff_t>(object.first_member);
    if (const auto left = std::ranges::find(first, members_.end(), false, &Member::is_taken);
        left != members_.end()) {
      at_ = left->json.name;
      fail(io::cite(left->key) + " is not a key that " + std::string(object.noun) +
           " like this one can have");
    }
    members_.erase(first, members_.end());
    objects_.pop_back();
    at_ = object.json;
  }
  void report_missing(std::string_view key) override {
    if (!goes_on()) return;
    at_ = objects_.back().json;
    fail(std::string(objects_.back().noun) + " needs " + io::quote(key));
  }

  bool begin_list(std::size_t& count, std::size_t least, std::size_t most, Lines) override {
    if (!goes_on()) return false;
    count = at_.elements().count();
    if (least == most && (count != least || !at_.is_array()))
      fail(io::quote(key_) + " must be a list of " + std::to_string(least) + " numbers");
    if (goes_on()) lists_.push_back({at_, in_.list(at_, key_, most), key_});
    return goes_on();
  }
  void next_item() override {
    at_ = *lists_.back().rest;
    key_ = lists_.back().key;
    ++lists_.back().rest;
  }
  void end_list() override {
    at_ = lists_.back().json;
    lists_.pop_back();
  }

  io::StateReader in_;
  io::Json at_;
  std::string_view key_;
  std::vector<Member> members_;  // of all the open objects
  std::vector<Open> objects_;
  std::vector<List> lists_;
};

void transfer_file(Form& form, const Format& format, const Callback<void(Form&)>& members) {
  form.object(format.noun, Form::Lines::many_lines, [&] {
    std::int64_t version = format.version;
    if (form.need(format.version_key) && !form.is_reading()) form.integer(version, version, version);
    members(form);
  });
}

}  // namespace

bool Form::need(std::string_view key) {
  if (has(key, true)) return true;
  report_missing(key);
  return false;
}

void Form::name(std::string& value) {
  text(value);
  for (std::string_view rest = value; !rest.empty();) {
    const auto [character, size, valid] = first_character(rest);
    if (!valid) return fail("the name " + io::cite(value) + " is not UTF-8");
    rest.remove_prefix(size);
  }
}

void Form::number(std::uint64_t& bits, Layout layout) {
  if (layout == Layout::float1) {
    auto single = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    real(single);
    bits = std::bit_cast<std::uint32_t>(single);
  } else if (layout < Layout::int8) {
    auto precise = std::bit_cast<double>(bits);
    real(precise);
    bits = std::bit_cast<std::uint64_t>(precise);
  } else if (layout == Layout::uint64) {
    natural(bits);
  } else {
    const int rank = static_cast<int>(layout) - static_cast<int>(Layout::int8);
    const bool is_signed = rank % 2 == 0;
    const auto most = static_cast<std::int64_t>(UINT64_MAX >> (64 - (8 << rank / 2) + (is_signed ? 1 : 0)));
    whole(bits, is_signed ? -most - 1 : 0, most);
  }
}

void Form::value(Value& numbers, const Parts& parts) {
  std::size_t count = 0;
  for (const Layout part : parts) count += numbers_in(part);
  numbers.resize(count);
  if (count == 1) return number(numbers[0], parts[0]);
  std::size_t part = 0;
  std::size_t within = 0;
  items(count, count, count, Lines::one_line, [&](std::size_t index) {
    number(numbers[index], number_layout(parts[part]));
    if (++within < numbers_in(parts[part])) return;
    ++part;
    within = 0;
  });
}

void Form::finite(double& value, double least, double most) {
  real(value);
  check(std::isfinite(value), "this number must be finite");
  check(value >= least && value <= most, "this number is out of its range");
}

void Form::rates(Rates& numbers, const Parts& parts) {
  constexpr double most = std::numeric_limits<double>::max();
  const std::size_t count = coordinate_count(parts);
  numbers.resize(count);
  if (count == 1) return finite(numbers[0], -most, most);
  items(count, count, count, Lines::one_line,
        [&](std::size_t index) { finite(numbers[index], -most, most); });
}

std::size_t coordinate_count(const Parts& parts) {
  std::size_t count = 0;
  for (const Layout part : parts)
    count += part == Layout::color ? std::size_t{Kind<Color>::size} : numbers_in(part);
  return count;
}

bool is_finite(const Value& numbers, const Parts& parts) {
  auto next = numbers.begin();
  for (const Layout part : parts) {
    for (std::size_t i = 0; i < numbers_in(part) && next != numbers.end(); ++i, ++next) {
      const bool is_sound = number_layout(part) == Layout::float1
                                ? std::isfinite(std::bit_cast<float>(static_cast<std::uint32_t>(*next)))
                                : part >= Layout::int8 || std::isfinite(std::bit_cast<double>(*next));
      if (!is_sound) return false;
    }
  }
  return true;
}

Result<std::string> write_form(const Format& format, const Callback<void(Form&)>& members) {
  FormWriter writer;
  transfer_file(writer, format, members);
  return writer.finish();
}

Result<void> read_form(std::string_view text, std::span<const Format> formats,
                       const Callback<void(Form&, std::size_t)>& members) {
  io::Faults faults;
  io::JsonDocument document;
  if (Result<void> parsed = document.parse(text, faults); !parsed) return parsed;
  std::size_t which = formats.size() - 1;
  while (which > 0 && !document.root().find_word(formats[which].version_key)) --which;
  if (FormReader reader(document, faults); reader.has_version(formats[which]))
    transfer_file(reader, formats[which], [&](Form& form) { members(form, which); });
  return io::first_fault(faults, document);
}

Error error_at(std::string_view text, std::size_t place, std::string message) {
  std::string transcoded;
  io::Faults faults;
  faults.error(place, std::move(message));
  return faults.report(*io::decode_text(text, transcoded)).errors.front();
}

}  // namespace twixt::detail::saving
