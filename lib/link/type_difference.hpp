#pragma once

#include <optional>
#include <string>

#include "model/interface.hpp"

namespace shadertool::link {

/// One side of a comparison, as far down as the first difference.
struct TypedName {
  std::string name;
  const Type* type = nullptr;
  Place place;
};

/// "`subject` is `here` here, but `there` in the other stage."
struct Difference {
  TypedName subject;
  std::string here;
  TypedName other;
  std::string there;
};

/// The first difference in type, member names or member qualifiers. Precision does not count.
std::optional<Difference> type_difference(const TypedName& here, const TypedName& there);

/// The first variable or member whose precisions differ, for types that are otherwise the same.
std::optional<Difference> precision_difference(const TypedName& here, const TypedName& there);

Message link_error(const Difference& difference, Stage other_stage);

}  // namespace shadertool::link
