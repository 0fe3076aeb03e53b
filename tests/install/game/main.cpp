#include <iostream>

#include "pipeline/validate.hpp"
#include "report/formats.hpp"

int main(int argc, char** argv) {
  const shadertool::Outcome outcome = shadertool::pipeline::validate({.paths = {argv + 1, argv + argc}});
  std::cout << shadertool::report::text(outcome, {});
  return outcome.passes(false) ? 0 : 1;
}
