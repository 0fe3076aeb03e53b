#include "base/text.hpp"
#include "heuristics/foreign.hpp"
#include "heuristics/stage_names.hpp"
#include "host/strings.hpp"
#include "lex/token_index.hpp"
#include "source/includes.hpp"
#include "source/parameters.hpp"
#include "source/version.hpp"
#include "survey/symbols.hpp"
#include "target.hpp"
#include "verdict/pasted.hpp"

using namespace shadertool;

namespace {

void check_map(const MappedText& text, size_t file_size) {
  for (size_t offset = 0; offset < text.text().size(); offset += 7) {
    const Span span = text.map().locate(offset, 3).span;
    require(span.offset + span.length <= file_size && span.end().column > span.begin().column);
  }
}

}  // namespace

void exercise(std::string_view input) {
  const auto file = std::make_shared<SourceFile>("fuzz.h", std::string(input));
  const lex::TokenIndex tokens(input);
  for (const lex::Token& token : tokens.tokens()) require(input.substr(token.offset, token.text.size()) == token.text);
  for (const host::String& string : host::find_strings(file)) check_map(string.text, input.size());
  require(survey::symbols_of(input).mains <= tokens.tokens().size());
  const auto foreign = heuristics::recognize_foreign_text(input, 0, {{Rule::glsl_compile, "", Place{}}});
  require(!foreign || foreign->place->offset < input.size());
  Messages errors{{Rule::glsl_compile, "", make_place(0, input.size() / 2, 0)}};
  verdict::name_pasted_characters(input, 0, errors);
  require(errors.front().place->offset <= input.size());
  const auto named = heuristics::stage_from_name(input.substr(0, 40));
  require(!named || named->stem.size() <= input.size());
  std::vector<EngineUniform> parameters;
  source::add_parameters(input, parameters);

  Findings findings;
  source::Library library;
  const source::GlslText* text = library.named(file, {file->path(), {file}}, {}, findings);
  if (text == nullptr) return require(!findings.empty());
  const auto& version = text->version(findings);
  std::vector<source::Branch> branches;
  files::Store store;
  files::Project project(store, ".", {});
  const auto resolved = source::resolve_includes(std::array{source::Part{text}},
                                                 version ? version->language.value_or(glsl_110) : glsl_110, {},
                                                 {project, library}, findings, branches);
  require(resolved || !findings.empty());
  if (resolved && project.take_reads().empty()) check_map(*resolved, input.size());
}
