#pragma once

#include <set>

#include "outcome/outcome.hpp"
#include "rules/uniform_binding.hpp"

namespace shadertool::rules {

/// Cross-checks one shader's manifest entries against what its programs declare.
class UniformCheck {
 public:
  explicit UniformCheck(const Shader& shader);

  /// The faults that show in one program, which must build.
  Findings check(const Program& program);
  /// The faults that only all programs together can show. Call it once each of them has been checked.
  [[nodiscard]] Findings check_across_programs() const;

 private:
  struct Seen {
    std::optional<Span> declaration;
    bool active = false;
    std::string why_unknown;
    std::optional<Replacement> meant_member;
    /// A declaration of that name that lacks `uniform`.
    std::optional<Span> plain_global;
  };

  const Shader& shader_;
  /// One for each entry.
  std::vector<Seen> seen_;
  /// The declared uniforms that have no entry, which an unknown entry was probably meant for.
  std::map<std::string, Span> unlisted_;
};

/// Types and sizes of the entries that name something.
Findings check_entries(const Program& program, const std::vector<Binding>& bindings);

/// Uniforms that the program reads and nothing sets.
Findings check_unset(const Shader& shader, const Program& program, const UniformScope& scope);

/// Entries that would set those uniforms, in all of the shader's programs that build: auto uniforms where name and
/// type make that plain, and else runtime ones. With `declaration`, only those for the uniform that is declared there.
std::vector<UniformEntry> missing_entries(const Shader& shader, const Span& declaration = {});

Findings check_sampler_units(const Shader& shader, const Program& program, const UniformScope& scope,
                             const std::vector<Binding>& bindings);

}  // namespace shadertool::rules
