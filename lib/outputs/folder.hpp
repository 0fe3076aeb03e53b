#pragma once

#include <filesystem>
#include <functional>

#include "files/io.hpp"
#include "outputs/ledger.hpp"

namespace shadertool::outputs {

/// Bytes by file name.
using Contents = std::map<std::string, std::string>;

/// An output folder. It replaces or deletes only what its ledger shows to be the tool's own, and unchanged.
class Folder {
 public:
  /// Makes the folder, and keeps other runs out of it while it lives. Throws if it cannot, or cannot read the ledger.
  explicit Folder(std::filesystem::path path);

  /// What the folder is to hold. The files of an item that is taken out will be removed.
  [[nodiscard]] std::vector<Item>& items() { return ledger_.items; }

  /// The bytes of one of the tool's files. Empty if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Writes `contents`, and removes the files that no item has any more. First it shows `veto` each file that it would
  /// replace or remove, and throws, with nothing written, if one of them is the user's. Returns how many it removed.
  size_t commit(const Contents& contents, const std::function<void(const std::filesystem::path&)>& veto);

 private:
  /// Why the file that is there must stay as it is. Empty if it need not.
  [[nodiscard]] std::string why_it_must_stay(const std::string& name) const;
  void save_ledger();

  std::filesystem::path path_;
  files::Descriptor lock_;
  Ledger ledger_;
  std::string saved_ledger_;
};

}  // namespace shadertool::outputs
