#include "render/search/candidates.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/fixed_function.hpp"
#include "render/search/picture_guess.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

constexpr double turntable_seconds = 3;

template <class Item>
const Item& turned(const std::vector<Item>& candidates, size_t turn) {
  return candidates[turn < candidates.size() ? turn : 0];
}

/// The members of all elements of an array of structs are varied together.
std::string without_indices(UniformPath path) {
  std::erase_if(path, std::mem_fn(&PathStep::is_index));
  return spelling(path);
}

/// Each open stretch of a slot, as `<set>` names it: the whole, or else single elements.
template <class Visit>
void for_each_open_stretch(const Subject& subject, size_t index, const Visit& visit) {
  const Slot& slot = subject.slots()[index];
  std::vector<size_t> open;
  for (size_t element = 0; element < slot.elements() && slot.holds_numbers(); ++element) {
    if (subject.stated().is_open(index, element)) open.push_back(element);
  }
  const size_t width = slot.type.components();
  if (open.size() == slot.elements()) return visit(slot.name(), 0, open.size() * width);
  for (const size_t element : open) visit(slot.with_element(slot.name(), element), element * width, width);
}

}  // namespace

Candidates::Candidates(const Subject& subject, Guesses kept)
    : subject_(subject),
      kept_(std::move(kept)),
      uses_(subject.pass().program),
      has_open_sampler_(std::ranges::any_of(subject.samplers(), &Sampler::is_open)),
      is_filter_(judge_filter()) {
  for (size_t slot = 0; slot < subject.slots().size(); ++slot) add_parts(slot);
  add_knobs();
  const Pass& pass = subject.pass();
  is_sprite_ = choose_topology(pass.interface).kind == Topology::Kind::triangles && !reads_normals(pass) &&
               std::ranges::any_of(guessed_for({.flat = true}).pictures,
                                   [](const auto& names) { return is_mask(names.front()); });
}

bool Candidates::judge_filter() const {
  // A named texture that is read once or twice, or beside normals, is rather a surface's.
  constexpr size_t fewest_taps = 3;
  return may_be_filter(subject_.pass()) && std::ranges::any_of(subject_.samplers(), [&](const Sampler& sampler) {
           const Slot& slot = subject_.slots()[sampler.slot];
           const GivenImage* given = sampler.given ? &subject_.pass().images[*sampler.given] : nullptr;
           const bool is_screen = sampler.is_open || (given != nullptr && given->bytes.empty());
           return !slot.shapes_mesh && (contains(slot.type_name, "2D") || contains(slot.type_name, "External")) &&
                  (is_screen ||
                   (uses_.count(slot.path.back().member) >= fewest_taps && !reads_normals(subject_.pass())));
         });
}

bool Candidates::reads_each_texture_once() const {
  return std::ranges::all_of(subject_.samplers(), [&](const Sampler& sampler) {
    return uses_.count(subject_.slots()[sampler.slot].path.back().member) <= 1;
  });
}

void Candidates::add_parts(size_t index) {
  const Slot& slot = subject_.slots()[index];
  bool is_open = false;
  for_each_open_stretch(subject_, index, [&](const std::string&, size_t, size_t) { is_open = true; });
  if (!is_open) return;
  const std::string& word = slot.path.back().member;
  const std::string name = spelling(slot.path);
  const bool may_pack = slot.type.columns == 1 && slot.type.rows > 1 && !slot.array_size &&
                        !name.starts_with(lowered_prefix) && !names_a_vector(Name(name), slot.type.rows);
  const std::vector<Components> groups =
      may_pack ? uses_.separate_parts(word, slot.type.rows) : std::vector<Components>{};
  // As in "minMax", the name may have a word for each part.
  std::vector<std::string> ends = name_words(word);
  std::erase_if(ends, [](const std::string& one) {
    return !lists_word("min avg max near far start end low high inner outer", one);
  });
  size_t number = 0;
  for (const Components components : groups.size() > 1 ? groups : std::vector{Components{0, slot.type.components()}}) {
    const Usage& usage = groups.size() > 1 ? uses_.of(word, components) : uses_.of(word);
    Unknown unknown{name, slot.type, &usage, 0, slot.elements(), slot.shapes_mesh, parts_.size()};
    if (groups.size() > 1) unknown.type.rows = components.count;
    if (groups.size() > 1 && ends.size() == groups.size()) unknown.name = ends[number++];
    if (groups.size() > 1 && !usage.alias.empty()) unknown.name = usage.alias;
    Part& part = parts_.emplace_back(Part{index, components});
    for (size_t element = 0; element < std::min(slot.elements(), most_listed_elements); ++element) {
      part.elements.push_back(unknown);
      part.elements.back().element = element;
      part.elements.back().name = slot.with_element(unknown.name, element);
    }
  }
}

void Candidates::add_knobs() {
  std::map<std::string, size_t> knob_of;
  const auto knob_named = [&](const std::string& key) {
    const auto [known, is_new] = knob_of.try_emplace(key, knobs_.size());
    if (is_new) knobs_.emplace_back();
    return known->second;
  };
  for (const Sampler& sampler : subject_.samplers()) {
    picture_knobs_.push_back(knob_named(fmt::format("picture {}", sampler.leader)));
  }
  for (const bool flat : {false, true}) {
    const Guessed& guessed = guessed_for({.flat = flat});
    for (size_t index = 0; index < guessed.pictures.size(); ++index) {
      Knob& knob = knobs_[picture_knobs_[index]];
      knob.is_photo |= guessed.pictures[index].front().starts_with("photo");
      if (!kept_.pictures.contains(subject_.samplers()[index].name))
        knob.positions = std::max(knob.positions, guessed.pictures[index].size());
    }
    for (size_t index = 0; index < parts_.size(); ++index) {
      Part& part = parts_[index];
      const Slot& slot = subject_.slots()[part.slot];
      const Guess& guess = guessed.values[index].front();
      part.kind = slot.is_bulk ? Guess::Kind::from_scene : guess.kind;
      part.knob = knob_named(guess.tie.empty() ? fmt::format("{} {}", without_indices(slot.path), part.components.first)
                                               : std::string(guess.tie));
      if (slot.is_bulk || kept_.values.contains(slot.name())) continue;
      Knob& knob = knobs_[part.knob];
      knob.positions = std::max(knob.positions, guess.candidates.size());
      knob.is_exposure = guess.tie == light_strength;
    }
  }
}

bool Candidates::has_open_opacity() const {
  return std::ranges::any_of(
      parts_, [](const Part& part) { return Name(part.elements.front().name).says("alpha opacity transparen"); });
}

Viewing Candidates::viewing_of(const Choice& choice, Extent size, double turn) {
  const auto [radius, is_new] = radii_.try_emplace(choice.mesh);
  if (is_new)
    radius->second = subject_.own_mesh() != nullptr
                         ? subject_.own_mesh()->radius()
                         : staged_mesh(subject_.pass(), choice.mesh, MeshUse::picture).radius();
  return {is_flat_mesh(choice.mesh),
          radius->second,
          static_cast<float>(choice.scale),
          static_cast<float>(choice.zoom),
          static_cast<float>(choice.time + turn * turntable_seconds),
          static_cast<float>(turn),
          size};
}

const Candidates::Guessed& Candidates::guessed_for(const Viewing& viewing) {
  // A trial asks for the picture's size and then for its own.
  constexpr size_t most_remembered = 2;
  if (const auto known = std::ranges::find(recent_, viewing, &Guessed::viewing); known != recent_.end()) return *known;
  if (recent_.size() == most_remembered) recent_.pop_front();
  Guessed guessed{viewing, guess_pictures(subject_, uses_, viewing.flat)};
  Setup first{.viewing = viewing};
  for (size_t index = 0; index < guessed.pictures.size(); ++index) {
    const auto kept = kept_.pictures.find(subject_.samplers()[index].name);
    if (kept != kept_.pictures.end() && subject_.samplers()[index].is_open && generated_picture(kept->second))
      guessed.pictures[index] = {kept->second};
    first.pictures.push_back(guessed.pictures[index].front());
  }

  const Interface& interface = subject_.pass().interface;
  Circumstances circumstances{count_vertex_matrices(interface) == 1, is_seen_from_light(interface),
                              reads_textures(interface), reads_pixel_position(interface)};
  if (const std::vector<size_t> inputs = filter_inputs(subject_, first); !inputs.empty()) {
    const auto given = subject_.samplers()[inputs.front()].given;
    const Image* image = given ? &subject_.image(*given)->image : nullptr;
    circumstances.source_size = image != nullptr ? glm::vec2(image->width, image->height) : glm::vec2(photo_size);
  }
  const Scenes scenes(viewing, first.pictures, subject_);
  for (const Part& part : parts_) {
    std::vector<Guess>& guesses = guessed.values.emplace_back();
    for (const Unknown& unknown : part.elements)
      guesses.push_back(guess_value(unknown, circumstances, scenes.of(subject_.slots()[part.slot])));
  }
  return recent_.emplace_back(std::move(guessed));
}

void Candidates::put_kept_values(Setup& setup) const {
  for (size_t index = 0; index < setup.guessed.size() && !kept_.values.empty(); ++index) {
    for_each_open_stretch(subject_, index, [&](const std::string& name, size_t first, size_t count) {
      const auto kept = kept_.values.find(name);
      if (kept != kept_.values.end() && kept->second.size() == count)
        std::ranges::copy(kept->second, &setup.guessed[index][first]);
    });
  }
}

Setup Candidates::setup(const Choice& choice, Extent size, Moment moment) {
  Setup setup{.mesh = choice.mesh, .viewing = viewing_of(choice, size, moment.turn)};
  setup.canvas = size;
  const Guessed& guessed = guessed_for(setup.viewing);
  for (size_t index = 0; index < guessed.pictures.size(); ++index)
    setup.pictures.push_back(turned(guessed.pictures[index], choice.turns[picture_knobs_[index]]));
  for (const Slot& slot : subject_.slots()) setup.guessed.emplace_back(slot.elements() * slot.type.components());
  for (size_t index = 0; index < parts_.size(); ++index) {
    const Part& part = parts_[index];
    const size_t width = subject_.slots()[part.slot].type.components();
    for (size_t element = 0; element < subject_.slots()[part.slot].elements(); ++element) {
      std::ranges::copy(
          turned(guessed.values[index][element % part.elements.size()].candidates, choice.turns[part.knob]),
          &setup.guessed[part.slot][element * width + part.components.first]);
    }
  }
  put_kept_values(setup);
  for (const Part& part : parts_) {
    if (moment.progress && part.kind == Guess::Kind::progress)
      setup.guessed[part.slot][part.components.first] = *moment.progress;
  }
  return setup;
}

Guesses Candidates::describe(const Choice& choice, Extent size) {
  const Setup chosen = setup(choice, size, {});
  const Pass& pass = subject_.pass();
  Guesses guesses;
  if (pass.mesh.name.empty()) guesses.mesh = choice.mesh;
  if (!pass.scale && choice.scale != Choice{}.scale) guesses.scale = choice.scale;
  if (!pass.zoom && choice.zoom != Choice{}.zoom) guesses.zoom = choice.zoom;
  if (!pass.time && choice.time != Choice{}.time) guesses.time = choice.time;
  for (size_t index = 0; index < chosen.pictures.size(); ++index) {
    if (subject_.samplers()[index].is_open) guesses.pictures[subject_.samplers()[index].name] = chosen.pictures[index];
  }
  std::vector<bool> is_listed(subject_.slots().size());
  for (size_t index = 0; index < parts_.size(); ++index) {
    const Guess::Kind kind = subject_.slots()[parts_[index].slot].is_bulk
                                 ? Guess::Kind::from_scene
                                 : guessed_for(chosen.viewing).values[index].front().kind;
    if (kind != Guess::Kind::from_scene && kind != Guess::Kind::clock) is_listed[parts_[index].slot] = true;
  }
  for (size_t index = 0; index < is_listed.size(); ++index) {
    const Slot& slot = subject_.slots()[index];
    for_each_open_stretch(subject_, index, [&](const std::string& name, size_t first, size_t count) {
      const std::span values = std::span(chosen.guessed[index]).subspan(first, count);
      if (is_listed[index]) guesses.values[name].assign(values.begin(), values.end());
      if (!is_listed[index]) guesses.from_scene.push_back(without_indices(slot.path));
    });
  }
  sort_distinct(guesses.from_scene);
  return guesses;
}

}  // namespace shadertool::render
