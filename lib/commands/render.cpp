#include "commands/render.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "commands/draw_request.hpp"
#include "commands/shader_outputs.hpp"
#include "files/paths.hpp"
#include "render/budget.hpp"
#include "report/gallery.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::commands {
namespace fs = std::filesystem;
namespace {

/// One line that names the driver, beside the pictures that it drew.
constexpr std::string_view renderer_file = "renderer.txt";

void check_options(const RenderOptions& options) {
  if (const int most = render::most_frames(options.size); options.frames > most) {
    throw workspace::Refusal(fmt::format("at --size {}, --frames may be {} at most, since {}", options.size, most,
                                         render::frames_limit(options.size)));
  }
  if (!options.references) return;
  std::error_code error;
  if (!fs::is_directory(*options.references, error))
    throw workspace::Refusal(fmt::format("cannot find the folder of references, '{}'", options.references->string()));
  if (fs::equivalent(fs::weakly_canonical(fs::absolute(options.folder)), *options.references, error)) {
    throw workspace::Refusal("-o and --check name the same folder, so the references would be overwritten");
  }
}

bool computes(const Shader& shader) { return find_stage(shader.entry.stages, Stage::compute) != nullptr; }

bool can_be_drawn(const Program& program) {
  if (!program.builds() || !program.build->by_glslang) return false;
  return std::ranges::count(program.build->messages, Rule::driver_failed, &Message::rule) == 0;
}

std::string why_not_drawn(const Shader& shader, size_t index) {
  const Program* program = index < shader.programs.size() ? &shader.programs[index] : nullptr;
  const bool has_reason = program != nullptr && program->builds() && !program->build->why_one_opinion.empty();
  return has_reason ? program->build->why_one_opinion : "a silenced error stops it";
}

class Renderer {
 public:
  Renderer(workspace::Check& check, const RenderOptions& options)
      : check_(check),
        outcome_(check.outcome()),
        options_(options),
        overrides_(options.overrides, check.options().shard, outcome_),
        outputs_(check, options.folder, "render") {
    if (!options.references) return;
    const std::string theirs(
        trim(files::read_regular_file(*options.references / renderer_file, limits::mebibyte).bytes));
    if (!theirs.empty() && theirs != outcome_.driver) {
      outcome_.notices.push_back(other_renderer_ =
                                     fmt::format("the references come from another renderer, {}", theirs));
    }
  }

  void draw_all() {
    std::vector<ShaderOutputs::Labelled> labelled;
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      for (size_t program = 0; program < shader.programs.size() && !computes(shader); ++program) {
        if (!can_be_drawn(shader.programs[program])) continue;
        written_files_.push_back({index, program});
        labelled.push_back({index, program == 0 ? "" : shader.label(shader.programs[program])});
        if (!options_.all_variants) break;
      }
    }
    const std::vector<std::string> stems = outputs_.stems_of(labelled);
    check_.compilers().expect(written_files_.size(), 1);
    for (size_t i = 0; i < written_files_.size(); ++i) submit(written_files_[i], stems[i]);
    check_.compilers().wait();
    std::erase_if(written_files_, [](const OutputFile& written) { return written.file.empty(); });
    tell_what_is_missing();
    outcome_.thumbnails = std::move(written_files_);
  }

  /// Call it once the run is finished, since the gallery shows the findings.
  void write() && {
    const std::vector<std::string> cards = report::gallery_cards(outcome_);
    for (size_t shader = 0; shader < cards.size(); ++shader) outputs_.add_to_entry(shader, cards[shader]);
    std::move(outputs_).write([&](const auto& all_cards, const auto& read) {
      return outputs::Contents{{"index.html", report::gallery(outcome_, options_.strict, all_cards, read)},
                               {std::string(renderer_file), *outcome_.driver + "\n"}};
    });
  }

 private:
  /// Where no error says why there is no picture, `--check` fails, and any other run says so.
  void tell_what_is_missing() {
    std::set<std::pair<size_t, size_t>> drawn;
    for (const OutputFile& written : written_files_) drawn.emplace(written.shader, written.program);
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      if (computes(shader) || check_.findings_of(index).fails()) continue;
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

  void submit(OutputFile& written, const std::string& stem) {
    const Shader& shader = outcome_.shaders[written.shader];
    auto request = make_draw_request(shader, shader.programs[written.program], overrides_,
                                     check_.project_of(written.shader), check_.findings_of(written.shader));
    if (!request) return;
    request->program = check_.text_of(written.shader, written.program);
    request->size = options_.size;
    request->frames = options_.frames;
    request->time = options_.time.value_or(request->time);
    request->device = check_.compilers().driver().device;
    Messages lacking;
    if (options_.references) {
      const fs::path path = *options_.references / (stem + ".png");
      std::error_code absent;
      files::Contents reference = files::read_regular_file(fs::canonical(path, absent), limits::asset_bytes);
      if (reference.error)
        lacking.push_back(
            {Rule::render_mismatch, fmt::format("there is no reference '{}'", files::display_path(path))});
      if (!reference.error) request->reference = std::move(reference.bytes);
    }
    check_.compilers().submit(std::move(*request), [this, &written, stem, lacking](const workers::Reply& reply) {
      Drawing drawing =
          reply.ending == workers::Ending::done
              ? std::get<Drawing>(protocol::decode_response(reply.bytes))
              : Drawing{.messages = {check_.compilers().describe_loss(reply, Rule::render_failed, "the draw")}};
      if (!drawing.picture.empty()) append(drawing.messages, lacking);
      store(written, stem, drawing);
      check_.compilers().count_done();
    });
  }

  void store(OutputFile& written, const std::string& stem, Drawing& drawing) {
    const auto add = [&](const char* suffix, std::string& png) {
      return png.empty() ? "" : outputs_.add_file(written.shader, stem + suffix, std::move(png));
    };
    written.file = add(".png", drawing.picture);
    written.turntable = add(".turntable.png", drawing.turntable);
    written.difference = add(".diff.png", drawing.difference);
    for (Message& message : drawing.messages) {
      if (message.rule != Rule::render_mismatch) continue;
      if (!written.difference.empty()) message.notes.push_back({fmt::format("'{}' shows where", written.difference)});
      if (!other_renderer_.empty()) message.notes.push_back({other_renderer_});
    }
    const Shader& shader = outcome_.shaders[written.shader];
    check_.findings_of(written.shader)
        .add(workspace::map_messages(shader, shader.programs[written.program], drawing.messages),
             options_.all_variants ? std::optional(written.program) : std::nullopt);
  }

  workspace::Check& check_;
  Outcome& outcome_;
  const RenderOptions& options_;
  Overrides overrides_;
  ShaderOutputs outputs_;
  std::string other_renderer_;
  std::vector<OutputFile> written_files_;
};

}  // namespace

Outcome render(workspace::Options options, const RenderOptions& render_options) {
  if (options.driver == workspace::DriverUse::never)
    throw workspace::Refusal("render needs the driver, so it cannot take --no-driver");
  options.driver = workspace::DriverUse::required;
  check_options(render_options);
  options.link_loose_files = true;
  workspace::Workspace workspace(std::move(options));
  workspace::Check& check = workspace.check();
  Renderer renderer(check, render_options);
  renderer.draw_all();
  check.conclude();
  std::move(renderer).write();
  return std::move(check.outcome());
}

}  // namespace shadertool::commands
