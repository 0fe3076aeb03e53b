#pragma once

#include "files/project.hpp"
#include "model/manifest.hpp"
#include "workspace/resources.hpp"

namespace shadertool::workspace {

/// The text files that a `<source>` matches.
struct SourceFiles {
  std::vector<FilePtr> files;
  /// What is wrong with it, such as that it matches nothing.
  Findings findings;
  /// Its files, and the folders in which a new file would count.
  files::Stamps reads;
};

/// It leaves out what has the names of uniforms without setting any: shaders, manifests and this tool's own outputs.
SourceFiles find_source_files(const FileRef& source, files::Project& project, Resources& resources);

}  // namespace shadertool::workspace
