# cmake -DFOLDER=<path> -DALLOWED=<names> -P: fails if a file below FOLDER includes a folder that is not ALLOWED.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE sources ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(source IN LISTS sources)
  file(STRINGS ${source} includes REGEX "^#include \".*/")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/]*)/.*" "\\1" used "${include}")
    if(NOT used IN_LIST ALLOWED)
      message(SEND_ERROR "${source} includes lib/${used}, which lib/CMakeLists.txt does not let it use")
    endif()
  endforeach()
endforeach()
