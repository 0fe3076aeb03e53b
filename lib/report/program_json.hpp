#pragma once

#include "outcome/outcome.hpp"
#include "report/json_writer.hpp"

namespace shadertool::report {

/// One element of a report's `programs`.
void write_program(JsonWriter& json, const Shader& shader, const Program& program);

}  // namespace shadertool::report
