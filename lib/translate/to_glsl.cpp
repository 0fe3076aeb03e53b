#include "translate/to_glsl.hpp"

#include <spirv_glsl.hpp>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "translate/names.hpp"

namespace shadertool::translate {
namespace {

using spirv_cross::CompilerGLSL;
using spirv_cross::Resource;

using ChosenNames = std::map<std::string, std::string>;

/// Writes one stage, and has the last word on the names that the application or another stage can see.
class StageWriter : public CompilerGLSL {
 public:
  /// `chosen` must outlive it.
  StageWriter(const glsl::StageCode& code, const ChosenNames& chosen) : CompilerGLSL(code.words), chosen_(chosen) {}

  /// Notes the names of a variable, of its block and of their members, as they are now.
  void add_visible(spirv_cross::VariableID variable, VisibleNames& names) {
    const spirv_cross::SPIRType& type = get_type_from_variable(variable);
    if (get_name(variable).starts_with("gl_") || get_name(type.self).starts_with("gl_")) return;
    add_visible({variable, std::nullopt, get_name(variable)}, names.globals);
    if (has_decoration(type.self, spv::DecorationBlock))
      add_visible({type.self, std::nullopt, get_name(type.self)}, names.globals);
    add_members(type, names.members);
  }

  /// Call it after `compile`.
  void list_renamed(std::vector<std::pair<std::string, std::string>>& renamed) const {
    for (const auto& [id, member, own] : visible_) {
      const std::pair change{own, member ? get_member_name(id, *member) : get_name(id)};
      if (change.second != own && !has(renamed, change)) renamed.push_back(change);
    }
  }

 protected:
  void replace_illegal_names() override {
    CompilerGLSL::replace_illegal_names();
    for (const auto& [id, member, own] : visible_) {
      const auto name = chosen_.find(own);
      if (name == chosen_.end()) continue;
      member ? set_member_name(id, *member, name->second) : set_name(id, name->second);
    }
  }

 private:
  struct Named {
    std::uint32_t id = 0;
    std::optional<std::uint32_t> member;
    std::string own;
  };

  void add_visible(Named named, std::set<std::string>& names) {
    if (named.own.empty()) return;
    names.insert(named.own);
    visible_.push_back(std::move(named));
  }

  void add_members(const spirv_cross::SPIRType& type, std::set<std::string>& names) {
    for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
      add_visible({type.self, i, get_member_name(type.self, i)}, names);
      add_members(get_type(type.member_types[i]), names);
    }
  }

  const ChosenNames& chosen_;
  std::vector<Named> visible_;
};

/// The output's name, lengthened while a stage has something else of that name.
std::string shared_name(const Variable& output, const Interface& interface) {
  std::string name = output.name;
  const auto is_other = [&](const Variable& variable) {
    return variable.name == name && &variable != &output &&
           (variable.storage != Storage::input || variable.location != output.location);
  };
  const auto has_other = [&](const StageInterface& stage) { return std::ranges::any_of(stage.variables, is_other); };
  while (std::ranges::any_of(interface, has_other)) name += "_varying";
  return name;
}

/// These languages have no locations for varyings, so an output and the input at its location get the same name.
void match_by_name(CompilerGLSL& compiler, const Resource& varying, const Interface& interface,
                   const StageInterface* producer, bool flatten) {
  if (producer != nullptr && compiler.has_decoration(varying.id, spv::DecorationLocation)) {
    for (const Variable* output : producer->with(Storage::output)) {
      const bool is_match = output->location == compiler.get_decoration(varying.id, spv::DecorationLocation) &&
                            output->component == compiler.get_decoration(varying.id, spv::DecorationComponent);
      if (is_match && !output->is_block) compiler.set_name(varying.id, shared_name(*output, interface));
    }
  }
  compiler.unset_decoration(varying.id, spv::DecorationLocation);
  compiler.unset_decoration(varying.id, spv::DecorationComponent);
  // A flattened block is named after its instance, which may differ between the stages.
  if (flatten && compiler.has_decoration(varying.base_type_id, spv::DecorationBlock))
    compiler.set_name(varying.id, compiler.get_name(varying.base_type_id));
}

void avoid_vulkan_keywords(CompilerGLSL& compiler) {
  for (std::uint32_t id = 0; id < compiler.get_current_id_bound(); ++id) {
    const std::string name = compiler.get_name(id);
    if (is_vulkan_keyword(name)) compiler.set_name(id, "_" + name);
  }
}

void set_options(CompilerGLSL& compiler, Language language) {
  CompilerGLSL::Options options;
  options.version = static_cast<std::uint32_t>(language.version);
  options.es = language.is_es();
  options.enable_420pack_extension = false;
  options.force_flattened_io_blocks = language.is_es();
  options.fragment.default_float_precision = CompilerGLSL::Options::Highp;
  options.fragment.default_int_precision = CompilerGLSL::Options::Highp;
  compiler.set_common_options(options);
}

void adapt_interface(CompilerGLSL& compiler, Stage stage, const Interface& interface, const StageInterface* producer,
                     Language language) {
  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  for (const Resource& input : resources.stage_inputs) {
    if (stage != Stage::vertex) match_by_name(compiler, input, interface, producer, language.is_es());
    // From ES 3.00 on, only outputs are invariant.
    if (language.at_least(420, 300)) compiler.unset_decoration(input.id, spv::DecorationInvariant);
  }
  for (const Resource& output : resources.stage_outputs) {
    if (stage != Stage::fragment) {
      match_by_name(compiler, output, interface, find_stage(interface, stage), language.is_es());
    } else if (resources.stage_outputs.size() == 1 && !compiler.has_decoration(output.id, spv::DecorationLocation)) {
      compiler.set_decoration(output.id, spv::DecorationLocation, 0);
    }
  }
}

Translation write_stages(const std::vector<glsl::StageCode>& stages, const Interface& interface, Language language,
                         const ChosenNames& chosen, VisibleNames& visible) {
  Translation translation;
  for (size_t i = 0; i < stages.size(); ++i) {
    StageWriter compiler(stages[i], chosen);
    set_options(compiler, language);
    adapt_interface(compiler, stages[i].stage, interface, i > 0 ? find_stage(interface, stages[i - 1].stage) : nullptr,
                    language);

    const auto active = compiler.get_active_interface_variables();
    std::vector<spirv_cross::VariableID> variables(active.begin(), active.end());
    std::sort(variables.begin(), variables.end());
    compiler.set_enabled_interface_variables(active);
    for (const auto id : variables) {
      // OpenGL numbers textures and blocks apart, so its bindings would collide elsewhere.
      compiler.unset_decoration(id, spv::DecorationBinding);
      if (compiler.get_storage_class(id) == spv::StorageClassUniformConstant)
        compiler.unset_decoration(id, spv::DecorationLocation);
      compiler.add_visible(id, visible);
    }

    if (language.version > 330) avoid_vulkan_keywords(compiler);
    translation.stages.push_back({stages[i].stage, compiler.compile()});
    compiler.list_renamed(translation.renamed);
  }
  return translation;
}

}  // namespace

Translation write_glsl(const std::vector<glsl::StageCode>& stages, const Interface& interface, Language language) {
  VisibleNames visible;
  const Translation draft = write_stages(stages, interface, language, {}, visible);
  const ChosenNames chosen = choose_names(draft, visible, language);
  return chosen.empty() ? draft : write_stages(stages, interface, language, chosen, visible);
}

}  // namespace shadertool::translate
