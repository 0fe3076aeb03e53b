#pragma once

#include "diag/finding.hpp"
#include "manifest/libxml.hpp"

namespace shadertool::manifest {

struct WellFormed {
  /// The file's text in UTF-8, whatever it was saved in.
  FilePtr file;
  /// Null after a finding.
  LibxmlDocument tree;
};

/// Decodes and parses `raw` without entities or the network. Adds an `xml-syntax` finding for the first fault.
WellFormed parse_well_formed(const FilePtr& raw, Findings& findings);

}  // namespace shadertool::manifest
