# Each folder may include those of its USES, which stand above it here. docs/architecture.md says what each is for.

# What all the others use.
shadertool_module(base VENDORS cereal::cereal shadertool::utfcpp shadertool::xxhash)
shadertool_module(diag USES base VENDORS shadertool::utfcpp)
shadertool_module(model USES base diag)
shadertool_module(files USES base diag VENDORS Threads::Threads shadertool::xxhash)
shadertool_module(json USES base diag VENDORS shadertool::rapidjson shadertool::utfcpp)
set(common base diag model files)

# Code on plain values, for either kind of process.
shadertool_module(lex USES base diag model)
shadertool_module(heuristics USES base model lex)
shadertool_module(stand_in USES base model heuristics)
shadertool_module(link USES base model lex)
shadertool_module(verdict USES base diag model lex heuristics)
shadertool_module(workers USES base files)

# What runs in workers.
shadertool_module(glsl USES base diag model lex verdict VENDORS shadertool::glslang)
shadertool_module(driver USES ${common} verdict VENDORS shadertool::gl_headers ${CMAKE_DL_LIBS})
shadertool_module(render USES base diag model lex heuristics stand_in driver
                  VENDORS glm::glm shadertool::gl_headers shadertool::zlib shadertool_codecs)
shadertool_module(translate USES base diag model lex stand_in glsl
                  VENDORS ${spirv_tools} spirv-cross-msl spirv-cross-hlsl spirv-cross-glsl spirv-cross-core)
shadertool_module(protocol USES model verdict glsl render translate VENDORS cereal::cereal)
shadertool_module(jobs USES ${common} lex stand_in link verdict workers glsl driver render translate protocol)

# What runs in the parent.
shadertool_module(manifest USES ${common} VENDORS Iconv::Iconv shadertool::libxml2 shadertool::pugixml)
shadertool_module(host USES base diag model lex)
shadertool_module(source USES ${common} lex host)
shadertool_module(outcome USES base model source verdict)
shadertool_module(rules USES base model heuristics outcome)
shadertool_module(application USES base diag model lex heuristics host source outcome rules)
shadertool_module(survey USES ${common} lex heuristics host source outcome application)
shadertool_module(baseline USES base files json outcome)
shadertool_module(changes USES base model lex outcome rules)
shadertool_module(cache USES base files)
shadertool_module(workspace
                  USES ${common} lex heuristics verdict workers driver render protocol manifest host source outcome rules
                       application baseline cache)
shadertool_module(report USES ${common} json translate outcome rules changes)
shadertool_module(outputs USES base files VENDORS shadertool::pugixml)
shadertool_module(init USES ${common} lex manifest outcome rules application survey workspace)
shadertool_module(commands USES ${common} render translate manifest outcome rules baseline changes cache workspace report
                  outputs)
shadertool_module(editor USES ${common} lex heuristics workers protocol manifest host source outcome rules application
                              baseline cache workspace report)
shadertool_module(lsp USES ${common} json workspace report editor VENDORS shadertool::utfcpp)
shadertool_module(api USES workspace report VENDORS ${CMAKE_DL_LIBS})

# It derives from classes that glslang builds without RTTI.
target_compile_options(shadertool_glsl PRIVATE -fno-rtti)
# These spend their time in glslang, the driver or the system, so more optimization would only slow the build.
shadertool_optimize_lightly(shadertool_changes shadertool_commands shadertool_driver shadertool_init shadertool_outputs shadertool_survey
                            shadertool_translate shadertool_editor shadertool_lsp)

# Unoptimized, tracing the test pictures would take seconds.
target_compile_options(shadertool_render PRIVATE $<$<CONFIG:Debug>:-O1>)

target_compile_definitions(shadertool_report PRIVATE SHADERTOOL_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH library_to_binary ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR}/shadertool)
target_compile_definitions(shadertool_api PRIVATE SHADERTOOL_LIBRARY_TO_BINARY="${library_to_binary}")

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.xsd)
file(GLOB engines CONFIGURE_DEPENDS manifest/engines/*.xml)
shadertool_embed(shadertool_manifest schemas ${schemas})
shadertool_embed(shadertool_manifest engines ${engines})
shadertool_embed(shadertool_report gallery ${CMAKE_CURRENT_SOURCE_DIR}/report/gallery.html)
