# How the project's own targets are built.

function(shadertool_configure target)
  # Aggregates are often initialized in part on purpose; their other members have defaults.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-missing-field-initializers -fno-semantic-interposition)
  target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
  # The cache is keyed on it, and not every linker writes one unasked.
  target_link_options(${target} PRIVATE LINKER:--build-id=sha1)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # When it optimizes, GCC 12 misreads string concatenation and the clean-up of nested aggregates.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  if(SHADERTOOL_SANITIZE)
    # glslang is built without RTTI, which the vptr check needs.
    set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers})
    target_link_options(${target} PRIVATE ${sanitizers})
  endif()
  if(SHADERTOOL_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Makes the folder lib/<name> the target shadertool_<name>. USES names other folders; VENDORS are linked privately.
function(shadertool_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;VENDORS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(TRANSFORM arg_USES PREPEND shadertool_)
  add_library(shadertool_${name} STATIC ${sources})
  target_include_directories(shadertool_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(shadertool_${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_VENDORS})
  shadertool_configure(shadertool_${name})
  set_property(GLOBAL APPEND PROPERTY SHADERTOOL_MODULES shadertool_${name})
endfunction()

# Writes <name>.inc for `target` to include: a {"stem", text} pair for each further argument.
function(shadertool_embed target name)
  set(pairs "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path STEM LAST_ONLY stem)
    file(READ ${path} text)
    string(APPEND pairs "{\"${stem}\", R\"embedded(${text})embedded\"sv},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "@pairs@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
