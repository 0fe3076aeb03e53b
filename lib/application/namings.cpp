#include "application/namings.hpp"

#include "application/file_uses.hpp"
#include "application/spelling.hpp"
#include "base/text.hpp"
#include "host/mentions.hpp"

namespace shadertool::application {
namespace {

using Form = host::Mention::Form;

bool is_shorthand(const Span& key) {
  const std::string& text = key.file->text();
  const size_t before = key.offset == 0 ? std::string::npos : text.find_last_not_of(" \t\r\n", key.offset - 1);
  const size_t after = text.find_first_not_of(" \t\r\n", key.offset + key.length);
  return before < text.size() && text[before] != '.' && after < text.size() && text[after] != ':' && text[after] != '=';
}

/// Where the mention spells one of its steps. A variable in an index may have the same name.
std::optional<Span> place_of_step(Span rest, std::string_view word) {
  while (auto found = rest.find_word(word)) {
    const std::string_view before = rest.text().substr(0, found->offset - rest.offset);
    if (before.rfind('[') + 1 <= before.rfind(']') + 1) return found;
    rest = {rest.file, found->offset + word.size(), rest.length - before.size() - word.size()};
  }
  return std::nullopt;
}

bool goes_to_output_call(const Source& source, size_t mention) {
  return std::ranges::any_of(source.facts.passings, [&](const host::Passing& passing) {
    return passing.mention == mention && has_part(source.text(passing.callee), "fragdata feedbackvaryings");
  });
}

/// Empty if it does not have the word.
std::optional<Naming> naming_in(const Source& source, const host::Mention& mention, std::string_view word) {
  const std::string_view name = source.name(mention);
  if (!contains(name, word) && !has_wildcard(name)) return std::nullopt;
  const Span whole = source.span(mention.place);
  if (mention.form == Form::constant) {
    const Span end{whole.file, whole.offset + whole.length - word.size(), word.size()};
    return name == word ? std::optional(Naming{std::string(name), 0, end}) : std::nullopt;
  }
  const std::vector<std::string_view> steps = split(name, '.');
  const auto step = std::ranges::find_if(steps, [&](std::string_view any) {
    return any == word || (has_wildcard(any) && std::ranges::any_of(any, is_letter) && can_spell(any, word));
  });
  if (step == steps.end()) return std::nullopt;
  const auto place = *step == word ? place_of_step(whole, word) : std::nullopt;
  return Naming{.name = std::string(name),
                .step = static_cast<size_t>(step - steps.begin()),
                .span = place.value_or(whole),
                .is_pieced = !place,
                .is_code = mention.form != Form::string,
                .is_shorthand = mention.form == Form::key && is_shorthand(whole)};
}

}  // namespace

std::vector<Naming> namings_of(const Scope& scope, std::string_view word) {
  Setters setters = setters_of(scope);
  std::vector<Naming> namings;
  for (const Reach& file : scope.files()) {
    std::optional<FileUses> uses;
    const std::vector<host::Mention>& mentions = file.source->facts.mentions;
    for (size_t index = 0; index < mentions.size(); ++index) {
      auto naming = naming_in(*file.source, mentions[index], word);
      if (!naming) continue;
      if (!uses) uses.emplace(scope, file, setters);
      const host::Mention& mention = mentions[index];
      naming->is_for_output = goes_to_output_call(*file.source, index);
      const bool is_sure = mention.form == Form::constant || uses->lookup(index) || mention.among_uniforms ||
                           host::has_uniform_prefix(naming->name) || naming->is_for_output;
      naming->certainty = is_sure ? Certainty::sure : uses->has_company(index) ? Certainty::company : Certainty::none;
      naming->lookup = uses->lookup(index);
      naming->shaders = file.subjects();
      namings.push_back(std::move(*naming));
    }
  }
  return namings;
}

}  // namespace shadertool::application
