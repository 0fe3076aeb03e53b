#include "commands/header.hpp"

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "model/header_names.hpp"
#include "report/c_header.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::commands {
namespace {

bool has_all_names(const Shader& shader) {
  return !shader.programs.empty() && std::ranges::all_of(shader.programs, [](const Program& program) {
    return program.builds() && (program.build->by_glslang || program.units.empty());
  });
}

/// The line that ends a header. A formatter, or git's line ends, leave it valid.
std::string seal_of(std::string text) {
  std::erase_if(text, [](char c) { return c <= ' ' || c == '\\'; });
  return fmt::format("/* {} */", hash_of({text}));
}

bool is_sealed(std::string_view text) {
  const size_t seal = text.rfind("/*");
  return seal != std::string_view::npos && trim(text.substr(seal)) == seal_of(std::string(text.substr(0, seal)));
}

}  // namespace

Outcome write_header(workspace::Options options, const std::filesystem::path& path) {
  const files::Contents before = files::read_regular_file(files::real_path(path), limits::manifest_bytes);
  if (path == "-") throw workspace::Refusal("the header needs a file, since the findings go to standard output");
  if ((!before.bytes.empty() && !is_sealed(before.bytes)) || before.error == std::errc::file_too_large) {
    throw workspace::Refusal(fmt::format(
        "'{}' is in the way, and {}", path.string(),
        contains(before.bytes, header_names::first_line) ? "has been edited" : "'shadertool header' did not write it"));
  }
  options.block_layouts = true;
  options.link_loose_files = true;
  workspace::Workspace workspace(std::move(options));
  workspace::Check& check = workspace.check();
  Outcome outcome = std::move(check.outcome());

  const auto failed = std::ranges::find_if_not(outcome.shaders, has_all_names);
  const bool lacks_shaders =
      !check.inputs().silently_unread().empty() || std::ranges::any_of(outcome.findings, [](const Finding& finding) {
        return finding.shaders.empty() && is_error(finding.rule);
      });
  if (failed != outcome.shaders.end() || lacks_shaders) {
    const std::string problem =
        fmt::format("'{}' was not written, since the names of {} are not known", path.string(),
                    failed == outcome.shaders.end() ? "some shaders" : "'" + failed->entry.name.value + "'");
    if (!any_error(outcome.findings)) throw workspace::Refusal(problem);
    outcome.notices.push_back(problem);
    return outcome;
  }
  report::CHeader header = report::c_header(outcome, path.filename().native());
  append(outcome.notices, std::move(header.notices));
  // An unchanged header keeps its time, so that nothing is compiled again.
  const std::string seal = seal_of(header.text);
  if (!contains(before.bytes, seal)) files::write_file(path, header.text + seal + "\n");
  return outcome;
}

}  // namespace shadertool::commands
