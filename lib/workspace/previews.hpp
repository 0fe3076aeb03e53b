#pragma once

#include <variant>

#include "files/project.hpp"
#include "outcome/outcome.hpp"
#include "render/request.hpp"

namespace shadertool::workspace {

/// Reads the two sides of a `<set>` or a `--set`. It gives the value; or what is wrong with the numbers; or nothing, if
/// the program has no such uniform.
std::variant<std::monostate, NamedValue, std::string> read_preview_value(const PreviewValue& value,
                                                                         const Program& program);

/// The fault of a value that fits none of these programs. Empty if it may fit one. The message does not name the value.
std::optional<Finding> find_misfit(const PreviewValue& value, const std::vector<const Program*>& programs);

/// `misfit`, reworded for a `<set>`.
Finding about_preview(const PreviewValue& value, Finding misfit);

/// Whether the preview's files are there.
Findings check_preview_files(const Preview& preview, files::Project& project);

/// The fault of one of a built shader's own images whose name is neither a texture's nor one of its uniforms'.
std::optional<Finding> find_unread(const PreviewImage& image, const Shader& shader);

/// Whether a built shader has the uniforms that its own preview names.
Findings check_preview_names(const Shader& shader);

}  // namespace shadertool::workspace
