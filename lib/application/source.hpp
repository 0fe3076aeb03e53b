#pragma once

#include "diag/source_file.hpp"
#include "host/facts.hpp"

/// The application's own code, against its shaders.
namespace shadertool::application {

/// A file of the application.
struct Source {
  FilePtr file;
  host::Facts facts;

  [[nodiscard]] std::string_view text(host::Range range) const { return range.in(file->text()); }
  [[nodiscard]] Span span(host::Range range) const { return {file, range.offset, range.length}; }
  [[nodiscard]] std::string_view name(const host::Mention& mention) const { return mention.name.in(facts.pool); }
};

using Sources = std::vector<const Source*>;

}  // namespace shadertool::application
