// Times whole frames of the editor's window while a figure plays: input, interface, view and presenting.
// Any arguments are more figure files to time.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ctime>

#include "caplets/model/figure_file.hpp"
#include "caplets/model/man.hpp"
#include "caplets/ui/editor_window.hpp"

namespace twixt::caplets {
namespace {

/// Forty swaying arms of 25 linked caplets, each with keys for position, radius and colour.
Figure anemone() {
  using namespace std::chrono_literals;
  constexpr int arms = 40;
  constexpr int joints = 25;
  constexpr float golden_angle = 2.39996f;
  Figure figure;
  for (int arm = 0; arm < arms; ++arm) {
    for (int joint = 0; joint < joints; ++joint) {
      const float along = float(joint) / joints;
      const float spread = std::sqrt(float(arm + 1) / arms);
      const auto place = [&](float sway) {
        const float angle = golden_angle * float(arm) + sway * along * std::sin(6 * along + float(arm));
        const float reach = spread * (0.6f + 2 * along * along);
        return Vec3{reach * std::cos(angle), 0.1f + along * (2.4f - spread), reach * std::sin(angle)};
      };
      const float radius = 0.12f - 0.08f * along;
      const std::size_t index = *figure.add({std::to_string(arm * joints + joint)});
      for (const Row& row :
           {Row{{{0s, place(-0.3f)}, {1s, place(0.3f)}}, {2s, Wrap::loop, Interpolation::smooth}},
            Row{{{0s, radius}, {1s, radius * 1.2f}}, {}},
            Row{{{0s, Color{1, along, 0.3f}}, {1s, Color{spread, 0.4f, along}}}, {}}}) {
        figure.edit_animation().rows.emplace(RowId{index, row.property()}, row);
      }
      if (joint > 0) figure.link(index - 1, index);
    }
  }
  return figure;
}

void measure(Workspace& workspace, EditorWindow& window, const char* name, const Figure& figure) {
  constexpr int frames = 120;
  workspace.start(figure);
  workspace.editor.select({0});

  window.frame(0);
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  for (int i = 0; i < frames; ++i) window.frame(1.0 / 30);
  const double cpu = 1000.0 * double(std::clock() - cpu_start) / CLOCKS_PER_SEC / frames;
  const double wall =
      std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count() / frames;
  std::printf("%-8s %5zu caplets  %6.1f ms of CPU a frame  %6.1f ms by the clock  %5.0f frames a second\n",
              name, figure.caplets().size(), cpu, wall, 1000 / wall);
}

}  // namespace
}  // namespace twixt::caplets

int main(int argc, char** argv) try {
  using namespace twixt::caplets;
  Workspace workspace{Document{}, {}};
  EditorWindow window{workspace, EditorWindow::default_size};
  measure(workspace, window, "man", make_man());
  measure(workspace, window, "anemone", anemone());
  for (int i = 1; i < argc; ++i) {
    std::vector<twixt::Error> warnings;
    const auto figure = load_figure(argv[i], warnings);
    if (!figure) throw std::runtime_error{figure.error().message};
    measure(workspace, window, argv[i], *figure);
  }
} catch (const std::runtime_error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
