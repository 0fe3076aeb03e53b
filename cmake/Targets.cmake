# How the project's own targets are built.

function(shadertool_configure target)
  # Aggregates are often initialized in part on purpose; their other members have defaults.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-missing-field-initializers -fno-semantic-interposition)
  target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
  # -O3 takes longer to build, and runs no faster.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHADERTOOL_UNITY} UNITY_BUILD_BATCH_SIZE 0)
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

function(shadertool_optimize_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

# Makes the folder lib/<name> the target shadertool_<name>. USES names the other folders that it may include, and any
# other include fails the build. VENDORS are linked privately.
function(shadertool_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;VENDORS")
  set(libraries "")
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET shadertool_${used})
      message(FATAL_ERROR "lib/${name} cannot use lib/${used}, which does not stand before it")
    endif()
    list(APPEND libraries shadertool_${used})
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
  set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${name}.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name} "-DALLOWED=${name};${arg_USES}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
    DEPENDS ${sources} ${check}
    COMMENT "Checking the includes of lib/${name}"
    VERBATIM)
  add_custom_target(shadertool_${name}_includes DEPENDS ${name}.checked)
  add_library(shadertool_${name} STATIC ${sources})
  add_dependencies(shadertool_${name} shadertool_${name}_includes)
  target_include_directories(shadertool_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(shadertool_${name} PUBLIC ${libraries} shadertool::fmt PRIVATE ${arg_VENDORS})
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
