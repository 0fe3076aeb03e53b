#include "commands/references.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "render/picture_file.hpp"

namespace shadertool::commands {
namespace {

/// The last stage's `main`, or the start of its file if an engine supplies that.
Span place_in_shader(const Shader& shader, const Program& program, files::Project& project) {
  if (program.build->interface.empty()) return shader.entry.name.span;
  const std::vector<FileRef>& own_files = shader.entry.stages.back().files;
  Span main = program.locate(program.build->interface.back().main).span;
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

Asset References::read_picture(const std::string& name) {
  Asset picture = read(name);
  if (!picture.bytes.empty() && !render::read_record(picture.bytes)) ++unrecorded_;
  return picture;
}

void References::tell_of_unrecorded(Outcome& outcome) const {
  if (unrecorded_ == 0) return;
  outcome.notices.push_back(
      fmt::format("for {}, only the colors were compared, and guesses made anew: release 0.1.0 or an image tool left "
                  "no record in the "
                  "file; if the new pictures are right, copy them over the old",
                  counted(unrecorded_, "reference")));
}

Finding References::mismatch(const Shader& shader, const Program& program, const Difference& difference,
                             files::Project& project) const {
  Finding finding{
      Rule::render_mismatch,
      fmt::format("{} of '{}' has changed: {}", difference.subject, shader.entry.name.value, difference.problem),
      place_in_shader(shader, program, project)};
  const Thumbnail::Output& files = *difference.files;
  finding.notes.push_back(
      {fmt::format("the new one is '{}'{}", files.file,
                   files.difference.empty() ? "" : fmt::format(", and '{}' shows where", files.difference))});
  if (!difference.guessed_anew.empty())
    finding.notes.push_back(
        {fmt::format("the reference has no guess for {}, so that may be the cause", some_of(difference.guessed_anew))});
  if (!other_renderer_.empty()) finding.notes.push_back({other_renderer_});
  return finding;
}

}  // namespace shadertool::commands
