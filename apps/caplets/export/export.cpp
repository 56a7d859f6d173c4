#include "caplets/export/export.hpp"

#include <cmath>
#include <cstdio>
#include <map>

#include <twixt/io/file.hpp>
#include "caplets/export/gltf.hpp"
#include "caplets/export/sounds.hpp"
#include "caplets/export/sprite_sheet.hpp"
#include "caplets/model/loop.hpp"
#include "caplets/model/paths.hpp"
#include "caplets/render/renderer.hpp"
#include "common/gif.hpp"
#include "common/png.hpp"

namespace twixt::caplets {
namespace {

Error cancelled() { return Error{"the export was cancelled"}; }

using Animations = std::vector<const Animation*>;

Animations chosen(const Figure& figure, Format format, const ExportSettings& settings) {
  if (format == Format::png && settings.at_rest) return {nullptr};
  if (settings.animation || (format != Format::glb && format != Format::sheet))
    return {&figure.animation(settings.animation.value_or(0))};
  Animations all;
  for (std::size_t i = 0; i < figure.animation_count(); ++i) all.push_back(&figure.animation(i));
  return all;
}

Camera camera_for(const Figure& figure, const Animations& animations, const ExportSettings& settings) {
  Camera camera = settings.camera;
  if (settings.fit_figure) camera.frame(figure, animations, {settings.size.width, settings.size.height});
  return camera;
}

std::string make_png(const Figure& figure, const Animation* animation, const ExportSettings& settings) {
  app::Image image{settings.size};
  Renderer{}.draw(shown_pose(figure, {animation, settings.at}), camera_for(figure, {animation}, settings),
                  image);
  return app::encode_png(image);
}

Result<std::string> make_gif(const Figure& figure, const Animation& animation, const ExportSettings& settings,
                             const Progress& progress) {
  const Time loop = animation.length;
  const Camera camera = camera_for(figure, {&animation}, settings);
  const double fps = std::min<double>(settings.fps, app::GifEncoder::max_fps);
  // Frames divide the loop evenly, so the step from the last to the first is like any other.
  const double count = std::max(std::round(loop.seconds() * fps), 1.0);
  app::GifEncoder gif{settings.size, count / loop.seconds()};
  app::Image image{settings.size};
  Renderer renderer;
  renderer.draw({}, camera, image);
  gif.set_backdrop(image);
  for (int frame = 0; frame < int(count); ++frame) {
    if (!progress(frame / count)) return cancelled();
    renderer.draw(shown_pose(figure, {&animation, loop * (frame / count), true}), camera, image);
    gif.add(image);
  }
  return gif.finish();
}

Result<std::string> make_wav(const Animation& animation, const Progress& progress) {
  const Time loop = animation.length;
  const auto sample_at = [](Time time) {
    return std::size_t(std::llround(time.seconds() * app::sample_rate));
  };
  app::Samples track(std::max<std::size_t>(sample_at(loop), 1));
  std::map<std::string, app::Samples> sounds;
  for (const SoundEvent& event : animation.sounds_between({}, loop, true)) {
    if (!progress(event.time.seconds() / loop.seconds())) return cancelled();
    if (!sounds.contains(event.sound)) {
      auto samples = load_sound(event.sound);
      if (!samples) return samples.error();
      sounds[event.sound] = std::move(*samples);
    }
    // What rings on past the end is heard at the start, as it is when the loop repeats.
    std::size_t at = sample_at(event.time);
    for (const float sample : sounds[event.sound]) track[at++ % track.size()] += sample;
  }
  float peak = 1;
  for (const float sample : track) peak = std::max(peak, std::abs(sample));
  for (float& sample : track) sample /= peak;
  return encode_wav(track);
}

Result<void> save(const std::filesystem::path& path, const Result<std::string>& bytes,
                  const Progress& progress) {
  if (!bytes) return bytes.error();
  if (!progress(1)) return cancelled();
  if (const auto saved = io::save_file(path, *bytes); !saved) return Error{io::describe(path, saved.error())};
  return {};
}

Result<void> save_sheet(const Figure& figure, const Animations& animations, const std::filesystem::path& path,
                        const ExportSettings& settings, const Progress& progress) {
  constexpr float margin = 1.04f;
  Camera camera = settings.camera;
  if (settings.fit_figure)
    camera.frame(figure, animations, {settings.size.width, settings.size.height}, margin);
  const auto sheet = make_sprite_sheet(
      figure, animations, {settings.size, settings.fps, camera, to_utf8(path.filename())}, progress);
  if (!sheet) return sheet.error();
  if (auto saved = save(sheet_json_path(path), sheet->json, progress); !saved) return saved;
  return save(path, sheet->png, [](double) { return true; });
}

}  // namespace

std::optional<Format> format_of(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".png") return Format::png;
  if (extension == ".gif") return Format::gif;
  if (extension == ".wav") return Format::wav;
  if (extension == ".glb") return Format::glb;
  return std::nullopt;
}

Result<void> export_figure(const Figure& figure, const std::filesystem::path& path, Format format,
                           const ExportSettings& settings, const Progress& progress) try {
  // Better said now than after a minute of drawing.
  if (path.has_parent_path() && !is_present(path.parent_path())) {
    return Error{io::describe(path, Error{"the folder does not exist"})};
  }
  const Progress report = [&](double done) { return !progress || progress(done); };
  const Animations animations = chosen(figure, format, settings);
  switch (format) {
    case Format::png: return save(path, make_png(figure, animations[0], settings), report);
    case Format::gif: return save(path, make_gif(figure, *animations[0], settings, report), report);
    case Format::wav: return save(path, make_wav(*animations[0], report), report);
    case Format::glb: return save(path, encode_glb(figure, animations, report), report);
    case Format::sheet: break;
  }
  return save_sheet(figure, animations, path, settings, report);
} catch (const std::bad_alloc&) {
  return Error{"there is not enough memory for this export"};
} catch (const std::runtime_error& error) {
  return Error{error.what()};
}

std::filesystem::path sheet_json_path(std::filesystem::path image) {
  return image.replace_extension(".sheet.json");
}

std::vector<std::string> export_notes(const Figure& figure, Format format, const ExportSettings& settings) {
  const Animations animations = chosen(figure, format, settings);
  if (format == Format::png) return {};
  if (format == Format::glb) return lost_in_gltf(figure, animations);
  std::vector<std::string> notes;
  for (const Animation* animation : animations) {
    if (format == Format::gif && ends_elsewhere(*animation))
      notes.push_back("A row of " + animation->name +
                      " plays once and ends away from its start, so the loop has a jump.");
    if (misfit(*animation) == 0) continue;
    std::array<char, 100> text{};
    std::snprintf(text.data(), text.size(), " do not fit its %g s, so their speeds change by up to %.3g%%.",
                  animation->length.seconds(), 100 * misfit(*animation));
    notes.push_back("Some rows of " + animation->name + text.data());
  }
  return notes;
}

}  // namespace twixt::caplets
