#pragma once

#include "host/literal.hpp"
#include "lex/tokens.hpp"

namespace shadertool::host {

/// Takes any bytes. A literal is one token, prefix and all. A character, a regular expression and a literal that is
/// never closed each count as a number. In HTML, a script that holds a shader reads as `id = "text";`.
std::vector<lex::Token> host_tokens(const Syntax& syntax, std::string_view text);

/// `token` is a string among the tokens of `text`.
Literal literal_of(const Syntax& syntax, std::string_view text, const lex::Token& token);

}  // namespace shadertool::host
