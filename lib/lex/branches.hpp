#pragma once

#include "lex/tokens.hpp"

namespace shadertool::lex {

/// The offsets, in order, of the `#if`, `#elif` and `#else` lines whose branch some variant ought to compile. It leaves
/// out include guards, `#if 0`, a lone `#error`, and tests of the language or an extension. `directive_tokens` are
/// those of `text`.
std::vector<size_t> switched_branches(std::string_view text, std::span<const Token> directive_tokens);

/// Whether a macro is one that the language or an extension defines.
bool is_language_macro(std::string_view name);

}  // namespace shadertool::lex
