#include "report/c_header.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/header_names.hpp"
#include "report/c_struct.hpp"

namespace shadertool::report {
namespace {

constexpr std::string_view preamble = R"(
#include <stddef.h>
#include <stdint.h>

#ifndef SHADERTOOL_ASSERT
#ifdef __cplusplus
#define SHADERTOOL_ASSERT(fact) static_assert(fact, #fact)
#else
#define SHADERTOOL_ASSERT(fact) _Static_assert(fact, #fact)
#endif
#endif

)";

/// Its letters and digits, with one underscore for each run of anything else.
std::string joined_words(std::string_view text) {
  std::string joined;
  for (const char c : text) {
    const bool is_kept = is_word_part(c) && c != '_';
    if (is_kept || (!joined.empty() && !joined.ends_with('_'))) joined += is_kept ? c : '_';
  }
  return joined.substr(0, joined.find_last_not_of('_') + 1);
}

std::string in_capitals(std::string text) {
  for (char& c : text) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

/// One way in which a block is laid out, and the first program that has it so.
struct BlockForm {
  const Variable* block = nullptr;
  std::string text;
  std::string program;
};

class HeaderWriter {
 public:
  CHeader run(const Outcome& outcome, std::string_view file_name) && {
    const std::string guard = "SHADERTOOL_" + in_capitals(joined_words(file_name));
    header_.text = fmt::format("{0}\n#ifndef {1}\n#define {1}\n{2}", header_names::first_line, guard, preamble);
    for (const Shader& shader : outcome.shaders) add_shader(shader);
    for (const auto& named : blocks_) taken_.insert(named.first);
    for (const auto& [name, forms] : blocks_) add_structs(name, forms);
    header_.text += "#endif\n";
    return std::move(header_);
  }

 private:
  std::string unused(const std::string& wanted) {
    std::string name = wanted;
    for (int copy = 2; !taken_.insert(name).second; ++copy) name = fmt::format("{}_{}", wanted, copy);
    return name;
  }

  /// A member of an array of structs gets a format, such as "lights[%d].color".
  void add_name(const std::string& constant, const std::string& name, const Type* type, std::set<std::string>& added) {
    if (added.insert(constant + " " + name).second)
      header_.text += fmt::format("#define {} \"{}\"\n", unused(constant), name);
    if (type == nullptr) return;
    std::string indices;
    for (size_t i = 0; i < type->array_sizes.size(); ++i) indices += "[%d]";
    for (const Member& member : type->members)
      add_name(fmt::format("{}_{}", constant, member.name), fmt::format("{}{}.{}", name, indices, member.name),
               &member.type, added);
  }

  void add_shader(const Shader& shader) {
    const std::string stem = joined_words(shader.entry.name.value);
    const std::string prefix = unused(std::string(header_names::prefix) + in_capitals(stem.empty() ? "X" : stem));
    std::set<std::string> added;
    const auto add = [&](std::string_view kind, const Variable& variable, bool with_members) {
      add_name(fmt::format("{}{}{}", prefix, kind, variable.name), variable.name,
               with_members ? &variable.type : nullptr, added);
    };
    for (const Program& program : shader.programs) {
      const Interface& interface = program.build->interface;
      for (const ProgramUniform& uniform : program_uniforms(interface))
        add(header_names::uniform, *uniform.declaration, true);
      if (const StageInterface* vertex = find_stage(interface, Stage::vertex)) {
        for (const Variable* attribute : vertex->with(Storage::input)) add(header_names::attribute, *attribute, false);
      }
      for (const ProgramUniform& block : program_blocks(interface)) {
        add(header_names::block, *block.declaration, false);
        note_block(*block.declaration, joined_words(stem + " " + shader.label(program)));
      }
    }
    if (!added.empty()) header_.text += "\n";
  }

  void note_block(const Variable& block, std::string program) {
    const bool is_fixed = block.packing.starts_with("std") && block.type.members.front().layout;
    std::string text = is_fixed ? c_struct(block, c_identifier(block.name)) : "";
    std::vector<BlockForm>& forms = blocks_[block.name];
    if (std::ranges::count(forms, text, &BlockForm::text) == 0)
      forms.push_back({&block, std::move(text), std::move(program)});
  }

  void add_structs(const std::string& name, const std::vector<BlockForm>& forms) {
    std::vector<std::string> own_names;
    for (const auto& [block, text, program] : forms) {
      if (text.empty()) {
        header_.notices.push_back(fmt::format(
            "'{}' gets no struct where it is not std140 or std430, since the driver then chooses its layout", name));
      } else {
        header_.text += forms.size() == 1
                            ? text
                            : c_struct(*block, own_names.emplace_back(unused(fmt::format("{}_{}", name, program))));
      }
    }
    if (!own_names.empty())
      header_.notices.push_back(
          fmt::format("'{}' differs between programs, so its structs are {}", name, some_of(own_names)));
  }

  CHeader header_;
  std::set<std::string> taken_;
  std::map<std::string, std::vector<BlockForm>> blocks_;
};

}  // namespace

CHeader c_header(const Outcome& outcome, std::string_view file_name) { return HeaderWriter().run(outcome, file_name); }

}  // namespace shadertool::report
