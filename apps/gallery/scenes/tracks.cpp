#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "gallery/catalog.hpp"

namespace twixt::gallery {
namespace {

constexpr auto length = 3s;
constexpr float left = 36, right = 372, ball_x = 412;
constexpr float row_pitch = 142, first_floor = 136, row_height = 84;
constexpr float reach = 20;

struct Row {
  std::string_view name;
  Interpolation interpolation;
  Color color;
};
constexpr std::array<Row, 3> rows{{{"step", Interpolation::step, theme::coral},
                                   {"linear", Interpolation::linear, theme::amber},
                                   {"smooth", Interpolation::smooth, theme::mint}}};

float floor_of(std::size_t row) { return first_floor + row_pitch * static_cast<float>(row); }

Vec2 place(std::size_t row, Time time, float value) {
  return {mix(left, right, fraction(time.ticks(), Time{length}.ticks())), floor_of(row) - row_height * value};
}

// One list of keys, played by three tracks.
class Tracks : public Scene {
 public:
  Tracks() { rebuild(); }

  void press(Vec2 pointer) override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t key = 0; key < keys_.size(); ++key) {
        const Vec2 gap = place(row, keys_[key].time, keys_[key].value) - pointer;
        if (std::hypot(gap.x, gap.y) < reach) held_ = Held{row, key};
      }
    }
  }

  void move(Vec2 pointer) override {
    if (!held_) return;
    constexpr float latest = 0.98f;  // at the very end, a key would fall on the next cycle's start
    keys_[held_->key] = {Time{length} * double{std::clamp((pointer.x - left) / (right - left), 0.f, latest)},
                         std::clamp((floor_of(held_->row) - pointer.y) / row_height, 0.f, 1.f)};
    rebuild();
  }

  void release() override { held_.reset(); }
  void update(Time dt) override { now_ += dt; }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    for (std::size_t row = 0; row < rows.size(); ++row) draw_row(canvas, row);
  }

  std::vector<Gesture> script() const override {
    const Vec2 home = place(2, first_keys[2].time, first_keys[2].value), away = home + Vec2{24, -56};
    return {{0ms, {330, 300}},    {1200ms, {330, 300}}, {1900ms, home, true}, {2700ms, away, true},
            {3500ms, away, true}, {4300ms, home, true}, {4400ms, home},       {5200ms, {330, 300}}};
  }

 private:
  struct Held {
    std::size_t row, key;
  };
  static inline const std::array<Key<float>, 5> first_keys{
      {{0ms, 0.f}, {600ms, 1.f}, {1200ms, 0.25f}, {1900ms, 0.75f}, {2400ms, 0.5f}}};

  void rebuild() {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      tracks_[row] = *Track<float>::make(
          keys_, {.interpolation = rows[row].interpolation, .wrap = Wrap::loop, .length = length});
    }
  }

  void draw_row(Canvas& canvas, std::size_t row) const {
    const Track<float>& track = tracks_[row];
    canvas.text({left, floor_of(row) - row_height - 18}, rows[row].name, {.size = 14, .color = theme::dim});
    canvas.line(place(row, 0s, 0), place(row, length, 0), theme::rule, 1.5f);

    // One sample to each unit of width keeps the risers of the steps upright.
    constexpr int samples = static_cast<int>(right - left);
    std::array<Vec2, samples> curve{};
    for (int i = 0; i < samples; ++i) {
      const Time time = Time{length} * i / samples;
      curve[static_cast<std::size_t>(i)] = place(row, time, track.at(time));
    }
    canvas.polyline(curve, rows[row].color, 3);

    for (std::size_t key = 0; key < keys_.size(); ++key) {
      const Vec2 at = place(row, keys_[key].time, keys_[key].value);
      canvas.fill_circle(at, 6, held_ && held_->key == key ? theme::ink : theme::panel);
      canvas.stroke_circle(at, 6, theme::dim, 2.5f);
    }

    const Vec2 head = place(row, phase_of(now_, length), track.at(now_));
    canvas.line(head, {ball_x, head.y}, faded(theme::ink, 0.2f), 1);
    canvas.fill_circle(head, 4, theme::ink);
    canvas.fill_circle({ball_x, head.y}, 13, rows[row].color);
  }

  std::array<Key<float>, first_keys.size()> keys_ = first_keys;
  std::array<Track<float>, rows.size()> tracks_;
  std::optional<Held> held_;
  Time now_{};
};

}  // namespace

const SceneInfo tracks_scene{.name = "tracks",
                             .summary = "One list of keys, under three interpolations",
                             .hint = "Drag the keys",
                             .code = R"(auto track = Track<float>::make(
    {{0ms, 0}, {600ms, 1}, {1200ms, 0.25f},
     {1900ms, 0.75f}, {2400ms, 0.5f}},
    {.interpolation = Interpolation::smooth,
     .wrap = Wrap::loop,
     .length = 3s});

// Sample it at any time, in any order.
float height = track->at(time);

// Or let an Animator play it.
anim.play(&ball.height, *track);)",
                             .make = make_scene<Tracks>};

}  // namespace twixt::gallery
