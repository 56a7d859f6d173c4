// Drives <twixt/imgui.hpp> with no window.

#include <gmock/gmock.h>
#include <twixt/imgui.hpp>
#include <twixt/twixt.hpp>

namespace twixt::test {
namespace {

using namespace std::chrono_literals;
using imgui::detail::Survey;

class Inspecting : public testing::Test {
 protected:
  Inspecting() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1000, 800};
    io.DeltaTime = 1.f / 50;
    io.Fonts->Build();
  }
  ~Inspecting() override { ImGui::DestroyContext(); }

  template <class Draw>
  int vertices_of(Draw draw) {
    ImGui::NewFrame();
    draw();
    ImGui::Render();
    return ImGui::GetDrawData()->TotalVtxCount;
  }
  void survey_for(int frames) {
    for (int i = 0; i < frames; ++i) vertices_of([&] { survey.advance(anim); });
  }
  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const Survey::Row& row : survey.rows()) found.emplace_back(anim.inspect(row.handle)->name);
    return found;
  }

  std::vector<float> values = std::vector<float>(100'000);
  Animator anim{{.history = 8}};
  Survey survey;
};

TEST_F(Inspecting, TheListIsSortedAndFiltered) {
  anim.to(&values[0], 1, 1s, {.group = Group{2}, .name = "b"});
  anim.spring(&values[1], 1, {}, {.name = "c"});
  anim.to(&values[2], 1, 1s, {.group = Group{1}, .name = "a"});
  survey_for(1);
  EXPECT_THAT(names(), testing::ElementsAre("b", "c", "a"));
  survey.key = Survey::Key::name;
  survey.descending = true;
  survey_for(1);
  EXPECT_THAT(names(), testing::ElementsAre("c", "b", "a"));
  survey.key = Survey::Key::group;
  survey.descending = false;
  std::snprintf(survey.filter.InputBuf, sizeof survey.filter.InputBuf, "-spring");
  survey.filter.Build();
  survey_for(1);
  EXPECT_THAT(names(), testing::ElementsAre("a", "b"));
}

TEST_F(Inspecting, ALineThatRestartsEveryFrameStandsOut) {
  anim.to(&values[0], 1, {.duration = 1s, .cycles = endless});
  for (int frame = 0; frame < 60; ++frame) {
    anim.to(&values[1], 1, 1s);
    anim.update(20ms);
    survey_for(1);
  }
  ASSERT_EQ(survey.lines().size(), 2U);
  const Survey::Line& looping = survey.lines().begin()->second;
  EXPECT_EQ(looping.starts_a_second, 0);
  EXPECT_EQ(looping.longest, 1200ms);
  EXPECT_NEAR(survey.lines().rbegin()->second.starts_a_second, 50, 1);
}

TEST_F(Inspecting, VeryManyAreGatheredInPartsAndOnlyThoseInViewAreDrawn) {
  for (float& value : values) anim.to(&value, 1, 1s);
  survey_for(1);
  EXPECT_TRUE(survey.rows().empty());
  survey_for(24);
  EXPECT_EQ(survey.rows().size(), values.size());
  EXPECT_TRUE(std::ranges::is_sorted(survey.rows(), {}, &Survey::Row::order));

  imgui::Inspector inspector;
  int vertices = 0;
  for (int frame = 0; frame < 27; ++frame) vertices = vertices_of([&] { inspector.show(anim); });
  EXPECT_THAT(vertices, testing::AllOf(testing::Gt(2'000), testing::Lt(20'000)));
}

TEST_F(Inspecting, EveryKindHasDetailsAndLookingChangesNothing) {
  Timeline loop;
  loop.by(&values[3], 1, 1s).cycles(endless, Repeat::accumulate);
  const std::vector<Handle> handles{
      anim.to(&values[0], 1, 0s, {.name = "%s%n##\nid"}),
      anim.spring(&values[1], 1, {.damping = 0}),
      anim.offset(&values[2], Shake<float>{1}),
      anim.every(1s, [] {}),
      anim.spawn([]() -> Task { co_await 1s; }),
      anim.play(Timeline{}),
      anim.play(Timeline{}.label("go").call([] {}).to(&values[4], 1, 1s).add(loop)),
  };
  const std::string before = anim.dump();
  imgui::Inspector inspector;
  const auto settled = [&] {
    for (int frame = 0; frame < 3; ++frame) vertices_of([&] { inspector.show(anim); });
    return vertices_of([&] { inspector.show(anim); });
  };
  const int bare = settled();
  for (const Handle handle : handles) {
    inspector.select(handle);
    EXPECT_GT(settled(), bare) << anim.describe(handle);
  }
  EXPECT_EQ(anim.dump(), before);
}

}  // namespace
}  // namespace twixt::test
