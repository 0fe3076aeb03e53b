#pragma once

#include <span>
#include <string_view>

#include "model/language.hpp"

namespace shadertool {

/// What every implementation of a graphics API guarantees. Limits on variables count four-component vectors.
struct Target {
  std::string_view name;
  std::string_view title;
  /// The languages that it accepts lie between these two.
  Language oldest;
  Language newest;
  size_t attributes;
  size_t vertex_uniforms;
  size_t fragment_uniforms;
  size_t varyings;
  size_t vertex_textures;
  size_t fragment_textures;
  size_t combined_textures;
  /// Whether only what Appendix A of GLSL ES 1.00 mandates is guaranteed.
  bool appendix_a;

  /// The language of a file without `#version`.
  [[nodiscard]] Language unversioned() const { return newest.is_es() ? essl_100 : glsl_110; }
  [[nodiscard]] bool accepts(Language language) const;
  [[nodiscard]] bool has_stage(Stage stage) const;
};

std::span<const Target> all_targets();
const Target* find_target(std::string_view name);

}  // namespace shadertool
