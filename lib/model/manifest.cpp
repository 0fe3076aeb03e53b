#include "model/manifest.hpp"

#include <unordered_map>

#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

template <class Item>
void add_or_replace(std::vector<Item>& items, const std::vector<Item>& more) {
  if (more.empty()) return;
  std::unordered_map<std::string, size_t> index_of;
  for (size_t i = 0; i < items.size(); ++i) index_of.try_emplace(items[i].name, i);
  for (const Item& item : more) {
    const auto [known, is_new] = index_of.try_emplace(item.name, items.size());
    (is_new ? items.emplace_back() : items[known->second]) = item;
  }
}

template <class Value>
void prefer(std::optional<Value>& setting, const std::optional<Value>& own) {
  if (own) setting = own;
}

}  // namespace

Define parse_define(std::string_view text, Span span) {
  const size_t equals = text.find('=');
  const std::string_view value = equals == std::string_view::npos ? "1" : trim(text.substr(equals + 1));
  return {std::string(trim(text.substr(0, equals))), std::string(value), std::move(span)};
}

Placeholder parse_placeholder(std::string_view text, Span span) {
  const size_t equals = std::min(text.find('='), text.size());
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(std::min(equals + 1, text.size())))),
          std::move(span)};
}

std::string VariantOption::label(size_t value) const {
  if (!values[value] || kind == Kind::one_of || kind == Kind::language) return values[value].value_or("");
  return values.front() ? name + "=" + *values[value] : name;
}

std::vector<const FileRef*> Preview::files() const {
  std::vector<const FileRef*> all;
  if (mesh_file() != nullptr) all.push_back(mesh_file());
  for (const PreviewImage& image : images) {
    if (image.file) all.push_back(&*image.file);
  }
  return all;
}

void add_defines(std::vector<Define>& defines, const std::vector<Define>& more) { add_or_replace(defines, more); }

Settings overlay(const Settings& outer, const Settings& inner) {
  Settings settings = outer;
  prefer(settings.glsl_version, inner.glsl_version);
  prefer(settings.engine, inner.engine);
  prefer(settings.include_directive, inner.include_directive);
  add_defines(settings.placeholders, inner.placeholders);
  append(settings.ignore, inner.ignore);
  prefer(settings.variants, inner.variants);
  prefer(settings.targets, inner.targets);
  prefer(settings.preview.mesh, inner.preview.mesh);
  prefer(settings.preview.scale, inner.preview.scale);
  prefer(settings.preview.zoom, inner.preview.zoom);
  prefer(settings.preview.time, inner.preview.time);
  if (!inner.preview.background.empty()) settings.preview.background = inner.preview.background;
  prefer(settings.preview.alpha, inner.preview.alpha);
  append(settings.preview.values, inner.preview.values);
  add_or_replace(settings.preview.images, inner.preview.images);
  add_defines(settings.defines, inner.defines);
  append(settings.allow, inner.allow);
  append(settings.application.sources, inner.application.sources);
  append(settings.application.setters, inner.application.setters);
  settings.include_dirs.insert(settings.include_dirs.begin(), inner.include_dirs.begin(), inner.include_dirs.end());
  return settings;
}

std::string_view name(UniformSource source) {
  constexpr std::array names{"constant", "auto", "runtime", "engine", "initializer", "none"};
  return names.at(static_cast<size_t>(source));
}

}  // namespace shadertool
