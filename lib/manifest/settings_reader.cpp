#include "manifest/settings_reader.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "manifest/preview_reader.hpp"

namespace shadertool::manifest {
namespace {

/// A directive has to stay on one line, however the manifest wraps it.
std::string on_one_line(std::string_view text) { return fmt::to_string(fmt::join(split_words(text), " ")); }

VariantOption read_option(const Document& document, pugi::xml_node element) {
  using enum VariantOption::Kind;
  const std::string_view kind = element.name();
  const auto [text, span] = document.value(element);
  const auto add_values = [](VariantOption option, std::string_view values) {
    for (const std::string_view value : split(values, '|')) {
      if (!has(option.values, trim(value))) option.values.emplace_back(trim(value));
    }
    return option;
  };
  if (kind == "glsl_version") return add_values({"glsl_version", {}, span, language}, on_one_line(text));
  if (kind == "placeholder") {
    const Placeholder both = parse_placeholder(text);
    return add_values({both.name, {}, span, placeholder}, both.value);
  }
  if (kind == "one_of") {
    VariantOption option{"", {}, document.tag(element), one_of};
    for (const pugi::xml_node child : element.children("define")) {
      const std::string written = on_one_line(document.value(child).value);
      const Define define = parse_define(written);
      option.values.emplace_back(contains(written, "=") ? define.name + "=" + define.value : define.name);
    }
    return option;
  }
  const Define define = parse_define(on_one_line(text));
  VariantOption option{define.name, {}, span};
  if (!contains(text, "=")) option.values.emplace_back();
  return add_values(std::move(option), define.value);
}

Variants read_variants(const Document& document, pugi::xml_node list) {
  Variants variants{.covers_pairs = document.value(list.child("cover")).value == "pairs"};
  for (const pugi::xml_node element : list.children()) {
    if (std::string_view(element.name()) == "never") variants.never.push_back(document.value(element));
    if (!lists_word("option one_of placeholder glsl_version", element.name())) continue;
    VariantOption option = read_option(document, element);
    std::erase_if(variants.options, [&](const VariantOption& earlier) {
      return !earlier.name.empty() && earlier.name == option.name && earlier.kind == option.kind;
    });
    if (!option.values.empty()) variants.options.push_back(std::move(option));
  }
  return variants;
}

std::vector<const Target*> read_targets(const Document& document, pugi::xml_node list) {
  std::vector<const Target*> targets;
  for (const pugi::xml_node element : list.children("target")) {
    const Target* target = find_target(document.value(element).value);
    if (target != nullptr && !has(targets, target)) targets.push_back(target);
  }
  return targets;
}

Application read_application(const Document& document, pugi::xml_node element) {
  Application application;
  for (const pugi::xml_node source : element.children("source"))
    application.sources.push_back(read_file_ref(document, source));
  for (const pugi::xml_node setter : element.children("setter")) {
    std::string name = document.value(setter).value;
    name.erase(name.find_last_not_of(":()") + 1);
    application.setters.push_back(name.substr(name.find_last_of(":.>") + 1));
  }
  return application;
}

}  // namespace

Settings read_settings(const Document& document, pugi::xml_node parent) {
  Settings settings;
  const auto version = document.value(parent.child("glsl_version"));
  if (const auto language = parse_language(version.value)) settings.glsl_version = {*language, version.span};
  if (const pugi::xml_node engine = parent.child("engine"))
    settings.engine = read_name_or_file(document, engine, ".xml");
  for (const pugi::xml_node element : parent.child("allow").children("rule")) {
    if (const auto rule = find_rule(document.value(element).value)) settings.allow.push_back(*rule);
  }
  for (const pugi::xml_node element : parent.child("include_dirs").children("dir")) {
    settings.include_dirs.push_back(read_file_ref(document, element));
  }
  settings.defines = read_defines(document, parent.child("defines"));
  if (const pugi::xml_node list = parent.child("variants")) settings.variants = read_variants(document, list);
  if (const pugi::xml_node list = parent.child("targets")) settings.targets = read_targets(document, list);
  if (const pugi::xml_node preview = parent.child("preview")) settings.preview = read_preview(document, preview);
  settings.include_directive = read_include_directive(document, parent);
  settings.placeholders = read_placeholders(document, parent);
  for (const pugi::xml_node element : parent.child("ignore").children("path"))
    settings.ignore.push_back(read_file_ref(document, element));
  settings.application = read_application(document, parent.child("application"));
  return settings;
}

FileRef read_name_or_file(const Document& document, pugi::xml_node element, std::string_view extension) {
  const auto [text, span] = document.value(element);
  return lowercase(text).ends_with(extension) ? read_file_ref(document, element) : FileRef{text, span};
}

FileRef read_file_ref(const Document& document, pugi::xml_node element) {
  const auto [text, span] = document.value(element);
  const auto folder = std::filesystem::path(document.file()->path()).parent_path();
  return {folder / replace_all(text, "\\", "/"), span, std::string(trim(element.attribute("variable").value()))};
}

std::optional<std::string> read_include_directive(const Document& document, pugi::xml_node parent) {
  const std::string words = on_one_line(replace_all(document.value(parent.child("include_directive")).value, "#", ""));
  return words.empty() ? std::nullopt : std::optional(words);
}

std::vector<Placeholder> read_placeholders(const Document& document, pugi::xml_node parent) {
  std::vector<Placeholder> written;
  for (const pugi::xml_node element : parent.child("placeholders").children("placeholder")) {
    const auto [text, span] = document.value(element);
    written.push_back(parse_placeholder(text, span));
  }
  std::vector<Placeholder> placeholders;
  add_defines(placeholders, written);
  return placeholders;
}

std::vector<Define> read_defines(const Document& document, pugi::xml_node list) {
  std::vector<Define> written;
  for (const pugi::xml_node element : list.children("define")) {
    const auto [text, span] = document.value(element);
    written.push_back(parse_define(on_one_line(text), span));
  }
  std::vector<Define> defines;
  add_defines(defines, written);
  return defines;
}

}  // namespace shadertool::manifest
