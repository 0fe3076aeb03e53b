#pragma once

#include "survey/code_map.hpp"

namespace shadertool::survey {

/// The number or string that the files which use a source give to a name, as in `defines: { SAMPLES: 8 }`.
std::optional<std::string> value_in_code(std::string_view name, const Source& source, const Scan& scan,
                                         const CodeMap& map);

/// What a placeholder may stand for, likeliest first. Each is only good enough to compile with.
std::vector<std::string> stand_in_values(const std::string& placeholder, Slot slot, const Source& source,
                                         const Scan& scan);

}  // namespace shadertool::survey
