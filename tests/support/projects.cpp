#include "support/projects.hpp"

#include "base/format.hpp"

#include "diag/rule.hpp"
#include "model/stage.hpp"

namespace shadertool::test {

std::string tag(std::string_view name, std::string_view content) {
  return content.empty() ? "" : fmt::format("<{0}>{1}</{0}>", name, content);
}

std::string uniform(std::string_view name, std::string_view type, std::string_view values) {
  return tag("uniform", tag("name", name) + tag("type", type) + fmt::format("<values>{}</values>", values));
}

std::string automatic(std::string_view name, std::string_view type, std::string_view parameters) {
  return tag("auto_uniform", tag("name", name) + tag("type", type) + std::string(parameters));
}

std::string runtime(std::string_view name, std::string_view type, std::string_view size) {
  return tag("runtime_uniform", tag("name", name) + tag("type", type) + tag("size", size));
}

std::string shader(std::string_view name, const Strings& files, const Strings& uniforms, std::string_view settings) {
  std::string stages;
  for (const StageInfo& stage : all_stages) {
    std::string listed;
    for (const std::string& file : files) listed += file.ends_with(stage.extension) ? tag("file_name", file) : "";
    stages += tag(stage.element, listed);
  }
  return fmt::format("<shader>{}\n{}{}\n<shader_uniforms>\n{}\n</shader_uniforms></shader>\n", tag("name", name),
                     stages, settings, fmt::join(uniforms, "\n"));
}

std::string on(std::string_view target) {
  return tag("targets", tag("target", target)) + "<allow><rule>unset-uniform</rule><rule>unset-sampler</rule></allow>";
}

std::string manifest_of(std::string_view entries) { return fmt::format("<shaders>\n{}</shaders>\n", entries); }

Files program(Files sources, const Strings& uniforms, std::string_view settings) {
  Strings names;
  for (const auto& source : sources) names.push_back(source.first);
  sources["shaders.xml"] = manifest_of(shader("s", names, uniforms, settings));
  return sources;
}

Files fragment(const std::string& text, const Strings& uniforms, std::string_view settings) {
  return program({{"a.frag", text}}, uniforms, settings);
}

std::string painting(std::string_view declarations, std::string_view color) {
  return fmt::format("{}\nvoid main() {{ gl_FragColor = {}; }}\n", declarations, color);
}

std::string doubling_macros() {
  std::string text = "#define A0 1.0+\n";
  for (int i = 1; i < 40; ++i) text += fmt::format("#define A{0} A{1} A{1}\n", i, i - 1);
  return text + painting("", "vec4(A39 1.0)");
}

void expect_scenarios(const std::vector<Scenario>& scenarios) {
  for (const Scenario& scenario : scenarios) {
    const Ran ran = Sandbox(scenario.files).run(scenario.arguments);
    SCOPED_TRACE(scenario.name + "\n" + ran.out + ran.err);
    if (ran.status > 1) {
      ADD_FAILURE() << "exit status " << ran.status;
      continue;
    }
    EXPECT_EQ(ran.findings(), scenario.findings);
    EXPECT_THAT(ran.json()["diagnostics"].dump(), HasSubstr(scenario.says));
    const auto is_fatal = [](const std::string& finding) {
      return is_error(*find_rule(finding.substr(0, finding.find(' '))));
    };
    EXPECT_EQ(ran.status, std::ranges::any_of(scenario.findings, is_fatal) ? 1 : 0);
  }
}

}  // namespace shadertool::test
