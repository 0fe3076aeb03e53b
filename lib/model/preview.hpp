#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// What the manifest, the parent process and the workers all know about previews.
namespace shadertool {

/// In pixels.
struct Extent {
  int width = 0;
  int height = 0;

  [[nodiscard]] size_t pixels() const { return static_cast<size_t>(width) * static_cast<size_t>(height); }
  friend bool operator==(Extent, Extent) = default;
  void serialize(auto& archive) { archive(width, height); }
};

/// What the alpha that a program writes does to its picture.
enum class AlphaUse : std::uint8_t { ignore, blend, premultiplied };

std::string_view name(AlphaUse use);
std::optional<AlphaUse> parse_alpha_use(std::string_view name);

/// What was chosen for all that a program's preview leaves open. Stated in `<preview>`, it gives the same picture.
struct Guesses {
  std::string mesh;
  std::optional<double> scale;
  std::optional<double> zoom;
  std::optional<double> time;
  std::optional<AlphaUse> alpha;
  /// For each uniform or member, the components of all its elements.
  std::map<std::string, std::vector<double>> values;
  /// For each sampler and image, the name of a generated picture.
  std::map<std::string, std::string> pictures;
  /// The uniforms that were taken for a part of the scene, and so follow the camera, the clock or the picture's size.
  std::vector<std::string> from_scene;

  [[nodiscard]] bool has_inputs() const { return !values.empty() || !pictures.empty() || !from_scene.empty(); }
  /// Whether the program itself is fed nothing that was guessed, and its mesh is stated.
  [[nodiscard]] bool are_none() const { return mesh.empty() && !has_inputs(); }

  void serialize(auto& archive) { archive(mesh, scale, zoom, time, alpha, values, pictures, from_scene); }
};

/// As in `<set>`: the shortest text that reads back as the same floats.
std::string spell_values(const std::vector<double>& values);

/// Why a picture tells little.
enum class Dullness : std::uint8_t { none, empty, flat, unchanged };

std::string_view name(Dullness dullness);

}  // namespace shadertool
