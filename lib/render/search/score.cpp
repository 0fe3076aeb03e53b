#include "render/search/score.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <numeric>

#include "render/develop.hpp"

namespace shadertool::render {
namespace {

using glm::smoothstep;
using glm::vec3;
using glm::vec4;
using Levels = std::vector<float>;

float mean(const Levels& levels) {
  return levels.empty() ? 0 : std::accumulate(levels.begin(), levels.end(), 0.0F) / static_cast<float>(levels.size());
}

float covariance(const Levels& a, const Levels& b) {
  const float mean_a = mean(a);
  const float mean_b = mean(b);
  float sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += (a[i] - mean_a) * (b[i] - mean_b);
  return a.empty() ? 0 : sum / static_cast<float>(a.size());
}

float deviation(const Levels& levels) { return std::sqrt(covariance(levels, levels)); }

float correlation(const Levels& a, const Levels& b) { return covariance(a, b) / (deviation(a) * deviation(b) + 1e-6F); }

float brightness(vec3 color) { return (color.r + color.g + color.b) / 3; }

float cover_of(vec4 pixel) {
  return is_invalid(pixel) ? 1 : std::clamp(std::round(4 * (1 - pixel.a / trial_ground.a)) / 4, 0.0F, 1.0F);
}

/// A trial, taken apart.
struct Sheet {
  explicit Sheet(const Pixels& trial) : width(static_cast<size_t>(trial.size.width)) {
    for (const vec4 pixel : trial.values) {
      const float cover = cover_of(pixel);
      const bool is_valid = !is_invalid(pixel);
      invalid += is_valid ? 0 : 1;
      if (cover > 0) covered.push_back(colors.size());
      const vec4 drawn = cover > 0 && is_valid ? (pixel - (1 - cover) * trial_ground) / cover : vec4(0, 0, 0, 1);
      colors.push_back(glm::clamp(drawn, 0.0F, 1.0F));
    }
  }

  template <class Measure>
  [[nodiscard]] Levels where_covered(const Measure& measure) const {
    Levels levels(covered.size());
    std::ranges::transform(covered, levels.begin(), [&](size_t index) { return measure(colors[index]); });
    return levels;
  }

  [[nodiscard]] float color_deviation() const {
    float sum = 0;
    for (int channel = 0; channel < 3; ++channel)
      sum += deviation(where_covered([&](vec4 color) { return color[channel]; }));
    return sum / 3;
  }

  size_t width;
  std::vector<vec4> colors;
  std::vector<size_t> covered;
  float invalid = 0;
  float backdrop = 0;
};

/// A plain gray stands for the checkerboard, whose own structure must not count.
vec4 over_backdrop(vec4 color, AlphaUse use, float backdrop) {
  if (use == AlphaUse::ignore) return color;
  return {glm::min(vec3(color) * (use == AlphaUse::blend ? color.a : 1) + backdrop * (1 - color.a), 1.0F), color.a};
}

bool has_holes(const Pixels& input) {
  return std::ranges::any_of(input.values, [](vec4 color) { return color.a < 0.1F; });
}

/// Many shaders leave in alpha whatever their arithmetic gives, since their pass does not blend. So alpha counts only
/// where it shows something that the color does not.
std::optional<AlphaUse> suitable_alpha(const Sheet& sheet, const Expectation& expectation) {
  const Levels alphas = sheet.where_covered([](vec4 color) { return color.a; });
  if (std::ranges::all_of(alphas, [](float alpha) { return alpha > 0.98F; })) return std::nullopt;
  const bool is_premultiplied = mean(sheet.where_covered([](vec4 c) {
                                  return std::max({c.r, c.g, c.b}) > c.a + 0.02F ? 1.0F : 0.0F;
                                })) < 0.01F;
  const AlphaUse blending = is_premultiplied ? AlphaUse::premultiplied : AlphaUse::blend;
  if (std::ranges::max(alphas) < 0.2F) return AlphaUse::ignore;
  if (deviation(alphas) < 0.04F)
    return expectation.has_guessed_opacity && expectation.fills_picture && mean(alphas) < 0.9F ? blending
                                                                                               : AlphaUse::ignore;
  if (expectation.scatters || expectation.reads_mask || std::ranges::any_of(expectation.inputs, has_holes))
    return blending;
  const bool fades_with_color =
      correlation(alphas, sheet.where_covered(brightness)) > 0.6F && sheet.color_deviation() > 0.02F;
  const bool hides_picture = mean(alphas) < 0.12F && sheet.color_deviation() > 0.1F;
  return fades_with_color || hides_picture ? AlphaUse::ignore : blending;
}

/// For each pixel, how far it is from the mean of its four neighbors.
Levels roughness(const Levels& levels, size_t width) {
  Levels rough(levels.size());
  for (size_t i = width; i + width < levels.size(); ++i) {
    if (i % width != 0 && i % width != width - 1)
      rough[i] = std::abs(levels[i] - (levels[i - 1] + levels[i + 1] + levels[i - width] + levels[i + width]) / 4);
  }
  return rough;
}

Levels halved(const Levels& levels, size_t width) {
  Levels half;
  for (size_t row = 0; (row + 2) * width <= levels.size(); row += 2) {
    for (size_t i = row * width; i + 1 < (row + 1) * width; i += 2)
      half.push_back((levels[i] + levels[i + 1] + levels[i + width] + levels[i + width + 1]) / 4);
  }
  return half;
}

Levels brightnesses(const std::vector<vec4>& colors) {
  Levels levels(colors.size());
  std::ranges::transform(colors, levels.begin(), brightness);
  return levels;
}

float covered_share_of_edge(const Sheet& sheet) {
  const size_t height = sheet.colors.size() / sheet.width;
  const auto is_at_edge = [&](size_t index) {
    return (index + 1) % sheet.width < 2 || (index / sheet.width + 1) % height < 2;
  };
  return static_cast<float>(std::ranges::count_if(sheet.covered, is_at_edge)) /
         static_cast<float>(2 * (sheet.width + height));
}

float score_coverage(const Sheet& sheet, const Expectation& expectation) {
  const float share = static_cast<float>(sheet.covered.size()) / static_cast<float>(sheet.colors.size());
  if (expectation.scatters) return smoothstep(0.0F, 0.15F, share);
  if (expectation.fills_picture)
    return smoothstep(0.0F, 0.15F, share) *
           (expectation.is_filter ? 0.2F + 0.8F * share * share * share : 0.5F + 0.5F * share);
  // A mesh that reaches over the picture's edge has lost its shape, unless it is a sky.
  return smoothstep(0.0F, 0.25F, share) *
         (1 - (expectation.is_filter ? 0.9F : 0.25F) * smoothstep(0.0F, 0.08F, covered_share_of_edge(sheet)));
}

/// The middle 80% count most, so that a few specks do not pass for a picture.
float score_tones(const Sheet& sheet, bool is_lit) {
  Levels levels = sheet.where_covered(brightness);
  std::ranges::sort(levels);
  const std::span middle = std::span(levels).subspan(levels.size() / 10, levels.size() - levels.size() / 10 * 2);
  const Levels inner(middle.begin(), middle.end());
  const float structure =
      0.6F * std::min(1.0F, deviation(inner) / 0.07F) + 0.4F * std::min(1.0F, sheet.color_deviation() / 0.12F);
  const float exposure = 0.5F * (mean(inner) + mean(levels));
  const float blown = mean(sheet.where_covered([](vec4 color) {
    return std::max({color.r, color.g, color.b}) > 0.995F ? 1.0F : 0.0F;
  }));
  return structure * (0.15F + 0.85F * smoothstep(0.02F, 0.24F, exposure) * smoothstep(0.02F, 0.24F, 1 - exposure)) *
         (1 - 0.35F * smoothstep(is_lit ? 0.15F : 0.3F, is_lit ? 0.6F : 0.9F, blown));
}

float score_calm(const Sheet& sheet) {
  const Levels levels = brightnesses(sheet.colors);
  return 1 - 0.75F * smoothstep(0.5F, 0.9F, mean(roughness(levels, sheet.width)) / (deviation(levels) + 1e-3F));
}

struct Effect {
  /// The root of the mean squared difference.
  float change = 0;
  /// The same from further away, where the shift of a texel or two is lost.
  float coarse_change = 0;
  /// Of the change's center of mass from the picture's.
  float off_center = 0;
  /// Up to 1, where the shapes or the edges of the input are still there.
  float likeness = 0;
};

Effect effect_on(const Pixels& input, const Sheet& sheet, AlphaUse alpha) {
  std::vector<vec4> before = input.values;
  for (vec4& color : before)
    color = over_backdrop(color, alpha == AlphaUse::ignore ? alpha : AlphaUse::premultiplied, sheet.backdrop);
  float total = 1e-6F;
  glm::vec2 moment(0);
  const glm::vec2 size(input.size.width, input.size.height);
  for (const size_t index : sheet.covered) {
    const vec3 difference = sheet.colors[index] - before[index];
    const float squared = glm::dot(difference, difference) / 3;
    total += squared;
    moment += squared * ((glm::vec2(index % sheet.width, index / sheet.width) + 0.5F) / size - 0.5F);
  }
  const Levels was = brightnesses(before);
  const Levels is = brightnesses(sheet.colors);
  const auto like = [&](const Levels& a, const Levels& b) {
    return std::abs(correlation(halved(a, sheet.width), halved(b, sheet.width)));
  };
  const Levels edges = roughness(was, sheet.width);
  const float holes = 1 - static_cast<float>(sheet.covered.size()) / static_cast<float>(before.size());
  Levels squares;
  for (int channel = 0; channel < 3; ++channel) {
    Levels differences(before.size());
    for (const size_t index : sheet.covered) differences[index] = sheet.colors[index][channel] - before[index][channel];
    for (const float difference : halved(differences, sheet.width)) squares.push_back(difference * difference);
  }
  return {std::sqrt(total / static_cast<float>(before.size())) + holes / 4, std::sqrt(mean(squares)) + holes / 4,
          glm::length(moment / total),
          std::max({like(was, is), like(edges, roughness(is, sheet.width)), like(edges, is)})};
}

}  // namespace

Appraisal appraise(const Pixels& trial, const Expectation& expectation) {
  Sheet sheet(trial);
  if (sheet.covered.empty()) return {.dullness = Dullness::empty};
  Appraisal appraisal{.alpha = suitable_alpha(sheet, expectation), .is_one_color = sheet.color_deviation() < 0.002F};
  const AlphaUse alpha = expectation.alpha.value_or(appraisal.alpha.value_or(AlphaUse::ignore));
  // Without a checkerboard, what is clear looks like the background.
  if (alpha != AlphaUse::ignore && !expectation.fills_picture)
    std::erase_if(sheet.covered, [&](size_t index) { return sheet.colors[index].a < 0.05F; });
  if (sheet.covered.empty()) return {.dullness = Dullness::empty, .alpha = appraisal.alpha};
  std::vector<vec4> layer = sheet.colors;
  for (vec4& color : layer) color = over_backdrop(color, alpha, 0);
  sheet.backdrop = backdrop_level(layer);
  for (vec4& color : sheet.colors) color = over_backdrop(color, alpha, sheet.backdrop);

  const float coverage = score_coverage(sheet, expectation);
  const float tones = score_tones(sheet, !expectation.fills_picture);
  const float calm = score_calm(sheet);
  const float valid = 1 - sheet.invalid / static_cast<float>(sheet.covered.size());
  // Even a flat picture is better than none, or than one of NaN.
  appraisal.score = coverage * (0.04F + 0.96F * tones) * calm * (valid < 1 ? 0.1F * valid : 1);
  appraisal.is_cropped = !expectation.fills_picture && covered_share_of_edge(sheet) > 0.02F;
  if (tones < 0.1F && sheet.color_deviation() < 0.05F) appraisal.dullness = Dullness::flat;
  if (coverage < 0.05F) appraisal.dullness = Dullness::empty;
  if (expectation.inputs.empty()) return appraisal;

  Effect least{.change = 2};
  float likeness = expectation.is_transition ? 1 : 0;
  // A picture that is made of several should show more than a sliver of the second.
  float gain = expectation.inputs.size() > 1 ? 0.45F : 1;
  for (const Pixels& input : expectation.inputs) {
    const Effect effect = effect_on(input, sheet, alpha);
    if (effect.change < least.change) least = effect;
    likeness = std::max(likeness, effect.likeness);
    // An outline or a glow touches few pixels.
    if (has_holes(input)) gain = 2;
  }
  const float visible =
      0.5F * (smoothstep(0.0F, 0.06F, gain * least.change) + smoothstep(0.0F, 0.065F, gain * least.coarse_change));
  const float recognizable = smoothstep(0.2F, 0.85F, likeness);
  // Dots and hatching are no noise if the picture shows through them.
  appraisal.score *= glm::mix(1.0F, 1 / calm, 0.8F * recognizable) * (0.45F + 0.55F * recognizable) *
                     (0.25F + 0.75F * visible * (1 - 0.3F * smoothstep(0.15F, 0.4F, least.off_center)));
  if (least.change < 0.006F && appraisal.dullness == Dullness::none) appraisal.dullness = Dullness::unchanged;
  return appraisal;
}

float fit_of_inset(const Pixels& trial) {
  float both = 0;
  float either = 0;
  size_t index = 0;
  const Pixels wanted = Pixels::painted(trial.size, [](glm::vec2 uv) {
    return vec4(std::max(std::abs(uv.x - 0.5F), std::abs(uv.y - 0.5F)) < 0.25F ? 1 : 0);
  });
  for (const vec4 pixel : trial.values) {
    const float inside = wanted.values[index++].a;
    both += std::min(inside, cover_of(pixel));
    either += std::max(inside, cover_of(pixel));
  }
  return both / std::max(either, 1.0F);
}

}  // namespace shadertool::render
