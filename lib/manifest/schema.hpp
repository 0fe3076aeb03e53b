#pragma once

#include "manifest/document.hpp"
#include "manifest/libxml.hpp"

namespace shadertool::manifest {

struct SchemaFaults {
  Document::Faults by_entry;
  bool wrong_root = false;
};

/// Validates `tree` and words each fault plainly. `document` is the same file, and supplies the places.
/// Edits `tree` on the way.
SchemaFaults check_schema(xmlDoc& tree, const Document& document, std::string_view xsd);

}  // namespace shadertool::manifest
