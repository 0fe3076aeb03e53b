#include "render/search/search.hpp"

#include <random>
#include <utility>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "render/develop.hpp"
#include "render/search/picture_guess.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

constexpr size_t most_trials = 200;
/// The sides of a trial with one sample a pixel. With four they are half as long, so the work is the same.
constexpr double trial_side = 64;
constexpr double counting_trial_side = 96;
constexpr float good_enough = 0.92F;
/// Below this, other meshes and whole other sets of values are tried.
constexpr float poor = 0.4F;

class Search {
 public:
  Search(const Subject& subject, Candidates& candidates, Painter& painter, const SearchOptions& options)
      : subject_(subject),
        pass_(subject.pass()),
        candidates_(candidates),
        painter_(painter),
        options_(options),
        counts_pixels_(counts_pixels(pass_.interface)) {}

  std::vector<Found> run() && {
    find_best();
    leaders_.push_back(best_);
    return std::move(leaders_);
  }

 private:
  void find_best() {
    best_.choice = first_choice();
    last_trial_ = affordable_trials();
    if (options_.tries_others && mesh_is_open() && best_.choice.mesh == "quad") fit_quad();
    best_.appraisal = appraise_choice(best_.choice);
    tried_.push_back(best_.choice);
    if (!options_.tries_others) return;
    if (!candidates_.has_open_inputs()) {
      // Such a picture may be somebody's reference, so it changes only if it showed nothing.
      if (best_.appraisal.dullness == Dullness::empty || (best_.appraisal.is_one_color && !best_.appraisal.alpha))
        try_meshes(poor);
      return;
    }
    if (best_.appraisal.is_one_color && best_.appraisal.alpha.value_or(AlphaUse::ignore) != AlphaUse::ignore)
      try_glyph();
    if (best_.appraisal.dullness == Dullness::empty) try_stagings();
    set_exposure();
    turn_each_knob(last_trial_ / 2);
    try_cutouts();
    if (best_.appraisal.score < poor) last_trial_ = std::min(2 * last_trial_, most_trials);
    if (best_.appraisal.score < poor) try_stagings();
    if (best_.appraisal.score < poor) turn_all_knobs();
    turn_each_knob(last_trial_ - 4);
    if (best_.appraisal.is_cropped) try_zooms({0.8, 0.62, 0.48, 0.35}, 1.07F);
  }

  /// So that the search costs about as much as a few pictures. It cannot go by the clock, which would make it vary.
  [[nodiscard]] size_t affordable_trials() const {
    constexpr size_t fewest = 20;
    constexpr size_t on_solid = 60;
    constexpr size_t faces_in_all = 100000;
    if (const Mesh* mesh = subject_.own_mesh())
      return std::clamp(faces_in_all / (mesh->faces.size() + 1), fewest, on_solid);
    if (!is_flat_mesh(best_.choice.mesh)) return on_solid;
    return counts_pixels_ ? most_trials / 2 : most_trials;
  }

  [[nodiscard]] bool mesh_is_open() const {
    return pass_.mesh.name.empty() && (options_.kept == nullptr || !is_builtin_mesh(options_.kept->mesh));
  }

  [[nodiscard]] Choice first_choice() const {
    const Guesses none;
    const Guesses& kept = options_.kept != nullptr ? *options_.kept : none;
    Choice choice{.mesh = pass_.mesh.name, .turns = std::vector<size_t>(candidates_.knobs().size())};
    if (choice.mesh.empty())
      choice.mesh = !mesh_is_open()                                      ? kept.mesh
                    : candidates_.is_filter() || candidates_.is_sprite() ? "quad"
                                                                         : choose_mesh(pass_);
    choice.scale = pass_.scale.value_or(kept.scale.value_or(choice.scale));
    choice.zoom = pass_.zoom.value_or(kept.zoom.value_or(choice.zoom));
    choice.time = pass_.time.value_or(kept.time.value_or(choice.time));
    return choice;
  }

  [[nodiscard]] Extent trial_size(double side) const {
    const double aspect =
        std::clamp(std::sqrt(static_cast<double>(options_.size.width) / options_.size.height), 0.25, 4.0);
    return {static_cast<int>(side * aspect), static_cast<int>(side / aspect)};
  }

  Setup trial_setup(const Choice& choice) {
    Setup setup = candidates_.setup(choice, options_.size, {});
    const Extent size =
        trial_size((counts_pixels_ ? counting_trial_side : trial_side) / (shades_per_pixel(subject_, setup) ? 1 : 2));
    // A program that can tell how many pixels there are must be told the truth.
    if (counts_pixels_) setup = candidates_.setup(choice, size, {});
    setup.canvas = size;
    setup.mesh_use = MeshUse::trial;
    return setup;
  }

  Pixels draw_trial(const Setup& setup) {
    ++trials_;
    const Output& output = subject_.outputs().front();
    return made_visible(painter_.paint(setup, output, trial_ground).pixels, output, trial_ground);
  }

  Appraisal appraise_choice(const Choice& choice) {
    const Setup setup = trial_setup(choice);
    Expectation expectation{.fills_picture = setup.viewing.flat,
                            .is_filter = candidates_.is_filter(),
                            .is_transition = candidates_.has_open(Guess::Kind::progress),
                            .scatters = painter_.scatters(),
                            .reads_mask = std::ranges::any_of(setup.pictures, is_mask) ||
                                          std::ranges::any_of(pass_.images, is_mask, &GivenImage::picture),
                            .has_guessed_opacity = candidates_.has_open_opacity(),
                            .alpha = subject_.outputs().size() > 1 && !pass_.alpha ? AlphaUse::ignore : pass_.alpha};
    for (const size_t sampler : filter_inputs(subject_, setup)) {
      const PicturePtr picture = picture_of(subject_, setup, sampler);
      Pixels& small = small_inputs_[picture];
      if (small.size != setup.canvas) small = resampled(picture->image, setup.canvas);
      // Depths and normals are not what the output should resemble.
      const bool is_data =
          is_scene_buffer(setup.pictures[sampler]) && !lists_word("scene_color scene_albedo", setup.pictures[sampler]);
      if (!painter_.scatters() && !is_data && !is_mask(setup.pictures[sampler])) expectation.inputs.push_back(small);
    }
    Appraisal appraisal = appraise(draw_trial(setup), expectation);
    if (appraisal.alpha && expectation.alpha) appraisal.alpha = expectation.alpha;
    return appraisal;
  }

  /// Keeps it if it scores above `least`.
  bool consider(const Choice& choice, float least) {
    if (trials_ >= last_trial_ || has(tried_, choice)) return false;
    tried_.push_back(choice);
    options_.on_other();
    const Appraisal appraisal = appraise_choice(choice);
    if (appraisal.score <= least) return false;
    leaders_.push_back(std::exchange(best_, {choice, appraisal}));
    return true;
  }

  [[nodiscard]] float clearly_better() const { return best_.appraisal.score * 1.1F + 0.012F; }

  /// Vertex shaders take their quad from -1 to 1, from 0 to 1, or in pixels.
  void fit_quad() {
    if (find_stage(pass_.interface, Stage::vertex) == nullptr || painter_.scatters()) return;
    for (const char* form : {"quad", "unit_quad", "pixel_quad"}) {
      Choice choice = best_.choice;
      choice.mesh = form;
      Setup setup = trial_setup(choice);
      setup.mesh_use = MeshUse::inset;
      if (fit_of_inset(draw_trial(setup)) < 0.8F) continue;
      best_.choice = choice;
      return;
    }
  }

  /// A shader that makes alpha of a picture, and nothing else, is most likely for text.
  void try_glyph() {
    const std::vector<Knob>& knobs = candidates_.knobs();
    const auto knob = std::ranges::find_if(knobs, [](const Knob& one) { return one.is_photo && one.positions > 1; });
    if (knob == knobs.end()) return;
    Choice choice = best_.choice;
    choice.turns[static_cast<size_t>(knob - knobs.begin())] = as_glyph;
    consider(choice, poor / 4);
  }

  /// Outlines, glows and shadows need a shape, and other values than were tuned without one.
  void try_cutouts() {
    const std::vector<Knob>& knobs = candidates_.knobs();
    for (size_t knob = 0; knob < knobs.size() && best_.appraisal.score < poor; ++knob) {
      if (!knobs[knob].is_photo || knobs[knob].positions <= as_cutout) continue;
      const Found opaque = best_;
      const size_t leaders = leaders_.size();
      Choice choice = best_.choice;
      std::ranges::fill(choice.turns, 0);
      choice.turns[knob] = as_cutout;
      if (consider(choice, -1)) turn_each_knob(trials_ + last_trial_ / 5);
      if (best_.appraisal.score >= std::max(opaque.appraisal.score * 1.5F, poor)) return;
      best_ = opaque;
      leaders_.resize(leaders);
    }
  }

  /// It comes first, or other knobs would be bent to make up for it.
  void set_exposure() {
    const std::vector<Knob>& knobs = candidates_.knobs();
    const auto knob = std::ranges::find_if(knobs, &Knob::is_exposure);
    for (size_t position = 1; knob != knobs.end() && position < knob->positions && best_.appraisal.score < good_enough;
         ++position) {
      Choice choice = best_.choice;
      choice.turns[static_cast<size_t>(knob - knobs.begin())] = position;
      consider(choice, clearly_better());
    }
  }

  /// The likely positions of all knobs come before the unlikely ones of any.
  void turn_each_knob(size_t until) {
    const std::vector<Knob>& knobs = candidates_.knobs();
    size_t most_positions = 0;
    for (const Knob& knob : knobs) most_positions = std::max(most_positions, knob.positions);
    for (bool has_improved = true; std::exchange(has_improved, false);) {
      for (size_t position = 0; position < most_positions; ++position) {
        for (size_t knob = 0; knob < knobs.size(); ++knob) {
          if (trials_ >= until || best_.appraisal.score >= good_enough) return;
          if (position >= knobs[knob].positions || knobs[knob].is_photo) continue;
          Choice choice = best_.choice;
          choice.turns[knob] = position;
          has_improved |= consider(choice, clearly_better());
        }
      }
    }
  }

  /// Some effects show only if several values are right at once.
  void turn_all_knobs() {
    constexpr int attempts = 40;
    std::minstd_rand dice;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the series must be the same on every run
    const Choice start = best_.choice;
    for (int attempt = 0; attempt < attempts && best_.appraisal.score < poor; ++attempt) {
      Choice choice = start;
      for (size_t knob = 0; knob < choice.turns.size(); ++knob) {
        if (!candidates_.knobs()[knob].is_photo && dice() % 4 != 0)
          choice.turns[knob] = dice() % candidates_.knobs()[knob].positions;
      }
      consider(choice, clearly_better() + 0.05F);
    }
  }

  [[nodiscard]] std::vector<std::string> other_meshes() const {
    if (candidates_.is_filter()) {
      if (!candidates_.reads_each_texture_once()) return {};
      const bool has_object = count_vertex_matrices(pass_.interface) > 2 || reads_normals(pass_);
      return {has_object ? std::string(choose_mesh(pass_)) : "grid"};
    }
    // Without a vertex stage, a mesh shows only through the stand-in's varyings.
    if (pass_.interface.empty() ||
        (pass_.interface.front().stage == Stage::fragment && pass_.interface.front().with(Storage::input).empty()))
      return {};
    if (!is_flat_mesh(best_.choice.mesh) && best_.appraisal.dullness != Dullness::empty)
      return {"sphere", "torus", "cube"};
    return {"sphere", "torus", "cube", "quad", "grid"};
  }

  void try_meshes(float least) {
    const Choice start = best_.choice;
    for (const std::string& mesh : mesh_is_open() ? other_meshes() : std::vector<std::string>{}) {
      Choice choice = start;
      choice.mesh = mesh;
      // Values that were tuned for another mesh say nothing about this one.
      std::ranges::fill(choice.turns, 0);
      consider(choice, std::max(least, best_.appraisal.score * 1.25F + 0.02F));
    }
  }

  void try_zooms(const Values& zooms, float gain) {
    if (pass_.zoom || options_.kept != nullptr || count_vertex_matrices(pass_.interface) == 0) return;
    const Choice start = best_.choice;
    for (const double zoom : zooms) {
      Choice choice = start;
      choice.zoom = zoom;
      consider(choice, best_.appraisal.score * gain + 0.05F);
    }
  }

  void try_stagings() {
    try_meshes(0);
    if (options_.kept != nullptr) return;
    const Choice start = best_.choice;
    const bool shows_filter = candidates_.is_filter() && best_.appraisal.dullness != Dullness::empty;
    const bool may_scale = !pass_.scale && !shows_filter && find_stage(pass_.interface, Stage::vertex) != nullptr;
    for (const double scale : may_scale ? Values{10, 200, 0.3} : Values{}) {
      Choice choice = start;
      choice.scale = scale;
      consider(choice, best_.appraisal.score * 1.25F + 0.05F);
    }
    if (!shows_filter || best_.appraisal.dullness == Dullness::flat) try_zooms({0.3, 0.1, 0.02, 4}, 1.25F);
    for (const double time :
         !pass_.time && candidates_.has_open(Guess::Kind::clock) ? Values{0.3, 4, 11.5} : Values{}) {
      Choice choice = start;
      choice.time = time;
      consider(choice, best_.appraisal.score * 1.25F + 0.05F);
    }
  }

  const Subject& subject_;
  const Pass& pass_;
  Candidates& candidates_;
  Painter& painter_;
  const SearchOptions& options_;
  bool counts_pixels_;
  size_t last_trial_ = 0;
  Found best_;
  std::vector<Found> leaders_;
  std::vector<Choice> tried_;
  size_t trials_ = 0;
  std::map<PicturePtr, Pixels> small_inputs_;
};

}  // namespace

std::vector<Found> search(const Subject& subject, Candidates& candidates, Painter& painter,
                          const SearchOptions& options) {
  return Search(subject, candidates, painter, options).run();
}

}  // namespace shadertool::render
