#include "lex/expression.hpp"

#include <array>
#include <optional>

#include "base/text.hpp"

namespace shadertool::lex {
namespace {

using Value = std::optional<std::int64_t>;

constexpr auto by_precedence =
    std::to_array<std::string_view>({"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"});
constexpr size_t deepest_nesting = 200;

bool compare(std::string_view op, std::int64_t a, std::int64_t b) {
  if (op == "!=") return a != b;
  if (a == b) return op.ends_with('=');
  return op.starts_with(a < b ? '<' : '>');
}

Value calculate(std::string_view op, std::int64_t a, std::int64_t b) {
  if (op == "|") return a | b;
  if (op == "^") return a ^ b;
  if (op == "&") return a & b;
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  if (op == "/" || op == "%") {
    if (b == 0) return std::nullopt;
    return op == "/" ? a / b : a % b;
  }
  if (op == "<<" || op == ">>") {
    if (b < 0 || b > 31) return std::nullopt;
    return op == "<<" ? a << b : a >> b;
  }
  return static_cast<std::int64_t>(compare(op, a, b));
}

Value apply(std::string_view op, Value a, Value b) {
  if (op == "||" || op == "&&") {
    const bool deciding = op == "||";
    if ((a && (*a != 0) == deciding) || (b && (*b != 0) == deciding)) return static_cast<std::int64_t>(deciding);
    return a && b ? Value(!deciding) : std::nullopt;
  }
  const Value result = a && b ? calculate(op, *a, *b) : std::nullopt;
  // Compilers differ beyond 32 bits, and within them nothing here can overflow.
  return result && *result == static_cast<std::int32_t>(*result) ? result : std::nullopt;
}

Value parse_integer(std::string_view word) {
  if (word.ends_with('u') || word.ends_with('U')) word.remove_suffix(1);
  if (word.starts_with("0x") || word.starts_with("0X")) return parse_number<std::int32_t>(word.substr(2), 16);
  return parse_number<std::int32_t>(word, word.starts_with('0') ? 8 : 10);
}

class Parser {
 public:
  explicit Parser(std::span<const std::string> words) : words_(words) {}

  std::vector<std::int64_t> parse_all() {
    std::vector<std::int64_t> values;
    while (!words_.empty()) {
      const Value value = binary(0, 0);
      if (!value || malformed_) return {};
      values.push_back(*value);
    }
    return values;
  }

 private:
  std::string_view take() {
    if (words_.empty()) return "";
    const std::string_view word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }

  Value binary(size_t level, size_t depth) {
    if (level == by_precedence.size()) return unary(depth);
    Value value = binary(level + 1, depth);
    while (!malformed_ && !words_.empty() && lists_word(by_precedence.at(level), words_.front())) {
      const std::string_view op = take();
      value = apply(op, value, binary(level + 1, depth));
    }
    return value;
  }

  Value unary(size_t depth) {
    const std::string_view word = take();
    malformed_ |= depth > deepest_nesting;
    if (malformed_ || word == unknown_value) return std::nullopt;
    if (word == "+" || word == "-") return apply(word, 0, unary(depth + 1));
    if (word == "!") return apply("==", 0, unary(depth + 1));
    if (word == "~") return apply("^", -1, unary(depth + 1));
    const Value value = word == "(" ? binary(0, depth + 1) : parse_integer(word);
    malformed_ |= word == "(" ? take() != ")" : !value;
    return value;
  }

  std::span<const std::string> words_;
  bool malformed_ = false;
};

}  // namespace

std::vector<std::int64_t> evaluate_expressions(std::span<const std::string> words) { return Parser(words).parse_all(); }

}  // namespace shadertool::lex
