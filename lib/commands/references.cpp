#include "commands/references.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"

namespace shadertool::commands {
namespace {

/// The last stage's `main`, or the start of its file if an engine supplies that.
Span place_in_shader(const Shader& shader, const Program& program, files::Project& project) {
  if (program.build->interface.empty()) return shader.entry.name.span;
  const std::vector<FileRef>& own_files = shader.entry.stages.back().files;
  const Span main = program.locate(program.build->interface.back().main).span;
  for (const FileRef& file : own_files) {
    if (main.file && main.file->path() == files::display_path(file.path)) return main;
  }
  const FilePtr first = project.read(own_files.front().path, limits::program_bytes).file;
  return first ? Span{first} : shader.entry.name.span;
}

}  // namespace

References::References(std::filesystem::path folder, Outcome& outcome) : folder_(std::move(folder)) {
  const std::string theirs(trim(read(std::string(renderer_file)).bytes));
  if (theirs.empty() || theirs == outcome.driver) return;
  outcome.notices.push_back(other_renderer_ = fmt::format("the references come from another renderer, {}", theirs));
}

Asset References::read(const std::string& name) {
  const std::string path = files::display_path(folder_ / name);
  stamps_[path] = files::stamp_of(path);
  std::error_code absent;
  return {path, files::read_regular_file(std::filesystem::canonical(path, absent), limits::asset_bytes).bytes};
}

Finding References::mismatch(const Shader& shader, const Program& program, const Thumbnail::Output& output,
                             const std::string& problem, files::Project& project) const {
  Finding finding{Rule::render_mismatch,
                  fmt::format("'{}' draws another picture: {}", shader.entry.name.value, problem),
                  place_in_shader(shader, program, project)};
  finding.notes.push_back({output.difference.empty() ? fmt::format("the new picture is '{}'", output.file)
                                                     : fmt::format("the new picture is '{}', and '{}' shows where",
                                                                   output.file, output.difference)});
  if (!other_renderer_.empty()) finding.notes.push_back({other_renderer_});
  return finding;
}

}  // namespace shadertool::commands
