#pragma once

#include <functional>

#include "render/inputs/auto_values.hpp"
#include "render/request.hpp"
#include "render/slots.hpp"

namespace shadertool::render {

/// What the manifest, the engine and the initializers say about a pass's uniforms.
class StatedValues {
 public:
  /// Width, height and depth of what stands for a named texture.
  using TextureSize = std::function<glm::vec3(const std::string& texture)>;

  struct Covering {
    const ValueSource* value = nullptr;
    /// Which of its elements it is.
    size_t position = 0;
  };

  /// `pass` and `slots` must outlive it.
  StatedValues(const Pass& pass, const std::vector<Slot>& slots);

  /// The last value that names an element of a slot.
  [[nodiscard]] Covering covering(size_t slot, size_t element) const { return coverings_[slot][element]; }
  /// Whether an element that is a number, a vector or a matrix has to be guessed.
  [[nodiscard]] bool is_open(size_t slot, size_t element) const;
  /// The components of all elements. `guessed` has as many, and gives those that are open.
  [[nodiscard]] Values numbers(size_t slot, const Values& guessed, const Scene& scene,
                               const TextureSize& size_of) const;

 private:
  const std::vector<Slot>& slots_;
  std::vector<std::vector<Covering>> coverings_;
  /// For each slot, whether the manifest or the engine names a part of it.
  std::vector<bool> is_named_;
};

}  // namespace shadertool::render
