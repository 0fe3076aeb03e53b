#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "diag/finding.hpp"
#include "files/stamp.hpp"

namespace shadertool::files {

/// The outcome of reading a file that the input names.
struct Read {
  /// Null if it could not be read. Then `rule` and `problem` say why.
  FilePtr file;
  Rule rule = Rule::missing_file;
  std::string problem;
  /// Whether nothing of that name exists, so that a search may go on in another folder.
  bool absent = false;
};

/// The only way to the user's files. It keeps reads inside the project, reads each file once, and records them all.
class Project {
 public:
  /// The project consists of the working directory, `home`, the git work tree around `home`, and `more_roots`.
  Project(const std::filesystem::path& home, const std::vector<std::filesystem::path>& more_roots);

  const Read& read(const std::filesystem::path& path, size_t limit);

  /// The file, or null after adding a finding at `named_at`.
  FilePtr read_or_report(const std::filesystem::path& path, size_t limit, const Span& named_at, Findings& findings);

  /// Adds a finding if the file could not be read, without reading it.
  void check_present(const std::filesystem::path& path, const Span& named_at, Findings& findings);

  /// Whether what `path` leads to may be read.
  [[nodiscard]] bool holds(const std::filesystem::path& path) const;

  /// Every path that was asked for, found or not, as findings show it.
  [[nodiscard]] const Stamps& paths() const { return paths_; }

 private:
  struct Folder {
    std::filesystem::path real_path;
    bool inside = false;
  };

  const Folder& resolve(const std::filesystem::path& folder);
  [[nodiscard]] bool is_inside(const std::filesystem::path& real) const;
  Read load(const std::string& shown, size_t limit);
  Finding report(const Read& failed, const std::filesystem::path& path, const Span& named_at);
  std::string suggestion(const std::filesystem::path& missing);

  std::vector<std::filesystem::path> roots_;
  std::unordered_map<std::string, Folder> folders_;
  std::unordered_map<std::string, std::vector<std::string>> listings_;
  std::unordered_map<std::string, Read> reads_;
  Stamps paths_;
};

}  // namespace shadertool::files
