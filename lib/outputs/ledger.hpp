#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace shadertool::outputs {

/// What one command wrote for one shader, or for the folder as a whole.
struct Item {
  /// Such as "render". Outputs of different kinds share a folder without touching each other.
  std::string kind;
  /// Tells the items of a kind apart. Empty for the folder as a whole.
  std::string stem;
  /// The manifest or the loose file, relative to the folder.
  std::string source;
  std::string shader;
  /// Orders the shaders of one source.
  size_t position = 0;
  std::set<std::string> files;
  /// The shader's part of the gallery or of the new manifest, from which those are put together.
  std::string entry;
};

/// A folder's record of what the tool wrote there.
struct Ledger {
  static constexpr std::string_view file_name = ".shadertool-outputs";

  /// For each file, a hash of its bytes. While a file is being replaced it has two.
  std::map<std::string, std::set<std::string>> hashes;
  std::vector<Item> items;
};

/// Empty if `text` is no ledger of this format, or names a file outside its folder.
std::optional<Ledger> read_ledger(std::string_view text);
std::string write_ledger(const Ledger& ledger);

}  // namespace shadertool::outputs
