#pragma once

#include "render/gl/canvas.hpp"
#include "render/gl/textures.hpp"
#include "render/setup.hpp"

namespace shadertool::render {

/// Draws one subject, any number of times. It keeps the mesh, the textures and the target for as long as they fit, so
/// there can be only one at a time.
class Painter {
 public:
  /// `subject` must outlive it.
  explicit Painter(const Subject& subject);

  /// `ground` is what the pixels hold that nothing is drawn to. Throws `Failure`.
  Frame paint(const Setup& setup, const Output& output, glm::vec4 ground, AlphaUse alpha = AlphaUse::ignore);

  /// Whether it draws points or lines, or what a geometry stage makes of them.
  [[nodiscard]] bool scatters() const;

 private:
  struct LoadedMesh {
    std::tuple<std::string, MeshUse, float, Extent> key;
    GLsizei vertex_count;
    GlObjects objects;
  };

  struct LoadedTextures {
    std::vector<PicturePtr> pictures;
    /// If they were fitted to the canvas.
    std::optional<Extent> size;
    Textures textures;
    /// For each slot that is a sampler.
    std::vector<Values> units;
    /// Of the named textures for which something else stands.
    std::map<std::string, glm::vec3> sizes;
  };

  void load_mesh(const Setup& setup);
  void load_textures(const Setup& setup);
  void bind_images(std::vector<Values>& values, Extent size, GlObjects& objects) const;
  [[nodiscard]] glm::vec3 size_of(const std::string& texture) const;
  [[nodiscard]] std::optional<unsigned> location_of(const Output& output) const;

  const Subject& subject_;
  Topology topology_;
  /// Whether it looks textures up by `gl_FragCoord`, in whole texels.
  bool fetches_pixels_;
  GlObjects state_;
  std::optional<LoadedMesh> mesh_;
  std::optional<LoadedTextures> textures_;
  std::optional<Canvas> canvas_;
};

}  // namespace shadertool::render
