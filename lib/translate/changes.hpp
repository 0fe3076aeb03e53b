#pragma once

#include "model/translation.hpp"

namespace shadertool::translate {

/// A `translate-changed` for each thing that an application which ran the original has to do differently.
Messages list_changes(const TranslateRequest& request, const Translation& translation);

}  // namespace shadertool::translate
