#include "render/gl/textures.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "render/failure.hpp"

namespace shadertool::render {
namespace {

constexpr GLsizei array_layers = 4;
constexpr size_t cube_size = 64;

/// How the texels of one sampler type are stored.
struct Layout {
  GLenum target = GL_TEXTURE_2D;
  GLint internal = GL_RGBA8;
  GLenum format = GL_RGBA;
  GLenum type = GL_UNSIGNED_BYTE;

  [[nodiscard]] bool is_depth() const { return format == GL_DEPTH_COMPONENT; }
};

Layout layout_of(std::string_view sampler_type) {
  const GLenum target = texture_target(sampler_type);
  if (sampler_type.ends_with("Shadow")) return {target, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
  if (sampler_type.starts_with('u')) return {target, GL_RGBA8UI, GL_RGBA_INTEGER};
  if (sampler_type.starts_with('i')) return {target, GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE};
  return {target};
}

/// The bytes as GL takes them, with the bottom row first.
std::vector<std::uint8_t> texels_of(const Image& image, const Layout& layout, GLsizei copies = 1) {
  std::vector<std::uint8_t> texels;
  for (GLsizei copy = 0; copy < copies; ++copy) {
    for (size_t y = image.height; y-- > 0;)
      texels.insert(texels.end(), image.pixel(0, y), image.pixel(0, y) + 4 * image.width);
  }
  // Red in all four bytes is the same level as a 32-bit depth.
  for (size_t i = 0; i < texels.size() && (layout.is_depth() || layout.type == GL_BYTE); ++i) {
    texels[i] = layout.is_depth() ? texels[i - i % 4] : static_cast<std::uint8_t>(texels[i] / 2);
  }
  return texels;
}

/// The six faces, first one last, of a cube that has `panorama` wrapped around it.
Image cube_faces(const Image& panorama) {
  Image faces{cube_size, 6 * cube_size};
  for (size_t row = faces.height; row-- > 0;) {
    for (size_t column = 0; column < cube_size; ++column) {
      const glm::vec2 at = (glm::vec2(column, row % cube_size) + 0.5F) / static_cast<float>(cube_size) * 2.0F - 1.0F;
      const std::array<glm::vec3, 6> ways{{{1, -at.y, -at.x},
                                           {-1, -at.y, at.x},
                                           {at.x, 1, at.y},
                                           {at.x, -1, -at.y},
                                           {at.x, -at.y, 1},
                                           {-at.x, -at.y, -1}}};
      const glm::vec3 way = glm::normalize(ways.at(row / cube_size));
      const glm::vec2 uv(std::atan2(way.x, way.z) / glm::two_pi<float>() + 0.5F, std::acos(way.y) / glm::pi<float>());
      const glm::vec2 texel = glm::min(uv, 0.9999F) * glm::vec2(panorama.width, panorama.height);
      const std::uint8_t* pixel = panorama.pixel(static_cast<size_t>(texel.x), static_cast<size_t>(texel.y));
      faces.rgba.insert(faces.rgba.end(), pixel, pixel + 4);
    }
  }
  return faces;
}

/// For a plain 2D sampler of any kind, which can take the values as they are.
void upload_exactly(const Layout& layout, const Pixels& pixels) {
  const auto upload_as = [&](GLint internal, GLenum type, const auto& texels) {
    glTexImage2D(layout.target, 0, internal, pixels.size.width, pixels.size.height, 0, layout.format, type,
                 texels.data());
  };
  if (layout.format == GL_RGBA) return upload_as(GL_RGBA32F, GL_FLOAT, pixels.values);
  std::vector<GLuint> texels;
  for (const glm::vec4 value : pixels.values) {
    const glm::dvec4 number = is_invalid(value) ? glm::dvec4(0) : glm::dvec4(value);
    if (layout.is_depth()) texels.push_back(static_cast<GLuint>(std::clamp(number.r, 0.0, 1.0) * UINT32_MAX));
    for (int channel = 0; channel < 4 && !layout.is_depth(); ++channel)
      texels.push_back(static_cast<GLuint>(static_cast<std::int64_t>(std::clamp(number[channel], -1e18, 1e18))));
  }
  if (layout.is_depth()) return upload_as(layout.internal, layout.type, texels);
  layout.type == GL_BYTE ? upload_as(GL_RGBA32I, GL_INT, texels) : upload_as(GL_RGBA32UI, GL_UNSIGNED_INT, texels);
}

void upload(const Layout& layout, const Image& image, bool is_volume) {
  const auto [target, internal, format, type] = layout;
  const auto width = static_cast<GLsizei>(image.width);
  const auto height = static_cast<GLsizei>(image.height);
  constexpr auto side = static_cast<GLsizei>(cube_size);
  if (target == GL_TEXTURE_1D) {
    glTexImage1D(target, 0, internal, width, 0, format, type,
                 &texels_of(image, layout)[4 * image.width * (image.height * 5 / 8)]);
  } else if (target == GL_TEXTURE_CUBE_MAP) {
    const auto texels = texels_of(cube_faces(image), layout);
    for (GLenum face = 0; face < 6; ++face) {
      glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, internal, side, side, 0, format, type,
                   &texels[face * texels.size() / 6]);
    }
  } else if (target == GL_TEXTURE_CUBE_MAP_ARRAY) {
    glTexImage3D(target, 0, internal, side, side, 6, 0, format, type, texels_of(cube_faces(image), layout).data());
  } else if (target == GL_TEXTURE_3D && is_volume) {
    glTexImage3D(target, 0, internal, width, width, width, 0, format, type, texels_of(image, layout).data());
  } else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
    glTexImage3D(target, 0, internal, width, height, array_layers, 0, format, type,
                 texels_of(image, layout, array_layers).data());
  } else {
    glTexImage2D(target, 0, internal, width, height, 0, format, type, texels_of(image, layout).data());
  }
}

void set_sampling(const Layout& layout, Sampling sampling) {
  const bool sharp = sampling == Sampling::pixel_art;
  const bool tiles = !stands_for_screen(sampling);
  const bool filters = layout.format != GL_RGBA_INTEGER;
  const bool has_mipmaps = tiles && layout.format == GL_RGBA && layout.target == GL_TEXTURE_2D;
  if (has_mipmaps) glGenerateMipmap(layout.target);
  glTexParameteri(layout.target, GL_TEXTURE_MIN_FILTER,
                  has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR
                  : filters   ? GL_LINEAR
                              : GL_NEAREST);
  glTexParameteri(layout.target, GL_TEXTURE_MAG_FILTER, filters && !sharp ? GL_LINEAR : GL_NEAREST);
  if (layout.is_depth()) glTexParameteri(layout.target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  const bool clamps = sampling == Sampling::clamped || layout.is_depth() || layout.target == GL_TEXTURE_CUBE_MAP ||
                      layout.target == GL_TEXTURE_RECTANGLE;
  if (tiles && !clamps) return;
  glTexParameteri(layout.target, GL_TEXTURE_WRAP_S, clamps ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT);
  glTexParameteri(layout.target, GL_TEXTURE_WRAP_T, clamps ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT);
}

}  // namespace

GLenum texture_target(std::string_view type) {
  static const std::map<std::string_view, GLenum> targets{{"1D", GL_TEXTURE_1D},
                                                          {"2D", GL_TEXTURE_2D},
                                                          {"3D", GL_TEXTURE_3D},
                                                          {"Cube", GL_TEXTURE_CUBE_MAP},
                                                          {"2DRect", GL_TEXTURE_RECTANGLE},
                                                          {"1DArray", GL_TEXTURE_1D_ARRAY},
                                                          {"2DArray", GL_TEXTURE_2D_ARRAY},
                                                          {"CubeArray", GL_TEXTURE_CUBE_MAP_ARRAY},
                                                          {"Buffer", GL_TEXTURE_BUFFER},
                                                          {"2DMS", GL_TEXTURE_2D_MULTISAMPLE},
                                                          {"2DMSArray", GL_TEXTURE_2D_MULTISAMPLE_ARRAY},
                                                          {"ExternalOES", GL_TEXTURE_2D}};
  const std::string_view shape = type.substr(type.find_first_of("123BCE"));
  return targets.at(shape.substr(0, shape.find("Shadow")));
}

void fill_multisample(GLenum target, GLenum internal, GLuint texture, GLsizei size, GlObjects& objects) {
  if (target == GL_TEXTURE_2D_MULTISAMPLE) {
    glTexStorage2DMultisample(target, 1, internal, size, size, GL_TRUE);
  } else {
    glTexStorage3DMultisample(target, 1, internal, size, size, 1, GL_TRUE);
  }
  objects.framebuffer();
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
  if (internal == GL_RGBA8I) return glClearBufferiv(GL_COLOR, 0, std::array{38, 76, 102, 127}.data());
  if (internal == GL_RGBA8UI) return glClearBufferuiv(GL_COLOR, 0, std::array{76U, 153U, 204U, 255U}.data());
  glClearBufferfv(GL_COLOR, 0, std::array{0.3F, 0.6F, 0.8F, 1.0F}.data());
}

void check_texture_size(const std::string& name, const Image& image, GLenum limit_name) {
  GLint limit = 0;
  glGetIntegerv(limit_name, &limit);
  if (std::cmp_less_equal(std::max(image.width, image.height), limit)) return;
  throw Failure(fmt::format("the image for '{}' is {}x{}, but the driver's limit{} is {} pixels a side", name,
                            image.width, image.height, limit_name == GL_MAX_3D_TEXTURE_SIZE ? " for a 3D texture" : "",
                            limit));
}

int Textures::bind(const std::string& sampler, std::string_view sampler_type, const PicturePtr& picture,
                   bool is_volume) {
  const Layout layout = layout_of(sampler_type);
  const Image& image = picture->image;
  if (layout.target == GL_TEXTURE_3D && !is_volume) check_texture_size(sampler, image, GL_MAX_3D_TEXTURE_SIZE);
  const auto [unit, is_new] = units_.try_emplace({picture, std::string(sampler_type)}, static_cast<int>(units_.size()));
  if (!is_new) return unit->second;

  glActiveTexture(static_cast<GLenum>(GL_TEXTURE0 + unit->second));
  const GLuint id = objects_.texture(layout.target);
  const bool is_plane = layout.target == GL_TEXTURE_2D || layout.target == GL_TEXTURE_RECTANGLE;
  if (layout.target == GL_TEXTURE_BUFFER) {
    const auto texels = texels_of(image, layout);
    const GLuint buffer = objects_.buffer(GL_TEXTURE_BUFFER);
    glBufferData(GL_TEXTURE_BUFFER, std::ssize(texels), texels.data(), GL_STATIC_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, static_cast<GLenum>(layout.internal), buffer);
  } else if (contains(sampler_type, "MS")) {
    fill_multisample(layout.target, static_cast<GLenum>(layout.internal), id, static_cast<GLsizei>(image.width),
                     objects_);
  } else {
    is_plane && !picture->exact.values.empty() ? upload_exactly(layout, picture->exact)
                                               : upload(layout, image, is_volume);
    set_sampling(layout, picture->sampling);
  }
  glActiveTexture(GL_TEXTURE0);
  return unit->second;
}

}  // namespace shadertool::render
