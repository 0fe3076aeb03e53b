#include "option_values.hpp"

#include "base/ranges.hpp"
#include "base/suggest.hpp"

namespace shadertool::cli {
namespace fs = std::filesystem;

Rule parse_rule(const std::string& name) {
  if (const auto rule = find_rule(name)) return *rule;
  const std::string guess = did_you_mean(name, names_of(rule_catalogue()));
  throw workspace::Refusal(
      fmt::format("unknown rule '{}'{}", name, guess.empty() ? "; 'shadertool explain' lists them" : guess));
}

workspace::Shard parse_shard(const std::string& text) {
  const auto parts = split(text, '/');
  const workspace::Shard shard{parse_number<size_t>(parts.front()).value_or(0),
                               parse_number<size_t>(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count)
    throw workspace::Refusal(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", text));
  return shard;
}

Extent parse_size(const std::string& text) {
  constexpr int longest_side = 4096;
  const std::string lower = lowercase(text);
  const auto parts = split(lower, 'x');
  const Extent size{parse_number<int>(parts.front()).value_or(0), parse_number<int>(parts.back()).value_or(0)};
  if (parts.size() > 2 || std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > longest_side)
    throw workspace::Refusal(
        fmt::format("--size takes N or WxH, with each from 1 to {}, not '{}'", longest_side, text));
  return size;
}

fs::path existing_folder(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) throw workspace::Refusal(fmt::format("'{}' is not a folder", path));
  return path;
}

}  // namespace shadertool::cli
