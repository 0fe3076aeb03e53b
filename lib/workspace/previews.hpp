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

/// Whether each of a built shader's own `<set>` fits one of its programs.
Findings check_preview_values(const Shader& shader);

}  // namespace shadertool::workspace
