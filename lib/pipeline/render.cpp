#include "pipeline/render.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "files/file_names.hpp"
#include "pipeline/draw_request.hpp"
#include "pipeline/run.hpp"

namespace shadertool::pipeline {
namespace fs = std::filesystem;
namespace {

/// One line that names the driver, beside the pictures that it drew.
constexpr std::string_view renderer_file = "renderer.txt";
/// Browsers show no taller image.
constexpr int tallest_turntable = 32767;

void check_folders(const RenderOptions& options) {
  if (options.size * options.frames > tallest_turntable)
    throw Refusal(fmt::format("--size times --frames may be {} at most", tallest_turntable));
  if (!options.references) return;
  std::error_code error;
  if (!fs::is_directory(*options.references, error))
    throw Refusal(fmt::format("cannot find the folder of references, '{}'", options.references->string()));
  if (fs::equivalent(fs::weakly_canonical(fs::absolute(options.folder)), *options.references, error)) {
    throw Refusal("-o and --check name the same folder, so the references would be overwritten");
  }
}

bool can_be_drawn(const Program& program) {
  if (!program.builds() || program.build->opinions == Opinions::driver_only) return false;
  const bool driver_died = std::ranges::any_of(
      program.build->messages, [](const Message& message) { return message.rule == Rule::driver_failed; });
  return !driver_died && find_stage(program.origins, Stage::compute) == nullptr;
}

class Renderer {
 public:
  Renderer(Run& run, const RenderOptions& options)
      : run_(run), outcome_(run.outcome()), options_(options), overrides_(options.overrides, outcome_) {
    if (!options.references) return;
    const std::string theirs(
        trim(files::read_regular_file(*options.references / renderer_file, limits::mebibyte).bytes));
    if (!theirs.empty() && theirs != outcome_.driver) {
      outcome_.notices.push_back(other_renderer_ =
                                     fmt::format("the references come from another renderer, {}", theirs));
    }
  }

  void draw_all() {
    std::vector<std::string> names;
    for (size_t index = 0; index < outcome_.shaders.size(); ++index) {
      const Shader& shader = outcome_.shaders[index];
      for (size_t program = 0; program < shader.programs.size(); ++program) {
        if (!can_be_drawn(shader.programs[program])) continue;
        products_.push_back({index, program});
        names.push_back(program == 0 ? shader.entry.name.value
                                     : shader.entry.name.value + " " + shader.label(shader.programs[program]));
        if (!options_.all_variants) break;
      }
    }
    const std::vector<std::string> stems = files::safe_stems(names);
    const OverwriteGuard guard = run_.overwrite_guard();
    for (const std::string& stem : stems) {
      for (const char* suffix : {".png", ".turntable.png", ".diff.png"})
        guard.check(options_.folder / (stem + suffix), "a picture");
    }
    files::replace_file(options_.folder / renderer_file, *outcome_.driver + "\n");
    run_.builder().expect(products_.size(), 1);
    for (size_t i = 0; i < products_.size(); ++i) submit(products_[i], stems[i]);
    run_.builder().wait();
    std::erase_if(products_, [](const Product& product) { return product.file.empty(); });
    outcome_.thumbnails = std::move(products_);
  }

 private:
  void submit(Product& product, const std::string& stem) {
    const Shader& shader = outcome_.shaders[product.shader];
    auto request = make_draw_request(shader, shader.programs[product.program], overrides_,
                                     run_.project_of(product.shader), run_.findings_of(product.shader));
    if (!request) return;
    request->size = options_.size;
    request->frames = options_.frames;
    request->time = options_.time.value_or(request->time);
    request->device = run_.builder().driver().device;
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
    run_.builder().submit(std::move(*request), [this, &product, stem, lacking](const workers::Reply& reply) {
      Drawing drawing =
          reply.ending == workers::Ending::done
              ? std::get<Drawing>(decode_response(reply.bytes))
              : Drawing{.messages = {{Rule::render_failed, "the draw " + run_.builder().describe(reply)}}};
      if (!drawing.picture.empty()) append(drawing.messages, lacking);
      store(product, stem, drawing);
      run_.builder().count_done();
    });
  }

  /// Removes what an earlier run left, if there are no bytes.
  [[nodiscard]] std::string write(const std::string& name, const std::string& bytes) const {
    const fs::path path = options_.folder / name;
    std::error_code absent;
    if (bytes.empty()) fs::remove(path, absent);
    if (!bytes.empty()) files::replace_file(path, bytes);
    return bytes.empty() ? "" : files::display_path(path);
  }

  void store(Product& product, const std::string& stem, Drawing& drawing) {
    if (!drawing.picture.empty()) product.file = write(stem + ".png", drawing.picture);
    product.turntable = write(stem + ".turntable.png", drawing.turntable);
    product.difference = write(stem + ".diff.png", drawing.difference);
    for (Message& message : drawing.messages) {
      if (message.rule != Rule::render_mismatch) continue;
      if (!product.difference.empty()) message.notes.push_back({fmt::format("'{}' shows where", product.difference)});
      if (!other_renderer_.empty()) message.notes.push_back({other_renderer_});
    }
    const Shader& shader = outcome_.shaders[product.shader];
    run_.findings_of(product.shader)
        .add(map_messages(shader, shader.programs[product.program], drawing.messages),
             options_.all_variants ? std::optional(product.program) : std::nullopt);
  }

  Run& run_;
  Outcome& outcome_;
  const RenderOptions& options_;
  Overrides overrides_;
  std::string other_renderer_;
  std::vector<Product> products_;
};

}  // namespace

Outcome render(Options options, const RenderOptions& render_options) {
  if (options.driver == DriverUse::never) throw Refusal("render needs the driver, so it cannot take --no-driver");
  options.driver = DriverUse::required;
  check_folders(render_options);
  Run run(options, true);
  Renderer(run, render_options).draw_all();
  return std::move(run).finish();
}

}  // namespace shadertool::pipeline
