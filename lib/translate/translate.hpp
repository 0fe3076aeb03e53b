#pragma once

#include "translate/request.hpp"

namespace shadertool::translate {

/// Writes a program that builds in another language, with a stand-in for a stage that it leaves out. It leaves the
/// result's interface empty. Runs glslang, so call it in a worker.
Translation translate(const TranslateRequest& request);

/// The language of GLSL output.
Language glsl_language(OutputLanguage language);

}  // namespace shadertool::translate
