#include "render/gl/painter.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "render/failure.hpp"
#include "render/gl/fixed_state.hpp"
#include "render/gl/image_units.hpp"
#include "render/gl/uniform_upload.hpp"
#include "render/gl/vertex_input.hpp"
#include "render/inputs/patterns.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

GLenum primitive_mode(Topology::Kind kind) {
  return std::array<GLenum, 6>{GL_POINTS, GL_LINES, GL_LINES_ADJACENCY, GL_TRIANGLES, GL_TRIANGLES_ADJACENCY,
                               GL_PATCHES}
      .at(static_cast<size_t>(kind));
}

bool fetches_by_pixel(const Pass& pass) {
  return reads_pixel_position(pass.interface) && std::ranges::any_of(pass.program.units, [](const Unit& unit) {
           return has_part(unit.text, "texelfetch imageload texture2drect sampler2drect");
         });
}

/// A picture of the screen has the screen's size.
PicturePtr fitted(const PicturePtr& picture, std::optional<Extent> size) {
  if (!size || !stands_for_screen(picture->sampling)) return picture;
  const Pixels& exact = picture->exact;
  if (exact.values.empty())
    return std::make_shared<Picture>(Picture{to_image(resampled(picture->image, *size)), picture->sampling});
  return exact_picture(Pixels::painted(*size, [&](glm::vec2 uv) {
    const glm::uvec2 nearest(uv * glm::vec2(exact.size.width, exact.size.height));
    return exact.values[nearest.y * static_cast<size_t>(exact.size.width) + nearest.x];
  }));
}

}  // namespace

Painter::Painter(const Subject& subject)
    : subject_(subject),
      topology_(choose_topology(subject.pass().interface)),
      fetches_pixels_(fetches_by_pixel(subject.pass())) {
  subject.make_current();
  state_.use_program(subject.program());
  if (topology_.kind == Topology::Kind::patches)
    glPatchParameteri(GL_PATCH_VERTICES, static_cast<GLint>(topology_.patch_size));
  const ProgramText& text = subject.pass().program;
  if (text.language().is_es()) return;
  state_.enable(GL_PROGRAM_POINT_SIZE);
  if (text.has_fixed_function()) state_.enable(GL_POINT_SPRITE);
}

bool Painter::scatters() const { return topology_.kind < Topology::Kind::triangles; }

void Painter::load_mesh(const Setup& setup) {
  const Viewing& viewing = setup.viewing;
  const std::tuple key(setup.mesh, setup.mesh_use, viewing.scale, viewing.size);
  if (mesh_ && mesh_->key == key) return;
  const std::vector<Vertex> vertices =
      staged_vertices(subject_.pass(), subject_.own_mesh(), setup.mesh, viewing, setup.mesh_use);
  mesh_.emplace().key = key;
  mesh_->vertex_count = static_cast<GLsizei>(vertices.size());
  connect_vertices(subject_.program(), subject_.pass(), vertices, mesh_->objects);
}

void Painter::load_textures(const Setup& setup) {
  const std::vector<Sampler>& samplers = subject_.samplers();
  std::vector<PicturePtr> pictures;
  for (size_t i = 0; i < samplers.size(); ++i) pictures.push_back(picture_of(subject_, setup, i));
  const auto size = fetches_pixels_ ? std::optional(setup.viewing.size) : std::nullopt;
  if (textures_ && textures_->pictures == pictures && textures_->size == size) return;

  LoadedTextures& loaded = textures_.emplace();
  loaded.size = size;
  loaded.units.resize(subject_.slots().size());
  for (size_t i = 0; i < samplers.size(); ++i) {
    const Sampler& sampler = samplers[i];
    const Slot& slot = subject_.slots()[sampler.slot];
    if (slot.type.scalar != Scalar::sampler) continue;
    const PicturePtr picture = fitted(pictures[i], size);
    const bool is_volume = pictures[i]->is_volume && contains(slot.type_name, "3D");
    loaded.units[sampler.slot].push_back(loaded.textures.bind(sampler.name, slot.type_name, picture, is_volume));
    if (sampler.given || picture->sampling != Sampling::surface)
      loaded.sizes.try_emplace(sampler.texture, picture->image.width, picture->image.height, 1);
  }
  loaded.pictures = std::move(pictures);
}

/// Anew for each draw, since the program may write to them.
void Painter::bind_images(std::vector<Values>& values, Extent size, GlObjects& objects) const {
  // OpenGL ES cannot move an image to another unit.
  const bool keeps_bindings = subject_.pass().program.language().is_es();
  GLuint next_unit = 0;
  for (size_t i = 0; i < subject_.samplers().size(); ++i) {
    const size_t index = subject_.samplers()[i].slot;
    const Slot& slot = subject_.slots()[index];
    if (slot.type.scalar != Scalar::image) continue;
    const bool starts_array = i == 0 || subject_.samplers()[i - 1].slot != index;
    if (keeps_bindings && starts_array) next_unit = slot.variable->binding.value_or(0);
    if (!keeps_bindings) values[index].push_back(next_unit);
    const PicturePtr picture = fitted(textures_->pictures[i], fetches_pixels_ ? std::optional(size) : std::nullopt);
    const Extent own{static_cast<int>(picture->image.width), static_cast<int>(picture->image.height)};
    bind_image(next_unit++, slot, picture->exact.values.empty() ? resampled(picture->image, own) : picture->exact,
               objects);
  }
}

glm::vec3 Painter::size_of(const std::string& texture) const {
  if (const auto bound = textures_->sizes.find(texture); bound != textures_->sizes.end()) return bound->second;
  const std::vector<GivenImage>& images = subject_.pass().images;
  const GivenImage* given = find_named(images, texture);
  const PicturePtr picture = given != nullptr ? subject_.image(static_cast<size_t>(given - images.data()))
                                              : generated_picture(texture.empty() ? "diffuse" : texture);
  return picture->is_volume ? glm::vec3(volume_size) : glm::vec3(picture->image.width, picture->image.height, 1);
}

std::optional<unsigned> Painter::location_of(const Output& output) const {
  if (output.is_depth) return std::nullopt;
  if (output.location) return output.location;
  return std::max(0, glGetProgramResourceLocation(subject_.program(), GL_PROGRAM_OUTPUT, output.name.c_str()));
}

Frame Painter::paint(const Setup& setup, const Output& output, glm::vec4 ground, AlphaUse alpha) {
  load_mesh(setup);
  load_textures(setup);
  const CanvasFormat format{setup.canvas, location_of(output), output.scalar, shades_per_pixel(subject_, setup),
                            alpha,        scatters()};
  if (!canvas_ || canvas_->format() != format) canvas_.emplace(format);

  const Scenes scenes(setup.viewing, setup.pictures, subject_);
  if (subject_.pass().program.has_fixed_function()) load_fixed_state(scenes.of_mesh(), !setup.viewing.flat);
  const std::vector<Slot>& slots = subject_.slots();
  std::vector<Values> values = textures_->units;
  for (size_t i = 0; i < slots.size(); ++i) {
    if (!slots[i].holds_numbers()) continue;
    values[i] = subject_.stated().numbers(i, setup.guessed[i], scenes.of(slots[i]),
                                          [this](const std::string& texture) { return size_of(texture); });
  }
  GlObjects of_this_draw;
  bind_images(values, setup.viewing.size, of_this_draw);
  if (subject_.program() != 0) upload_uniforms(subject_.program(), slots, values, scenes.of_mesh(), of_this_draw);

  Frame frame = canvas_->paint(ground, [&] { glDrawArrays(primitive_mode(topology_.kind), 0, mesh_->vertex_count); });
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw Failure(fmt::format("the driver refused to draw, with error 0x{:04X}", error));
  if (output.has_alpha || output.scalar != Scalar::float32) return frame;
  // What the target holds there is undefined.
  for (glm::vec4& pixel : frame.pixels.values) pixel.a = pixel.a == ground.a ? ground.a : 1;
  return frame;
}

}  // namespace shadertool::render
