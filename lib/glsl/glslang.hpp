#pragma once

#include <glslang/MachineIndependent/ParseHelper.h>
#include <glslang/MachineIndependent/localintermediate.h>

#include <string>
#include <string_view>

#include "model/interface.hpp"

/// Conversions between glslang's values and the model's. Only this folder includes it.
namespace shadertool::glsl {

inline std::string_view view(const glslang::TString& text) { return {text.data(), text.size()}; }
inline glslang::TString pooled(std::string_view text) { return {text.data(), text.size()}; }

EShLanguage to_glslang(Stage stage);
EProfile profile_of(Language language);

/// "paint" for the mangled "paint(vf4;".
inline std::string_view function_name(std::string_view mangled) { return mangled.substr(0, mangled.find('(')); }

/// The type as GLSL spells it, without qualifiers or array sizes.
std::string type_name(const glslang::TType& type);
/// With array sizes.
std::string spelling(const glslang::TType& type);

double as_number(const glslang::TConstUnion& constant);

struct Overloads {
  std::vector<const glslang::TFunction*> functions;
  bool are_builtin = false;
};

Overloads find_overloads(std::string_view name, glslang::TSymbolTable& scope);

/// glslang allocates trees and strings from a pool. All that is allocated while this lives is freed with it.
class PoolScope {
 public:
  PoolScope();
  PoolScope(const PoolScope&) = delete;
  PoolScope& operator=(const PoolScope&) = delete;
  ~PoolScope();
};

}  // namespace shadertool::glsl
