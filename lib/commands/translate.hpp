#pragma once

#include "outcome/outcome.hpp"
#include "translate/request.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {

struct TranslateOptions {
  std::filesystem::path folder;
  OutputLanguage language{};
};

/// Validates, and writes each variant of each shader that builds in another language. Throws rather than replace
/// a file that it has read, or did not write.
Outcome translate(workspace::Options options, const TranslateOptions& translate_options);

}  // namespace shadertool::commands
