#include "commands/render.hpp"

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "commands/draw_request.hpp"
#include "commands/references.hpp"
#include "commands/shader_outputs.hpp"
#include "render/budget.hpp"
#include "render/outputs.hpp"
#include "report/gallery.hpp"
#include "report/gallery_card.hpp"
#include "workspace/previews.hpp"

namespace shadertool::commands {
namespace fs = std::filesystem;
namespace {

void check_options(const RenderOptions& options) {
  if (const int most = render::most_frames(options.size); options.frames > most) {
    throw workspace::Refusal(fmt::format("at --size {}x{}, --frames may be {} at most, since {}", options.size.width,
                                         options.size.height, most, render::frames_limit(options.size)));
  }
  if (!options.references) return;
  std::error_code error;
  if (!fs::is_directory(*options.references, error))
    throw workspace::Refusal(fmt::format("cannot find the folder of references, '{}'", options.references->string()));
  if (fs::equivalent(fs::weakly_canonical(fs::absolute(options.folder)), *options.references, error)) {
    throw workspace::Refusal("-o and --check name the same folder, so the references would be overwritten");
  }
}

std::string why_not_drawn(const Shader& shader, size_t index) {
  const Program* program = index < shader.programs.size() ? &shader.programs[index] : nullptr;
  const bool has_reason = program != nullptr && program->builds() && !program->build->why_one_opinion.empty();
  return has_reason ? program->build->why_one_opinion : "a silenced error stops it";
}

class Renderer {
 public:
  Renderer(workspace::Check& check, const RenderOptions& options, Drawings& drawings)
      : check_(check),
        outcome_(check.outcome()),
        options_(options),
        drawings_(drawings),
        overrides_(read_overrides(options.overrides, check)),
        outputs_(check, options.folder, "render") {
    if (options.references) references_.emplace(*options.references, outcome_);
  }

  void draw_all() {
    std::vector<ShaderOutputs::Labelled> labelled;
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      for (size_t program = 0; program < shader.programs.size() && !shader.entry.computes(); ++program) {
        if (!can_be_drawn(shader.programs[program])) continue;
        thumbnails_.push_back({index, program});
        labelled.push_back({index, program == 0 ? "" : shader.label(shader.programs[program])});
        if (!options_.all_variants) break;
      }
    }
    const std::vector<std::string> stems = outputs_.stems_of(labelled);
    check_.compilers().expect(thumbnails_.size(), 1);
    for (size_t i = 0; i < thumbnails_.size(); ++i) submit(thumbnails_[i], stems[i]);
    check_.compilers().wait();
    std::erase_if(thumbnails_, [](const Thumbnail& thumbnail) { return thumbnail.outputs.empty(); });
    drawings_.end_round();
    tell_what_is_missing();
    tell_what_is_dull();
    tell_what_is_unread();
    if (references_) references_->tell_of_unrecorded(outcome_);
    outcome_.thumbnails = std::move(thumbnails_);
  }

  /// Call it once the run is finished, since the gallery shows the findings.
  void write() && {
    const std::vector<std::string> cards = report::gallery_cards(outcome_, options_.size, options_.frames);
    for (size_t shader = 0; shader < cards.size(); ++shader) outputs_.add_to_entry(shader, cards[shader]);
    std::move(outputs_).write([&](const auto& all_cards, const auto& read) {
      return outputs::Contents{{"index.html", report::gallery(outcome_, options_.strict, all_cards, read)},
                               {std::string(renderer_file), *outcome_.driver + "\n"}};
    });
    if (references_) outcome_.inputs.insert(references_->stamps().begin(), references_->stamps().end());
  }

 private:
  void tell_what_is_unread() {
    for (const Shader& shader : outcome_.shaders) {
      for (const PreviewImage& image : shader.entry.settings.preview.images) {
        if (const auto unread = image.file ? workspace::find_unread(image, shader) : std::nullopt)
          outcome_.notices.push_back(fmt::format("in '{}', {}", shader.entry.name.value, unread->message));
      }
    }
  }

  void tell_what_is_dull() {
    std::vector<std::string> names;
    for (const Thumbnail& thumbnail : thumbnails_) {
      std::string name = fmt::format("'{}'", outcome_.shaders[thumbnail.shader].entry.name.value);
      if (thumbnail.dullness != Dullness::none && thumbnail.guesses.has_inputs() &&
          (names.empty() || names.back() != name))
        names.push_back(std::move(name));
    }
    if (!names.empty())
      outcome_.notices.push_back(
          fmt::format("no guessed inputs showed anything for {}; state them in <preview>", some_of(names)));
  }

  /// Where no error says why there is no picture, `--check` fails, and any other run says so.
  void tell_what_is_missing() {
    std::set<std::pair<size_t, size_t>> drawn;
    for (const Thumbnail& thumbnail : thumbnails_) drawn.emplace(thumbnail.shader, thumbnail.program);
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      if (shader.entry.computes() || check_.findings_of(index).fails()) continue;
      const size_t expected = options_.all_variants ? std::max<size_t>(1, shader.programs.size()) : 1;
      for (size_t program = 0; program < expected; ++program) {
        if (!drawn.contains({index, program})) tell_missing(index, program);
      }
    }
    if (!options_.references) return;
    for (const Span& unread : check_.inputs().silently_unread())
      check_.add({Rule::render_mismatch, "what stands here was not drawn, so it cannot be compared", unread});
  }

  void tell_missing(size_t index, size_t program) {
    const Shader& shader = outcome_.shaders[index];
    const std::string text = fmt::format("there is no picture of '{}'{}, since {}", shader.entry.name.value,
                                         options_.references ? " to compare" : "", why_not_drawn(shader, program));
    if (options_.references) {
      check_.findings_of(index).add(
          {{Rule::render_mismatch, text, shader.entry.name.span}},
          options_.all_variants && !shader.programs.empty() ? std::optional(program) : std::nullopt);
    } else if (outcome_.notices.empty() || outcome_.notices.back() != text) {
      outcome_.notices.push_back(text);
    }
  }

  void submit(Thumbnail& thumbnail, const std::string& stem) {
    DrawRequest request{.passes = gather_passes(check_, thumbnail.shader, thumbnail.program, overrides_),
                        .size = options_.size,
                        .frames = options_.frames,
                        .device = check_.compilers().driver().device};
    if (request.passes.empty()) return check_.compilers().count_done();
    for (Pass& pass : request.passes) pass.time = options_.time ? options_.time : pass.time;
    const std::vector<render::Output> shown = render::shown_outputs(request.passes.back().interface);
    if (references_) {
      request.references = {references_->read_picture(stem + ".png")};
      for (size_t output = 1; output < shown.size(); ++output)
        request.references.push_back(references_->read(output_stem(stem, output) + ".png"));
      if (options_.frames > 1) request.turntable_reference = references_->read(stem + ".turntable.png").bytes;
    }
    drawings_.draw(std::move(request), check_.compilers(), [this, &thumbnail, stem, shown](Drawing drawing) {
      store(thumbnail, stem, shown, std::move(drawing));
      check_.compilers().count_done();
    });
  }

  void store(Thumbnail& thumbnail, const std::string& stem, const std::vector<render::Output>& shown, Drawing drawing) {
    const auto add = [&](const std::string& name, std::string png) {
      return png.empty() ? "" : outputs_.add_file(thumbnail.shader, name + ".png", std::move(png));
    };
    const Shader& shader = outcome_.shaders[thumbnail.shader];
    const Program& program = shader.programs[thumbnail.program];
    Findings findings = workspace::map_messages(shader, program, drawing.messages);
    const auto add_files = [&](const std::string& name, DrawnOutput& drawn, std::string subject) {
      Thumbnail::Output files{.file = add(name, std::move(drawn.picture)),
                              .alpha = add(name + ".alpha", std::move(drawn.alpha))};
      if (drawn.mismatch.empty()) return files;
      files.reference = add(name + ".old", references_->read(name + ".png").bytes);
      files.difference = add(name + ".diff", std::move(drawn.difference));
      findings.push_back(references_->mismatch(shader, program,
                                               {std::move(subject), drawn.mismatch, &files, drawing.guessed_anew},
                                               check_.project_of(thumbnail.shader)));
      return files;
    };
    for (size_t index = 0; index < drawing.outputs.size(); ++index) {
      const std::string subject = shown.size() > 1 ? fmt::format("the output '{}'", shown[index].name) : "the picture";
      thumbnail.outputs.push_back(add_files(output_stem(stem, index), drawing.outputs[index], subject));
      thumbnail.outputs.back().name = shown[index].name;
    }
    // Many filters read the same picture, so it goes by its contents.
    for (const auto& [sampler, png] : drawing.inputs)
      thumbnail.inputs.push_back({sampler, add("input." + hash_of({png}).substr(0, 12), png)});
    thumbnail.turntable = add_files(stem + ".turntable", drawing.turntable, "the animation").file;
    thumbnail.guesses = std::move(drawing.guesses);
    thumbnail.dullness = drawing.dullness;
    check_.findings_of(thumbnail.shader)
        .add(std::move(findings), options_.all_variants ? std::optional(thumbnail.program) : std::nullopt);
  }

  workspace::Check& check_;
  Outcome& outcome_;
  const RenderOptions& options_;
  Drawings& drawings_;
  std::vector<PreviewValue> overrides_;
  ShaderOutputs outputs_;
  std::optional<References> references_;
  std::vector<Thumbnail> thumbnails_;
};

}  // namespace

std::string output_stem(const std::string& stem, size_t output) {
  return output == 0 ? stem : fmt::format("{}.output{}", stem, output);
}

workspace::Options for_rendering(workspace::Options options, const RenderOptions& render_options) {
  if (options.driver == workspace::DriverUse::never)
    throw workspace::Refusal("drawing needs the driver, so it cannot take --no-driver");
  check_options(render_options);
  options.driver = workspace::DriverUse::required;
  options.link_loose_files = true;
  options.builds_image_sources = true;
  return options;
}

void render(workspace::Check& check, const RenderOptions& options, Drawings& drawings) {
  Renderer renderer(check, options, drawings);
  check_default_values(check);
  renderer.draw_all();
  check.conclude();
  std::move(renderer).write();
}

}  // namespace shadertool::commands
