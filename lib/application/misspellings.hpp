#pragma once

#include "application/spelling.hpp"
#include "application/unset.hpp"
#include "base/suggest.hpp"

namespace shadertool::application {

/// How much speaks for a mention being meant as a name in a shader.
enum class Evidence : std::uint8_t {
  /// It is a string, a key or a word like any other.
  none,
  /// It stands among such names, or in a call that may take one.
  company,
  lookup,
};

/// A word of a mention that the shaders do not have.
struct Suspect {
  const host::Mention* mention = nullptr;
  /// The mention's name, or one step of it.
  std::string_view word;
  Evidence evidence{};
  Lookup lookup = Lookup::anything;

  /// The word itself if the file spells it out, and else the whole mention.
  [[nodiscard]] Span span(const Source& source) const;
};

/// Tells which suspects are a slip for a name that the application has nowhere right. The less speaks for a word being
/// a name, and the less a shader needs that name, the nearer it has to be.
class Misspellings {
 public:
  /// `scope` must outlive it.
  explicit Misspellings(const Scope& scope);

  /// Whether a word without any evidence can be one at all.
  [[nodiscard]] bool has_unnamed() const { return !unnamed_words_.empty(); }
  /// `app-misspelt-name`, if that is what it is.
  std::optional<Finding> check(const Reach& file, const Suspect& suspect);
  /// The declared names that a looked-up word may have been meant as, likeliest first.
  std::vector<std::string_view> guesses(std::string_view word);
  /// With those marked that `check` has explained so far.
  [[nodiscard]] const std::vector<Unnamed>& unnamed(size_t subject) const { return unnamed_[subject]; }

 private:
  /// The declaration that the suspect is a slip for in this shader, or null.
  const Declared* meant_in(size_t subject, const Source& source, const Suspect& suspect, std::string_view meant);

  const Scope& scope_;
  std::vector<std::vector<Unnamed>> unnamed_;
  NearNames unnamed_words_;
  NearNames declared_words_;
  std::optional<Suggester> suggester_;
};

}  // namespace shadertool::application
