#pragma once

#include "model/outcome.hpp"
#include "model/translation.hpp"
#include "pipeline/options.hpp"

namespace shadertool::pipeline {

struct TranslateOptions {
  std::filesystem::path folder;
  OutputLanguage language{};
};

/// Validates, and writes each variant of each shader that builds in another language. Throws rather than replace
/// a file that it has read, or did not write.
Outcome translate(const Options& options, const TranslateOptions& translate_options);

}  // namespace shadertool::pipeline
