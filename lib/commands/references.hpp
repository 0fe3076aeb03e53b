#pragma once

#include "render/request.hpp"
#include "workspace/check.hpp"

namespace shadertool::commands {

/// One line that names the driver, beside the pictures that it drew.
inline constexpr std::string_view renderer_file = "renderer.txt";

/// The folder that `--check` names.
class References {
 public:
  /// Adds a notice if they come from another driver.
  References(std::filesystem::path folder, Outcome& outcome);

  /// Without bytes if the file is missing.
  Asset read(const std::string& name);
  /// Of all that was looked for.
  [[nodiscard]] const files::Stamps& stamps() const { return stamps_; }

  /// For an output that differs from its reference in the way that `problem` says. It points at the shader's file.
  [[nodiscard]] Finding mismatch(const Shader& shader, const Program& program, const Thumbnail::Output& output,
                                 const std::string& problem, files::Project& project) const;

 private:
  std::filesystem::path folder_;
  std::string other_renderer_;
  files::Stamps stamps_;
};

}  // namespace shadertool::commands
