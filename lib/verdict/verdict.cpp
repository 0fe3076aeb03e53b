#include "verdict/verdict.hpp"

#include <algorithm>

namespace shadertool {

bool DriverVerdict::accepted() const {
  return std::ranges::all_of(units, &Step::accepted) && (!link || link->accepted);
}

std::string DriverVerdict::first_error() const {
  std::vector<Step> steps = units;
  if (link) steps.push_back(*link);
  for (const Step& step : steps) {
    const auto error = std::ranges::find_if(step.log, &LogEntry::is_error);
    if (error != step.log.end()) return error->text;
  }
  return "";
}

}  // namespace shadertool
