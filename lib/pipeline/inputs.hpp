#pragma once

#include <map>
#include <set>

#include "files/project.hpp"
#include "model/outcome.hpp"
#include "pipeline/options.hpp"

namespace shadertool::pipeline {

/// Turns the paths of the command line into shaders, each with its settings and engine worked out.
class Inputs {
 public:
  /// Throws `Refusal` for a path that is not there. `options` must outlive it.
  explicit Inputs(const Options& options);

  /// Adds the selected shaders of every manifest, and the findings outside them.
  void add_manifests(Outcome& outcome);
  /// Adds the loose files that no manifest has reached, so call it after the manifests' programs are assembled.
  void add_loose_files(Outcome& outcome);

  /// The files that the shader with this index may read.
  [[nodiscard]] files::Project& project_of(size_t shader) const { return *project_of_.at(shader); }
  /// Every path that was read or looked for, sorted.
  [[nodiscard]] std::vector<std::string> paths() const;

 private:
  files::Project& project_in(const std::filesystem::path& folder);
  bool takes_next_turn();
  void add_manifest(const std::filesystem::path& path, Outcome& outcome);
  void add_loose_file(const std::filesystem::path& path, Outcome& outcome);
  void add_shader(Shader shader, const Settings& defaults, files::Project& project, Outcome& outcome);
  std::shared_ptr<const Engine> find_engine(const FileRef& reference, files::Project& project, Findings& findings);

  const Options& options_;
  std::vector<std::filesystem::path> manifests_;
  std::vector<std::filesystem::path> loose_files_;
  std::map<std::filesystem::path, files::Project> projects_;
  std::vector<files::Project*> project_of_;
  std::map<std::filesystem::path, std::pair<std::shared_ptr<const Engine>, Findings>> engines_;
  /// The files of all entries, selected or not.
  std::set<std::string> listed_files_;
  std::vector<std::string> names_;
  size_t turn_ = 0;
  bool any_match_ = false;
};

}  // namespace shadertool::pipeline
