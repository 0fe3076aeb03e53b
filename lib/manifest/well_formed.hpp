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

/// The text in UTF-8. Null, after a finding, if it is not in the encoding that it claims.
FilePtr decode(const FilePtr& raw, Findings& findings);

/// Decodes and parses `raw` without entities or the network. Adds an `xml-syntax` finding for the first fault.
WellFormed parse_well_formed(const FilePtr& raw, Findings& findings);

}  // namespace shadertool::manifest
