find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

get_property(modules GLOBAL PROPERTY SHADERTOOL_MODULES)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(shadertool_tests ${sources})
target_include_directories(shadertool_tests PRIVATE .)
target_link_libraries(shadertool_tests PRIVATE ${modules} fmt::fmt glm::glm GTest::gmock GTest::gtest_main
                                               nlohmann_json::nlohmann_json PkgConfig::epoxy pugixml::pugixml rapidcheck)
target_compile_definitions(shadertool_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
# The tests spend their time in the tool, so optimizing them would only slow the build.
target_compile_options(shadertool_tests PRIVATE -O0)
shadertool_configure(shadertool_tests)
add_dependencies(shadertool_tests shadertool)
gtest_discover_tests(shadertool_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

# Without libFuzzer, each target is built with a main that replays the files it is given.
add_custom_target(fuzzers)
foreach(name logs manifest source values)
  add_executable(fuzz_${name} fuzz/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${modules})
  shadertool_configure(fuzz_${name})
  if(SHADERTOOL_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE fuzz/replay.cpp)
  endif()
  add_dependencies(fuzzers fuzz_${name})
  file(GLOB inputs CONFIGURE_DEPENDS fuzz/inputs/${name}/*)
  add_test(NAME Fuzz.${name} COMMAND fuzz_${name} ${inputs})
endforeach()

# tests/install/run builds this against the installed package. Here it only gives the linters its flags.
add_library(install_example OBJECT install/game/main.cpp)
target_link_libraries(install_example PRIVATE shadertool_pipeline)
shadertool_configure(install_example)
