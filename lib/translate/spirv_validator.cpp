#include "translate/spirv_validator.hpp"

#include <spirv-tools/libspirv.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "translate/failure.hpp"

namespace shadertool::translate {

void validate_spirv(const glsl::StageCode& code) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_0);
  std::string complaint;
  tools.SetMessageConsumer([&](spv_message_level_t /*level*/, const char* /*source*/,
                               const spv_position_t& /*position*/,
                               const char* message) { complaint = trim(split(message, '\n').front()); });
  if (tools.Validate(code.words)) return;
  if (complaint.ends_with('.')) complaint.pop_back();
  throw Failure(fmt::format("glslang generates invalid SPIR-V for the {} ({})", info(code.stage).prose, complaint));
}

}  // namespace shadertool::translate
