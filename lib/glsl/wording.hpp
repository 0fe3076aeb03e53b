#pragma once

#include "glsl/builtins.hpp"
#include "glsl/parsed_unit.hpp"
#include "glsl/repairs.hpp"

/// Plain words for glslang's errors.
namespace shadertool::glsl {

/// Where the parser stands when it complains.
struct Situation {
  const ParsedUnit& unit;
  size_t token;
  glslang::TSymbolTable& scope;
  const Builtins& builtins;
};

/// The token that the complaint is about. glslang's own position, `reported`, is often a few tokens later.
size_t token_of(const Complaint& complaint, size_t reported, const lex::TokenIndex& tokens);

Message describe(const Complaint& complaint, const Situation& situation);

/// For a breach of Appendix A of GLSL ES 1.00.
Message describe_restriction(const Complaint& complaint, const ParsedUnit& unit, size_t token);

}  // namespace shadertool::glsl
