#include "gallery/model/viewer.hpp"

#include <array>
#include <cctype>
#include <cstdio>
#include <twixt/rig.hpp>

#include "gallery/model/model_view.hpp"
#include "gallery/model/widgets.hpp"

namespace twixt::gallery {
namespace {

using namespace viewer;

constexpr Rect scrubber{88, control_top, 206, 28};
constexpr Rect fade_button{406, control_top, 100, 28};

constexpr std::size_t list_rows = 16;
constexpr std::size_t page_size = 2 * list_rows;

struct FadeChoice {
  const char* label;
  Time length;
  bool inertial;
};
constexpr std::array fades{FadeChoice{"Fade 0.4 s", 400ms, false}, FadeChoice{"Fade 2 s", 2s, false},
                           FadeChoice{"Inertial", 400ms, true}, FadeChoice{"Cut", {}, false}};

// The first whose name has this word, in any letter case.
std::optional<std::size_t> find_word(const io::Model& model, std::string_view word) {
  for (std::size_t i = 0; i < model.animations.size(); ++i) {
    const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == b; };
    if (!std::ranges::search(model.animations[i].name(), word, same).empty()) return i;
  }
  return std::nullopt;
}

class Viewer : public Scene {
 public:
  explicit Viewer(const SceneOptions& options)
      : file_{options.model},
        toured_{!options.animation},
        current_{options.animation.value_or(find_word(file_->model, "idle").value_or(0))},
        page_{current_ / page_size},
        mixer_{file_->model.skeleton},
        view_{file_, file_->model.animations.empty() ? nullptr : &file_->model.animations[current_],
              view_area} {
    for (const rig::Animation& animation : file_->model.animations)
      loops_.push_back(animation.with_wrap(Wrap::loop));
    if (!loops_.empty()) mixer_.play(loops_[current_]);
  }

  void move(Vec2 pointer) override {
    if (drag_ == Drag::orbit) view_.camera().turn(pointer - pointer_);
    if (drag_ == Drag::scrub)
      show_time(length() * std::clamp((pointer.x - scrubber.x) / scrubber.width, 0.f, 1.f));
    pointer_ = pointer;
  }

  void press(Vec2 pointer) override {
    if (view_area.contains(pointer)) drag_ = Drag::orbit;
    if (Rect{scrubber.x - 8, scrubber.y, scrubber.width + 16, scrubber.height}.contains(pointer))
      drag_ = Drag::scrub;
    if (pause_button.contains(pointer)) paused_ = !paused_;
    if (fade_button.contains(pointer)) fade_ = (fade_ + 1) % fades.size();
    if (mesh_button.contains(pointer)) mesh_ = !mesh_;
    if (skeleton_button.contains(pointer)) skeleton_ = !skeleton_;
    if (page_button.contains(pointer)) page_ = (page_ + 1) % pages();
    for (std::size_t i = page_ * page_size; i < page_end(); ++i) {
      if (row_of(i).contains(pointer)) play(i);
    }
    move(pointer);
  }

  void release() override { drag_ = Drag::none; }
  void scroll(float notches) override { view_.camera().zoom(notches); }

  void type(std::string_view utf8) override {
    if (utf8 == " ") paused_ = !paused_;
  }

  bool key(EditKey key) override {
    if (key != EditKey::left && key != EditKey::right) return false;
    paused_ = true;
    show_time(time() + frames(key == EditKey::left ? -1 : 1, 30));
    return true;
  }

  // A pause stops the animation and not the mixer, so that a fade still arrives.
  void update(Time dt) override {
    if (!loops_.empty()) mixer_.set_rate(rate());
    mixer_.update(dt);
  }

  void expose(app::InspectedList& list) override { list.push_back({"model", &mixer_}); }

  void draw(Canvas& canvas) const override {
    canvas.fill_rect(stage_area, theme::panel, theme::corner);
    view_.draw(canvas, mixer_.pose(), mesh_, skeleton_);
    const std::string counts = std::to_string(file_->model.skeleton.size()) + " joints";
    draw_label(canvas, {8, 8, view_area.width, 24}, file_->name + ", " + counts, theme::dim);
    draw_controls(canvas);
    draw_list(canvas);
  }

  // Fades to two other animations and back, and turns the model and back, so that it loops.
  std::vector<Gesture> script() const override {
    if (!toured_) return {};
    std::vector<Gesture> script;
    const auto click = [&](Time time, std::size_t animation) {
      if (animation >= page_end() || animation < page_ * page_size) return;
      const Vec2 place = row_of(animation).center();
      script.insert(script.end(), {{time, place, true}, {time + 100ms, place}});
    };
    const std::size_t count = std::max<std::size_t>(loops_.size(), 1);
    click(100ms, find_word(file_->model, "walk").value_or((current_ + 1) % count));
    script.insert(script.end(), {{1400ms, {580, 330}, true},
                                 {2200ms, {470, 340}, true},
                                 {3000ms, {580, 330}, true},
                                 {3050ms, {580, 330}}});
    click(3500ms, find_word(file_->model, "jump").value_or((current_ + 2) % count));
    click(5000ms, current_);
    return script;
  }

 private:
  enum class Drag { none, orbit, scrub };

  double rate() const { return paused_ || drag_ == Drag::scrub ? 0 : 1; }
  Time length() const { return loops_.empty() ? Time{} : loops_[current_].length(); }
  Time time() const { return length() > Time{} ? phase_of(mixer_.time(), length()) : Time{}; }
  std::size_t pages() const { return std::max<std::size_t>((loops_.size() + page_size - 1) / page_size, 1); }
  std::size_t page_end() const { return std::min(loops_.size(), (page_ + 1) * page_size); }

  Rect row_of(std::size_t animation) const {
    constexpr float margin = 8, height = 25;
    const float width = (list_width - margin) / (loops_.size() > list_rows ? 2.f : 1.f);
    const std::size_t list_column = animation % page_size / list_rows;
    return {list_area.x + margin + width * static_cast<float>(list_column),
            40 + height * static_cast<float>(animation % list_rows), width - margin, height - 2};
  }

  void play(std::size_t animation) {
    const FadeChoice& fade = fades[fade_];
    mixer_.play(
        loops_[animation],
        {.fade = fade.length, .rate = rate(), .restart = animation == current_, .inertial = fade.inertial});
    current_ = animation;
  }

  // Just short of the length at most, which in a loop would be the start again.
  void show_time(Time time) {
    if (length() > Time{}) mixer_.seek(std::clamp(time, Time{}, length() - Time::from_ticks(1)));
  }

  void draw_controls(Canvas& canvas) const {
    draw_button(canvas, pause_button, paused_ ? "Play" : "Pause", true);
    draw_button(canvas, fade_button, fades[fade_].label, true);
    draw_button(canvas, mesh_button, "Mesh", mesh_);
    draw_button(canvas, skeleton_button, "Skeleton", skeleton_);
    draw_slider(canvas, scrubber, length() > Time{} ? fraction(time().ticks(), length().ticks()) : 0);
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.2f / %.2f s", time().seconds(), length().seconds());
    const float left = scrubber.x + scrubber.width + 8;
    draw_label(canvas, {left, control_top, fade_button.x - left, scrubber.height}, text.data(), theme::dim);
  }

  // Each row is filled as far as its animation's weight.
  void draw_list(Canvas& canvas) const {
    draw_list_panel(canvas, loops_.empty() ? "No animations" : "Animations", page_, pages());
    for (std::size_t i = page_ * page_size; i < page_end(); ++i) {
      const Rect row = row_of(i);
      if (i == current_ || row.contains(pointer_)) canvas.fill_rect(row, theme::raised, 6);
      draw_weight(canvas, row, mixer_.weight(loops_[i]));
      draw_label(canvas, row, animation_label(file_->model, i), i == current_ ? theme::ink : theme::dim);
    }
  }

  std::shared_ptr<const ModelFile> file_;
  bool toured_;
  std::size_t current_;
  std::size_t page_;
  rig::Mixer mixer_;
  ModelView view_;
  std::vector<rig::Animation> loops_;
  std::size_t fade_ = 0;
  bool paused_ = false, mesh_ = true, skeleton_ = true;
  Drag drag_ = Drag::none;
  Vec2 pointer_;
};

}  // namespace

const SceneInfo model_scene{.name = "model",
                            .summary = "A glTF model, posed by a Mixer",
                            .hint = "Click an animation, drag to orbit, scroll to zoom",
                            .make = make_scene<Viewer>};

Result<std::shared_ptr<const ModelFile>> open_model(const std::filesystem::path& path) {
  Result<io::Model> model = io::load_model(path);
  if (!model) return model.error();
  Result<std::vector<Primitive>> primitives = load_meshes(path);
  if (!primitives) return primitives.error();
  return std::make_shared<const ModelFile>(
      ModelFile{path.filename().string(), *std::move(model), *std::move(primitives)});
}

std::string animation_label(const io::Model& model, std::size_t index) {
  const std::string& name = model.animations[index].name();
  return name.empty() ? std::to_string(index) : name;
}

}  // namespace twixt::gallery
