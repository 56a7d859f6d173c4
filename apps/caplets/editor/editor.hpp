#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "caplets/editor/document.hpp"
#include "caplets/editor/keying.hpp"
#include "caplets/model/limbs.hpp"
#include "caplets/model/transport.hpp"

namespace twixt::caplets {

/// Of a new caplet that has no other to take after.
inline constexpr float first_radius = 0.4f;

/// A key of the open animation.
struct KeyRef {
  RowId row{};
  Time time{};
  auto operator<=>(const KeyRef&) const = default;
};
using KeySet = std::set<KeyRef>;

/// How a drag changes the selected keys, from where they were when it began.
struct KeyMove {
  Time by{};
  double scale = 1;  ///< Of their distances from `pivot`.
  Time pivot{};
  bool copy = false;
  Components value_by{};
  Components near_to{};  ///< Which angles `value_by` is added to; see components_of.
};

/// A document with a selection and a playhead, and every edit that the interface offers. It has no window.
/// An edit that cannot be made changes nothing, and says why in `hint`.
///
/// It shows either the shape at rest, which edits then change, or one animation, in which they set keys.
class Editor {
 public:
  explicit Editor(Document document = Document{});

  // The document, the playhead and the selection: editor.cpp.

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Figure& figure() const { return document_.figure(); }
  /// Starts on another document. The clipboards and the switches stay.
  void replace_document(Document document);
  void undo();
  void redo();
  Result<void> reload(std::vector<Error>& warnings);
  /// Ends a drag: the next edit is a new step of undo.
  void end_gesture();
  void cancel_gesture();

  [[nodiscard]] bool resting() const { return resting_; }
  /// The open animation, which stays open while the shape at rest is shown.
  [[nodiscard]] std::size_t animation_index() const { return animation_; }
  [[nodiscard]] const Animation& animation() const { return figure().animation(animation_); }
  void show_rest();
  void show_animation(std::size_t index);

  [[nodiscard]] Time time() const { return transport.time(); }
  [[nodiscard]] Moment moment() const { return moment_in(figure()); }
  /// As the view shows it.
  [[nodiscard]] Pose pose() const;
  /// These two leave the shape at rest. Scrubbing pauses.
  void toggle_playing();
  void scrub(Time time);
  /// To the selection's next key, or with a negative `direction` its previous one.
  void go_to_key(int direction);
  /// Moves on if it is playing, and gives the sounds that it crossed.
  std::vector<SoundEvent> advance(Time dt);

  /// Indices of caplets, or `root_index`. The last one is active.
  [[nodiscard]] const std::vector<std::size_t>& selection() const { return selection_; }
  [[nodiscard]] std::optional<std::size_t> active() const;
  [[nodiscard]] bool caplet_active() const { return active().value_or(root_index) != root_index; }
  [[nodiscard]] bool is_selected(std::size_t index) const;
  void select(std::vector<std::size_t> indices);
  void toggle_selected(std::size_t index);

  // Caplets: editor_caplets.cpp. Points are in the world, as the view shows it.

  /// At `place`, or else beside the active caplet, which it looks like.
  void add_caplet(std::optional<glm::vec3> place = {});
  /// The same, but a child of the active caplet and linked to it.
  void grow_caplet(std::optional<glm::vec3> place = {});
  /// A small child of `host` that is not linked to it, such as an eye.
  void stick_caplet(std::size_t host, glm::vec3 place);
  /// With their keys, and the links and the parents that they have among themselves.
  void duplicate_caplets();
  void delete_caplets();
  void mirror_limbs();
  void rename(const std::string& name);
  /// Of the selected caplets, which keep their places.
  void set_parent(std::size_t parent);
  /// Between the active caplet and another.
  void toggle_link(std::size_t other);

  // Posing: editor_posing.cpp. Each pauses.

  /// Of the active joint at the playhead.
  [[nodiscard]] Value value(Property property) const;
  /// A radius or a colour goes to all the selected caplets, and the rest to the active one.
  void set_value(const Value& value);
  /// These move, or turn each about its centre, the selection as it was when the gesture began.
  void move_by(glm::vec3 offset);
  void turn_by(glm::quat turn);
  /// These are for the selection if it is of several joints, or else for the whole figure.
  void copy_pose();
  void paste_pose();
  void mirror_pose();
  void reset_pose();
  [[nodiscard]] bool can_paste_pose() const { return !copied_pose_.empty(); }

  // Keys and rows: editor_keys.cpp.

  [[nodiscard]] const KeySet& selected_keys() const { return keys_; }
  void select_keys(KeySet keys);
  /// Keys the value that each row has at `at`, or the last sound chosen.
  void add_keys(const std::vector<RowId>& rows, Time at);
  /// At the playhead: the selection's positions and rotations, or with no selection every row of values.
  void key_pose();
  void move_keys(const KeyMove& move);
  void delete_keys();
  void copy_keys();
  /// From the playhead on. The keys of one caplet go to the caplet that has been chosen since.
  void paste_keys();
  [[nodiscard]] bool can_paste_keys() const { return !copied_keys_.empty(); }
  /// Of the selected keys, or of every key of their rows.
  void set_ease(const Ease& ease, bool whole_rows = false);
  void set_sound(const std::string& sound);
  /// These are for the rows of the selected keys. A new length stretches the keys with it.
  void set_interpolation(Interpolation interpolation);
  void set_row_length(Time length);
  void set_row_wrap(Wrap wrap);
  /// Writes the rows out to the animation's length, which they then keep.
  void drop_own_length();
  /// Moves the end of a row, but not past a key.
  void set_row_end(RowId row, Time end);

  // Animations: editor_animations.cpp. All but the first are for the open one.

  void add_animation();
  void copy_animation();
  void delete_animation();
  void rename_animation(const std::string& name);
  /// Stretches all its keys to a new length.
  void retime(Time length);
  /// Moves its end, but not past a key.
  void set_end(Time end);
  /// Gives it the length in which its rows all repeat.
  void fit_to_rows();
  void set_wrap(Wrap wrap);
  void set_in_place(bool in_place);
  /// Plays it, fades to another and plays that, over and over, until the playhead is next touched.
  void preview_fade(std::size_t to, Time duration);
  /// How much of the other animation shows, if a fade is being previewed.
  [[nodiscard]] std::optional<float> fade_weight() const;

  Transport transport;
  /// On, an edit sets a key at the playhead. Off, it shifts the row as a whole.
  bool auto_key = true;
  /// On, a drag in an animation keeps bones at their lengths. Off, it slides the caplet.
  bool keep_lengths = true;
  /// A line for the user, who is to clear it.
  std::string hint;

 private:
  /// What a drag started from.
  struct Gesture {
    Figure figure;
    KeySet keys;
  };
  struct Fade {
    std::size_t to;
    Time duration;
    Time clock{};
  };
  struct CopiedKey {
    std::string caplet;
    RowKey key;  ///< Its time is from the first that was copied.
  };

  [[nodiscard]] Moment moment_in(const Figure& figure) const;
  [[nodiscard]] const Gesture& gesture();
  void hold_playhead();
  void keeping_selection(const std::function<void()>& change);
  /// Makes a step of undo that later edits of the gesture may join, or one of its own.
  void commit(const std::string& label, Figure figure);
  void commit_step(const std::string& label, Figure figure);
  /// Puts an error in `hint`.
  template <class T>
  bool succeeded(const Result<T>& result) {
    if (!result) hint = result.error().message;
    return bool(result);
  }

  /// Those of the selection that hang from no other of it.
  [[nodiscard]] std::vector<std::size_t> selected_tops() const;
  void insert_caplet(const std::string& label, Shape shape, std::size_t parent,
                     std::optional<glm::vec3> place, bool linked);
  [[nodiscard]] Shape shape_of_active() const;

  [[nodiscard]] bool is_new(std::size_t caplet) const { return caplet != root_index && caplet >= first_new_; }
  /// Sets values at the playhead of `figure`, and commits that if anything changed. With `pin`, a row gets a
  /// key even where it has that value.
  void apply(const std::string& label, Figure figure, const std::vector<Change>& changes, bool pin = false);
  void apply_stance(const std::string& label, const Stance& stance, const std::vector<std::size_t>& joints);
  [[nodiscard]] std::vector<std::size_t> posed_joints() const;

  /// Calls `change` for each row that has selected keys.
  void change_rows(const std::string& label, const std::function<void(Animation&, RowId, Row)>& change);
  void change_animation(const std::string& label, const std::function<void(Animation&)>& change);
  void insert_animation(const std::string& label, Animation animation);
  [[nodiscard]] Stance fading_stance() const;

  Document document_;
  std::size_t animation_ = 0;
  bool resting_ = false;
  std::vector<std::size_t> selection_;
  KeySet keys_;
  std::optional<Gesture> gesture_;
  std::optional<Fade> fade_;
  /// The caplets from this one on were added since the playhead moved, and are still being shaped.
  std::size_t first_new_ = root_index;
  std::vector<CopiedKey> copied_keys_;
  std::string active_at_copy_;
  std::vector<std::pair<std::string, Shape>> copied_pose_;
  std::string last_sound_ = "pop";
};

}  // namespace twixt::caplets
