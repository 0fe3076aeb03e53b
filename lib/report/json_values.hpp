#pragma once

#include <nlohmann/json.hpp>

#include "model/outcome.hpp"

namespace shadertool::report {

using Json = nlohmann::ordered_json;

/// Indented, with bytes that are not UTF-8 replaced, and in ASCII so that no control character reaches a terminal.
std::string dump(const Json& value);

/// Adds `file`, `line` and `column` to `object`.
void add_place(Json& object, const Span& span);

Json program_json(const Shader& shader, const Program& program);

}  // namespace shadertool::report
