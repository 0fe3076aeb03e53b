#pragma once

#include "application/scope.hpp"

namespace shadertool::application {

/// The findings of the four `app-*` rules. Their `shaders` are indices of subjects.
Findings cross_check(const Scope& scope);

/// Where the application names each uniform, attribute and block of a shader's programs.
NamePlaces places_of_names(const Scope& scope, size_t subject);

}  // namespace shadertool::application
