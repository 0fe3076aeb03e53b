#pragma once

#include <deque>

#include "application/name_index.hpp"
#include "application/vocabulary.hpp"

namespace shadertool::application {

/// The shaders that share one `<source>`.
struct Audience {
  /// Indices, in order.
  std::vector<size_t> subjects;
  Origins origins;
  /// The functions that their `<setter>`s name.
  std::vector<std::string_view> setters;
  NameIndex names;
};

/// A file, with the shaders that it is a source of.
struct Reach {
  const Source* source = nullptr;
  std::vector<const Audience*> audiences;

  /// Sorted.
  [[nodiscard]] std::vector<size_t> subjects() const;
};

/// Which files count for which shaders, and what each side names.
class Scope {
 public:
  /// `subjects` must outlive it.
  explicit Scope(std::span<const Subject> subjects);

  [[nodiscard]] std::span<const Subject> subjects() const { return subjects_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  /// Each file once.
  [[nodiscard]] const std::vector<Reach>& files() const { return files_; }

  /// As `find_name`, among the sources of one shader.
  [[nodiscard]] std::vector<Occurrence> find(size_t subject, const std::string& name, size_t most = 1) const {
    return find_name(indexes_[subject], name, most);
  }
  /// As `Vocabulary::find`, among the shaders that have the file as a source.
  const Declared* declaration(const Reach& file, std::string_view word,
                              const std::function<bool(const Declared&)>& fits) const;

 private:
  std::span<const Subject> subjects_;
  Vocabulary vocabulary_;
  std::deque<Audience> audiences_;
  std::vector<Reach> files_;
  std::vector<std::vector<const NameIndex*>> indexes_;
};

}  // namespace shadertool::application
