#include "verdict/unit_errors.hpp"

#include <map>

#include "base/format.hpp"
#include "lex/cascades.hpp"

namespace shadertool::verdict {
namespace {

/// The token on the entry's line that it names; else the one at its column.
size_t token_of(const LogEntry& entry, const lex::TokenIndex& tokens) {
  const size_t first = tokens.at(tokens.lines().line_start(entry.line));
  size_t at_column = first;
  size_t column = tokens[first].offset > tokens.lines().line_start(entry.line) ? 2 : 1;
  for (size_t i = first; i < tokens.tokens().size() && (i == first || !tokens[i].starts_line) && column <= entry.column;
       ++i) {
    at_column = i;
    column += tokens[i].text.size() + (tokens[i + 1].offset > tokens[i].end() ? 1 : 0);
  }
  return tokens.nearest(at_column, entry.subject());
}

class ErrorJoin {
 public:
  ErrorJoin(const Unit& unit, size_t index, Messages glslang_errors)
      : tokens_(unit.text),
        cascades_(tokens_),
        index_(index),
        errors_(std::move(glslang_errors)),
        glslang_failed_(!errors_.empty()) {
    for (const Message& error : errors_) mark(tokens_.at(error.place->offset));
  }

  Messages with(const std::vector<LogEntry>& log, bool program_is_faultless) && {
    // Each takes a walk along its line, and a minified text has only one.
    constexpr size_t most_on_a_line = 64;
    std::map<size_t, size_t> count_on;
    for (const LogEntry& entry : log) {
      if (entry.is_error && entry.line > 0 && ++count_on[entry.line] <= most_on_a_line)
        add(entry, token_of(entry, tokens_));
      if (entry.is_error && entry.line == 0 && program_is_faultless && errors_.empty())
        tell(entry.text, token_named_by(entry));
    }
    return std::move(errors_);
  }

 private:
  [[nodiscard]] size_t token_named_by(const LogEntry& entry) const {
    const auto all = tokens_.tokens();
    const auto named = std::find(all.begin(), all.end(), entry.subject());
    return named == all.end() ? 0 : static_cast<size_t>(named - all.begin());
  }

  void mark(size_t token) {
    cascades_.add_error(token);
    cascades_.spoil_declarations(token);
    if (tokens_[token].is_identifier()) cascades_.spoil(tokens_[token].text);
    first_error_ = std::min(first_error_, token);
  }

  void tell(std::string text, size_t token) {
    errors_.push_back({Rule::glsl_compile,
                       std::move(text),
                       make_place(index_, tokens_[token].offset, tokens_[token].text.size()),
                       {{std::string(only_the_driver)}}});
  }

  /// The driver names the arguments of a call that fits no overload, which glslang does not.
  void name_arguments(const LogEntry& entry, size_t token) {
    for (Message& error : errors_) {
      const size_t call = tokens_.at(error.place->offset);
      if (error.kind != MessageKind::no_overload || tokens_[call] != entry.subject() ||
          tokens_.statement(call).first != tokens_.statement(token).first)
        continue;
      error.text = fmt::format("no overload of '{}' takes {}", entry.subject(), entry.arguments());
      error.kind = MessageKind::other;
    }
  }

  /// The two compilers often blame different lines for one fault. So where glslang has failed, the driver adds only
  /// what lies before that and cannot be another view of the same declaration.
  [[nodiscard]] bool is_echo(const LogEntry& entry, size_t token) const {
    using enum LogEntry::Kind;
    return glslang_failed_ && (token >= first_error_ || tokens_[token].in_directive || entry.kind == syntax ||
                               entry.kind == empty_unit || entry.kind == about_a_function);
  }

  void add(const LogEntry& entry, size_t token) {
    if (entry.kind == LogEntry::Kind::no_overload && !entry.arguments().empty()) name_arguments(entry, token);
    if (cascades_.follows(token) || is_echo(entry, token)) return cascades_.spoil_declarations(token);
    mark(token);
    tell(entry.kind == LogEntry::Kind::empty_unit ? "after preprocessing, the text declares nothing" : entry.text,
         token);
  }

  lex::TokenIndex tokens_;
  lex::Cascades cascades_;
  size_t index_;
  Messages errors_;
  bool glslang_failed_;
  size_t first_error_ = SIZE_MAX;
};

}  // namespace

Messages join_errors(const Unit& unit, size_t index, Messages glslang_errors, const std::vector<LogEntry>& log,
                     bool program_is_faultless) {
  return ErrorJoin(unit, index, std::move(glslang_errors)).with(log, program_is_faultless);
}

}  // namespace shadertool::verdict
