#include <twixt/text.hpp>

#include <chrono>
#include <string>
#include <vector>

#include "support/allocations.hpp"
#include "support/table.hpp"
#include "support/values.hpp"

namespace twixt::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

std::string utf8_of(unsigned long code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
  std::string bytes(1, static_cast<char>(leads[more] | code >> (6 * more)));
  for (int i = more - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
  return bytes;
}

std::vector<std::string> characters_of(const std::string& text) {
  const Typewriter line{text, {.speed = 1}};
  std::vector<std::string> characters;
  for (Time time; time < line.total(); time += 1s)
    characters.push_back(text.substr(line.at(time), line.at(time + 1s) - line.at(time)));
  return characters;
}

// The text with a | for each second of pause.
std::string with_pauses(const std::string& text) {
  const Typewriter line{text, {.speed = 1, .sentence_pause = 2s, .comma_pause = 1s}};
  std::string marked;
  for (Time time; time < line.total(); time += 1s) {
    const std::size_t count = line.at(time + 1s) - line.at(time);
    marked += count == 0 ? "|" : text.substr(line.at(time), count);
  }
  return marked;
}

TEST(Typewriter, ShowsEachCharacterOnTime) {
  const Typewriter line{"Grüß dich 👋", {.speed = 30}};
  const std::size_t bytes[] = {0, 1, 2, 4, 6, 7, 8, 9, 10, 11, 12, 16};
  for (int count = 1; count <= 11; ++count) {
    EXPECT_EQ(line.at(frames(count, 30)), bytes[count]);
    EXPECT_EQ(line.at(frames(count, 30) - Time::from_ticks(1)), bytes[count - 1]);
  }
  EXPECT_EQ(line.total(), frames(11, 30));
  EXPECT_EQ(line.at(-1s), 0U);
  EXPECT_EQ(line.at(Time::endless()), 16U);
  EXPECT_EQ(Typewriter{}.total(), 0s);
  EXPECT_EQ(Typewriter{}.at(1s), 0U);
}

TEST(Typewriter, PassesUnicodesOwnTest) {
  for (const std::string& row : read_lines(reference("graphemes.txt"))) {
    std::string text;
    std::vector<std::string> expected;
    for (const std::string& cluster : split(row, '|')) {
      expected.emplace_back();
      for (const std::string& code : split(cluster, ' '))
        expected.back() += utf8_of(std::stoul(code, nullptr, 16));
      text += expected.back();
    }
    EXPECT_EQ(characters_of(text), expected) << row;
  }
}

TEST(Typewriter, KeepsAccentsEmojiAndFlagsWhole) {
  const char* const family = "\U0001F468\u200D\U0001F469\u200D\U0001F467";
  EXPECT_THAT(characters_of(std::string("e\u0301") + family + "🇩🇪🇫🇷👍🏽1\uFE0F\u20E3한"),
              ElementsAre("e\u0301", family, "🇩🇪", "🇫🇷", "👍🏽", "1\uFE0F\u20E3", "한"));
}

TEST(Typewriter, LingersOnceAfterEachRunOfPunctuation) {
  EXPECT_EQ(with_pauses("Well, hi. Bye!"), "Well,| hi.|| Bye!");
  EXPECT_EQ(with_pauses("What?! \"No...\" Oh"), "What?!|| \"No...\"|| Oh");
  EXPECT_EQ(with_pauses("3.14 at 1,000 by 9:30"), "3.14 at 1,000 by 9:30");
  EXPECT_EQ(with_pauses("はい、そう。」次"), "はい、|そう。」||次");
}

TEST(Typewriter, KeepsItsOwnTextAndIsMadeAgainFromIt) {
  std::string text = "A line, too long for a short string.";
  const Typewriter line{text, {.speed = 7, .comma_pause = 1s}};
  text.assign(500, 'x');
  const Typewriter again{line.text(), line.settings()};
  EXPECT_EQ(again.text(), "A line, too long for a short string.");
  EXPECT_EQ(again.total(), frames(36, 7) + 1s);
  EXPECT_EQ(allocations_in([&] { EXPECT_EQ(Typewriter(line).at(2s), 7U); }), 0U);
}

TEST(Typewriter, BadInputIsNamedAndItShowsTheWholeText) {
  const std::pair<Typewriter, const char*> cases[] = {
      {Typewriter{"abc", {.speed = 0}}, "speed must be above zero"},
      {Typewriter{"abc", {.speed = not_a_number}}, "speed is not finite"},
      {Typewriter{"abc", {.speed = 1e-20f}}, "would never end"},
      {Typewriter{"abc", {.sentence_pause = -1s}}, "sentence_pause is negative"},
      {Typewriter{"abc", {.comma_pause = Time::endless()}}, "comma_pause is endless"},
      {Typewriter{"abc", {.comma_pause = seconds(not_a_number)}}, "comma_pause is not a valid time"},
      {Typewriter{"ab\xC3"}, "not UTF-8, at byte offset 2"},
      {Typewriter{"\xED\xA0\x80"}, "not UTF-8, at byte offset 0"}};
  for (const auto& [line, words] : cases) {
    EXPECT_THAT(line.validate(), FailsWith(words));
    EXPECT_EQ(line.total(), 0s);
    EXPECT_EQ(line.at(0s), 3U);
  }
}

TEST(Typewriter, PlaysInAnAnimatorAndATimeline) {
  Animator anim;
  std::size_t first = 9;
  std::size_t second = 0;
  const Handle typing = anim.play(&first, Typewriter{"Grüß dich", {.speed = 10}});
  anim.play(Timeline{}.play(&second, Typewriter{"äöü", {.speed = 5}}));
  EXPECT_EQ(first, 0U);
  anim.update(400ms);
  EXPECT_EQ(first, 6U);
  EXPECT_EQ(second, 4U);
  anim.finish(typing);
  EXPECT_EQ(first, 11U);
}

}  // namespace
}  // namespace twixt::test
