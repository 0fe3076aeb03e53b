#pragma once

#include "render/request.hpp"
#include "workspace/check.hpp"

namespace shadertool::commands {

/// Reads the values of `--set`. Throws `Refusal` for one that fits no program of the check. Among several shards it may
/// fit in another, and gets a notice.
std::vector<PreviewValue> read_overrides(const std::vector<std::string>& settings, workspace::Check& check);

/// Adds a finding for each `<set>` of the defaults that fits no program, if all are selected.
void check_default_values(workspace::Check& check);

bool can_be_drawn(const Program& program);

/// What the manifest and the engine say about drawing a program, without its text, its images and its mesh file.
Pass describe_pass(const Shader& shader, const Program& program);

/// The passes that end in one program of a shader of the check, with their values and files. Empty if there is a fault,
/// which is then a finding.
std::vector<Pass> gather_passes(workspace::Check& check, size_t shader, size_t program,
                                const std::vector<PreviewValue>& overrides);

}  // namespace shadertool::commands
