#pragma once

#include <unordered_map>

#include "editor/symbols.hpp"
#include "source/assembled_unit.hpp"

namespace shadertool::editor {

/// The text of one unit, with what each of its names stands for. It needs no compiler, and takes half-written code.
class NamedUnit {
 public:
  /// A unit that is not `whole` lacks its includes and the engine's text.
  NamedUnit(std::string text, AssembledUnit assembled, bool is_whole);
  NamedUnit(const NamedUnit&) = delete;
  NamedUnit& operator=(const NamedUnit&) = delete;
  ~NamedUnit() = default;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const AssembledUnit& assembled() const { return assembled_; }
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] const std::vector<lex::Token>& tokens() const { return tokens_; }
  [[nodiscard]] const std::deque<Symbol>& symbols() const { return declarations_.symbols; }

  [[nodiscard]] Span span_of(size_t offset, size_t length) const { return assembled_.map.locate(offset, length).span; }
  /// How many tokens start before `offset`.
  [[nodiscard]] size_t tokens_before(size_t offset) const;
  /// The index of the name that `offset` is in, or at the end of.
  [[nodiscard]] std::optional<size_t> name_at(size_t offset) const;
  /// False for any other token, and for a word of a layout or a directive.
  [[nodiscard]] bool is_name(size_t token) const;
  [[nodiscard]] bool follows_dot(size_t token) const { return token > 0 && tokens_[token - 1] == "."; }

  /// These give null for what the text does not declare.
  [[nodiscard]] const Symbol* resolve(size_t token) const { return resolve(token, 0); }
  [[nodiscard]] const Symbol* look_up(std::string_view name, size_t offset) const;
  [[nodiscard]] const Symbol* member_of(const Symbol* structure, std::string_view name) const;
  /// What the step with this index names, in a name such as `lights[1].color` that an application would use.
  [[nodiscard]] const Symbol* resolve_path(std::string_view path, size_t step) const;
  /// The name that the operand before a dot starts from or ends in: `b` for `a.b[i].`, and `f` for `f(x).`.
  [[nodiscard]] std::optional<size_t> name_before(size_t dot) const;

  [[nodiscard]] bool is_visible(const Symbol& symbol, size_t offset) const;
  /// The declaration as it is written, on one line.
  [[nodiscard]] std::string spelling(const Symbol& symbol) const;
  /// The comments right above it and behind it.
  [[nodiscard]] std::string comments(const Symbol& symbol) const;

 private:
  [[nodiscard]] const Symbol* resolve(size_t token, int depth) const;
  [[nodiscard]] std::span<const Symbol* const> named(std::string_view name) const;

  std::string text_;
  AssembledUnit assembled_;
  bool is_whole_;
  std::vector<lex::Token> tokens_;
  Declarations declarations_;
  std::unordered_map<std::string_view, std::vector<const Symbol*>> by_name_;
};

/// Whether two declarations declare one thing, as in two branches, two stages or two overloads. Local ones have to be
/// of one unit.
bool is_same(const Symbol& a, const Symbol& b);

/// Whether the linker, a manifest or an application goes by its name.
bool is_shared_by_name(const Symbol& symbol);

}  // namespace shadertool::editor
