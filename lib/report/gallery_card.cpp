#include "report/gallery_card.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "report/formats.hpp"
#include "report/guesses.hpp"
#include "report/opinions.hpp"

namespace shadertool::report {
namespace {

std::string image_html(const std::string& path, std::string_view description, std::string_view attributes = "") {
  return fmt::format(R"(<img {}loading="lazy" alt="{}" src="{}">)", attributes, markup_escaped(description),
                     std::filesystem::path(path).filename().string());
}

/// Nothing, if there is no such file.
std::string figure_html(const std::string& path, std::string_view caption, std::string_view kind = "") {
  if (path.empty()) return "";
  return fmt::format(R"(<figure class="{}"><div>{}</div><figcaption>{}</figcaption></figure>)", kind,
                     image_html(path, caption), markup_escaped(caption));
}

struct Layout {
  Extent size;
  int frames = 0;
};

std::string pictures_html(const std::string& name, const Thumbnail& thumbnail, Layout layout) {
  const Thumbnail::Output& first = thumbnail.outputs.front();
  const bool names_outputs = thumbnail.outputs.size() > 1 || first.name == "depth";
  std::string layers = image_html(first.file, name);
  if (!thumbnail.turntable.empty()) layers += image_html(thumbnail.turntable, "", R"(class="turntable" )");
  std::string beside;
  for (const Thumbnail::Input& input : thumbnail.inputs) beside += figure_html(input.file, input.sampler, "input");
  beside += figure_html(first.alpha, "alpha");
  std::string comparisons;
  for (const Thumbnail::Output& output : thumbnail.outputs) {
    if (&output != &first) beside += figure_html(output.file, output.name);
    if (output.reference.empty()) continue;
    const std::string of = thumbnail.outputs.size() > 1 ? " " + output.name : "";
    comparisons += fmt::format(R"(<div class="comparison">{}{}{}</div>)", figure_html(output.reference, "old" + of),
                               figure_html(output.file, "new" + of), figure_html(output.difference, "difference"));
  }
  return fmt::format(
      R"(<div class="pictures" tabindex="0" role="button" style="--shape:{}/{};--frames:{}"><figure class="main"><div>{}</div>{}</figure>{}{}</div>)",
      layout.size.width, layout.size.height, layout.frames, layers,
      names_outputs ? fmt::format("<figcaption>{}</figcaption>", markup_escaped(first.name)) : "",
      beside.empty() ? "" : "<aside>" + beside + "</aside>", comparisons);
}

std::string absence_html(const Shader& shader, const Program* program) {
  const bool builds = program != nullptr && program->builds();
  return fmt::format(R"(<div class="none">{}</div>)", !builds                   ? "does not build"
                                                      : shader.entry.computes() ? "compute program"
                                                                                : "could not be drawn");
}

std::string guesses_html(const Thumbnail& thumbnail) {
  constexpr std::array reasons{"", "hardly anything was drawn", "each was black, white or flat",
                               "the input came out unchanged"};
  std::string text;
  if (thumbnail.dullness != Dullness::none) {
    text = fmt::format(R"(<p class="dull">No candidate showed anything: {}. State the inputs in &lt;preview&gt;.</p>)",
                       reasons.at(static_cast<size_t>(thumbnail.dullness)));
  }
  if (thumbnail.guesses.are_none()) return text;
  return text + fmt::format(R"(<details class="guessed"><summary>Guessed inputs</summary><pre>{}</pre></details>)",
                            markup_escaped(guesses_as_xml(thumbnail.guesses)));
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

std::string folder_of(const Shader& shader) {
  const std::vector<StageEntry>& stages = shader.entry.stages;
  const bool has_file = !stages.empty() && !stages.back().files.empty();
  return std::filesystem::path(has_file ? files::display_path(stages.back().files.front().path) : shader.manifest)
      .parent_path();
}

std::string card_html(const Outcome& outcome, size_t index, const Thumbnail* thumbnail, const std::string& findings,
                      Layout layout) {
  const Shader& shader = outcome.shaders[index];
  const size_t number = thumbnail != nullptr ? thumbnail->program : 0;
  const Program* program = shader.programs.empty() ? nullptr : &shader.programs[number];
  const std::string& title = shader.entry.name.value;
  std::vector<std::string> facts;
  if (program != nullptr) {
    const auto language = program->language();
    facts.push_back(language ? language->title() : "no GLSL");
    if (shader.engine) facts.push_back(shader.engine->name);
    if (std::string label = shader.label(*program); !label.empty()) facts.push_back(std::move(label));
    if (const auto opinion = sole_opinion(outcome, index, number))
      facts.push_back(fmt::format("only {} checked it ({})", opinion->compiler(), opinion->reason));
  }
  return fmt::format("{}\"{}\">{}<h2>{}</h2><p>{}</p>{}{}{}</article>\n", card_opening,
                     markup_escaped(folder_of(shader)),
                     thumbnail != nullptr ? pictures_html(title, *thumbnail, layout) : absence_html(shader, program),
                     breakable(markup_escaped(title)), markup_escaped(fmt::to_string(fmt::join(facts, " · "))),
                     thumbnail != nullptr ? guesses_html(*thumbnail) : "",
                     program != nullptr ? uniforms_html(shader, *program) : "", findings);
}

}  // namespace

std::string breakable(std::string_view markup) {
  // A shorter name fits on its line.
  constexpr size_t longest_unbroken = 24;
  if (markup.size() <= longest_unbroken) return std::string(markup);
  std::string text;
  for (const char letter : markup) {
    text += letter;
    if (contains("/\\_.:", {&letter, 1})) text += "<wbr>";
  }
  return text;
}

std::string finding_html(const Outcome& outcome, const Finding& finding) {
  return fmt::format(R"(<details class="{}"><summary>{} <span>{}</span></summary><pre>{}</pre></details>)",
                     name(finding.severity()), markup_escaped(finding.message), info(finding.rule).name,
                     markup_escaped(finding_text(outcome, finding, false)));
}

std::vector<std::string> gallery_cards(const Outcome& outcome, Extent size, int frames) {
  std::vector<std::string> findings(outcome.shaders.size());
  for (const Finding& finding : outcome.findings) {
    const std::string text = finding_html(outcome, finding);
    for (const size_t shader : finding.shaders) findings[shader] += text;
  }
  std::vector<std::string> cards(outcome.shaders.size());
  for (const Thumbnail& thumbnail : *outcome.thumbnails)
    cards[thumbnail.shader] +=
        card_html(outcome, thumbnail.shader, &thumbnail, findings[thumbnail.shader], {size, frames});
  for (size_t index = 0; index < cards.size(); ++index) {
    if (cards[index].empty()) cards[index] = card_html(outcome, index, nullptr, findings[index], {size, frames});
  }
  return cards;
}

}  // namespace shadertool::report
