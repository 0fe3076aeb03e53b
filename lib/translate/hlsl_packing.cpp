#include "translate/hlsl_packing.hpp"

#include <algorithm>
#include <set>

#include "glsl/spirv.hpp"

namespace shadertool::translate {
namespace {

using spirv_cross::Compiler;
using spirv_cross::SPIRType;

constexpr size_t register_size = 16;

size_t whole_registers(size_t size) { return (size + register_size - 1) / register_size * register_size; }

void collect_structs(const Compiler& compiler, const SPIRType& owner, std::set<std::uint32_t>& structs) {
  for (const auto id : owner.member_types) {
    const SPIRType& type = compiler.get_type(id);
    if (type.basetype == SPIRType::Struct && structs.insert(type.self).second) collect_structs(compiler, type, structs);
  }
}

/// Lays out the structs in the type, and returns its size, in which the last register need not be full.
size_t pack(Compiler& compiler, std::uint32_t id) {
  const SPIRType& type = compiler.get_type(id);
  if (!type.array.empty()) {
    const size_t element = pack(compiler, type.parent_type);
    compiler.set_decoration(id, spv::DecorationArrayStride, static_cast<std::uint32_t>(whole_registers(element)));
    return whole_registers(element) * (type.array.back() - 1) + element;
  }
  if (type.basetype != SPIRType::Struct) {
    const size_t column = size_t{type.vecsize} * type.width / 8;
    return whole_registers(column) * (type.columns - 1) + column;
  }
  size_t end = 0;
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    const SPIRType& member = compiler.get_type(type.member_types[i]);
    const size_t size = pack(compiler, type.member_types[i]);
    const bool is_vector = member.array.empty() && member.columns == 1 && member.basetype != SPIRType::Struct;
    const size_t offset = is_vector && end % register_size + size <= register_size ? end : whole_registers(end);
    compiler.set_member_decoration(type.self, i, spv::DecorationOffset, static_cast<std::uint32_t>(offset));
    end = offset + size;
  }
  return whole_registers(end);
}

}  // namespace

void pack_loose_structs_for_hlsl(Compiler& compiler) {
  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  const SPIRType* loose = nullptr;
  std::set<std::uint32_t> fixed;
  for (const auto* blocks : {&resources.uniform_buffers, &resources.storage_buffers}) {
    for (const spirv_cross::Resource& block : *blocks) {
      const SPIRType& type = compiler.get_type(block.base_type_id);
      if (block.name == glsl::default_block_name) loose = &type;
      if (block.name != glsl::default_block_name) collect_structs(compiler, type, fixed);
    }
  }
  if (loose == nullptr) return;
  std::set<std::uint32_t> movable;
  collect_structs(compiler, *loose, movable);
  if (std::ranges::any_of(movable, [&](std::uint32_t id) { return fixed.contains(id); })) return;
  for (const auto id : loose->member_types) {
    if (compiler.get_type(id).basetype == SPIRType::Struct) pack(compiler, id);
  }
}

}  // namespace shadertool::translate
