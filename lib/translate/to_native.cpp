#include "translate/to_native.hpp"

#include <spirv_msl.hpp>

#include "base/format.hpp"
#include "model/basic_type.hpp"
#include "translate/hlsl_packing.hpp"
#include "translate/reflection.hpp"
#include "translate/to_hlsl.hpp"

namespace shadertool::translate {
namespace {

using spirv_cross::Compiler;
using spirv_cross::Resource;
using spirv_cross::SPIRType;

/// A slot whose binding is still to be asked of the compiler.
struct Pending {
  Slot slot;
  std::uint32_t variable = 0;
  /// For a loose uniform.
  const SPIRType* type = nullptr;
};

std::string numeric_type_name(const SPIRType& type) {
  Scalar scalar = Scalar::float32;
  if (type.basetype == SPIRType::Double) scalar = Scalar::float64;
  if (type.basetype == SPIRType::Int) scalar = Scalar::int32;
  if (type.basetype == SPIRType::UInt) scalar = Scalar::uint32;
  return type_name({scalar, type.vecsize, type.columns});
}

std::optional<size_t> array_size_of(const SPIRType& type) {
  return type.array.empty() ? std::nullopt : std::optional<size_t>(type.array.back());
}

/// A slot for each leaf of a struct in the block of loose uniforms, named as `glGetUniformLocation` would take it.
void add_members(const Compiler& compiler, const SPIRType& owner, const std::string& prefix, size_t base,
                 std::uint32_t block, std::vector<Pending>& slots) {
  for (std::uint32_t i = 0; i < owner.member_types.size(); ++i) {
    const SPIRType& type = compiler.get_type(owner.member_types[i]);
    const std::string name = prefix + compiler.get_member_name(owner.self, i);
    MemberLayout layout = member_layout(compiler, owner, i);
    layout.offset += base;
    if (type.basetype != SPIRType::Struct) {
      slots.push_back({{.name = name,
                        .kind = "uniform",
                        .type = numeric_type_name(type),
                        .layout = layout,
                        .array_size = array_size_of(type)},
                       block,
                       &type});
      continue;
    }
    for (size_t element = 0; element < array_size_of(type).value_or(1); ++element) {
      add_members(compiler, compiler.get_type(type.self),
                  layout.array_stride ? fmt::format("{}[{}].", name, element) : name + ".",
                  layout.offset + element * layout.array_stride.value_or(0), block, slots);
    }
  }
}

/// Call it before compiling, which changes names that the language reserves.
std::vector<Pending> list_slots(const Compiler& compiler, Stage stage) {
  const spirv_cross::ShaderResources resources =
      compiler.get_shader_resources(compiler.get_active_interface_variables());
  std::vector<Pending> slots;
  for (const auto* blocks : {&resources.uniform_buffers, &resources.storage_buffers}) {
    for (const Resource& block : *blocks) {
      const SPIRType& type = compiler.get_type(block.base_type_id);
      slots.push_back({{.name = block.name,
                        .kind = "block",
                        .layout = MemberLayout{0, compiler.get_declared_struct_size(type)},
                        .array_size = array_size_of(compiler.get_type(block.type_id))},
                       block.id});
      if (block.name == glsl::default_block_name) add_members(compiler, type, "", 0, block.id, slots);
    }
  }
  for (const auto* textures : {&resources.sampled_images, &resources.separate_images, &resources.storage_images}) {
    for (const Resource& texture : *textures) {
      slots.push_back(
          {{.name = texture.name, .kind = "texture", .array_size = array_size_of(compiler.get_type(texture.type_id))},
           texture.id});
    }
  }
  for (Pending& pending : slots)
    pending.slot.binding = compiler.get_decoration(pending.variable, spv::DecorationBinding);
  const auto add_located = [&](const Resource& variable, const char* kind) {
    slots.push_back({{.name = variable.name,
                      .kind = kind,
                      .type = numeric_type_name(compiler.get_type(variable.type_id)),
                      .binding = compiler.get_decoration(variable.id, spv::DecorationLocation)},
                     variable.id});
  };
  for (const Resource& input : resources.stage_inputs) {
    if (stage == Stage::vertex) add_located(input, "attribute");
  }
  for (const Resource& output : resources.stage_outputs) {
    if (stage == Stage::fragment) add_located(output, "output");
  }
  return slots;
}

std::string write_msl(const glsl::StageCode& code, std::vector<Pending>& slots) {
  spirv_cross::CompilerMSL compiler(code.words);
  spirv_cross::CompilerMSL::Options options;
  options.set_msl_version(2, 3);
  options.pad_fragment_output_components = true;
  compiler.set_msl_options(options);
  std::string text = compiler.compile();
  for (auto& [slot, variable, type] : slots) {
    if (!slot.has_location()) slot.binding = compiler.get_automatic_msl_resource_binding(variable);
    const std::uint32_t sampler = compiler.get_automatic_msl_resource_binding_secondary(variable);
    if (slot.kind == "texture" && sampler != UINT32_MAX) slot.sampler = sampler;
  }
  return text;
}

}  // namespace

TranslatedStage write_native(const glsl::StageCode& code, OutputLanguage language) {
  Compiler reflection(code.words);
  if (language == OutputLanguage::hlsl) pack_structs_for_hlsl(reflection);
  std::vector<Pending> slots = list_slots(reflection, code.stage);
  TranslatedStage stage{code.stage, "", language == OutputLanguage::msl ? "main0" : "main"};
  if (language == OutputLanguage::msl) stage.code = write_msl(code, slots);
  if (language == OutputLanguage::hlsl) stage.code = write_hlsl(code);
  if (language == OutputLanguage::spirv)
    stage.code.assign(reinterpret_cast<const char*>(code.words.data()), code.words.size() * sizeof(std::uint32_t));
  for (auto& [slot, variable, type] : slots) {
    if (language == OutputLanguage::hlsl && type != nullptr) slot.layout->size = hlsl_size_of(reflection, *type);
    stage.slots.push_back(std::move(slot));
  }
  return stage;
}

}  // namespace shadertool::translate
