#include "render/outputs.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "model/uniform_path.hpp"
#include "stand_in/stand_in.hpp"

namespace shadertool::render {
namespace {

void add_declared(const Variable& variable, std::vector<Output>& outputs) {
  const BasicType type = parse_basic_type(variable.type.name).value_or(BasicType{});
  for (unsigned element = 0; element < variable.type.element_count(); ++element) {
    const std::string name = variable.type.is_array() ? fmt::format("{}[{}]", variable.name, element) : variable.name;
    const auto location = variable.location ? std::optional(*variable.location + element) : std::nullopt;
    // The second source of a blend shares its location with the first.
    if (location && std::ranges::count(outputs, location, &Output::location) > 0) continue;
    const auto is_it = [&](const std::string& part) { return overlap(parse_path(part), parse_path(name)); };
    if (!variable.type.is_array() || std::ranges::any_of(variable.reached, is_it))
      outputs.push_back({name, type.scalar, location, false, type.rows == 4});
  }
}

std::vector<Output> colors_of(const StageInterface& fragment) {
  // An index that is not constant may reach any; OpenGL ES guarantees this many.
  constexpr size_t colors_of_any_index = 4;
  std::vector<Output> outputs;
  for (const Variable* variable : fragment.with(Storage::output)) {
    if (variable->written) add_declared(*variable, outputs);
  }
  std::ranges::stable_sort(outputs, {}, [](const Output& output) { return output.location.value_or(0); });
  if (const BuiltinUse* color = find_named(fragment.builtins, "gl_FragColor"); color != nullptr && color->written)
    outputs.push_back({color->name});
  if (const BuiltinUse* data = find_named(fragment.builtins, "gl_FragData"); data != nullptr && data->written) {
    const size_t count = data->extent > 2 * colors_of_any_index ? colors_of_any_index : data->extent;
    for (unsigned i = 0; i < std::max<size_t>(count, 1); ++i)
      outputs.push_back({fmt::format("gl_FragData[{}]", i), Scalar::float32, i});
  }
  return outputs;
}

}  // namespace

Output depth_output() { return {.name = "depth", .is_depth = true}; }

std::vector<Output> shown_outputs(const Interface& interface) {
  std::vector<Output> outputs;
  if (!interface.empty() && interface.back().stage == Stage::fragment) {
    outputs = colors_of(interface.back());
  } else if (interface.empty() || stand_in::passes_on_a_color(interface.back())) {
    outputs.push_back({"color"});
  }
  return outputs.empty() ? std::vector{depth_output()} : outputs;
}

}  // namespace shadertool::render
