#include "commands/diff_pictures.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "commands/draw_request.hpp"
#include "commands/shader_outputs.hpp"
#include "render/outputs.hpp"
#include "report/change_formats.hpp"

namespace shadertool::commands {
namespace {

/// One program as one of the two checks has it.
struct Take {
  std::vector<std::string> output_names;
  Drawing drawing;

  [[nodiscard]] bool shows_nothing() const {
    return std::ranges::count(drawing.messages, Rule::render_blank, &Message::rule) > 0 ||
           (drawing.dullness != Dullness::none && drawing.guesses.has_inputs());
  }

  [[nodiscard]] std::string why_missing() const {
    if (output_names.empty()) return "it does not build, or its preview is at fault";
    return drawing.messages.empty() ? "the driver lacks what it needs" : drawing.messages.front().text;
  }
};

struct PairJob {
  changes::ShaderChange* change = nullptr;
  changes::ProgramPair programs;
  Take before;
  Take after;
};

std::vector<PairJob> choose_programs(changes::Comparison& comparison, bool takes_all) {
  std::vector<PairJob> jobs;
  for (changes::ShaderChange& change : comparison.shaders) {
    const Shader* shader = change.after ? &comparison.outcome.shaders[*change.after] : nullptr;
    if (shader == nullptr || shader->entry.computes()) continue;
    for (const changes::ProgramPair& programs : change.programs) {
      if (!can_be_drawn(shader->programs[programs.after])) continue;
      jobs.push_back({&change, programs});
      if (!takes_all) break;
    }
  }
  return jobs;
}

class PairDrawer {
 public:
  PairDrawer(workspace::Check& before, workspace::Check& after, const RenderOptions& options)
      : before_(before),
        after_(after),
        options_(options),
        drawings_(after.options().cache_dir, false),
        overrides_(read_overrides(options.overrides, after)) {}

  /// Both go through the later check's workers, and so through one driver.
  void draw(std::vector<PairJob>& jobs) {
    after_.compilers().expect(2 * jobs.size(), 1);
    for (PairJob& job : jobs) {
      if (job.programs.before) submit(before_, *job.change->before, *job.programs.before, {}, job.before);
    }
    after_.compilers().wait();
    for (PairJob& job : jobs) {
      std::vector<Asset> references;
      for (const DrawnOutput& output : job.before.drawing.outputs) references.push_back({"before", output.picture});
      submit(after_, *job.change->after, job.programs.after, std::move(references), job.after);
    }
    after_.compilers().wait();
    drawings_.end_round();
  }

 private:
  void submit(workspace::Check& check, size_t shader, size_t program, std::vector<Asset> references, Take& take) {
    const Shader& whole = check.outcome().shaders[shader];
    if (whole.entry.computes() || !can_be_drawn(whole.programs[program])) return;
    DrawRequest request{.passes = gather_passes(check, shader, program, overrides_),
                        .size = options_.size,
                        .references = std::move(references),
                        .device = after_.compilers().driver().device};
    if (request.passes.empty()) return;
    for (Pass& pass : request.passes) pass.time = options_.time ? options_.time : pass.time;
    take.output_names = names_of(render::shown_outputs(request.passes.back().interface));
    drawings_.draw(std::move(request), after_.compilers(), [this, &take](Drawing drawing) {
      take.drawing = std::move(drawing);
      after_.compilers().count_done();
    });
  }

  workspace::Check& before_;
  workspace::Check& after_;
  const RenderOptions& options_;
  Drawings drawings_;
  std::vector<PreviewValue> overrides_;
};

std::string remark_on(const PairJob& job, size_t output) {
  const std::vector<DrawnOutput>& was = job.before.drawing.outputs;
  const std::vector<DrawnOutput>& is = job.after.drawing.outputs;
  if (is.empty()) return "it cannot be drawn: " + job.after.why_missing();
  if (!job.programs.before) return "new";
  if (was.empty()) return "there is no earlier picture: " + job.before.why_missing();
  if (output >= was.size() || output >= is.size())
    return output >= was.size() ? "the output is new" : "the output is gone";
  if (is[output].mismatch.empty() && job.before.shows_nothing())
    return "neither picture shows anything; state inputs in <preview> to see the change";
  return is[output].mismatch;
}

void add_pictures(const PairJob& job, const std::string& stem, ShaderOutputs& outputs) {
  const size_t count = std::max({job.before.drawing.outputs.size(), job.after.drawing.outputs.size(), size_t{1}});
  for (size_t index = 0; index < count; ++index) {
    const auto add = [&](const Take& take, std::string DrawnOutput::*picture, std::string_view suffix) {
      if (index >= take.drawing.outputs.size() || (take.drawing.outputs[index].*picture).empty()) return std::string();
      return outputs.add_file(*job.change->after, fmt::format("{}.{}.png", output_stem(stem, index), suffix),
                              take.drawing.outputs[index].*picture);
    };
    const Take& named = index < job.after.output_names.size() ? job.after : job.before;
    job.change->pictures.push_back({job.programs.label, count > 1 ? named.output_names[index] : "",
                                    add(job.before, &DrawnOutput::picture, "before"),
                                    add(job.after, &DrawnOutput::picture, "after"),
                                    add(job.after, &DrawnOutput::difference, "difference"), remark_on(job, index)});
  }
}

}  // namespace

void draw_changes(workspace::Check& before, workspace::Check& after, const RenderOptions& options,
                  changes::Comparison& comparison) {
  std::vector<PairJob> jobs = choose_programs(comparison, options.all_variants);
  PairDrawer(before, after, options).draw(jobs);

  ShaderOutputs outputs(after, options.folder, "diff");
  std::vector<ShaderOutputs::Labelled> labelled;
  labelled.reserve(jobs.size());
  for (const PairJob& job : jobs)
    labelled.push_back({*job.change->after, job.programs.after == 0 ? "" : job.programs.label});
  const std::vector<std::string> stems = outputs.stems_of(labelled);
  for (size_t index = 0; index < jobs.size(); ++index) add_pictures(jobs[index], stems[index], outputs);
  std::move(outputs).write([&](const auto& /*entries*/, const auto& /*read*/) {
    return outputs::Contents{{"diff.html", report::changes_page(comparison)}};
  });
}

}  // namespace shadertool::commands
