#include "report/gallery.hpp"

#include <map>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "report/formats.hpp"
#include "report/opinions.hpp"

namespace shadertool::report {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> pages[]{
#include "gallery.inc"
};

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
    text += base64(png);
    card.remove_prefix(end);
  }
  return text.append(card);
}

std::string picture_html(const Shader& shader, const Program* program, const OutputFile* written) {
  if (written == nullptr) {
    const bool computes = find_stage(shader.entry.stages, Stage::compute) != nullptr;
    const bool builds = program != nullptr && program->builds();
    return fmt::format(R"(<div class="picture none">{}</div>)", !builds    ? "does not build"
                                                                : computes ? "compute program"
                                                                           : "could not be drawn");
  }
  std::string layers =
      fmt::format(R"(<img alt="{}" src="{}">)", markup_escaped(shader.entry.name.value), file_name(written->file));
  if (!written->turntable.empty())
    layers += fmt::format(R"(<img class="turntable" alt="" src="{}">)", file_name(written->turntable));
  if (!written->difference.empty())
    layers += fmt::format(R"(<img class="difference" alt="difference" src="{}">)", file_name(written->difference));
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
    if (entry != nullptr && !entry->value.auto_type.empty())
      value = trim(entry->value.auto_type + " " + entry->value.texture);
    if (entry != nullptr && !entry->value.constants.empty() && entry->value.constants.size() <= 4)
      value = fmt::to_string(fmt::join(entry->value.constants, ", "));
    rows += fmt::format(R"(<tr class="{}"><td>{}<td>{}<td>{})", uniform.active ? "" : "unused",
                        markup_escaped(declared.type.spelling()), markup_escaped(declared.name), markup_escaped(value));
  }
  return fmt::format("<details><summary>{}</summary><table>{}</table></details>", counted(uniforms.size(), "uniform"),
                     rows);
}

std::string finding_html(const Outcome& outcome, const Finding& finding) {
  return fmt::format(R"(<details class="{}"><summary>{} <span>{}</span></summary><pre>{}</pre></details>)",
                     name(info(finding.rule).severity), markup_escaped(finding.message), info(finding.rule).name,
                     markup_escaped(finding_text(outcome, finding, false)));
}

std::string card_html(const Outcome& outcome, size_t index, const OutputFile* written, const std::string& findings) {
  const Shader& shader = outcome.shaders[index];
  const size_t number = written != nullptr ? written->program : 0;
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
  return fmt::format("<article>{}<h2>{}</h2><p>{}</p>{}{}</article>\n", picture_html(shader, program, written),
                     markup_escaped(shader.entry.name.value), markup_escaped(fmt::to_string(fmt::join(facts, " · "))),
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
  for (const OutputFile& written : *outcome.thumbnails)
    cards[written.shader] += card_html(outcome, written.shader, &written, findings[written.shader]);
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
  std::string body =
      fmt::format("<p>{}<br>{}</p>", markup_escaped(headline), markup_escaped(outcome.driver.value_or("")));
  for (const Finding& finding : outcome.findings) {
    if (finding.shaders.empty()) body += finding_html(outcome, finding);
  }
  body += "</header>\n<main>\n";
  for (const std::string_view card : cards) body += with_pictures_inside(card, read);
  return replace_all(pages[0].second, "<!-- shaders --></header>", body + "</main>");
}

}  // namespace shadertool::report
