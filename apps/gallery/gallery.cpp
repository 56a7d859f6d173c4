#include "gallery/gallery.hpp"

#include <algorithm>
#include <utility>

#include "gallery/catalog.hpp"
#include "gallery/code_panel.hpp"
#include "gallery/demo.hpp"

namespace twixt::gallery {
namespace {

constexpr float header_baseline = 35;
constexpr float footer_baseline = 527;
constexpr float tabs_left = 122;
constexpr float right_edge = scene_origin.x + wide_area.width;
constexpr Rect code_area{square_area.width + theme::gap, 0, wide_area.width - square_area.width - theme::gap,
                         scene_height};

struct Fit {
  Vec2 offset;
  float scale;
};

Fit fit_stage(app::Size size) {
  const float scale =
      std::min(fraction(size.width, stage_size.width), fraction(size.height, stage_size.height));
  return {{(static_cast<float>(size.width) - scale * stage_size.width) / 2,
           (static_cast<float>(size.height) - scale * stage_size.height) / 2},
          scale};
}

// Tabs share the bar by the length of their names, so their places do not depend on the font.
Rect tab_of(const SceneInfo& wanted) {
  constexpr std::size_t padding_letters = 2;
  std::size_t before = 0, total = 0;
  for (const SceneInfo* info : catalog) {
    if (info == &wanted) before = total;
    total += info->name.size() + padding_letters;
  }
  constexpr float bar = right_edge - tabs_left;
  return {tabs_left + bar * fraction(before, total), 15,
          bar * fraction(wanted.name.size() + padding_letters, total), 30};
}

}  // namespace

Vec2 stage_point(Vec2 pixel, app::Size size) {
  const Fit fit = fit_stage(size);
  return (pixel - fit.offset) * (1 / fit.scale);
}

Gallery::Gallery(const SceneInfo& first, SceneOptions options, Audience audience)
    : options_{std::move(options)}, audience_{audience} {
  const Rect tab = tab_of(first);
  marker_.set({tab.x, tab.width});
  open(first);
}

void Gallery::open(const SceneInfo& info) {
  if (scene_) scene_->keep(options_);
  info_ = &info;
  scene_ = info.make(options_);
  if (audience_ == Audience::file) scene_ = scripted(std::move(scene_));
  scene_->move(pointer_ - scene_origin);
  const Rect tab = tab_of(info);
  marker_.steer_to({tab.x, tab.width}, {220ms});
}

bool Gallery::has_tabs() const { return find_scene(info_->name) != nullptr; }

void Gallery::turn(int tabs) {
  if (!has_tabs()) return;
  constexpr std::ptrdiff_t count = std::ssize(catalog);
  const std::ptrdiff_t index = std::ranges::find(catalog, info_) - catalog.begin();
  open(*catalog[static_cast<std::size_t>((index + tabs % count + count) % count)]);
}

void Gallery::key(EditKey key) {
  if (scene_->key(key)) return;
  if (key == EditKey::left) turn(-1);
  if (key == EditKey::right) turn(1);
}

void Gallery::move(Vec2 pointer) {
  pointer_ = pointer;
  scene_->move(pointer - scene_origin);
}

void Gallery::press(Vec2 pointer) {
  move(pointer);
  for (const SceneInfo* info : catalog) {
    if (has_tabs() && tab_of(*info).contains(pointer)) return open(*info);
  }
  const Vec2 inside = pointer - scene_origin;
  if (const SceneInfo* linked = find_scene(scene_->link_at(inside))) return open(*linked);
  if ((info_->code.empty() ? wide_area : square_area).contains(inside)) scene_->press(inside);
}

void Gallery::release() { scene_->release(); }

void Gallery::update(Time dt) {
  marker_.update(dt);
  scene_->update(dt);
}

void Gallery::draw_tabs(Canvas& canvas) const {
  const Rect open_tab = tab_of(*info_);
  canvas.fill_rect({marker_.value().x, open_tab.y, marker_.value().y, open_tab.height}, theme::raised, 9);
  for (const SceneInfo* info : catalog) {
    const Rect tab = tab_of(*info);
    const bool lit = info == info_ || tab.contains(pointer_);
    canvas.text({tab.center().x, header_baseline - 1}, info->name,
                {.size = 12, .color = lit ? theme::ink : theme::dim, .align = Align::center});
  }
}

void Gallery::draw(app::Image& image) const {
  Canvas canvas{image};
  canvas.clear(theme::backdrop);
  const Fit fit = fit_stage(image.size());
  canvas.translate(fit.offset);
  canvas.scale(fit.scale);

  canvas.text({scene_origin.x + 2, header_baseline + 2}, "Twixt",
              {.size = 24, .color = theme::ink, .bold = true});
  const app::TextStyle note{.size = 13, .color = theme::dim};
  if (audience_ == Audience::person) {
    if (has_tabs()) draw_tabs(canvas);
    canvas.text({scene_origin.x + 2, footer_baseline}, info_->summary, note);
    canvas.text({right_edge - 2, footer_baseline}, info_->hint,
                {.size = 13, .color = theme::amber, .align = Align::right});
  } else {
    canvas.text({right_edge - 2, header_baseline}, info_->summary,
                {.size = 15, .color = theme::dim, .align = Align::right});
    const std::string name{info_->name};
    canvas.text({scene_origin.x + 2, footer_baseline},
                "$ twixt-gallery " + (has_tabs() ? "--scene " + name : name + " FILE"),
                {.size = 12, .color = theme::dim, .monospace = true});
  }

  canvas.translate(scene_origin);
  if (!info_->code.empty()) {
    draw_code(canvas, code_area, info_->code);
    canvas.fill_rect(square_area, theme::panel, theme::corner);
  }
  scene_->draw(canvas);
}

}  // namespace twixt::gallery
