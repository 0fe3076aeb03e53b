#include "render/subject.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "render/failure.hpp"
#include "render/gl/textures.hpp"
#include "render/search/picture_guess.hpp"
#include "render/staging.hpp"
#include "stand_in/stand_in.hpp"

namespace shadertool::render {
namespace {

/// An image no larger is pixel art.
constexpr size_t pixel_art_size = 32;

/// The program with its stand-ins, changed where that lets it draw at all.
ProgramText drawable_text(const Pass& pass, driver::Driver& driver) {
  ProgramText program = pass.program;
  if (!pass.interface.empty()) stand_in::add_stand_ins(program, pass.interface, fixed_function_suffices(pass));
  const bool too_new = !driver.prepare(program).empty();
  for (Unit& unit : program.units) {
    // Most shaders that say 4.60 use nothing that 4.50 lacks.
    if (too_new && unit.language.version == 460) {
      unit.language.version = 450;
      unit.text.replace(0, unit.text.find('\n'), "#version " + unit.language.directive());
    }
    // A camera's image cannot be generated, but an ordinary texture is sampled in the same way.
    unit.text = replace_all(unit.text, "samplerExternalOES", "sampler2D");
  }
  return program;
}

Mesh read_mesh(const Asset& file) {
  try {
    return obj_mesh(file.bytes);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("'{}': {}", file.name, failure.what()));
  }
}

/// An image under the sampler's name wins over one under the texture's.
std::optional<size_t> find_given(const Pass& pass, const Sampler& sampler) {
  for (const std::string& name : {sampler.name, sampler.name.substr(0, sampler.name.rfind('[')), sampler.texture}) {
    if (const GivenImage* image = find_named(pass.images, name)) return image - pass.images.data();
  }
  return std::nullopt;
}

}  // namespace

Subject::Subject(const Pass& pass, driver::Driver& driver, size_t most_pixels)
    : pass_(pass),
      driver_(driver),
      text_(drawable_text(pass, driver)),
      slots_(active_slots(pass.interface)),
      stated_(pass, slots_),
      outputs_(shown_outputs(pass.interface)) {
  link();
  if (!can_be_drawn_) return;
  decode_images(most_pixels);
  list_samplers();
  if (contains(pass.mesh.name, ".")) own_mesh_ = read_mesh(pass.mesh);
}

// The program is deleted next, and its number means something only in its own context.
Subject::~Subject() { make_current(); }

void Subject::link() {
  if (!driver_.prepare(text_).empty()) return;
  while (glGetError() != GL_NO_ERROR) continue;
  can_be_drawn_ = text_.units.empty() || program_.emplace(text_, driver_).verdict().accepted();
  if (!can_be_drawn_ && pass_.driver_accepts)
    throw Failure("it does not link with a stand-in for the stage that is left out: " +
                  program_->verdict().first_error());
}

void Subject::decode_images(size_t most_pixels) {
  size_t pixels = 0;
  for (const GivenImage& given : pass_.images) {
    const Image header = measure_image(given.bytes).value_or(Image{});
    check_texture_size(given.name, header, GL_MAX_TEXTURE_SIZE);
    if ((pixels += header.width * header.height) <= most_pixels) continue;
    throw Failure(fmt::format("the image for '{}' is {}x{}, but at this --size all images together may have {} pixels",
                              given.name, header.width, header.height, most_pixels));
  }
  for (const GivenImage& given : pass_.images) {
    PicturePtr& picture = images_.emplace_back(given.picture.empty() ? nullptr : generated_picture(given.picture));
    if (picture || given.pass) continue;
    auto image = decode_image(given.bytes);
    if (!image) throw Failure(fmt::format("the image for '{}' is not a PNG or JPEG file that can be read", given.name));
    const bool is_small = std::max(image->width, image->height) <= pixel_art_size;
    picture = std::make_shared<Picture>(Picture{std::move(*image), is_small ? Sampling::pixel_art : Sampling::surface});
  }
}

void Subject::list_samplers() {
  std::map<double, size_t> first_on_unit;
  for (size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    for (size_t element = 0; slot.type.is_unit() && element < slot.elements(); ++element) {
      Sampler sampler{.slot = index, .name = slot.with_element(slot.name(), element), .leader = samplers_.size()};
      const auto [value, position] = stated_.covering(index, element);
      const bool is_stated = value != nullptr && !value->texture.empty();
      if (value != nullptr && position < value->constants.size() && slot.type.scalar == Scalar::sampler)
        sampler.leader = first_on_unit.try_emplace(value->constants[position], sampler.leader).first->second;
      sampler.texture = sampler.leader < samplers_.size() ? samplers_[sampler.leader].texture
                        : is_stated                       ? value->texture
                                                          : guess_texture(sampler.name, slot.type_name);
      sampler.given = find_given(pass_, sampler);
      sampler.is_open = !is_stated && !sampler.given;
      samplers_.push_back(std::move(sampler));
    }
  }
}

}  // namespace shadertool::render
