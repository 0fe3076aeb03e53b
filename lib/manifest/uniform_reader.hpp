#pragma once

#include "manifest/document.hpp"
#include "model/manifest.hpp"

namespace shadertool::manifest {

/// The entries of a `<shader_uniforms>` that fits the schema. An entry with a fault of its own is kept, since it still
/// counts as setting its uniform; one that repeats a name is not.
std::vector<UniformEntry> read_uniforms(const Document& document, pugi::xml_node list, Findings& findings);

}  // namespace shadertool::manifest
