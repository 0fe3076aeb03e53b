cmake_minimum_required(VERSION 3.20)
project(game CXX)

find_package(shadertool 0.1 REQUIRED)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE shadertool::library)
shadertool_validate(game gfx/shaders.xml --strict)
