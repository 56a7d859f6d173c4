#include "rig/machine/condition.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/ascii.hpp"
#include "support/decimal.hpp"

namespace twixt::rig::detail {

namespace {

constexpr int deepest_bracket = 32;

struct Token {
  enum class Kind { end, name, number, truth, comparison, both, either, negation, open, close, stray };

  Kind kind = Kind::end;
  std::string_view text{};
  float value = 0;
  std::uint8_t accepted = 0;
};

// Where one begins with another, the longer comes first.
constexpr Token symbol_tokens[] = {
    {Token::Kind::comparison, "<=", 0, Condition::less | Condition::equal},
    {Token::Kind::comparison, ">=", 0, Condition::greater | Condition::equal},
    {Token::Kind::comparison, "==", 0, Condition::equal},
    {Token::Kind::comparison, "!=", 0, Condition::less | Condition::greater},
    {Token::Kind::comparison, "<", 0, Condition::less},
    {Token::Kind::comparison, ">", 0, Condition::greater},
    {Token::Kind::both, "&&"},
    {Token::Kind::either, "||"},
    {Token::Kind::negation, "!"},
    {Token::Kind::open, "("},
    {Token::Kind::close, ")"},
};
constexpr Token keyword_tokens[] = {
    {Token::Kind::both, "and"},      {Token::Kind::either, "or"},      {Token::Kind::negation, "not"},
    {Token::Kind::truth, "true", 1}, {Token::Kind::truth, "false", 0},
};

// The size of the space that the text starts with. A no-break space comes along with pasted text.
std::size_t leading_space(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return 2;
  return !text.empty() && static_cast<unsigned char>(text[0]) <= ' ' ? 1 : 0;
}

Token word_token(std::string_view word) {
  for (const Token& keyword : keyword_tokens) {
    if (std::equal(word.begin(), word.end(), keyword.text.begin(), keyword.text.end(),
                   [](char a, char b) { return twixt::detail::to_lower(a) == b; }))
      return {keyword.kind, word, keyword.value};
  }
  const std::string_view digits = word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0);
  const auto number = twixt::detail::Decimal::scan(digits);
  if (number.size == 0) return {digits == word ? Token::Kind::name : Token::Kind::stray, word};
  if (number.size < digits.size() || std::isinf(number.to_float())) return {Token::Kind::stray, word};
  return {Token::Kind::number, word, word[0] == '-' ? -number.to_float() : number.to_float()};
}

Token first_token(std::string_view text) {
  while (leading_space(text) > 0) text.remove_prefix(leading_space(text));
  if (text.empty()) return {Token::Kind::end, text};
  for (const Token& symbol : symbol_tokens) {
    if (text.starts_with(symbol.text))
      return {symbol.kind, text.substr(0, symbol.text.size()), 0, symbol.accepted};
  }
  constexpr std::string_view punctuation = "<>=!&|(),*/\"";
  std::size_t size = 0;
  while (size < text.size() && punctuation.find(text[size]) == std::string_view::npos &&
         leading_space(text.substr(size)) == 0)
    ++size;
  return size == 0 ? Token{Token::Kind::stray, text.substr(0, 1)} : word_token(text.substr(0, size));
}

class ConditionParser {
 public:
  ConditionParser(std::string_view text, std::span<const Machine::Parameter> parameters,
                  const NameIndex& names, std::size_t faults_so_far, std::vector<ConditionFault>& faults)
      : text_(text),
        parameters_(parameters),
        names_(names),
        faults_so_far_(faults_so_far),
        faults_(faults),
        token_(first_token(text)) {}

  Condition parse() {
    if (token_.kind == Token::Kind::end) return {};
    const Exits exits = parse_or(0);
    if (token_.kind != Token::Kind::end) give_up(R"("and", "or" or the end)");
    join(exits.if_false, Condition::fails);
    join(exits.if_true, Condition::succeeds);
    return std::move(condition_);
  }

 private:
  // The ways out of a part of the condition, whose goals are not known yet.
  struct Exit {
    std::size_t comparison;
    bool result;
  };
  struct Exits {
    std::vector<Exit> if_false, if_true;
  };
  struct Value {
    Token token;
    Condition::Operand operand{};
    bool is_number = false;
    bool known = true;
  };

  Token take() {
    const std::size_t end = offset_of(token_) + token_.text.size();
    return std::exchange(token_, first_token(text_.substr(end)));
  }
  bool take(Token::Kind kind) {
    if (token_.kind != kind) return false;
    take();
    return true;
  }
  std::size_t offset_of(const Token& token) const {
    return static_cast<std::size_t>(token.text.data() - text_.data());
  }

  void fault(const Token& token, std::string message) {
    if (!lost_) faults_.push_back({offset_of(token), std::move(message)});
  }
  // After a fault of grammar, the rest would only give false ones.
  void stop(std::string message) {
    fault(token_, std::move(message));
    lost_ = true;
    token_ = first_token(text_.substr(text_.size()));
  }
  void give_up(const std::string& expected) {
    if (token_.text == "=") return stop(R"(write "==" to compare)");
    if (token_.text == ",") return stop("a condition has no commas; write numbers with a decimal point");
    stop(token_.kind == Token::Kind::end ? "the condition ends where it needs " + expected
                                         : "expected " + expected + ", not " + quoted_name(token_.text));
  }

  void join(const std::vector<Exit>& exits, std::size_t goal) {
    for (const Exit exit : exits)
      condition_.comparisons[exit.comparison].next[exit.result] = static_cast<std::uint16_t>(goal);
  }

  Exits parse_or(int depth) {
    Exits exits = parse_and(depth);
    while (take(Token::Kind::either)) {
      join(exits.if_false, condition_.comparisons.size());
      Exits right = parse_and(depth);
      exits.if_false = std::move(right.if_false);
      exits.if_true.insert(exits.if_true.end(), right.if_true.begin(), right.if_true.end());
    }
    return exits;
  }

  Exits parse_and(int depth) {
    Exits exits = parse_not(depth);
    while (take(Token::Kind::both)) {
      join(exits.if_true, condition_.comparisons.size());
      Exits right = parse_not(depth);
      exits.if_true = std::move(right.if_true);
      exits.if_false.insert(exits.if_false.end(), right.if_false.begin(), right.if_false.end());
    }
    return exits;
  }

  Exits parse_not(int depth) {
    bool negated = false;
    while (take(Token::Kind::negation)) negated = !negated;
    Exits exits = token_.kind == Token::Kind::open ? parse_brackets(depth) : parse_comparison();
    if (negated) std::swap(exits.if_false, exits.if_true);
    return exits;
  }

  Exits parse_brackets(int depth) {
    if (depth == deepest_bracket) {
      stop("brackets are nested more than " + std::to_string(deepest_bracket) + " deep");
      return {};
    }
    take();
    Exits exits = parse_or(depth + 1);
    if (!take(Token::Kind::close)) give_up(R"*("and", "or" or ")")*");
    return exits;
  }

  Exits parse_comparison() {
    const Value left = parse_value();
    if (token_.kind != Token::Kind::comparison) {
      if (left.is_number && token_.kind != Token::Kind::stray) {
        fault(left.token, quoted_name(left.token.text) + R"( is a number, so compare it, as in "speed > 0")");
      }
      return compare(left.operand, {}, Condition::less | Condition::greater);
    }
    const Token sign = take();
    const Value right = parse_value();
    const bool orders = sign.text != "==" && sign.text != "!=";
    if (left.known && right.known && (left.is_number != right.is_number || (orders && !left.is_number))) {
      const Token& truth = left.is_number ? right.token : left.token;
      fault(truth, quoted_name(truth.text) + " is true or false, and cannot be compared as a number");
    }
    if (token_.kind == Token::Kind::comparison) stop(R"(join two comparisons with "and")");
    return compare(left.operand, right.operand, sign.accepted);
  }

  Exits compare(Condition::Operand left, Condition::Operand right, std::uint8_t accepted) {
    const std::size_t index = condition_.comparisons.size();
    condition_.comparisons.push_back({left, right, accepted, {Condition::fails, Condition::fails}});
    return {{{index, false}}, {{index, true}}};
  }

  Value parse_value() {
    Value value{token_};
    if (take(Token::Kind::number) || take(Token::Kind::truth)) {
      value.operand.constant = value.token.value;
      value.is_number = value.token.kind == Token::Kind::number;
    } else if (!take(Token::Kind::name)) {
      give_up("a parameter or a number");
      value.known = false;
    } else if (const std::size_t index = names_.find(value.token.text); index == NameIndex::none) {
      fault(value.token, names_.unknown("parameter", value.token.text, faults_so_far_ + faults_.size()));
      value.known = false;
    } else {
      value.operand.parameter = static_cast<int>(index);
      condition_.reads |= set_of(index);
      value.is_number = parameters_[index].type == Machine::Type::number;
      if (parameters_[index].type == Machine::Type::trigger) condition_.triggers.push_back(index);
    }
    return value;
  }

  std::string_view text_;
  std::span<const Machine::Parameter> parameters_;
  const NameIndex& names_;
  std::size_t faults_so_far_;
  std::vector<ConditionFault>& faults_;
  Token token_;  // the next
  bool lost_ = false;
  Condition condition_;
};

}  // namespace

Condition parse_condition(std::string_view text, std::span<const Machine::Parameter> parameters,
                          const NameIndex& names, std::size_t faults_so_far,
                          std::vector<ConditionFault>& faults) {
  if (text.size() <= Machine::max_condition_size)
    return ConditionParser(text, parameters, names, faults_so_far, faults).parse();
  faults.push_back(
      {0, "the condition is past the limit of " + std::to_string(Machine::max_condition_size) + " bytes"});
  return {};
}

bool is_parameter_name(std::string_view name) {
  const Token token = first_token(name);
  return token.kind == Token::Kind::name && token.text.size() == name.size();
}

}  // namespace twixt::rig::detail
