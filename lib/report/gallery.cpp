#include "report/gallery.hpp"

#include <fmt/format.h>

#include <cereal/external/base64.hpp>
#include <map>

#include "diag/text.hpp"
#include "report/formats.hpp"
#include "report/opinions.hpp"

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

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename(); }

/// No user's text can look like a picture's address, since its quotes are escaped.
std::string with_pictures_inside(std::string_view card, const std::function<std::string(const std::string&)>& read) {
  constexpr std::string_view address = "src=\"";
  std::string text;
  for (size_t at = card.find(address); at != std::string_view::npos; at = card.find(address)) {
    const size_t name = at + address.size();
    const size_t end = std::min(card.find('"', name), card.size());
    const std::string png = read(std::string(card.substr(name, end - name)));
    text.append(card.substr(0, name)).append("data:image/png;base64,");
    text += cereal::base64::encode(reinterpret_cast<const unsigned char*>(png.data()), png.size());
    card.remove_prefix(end);
  }
  return text.append(card);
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
      fmt::format(R"(<img alt="{}" src="{}">)", html(shader.entry.name.value), file_name(product->file));
  if (!product->turntable.empty())
    layers += fmt::format(R"(<img class="turntable" alt="" src="{}">)", file_name(product->turntable));
  if (!product->difference.empty())
    layers += fmt::format(R"(<img class="difference" alt="difference" src="{}">)", file_name(product->difference));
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

std::string card_html(const Outcome& outcome, size_t index, const Product* product, const std::string& findings) {
  const Shader& shader = outcome.shaders[index];
  const size_t number = product != nullptr ? product->program : 0;
  const Program* program = shader.programs.empty() ? nullptr : &shader.programs[number];
  std::vector<std::string> facts;
  if (program != nullptr) {
    const auto language = program->language();
    facts.push_back(language ? language->title() : "no GLSL");
    if (shader.engine) facts.push_back(shader.engine->name);
    if (std::string label = shader.label(*program); !label.empty()) facts.push_back(std::move(label));
    if (const auto opinion = sole_opinion(outcome, index, number))
      facts.push_back(fmt::format("only {} checked it ({})", opinion->compiler(), opinion->reason));
  }
  return fmt::format("<article>{}<h2>{}</h2><p>{}</p>{}{}</article>\n", picture_html(shader, program, product),
                     html(shader.entry.name.value), html(fmt::to_string(fmt::join(facts, " · "))),
                     program != nullptr ? uniforms_html(shader, *program) : "", findings);
}

}  // namespace

std::vector<std::string> gallery_cards(const Outcome& outcome) {
  std::vector<std::string> findings(outcome.shaders.size());
  for (const Finding& finding : outcome.findings) {
    const std::string text = finding_html(outcome, finding);
    for (const size_t shader : finding.shaders) findings[shader] += text;
  }
  std::vector<std::string> cards(outcome.shaders.size());
  for (const Product& product : *outcome.thumbnails)
    cards[product.shader] += card_html(outcome, product.shader, &product, findings[product.shader]);
  for (size_t index = 0; index < cards.size(); ++index) {
    if (cards[index].empty()) cards[index] = card_html(outcome, index, nullptr, findings[index]);
  }
  return cards;
}

std::string gallery(const Outcome& outcome, bool strict, const std::vector<std::string_view>& cards,
                    const std::function<std::string(const std::string&)>& read) {
  std::string headline = summary(outcome, {false, strict});
  if (const size_t earlier = cards.size() - outcome.shaders.size())
    headline += fmt::format("; kept {} from earlier runs", counted(earlier, "shader"));
  std::string body = fmt::format("<p>{}<br>{}</p>", html(headline), html(outcome.driver.value_or("")));
  for (const Finding& finding : outcome.findings) {
    if (finding.shaders.empty()) body += finding_html(outcome, finding);
  }
  body += "</header>\n<main>\n";
  for (const std::string_view card : cards) body += with_pictures_inside(card, read);
  return replace_all(pages[0].second, "<!-- shaders --></header>", body + "</main>");
}

}  // namespace shadertool::report
