#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shadertool {

/// A word that the language gives one stage.
struct BuiltinName {
  enum class Kind : std::uint8_t { keyword, type, variable, function };

  std::string name;
  Kind kind{};
  /// A variable's type, or a function's if all its overloads agree.
  std::string type;
  /// A line for the variable, or for each overload.
  std::vector<std::string> declarations;
  /// Of a variable that is a struct or a block.
  std::vector<BuiltinName> members;

  void serialize(auto& archive) { archive(name, kind, type, declarations, members); }
};

using BuiltinNames = std::vector<BuiltinName>;

}  // namespace shadertool
