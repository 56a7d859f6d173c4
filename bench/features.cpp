#include <twixt/animator.hpp>
#include <twixt/spring.hpp>
#include <twixt/tween.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "legs.hpp"
#include "workload.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;

// Motions of one type with their targets, which either an Animator or a plain loop can move.
class Troupe {
 public:
  Troupe() = default;
  Troupe(const Troupe&) = delete;
  Troupe& operator=(const Troupe&) = delete;
  virtual ~Troupe() = default;

  virtual void start(Animator& anim) = 0;
  virtual void sample(Time time) = 0;
  /// Whether every target holds exactly what its motion gives.
  virtual bool holds(Time time) const = 0;
};

using Troupes = std::vector<std::unique_ptr<Troupe>>;

// A tween that is played faster or slower.
struct Rated {
  Tween<float> tween;
  float rate = 1;

  float at(Time time) const { return tween.at(time * rate); }
};

template <class T>
Handle start_motion(Animator& anim, T* target, const Tween<T>& tween) {
  return anim.from_to(target, tween.from(), tween.to(), tween.timing());
}

Handle start_motion(Animator& anim, float* target, const Spring<float>& spring) {
  *target = spring.from();
  return anim.spring(target, spring.to(), spring.settings());
}

Handle start_motion(Animator& anim, float* target, const Rated& rated) {
  const Handle handle = start_motion(anim, target, rated.tween);
  anim.set_rate(handle, rated.rate);
  return handle;
}

enum class Layout { array, scattered };

template <class Motion>
class TroupeOf final : public Troupe {
 public:
  using Make = Motion (*)(Random&, const Leg&);

  TroupeOf(const Plan& plan, Make make, Layout layout) : values_(plan.size) {
    Random random;
    items_.reserve(plan.size);
    for (const Leg& leg : lasting_legs(plan)) items_.push_back({make(random, leg), &values_[items_.size()]});
    if (layout == Layout::scattered) scatter(random);
  }

  void start(Animator& anim) override {
    for (const Item& item : items_) start_motion(anim, item.target, item.motion);
  }
  void sample(Time time) override {
    for (const Item& item : items_) *item.target = item.motion.at(time);
  }
  bool holds(Time time) const override {
    return std::all_of(items_.begin(), items_.end(),
                       [time](const Item& item) { return *item.target == item.motion.at(time); });
  }

 private:
  using T = decltype(std::declval<Motion>().at(Time{}));
  struct Item {
    Motion motion;
    T* target;
  };
  struct Object {
    T value{};
    std::array<char, 200> rest{};
  };

  void scatter(Random& random) {
    for (Item& item : items_) item.target = &objects_.emplace_back(std::make_unique<Object>())->value;
    for (std::size_t i = 1; i < items_.size(); ++i)
      std::swap(items_[i].target, items_[random.below(i + 1)].target);
  }

  std::vector<T> values_;
  std::vector<std::unique_ptr<Object>> objects_;
  std::vector<Item> items_;
};

template <auto make, Layout layout = Layout::array>
void add(Troupes& troupes, const Plan& plan) {
  using Motion = std::invoke_result_t<decltype(make), Random&, const Leg&>;
  troupes.push_back(std::make_unique<TroupeOf<Motion>>(plan, make, layout));
}

Tween<float> bare(Random& /*random*/, const Leg& leg) { return {leg.from, leg.to, leg.timing()}; }

Tween<float> ping_pong(Random& random, const Leg& leg) {
  return {leg.from,
          leg.to,
          {.duration = random_leg(random, 500ms, 2s).duration(),
           .ease = leg.curve().twixt,
           .cycles = endless,
           .repeat = Repeat::ping_pong}};
}

// They all begin during the race, which is at least a third as long as a leg.
Tween<float> staggered(Random& random, const Leg& leg) {
  return {leg.from, leg.to, {leg.duration(), leg.curve().twixt, leg.duration() * random.between(0, 0.3f)}};
}

Rated rated(Random& random, const Leg& leg) {
  // Sixteenths from a quarter to two: a whole number of ticks a frame, so the loop's time is exact too.
  const float rate = static_cast<float>(4 + random.below(29)) / 16;
  return {{leg.from, leg.to, {leg.duration() * rate, leg.curve().twixt}}, rate};
}

Tween<float> bezier(Random& random, const Leg& leg) {
  static const std::array eases{
      ease::cubic_bezier(0.25f, 0.1f, 0.25f, 1), ease::cubic_bezier(0.42f, 0, 1, 1),
      ease::cubic_bezier(0, 0, 0.58f, 1),        ease::cubic_bezier(0.42f, 0, 0.58f, 1),
      ease::cubic_bezier(0.2f, 0.8f, 0.2f, 1),   ease::cubic_bezier(0.34f, 1.56f, 0.64f, 1)};
  return {leg.from, leg.to, {leg.duration(), eases[random.below(eases.size())]}};
}

// Damped so lightly that it comes to rest about when the leg would end.
Spring<float> spring(Random& random, const Leg& leg) {
  SpringSettings settings{.stiffness = random.between(100, 300)};
  settings.damping = -2 * std::log(settings.rest) / static_cast<float>(leg.seconds());
  return {leg.from, leg.to, settings};
}

Tween<Vec2> vec2(Random& /*random*/, const Leg& leg) {
  return {{leg.from, leg.to}, {leg.to, leg.from}, leg.timing()};
}

Tween<Vec3> vec3(Random& /*random*/, const Leg& leg) {
  return {{leg.from, leg.to, 0}, {leg.to, leg.from, extent}, leg.timing()};
}

Tween<Color> color(Random& random, const Leg& leg) {
  const auto pick = [&] { return Color{random.between(0, 1), random.between(0, 1), random.between(0, 1)}; };
  return {pick(), pick(), leg.timing()};
}

Tween<Quat> quat(Random& random, const Leg& leg) {
  const auto pick = [&] {
    const Quat q{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1),
                 random.between(0.1f, 1)};
    const float length = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return Quat{q.x / length, q.y / length, q.z / length, q.w / length};
  };
  return {pick(), pick(), leg.timing()};
}

using Add = void (*)(Troupes&, const Plan&);

void add_everything(Troupes& troupes, const Plan& plan) {
  constexpr std::array<Add, 10> kinds{add<bare>,   add<ping_pong>, add<staggered>, add<rated>, add<bezier>,
                                      add<spring>, add<vec2>,      add<vec3>,      add<color>, add<quat>};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    kinds[i](troupes, {(plan.size + i) / kinds.size(), plan.rounds, plan.steps});
  }
}

class Show : public Contender {
 public:
  Show(const char* name, const Plan& plan, Add cast) : Contender{name} { cast(troupes_, plan); }

  bool correct(Time elapsed) override {
    return std::all_of(troupes_.begin(), troupes_.end(),
                       [&](const auto& troupe) { return troupe->holds(elapsed); });
  }

 protected:
  Troupes troupes_;
};

class AnimatorShow final : public Show {
 public:
  AnimatorShow(const Plan& plan, Add cast) : Show{"twixt", plan, cast} {
    for (const auto& troupe : troupes_) troupe->start(anim_);
  }
  void step() override { anim_.update(frame); }

 private:
  Animator anim_;
};

class LoopShow final : public Show {
 public:
  LoopShow(const Plan& plan, Add cast) : Show{"at() loop", plan, cast} {}
  void step() override {
    now_ += frame;
    for (const auto& troupe : troupes_) troupe->sample(now_);
  }

 private:
  Time now_;
};

template <Add cast>
Scores show(const Plan& plan) {
  return race(plan, Pace::frames, plan.size,
              line_up(std::make_unique<AnimatorShow>(plan, cast), std::make_unique<LoopShow>(plan, cast)));
}

}  // namespace

Workloads feature_workloads() {
  const std::vector<std::size_t> sizes{100'000};
  return {
      {"ping-pong", "endless ping-pongs of 0.5 to 2 s", "ns/tween", sizes, show<add<ping_pong>>},
      {"staggered", "delays that end all through the run", "ns/tween", sizes, show<add<staggered>>},
      {"rate", "each tween at one of 29 rates", "ns/tween", sizes, show<add<rated>>},
      {"bezier", "six cubic-bezier eases", "ns/tween", sizes, show<add<bezier>>},
      {"springs", "float springs, still swinging", "ns/spring", {100'000, 1'000'000}, show<add<spring>>},
      {"color", "colours in Oklab, mixed eases", "ns/tween", sizes, show<add<color>>},
      {"quat", "rotations, mixed eases", "ns/tween", sizes, show<add<quat>>},
      {"scattered", "floats in heap objects, in no order", "ns/tween", sizes,
       show<add<bare, Layout::scattered>>},
      {"everything",
       "a small game: ten kinds of animation together",
       "ns/tween",
       {200},
       show<add_everything>},
  };
}

}  // namespace twixt::bench
