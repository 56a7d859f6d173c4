#include "common/imgui/font.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

namespace twixt::app {
namespace {

constexpr float font_size = 15;

/// Where Debian, Fedora, Arch and macOS keep a font with wide coverage. Without one, ImGui's own is used.
constexpr std::array font_paths{
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf"};

}  // namespace

void load_font(float scale) {
  // Latin, Greek, Cyrillic, Vietnamese and punctuation.
  static constexpr std::array<ImWchar, 9> ranges{0x20,   0x24f,  0x370,  0x52f, 0x1e00,
                                                 0x1eff, 0x2010, 0x2030, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  // The painter copies glyphs pixel for pixel, and draws lines as triangles.
  atlas.Flags |= ImFontAtlasFlags_NoBakedLines;
  ImFontConfig config;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.SizePixels = std::round(font_size * scale);
  config.RasterizerMultiply = 1.2f;
  const auto* found = std::ranges::find_if(font_paths, [](const char* path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
  });
  if (found != font_paths.end()) {
    atlas.AddFontFromFileTTF(*found, config.SizePixels, &config, ranges.data());
  } else {
    constexpr float own_font_size = 13;
    config.SizePixels = own_font_size * std::round(scale);
    atlas.AddFontDefault(&config);
  }
  atlas.Build();
}

}  // namespace twixt::app
