#include "application/misspellings.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool::application {
namespace {

/// By evidence, for a `runtime_uniform` and for any other name.
bool is_near_enough(Slip slip, Evidence evidence, bool is_needed) {
  if (evidence == Evidence::lookup) return slip >= (is_needed ? Slip::loose : Slip::near);
  if (evidence == Evidence::company) return slip >= (is_needed ? Slip::near : Slip::typo);
  return is_needed && slip == Slip::typo;
}

std::string_view noun_of(lex::Role role) {
  return role == lex::Role::input    ? "attribute"
         : role == lex::Role::block  ? "block"
         : role == lex::Role::member ? "member"
                                     : "uniform";
}

}  // namespace

Span Suspect::span(const Source& source) const {
  const Span whole = source.span(mention->place);
  const size_t at = word.data() == source.name(*mention).data() ? whole.text().find(word) : whole.text().rfind(word);
  return at == std::string_view::npos ? whole : Span{whole.file, whole.offset + at, word.size()};
}

Misspellings::Misspellings(const Scope& scope) : scope_(scope) {
  std::vector<std::string_view> words;
  unnamed_.reserve(scope.subjects().size());
  for (size_t subject = 0; subject < scope.subjects().size(); ++subject) {
    for (const Unnamed& missing : unnamed_.emplace_back(find_unnamed(scope, subject)))
      append(words, split(missing.name, '.'));
  }
  sort_distinct(words);
  for (const std::string_view word : words) unnamed_words_.add(word);
  for (const std::string_view word : scope.vocabulary().declared_words()) declared_words_.add(word);
}

std::vector<std::string_view> Misspellings::guesses(std::string_view word) {
  std::vector<std::string_view> names = declared_words_.near(word);
  const std::vector<std::string_view>& all = scope_.vocabulary().declared_words();
  if (!suggester_) suggester_.emplace(std::vector<std::string>(all.begin(), all.end()));
  if (const auto closest = suggester_->closest(word); closest && !has(names, *closest))
    names.push_back(*std::ranges::lower_bound(all, *closest));
  std::erase_if(names, [&](std::string_view name) { return slip_between(word, name) == Slip::none; });
  std::stable_sort(names.begin(), names.end(), [&](std::string_view a, std::string_view b) {
    return slip_between(word, a) > slip_between(word, b);
  });
  return names;
}

const Declared* Misspellings::meant_in(size_t subject, const Source& source, const Suspect& suspect,
                                       std::string_view meant) {
  const std::string_view written = source.name(*suspect.mention);
  const auto step = static_cast<size_t>(suspect.word.data() - written.data());
  const Declared* declared =
      scope_.vocabulary().find(meant, scope_.vocabulary().origins_of(subject), [&](const Declared& any) {
        const lex::Role role = any.declaration.role;
        if (any.text == nullptr || role == lex::Role::unexplained || role == lex::Role::output) return false;
        return (step > 0 || any.answers(suspect.lookup)) &&
               (role != lex::Role::input || has(scope_.subjects()[subject].vertex_texts, any.text));
      });
  if (declared == nullptr) return nullptr;
  const std::string mended = std::string(written).replace(step, suspect.word.size(), meant);
  const Slip slip = slip_between(suspect.word, meant);
  bool is_needed = false;
  for (Unnamed& missing : unnamed_[subject]) {
    const bool would_name =
        can_spell(mended, missing.name) || (mended == meant && has(split(missing.name, '.'), meant));
    if (would_name && is_near_enough(slip, suspect.evidence, true)) is_needed = missing.is_explained = true;
  }
  const bool is_other =
      !has_wildcard(mended) && is_near_enough(slip, suspect.evidence, false) && scope_.find(subject, mended).empty();
  return is_needed || is_other ? declared : nullptr;
}

std::optional<Finding> Misspellings::check(const Reach& file, const Suspect& suspect) {
  const std::vector<std::string_view> candidates = suspect.evidence == Evidence::lookup ? guesses(suspect.word)
                                                   : suspect.evidence == Evidence::company
                                                       ? declared_words_.near(suspect.word)
                                                       : unnamed_words_.near(suspect.word);
  for (const std::string_view meant : candidates) {
    if (!is_near_enough(slip_between(suspect.word, meant), suspect.evidence, true)) continue;
    std::optional<Finding> finding;
    for (const size_t subject : file.subjects()) {
      const Declared* declared = meant_in(subject, *file.source, suspect, meant);
      if (declared == nullptr) continue;
      if (!finding) {
        finding = {
            Rule::app_misspelt_name,
            fmt::format("the shader has no {} '{}'", noun_of(declared->declaration.role), suspect.word),
            suspect.span(*file.source),
            {{fmt::format("'{}' is declared here, and the application never names it", meant), declared->span()}}};
        finding->suggest(suspect.word, std::string(meant));
      }
      finding->shaders.push_back(subject);
    }
    if (finding) return finding;
  }
  return std::nullopt;
}

}  // namespace shadertool::application
