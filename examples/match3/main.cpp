// Plays the game of game.hpp, and checks what is seen.
//
//   example-match3              runs the checks
//   example-match3 save FILE    saves a game in the middle of a cascade
//   example-match3 load FILE    goes on from there, beside a game that was never saved

#include <twixt/io/file.hpp>

#include <cstdio>

#include "game.hpp"

using namespace match3;

namespace {

constexpr Time frame = frames(1, 60);
constexpr Time entrance = 1s;

// On this board, one move makes no line and the other pops 6, 6 and 3 gems.
constexpr std::uint64_t seed = 11;
constexpr Move bad_move{{1, 5}, {2, 5}};
constexpr Move good_move{{3, 2}, {4, 2}};
constexpr int good_score = points_a_gem * (6 * 1 + 6 * 2 + 3 * 3);

std::unique_ptr<Game> game_after(Move move, Time time) {
  auto game = std::make_unique<Game>(seed);
  game->update(entrance);
  game->pick(move.from);
  game->pick(move.to);
  game->update(time);
  return game;
}

bool is_at_rest(const Game& game) {
  const auto rests = [](const Gem& gem) { return gem.position == gem.cell.place() && gem.scale == 1; };
  return !game.busy() && std::ranges::all_of(game.board().gems, rests) && game.board().matches().empty() &&
         game.view().score == game.score() && game.view().score_scale == 1;
}

bool are_alike(const Game& a, const Game& b) {
  return a.board() == b.board() && a.view() == b.view() && a.score() == b.score() && a.chain() == b.chain() &&
         a.busy() == b.busy();
}

bool go_on_alike(Game& a, Game& b) {
  for (Time time; time < 4s && are_alike(a, b); time += frame) {
    a.update(frame);
    b.update(frame);
  }
  return are_alike(a, b);
}

bool bad_move_swaps_back() {
  const auto game = game_after(bad_move, 0s);
  const Board before = game->board();
  game->update(180ms);
  Board midway = game->board();
  game->update(180ms);
  return midway.at(bad_move.from).position == bad_move.to.place() && game->board() == before && !game->busy();
}

bool cascade_counts_and_shakes() {
  const auto game = game_after(good_move, 0s);
  const auto calm = game_after(bad_move, 0s);
  int counts = 0;
  float shake = 0;
  for (Time time; time < 4s; time += frame) {
    const int before = game->view().score;
    game->update(frame);
    calm->update(frame);
    if (game->view().score < before) return false;
    if (game->view().score > before) ++counts;
    shake = std::max(shake, game->view().camera.x - calm->view().camera.x);
  }
  return is_at_rest(*game) && game->score() == good_score && counts > 60 && shake > 0.02f &&
         game->view().camera == calm->view().camera;
}

bool pause_stops_all_but_its_sign() {
  const auto game = game_after(good_move, 1s);
  const auto straight = game_after(good_move, 1s);
  game->set_paused(true);
  game->update(1s);
  const bool stood_still =
      game->board() == straight->board() && game->view().camera == straight->view().camera;
  const bool sign_shows = game->view().pause_sign == 1;
  game->set_paused(false);
  game->update(500ms);
  straight->update(500ms);
  return stood_still && sign_shows && go_on_alike(*game, *straight);
}

Time length_of_cascade(bool slow) {
  const auto game = game_after(good_move, 0s);
  game->set_slow(slow);
  Time time;
  for (; game->busy(); time += 10ms) game->update(10ms);
  return time;
}

bool slow_motion_takes_four_times_as_long() {
  return length_of_cascade(true) == 4 * length_of_cascade(false);
}

bool skip_ends_where_waiting_does() {
  const Board waited = game_after(good_move, 4s)->board();
  for (Time time; time < 3s; time += 50ms) {
    for (const bool paused : {false, true}) {
      const auto game = game_after(good_move, time);
      game->set_paused(paused);
      game->skip();
      if (!is_at_rest(*game) || game->board() != waited || game->score() != good_score) return false;
    }
  }
  return true;
}

bool saves_at_any_instant() {
  for (int step = 0; step < 30; ++step) {
    const auto game = game_after(good_move, 110ms * step);
    game->pick({0, 0});
    game->set_slow(step % 3 == 1);
    game->set_paused(step % 4 == 2);
    game->update(step % 8 == 2 ? 300ms : 10ms);
    const auto loaded = Game::load(*game->save());
    if (!loaded || !are_alike(*game, **loaded)) return false;
    for (Game* each : {game.get(), loaded->get()}) {
      each->set_paused(false);
      each->pick({1, 0});
    }
    if (!go_on_alike(*game, **loaded)) return false;
  }
  return true;
}

bool refuses_a_file_that_is_cut_short() {
  const std::string text = *game_after(good_move, 1s)->save();
  return !Game::load("") && !Game::load(text.substr(0, 100)) &&
         !Game::load(text.substr(0, text.size() - 100));
}

int run_checks() {
  bool all = true;
  const auto report = [&](const char* claim, bool holds) {
    std::printf("%-4s %s\n", holds ? "ok" : "FAIL", claim);
    all = all && holds;
  };
  report("a move that makes no line swaps back", bad_move_swaps_back());
  report("a cascade counts the score up, and shakes the camera as it sways", cascade_counts_and_shakes());
  report("a pause stops all but its sign", pause_stops_all_but_its_sign());
  report("slow motion takes four times as long", slow_motion_takes_four_times_as_long());
  report("a skip ends where waiting does", skip_ends_where_waiting_does());
  report("a game can be saved at any instant", saves_at_any_instant());
  report("a file that is cut short is refused", refuses_a_file_that_is_cut_short());
  return all ? 0 : 1;
}

// Gems fall after the second pop, while the camera shakes and the score counts.
std::unique_ptr<Game> game_in_mid_cascade() { return game_after(good_move, 1300ms); }

Result<void> save_to(const char* path) {
  const Result<std::string> text = game_in_mid_cascade()->save();
  if (!text) return text.error();
  return io::save_file(path, *text);
}

Result<void> load_from(const char* path) {
  const Result<std::string> text = io::read_file(path);
  if (!text) return text.error();
  const auto loaded = Game::load(*text);
  if (!loaded) return loaded.error();
  Game& game = **loaded;
  std::printf("loaded at pop %d, with the score at %d of %d\n", game.chain(), game.view().score,
              game.score());
  if (game.chain() != 2) return Error{"it is not in the middle of the cascade"};
  if (!go_on_alike(game, *game_in_mid_cascade())) return Error{"it differs from a game that was never saved"};
  std::printf("every frame was that of a game that was never saved; the score is %d\n", game.view().score);
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 1) return run_checks();
  const std::string_view command = argv[1];
  if (argc != 3 || (command != "save" && command != "load")) {
    std::fprintf(stderr, "usage: example-match3 [save FILE | load FILE]\n");
    return 2;
  }
  const Result<void> done = command == "save" ? save_to(argv[2]) : load_from(argv[2]);
  if (!done) std::fprintf(stderr, "%s\n", io::describe(argv[2], done.error()).c_str());
  return done ? 0 : 1;
}
