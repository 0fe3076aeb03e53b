#pragma once

#include "editor/subject.hpp"

namespace shadertool::editor {

/// The places in one unit that name a symbol.
struct UnitUses {
  UnitPtr unit;
  std::optional<size_t> shader;
  /// Null if the unit only uses the name, as in a branch that it does not take.
  const Symbol* symbol = nullptr;
  std::vector<size_t> tokens;
  /// Those that may name it too, depending on how a macro is used.
  std::vector<size_t> doubtful_tokens;
};

/// All that has to agree on one name: the units that share a file that has it, the stages of their programs, their
/// entries, the application, and the other shaders that the same words of the application serve.
struct References {
  std::vector<UnitUses> units;
  /// In manifests.
  std::vector<Span> listed;
  std::vector<application::Naming> namings;
  /// Strings of the same letters that nothing shows to be meant for a shader.
  std::vector<application::Naming> unsure_namings;

  /// Sorted, and each once. What an engine adds has no place.
  [[nodiscard]] std::vector<Span> places(bool with_declarations, bool with_uses) const;
};

/// `subject` has a symbol.
References find_references(LiveCheck& live, const Subject& subject);

/// Where the user's files spell a token. Empty for one that the engine or the tool adds.
std::optional<Span> written_at(const NamedUnit& unit, size_t token);

}  // namespace shadertool::editor
