#include "application/cross_check.hpp"
#include "host/strings.hpp"
#include "survey/pairings.hpp"
#include "target.hpp"

using namespace shadertool;

namespace {

void check_strings(const FilePtr& file) {
  for (const host::String& string : host::find_strings(file)) {
    const Span span = !string.holes.empty() ? string.holes.front().span
                                            : string.text.map().locate(string.text.text().size() / 2, 3).span;
    require(span.offset + span.length <= file->text().size());
  }
}

void check_names(const FilePtr& file) {
  std::string bytes;
  host::encode(host::read_facts(file->path(), file->text()), bytes);
  std::string_view rest = bytes;
  const application::Source source{file, host::decode(rest)};
  require(rest.empty());

  MappedText glsl;
  const auto declarations =
      std::make_shared<SourceFile>("a.frag", "struct L { vec3 color; }; uniform L lights[2]; uniform vec4 tint;");
  glsl.append_verbatim({declarations, 0, declarations->text().size()});
  const source::GlslText text(std::move(glsl));
  const Shader shader{.entry = {.uniforms = {{.source = UniformSource::runtime, .name = {"tint"}},
                                             {.source = UniformSource::runtime, .name = {"lights[].color"}}}}};
  const application::Sources sources{&source};
  const std::array subjects{application::Subject{&shader, {&sources}, {&text}}};
  for (const Finding& finding : application::cross_check(application::Scope(subjects)))
    require(finding.span.offset + finding.span.length <= file->text().size());
}

void check_pairings(const FilePtr& file) {
  const survey::Scan scan{.sources = {{{"a.vert"}, Stage::vertex}, {{"a.frag"}, Stage::fragment}}, .code = {file}};
  require(survey::find_pairings(survey::CodeMap(scan)).size() <= 1);
}

}  // namespace

void exercise(std::string_view input) {
  for (const char* name :
       {"a.cpp", "a.m", "a.cs", "a.java", "a.kt", "a.ts", "a.html", "a.lua", "a.py", "a.rs", "a.go", "a.xml"}) {
    const auto file = std::make_shared<SourceFile>(name, std::string(input));
    check_strings(file);
    check_names(file);
    check_pairings(file);
  }
  for (const lex::Declaration& declaration : lex::find_declarations(input)) require(!declaration.name.empty());
}
