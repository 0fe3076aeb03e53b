#pragma once

#include <map>
#include <set>
#include <string>

#include "translate/request.hpp"

namespace shadertool::translate {

/// The names of a program that an application or another stage can see.
struct VisibleNames {
  std::set<std::string> globals;
  std::set<std::string> members;
};

/// GLSL for Vulkan has keywords that SPIRV-Cross does not know as such.
bool is_vulkan_keyword(std::string_view name);

/// SPIRV-Cross renames what any version of GLSL has a use for, stage by stage, and misses some. Given its `draft`, this
/// says what those names are to be in all stages: the user's own, unless `language` or the code needs that.
std::map<std::string, std::string> choose_names(const Translation& draft, const VisibleNames& visible,
                                                Language language);

}  // namespace shadertool::translate
