#pragma once

#include "files/project.hpp"
#include "render/request.hpp"
#include "workspace/findings.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {

/// The values of `--set`.
class Overrides {
 public:
  /// Throws `Refusal` for one that fits no program of `outcome`. Among several shards it may fit in another, and gets a
  /// notice.
  Overrides(const std::vector<std::string>& settings, workspace::Shard shard, Outcome& outcome);

  /// Those whose name and type the program has.
  [[nodiscard]] std::vector<NamedValue> values_for(const Program& program) const;

 private:
  std::vector<std::pair<std::string, std::string>> settings_;
};

/// What the manifest and the engine say about drawing a program, without its text and the preview's files.
DrawRequest describe_draw(const Shader& shader, const Program& program);

/// Gathers a program's values and preview files. Empty if a file cannot be read, which is a finding.
std::optional<DrawRequest> make_draw_request(const Shader& shader, const Program& program, const Overrides& overrides,
                                             files::Project& project, workspace::ShaderFindings& findings);

}  // namespace shadertool::commands
