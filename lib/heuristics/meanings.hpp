#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What people usually mean by the names of attributes and uniforms.
namespace shadertool {

/// The words of an identifier in lower case: `u_MVPMatrix0` has u, mvp, matrix and 0.
std::vector<std::string> name_words(std::string_view name);

enum class VertexData : std::uint8_t { position, normal, tangent, bitangent, texcoord, color };

std::string_view name(VertexData data);
std::optional<VertexData> parse_vertex_data(std::string_view name);

/// What an attribute or varying of this name carries.
std::optional<VertexData> guess_vertex_data(std::string_view name);

/// The auto type that a uniform plainly stands for, or nothing where there is doubt.
std::string_view plain_auto_type(std::string_view name, std::string_view glsl_type);

}  // namespace shadertool
