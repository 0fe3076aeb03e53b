#include "editor/completion.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "editor/units.hpp"
#include "model/basic_type.hpp"

namespace shadertool::editor {
namespace {

bool is_in_comment(const NamedUnit& unit, size_t offset) {
  const size_t count = unit.tokens_before(offset);
  const size_t gap = count > 0 ? unit.tokens()[count - 1].end() : 0;
  if (gap >= offset) return false;
  // A token in the cursor's place shows whether the lexer would see one there.
  return lex::tokenize(std::string(unit.text().substr(gap, offset - gap)) + " x").empty();
}

class Completer {
 public:
  Completer(const NamedUnit& unit, const BuiltinNames& builtins) : unit_(unit), builtins_(builtins) {}

  std::vector<Completion> names_at(size_t offset) && {
    for (auto symbol = unit_.symbols().rbegin(); symbol != unit_.symbols().rend(); ++symbol) {
      const bool is_tools_own = symbol->name.starts_with("shadertool_");
      if (unit_.is_visible(*symbol, offset) && symbol->kind != SymbolKind::block && !is_tools_own &&
          symbol->name != "main")
        add(*symbol);
    }
    for (const BuiltinName& builtin : builtins_) add(builtin);
    return std::move(found_);
  }

  std::vector<Completion> members_behind(size_t dot) && {
    const auto operand = unit_.name_before(dot);
    if (!operand) return {};
    const Symbol* holder = unit_.resolve(*operand);
    const BuiltinName* builtin = holder == nullptr ? builtin_at(*operand) : nullptr;
    for (const Symbol& symbol : unit_.symbols()) {
      if (holder != nullptr && unit_.member_of(holder->structure, symbol.name) == &symbol) add(symbol);
    }
    for (const BuiltinName& member : builtin != nullptr ? builtin->members : BuiltinNames{}) add(member);
    if (!found_.empty()) return std::move(found_);
    const std::string_view word = unit_.tokens()[*operand].text;
    const auto type = parse_basic_type(holder != nullptr                              ? holder->type
                                       : builtin != nullptr && !builtin->type.empty() ? builtin->type
                                                                                      : word);
    // What is left is a swizzle, or a function whose type follows its arguments.
    const size_t rows = type ? type->rows : holder == nullptr && unit_.follows_dot(*operand) ? word.size() : 4;
    if (rows > 1 && rows <= 4 && (!type || type->columns == 1 || unit_.tokens()[dot - 1] == "]")) add_swizzles(rows);
    return std::move(found_);
  }

 private:
  [[nodiscard]] const BuiltinName* builtin_at(size_t token) const {
    const std::string_view word = unit_.tokens()[token].text;
    if (!unit_.follows_dot(token)) return find_named(builtins_, word);
    const auto operand = unit_.name_before(token - 1);
    const BuiltinName* holder = operand ? find_named(builtins_, unit_.tokens()[*operand].text) : nullptr;
    return holder != nullptr ? find_named(holder->members, word) : nullptr;
  }

  void add(const Symbol& symbol) {
    if (!symbol.name.empty() && seen_.emplace(symbol.name).second)
      found_.push_back({std::string(symbol.name), symbol.kind, unit_.spelling(symbol)});
  }

  void add(const BuiltinName& builtin) {
    if (!seen_.insert(builtin.name).second) return;
    const std::vector<std::string>& all = builtin.declarations;
    found_.push_back({builtin.name, builtin.kind,
                      all.size() > 1 ? fmt::format("{}, and {} more", all.front(), all.size() - 1)
                      : all.empty()  ? ""
                                     : all.front()});
  }

  /// The single components, and the runs from the first.
  void add_swizzles(size_t rows) {
    for (const std::string_view letters : {"xyzw", "rgba", "stpq"}) {
      for (size_t i = 0; i < rows; ++i) found_.push_back({std::string(letters.substr(i, 1)), SymbolKind::member});
      for (size_t count = 2; count <= rows; ++count)
        found_.push_back({std::string(letters.substr(0, count)), SymbolKind::member});
    }
  }

  const NamedUnit& unit_;
  const BuiltinNames& builtins_;
  std::set<std::string> seen_;
  std::vector<Completion> found_;
};

}  // namespace

std::vector<Completion> complete(LiveCheck& live, const Span& place) {
  const auto cursor = find_cursor(live, place);
  if (!cursor || is_in_comment(*cursor->unit, cursor->offset)) return {};
  const NamedUnit& unit = *cursor->unit;
  size_t before = unit.tokens_before(cursor->offset);
  if (before > 0 && unit.tokens()[before - 1].end() >= cursor->offset) {
    const lex::Token& typed = unit.tokens()[before - 1];
    if (typed.kind != lex::Kind::punctuation && !unit.is_name(--before)) return {};
  }
  Completer completer(unit, live.quick_compiler().builtin_names(unit));
  return unit.follows_dot(before) ? std::move(completer).members_behind(before - 1)
                                  : std::move(completer).names_at(cursor->offset);
}

}  // namespace shadertool::editor
