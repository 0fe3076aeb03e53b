#include "pipeline/translate.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "files/file_names.hpp"
#include "manifest/writer.hpp"
#include "pipeline/run.hpp"
#include "pipeline/translated_entry.hpp"
#include "report/binding_map.hpp"

namespace shadertool::pipeline {
namespace fs = std::filesystem;
namespace {

struct Job {
  size_t shader = 0;
  size_t program = 0;
  std::string name;
  Translation translation;
};

class Translator {
 public:
  Translator(Run& run, const TranslateOptions& options) : run_(run), outcome_(run.outcome()), options_(options) {}

  void translate_all() {
    list_jobs();
    run_.builder().expect(jobs_.size(), 4);
    for (Job& job : jobs_) submit(job);
    run_.builder().wait();

    std::vector<std::string> names;
    for (const Job& job : jobs_) names.push_back(job.name);
    const std::vector<std::string> stems = files::safe_stems(names);
    for (size_t i = 0; i < jobs_.size(); ++i) collect(jobs_[i], stems[i]);
    if (is_glsl(options_.language))
      files_.emplace_back(options_.folder / "shaders.xml", manifest::write_manifest(manifest_, options_.folder, ""));
    const OverwriteGuard guard = run_.overwrite_guard();
    for (const auto& file : files_) guard.check(file.first, "the translation");
    for (const auto& [path, bytes] : files_) files::replace_file(path, bytes);
    outcome_.translations = std::move(products_);
  }

 private:
  /// All targets share the source, so those of the first are enough.
  void list_jobs() {
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      for (size_t number = 0; number < shader.programs.size(); ++number) {
        const Program& program = shader.programs[number];
        if (!program.builds() || program.target != shader.programs.front().target) continue;
        const std::string label = number == 0 ? "" : shader.variant_label(program);
        jobs_.push_back(
            {index, number, label.empty() ? shader.entry.name.value : shader.entry.name.value + " " + label});
      }
    }
  }

  void submit(Job& job) {
    const Program& program = outcome_.shaders[job.shader].programs[job.program];
    TranslateRequest request{program.text.value_or(ProgramText{}), program.build->interface, options_.language};
    if (outcome_.driver) request.device = run_.builder().driver().device;
    run_.builder().submit(std::move(request), [this, &job](const workers::Reply& reply) {
      if (reply.ending == workers::Ending::done) {
        job.translation = std::get<Translation>(decode_response(reply.bytes));
      } else {
        job.translation.failure = Message{Rule::translate_failed, "the translator " + run_.builder().describe(reply)};
      }
      run_.builder().count_done();
    });
  }

  fs::path add_file(const Job& job, const std::string& name, std::string bytes) {
    products_.push_back({job.shader, job.program, files::display_path(options_.folder / name)});
    return files_.emplace_back(options_.folder / name, std::move(bytes)).first;
  }

  void collect(Job& job, const std::string& stem) {
    const Shader& shader = outcome_.shaders[job.shader];
    const Program& program = shader.programs[job.program];
    const std::string_view language = split_words(output_language_names).at(static_cast<size_t>(options_.language));
    if (auto& failure = job.translation.failure) {
      failure->text = fmt::format("cannot translate to {}: {}", language, failure->text);
      return run_.findings_of(job.shader).add(map_messages(shader, program, {*failure}), job.program);
    }
    constexpr std::array suffixes{"", "", ".metal", ".hlsl", ".spv"};
    std::vector<StageEntry> stages;
    for (TranslatedStage& stage : job.translation.stages) {
      const std::string name = fmt::format("{}.{}{}", stem, info(stage.stage).extension,
                                           suffixes.at(static_cast<size_t>(options_.language)));
      stages.push_back({stage.stage, {{add_file(job, name, std::move(stage.code))}}});
    }
    if (!is_glsl(options_.language)) {
      add_file(job, stem + ".json",
               report::binding_map(job.name, language, job.translation, stages, program.build->interface));
      return;
    }
    TranslatedEntry translated = translated_entry(shader, program, job.translation);
    ShaderEntry& entry = manifest_.shaders.emplace_back(std::move(translated.entry));
    entry.name.value = job.name;
    entry.stages = std::move(stages);
    if (translated.engine)
      entry.settings.engine = {add_file(job, stem + ".engine.xml", manifest::write_engine(*translated.engine))};
    copy_preview_files(job, entry.settings.preview);
  }

  /// The new manifest may not read outside its own folder.
  void copy_preview_files(const Job& job, Preview& preview) {
    const auto copy = [&](FileRef& file) {
      const FilePtr read = run_.project_of(job.shader).read(file.path, limits::asset_bytes).file;
      const std::string stem = files::safe_stems({files::display_path(file.path)}).front();
      file.path = options_.folder / (stem + file.path.extension().string());
      if (read && copied_.insert(file.path).second) files_.emplace_back(file.path, read->text());
    };
    if (preview.mesh && preview.mesh->path.has_extension()) copy(*preview.mesh);
    for (PreviewImage& image : preview.images) copy(image.file);
  }

  Run& run_;
  Outcome& outcome_;
  const TranslateOptions& options_;
  std::vector<Job> jobs_;
  Manifest manifest_;
  std::vector<std::pair<fs::path, std::string>> files_;
  std::set<fs::path> copied_;
  std::vector<Product> products_;
};

}  // namespace

Outcome translate(const Options& options, const TranslateOptions& translate_options) {
  Run run(options, true);
  Translator(run, translate_options).translate_all();
  return std::move(run).finish();
}

}  // namespace shadertool::pipeline
