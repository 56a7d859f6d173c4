#include <array>

#include "gallery/catalog.hpp"
#include "gallery/demo.hpp"

namespace twixt::gallery {
namespace {

constexpr std::array shown{&eases_scene, &particles_scene, &springs_scene, &chess_scene,
                           &menu_scene,  &paths_scene,     &colors_scene,  &timeline_scene};
constexpr std::size_t columns = 4;
constexpr float tile_width = (wide_area.width - (columns - 1) * theme::gap) / columns;
constexpr float tile_height = (scene_height - theme::gap) / 2;
constexpr float caption_height = 22;
constexpr float zoom = (tile_height - caption_height) / scene_height;

class Overview : public Scene {
 public:
  Overview() {
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const std::size_t row = i / columns;
      const Rect area{(tile_width + theme::gap) * static_cast<float>(i % columns),
                      (tile_height + theme::gap) * static_cast<float>(row), tile_width, tile_height};
      tiles_.push_back({shown[i]->name, area, scripted(shown[i]->make({.tile = true}))});
    }
  }

  void move(Vec2 pointer) override {
    for (Tile& tile : tiles_) tile.glow.to(tile.area.contains(pointer) ? 1.f : 0.f, {200ms, ease::out_cubic});
  }

  std::string_view link_at(Vec2 pointer) const override {
    for (const Tile& tile : tiles_) {
      if (tile.area.contains(pointer)) return tile.name;
    }
    return {};
  }

  void update(Time dt) override {
    for (Tile& tile : tiles_) {
      tile.scene->update(dt);
      tile.glow.update(dt);
    }
  }

  void expose(app::InspectedList& list) override {
    for (Tile& tile : tiles_) tile.scene->expose(list);
  }

  void draw(Canvas& canvas) const override {
    for (const Tile& tile : tiles_) {
      canvas.fill_rect(tile.area, theme::panel, theme::corner);
      {
        const auto saved = canvas.save();
        canvas.translate({tile.area.center().x - zoom * square_area.width / 2, tile.area.y + caption_height});
        canvas.scale(zoom);
        tile.scene->draw(canvas);
      }
      canvas.text({tile.area.x + 14, tile.area.y + 21}, tile.name,
                  {.size = 13, .color = theme::ink, .bold = true});
      if (tile.glow.value() > 0)
        canvas.stroke_rect(tile.area, faded(theme::sky, tile.glow.value()), 2, theme::corner);
    }
  }

 private:
  struct Tile {
    std::string_view name;
    Rect area;
    std::unique_ptr<Scene> scene;
    Animated<float> glow{0};
  };

  std::vector<Tile> tiles_;
};

}  // namespace

const SceneInfo overview_scene{.name = "overview",
                               .summary = "Tweens, keyframes, springs and timelines for C++20",
                               .hint = "Click a tile, or press Left and Right",
                               .make = make_scene<Overview>};

}  // namespace twixt::gallery
