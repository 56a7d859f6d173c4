#include "common/imgui/painter.hpp"

#include "common/imgui/versions.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace twixt::app {
namespace {

constexpr unsigned solid_alpha = 255;

/// From `left` up to but not including `right`, and so for the rows.
struct Area {
  int left, top, right, bottom;
};

/// The first pixel whose middle is at or past `edge`.
int pixel_from(float edge, int least, int most) {
  return edge > float(least) ? int(std::ceil(std::min(edge - 0.5f, float(most)))) : least;
}

Area clipped(ImVec2 low, ImVec2 high, const Area& clip) {
  return {pixel_from(low.x, clip.left, clip.right), pixel_from(low.y, clip.top, clip.bottom),
          pixel_from(high.x, clip.left, clip.right), pixel_from(high.y, clip.top, clip.bottom)};
}

inline glm::vec4 channels(ImU32 color) {
  return glm::vec4{glm::uvec4{color >> IM_COL32_R_SHIFT, color >> IM_COL32_G_SHIFT, color >> IM_COL32_B_SHIFT,
                              color >> IM_COL32_A_SHIFT} &
                   0xffU};
}

Pixel to_pixel(glm::vec4 color) {
  return opaque | Pixel(int(color.r)) << 16U | Pixel(int(color.g)) << 8U | Pixel(int(color.b));
}

inline void blend(Pixel& under, Pixel over, unsigned alpha) {
  const unsigned weight = alpha + (alpha >> 7U);  // From 0 to 256, so that a shift divides.
  const auto blended = [&](Pixel mask) {
    return (((over & mask) * weight + (under & mask) * (256 - weight)) >> 8U) & mask;
  };
  under = opaque | blended(0xff00ff) | blended(0xff00);
}

class Painter {
 public:
  explicit Painter(Image& target) : target_{target} {
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&atlas_, &atlas_size_.x, &atlas_size_.y);
  }

  void run(const ImDrawList& list, const ImDrawCmd& command) {
    clip_ = clipped({command.ClipRect.x, command.ClipRect.y}, {command.ClipRect.z, command.ClipRect.w},
                    {0, 0, target_.width(), target_.height()});
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset;
    for (const ImDrawIdx* end = index + command.ElemCount; index < end; index += 3) {
      const ImDrawVert& a = vertices[index[0]];
      const ImDrawVert& b = vertices[index[1]];
      const ImDrawVert& c = vertices[index[2]];
      const bool quad = end - index >= 6 && index[3] == index[0] && index[4] == index[2];
      if (quad && is_plain_rectangle(a, b, c, vertices[index[5]])) {
        if (const Image* image = image_of(command)) {
          picture(*image, a.pos);
        } else {
          rectangle(a, c);
        }
        index += 3;
      } else {
        triangle({&a, &b, &c});
      }
    }
  }

 private:
  static bool is_plain_rectangle(const ImDrawVert& a, const ImDrawVert& b, const ImDrawVert& c,
                                 const ImDrawVert& d) {
    return a.pos.y == b.pos.y && b.pos.x == c.pos.x && c.pos.y == d.pos.y && d.pos.x == a.pos.x &&
           a.pos.x < c.pos.x && a.pos.y < c.pos.y && a.col == b.col && a.col == c.col && a.col == d.col;
  }

  void span(int left, int right, int y, Pixel color, unsigned alpha) {
    if (left >= right) return;
    Pixel* row = &target_.at(0, y);
    if (alpha == solid_alpha) {
      std::fill(row + left, row + right, color);
    } else {
      for (int x = left; x < right; ++x) blend(row[x], color, alpha);
    }
  }

  /// Filled with one colour, or a glyph.
  void rectangle(const ImDrawVert& low, const ImDrawVert& high) {
    const Area area = clipped(low.pos, high.pos, clip_);
    const Pixel color = to_pixel(channels(low.col));
    const unsigned alpha = low.col >> IM_COL32_A_SHIFT;
    if (low.uv.x == high.uv.x) {
      for (int y = area.top; y < area.bottom; ++y) span(area.left, area.right, y, color, alpha);
      return;
    }
    const auto texel = [&](int pixel, float ImVec2::* axis, int size) {
      const float place = (float(pixel) + 0.5f - low.pos.*axis) / (high.pos.*axis - low.pos.*axis);
      return std::clamp(int(glm::mix(low.uv.*axis, high.uv.*axis, place) * float(size)), 0, size - 1);
    };
    for (int y = area.top; y < area.bottom; ++y) {
      const unsigned char* row = atlas_ + std::ptrdiff_t{texel(y, &ImVec2::y, atlas_size_.y)} * atlas_size_.x;
      for (int x = area.left; x < area.right; ++x) {
        blend(target_.at(x, y), color, alpha * row[texel(x, &ImVec2::x, atlas_size_.x)] / solid_alpha);
      }
    }
  }

  void picture(const Image& image, ImVec2 corner) {
    const glm::ivec2 origin{corner.x, corner.y};
    const Area area = clipped({float(origin.x), float(origin.y)},
                              {float(origin.x + image.width()), float(origin.y + image.height())}, clip_);
    for (int y = area.top; y < area.bottom && area.left < area.right; ++y) {
      const Pixel* row = image.pixels().data() + std::ptrdiff_t{y - origin.y} * image.width();
      std::copy(row + (area.left - origin.x), row + (area.right - origin.x), &target_.at(area.left, y));
    }
  }

  /// Shaded between its corners, with no texture.
  void triangle(std::array<const ImDrawVert*, 3> corners) {
    std::ranges::sort(corners, {}, [](const ImDrawVert* corner) { return corner->pos.y; });
    const auto [top, middle, bottom] = corners;
    const bool flat = top->col == middle->col && top->col == bottom->col;
    struct Crossing {
      float x;
      glm::vec4 color;
    };
    const int last = pixel_from(bottom->pos.y, clip_.top, clip_.bottom);
    for (int y = pixel_from(top->pos.y, clip_.top, clip_.bottom); y < last; ++y) {
      const float level = float(y) + 0.5f;
      const auto cross = [level](const ImDrawVert& from, const ImDrawVert& to) {
        const float place = (level - from.pos.y) / (to.pos.y - from.pos.y);
        const glm::vec4 color = channels(from.col);
        return Crossing{from.pos.x + (to.pos.x - from.pos.x) * place,
                        color + (channels(to.col) - color) * place};
      };
      Crossing left = cross(*top, *bottom);
      Crossing right = level < middle->pos.y ? cross(*top, *middle) : cross(*middle, *bottom);
      if (left.x > right.x) std::swap(left, right);
      const int from = pixel_from(left.x, clip_.left, clip_.right);
      const int to = pixel_from(right.x, clip_.left, clip_.right);
      if (flat) {
        span(from, to, y, to_pixel(left.color), top->col >> IM_COL32_A_SHIFT);
        continue;
      }
      for (int x = from; x < to; ++x) {
        const glm::vec4 color =
            glm::mix(left.color, right.color, (float(x) + 0.5f - left.x) / (right.x - left.x)) + 0.5f;
        blend(target_.at(x, y), to_pixel(color), unsigned(int(color.a)));
      }
    }
  }

  Image& target_;
  Area clip_{};
  unsigned char* atlas_ = nullptr;
  glm::ivec2 atlas_size_{};
};

}  // namespace

void paint(const ImDrawData& data, Image& target) {
  Painter painter{target};
  for (int i = 0; i < data.CmdListsCount; ++i) {
    for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) painter.run(*data.CmdLists[i], command);
  }
}

}  // namespace twixt::app
