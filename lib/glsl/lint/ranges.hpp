#pragma once

#include <map>
#include <optional>

#include "glsl/tree.hpp"

namespace shadertool::glsl {

/// Values that an expression can be seen to take, both ends included. It is no bound: an expression that may take
/// other values as well has no range at all.
struct Range {
  double low = 0;
  double high = 0;
};

/// Works out ranges from constants and sines, through the locals of one function that are set just once.
class Ranges {
 public:
  explicit Ranges(glslang::TIntermAggregate& function);

  [[nodiscard]] std::optional<Range> of(TIntermNode* node, int depth = 0) const;

 private:
  void survey(TIntermNode* node, bool in_test);
  [[nodiscard]] std::optional<Range> of_wave(glslang::TIntermUnary& wave, int depth) const;
  [[nodiscard]] std::optional<Range> of_operation(glslang::TOperator op, const std::vector<TIntermNode*>& operands,
                                                  int depth) const;
  [[nodiscard]] bool is_bounded(TIntermNode* angle, int depth) const;
  [[nodiscard]] TIntermNode* resolved(TIntermNode* node) const;

  /// Null for a local that is set again, or tested, so that its uses may be guarded.
  std::map<long long, glslang::TIntermTyped*> only_value_;
  bool tests_waves_ = false;
};

}  // namespace shadertool::glsl
