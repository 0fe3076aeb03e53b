#include "render/guess.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "render/fixed_state.hpp"

namespace shadertool::render {
namespace {

class Name {
 public:
  explicit Name(std::string_view name) : text_(replace_all(lowercase(name), "_", "")), words_(name_words(name)) {}

  /// Whether it has one of the space-separated parts. A part of up to three letters must be a whole word.
  [[nodiscard]] bool says(std::string_view parts) const {
    return std::ranges::any_of(split_words(parts), [&](std::string_view part) {
      return part.size() <= 3 ? has(words_, part) : contains(text_, part);
    });
  }

  [[nodiscard]] bool is_member() const { return contains(text_, "."); }

  /// The first number in it.
  [[nodiscard]] size_t number() const {
    for (const std::string& word : words_) {
      if (const auto value = parse_number<size_t>(word)) return *value;
    }
    return 0;
  }

  /// Lets two colors of one program differ.
  [[nodiscard]] size_t checksum() const {
    size_t sum = 0;
    for (const char letter : text_) sum += static_cast<unsigned char>(letter);
    return sum;
  }

 private:
  std::string text_;
  std::vector<std::string> words_;
};

glm::mat4 guess_matrix(const Name& name, const Scene& scene, bool lone) {
  if (name.says("light shadow")) return scene.shadow;
  if (name.says("bone joint skin texture tex uv color")) return glm::identity<glm::mat4>();
  if (name.says("normal")) return {scene.normal_matrix()};
  const bool model = name.says("model world object m mv mvp wvp");
  const bool view = name.says("view camera eye v mv vp mvp wvp pv");
  const bool projection = name.says("proj persp clip p vp mvp wvp pv");
  if (lone) return scene.projection * scene.model_view();
  const glm::mat4 one(1);
  glm::mat4 matrix = (projection ? scene.projection : one) * (view || (projection && model) ? scene.view : one) *
                     (model ? scene.world : one);
  if (name.says("inv inverse it")) matrix = glm::inverse(matrix);
  return name.says("transpose it") ? glm::transpose(matrix) : matrix;
}

Values guess_color(const Name& name, const Scene& scene, const Light& light, bool textured) {
  constexpr std::array<glm::vec3, 4> palette{
      {{0.9F, 0.5F, 0.25F}, {0.3F, 0.6F, 0.85F}, {0.45F, 0.75F, 0.4F}, {0.85F, 0.4F, 0.5F}}};
  if (name.says("ambient ka"))
    return values_of(name.says("material mat ka") ? glm::vec3(0.6F, 0.45F, 0.35F) : scene.ambient);
  if (name.says("fog sky")) return values_of(scene.fog.color);
  if (name.says("emiss emit glow ke")) return {0, 0, 0};
  if (name.says("light lamp sun")) return values_of(name.says("spec") ? light.specular : light.diffuse);
  if (name.says("spec ks")) return {0.5, 0.5, 0.5};
  return textured ? Values{1, 1, 1} : values_of(palette.at(name.checksum() % palette.size()));
}

/// Short results are filled up with ones.
Values guess_vector(const Name& name, size_t rows, const Scene& scene, bool textured) {
  const Light& light = scene.lights.at(name.number() % scene.lights.size());
  const bool of_light = name.says("light lamp sun");
  if (name.says("texel pixelsize invres inverseres invsize")) return {1 / scene.size, 1 / scene.size};
  if (name.says("resolution res screen viewport window texsize texturesize"))
    return rows == 4 ? Values{0, 0, scene.size, scene.size} : Values{scene.size, scene.size};
  if (name.says("mouse")) return auto_value("mouse", 0, scene);
  if (name.says("time")) return {scene.time, scene.time, scene.time, scene.time};
  if (rows > 2 && name.says("color colour col tint diffuse ambient specular albedo emiss intensity ka kd ks ke"))
    return guess_color(name, scene, light, textured);
  if (of_light && name.says("atten")) return values_of(light.attenuation);
  // A member of a light usually says where it shines to, and a lone vector where it is.
  if (of_light && name.says("dir direction"))
    return values_of(glm::vec4(glm::normalize(glm::vec3(light.position)) * (name.is_member() ? -1.0F : 1.0F), 0));
  if (name.says("target")) return {0, 0, 0};
  if (of_light)
    return values_of(
        glm::vec4(glm::vec3(light.position) * (light.position.w == 0 ? scene.lights[0].position.z : 1), 1));
  if (name.says("view camera cam eye"))
    return values_of(name.says("dir direction") ? glm::normalize(scene.camera) : scene.camera);
  if (name.says("dir direction normal axis up")) return {0, 1, 0, 0};
  if (name.says("plane")) return {0, 0, 0, 1};
  if (name.says("offset translat pos position origin shift min")) return {0, 0, 0};
  if (name.says("center centre")) return rows == 2 ? Values{0.5, 0.5} : Values{0, 0, 0};
  return rows > 2 && !name.says("scale size max") ? guess_color(name, scene, light, textured) : Values{1, 1};
}

double guess_float(const Name& name, const Scene& scene, size_t elements) {
  // A kernel sums to one. Weights usually hold half of one, which the code mirrors.
  if (name.says("kernel")) return 1 / static_cast<double>(elements);
  if (name.says("weight")) return 1 / static_cast<double>(2 * elements - 1);
  struct Hint {
    std::string_view parts;
    double value;
  };
  const std::array<Hint, 20> hints{{{"fogstart fognear fogmin", scene.fog.start},
                                    {"fogend fogfar fogmax", scene.fog.end},
                                    {"pointsize particlesize", scene.size / 32},
                                    // Between what it would be as a factor and as a summand.
                                    {"brightness", 0.4},
                                    {"delta dt", 1.0 / 60},
                                    {"time t seconds", scene.time},
                                    {"shin gloss specularpower specpower exponent ns", 32},
                                    {"rough", 0.4},
                                    {"metal", 0.1},
                                    {"gamma", 2.2},
                                    {"near", scene.near_plane},
                                    {"far range", scene.far_plane},
                                    {"density", scene.fog.density},
                                    {"quadratic linear bias epsilon", 0.005},
                                    {"outercut", 0.8},
                                    {"threshold alphatest alpharef alphacut ambient", 0.2},
                                    {"cutoff", 0.9},
                                    {"screenw screenh renderw renderh", scene.size},
                                    {"offset angle rotation phase min", 0},
                                    {"mix blend amount progress radius", 0.5}}};
  const auto* hint = std::ranges::find_if(hints, [&](const Hint& candidate) { return name.says(candidate.parts); });
  return hint != hints.end() ? hint->value : 1;
}

double guess_integer(const Name& name, const Scene& scene) {
  if (name.says("frame")) return auto_value("frame", 0, scene).front();
  if (name.says("index idx id mode type offset layer")) return 0;
  return name.says("iter step sample octave level") ? 8 : 1;
}

}  // namespace

Values guess_value(std::string_view full_name, BasicType type, const Scene& scene, GuessContext context) {
  if (auto state = fixed_state_value(full_name, scene)) return std::move(*state);
  const Name name(full_name);
  const std::string_view plain = plain_auto_type(full_name.substr(full_name.rfind('.') + 1), type_name(type));
  const bool lone = context.lone_matrix && type.components() == 16;
  if (!plain.empty() && !lone) return auto_value(plain, 0, scene);

  Values values;
  if (type.columns > 1) {
    const glm::mat4 matrix = guess_matrix(name, scene, lone);
    for (size_t i = 0; i < type.components(); ++i)
      values.push_back(matrix[static_cast<int>(i / type.rows)][static_cast<int>(i % type.rows)]);
  } else if (type.rows > 1) {
    values = guess_vector(name, type.rows, scene, context.textured);
  } else {
    values = {type.is_floating()               ? guess_float(name, scene, context.elements)
              : type.scalar == Scalar::boolean ? 1
                                               : guess_integer(name, scene)};
  }
  values.resize(type.components(), 1);
  return values;
}

std::string_view guess_texture(std::string_view sampler) {
  const Name name(sampler);
  if (name.says("normal bump nrm")) return "normal";
  if (name.says("shadow depth")) return "shadow";
  if (name.says("spec rough metal gloss occlusion ao")) return "specular";
  if (name.says("noise cloud height displace mask")) return "clouds";
  if (name.says("env environment refl sky cube irradiance")) return "reflection";
  return name.says("detail extra second") || name.number() % 2 == 1 ? "extra_diffuse" : "diffuse";
}

}  // namespace shadertool::render
