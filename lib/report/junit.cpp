#include "base/format.hpp"
#include "base/text.hpp"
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

/// Null if the case passes.
const Finding* first_fatal(const TestCase& test, bool strict) {
  const auto fatal = std::ranges::find_if(
      test.findings, [&](const Finding* finding) { return strict || finding->severity() == Severity::error; });
  return fatal != test.findings.end() ? *fatal : nullptr;
}

std::string attribute(std::string_view text) { return markup_escaped(printable(text)); }

std::string case_element(const TestCase& test, const Outcome& outcome, const Finding* fatal) {
  std::string details;
  for (const Finding* finding : test.findings) details += finding_text(outcome, *finding, false);
  std::string children;
  if (fatal != nullptr) {
    children = fmt::format("      <failure message=\"{}\" type=\"{}\">{}</failure>\n", attribute(fatal->message),
                           info(fatal->rule).name, markup_escaped(details));
  }
  if (const std::string output = (fatal != nullptr ? "" : details) + test.opinions; !output.empty())
    children += fmt::format("      <system-out>{}</system-out>\n", markup_escaped(output));
  return fmt::format("    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" time=\"0\"{2}\n", attribute(test.name),
                     attribute(test.file), children.empty() ? " />" : ">\n" + children + "    </testcase>");
}

}  // namespace

std::string junit(const Outcome& outcome, const Style& style) {
  const std::vector<TestCase> cases = collect_cases(outcome);
  std::string elements;
  size_t failures = 0;
  for (const TestCase& test : cases) {
    const Finding* fatal = first_fatal(test, style.strict);
    failures += fatal != nullptr ? 1 : 0;
    elements += case_element(test, outcome, fatal);
  }
  const std::string counts =
      fmt::format(R"(name="shadertool" tests="{}" failures="{}" errors="0")", cases.size(), failures);
  return fmt::format("<?xml version=\"1.0\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
                     counts, elements);
}

}  // namespace shadertool::report
