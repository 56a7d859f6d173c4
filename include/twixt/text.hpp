#pragma once

/// @file
/// Text that is typed out. It is not part of <twixt/twixt.hpp>.

#include <twixt/detail/shared.hpp>
#include <twixt/result.hpp>
#include <twixt/time.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace twixt {

/// How a Typewriter types.
struct TypewriterSettings {
  float speed = 30;       ///< Characters a second; above zero.
  Time sentence_pause{};  ///< It lingers this much longer after a full stop, `!`, `?` or an ellipsis.
  Time comma_pause{};     ///< It lingers this much longer after a comma, a colon, a semicolon or a dash.

  /// Fails for a speed that is not above zero and finite, or a pause that is negative or not finite.
  Result<void> validate() const;

  /// True if all are the same.
  friend constexpr bool operator==(const TypewriterSettings&, const TypewriterSettings&) = default;
};

/// A motion that tells how many bytes of a UTF-8 text to show.
///
/// It counts characters as a reader does: Unicode's extended grapheme clusters. So a letter appears with its
/// accents, and a joined emoji or a flag appears whole. It keeps a copy of the text, which its own copies
/// share. If it fails its validate(), it shows the whole text and takes no time.
class Typewriter {
 public:
  /// Has no text.
  Typewriter() : Typewriter(std::string_view{}) {}
  /// Types a text. Without pauses, its n-th character appears at n / speed.
  explicit Typewriter(std::string_view text, const TypewriterSettings& settings = {});

  /// How many bytes to show at a time: none at first, and all from total() on. It takes O(log characters).
  std::size_t at(Time time) const;
  /// When the last character appears.
  Time total() const;

  /// Fails for bad settings, for a text that is not UTF-8, or if the typing would never end.
  Result<void> validate() const { return script_->valid; }

  /// @name What it was made from
  /// @{
  const std::string& text() const { return script_->text; }
  const TypewriterSettings& settings() const { return script_->settings; }
  /// @}

 private:
  struct Stroke {
    std::int64_t ticks;
    std::size_t shown;
  };
  struct Script {
    Script(std::string_view typed, const TypewriterSettings& how);
    Result<void> plan();

    std::string text;
    TypewriterSettings settings;
    std::vector<Stroke> strokes;  // one for each character; none if it is not valid
    Result<void> valid;
  };

  detail::Shared<Script> script_;
};

}  // namespace twixt
