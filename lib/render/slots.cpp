#include "render/slots.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"

namespace shadertool::render {
namespace {

constexpr size_t open_array_elements = 64;

using Paths = std::vector<UniformPath>;

/// Spelt as a slot's path is.
void add_reached(const Variable& variable, Paths& paths) {
  for (const std::string& reached : variable.reached) {
    const UniformPath path = parse_path(reached);
    paths.push_back(variable.is_block ? without_root(path) : path);
  }
}

void add_slots(const Interface& interface, const Variable& variable, std::vector<Slot>& slots) {
  Paths reached;
  Paths reached_before_fragment;
  std::vector<double> initializer;
  for (const StageInterface& stage : interface) {
    for (const Variable& same : stage.variables) {
      if (same.name != variable.name || same.storage != variable.storage) continue;
      add_reached(same, reached);
      if (stage.stage != Stage::fragment) add_reached(same, reached_before_fragment);
      if (initializer.empty()) initializer = same.initializer;
    }
  }
  size_t taken = 0;
  for (Member root : variable.is_block ? variable.type.members : std::vector<Member>{{variable.name, variable.type}}) {
    const bool is_open = root.type.is_array() && root.type.array_sizes[0] == 0;
    if (is_open) root.type.array_sizes[0] = open_array_elements;
    for_each_leaf(root.name, root.type, {}, [&](const Leaf& leaf) {
      const auto is_it = [&](const UniformPath& path) { return overlap(path, leaf.path); };
      Slot slot{.variable = &variable,
                .path = leaf.path,
                .type = parse_basic_type(leaf.type->name).value_or(BasicType{}),
                .type_name = leaf.type->name,
                .array_size = leaf.array_size,
                .shapes_mesh = std::ranges::any_of(reached_before_fragment, is_it),
                .is_bulk = is_open || leaf.array_size > most_listed_elements};
      for (size_t i = 0; i < slot.elements() * slot.type.components() && taken < initializer.size(); ++i)
        slot.initializer.push_back(initializer[taken++]);
      if (std::ranges::any_of(reached, is_it)) slots.push_back(std::move(slot));
      return true;
    });
  }
}

}  // namespace

std::string Slot::name() const { return (variable->instance.empty() ? "" : variable->name + ".") + spelling(path); }

std::string Slot::with_element(const std::string& name, size_t element) const {
  return array_size ? fmt::format("{}[{}]", name, element) : name;
}

std::vector<Slot> active_slots(const Interface& interface) {
  std::vector<ProgramUniform> uniforms = program_uniforms(interface);
  append(uniforms, program_blocks(interface));
  std::vector<Slot> slots;
  for (const ProgramUniform& uniform : uniforms) {
    if (uniform.active) add_slots(interface, *uniform.declaration, slots);
  }
  return slots;
}

}  // namespace shadertool::render
