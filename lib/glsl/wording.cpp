#include "glsl/wording.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

#include "diag/finding.hpp"
#include "diag/suggest.hpp"
#include "diag/text.hpp"
#include "model/basic_type.hpp"
#include "model/fixed_function.hpp"

namespace shadertool::glsl {
namespace {

std::string rewrite(const std::string& text, const std::regex& pattern,
                    const std::function<std::string(const std::smatch&)>& with) {
  std::string result;
  auto copied = text.begin();
  for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match) {
    result.append(copied, (*match)[0].first).append(with(*match));
    copied = (*match)[0].second;
  }
  return result.append(copied, text.end());
}

std::string shaped(const std::string& scalar, const std::string& rows, const std::string& columns) {
  BasicType type = parse_basic_type(scalar).value_or(BasicType{});
  type.rows = parse_number<size_t>(rows).value_or(1);
  type.columns = parse_number<size_t>(columns).value_or(1);
  return shadertool::type_name(type);
}

/// The unit's own names come first, so that they win a tie.
std::vector<std::string> names_in_scope(const Situation& at, bool functions) {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  const auto consider = [&](const lex::Token& token) {
    if (!token.is_identifier() || !seen.insert(token.text).second) return;
    const bool is_function = parse_basic_type(token.text) || !find_overloads(token.text, at.scope).functions.empty();
    if (functions ? is_function : at.scope.find(pooled(token.text)) != nullptr) names.emplace_back(token.text);
  };
  std::ranges::for_each(at.unit.tokens.tokens().first(at.token), consider);
  for (const std::string_view source : at.builtins.sources) {
    lex::Lexer lexer(source);
    while (const auto token = lexer.next()) consider(*token);
  }
  return names;
}

/// Advice for a name that other versions or stages, or HLSL, do have.
std::string known_elsewhere(std::string_view name, const Unit& unit) {
  const std::string title = unit.language.title();
  const bool modern = unit.language.at_least(130, 300);
  if (name.starts_with("gl_Frag") && unit.stage != Stage::fragment) return "; only a fragment shader has it";
  if (lists_word("gl_FragColor gl_FragData", name))
    return fmt::format("; {} has no such output, so declare one with 'out'", title);
  if (is_fixed_function_builtin(name) && !unit.language.has_fixed_function())
    return fmt::format("; {} has no fixed-function built-ins", title);
  const bool is_attribute = lists_word("gl_Vertex gl_Normal gl_Position", name) || name.starts_with("gl_MultiTexCoord");
  if (is_attribute && unit.stage == Stage::fragment) return "; only a vertex shader has it, so pass it on in a varying";
  if (lists_word("iResolution iTime iMouse iChannel0", name)) return "; the engine 'shadertoy' declares it";
  if (name.starts_with("CC_") && name != "CC_Texture0") return "; the engine 'cocos2d-2.1' may declare it";
  if (lists_word("texture2D texture3D textureCube", name) && modern)
    return fmt::format("; in {} it is called 'texture'", title);
  if (name == "texture" && !modern)
    return fmt::format("; in {} it is called 'texture2D', 'textureCube' and so on", title);
  if (lists_word(
          "round trunc texelFetch textureSize textureLod textureGrad isnan isinf sinh cosh tanh modf gl_VertexID",
          name) &&
      !modern) {
    return fmt::format("; it needs {}, but this is {}", unit.language.is_es() ? "GLSL ES 3.00" : "GLSL 1.30", title);
  }
  if (lists_word("inverse transpose determinant outerProduct", name))
    return fmt::format("; {} does not have it yet", title);
  for (const std::string_view pair :
       split_words("lerp:mix frac:fract fmod:mod atan2:atan rsqrt:inversesqrt ddx:dFdx ddy:dFdy float2:vec2 "
                   "float3:vec3 float4:vec4 float4x4:mat4 float3x3:mat3 tex2D:texture2D")) {
    if (const auto names = split(pair, ':'); names[0] == name) return fmt::format("; did you mean '{}'?", names[1]);
  }
  return "";
}

std::string undeclared(std::string_view name, const Situation& at, bool is_function) {
  const std::string advice = known_elsewhere(name, at.unit.source);
  return fmt::format("{}'{}' is not declared{}", is_function ? "function " : "", name,
                     advice.empty() ? did_you_mean(name, names_in_scope(at, is_function)) : advice);
}

void describe_call(Message& message, std::string_view name, const Situation& at) {
  const auto [overloads, is_builtin] = find_overloads(name, at.scope);
  // Old languages have a `texture` only for the samplers of one extension.
  if (overloads.empty() || (name == "texture" && is_builtin && !at.unit.source.language.at_least(130, 300))) {
    message.text = undeclared(name, at, true);
    return;
  }
  message.text = fmt::format("no overload of '{}' takes these arguments", name);
  for (const glslang::TFunction* overload : overloads.size() <= 4 ? overloads : Overloads{}.functions) {
    std::vector<std::string> parameters;
    parameters.reserve(static_cast<size_t>(overload->getParamCount()));
    for (int i = 0; i < overload->getParamCount(); ++i) parameters.push_back(spelling(*(*overload)[i].type));
    message.notes.push_back({fmt::format("there is {}({})", name, fmt::join(parameters, ", "))});
  }
}

std::string expected_tokens(std::string_view detail) {
  const size_t start = detail.find("expecting ");
  if (start == std::string_view::npos) return "";
  std::vector<std::string> expected;
  for (const std::string_view word : split_words(detail.substr(start + 10))) {
    if (word == "IDENTIFIER") expected.emplace_back("a name");
    for (const std::string_view pair :
         split_words("COMMA=, SEMICOLON=; COLON=: LEFT_PAREN=( RIGHT_PAREN=) LEFT_BRACE={ RIGHT_BRACE=} "
                     "LEFT_BRACKET=[ RIGHT_BRACKET=] WHILE=while")) {
      if (const auto names = split(pair, '='); names[0] == word) expected.push_back(fmt::format("'{}'", names[1]));
    }
  }
  return listed(expected, "or");
}

std::string unknown_type(std::string_view name, const Situation& at) {
  const Language language = at.unit.source.language;
  if (parse_basic_type(name) ||
      lists_word("layout flat smooth noperspective centroid invariant precision lowp mediump highp buffer", name)) {
    return fmt::format("'{}' is not available in {}", name, language.title());
  }
  std::vector<std::string> types = names_in_scope(at, true);
  std::erase_if(types, [](const std::string& type) { return !parse_basic_type(type); });
  append(types, names_in_scope(at, false));
  for (const auto keyword : split_words("uniform varying attribute const void precision")) types.emplace_back(keyword);
  const std::string advice = known_elsewhere(name, at.unit.source);
  return fmt::format("'{}' is not a type{}", name, advice.empty() ? did_you_mean(name, types) : advice);
}

void describe_syntax(Message& message, std::string_view detail, const Situation& at) {
  const lex::TokenIndex& tokens = at.unit.tokens;
  const lex::Token& token = tokens[at.token];
  if (contains(detail, "unexpected end of file") || contains(detail, "unexpected $end")) {
    message.text = "the text ends too early; is a '}' or a ';' missing?";
    return;
  }
  // Two names in a row, at the start of a statement or after a qualifier, were meant as a declaration.
  for (const size_t type : {at.token, at.token - 1}) {
    const bool leads =
        tokens.statement(at.token).first == type ||
        lists_word("uniform varying attribute in out const lowp mediump highp ( ,", tokens[type - 1].text);
    const bool declares = tokens[type + 1].is_identifier() ? !tokens[type + 1].starts_line : tokens[type] == "layout";
    const bool is_unknown =
        contains(detail, "unexpected IDENTIFIER") && at.scope.find(pooled(tokens[type].text)) == nullptr;
    if (!leads || !declares || !tokens[type].is_identifier() || !is_unknown ||
        (type != at.token && parse_basic_type(tokens[type].text)))
      continue;
    message.text = unknown_type(tokens[type].text, at);
    message.place = at.unit.place(type);
    return;
  }
  const std::string expected = expected_tokens(detail);
  message.text = expected.empty() ? fmt::format("unexpected '{}'", token.text)
                                  : fmt::format("expected {} before '{}'", expected, token.text);
  if (token.starts_line && contains(expected, ";") && at.token > 0)
    message.notes.push_back({"is a ';' missing after this?", at.unit.place(at.token - 1)});
}

std::string describe_field(const Complaint& complaint, const Situation& at) {
  // The struct's members are among the names that the text has already used.
  std::vector<std::string> earlier;
  for (const lex::Token& token : at.unit.tokens.tokens().first(at.token)) {
    if (token.is_identifier() && (&token + 1)->kind == lex::Kind::punctuation) earlier.emplace_back(token.text);
  }
  return fmt::format("there is no member '{}'{}", complaint.token, did_you_mean(complaint.token, earlier));
}

std::string conversion_advice(std::string_view types, Language language) {
  const bool mixes =
      contains(types, "'int'") && (contains(types, "'float'") || contains(types, "'vec") || contains(types, "'mat"));
  return mixes && !language.at_least(120, Language::never)
             ? fmt::format("; {} has no implicit conversions", language.title())
             : "";
}

std::string describe_simply(const Complaint& complaint, Language language) {
  const auto& [reason, token, raw_detail] = complaint;
  const std::string detail = plain_types(raw_detail);
  const auto quoted = split(detail, '\'');
  if (reason == "wrong operand types:" && quoted.size() > 5) {
    return fmt::format("cannot apply '{}' to {} and {}{}", token, quoted[3], quoted[5],
                       conversion_advice(detail, language));
  }
  if (detail.starts_with("cannot convert from") && quoted.size() > 3) {
    return fmt::format("cannot convert {} to {}{}", quoted[1], quoted[3], conversion_advice(detail, language));
  }
  if (token == "floating-point suffix") return fmt::format("{} has no 'f' suffix on numbers", language.title());
  if (reason.starts_with("not supported"))
    return fmt::format("{} is not available in {}",
                       contains(token, " ") ? std::string(token) : fmt::format("'{}'", token), language.title());
  if (reason == "Reserved word.") return fmt::format("'{}' is a reserved word in {}", token, language.title());
  if (reason == "redefinition") return fmt::format("'{}' is already declared in this scope", token);
  if (reason == "extension not supported:") return fmt::format("unknown extension '{}'", detail);
  if (reason.starts_with("required extension")) {
    if (detail == "GL_ARB_compatibility") return fmt::format("'{}' was removed in GLSL 1.40", token);
    return fmt::format("'{}' needs {}", token,
                       detail.starts_with("GL_") ? fmt::format("'#extension {} : enable'", detail) : "an #extension");
  }
  if (reason.starts_with("type requires declaration of default precision")) {
    return fmt::format("there is no default precision for {0}; add 'precision mediump {0};'",
                       token == "float" ? token : "TYPE");
  }
  if (reason == "l-value required")
    return fmt::format("cannot assign to {}", detail.empty() ? "this" : replace_all(detail, "\"", "'"));
  if (token == "#error") return fmt::format("#error {}", reason);
  if (token == "#version") {
    return fmt::format("#version must come first, and only once, so not in an included file{}",
                       language.is_es() ? "; the files of a GLSL ES stage are joined into one text" : "");
  }
  std::string text(trim(fmt::format("{} {}", reason, detail)));
  while (text.ends_with('.') || text.ends_with(':')) text.pop_back();
  text = lowercase(text.substr(0, 1)) + text.substr(std::min<size_t>(1, text.size()));
  return trim(token).empty() || lists_word("[ constructor return", token)
             ? text
             : fmt::format("'{}': {}", plain_types(token), text);
}

std::string_view subject_of(const Complaint& complaint) {
  if (complaint.token == "assign") return "=";
  if (complaint.token.starts_with("#")) return complaint.token.substr(1);
  if (contains(complaint.reason, "function does not return")) return complaint.detail;
  return complaint.token;
}

}  // namespace

std::string plain_types(std::string_view text) {
  if (!contains(text, " ")) return std::string(text);
  static const std::regex qualifiers(
      R"((^|'|\{|, |type ) ?(layout\([^)]*\))?( ?\b(temp|global|const( \(read only\))?|uniform|buffer|in|out|inout|smooth|flat|invariant|centroid|highp|mediump|lowp|gl_\w+|fragColor)\b)+ +)");
  static const std::regex vector(R"((\d)-component vector of (float|double|int|uint|bool)( [A-Z]\w+)?)");
  static const std::regex matrix(R"((\d)X(\d) matrix of (float|double))");
  static const std::regex array(R"((\d+)-element array of (?:(?:highp|mediump|lowp) )?(\w+))");
  std::string result = std::regex_replace(std::string(text), qualifiers, "$1");
  result = rewrite(result, vector, [](const std::smatch& m) { return shaped(m[2], m[1], "1"); });
  result = rewrite(result, matrix, [](const std::smatch& m) { return shaped(m[3], m[2], m[1]); });
  return std::regex_replace(result, array, "$2[$1]");
}

size_t token_of(const Complaint& complaint, size_t reported, const lex::TokenIndex& tokens) {
  // An initializer's fault is reported at the name before it, and an earlier declarator has a '=' too.
  if (complaint.token == "=" && tokens[reported + 1] == "=") return reported + 1;
  return tokens.nearest(reported, subject_of(complaint));
}

Message describe(const Complaint& complaint, const Situation& situation) {
  Message message{Rule::glsl_compile, "", situation.unit.place(situation.token)};
  const lex::TokenIndex& tokens = situation.unit.tokens;
  if (complaint.reason == "undeclared identifier") {
    const bool declares = tokens[situation.token + 1].is_identifier() && !tokens[situation.token + 1].starts_line;
    message.text = declares ? unknown_type(complaint.token, situation) : undeclared(complaint.token, situation, false);
  } else if (complaint.reason == "no matching overloaded function found") {
    describe_call(message, complaint.token, situation);
  } else if (complaint.detail.starts_with("syntax error")) {
    describe_syntax(message, complaint.detail, situation);
  } else if (complaint.reason == "no such field in structure") {
    message.text = describe_field(complaint, situation);
  } else {
    message.text = describe_simply(complaint, situation.unit.source.language);
  }
  return message;
}

Message describe_restriction(const Complaint& complaint, const ParsedUnit& unit, size_t token) {
  std::string text = "a for loop must declare one int or float counter, and start it at a constant";
  if (contains(complaint.reason, "while")) text = "only for loops are guaranteed";
  if (contains(complaint.reason, "condition")) text = "a loop must compare its counter with a constant";
  if (contains(complaint.reason, "termination")) text = "a loop must change its counter by a constant step";
  if (contains(complaint.reason, "modified")) text = "a loop's body may not change its counter";
  if (contains(complaint.reason, "index-expression"))
    text = "this index may be made only of constants and loop counters";
  return {Rule::es2_restriction, std::move(text), unit.place(token)};
}

}  // namespace shadertool::glsl
