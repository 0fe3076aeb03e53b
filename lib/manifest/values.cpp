#include "manifest/values.hpp"

#include <cmath>
#include <limits>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::manifest {
namespace {

template <class Number>
std::optional<double> parse_as(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto number = parse_number<Number>(text);
  return number && std::isfinite(*number) ? std::optional<double>(*number) : std::nullopt;
}

/// `glActiveTexture` takes this plus the unit, and `glUniform1i` refuses it.
constexpr int gl_texture0 = 0x84C0;

std::optional<double> parse_value(std::string_view text, Scalar scalar) {
  switch (scalar) {
    case Scalar::float32: {
      const auto value = parse_as<double>(text);
      return value && std::isfinite(static_cast<float>(*value)) ? value : std::nullopt;
    }
    case Scalar::float64:
      return parse_as<double>(text);
    case Scalar::int32:
      return parse_as<std::int32_t>(text);
    case Scalar::uint32:
      return parse_as<std::uint32_t>(text);
    case Scalar::boolean:
      if (!lists_word("true false 1 0", text) || contains(text, " ")) return std::nullopt;
      return text == "true" || text == "1" ? 1 : 0;
    default: {
      const auto unit = parse_as<std::uint16_t>(text);
      return unit < gl_texture0 ? unit : std::nullopt;
    }
  }
}

std::string_view expectation(Scalar scalar) {
  switch (scalar) {
    case Scalar::float32:
    case Scalar::float64:
      return "a number";
    case Scalar::int32:
      return "a whole number that fits an int";
    case Scalar::uint32:
      return "a whole number that fits a uint";
    case Scalar::boolean:
      return "true, false, 1 or 0";
    default:
      return "the number of a unit, from 0";
  }
}

std::string explain_misfit(std::string_view value, size_t position, Scalar scalar) {
  if (value.empty()) return fmt::format("value {} is empty; remove the extra comma", position);
  if (contains(value, ";")) return "separate values with commas, not semicolons, and write decimals with a point";
  if (const auto words = split_words(value); words.size() > 1 && parse_value(words[0], scalar)) {
    return fmt::format("a comma is missing between '{}' and '{}'", words[0], words[1]);
  }
  const std::string_view bare = value.substr(0, value.size() - 1);
  if (lists_word("f F u U", value.substr(bare.size())) && parse_value(bare, scalar)) {
    return fmt::format("'{}' has a suffix, which values do not take; write '{}'", value, bare);
  }
  if (scalar == Scalar::float32 && parse_as<double>(value)) return fmt::format("'{}' is too large for a float", value);
  if (const auto number = parse_as<std::uint16_t>(value); scalar == Scalar::sampler && number)
    return fmt::format("'{}' is GL_TEXTURE0 plus {}; a sampler takes only the unit's number", value,
                       *number - gl_texture0);
  return fmt::format("'{}' is not {}", value, expectation(scalar));
}

}  // namespace

ParsedValues parse_values(std::string_view text, BasicType type) {
  std::vector<double> values;
  for (const std::string_view part : trim(text).empty() ? std::vector<std::string_view>{} : split(text, ',')) {
    const auto value = parse_value(trim(part), type.scalar);
    if (!value) return {{}, explain_misfit(trim(part), values.size() + 1, type.scalar)};
    values.push_back(*value);
  }
  if (values.empty() || values.size() % type.components() != 0) {
    return {{},
            fmt::format("found {}, but the type takes {}{}", counted(values.size(), "value"), type.components(),
                        values.size() > type.components() ? ", or a multiple of that for an array" : "")};
  }
  return {std::move(values)};
}

}  // namespace shadertool::manifest
