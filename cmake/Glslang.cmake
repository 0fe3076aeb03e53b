# Defines shadertool::glslang. lib/glsl derives from glslang's parser and walks its tree, so it needs the internal
# headers of one exact release: the system's package if it is that release and has them, else a build of its own.
set(glslang_release 12.0.0)

add_library(shadertool::glslang INTERFACE IMPORTED GLOBAL)
# The release's own build defines these, and they change the layout of its types.
target_compile_definitions(shadertool::glslang INTERFACE ENABLE_HLSL ENABLE_OPT=0)

if(NOT SHADERTOOL_FETCH_GLSLANG)
  find_package(SPIRV-Tools-opt QUIET)
  find_package(SPIRV-Tools-link QUIET)
  find_package(glslang ${glslang_release} EXACT CONFIG QUIET)
endif()
if(glslang_FOUND AND NOT SHADERTOOL_FETCH_GLSLANG)
  get_target_property(glslang_includes glslang::glslang INTERFACE_INCLUDE_DIRECTORIES)
endif()

if(EXISTS "${glslang_includes}/glslang/MachineIndependent/ParseHelper.h")
  target_link_libraries(shadertool::glslang INTERFACE glslang::SPIRV glslang::glslang-default-resource-limits)
  # The sources keep SPIRV/ beside glslang/, and the package keeps it inside.
  target_include_directories(shadertool::glslang INTERFACE ${glslang_includes}/glslang)
else()
  include(FetchContent)
  FetchContent_Declare(
    glslang
    URL https://github.com/KhronosGroup/glslang/archive/refs/tags/${glslang_release}.tar.gz
    URL_HASH SHA256=7cb45842ec1d4b6ea775d624c3d2d8ba9450aa416b0482b0cc7e4fdd399c3d75
    DOWNLOAD_EXTRACT_TIMESTAMP ON
    SYSTEM)
  block(PROPAGATE glslang_SOURCE_DIR)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    set(CMAKE_CXX_STANDARD 17)
    # The release counts on other headers to bring <cstdint>, which those of GCC 13 no longer do.
    string(APPEND CMAKE_CXX_FLAGS " -w -include cstdint")
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    set(SKIP_GLSLANG_INSTALL ON)
    foreach(extra BUILD_EXTERNAL ENABLE_CTEST ENABLE_GLSLANG_BINARIES ENABLE_OPT ENABLE_PCH ENABLE_SPVREMAPPER)
      set(${extra} OFF)
    endforeach()
    FetchContent_MakeAvailable(glslang)
  endblock()
  target_link_libraries(shadertool::glslang INTERFACE SPIRV glslang-default-resource-limits)
  target_include_directories(shadertool::glslang INTERFACE ${glslang_SOURCE_DIR})
endif()
