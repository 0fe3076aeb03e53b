#pragma once

#include "diag/source_file.hpp"
#include "json/reader.hpp"
#include "json/writer.hpp"

/// The protocol counts lines from 0, and columns in UTF-16 code units.
namespace shadertool::lsp {

/// A position past the end of its line or of the text stands for that end.
size_t offset_of(const SourceFile& file, const JsonValue& position);

void write_range(JsonWriter& json, std::string_view name, const Span& span);

}  // namespace shadertool::lsp
