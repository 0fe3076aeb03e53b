#pragma once

#include <map>

#include "source/includes.hpp"

namespace shadertool::workspace {

/// The branches of some programs. Each is built if any of them builds it.
class BranchTally {
 public:
  using Key = std::pair<const SourceFile*, size_t>;

  void add(const std::vector<source::Branch>& branches) {
    for (const source::Branch& branch : branches) add_one(branch);
  }
  void add(const BranchTally& other) {
    for (const auto& entry : other.branches_) add_one(entry.second);
  }
  [[nodiscard]] const std::map<Key, source::Branch>& branches() const { return branches_; }

 private:
  void add_one(const source::Branch& branch) {
    branches_.try_emplace({branch.directive.file.get(), branch.directive.offset}, branch).first->second.is_built |=
        branch.is_built;
  }

  std::map<Key, source::Branch> branches_;
};

}  // namespace shadertool::workspace
