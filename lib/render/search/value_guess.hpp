#pragma once

#include "model/basic_type.hpp"
#include "render/inputs/auto_values.hpp"
#include "render/search/code_uses.hpp"
#include "render/search/name.hpp"

namespace shadertool::render {

/// One element of a uniform that nothing sets, or some of its components.
struct Unknown {
  std::string name;
  BasicType type;
  const Usage* usage = nullptr;
  size_t element = 0;
  size_t elements = 1;
  bool shapes_mesh = false;
  /// Counts the unknowns of a program, so that two of a kind can differ.
  size_t ordinal = 0;
};

/// What the rest of the program says about how to read one name.
struct Circumstances {
  /// Whether a single matrix has to do all the work of the vertex stage.
  bool lone_matrix = false;
  /// Whether the vertex stage has no camera but a light's.
  bool seen_from_light = false;
  /// Whether it reads textures, which a color then only tints.
  bool textured = false;
  bool reads_pixel_position = false;
  /// Of the picture that a filter reads. Empty if the program is none.
  std::optional<glm::vec2> source_size;
};

struct Guess {
  enum class Kind : std::uint8_t {
    plain,
    /// It follows the camera or the picture's size, or is too long to list.
    from_scene,
    /// It follows the time.
    clock,
    /// It runs from 0 to 1 over a transition.
    progress,
  };

  /// The likeliest first. How many there are does not depend on the scene.
  std::vector<Values> candidates;
  Kind kind = Kind::plain;
  /// Unknowns that have the same are varied together.
  std::string_view tie;
};

/// The tie of all lights' colors.
inline constexpr std::string_view light_strength = "light";

/// A matrix is never zero.
Guess guess_value(const Unknown& unknown, const Circumstances& circumstances, const Scene& scene);

/// Whether the name of a vector says what it is as a whole.
bool names_a_vector(const Name& name, size_t rows);

}  // namespace shadertool::render
