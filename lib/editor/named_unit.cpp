#include "editor/named_unit.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::editor {
namespace {

constexpr int longest_chain = 64;
/// In tokens.
constexpr size_t longest_operand = 512;
constexpr size_t longest_spelling = 400;

bool is_same_structure(const Symbol* a, const Symbol* b) {
  return a == b || (a != nullptr && b != nullptr && !a->name.empty() && a->name == b->name);
}

}  // namespace

bool is_same(const Symbol& a, const Symbol& b) {
  return a.name == b.name && a.scope == b.scope && is_same_structure(a.owner, b.owner);
}

bool is_shared_by_name(const Symbol& symbol) {
  using enum SymbolKind;
  // Each stage names the instance of a block as it likes.
  const bool is_instance = symbol.kind != block && symbol.structure != nullptr && symbol.structure->kind == block;
  return !is_instance && has(std::array{uniform, attribute, varying, output, structure, block, member}, symbol.kind);
}

NamedUnit::NamedUnit(std::string text, AssembledUnit assembled, bool is_whole)
    : text_(std::move(text)),
      assembled_(std::move(assembled)),
      is_whole_(is_whole),
      tokens_(lex::tokenize(text_)),
      declarations_(read_declarations(tokens_, assembled_.stage)) {
  for (const Symbol& symbol : symbols()) by_name_[symbol.name].push_back(&symbol);
}

std::span<const Symbol* const> NamedUnit::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : std::span<const Symbol* const>();
}

size_t NamedUnit::tokens_before(size_t offset) const {
  return static_cast<size_t>(std::ranges::lower_bound(tokens_, offset, {}, &lex::Token::offset) - tokens_.begin());
}

bool NamedUnit::is_name(size_t token) const {
  if (token >= tokens_.size() || !tokens_[token].is_identifier()) return false;
  const bool names_directive = token > 0 && tokens_[token - 1] == "#" && tokens_[token - 1].starts_line;
  return !names_directive && !std::ranges::binary_search(declarations_.inert_words, tokens_[token].offset);
}

std::optional<size_t> NamedUnit::name_at(size_t offset) const {
  const size_t count = tokens_before(offset + 1);
  for (const size_t token : {count - 1, count - 2}) {
    if (is_name(token) && offset <= tokens_[token].end()) return token;
  }
  return std::nullopt;
}

bool NamedUnit::is_visible(const Symbol& symbol, size_t offset) const {
  // A variable's own value still sees the outer one of its name.
  const bool is_declared = offset > (symbol.kind == SymbolKind::function ? symbol.offset : symbol.declarator.end - 1);
  return symbol.scope && declarations_.scopes[*symbol.scope].holds(offset) && is_declared;
}

const Symbol* NamedUnit::look_up(std::string_view name, size_t offset) const {
  const Symbol* innermost = nullptr;
  const Symbol* later = nullptr;
  const auto start_of = [&](const Symbol* symbol) { return declarations_.scopes[*symbol->scope].begin; };
  for (const Symbol* symbol : named(name)) {
    if (is_visible(*symbol, offset) && (innermost == nullptr || start_of(symbol) > start_of(innermost)))
      innermost = symbol;
    if (symbol->is_global() && later == nullptr) later = symbol;
  }
  // A macro's body may name what is declared further down.
  return innermost != nullptr ? innermost : later;
}

const Symbol* NamedUnit::member_of(const Symbol* structure, std::string_view name) const {
  for (const Symbol* symbol : named(name)) {
    if (structure != nullptr && is_same_structure(symbol->owner, structure)) return symbol;
  }
  return nullptr;
}

std::optional<size_t> NamedUnit::name_before(size_t dot) const {
  const size_t first = dot - std::min(dot, longest_operand);
  for (size_t end = dot; end-- > first;) {
    if (tokens_[end].is_identifier()) return end;
    if (tokens_[end] != "]" && tokens_[end] != ")") break;
    size_t open = end;
    for (int depth = 1; depth > 0 && open > first && tokens_[open] != ";";) {
      const lex::Token& sign = tokens_[--open];
      depth += sign == "]" || sign == ")" ? 1 : sign == "[" || sign == "(" ? -1 : 0;
    }
    const bool only_groups =
        tokens_[end] == ")" && (open == 0 || !tokens_[open - 1].is_identifier() || tokens_[open - 1] == "return");
    if (!only_groups) end = open;
  }
  return std::nullopt;
}

const Symbol* NamedUnit::resolve(size_t token, int depth) const {
  const lex::Token& word = tokens_[token];
  for (const Symbol* symbol : named(word.text)) {
    if (symbol->offset == word.offset) return symbol;
  }
  if (!follows_dot(token)) return look_up(word.text, word.offset);
  const auto operand = depth < longest_chain ? name_before(token - 1) : std::nullopt;
  const Symbol* holder = operand ? resolve(*operand, depth + 1) : nullptr;
  return holder != nullptr ? member_of(holder->structure, word.text) : nullptr;
}

const Symbol* NamedUnit::resolve_path(std::string_view path, size_t step) const {
  const std::vector<std::string_view> steps = split(path, '.');
  const Symbol* symbol = look_up(root_name(steps.front()), std::string_view::npos - 1);
  const auto is_named_outside = [](SymbolKind kind) {
    using enum SymbolKind;
    return kind == uniform || kind == attribute || kind == varying || kind == output || kind == block || kind == member;
  };
  if (symbol == nullptr || !symbol->is_global() || !is_named_outside(symbol->kind)) return nullptr;
  for (size_t i = 1; i <= step && symbol != nullptr; ++i) symbol = member_of(symbol->structure, root_name(steps.at(i)));
  return symbol;
}

std::string NamedUnit::spelling(const Symbol& symbol) const {
  std::string line;
  for (const Stretch part : {symbol.specifier, symbol.declarator}) {
    for (size_t i = tokens_before(part.begin), first = i; i < tokens_.size() && tokens_[i].offset < part.end; ++i) {
      if (tokens_[i].in_directive != tokens_[first].in_directive) continue;
      if (line.size() > longest_spelling) return line + " ...";
      if (!line.empty() && (i == first || tokens_[i - 1].end() < tokens_[i].offset)) line += ' ';
      line += tokens_[i].text;
    }
  }
  return line;
}

std::string NamedUnit::comments(const Symbol& symbol) const {
  const size_t first = tokens_before(symbol.specifier.begin);
  const size_t gap = first > 0 ? tokens_[first - 1].end() : 0;
  const std::vector<std::string_view> lines = split(text().substr(gap, symbol.specifier.begin - gap), '\n');
  std::string found;
  // The first line is the rest of the one before, and the last the declaration's own.
  for (size_t i = first > 0 ? 1 : 0; i + 1 < lines.size(); ++i)
    found = trim(lines[i]).empty() ? "" : fmt::format("{}{}\n", found, trim(lines[i]));
  const size_t next = tokens_before(symbol.declarator.end);
  if (next < tokens_.size() && tokens_[next] == ";") {
    const std::string_view rest = text().substr(tokens_[next].end());
    if (const std::string_view behind = trim(rest.substr(0, rest.find('\n'))); behind.starts_with("//"))
      found.append(behind).push_back('\n');
  }
  return found;
}

}  // namespace shadertool::editor
