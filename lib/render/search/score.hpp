#pragma once

#include "render/pixels.hpp"

namespace shadertool::render {

/// What a trial is drawn on. Its alpha is one that no shader writes, so it tells how much of a pixel was covered.
inline constexpr glm::vec4 trial_ground(0, 0, 0, -4096);

/// What a good picture of one setup would be like.
struct Expectation {
  bool fills_picture = false;
  bool is_filter = false;
  bool is_transition = false;
  bool scatters = false;
  bool reads_mask = false;
  /// A filter's pictures, at the trial's size. It should differ from them, and still be like one.
  std::vector<Pixels> inputs;
  bool has_guessed_opacity = false;
  std::optional<AlphaUse> alpha;
};

struct Appraisal {
  /// From 0 to 1.
  float score = 0;
  Dullness dullness = Dullness::none;
  /// What suits the alpha. Empty if that is 1 everywhere.
  std::optional<AlphaUse> alpha;
  /// Whether all that it shows is in the alpha.
  bool is_one_color = false;
  /// Whether a mesh that should keep its outline reaches the picture's edge.
  bool is_cropped = false;
};

/// How much a picture shows: it is covered, well exposed, has structure but not noise, and the shader has changed it.
Appraisal appraise(const Pixels& trial, const Expectation& expectation);

/// From 0 to 1, how nearly just the middle half of the width and of the height is covered.
float fit_of_inset(const Pixels& trial);

}  // namespace shadertool::render
