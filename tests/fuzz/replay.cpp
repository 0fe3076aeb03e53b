#include <span>

#include "files/io.hpp"
#include "target.hpp"

int main(int argc, char** argv) {
  require(argc > 1);
  for (const char* path : std::span(argv + 1, argv + argc)) {
    const auto contents = shadertool::files::read_regular_file(path, SIZE_MAX);
    require(!contents.error);
    exercise(contents.bytes);
  }
}
