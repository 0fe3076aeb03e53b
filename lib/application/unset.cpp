#include "application/unset.hpp"

#include <map>

#include "application/spelling.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "rules/uniform_binding.hpp"

namespace shadertool::application {
namespace {

/// The unnamed parts of one uniform.
struct Gap {
  Origin declaration;
  const UniformEntry* entry = nullptr;
  std::vector<std::string> names;
};

void add_gaps(const Program& program, const std::vector<Unnamed>& unnamed, std::map<std::string_view, Gap>& gaps) {
  const rules::UniformScope declared(program.build->interface);
  std::map<std::string_view, const ProgramUniform*> by_name;
  for (const ProgramUniform& uniform : declared.uniforms()) by_name[uniform.declaration->name] = &uniform;
  for (const Unnamed& missing : unnamed) {
    const auto found = by_name.find(root_name(missing.name));
    if (missing.is_explained || found == by_name.end()) continue;
    // An application needs no name for a location or a binding that the shader states.
    const ProgramUniform& uniform = *found->second;
    if (uniform.binding || uniform.declaration->location || !declared.bind(*missing.entry).active) continue;
    Gap& gap =
        gaps.try_emplace(found->first, Gap{program.locate(uniform.declaration->place), missing.entry}).first->second;
    if (std::string name = fmt::format("'{}'", missing.entry->name.value); !has(gap.names, name))
      gap.names.push_back(std::move(name));
  }
}

}  // namespace

std::vector<Unnamed> find_unnamed(const Scope& scope, size_t subject) {
  std::vector<Unnamed> unnamed;
  for (const UniformEntry& entry : scope.subjects()[subject].shader->entry.uniforms) {
    if (entry.source != UniformSource::runtime) continue;
    std::string name = without_indices(entry.name.value);
    if (scope.find(subject, name).empty()) unnamed.push_back({&entry, std::move(name)});
  }
  return unnamed;
}

Findings check_unset(const Scope& scope, size_t subject, const std::vector<Unnamed>& unnamed) {
  const Shader& shader = *scope.subjects()[subject].shader;
  std::map<std::string_view, Gap> gaps;
  for (const Program& program : shader.programs) {
    if (!unnamed.empty() && program.builds()) add_gaps(program, unnamed, gaps);
  }
  std::vector<std::string> sources;
  for (const FileRef& source : shader.entry.settings.application.sources) {
    if (!gaps.empty() && source.span.file) sources.emplace_back(source.span.text());
  }
  Findings findings;
  for (const auto& [root, gap] : gaps) {
    const bool is_one = gap.names.size() == 1;
    Finding& finding = findings.emplace_back(gap.declaration.finding(
        Rule::app_unset_uniform, fmt::format("{} {} read, but the application never names {}", some_of(gap.names),
                                             is_one ? "is" : "are", is_one ? "it" : "them")));
    finding.notes.push_back(
        {fmt::format("'{}' leaves it to {}", shader.entry.name.value, some_of(sources)), gap.entry->name.span});
    finding.shaders = {subject};
  }
  return findings;
}

}  // namespace shadertool::application
