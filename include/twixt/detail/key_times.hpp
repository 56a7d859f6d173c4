#pragma once

// The part of a Track that does not depend on the type of its values.

#include <twixt/key.hpp>
#include <twixt/result.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace twixt::detail {

// Where a time falls among the keys. While a key is held, `duration` is 0.
struct Place {
  std::size_t from = 0;
  std::size_t to = 0;
  std::int64_t elapsed = 0;
  std::int64_t duration = 0;
  int direction = 1;  // -1 on the way back of a ping-pong, and 0 once the track has ended
};

class KeyTimes {
 public:
  // Sorts the times, and gives in `order` where each one was.
  static Result<KeyTimes> make(const std::vector<Time>& times, const TrackSettings& settings,
                               std::vector<std::size_t>& order);

  // `passed` is a guess at the count of keys up to that time, and is set to the true count.
  Place locate(Time time, std::size_t& passed) const;

  // The segment that leaves a key; it has no duration at a jump, or at the end of the track.
  Place segment(std::size_t key) const;

  // True for a loop with keys at both of its ends, which are then one and the same instant.
  bool has_seam() const;

  std::int64_t at(std::size_t key) const { return ticks_[key]; }
  const TrackSettings& settings() const { return settings_; }
  Time total() const;

 private:
  std::size_t count_until(std::int64_t time, std::size_t guess) const;
  bool glides() const;

  std::vector<std::int64_t> ticks_;
  TrackSettings settings_;
};

// "keys[3]: " and the fault.
Error key_error(std::size_t index, const char* fault);

float eased_part(const Place& place, const Ease& ease);

// The change of eased_part a second.
double eased_slope(const Place& place, const Ease& ease);

// What a segment's chord and two tangents each count for.
struct Basis {
  double chord = 0;
  double leave = 0;
  double arrive = 0;
};

Basis hermite_value(const Place& place);
Basis hermite_velocity(const Place& place);

// In glTF's cubic the keys keep their signs and lengths, and only the result is normalised. This gives
// the chord, and scales the tangents, so that an offset from `from` at unit length does the same.
void join_rotations(const Quat& from, const Quat& to, double* chord, double* leave, double* arrive);

// The tangents of a smooth track are kept as multiples of their segment's chord, which makes them
// independent of the sign of a quaternion. This finds them on both sides of a key, from the
// differences that lead from it to the keys behind and ahead.
void smooth_tangents(const double* behind, std::int64_t behind_duration, const double* ahead,
                     std::int64_t ahead_duration, double* arrive, double* leave, int count);

Basis smooth_value(const Place& place, const Ease& ease);
Basis smooth_velocity(const Place& place, const Ease& ease);

// A `bounded` result lies between zero and the chord.
void smooth_combine(double* out, const double* chord, const double* leave, const double* arrive,
                    const Basis& basis, bool bounded, int count);

}  // namespace twixt::detail
