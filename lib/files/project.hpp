#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "diag/finding.hpp"
#include "files/similar_paths.hpp"
#include "files/store.hpp"

namespace shadertool::files {

/// The outcome of reading a file that the input names.
struct Read {
  /// Null if it could not be read. Then `rule` and `problem` say why.
  FilePtr file;
  Rule rule = Rule::missing_file;
  std::string problem;
  /// Whether nothing of that name exists, so that a search may go on in another folder.
  bool absent = false;
  Stamp stamp = 0;
};

/// The only way to the user's files. It keeps reads inside the project, and records them all.
class Project {
 public:
  /// The project consists of the working directory, `home`, the git work tree around `home`, and `more_roots`.
  /// `store` must outlive it.
  Project(Store& store, const std::filesystem::path& home, const std::vector<std::filesystem::path>& more_roots);

  [[nodiscard]] const View& view() const { return store_.view(); }

  const Read& read(const std::filesystem::path& path, size_t limit);

  /// The file, or null after adding a finding at `named_at`.
  FilePtr read_or_report(const std::filesystem::path& path, size_t limit, const Span& named_at, Findings& findings);

  /// Adds a finding if the file could not be read, without reading it.
  void check_present(const std::filesystem::path& path, const Span& named_at, Findings& findings);

  /// The path to give to `Store::read_ahead`. Empty if it may not be read.
  std::optional<std::string> readable_ahead(const std::filesystem::path& path);

  /// Whether what `path` leads to may be read.
  [[nodiscard]] bool holds(const std::filesystem::path& path) const;

  /// The paths that were asked for since the last call, found or not, as findings show them.
  Stamps take_reads() { return std::exchange(recent_, {}); }

  /// Whether a folder through which a file was named leads elsewhere by now. No stamp of a file tells that.
  [[nodiscard]] bool has_moved_folder() const;

  /// Forgets what it knows about the disk, so that the next reads follow the store.
  void refresh();

 private:
  struct Folder {
    std::filesystem::path real_path;
    bool inside = false;
  };

  const Folder& resolve(const std::string& folder);
  [[nodiscard]] bool is_inside(const std::filesystem::path& real) const;
  /// Whether it is inside the project, provided that its last part is no link.
  bool is_in_own_folder(std::string_view shown);
  void note_route(std::string_view path);
  Read load(const std::string& shown, size_t limit);
  Finding report(const Read& failed, const std::filesystem::path& path, const Span& named_at);

  Store& store_;
  std::vector<std::filesystem::path> roots_;
  std::unordered_map<std::string, Folder> folders_;
  SimilarPaths similar_;
  /// By the path as it was asked for, each with the path that findings show.
  std::unordered_map<std::string, std::pair<std::string, Read>> reads_;
  Stamps recent_;
  /// Each folder as a path spells it, and where it led. Empty if nowhere.
  std::unordered_map<std::string, std::filesystem::path> routes_;
};

}  // namespace shadertool::files
