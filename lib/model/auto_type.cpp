#include "model/auto_type.hpp"

#include <array>

#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

using P = AutoParameter;

constexpr auto auto_type_table = std::to_array<AutoType>({
    {"time", "float"},
    {"cos_time", "float"},
    {"sin_time", "float"},
    {"tan_time", "float"},
    {"packed_time", "vec4"},
    {"light_count", "int"},
    {"light_diffuse_color", "vec3", P::index},
    {"light_specular_color", "vec3", P::index},
    {"light_attenuation", "vec4", P::index},
    {"light_position", "vec4", P::index},
    {"spotlight_params", "vec2", P::index},
    {"light_params", "vec4", P::index},
    {"light_direction", "vec3", P::index},
    {"light_diffuse_color_array", "vec3", P::size},
    {"light_specular_color_array", "vec3", P::size},
    {"light_attenuation_array", "vec4", P::size},
    {"light_position_array", "vec4", P::size},
    {"spotlight_params_array", "vec2", P::size},
    {"light_params_array", "vec4", P::size},
    {"light_direction_array", "vec3", P::size},
    {"scene_ambient_color", "vec3"},
    {"fog_color", "vec3"},
    {"texture_size", "ivec3", P::texture},
    {"inverse_texture_size", "vec3", P::texture},
    {"packed_texture_size", "vec4", P::texture},
    {"fog_params", "vec4"},
    {"world_matrix", "mat4"},
    {"reflection_matrix", "mat4"},
    {"shadow_matrix", "mat4"},
    {"clouds_params", "vec4", P::none, 2},
    {"texture", "", P::texture},
    {"view_matrix", "mat4"},
    {"projection_matrix", "mat4"},
    {"model_view_matrix", "mat4"},
    {"model_view_projection_matrix", "mat4"},
    {"normal_matrix", "mat3"},
    {"camera_position", "vec3"},
    {"resolution", "vec2"},
    {"mouse", "vec2"},
    {"frame", "int"},
});

}  // namespace

std::span<const AutoType> auto_types() { return auto_type_table; }

const AutoType* find_auto_type(std::string_view name) { return find_named(auto_type_table, name); }

}  // namespace shadertool
