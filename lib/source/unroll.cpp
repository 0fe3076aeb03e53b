#include "source/unroll.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "lex/tokens.hpp"
#include "model/limits.hpp"

namespace shadertool::source {
namespace {

using Tokens = std::span<const lex::Token>;

/// In a form, this stands for any number.
constexpr std::string_view any_number = "N";

struct Loop {
  Tokens whole;
  /// With its braces.
  Tokens body;
  size_t first = 0;
  size_t limit = 0;
};

bool has_form(const lex::Token& token, const lex::Token& form) {
  return form == any_number ? parse_number<size_t>(token.text).has_value() : token == form.text;
}

Tokens find_form(Tokens tokens, Tokens form) {
  const auto found = std::search(tokens.begin(), tokens.end(), form.begin(), form.end(), has_form);
  return found == tokens.end() ? Tokens{} : Tokens(found, form.size());
}

std::vector<Loop> find_loops(Tokens tokens) {
  static const auto opening_form = lex::tokenize("#pragma unroll_loop_start\nfor (int i = N; i < N; i++) {");
  static const auto closing_form = lex::tokenize("}\n#pragma unroll_loop_end");
  std::vector<Loop> loops;
  while (true) {
    const Tokens opening = find_form(tokens, opening_form);
    const Tokens closing = opening.empty() ? opening : find_form({opening.end(), tokens.end()}, closing_form);
    if (closing.empty()) return loops;
    std::vector<size_t> bounds;
    for (const lex::Token& token : opening) {
      if (const auto number = parse_number<size_t>(token.text)) bounds.push_back(*number);
    }
    loops.push_back(
        {{opening.begin(), closing.end()}, {opening.end() - 1, closing.begin() + 1}, bounds.front(), bounds.back()});
    tokens = {closing.end(), tokens.end()};
  }
}

void append_round(MappedText& out, const MappedText& text, Tokens body, size_t index) {
  size_t copied = body.front().end();
  for (size_t at = 1; at + 1 < body.size(); ++at) {
    const lex::Token& token = body[at];
    const bool is_subscript = token == "i" && body[at - 1] == "[" && body[at + 1] == "]";
    if (!is_subscript && token != "UNROLLED_LOOP_INDEX") continue;
    out.append(text, copied, token.offset);
    out.append_generated(std::to_string(index), text.map().locate(token.offset, token.text.size()));
    copied = token.end();
  }
  out.append(text, copied, body.back().offset);
}

}  // namespace

std::optional<MappedText> unroll_loops(MappedText text, Findings& findings) {
  if (!contains(text.text(), "unroll_loop_start")) return text;
  const std::vector<lex::Token> tokens = lex::tokenize(text.text());
  MappedText out;
  size_t copied = 0;
  size_t rounds = 0;
  for (const Loop& loop : find_loops(tokens)) {
    const size_t pragma_at = loop.whole.front().offset;
    out.append(text, copied, pragma_at);
    for (size_t index = loop.first; index < loop.limit; ++index) {
      if (++rounds > limits::unrolled_rounds || out.text().size() > limits::program_bytes) {
        findings.push_back(
            text.map()
                .locate(pragma_at, loop.body.front().offset - pragma_at)
                .finding(Rule::limit_exceeded,
                         fmt::format("a unit's loops may be unrolled to {} rounds and {} MiB at most",
                                     limits::unrolled_rounds, limits::program_bytes / limits::mebibyte)));
        return std::nullopt;
      }
      append_round(out, text, loop.body, index);
    }
    copied = loop.whole.back().end();
  }
  out.append(text, copied);
  return out;
}

}  // namespace shadertool::source
