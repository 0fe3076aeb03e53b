#pragma once

#include "base/format.hpp"
#include "base/text.hpp"
#include "workspace/options.hpp"

/// The values of options. Each throws `Refusal` for a text that is none.
namespace shadertool::cli {

Rule parse_rule(const std::string& name);
workspace::Shard parse_shard(const std::string& text);
Extent parse_size(const std::string& text);
std::filesystem::path existing_folder(const std::string& path);

/// The enumerator whose position among the space-separated `names` is that of `name`.
template <class Enum>
Enum choose(std::string_view names, const std::string& name, std::string_view what) {
  const auto words = split_words(names);
  const auto found = std::ranges::find(words, name);
  if (found == words.end())
    throw workspace::Refusal(fmt::format("unknown {} '{}'; choose from {}", what, name, fmt::join(words, ", ")));
  return static_cast<Enum>(found - words.begin());
}

template <class Number>
Number number_between(const std::string& text, Number least, Number most, std::string_view option) {
  const auto number = parse_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw workspace::Refusal(fmt::format("{} takes a number from {} to {}, not '{}'", option, least, most, text));
}

}  // namespace shadertool::cli
