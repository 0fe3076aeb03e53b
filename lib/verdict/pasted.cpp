#include "verdict/pasted.hpp"

#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "diag/characters.hpp"
#include "lex/token_index.hpp"

namespace shadertool::verdict {
namespace {

/// The tokens of a unit that are not ASCII.
class PastedTokens {
 public:
  explicit PastedTokens(const lex::TokenIndex& tokens) : tokens_(tokens) {
    std::span<const lex::Token> line;
    for (size_t i = 0; i < tokens.tokens().size(); ++i) {
      if (tokens[i].starts_line) line = tokens.tokens().subspan(i);
      const auto directive_word = [&](size_t word) {
        return tokens[i].in_directive && word < line.size() ? line[word].text : "";
      };
      const std::string_view directive = directive_word(1);
      if (directive == "error") continue;
      const auto used_macro = in_macro_.find(tokens[i].text);
      const bool is_pasted = static_cast<unsigned char>(tokens[i].text.front()) >= 0x80;
      if (is_pasted) pasted_.insert(i);
      if (directive == "define" && (is_pasted || used_macro != in_macro_.end()))
        in_macro_.try_emplace(directive_word(2), is_pasted ? i : used_macro->second);
    }
  }

  /// The one that an error at the token `at` comes of: there, just before, in the same word or directive, or in that
  /// macro.
  [[nodiscard]] std::optional<size_t> cause_of(size_t at) const {
    if (pasted_.contains(at)) return at;
    if (const auto macro = in_macro_.find(tokens_[at].text); macro != in_macro_.end()) return macro->second;
    // glslang skips such a character, and then stumbles over the token behind it.
    if (pasted_.contains(at - 1)) return at - 1;
    if (tokens_[at].is_identifier() && pasted_.contains(at + 1) && tokens_[at].end() == tokens_[at + 1].offset)
      return at + 1;
    const auto [first, last] = tokens_.statement(at);
    const auto within = pasted_.lower_bound(first);
    return tokens_[at].in_directive && within != pasted_.end() && *within <= last ? std::optional(*within)
                                                                                  : std::nullopt;
  }

  /// Those that keep a line from being a directive. In a skipped branch no compiler objects, and an `#else` is lost.
  [[nodiscard]] std::vector<size_t> before_directives() const {
    std::vector<size_t> found;
    for (const size_t at : pasted_) {
      if (!tokens_[at].starts_line) continue;
      size_t next = at;
      while (pasted_.contains(next)) ++next;
      if (tokens_[next] == "#" && lists_word("else elif endif", tokens_[next + 1].text)) found.push_back(at);
    }
    return found;
  }

  /// For each later line that has the same character as the token `at`, the first.
  [[nodiscard]] std::vector<size_t> on_later_lines(size_t at) const {
    std::vector<size_t> later;
    const auto line_of = [&](size_t token) { return tokens_.lines().line_of(tokens_[token].offset); };
    for (auto next = pasted_.upper_bound(at); next != pasted_.end(); ++next) {
      if (tokens_[*next] == tokens_[at].text && line_of(*next) != line_of(later.empty() ? at : later.back()))
        later.push_back(*next);
    }
    return later;
  }

 private:
  const lex::TokenIndex& tokens_;
  std::set<size_t> pasted_;
  /// By the name of a macro, the one that it expands to.
  std::map<std::string_view, size_t> in_macro_;
};

}  // namespace

void name_pasted_characters(std::string_view text, size_t unit, Messages& messages) {
  const auto is_error = [&](const Message& message) { return message.is_compile_error_of(unit); };
  if (std::ranges::none_of(messages, is_error) || !find_pasted_character(text, false)) return;
  const lex::TokenIndex tokens(text);
  const PastedTokens pasted(tokens);
  const auto place_of = [&](size_t token) { return make_place(unit, tokens[token].offset, tokens[token].text.size()); };
  // Pasted code has the same character on every line, which is one fault.
  std::map<std::string_view, size_t> first_cause;
  std::erase_if(messages, [&](const Message& message) {
    const auto cause = is_error(message) ? pasted.cause_of(tokens.at(message.place->offset)) : std::nullopt;
    if (cause) first_cause.try_emplace(tokens[*cause].text, *cause);
    return cause.has_value();
  });
  for (const size_t cause : pasted.before_directives()) first_cause.try_emplace(tokens[cause].text, cause);
  for (const auto& [bytes, cause] : first_cause) {
    const PastedCharacter character = *find_pasted_character(bytes, false);
    Message& message =
        messages.emplace_back(Message{.rule = Rule::glsl_compile,
                                      .text = fmt::format("{} may stand only in a comment", character.name),
                                      .place = place_of(cause),
                                      .kind = MessageKind::not_glsl,
                                      .advice = character.remedy()});
    if (character.plain) message.fix = {std::string(bytes), *character.plain};
    if (const std::vector<size_t> later = pasted.on_later_lines(cause); !later.empty())
      message.notes.push_back(
          {fmt::format("it stands on {}, from here on", counted(later.size(), "more line")), place_of(later.front())});
  }
}

}  // namespace shadertool::verdict
