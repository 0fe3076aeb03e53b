#include <iostream>
#include <shadertool.hpp>

int main(int argc, char** argv) {
  const shadertool::api::Result result = shadertool::api::validate({.paths = {argv + 1, argv + argc}});
  std::cout << result.text;
  return result.passes ? 0 : 1;
}
