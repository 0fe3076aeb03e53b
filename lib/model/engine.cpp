#include "model/engine.hpp"

#include <fnmatch.h>

#include "base/text.hpp"

namespace shadertool {

bool EngineUniform::names(const std::string& uniform) const {
  const size_t wildcard = name.find_first_of("*#");
  if (wildcard == std::string::npos) return name == uniform;
  return uniform.compare(0, wildcard, name, 0, wildcard) == 0 &&
         ::fnmatch(replace_all(name, "#", "+([0-9])").c_str(), uniform.c_str(), FNM_EXTMATCH) == 0;
}

}  // namespace shadertool
