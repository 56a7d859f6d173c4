#include <clocale>
#include <functional>
#include <numbers>

#include "support/table.hpp"
#include "support/values.hpp"

namespace twixt::test {
namespace {

using testing::HasSubstr;

Ease parsed(std::string_view text) {
  const Result<Ease> ease = ease::parse(text);
  EXPECT_TRUE(ease) << text << ": " << ease.error().message;
  return ease ? *ease : ease::custom(nullptr);
}

TEST(EaseText, RefusesWhatChromiumRefusesUnlessAnotherLibraryNamesIt) {
  for (const std::string& text : read_lines(reference("css_easing_invalid.txt"))) {
    if (text == "none" || text == "ease_in") continue;
    const Result<Ease> ease = ease::parse(text);
    EXPECT_FALSE(ease) << text;
    EXPECT_NE(ease.error().message, "") << text;
    EXPECT_THAT(ease.error().column, testing::AllOf(testing::Ge(1), testing::Le(text.size() + 1))) << text;
  }
}

TEST(EaseText, ReadsNamesAsPeopleSpellThem) {
  for (const char* name : {"easeOutCubic", "out_cubic", "out-cubic", "OutCubic", "cubicOut", "EASE_OUT_CUBIC",
                           "ease-out-cubic", "CubicEaseOut", "easeCubicOut", " outCubic\n"}) {
    EXPECT_EQ(parsed(name), ease::out_cubic) << name;
  }
  for (const char* name : {"easeInOutSine", "in_out_sine", "inout-sine", "InOutSine", "sineInOut"}) {
    EXPECT_EQ(parsed(name), ease::in_out_sine) << name;
  }
  EXPECT_EQ(parsed("sineIn"), ease::in_sine);
  EXPECT_EQ(parsed("InQuint"), ease::in_quint);
}

TEST(EaseText, ReadsTheNamesOfOtherLibraries) {
  const Ease css_in_out = ease::cubic_bezier(0.42f, 0, 0.58f, 1);
  const Ease pasted = ease::cubic_bezier(0.17f, 0.67f, 0.83f, 0.67f);
  const std::pair<const char*, Ease> cases[] = {
      {"power1.in", ease::in_quad},
      {"power2.out", ease::out_cubic},
      {"power2", ease::out_cubic},
      {"Power3.easeInOut", ease::in_out_quart},
      {"power4.inOut", ease::in_out_quint},
      {"Strong.easeIn", ease::in_quint},
      {"none", ease::linear},
      {"power0.out", ease::linear},
      {"Linear.easeNone", ease::linear},
      {"Linear.None", ease::linear},
      {"Ease.Linear", ease::linear},
      {"sine.inOut", ease::in_out_sine},
      {"bounce.out", ease::out_bounce},
      {"back.out", ease::out_back},
      {"back.out(1.7)", ease::back(Side::out, 1.7f)},
      {"Back.easeIn.config(3)", ease::back(Side::in, 3)},
      {"Back.InOut", ease::in_out_back},
      {"elastic.inOut", ease::in_out_elastic},
      {"elastic.out(1, 0.3)", ease::elastic(Side::out, 1, 0.3f)},
      {"TWEEN.Easing.Elastic.Out", ease::elastic(Side::out, 1, 0.4f)},
      {"easeInOut", css_in_out},
      {"ease_in_out", css_in_out},
      {"EASE_IN_OUT", css_in_out},
      {"easeOut", ease::cubic_bezier(0, 0, 0.58f, 1)},
      {"Ease.OutQuad", ease::out_quad},
      {"Quadratic.Out", ease::out_quad},
      {"Easing.Sinusoidal.InOut", ease::in_out_sine},
      {"ease::in_quart", ease::in_quart},
      {"cubicBezier(0.17, 0.67, 0.83, 0.67)", pasted},
      {"cubic_bezier(.17,.67,.83,.67)", pasted},
      {"[0.17, 0.67, 0.83, 0.67]", pasted},
      {"cubic-bezier(.17, .67, .83, .67);", pasted},
      {"ease-in-out ;\n", css_in_out}};
  for (const auto& [text, meant] : cases) EXPECT_EQ(parsed(text), meant) << text;
  for (const char* text :
       {"power2.", "power2.out.in", "outInQuad", "none.quad", "power2.out(2)", "ease;;", ";", "[0, 0, 1, 1)",
        "[2, 0, 1, 1]", "easeIn\xc3\xa9", "elastic.out(0, 1)", "cubicBezier"}) {
    EXPECT_FALSE(ease::parse(text)) << text;
  }
}

TEST(EaseText, BackAndElasticWithADotFollowGsapsFormulas) {
  const auto back = [](double s) {
    return [=](double t) { return 1 + std::pow(t - 1, 2) * ((s + 1) * (t - 1) + s); };
  };
  const auto elastic = [](double a, double period) {
    const double turn = 2 * std::numbers::pi;
    return
        [=](double t) { return 1 + a * std::exp2(-10 * t) * std::sin(t * turn / period - std::asin(1 / a)); };
  };
  const std::tuple<std::string, std::string, std::function<double(double)>> cases[] = {
      {"back", "", back(1.70158)},
      {"back", "(3)", back(3)},
      {"elastic", "(2, 0.5)", elastic(2, 0.5)},
      {"elastic", "(0.5, 0.3)", elastic(1, 0.6)}};
  for (const auto& [family, parameters, out] : cases) {
    const auto name = [&](const char* side) { return std::string(family).append(side).append(parameters); };
    for (const float t : {0.1f, 0.3f, 0.45f, 0.8f}) {
      EXPECT_NEAR(parsed(name(".out"))(t), out(t), 1e-5) << name(".out");
      EXPECT_NEAR(parsed(name(".in"))(1 - t), 1 - out(t), 1e-5) << name(".in");
      EXPECT_NEAR(parsed(name(".inOut"))((1 + t) / 2), (1 + out(t)) / 2, 1e-5) << name(".inOut");
    }
  }
}

TEST(EaseText, ANameThatLibrariesDisagreeOnIsCalledAmbiguous) {
  for (const char* text : {"sine", "Elastic.Out", "Elastic.easeIn", "Ease.OutElastic", "Back.easeInOut"})
    EXPECT_THAT(ease::parse(text), FailsWith("is ambiguous")) << text;
}

TEST(EaseText, ReadsBackAndElasticWithParameters) {
  EXPECT_EQ(parsed("out_back(2.5)"), ease::back(Side::out, 2.5f));
  EXPECT_EQ(parsed("easeInOutElastic( 1.2 , .4 )"), ease::elastic(Side::in_out, 1.2f, 0.4f));
}

TEST(EaseText, ReadsCssCommentsEscapesAndTightTokens) {
  EXPECT_EQ(parsed("/* a */ steps(/**/3/* b */,start) /* c"), ease::steps(3, Jump::start));
  EXPECT_EQ(parsed("\\65 ase-\\in"), ease::cubic_bezier(0.42f, 0, 1, 1));
  EXPECT_EQ(parsed("linear(0,.5+25%75%,1)"), parsed("linear(0, 0.5 25%, 0.5 7.5e1%, 1)"));
}

TEST(EaseText, ReadsNumbersToTheNearestFloat) {
  // Just over halfway from 1 to the next float; through a double it would round twice, and down.
  EXPECT_EQ(parsed("in_back(1.00000005960464477539062500001)"), ease::back(Side::in, 1 + 0x1p-23f));
  EXPECT_EQ(parsed("in_back(0." + std::string(500, '0') + "25e501)"), ease::back(Side::in, 2.5f));
  EXPECT_EQ(parsed("in_back(1e-99999999999999999999999)"), ease::back(Side::in, 0));
}

TEST(EaseText, SuggestsTheNearestName) {
  const std::pair<const char*, const char*> cases[] = {{"easeOutCubik", "out_cubic"},
                                                       {"out_cubci", "out_cubic"},
                                                       {"bounce", "out_bounce"},
                                                       {"easein", "ease-in"},
                                                       {"power5.inOut", "power2.inOut"},
                                                       {"liner", "linear"},
                                                       {"Cubik.In", "in_cubic"},
                                                       {"In Out Sine", "in_out_sine"},
                                                       {"ease::in_qart", "in_quart"},
                                                       {"QuadraticOt", "out_quad"},
                                                       {"out_elastc(1, 2)", "out_elastic"},
                                                       {"out_cubic_", "out_cubic"},
                                                       {"cubic_bezeir(0, 0, 1, 1)", "cubic-bezier("},
                                                       {"step(3)", "steps("}};
  for (const auto& [text, meant] : cases) {
    EXPECT_THAT(ease::parse(text), FailsWith(std::string("did you mean \"") + meant)) << text;
  }
}

TEST(EaseText, ErrorsNameTheCauseAndItsColumn) {
  const std::tuple<const char*, const char*, int> cases[] = {
      {"", "the name of an ease", 1},
      {"  wobble", "unknown ease \"wobble\"", 3},
      {"cubic-bezier(0, 0, 1.1, 1)", "x2 must lie between 0 and 1", 20},
      {"cubic-bezier(0, 0, 1)", "expected \",\" and y2", 21},
      {"cubic-bezier(0, 0, 1, 1", "the text ends", 24},
      {"cubic-bezier(0, 1e39, 1, 1)", "too large", 17},
      {"cubic-bezier (0, 0, 1, 1)", "straight after", 13},
      {"steps(2.5)", "whole number", 7},
      {"steps(0)", "at least one step", 7},
      {"steps(4294967297)", "2147483647", 7},
      {"steps(2, middle)", "jump-both", 10},
      {"linear(0, 0.5 50px, 1)", "\"50px\"", 15},
      {"linear(0 0% 100%)", "two stops", 1},
      {"out_quad(2)", "takes no parameters", 1},
      {"out_elastic(0.5, 1)", "amplitude", 1},
      {"/* é */ steps(3) x", "nothing after", 18}};
  for (const auto& [text, words, column] : cases) {
    const Result<Ease> ease = ease::parse(text);
    EXPECT_THAT(ease, FailsWith(words)) << text;
    EXPECT_EQ(ease.error().line, 1) << text;
    EXPECT_EQ(ease.error().column, column) << text;
  }
}

TEST(EaseText, ErrorsCountLines) {
  const Error error = ease::parse("linear(\n  0,\n  oops)").error();
  EXPECT_EQ(error.line, 3);
  EXPECT_EQ(error.column, 3);
}

TEST(EaseText, ErrorsQuoteOnlyALittlePlainText) {
  const std::string message = ease::parse("x\x1b\xff" + std::string(100'000, 'y')).error().message;
  EXPECT_THAT(message, HasSubstr("\"x??yyy"));
  EXPECT_LT(message.size(), 120U);
  EXPECT_FALSE(ease::parse(std::string_view("linear\0", 7)));
}

TEST(EaseText, WritesTheShortUsualForm) {
  for (const char* text :
       {"linear", "ease-in-out", "step-start", "in_out_bounce", "steps(4)", "steps(3, jump-none)",
        "cubic-bezier(0.1, -0.25, 1, 120)", "in_back(1e-7)", "out_elastic(1.2, 0.4)", "linear(0, 0.25, 1)",
        "linear(0, 0.8 30%, 1)", "linear(0 -50%, 1 36.4%, 1 150%)"}) {
    EXPECT_EQ(to_string(parsed(text)), text);
  }
  EXPECT_EQ(to_string(ease::custom([](float t) { return t; })), "custom");
}

TEST(EaseText, EveryNamedAndTabledEaseSurvivesARoundTrip) {
  std::vector<Ease> eases = named_eases();
  for (const Row& row : read_table(reference("css_easing.tsv"))) eases.push_back(parsed(row.text("easing")));
  for (const Ease& ease : eases) EXPECT_EQ(parsed(to_string(ease)), ease);
}

TEST(EaseText, ALocaleWithADecimalCommaChangesNothing) {
  const std::string before = std::setlocale(LC_NUMERIC, nullptr);
  if (!std::setlocale(LC_NUMERIC, "decimal_comma"))
    GTEST_SKIP() << "needs the locale that the build makes with localedef; run it with ctest";
  EXPECT_EQ(*std::localeconv()->decimal_point, ',');
  EXPECT_EQ(parsed("in_back(1.25)"), ease::back(Side::in, 1.25f));
  EXPECT_EQ(to_string(ease::back(Side::in, 1.25f)), "in_back(1.25)");
  std::setlocale(LC_NUMERIC, before.c_str());
}

}  // namespace
}  // namespace twixt::test
