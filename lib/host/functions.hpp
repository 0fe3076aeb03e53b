#pragma once

#include "host/code.hpp"

namespace shadertool::host {

struct Parameter {
  /// Tokens: its own name, and the one that its function is called by. In Objective-C, that is its own label.
  size_t name = 0;
  size_t function = Code::nowhere;
  /// Among the arguments of a call.
  size_t position = 0;
  bool is_variadic = false;
  /// False if its type shows that it is no string.
  bool may_be_text = true;
};

/// A function, a method, a lambda or a macro with parameters.
struct Function {
  /// With its parameters.
  Stretch extent;
  std::vector<Parameter> parameters;
  /// The index of the function that it stands in.
  size_t outer = Code::nowhere;
};

/// The functions that a file defines.
class Functions {
 public:
  explicit Functions(const Code& code);

  const Function& operator[](size_t index) const { return all_[index]; }
  /// The index of the innermost function around a token, or `Code::nowhere`.
  [[nodiscard]] size_t around(size_t token) const {
    return token < innermost_.size() ? innermost_[token] : Code::nowhere;
  }

 private:
  std::vector<Function> all_;
  std::vector<std::uint32_t> innermost_;
};

/// Behind the expression that starts at `first`: at a comma, a closing bracket or the end of the statement.
size_t end_of_expression(const Code& code, size_t first);

}  // namespace shadertool::host
