#pragma once

#include "diag/mapped_text.hpp"
#include "lex/outline.hpp"
#include "model/language.hpp"

namespace shadertool::source {

struct VersionLine {
  /// Empty if there is no such language.
  std::optional<Language> language;
  /// From the `#` to the end of the directive's last token.
  size_t begin = 0;
  size_t end = 0;
  bool follows_code = false;
  /// Why a driver would refuse it where it stands.
  std::optional<Finding> misplacement;
};

/// The text's `#version` directive, if it has one. Adds a finding if it names no language.
std::optional<VersionLine> find_version(const MappedText& text, Findings& findings);

/// What code says about its language when nothing else does.
class LanguageClues {
 public:
  void add(const lex::Outline& outline);
  [[nodiscard]] Language language() const;
  /// Completes "checked as GLSL 1.10, because ...".
  [[nodiscard]] std::string reason() const;

 private:
  std::string fixed_function_;
  std::string es_;
};

}  // namespace shadertool::source
