#include "translate/block_layout.hpp"

#include "base/format.hpp"
#include "glsl/spirv.hpp"
#include "translate/reflection.hpp"

namespace shadertool::translate {
namespace {

bool has_row_major(const Member& member) {
  return member.row_major || std::ranges::any_of(member.type.members, has_row_major);
}

/// Returns the members of `type` as GLSL, and adds the structs that they need to `text`. All names are made up, so
/// that none can be a keyword of the newer language.
std::string declare_members(const Type& type, bool is_block, std::string& text) {
  std::string members;
  for (const Member& member : type.members) {
    std::string name = member.type.name;
    if (!member.type.members.empty()) {
      const std::string inner = declare_members(member.type, false, text);
      name = fmt::format("S{}", text.size());
      text += fmt::format("struct {} {{ {} }};\n", name, inner);
    }
    if (is_block)
      members += fmt::format("layout({}_major) {} ", has_row_major(member) ? "row" : "column", member.qualifiers);
    members += fmt::format("{} m{}{}; ", name, members.size(), member.type.array_suffix());
  }
  return members;
}

void copy_layouts(const spirv_cross::Compiler& compiler, const spirv_cross::SPIRType& from, Type& to) {
  for (std::uint32_t i = 0; i < to.members.size(); ++i) {
    to.members[i].layout = member_layout(compiler, from, i);
    copy_layouts(compiler, compiler.get_type(compiler.get_type(from.member_types[i]).self), to.members[i].type);
  }
}

/// The block alone goes through SPIR-V, since the program around it may hold what SPIR-V cannot express.
void add_layout(Variable& block) {
  const Language language{450, Profile::core};
  std::string text = "#version 450 core\n";
  const std::string members = declare_members(block.type, true, text);
  text += fmt::format("layout({}) {} B {{ {} }};\nvoid main() {{}}\n", block.packing == "std430" ? "std430" : "std140",
                      block.storage == Storage::buffer ? "buffer" : "uniform", members);
  const glsl::Spirv spirv = glsl::to_spirv({{{Stage::fragment, language, text}}}, {}, false);
  if (spirv.failure) return;
  const spirv_cross::Compiler compiler(spirv.stages.front().words);
  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  const auto& blocks = block.storage == Storage::buffer ? resources.storage_buffers : resources.uniform_buffers;
  const spirv_cross::SPIRType& type = compiler.get_type(blocks.front().base_type_id);
  block.block_size = compiler.get_declared_struct_size(type);
  copy_layouts(compiler, type, block.type);
}

}  // namespace

void add_block_layouts(Interface& interface) {
  for (StageInterface& stage : interface) {
    for (Variable& variable : stage.variables) {
      if (variable.is_block && (variable.storage == Storage::uniform || variable.storage == Storage::buffer))
        add_layout(variable);
    }
  }
}

}  // namespace shadertool::translate
