#include "application/file_uses.hpp"

#include "base/ranges.hpp"

namespace shadertool::application {
namespace {

/// To each side of a mention.
constexpr size_t neighbors_asked = 2;

}  // namespace

Setters setters_of(const Scope& scope) {
  Sources sources;
  std::vector<std::string_view> named;
  for (const Reach& file : scope.files()) sources.push_back(file.source);
  for (const Subject& subject : scope.subjects()) {
    for (const std::string& setter : subject.shader->entry.settings.application.setters) named.emplace_back(setter);
  }
  sort_distinct(named);
  return {sources, named};
}

FileUses::FileUses(const Scope& scope, const Reach& file, Setters& setters) : mentions_(file.source->facts.mentions) {
  const auto is_declared = [&](std::string_view name) {
    return scope.vocabulary().declares(name.substr(0, name.find('.')));
  };
  const auto is_named_setter = [&](std::string_view function) {
    return std::ranges::any_of(file.audiences,
                               [&](const Audience* audience) { return has(audience->setters, function); });
  };
  uses_ = setters.uses(*file.source, is_declared, is_named_setter);
  for (const host::Mention& mention : mentions_) is_declared_.push_back(is_declared(file.source->name(mention)));
}

bool FileUses::has_company(size_t mention) const {
  if (uses_[mention].is_likely || mentions_[mention].among_uniforms) return true;
  // In a data file, each word has all kinds of neighbors.
  const host::Mention::Form form = mentions_[mention].form;
  if (form == host::Mention::Form::word) return false;
  size_t declared = 0;
  for (size_t i = mention - std::min(mention, neighbors_asked); i <= mention + neighbors_asked && i < mentions_.size();
       ++i)
    declared += i != mention && is_declared_[i] && mentions_[i].form == form ? 1U : 0U;
  return declared >= neighbors_asked;
}

}  // namespace shadertool::application
