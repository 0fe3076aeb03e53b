#pragma once

#include <nlohmann/json.hpp>

#include "model/outcome.hpp"

namespace shadertool::report {

using Json = nlohmann::ordered_json;

/// Indented, with bytes that are not UTF-8 replaced, and in ASCII so that no control character reaches a terminal.
std::string dump(const Json& value);

/// An empty object with room for every field that any has. An ordered object copies all its values when it grows.
Json roomy_object();

/// Adds `file`, `line` and `column` to `object`.
void add_place(Json& object, const Span& span);

Json program_json(const Shader& shader, const Program& program);

}  // namespace shadertool::report
