#pragma once

#include "manifest/document.hpp"
#include "model/manifest.hpp"

namespace shadertool::manifest {

Preview read_preview(const Document& document, pugi::xml_node element);

/// The rules for a `<preview>` that XML Schema cannot state.
Findings check_preview(const Document& document, pugi::xml_node element);

}  // namespace shadertool::manifest
