#pragma once

#include "model/uniform_path.hpp"
#include "render/guess.hpp"
#include "render/request.hpp"
#include "render/textures.hpp"

namespace shadertool::render {

/// Decides what each uniform gets: what a feed says, or else a guess.
class UniformValues {
 public:
  /// `request` and `textures` must outlive it.
  UniformValues(const DrawRequest& request, Textures& textures);

  /// The components of all elements of a leaf that is no sampler. Empty if it should keep its initializer.
  [[nodiscard]] Values numbers(const Leaf& leaf, const std::vector<double>& initializer, const Scene& scene) const;
  /// Binds a texture for each element of a sampler, and returns their units.
  Values units(const Leaf& leaf);

 private:
  struct Covering {
    const NamedValue* value = nullptr;
    /// Which of the feed's elements it is.
    size_t position = 0;
  };

  /// The last feed that covers an element of the leaf.
  [[nodiscard]] Covering feed_for(const Leaf& leaf, size_t element) const;
  [[nodiscard]] Values fed_value(Covering covering, BasicType type, const Scene& scene) const;

  std::vector<std::pair<UniformPath, const NamedValue*>> sources_;
  Textures& textures_;
  GuessContext context_;
  /// Samplers that the manifest puts on one unit read one texture.
  std::map<double, std::string_view> texture_on_unit_;
};

}  // namespace shadertool::render
