#pragma once

#include "host/facts.hpp"
#include "host/variables.hpp"

namespace shadertool::host {

/// A string, with all that is joined to it.
struct StringUse {
  Stretch tokens;
  /// Its index among the mentions, unless it can be no name.
  std::optional<std::uint32_t> mention;
};

/// Adds the mentions of a file and the declarations of the GLSL in it. Returns its strings, in order.
std::vector<StringUse> add_mentions(const Code& code, const Variables& variables, Facts& facts);

/// Where a token stands in its file.
inline Range range_of(const lex::Token& token) {
  return {static_cast<std::uint32_t>(token.offset), static_cast<std::uint32_t>(token.text.size())};
}

/// Such as `u_tint` and `uTint`.
bool has_uniform_prefix(std::string_view name);

/// Whether the last word of a name, such as `blurProgram_`, says that it is a shader or holds uniforms.
bool is_named_like_shader(std::string_view name);

}  // namespace shadertool::host
