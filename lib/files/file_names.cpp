#include "files/file_names.hpp"

#include <xxhash.h>

#include <unordered_set>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::files {
namespace {

constexpr size_t longest_slug = 80;

std::string slug_of(std::string_view name) {
  std::string slug;
  for (const char letter : lowercase(name)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_') {
      slug += letter;
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  slug.resize(std::min(slug.size(), longest_slug));
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "shader" : slug;
}

bool is_windows_device(std::string_view stem) {
  return lists_word("con prn aux nul", stem) || (stem.size() == 4 && lists_word("com lpt", stem.substr(0, 3)));
}

}  // namespace

std::vector<std::string> safe_stems(const std::vector<std::string>& names) {
  std::vector<std::string> stems;
  std::unordered_set<std::string> taken;
  for (const std::string& name : names) {
    std::string stem = slug_of(name);
    if (stem != name || is_windows_device(stem))
      stem += fmt::format("-{:06x}", XXH3_64bits(name.data(), name.size()) >> 40U);
    std::string unique = stem;
    for (int copy = 2; !taken.insert(unique).second; ++copy) unique = fmt::format("{}-{}", stem, copy);
    stems.push_back(unique);
  }
  return stems;
}

}  // namespace shadertool::files
