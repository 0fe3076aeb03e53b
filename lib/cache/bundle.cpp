#include "cache/bundle.hpp"

#include <utility>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::cache {
namespace {

/// A bundle is stored in parts, each well below a folder's share of the cache.
constexpr size_t part_bytes = size_t{128} << 10U;
constexpr size_t fewest_worth_bundling = 32;

/// Takes a field off the front of `rest`. It is its size, a colon and its bytes.
std::string_view take_field(std::string_view& rest) {
  const size_t colon = rest.find(':');
  const std::string_view field =
      rest.substr(colon + 1, parse_number<size_t>(rest.substr(0, colon)).value_or(rest.size()));
  rest.remove_prefix(colon + 1 + field.size());
  return field;
}

}  // namespace

Bundle::Bundle(Cache& cache, std::string name) : cache_(cache), name_(std::move(name)) {
  while (auto part = cache_.load(key_of_part(buffers_.size()))) {
    for (std::string_view rest = buffers_.emplace_back(std::move(*part)); !rest.empty();) {
      const std::string_view key = take_field(rest);
      bundled_[key] = take_field(rest);
    }
  }
}

std::string Bundle::key_of_part(size_t number) const { return hash_of({"bundle", name_, std::to_string(number)}); }

std::string_view Bundle::add(const std::string& key, std::string bytes) {
  ++unbundled_;
  return used_.emplace_back(buffers_.emplace_back(key), buffers_.emplace_back(std::move(bytes))).second;
}

std::optional<std::string_view> Bundle::load(const std::string& key) {
  if (const auto found = bundled_.find(key); found != bundled_.end()) return used_.emplace_back(*found).second;
  auto bytes = cache_.load(key);
  return bytes ? std::optional(add(key, std::move(*bytes))) : std::nullopt;
}

void Bundle::store(const std::string& key, std::string bytes) { cache_.store(key, add(key, std::move(bytes))); }

void Bundle::save() {
  if (unbundled_ < fewest_worth_bundling) return;
  std::string part;
  size_t number = 0;
  for (const auto& [key, bytes] : used_) {
    if (bytes.size() < part_bytes) part += fmt::format("{}:{}{}:{}", key.size(), key, bytes.size(), bytes);
    if (part.size() >= part_bytes) cache_.store(key_of_part(number++), std::exchange(part, {}));
  }
  if (!part.empty()) cache_.store(key_of_part(number), part);
}

}  // namespace shadertool::cache
