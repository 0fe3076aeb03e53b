#include "application/scope.hpp"

#include "base/ranges.hpp"

namespace shadertool::application {

std::vector<size_t> Reach::subjects() const {
  std::vector<size_t> all;
  for (const Audience* audience : audiences) append(all, audience->subjects);
  sort_distinct(all);
  return all;
}

Scope::Scope(std::span<const Subject> subjects)
    : subjects_(subjects), vocabulary_(subjects), indexes_(subjects.size()) {
  const auto is_wanted = [this](std::string_view word) { return vocabulary_.has_word(word); };
  std::unordered_map<const Sources*, Audience*> audience_of;
  std::unordered_map<const Source*, size_t> reach_of;
  for (size_t subject = 0; subject < subjects.size(); ++subject) {
    for (const Sources* sources : subjects[subject].sources) {
      Audience*& audience = audience_of[sources];
      if (audience == nullptr) {
        audience = &audiences_.emplace_back(Audience{.names = {*sources, is_wanted}});
        for (const Source* source : *sources) {
          const auto [known, is_new] = reach_of.try_emplace(source, files_.size());
          (is_new ? files_.emplace_back(Reach{source}) : files_[known->second]).audiences.push_back(audience);
        }
      }
      audience->subjects.push_back(subject);
      append(audience->origins, vocabulary_.origins_of(subject));
      for (const std::string& setter : subjects[subject].shader->entry.settings.application.setters)
        audience->setters.emplace_back(setter);
      indexes_[subject].push_back(&audience->names);
    }
  }
  for (Audience& audience : audiences_) {
    sort_distinct(audience.origins);
    sort_distinct(audience.setters);
  }
}

const Declared* Scope::declaration(const Reach& file, std::string_view word,
                                   const std::function<bool(const Declared&)>& fits) const {
  for (const Audience* audience : file.audiences) {
    if (const Declared* found = vocabulary_.find(word, audience->origins, fits)) return found;
  }
  return nullptr;
}

}  // namespace shadertool::application
