#include "translate/lower.hpp"

#include <map>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/token_index.hpp"
#include "model/fixed_function.hpp"
#include "translate/failure.hpp"

namespace shadertool::translate {
namespace {

/// How many lights, clip planes and texture units the fixed function has.
constexpr size_t fixed_array_size = 8;

struct StateStruct {
  /// The variables of this type, without `gl_`.
  std::string_view variables;
  std::string_view name;
  std::string_view members;
};

constexpr auto state_structs = std::to_array<StateStruct>({
    {"DepthRange", "DepthRangeParameters", "float near, far, diff;"},
    {"Point", "PointParameters",
     "float size, sizeMin, sizeMax, fadeThresholdSize, distanceConstantAttenuation, distanceLinearAttenuation, "
     "distanceQuadraticAttenuation;"},
    {"FrontMaterial BackMaterial", "MaterialParameters", "vec4 emission, ambient, diffuse, specular; float shininess;"},
    {"LightSource", "LightSourceParameters",
     "vec4 ambient, diffuse, specular, position, halfVector; vec3 spotDirection; "
     "float spotExponent, spotCutoff, spotCosCutoff, constantAttenuation, linearAttenuation, quadraticAttenuation;"},
    {"LightModel", "LightModelParameters", "vec4 ambient;"},
    {"FrontLightModelProduct BackLightModelProduct", "LightModelProducts", "vec4 sceneColor;"},
    {"FrontLightProduct BackLightProduct", "LightProducts", "vec4 ambient, diffuse, specular;"},
    {"Fog", "FogParameters", "vec4 color; float density, start, end, scale;"},
});

std::string lowered(std::string_view bare) { return fmt::format("{}{}", lowered_prefix, bare); }

std::string type_of(std::string_view bare) {
  for (const StateStruct& type : state_structs) {
    if (lists_word(type.variables, bare)) return lowered(type.name);
  }
  if (contains(bare, "Matrix")) return bare == "NormalMatrix" ? "mat3" : "mat4";
  if (lists_word("NormalScale FogCoord FogFragCoord", bare)) return "float";
  return bare == "Normal" ? "vec3" : "vec4";
}

class Lowering {
 public:
  Lowering(const Interface& interface, bool es) : es_(es) {
    for (const StageInterface& stage : interface) {
      for (const BuiltinUse& use : stage.builtins) {
        if (needs_lowering(use.name)) add(use, stage.stage, interface.size() > 2);
      }
    }
  }

  /// `preamble` is read before a unit of the stage, and the unit with `main` gets `epilogue`.
  [[nodiscard]] std::string preamble(Stage stage) const {
    if (variables_.empty()) return "";
    std::string text;
    for (const StateStruct& type : state_structs) {
      if (es_ && type.variables != "DepthRange") continue;
      text += fmt::format("#define gl_{0} {1}\nstruct {1} {{ {2}{3} }};\n", type.name, lowered(type.name),
                          es_ ? "highp " : "", type.members);
    }
    for (const auto& [bare, variable] : variables_) text += declaration(bare, variable, stage);
    if (es_) return text;
    text += fmt::format("#define ftransform() ({} * {})\n", lowered("ModelViewProjectionMatrix"), lowered("Vertex"));
    for (const auto limit : split_words("Lights ClipPlanes TextureUnits TextureCoords"))
      text += fmt::format("#define gl_Max{} {}\n", limit, fixed_array_size);
    if (stage == Stage::fragment) text += color_input("Color") + color_input("SecondaryColor");
    return stage == Stage::vertex && !clamps().empty() ? text + fmt::format("#define main {}\n", lowered("main"))
                                                       : text;
  }

  /// OpenGL clamps the built-in colors between the stages, and would not clamp ordinary varyings.
  [[nodiscard]] std::string epilogue() const {
    return clamps().empty() ? ""
                            : fmt::format("\n#undef main\nvoid main() {{\n  {}();\n{}}}\n", lowered("main"), clamps());
  }

 private:
  struct Lowered {
    /// `global` stands for a varying.
    Storage storage{};
    size_t extent = 0;
    bool written = false;
    std::vector<Stage> stages;
  };

  void add(const BuiltinUse& use, Stage stage, bool has_stages_between) {
    if (use.name == "gl_ClipVertex")
      throw Failure("gl_ClipVertex needs the clip planes of the fixed function; write gl_ClipDistance instead",
                    use.place);
    const bool is_varying = use.storage == (stage == Stage::fragment ? Storage::input : Storage::output);
    if (is_varying && has_stages_between)
      throw Failure(fmt::format("{} cannot be passed through further stages without the fixed function", use.name),
                    use.place);
    const bool is_color_input = is_varying && stage == Stage::fragment && use.name.ends_with("Color");
    Lowered& variable = variables_[(is_color_input ? "Front" : "") + use.name.substr(3)];
    variable.storage = is_varying ? Storage::global : use.storage;
    variable.extent = std::max(variable.extent, std::min(use.extent, fixed_array_size));
    variable.written |= use.written;
    variable.stages.push_back(stage);
  }

  [[nodiscard]] std::string declaration(const std::string& bare, const Lowered& variable, Stage stage) const {
    std::string_view qualifier = has(variable.stages, stage) ? "uniform" : "";
    if (variable.storage == Storage::global) qualifier = stage == Stage::vertex ? "out" : "in";
    if (variable.storage == Storage::input) qualifier = stage == Stage::vertex ? "in" : "";
    if (variable.storage == Storage::output) qualifier = stage != Stage::fragment ? "" : es_ ? "out mediump" : "out";
    if (qualifier.empty()) return "";
    return fmt::format("#define gl_{} {}\n{} {} {}{};\n", bare, lowered(bare), qualifier, type_of(bare), lowered(bare),
                       variable.extent > 0 ? fmt::format("[{}]", variable.extent) : "");
  }

  [[nodiscard]] std::string color_input(const std::string& color) const {
    const std::string front = lowered("Front" + color);
    return fmt::format("#define gl_{} {}\n", color,
                       variables_.contains("Back" + color)
                           ? fmt::format("(gl_FrontFacing ? {} : {})", front, lowered("Back" + color))
                           : front);
  }

  [[nodiscard]] std::string clamps() const {
    std::string text;
    for (const auto& [bare, variable] : variables_) {
      if (variable.storage == Storage::global && variable.written && bare.ends_with("Color"))
        text += fmt::format("  {0} = clamp({0}, 0.0, 1.0);\n", lowered(bare));
    }
    return text;
  }

  std::map<std::string, Lowered> variables_;
  bool es_;
};

/// `varying vec4 gl_TexCoord[2];` would clash with the preamble's declaration, so it becomes as many spaces.
void blank_redeclarations(std::string& text) {
  const std::string original = text;
  const lex::TokenIndex tokens(original);
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    if (tokens[i] != "gl_TexCoord" || tokens[i - 1] != "vec4" || !lists_word("varying in out", tokens[i - 2].text))
      continue;
    const auto [first, last] = tokens.statement(i);
    if (first != i - 2) continue;
    for (size_t token = first; token <= last; ++token)
      text.replace(tokens[token].offset, tokens[token].text.size(), tokens[token].text.size(), ' ');
  }
}

}  // namespace

bool needs_lowering(std::string_view name) {
  return is_fixed_function_builtin(name) || lists_word("gl_FragColor gl_FragData gl_DepthRange", name);
}

std::vector<std::string> lower_builtins(ProgramText& program, const Interface& interface) {
  const Lowering lowering(interface, program.language().is_es());
  std::vector<std::string> preambles;
  for (Unit& unit : program.units) {
    preambles.push_back(lowering.preamble(unit.stage));
    if (contains(unit.text, "gl_TexCoord")) blank_redeclarations(unit.text);
  }
  if (const StageInterface* vertex = find_stage(interface, Stage::vertex))
    program.units.at(vertex->main.unit).text += lowering.epilogue();
  return preambles;
}

}  // namespace shadertool::translate
