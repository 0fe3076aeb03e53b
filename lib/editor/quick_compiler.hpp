#pragma once

#include "editor/named_unit.hpp"
#include "workspace/check.hpp"

namespace shadertool::editor {

/// A worker of its own that runs glslang alone, so that what a keystroke needs never waits behind the driver.
class QuickCompiler {
 public:
  explicit QuickCompiler(const workspace::Options& options);

  /// The findings of one of the shader's programs, as its files are now. Empty if that cannot be told quickly, or only
  /// the driver can judge it. Throws `Interrupted`.
  std::optional<Findings> glance(workspace::Check& check, size_t index, workspace::Resources& resources);

  /// Of the unit's language, stage and extensions.
  const BuiltinNames& builtin_names(const NamedUnit& unit);

 private:
  bool may_be_interrupted_ = false;
  workspace::Options options_;
  cache::Cache no_cache_{std::nullopt};
  workspace::Compilers compilers_;
  /// By the encoded request.
  std::map<std::string, BuiltinNames> names_;
};

}  // namespace shadertool::editor
