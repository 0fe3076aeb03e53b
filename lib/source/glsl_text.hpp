#pragma once

#include <map>

#include "diag/mapped_text.hpp"
#include "host/strings.hpp"
#include "lex/declarations.hpp"
#include "lex/outline.hpp"
#include "source/version.hpp"

namespace shadertool::source {

/// A file's GLSL, or a string's, with all that follows from it alone. Each fact is worked out once, when first needed.
class GlslText {
 public:
  explicit GlslText(MappedText text, std::vector<host::Hole> holes = {});
  GlslText(const GlslText&) = delete;
  GlslText& operator=(const GlslText&) = delete;
  ~GlslText() = default;

  [[nodiscard]] const MappedText& mapped() const { return text_; }
  /// The parts of a host file's string that are still unknown.
  [[nodiscard]] const std::vector<host::Hole>& holes() const { return holes_; }
  /// With the placeholders replaced. It lasts as long as this.
  [[nodiscard]] const GlslText& filled(std::span<const Placeholder> placeholders) const;
  /// Adds a finding if the `#version` names no language.
  const std::optional<VersionLine>& version(Findings& findings) const;
  /// False if it surely has no `#include`, `#if`, `#line` or `__LINE__`, which is known without reading its tokens.
  [[nodiscard]] bool may_need_resolving() const { return may_need_resolving_; }
  [[nodiscard]] const lex::Outline& outline() const;
  [[nodiscard]] std::span<const lex::Token> tokens() const;
  [[nodiscard]] const std::vector<lex::Declaration>& declarations() const;

 private:
  struct Version {
    std::optional<VersionLine> line;
    Findings faults;
  };

  MappedText text_;
  std::vector<host::Hole> holes_;
  bool may_need_resolving_;
  /// By the placeholders that it has, and their values.
  mutable std::map<std::string, std::unique_ptr<GlslText>> filled_;
  mutable std::optional<Version> version_;
  mutable std::optional<lex::Outline> outline_;
  mutable std::optional<std::vector<lex::Token>> tokens_;
  mutable std::optional<std::vector<lex::Declaration>> declarations_;
};

/// The text of a GLSL file. Past a BOM, which is a finding, it goes on. Empty, after a finding, if it is not text.
std::optional<MappedText> decode_glsl(const FilePtr& file, Findings& findings);

}  // namespace shadertool::source
