#include "gameplay.hpp"

#include "hash.hpp"

namespace determinism {

namespace {

using namespace twixt;
using namespace std::chrono_literals;

struct Card {
  float scale = 1;
};

struct Board {
  Vec2 camera{0.1f, 0.2f};
  Quat turn;
  Color tint{0.3f, 0.5f, 0.7f, 0.9f};
  Angle heading;
  int score = 3;
  float hidden = 0.7f;
  float stairs = 0.3f;
  float sparkle = 0;
  std::array<Card, 14> cards{};
  Hash hash;
  int events = 0;

  void note_values() {
    hash.add_all(camera, turn, tint, heading, score, hidden, stairs, sparkle);
    for (const Card& card : cards) hash.add(card.scale);
  }
};

constexpr Subclock slow{1};
constexpr Group cascade{1};

void start(Animator& anim, Board& board) {
  const auto heard = [&board](Play play = {}) {
    play.on_end = [&board](End why) { board.hash.add_all(static_cast<int>(why), board.events++); };
    return play;
  };
  const Timing laps{
      .duration = 170ms, .ease = ease::in_out_sine, .cycles = endless, .repeat = Repeat::accumulate};
  const auto hidden =
      accessor(1, 0, [&board] { return board.hidden; }, [&board](float value) { board.hidden = value; });

  anim.to(&board.camera, {100.3f, -7.1f}, {900ms, ease::out_cubic}, heard({.clock = slow}));
  anim.spring(&board.camera, {3, 4}, {.stiffness = 90, .damping = 7}, heard({.queue = true}));
  anim.offset(&board.camera, Shake<Vec2>{{8, 5}, {.duration = 1300ms, .seed = 7}}, heard());
  anim.offset(&board.camera, punch(Vec2{0.3f, 12}, {700ms}), heard({.decorative = true}));
  anim.by(&board.turn, {0.1f, 0.2f, 0.3f, 0.9f}, laps);
  anim.offset(&board.turn, Shake<Quat>{{0.2f, 0, 0.1f, 0.9f}, {.duration = 1s}});
  anim.by(&board.heading, degrees(400.1), laps, {.clock = slow});
  anim.by(&board.tint, {0.01f, -0.02f, 0.03f, -0.01f}, laps);
  anim.offset(&board.tint, Shake<Color>{{0.4f, 0.2f, 0.1f, 1}, {.duration = 800ms}});
  anim.offset(&board.score, Tween<int>{0, 100, {730ms, ease::out_quad}}, heard());
  anim.offset(&board.score, Spring<int>{0, 41}, heard());
  for (int i = 0; i < 9; ++i)
    anim.by(hidden, 1.1f, {210ms, ease::out_back}, heard({.group = cascade, .queue = true}));
  anim.offset(hidden, Shake<float>{0.4f, {.duration = 2s}});
  anim.to(&board.sparkle, 1, {.duration = 310ms, .cycles = endless, .repeat = Repeat::ping_pong},
          {.decorative = true});

  Timeline stairs;
  stairs.by(&board.stairs, 0.7f, {90ms, ease::in_quad})
      .offset(&board.stairs, punch(0.2f, {60ms}))
      .cycles(11, Repeat::accumulate);
  anim.play(stairs, heard({.clock = slow}));
  const Stagger ripple{.each = 70ms, .from = Origin::center, .columns = 4, .ease = ease::out_quad};
  anim.play(Timeline{}.stagger_from(board.cards, &Card::scale, 0.1f, {400ms, ease::out_back}, ripple),
            heard());
  anim.play(Timeline{}.stagger(board.cards, &Card::scale, 1.3f, 300ms, {.total = 333ms}),
            heard({.queue = true}));
}

void play_frames(Animator& anim, Board& board, int first, int last) {
  for (int frame = first; frame < last; ++frame) {
    if (frame == 20) anim.set_rate(slow, 0.37);
    if (frame == 35 || frame == 50) anim.set_reduced_motion(frame == 35);
    if (frame == 40) anim.set_base(&board.score, -20);
    if (frame == 70) anim.skip(cascade);
    if (frame == 80) anim.set_rate(slow, 1.9);
    anim.update(frames(1, 60));
    board.note_values();
    board.hash.add_all(anim.base(&board.camera), anim.velocity(&board.camera), anim.velocity(&board.score));
  }
}

}  // namespace

Outcome play_gameplay(Kernel kernel) {
  constexpr int rollback_frame = 30;
  constexpr int last_frame = 180;
  Outcome outcome;
  Board board;
  Animator anim{{.on_error = [&](const Error&) { ++outcome.errors; }, .kernel = kernel}};
  start(anim, board);
  play_frames(anim, board, 0, rollback_frame);
  Snapshot snapshot;
  static_cast<void>(anim.save(snapshot));
  const Board saved = board;
  play_frames(anim, board, rollback_frame, last_frame);
  outcome.hash = board.hash.value();
  outcome.events = board.events;

  static_cast<void>(anim.restore(snapshot));
  board = saved;
  play_frames(anim, board, rollback_frame, last_frame);
  outcome.rollback_agrees = board.hash.value() == outcome.hash;
  return outcome;
}

}  // namespace determinism
