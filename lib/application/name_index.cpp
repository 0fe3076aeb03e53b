#include "application/name_index.hpp"

#include "application/spelling.hpp"
#include "base/text.hpp"

namespace shadertool::application {

NameIndex::NameIndex(const Sources& sources, const std::function<bool(std::string_view)>& is_wanted) {
  for (const Source* source : sources) {
    for (const host::Mention& mention : source->facts.mentions) {
      const std::string_view name = source->name(mention);
      if (mention.form == host::Mention::Form::constant) {
        constants_[name].push_back({source, &mention});
      } else if (has_wildcard(name)) {
        std::vector<Occurrence>& alike = patterns_[name];
        if (alike.empty()) pattern_order_.push_back(name);
        alike.push_back({source, &mention});
      } else if (is_wanted(name.substr(0, name.find('.')))) {
        exact_[name].push_back({source, &mention});
      }
    }
  }
}

std::span<const Occurrence> NameIndex::find(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  if (const auto found = constants_.find(replace_all(name, ".", "_")); found != constants_.end()) return found->second;
  if (patterns_.empty()) return {};
  const auto [known, is_new] = spelt_.try_emplace(name);
  if (is_new) {
    const auto pattern =
        std::ranges::find_if(pattern_order_, [&](std::string_view any) { return can_spell(any, name); });
    if (pattern != pattern_order_.end()) known->second = patterns_.at(*pattern);
  }
  return known->second;
}

std::vector<Occurrence> find_name(std::span<const NameIndex* const> indexes, const std::string& name, size_t most) {
  std::vector<Occurrence> found;
  for (const NameIndex* index : indexes) {
    const std::span<const Occurrence> own = index->find(name);
    found.insert(found.end(), own.begin(),
                 own.begin() + static_cast<std::ptrdiff_t>(std::min(own.size(), most - found.size())));
    if (found.size() == most) break;
  }
  const size_t dot = name.rfind('.');
  if (!found.empty() || dot == std::string::npos) return found;
  const std::vector<Occurrence> whole = find_name(indexes, name.substr(0, dot), most);
  if (whole.empty()) return {};
  found = find_name(indexes, name.substr(dot + 1), most);
  return found.empty() && whole.front().mention->form == host::Mention::Form::key ? whole : found;
}

}  // namespace shadertool::application
