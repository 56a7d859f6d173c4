#include "caplets/model/man.hpp"
#include "caplets/model/paths.hpp"
#include "caplets/ui/interface.hpp"

namespace twixt::caplets {
namespace {

Shortcut control(SDL_Keycode key) { return {key, true}; }
Shortcut control_shift(SDL_Keycode key) { return {key, true, true}; }

Command switch_command(const char* label, SDL_Keycode key, bool& on) {
  return {.label = label, .shortcuts = {{key}}, .run = [&on] { on = !on; }, .checked = on};
}

}  // namespace

Menu Interface::file_menu() {
  const auto exporting = [this](Format format) {
    return [this, format] { dialogs_.start_export(format, view_.camera()); };
  };
  return {"File",
          {{"New", {control(SDLK_n)}, [this] { workspace_.start({}); }},
           {"Open...", {control(SDLK_o)}, [this] { workspace_.open(); }},
           {"Save", {control(SDLK_s)}, [this] { workspace_.save(); }},
           {"Save as...", {control_shift(SDLK_s)}, [this] { workspace_.save_as(); }},
           {},
           {"Export glTF model...", {control(SDLK_g)}, exporting(Format::glb)},
           {"Export sprite sheet...", {control_shift(SDLK_g)}, exporting(Format::sheet)},
           {"Export GIF...", {control(SDLK_e)}, exporting(Format::gif)},
           {"Export picture...", {control_shift(SDLK_e)}, exporting(Format::png)},
           {"Export sound...", {}, exporting(Format::wav)},
           {},
           {"Quit", {control(SDLK_q), control(SDLK_w)}, [this] { workspace_.quit(); }}}};
}

Menu Interface::edit_menu() {
  const std::string* undone = editor_.document().undo_label();
  const std::string* redone = editor_.document().redo_label();
  const auto step = [](const std::string* label) { return label != nullptr ? " " + lowercase(*label) : ""; };
  const bool keys = !editor_.selected_keys().empty();
  const auto cut = [this] {
    editor_.copy_keys();
    editor_.delete_keys();
  };
  return {
      "Edit",
      {{"Undo" + step(undone), {control(SDLK_z)}, [this] { editor_.undo(); }, undone != nullptr, true},
       {"Redo" + step(redone),
        {control(SDLK_y), control_shift(SDLK_z)},
        [this] { editor_.redo(); },
        redone != nullptr,
        true},
       {},
       {"Select all", {control(SDLK_a)}, [this] { select_all(); }},
       {"Select nothing", {{SDLK_ESCAPE}}, [this] { escape(); }},
       {},
       {"Set keys", {{SDLK_k}}, [this] { editor_.key_pose(); }},
       {"Cut keys", {control(SDLK_x)}, cut, keys},
       {"Copy keys", {control(SDLK_c)}, [this] { editor_.copy_keys(); }, keys},
       {"Paste keys", {control(SDLK_v)}, [this] { editor_.paste_keys(); }, editor_.can_paste_keys()},
       {"Delete keys", {{SDLK_DELETE}, {SDLK_BACKSPACE}}, [this] { editor_.delete_keys(); }, keys},
       {},
       {"Copy pose", {control_shift(SDLK_c)}, [this] { editor_.copy_pose(); }},
       {"Paste pose", {control_shift(SDLK_v)}, [this] { editor_.paste_pose(); }, editor_.can_paste_pose()},
       {"Mirror pose", {{SDLK_m}}, [this] { editor_.mirror_pose(); }},
       {"Reset pose", {control(SDLK_r)}, [this] { editor_.reset_pose(); }}}};
}

Menu Interface::figure_menu() {
  using Errand = ViewPanel::Errand;
  const bool caplet = editor_.caplet_active();
  const auto toggle_rest = [this] {
    editor_.resting() ? editor_.show_animation(editor_.animation_index()) : editor_.show_rest();
  };
  // Keys come first for Delete, being in an earlier menu.
  return {
      "Figure",
      {{.label = "Edit the shape at rest",
        .shortcuts = {{SDLK_e}},
        .run = toggle_rest,
        .checked = editor_.resting()},
       {},
       {"Add caplet", {{SDLK_a}}, [this] { view_.add_caplet(); }},
       {"Grow linked caplet", {{SDLK_g}}, [this] { view_.grow_caplet(); }, caplet},
       {"Link to...", {{SDLK_l}}, [this] { view_.start(Errand::link); }, caplet},
       {"Hang from...", {{SDLK_p}}, [this] { view_.start(Errand::parent); }, caplet},
       {"Mirror limb", {control(SDLK_m)}, [this] { editor_.mirror_limbs(); }, editor_.active().has_value()},
       {"Duplicate", {control(SDLK_d)}, [this] { editor_.duplicate_caplets(); }, caplet},
       {"Rename", {{SDLK_F2}}, [this] { rename_due_ = Renaming::caplet; }, caplet},
       {"Delete", {{SDLK_DELETE}, {SDLK_BACKSPACE}}, [this] { editor_.delete_caplets(); }, caplet}}};
}

Menu Interface::animation_menu() {
  const bool open = !editor_.resting();
  const auto then_rename = [this](void (Editor::*make)()) {
    return [this, make] {
      (editor_.*make)();
      rename_due_ = Renaming::animation;
    };
  };
  return {"Animation",
          {{"New", {control_shift(SDLK_n)}, then_rename(&Editor::add_animation)},
           {"Copy", {}, then_rename(&Editor::copy_animation), open},
           {"Rename", {{SDLK_F2, false, true}}, [this] { rename_due_ = Renaming::animation; }, open},
           {"Delete", {}, [this] { editor_.delete_animation(); }, open},
           {},
           {"Fit the length to the rows", {}, [this] { editor_.fit_to_rows(); }, open}}};
}

Menu Interface::view_menu() {
  using Side = ViewPanel::Side;
  const auto looking = [this](Side side) { return [this, side] { view_.look_from(side); }; };
  const auto tool = [this](const char* label, SDL_Keycode key, Tool which) {
    return Command{.label = label,
                   .shortcuts = {{key}},
                   .run = [this, which] { view_.tool = which; },
                   .checked = view_.tool == which};
  };
  return {"View",
          {{"Fit the figure", {{SDLK_f}}, [this] { view_.frame_figure(); }},
           {"Fit the timeline", {{SDLK_f, false, true}}, [this] { timeline_.fit(); }},
           {"Front", {{SDLK_1}, {SDLK_KP_1}}, looking(Side::front)},
           {"Side", {{SDLK_3}, {SDLK_KP_3}}, looking(Side::side)},
           {"Top", {{SDLK_7}, {SDLK_KP_7}}, looking(Side::top)},
           {},
           tool("Move", SDLK_w, Tool::move),
           tool("Turn", SDLK_r, Tool::turn),
           switch_command("Reach: keep limbs at their length", SDLK_i, editor_.keep_lengths),
           {},
           switch_command("Skeleton", SDLK_s, view_.show_skeleton),
           switch_command("Onion skins", SDLK_o, view_.show_onion_skins),
           switch_command("Curves", SDLK_c, timeline_.curves)}};
}

Menu Interface::play_menu() {
  const auto stepping = [this](int steps) {
    return [this, steps] { editor_.scrub(snapped(editor_.time() + time_step * steps)); };
  };
  return {
      "Play",
      {{editor_.transport.playing() ? "Pause" : "Play", {{SDLK_SPACE}}, [this] { editor_.toggle_playing(); }},
       {"Go to the start", {{SDLK_HOME}}, [this] { editor_.scrub({}); }},
       {"Go to the end", {{SDLK_END}}, [this] { editor_.scrub(editor_.animation().length); }},
       {"Step back", {{SDLK_LEFT}}, stepping(-1), true, true},
       {"Step forward", {{SDLK_RIGHT}}, stepping(1), true, true},
       {"Previous key", {{SDLK_UP}}, [this] { editor_.go_to_key(-1); }, true, true},
       {"Next key", {{SDLK_DOWN}}, [this] { editor_.go_to_key(1); }, true, true}}};
}

std::vector<Menu> Interface::menus() {
  Menu examples{"Examples", {{"man", {}, [this] { workspace_.start(make_man()); }}}};
  for (const auto& path : examples_)
    examples.commands.push_back({to_utf8(path.stem()), {}, [this, path] { workspace_.open_copy(path); }});
  return {file_menu(),         edit_menu(),
          figure_menu(),       animation_menu(),
          view_menu(),         play_menu(),
          std::move(examples), {"Help", {{"Controls", {{SDLK_F1}}, [this] { dialogs_.show_help(); }}}}};
}

}  // namespace twixt::caplets
