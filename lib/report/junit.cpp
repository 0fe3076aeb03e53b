#include <pugixml.hpp>
#include <sstream>

#include "diag/text.hpp"
#include "report/formats.hpp"
#include "report/opinions.hpp"

namespace shadertool::report {
namespace {

struct TestCase {
  std::string name;
  std::string file;
  std::vector<const Finding*> findings;
  /// A line for each program that only one compiler checked.
  std::string opinions;
};

/// One for each shader, and one for each file with findings outside any shader.
std::vector<TestCase> collect_cases(const Outcome& outcome) {
  std::vector<TestCase> cases;
  for (const Shader& shader : outcome.shaders)
    cases.push_back({shader.entry.name.value, shader.entry.name.span.file->path()});
  for (const SoleOpinion& opinion : sole_opinions(outcome))
    cases[opinion.shader].opinions += printable(describe(outcome, opinion)) + "\n";
  for (const Finding& finding : outcome.findings) {
    for (const size_t shader : finding.shaders) cases[shader].findings.push_back(&finding);
    if (!finding.shaders.empty()) continue;
    const std::string& file = finding.span.file->path();
    if (cases.size() == outcome.shaders.size() || cases.back().file != file) cases.push_back({file, file});
    cases.back().findings.push_back(&finding);
  }
  return cases;
}

/// Returns whether the case fails.
bool add_case(pugi::xml_node suite, const TestCase& test, const Outcome& outcome, bool strict) {
  pugi::xml_node element = suite.append_child("testcase");
  element.append_attribute("name") = printable(test.name).c_str();
  element.append_attribute("classname") = printable(test.file).c_str();
  element.append_attribute("file") = printable(test.file).c_str();
  element.append_attribute("time") = 0;

  std::string details;
  for (const Finding* finding : test.findings) details += finding_text(outcome, *finding, false);
  const auto fatal =
      std::ranges::find_if(test.findings, [&](const Finding* finding) { return strict || is_error(finding->rule); });
  const bool fails = fatal != test.findings.end();
  if (fails) {
    pugi::xml_node failure = element.append_child("failure");
    failure.text() = details.c_str();
    failure.append_attribute("message") = printable((*fatal)->message).c_str();
    failure.append_attribute("type") = std::string(info((*fatal)->rule).name).c_str();
  }
  if (const std::string output = (fails ? "" : details) + test.opinions; !output.empty())
    element.append_child("system-out").text() = output.c_str();
  return fails;
}

}  // namespace

std::string junit(const Outcome& outcome, const Style& style) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  const std::vector<TestCase> cases = collect_cases(outcome);
  size_t failures = 0;
  for (const TestCase& test : cases) failures += add_case(suite, test, outcome, style.strict) ? 1U : 0U;
  for (pugi::xml_node counts : {suites, suite}) {
    counts.append_attribute("name") = "shadertool";
    counts.append_attribute("tests") = cases.size();
    counts.append_attribute("failures") = failures;
    counts.append_attribute("errors") = 0;
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace shadertool::report
