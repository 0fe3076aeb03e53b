#include "source/includes.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "diag/characters.hpp"
#include "files/paths.hpp"
#include "lex/conditions.hpp"
#include "model/limits.hpp"
#include "source/include_search.hpp"

namespace shadertool::source {
namespace fs = std::filesystem;
using lex::Truth;
namespace {

constexpr std::string_view line_macro = "shadertool_line";

/// The tool does the including, so a driver need not have these.
bool enables_includes(const lex::Directive& directive) {
  return directive.name == "extension" &&
         lists_word("GL_GOOGLE_include_directive GL_ARB_shading_language_include", directive.argument(0));
}

bool may_need_resolving(std::span<const Part> parts, const Dialect& dialect) {
  return !dialect.include_directive.empty() ||
         std::ranges::any_of(parts, [](const Part& part) { return part.text->may_need_resolving(); });
}

std::span<const lex::Token> tokens_from(std::span<const lex::Token> tokens, size_t offset) {
  return {std::ranges::lower_bound(tokens, offset, {}, &lex::Token::offset), tokens.end()};
}

bool is_operand_of_defined(std::span<const lex::Token> tokens, size_t at) {
  return tokens[at].in_directive && (tokens[at - 1] == "defined" || (at >= 2 && tokens[at - 2] == "defined"));
}

MappedText generated(std::string_view text, const Origin& origin) {
  MappedText result;
  result.append_generated(text, origin);
  return result;
}

/// Stands for `#pragma once`, and also holds where only the compilers know what is included.
struct OnceGuard {
  OnceGuard(size_t number, const Origin& origin)
      : opening(generated(fmt::format("#ifndef shadertool_once_{0}\n#define shadertool_once_{0}\n", number), origin)),
        closing(generated("#endif\n", origin)) {}

  GlslText opening;
  GlslText closing;
};

/// Without a language it only gathers clues, and copies no text.
class Resolver {
 public:
  Resolver(std::optional<Language> language, const Dialect& dialect, Sources sources, Findings& findings,
           LanguageClues& clues)
      : language_(language),
        dialect_(dialect),
        sources_(sources),
        findings_(findings),
        clues_(clues),
        conditions_(language) {}

  std::optional<MappedText> run(std::span<const Part> parts, std::vector<Branch>& branches) && {
    Pass pass;
    for (const Part& part : parts) copy(pass, part);
    append(branches, std::move(branches_));
    return complete_ ? std::optional(std::move(out_)) : std::nullopt;
  }

 private:
  /// The state of one pass through an included file, or through the unit's own parts.
  struct Pass {
    InclusionPtr inclusion;
    size_t depth = 0;
    const MappedText* text = nullptr;
    /// Null in text that the tool or the engine adds.
    const std::vector<size_t>* branches = nullptr;
    size_t copied = 0;
    std::int64_t line_shift = 0;
    std::optional<std::int64_t> source_number;
    int open_parentheses = 0;

    [[nodiscard]] Origin origin(size_t begin, size_t end) const {
      Origin found = text->map().locate(begin, end - begin);
      if (inclusion) found.inclusion = inclusion;
      return found;
    }
    [[nodiscard]] size_t line(size_t offset) const {
      const Span span = origin(offset, offset).span;
      return static_cast<size_t>(static_cast<std::int64_t>(span.file->lines().line_of(span.offset)) + line_shift);
    }
  };

  void cut(Pass& pass, size_t begin, size_t end) {
    if (language_) out_.append(*pass.text, pass.copied, begin, pass.inclusion);
    pass.copied = end;
  }

  void replace(Pass& pass, size_t begin, size_t end, std::string_view text) {
    cut(pass, begin, end);
    out_.append_generated(text, pass.origin(begin, end));
  }

  void copy(Pass& pass, const Part& part) {
    pass.text = &part.text->mapped();
    pass.branches = part.is_supplied ? nullptr : &part.text->outline().branches;
    pass.copied = part.begin;
    clues_.add(part.text->outline());
    const size_t rest = copy_by_directives(pass, part);
    if (rest != std::string::npos) copy_by_tokens(pass, tokens_from(part.text->tokens(), rest));
    cut(pass, std::string::npos, std::string::npos);
    out_.end_line();
  }

  /// Unless line numbers have to be written in, only the directives matter. Returns the offset from which they do.
  size_t copy_by_directives(Pass& pass, const Part& part) {
    const lex::Outline& outline = part.text->outline();
    if (outline.names_its_position || has_line_macro_) return part.begin;
    for (const lex::Directive& directive : lex::directives(tokens_from(outline.directive_tokens, part.begin))) {
      if (stopped_) break;
      handle(pass, directive, 0);
      if (has_line_macro_) return directive.end;
    }
    return std::string::npos;
  }

  void copy_by_tokens(Pass& pass, std::span<const lex::Token> tokens) {
    std::string_view directive_name;
    for (size_t i = 0; i < tokens.size() && !stopped_; ++i) {
      const lex::Token& token = tokens[i];
      const auto directive = lex::leading_directive(tokens.subspan(i));
      if (token.starts_line) directive_name = directive ? directive->name : "";
      const bool is_expanded = directive_name.empty() || lists_word("if elif", directive_name);
      if (token.starts_line && is_expanded) update_line_macro(pass, token);
      if (!token.in_directive && (token == "(" || token == ")")) pass.open_parentheses += token == "(" ? 1 : -1;
      if (directive) {
        handle(pass, *directive, pass.line(directive->begin));
      } else if (!is_operand_of_defined(tokens, i)) {
        if (is_expanded) write_in_position(pass, token);
        if (directive_name == "define" && token == "__LINE__" && tokens[i - 1] != "define") defer_line(pass, token);
      }
    }
  }

  void write_in_position(Pass& pass, const lex::Token& token) {
    if (token == "__LINE__") replace(pass, token.offset, token.end(), std::to_string(pass.line(token.offset)));
    if (token == "__FILE__" && pass.source_number)
      replace(pass, token.offset, token.end(), std::to_string(*pass.source_number));
  }

  /// In a macro's body, `__LINE__` stands for the line of each use. So it becomes a macro that is set anew on each
  /// line.
  void defer_line(Pass& pass, const lex::Token& token) {
    replace(pass, token.offset, token.end(), line_macro);
    has_line_macro_ = true;
  }

  /// No directive may stand within a macro's call, so there the number stays that of the call's first line.
  void update_line_macro(Pass& pass, const lex::Token& first) {
    if (!has_line_macro_ || pass.open_parentheses > 0 || first == "(") return;
    replace(pass, first.offset, first.offset,
            fmt::format("\n#undef {0}\n#define {0} {1}\n", line_macro, pass.line(first.offset)));
  }

  void handle(Pass& pass, const lex::Directive& directive, size_t line) {
    conditions_.follow(directive, line);
    note_branch(pass, directive);
    if (const auto inclusion = lex::as_include(directive, dialect_.include_directive)) {
      cut(pass, directive.begin, directive.end);
      if (conditions_.live() != Truth::no)
        include(pass, *inclusion, directive.name != "include" || dialect_.include_directive == "include");
    } else if (enables_includes(directive)) {
      cut(pass, directive.begin, directive.end);
    } else if (directive.name == "line" && conditions_.live() != Truth::no) {
      renumber(pass, directive);
    }
  }

  /// What stands inside `#if 0`, or in a branch for another language, is not meant to be built here.
  void note_branch(const Pass& pass, const lex::Directive& directive) {
    if (lists_word("elif else endif", directive.name) && !is_excused_.empty()) is_excused_.pop_back();
    if (!lists_word("if ifdef ifndef elif else", directive.name)) return;
    const bool is_inside_excused = !is_excused_.empty() && is_excused_.back();
    const bool is_switched = pass.branches != nullptr && std::ranges::binary_search(*pass.branches, directive.begin);
    is_excused_.push_back(is_inside_excused || (!is_switched && conditions_.innermost() == Truth::no));
    if (is_switched && !is_inside_excused)
      branches_.push_back({pass.text->map().locate(directive.begin, directive.end - directive.begin).span,
                           conditions_.live() != Truth::no});
  }

  void renumber(Pass& pass, const lex::Directive& directive) {
    const auto values = conditions_.evaluate(directive.arguments, pass.line(directive.begin));
    // An expression would take a name that is no macro for 0.
    const auto is_stray = [&](const lex::Token& word) {
      return word.is_identifier() && conditions_.is_defined(word.text) == Truth::no;
    };
    if (std::ranges::any_of(directive.arguments, is_stray) || values.size() > 2) {
      const Origin here = pass.origin(directive.begin, directive.end);
      cut(pass, directive.begin, directive.end);
      return refuse(
          here.finding(Rule::glsl_compile, "#line takes a line number, and may take a source number after it"), here);
    }
    if (values.empty() || values[0] < 0) return;
    cut(pass, directive.begin, directive.end);
    // Before 3.30, desktop GLSL gives the number to the directive's own line rather than to the next.
    const bool names_next_line = language_ && language_->at_least(330, 100);
    pass.line_shift += values[0] - static_cast<std::int64_t>(pass.line(directive.begin)) - (names_next_line ? 1 : 0);
    if (values.size() == 2) pass.source_number = values[1];
  }

  void include(Pass& pass, const lex::Directive& directive, bool is_custom) {
    const auto name = lex::include_name(directive, is_custom);
    const Origin here = pass.origin(name ? name->offset : directive.begin, directive.end);
    if (!name) {
      Finding malformed = here.finding(Rule::glsl_compile, R"(expected #include "file" or #include <file>)");
      note_pasted_character(malformed);
      return refuse(std::move(malformed), here);
    }
    if (const std::string problem = passed_limit(pass.depth); !problem.empty()) {
      findings_.push_back(here.finding(Rule::limit_exceeded, problem));
      complete_ = false;
      stopped_ = true;
      return;
    }
    Findings problems;
    const bool is_in_engine =
        pass.depth == 0 && pass.branches == nullptr && dialect_.engine != nullptr && dialect_.engine->file;
    const fs::path includer = (is_in_engine ? dialect_.engine->file : here.span.file)->path();
    const FilePtr file = sources_.project.read_or_report(find_include(*name, includer, dialect_, sources_.project),
                                                         limits::program_bytes, here.span, problems);
    if (!file && problems.front().rule == Rule::missing_file && is_engines_own(*name, dialect_)) {
      return refuse(
          here.finding(
              Rule::missing_file,
              fmt::format(
                  "cannot find '{}' in a copy of {}; install it in the project, or name its folder in <include_dirs>",
                  name->path, dialect_.engine->name)),
          here);
    }
    if (!file) {
      append(problems.front().notes, here.finding({}, "").notes);
      return refuse(std::move(problems.front()), here);
    }
    const auto inclusion = std::make_shared<Inclusion>(Inclusion{{"included from here", here.span}, here.inclusion});
    const GlslText* text = sources_.library.included(file, inclusion, findings_);
    complete_ &= text != nullptr;
    if (text == nullptr) return;
    text = &text->filled(dialect_.placeholders);
    const OnceGuard* once = text->outline().is_once ? &once_guard(*file, here) : nullptr;
    const std::string_view guard =
        once != nullptr ? once->opening.outline().directive_tokens.back().text : text->outline().guard;
    if (!guard.empty() && conditions_.is_defined(guard) == Truth::yes) return;
    Pass inner{inclusion, pass.depth + 1};
    if (once != nullptr) copy(inner, {&once->opening});
    copy(inner, {text, 0, is_engines_own(*name, dialect_)});
    if (once != nullptr) copy(inner, {&once->closing});
  }

  std::string passed_limit(size_t depth) {
    if (depth >= limits::include_depth)
      return fmt::format("includes nest more than {} deep; does a file include itself?", limits::include_depth);
    if (++included_ > limits::includes)
      return fmt::format("a unit may include files {} times at most", limits::includes);
    if (out_.text().size() <= limits::program_bytes) return "";
    return fmt::format("the includes add up to more than {} MiB", limits::program_bytes / limits::mebibyte);
  }

  /// In a branch that may be dead, leaves it to the compilers whether the fault counts.
  void refuse(Finding finding, const Origin& here) {
    if (conditions_.live() == Truth::maybe)
      return out_.append_generated("#error the file to include is missing or unreadable", here);
    findings_.push_back(std::move(finding));
    complete_ = false;
  }

  const OnceGuard& once_guard(const SourceFile& file, const Origin& here) {
    return once_guards_.try_emplace(files::real_path(file.path()), once_guards_.size(), here).first->second;
  }

  std::optional<Language> language_;
  const Dialect& dialect_;
  Sources sources_;
  Findings& findings_;
  LanguageClues& clues_;
  lex::Conditions conditions_;
  /// For each open branch, whether those inside it do not count.
  std::vector<bool> is_excused_;
  std::vector<Branch> branches_;
  MappedText out_;
  std::map<fs::path, OnceGuard> once_guards_;
  size_t included_ = 0;
  bool has_line_macro_ = false;
  bool complete_ = true;
  bool stopped_ = false;
};

}  // namespace

std::optional<MappedText> resolve_includes(std::span<const Part> parts, Language language, const Dialect& dialect,
                                           Sources sources, Findings& findings, std::vector<Branch>& branches) {
  if (LanguageClues unused; may_need_resolving(parts, dialect))
    return Resolver(language, dialect, sources, findings, unused).run(parts, branches);
  MappedText joined;
  for (const Part& part : parts) {
    joined.append(part.text->mapped(), part.begin);
    joined.end_line();
  }
  return joined;
}

void gather_clues(std::span<const Part> parts, const Dialect& dialect, Sources sources, LanguageClues& clues) {
  if (Findings told_later; may_need_resolving(parts, dialect)) {
    std::vector<Branch> counted_later;
    Resolver(std::nullopt, dialect, sources, told_later, clues).run(parts, counted_later);
    return;
  }
  for (const Part& part : parts) clues.add(part.text->outline());
}

}  // namespace shadertool::source
