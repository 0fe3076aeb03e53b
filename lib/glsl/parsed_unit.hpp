#pragma once

#include <memory>
#include <string>
#include <vector>

#include "glsl/code.hpp"
#include "glsl/repairs.hpp"
#include "lex/token_index.hpp"

namespace shadertool::glsl {

struct Extension;

inline constexpr size_t most_errors = 100;

/// A global variable or block, and the token that declares it.
struct Declaration {
  const glslang::TVariable* variable = nullptr;
  size_t token = 0;
};

struct Builtins;

/// An `#extension` that the preprocessor has met.
struct ExtensionLine {
  std::string name;
  std::string behavior;
  /// That of the name.
  size_t token = 0;
  bool is_users = true;
  bool follows_code = false;
  /// Whether the platform lacks the extension, so that the line has no effect.
  bool is_denied = false;

  [[nodiscard]] bool enables() const { return behavior != "disable" && name != "all" && !is_denied; }
};

/// An error of the preprocessor, which the parser reports once it has read up to there.
struct PreprocessorFault {
  std::string reason;
  std::string subject;
  std::string detail;
  size_t token = 0;
  /// The last token before it that is code.
  size_t after = 0;
};

/// What preprocessing finds besides code.
struct Directives {
  std::vector<ExtensionLine> extensions;
  /// The first token of each `#pragma`.
  std::vector<size_t> pragmas;
  /// Whether one is `#pragma STDGL invariant(all)`.
  bool all_invariant = false;
  std::vector<PreprocessorFault> faults;
  /// Whether the last fault ended the code.
  bool is_cut_short = false;
};

/// One unit after parsing. Valid while the `PoolScope` that it was parsed in lives. A "token" is an index into
/// `tokens`, the text as written. glslang's locations count the tokens of `code` instead of lines.
struct ParsedUnit {
  ParsedUnit(const Unit& unit, size_t position, Platform where)
      : source(unit), index(position), platform(where), tokens(unit.text) {}

  const Unit& source;
  size_t index;
  Platform platform;
  lex::TokenIndex tokens;
  Repairs repairs;

  Code code;
  Directives directives;
  /// The `GL_` macros that the text names and that were defined for it.
  std::vector<std::string> macros;
  /// The table's entries for the extensions that it enables.
  std::vector<const Extension*> extensions;
  /// What the driver is to read in place of the text. Empty if that serves.
  std::string text_for_driver;

  /// Null if the language lacks the stage.
  const Builtins* builtins = nullptr;
  std::unique_ptr<glslang::TIntermediate> tree;
  /// Owns the variables that `declarations` point to.
  std::unique_ptr<glslang::TSymbolTable> symbols;
  std::vector<Declaration> declarations;
  Messages messages;
  /// Whether there is a compile error, so that the tree means nothing.
  bool failed = false;
  /// The repair or extension after which no code may be generated from the tree, if any.
  std::string_view lossy_repair;
  /// Whether a repair has cost the tree a statement.
  bool lacks_code = false;

  [[nodiscard]] Circumstances circumstances() const { return {source.language, source.stage, platform}; }
  [[nodiscard]] bool enables(std::string_view extension) const;

  [[nodiscard]] static size_t code_index(const glslang::TSourceLoc& location) {
    return static_cast<size_t>(std::max(1, location.line) - 1);
  }
  [[nodiscard]] size_t token_at(const glslang::TSourceLoc& location) const { return code[code_index(location)].source; }
  [[nodiscard]] Place place(size_t token) const {
    return make_place(index, tokens[token].offset, tokens[token].text.size());
  }
  /// Where a token of the code is written. For one from a macro, that is an argument if it can be, or the macro's name.
  [[nodiscard]] Place place(const CodeToken& token) const;
  /// The token `name` near `location`.
  [[nodiscard]] Place place(const glslang::TSourceLoc& location, std::string_view name) const {
    return place(tokens.nearest(token_at(location), name));
  }
  /// The name of a call, given a location inside it or at its closing parenthesis.
  [[nodiscard]] Place call_place(const glslang::TSourceLoc& location, std::string_view name) const;
  /// The function definitions and global initializers, in order.
  [[nodiscard]] std::vector<TIntermNode*> top_level() const;
};

}  // namespace shadertool::glsl
