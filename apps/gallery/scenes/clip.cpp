#include <algorithm>
#include <array>
#include <string>
#include <twixt/io.hpp>

#include "common/paths.hpp"
#include "gallery/catalog.hpp"
#include "gallery/scenes/clip_file.hpp"
#include "gallery/wrapped_text.hpp"

namespace twixt::gallery {
namespace {

constexpr Rect stage{24, 24, 400, 290};
constexpr Vec2 ball_origin{84, 264}, ball_reach{280, -190};
constexpr Rect listing{460, 0, 460, scene_height};
constexpr float margin = 24;
constexpr std::size_t most_listed_bytes = std::size_t{1} << 20U;
constexpr std::array<std::string_view, 3> eases{"out_bounce", "in_out_back", "steps(4)"};

Rect button(std::size_t index) { return {stage.x + 136 * static_cast<float>(index), 326, 128, 28}; }

// The buttons only save the file. The ball hears of that as it does of a save in any editor.
class LiveClip : public Scene {
 public:
  explicit LiveClip(const SceneOptions& options)
      : file_{options.clip ? options.clip : std::make_shared<ClipFile>()}, watcher_{file_->path()} {
    report(player_.bind("position", &position_));
    report(player_.bind("radius", &radius_));
    report(load());
    list_file();
    player_.play(animator_);
    animator_.update(0s);
  }

  void keep(SceneOptions& options) const override { options.clip = file_; }
  void move(Vec2 pointer) override { pointer_ = pointer; }

  void press(Vec2 pointer) override {
    for (std::size_t i = 0; file_->is_temporary() && i < eases.size(); ++i) {
      if (button(i).contains(pointer)) report(save_with(*ease::parse(eases[i])));
    }
  }

  void update(Time dt) override {
    if (const Result<bool> reloaded = player_.reload(watcher_); !reloaded || *reloaded) {
      report(reloaded ? Result<void>{} : reloaded.error());
      list_file();
      animator_.from_to(&flash_, 1, 0, {700ms, ease::out_quad});
    }
    animator_.update(dt);
  }

  void expose(app::InspectedList& list) override { list.push_back({"clip", &animator_}); }

  void draw(Canvas& canvas) const override {
    canvas.fill_rect(square_area, theme::panel, theme::corner);
    draw_ball(canvas);
    for (std::size_t i = 0; file_->is_temporary() && i < eases.size(); ++i) {
      canvas.fill_rect(button(i), button(i).contains(pointer_) ? theme::rule : theme::raised, 8);
      canvas.text({button(i).center().x, button(i).y + 18}, "Save " + std::string{eases[i]},
                  {.size = 12, .color = theme::ink, .align = Align::center});
    }
    if (error_.empty()) {
      draw_wrapped(canvas, {stage.x, 384}, stage.width,
                   "ClipPlayer::reload takes each new version of the file, at the same phase. If the file is "
                   "broken, the last good clip plays on.",
                   3, {.size = 13, .color = theme::dim});
    } else {
      draw_wrapped(canvas, {stage.x, 384}, stage.width, error_, 3, {.size = 13, .color = theme::coral});
    }
    draw_listing(canvas);
  }

  std::vector<Gesture> script() const override {
    if (!file_->is_temporary()) return {};
    const Vec2 first = button(0).center(), second = button(1).center();
    return {{0ms, first},     {1200ms, first},       {1900ms, second, true}, {2050ms, second},
            {4200ms, second}, {4900ms, first, true}, {5050ms, first}};
  }

 private:
  Result<void> load() {
    if (const Result<void> created = file_->create(); !created) return created;
    watcher_.sync();
    const Result<Clip> clip = Clip::load(file_->path());
    return clip ? player_.set_clip(*clip) : clip.error();
  }

  // Changes the ease of the first key, and keeps whatever else has been edited.
  Result<void> save_with(const Ease& ease) const {
    Result<Clip> clip = Clip::load(file_->path());
    if (!clip) return clip.error();
    const Result<Track<Vec2>> track = clip->track<Vec2>("position");
    if (!track) return track.error();
    std::vector<Key<Vec2>> keys{track->keys().begin(), track->keys().end()};
    keys.front().ease = ease;
    const std::vector<ClipTrack> tracks = clip->tracks();
    const ClipTrackOptions& options = std::ranges::find(tracks, "position", &ClipTrack::name)->options;
    if (const Result<void> set = clip->set_track("position", keys, options); !set) return set;
    return clip->save(file_->path());
  }

  void report(const Result<void>& result) {
    error_ = result ? "" : io::describe(file_->path().filename(), result.error());
  }

  void list_file() {
    const Result<std::string> bytes = io::read_file(file_->path(), most_listed_bytes);
    text_ = bytes ? *bytes : "";
    std::erase(text_, '\r');
    std::ranges::replace(text_, '\t', ' ');
  }

  void draw_ball(Canvas& canvas) const {
    canvas.fill_rect(stage, theme::backdrop, 9);
    const auto saved = canvas.save();
    canvas.clip(stage);
    const auto place = [](Vec2 p) { return ball_origin + Vec2{p.x * ball_reach.x, p.y * ball_reach.y}; };
    if (const Result<Track<Vec2>> track = player_.clip().track<Vec2>("position")) {
      constexpr int dots = 60;
      for (int i = 0; i < dots; ++i) {
        canvas.fill_circle(place(track->at(track->length() * i / dots)), 2, theme::rule);
      }
    }
    canvas.fill_circle(place(position_), radius_, theme::mint);
  }

  void draw_listing(Canvas& canvas) const {
    canvas.fill_rect(listing, theme::panel, theme::corner);
    canvas.stroke_rect(listing, faded(error_.empty() ? theme::mint : theme::coral, flash_), 2, theme::corner);
    const auto saved = canvas.save();
    canvas.clip({listing.x, listing.y, listing.width - margin / 2, listing.height - margin / 2});
    Vec2 pen{listing.x + margin, 36};
    canvas.text(pen, app::to_utf8(file_->path()), {.size = 12, .color = theme::amber, .monospace = true});
    pen.y += 28;
    constexpr std::size_t longest_line = 200;
    for (std::string_view rest = text_; !rest.empty() && pen.y < listing.height; pen.y += 17) {
      const std::size_t end = std::min(rest.find('\n'), rest.size());
      canvas.text(pen, rest.substr(0, std::min(end, longest_line)),
                  {.size = 11, .color = theme::ink, .monospace = true});
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }

  std::shared_ptr<const ClipFile> file_;
  io::FileWatcher watcher_;
  std::string text_, error_;
  Vec2 position_{}, pointer_{};
  float radius_ = 0, flash_ = 0;
  Animator animator_{{.history = app::inspected_history}};
  ClipPlayer player_{*Clip::parse(sample_clip)};
};

}  // namespace

const SceneInfo clip_scene{.name = "clip",
                           .summary = "A clip file, reloaded while it plays",
                           .hint = "Edit the file in any editor, and save it",
                           .make = make_scene<LiveClip>};

}  // namespace twixt::gallery
