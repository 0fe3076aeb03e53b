#include "base/ranges.hpp"
#include "manifest/engine_reader.hpp"
#include "manifest/reader.hpp"
#include "manifest/writer.hpp"
#include "target.hpp"

using namespace shadertool;

void exercise(std::string_view input) {
  const auto file = std::make_shared<SourceFile>("shaders.xml", std::string(input));
  const Manifest read = manifest::read_manifest(file);
  Findings findings = read.findings;
  for (const ShaderEntry& shader : read.shaders) append(findings, shader.findings);
  const bool is_sound = findings.empty();
  manifest::read_engine(file, findings);
  for (const Finding& finding : findings) require(finding.span.end().column > finding.span.begin().column);
  if (!is_sound) return;

  manifest::Additions additions{{{0, {{.name = {"added"}, .type = {"float"}}}}}, {}, {{{"added"}}}};
  const Manifest extended = manifest::read_manifest(
      std::make_shared<SourceFile>("shaders.xml", manifest::extend_manifest(file, additions, ".")));
  require(extended.findings.empty() && extended.shaders.size() == read.shaders.size() + 1);
}
