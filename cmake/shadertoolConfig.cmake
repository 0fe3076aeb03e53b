# Provides the targets shadertool::shadertool and shadertool::library, and the function shadertool_validate.
include(${CMAKE_CURRENT_LIST_DIR}/shadertoolTargets.cmake)

# shadertool_validate(TARGET MANIFEST [OPTION...])
#
# Checks MANIFEST before TARGET is built, and again only when a file that the check read has changed. If there is no
# such target, it becomes one that is part of the default build. Further arguments go to `shadertool validate`.
function(shadertool_validate target manifest)
  cmake_path(ABSOLUTE_PATH manifest BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  string(SHA1 hash "${manifest};${ARGN}")
  string(SUBSTRING ${hash} 0 8 hash)
  set(check ${target}_shaders_${hash})
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${check}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    # CMake reads the depfile itself, also when it runs under Make.
    COMMAND ${CMAKE_COMMAND} -E env --unset=MAKELEVEL
            $<TARGET_FILE:shadertool::shadertool> validate "${manifest}" --depfile "${stamp}.d" ${ARGN}
    COMMAND ${CMAKE_COMMAND} -E touch "${stamp}"
    DEPENDS "${manifest}" shadertool::shadertool
    DEPFILE "${stamp}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Validating ${manifest}"
    VERBATIM)
  add_custom_target(${check} DEPENDS "${stamp}")
  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  add_dependencies(${target} ${check})
endfunction()
