#include "glsl/lint/ranges.hpp"

#include <cmath>
#include <numbers>

#include "glsl/lint/parts.hpp"

namespace shadertool::glsl {
namespace {

using namespace glslang;

constexpr int deepest_search = 12;

bool is_wave(TIntermNode* node) {
  return node->getAsUnaryNode() != nullptr &&
         (node->getAsUnaryNode()->getOp() == EOpSin || node->getAsUnaryNode()->getOp() == EOpCos);
}

bool is_product(TOperator op) { return op == EOpMul || op == EOpVectorTimesScalar; }

/// The value of a constant whose components are all the same.
std::optional<double> uniform_constant(TIntermNode* node) {
  const TIntermConstantUnion* constant = node->getAsConstantUnion();
  if (constant == nullptr || constant->isMatrix() || constant->getConstArray().empty()) return std::nullopt;
  const TConstUnionArray& values = constant->getConstArray();
  for (size_t i = 1; i < static_cast<size_t>(values.size()); ++i) {
    if (as_number(values[i]) != as_number(values[0])) return std::nullopt;
  }
  return as_number(values[0]);
}

/// The product of the constant factors of an expression.
double constant_factor(TIntermNode* node) {
  if (const auto constant = uniform_constant(node)) return *constant;
  const TIntermBinary* binary = node->getAsBinaryNode();
  if (binary != nullptr && is_product(binary->getOp()))
    return constant_factor(binary->getLeft()) * constant_factor(binary->getRight());
  return binary != nullptr && binary->getOp() == EOpDiv
             ? constant_factor(binary->getLeft()) / constant_factor(binary->getRight())
             : 1;
}

Range between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }

std::optional<Range> combine(TOperator op, Range range, double constant, bool constant_first) {
  if (op == EOpAdd) return Range{range.low + constant, range.high + constant};
  if (op == EOpSub)
    return constant_first ? between(constant - range.low, constant - range.high)
                          : Range{range.low - constant, range.high - constant};
  if (is_product(op)) return between(range.low * constant, range.high * constant);
  if (op == EOpDiv && !constant_first && constant != 0) return between(range.low / constant, range.high / constant);
  if (op == EOpMax) return Range{std::max(range.low, constant), std::max(range.high, constant)};
  if (op == EOpMin) return Range{std::min(range.low, constant), std::min(range.high, constant)};
  return std::nullopt;
}

}  // namespace

Ranges::Ranges(TIntermAggregate& function) { survey(&function, false); }

void Ranges::survey(TIntermNode* node, bool in_test) {
  const TIntermOperator* operation = node->getAsOperator();
  const TOperator op = operation != nullptr ? operation->getOp() : EOpNull;
  in_test |= op >= EOpEqual && op <= EOpGreaterThanEqual;
  tests_waves_ |= in_test && is_wave(node);
  if (in_test && node->getAsSymbolNode() != nullptr) only_value_[node->getAsSymbolNode()->getId()] = nullptr;
  const std::vector<TIntermNode*> children = children_of(node);
  for (size_t i = 0; i < children.size(); ++i) {
    survey(children[i], in_test);
    const bool passes_out = node->getAsAggregate() != nullptr && passing_of(*node->getAsAggregate(), i) != EvqIn;
    const bool changes = passes_out || (i == 0 && (is_assignment(op) || is_increment(op)));
    const TIntermSymbol* local = changes ? root_symbol(children[i]->getAsTyped()) : nullptr;
    if (!is_local(local)) continue;
    const bool is_plain = op == EOpAssign && children[i] == local && !only_value_.contains(local->getId());
    only_value_[local->getId()] = is_plain ? children[1]->getAsTyped() : nullptr;
  }
}

TIntermNode* Ranges::resolved(TIntermNode* node) const {
  const auto found =
      node->getAsSymbolNode() != nullptr ? only_value_.find(node->getAsSymbolNode()->getId()) : only_value_.end();
  return found != only_value_.end() && found->second != nullptr ? found->second : node;
}

/// Whether it is a function with bounds of its own, perhaps scaled or shifted by constants.
bool Ranges::is_bounded(TIntermNode* angle, int depth) const {
  angle = resolved(angle);
  const TOperator op = angle->getAsOperator() != nullptr ? angle->getAsOperator()->getOp() : EOpNull;
  if (const TIntermBinary* binary = angle->getAsBinaryNode(); binary != nullptr && depth < deepest_search) {
    const auto holds = [&](TIntermNode* side) {
      return side->getAsConstantUnion() != nullptr || is_bounded(side, depth + 1);
    };
    if (op != EOpMod) return holds(binary->getLeft()) && (is_selection(op) || holds(binary->getRight()));
  }
  return op == EOpAcos || op == EOpAsin || op == EOpAtan || op == EOpRadians || op == EOpClamp || op == EOpMin ||
         op == EOpFract || op == EOpMod || op == EOpMix || op == EOpSmoothStep || op == EOpDot;
}

/// A sine takes all its values, unless its argument looks held to part of a turn: `sin(x * PI)` is the usual arch over
/// 0 to 1, and an angle that comes from `acos` or `radians` has bounds of its own.
std::optional<Range> Ranges::of_wave(TIntermUnary& wave, int depth) const {
  TIntermNode* angle = resolved(wave.getOperand());
  const double half_turns = std::abs(constant_factor(angle)) / std::numbers::pi;
  const bool is_arch = std::abs(half_turns - 1) < 0.01 || std::abs(half_turns - 0.5) < 0.01;
  if (tests_waves_ || is_arch || is_bounded(angle, depth) || of(angle, depth + 1)) return std::nullopt;
  return Range{-1, 1};
}

std::optional<Range> Ranges::of_operation(TOperator op, const std::vector<TIntermNode*>& operands, int depth) const {
  if (operands.size() == 2 && !is_selection(op)) {
    // Two operands that both vary may depend on each other, as in a square.
    const bool constant_first = operands[0]->getAsConstantUnion() != nullptr;
    const auto constant = uniform_constant(operands[constant_first ? 0 : 1]);
    const auto range = constant ? of(operands[constant_first ? 1 : 0], depth + 1) : std::nullopt;
    return range ? combine(op, *range, *constant, constant_first) : std::nullopt;
  }
  const auto range = of(operands.front(), depth + 1);
  if (!range) return std::nullopt;
  if (op == EOpNegative) return between(-range->low, -range->high);
  const bool spreads = operands.size() == 1 && op >= EOpConstructFloat && op <= EOpConstructVec4;
  return spreads || is_selection(op) ? range : std::nullopt;
}

std::optional<Range> Ranges::of(TIntermNode* node, int depth) const {
  if (depth > deepest_search) return std::nullopt;
  if (TIntermNode* value = resolved(node); value != node) return of(value, depth + 1);
  if (const auto constant = uniform_constant(node)) return Range{*constant, *constant};
  if (is_wave(node)) return of_wave(*node->getAsUnaryNode(), depth);
  const std::vector<TIntermNode*> operands = children_of(node);
  return node->getAsOperator() != nullptr && !operands.empty()
             ? of_operation(node->getAsOperator()->getOp(), operands, depth)
             : std::nullopt;
}

}  // namespace shadertool::glsl
