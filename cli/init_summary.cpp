#include "init_summary.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::cli {
namespace {

std::string describe_missing_text(const init::MissingText& missing, const std::string& skeleton) {
  constexpr size_t most_names = 24;
  std::vector<std::string> names = missing.names;
  if (names.size() > most_names) {
    names.resize(most_names);
    names.push_back(fmt::format("{} more", missing.names.size() - most_names));
  }
  const std::string file = skeleton.empty() ? "FILE" : skeleton;
  return fmt::format(
      "the engine seems to add text of its own: {} do not build, since nothing declares {}. Declare them in {}, and "
      "then remove the manifest and run 'init --engine {}'",
      counted(missing.shaders.size(), "shader"), listed(names, "and"), skeleton.empty() ? "an engine file" : skeleton,
      file);
}

}  // namespace

std::string describe(const init::Summary& summary) {
  std::vector<std::string> lines;
  for (const auto& [file, reason] : summary.unplaced) lines.push_back(fmt::format("{}: not placed: {}", file, reason));
  for (const auto& [choices, why, shaders] : summary.refused_choices) {
    lines.push_back(fmt::format("{}:{}: no variant has {}, since then: {}{}", why.span.file->path(),
                                why.span.begin().line, choices, why.message,
                                shaders.size() > 1 ? fmt::format(" (in {} shaders)", shaders.size()) : ""));
  }
  for (const std::string& name : summary.broken)
    lines.push_back(fmt::format(
        "'{}' does not build; 'validate' shows why, and 'init --update' adds its uniforms once it does", name));
  if (summary.missing_text) lines.push_back(describe_missing_text(*summary.missing_text, summary.skeleton));
  std::vector added{counted(summary.shaders, "shader"), counted(summary.uniforms, "uniform")};
  if (!summary.sources.empty()) added.push_back(counted(summary.sources.size(), "source") + " of the application");
  lines.push_back(fmt::format("added {} to {}", listed(added, "and"), summary.manifest));
  std::string text;
  for (const std::string& line : lines) text += printable(line) + "\n";
  return text;
}

}  // namespace shadertool::cli
