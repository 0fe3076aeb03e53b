#pragma once

#include "changes/comparison.hpp"
#include "report/formats.hpp"

/// A comparison as bytes.
namespace shadertool::report {

std::string changes_text(const changes::Comparison& comparison, const Style& style);
std::string changes_json(const changes::Comparison& comparison, const Style& style);
/// For a pull request. It stays within the length that a comment may have there.
std::string changes_markdown(const changes::Comparison& comparison, const Style& style);
/// The pictures side by side, as HTML for their folder.
std::string changes_page(const changes::Comparison& comparison);

}  // namespace shadertool::report
