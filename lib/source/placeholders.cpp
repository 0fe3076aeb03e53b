#include "source/placeholders.hpp"

#include "base/text.hpp"
#include "model/limits.hpp"

namespace shadertool::source {

MappedText fill_placeholders(const MappedText& text, std::vector<const Placeholder*> placeholders) {
  const std::string& written = text.text();
  std::vector<std::pair<size_t, const Placeholder*>> uses;
  std::stable_sort(placeholders.begin(), placeholders.end(),
                   [](const auto* a, const auto* b) { return a->name.size() > b->name.size(); });
  for (const Placeholder* placeholder : placeholders) {
    const std::string& name = placeholder->name;
    const bool ends_with_word = !is_word_part(name.front()) && is_word_part(name.back());
    for (size_t at = written.find(name); at != std::string::npos; at = written.find(name, at + name.size())) {
      if (!ends_with_word || !is_word_part(written[at + name.size()])) uses.emplace_back(at, placeholder);
    }
  }
  std::stable_sort(uses.begin(), uses.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  MappedText filled;
  size_t copied = 0;
  for (const auto& [at, placeholder] : uses) {
    if (at < copied || filled.text().size() > limits::program_bytes) continue;
    filled.append(text, copied, at);
    if (!placeholder->value.empty())
      filled.append_generated(placeholder->value, text.map().locate(at, placeholder->name.size()));
    copied = at + placeholder->name.size();
  }
  filled.append(text, copied);
  return filled;
}

}  // namespace shadertool::source
