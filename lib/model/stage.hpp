#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace shadertool {

/// In pipeline order.
enum class Stage : std::uint8_t { vertex, tess_control, tess_evaluation, geometry, fragment, compute };

struct StageInfo {
  Stage stage;
  std::string_view name;
  std::string_view prose;
  std::string_view element;
  std::string_view extension;
};

inline constexpr auto all_stages = std::to_array<StageInfo>({
    {Stage::vertex, "vertex", "vertex shader", "vertex_shader", "vert"},
    {Stage::tess_control, "tess_control", "tessellation control shader", "tess_control_shader", "tesc"},
    {Stage::tess_evaluation, "tess_evaluation", "tessellation evaluation shader", "tess_evaluation_shader", "tese"},
    {Stage::geometry, "geometry", "geometry shader", "geometry_shader", "geom"},
    {Stage::fragment, "fragment", "fragment shader", "fragment_shader", "frag"},
    {Stage::compute, "compute", "compute shader", "compute_shader", "comp"},
});

constexpr const StageInfo& info(Stage stage) { return all_stages.at(static_cast<size_t>(stage)); }

/// The first element of `range` that belongs to `stage`, or null.
template <class Range>
auto find_stage(Range& range, Stage stage) -> decltype(&*range.begin()) {
  for (auto& item : range) {
    if (item.stage == stage) return &item;
  }
  return nullptr;
}

}  // namespace shadertool
