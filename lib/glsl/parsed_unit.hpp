#pragma once

#include <memory>
#include <string>
#include <vector>

#include "glsl/glslang.hpp"
#include "glsl/repairs.hpp"
#include "lex/token_index.hpp"

namespace shadertool::glsl {

/// A global variable or block, and the token that declares it.
struct Declaration {
  const glslang::TVariable* variable = nullptr;
  size_t token = 0;
};

/// One unit after parsing. Valid while the `PoolScope` that it was parsed in lives.
struct ParsedUnit {
  ParsedUnit(const Unit& unit, size_t position)
      : source(unit), index(position), tokens(unit.text), named_extensions(lex::named_extensions(tokens.tokens())) {}

  const Unit& source;
  size_t index;
  lex::TokenIndex tokens;
  std::vector<std::string_view> named_extensions;
  Repairs repairs;
  std::unique_ptr<glslang::TIntermediate> tree;
  /// Owns the variables that `declarations` point to.
  std::unique_ptr<glslang::TSymbolTable> symbols;
  std::vector<Declaration> declarations;
  Messages messages;
  /// Whether there is a compile error, so that the tree means nothing.
  bool failed = false;
  /// The repair after which no code may be generated from the tree, if any.
  std::string_view lossy_repair;
  /// The extensions that the unit enables and glslang does not know.
  std::vector<std::string> unknown_extensions;

  [[nodiscard]] size_t token_at(const glslang::TSourceLoc& location) const;
  [[nodiscard]] Place place(size_t token) const {
    return make_place(index, tokens[token].offset, tokens[token].text.size());
  }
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
