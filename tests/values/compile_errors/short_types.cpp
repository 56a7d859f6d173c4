// Each case uses a type that falls short, and must give one error, with the words after its name.

#include <twixt/twixt.hpp>

using namespace twixt;
using namespace std::chrono_literals;

struct Plain {
  int a, b;
};
struct Undeclared {
  float x, y, z, w;
};
struct Holder {
  Plain plain;
};
struct Text {
  std::string letters;
};
struct Metres {
  float amount;
  Metres operator+(Metres) const;
  Metres operator-(Metres) const;
  Metres operator*(float) const;
};

template <>
struct twixt::Traits<Holder> : Fields<&Holder::plain> {};
template <>
struct twixt::Traits<Text> {
  static Text mix(const Text& a, const Text& b, float t);
};

void use(Animator& anim, Plain plain, Text text) {
#if CASE_mix  // does not mix
  mix(plain, plain, 0.5f);
#elif CASE_four_floats           // RotationFields
  mix(Undeclared{}, Undeclared{}, 0.5f);
#elif CASE_bad_field             // does not mix
  mix(Holder{}, Holder{}, 0.5f);
#elif CASE_tween                 // does not mix
  Tween<Plain> tween{plain, plain, {1s}};
  tween.at(tween.total());
  tween.validate();
#elif CASE_tween_velocity        // needs differences
  Tween<Text>{text, text, {1s}}.velocity_at(0s);
#elif CASE_spring                // does not mix
  Spring<Plain>{plain, plain}.at(1s);
#elif CASE_spring_differences    // needs differences
  Spring<Text> spring{text, text, {}, text};
  spring.at(1s);
  spring.velocity_at(1s);
  spring.validate();
#elif CASE_track                 // does not mix
  Track<Plain>::make({{0s, plain}})->at(1s);
#elif CASE_track_velocity        // needs differences
  Track<Text>::make({{0s, text}})->velocity_at(1s);
#elif CASE_hermite               // needs differences
  Track<Text>::make_hermite({{0s, text}})->at(1s);
#elif CASE_animated              // does not mix
  Animated<Plain> value{plain};
  value.to(plain, {1s});
  value.spring_to(plain);
  value.update(1s);
#elif CASE_animated_differences  // needs differences
  Animated<Text> value{text};
  value.steer_to(text, {1s});
  value.spring_to(text);
  value.velocity();
#elif CASE_path                  // numbers
  Path<Metres>::spline({Metres{}}, {1s})->direction_at(1s);
#elif CASE_path_mix              // does not mix
  const auto path = Path<Plain>::polyline({plain}, {1s});
  path->at(1s);
  path->velocity_at(1s);
#elif CASE_shake                 // numbers
  punch(text).at(1s);
#elif CASE_fling                 // fling a float
  Fling<int>{0, 1200, {.low = 0, .high = 900}}.at(1s);
#elif CASE_animator_to           // does not mix
  anim.to(&plain, plain, {1s});
#elif CASE_animator_by           // needs differences
  anim.by(&text, text, {1s});
#elif CASE_animator_spring       // needs differences
  anim.spring(&text, text, {});
#elif CASE_timeline              // does not mix
  Timeline{}.to(&plain, plain, {1s});
#endif
}
