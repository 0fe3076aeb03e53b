#pragma once

#include "glsl/wording.hpp"

/// The words, the advice and the fix for a name that the compiler does not know.
namespace shadertool::glsl {

void describe_undeclared(Message& message, std::string_view name, const Situation& at, bool is_function);
void describe_unknown_type(Message& message, std::string_view name, const Situation& at);
void describe_unknown_member(Message& message, std::string_view name, const Situation& at);

}  // namespace shadertool::glsl
