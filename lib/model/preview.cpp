#include "model/preview.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"

namespace shadertool {
namespace {

constexpr auto alpha_use_names = std::to_array<std::string_view>({"ignore", "blend", "premultiplied"});

}  // namespace

std::string_view name(AlphaUse use) { return alpha_use_names.at(static_cast<size_t>(use)); }

std::optional<AlphaUse> parse_alpha_use(std::string_view name) {
  const auto* found = std::ranges::find(alpha_use_names, name);
  return found != alpha_use_names.end() ? std::optional(static_cast<AlphaUse>(found - alpha_use_names.begin()))
                                        : std::nullopt;
}

std::string spell_values(const std::vector<double>& values) {
  return fmt::to_string(fmt::join(std::vector<float>(values.begin(), values.end()), ", "));
}

std::string_view name(Dullness dullness) {
  return std::array{"", "empty", "flat", "unchanged"}.at(static_cast<size_t>(dullness));
}

}  // namespace shadertool
