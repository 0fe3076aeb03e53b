#include "heuristics/foreign.hpp"

#include <map>
#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/placeholders.hpp"
#include "lex/token_index.hpp"

namespace shadertool::heuristics {
namespace {

/// What the token at `i` shows the whole text to be, wherever it stands.
std::string_view other_language(const lex::TokenIndex& tokens, size_t i) {
  const lex::Token& token = tokens[i];
  const std::string_view next = tokens[i + 1].text;
  if (token.in_directive) return "";
  if (token.starts_line && token == "!" && next == "!") return "ARB assembly";
  if (token == "shader_type" && token.starts_line) return "Godot's shading language";
  if (token == "SubShader" && next == "{") return "Unity's ShaderLab";
  if (token == "namespace" && next == "metal") return "the Metal Shading Language";
  if (token == "@" && lists_word("vertex fragment compute group", next) && lists_word("fn ( @", tokens[i + 2].text))
    return "WGSL";
  const std::string semantic = lowercase(next.substr(0, next.find_last_not_of("0123456789") + 1));
  const bool in_capitals =
      next.starts_with("SV_") || next.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  const bool is_semantic =
      token == ":" && in_capitals && lists_word("sv_position sv_target position texcoord color", semantic);
  const bool declares =
      tokens[i - 1] == ")" || tokens[i - 2].text.starts_with("float") || tokens[i - 2].text.starts_with("half");
  if ((is_semantic && declares) || (token == "cbuffer" && token.starts_line)) return "HLSL";
  return "";
}

/// The same for signs that count only on a line that the compilers refuse, since a dead branch may hold them.
std::string_view dialect(const lex::TokenIndex& tokens, size_t i) {
  const lex::Token& token = tokens[i];
  const lex::Token& next = tokens[i + 1];
  if (token == "{" && next == "%" && next.offset == token.end()) return "a template";
  const bool in_layout = tokens[i - 1] == "(" || tokens[i - 1] == ",";
  if ((in_layout && token == "set" && next == "=") ||
      (tokens[i - 1] == "uniform" && lists_word("texture2D sampler", token.text)) ||
      lists_word("push_constant constant_id input_attachment_index gl_VertexIndex gl_InstanceIndex", token.text)) {
    return "GLSL for Vulkan";
  }
  return "";
}

/// For the placeholder at `first`, which hides the faults of those behind it.
Message unfilled(const lex::TokenIndex& tokens, size_t first, size_t unit) {
  const std::string_view name = leading_placeholder(tokens.tokens().subspan(first));
  Message message{Rule::glsl_compile,
                  fmt::format("the placeholder '{}' has no value", name),
                  make_place(unit, tokens[first].offset, name.size()),
                  {},
                  MessageKind::not_glsl};
  message.advice = fmt::format("put <placeholder>{}=VALUE</placeholder> in <placeholders>", name);
  std::vector<std::string> others;
  for (size_t i = first + 1; i < tokens.tokens().size(); ++i) {
    const std::string_view other = leading_placeholder(tokens.tokens().subspan(i));
    if (!other.empty() && other != name) others.push_back(fmt::format("'{}'", other));
  }
  sort_distinct(others);
  if (!others.empty()) message.notes.push_back({"the text also has " + some_of(others)});
  return message;
}

}  // namespace

std::optional<Message> recognize_foreign_text(std::string_view text, size_t unit, const Messages& errors) {
  const lex::TokenIndex tokens(text);
  std::set<size_t> refused_lines;
  for (const Message& error : errors) {
    if (error.place) refused_lines.insert(tokens.lines().line_of(error.place->offset));
  }
  std::map<std::string_view, size_t> placeholder_in_macro;
  std::string_view macro;
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    const bool is_placeholder = !leading_placeholder(tokens.tokens().subspan(i)).empty();
    if (tokens[i].starts_line) macro = tokens[i] == "#" && tokens[i + 1] == "define" ? tokens[i + 2].text : "";
    if (is_placeholder && !macro.empty()) placeholder_in_macro.try_emplace(macro, i);
    std::string_view kind = other_language(tokens, i);
    if (kind.empty() && refused_lines.contains(tokens.lines().line_of(tokens[i].offset))) {
      if (is_placeholder) return unfilled(tokens, i, unit);
      if (const auto used = placeholder_in_macro.find(tokens[i].text); used != placeholder_in_macro.end())
        return unfilled(tokens, used->second, unit);
      kind = dialect(tokens, i);
    }
    if (kind.empty()) continue;
    return Message{Rule::glsl_compile,
                   fmt::format("this seems to be {}, which OpenGL cannot compile as GLSL", kind),
                   make_place(unit, tokens[i].offset, tokens[i].text.size()),
                   {},
                   MessageKind::not_glsl};
  }
  return std::nullopt;
}

}  // namespace shadertool::heuristics
