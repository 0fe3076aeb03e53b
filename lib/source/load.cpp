#include "source/load.hpp"

#include <fmt/core.h>

#include "diag/suggest.hpp"
#include "diag/text.hpp"
#include "source/host_strings.hpp"

namespace shadertool::source {
namespace {

bool is_utf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  const auto is_zero = [&](size_t index) { return text[index] == '\0'; };
  return text.size() >= 4 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3);
}

/// C ends a string at its first NUL, and tutorials write one there by hand.
MappedText up_to_nul(const MappedText& text) {
  MappedText result;
  result.append(text, 0, text.text().find('\0'));
  return result;
}

const HostString* choose_string(const std::vector<HostString>& strings, const SourceFile& file,
                                const FileRef& reference, Findings& findings) {
  const auto refuse = [&](const std::string& problem) {
    findings.push_back({Rule::missing_file, fmt::format("'{}' {}", file.path(), problem), reference.span});
    return nullptr;
  };
  if (!reference.variable.empty()) {
    const HostString* named = find_named(strings, reference.variable);
    if (named != nullptr) return named;
    if (find_named(strings, reference.variable + "#2") != nullptr)
      return refuse(
          fmt::format("has several strings named '{0}'; choose '{0}#1', '{0}#2' and so on", reference.variable));
    return refuse(fmt::format("has no string named '{}'{}", reference.variable,
                              did_you_mean(reference.variable, names_of(strings))));
  }
  std::vector<const HostString*> shaders;
  std::vector<std::string> names;
  for (const HostString& string : strings) {
    if (!string.has_main() && strings.size() > 1) continue;
    shaders.push_back(&string);
    names.push_back(fmt::format("'{}'", string.name));
  }
  if (shaders.size() == 1) return shaders.front();
  if (shaders.empty())
    return refuse(R"(holds no string with a main function; name one with <file_name variable="...">)");
  return refuse(
      fmt::format(R"(holds several shaders; choose {} with <file_name variable="...">)", listed(names, "or")));
}

}  // namespace

std::optional<MappedText> decode_glsl(const FilePtr& file, const ProvenancePtr& provenance, Findings& findings) {
  std::string_view text = file->text();
  const Origin start{{file}, provenance};
  if (is_utf16(text)) {
    findings.push_back(start.finding(
        Rule::source_encoding, "the file is saved as UTF-16, which drivers refuse; save it as UTF-8 without a BOM"));
    return std::nullopt;
  }
  while (text.ends_with('\0')) text.remove_suffix(1);
  if (text.find('\0') != std::string_view::npos) {
    const bool is_spirv = text.starts_with("\x03\x02\x23\x07");
    findings.push_back(start.finding(Rule::glsl_compile, fmt::format("this seems to be {}, not GLSL",
                                                                     is_spirv ? "compiled SPIR-V" : "a binary file")));
    return std::nullopt;
  }
  const size_t skipped = text.starts_with(utf8_bom) ? utf8_bom.size() : 0;
  if (skipped > 0) {
    findings.push_back(start.finding(Rule::source_encoding,
                                     "the file starts with a BOM, which drivers refuse; save it as UTF-8 without one"));
  }
  MappedText result;
  result.append_verbatim({file, skipped, text.size() - skipped}, provenance);
  return result;
}

std::optional<MappedText> extract_glsl(const FilePtr& file, const FileRef& reference, std::span<const Define> defines,
                                       Findings& findings) {
  if (is_utf16(file->text()) || (reference.variable.empty() && !is_host_code(*file)))
    return decode_glsl(file, nullptr, findings);
  const std::vector<HostString> strings = host_strings(file, defines);
  const HostString* chosen = choose_string(strings, *file, reference, findings);
  if (chosen == nullptr) return std::nullopt;
  if (const auto& hole = chosen->hole) {
    findings.push_back({Rule::glsl_compile, "the shader's text is incomplete, since " + hole->value, hole->span});
    return std::nullopt;
  }
  return up_to_nul(chosen->text);
}

}  // namespace shadertool::source
