#include "model/manifest.hpp"

#include "diag/text.hpp"

namespace shadertool {
namespace {

template <class Item>
void add_or_replace(std::vector<Item>& items, const std::vector<Item>& more) {
  for (const Item& item : more) {
    if (Item* known = find_named(items, item.name)) {
      *known = item;
    } else {
      items.push_back(item);
    }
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

void add_defines(std::vector<Define>& defines, const std::vector<Define>& more) { add_or_replace(defines, more); }

Settings overlay(const Settings& outer, const Settings& inner) {
  Settings settings = outer;
  prefer(settings.glsl_version, inner.glsl_version);
  prefer(settings.engine, inner.engine);
  prefer(settings.variants, inner.variants);
  prefer(settings.targets, inner.targets);
  prefer(settings.preview.mesh, inner.preview.mesh);
  prefer(settings.preview.scale, inner.preview.scale);
  prefer(settings.preview.time, inner.preview.time);
  if (!inner.preview.background.empty()) settings.preview.background = inner.preview.background;
  add_or_replace(settings.preview.images, inner.preview.images);
  add_defines(settings.defines, inner.defines);
  append(settings.allow, inner.allow);
  settings.include_dirs.insert(settings.include_dirs.begin(), inner.include_dirs.begin(), inner.include_dirs.end());
  return settings;
}

std::string_view name(UniformSource source) {
  constexpr std::array names{"constant", "auto", "runtime", "engine", "initializer", "none"};
  return names.at(static_cast<size_t>(source));
}

}  // namespace shadertool
