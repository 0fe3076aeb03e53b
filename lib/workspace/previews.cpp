#include "workspace/previews.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "manifest/values.hpp"
#include "model/auto_type.hpp"
#include "rules/uniform_binding.hpp"

namespace shadertool::workspace {

std::variant<std::monostate, NamedValue, std::string> read_preview_value(const PreviewValue& value,
                                                                         const Program& program) {
  if (!program.builds()) return {};
  const UniformEntry entry{.source = UniformSource::runtime, .name = {value.name}};
  const rules::UniformScope scope(program.build->interface);
  const rules::Binding binding = scope.bind(entry);
  const auto type = binding.kind == rules::Binding::Kind::found ? parse_basic_type(binding.type->name) : std::nullopt;
  if (!type) return {};
  manifest::ParsedValues parsed = manifest::parse_values(value.values, *type);
  const size_t elements = parsed.values.size() / type->components();
  if (binding.first + elements > binding.array_size.value_or(1)) parsed.problem = "that is too many values";
  if (!parsed.problem.empty()) return fmt::format("it is {}; {}", binding.type->spelling(), parsed.problem);
  return NamedValue{value.name, {std::move(parsed.values)}, elements, true};
}

std::optional<Finding> find_misfit(const PreviewValue& value, const std::vector<const Program*>& programs) {
  std::optional<Finding> misfit;
  std::vector<std::string> names;
  for (const Program* program : programs) {
    // The uniform may be in a program that has errors, and those are what to report.
    if (!program->builds() || !program->build->by_glslang) return std::nullopt;
    const auto result = read_preview_value(value, *program);
    if (std::holds_alternative<NamedValue>(result)) return std::nullopt;
    if (const auto* problem = std::get_if<std::string>(&result)) misfit = {Rule::uniform_values, *problem, value.span};
    for (const ProgramUniform& uniform : program_uniforms(program->build->interface))
      names.push_back(uniform.declaration->name);
  }
  if (misfit) return misfit;
  misfit = {Rule::unknown_uniform, "no program has such a uniform", value.span};
  misfit->span.length = std::min(misfit->span.length, value.name.size());
  misfit->suggest(value.name, closest(value.name, names));
  return misfit;
}

Finding about_preview(const PreviewValue& value, Finding misfit) {
  misfit.message = fmt::format("the preview sets '{}', but {}", value.name, misfit.message);
  return misfit;
}

Findings check_preview_files(const Preview& preview, files::Project& project) {
  Findings findings;
  for (const FileRef* file : preview.files()) project.check_present(file->path, file->span, findings);
  return findings;
}

std::optional<Finding> find_unread(const PreviewImage& image, const Shader& shader) {
  if (image.is_default || shader.programs.empty()) return std::nullopt;
  std::vector<std::string> names;
  for (const std::string_view texture : split_words(texture_names)) names.emplace_back(texture);
  for (const Program& program : shader.programs) {
    if (!program.builds() || !program.build->by_glslang) return std::nullopt;
    for (const ProgramUniform& uniform : program_uniforms(program.build->interface))
      names.push_back(uniform.declaration->name);
  }
  const std::string_view root = root_name(image.name);
  if (has(names, root)) return std::nullopt;
  Finding finding{Rule::unknown_uniform,
                  fmt::format("the preview has an image for '{}', but no program has such a sampler", image.name),
                  image.span};
  finding.suggest(image.name, closest(image.name, names));
  return finding;
}

Findings check_preview_names(const Shader& shader) {
  std::vector<const Program*> programs;
  for (const Program& program : shader.programs) programs.push_back(&program);
  Findings findings;
  for (const PreviewValue& value : shader.entry.settings.preview.values) {
    auto misfit = value.is_default || shader.programs.empty() ? std::nullopt : find_misfit(value, programs);
    if (misfit) findings.push_back(about_preview(value, std::move(*misfit)));
  }
  for (const PreviewImage& image : shader.entry.settings.preview.images) {
    // Released manifests may have a file that nothing reads, and must still pass.
    if (auto unread = image.file ? std::nullopt : find_unread(image, shader)) findings.push_back(std::move(*unread));
  }
  return findings;
}

}  // namespace shadertool::workspace
