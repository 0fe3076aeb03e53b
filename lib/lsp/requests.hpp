#pragma once

#include "lsp/session.hpp"

namespace shadertool::lsp {

/// A request about a document.
struct Handler {
  std::string_view method;
  /// Whether its answer is better once the latest edit is checked.
  bool wants_check = false;
  /// Writes the result. Throws `JsonError` for bad parameters, and `Refusal` if it cannot be done.
  void (*answer)(Session&, const JsonValue& params, JsonWriter&) = nullptr;
};

/// Null for an unknown method.
const Handler* find_handler(std::string_view method);

/// The members that announce them.
void write_capabilities(JsonWriter& json);

}  // namespace shadertool::lsp
