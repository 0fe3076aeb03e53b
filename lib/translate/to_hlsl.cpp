#include "translate/to_hlsl.hpp"

#include <spirv_hlsl.hpp>

namespace shadertool::translate {
namespace {

using spirv_cross::SPIRType;

/// SPIRV-Cross refuses a struct that does not have what it takes to be HLSL's layout, and is wrong about nested structs
/// and strides. The text gives no offsets inside a struct, so it does no harm to tell it what it expects.
class HlslWriter : public spirv_cross::CompilerHLSL {
 public:
  explicit HlslWriter(const glsl::StageCode& code) : CompilerHLSL(code.words) {
    for (const spirv_cross::Resource& block : get_shader_resources().uniform_buffers) {
      if (block.name != glsl::default_block_name) continue;
      for (const auto member : get_type(block.base_type_id).member_types) give_expected_layout(member);
    }
  }

 private:
  static constexpr auto packing = spirv_cross::BufferPackingHLSLCbuffer;
  static constexpr std::uint32_t register_size = 16;

  void give_expected_layout(std::uint32_t id) {
    const SPIRType& type = get_type(id);
    if (type.basetype != SPIRType::Struct) return;
    if (!type.array.empty())
      set_decoration(id, spv::DecorationArrayStride, type_to_packed_array_stride(type, {}, packing));
    std::uint32_t offset = 0;
    std::uint32_t least_alignment = 1;
    for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
      const SPIRType& member = get_type(type.member_types[i]);
      const spirv_cross::Bitset& flags = get_member_decoration_bitset(type.self, i);
      const std::uint32_t size = type_to_packed_size(member, flags, packing);
      const std::uint32_t own_alignment = type_to_packed_alignment(member, flags, packing);
      const std::uint32_t alignment =
          std::max({own_alignment, least_alignment, offset % register_size + size > register_size ? register_size : 1});
      offset = (offset + alignment - 1) / alignment * alignment;
      set_member_decoration(type.self, i, spv::DecorationOffset, offset);
      give_expected_layout(type.member_types[i]);
      offset += size;
      least_alignment = member.basetype == SPIRType::Struct ? own_alignment : 1;
    }
  }
};

}  // namespace

std::string write_hlsl(const glsl::StageCode& code) {
  HlslWriter writer(code);
  HlslWriter::Options options;
  options.shader_model = 50;
  writer.set_hlsl_options(options);
  return writer.compile();
}

}  // namespace shadertool::translate
