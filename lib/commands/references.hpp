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
  /// The same, for the reference of a shader's first output.
  Asset read_picture(const std::string& name);
  /// Adds a notice if some of those could only be compared in part.
  void tell_of_unrecorded(Outcome& outcome) const;
  /// Of all that was looked for.
  [[nodiscard]] const files::Stamps& stamps() const { return stamps_; }

  struct Difference {
    /// "the picture", "the animation".
    std::string subject;
    std::string problem;
    const Thumbnail::Output* files = nullptr;
    std::vector<std::string> guessed_anew;
  };

  /// It points at the shader's file.
  [[nodiscard]] Finding mismatch(const Shader& shader, const Program& program, const Difference& difference,
                                 files::Project& project) const;

 private:
  std::filesystem::path folder_;
  std::string other_renderer_;
  files::Stamps stamps_;
  size_t unrecorded_ = 0;
};

}  // namespace shadertool::commands
