#include "changes/interface_changes.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "outcome/settings_text.hpp"
#include "rules/resources.hpp"

namespace shadertool::changes {
namespace {

struct Fact {
  Subject subject{};
  std::string name;
  std::string text;
  size_t limit = 0;
};

std::string type_text(const Type& type) {
  return std::string(trim(fmt::format("{} {}", name(type.precision), type.spelling())));
}

/// All that can be said of one program, in the order of its declarations.
class Facts {
 public:
  Facts(const ShaderProgram& of, bool with_variables) : shader_(of.shader), program_(of.program) {
    if (const auto language = program_.language()) all.push_back({Subject::language, "", language->title()});
    if (!with_variables) return;
    const Interface& interface = program_.build->interface;
    for (const ProgramUniform& uniform : program_uniforms(interface)) add_uniform(uniform);
    for (const ProgramUniform& block : program_blocks(interface)) add_block(block);
    for (const StageInterface& stage : interface) {
      for (const Variable& variable : stage.variables)
        add_stage_variable(variable, stage.stage, &stage == &interface.front());
    }
    if (program_.target == nullptr) return;
    for (const rules::ResourceUse& use :
         rules::resource_use(interface, program_.language().value_or(glsl_110), *program_.target))
      all.push_back({Subject::limit, use.name, std::to_string(use.used), use.limit});
  }

  std::vector<Fact> all;

 private:
  void add_members(Subject subject, const std::string& owner, const Type& type) {
    for (const Member& member : type.members) {
      const std::string path = fmt::format("{}{}.{}", owner, type.is_array() ? "[]" : "", member.name);
      all.push_back({subject, path, type_text(member.type) + (member.layout ? ", " + describe_layout(member) : "")});
      add_members(subject, path, member.type);
    }
  }

  void add_uniform(const ProgramUniform& uniform) {
    const Variable& declared = *uniform.declaration;
    std::string text = type_text(declared.type);
    if (declared.location) text += fmt::format(", location {}", *declared.location);
    if (!uniform.active) text += ", unused";
    if (const std::string setting = describe_setting(shader_, program_, uniform); !setting.empty())
      text += ", " + setting;
    all.push_back({Subject::uniform, declared.name, text});
    const size_t first_member = all.size();
    add_members(Subject::uniform, declared.name, declared.type);
    for (const UniformEntry* entry : shader_.entries_for(declared.name)) {
      if (entry->name.value == declared.name) continue;
      const auto part = std::ranges::find(all.begin() + static_cast<std::ptrdiff_t>(first_member), all.end(),
                                          entry->name.value, &Fact::name);
      if (part == all.end()) {
        all.push_back({Subject::uniform, entry->name.value, describe_setting(*entry)});
      } else {
        part->text += ", " + describe_setting(*entry);
      }
    }
  }

  void add_block(const ProgramUniform& block) {
    const Variable& declared = *block.declaration;
    std::string text =
        fmt::format("{} {}{}, {}", declared.packing, declared.storage == Storage::buffer ? "buffer" : "uniform",
                    declared.type.array_suffix(), counted(declared.block_size, "byte"));
    if (block.binding) text += fmt::format(", binding {}", *block.binding);
    all.push_back({Subject::block, declared.name, text + (block.active ? "" : ", unused")});
    add_members(Subject::member, declared.name, declared.type.element());
  }

  void add_stage_variable(const Variable& variable, Stage stage, bool is_first_stage) {
    const bool is_input = variable.storage == Storage::input;
    // The stage before tells of any other input.
    if (is_input ? !is_first_stage : variable.storage != Storage::output) return;
    Subject subject = Subject::varying;
    if (stage == (is_input ? Stage::vertex : Stage::fragment))
      subject = is_input ? Subject::attribute : Subject::output;
    std::string text = type_text(variable.type);
    if (variable.interpolation != Interpolation::smooth)
      text = fmt::format("{} {}", name(variable.interpolation), text);
    if (variable.location) text += fmt::format(", location {}", *variable.location);
    if (is_input && !variable.active) text += ", unused";
    const bool is_between = !is_input && stage != Stage::vertex && stage != Stage::fragment;
    const std::string label =
        is_between ? fmt::format("{} of the {}", variable.name, info(stage).prose) : variable.name;
    all.push_back({subject, label, text});
    add_members(subject, label, variable.type);
  }

  const Shader& shader_;
  const Program& program_;
};

bool has_variables(const Program& program) { return program.build && !program.build->interface.empty(); }

std::string build_text(const Program& program) {
  if (!program.builds()) return "does not build";
  return has_variables(program) || program.units.empty() ? "builds"
                                                         : "builds with the driver alone, so its variables are unknown";
}

}  // namespace

std::vector<Change> compare_interfaces(const std::optional<ShaderProgram>& before, const ShaderProgram& after) {
  std::vector<Change> changes;
  const std::string state = build_text(after.program);
  if (const auto was = before ? std::optional(build_text(before->program)) : std::nullopt;
      was.value_or("builds") != state)
    changes.push_back({Subject::program, "", was, state});

  const bool with_variables = has_variables(after.program) && (!before || has_variables(before->program));
  std::map<std::pair<Subject, std::string>, Fact> old;
  for (Fact& fact : before ? Facts(*before, with_variables).all : std::vector<Fact>{})
    old[{fact.subject, fact.name}] = fact;
  const bool has_same_target = !before || before->program.target == after.program.target;
  const auto add = [&](const Fact& fact, std::optional<std::string> was, std::optional<std::string> is) {
    if (fact.subject != Subject::limit) {
      if (was != is) changes.push_back({fact.subject, fact.name, std::move(was), std::move(is)});
    } else if (has_same_target && was.value_or("0") != is.value_or("0")) {
      changes.push_back({fact.subject, fact.name, was.value_or("0"), is.value_or("0"),
                         std::string(after.program.target->name), fact.limit});
    }
  };
  for (const Fact& fact : Facts(after, with_variables).all) {
    const auto known = old.extract({fact.subject, fact.name});
    // Without a text, a program has no language.
    if (known || !before || fact.subject != Subject::language)
      add(fact, known ? std::optional(known.mapped().text) : std::nullopt, fact.text);
  }
  for (const auto& entry : old) {
    if (entry.second.subject != Subject::language) add(entry.second, entry.second.text, std::nullopt);
  }
  return changes;
}

}  // namespace shadertool::changes
