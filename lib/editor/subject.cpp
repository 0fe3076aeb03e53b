#include "editor/subject.hpp"

#include "base/text.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::editor {
namespace {

void add_steps(const std::string& path, Span rest, std::vector<ListedName>& names) {
  const std::vector<std::string_view> steps = split(path, '.');
  for (size_t step = 0; step < steps.size(); ++step) {
    const auto word = rest.find_word(root_name(steps[step]));
    if (!word) return;
    names.push_back({path, step, *word});
    const size_t end = word->offset + word->length;
    rest = {rest.file, end, rest.offset + rest.length - end};
  }
}

Span word_around(const Span& place) {
  const std::string& text = place.file->text();
  size_t begin = place.offset;
  size_t end = place.offset;
  while (begin > 0 && is_word_part(text[begin - 1])) --begin;
  while (end < text.size() && is_word_part(text[end])) ++end;
  return {place.file, begin, end - begin};
}

std::optional<Subject> declared_in(LiveCheck& live, size_t shader, const ListedName& name, Side side) {
  const auto has_the_word = [&](std::string_view text, const AssembledUnit& /*unit*/) {
    return contains(text, name.word.text());
  };
  for (const UnitPtr& unit : units_of(live.project(), shader, live.resources(), has_the_word)) {
    if (const Symbol* symbol = unit->resolve_path(name.path, name.step))
      return Subject{{unit, symbol->offset, &live.project(), shader}, symbol, name.word, side};
  }
  return std::nullopt;
}

std::optional<Subject> subject_outside_glsl(LiveCheck& live, const Span& place) {
  const Span word = word_around(place);
  if (word.length == 0) return std::nullopt;
  const std::filesystem::path path = live.real_path(place.file->path());
  const auto is_here = [&](const Span& span) {
    return live.real_path(span.file->path()) == path && span.touches({span.file, place.offset});
  };
  const std::deque<Shader>& shaders = live.project().outcome().shaders;
  bool is_manifest = false;
  for (size_t shader = 0; shader < shaders.size(); ++shader) {
    if (live.real_path(shaders[shader].manifest) != path) continue;
    is_manifest = true;
    for (const ListedName& name : listed_names(shaders[shader])) {
      if (auto subject = is_here(name.word) ? declared_in(live, shader, name, Side::manifest) : std::nullopt)
        return subject;
    }
  }
  if (is_manifest) return std::nullopt;
  for (const application::Naming& naming : live.project().namings_of(word.text())) {
    for (const size_t shader : is_here(naming.span) && !naming.is_pieced ? naming.shaders : std::vector<size_t>{}) {
      if (auto subject = declared_in(live, shader, {naming.name, naming.step, naming.span}, Side::application))
        return subject;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<ListedName> listed_names(const Shader& shader) {
  std::vector<ListedName> names;
  for (const UniformEntry& entry : shader.entry.uniforms) add_steps(entry.name.value, entry.name.span, names);
  for (const PreviewValue& value : shader.entry.settings.preview.values) add_steps(value.name, value.span, names);
  for (const PreviewImage& image : shader.entry.settings.preview.images) {
    // Such an image stands for a texture, whatever its sampler is called.
    const auto is_its_texture = [&](const UniformEntry& entry) { return entry.value.texture == image.name; };
    if (std::ranges::none_of(shader.entry.uniforms, is_its_texture)) add_steps(image.name, image.span, names);
  }
  return names;
}

std::optional<Subject> find_subject(LiveCheck& live, const Span& place) {
  auto cursor = find_cursor(live, place);
  if (!cursor) return subject_outside_glsl(live, place);
  const NamedUnit& unit = *cursor->unit;
  const auto token = unit.name_at(cursor->offset);
  if (!token) return std::nullopt;
  const lex::Token& word = unit.tokens()[*token];
  cursor->offset = word.offset;
  return Subject{*cursor, unit.resolve(*token), unit.span_of(word.offset, word.text.size())};
}

}  // namespace shadertool::editor
