#pragma once

#include <cstdint>
#include <map>

#include "model/interface.hpp"
#include "model/manifest.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::rules {

/// What the name of a manifest entry refers to in one program.
struct Binding {
  enum class Kind : std::uint8_t { unknown, past_the_end, found };

  const UniformEntry* entry = nullptr;
  Kind kind = Kind::unknown;
  /// For an unknown name, the end of a message that says why. For an index past the end, the array's name.
  std::string detail;
  /// The name without the index of the first element that it sets.
  UniformPath path;
  size_t first = 0;
  const Type* type = nullptr;
  std::optional<size_t> array_size;
  Place place;
  bool active = false;
  /// For an unknown member, the one that was likely meant.
  std::optional<Replacement> guess;

  /// How many elements it sets. An entry that does not say sets all, or the one that its name picks.
  [[nodiscard]] size_t count() const;
};

/// Looks up names among the uniforms and blocks of one program, whose interface must outlive it.
class UniformScope {
 public:
  explicit UniformScope(const Interface& interface);

  [[nodiscard]] const std::vector<ProgramUniform>& uniforms() const { return uniforms_; }
  [[nodiscard]] Binding bind(const UniformEntry& entry) const;

 private:
  [[nodiscard]] Binding bind_in_block(const UniformEntry& entry, const UniformPath& path) const;

  std::vector<ProgramUniform> uniforms_;
  std::vector<ProgramUniform> blocks_;
  std::map<std::string_view, const ProgramUniform*> by_name_;
  /// For each variable that is no uniform, the first stage that has it.
  std::map<std::string_view, Stage> stage_of_other_;
};

}  // namespace shadertool::rules
