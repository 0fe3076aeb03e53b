#include "render/search/value_guess.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "render/gl/fixed_state.hpp"
#include "render/inputs/pictures.hpp"
#include "render/search/magnitudes.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

constexpr std::string_view color_words = "color colour col tint diffuse ambient specular albedo emiss ka kd ks ke rgb";
constexpr std::string_view light_words = "light lamp sun";
constexpr std::string_view texel_words = "texel pixelsize invres inverseres invsize invtex rcpframe";
constexpr std::string_view size_words =
    "resolution res screen viewport window texsize texturesize inputsize outputsize imagesize dimensions";
constexpr std::string_view point_words = "center centre origin pos position point focus";

Guess from_scene(Values values, Guess::Kind kind = Guess::Kind::from_scene) { return {{std::move(values)}, kind}; }

class ValueGuesser {
 public:
  ValueGuesser(const Unknown& unknown, const Circumstances& circumstances, const Scene& scene)
      : unknown_(unknown),
        usage_(*unknown.usage),
        circumstances_(circumstances),
        scene_(scene),
        name_(unknown.name),
        rows_(unknown.type.rows),
        light_(scene.lights.at(name_.number() % scene.lights.size())) {}

  [[nodiscard]] Guess guess() const {
    if (auto state = fixed_state_value(unknown_.name, scene_)) return from_scene(std::move(*state));
    if (unknown_.shapes_mesh && unknown_.elements > 1 && rows_ > 2 && is_pose(unknown_.name, unknown_.elements) &&
        !name_.says(light_words))
      return from_scene(rest_pose());
    if (unknown_.type.columns > 1) return matrix();
    if (auto plain = plain_value()) return std::move(*plain);
    if (auto measure = rows_ != 3 || name_.says("resolution") ? measure_of_picture() : std::nullopt)
      return std::move(*measure);
    if (usage_.scales_pixel_position && rows_ == 2 && unknown_.type.is_floating() && !usage_.quantizes)
      return from_scene(values_of(usage_.divides ? scene_.size : 1.0F / scene_.size));
    if (!unknown_.type.is_floating()) return guess_whole_number(unknown_, name_);
    if (auto named = rows_ == 1 ? scalar() : rows_ == 2 ? place_in_picture() : vector()) return std::move(*named);
    return guess_magnitude(unknown_, name_, source_size());
  }

 private:
  [[nodiscard]] glm::vec2 source_size() const { return circumstances_.source_size.value_or(glm::vec2(photo_size)); }

  [[nodiscard]] std::string_view plain_type() const {
    return plain_auto_type(std::string_view(unknown_.name).substr(unknown_.name.rfind('.') + 1),
                           type_name(unknown_.type));
  }

  [[nodiscard]] std::optional<Guess> plain_value() const {
    const std::string_view plain = plain_type();
    if (plain.empty() || plain == "resolution") return std::nullopt;
    const bool is_clock = plain.ends_with("time") || plain == "frame";
    return from_scene(auto_value(plain, 0, scene_), is_clock ? Guess::Kind::clock : Guess::Kind::from_scene);
  }

  /// Bones may be matrices, rows of three by four, or pairs of quaternions.
  [[nodiscard]] Values rest_pose() const {
    const glm::mat4 identity(1);
    if (unknown_.type.columns == 2) return {0, 0, 0, 1, 0, 0, 0, 0};
    if (unknown_.type.columns > 1) return fitted(identity);
    if (name_.says("quat dq rot"))
      return values_of(name_.says("dual dq") && unknown_.element % 2 == 1 ? glm::vec4(0) : identity[3]);
    if (rows_ == 3 || name_.says("pos offset translat")) return name_.says("scale") ? Values{1, 1, 1} : Values{0, 0, 0};
    return values_of(identity[static_cast<int>(unknown_.element % (unknown_.elements % 3 == 0 ? 3 : 4))]);
  }

  [[nodiscard]] Values fitted(const glm::mat4& matrix) const {
    Values values;
    for (size_t i = 0; i < unknown_.type.components(); ++i)
      values.push_back(matrix[static_cast<int>(i / rows_)][static_cast<int>(i % rows_)]);
    return values;
  }

  [[nodiscard]] Guess matrix() const {
    const bool lone = circumstances_.lone_matrix && unknown_.shapes_mesh && unknown_.type.components() == 16;
    if (auto plain = lone ? std::nullopt : plain_value()) return std::move(*plain);
    const glm::mat4 one(1);
    if (name_.says("light shadow")) {
      const bool is_camera = circumstances_.seen_from_light && unknown_.shapes_mesh;
      return from_scene(
          fitted(is_camera ? scene_.projection * (lone ? scene_.model_view() : scene_.view) : scene_.shadow));
    }
    if (name_.says("normal")) return from_scene(fitted(glm::mat4(scene_.normal_matrix())));
    const bool model = name_.says("model world object m mv mvp wvp");
    const bool view = name_.says("view camera eye v mv vp mvp wvp pv");
    const bool projection = name_.says("proj persp clip p vp mvp wvp pv");
    if (name_.says("bone joint skin texture tex uv")) return from_scene(fitted(one));
    if (!unknown_.shapes_mesh && !model && !view && !projection && rows_ > 2) return matrix_on_colors();
    if (lone) return from_scene(fitted(scene_.projection * scene_.model_view()));
    glm::mat4 product = (projection ? scene_.projection : one) * (view || (projection && model) ? scene_.view : one) *
                        (model ? scene_.world : one);
    if (name_.says("inv inverse it")) product = glm::inverse(product);
    return from_scene(fitted(name_.says("transpose it") ? glm::transpose(product) : product));
  }

  [[nodiscard]] Guess matrix_on_colors() const {
    const glm::mat4 mixer(glm::mat3(0.1F, 0.3F, 0.6F, 0.7F, 0.2F, 0.1F, 0.2F, 0.5F, 0.3F));
    const glm::mat4 emboss(glm::mat3(-2, -1, 0, -1, 1, 1, 0, 1, 2));
    if (name_.says("convol kernel")) return {{fitted(emboss), fitted(glm::mat4(1))}};
    return {{fitted(glm::mat4(1)), fitted(mixer), fitted(emboss)}};
  }

  /// A size in pixels, or its inverse.
  [[nodiscard]] std::optional<Guess> measure_of_picture() const {
    const bool is_inverse = name_.says(texel_words) || (name_.says(size_words) && name_.says("inv inverse rcp"));
    const bool is_size = rows_ > 1 ? name_.says(size_words) || plain_type() == "resolution"
                                   : name_.says("width height w h") &&
                                         name_.says("screen render viewport window tex texture image resolution") &&
                                         !usage_.shifts_lookup;
    if ((!is_inverse && !is_size) || (is_inverse && usage_.quantizes && usage_.divides)) return std::nullopt;
    const bool is_of_screen =
        usage_.scales_pixel_position ||
        (!is_inverse &&
         (!circumstances_.source_size || (circumstances_.reads_pixel_position && !name_.says("tex texture input"))));
    glm::vec2 size = is_of_screen ? scene_.size : source_size();
    if (is_inverse) size = 1.0F / size;
    Values values{size.x, size.y, rows_ == 4 ? size.x : 1, size.y};
    if (rows_ == 1 && name_.says("height h y")) values = {size.y};
    if (rows_ == 4 && !is_inverse)
      values = name_.says("viewport") ? Values{0, 0, size.x, size.y} : Values{size.x, size.y, 1 / size.x, 1 / size.y};
    if (is_of_screen) return from_scene(values);
    // In a vertex stage, a texture's size may be a share of it.
    if (unknown_.shapes_mesh && !is_inverse && rows_ == 2) return Guess{{values, {1, 1}}};
    // A coarser grid makes an effect of one texel visible.
    return is_inverse ? scaled(values, {1, 2, 3}, "texel")
                      : scaled(values, rows_ == 4 ? Values{1} : Values{1, 0.5, 0.25}, "texel");
  }

  [[nodiscard]] std::optional<Guess> scalar() const {
    if (name_.says("progress")) return Guess{{{0.4}, {0.55}, {0.25}, {0.7}, {0.12}, {0.85}}, Guess::Kind::progress};
    if (name_.says("deltatime timedelta dt")) return from_scene({1.0 / 60});
    if (name_.says("time seconds") || unknown_.name == "t") return from_scene({scene_.time}, Guess::Kind::clock);
    if (name_.says("pointsize particlesize")) return scaled({scene_.size.y}, {1.0 / 16, 1.0 / 4, 1});
    const std::array<std::pair<std::string_view, float>, 6> of_scene{{{"fogstart fognear fogmin", scene_.fog.start},
                                                                      {"fogend fogfar fogmax", scene_.fog.end},
                                                                      {"znear", scene_.near_plane},
                                                                      {"zfar farplane farclip", scene_.far_plane},
                                                                      {"nearplane nearclip", scene_.near_plane},
                                                                      {"aspect", scene_.size.x / scene_.size.y}}};
    for (const auto& [parts, value] : of_scene) {
      if (name_.says(parts)) return from_scene({value});
    }
    if (unknown_.name == "ratio") return from_scene({scene_.size.x / scene_.size.y});
    if (name_.has_word("near far")) return from_scene({name_.has_word("near") ? scene_.near_plane : scene_.far_plane});
    if (name_.says("fog") && name_.says("density")) return scaled({scene_.fog.density}, {1, 4});
    if (name_.says(light_words) && name_.says("radius range")) return scaled({light_.range}, {1, 0.25, 0.05});
    return std::nullopt;
  }

  /// In texture coordinates, in texels or in the picture's pixels.
  [[nodiscard]] std::optional<Guess> place_in_picture() const {
    if (name_.says("mouse")) return from_scene(auto_value("mouse", 0, scene_));
    if (name_.says("time")) return from_scene({scene_.time, scene_.time}, Guess::Kind::clock);
    if (!name_.says(point_words) && !usage_.is_point && !name_.has_word("start end light")) return std::nullopt;
    // The two ends of a line must not coincide.
    const glm::vec2 share = name_.has_word("start") ? glm::vec2(0.25F, 0.5F)
                            : name_.has_word("end") ? glm::vec2(0.75F, 0.5F)
                                                    : glm::vec2(0.5F);
    const glm::vec2 in_pixels = share * (circumstances_.reads_pixel_position ? scene_.size : source_size());
    if (unknown_.shapes_mesh) return Guess{{{0, 0}, values_of(share), values_of(in_pixels)}};
    return Guess{{values_of(share), values_of(in_pixels), {0, 0}}};
  }

  [[nodiscard]] Guess color() const {
    constexpr std::array<glm::vec3, 4> palette{
        {{1, 0.6F, 0.25F}, {0.15F, 0.35F, 0.8F}, {0.45F, 0.85F, 0.4F}, {0.6F, 0.15F, 0.3F}}};
    const auto from_palette = [&](size_t shift) {
      return values_of(palette.at((unknown_.ordinal + unknown_.element + shift) % palette.size()));
    };
    const Values unlit{0, 0, 0};
    if (name_.says("ambient ka"))
      return scaled(values_of(name_.says("material mat ka") ? glm::vec3(0.6F, 0.45F, 0.35F) : scene_.ambient),
                    {1, 3, 0.25});
    if (name_.says("fog sky")) return {{values_of(scene_.fog.color)}};
    if (name_.says("emiss emit ke")) return {{unlit, from_palette(0)}};
    if (name_.says(light_words))
      return scaled(values_of(name_.says("spec") ? light_.specular : light_.diffuse), {1, 4, 0.3, 16, 50, 0.08, 200},
                    light_strength);
    if (name_.says("spec ks")) return {{{0.5, 0.5, 0.5}}};
    const Values white{1, 1, 1};
    // On a mesh it is a tint that should leave the texture as it is; a filter's color is part of the effect.
    if (circumstances_.textured && !circumstances_.source_size) return {{white, from_palette(0), from_palette(1)}};
    return {{from_palette(0), from_palette(1), from_palette(2), white, unlit}};
  }

  [[nodiscard]] std::optional<Guess> vector() const {
    const bool of_light = name_.says(light_words);
    const glm::vec3 to_light = glm::normalize(glm::vec3(light_.position));
    if (name_.says("mouse")) return from_scene(auto_value("mouse", 0, scene_));
    if (name_.says("time")) return from_scene(Values(4, scene_.time), Guess::Kind::clock);
    if (name_.says(color_words) || (of_light && name_.says("intensity"))) return color();
    if (of_light && name_.says("atten")) return Guess{{values_of(light_.attenuation)}};
    if (name_.says("right left")) return scaled({1, 0, 0, 0}, {1, 0.3});
    if (name_.says("up")) return scaled({0, 1, 0, 0}, {1, 0.3});
    if (name_.says("forward front")) return scaled({0, 0, -1, 0}, {1, -1});
    // A member of a light usually says where it shines to, and a lone vector where it is.
    if (of_light && name_.says("dir direction"))
      return scaled(values_of(glm::vec4(to_light, 0)), name_.is_member() ? Values{-1, 1} : Values{1, -1});
    if (name_.says("target")) return Guess{{{0, 0, 0}}};
    if (of_light) {
      const glm::vec3 place = glm::vec3(light_.position) * (light_.position.w == 0 ? scene_.lights[0].position.z : 1);
      return scaled(values_of(place), {1, 0.4, 0.15});
    }
    if (name_.says("view camera cam eye") && !name_.says("info param"))
      return from_scene(values_of(name_.says("dir direction") ? glm::normalize(scene_.camera) : scene_.camera));
    if (name_.says("dir direction normal axis"))
      return Guess{{{0, 1, 0, 0}, values_of(glm::vec4(to_light, 0)), {0, 0, 1, 0}, {0, -1, 0, 0}}};
    if (name_.says("plane")) return Guess{{{0, 0, 0, 1}}};
    if (name_.says(point_words)) return Guess{{{0, 0, 0}, {0.5, 0.5, 0.5}, values_of(glm::vec3(light_.position))}};
    const bool is_measure =
        name_.says("scale size max min offset translat shift") || usage_.shifts_lookup || unknown_.elements > 1;
    if (is_measure) return std::nullopt;
    Guess guess = color();
    append(guess.candidates, guess_magnitude(unknown_, name_, source_size()).candidates);
    return guess;
  }

  const Unknown& unknown_;
  const Usage& usage_;
  const Circumstances& circumstances_;
  const Scene& scene_;
  Name name_;
  size_t rows_;
  const Light& light_;
};

}  // namespace

Guess guess_value(const Unknown& unknown, const Circumstances& circumstances, const Scene& scene) {
  Guess guess = ValueGuesser(unknown, circumstances, scene).guess();
  for (Values& candidate : guess.candidates) {
    candidate.resize(unknown.type.components(), 1);
    // People will read these.
    for (double& number : guess.kind == Guess::Kind::plain ? std::span(candidate) : std::span<double>{})
      number = parse_number<double>(fmt::format("{:.6g}", number)).value_or(0);
  }
  return guess;
}

bool names_a_vector(const Name& name, size_t rows) {
  return name.says(texel_words) || name.says(size_words) || name.says(point_words) ||
         name.says("mouse time dir direction start end") || (rows > 2 && name.says(color_words)) ||
         (rows == 3 && name.says(light_words));
}

}  // namespace shadertool::render
