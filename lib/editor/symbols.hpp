#pragma once

#include <deque>

#include "lex/tokens.hpp"
#include "model/stage.hpp"

/// What an editor asks of a project. It knows nothing of the protocol.
namespace shadertool::editor {

enum class SymbolKind : std::uint8_t {
  variable,
  constant,
  parameter,
  uniform,
  attribute,
  varying,
  output,
  function,
  structure,
  block,
  member,
  macro,
};

/// Bytes of a text.
struct Stretch {
  size_t begin = 0;
  size_t end = std::string_view::npos;

  [[nodiscard]] bool holds(size_t offset) const { return offset >= begin && offset <= end; }
};

/// One declaration. Its words are parts of the text.
struct Symbol {
  /// Empty for a struct without a name.
  std::string_view name;
  SymbolKind kind{};
  /// Of the name.
  size_t offset = 0;
  std::string_view type;
  /// The struct or block that `type` stands for, or that it is itself.
  const Symbol* structure = nullptr;
  /// The struct or block that it is a member of.
  const Symbol* owner = nullptr;
  /// The qualifiers and the type, which it may share with others.
  Stretch specifier;
  /// From the name through its array sizes, value or parameters.
  Stretch declarator;
  /// Where its body ends, if it has one.
  std::optional<size_t> body_end;
  /// An index into the scopes. Empty for a member that only its owner leads to.
  std::optional<size_t> scope;

  [[nodiscard]] bool is_local() const { return scope > 0U; }
  [[nodiscard]] bool is_global() const { return scope == 0U; }
};

/// All that a text declares, in all branches of its conditionals, and whether or not it compiles.
struct Declarations {
  /// Their addresses last.
  std::deque<Symbol> symbols;
  /// The first is the global one.
  std::vector<Stretch> scopes{1};
  /// The offsets of the words that are no names, as in `layout(...)` and `#version`. Sorted.
  std::vector<size_t> inert_words;
};

Declarations read_declarations(std::span<const lex::Token> tokens, Stage stage);

}  // namespace shadertool::editor
