#include "commands/translate.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/shader_outputs.hpp"
#include "commands/translated_entry.hpp"
#include "files/file_names.hpp"
#include "files/paths.hpp"
#include "manifest/writer.hpp"
#include "report/binding_map.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::commands {
namespace fs = std::filesystem;
namespace {

struct Job {
  size_t shader = 0;
  size_t program = 0;
  /// Empty for the first variant.
  std::string label;
  Translation translation;
};

std::string_view name_of(OutputLanguage language) {
  return split_words(output_language_names).at(static_cast<size_t>(language));
}

class Translator {
 public:
  /// The two forms of GLSL have the same file names and one manifest, so they are one kind of output.
  Translator(workspace::Check& check, const TranslateOptions& options)
      : check_(check),
        outcome_(check.outcome()),
        options_(options),
        outputs_(check, options.folder, is_glsl(options.language) ? "glsl" : std::string(name_of(options.language))) {}

  void translate_all() {
    list_jobs();
    check_.compilers().expect(jobs_.size(), 4);
    for (Job& job : jobs_) submit(job);
    check_.compilers().wait();

    for (const Job& job : jobs_) {
      if (job.label.empty() && !job.translation.failure)
        translated_names_.insert(outcome_.shaders[job.shader].entry.name.value);
    }
    std::vector<ShaderOutputs::Labelled> labelled;
    for (const Job& job : jobs_) labelled.push_back({job.shader, job.label});
    const std::vector<std::string> stems = outputs_.stems_of(labelled);
    for (size_t i = 0; i < jobs_.size(); ++i) collect(jobs_[i], stems[i]);
    if (!is_glsl(options_.language) && !written_files_.empty()) {
      outcome_.notices.push_back(
          fmt::format("the arithmetic is unchanged, so the application has to allow for {} in its projection",
                      options_.language == OutputLanguage::spirv ? "Vulkan's depth range of 0 to 1 and its downward y"
                                                                 : "a depth range of 0 to 1"));
    }
    outcome_.translations = std::move(written_files_);
  }

  void write() && {
    std::move(outputs_).write([&](const auto& entries, const auto& /*read*/) {
      if (!is_glsl(options_.language)) return outputs::Contents{};
      return outputs::Contents{{"shaders.xml", manifest::manifest_around(fmt::to_string(fmt::join(entries, "")))}};
    });
  }

 private:
  /// All targets share the source, so those of the first are enough.
  void list_jobs() {
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      for (size_t number = 0; number < shader.programs.size(); ++number) {
        const Program& program = shader.programs[number];
        if (!program.builds() || program.target != shader.programs.front().target) continue;
        jobs_.push_back({index, number, number == 0 ? "" : shader.variant_label(program)});
      }
    }
  }

  void submit(Job& job) {
    const Program& program = outcome_.shaders[job.shader].programs[job.program];
    if (!program.build->by_glslang) {
      job.translation.failure = Message{Rule::translate_failed, program.build->why_one_opinion};
      return check_.compilers().count_done();
    }
    TranslateRequest request{check_.text_of(outcome_.shaders[job.shader], program, check_.project_of(job.shader)),
                             program.build->interface, options_.language, program.build->macros};
    if (outcome_.driver) request.device = check_.compilers().driver().device;
    check_.compilers().submit(std::move(request), [this, &job](const workers::Reply& reply) {
      if (reply.ending == workers::Ending::done) {
        job.translation = std::get<Translation>(protocol::decode_response(reply.bytes));
      } else {
        job.translation.failure = check_.compilers().describe_loss(reply, Rule::translate_failed, "the translator");
      }
      check_.compilers().count_done();
    });
  }

  fs::path add_file(const Job& job, const std::string& name, std::string bytes) {
    written_files_.push_back({job.shader, job.program, outputs_.add_file(job.shader, name, std::move(bytes))});
    return options_.folder / name;
  }

  void collect(Job& job, const std::string& stem) {
    const Shader& shader = outcome_.shaders[job.shader];
    const Program& program = shader.programs[job.program];
    const std::string_view language = name_of(options_.language);
    if (auto& failure = job.translation.failure) {
      failure->text = fmt::format("cannot translate to {}: {}", language, failure->text);
      return check_.findings_of(job.shader).add(workspace::map_messages(shader, program, {*failure}), job.program);
    }
    check_.findings_of(job.shader).add(workspace::map_messages(shader, program, job.translation.changes), job.program);
    const std::string shader_name = shader.entry.name.value + (job.label.empty() ? "" : " " + job.label);
    constexpr std::array suffixes{"", "", ".metal", ".hlsl", ".spv"};
    std::vector<StageEntry> stages;
    for (TranslatedStage& stage : job.translation.stages) {
      const std::string name = fmt::format("{}.{}{}", stem, info(stage.stage).extension,
                                           suffixes.at(static_cast<size_t>(options_.language)));
      stages.push_back({stage.stage, {{add_file(job, name, std::move(stage.code))}}});
    }
    if (!is_glsl(options_.language)) {
      add_file(job, stem + ".json",
               report::binding_map(shader_name, language, job.translation, stages, program.build->interface));
      return;
    }
    TranslatedEntry translated = translated_entry(shader, program, job.translation);
    ShaderEntry& entry = translated.entry;
    entry.name.value = shader_name;
    entry.stages = std::move(stages);
    if (translated.engine)
      entry.settings.engine = {add_file(job, stem + ".engine.xml", manifest::write_engine(*translated.engine))};
    copy_preview_files(job, entry.settings.preview);
    // The new manifest must hold up by itself.
    std::erase_if(entry.settings.preview.images, [&](const PreviewImage& image) {
      return image.shader && !translated_names_.contains(image.shader->value);
    });
    outputs_.add_to_entry(job.shader, manifest::write_entry(entry, options_.folder));
  }

  /// The new manifest may not read outside its own folder.
  void copy_preview_files(const Job& job, Preview& preview) {
    const auto copy = [&](FileRef& file) {
      const FilePtr read = check_.project_of(job.shader).read(file.path, limits::asset_bytes).file;
      const std::string stem = files::safe_stems({files::display_path(file.path)}).front();
      file.path = options_.folder / (stem + file.path.extension().string());
      if (read) outputs_.add_file(job.shader, file.path.filename(), read->text());
    };
    if (preview.mesh_file() != nullptr) copy(*preview.mesh);
    for (PreviewImage& image : preview.images) {
      if (image.file) copy(*image.file);
    }
  }

  workspace::Check& check_;
  Outcome& outcome_;
  const TranslateOptions& options_;
  ShaderOutputs outputs_;
  std::vector<Job> jobs_;
  std::set<std::string> translated_names_;
  std::vector<OutputFile> written_files_;
};

}  // namespace

Outcome translate(workspace::Options options, const TranslateOptions& translate_options) {
  options.link_loose_files = true;
  workspace::Workspace workspace(std::move(options));
  workspace::Check& check = workspace.check();
  Translator translator(check, translate_options);
  translator.translate_all();
  check.conclude();
  std::move(translator).write();
  return std::move(check.outcome());
}

}  // namespace shadertool::commands
