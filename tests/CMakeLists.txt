find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

get_property(modules GLOBAL PROPERTY SHADERTOOL_MODULES)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(shadertool_tests ${sources})
target_include_directories(shadertool_tests PRIVATE .)
target_link_libraries(shadertool_tests PRIVATE ${modules} glm::glm GTest::gmock GTest::gtest_main
                                               nlohmann_json::nlohmann_json shadertool::gl_headers shadertool::pugixml rapidcheck)
target_compile_definitions(shadertool_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
shadertool_configure(shadertool_tests)
# The tests spend their time in the tool, so optimizing them would only slow the build.
target_compile_options(shadertool_tests PRIVATE -O0)
set_target_properties(shadertool_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

add_executable(unruly_worker workers/unruly_worker.cpp)
target_link_libraries(unruly_worker PRIVATE shadertool_workers)
shadertool_configure(unruly_worker)

add_dependencies(shadertool_tests shadertool unruly_worker)
gtest_discover_tests(shadertool_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

add_test(NAME Layers.AreEnforced COMMAND ${CMAKE_COMMAND} -DCHECK=${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
                                         -DLIB=${PROJECT_SOURCE_DIR}/lib -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

# Without libFuzzer, each target is built with a main that replays the files it is given.
add_custom_target(fuzzers)
foreach(name host logs manifest source values)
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
target_link_libraries(install_example PRIVATE shadertool_api)
target_include_directories(install_example PRIVATE ${PROJECT_SOURCE_DIR}/lib/api)
shadertool_configure(install_example)
