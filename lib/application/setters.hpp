#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "application/source.hpp"

namespace shadertool::application {

/// What a call takes a name for.
enum class Lookup : std::uint8_t { uniform, attribute, block, anything };

/// A function that sets or looks up what a shader declares, by its name.
struct Setter {
  Lookup lookup{};
  /// A bit for each argument that is such a name.
  std::uint32_t arguments = UINT32_MAX;
  /// Whether other libraries have functions of its name too, such as `send` or `setInt`.
  bool is_ambiguous = false;
  /// Whether it may take other strings beside the name, such as a type.
  bool takes_other_strings = false;
  /// The file that defines it, if it is the application's own.
  const Source* definition = nullptr;
};

/// What the calls of a file make of one of its mentions.
struct Use {
  /// Set if a call surely takes it as a name.
  std::optional<Lookup> lookup;
  /// Whether one may.
  bool is_likely = false;
};

/// Knows the setters of GL, WebGL and the usual wrappers, and finds the functions that pass a name on to those.
class Setters {
 public:
  /// `sources` must outlive it, and so must `named`, the functions that any `<setter>` names.
  Setters(const Sources& sources, const std::vector<std::string_view>& named);

  /// Null if there is no setter of this name.
  const Setter* find(std::string_view function);

  /// One for each mention. `is_declared` tells whether any shader has a name, and `is_named` whether a `<setter>`
  /// that holds for this file names a function.
  std::vector<Use> uses(const Source& source, const std::function<bool(std::string_view)>& is_declared,
                        const std::function<bool(std::string_view)>& is_named = {});

 private:
  /// True if that adds to what is known.
  bool follow(const Source& source, const host::Forwarding& forwarding, const std::vector<std::string_view>& named);

  std::unordered_map<std::string_view, std::optional<Setter>> by_name_;
};

}  // namespace shadertool::application
