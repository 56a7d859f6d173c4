#include "support/decimal.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <limits>
#include <random>
#include <string>

namespace twixt::detail {
namespace {

TEST(Decimal, EndsWhereTheNumberDoes) {
  const std::tuple<const char*, std::size_t, double> cases[] = {
      {".5s", 2, 0.5},  {"2.", 2, 2},
      {"1,5", 1, 1},    {"12.5E-3ms", 7, 0.0125},
      {"3e+2", 4, 300}, {"3e", 1, 3},
      {"3e-", 1, 3},    {"0e999", 5, 0},
      {"1e-999", 6, 0}, {"1e99999999999999999999", 22, std::numeric_limits<double>::infinity()}};
  for (const auto& [text, size, value] : cases) {
    EXPECT_EQ(Decimal::scan(text).size, size) << text;
    EXPECT_EQ(Decimal::scan(text).to_double(), value) << text;
  }
  for (const char* text : {"", ".", ".e1", "-1", "nan"}) EXPECT_EQ(Decimal::scan(text).size, 0U) << text;
}

TEST(Decimal, HasTheBitsThatTheCLibraryGives) {
  // Its nearest double lies halfway between two floats, though it does not itself.
  EXPECT_EQ(Decimal::scan("8.00000524520874").to_float(), 8.00000524520874f);
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    std::string text = std::to_string(random() >> random() % 60);
    text.insert(random() % (text.size() + 1), ".")
        .append("e")
        .append(std::to_string(static_cast<int>(random() % 80) - 40));
    ASSERT_EQ(Decimal::scan(text).to_float(), std::strtof(text.c_str(), nullptr)) << text;
    ASSERT_EQ(Decimal::scan(text).to_double(), std::strtod(text.c_str(), nullptr)) << text;
  }
}

}  // namespace
}  // namespace twixt::detail
