#include "heuristics/stage_names.hpp"

#include <array>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "lex/tokens.hpp"

namespace shadertool::heuristics {
namespace {

struct StageWords {
  Stage stage;
  std::string_view words;
};

constexpr auto name_parts = std::to_array<StageWords>({
    {Stage::vertex, "vert vs vsh vp vtx vertex vshader vertexshader glslv vglsl"},
    {Stage::fragment, "frag fs fsh fp ps pixel fragment fshader fragmentshader pixelshader glslf fglsl"},
    {Stage::geometry, "geom gs gsh geo geometry gshader geometryshader"},
    {Stage::tess_control, "tesc tcs tess_control tesscontrol"},
    {Stage::tess_evaluation, "tese tes tess_evaluation tesseval"},
    {Stage::compute, "comp cs csh compute computeshader"},
});

/// Most telling first: a geometry stage names `gl_Position` too.
constexpr auto telltales = std::to_array<StageWords>({
    {Stage::compute, "local_size_x gl_GlobalInvocationID"},
    {Stage::geometry, "EmitVertex max_vertices"},
    {Stage::tess_evaluation, "gl_TessCoord equal_spacing fractional_even_spacing fractional_odd_spacing"},
    {Stage::tess_control, "gl_out gl_TessLevelOuter"},
    {Stage::vertex, "gl_Position gl_VertexID gl_Vertex ftransform"},
    {Stage::fragment, "gl_FragColor gl_FragData gl_FragCoord gl_FragDepth gl_FrontFacing discard mainImage"},
});

/// `name` without `word` and the separator beside it.
std::string without_word(const std::string& name, const std::string& word, bool from_end) {
  const std::string lower = lowercase(name);
  const size_t at = from_end ? lower.rfind(word) : lower.find(word);
  std::string before = name.substr(0, at);
  std::string after = name.substr(at + word.size());
  before.erase(before.find_last_not_of("._- ") + 1);
  if (before.empty()) after.erase(0, after.find_first_not_of("._- "));
  return before + after;
}

}  // namespace

std::optional<Stage> stage_from_word(std::string_view word) {
  for (const auto& [stage, words] : name_parts) {
    if (lists_word(words, word)) return stage;
  }
  return std::nullopt;
}

std::optional<StagedName> stage_from_name(const std::filesystem::path& name) {
  const std::string extension = lowercase(name.extension().string());
  std::string stem = name.stem();
  const auto by_extension = stage_from_word(extension.empty() ? "" : extension.substr(1));

  std::vector<std::string> words = name_words(stem);
  while (words.size() > 1 && lists_word("shader source src code string str glsl", words.back())) {
    stem = without_word(stem, words.back(), true);
    words.pop_back();
  }
  for (const bool from_end : {true, false}) {
    if (words.empty()) break;
    const std::string& word = from_end ? words.back() : words.front();
    const auto stage = stage_from_word(word);
    if (stage && (!by_extension || stage == by_extension))
      return StagedName{*stage, without_word(stem, word, from_end)};
  }
  return by_extension ? std::optional(StagedName{*by_extension, name.stem()}) : std::nullopt;
}

std::optional<Stage> stage_from_content(std::string_view text) {
  const std::vector<lex::Token> tokens = lex::tokenize(text);
  for (const StageWords& telltale : telltales) {
    if (std::ranges::any_of(tokens, [&](const lex::Token& token) {
          return token.is_identifier() && lists_word(telltale.words, token.text);
        })) {
      return telltale.stage;
    }
  }
  // What has an output and never sets a position can only be coloring pixels.
  return has(tokens, "main") && has(tokens, "out") ? std::optional(Stage::fragment) : std::nullopt;
}

}  // namespace shadertool::heuristics
