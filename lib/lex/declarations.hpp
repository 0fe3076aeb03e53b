#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace shadertool::lex {

/// What an application may name in a shader.
enum class Role : std::uint8_t {
  uniform,
  /// An attribute, or what another stage takes in with `in`.
  input,
  output,
  block,
  /// Of a struct. Those of a block count as what the block is.
  member,
  /// The text uses it and does not declare it, so a macro or the engine may.
  unexplained,
};

struct Declaration {
  /// These two are parts of the text.
  std::string_view name;
  std::string_view type;
  Role role{};
};

/// In all branches of the text's conditionals, and whether or not it compiles.
std::vector<Declaration> find_declarations(std::string_view text);

}  // namespace shadertool::lex
