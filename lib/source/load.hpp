#pragma once

#include <span>

#include "diag/mapped_text.hpp"
#include "model/manifest.hpp"

namespace shadertool::source {

/// The text of a GLSL file. Past a BOM, which is a finding, it goes on. Empty, after a finding, if it is not text.
std::optional<MappedText> decode_glsl(const FilePtr& file, const ProvenancePtr& provenance, Findings& findings);

/// The same for a file that the manifest names, which may be host code with the GLSL in a string.
std::optional<MappedText> extract_glsl(const FilePtr& file, const FileRef& reference, std::span<const Define> defines,
                                       Findings& findings);

}  // namespace shadertool::source
