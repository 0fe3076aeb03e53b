#include "host/syntax.hpp"

#include "base/text.hpp"

namespace shadertool::host {
namespace {

constexpr Traits usual = escapes | guards;

std::vector<Syntax> make_syntaxes() {
  const std::vector<Quote> plain{{"\"", usual}};
  const std::vector<Prefix> c_prefixes{{"@ u8 u U L"}, {"R u8R", word_fence | spans_lines, usual}};
  constexpr unsigned c_features = directives | macros | characters | joins_neighbors | semicolons;
  const std::vector<Quote> script{{"\"", usual}, {"'", usual}, {"`", usual | spans_lines | dollar_braces}};
  constexpr unsigned script_features = regular_expressions | types_follow | open_objects | drops_point_zero;
  constexpr Traits kotlin_templates = dollar_braces | dollar_names;
  return {
      {"C", ".c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .inl .inc .ipp .cppm .ixx", "//", plain, c_prefixes, "+",
       c_features},
      {"Objective-C", ".m .mm", "//", plain, c_prefixes, "+", c_features | messages},
      {"C#",
       ".cs",
       "//",
       {{R"(""")", spans_lines | skips_first_line_end}, {"\"", usual}},
       {{"@", spans_lines | doubles_quotes, usual},
        {"$", braces},
        {"$@ @$", braces | spans_lines | doubles_quotes, usual}},
       "+",
       directives | characters | semicolons | drops_point_zero},
      {"Java",
       ".java .pde",
       "//",
       {{R"(""")", usual | spans_lines | skips_first_line_end}, {"\"", usual}},
       {},
       "+",
       characters | semicolons},
      {"Kotlin",
       ".kt .kts",
       "//",
       {{R"(""")", spans_lines | kotlin_templates}, {"\"", usual | kotlin_templates}},
       {},
       "+",
       characters | nested_comments | types_follow},
      {"JavaScript", ".js .mjs .cjs .jsx .ts .mts .cts .tsx", "//", script, {}, "+", script_features},
      {"HTML", ".html .htm .xhtml .vue .svelte", "//", script, {}, "+", script_features | markup},
      {"Lua",
       ".lua",
       "--",
       {{"\"", usual}, {"'", usual}, {"[", level_fence | spans_lines | skips_first_line_end}},
       {},
       "..",
       worded_blocks | open_objects},
      {"Python",
       ".py .pyw",
       "#",
       {{R"(""")", usual | spans_lines}, {"'''", usual | spans_lines}, {"\"", usual}, {"'", usual}},
       {{"b B u U"}, {"r R rb br", 0, escapes}, {"f F", braces}, {"rf fr", braces, escapes}},
       "+",
       joins_neighbors | types_follow | indented_blocks | open_objects},
      {"Rust",
       ".rs",
       "//",
       {{"\"", usual | spans_lines | joins_tightly}},
       {{"b c"}, {"r br cr", hash_fence, usual}},
       "+",
       characters | nested_comments | types_follow | semicolons | drops_point_zero},
      {"Go", ".go", "//", {{"\"", usual}, {"`", spans_lines}}, {}, "+", characters | names_lead},
  };
}

const std::vector<Syntax>& syntaxes() {
  static const std::vector<Syntax> all = make_syntaxes();
  return all;
}

}  // namespace

const Syntax* syntax_of(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const Syntax& syntax : syntaxes()) {
    if (lists_word(syntax.extensions, extension)) return &syntax;
  }
  return nullptr;
}

const Syntax& c_syntax() { return syntaxes().front(); }

}  // namespace shadertool::host
