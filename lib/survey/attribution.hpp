#pragma once

#include "application/source.hpp"
#include "survey/code_map.hpp"

namespace shadertool::survey {

/// A shader whose application is sought.
struct Client {
  /// Its fragment or compute shader, and all its parts.
  const Source* anchor = nullptr;
  std::vector<const Source*> parts;
  /// The uniforms that something has to set, without indices.
  std::vector<std::string> uniforms;
};

struct Attribution {
  Application application;
  /// Those of the client's uniforms that the sources name.
  Names named;
};

/// For each client, the fewest files that use it and name its uniforms. A shader that the code does not seem to use
/// gets none. `code` has the facts of `Scan::code`.
std::vector<Attribution> attribute_sources(const std::vector<Client>& clients, const CodeMap& map,
                                           const application::Sources& code);

}  // namespace shadertool::survey
