#pragma once

#include "model/basic_type.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::render {

/// An array with more elements is bulk data.
inline constexpr size_t most_listed_elements = 256;

/// A uniform or a member of a basic type, or an array of one, that `main` can reach.
struct Slot {
  /// The uniform or the block that it is part of. It lives in the interface.
  const Variable* variable = nullptr;
  /// Without the block's name.
  UniformPath path;
  BasicType type;
  std::string type_name;
  std::optional<size_t> array_size;
  /// Its share of the uniform's initializer.
  std::vector<double> initializer;
  /// Whether a stage other than the fragment stage reads it.
  bool shapes_mesh = false;
  /// Whether it is data rather than a setting: a long array, or part of one of open size.
  bool is_bulk = false;

  [[nodiscard]] size_t elements() const { return array_size.value_or(1); }
  [[nodiscard]] bool holds_numbers() const { return !type.is_unit() && type.scalar != Scalar::atomic_counter; }
  /// As OpenGL and `<set>` name it.
  [[nodiscard]] std::string name() const;
  /// With the index, if it is an array.
  [[nodiscard]] std::string with_element(const std::string& name, size_t element) const;
};

std::vector<Slot> active_slots(const Interface& interface);

}  // namespace shadertool::render
