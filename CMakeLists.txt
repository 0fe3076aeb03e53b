cmake_minimum_required(VERSION 3.25)
project(
  shadertool
  VERSION 0.1.0
  DESCRIPTION "Checks, reports, draws and translates a game's GLSL programs"
  LANGUAGES C CXX)

option(SHADERTOOL_TESTS "Build the tests" OFF)
option(SHADERTOOL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SHADERTOOL_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(SHADERTOOL_FETCH_GLSLANG "Build the pinned glslang even if the system has it" OFF)
option(SHADERTOOL_UNITY "Compile each folder as one file, which is several times quicker from scratch" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(lib)
add_subdirectory(cli)
if(SHADERTOOL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Install.cmake)
