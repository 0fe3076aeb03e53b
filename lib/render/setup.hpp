#pragma once

#include "render/inputs/auto_values.hpp"
#include "render/staging.hpp"
#include "render/subject.hpp"

namespace shadertool::render {

/// What a subject needs beside itself to be drawn once.
struct Setup {
  /// The preview's own, or a built-in one.
  std::string mesh;
  MeshUse mesh_use = MeshUse::picture;
  Viewing viewing;
  /// A trial has fewer pixels than the program is told, where it cannot notice.
  Extent canvas;
  /// For each slot, the components of all elements. Only the open ones count.
  std::vector<Values> guessed;
  /// For each sampler, the name of its generated picture. Empty if it has a given image.
  std::vector<std::string> pictures;
};

/// The scenes of one setup. A program that reads the still life's buffers needs that scene's camera to make sense of
/// them, though its own mesh is seen from another.
class Scenes {
 public:
  Scenes(const Viewing& viewing, const std::vector<std::string>& pictures, const Subject& subject);

  [[nodiscard]] const Scene& of_mesh() const { return of_mesh_; }
  [[nodiscard]] const Scene& of(const Slot& slot) const {
    return of_buffers_ && !slot.shapes_mesh ? *of_buffers_ : of_mesh_;
  }

 private:
  Scene of_mesh_;
  std::optional<Scene> of_buffers_;
};

/// What a sampler holds.
PicturePtr picture_of(const Subject& subject, const Setup& setup, size_t sampler);

/// The samplers through which a program on a flat mesh reads pictures of the screen, as a filter does.
std::vector<size_t> filter_inputs(const Subject& subject, const Setup& setup);

/// Whether the fragment shader runs once for each pixel, as a filter does in a game, rather than for four samples.
bool shades_per_pixel(const Subject& subject, const Setup& setup);

}  // namespace shadertool::render
