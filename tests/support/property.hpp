#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace shadertool::test {

/// Checks a RapidCheck property from a fixed seed, so that a failure can be repeated.
template <class Property>
void expect_property(int trials, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = trials;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace shadertool::test
