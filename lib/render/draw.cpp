#include "render/draw.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "driver/gl_program.hpp"
#include "render/budget.hpp"
#include "render/canvas.hpp"
#include "render/compare.hpp"
#include "render/failure.hpp"
#include "render/fixed_state.hpp"
#include "render/staging.hpp"
#include "render/uniform_upload.hpp"
#include "render/vertex_input.hpp"
#include "stand_in/stand_in.hpp"

namespace shadertool::render {
namespace {

constexpr glm::vec3 default_background(0.11F, 0.12F, 0.14F);
constexpr double turntable_seconds = 3;

/// The program with its stand-ins, changed where that lets it draw at all.
ProgramText drawable_text(const DrawRequest& request, driver::Driver& driver) {
  ProgramText program = request.program;
  if (!request.interface.empty()) stand_in::add_stand_ins(program, request.interface, fixed_function_suffices(request));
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

GLenum primitive_mode(Topology::Kind kind) {
  return std::array<GLenum, 6>{GL_POINTS, GL_LINES, GL_LINES_ADJACENCY, GL_TRIANGLES, GL_TRIANGLES_ADJACENCY,
                               GL_PATCHES}
      .at(static_cast<size_t>(kind));
}

Mesh read_mesh(const Asset& file) {
  try {
    return obj_mesh(file.bytes);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("'{}': {}", file.name, failure.what()));
  }
}

/// A linked program with its mesh and textures in place.
class Drawer {
 public:
  /// `program` is 0 for the fixed function.
  Drawer(const DrawRequest& request, GLuint program)
      : request_(request),
        program_(program),
        topology_(choose_topology(request.interface)),
        textures_(request.images, most_image_pixels(request.size, request.frames), objects_),
        values_(request, textures_),
        canvas_(request.size, objects_) {
    objects_.use_program(program);
    set_up_mesh();
    if (program != 0) upload_samplers(program, request.interface, values_);
    if (topology_.kind == Topology::Kind::patches)
      glPatchParameteri(GL_PATCH_VERTICES, static_cast<GLint>(topology_.patch_size));
    if (request.program.language().is_es()) return;
    objects_.enable(GL_PROGRAM_POINT_SIZE);
    if (request.program.has_fixed_function()) objects_.enable(GL_POINT_SPRITE);
  }

  /// `turn` runs from 0 to 1.
  Frame draw_frame(double turn) {
    viewing_.turn = static_cast<float>(turn);
    viewing_.time = static_cast<float>(request_.time + turn * turntable_seconds);
    const Scene scene = make_scene(viewing_);
    GlObjects buffers;
    if (request_.program.has_fixed_function()) load_fixed_state(scene, !viewing_.flat);
    if (program_ != 0) upload_uniforms(program_, request_.interface, values_, scene, buffers);
    const std::vector<double>& color = request_.background;
    Frame frame = canvas_.paint(color.size() == 3 ? glm::vec3(color[0], color[1], color[2]) : default_background,
                                [&] { glDrawArrays(primitive_mode(topology_.kind), 0, vertex_count_); });
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
      throw Failure(fmt::format("the driver refused to draw, with error 0x{:04X}", error));
    return frame;
  }

 private:
  void set_up_mesh() {
    const std::string_view name = choose_mesh(request_);
    const bool multiplies =
        topology_.kind != Topology::Kind::triangles || find_stage(request_.interface, Stage::geometry) != nullptr;
    const Mesh mesh = contains(name, ".") ? read_mesh(request_.mesh) : builtin_mesh(name, multiplies);
    viewing_ = {.flat = name == "quad",
                .radius = mesh.radius(),
                .scale = static_cast<float>(request_.scale),
                .size = request_.size};

    std::vector<Vertex> vertices = primitives(mesh, topology_);
    const VertexColors colors = contains(name, ".") ? VertexColors::as_given : choose_vertex_colors(request_);
    const PositionForm form = viewing_.flat ? choose_position_form(request_) : PositionForm::object;
    for (Vertex& vertex : vertices) {
      const glm::vec3 position = vertex[VertexData::position];
      const glm::vec3 slant = glm::abs(vertex[VertexData::normal]);
      if (colors == VertexColors::shaded)
        vertex[VertexData::color] = {glm::vec3(1 - 0.32F * slant.x - 0.14F * slant.y), 1};
      if (colors == VertexColors::by_position) vertex[VertexData::color] = {position * 0.4F + 0.55F, 1};
      vertex[VertexData::position] = {position * viewing_.scale, 1};
      const glm::vec2 texcoord = vertex[VertexData::texcoord];
      if (form == PositionForm::pixels)
        vertex[VertexData::position] = {(glm::vec2(position) + 1.0F) * 0.5F * static_cast<float>(request_.size), 0, 1};
      if (form == PositionForm::with_texcoord)
        vertex[VertexData::position] = {glm::vec2(position) * viewing_.scale, texcoord};
    }
    vertex_count_ = static_cast<GLsizei>(vertices.size());
    connect_vertices(program_, request_, vertices, objects_);
  }

  const DrawRequest& request_;
  GLuint program_;
  Topology topology_;
  GlObjects objects_;
  Textures textures_;
  UniformValues values_;
  Canvas canvas_;
  Viewing viewing_;
  GLsizei vertex_count_ = 0;
};

void judge(const Frame& frame, const DrawRequest& request, Drawing& drawing) {
  if (frame.blank) drawing.messages.push_back({Rule::render_blank, "the preview drew no fragment"});
  if (frame.invalid_pixels > 0) {
    drawing.messages.push_back({Rule::render_nan, fmt::format("the preview wrote NaN or infinity to {}",
                                                              counted(frame.invalid_pixels, "pixel"))});
  }
  const auto mismatch = request.reference ? compare(frame.image, *request.reference) : std::nullopt;
  if (!mismatch) return;
  drawing.messages.push_back({Rule::render_mismatch, mismatch->problem});
  if (mismatch->difference) drawing.difference = encode_png(*mismatch->difference);
}

Drawing draw_pictures(const DrawRequest& request, GLuint program) {
  Drawer drawer(request, program);
  Frame first = drawer.draw_frame(0);
  Drawing drawing{encode_png(first.image)};
  judge(first, request, drawing);
  if (request.frames < 2) return drawing;
  Image strip = std::move(first.image);
  for (int i = 1; i < request.frames; ++i) {
    const Image next = drawer.draw_frame(static_cast<double>(i) / request.frames).image;
    strip.rgba.insert(strip.rgba.end(), next.rgba.begin(), next.rgba.end());
    strip.height += next.height;
  }
  drawing.turntable = encode_png(strip);
  return drawing;
}

}  // namespace

Drawing draw(const DrawRequest& request, driver::Driver& driver) {
  const ProgramText text = drawable_text(request, driver);
  if (!driver.prepare(text).empty()) return {};
  while (glGetError() != GL_NO_ERROR) continue;
  try {
    if (text.units.empty()) return draw_pictures(request, 0);
    const driver::GlProgram program(text, driver);
    if (program.verdict().accepted()) return draw_pictures(request, program.id());
    if (!request.driver_accepts) return {};
    throw Failure("it does not link with a stand-in for the stage that is left out: " +
                  program.verdict().first_error());
  } catch (const Failure& failure) {
    return {.messages = {{Rule::render_failed, failure.what()}}};
  }
}

}  // namespace shadertool::render
