#include "rules/targets.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/basic_type.hpp"
#include "model/uniform_path.hpp"
#include "rules/packing.hpp"

namespace shadertool::rules {
namespace {

/// Far past every target's limits.
constexpr size_t most_leaves = 65536;

/// Adds up the variables that compete for one resource.
class Tally {
 public:
  void add(const Variable& variable, const Type& type) {
    const size_t before = components_ + samplers_;
    size_t leaves = 0;
    for_each_leaf(variable.name, type, {}, [&](const Leaf& leaf) {
      add_leaf(parse_basic_type(leaf.type->name).value_or(BasicType{}), leaf.array_size.value_or(1));
      return ++leaves < most_leaves;
    });
    const size_t size = components_ + samplers_ - before;
    auto& [largest, largest_size] = is_sampler_type(type.name) ? largest_sampler_ : largest_value_;
    if (size >= largest_size) std::tie(largest, largest_size) = std::pair(&variable, size);
  }

  /// OpenGL guarantees a number of components. OpenGL ES guarantees only what its packing algorithm can place.
  [[nodiscard]] ResourceUse vectors(std::string_view name, size_t limit, bool es) const {
    return {name, es ? packed_rows(footprints_) : (components_ + 3) / 4, limit, largest_value_.first};
  }
  [[nodiscard]] ResourceUse slots(std::string_view name, size_t limit) const {
    return {name, slots_, limit, largest_value_.first};
  }
  [[nodiscard]] ResourceUse units(std::string_view name, size_t limit) const {
    return {name, samplers_, limit, largest_sampler_.first != nullptr ? largest_sampler_.first : largest_value_.first};
  }

 private:
  void add_leaf(BasicType type, size_t count) {
    if (type.scalar == Scalar::sampler) samplers_ += count;
    if (type.is_unit() || type.scalar == Scalar::atomic_counter) return;
    const bool is_matrix = type.columns > 1;
    const size_t width = type.scalar == Scalar::float64 ? 2 : 1;
    slots_ += type.columns * count;
    components_ += (is_matrix ? 4 * std::min(type.columns, type.rows) : type.rows) * count * width;
    // A matrix packs as the square that holds it, and a mat2 as two full rows.
    const size_t side = std::max(type.columns, type.rows);
    footprints_.push_back(is_matrix ? Footprint{side == 2 ? 4 : side, side * count} : Footprint{type.rows, count});
  }

  std::vector<Footprint> footprints_;
  size_t components_ = 0;
  size_t slots_ = 0;
  size_t samplers_ = 0;
  std::pair<const Variable*, size_t> largest_value_{};
  std::pair<const Variable*, size_t> largest_sampler_{};
};

Tally tally(const Interface& interface, std::optional<Stage> only, Storage storage) {
  Tally total;
  for (const StageInterface& stage : interface) {
    for (const Variable* variable : stage.with(storage)) {
      const bool in_buffer = variable->is_block && storage == Storage::uniform;
      if (stage.stage == only.value_or(stage.stage) && variable->active && !in_buffer)
        total.add(*variable, variable->type);
    }
  }
  return total;
}

Findings check_versions(const Program& program) {
  const Target& target = *program.target;
  Findings findings;
  for (const AssembledUnit& unit : program.units) {
    if (!target.accepts(unit.language)) {
      findings.push_back({Rule::target_version,
                          fmt::format("{} is not available on {}, which has up to {}", unit.language.title(),
                                      target.name, target.newest.title()),
                          unit.version});
    } else if (!target.has_stage(unit.stage)) {
      findings.push_back(
          {Rule::target_version, fmt::format("{} has no {}s", target.name, info(unit.stage).prose), unit.version});
    }
  }
  return findings;
}

}  // namespace

std::vector<ResourceUse> resource_use(const Interface& interface, const Target& target) {
  const bool es = target.newest.is_es();
  const Tally vertex = tally(interface, Stage::vertex, Storage::uniform);
  const Tally fragment = tally(interface, Stage::fragment, Storage::uniform);
  return {tally(interface, Stage::vertex, Storage::input).slots("attributes", target.attributes),
          vertex.vectors("vertex_uniform_vectors", target.vertex_uniforms, es),
          fragment.vectors("fragment_uniform_vectors", target.fragment_uniforms, es),
          tally(interface, Stage::fragment, Storage::input).vectors("varying_vectors", target.varyings, es),
          vertex.units("vertex_texture_units", target.vertex_textures),
          fragment.units("fragment_texture_units", target.fragment_textures),
          tally(interface, std::nullopt, Storage::uniform).units("combined_texture_units", target.combined_textures)};
}

Findings check_target(const Program& program) {
  Findings findings = check_versions(program);
  if (!findings.empty() || !program.builds()) return findings;
  bool units_told = false;
  for (const ResourceUse& use : resource_use(program.build->interface, *program.target)) {
    if (use.used <= use.limit || (use.name.starts_with("combined") && units_told)) continue;
    units_told |= use.name.ends_with("units");
    findings.push_back(
        program.locate(use.largest->place)
            .finding(Rule::resource_limit,
                     fmt::format("the program needs {}, but {} guarantees {}",
                                 counted(use.used, replace_all(use.name.substr(0, use.name.size() - 1), "_", " ")),
                                 program.target->name, use.limit == 0 ? "none" : fmt::format("only {}", use.limit))));
  }
  return findings;
}

}  // namespace shadertool::rules
