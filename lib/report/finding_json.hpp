#pragma once

#include "json/writer.hpp"
#include "outcome/outcome.hpp"

namespace shadertool::report {

/// The `format` of all JSON output.
inline constexpr int json_format = 1;

/// These write the members of an object.
void write_finding(JsonWriter& json, const Outcome& outcome, const Finding& finding);
void write_record(JsonWriter& json, const FindingRecord& record);

}  // namespace shadertool::report
