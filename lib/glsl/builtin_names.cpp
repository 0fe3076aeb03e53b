#include "glsl/builtin_names.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "glsl/builtins.hpp"
#include "glsl/read_unit.hpp"
#include "glsl/unknown_names.hpp"
#include "model/basic_type.hpp"

namespace shadertool::glsl {
namespace {

struct KeywordGroup {
  std::string_view words;
  int desktop;
  int es;
};

constexpr auto keyword_groups = std::to_array<KeywordGroup>({
    {"break const continue do else false for if in inout out return struct true uniform void while", 110, 100},
    {"invariant", 120, 100},
    {"centroid", 120, 300},
    {"highp lowp mediump precision", 130, 100},
    {"case default flat smooth switch", 130, 300},
    {"noperspective", 130, Language::never},
    {"layout", 140, 300},
    {"patch precise sample", 400, 320},
    {"subroutine", 400, Language::never},
    {"coherent readonly restrict volatile writeonly", 420, 310},
    {"buffer shared", 430, 310},
});

void add_keywords(const Unit& unit, BuiltinNames& names) {
  std::string words = unit.stage == Stage::fragment ? "discard" : "";
  if (unit.language.has_fixed_function() || unit.language == essl_100)
    words += unit.stage == Stage::vertex ? " attribute varying" : " varying";
  for (const KeywordGroup& group : keyword_groups) {
    if (unit.language.at_least(group.desktop, group.es)) words.append(" ").append(group.words);
  }
  for (const std::string_view word : split_words(words)) names.push_back({std::string(word)});
}

/// The tables declare more types than a language has, so only the parser can tell.
bool is_usable_type(std::string_view type, ProgramText head) {
  const bool needs_precision = head.language().is_es() && parse_basic_type(type)->scalar != Scalar::boolean;
  head.units.front().text += fmt::format("void probe({} {} value);\n", needs_precision ? "highp" : "", type);
  return !read_unit(head, 0, {.first_error_only = true})->failed;
}

/// Names that glslang's tables have in more languages than do.
struct EarlyNames {
  /// How they start.
  std::string_view starts;
  int desktop = Language::never;
  int es = Language::never;
  std::string_view extension;
};

constexpr auto early_names = std::to_array<EarlyNames>({
    {"controlBarrier debugPrintfEXT texelGradFetch texelProj gl_PerVertex gl_Scope gl_Semantics gl_StorageSemantics "
     "gl_MaxMesh gl_MaxTask gl_MaxDualSource absoluteDifference addSaturate subtractSaturate average countLeadingZeros "
     "countTrailingZeros multiply32x16"},
    {"beginInvocationInterlock endInvocationInterlock", Language::never, Language::never,
     "GL_ARB_fragment_shader_interlock"},
    {"textureQueryLOD", Language::never, Language::never, "GL_ARB_texture_query_lod"},
    {"textureQueryLod", 400},
    {"textureGather", 400, 310, "GL_ARB_texture_gather"},
    {"gl_MaxGeometry", 150, 320},
    {"gl_MaxTess gl_MaxPatch gl_MaxSamples", 400, 320},
    {"gl_MaxCombinedShaderOutputResources", 430, 310},
});

bool is_stray(std::string_view name, const ParsedUnit& unit) {
  const Language language = unit.source.language;
  const bool is_of_fixed_function =
      lists_word("gl_MaxClipPlanes gl_MaxLights gl_MaxTextureCoords gl_MaxTextureUnits", name);
  const bool is_old_lookup =
      (name.starts_with("texture") || name.starts_with("shadow")) && has_part(name, "1d 2d 3d cube");
  if (!language.has_fixed_function() && (is_of_fixed_function || (is_old_lookup && language.at_least(420, 300))))
    return true;
  return is_later_name(name, unit) || std::ranges::any_of(early_names, [&](const EarlyNames& group) {
           return !language.at_least(group.desktop, group.es) && !unit.enables(group.extension) &&
                  std::ranges::any_of(split_words(group.starts),
                                      [&](std::string_view start) { return name.starts_with(start); });
         });
}

bool is_enabled(const glslang::TSymbol& symbol, const ParsedUnit& unit) {
  if (symbol.getNumExtensions() == 0) return true;
  return std::any_of(symbol.getExtensions(), symbol.getExtensions() + symbol.getNumExtensions(),
                     [&](const char* extension) { return unit.enables(extension); });
}

BuiltinName builtin_variable(std::string_view name, const glslang::TType& type) {
  BuiltinName variable{std::string(name),
                       BuiltinName::Kind::variable,
                       type_name(type),
                       {fmt::format("{}{} {}", spelling(type), type.isUnsizedArray() ? "[]" : "", name)}};
  if (!type.isStruct()) return variable;
  for (const glslang::TTypeLoc& member : *type.getStruct()) {
    if (const std::string_view field = view(member.type->getFieldName());
        !field.ends_with("NV") && !field.ends_with("EXT"))
      variable.members.push_back(builtin_variable(field, *member.type));
  }
  return variable;
}

/// Without declarations if the unit can call none of its overloads.
BuiltinName builtin_function(std::string_view name, const ParsedUnit& unit, const std::set<std::string>& types) {
  BuiltinName function{std::string(name), BuiltinName::Kind::function};
  for (const glslang::TFunction* overload : find_overloads(name, *unit.symbols).functions) {
    const std::string result = type_name(overload->getType());
    bool is_usable = is_enabled(*overload, unit) && (result == "void" || types.contains(result));
    is_usable &= name != "mix" || overload->getType().isFloatingDomain() || unit.source.language.at_least(450, 310);
    std::vector<std::string> parameters;
    for (int i = 0; i < overload->getParamCount(); ++i) {
      const glslang::TType& type = *(*overload)[i].type;
      is_usable &= types.contains(type_name(type));
      parameters.push_back((type.getQualifier().isParamOutput() ? "out " : "") + spelling(type));
    }
    if (!is_usable) continue;
    function.type = function.declarations.empty() || function.type == result ? result : "";
    function.declarations.push_back(fmt::format("{} {}({})", result, name, fmt::join(parameters, ", ")));
  }
  std::stable_partition(function.declarations.begin(), function.declarations.end(),
                        [](const std::string& line) { return line.starts_with("float") || line.starts_with("vec"); });
  return function;
}

}  // namespace

BuiltinNames builtin_names(const ProgramText& head) {
  const PoolScope pool;
  BuiltinNames names;
  add_keywords(head.units.front(), names);
  ProgramText whole = head;
  whole.units.front().text += "void main() {}\n";
  const std::unique_ptr<ParsedUnit> unit = read_unit(whole, 0, {});
  if (unit->builtins == nullptr) return names;

  // glslang adds this one without a text.
  std::set<std::string_view> words{"gl_FragData"};
  for (const std::string_view source : unit->builtins->sources) {
    lex::Lexer lexer(source);
    while (const auto token = lexer.next()) {
      if (token->is_identifier()) words.insert(token->text);
    }
  }
  std::set<std::string> types;
  for (const std::string_view word : words) {
    if (parse_basic_type(word) && is_usable_type(word, head)) types.emplace(word);
  }
  for (const std::string& type : types) names.push_back({type, BuiltinName::Kind::type});
  for (const std::string_view word : words) {
    if (is_stray(word, *unit)) continue;
    const glslang::TSymbol* symbol = unit->symbols->find(pooled(word));
    const bool is_type =
        symbol != nullptr && symbol->getAsVariable() != nullptr && symbol->getAsVariable()->isUserType();
    if (symbol != nullptr && !is_type && symbol->getType().getBasicType() != glslang::EbtVoid &&
        is_enabled(*symbol, *unit)) {
      names.push_back(builtin_variable(word, symbol->getType()));
    } else if (BuiltinName function = builtin_function(word, *unit, types); !function.declarations.empty()) {
      names.push_back(std::move(function));
    }
  }
  return names;
}

}  // namespace shadertool::glsl
