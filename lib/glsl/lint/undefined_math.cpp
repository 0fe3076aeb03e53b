
#include <limits>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "glsl/lint/lints.hpp"
#include "glsl/lint/ranges.hpp"

namespace shadertool::glsl {
namespace {

using namespace glslang;

constexpr double unbounded = std::numeric_limits<double>::infinity();
/// A range that ends at the very edge of a domain, give or take rounding, is within it.
constexpr double slack = 1e-5;

struct Domain {
  std::string_view name;
  TOperator op;
  double low;
  double high;
  /// Whether its ends are outside it.
  bool open;
  std::string_view outside;
};

constexpr auto domains = std::to_array<Domain>({
    {"pow", EOpPow, 0, unbounded, false, "a negative base"},
    {"sqrt", EOpSqrt, 0, unbounded, false, "a negative number"},
    {"inversesqrt", EOpInverseSqrt, 0, unbounded, true, "zero and below"},
    {"log", EOpLog, 0, unbounded, true, "zero and below"},
    {"log2", EOpLog2, 0, unbounded, true, "zero and below"},
    {"asin", EOpAsin, -1, 1, false, "a number outside -1 to 1"},
    {"acos", EOpAcos, -1, 1, false, "a number outside -1 to 1"},
    {"acosh", EOpAcosh, 1, unbounded, false, "a number below 1"},
    {"atanh", EOpAtanh, -1, 1, true, "-1, 1 and beyond"},
});

std::string domain_problem(const Domain& domain, Range range) {
  const bool is_constant = range.low == range.high;
  const bool on_open_end = domain.open && is_constant && (range.low == domain.low || range.low == domain.high);
  if (range.low >= domain.low - slack && range.high <= domain.high + slack && !on_open_end) return "";
  return fmt::format("'{}' is undefined for {}, and this argument {} {:g}", domain.name, domain.outside,
                     is_constant ? "is" : "reaches", range.low < domain.low ? range.low : range.high);
}

std::string bounds_problem(std::string_view function, double low, double high) {
  if (function == "clamp")
    return low > high ? fmt::format("'clamp' is undefined with its minimum, {:g}, above its maximum, {:g}", low, high)
                      : "";
  return low >= high ? fmt::format("'smoothstep' is undefined unless its first edge, {:g}, is below its second, {:g}",
                                   low, high)
                     : "";
}

std::vector<double> components(TIntermNode* node) {
  std::vector<double> values;
  const TIntermConstantUnion* constant = node->getAsConstantUnion();
  for (int i = 0; constant != nullptr && i < constant->getConstArray().size(); ++i)
    values.push_back(as_number(constant->getConstArray()[static_cast<size_t>(i)]));
  return values;
}

class MathLint {
 public:
  MathLint(const ParsedUnit& unit, TIntermAggregate& function, Messages& messages)
      : unit_(unit), function_(function), messages_(messages) {}

  void visit(TIntermNode* node) {
    const std::vector<TIntermNode*> children = children_of(node);
    if (const TIntermOperator* call = node->getAsOperator()) check(*call, children);
    for (TIntermNode* child : children) visit(child);
  }

 private:
  void report(const TIntermOperator& call, std::string_view name, std::string problem) {
    if (!problem.empty())
      messages_.push_back({Rule::undefined_math, std::move(problem), unit_.call_place(call.getLoc(), name)});
  }

  void check(const TIntermOperator& call, const std::vector<TIntermNode*>& arguments) {
    if (call.getOp() == EOpClamp || call.getOp() == EOpSmoothStep) {
      const std::string_view name = call.getOp() == EOpClamp ? "clamp" : "smoothstep";
      const auto lows = components(arguments.at(call.getOp() == EOpClamp ? 1 : 0));
      const auto highs = components(arguments.at(call.getOp() == EOpClamp ? 2 : 1));
      std::string problem;
      for (size_t i = 0; i < std::min(lows.size(), highs.size()) && problem.empty(); ++i)
        problem = bounds_problem(name, lows[i], highs[i]);
      return report(call, name, std::move(problem));
    }
    const auto* domain = std::ranges::find(domains, call.getOp(), &Domain::op);
    if (domain == domains.end()) return;
    if (!ranges_) ranges_.emplace(function_);
    const auto constants = components(arguments.front());
    const auto range = constants.empty() ? ranges_->of(arguments.front())
                                         : Range{std::ranges::min(constants), std::ranges::max(constants)};
    if (range) report(call, domain->name, domain_problem(*domain, *range));
  }

  const ParsedUnit& unit_;
  TIntermAggregate& function_;
  Messages& messages_;
  std::optional<Ranges> ranges_;
};

/// A number or a global constant, perhaps with a minus. Moves `at` past it.
std::optional<double> read_constant(const ParsedUnit& unit, size_t& at) {
  const double sign = unit.tokens[at] == "-" ? -1 : 1;
  if (sign < 0) ++at;
  const std::string_view text = unit.tokens[at++].text;
  if (const auto number = parse_number<double>(text.substr(0, text.find_last_not_of("fF") + 1));
      number && !lex::is_identifier(text))
    return sign * *number;
  for (const Declaration& declaration : unit.declarations) {
    const TVariable& variable = *declaration.variable;
    const bool is_number =
        variable.getType().getQualifier().isFrontEndConstant() && variable.getConstArray().size() == 1;
    if (is_number && view(variable.getName()) == text) return sign * as_number(variable.getConstArray()[0]);
  }
  return std::nullopt;
}

/// Empty unless all arguments are plain constants.
std::vector<double> constant_arguments(const ParsedUnit& unit, size_t at) {
  std::vector<double> arguments;
  do {
    const auto argument = read_constant(unit, at);
    if (!argument) return {};
    arguments.push_back(*argument);
  } while (unit.tokens[at++] == ",");
  return unit.tokens[at - 1] == ")" ? arguments : std::vector<double>{};
}

}  // namespace

void lint_math(const ParsedUnit& unit, TIntermAggregate& function, Messages& messages) {
  MathLint(unit, function, messages).visit(&function);
}

void lint_folded_math(const ParsedUnit& unit, Messages& messages) {
  // Only tokens are left to read, so code under `#if`, which may be dead, is passed over.
  int conditionals = 0;
  for (size_t i = 0; i < unit.tokens.tokens().size(); ++i) {
    const lex::Token& token = unit.tokens[i];
    conditionals += unit.tokens.conditional_step(i);
    if (token.in_directive || conditionals > 0 || unit.tokens[i + 1] != "(") continue;
    const Domain* domain = find_named(domains, token.text);
    const bool has_bounds = token == "clamp" || token == "smoothstep";
    const auto arguments = domain != nullptr || has_bounds ? constant_arguments(unit, i + 2) : std::vector<double>{};
    std::string problem;
    if (domain != nullptr && !arguments.empty()) problem = domain_problem(*domain, {arguments[0], arguments[0]});
    if (has_bounds && arguments.size() == 3)
      problem = bounds_problem(token.text, arguments[token == "clamp" ? 1 : 0], arguments[token == "clamp" ? 2 : 1]);
    if (!problem.empty()) messages.push_back({Rule::undefined_math, std::move(problem), unit.place(i)});
  }
}

}  // namespace shadertool::glsl
