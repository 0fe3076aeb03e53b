#pragma once

#include <span>
#include <unordered_map>

#include "application/setters.hpp"
#include "application/subject.hpp"

namespace shadertool::application {

/// Where declarations come from: a text, a shader's entry and programs, or the GLSL inside some sources. Sorted.
using Origins = std::vector<size_t>;

struct Declared {
  lex::Declaration declaration;
  size_t origin = 0;
  /// Null unless it stands in a shader's text.
  const source::GlslText* text = nullptr;

  [[nodiscard]] bool answers(Lookup lookup) const;
  /// Of one that has a text.
  [[nodiscard]] Span span() const;
};

/// The names that the shaders declare. It reads their text rather than their programs, so that it also knows the
/// branches that no variant builds, and the shaders that fail or were not selected.
class Vocabulary {
 public:
  /// `subjects` must outlive it.
  explicit Vocabulary(std::span<const Subject> subjects);

  [[nodiscard]] const Origins& origins_of(size_t subject) const { return origins_[subject]; }
  /// Whether any shader has the word at all, and whether any declares it as something to be named.
  [[nodiscard]] bool has_word(std::string_view word) const { return words_.contains(word); }
  [[nodiscard]] bool declares(std::string_view word) const;
  /// The first declaration of `word` in `origins` for which `fits` holds, or null.
  const Declared* find(std::string_view word, const Origins& origins,
                       const std::function<bool(const Declared&)>& fits) const;
  /// Those for which `declares` holds, sorted.
  [[nodiscard]] const std::vector<std::string_view>& declared_words() const { return declared_words_; }

 private:
  struct Word {
    /// By origin.
    std::vector<Declared> declarations;
    bool is_declared = false;
  };

  void add(const lex::Declaration& declaration, const source::GlslText* text = nullptr);
  void add_shader(const Shader& shader);
  void add_own_glsl(const Sources& sources);

  std::unordered_map<std::string_view, Word> words_;
  std::vector<std::string_view> declared_words_;
  std::vector<Origins> origins_;
  size_t origin_count_ = 0;
};

}  // namespace shadertool::application
