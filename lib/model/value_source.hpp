#pragma once

#include <string>
#include <vector>

namespace shadertool {

/// Where a uniform's value comes from: constants, an auto type, or neither if only the application knows.
struct ValueSource {
  std::vector<double> constants;
  std::string auto_type;
  size_t index = 0;
  std::string texture;
  /// One factor for each component, applied to the time before a time type is worked out. Only engines use it.
  std::vector<double> time_scale;

  /// Whether the value grows with time, without bound.
  [[nodiscard]] bool is_clock() const { return auto_type == "time" || auto_type == "packed_time"; }

  void serialize(auto& archive) { archive(constants, auto_type, index, texture, time_scale); }
};

}  // namespace shadertool
