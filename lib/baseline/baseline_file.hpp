#pragma once

#include <filesystem>
#include <set>

#include "baseline/records.hpp"

namespace shadertool::baseline {

/// The first member of the file. Its value is the format's version.
inline constexpr std::string_view format_key = "shadertool_baseline";

struct BaselineFile {
  Records records;
  /// The files that have records, or once had.
  std::set<std::string> files;
};

/// `file` is under the path that its own paths start from. With `takes_both_sides`, a merge conflict is no fault.
/// Throws for any other text than a baseline.
BaselineFile read_baseline(const SourceFile& file, bool takes_both_sides = false);

/// JSON with a sorted line for each record, and a line that heads each file's, so that git finds a common line between
/// changes to different files. Every such line ends in a comma, so any choice of them is valid.
std::string write_baseline(const BaselineFile& baseline, const std::filesystem::path& path);

}  // namespace shadertool::baseline
