#pragma once

// A game with one of everything that a saved Animator can hold.

#include <twixt/io/state.hpp>
#include <twixt/twixt.hpp>

#include <array>
#include <string>

#include "determinism/hash.hpp"

namespace twixt::test {

struct Sprite {
  Vec2 place{};
  Color tint{};
  int frame = 0;
  std::string label;  // not animated
};

}  // namespace twixt::test

template <>
struct twixt::Traits<twixt::test::Sprite>
    : twixt::Fields<&twixt::test::Sprite::place, &twixt::test::Sprite::tint, &twixt::test::Sprite::frame> {};

namespace twixt::test {

class SavedScene {
 public:
  /// The sample file was saved after this many frames, when every target was animated.
  static constexpr int sample_frame = 12;
  static constexpr int last_frame = 200;

  struct Gem {
    Vec2 position;
  };
  struct Values {
    std::array<float, 15> reals{};
    std::array<Vec2, 4> points{};
    std::array<Gem, 2> gems{};
    Vec2 whole;  // animated along with its x
    Quat turn;
    Color color;
    Angle heading;
    int score = 0;
    std::uint64_t letters = 0;
    Sprite sprite{.label = "hero"};
    float volume = 0;
  };

  explicit SavedScene(const AnimatorSettings& settings = {});

  void start();
  /// Gives the commands of that frame, and updates. The result sums up the values, events and handles.
  std::uint64_t play_frame(int frame);
  /// The sum of all the frames from that one on.
  std::uint64_t play_from(int frame);
  Handle find(std::string_view name) const;

  Values values;
  Animator anim;
  Scope level{anim};
  io::Catalog names;

 private:
  void start_tweens();
  void start_motions();
  void start_timelines();
  void give_commands(int frame);
  auto gem(std::uint64_t id) {
    return accessor(id, &Gem::position,
                    [this, id] { return id < values.gems.size() ? &values.gems[id] : nullptr; });
  }
  auto volume() {
    return accessor(9, 1, [this] { return values.volume; }, [this](float given) { values.volume = given; });
  }

  Vec2 leader_{40, -3};
  Track<float> beat_;
  determinism::Hash heard_;
};

}  // namespace twixt::test
