#pragma once

#include "driver/driver.hpp"
#include "model/build.hpp"

namespace shadertool::pipeline {

/// Builds `program` with the driver, and merges its verdict into glslang's `result`: one message for one fault, and a
/// note where only one of the two objects. Units from `own_units` on are stand-ins.
void add_second_opinion(driver::Driver& driver, const ProgramText& program, size_t own_units,
                        const std::vector<std::vector<std::string>>& unknown_to_glslang, BuildResult& result);

}  // namespace shadertool::pipeline
