#include "source/library.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace shadertool::source {
namespace {

/// C ends a string at its first NUL, and tutorials write one there by hand.
MappedText up_to_nul(const MappedText& text) {
  MappedText result;
  result.append(text, 0, text.text().find('\0'));
  return result;
}

/// Equal for two sets of defines that differ only in macros which the file cannot come to test.
std::string relevant_defines(const SourceFile& file, std::span<const Define> defines) {
  std::string values;
  for (const Define& define : defines) values.append(define.value).push_back(' ');
  std::string relevant;
  for (const Define& define : defines) {
    if (contains(file.text(), define.name) || contains(values, define.name))
      relevant += fmt::format("{} {}\n", define.name, define.value);
  }
  return relevant;
}

/// Where the tag before the file's name spells the variable.
std::optional<Span> variable_attribute(const FileRef& reference) {
  const Span& name = reference.span;
  const size_t start = name.file ? name.file->text().rfind('=', name.offset) : std::string::npos;
  return start < name.offset ? Span{name.file, start, name.offset - start}.find_word(reference.variable) : std::nullopt;
}

}  // namespace

Library::Entry& Library::entry_of(const FilePtr& file) {
  const auto known = entries_.find(file->path());
  if (known != entries_.end() && known->second.file == file) return known->second;
  if (known != entries_.end()) entries_.erase(known);
  Entry& entry = entries_[file->path()];
  entry.file = file;
  return entry;
}

const GlslText* Library::whole(const FilePtr& file, const InclusionPtr& inclusion, Findings& findings) {
  Entry& entry = entry_of(file);
  if (!entry.text && entry.faults.empty()) {
    if (auto decoded = decode_glsl(file, entry.faults)) entry.text.emplace(std::move(*decoded));
  }
  for (const Finding& fault : entry.faults)
    findings.push_back(Origin{fault.span, inclusion}.finding(fault.rule, fault.message));
  return entry.text ? &*entry.text : nullptr;
}

Library::Strings& Library::strings_of(Entry& entry, std::span<const Define> defines) {
  const auto [known, is_new] = entry.strings_by_defines.try_emplace(relevant_defines(*entry.file, defines));
  Strings& strings = known->second;
  if (is_new) {
    strings.all = host::find_strings(entry.file, defines);
    for (const host::String& string : strings.all) strings.by_name.try_emplace(string.name, &string);
  }
  return strings;
}

const host::String* Library::choose(const Strings& strings, const SourceFile& file, const FileRef& reference,
                                    Findings& findings) {
  const auto refuse = [&](const std::string& problem) {
    findings.push_back({Rule::missing_file, fmt::format("'{}' {}", file.path(), problem), reference.span});
    return nullptr;
  };
  if (!reference.variable.empty()) {
    if (const auto named = strings.by_name.find(reference.variable); named != strings.by_name.end())
      return named->second;
    if (strings.by_name.contains(reference.variable + "#2"))
      return refuse(
          fmt::format("has several strings named '{0}'; choose '{0}#1', '{0}#2' and so on", reference.variable));
    const auto guess = closest(reference.variable, names_of(strings.all));
    refuse(fmt::format("has no string named '{}'{}", reference.variable,
                       guess ? fmt::format("; did you mean '{}'?", *guess) : ""));
    if (const auto written = guess ? variable_attribute(reference) : std::nullopt)
      findings.back().fix = {*written, *guess};
    return nullptr;
  }
  std::vector<const host::String*> shaders;
  std::vector<std::string> names;
  const bool has_any_main = std::ranges::any_of(strings.all, &host::String::has_main);
  for (const host::String& string : strings.all) {
    if (!(has_any_main ? string.has_main() : string.has_function()) && strings.all.size() > 1) continue;
    shaders.push_back(&string);
    names.push_back(fmt::format("'{}'", string.name));
  }
  if (shaders.size() == 1) return shaders.front();
  if (shaders.empty())
    return refuse(R"(holds no string with a main function; name one with <file_name variable="...">)");
  return refuse(
      fmt::format(R"(holds several shaders; choose {} with <file_name variable="...">)", listed(names, "or")));
}

const GlslText* Library::named(const FilePtr& file, const FileRef& reference, std::span<const Define> defines,
                               Findings& findings) {
  Entry& entry = entry_of(file);
  if (is_utf16(file->text())) return whole(file, nullptr, findings);
  if (reference.variable.empty()) {
    if (!entry.is_host_code) entry.is_host_code = host::is_host_code(*file);
    if (!*entry.is_host_code) return whole(file, nullptr, findings);
  }
  Strings& strings = strings_of(entry, defines);
  const host::String* chosen = choose(strings, *file, reference, findings);
  if (chosen == nullptr) return nullptr;
  const auto known = strings.texts.find(chosen);
  return &(known != strings.texts.end()
               ? known
               : strings.texts.try_emplace(chosen, up_to_nul(chosen->text), chosen->holes).first)
              ->second;
}

const GlslText* Library::included(const FilePtr& file, const InclusionPtr& inclusion, Findings& findings) {
  const host::Syntax* syntax = host::syntax_of(file->path());
  const bool is_module = syntax != nullptr && syntax->has(host::regular_expressions);
  const GlslText* text =
      is_module ? named(file, {file->path(), inclusion->note.span}, {}, findings) : whole(file, inclusion, findings);
  entry_of(file).included = text;
  return text;
}

const GlslText* Library::find_included(const std::string& path) const {
  const auto found = entries_.find(path);
  return found != entries_.end() ? found->second.included : nullptr;
}

void Library::keep_only(const files::Stamps& paths) {
  std::erase_if(entries_, [&](const auto& entry) { return !paths.contains(entry.first); });
}

}  // namespace shadertool::source
