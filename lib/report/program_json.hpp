#pragma once

#include "json/writer.hpp"
#include "outcome/outcome.hpp"

namespace shadertool::report {

/// One element of a report's `programs`.
void write_program(JsonWriter& json, const Shader& shader, const Program& program);

}  // namespace shadertool::report
