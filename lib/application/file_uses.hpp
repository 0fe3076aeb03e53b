#pragma once

#include "application/scope.hpp"

namespace shadertool::application {

/// The setters of all files of the scope, which must outlive them.
Setters setters_of(const Scope& scope);

/// What speaks for each mention of one file being a name in a shader.
class FileUses {
 public:
  /// `file` must outlive it.
  FileUses(const Scope& scope, const Reach& file, Setters& setters);

  /// Set if a call surely takes the mention with this index as a name.
  [[nodiscard]] std::optional<Lookup> lookup(size_t mention) const { return uses_[mention].lookup; }
  /// Whether a call may, or it stands among other names.
  [[nodiscard]] bool has_company(size_t mention) const;

 private:
  const std::vector<host::Mention>& mentions_;
  std::vector<Use> uses_;
  std::vector<bool> is_declared_;
};

}  // namespace shadertool::application
