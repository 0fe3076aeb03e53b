#include "stand_in/stand_in.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "model/basic_type.hpp"

namespace shadertool::stand_in {
namespace {

std::string declarator(const Type& type, std::string_view name) {
  return fmt::format("{}{}", name, replace_all(type.array_suffix(), "[]", "[1]"));
}

/// Writes the declarations of one side of an interface.
class Declarations {
 public:
  explicit Declarations(Language language)
      : language_(language), text_(fmt::format("#version {}\n", language.directive())) {
    if (!language.at_least(410, 100) && !language.has_fixed_function()) {
      text_ += "#extension GL_ARB_separate_shader_objects : enable\n";
    }
    if (language == Language{310, Profile::es}) text_ += "#extension GL_EXT_shader_io_blocks : enable\n";
    if (language.is_es()) text_ += "precision highp float;\n";
  }

  [[nodiscard]] bool modern() const { return language_.at_least(130, 300); }
  [[nodiscard]] const std::string& text() const { return text_; }

  void add(const Variable& variable, std::string_view direction) {
    add_structs(variable.type, !variable.is_block);
    if (variable.location) {
      text_ += fmt::format("layout(location = {}{}) ", *variable.location,
                           variable.component > 0 ? fmt::format(", component = {}", variable.component) : "");
    }
    if (variable.invariant && !language_.at_least(420, 300)) text_ += "invariant ";
    if (variable.interpolation != Interpolation::smooth) text_ += fmt::format("{} ", name(variable.interpolation));
    text_ += fmt::format("{} {} ", modern() ? direction : "varying", variable.type.name);
    if (variable.is_block) text_ += body(variable.type);
    text_ += declarator(variable.type, variable.is_block ? variable.instance : variable.name) + ";\n";
  }

 private:
  static std::string body(const Type& type) {
    std::string text = "{ ";
    for (const Member& member : type.members) {
      text += fmt::format("{} {} {}; ", member.qualifiers, member.type.name, declarator(member.type, member.name));
    }
    return text + "} ";
  }

  void add_structs(const Type& type, bool itself) {
    for (const Member& member : type.members) add_structs(member.type, true);
    if (itself && !type.members.empty() && structs_.insert(type.name).second)
      text_ += fmt::format("struct {} {};\n", type.name, body(type));
  }

  Language language_;
  std::string text_;
  std::set<std::string> structs_;
};

bool is_float_vector(const Type& type) {
  const auto basic = parse_basic_type(type.name);
  return basic && !type.is_array() && basic->scalar == Scalar::float32 && basic->columns == 1;
}

std::string feed_varying(const std::string& target, std::string_view name_of, const Type& type) {
  if (!is_float_vector(type)) return "";
  const VertexData by_type = type.name == "vec2"   ? VertexData::texcoord
                             : type.name == "vec3" ? VertexData::normal
                                                   : VertexData::color;
  return fmt::format("  {} = {}({}{});\n", target, type.name, stand_in_prefix,
                     name(guess_vertex_data(name_of).value_or(by_type)));
}

std::string vertex_stand_in(const StageInterface& fragment, Language language) {
  Declarations declarations(language);
  std::string body;
  for (const Variable* input : fragment.with(Storage::input)) {
    declarations.add(*input, "out");
    if (!input->is_block) body += feed_varying(input->name, input->name, input->type);
    if (!input->is_block && input->type.is_array() && is_float_vector(input->type.element())) {
      body += feed_varying(input->name + "[0]", input->name, input->type.element());
    }
    if (input->type.name.starts_with("mat") && !input->type.is_array())
      body += fmt::format("  {} = {}(1.0);\n", input->name, input->type.name);
    if (!input->is_block || input->type.is_array()) continue;
    for (const Member& member : input->type.members) {
      body += feed_varying(input->instance.empty() ? member.name : input->instance + "." + member.name, member.name,
                           member.type);
    }
  }
  if (find_named(fragment.builtins, "gl_Color") != nullptr)
    body += fmt::format("  gl_FrontColor = {}color;\n", stand_in_prefix);
  const BuiltinUse* texcoords = find_named(fragment.builtins, "gl_TexCoord");
  for (size_t i = 0; texcoords != nullptr && i < std::min<size_t>(texcoords->extent, 8); ++i) {
    body += fmt::format("  gl_TexCoord[{}] = {}texcoord;\n", i, stand_in_prefix);
  }
  const BuiltinUse* coordinates = find_named(fragment.builtins, "gl_FragCoord");
  return fmt::format(
      "{0}{1} vec4 {2}position, {2}normal, {2}tangent, {2}bitangent, {2}texcoord, {2}color;\n{5}"
      "uniform mat4 {3};\nvoid main() {{\n{4}  gl_Position = {3} * {2}position;\n}}\n",
      declarations.text(), declarations.modern() ? "in" : "attribute", stand_in_prefix, stand_in_matrix, body,
      coordinates != nullptr && coordinates->invariant ? "invariant gl_Position;\n" : "");
}

/// The color or the normal that a stand-in fragment stage shows. Null if there is none.
const Variable* shown_output(const StageInterface& producer) {
  for (const Variable* output : producer.with(Storage::output)) {
    const auto meaning = guess_vertex_data(output->name);
    const bool shows = meaning == VertexData::color || meaning == VertexData::normal;
    if (shows && output->written && is_float_vector(output->type) && output->type.name != "vec2") return output;
  }
  return nullptr;
}

std::string fragment_stand_in(const StageInterface& producer, Language language) {
  Declarations declarations(language);
  const bool has_builtin_color = find_named(producer.builtins, "gl_FrontColor") != nullptr;
  std::string color = has_builtin_color ? "gl_Color.rgb" : "vec3(gl_FragCoord.z * gl_FragCoord.z)";
  if (const Variable* output = has_builtin_color ? nullptr : shown_output(producer)) {
    declarations.add(*output, "in");
    const bool is_color = guess_vertex_data(output->name) == VertexData::color;
    color = fmt::format(fmt::runtime(is_color ? "vec3({})" : "vec3({}) * 0.5 + 0.5"), output->name);
  }
  return fmt::format("{}{}void main() {{ {} = vec4({}, 1.0); }}\n", declarations.text(),
                     declarations.modern() ? "out vec4 shadertool_result;\n" : "",
                     declarations.modern() ? "shadertool_result" : "gl_FragColor", color);
}

}  // namespace

bool passes_on_a_color(const StageInterface& producer) {
  return find_named(producer.builtins, "gl_FrontColor") != nullptr || shown_output(producer) != nullptr;
}

void add_stand_ins(ProgramText& program, const Interface& interface, bool keep_fixed_function) {
  if (interface.empty() || interface.back().stage == Stage::compute) return;
  if (keep_fixed_function && program.has_fixed_function()) return;
  const Language language = program.language();
  if (interface.front().stage == Stage::fragment) {
    program.units.push_back({Stage::vertex, language, vertex_stand_in(interface.front(), language)});
  } else if (interface.back().stage != Stage::fragment) {
    program.units.push_back({Stage::fragment, language, fragment_stand_in(interface.back(), language)});
  }
}

}  // namespace shadertool::stand_in
