#include "editor/outline.hpp"

#include "editor/units.hpp"
#include "outcome/settings_text.hpp"

namespace shadertool::editor {
namespace {

Span joined(const Span& a, const Span& b) {
  const size_t begin = std::min(a.offset, b.offset);
  return {a.file, begin, std::max(a.offset + a.length, b.offset + b.length) - begin};
}

std::vector<OutlineItem> outline_of_glsl(const NamedUnit& unit) {
  std::vector<OutlineItem> items;
  std::map<const Symbol*, size_t> index_of;
  for (const Symbol& symbol : unit.symbols()) {
    const auto owner = index_of.find(symbol.owner);
    if (symbol.name.empty() || (!symbol.is_global() && owner == index_of.end())) continue;
    const Span word = unit.span_of(symbol.offset, symbol.name.size());
    const size_t begin = symbol.body_end || symbol.kind == SymbolKind::macro ? symbol.specifier.begin : symbol.offset;
    OutlineItem item{std::string(symbol.name), symbol.kind, unit.spelling(symbol), word,
                     joined(word, unit.span_of(begin, symbol.body_end.value_or(symbol.declarator.end) - begin))};
    if (owner == index_of.end()) {
      index_of[&symbol] = items.size();
      items.push_back(std::move(item));
    } else {
      items[owner->second].whole = joined(items[owner->second].whole, item.whole);
      items[owner->second].children.push_back(std::move(item));
    }
  }
  std::ranges::sort(items, {}, [](const OutlineItem& item) { return item.word.offset; });
  return items;
}

OutlineItem outline_of_entry(const ShaderEntry& entry) {
  OutlineItem item{entry.name.value, std::nullopt, "", entry.name.span, entry.name.span};
  for (const UniformEntry& uniform : entry.uniforms) {
    const Span& word = uniform.name.span;
    item.children.push_back({uniform.name.value, SymbolKind::uniform, describe_setting(uniform), word, word});
    item.whole = joined(item.whole, word);
  }
  return item;
}

}  // namespace

std::vector<OutlineItem> outline_of(LiveCheck& live, const FilePtr& file) {
  const std::filesystem::path path = live.real_path(file->path());
  if (const UnitPtr unit = live.is_glsl(path) ? unit_of_file(file) : nullptr) return outline_of_glsl(*unit);
  std::vector<OutlineItem> items;
  for (const Shader& shader : live.project().outcome().shaders) {
    if (!shader.entry.name.value.empty() && live.real_path(shader.manifest) == path)
      items.push_back(outline_of_entry(shader.entry));
  }
  return items;
}

}  // namespace shadertool::editor
