#include <set>

#include "diag/text.hpp"
#include "model/auto_type.hpp"
#include "model/basic_type.hpp"
#include "model/uniform_path.hpp"
#include "report/json_values.hpp"
#include "rules/targets.hpp"

namespace shadertool::report {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json stages_json(const std::vector<Stage>& stages) {
  Json list = Json::array();
  for (const Stage stage : stages) list.push_back(info(stage).name);
  return list;
}

Json values_json(const std::vector<double>& values, std::string_view type) {
  const BasicType basic = parse_basic_type(type).value_or(BasicType{});
  Json list = Json::array();
  for (const double value : values) {
    if (basic.scalar == Scalar::boolean) {
      list.push_back(value != 0);
    } else {
      list.push_back(basic.is_floating() ? Json(value) : Json(static_cast<std::int64_t>(value)));
    }
  }
  return list;
}

Json entry_json(const UniformEntry& entry) {
  Json object{{"name", entry.name.value}, {"source", name(entry.source)}};
  const Feed& feed = entry.feed;
  if (!feed.values.empty()) object["values"] = values_json(feed.values, entry.type.value);
  if (!feed.auto_type.empty()) object["auto_type"] = feed.auto_type;
  const AutoType* type = find_auto_type(feed.auto_type);
  if (type != nullptr && type->parameter == AutoParameter::index) object["index"] = feed.index;
  if (!feed.texture.empty()) object["texture"] = feed.texture;
  if (entry.elements) object["elements"] = *entry.elements;
  return object;
}

class ProgramWriter {
 public:
  ProgramWriter(const Shader& shader, const Program& program) : shader_(shader), program_(program) {}

  [[nodiscard]] Json write() const {
    const auto language = program_.language();
    Json object = roomy_object();
    object["name"] = shader_.entry.name.value;
    object["language"] = language ? Json(language->directive()) : Json();
    object["target"] = program_.target != nullptr ? Json(program_.target->name) : Json();
    object["defines"] = Json::object();
    object["builds"] = program_.builds();
    object["compilers"] = compilers();
    for (const Define& define : program_.defines) object["defines"][define.name] = define.value;
    if (program_.build && !program_.build->abstention.empty()) object["one_opinion"] = program_.build->abstention;

    static const Interface nothing;
    const Interface& interface = program_.build ? program_.build->interface : nothing;
    Json& uniforms = object["uniforms"] = Json::array();
    for (const ProgramUniform& uniform : program_uniforms(interface)) uniforms.push_back(uniform_json(uniform));
    Json& blocks = object["blocks"] = Json::array();
    for (const ProgramUniform& block : program_blocks(interface)) blocks.push_back(block_json(block));
    add_stage_variables(object, interface);
    if (program_.target == nullptr || !program_.builds()) return object;
    for (const rules::ResourceUse& use : rules::resource_use(interface, *program_.target)) {
      object["limits"][std::string(use.name)] = {{"used", use.used}, {"limit", use.limit}};
    }
    return object;
  }

 private:
  [[nodiscard]] Json compilers() const {
    Json list = Json::array();
    if (program_.origins.empty() || !program_.build) return list;
    if (program_.build->opinions != Opinions::driver_only) list.push_back("glslang");
    if (program_.build->opinions != Opinions::glslang_only) list.push_back("driver");
    return list;
  }

  /// What variables, blocks and members have in common.
  [[nodiscard]] Json declaration_json(const std::string& own_name, const Type& type, const Place& place) const {
    Json object = roomy_object();
    object["name"] = own_name;
    object["type"] = type.name;
    object["array_size"] = type.is_array() ? Json(type.array_sizes.front()) : Json();
    object["precision"] = text_or_null(name(type.precision));
    if (type.array_sizes.size() > 1) object["array_sizes"] = type.array_sizes;
    add_place(object["declared"] = roomy_object(), program_.locate(place).span);
    for (const Member& member : type.members) {
      Json described = declaration_json(member.name, member.type, member.place);
      if (const auto& layout = member.layout) {
        described.update({{"offset", layout->offset},
                          {"size", layout->size},
                          {"array_stride", or_null(layout->array_stride)},
                          {"matrix_stride", or_null(layout->matrix_stride)},
                          {"row_major", member.row_major}});
      }
      object["members"].push_back(std::move(described));
    }
    return object;
  }

  [[nodiscard]] Json uniform_json(const ProgramUniform& uniform) const {
    const Variable& variable = *uniform.declaration;
    Json object = declaration_json(variable.name, variable.type, variable.place);
    object["active"] = uniform.active;
    object["stages"] = stages_json(uniform.stages);
    object["source"] = name(shader_.source_of(program_, uniform));
    if (variable.location) object["location"] = *variable.location;
    if (uniform.binding) object["binding"] = *uniform.binding;
    if (!variable.initializer.empty()) object["initializer"] = values_json(variable.initializer, variable.type.name);
    if (!variable.type.members.empty()) object["reached"] = std::set(uniform.reached.begin(), uniform.reached.end());
    Json& entries = object["entries"] = Json::array();
    for (const UniformEntry& entry : shader_.entry.uniforms) {
      if (root_name(entry.name.value) == variable.name) entries.push_back(entry_json(entry));
    }
    return object;
  }

  [[nodiscard]] Json block_json(const ProgramUniform& block) const {
    const Variable& variable = *block.declaration;
    Json object = declaration_json(variable.name, variable.type, variable.place);
    object.erase("type");
    object.erase("precision");
    object.update({{"kind", variable.storage == Storage::buffer ? "storage" : "uniform"},
                   {"instance", text_or_null(variable.instance)},
                   {"layout", variable.packing},
                   {"offsets_guaranteed", variable.packing.starts_with("std")},
                   {"size", variable.block_size},
                   {"binding", or_null(block.binding)},
                   {"active", block.active},
                   {"stages", stages_json(block.stages)}});
    return object;
  }

  void add_stage_variables(Json& object, const Interface& interface) const {
    std::set<std::string> builtins;
    for (const char* list : {"attributes", "varyings", "outputs"}) object[list] = Json::array();
    for (const StageInterface& stage : interface) {
      for (const BuiltinUse& builtin : stage.builtins) {
        if (builtin.active && builtin.storage == Storage::uniform) builtins.insert(builtin.name);
      }
      for (const Variable& variable : stage.variables) {
        const bool is_input = variable.storage == Storage::input;
        if (!is_input && variable.storage != Storage::output) continue;
        Json described = declaration_json(variable.name, variable.type, variable.place);
        described["active"] = variable.active;
        described["location"] = or_null(variable.location);
        if (stage.stage == (is_input ? Stage::vertex : Stage::fragment)) {
          object[is_input ? "attributes" : "outputs"].push_back(std::move(described));
          continue;
        }
        described["stage"] = info(stage.stage).name;
        described["direction"] = is_input ? "in" : "out";
        described["interpolation"] = name(variable.interpolation);
        object["varyings"].push_back(std::move(described));
      }
    }
    object["builtin_state"] = builtins;
  }

  const Shader& shader_;
  const Program& program_;
};

}  // namespace

Json program_json(const Shader& shader, const Program& program) { return ProgramWriter(shader, program).write(); }

}  // namespace shadertool::report
