#include "editor/quick_fixes.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "host/syntax.hpp"
#include "manifest/writer.hpp"
#include "model/uniform_path.hpp"
#include "rules/uniforms.hpp"

namespace shadertool::editor {
namespace {

QuickFix respell(const Fix& fix) {
  QuickFix result{fix.replacement.empty() ? "Remove it" : fmt::format("Change to '{}'", fix.replacement),
                  {{fix.span, fix.replacement}},
                  true};
  for (const Span& twin : fix.twins) result.edits.push_back({twin, fix.replacement});
  return result;
}

/// The one edit that makes `text` of the file. It splits no line end and no character.
Edit edit_between(const FilePtr& file, const std::string& text) {
  const std::string& old = file->text();
  const auto is_inside = [&](size_t at) {
    return at > 0 && at < old.size() && (!is_ascii(old.substr(at, 1)) || old[at - 1] == '\r');
  };
  auto same = static_cast<size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  while (is_inside(same)) --same;
  auto same_end =
      static_cast<size_t>(std::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).first - old.rbegin());
  same_end = std::min(same_end, std::min(old.size(), text.size()) - same);
  while (is_inside(old.size() - same_end)) --same_end;
  return {{file, same, old.size() - same - same_end}, text.substr(same, text.size() - same - same_end)};
}

/// Changes the entries of the finding's shaders. `add` is given each with its position in its manifest.
Edits extend_entries(const Outcome& outcome, const Finding& finding,
                     const std::function<void(const Shader&, size_t, manifest::Additions&)>& add) {
  std::map<FilePtr, manifest::Additions> additions;
  const std::set<size_t> affected(finding.shaders.begin(), finding.shaders.end());
  for (size_t index = 0, position = 0; index < outcome.shaders.size(); ++index, ++position) {
    const Shader& shader = outcome.shaders[index];
    if (index > 0 && outcome.shaders[index - 1].manifest != shader.manifest) position = 0;
    if (affected.contains(index)) add(shader, position, additions[shader.entry.name.span.file]);
  }
  Edits edits;
  for (const auto& [file, added] : additions) {
    const std::string text = manifest::extend_manifest(file, added, std::filesystem::path(file->path()).parent_path());
    if (text != file->text()) edits.push_back(edit_between(file, text));
  }
  return edits;
}

std::string shaders_text(const Outcome& outcome, const Finding& finding) {
  return finding.shaders.size() == 1 ? fmt::format("'{}'", outcome.shaders[finding.shaders.front()].entry.name.value)
                                     : counted(finding.shaders.size(), "shader");
}

QuickFix add_entry(const Outcome& outcome, const Finding& finding) {
  std::string name;
  Edits edits =
      extend_entries(outcome, finding, [&](const Shader& shader, size_t position, manifest::Additions& additions) {
        for (UniformEntry& entry : rules::missing_entries(shader, finding.span)) {
          name = root_name(entry.name.value);
          additions.uniforms[position].push_back(std::move(entry));
        }
      });
  return {fmt::format("Add '{}' to the entry of {}", name, shaders_text(outcome, finding)), std::move(edits), true};
}

QuickFix allow_in_entry(const Outcome& outcome, const Finding& finding) {
  return {
      fmt::format("Allow {} in {}", info(finding.rule).name, shaders_text(outcome, finding)),
      extend_entries(outcome, finding, [&](const Shader& /*shader*/, size_t position, manifest::Additions& additions) {
        additions.allowed[position] = finding.rule;
      })};
}

/// With `{}` for the comment's words. Empty where one might end up inside a string or a tag.
std::string comment_form(LiveCheck& live, const Finding& finding, std::string_view line) {
  const std::string& path = finding.span.file->path();
  if (line.ends_with('\\')) return "";
  if (extension_of(path) == ".xml") return line.ends_with('>') ? "<!-- {} -->" : "";
  if (live.is_glsl(live.real_path(path))) return "// {}";
  const host::Syntax* syntax = host::syntax_of(path);
  return syntax != nullptr && finding.rule == Rule::app_unknown_name ? std::string(syntax->line_comment) + " {}" : "";
}

QuickFix allow_on_line(LiveCheck& live, const Finding& finding) {
  constexpr std::string_view marker = "shadertool: allow";
  const std::string_view rule = info(finding.rule).name;
  QuickFix fix{fmt::format("Allow {} on this line", rule)};
  const FilePtr& file = finding.span.file;
  const size_t number = file->lines().line_of(finding.span.offset);
  const size_t start = file->lines().line_start(number);
  std::string_view line = file->lines().line_text(number);
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  if (const size_t known = line.find(marker); known != std::string_view::npos) {
    fix.edits = {{{file, start + known + marker.size()}, fmt::format(" {},", rule)}};
  } else if (const std::string form = comment_form(live, finding, line); !form.empty()) {
    fix.edits = {
        {{file, start + line.size()}, "  " + fmt::format(fmt::runtime(form), fmt::format("{} {}", marker, rule))}};
  }
  return fix;
}

}  // namespace

std::vector<QuickFix> quick_fixes(LiveCheck& live, const Finding& finding) {
  const Outcome& outcome = live.project().outcome();
  std::vector<QuickFix> fixes;
  if (finding.fix) fixes.push_back(respell(*finding.fix));
  const bool lacks_entry = finding.rule == Rule::unset_uniform || finding.rule == Rule::unset_sampler;
  if (lacks_entry && !finding.shaders.empty()) fixes.push_back(add_entry(outcome, finding));
  if (!is_error(finding.rule)) {
    fixes.push_back(allow_on_line(live, finding));
    if (!finding.shaders.empty()) fixes.push_back(allow_in_entry(outcome, finding));
  }
  const auto is_outdated = [&](const Edit& edit) { return live.is_outdated(*edit.span.file); };
  std::erase_if(fixes,
                [&](const QuickFix& fix) { return fix.edits.empty() || std::ranges::any_of(fix.edits, is_outdated); });
  return fixes;
}

}  // namespace shadertool::editor
