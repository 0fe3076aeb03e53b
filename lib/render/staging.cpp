#include "render/staging.hpp"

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

/// The names, in lower case, of the 4x4 matrices that the stages before the fragment stage use.
std::vector<std::string> vertex_matrices(const Interface& interface) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (name != stand_in::stand_in_matrix && !has(names, lowercase(name))) names.push_back(lowercase(name));
  };
  for (const StageInterface& stage : interface) {
    if (stage.stage == Stage::fragment) continue;
    for (const Variable* uniform : stage.with(Storage::uniform)) {
      if (uniform->active && uniform->type.name == "mat4") add(uniform->name);
      for (const Member& member : uniform->type.members) {
        if (uniform->active && member.type.name == "mat4") add(member.name);
      }
    }
    for (const BuiltinUse& use : stage.builtins) {
      if (use.active && (use.name.starts_with("gl_ModelView") || use.name.starts_with("gl_Projection"))) add(use.name);
    }
  }
  return names;
}

bool values(const DrawRequest& request, VertexData data) {
  return std::ranges::any_of(bind_attributes(request), [&](const auto& attribute) { return attribute.second == data; });
}

bool reads_normals(const DrawRequest& request) {
  return values(request, VertexData::normal) || uses_builtin(request.interface, "gl_Normal");
}

/// Whether the manifest gives a projection but no view, as 2D code does.
bool projects_without_view(const DrawRequest& request) {
  const auto is_fed = [&](std::string_view types) {
    return std::ranges::any_of(request.values,
                               [&](const NamedValue& named) { return lists_word(types, named.value.auto_type); });
  };
  const std::vector<std::string> matrices = vertex_matrices(request.interface);
  const auto any_named = [&](std::string_view part) {
    return std::ranges::any_of(matrices, [&](const std::string& name) { return contains(name, part); });
  };
  if (is_fed("view_matrix model_view_matrix model_view_projection_matrix") || any_named("view") || any_named("mv") ||
      any_named("vp") || any_named("cam"))
    return false;
  return is_fed("projection_matrix world_matrix") || any_named("proj");
}

}  // namespace

size_t count_vertex_matrices(const Interface& interface) { return vertex_matrices(interface).size(); }

bool reads_textures(const Interface& interface) {
  return std::ranges::any_of(program_uniforms(interface), [](const ProgramUniform& uniform) {
    return uniform.active && is_sampler_type(uniform.declaration->type.name);
  });
}

std::map<std::string, VertexData> bind_attributes(const DrawRequest& request) {
  std::map<std::string, VertexData> bound;
  const StageInterface* vertex = find_stage(request.interface, Stage::vertex);
  if (vertex == nullptr) return bound;
  std::vector<const Variable*> unknown;
  for (const Variable* input : vertex->with(Storage::input)) {
    if (!input->active || !input->type.name.starts_with("vec")) continue;
    const EngineAttribute* known = find_named(request.attributes, input->name);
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

std::string_view choose_mesh(const DrawRequest& request) {
  if (!request.mesh.name.empty()) return request.mesh.name;
  if (request.interface.empty()) return "sphere";
  const StageInterface* vertex = find_stage(request.interface, Stage::vertex);
  if (vertex == nullptr) return "quad";
  const bool transforms = count_vertex_matrices(request.interface) > 0;
  const auto attributes = bind_attributes(request);
  const bool is_planar = std::ranges::any_of(attributes, [&](const auto& attribute) {
    return attribute.second == VertexData::position &&
           find_named(vertex->variables, attribute.first)->type.name == "vec2";
  });
  if (!transforms || is_planar || projects_without_view(request) ||
      choose_position_form(request) != PositionForm::object)
    return "quad";
  if (reads_normals(request)) return reads_textures(request.interface) ? "sphere" : "torus";
  if (choose_topology(request.interface).kind != Topology::Kind::triangles) return "sphere";
  // One matrix and a texture make a sprite or a filter.
  const bool has_texcoords =
      values(request, VertexData::texcoord) || uses_builtin(request.interface, "gl_MultiTexCoord0");
  return has_texcoords && count_vertex_matrices(request.interface) <= 1 ? "quad" : "cube";
}

PositionForm choose_position_form(const DrawRequest& request) {
  const auto attributes = bind_attributes(request);
  const auto is_position = [&](const lex::Token& token) {
    const auto bound = attributes.find(std::string(token.text));
    return bound != attributes.end() && bound->second == VertexData::position;
  };
  const auto is_screen_size = [](const lex::Token& token) {
    return std::ranges::any_of(name_words(token.text), [](const std::string& word) {
      return lists_word("resolution res screen viewport", word);
    });
  };
  for (const Unit& unit : request.program.units) {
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

VertexColors choose_vertex_colors(const DrawRequest& request) {
  const auto is_matrix = [](const ProgramUniform& uniform) {
    const Variable& declared = *uniform.declaration;
    return !uniform.active || declared.type.name.starts_with("mat") || declared.name.starts_with(lowered_prefix);
  };
  const StageInterface* vertex = find_stage(request.interface, Stage::vertex);
  const bool is_stand_in = vertex == nullptr || find_named(vertex->variables, stand_in::stand_in_matrix) != nullptr;
  if (is_stand_in || reads_normals(request)) return VertexColors::as_given;
  return std::ranges::all_of(program_uniforms(request.interface), is_matrix) ? VertexColors::by_position
                                                                             : VertexColors::shaded;
}

bool fixed_function_suffices(const DrawRequest& request) {
  const StageInterface& first = request.interface.front();
  const StageInterface& last = request.interface.back();
  if (first.stage == Stage::fragment) return std::ranges::none_of(first.with(Storage::input), &Variable::active);
  return find_named(last.builtins, "gl_FrontColor") != nullptr;
}

}  // namespace shadertool::render
