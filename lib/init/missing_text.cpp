#include "init/missing_text.hpp"

#include "base/format.hpp"

namespace shadertool::init {
namespace {

/// A compiler stops at the first word that it cannot parse, so the names behind that come from the tokens.
survey::Names foreign_values(const Chosen& shader) {
  survey::Symbols all;
  for (const survey::Source* source : shader.candidate.sources) all.merge(source->symbols);
  std::erase_if(all.used_values, [&](const std::string& name) {
    return all.introduced.contains(name) || all.macros.contains(name) || name.starts_with("gl_");
  });
  return all.placeholders.empty() && !shader.trial.shader.engine ? std::move(all.used_values) : survey::Names{};
}

}  // namespace

std::optional<MissingText> find_missing_text(const std::vector<Chosen>& shaders) {
  constexpr size_t fewest_files = 3;
  // Below this share of the shaders, ordinary faults are the likelier cause.
  constexpr size_t one_in = 10;
  MissingText missing;
  std::map<std::string, std::set<std::string>> files_of;
  std::set<std::string> files;
  for (const Chosen& shader : shaders) {
    std::map<std::string, Span> undeclared = shader.trial.undeclared();
    std::erase_if(undeclared, [](const auto& entry) { return entry.first.starts_with("gl_"); });
    if (undeclared.empty()) continue;
    missing.shaders.insert(shader.candidate.entry.name.value);
    for (const auto& [name, span] : undeclared) {
      files_of[name].insert(span.file->path());
      files.insert(span.file->path());
    }
    for (const std::string& name : foreign_values(shader)) {
      if (!undeclared.contains(name)) files_of[name].insert(shader.proposal->anchor->title());
    }
  }
  for (const auto& entry : files_of) missing.names.push_back(entry.first);
  std::stable_sort(missing.names.begin(), missing.names.end(),
                   [&](const std::string& a, const std::string& b) { return files_of[a].size() > files_of[b].size(); });
  const bool is_shared = !missing.names.empty() && files_of[missing.names.front()].size() > 1 &&
                         one_in * missing.shaders.size() >= shaders.size();
  const bool is_widespread = files.size() >= fewest_files && 2 * missing.shaders.size() >= shaders.size();
  return is_shared || is_widespread ? std::optional(std::move(missing)) : std::nullopt;
}

std::string MissingText::skeleton() const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- What the engine adds to each shader. Copy that from the code that compiles them. -->
<engine>
  <!-- <glsl_version>330 core</glsl_version> -->
  <prelude><![CDATA[
    // Declare or define these. What only one stage gets goes in that stage's own prelude.
    // For a function of a later GLSL, such as texture, state the glsl_version instead.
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
