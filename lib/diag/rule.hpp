#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace shadertool {

enum class Severity : std::uint8_t { error, warning };

enum class Rule : std::uint8_t {
  xml_syntax,
  schema,
  duplicate_shader,
  duplicate_uniform,
  uniform_values,
  auto_parameter,
  missing_file,
  outside_project,
  source_encoding,
  glsl_compile,
  glsl_link,
  non_portable,
  limit_exceeded,
  compiler_crash,
  driver_failed,
  internal_error,
  not_checked,
  unlisted_file,
  unbuilt_branch,
  unknown_uniform,
  unset_uniform,
  unset_sampler,
  inactive_uniform,
  uniform_type,
  uniform_size,
  partial_array,
  sampler_unit,
  app_misspelt_name,
  app_unknown_name,
  app_unset_uniform,
  app_uniform_type,
  image_source,
  render_blank,
  render_nan,
  render_failed,
  render_mismatch,
  target_version,
  target_restriction,
  optional_feature,
  resource_limit,
  es2_restriction,
  uninitialized_read,
  missing_return,
  unwritten_output,
  divergent_derivative,
  index_out_of_range,
  integer_division,
  mediump_range,
  mediump_time,
  undefined_math,
  translate_failed,
  translate_changed,
};

struct RuleInfo {
  Rule rule;
  std::string_view name;
  Severity severity;
  std::string_view summary;
  std::string_view explanation;
  std::string_view fix;
};

/// The one source of `explain`, SARIF's rule list and docs/rules.md, in the order of `Rule`.
std::span<const RuleInfo> rule_catalogue();
const RuleInfo& info(Rule rule);
std::optional<Rule> find_rule(std::string_view name);
std::string_view name(Severity severity);

inline bool is_error(Rule rule) { return info(rule).severity == Severity::error; }

}  // namespace shadertool
