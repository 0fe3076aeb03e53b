#pragma once

#include <map>
#include <set>

#include "files/project.hpp"
#include "outcome/outcome.hpp"
#include "workspace/branch_tally.hpp"
#include "workspace/presets.hpp"
#include "workspace/resources.hpp"
#include "workspace/sought_files.hpp"
#include "workspace/unlisted_files.hpp"

namespace shadertool::workspace {

/// A shader that the inputs have, whether `--shader` and `--shard` select it or not.
struct Listing {
  /// Its manifest, or the loose file.
  std::filesystem::path source;
  std::string name;
  bool selected = false;
};

/// A shader that is not selected, but shares the application with those that are.
struct Bystander {
  Shader shader;
  files::Project* project = nullptr;
  /// The files of its programs.
  files::Stamps reads;
};

/// A shader that is not selected, but whose output the preview of one that is needs.
struct Supplier {
  Shader shader;
  files::Project* project = nullptr;
  std::vector<EngineUniform> preset_uniforms;
};

/// Turns the paths of the command line into shaders, each with its settings and engine worked out.
class Inputs {
 public:
  /// Throws `Refusal` for a path that is not there. `resources` and `outcome`, which it fills, must outlive it.
  /// `unsaved` is taken for what the one path holds, whatever is there.
  Inputs(Resources& resources, Outcome& outcome, const std::vector<std::filesystem::path>& paths,
         std::optional<Manifest> unsaved);

  /// Adds the selected shaders of every manifest, and the findings outside them.
  void add_manifests();
  /// Adds the files that no manifest reaches so far: as the shaders that read them in a manifest above, or else loose.
  /// `assembled` are the files that the manifests' programs read.
  void add_loose_files(const files::Stamps& assembled);
  [[nodiscard]] bool has_loose_files() const { return !loose_files_.empty(); }

  /// The files that the shader with this index may read.
  [[nodiscard]] files::Project& project_of(size_t shader) const { return *project_of_.at(shader); }
  /// The paths that were read or looked for to learn which shaders there are.
  [[nodiscard]] const files::Stamps& reads() const { return reads_; }
  [[nodiscard]] bool has_moved_folder() const;
  /// Makes the next reads see what has changed on disk.
  void refresh();

  /// In order. The selected ones are the shaders of the outcome.
  [[nodiscard]] const std::vector<Listing>& listings() const { return listings_; }
  [[nodiscard]] std::deque<Bystander>& bystanders() { return bystanders_; }
  [[nodiscard]] std::deque<Supplier>& suppliers() { return suppliers_; }
  [[nodiscard]] const std::deque<Supplier>& suppliers() const { return suppliers_; }
  [[nodiscard]] const BranchTally& bystanders_branches() const { return bystanders_branches_; }
  [[nodiscard]] const UnlistedFiles& unlisted_files() const { return unlisted_files_; }
  /// What the presets of its engine set for the shader with this index.
  [[nodiscard]] const std::vector<EngineUniform>& preset_uniforms(size_t shader) const {
    return preset_uniforms_.at(shader);
  }
  /// The manifests and the loose files that were read, or should have been.
  [[nodiscard]] const std::vector<std::filesystem::path>& sources() const { return sources_; }
  /// The places where a silenced error kept shaders from being read at all.
  [[nodiscard]] const std::vector<Span>& silently_unread() const { return silently_unread_; }
  /// Whether any entry, selected or not, breaks the schema, so that its names are not known.
  [[nodiscard]] bool has_unread_entry() const { return has_unread_entry_; }
  /// Whether `--shader` takes in a shader of this name.
  [[nodiscard]] bool matches(const std::string& name) const;
  /// Throws `Refusal` if it has taken in none.
  void refuse_empty_selection() const;

 private:
  files::Project& project_in(const std::filesystem::path& folder);
  bool takes_next_turn();
  void add_folder(const std::filesystem::path& folder);
  void add_path(const std::filesystem::path& path);
  bool is_unseen(const std::filesystem::path& path);
  [[nodiscard]] bool seeks_manifests() const {
    return options_.finds_manifests && !options_.stage && has_loose_files();
  }
  /// With `sought`, it selects only the shaders that read one of those files.
  void add_manifest(const std::filesystem::path& path, SoughtFiles* sought = nullptr);
  /// It clears the findings of a manifest that has nothing to do with the files.
  std::vector<bool> select_readers(Manifest& manifest, const Settings& defaults, files::Project& project,
                                   SoughtFiles& sought);
  void add_loose_file(const std::filesystem::path& path);
  /// Adds the findings outside any shader. `hiding` are those of them that keep shaders from being read.
  void add_findings(Findings findings, const Findings& hiding, const std::vector<Rule>& allowed);
  std::vector<EngineUniform> presets_of(const Shader& shader, files::Project& project);
  void add_shader(Shader shader, files::Project& project);
  void add_bystander(Shader shader, files::Project& project);
  Shader configured(Shader shader, const Settings& defaults, files::Project& project);
  std::shared_ptr<const Engine> find_engine(const FileRef& reference, files::Project& project, Findings& findings);

  Resources& resources_;
  const Options& options_;
  const files::View& view_;
  Outcome& outcome_;
  std::optional<Manifest> unsaved_;
  files::Stamps reads_;
  std::set<std::filesystem::path> seen_;
  std::vector<std::filesystem::path> manifests_;
  std::vector<std::filesystem::path> loose_files_;
  std::vector<std::filesystem::path> sources_;
  std::vector<Listing> listings_;
  std::deque<Bystander> bystanders_;
  std::deque<Supplier> suppliers_;
  BranchTally bystanders_branches_;
  UnlistedFiles unlisted_files_;
  std::map<std::pair<std::filesystem::path, std::string>, Presets> presets_;
  std::vector<std::vector<EngineUniform>> preset_uniforms_;
  std::vector<Span> silently_unread_;
  std::map<std::filesystem::path, files::Project> projects_;
  std::vector<files::Project*> project_of_;
  std::map<std::filesystem::path, std::pair<std::shared_ptr<const Engine>, Findings>> engines_;
  size_t turn_ = 0;
  bool has_unread_entry_ = false;
};

}  // namespace shadertool::workspace
