# The installed tree, the CMake package, and CPack's .deb and tarball.

# The shared library for users. It exports lib/api, and hides the rest.
add_library(shadertool_library SHARED $<TARGET_OBJECTS:shadertool_api>)
target_link_libraries(shadertool_library PRIVATE shadertool_api)
target_link_options(shadertool_library PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(shadertool_library INTERFACE cxx_std_20)
target_include_directories(shadertool_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/shadertool>)
set_target_properties(
  shadertool_library
  PROPERTIES OUTPUT_NAME shadertool
             EXPORT_NAME library
             VERSION ${PROJECT_VERSION}
             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
shadertool_configure(shadertool_library)

install(TARGETS shadertool shadertool_library EXPORT shadertool)
install(FILES lib/api/shadertool.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/shadertool)

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/shadertool)
write_basic_package_version_file(shadertoolConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT shadertool NAMESPACE shadertool:: FILE shadertoolTargets.cmake DESTINATION ${package})
install(FILES cmake/shadertoolConfig.cmake ${PROJECT_BINARY_DIR}/shadertoolConfigVersion.cmake DESTINATION ${package})

install(DIRECTORY schemas lib/manifest/engines DESTINATION ${CMAKE_INSTALL_DATADIR}/shadertool)
install(FILES docs/shadertool.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cli/completion/shadertool.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME shadertool)
install(FILES cli/completion/shadertool.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
        RENAME _shadertool)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING PATTERN *.md PATTERN *.png PATTERN broken EXCLUDE)

# The libraries that end up inside the binary need their license texts beside it. Debian's packages carry them.
foreach(vendor glslang-dev libcereal-dev libcli11-dev libfmt-dev libglm-dev liblzma-dev libpugixml-dev
               libspirv-cross-c-shared-dev libstb-dev libtinyobjloader-dev libutfcpp-dev libxml2-dev libxxhash-dev
               rapidjson-dev spirv-tools zlib1g-dev)
  file(REAL_PATH /usr/share/doc/${vendor}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${vendor}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shadertool maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It checks a manifest of shader programs against their GLSL, with glslang and\na real driver, before they reach a GPU.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
