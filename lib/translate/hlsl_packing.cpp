#include "translate/hlsl_packing.hpp"

#include <set>

#include "base/format.hpp"
#include "glsl/spirv.hpp"
#include "translate/failure.hpp"

namespace shadertool::translate {
namespace {

using spirv_cross::Compiler;
using spirv_cross::SPIRType;

constexpr size_t register_size = 16;

size_t rounded_up(size_t size, size_t unit = register_size) { return (size + unit - 1) / unit * unit; }

/// Works out layouts by HLSL's rules.
struct Packer {
  const Compiler& compiler;

  /// The offset of each member, and then the end of the last.
  [[nodiscard]] std::vector<size_t> offsets_in(const SPIRType& owner) const {
    std::vector<size_t> offsets{0};
    for (std::uint32_t i = 0; i < owner.member_types.size(); ++i) {
      const SPIRType& member = compiler.get_type(owner.member_types[i]);
      const size_t size = size_of(member, compiler.has_member_decoration(owner.self, i, spv::DecorationRowMajor));
      const bool is_vector = member.array.empty() && member.columns == 1 && member.basetype != SPIRType::Struct;
      size_t& offset = offsets.back();
      offset = rounded_up(offset, is_vector ? member.width / 8 : register_size);
      if (offset % register_size + size > register_size) offset = rounded_up(offset);
      offsets.push_back(offset + size);
    }
    return offsets;
  }

  [[nodiscard]] size_t size_of(const SPIRType& type, bool row_major = false) const {
    const auto repeated = [](size_t size, size_t count) { return rounded_up(size) * (count - 1) + size; };
    if (!type.array.empty())
      return repeated(size_of(compiler.get_type(type.parent_type), row_major), type.array.back());
    if (type.basetype == SPIRType::Struct) return offsets_in(type).back();
    const bool by_rows = row_major && type.columns > 1;
    return repeated(size_t{by_rows ? type.columns : type.vecsize} * type.width / 8,
                    by_rows ? type.vecsize : type.columns);
  }
};

void collect_structs(const Compiler& compiler, const SPIRType& owner, std::set<std::uint32_t>& structs) {
  for (const auto id : owner.member_types) {
    const SPIRType& type = compiler.get_type(id);
    if (type.basetype == SPIRType::Struct && structs.insert(type.self).second) collect_structs(compiler, type, structs);
  }
}

/// Sets the offsets in the structs of a type, and the strides of their arrays.
void apply(const Packer& packer, std::uint32_t id, Compiler& compiler) {
  const SPIRType& type = compiler.get_type(id);
  if (!type.array.empty()) {
    const size_t stride = rounded_up(packer.size_of(compiler.get_type(type.parent_type)));
    compiler.set_decoration(id, spv::DecorationArrayStride, static_cast<std::uint32_t>(stride));
    return apply(packer, type.parent_type, compiler);
  }
  const std::vector<size_t> offsets = packer.offsets_in(type);
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    compiler.set_member_decoration(type.self, i, spv::DecorationOffset, static_cast<std::uint32_t>(offsets[i]));
    apply(packer, type.member_types[i], compiler);
  }
}

void check_same_layout(const Packer& packer, const SPIRType& type, const std::string& block) {
  const std::vector<size_t> offsets = packer.offsets_in(type);
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    const size_t declared = packer.compiler.type_struct_member_offset(type, i);
    if (offsets[i] == declared) continue;
    throw Failure(
        fmt::format("in the block '{}', HLSL would put '{}' at byte {} of its struct, not at {}; fill the gap before "
                    "it with members",
                    block, packer.compiler.get_member_name(type.self, i), offsets[i], declared));
  }
}

}  // namespace

void pack_structs_for_hlsl(Compiler& compiler) {
  const Packer packer{compiler};
  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  const auto structs_of = [&](const spirv_cross::Resource& block) {
    std::set<std::uint32_t> structs;
    collect_structs(compiler, compiler.get_type(block.base_type_id), structs);
    return structs;
  };
  const spirv_cross::Resource* loose = nullptr;
  for (const spirv_cross::Resource& block : resources.uniform_buffers) {
    if (block.name == glsl::default_block_name) {
      loose = &block;
    } else {
      for (const std::uint32_t id : structs_of(block)) check_same_layout(packer, compiler.get_type(id), block.name);
    }
  }
  if (loose == nullptr) return;
  // A storage buffer is read at any offsets, but those of a struct that is also a loose uniform must not move.
  const std::set<std::uint32_t> movable = structs_of(*loose);
  for (const spirv_cross::Resource& block : resources.storage_buffers) {
    for (const std::uint32_t id : structs_of(block)) {
      if (movable.contains(id)) check_same_layout(packer, compiler.get_type(id), block.name);
    }
  }
  for (const auto member : compiler.get_type(loose->base_type_id).member_types) apply(packer, member, compiler);
}

size_t hlsl_size_of(const Compiler& reflection, const SPIRType& type) { return Packer{reflection}.size_of(type); }

}  // namespace shadertool::translate
