#pragma once

#include "changes/comparison.hpp"

/// What the formats for people say alike about a comparison.
namespace shadertool::report {

/// Shaders of which there is the same to say, as after a change to a file that they share.
struct ChangeGroup {
  const changes::ShaderChange* first = nullptr;
  std::vector<std::string> names;

  /// "changed in 2 of 4 programs".
  [[nodiscard]] std::string status() const;
  /// The labels of those. Empty if it is all of them.
  [[nodiscard]] std::vector<std::string> programs() const;
};

/// Those with more to say come first.
std::vector<ChangeGroup> group_changes(const changes::Comparison& comparison);

/// '+', '-' or '~'.
char sign_of(const changes::Change& change);
/// "uniform", or "limit on gles2".
std::string subject_of(const changes::Change& change);
/// "vec3 -> vec4; only in FOG".
std::string detail_of(const changes::Change& change, std::string_view arrow);
/// "water, FOG, normal".
std::string title_of(const changes::ShaderChange& shader, const changes::PicturePair& pair);
std::string remark_of(const changes::PicturePair& pair);

/// "main (1a2b3c4)".
std::string revision_of(const changes::Comparison& comparison);
/// "24 shaders, 3 changed and 1 added; 1 new error".
std::string change_summary(const changes::Comparison& comparison);

}  // namespace shadertool::report
