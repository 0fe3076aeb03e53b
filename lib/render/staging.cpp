#include "render/staging.hpp"

#include <glm/glm.hpp>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/tokens.hpp"
#include "model/basic_type.hpp"
#include "model/fixed_function.hpp"
#include "stand_in/stand_in.hpp"

namespace shadertool::render {
namespace {

bool uses_builtin(const Interface& interface, std::string_view names) {
  return std::ranges::any_of(interface, [&](const StageInterface& stage) {
    return std::ranges::any_of(stage.builtins,
                               [&](const BuiltinUse& use) { return use.active && lists_word(names, use.name); });
  });
}

/// Bones and instances leave the mesh where it is.
bool places_mesh(std::string_view name, const Type& type) {
  return type.name == "mat4" && !(type.is_array() && is_pose(name, type.element_count()));
}

/// The names, in lower case, of the 4x4 matrices that the stages before the fragment stage use.
std::vector<std::string> vertex_matrices(const Interface& interface) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (name != stand_in::stand_in_matrix && !has(names, lowercase(name))) names.push_back(lowercase(name));
  };
  for (const StageInterface& stage : interface) {
    if (stage.stage == Stage::fragment) continue;
    for (const Variable* uniform : stage.with(Storage::uniform)) {
      if (uniform->active && places_mesh(uniform->name, uniform->type)) add(uniform->name);
      for (const Member& member : uniform->type.members) {
        if (uniform->active && places_mesh(member.name, member.type)) add(member.name);
      }
    }
    for (const BuiltinUse& use : stage.builtins) {
      if (use.active && (use.name.starts_with("gl_ModelView") || use.name.starts_with("gl_Projection"))) add(use.name);
    }
  }
  return names;
}

bool is_fed(const Pass& pass, VertexData data) {
  return std::ranges::any_of(bind_attributes(pass), [&](const auto& attribute) { return attribute.second == data; });
}

/// Whether the manifest gives a projection but no view, as 2D code does.
bool projects_without_view(const Pass& pass) {
  const auto is_stated = [&](std::string_view types) {
    return std::ranges::any_of(pass.values,
                               [&](const NamedValue& named) { return lists_word(types, named.value.auto_type); });
  };
  const std::vector<std::string> matrices = vertex_matrices(pass.interface);
  const auto any_named = [&](std::string_view part) {
    return std::ranges::any_of(matrices, [&](const std::string& name) { return contains(name, part); });
  };
  if (is_stated("view_matrix model_view_matrix model_view_projection_matrix") || any_named("view") || any_named("mv") ||
      any_named("vp") || any_named("cam"))
    return false;
  return is_stated("projection_matrix world_matrix") || any_named("proj");
}

enum class PositionForm : std::uint8_t { object, unit, pixels, with_texcoord };

/// 2D code may take its positions in pixels, or with the texture coordinates in `zw`.
PositionForm choose_position_form(const Pass& pass) {
  const auto attributes = bind_attributes(pass);
  const auto is_position = [&](const lex::Token& token) {
    const auto bound = attributes.find(std::string(token.text));
    return bound != attributes.end() && bound->second == VertexData::position;
  };
  const auto is_screen_size = [](const lex::Token& token) {
    return std::ranges::any_of(name_words(token.text), [](const std::string& word) {
      return lists_word("resolution res screen viewport", word);
    });
  };
  for (const Unit& unit : pass.program.units) {
    const std::vector<lex::Token> tokens =
        lex::tokenize(unit.stage == Stage::vertex ? std::string_view(unit.text) : "");
    for (size_t i = 0; i + 4 < tokens.size(); ++i) {
      if (!is_position(tokens[i])) continue;
      const bool swizzled = tokens[i + 1] == ".";
      if (swizzled && tokens[i + 2] == "zw" && attributes.size() == 1) return PositionForm::with_texcoord;
      const size_t next = i + (swizzled ? 3 : 1);
      if (tokens[next] == "/" && is_screen_size(tokens[next + 1])) return PositionForm::pixels;
    }
  }
  return PositionForm::object;
}

enum class VertexColors : std::uint8_t { as_given, shaded, by_position };

/// A program that reads no normals can show the mesh's shape only through the vertex color.
VertexColors choose_vertex_colors(const Pass& pass) {
  const auto is_matrix = [](const ProgramUniform& uniform) {
    const Variable& declared = *uniform.declaration;
    return !uniform.active || declared.type.name.starts_with("mat") || declared.name.starts_with(lowered_prefix);
  };
  const StageInterface* vertex = find_stage(pass.interface, Stage::vertex);
  const bool is_stand_in = vertex == nullptr || find_named(vertex->variables, stand_in::stand_in_matrix) != nullptr;
  if (is_stand_in || reads_normals(pass)) return VertexColors::as_given;
  return std::ranges::all_of(program_uniforms(pass.interface), is_matrix) ? VertexColors::by_position
                                                                          : VertexColors::shaded;
}

glm::vec4 position_in(PositionForm form, glm::vec3 position, glm::vec2 texcoord, const Viewing& viewing) {
  const glm::vec2 in_unit_square = (glm::vec2(position) + 1.0F) * 0.5F;
  if (form == PositionForm::unit) return {in_unit_square, 0, 1};
  if (form == PositionForm::pixels) return {in_unit_square * glm::vec2(viewing.size.width, viewing.size.height), 0, 1};
  if (form == PositionForm::with_texcoord) return {glm::vec2(position) * viewing.scale, texcoord};
  return {position * viewing.scale, 1};
}

}  // namespace

bool is_pose(std::string_view name, size_t elements) {
  constexpr size_t most_views = 6;
  return has_part(name, "bone joint skin pose palette instance") ||
         (elements > most_views && !has_part(name, "light shadow"));
}

size_t count_vertex_matrices(const Interface& interface) { return vertex_matrices(interface).size(); }

bool is_seen_from_light(const Interface& interface) {
  return std::ranges::none_of(vertex_matrices(interface), [](const std::string& name) {
    return has_part(name, "proj persp clip vp") && !has_part(name, "light shadow");
  });
}

bool reads_textures(const Interface& interface) {
  return std::ranges::any_of(program_uniforms(interface), [](const ProgramUniform& uniform) {
    return uniform.active && is_sampler_type(uniform.declaration->type.name);
  });
}

bool reads_normals(const Pass& pass) {
  return is_fed(pass, VertexData::normal) || uses_builtin(pass.interface, "gl_Normal");
}

bool reads_pixel_position(const Interface& interface) { return uses_builtin(interface, "gl_FragCoord"); }

bool counts_pixels(const Interface& interface) { return uses_builtin(interface, "gl_FragCoord gl_PointSize"); }

std::map<std::string, VertexData> bind_attributes(const Pass& pass) {
  std::map<std::string, VertexData> bound;
  const StageInterface* vertex = find_stage(pass.interface, Stage::vertex);
  if (vertex == nullptr) return bound;
  std::vector<const Variable*> unknown;
  for (const Variable* input : vertex->with(Storage::input)) {
    if (!input->active || !input->type.name.starts_with("vec")) continue;
    const EngineAttribute* known = find_named(pass.attributes, input->name);
    if (const auto data = known != nullptr ? parse_vertex_data(known->meaning) : guess_vertex_data(input->name)) {
      bound[input->name] = *data;
    } else {
      unknown.push_back(input);
    }
  }
  const bool has_position =
      std::ranges::any_of(bound, [](const auto& attribute) { return attribute.second == VertexData::position; });
  if (!has_position && !unknown.empty() && find_named(vertex->builtins, "gl_Vertex") == nullptr) {
    bound[(*std::ranges::min_element(unknown, {}, [](const Variable* input) {
            return input->location.value_or(0);
          }))->name] = VertexData::position;
  }
  return bound;
}

std::string_view choose_mesh(const Pass& pass) {
  if (!pass.mesh.name.empty()) return pass.mesh.name;
  if (pass.interface.empty()) return "sphere";
  const StageInterface* vertex = find_stage(pass.interface, Stage::vertex);
  if (vertex == nullptr) return "quad";
  const bool transforms = count_vertex_matrices(pass.interface) > 0;
  const auto attributes = bind_attributes(pass);
  const bool is_planar = std::ranges::any_of(attributes, [&](const auto& attribute) {
    return attribute.second == VertexData::position &&
           find_named(vertex->variables, attribute.first)->type.name == "vec2";
  });
  if (!transforms || is_planar || projects_without_view(pass) || choose_position_form(pass) != PositionForm::object)
    return "quad";
  if (reads_normals(pass)) return reads_textures(pass.interface) ? "sphere" : "torus";
  if (choose_topology(pass.interface).kind != Topology::Kind::triangles) return "sphere";
  // One matrix and a texture make a sprite or a filter.
  const bool has_texcoords = is_fed(pass, VertexData::texcoord) || uses_builtin(pass.interface, "gl_MultiTexCoord0");
  return has_texcoords && count_vertex_matrices(pass.interface) <= 1 ? "quad" : "cube";
}

bool may_be_filter(const Pass& pass) {
  const StageInterface* fragment = find_stage(pass.interface, Stage::fragment);
  if (fragment == nullptr || choose_topology(pass.interface).kind != Topology::Kind::triangles) return false;
  // A color that the vertex stage works out from normals is lighting.
  const bool may_be_lit = reads_normals(pass);
  const bool has_no_camera = count_vertex_matrices(pass.interface) <= 1;
  const auto tells_of_shape = [&](const Variable* input) {
    const auto meaning = guess_vertex_data(input->name);
    return input->active && input->type.name != "vec2" && meaning != VertexData::texcoord &&
           (may_be_lit || (meaning != VertexData::color && !(input->type.name == "float" && has_no_camera)));
  };
  return std::ranges::none_of(fragment->with(Storage::input), tells_of_shape) &&
         !(may_be_lit && find_named(fragment->builtins, "gl_Color") != nullptr);
}

Topology choose_topology(const Interface& interface) {
  using Kind = Topology::Kind;
  if (const StageInterface* evaluation = find_stage(interface, Stage::tess_evaluation)) {
    const StageInterface* control = find_stage(interface, Stage::tess_control);
    const size_t by_primitive = evaluation->input_primitive == "triangles" ? 3 : 4;
    return {Kind::patches, control != nullptr ? static_cast<size_t>(control->patch_vertices) : by_primitive};
  }
  if (const StageInterface* geometry = find_stage(interface, Stage::geometry)) {
    const auto names = split_words("points lines lines_adjacency triangles triangles_adjacency");
    return {static_cast<Kind>(std::ranges::find(names, geometry->input_primitive) - names.begin())};
  }
  return {uses_builtin(interface, "gl_PointCoord") ? Kind::points : Kind::triangles};
}

Mesh staged_mesh(const Pass& pass, std::string_view name, MeshUse use) {
  const bool multiplies = choose_topology(pass.interface).kind != Topology::Kind::triangles ||
                          find_stage(pass.interface, Stage::geometry) != nullptr;
  return builtin_mesh(name, multiplies ? Detail::coarse : use == MeshUse::picture ? Detail::fine : Detail::rough);
}

std::vector<Vertex> staged_vertices(const Pass& pass, const Mesh* own, std::string_view name, const Viewing& viewing,
                                    MeshUse use) {
  const Topology topology = choose_topology(pass.interface);
  std::vector<Vertex> vertices =
      own != nullptr ? primitives(*own, topology) : primitives(staged_mesh(pass, name, use), topology);
  const VertexColors colors = name == "grid" && reads_textures(pass.interface) ? VertexColors::by_position
                              : own != nullptr || name == "grid"               ? VertexColors::as_given
                                                                               : choose_vertex_colors(pass);
  const PositionForm form = name == "unit_quad"    ? PositionForm::unit
                            : name == "pixel_quad" ? PositionForm::pixels
                            : viewing.flat         ? choose_position_form(pass)
                                                   : PositionForm::object;
  for (Vertex& vertex : vertices) {
    const glm::vec3 position = vertex[VertexData::position];
    const glm::vec3 slant = glm::abs(vertex[VertexData::normal]);
    if (colors == VertexColors::shaded)
      vertex[VertexData::color] = {glm::vec3(1 - 0.32F * slant.x - 0.14F * slant.y), 1};
    if (colors == VertexColors::by_position) vertex[VertexData::color] = {position * 0.4F + 0.55F, 1};
    vertex[VertexData::position] =
        position_in(form, use == MeshUse::inset ? position * 0.5F : position, vertex[VertexData::texcoord], viewing);
  }
  return vertices;
}

bool fixed_function_suffices(const Pass& pass) {
  const StageInterface& first = pass.interface.front();
  const StageInterface& last = pass.interface.back();
  if (first.stage == Stage::fragment) return std::ranges::none_of(first.with(Storage::input), &Variable::active);
  return find_named(last.builtins, "gl_FrontColor") != nullptr;
}

}  // namespace shadertool::render
