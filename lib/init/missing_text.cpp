#include "init/missing_text.hpp"

#include "base/format.hpp"

namespace shadertool::init {

std::optional<MissingText> find_missing_text(const std::vector<Chosen>& shaders) {
  constexpr size_t fewest_places = 3;
  MissingText missing;
  std::map<std::string, std::set<std::pair<std::string, size_t>>> places_of;
  std::set<std::string> files;
  for (const Chosen& shader : shaders) {
    for (const auto& [name, span] : shader.trial.undeclared()) {
      places_of[name].emplace(span.file->path(), span.offset);
      files.insert(span.file->path());
      missing.shaders.insert(shader.candidate.entry.name.value);
    }
  }
  for (const auto& entry : places_of) missing.names.push_back(entry.first);
  std::stable_sort(missing.names.begin(), missing.names.end(), [&](const std::string& a, const std::string& b) {
    return places_of[a].size() > places_of[b].size();
  });
  const bool is_shared = !missing.names.empty() && places_of[missing.names.front()].size() > 1;
  const bool is_widespread = files.size() >= fewest_places && 2 * missing.shaders.size() >= shaders.size();
  return is_shared || is_widespread ? std::optional(std::move(missing)) : std::nullopt;
}

std::string MissingText::skeleton() const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- What the engine adds to each shader. Copy that from the code that compiles them. -->
<engine>
  <!-- <glsl_version>330 core</glsl_version> -->
  <prelude><![CDATA[
    // Declare or define these. What only one stage gets goes in that stage's own prelude.
    // {}
  ]]></prelude>
  <vertex_shader><prelude></prelude></vertex_shader>
  <fragment_shader><prelude></prelude></fragment_shader>
  <uniforms>
    <!-- One for each that the engine sets: <uniform><name>NAME</name><type>mat4</type></uniform> -->
  </uniforms>
</engine>
)",
                     fmt::join(names, "\n    // "));
}

}  // namespace shadertool::init
