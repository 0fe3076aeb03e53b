#pragma once

#include "driver/driver.hpp"
#include "driver/gl_program.hpp"
#include "model/build.hpp"

namespace shadertool::pipeline {

struct DriverAnswer {
  /// Empty if the program could not be put to the driver.
  std::optional<driver::Verdict> verdict;
  /// The language that the driver lacks, if that is why.
  std::string lack;
};

DriverAnswer ask_driver(driver::Driver& driver, const ProgramText& program);

/// Merges the driver's answer into glslang's `result`: one message for one fault, and a note where only one of the two
/// objects. `unknown_to_glslang` lists extensions for each unit of the user's; the units after those are stand-ins.
void add_second_opinion(const DriverAnswer& answer, const driver::Driver& driver, const ProgramText& program,
                        const std::vector<std::vector<std::string>>& unknown_to_glslang, BuildResult& result);

}  // namespace shadertool::pipeline
