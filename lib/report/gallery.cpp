#include <fmt/format.h>

#include <cereal/external/base64.hpp>
#include <map>

#include "diag/text.hpp"
#include "files/io.hpp"
#include "model/limits.hpp"
#include "report/formats.hpp"

namespace shadertool::report {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> pages[]{
#include "gallery.inc"
};

std::string html(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split(text, '\n')) escaped += printable(line) + "\n";
  escaped.pop_back();
  for (const auto& [from, to] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    escaped = replace_all(escaped, from, to);
  return escaped;
}

std::string data_uri(const std::string& file) {
  const std::string png = files::read_regular_file(file, 16 * limits::asset_bytes).bytes;
  return "data:image/png;base64," +
         cereal::base64::encode(reinterpret_cast<const unsigned char*>(png.data()), png.size());
}

std::string picture_html(const Shader& shader, const Program* program, const Product* product) {
  if (product == nullptr) {
    const bool computes = find_stage(shader.entry.stages, Stage::compute) != nullptr;
    const bool builds = program != nullptr && program->builds();
    return fmt::format(R"(<div class="picture none">{}</div>)", !builds    ? "does not build"
                                                                : computes ? "compute program"
                                                                           : "could not be drawn");
  }
  std::string layers =
      fmt::format(R"(<img alt="{}" src="{}">)", html(shader.entry.name.value), data_uri(product->file));
  if (!product->turntable.empty())
    layers += fmt::format(R"(<img class="turntable" alt="" src="{}">)", data_uri(product->turntable));
  if (!product->difference.empty())
    layers += fmt::format(R"(<img class="difference" alt="difference" src="{}">)", data_uri(product->difference));
  return fmt::format(R"(<div class="picture" tabindex="0">{}</div>)", layers);
}

std::string uniforms_html(const Shader& shader, const Program& program) {
  const auto uniforms = program.build ? program_uniforms(program.build->interface) : std::vector<ProgramUniform>{};
  if (uniforms.empty()) return "";
  std::string rows;
  for (const ProgramUniform& uniform : uniforms) {
    const Variable& declared = *uniform.declaration;
    const UniformEntry* entry = shader.entry_for(declared.name);
    std::string value(name(shader.source_of(program, uniform)));
    if (entry != nullptr && !entry->feed.auto_type.empty())
      value = trim(entry->feed.auto_type + " " + entry->feed.texture);
    if (entry != nullptr && !entry->feed.values.empty() && entry->feed.values.size() <= 4)
      value = fmt::to_string(fmt::join(entry->feed.values, ", "));
    rows += fmt::format(R"(<tr class="{}"><td>{}<td>{}<td>{})", uniform.active ? "" : "unused",
                        html(declared.type.spelling()), html(declared.name), html(value));
  }
  return fmt::format("<details><summary>{}</summary><table>{}</table></details>", counted(uniforms.size(), "uniform"),
                     rows);
}

std::string finding_html(const Outcome& outcome, const Finding& finding) {
  return fmt::format(R"(<details class="{}"><summary>{} <span>{}</span></summary><pre>{}</pre></details>)",
                     name(info(finding.rule).severity), html(finding.message), info(finding.rule).name,
                     html(finding_text(outcome, finding, false)));
}

std::string card_html(const Shader& shader, const Product* product, const std::string& findings) {
  const Program* program =
      shader.programs.empty() ? nullptr : &shader.programs[product != nullptr ? product->program : 0];
  std::vector<std::string> facts;
  if (program != nullptr) {
    const auto language = program->language();
    facts.push_back(language ? language->title() : "no GLSL");
    if (shader.engine) facts.push_back(shader.engine->name);
    if (std::string label = shader.label(*program); !label.empty()) facts.push_back(std::move(label));
  }
  return fmt::format("<article>{}<h2>{}</h2><p>{}</p>{}{}</article>\n", picture_html(shader, program, product),
                     html(shader.entry.name.value), html(fmt::to_string(fmt::join(facts, " · "))),
                     program != nullptr ? uniforms_html(shader, *program) : "", findings);
}

}  // namespace

std::string gallery(const Outcome& outcome, const Style& style) {
  std::vector<std::string> findings(outcome.shaders.size());
  std::string loose_findings;
  for (const Finding& finding : outcome.findings) {
    const std::string text = finding_html(outcome, finding);
    if (finding.shaders.empty()) loose_findings += text;
    for (const size_t shader : finding.shaders) findings[shader] += text;
  }
  std::multimap<size_t, const Product*> products;
  for (const Product& product : *outcome.thumbnails) products.emplace(product.shader, &product);

  std::string body = fmt::format("<p>{}<br>{}</p>{}</header>\n<main>\n", html(summary(outcome, {false, style.strict})),
                                 html(outcome.driver.value_or("")), loose_findings);
  for (size_t index = 0; index < outcome.shaders.size(); ++index) {
    const auto [first, last] = products.equal_range(index);
    if (first == last) body += card_html(outcome.shaders[index], nullptr, findings[index]);
    for (auto product = first; product != last; ++product)
      body += card_html(outcome.shaders[index], product->second, findings[index]);
  }
  return replace_all(pages[0].second, "<!-- shaders --></header>", body + "</main>");
}

}  // namespace shadertool::report
