#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/project.hpp"
#include "model/manifest.hpp"
#include "survey/engines.hpp"
#include "survey/symbols.hpp"

/// Finds the GLSL in a tree that has no manifest yet. It reads only tokens; the compilers judge its proposals.
namespace shadertool::survey {

/// A GLSL file, or one string of a host file.
struct Source {
  FileRef file;
  /// Empty for a library, which has no `main`.
  std::optional<Stage> stage;
  /// The name without what tells the stage.
  std::string stem;
  /// Its folder, without components that only tell the stage.
  std::filesystem::path folder;
  /// For a file that holds several stages, the macro that selects this one.
  std::string selector;
  bool is_combined = false;
  /// Whether it is a string in host code; what holds that, and whether that name says more than its stage.
  bool is_embedded = false;
  std::string variable;
  bool has_own_name = false;
  /// Where that string starts.
  size_t offset = 0;

  /// The engine whose `main` calls it, if it has none of its own.
  const Engine* caller = nullptr;
  /// These take in the files that it includes.
  Symbols symbols;

  [[nodiscard]] std::string title() const;
};

struct Unplaced {
  std::string file;
  std::string reason;
};

struct Scan {
  std::vector<Source> sources;
  /// The folders that some `#include` needs, and the files that some `#include` reaches.
  std::vector<FileRef> include_dirs;
  Names included;
  /// The engine's own, if files seem to be included with one.
  std::string include_directive;
  std::vector<Unplaced> unplaced;
  /// The application's own code and data.
  std::vector<FilePtr> code;
};

/// It leaves out what `ignore` covers.
Scan scan_tree(const std::filesystem::path& root, files::Project& project, const KnownEngines& engines,
               const std::vector<FileRef>& ignore);

}  // namespace shadertool::survey
