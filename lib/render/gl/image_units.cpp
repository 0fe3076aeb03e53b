#include "render/gl/image_units.hpp"

#include <glm/glm.hpp>

#include "base/text.hpp"
#include "render/gl/textures.hpp"

namespace shadertool::render {
namespace {

/// As in `layout(rgba8)`. Only an image that is never read may go without.
std::string_view format_name(const Slot& slot) {
  const std::string_view qualifiers = slot.variable->qualifiers;
  if (const size_t open = qualifiers.find('('); open != std::string_view::npos)
    return qualifiers.substr(open + 1, qualifiers.find(')') - open - 1);
  return slot.type_name.starts_with("ii") ? "rgba8i" : slot.type_name.starts_with('u') ? "rgba8ui" : "rgba8";
}

GLenum internal_format(std::string_view name) {
  // clang-format off
  static const std::map<std::string_view, GLenum> formats{
      {"rgba32f", GL_RGBA32F}, {"rgba16f", GL_RGBA16F}, {"rgba16", GL_RGBA16}, {"rgba8", GL_RGBA8},
      {"rgba16_snorm", GL_RGBA16_SNORM}, {"rgba8_snorm", GL_RGBA8_SNORM}, {"rgba32i", GL_RGBA32I},
      {"rgba16i", GL_RGBA16I}, {"rgba8i", GL_RGBA8I}, {"rgba32ui", GL_RGBA32UI}, {"rgba16ui", GL_RGBA16UI},
      {"rgba8ui", GL_RGBA8UI}, {"rg32f", GL_RG32F}, {"rg16f", GL_RG16F}, {"rg16", GL_RG16}, {"rg8", GL_RG8},
      {"rg16_snorm", GL_RG16_SNORM}, {"rg8_snorm", GL_RG8_SNORM}, {"rg32i", GL_RG32I}, {"rg16i", GL_RG16I},
      {"rg8i", GL_RG8I}, {"rg32ui", GL_RG32UI}, {"rg16ui", GL_RG16UI}, {"rg8ui", GL_RG8UI}, {"r32f", GL_R32F},
      {"r16f", GL_R16F}, {"r16", GL_R16}, {"r8", GL_R8}, {"r16_snorm", GL_R16_SNORM}, {"r8_snorm", GL_R8_SNORM},
      {"r32i", GL_R32I}, {"r16i", GL_R16I}, {"r8i", GL_R8I}, {"r32ui", GL_R32UI}, {"r16ui", GL_R16UI},
      {"r8ui", GL_R8UI}, {"r11f_g11f_b10f", GL_R11F_G11F_B10F}, {"rgb10_a2", GL_RGB10_A2},
      {"rgb10_a2ui", GL_RGB10_A2UI},};
  // clang-format on
  const auto found = formats.find(name);
  return found != formats.end() ? found->second : GL_RGBA8;
}

/// OpenGL ES converts nothing, so they have just the channels and the type of their format.
struct Texels {
  GLenum format = GL_RGBA;
  GLenum type = GL_FLOAT;
  std::vector<char> bytes;
};

template <class Channel>
void pack(const Pixels& pixels, int channels, float unit, GLenum type, Texels& texels) {
  texels.type = type;
  for (const glm::vec4 value : pixels.values) {
    const glm::vec4 fitted =
        type == GL_FLOAT ? value : glm::round(glm::clamp(is_invalid(value) ? glm::vec4(0) : value, 0.0F, 1.0F) * unit);
    const glm::vec<4, Channel> converted(fitted);
    const auto* first = reinterpret_cast<const char*>(&converted);
    texels.bytes.insert(texels.bytes.end(), first, first + static_cast<size_t>(channels) * sizeof(Channel));
  }
}

Texels texels_in(std::string_view name, const Pixels& pixels) {
  const int channels = contains(name, "b") ? 4 : name.starts_with("rg") ? 2 : 1;
  const bool is_integer = name.ends_with('i');
  const bool is_signed = name.ends_with("snorm") || (is_integer && !name.ends_with("ui"));
  Texels texels;
  constexpr std::array<GLenum, 3> plain{GL_RED, GL_RG, GL_RGBA};
  constexpr std::array<GLenum, 3> integer{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER};
  texels.format = (is_integer ? integer : plain).at(static_cast<size_t>(channels / 2));
  if (name.ends_with('f')) {
    pack<float>(pixels, channels, 1, GL_FLOAT, texels);
  } else if (contains(name, "32")) {
    pack<std::uint32_t>(pixels, channels, 255, is_signed ? GL_INT : GL_UNSIGNED_INT, texels);
  } else if (contains(name, "16")) {
    pack<std::uint16_t>(pixels, channels,
                        is_integer  ? 255.0F
                        : is_signed ? float{INT16_MAX}
                                    : float{UINT16_MAX},
                        is_signed ? GL_SHORT : GL_UNSIGNED_SHORT, texels);
  } else {
    pack<std::uint8_t>(pixels, channels, is_signed ? INT8_MAX : UINT8_MAX, is_signed ? GL_BYTE : GL_UNSIGNED_BYTE,
                       texels);
  }
  return texels;
}

/// Every layer and face gets the same picture.
void fill_image(GLenum target, GLenum internal, Extent size, const Texels& texels) {
  constexpr GLsizei layers = 6;
  const auto& [format, type, bytes] = texels;
  const auto [width, height] = size;
  if (target == GL_TEXTURE_1D) {
    glTexStorage1D(target, 1, internal, width);
    glTexSubImage1D(target, 0, 0, width, format, type, bytes.data());
  } else if (target == GL_TEXTURE_CUBE_MAP) {
    const GLsizei side = std::min(width, height);
    glTexStorage2D(target, 1, internal, side, side);
    for (GLenum face = 0; face < layers; ++face)
      glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 0, 0, side, side, format, type, bytes.data());
  } else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP_ARRAY) {
    const glm::ivec2 face =
        target == GL_TEXTURE_CUBE_MAP_ARRAY ? glm::ivec2(std::min(width, height)) : glm::ivec2(width, height);
    glTexStorage3D(target, 1, internal, face.x, face.y, layers);
    for (GLint layer = 0; layer < layers; ++layer)
      glTexSubImage3D(target, 0, 0, 0, layer, face.x, face.y, 1, format, type, bytes.data());
  } else {
    glTexStorage2D(target, 1, internal, width, height);
    glTexSubImage2D(target, 0, 0, 0, width, height, format, type, bytes.data());
  }
}

}  // namespace

void bind_image(GLuint unit, const Slot& slot, const Pixels& pixels, GlObjects& objects) {
  const GLenum target = texture_target(slot.type_name);
  const GLenum internal = internal_format(format_name(slot));
  const Texels texels = texels_in(format_name(slot), pixels);
  // Making a texture binds it to the active unit, which must be none that a sampler reads.
  GLint units = 0;
  glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(units - 1));
  const GLuint texture = objects.texture(target);
  if (target == GL_TEXTURE_BUFFER) {
    const GLuint buffer = objects.buffer(target);
    glBufferData(target, std::ssize(texels.bytes), texels.bytes.data(), GL_DYNAMIC_DRAW);
    glTexBuffer(target, internal, buffer);
  } else if (contains(slot.type_name, "MS")) {
    fill_multisample(target, internal, texture, pixels.size.width, objects);
  } else {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    fill_image(target, internal, pixels.size, texels);
    // An image is read only if its texture could be sampled.
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  glActiveTexture(GL_TEXTURE0);
  glBindImageTexture(unit, texture, 0, GL_TRUE, 0, GL_READ_WRITE, internal);
}

}  // namespace shadertool::render
