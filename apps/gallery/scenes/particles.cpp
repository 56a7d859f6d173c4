#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>

#include "gallery/catalog.hpp"
#include "gallery/scenes/cloud.hpp"

namespace twixt::gallery {
namespace {

constexpr std::uint32_t particle_count = 100'000;
constexpr std::chrono::seconds flight{2};
// Flights start over this long, so that they do not all end in one frame.
constexpr std::chrono::milliseconds wave{300};
constexpr float blast_reach = 260;
constexpr Rect tile_sky{-10, 0, square_area.width + 20, 400};
constexpr Rect sky{4, 46, wide_area.width - 8, wide_area.height - 50};

/// The mean wall-clock time of a call, over spans long enough for the figure to be read.
class Stopwatch {
 public:
  template <class Work>
  void time(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    sum_ += std::chrono::steady_clock::now() - start;
    ++calls_;
    if (calls_ == span || !settled_) mean_ = sum_ / calls_;
    if (calls_ < span) return;
    settled_ = true;
    sum_ = {};
    calls_ = 0;
  }

  double milliseconds() const { return mean_.count(); }

 private:
  // One flight at 60 Hz, so that the mean includes the frames in which tweens end and start.
  static constexpr int span = 120;
  std::chrono::duration<double, std::milli> sum_{}, mean_{};
  int calls_ = 0;
  bool settled_ = false;
};

class Particles : public Scene {
 public:
  explicit Particles(const SceneOptions& options)
      : tile_{options.tile},
        area_{tile_ ? tile_sky : sky},
        shapes_{make_cloud_shapes(particle_count, area_)},
        positions_{shapes_.back()} {
    anim_.reserve(particle_count);
    for (std::uint32_t i = 0; i < particle_count; ++i) fly(i, 0, lag_of(i) - flight / 2.0);
  }

  void press(Vec2 pointer) override {
    for (std::uint32_t i = 0; i < particle_count; ++i) {
      const Vec2 away = positions_[i] - pointer;
      const float strength = 0.2f + fraction(i % 997, 997);
      const Vec2 push = away * (strength * blast_reach / (std::hypot(away.x, away.y) + blast_reach / 4));
      anim_.by(&positions_[i], push, {lag_of(i) + 500ms, ease::out_expo},
               {.on_complete = [this, i] { fly(i, 0, -500ms); }});
    }
  }

  void update(Time dt) override {
    stopwatch_.time([&] { anim_.update(dt); });
  }

  void expose(app::InspectedList& list) override { list.push_back({"particles", &anim_}); }

  void draw(Canvas& canvas) const override {
    if (!tile_) canvas.fill_rect(wide_area, theme::panel, theme::corner);
    draw_cloud(canvas, positions_, area_);
    if (tile_) {
      canvas.text({area_.center().x, 428}, "100,000 tweens",
                  {.size = 22, .color = theme::dim, .align = Align::center});
      return;
    }
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.2f ms", stopwatch_.milliseconds());
    canvas.text({410, 34}, text.data(),
                {.size = 22, .color = theme::ink, .align = Align::right, .bold = true});
    std::snprintf(text.data(), text.size(), "to update %zu,%03zu tweens", anim_.size() / 1000,
                  anim_.size() % 1000);
    canvas.text({420, 34}, text.data(), {.size = 16, .color = theme::dim});
  }

 private:
  Time lag_of(std::uint32_t i) const {
    return Time{wave} * double{(shapes_[0][i].x - area_.x) / area_.width};
  }

  void fly(std::uint32_t i, std::uint32_t shape, Time delay) {
    const auto next = static_cast<std::uint32_t>((shape + 1) % shapes_.size());
    anim_.to(&positions_[i], shapes_[shape][i], {flight, eases_[i % eases_.size()], delay},
             {.on_complete = [this, i, next] { fly(i, next, {}); }});
  }

  bool tile_;
  Rect area_;
  CloudShapes shapes_;
  std::vector<Vec2> positions_;
  std::array<Ease, 2> eases_{ease::in_out_quint, ease::in_out_expo};
  Stopwatch stopwatch_;
  Animator anim_;
};

}  // namespace

const SceneInfo particles_scene{.name = "particles",
                                .summary = "100,000 tweens, each of which starts the next when it completes",
                                .hint = "Click to scatter them",
                                .make = make_scene<Particles>};

}  // namespace twixt::gallery
