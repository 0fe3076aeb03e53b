#include "editor/hover.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "editor/subject.hpp"
#include "outcome/settings_text.hpp"

namespace shadertool::editor {
namespace {

constexpr size_t most_overloads_shown = 12;
constexpr size_t most_facts_shown = 8;

/// The member, at any depth, that is declared as `symbol` is.
const Member* find_member(const Type& type, const Symbol& symbol) {
  if (const Member* own = type.name == symbol.owner->name ? find_named(type.members, symbol.name) : nullptr) return own;
  for (const Member& member : type.members) {
    if (const Member* inner = find_member(member.type, symbol)) return inner;
  }
  return nullptr;
}

/// What one program says of the symbol.
std::vector<std::string> facts_in(const Shader& shader, const Program& program, const Symbol& symbol) {
  std::vector<std::string> facts;
  static const Interface unknown;
  const Interface& interface = program.build ? program.build->interface : unknown;
  for (const ProgramUniform& block : program_blocks(interface)) {
    const Variable& declared = *block.declaration;
    const std::string packing =
        declared.packing + (declared.packing.starts_with("std") ? "" : ", which each driver lays out its own way");
    const Member* member = symbol.owner != nullptr ? find_member(declared.type, symbol) : nullptr;
    if (member != nullptr && member->layout)
      facts.push_back(fmt::format("{} in {} ({})", describe_layout(*member), symbol.owner->name, packing));
    if (symbol.structure != nullptr && symbol.structure->name == declared.name)
      facts.push_back(fmt::format("{} ({}){}", counted(declared.block_size, "byte"), packing,
                                  block.binding ? fmt::format(", binding {}", *block.binding) : ""));
  }
  if (symbol.kind != SymbolKind::uniform || shader.is_loose()) return facts;
  // The entries hold while the program does not compile, too.
  for (const UniformEntry* entry : shader.entries_for(symbol.name))
    facts.push_back((entry->name.value == symbol.name ? "" : entry->name.value + " ") + describe_setting(*entry));
  for (const ProgramUniform& uniform : facts.empty() ? program_uniforms(interface) : std::vector<ProgramUniform>{}) {
    if (uniform.declaration->name == symbol.name)
      facts.push_back(uniform.active ? describe_setting(shader, program, uniform) : "unused");
  }
  return facts;
}

std::vector<size_t> shaders_of(LiveCheck& live, const Subject& subject) {
  if (!subject.cursor.shader) return {};
  if (subject.side == Side::manifest) return {*subject.cursor.shader};
  const Span declaration = subject.cursor.unit->span_of(subject.symbol->offset, 0);
  const Readers readers =
      live.readers_of(live.real_path((subject.side == Side::glsl ? subject.word : declaration).file->path()));
  return &readers.check == subject.cursor.check ? readers.shaders : std::vector{*subject.cursor.shader};
}

std::vector<std::string> facts_by_shader(const Outcome& outcome, const std::vector<size_t>& shaders,
                                         const Symbol& symbol) {
  std::map<std::string, std::vector<std::string>> names_by_fact;
  for (const size_t index : shaders) {
    const Shader& shader = outcome.shaders[index];
    std::vector<std::string> facts = facts_in(shader, {}, symbol);
    for (const Program& program : shader.programs) append(facts, facts_in(shader, program, symbol));
    sort_distinct(facts);
    if (facts.size() > 1) std::erase(facts, "unused");
    for (const std::string& fact : facts) names_by_fact[fact].push_back(fmt::format("'{}'", shader.entry.name.value));
  }
  std::vector<std::string> lines;
  for (const auto& [fact, names] : names_by_fact) {
    if (lines.size() == most_facts_shown) {
      lines.push_back(fmt::format("and {} more", names_by_fact.size() - most_facts_shown));
      break;
    }
    lines.push_back(names.size() == shaders.size() ? fact : fmt::format("{}, in {}", fact, some_of(names)));
  }
  return lines;
}

std::vector<std::string> application_lines(workspace::Check& check, const std::vector<size_t>& shaders,
                                           const Symbol& symbol) {
  std::vector<application::Naming> namings = check.namings_of(symbol.name);
  const std::set<size_t> wanted(shaders.begin(), shaders.end());
  std::erase_if(namings, [&](const application::Naming& naming) {
    return naming.step > 0 ||
           std::ranges::none_of(naming.shaders, [&](size_t shader) { return wanted.contains(shader); });
  });
  const auto is_plain = [](const application::Naming& naming) {
    return naming.certainty == application::Certainty::sure && !naming.is_pieced;
  };
  if (std::ranges::any_of(namings, is_plain)) std::erase_if(namings, std::not_fn(is_plain));
  std::vector<std::string> lines;
  for (const application::Naming& naming : std::span(namings).first(std::min(namings.size(), most_items_listed))) {
    constexpr size_t longest_excerpt = 100;
    const size_t line = naming.span.begin().line;
    lines.push_back(fmt::format("{}:{}: {}", naming.span.file->path(), line,
                                trim(naming.span.file->lines().line_text(line)).substr(0, longest_excerpt)));
  }
  if (namings.size() > lines.size())
    lines.push_back(fmt::format("and {} in the application", counted(namings.size() - lines.size(), "more place")));
  return lines;
}

std::string declarations_text(const NamedUnit& unit, const Symbol& wanted) {
  std::vector<std::string> lines;
  std::string comments;
  for (const Symbol& symbol : unit.symbols()) {
    if (!is_same(symbol, wanted) || lines.size() == most_overloads_shown) continue;
    if (comments.empty()) comments = unit.comments(symbol);
    if (std::string line = unit.spelling(symbol); !has(lines, line)) lines.push_back(std::move(line));
  }
  return comments + fmt::to_string(fmt::join(lines, "\n"));
}

std::optional<Hover> builtin_hover(LiveCheck& live, const Subject& subject) {
  const NamedUnit& unit = *subject.cursor.unit;
  const AssembledUnit& assembled = unit.assembled();
  const BuiltinName* builtin = find_named(live.quick_compiler().builtin_names(unit), subject.word.text());
  if (builtin == nullptr || builtin->declarations.empty() ||
      unit.follows_dot(unit.tokens_before(subject.cursor.offset)))
    return std::nullopt;
  const std::span<const std::string> all = builtin->declarations;
  std::string code = fmt::to_string(fmt::join(all.first(std::min(all.size(), most_overloads_shown)), "\n"));
  if (all.size() > most_overloads_shown) code += fmt::format("\n// and {} more", all.size() - most_overloads_shown);
  return Hover{subject.word, code, {"built into " + assembled.language.title()}};
}

}  // namespace

std::optional<Hover> hover(LiveCheck& live, const Span& place) {
  const auto subject = find_subject(live, place);
  if (!subject) return std::nullopt;
  if (subject->symbol == nullptr) return builtin_hover(live, *subject);
  const Symbol& symbol = *subject->symbol;
  Hover result{subject->word, declarations_text(*subject->cursor.unit, symbol)};
  using enum SymbolKind;
  if (!has(std::array{uniform, attribute, block, member}, symbol.kind)) return result;
  const std::vector<size_t> shaders = shaders_of(live, *subject);
  result.facts = facts_by_shader(subject->cursor.check->outcome(), shaders, symbol);
  if (symbol.is_global()) append(result.facts, application_lines(*subject->cursor.check, shaders, symbol));
  return result;
}

}  // namespace shadertool::editor
