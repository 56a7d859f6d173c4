// Draws the game of examples/match3, and passes the pointer and the keys to it.

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "gallery/catalog.hpp"
#include "match3/game.hpp"

namespace twixt::gallery {
namespace {

using match3::Cell;

constexpr std::uint64_t seed = 11;
constexpr float cell_size = 45;
constexpr float board_size = match3::side * cell_size;
constexpr Rect board_area{(square_area.width - board_size) / 2, 66, board_size, board_size};

struct Look {
  Color color;
  int corners;
  float turn;  // of its first corner, in corners
  float radius;
};
constexpr std::array<Look, match3::kinds> looks{{{theme::coral, 4, 0.5f, 22},
                                                 {theme::amber, 3, 0, 22},
                                                 {theme::mint, 6, 0, 19},
                                                 {theme::sky, 4, 0, 20},
                                                 {theme::violet, 10, 0.5f, 18}}};

struct Command {
  char key;
  const char* label;
};
constexpr std::array<Command, 5> commands{
    {{'P', "Pause"}, {'M', "Slow"}, {'N', "Skip"}, {'K', "Save"}, {'L', "Load"}}};

constexpr Rect area_of(std::size_t command) { return {16 + 84 * static_cast<float>(command), 402, 80, 32}; }

constexpr Vec2 center_of(Vec2 place) {
  return Vec2{board_area.x, board_area.y} + (place + Vec2{0.5f, 0.5f}) * cell_size;
}

Rect square_of(Cell cell) {
  constexpr float size = cell_size - 3;
  const Vec2 center = center_of(cell.place());
  return {center.x - size / 2, center.y - size / 2, size, size};
}

void draw_gem(Canvas& canvas, const match3::Gem& gem) {
  const Look& look = looks[static_cast<std::size_t>(gem.kind)];
  const auto corner = [&](int index) {
    const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(index) + look.turn) /
                        static_cast<float>(look.corners);
    return Vec2{std::sin(angle), -std::cos(angle)} * look.radius;
  };
  const auto saved = canvas.save();
  canvas.translate(center_of(gem.position) + Vec2{0, look.corners == 3 ? 5.f : 0.f});
  canvas.scale(std::max(gem.scale, 0.f));
  std::vector<Vec2> outline;
  outline.reserve(static_cast<std::size_t>(look.corners));
  for (int i = 0; i < look.corners; ++i) outline.push_back(corner(i));
  canvas.fill_polygon(outline, look.color);
  // The facets round the rim are lit from the top left.
  constexpr float table = 0.55f;
  for (int i = 0; i < look.corners; ++i) {
    const Vec2 a = corner(i), b = corner(i + 1), out = a + b;
    const float light = -(0.6f * out.x + 0.8f * out.y) / std::hypot(out.x, out.y);
    canvas.fill_polygon(std::array{a, b, b * table, a * table},
                        light > 0 ? faded(theme::ink, 0.6f * light) : faded(theme::backdrop, -0.4f * light));
  }
}

class Match3 : public Scene {
 public:
  void update(Time dt) override {
    game_->update(dt);
    for (Animated<float>& flash : flashes_) flash.update(dt);
  }

  void expose(app::InspectedList& list) override { list.push_back({"match3", &game_->animator()}); }

  void press(Vec2 pointer) override {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (area_of(i).contains(pointer)) return run(i);
    }
    const Cell cell = cell_at(pointer);
    if (!cell.on_board()) return;
    shows_cursor_ = false;
    cursor_ = cell;
    game_->pick(cell);
    dragging_ = true;
  }

  void move(Vec2 pointer) override {
    const Cell cell = cell_at(pointer);
    if (!dragging_ || cell == cursor_) return;
    dragging_ = false;
    if (game_->selected() == 0) game_->pick(cursor_);
    // A quick drag passes over the next cell between two events.
    const int across = cell.column - cursor_.column, down = cell.row - cursor_.row;
    const bool sideways = std::abs(across) > std::abs(down);
    step(sideways ? std::clamp(across, -1, 1) : 0, sideways ? 0 : std::clamp(down, -1, 1));
  }

  void release() override { dragging_ = false; }

  void type(std::string_view utf8) override {
    for (const char typed : utf8) {
      const int key = std::toupper(static_cast<unsigned char>(typed));
      for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].key == key) run(i);
      }
      if (std::string_view{"WASD "}.find(static_cast<char>(key)) == std::string_view::npos) continue;
      shows_cursor_ = true;
      if (key == ' ') {
        game_->pick(cursor_);
      } else {
        step((key == 'D') - (key == 'A'), (key == 'S') - (key == 'W'));
      }
    }
  }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    draw_board(canvas);
    draw_score(canvas);

    const float sign = game_->view().pause_sign;
    const Vec2 middle = board_area.center();
    const Rect plate{middle.x - 90, middle.y - 32, 180, 64};
    canvas.fill_rect(plate, faded(theme::raised, sign), theme::corner);
    canvas.stroke_rect(plate, faded(theme::amber, sign), 2, theme::corner);
    canvas.text(middle + Vec2{0, 10}, "Paused",
                {.size = 28, .color = faded(theme::ink, sign), .align = Align::center, .bold = true});

    for (std::size_t i = 0; i < commands.size(); ++i) {
      const Command& command = commands[i];
      const bool on = (command.key == 'P' && game_->paused()) || (command.key == 'M' && game_->slow());
      const Rect area = area_of(i);
      canvas.fill_rect(area, mix(theme::raised, app::rgb(0x4a5680), on ? 1 : flashes_[i].value()), 9);
      canvas.text({area.x + 14, area.y + 21}, {&command.key, 1},
                  {.size = 12, .color = theme::amber, .align = Align::center, .bold = true});
      canvas.text({area.x + 27, area.y + 21}, command.label, {.size = 14, .color = theme::ink});
    }
  }

  // A move that swaps back, one that cascades, and a load that brings back the first board.
  std::vector<Gesture> script() const override {
    const Vec2 load = area_of(commands.size() - 1).center();
    return {{0ms, {300, 370}},
            {500ms, center_of({1, 5}), true},
            {800ms, center_of({2, 5})},
            {1400ms, center_of({3, 2}), true},
            {1700ms, center_of({4, 2})},
            {2400ms, {405, 200}},
            {4600ms, {405, 260}},
            {5300ms, load, true},
            {5450ms, load}};
  }

 private:
  Cell cell_at(Vec2 pointer) const {
    const Vec2 place = (pointer - Vec2{board_area.x, board_area.y}) / cell_size + game_->view().camera;
    return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
  }

  // Moves the cursor, and takes a selected gem with it.
  void step(int columns, int rows) {
    const Cell next{cursor_.column + columns, cursor_.row + rows};
    if (!next.on_board()) return;
    cursor_ = next;
    if (game_->selected() != 0) game_->pick(next);
  }

  void run(std::size_t command) {
    flashes_[command].set(1);
    flashes_[command].to(0, {400ms});
    switch (commands[command].key) {
      case 'P': return game_->set_paused(!game_->paused());
      case 'M': return game_->set_slow(!game_->slow());
      case 'N': return game_->skip();
      case 'K': saved_ = *game_->save(); return;
      default: game_ = *match3::Game::load(saved_); return;
    }
  }

  void draw_board(Canvas& canvas) const {
    const auto saved = canvas.save();
    canvas.translate(game_->view().camera * -cell_size);
    canvas.fill_rect({board_area.x - 6, board_area.y - 6, board_size + 12, board_size + 12}, theme::backdrop,
                     theme::corner);
    for (const match3::Gem& gem : game_->board().gems) {
      const bool selected = gem.id == game_->selected();
      if (selected || (gem.cell.column + gem.cell.row) % 2 == 0)
        canvas.fill_rect(square_of(gem.cell), selected ? theme::rule : theme::panel, 8);
    }
    if (shows_cursor_) canvas.stroke_rect(square_of(cursor_), theme::ink, 2, 8);
    canvas.clip({board_area.x - 6, board_area.y - 4, board_size + 12, board_size + 10});
    for (const match3::Gem& gem : game_->board().gems) draw_gem(canvas, gem);
  }

  void draw_score(Canvas& canvas) const {
    if (game_->chain() > 1) {
      canvas.text({board_area.x + board_size, 40}, "chain ×" + std::to_string(game_->chain()),
                  {.size = 17, .color = theme::amber, .align = Align::right, .bold = true});
    }
    const auto saved = canvas.save();
    canvas.translate({square_area.center().x, 32});
    canvas.scale(game_->view().score_scale);
    canvas.text({0, 11}, std::to_string(game_->view().score),
                {.size = 30, .color = theme::ink, .align = Align::center, .bold = true});
  }

  std::unique_ptr<match3::Game> game_ = std::make_unique<match3::Game>(seed);
  std::string saved_ = *game_->save();
  std::array<Animated<float>, commands.size()> flashes_{};
  Cell cursor_{match3::side / 2, match3::side / 2};
  bool shows_cursor_ = false;
  bool dragging_ = false;
};

}  // namespace

const SceneInfo match3_scene{.name = "match3",
                             .summary = "A cascade that can be paused, slowed, skipped and saved",
                             .hint = "Drag a gem, or use W, A, S, D and Space",
                             .code = R"(// Gems move in their vector: find them by id.
auto position = accessor(id, &Gem::position,
    [&, id] { return board.find(id); });

// Each step names the event that comes next.
anim.play(drop, {.on_complete = names.call("pop"),
                 .clock = world});

// Offsets add to whatever else is moving.
anim.offset(&camera, Shake<Vec2>{{0.1f, 0.1f}});
anim.offset(&score, Tween<int>{0, 60, {900ms}});

anim.pause(world);
anim.set_rate(world, 0.25);
anim.skip_all();
auto text = io::save_state(anim, names);)",
                             .make = make_scene<Match3>};

}  // namespace twixt::gallery
