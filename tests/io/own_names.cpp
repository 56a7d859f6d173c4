// A released game says `using namespace twixt;` beside names of its own. If the library takes one of them,
// using it is ambiguous, and this file does not compile.

#include <twixt/io.hpp>
#include <twixt/twixt.hpp>

using namespace twixt;

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their arguments
#define OWN_TYPE(Name) \
  struct Name;         \
  static_assert(std::is_class_v<Name>)
#define OWN_VALUE(name)   \
  constexpr int name = 1; \
  static_assert(name == 1)
// NOLINTEND(bugprone-macro-parentheses)

OWN_TYPE(Transform);
OWN_TYPE(Pose);
OWN_TYPE(Clock);
OWN_TYPE(State);
OWN_TYPE(Layer);
OWN_TYPE(Property);
OWN_TYPE(Mat4);
OWN_TYPE(Animation);
OWN_TYPE(Skeleton);
OWN_TYPE(Joint);
OWN_TYPE(Bone);
OWN_TYPE(Skin);
OWN_TYPE(Mask);
OWN_TYPE(Mixer);
OWN_TYPE(Machine);
OWN_TYPE(Controller);
OWN_TYPE(Transition);
OWN_TYPE(Parameter);
OWN_TYPE(BlendSpace);
OWN_TYPE(Model);
OWN_TYPE(Morph);
OWN_TYPE(Catalog);
OWN_TYPE(Event);
OWN_TYPE(Accessor);
OWN_TYPE(Offset);
OWN_TYPE(Queue);
OWN_TYPE(History);
OWN_TYPE(Inspector);
OWN_TYPE(Typewriter);
OWN_TYPE(Text);
OWN_TYPE(Character);
OWN_TYPE(Camera);
OWN_TYPE(Entity);
OWN_TYPE(Sprite);
OWN_TYPE(Timer);
OWN_TYPE(Node);
OWN_TYPE(Step);
OWN_TYPE(Target);
OWN_TYPE(Site);
OWN_TYPE(Binding);
OWN_TYPE(Engine);
OWN_TYPE(SaveOptions);
OWN_TYPE(PlaySettings);

OWN_VALUE(rig);
OWN_VALUE(imgui);
OWN_VALUE(text);
OWN_VALUE(pose);
OWN_VALUE(state);
OWN_VALUE(mixer);
OWN_VALUE(layer);
OWN_VALUE(model);
OWN_VALUE(offset);
OWN_VALUE(fling);
OWN_VALUE(queue);
OWN_VALUE(sample);
OWN_VALUE(blend);
OWN_VALUE(add);
OWN_VALUE(reach);
OWN_VALUE(aim);
OWN_VALUE(describe);
OWN_VALUE(inspect);
OWN_VALUE(here);
