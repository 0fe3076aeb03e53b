#pragma once

#include "host/facts.hpp"

namespace shadertool::host {

/// The text with spaces in place of what the usual data formats take as comments.
std::string without_comments(std::string_view text);

/// Adds each different word of a file in no known language, at its first place.
void add_data_words(std::string_view text, Facts& facts);

}  // namespace shadertool::host
