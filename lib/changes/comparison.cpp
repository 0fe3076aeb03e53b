#include "changes/comparison.hpp"

#include <array>

namespace shadertool::changes {

std::string_view name(Subject subject) {
  constexpr std::array names{"program",   "language", "uniform", "block", "member",
                             "attribute", "varying",  "output",  "limit", "preview"};
  return names.at(static_cast<size_t>(subject));
}

std::string_view name(Status status) {
  constexpr std::array names{"added", "removed", "changed", "touched"};
  return names.at(static_cast<size_t>(status));
}

}  // namespace shadertool::changes
