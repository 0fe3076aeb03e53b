#include "application/vocabulary.hpp"

#include <utility>

#include "base/text.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::application {

using lex::Role;

bool Declared::answers(Lookup lookup) const {
  const Role role = declaration.role;
  if (role == Role::unexplained || lookup == Lookup::anything) return true;
  if (lookup == Lookup::attribute) return role == Role::input;
  return role == Role::block || (role == Role::uniform && lookup == Lookup::uniform);
}

Span Declared::span() const {
  const MappedText& mapped = text->mapped();
  return mapped.map()
      .locate(static_cast<size_t>(declaration.name.data() - mapped.text().data()), declaration.name.size())
      .span;
}

Vocabulary::Vocabulary(std::span<const Subject> subjects) : origins_(subjects.size()) {
  std::unordered_map<const void*, size_t> origin_of;
  for (size_t index = 0; index < subjects.size(); ++index) {
    const auto is_new_origin = [&](const void* key) {
      const auto [known, is_new] = origin_of.try_emplace(key, origin_count_);
      origins_[index].push_back(known->second);
      origin_count_ += is_new ? 1 : 0;
      return is_new;
    };
    const Subject& subject = subjects[index];
    if (is_new_origin(subject.shader)) add_shader(*subject.shader);
    for (const source::GlslText* text : subject.texts) {
      if (!is_new_origin(text)) continue;
      for (const lex::Declaration& declaration : text->declarations()) add(declaration, text);
    }
    for (const Sources* sources : subject.sources) {
      if (is_new_origin(sources)) add_own_glsl(*sources);
    }
    std::ranges::sort(origins_[index]);
  }
  std::ranges::sort(declared_words_);
}

void Vocabulary::add(const lex::Declaration& declaration, const source::GlslText* text) {
  Word& word = words_[declaration.name];
  word.declarations.push_back({declaration, origin_count_ - 1, text});
  if (declaration.role != Role::unexplained && declaration.role != Role::output &&
      !std::exchange(word.is_declared, true))
    declared_words_.push_back(declaration.name);
}

void Vocabulary::add_shader(const Shader& shader) {
  // The texts lack what the engine declares, and what a macro puts together. The entries have those that are used.
  for (const UniformEntry& entry : shader.entry.uniforms) {
    const std::vector<std::string_view> steps = split(entry.name.value, '.');
    for (size_t i = 0; i < steps.size(); ++i) {
      const std::string_view type = i + 1 == steps.size() ? std::string_view(entry.type.value) : "";
      add({steps[i].substr(0, steps[i].find('[')), type, i == 0 ? Role::uniform : Role::member});
    }
  }
  if (!shader.engine) return;
  for (const EngineUniform& uniform : shader.engine->uniforms)
    add({root_name(uniform.name), uniform.type, Role::uniform});
  for (const EngineAttribute& attribute : shader.engine->attributes) add({attribute.name, "", Role::input});
}

void Vocabulary::add_own_glsl(const Sources& sources) {
  for (const Source* source : sources) {
    for (const auto& [name, type, role] : source->facts.declarations)
      add({name.in(source->facts.pool), type.in(source->facts.pool), role});
  }
}

bool Vocabulary::declares(std::string_view word) const {
  const auto found = words_.find(word);
  return found != words_.end() && found->second.is_declared;
}

const Declared* Vocabulary::find(std::string_view word, const Origins& origins,
                                 const std::function<bool(const Declared&)>& fits) const {
  const auto found = words_.find(word);
  if (found == words_.end()) return nullptr;
  const std::vector<Declared>& all = found->second.declarations;
  auto declared = all.begin();
  // Each side skips ahead to the other, so the shorter one sets the cost.
  for (auto origin = origins.begin(); declared != all.end();) {
    origin = std::lower_bound(origin, origins.end(), declared->origin);
    if (origin == origins.end()) break;
    if (*origin != declared->origin) {
      declared = std::ranges::lower_bound(declared, all.end(), *origin, {}, &Declared::origin);
    } else if (fits(*declared++)) {
      return &*std::prev(declared);
    }
  }
  return nullptr;
}

}  // namespace shadertool::application
