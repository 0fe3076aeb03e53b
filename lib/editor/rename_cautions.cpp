#include "editor/rename_cautions.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "host/syntax.hpp"

namespace shadertool::editor {
namespace {

using application::Naming;

/// Sorted by file and line, and each line once.
std::string lines_text(const std::vector<Span>& spans) {
  std::map<std::pair<std::string, size_t>, std::string> lines;
  for (const Span& span : spans) lines[{span.file->path(), span.begin().line}] = file_and_line(span);
  std::vector<std::string> all(lines.size());
  std::ranges::transform(lines, all.begin(), [](const auto& line) { return line.second; });
  return some_of(std::move(all));
}

/// "program." for the word in `program.tint`. Empty if it is no member.
std::string_view receiver_of(const Span& word) {
  const std::string_view before = std::string_view(word.file->text()).substr(0, word.offset);
  if (!before.ends_with('.')) return "";
  return {std::find_if_not(before.rbegin() + 1, before.rend(), is_word_part).base(), before.end()};
}

/// Code often keeps a location in a member of the same name. Where the name is code itself, any use of it may be meant.
std::vector<Span> words_left(const References& references, std::string_view name) {
  std::map<FilePtr, bool> is_code_in;
  std::set<std::pair<FilePtr, size_t>> renamed;
  for (const Naming& naming : references.namings) {
    is_code_in[naming.span.file] |= naming.is_code;
  }
  for (const Span& span : references.places(true, true)) renamed.emplace(span.file, span.offset);
  std::vector<Span> left(references.unsure_namings.size());
  std::ranges::transform(references.unsure_namings, left.begin(), &Naming::span);
  for (const auto& [file, is_code] : is_code_in) {
    const host::Syntax* syntax = host::syntax_of(file->path());
    for (const lex::Token& token : syntax != nullptr ? lex::tokenize(file->text()) : std::vector<lex::Token>{}) {
      const Span word{file, token.offset, name.size()};
      const bool is_looked_up = syntax->has(host::open_objects) && !receiver_of(word).empty();
      if (token == name && (is_code || is_looked_up) && !renamed.contains({file, token.offset})) left.push_back(word);
    }
  }
  return left;
}

bool lacks_a_naming(const References& references, const Outcome& outcome, std::string_view name) {
  std::set<size_t> named;
  for (const Naming& naming : references.namings) named.insert(naming.shaders.begin(), naming.shaders.end());
  return std::ranges::any_of(references.units, [&](const UnitUses& uses) {
    if (!uses.shader || uses.symbol == nullptr || uses.symbol->kind != SymbolKind::uniform ||
        named.contains(*uses.shader))
      return false;
    const UniformEntry* entry = outcome.shaders[*uses.shader].entry_for(name);
    return entry != nullptr && entry->source == UniformSource::runtime;
  });
}

}  // namespace

void check_application(const References& references, std::string_view before, std::string_view after) {
  for (const Naming& naming : references.namings) {
    if (naming.is_pieced)
      throw workspace::Refusal(
          fmt::format("the application puts '{}' together from pieces, at {}", before, file_and_line(naming.span)));
    const FilePtr& file = naming.span.file;
    const std::string member = fmt::format("{}{}", receiver_of(naming.span), after);
    if (const auto taken = member != after ? Span{file, 0, file->text().size()}.find_word(member) : std::nullopt)
      throw workspace::Refusal(fmt::format("the application has '{}' already, at {}", member, file_and_line(*taken)));
  }
}

std::vector<std::string> application_cautions(const References& references, const Outcome& outcome,
                                              std::string_view name) {
  std::vector<std::string> cautions;
  std::vector<Span> guessed;
  for (const Naming& naming : references.namings) {
    if (naming.certainty != application::Certainty::sure) guessed.push_back(naming.span);
  }
  if (!guessed.empty())
    cautions.push_back(
        fmt::format("changed '{}' at {} on a guess, since no setter is given it", name, lines_text(guessed)));
  if (const std::vector<Span> left = words_left(references, name); !left.empty())
    cautions.push_back(fmt::format("left '{}' as it is at {}, which may or may not be meant", name, lines_text(left)));
  if (lacks_a_naming(references, outcome, name))
    cautions.push_back(
        fmt::format("the application sets '{}', but no <source> spells it, so change that yourself", name));
  return cautions;
}

}  // namespace shadertool::editor
