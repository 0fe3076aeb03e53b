#include "host/functions.hpp"

#include "base/text.hpp"

namespace shadertool::host {
namespace {

/// Between the parameters and the body stand qualifiers, a return type or member initializers.
constexpr size_t longest_signature = 96;
/// Real code nests less, and each look-up of a name goes through all levels.
constexpr size_t deepest_function = 64;

class FunctionFinder {
 public:
  explicit FunctionFinder(const Code& code) : code_(code), syntax_(code.syntax()) {}

  /// The function whose parameters start at this token, if there is one.
  std::optional<Function> at(size_t index) {
    const lex::Token& token = code_[index];
    if (token == "(") return index >= signature_end_ ? with_parentheses(index) : std::nullopt;
    if (token.is_identifier() && code_[index + 1] == "=>" && index >= signature_end_)
      return Function{{index, end_of_expression(code_, index + 2)}, {{index, holder_of(index - 1)}}};
    const bool is_method = token.starts_line && syntax_.has(messages) && (token == "-" || token == "+");
    return is_method && code_[index + 1] == "(" && code_.opener(index) == Code::nowhere ? method(index) : std::nullopt;
  }

 private:
  /// The `f` of `f = ` and `f: `, which end at `last`.
  [[nodiscard]] size_t holder_of(size_t last) const {
    if (code_[last] == "async") --last;
    return (code_[last] == "=" || code_[last] == ":") && code_[last - 1].is_identifier() ? last - 1 : Code::nowhere;
  }

  /// The token that the function with the parameters at `open` is called by.
  [[nodiscard]] size_t name_before(size_t open) const {
    if (code_[open - 1] == "]" && code_[open - 3] == "operator") return open - 2;
    if (code_[open - 1] == "]") return holder_of(code_.partner(open - 1) - 1);
    const size_t name = code_.callee(open);
    if (name == Code::nowhere || code_[name] == "async") return holder_of(open - 1);
    return code_[name] == "function" || code_[name] == "func" ? holder_of(name - 1) : name;
  }

  [[nodiscard]] size_t end_of_indented_block(size_t head) const {
    const size_t margin = code_.indentation(head);
    size_t at = head + 1;
    while (at < code_.size() && (!code_[at].starts_line || code_.indentation(at) > margin)) at = code_.after(at);
    return at;
  }

  /// The `{`, `=>` or `=` that follows the parameters of a definition.
  [[nodiscard]] size_t start_of_body(size_t open) const {
    const size_t first = code_.after(open);
    const bool is_kotlin = code_[open - 2] == "fun" || code_[open - 4] == "fun";
    const bool is_announced = is_kotlin || code_[open - 2] == "fn" || code_[open - 2] == "func" ||
                              (code_[open - 2] == ")" && code_[code_.partner(open - 2) - 1] == "func");
    if (code_[first] == "=>" || code_[first] == "{") return first;
    const bool goes_on =
        code_[first] == ":" || code_[first] == "->" ||
        (code_[first].is_identifier() && lists_word("const noexcept override final throws mutable", code_[first].text));
    const bool is_in_expression =
        code_[first] == ":" && lists_word("? case", code_[code_.start_of_operand(first - 1) - 1].text);
    if ((!goes_on && !is_announced) || is_in_expression) return Code::nowhere;
    const bool has_initializers = code_[first] == ":" && syntax_.has(macros);
    for (size_t at = first, steps = 0; at < code_.size() && steps < longest_signature; at = code_.after(at), ++steps) {
      const lex::Token& token = code_[at];
      if ((token == "{" && !(has_initializers && code_[at - 1].is_identifier())) || token == "=>" ||
          (is_kotlin && token == "="))
        return at;
      if (token == ";" || token == "=" || token == "fun" || code_.partner(at) < at) break;
    }
    return Code::nowhere;
  }

  /// Zero if `open` starts the parameters of no definition.
  size_t end_of_definition(size_t open) {
    if (syntax_.has(indented_blocks))
      return code_[open - 2] == "def" ? end_of_indented_block(code_[open - 3] == "async" ? open - 3 : open - 2) : 0;
    if (syntax_.has(worded_blocks)) {
      const size_t block = code_.opener(open);
      const bool is_first =
          code_[block] == "function" && (block + 1 == open || code_.start_of_operand(open - 1) <= block + 1);
      return is_first && code_[open - 1].is_identifier() ? code_.after(block) : 0;
    }
    if (code_[open].in_directive) {
      if (code_[open - 2] != "define" || code_[open - 1].end() != code_[open].offset) return 0;
      size_t end = open;
      while (end < code_.size() && !code_[end].starts_line) ++end;
      return end;
    }
    const size_t body = start_of_body(open);
    if (body == Code::nowhere || (code_[body] != "=>" && !heads_definition(open))) return 0;
    signature_end_ = body;
    return code_[body] == "{" ? code_.after(body) : end_of_expression(code_, body + 1);
  }

  /// Rust and Go write `if f(x) {`, and Kotlin `f(x) { ... }` for a call.
  [[nodiscard]] bool heads_definition(size_t open) const {
    if (code_[open - 1] == "]") return true;
    const size_t name = code_.callee(open);
    if (name == Code::nowhere || code_[name - 1] == "new") return false;
    const bool is_announced = lists_word("fn fun func", code_[name - 1].text) || code_[name - 3] == "fun" ||
                              code_[name] == "func" || (syntax_.has(names_lead) && code_[name - 1] == ")");
    return is_announced || !(syntax_.has(nested_comments) || syntax_.has(names_lead));
  }

  std::optional<Function> with_parentheses(size_t open) {
    const size_t end = end_of_definition(open);
    if (end == 0) return std::nullopt;
    Function function{{open, end}};
    const size_t name = name_before(open);
    const size_t close = code_.partner(open);
    int angles = 0;
    for (size_t first = open + 1, at = first; at <= close;
         at = at < close ? std::min(code_.after(at), close) : at + 1) {
      if (code_[at] == "<" || code_[at] == ">" || code_[at] == ">>")
        angles += code_[at] == "<" ? 1 : -static_cast<int>(code_[at].text.size());
      if (at < close && (code_[at] != "," || angles > 0)) continue;
      if (first < at) add_parameter({first, at}, name, function.parameters);
      first = at + 1;
    }
    return function;
  }

  void add_parameter(Stretch item, size_t function, std::vector<Parameter>& parameters) const {
    Parameter parameter{Code::nowhere, function, parameters.empty() ? 0 : parameters.back().position + 1};
    // A pattern such as `{ at, value }` hides other variables, but is no argument to follow.
    for (size_t at = item.first + 1; at < std::min(code_.partner(item.first), item.first + longest_signature); ++at) {
      if (code_[at].is_identifier()) parameters.push_back({at, Code::nowhere, parameter.position});
    }
    size_t words = 0;
    bool is_named = false;
    for (size_t at = item.first; at < item.end && code_[at] != "="; at = code_.after(at)) {
      const lex::Token& token = code_[at];
      parameter.is_variadic |=
          token == "..." || token == "vararg" || token == "params" || (token == "*" && syntax_.has(indented_blocks));
      is_named |= token == ":" || (words > 0 && syntax_.has(names_lead));
      if (!token.is_identifier()) continue;
      ++words;
      if (!is_named) parameter.name = at;
    }
    if (parameters.empty() &&
        (code_[parameter.name] == "self" || code_[parameter.name] == "cls" || code_[item.first] == "this"))
      return;
    parameter.may_be_text = words < 2 || parameter.is_variadic || may_be_text(code_.text(item));
    parameters.push_back(parameter);
  }

  static bool may_be_text(std::string_view declaration) {
    return has_part(declaration, "str char name auto key text any byte u8");
  }

  /// `- (type)label:(type)name label:(type)name {`, where a semicolon may stand before the brace.
  std::optional<Function> method(size_t sign) {
    Function function{{sign}};
    size_t at = code_.after(sign + 1);
    for (; code_[at].is_identifier() && code_[at + 1] == ":" && code_[at + 2] == "("; at = code_.after(at + 2) + 1) {
      const size_t name = code_.after(at + 2);
      function.parameters.push_back({name, at, 0, false, may_be_text(code_.text({at + 2, name}))});
    }
    if (function.parameters.empty()) ++at;
    if (code_[at] == ";") ++at;
    if (code_[at] != "{") return std::nullopt;
    signature_end_ = at;
    function.extent.end = code_.after(at);
    return function;
  }

  const Code& code_;
  const Syntax& syntax_;
  /// No other function starts before it.
  size_t signature_end_ = 0;
};

bool continues_line(const Code& code, size_t first_of_line) {
  const auto is_operator = [&](size_t index) {
    return code[index].kind == lex::Kind::punctuation && !lists_word("( ) [ ] { } ++ -- @ #", code[index].text);
  };
  const size_t open = code.opener(first_of_line);
  if (code.syntax().has(indented_blocks)) return open != Code::nowhere;
  return is_operator(first_of_line) || is_operator(first_of_line - 1);
}

}  // namespace

size_t end_of_expression(const Code& code, size_t first) {
  const bool in_directive = code[first - 1].in_directive;
  size_t at = first;
  for (; at < code.size(); at = code.after(at)) {
    const lex::Token& token = code[at];
    if (token == "," || token == ";" || token == "=" || token == "=>" || code.partner(at) < at) break;
    if (!token.starts_line) continue;
    if (in_directive || (at > first && !code.syntax().has(semicolons) && !continues_line(code, at))) break;
  }
  return std::min(at, code.size());
}

Functions::Functions(const Code& code) : innermost_(code.size()) {
  FunctionFinder finder(code);
  std::vector<size_t> open;
  for (size_t at = 0; at < code.size(); ++at) {
    while (!open.empty() && all_[open.back()].extent.end <= at) open.pop_back();
    if (auto function = open.size() < deepest_function ? finder.at(at) : std::nullopt) {
      if (!open.empty()) function->outer = open.back();
      open.push_back(all_.size());
      all_.push_back(std::move(*function));
    }
    innermost_[at] = static_cast<std::uint32_t>(open.empty() ? Code::nowhere : open.back());
  }
}

}  // namespace shadertool::host
