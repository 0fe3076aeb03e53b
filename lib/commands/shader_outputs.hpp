#pragma once

#include "outputs/folder.hpp"
#include "workspace/check.hpp"

namespace shadertool::commands {

/// Gathers what a command makes for each shader of a run, and then brings its folder up to date in one go: earlier
/// outputs of these shaders, and of those that are gone, give way, and those of all other shaders stay.
class ShaderOutputs {
 public:
  /// A program that gets files of its own. The label is empty for the one that goes by the shader's bare name.
  struct Labelled {
    size_t shader = 0;
    std::string label;
  };

  /// Gives the bytes of one of the folder's files.
  using Reader = std::function<std::string(const std::string& name)>;
  /// Makes the files that belong to no one shader, from the entries of all shaders that the folder is to hold.
  using IndexWriter =
      std::function<outputs::Contents(const std::vector<std::string_view>& entries, const Reader& read)>;

  /// `check` must outlive it.
  ShaderOutputs(workspace::Check& check, std::filesystem::path folder, std::string kind);

  /// A file stem for each program. It does not depend on which shaders are selected, or build.
  [[nodiscard]] std::vector<std::string> stems_of(const std::vector<Labelled>& programs) const;

  /// Returns the path that the file will have, as findings show it.
  std::string add_file(size_t shader, const std::string& name, std::string bytes);
  void add_to_entry(size_t shader, std::string_view text) { items_.at(shader).entry += text; }

  /// Call it once the run is finished. Throws, with nothing written, rather than touch an input or a user's file.
  void write(const IndexWriter& write_index) &&;

 private:
  /// Takes out the items that this run replaces, and those whose shader is gone.
  void retire(std::vector<outputs::Item>& items) const;

  workspace::Check& check_;
  std::filesystem::path folder_;
  std::string kind_;
  /// How the ledger spells each manifest and loose file of the run.
  std::map<std::filesystem::path, std::string> sources_;
  /// One for each shader of the run.
  std::vector<outputs::Item> items_;
  outputs::Contents contents_;
};

}  // namespace shadertool::commands
