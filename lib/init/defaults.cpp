#include "init/defaults.hpp"

#include <map>
#include <set>
#include <utility>

#include "base/ranges.hpp"

namespace shadertool::init {
namespace {

void share_application(Manifest& manifest) {
  Application& shared = manifest.defaults.application;
  std::map<std::filesystem::path, size_t> users;
  for (ShaderEntry& shader : manifest.shaders) {
    append(shared.setters, std::exchange(shader.settings.application.setters, {}));
    for (const FileRef& source : shader.settings.application.sources) {
      if (++users[source.path] == manifest.shaders.size()) shared.sources.push_back(source);
    }
  }
  sort_distinct(shared.setters);
  for (ShaderEntry& shader : manifest.shaders)
    std::erase_if(shader.settings.application.sources,
                  [&](const FileRef& source) { return users[source.path] == manifest.shaders.size(); });
}

template <class Value>
void share_if_equal(Manifest& manifest, std::optional<Value> Settings::*setting, const auto& key_of) {
  const std::optional<Value> first = manifest.shaders.front().settings.*setting;
  const auto is_same = [&](const ShaderEntry& shader) {
    return shader.settings.*setting && key_of(*(shader.settings.*setting)) == key_of(*first);
  };
  if (!first || !std::ranges::all_of(manifest.shaders, is_same)) return;
  manifest.defaults.*setting = first;
  for (ShaderEntry& shader : manifest.shaders) (shader.settings.*setting).reset();
}

/// A placeholder does no harm to a text that lacks it.
void share_placeholders(Manifest& manifest) {
  std::map<std::string, std::multiset<std::string>> values_of;
  for (const ShaderEntry& shader : manifest.shaders) {
    for (const Placeholder& placeholder : shader.settings.placeholders)
      values_of[placeholder.name].insert(placeholder.value);
  }
  for (const auto& [name, values] : values_of) {
    if (values.size() > 1 && *values.begin() == *values.rbegin())
      manifest.defaults.placeholders.push_back({name, *values.begin()});
  }
  for (ShaderEntry& shader : manifest.shaders)
    std::erase_if(shader.settings.placeholders, [&](const Placeholder& own) {
      return find_named(manifest.defaults.placeholders, own.name) != nullptr;
    });
}

void share_guesses(Manifest& manifest) {
  for (const std::string& guess : std::vector(manifest.shaders.front().guesses)) {
    if (!std::ranges::all_of(manifest.shaders, [&](const ShaderEntry& shader) { return has(shader.guesses, guess); }))
      continue;
    manifest.guesses.push_back(guess);
    for (ShaderEntry& shader : manifest.shaders) std::erase(shader.guesses, guess);
  }
}

}  // namespace

void share_settings(Manifest& manifest) {
  if (manifest.shaders.size() < 2) return;
  share_if_equal(manifest, &Settings::engine, [](const FileRef& engine) { return engine.path; });
  share_if_equal(manifest, &Settings::glsl_version, [](const Located<Language>& language) { return language.value; });
  share_placeholders(manifest);
  share_application(manifest);
  share_guesses(manifest);
}

}  // namespace shadertool::init
