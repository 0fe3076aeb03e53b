add_executable(shadertool arguments.cpp commands.cpp main.cpp terminal.cpp)
target_link_libraries(shadertool PRIVATE shadertool_pipeline shadertool_report CLI11::CLI11 fmt::fmt)
set_target_properties(shadertool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
shadertool_configure(shadertool)
