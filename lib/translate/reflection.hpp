#pragma once

#include <spirv_cross.hpp>

#include "model/interface.hpp"

namespace shadertool::translate {

/// Where a member lies within `owner`, a struct or block with an explicit layout.
inline MemberLayout member_layout(const spirv_cross::Compiler& compiler, const spirv_cross::SPIRType& owner,
                                  std::uint32_t index) {
  const spirv_cross::SPIRType& type = compiler.get_type(owner.member_types[index]);
  MemberLayout layout{compiler.type_struct_member_offset(owner, index),
                      compiler.get_declared_struct_member_size(owner, index)};
  if (!type.array.empty()) layout.array_stride = compiler.type_struct_member_array_stride(owner, index);
  if (type.columns > 1) layout.matrix_stride = compiler.type_struct_member_matrix_stride(owner, index);
  return layout;
}

}  // namespace shadertool::translate
