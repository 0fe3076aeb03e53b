#include "render/search/magnitudes.hpp"

#include <cmath>
#include <numbers>

#include "base/ranges.hpp"

namespace shadertool::render {
namespace {

/// From a texel of a picture to half of its width in pixels.
const Values any_size{1, 0.5, 0.2, 2, 0.05, 5, 0.01, 12, 0.003, 40, 128, 0};

struct Hint {
  std::string_view parts;
  Values magnitudes;
};

/// Names that settle the matter.
const std::vector<Hint> sure_hints{{"shin gloss specularpower specpower specularexp ns", {32, 8}},
                                   {"rough", {0.4}},
                                   {"metal", {0.1}},
                                   {"gamma", {2.2, 1.5, 0.6}},
                                   {"quadratic linear", {0.005, 0.1}},
                                   {"bias epsilon", {0.005, 0.1, 0}},
                                   {"outercut", {0.8, 0.95}},
                                   {"alphatest alpharef alphacut", {0.2, 0}},
                                   {"ambient", {0.2, 0.5}},
                                   {"cutoff", {0.9, 0.97, 0.2}},
                                   {"seed", {0.37}},
                                   {"pxrange distancerange", {32}},
                                   {"ao occlusion", {1}},
                                   {"opacity alpha", {1, 0.6}}};

/// Names that say where to start.
const std::vector<Hint> first_hints{{"threshold tolerance", {0.5, 0.3, 0.7, 0.15}},
                                    // Between what it would be as a factor and as a summand.
                                    {"brightness", {0.4, 1, 0.2, 1.4}},
                                    {"contrast saturation", {1.8, 0.5}},
                                    {"angle rotation radian hue", {0.8, 2, 0.2}},
                                    {"min low start inner", {0.1, 0.3, 0}},
                                    {"max high end outer", {0.8, 1}},
                                    {"mix blend amount percent lerp", {0.5, 1}},
                                    {"levels cells count segments sides num", {6, 12, 24}},
                                    {"freq", {12, 40}},
                                    {"radius", {0.35, 100, 3}},
                                    {"phase", {1}}};

const Hint* find_hint(const std::vector<Hint>& hints, const Name& name) {
  const auto found = std::ranges::find_if(hints, [&](const Hint& hint) { return name.says(hint.parts); });
  return found != hints.end() ? &*found : nullptr;
}

/// Empty if the code gives no hint.
Values by_usage(const Usage& usage, const Name& name, double texel) {
  if (usage.sizes_points) return {12, 1, 40};
  if (usage.is_threshold && name.says("linewidth thickness")) return {2 * texel, 1.5};
  if (usage.is_in_texels && usage.shifts_lookup) return {2, 4, 1, 8};
  if (usage.widens_edge || name.says("smooth soft feather")) return {name.says("outline border") ? 0.12 : 0.03, 0.1};
  if (usage.quantizes && usage.divides) return {12 * texel, 10, 20 * texel, 16};
  if (usage.quantizes && !name.says("offset shift")) return {24, 8, 64};
  if (usage.shifts_lookup && (name.says("offset step delta dir width height size spread blur") ||
                              (name.says("radius") && !usage.is_threshold)))
    return {2 * texel, 4 * texel, 1, 3};
  if (const Hint* hint = find_hint(first_hints, name)) return hint->magnitudes;
  if (usage.mixes) return {0.6, 1, 0.3};
  if (usage.is_exponent) return {2, 0.5, 8};
  if (usage.shifts_lookup && !name.says("scale repeat tiling zoom")) return {2 * texel, 4 * texel, 1, 3};
  if (usage.is_threshold) return {0.5, 0.3, 0.7};
  return name.says("offset translat shift") ? Values{0, 0.1} : Values{};
}

/// Points that fill a disc, or a hemisphere, evenly.
Values spiral_point(const Unknown& unknown) {
  const auto turns = static_cast<double>(unknown.element);
  const double share = (turns + 0.5) / static_cast<double>(unknown.elements);
  const double angle = turns * std::numbers::pi * (3 - std::sqrt(5.0));
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  const double length = unknown.type.rows > 2 ? 0.2 + 0.8 * std::fmod(turns * std::numbers::sqrt2, 1) : 1;
  return {rounded(length * std::sqrt(share) * std::cos(angle)), rounded(length * std::sqrt(share) * std::sin(angle)),
          rounded(length * std::sqrt(1 - share)), 0};
}

Values shape_of(const Unknown& unknown, const Name& name) {
  const bool is_offset = unknown.usage->shifts_lookup;
  if (unknown.elements > 1 && unknown.type.rows == 1 && (is_offset || name.says("offset")))
    return {static_cast<double>(unknown.element)};
  if (unknown.elements > 1 && unknown.type.rows > 1 && (is_offset || name.says("sample offset kernel poisson")))
    return spiral_point(unknown);
  if (unknown.type.rows == 2 && is_offset && name.says("dir direction axis")) return {1, 0};
  // Offsets for several channels must differ, or they only move the picture.
  if (unknown.type.rows == 2 && is_offset && name.says("red green blue"))
    return name.says("red") ? Values{-1, 0} : name.says("green") ? Values{0, 1} : Values{1, 0};
  return {1, 1, 1, 1};
}

}  // namespace

Guess scaled(const Values& shape, const Values& factors, std::string_view tie) {
  Guess guess{.tie = tie};
  for (const double factor : factors) {
    for (double& component : guess.candidates.emplace_back(shape)) component *= factor;
  }
  return guess;
}

Guess guess_magnitude(const Unknown& unknown, const Name& name, glm::vec2 source_size) {
  const Usage& usage = *unknown.usage;
  const auto elements = static_cast<double>(unknown.elements);
  if (unknown.type.rows == 1 && unknown.elements > 1) {
    // A kernel sums to one. Weights that are read in several places hold half of one, which the code mirrors.
    if (name.says("kernel")) return {{{1 / elements}}};
    if (name.says("weight")) return {{{1 / (usage.accesses > 1 ? 2 * elements - 1 : elements)}}};
  }
  const Values shape = shape_of(unknown, name);
  // A loop must stay short.
  if (usage.steps_loop) return scaled(shape, {1, 0.5, 0.1});
  if (usage.bounds_loop) return scaled(shape, {4, 8, 2, 1});
  if (const Hint* hint = find_hint(sure_hints, name)) return scaled(shape, hint->magnitudes);

  Values magnitudes =
      unknown.elements > 1 && unknown.type.rows > 2 ? Values{1} : by_usage(usage, name, 1 / source_size.x);
  // A cell of a texel or two would only shift the picture.
  const double least = usage.quantizes && usage.divides ? 0.04 : 0;
  for (const double size : any_size) {
    if (size >= least && !has(magnitudes, size)) magnitudes.push_back(size);
  }
  return scaled(shape, magnitudes);
}

Guess guess_whole_number(const Unknown& unknown, const Name& name) {
  const Values ones{1, 1, 1, 1};
  if (unknown.type.scalar == Scalar::boolean) return scaled(ones, {1, 0});
  if (name.says("light lights") && name.says("num count nr")) return scaled(ones, {3, 1});
  if (name.says("index idx id offset layer")) return scaled(ones, {0, 1});
  if (unknown.usage->bounds_loop || name.says("iter step sample octave level kernel"))
    return scaled(ones, {8, 4, 16, 1});
  Values numbers = name.says("mode type") ? Values{0, 1} : Values{1, 0};
  Values others = unknown.usage->cases;
  if (others.empty()) others = {2, 8, 32};
  for (const double number : others) {
    if (!has(numbers, number)) numbers.push_back(number);
  }
  return scaled(ones, numbers);
}

}  // namespace shadertool::render
