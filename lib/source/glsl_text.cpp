#include "source/glsl_text.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "source/placeholders.hpp"

namespace shadertool::source {

GlslText::GlslText(MappedText text, std::vector<host::Hole> holes)
    : text_(std::move(text)),
      holes_(std::move(holes)),
      may_need_resolving_(contains(text_.text(), "include") || contains(text_.text(), "line") ||
                          contains(text_.text(), "__LINE__") || contains(text_.text(), "endif")) {}

const GlslText& GlslText::filled(std::span<const Placeholder> placeholders) const {
  std::vector<const Placeholder*> present;
  std::string key;
  for (const Placeholder& placeholder : placeholders) {
    if (placeholder.name.empty() || !contains(text_.text(), placeholder.name)) continue;
    present.push_back(&placeholder);
    key += fmt::format("{}={}:{}", placeholder.name, placeholder.value.size(), placeholder.value);
  }
  if (present.empty()) return *this;
  std::unique_ptr<GlslText>& known = filled_[key];
  if (!known) {
    std::vector<host::Hole> left = holes_;
    std::erase_if(left, [&](const host::Hole& hole) { return find_named(placeholders, hole.placeholder) != nullptr; });
    known = std::make_unique<GlslText>(fill_placeholders(text_, std::move(present)), std::move(left));
  }
  return *known;
}

const std::optional<VersionLine>& GlslText::version(Findings& findings) const {
  if (!version_) {
    Version& found = version_.emplace(Version{});
    found.line = find_version(text_, found.faults);
  }
  append(findings, version_->faults);
  return version_->line;
}

const lex::Outline& GlslText::outline() const {
  return outline_ ? *outline_ : outline_.emplace(lex::outline_of(text_.text()));
}

std::span<const lex::Token> GlslText::tokens() const {
  return tokens_ ? *tokens_ : tokens_.emplace(lex::tokenize(text_.text()));
}

const std::vector<lex::Declaration>& GlslText::declarations() const {
  return declarations_ ? *declarations_ : declarations_.emplace(lex::find_declarations(text_.text()));
}

std::optional<MappedText> decode_glsl(const FilePtr& file, Findings& findings) {
  std::string_view text = file->text();
  const Origin start{{file}};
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
  result.append_verbatim({file, skipped, text.size() - skipped});
  return result;
}

}  // namespace shadertool::source
