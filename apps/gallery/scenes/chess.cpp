#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "gallery/catalog.hpp"

namespace twixt::gallery {
namespace {

constexpr int files = 5;
constexpr float square = 80;
constexpr Rect board{24, 24, files* square, files* square};
constexpr float glide_speed = 160;  // units a second
constexpr Color light_square = app::rgb(0x4a5680);
constexpr Color dark_square = app::rgb(0x2f3757);

// A knight that faces left, about its own centre.
constexpr std::array<Vec2, 26> knight{
    {{-15, 20}, {-14, 13}, {-10, 7},   {-4, 1},    {-2, -5},   {-8, -3},   {-13, 0},  {-16, 4},  {-21, 3},
     {-25, -1}, {-24, -6}, {-18, -14}, {-15, -20}, {-11, -23}, {-11, -30}, {-5, -25}, {-1, -31}, {2, -24},
     {9, -22},  {14, -17}, {18, -10},  {20, -2},   {21, 6},    {21, 13},   {20, 18},  {20, 20}}};

Vec2 nearest_square(Vec2 point) {
  const auto snap = [](float value, float origin) {
    return origin + square * (std::clamp(std::floor((value - origin) / square), 0.f, files - 1.f) + 0.5f);
  };
  return {snap(point.x, board.x), snap(point.y, board.y)};
}

Rect square_at(Vec2 center) { return {center.x - square / 2, center.y - square / 2, square, square}; }

class Chess : public Scene {
 public:
  void press(Vec2 pointer) override {
    if (!square_at(piece_).contains(pointer)) return;
    anim_.cancel_target(&piece_);
    grip_ = piece_ - pointer;
    anim_.to(&lift_, 1, {160ms, ease::out_back});
  }

  void move(Vec2 pointer) override {
    if (!grip_) return;
    const Vec2 wanted = pointer + *grip_;
    constexpr float least = board.x + square / 8, most = board.x + board.width - square / 8;
    piece_ = {std::clamp(wanted.x, least, most), std::clamp(wanted.y, least, most)};
  }

  void release() override {
    if (!grip_) return;
    grip_.reset();
    anim_.to(&piece_, nearest_square(piece_), {.ease = ease::out_quad, .speed = glide_speed},
             {.on_complete = [this] { land(); }});
  }

  void update(Time dt) override { anim_.update(dt); }

  void expose(app::InspectedList& list) override { list.push_back({"chess", &anim_}); }

  void draw(Canvas& canvas) const override {
    canvas.fill_rect(board, dark_square);
    for (int i = 0; i < files * files; i += 2) {
      const int file = i % files, rank = i / files;
      canvas.fill_rect({board.x + square * static_cast<float>(file),
                        board.y + square * static_cast<float>(rank), square, square},
                       light_square);
    }
    const Rect goal = square_at(nearest_square(piece_));
    canvas.stroke_rect({goal.x + 3, goal.y + 3, square - 6, square - 6}, faded(theme::mint, lift_), 4, 6);
    canvas.stroke_circle(landing_, mix(26.f, 60.f, ripple_), faded(theme::mint, 1 - ripple_), 5);
    draw_knight(canvas, piece_ + mix(Vec2{1, 2}, Vec2{7, 9}, lift_), faded(theme::backdrop, 0.45f), false);
    draw_knight(canvas, piece_, theme::ink, true);
  }

  std::vector<Gesture> script() const override {
    return {{0ms, {190, 360}},          {400ms, {148, 310}, true},  {1200ms, {258, 120}, true},
            {1400ms, {258, 120}},       {1900ms, {280, 190}},       {2300ms, {228, 150}, true},
            {3000ms, {362, 262}, true}, {3200ms, {362, 262}},       {3700ms, {360, 290}},
            {4100ms, {388, 230}, true}, {5000ms, {180, 342}, true}, {5200ms, {180, 342}}};
  }

 private:
  void land() {
    landing_ = piece_;
    anim_.from_to(&ripple_, 0, 1, {450ms, ease::out_cubic});
    anim_.to(&lift_, 0, {150ms, ease::out_quad});
  }

  void draw_knight(Canvas& canvas, Vec2 at, Color color, bool with_eye) const {
    const auto saved = canvas.save();
    canvas.translate(at);
    canvas.scale(mix(1.f, 1.2f, lift_));
    canvas.fill_polygon(knight, color);
    canvas.fill_rect({-21, 22, 46, 9}, color, 3);
    if (with_eye) canvas.fill_circle({-10, -14}, 2.3f, dark_square);
  }

  Vec2 piece_ = nearest_square({144, 304});
  std::optional<Vec2> grip_;  // from the pointer to the piece, while it is held
  Vec2 landing_{};
  float lift_ = 0;
  float ripple_ = 1;
  Animator anim_{{.history = app::inspected_history}};
};

}  // namespace

const SceneInfo chess_scene{.name = "chess",
                            .summary = "A piece that glides to the nearest square, then calls back",
                            .hint = "Drag the knight and let go",
                            .code = R"(// Picked up, even in mid-glide.
anim.cancel_target(&piece);
anim.to(&lift, 1, {160ms, ease::out_back});

// Let go. The distance sets the duration,
// and the callback fires from no distance too.
anim.to(&piece, nearest_square(piece),
        {.ease = ease::out_quad, .speed = 160},
        {.on_complete = [&] { land(); }});

// Once a frame.
anim.update(dt);)",
                            .make = make_scene<Chess>};

}  // namespace twixt::gallery
