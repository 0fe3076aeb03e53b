#include "model/basic_type.hpp"

#include <array>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

struct ScalarNames {
  Scalar scalar;
  std::string_view name;
  std::string_view prefix;
};

constexpr auto scalars = std::to_array<ScalarNames>({{Scalar::float32, "float", ""},
                                                     {Scalar::float64, "double", "d"},
                                                     {Scalar::int32, "int", "i"},
                                                     {Scalar::uint32, "uint", "u"},
                                                     {Scalar::boolean, "bool", "b"}});

using TypeTable = std::map<std::string, BasicType, std::less<>>;

void add_numeric_types(TypeTable& table, const ScalarNames& names) {
  for (size_t rows = 1; rows <= 4; ++rows) {
    const BasicType vector{names.scalar, rows};
    table[type_name(vector)] = vector;
    for (size_t columns = 2; columns <= 4 && rows > 1 && vector.is_floating(); ++columns) {
      const BasicType matrix{names.scalar, rows, columns};
      table[type_name(matrix)] = table[fmt::format("{}mat{}x{}", names.prefix, columns, rows)] = matrix;
    }
  }
}

TypeTable make_type_table() {
  TypeTable table{{"atomic_uint", {Scalar::atomic_counter}}};
  for (const ScalarNames& names : scalars) add_numeric_types(table, names);
  for (const auto shape : split_words("1D 2D 3D Cube 2DRect 1DArray 2DArray CubeArray Buffer 2DMS 2DMSArray")) {
    for (const char* prefix : {"", "i", "u"}) {
      table[fmt::format("{}sampler{}", prefix, shape)] = {Scalar::sampler};
      table[fmt::format("{}image{}", prefix, shape)] = {Scalar::image};
    }
  }
  for (const auto shape : split_words("1D 2D Cube 2DRect 1DArray 2DArray CubeArray")) {
    table[fmt::format("sampler{}Shadow", shape)] = {Scalar::sampler};
  }
  table["samplerExternalOES"] = {Scalar::sampler};
  return table;
}

}  // namespace

std::optional<BasicType> parse_basic_type(std::string_view name) {
  static const TypeTable table = make_type_table();
  const auto found = table.find(name);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::string type_name(BasicType type) {
  const ScalarNames& names = scalars.at(static_cast<size_t>(type.scalar));
  if (type.components() == 1) return std::string(names.name);
  if (type.columns == 1) return fmt::format("{}vec{}", names.prefix, type.rows);
  if (type.columns == type.rows) return fmt::format("{}mat{}", names.prefix, type.rows);
  return fmt::format("{}mat{}x{}", names.prefix, type.columns, type.rows);
}

std::string canonical_type_name(std::string_view name) {
  const auto type = parse_basic_type(name);
  return type && type->columns > 1 ? type_name(*type) : replace_all(name, "codeler2DRect", "sampler2DRect");
}

bool stands_for(std::string_view listed, std::string_view declared) {
  return listed == declared || listed == any_type || (listed == any_sampler && is_sampler_type(declared));
}

bool is_sampler_type(std::string_view name) {
  const auto type = parse_basic_type(name);
  return type && type->scalar == Scalar::sampler;
}

}  // namespace shadertool
