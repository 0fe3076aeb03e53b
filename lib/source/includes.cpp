#include "source/includes.hpp"

#include <fmt/core.h>

#include "diag/characters.hpp"
#include "diag/text.hpp"
#include "files/paths.hpp"
#include "model/limits.hpp"
#include "source/conditions.hpp"
#include "source/load.hpp"

namespace shadertool::source {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view line_macro = "shadertool_line";

struct IncludeName {
  std::string path;
  bool quoted = false;
  size_t offset = 0;
};

std::optional<IncludeName> read_include_name(const lex::Directive& directive, std::string_view text) {
  if (directive.arguments.empty()) return std::nullopt;
  const size_t offset = directive.arguments.front().offset;
  const std::string_view written = text.substr(offset, directive.end - offset);
  const bool quoted = written.starts_with('"') && written.ends_with('"');
  if (written.size() < 3 || !(quoted || (written.starts_with('<') && written.ends_with('>')))) return std::nullopt;
  return IncludeName{replace_all(written.substr(1, written.size() - 2), "\\", "/"), quoted, offset};
}

/// The tool does the including, so a driver need not have these.
bool enables_includes(const lex::Directive& directive) {
  return directive.name == "extension" &&
         lists_word("GL_GOOGLE_include_directive GL_ARB_shading_language_include", directive.argument(0));
}

/// The macro that, once defined, leaves nothing of a file with these tokens. Empty if there is none.
std::string guard_of(std::span<const lex::Token> tokens) {
  const std::vector<lex::Directive> directives = lex::directives(tokens);
  if (directives.empty() || directives.front().begin != tokens.front().offset) return "";
  int depth = 0;
  for (const lex::Directive& directive : directives) {
    if (lists_word("if ifdef ifndef", directive.name)) ++depth;
    if (directive.name == "endif") --depth;
    if (depth == 1 && lists_word("else elif", directive.name)) return "";
    if (depth == 0) return directive.end == tokens.back().end() ? std::string(tested_guard(directives.front())) : "";
  }
  return "";
}

class Resolver {
 public:
  Resolver(std::optional<Language> language, const std::vector<FileRef>& include_dirs, files::Project& project,
           Findings& findings)
      : language_(language),
        include_dirs_(include_dirs),
        project_(project),
        findings_(findings),
        conditions_(language) {}

  std::optional<MappedText> run(const MappedText& text) && {
    copy(text, lex::tokenize(text.text()), 0);
    return complete_ ? std::optional(std::move(out_)) : std::nullopt;
  }

 private:
  /// The state of one pass through one text.
  struct Pass {
    const MappedText& text;
    size_t depth = 0;
    size_t copied = 0;
    std::int64_t line_shift = 0;
    std::optional<std::int64_t> source_number;
    int open_parentheses = 0;

    [[nodiscard]] Origin origin(size_t begin, size_t end) const { return text.map().locate(begin, end - begin); }
    [[nodiscard]] size_t line(size_t offset) const {
      const Span span = origin(offset, offset).span;
      return static_cast<size_t>(static_cast<std::int64_t>(span.file->lines().line_of(span.offset)) + line_shift);
    }
  };

  void cut(Pass& pass, size_t begin, size_t end) {
    out_.append(pass.text, pass.copied, begin);
    pass.copied = end;
  }

  void replace(Pass& pass, size_t begin, size_t end, std::string_view text) {
    cut(pass, begin, end);
    out_.append_generated(text, pass.origin(begin, end));
  }

  void copy(const MappedText& text, std::span<const lex::Token> tokens, size_t depth) {
    Pass pass{text, depth};
    std::string_view directive_name;
    for (size_t i = 0; i < tokens.size() && !stopped_; ++i) {
      const lex::Token& token = tokens[i];
      const auto directive = lex::leading_directive(tokens.subspan(i));
      if (token.starts_line) directive_name = directive ? directive->name : "";
      const bool is_expanded = directive_name.empty() || lists_word("if elif", directive_name);
      if (token.starts_line && is_expanded) update_line_macro(pass, token);
      if (!token.in_directive && (token == "(" || token == ")")) pass.open_parentheses += token == "(" ? 1 : -1;
      if (directive) {
        handle(pass, *directive);
      } else if (!token.in_directive || (tokens[i - 1] != "defined" && (i < 2 || tokens[i - 2] != "defined"))) {
        if (is_expanded) write_in_position(pass, token);
        if (directive_name == "define" && token == "__LINE__" && tokens[i - 1] != "define") defer_line(pass, token);
      }
    }
    out_.append(text, pass.copied);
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

  void handle(Pass& pass, const lex::Directive& directive) {
    conditions_.follow(directive, pass.line(directive.begin));
    if (directive.name == "include") {
      cut(pass, directive.begin, directive.end);
      if (conditions_.live() != Truth::no) include(pass, directive);
    } else if (enables_includes(directive)) {
      cut(pass, directive.begin, directive.end);
    } else if (directive.name == "line" && conditions_.live() != Truth::no) {
      renumber(pass, directive);
    }
  }

  void renumber(Pass& pass, const lex::Directive& directive) {
    const auto values = conditions_.evaluate(directive.arguments, pass.line(directive.begin));
    if (values.empty() || values.size() > 2 || values[0] < 0) return;
    cut(pass, directive.begin, directive.end);
    // Before 3.30, desktop GLSL gives the number to the directive's own line rather than to the next.
    const bool names_next_line = language_ && language_->at_least(330, 100);
    pass.line_shift += values[0] - static_cast<std::int64_t>(pass.line(directive.begin)) - (names_next_line ? 1 : 0);
    if (values.size() == 2) pass.source_number = values[1];
  }

  /// The first place that has such a file; else the first place that was tried.
  fs::path search(const IncludeName& name, const fs::path& includer) {
    const fs::path relative = fs::path(name.path).relative_path();
    std::vector<fs::path> candidates;
    if (name.quoted) candidates.push_back(includer.parent_path() / name.path);
    for (const FileRef& folder : include_dirs_) candidates.push_back(folder.path / relative);
    if (!name.quoted) candidates.push_back(includer.parent_path() / name.path);
    const auto found = std::ranges::find_if(
        candidates, [&](const fs::path& path) { return !project_.read(path, limits::program_bytes).absent; });
    return found != candidates.end() ? *found : candidates.front();
  }

  void include(Pass& pass, const lex::Directive& directive) {
    const auto name = read_include_name(directive, pass.text.text());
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
    const FilePtr file =
        project_.read_or_report(search(*name, here.span.file->path()), limits::program_bytes, here.span, problems);
    if (!file) return refuse(here.finding(problems.front().rule, problems.front().message), here);
    const auto guard = guard_of_file_.find(file.get());
    if (guard != guard_of_file_.end() && conditions_.is_defined(guard->second) == Truth::yes) return;
    const auto provenance =
        std::make_shared<Provenance>(Provenance{{"included from here", here.span}, here.provenance});
    const auto text = decode_glsl(file, provenance, findings_);
    complete_ &= text.has_value();
    if (!text) return;
    const MappedText whole = guarded(*text, file->path(), here);
    const std::vector<lex::Token> tokens = lex::tokenize(whole.text());
    guard_of_file_.try_emplace(file.get(), guard_of(tokens));
    copy(whole, tokens, pass.depth + 1);
    out_.end_line();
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

  /// Turns `#pragma once` into an include guard, which also holds where only the compilers know what is included.
  MappedText guarded(const MappedText& text, const std::string& path, const Origin& here) {
    if (!contains(text.text(), "once")) return text;
    const std::vector<lex::Token> tokens = lex::tokenize(text.text());
    const auto is_once = [](const lex::Directive& directive) {
      return directive.name == "pragma" && directive.argument(0) == "once";
    };
    if (std::ranges::none_of(lex::directives(tokens), is_once)) return text;
    const size_t number = once_numbers_.try_emplace(files::real_path(path), once_numbers_.size()).first->second;
    MappedText result;
    result.append_generated(fmt::format("#ifndef shadertool_once_{0}\n#define shadertool_once_{0}\n", number), here);
    result.append(text);
    result.end_line();
    result.append_generated("#endif\n", here);
    return result;
  }

  std::optional<Language> language_;
  const std::vector<FileRef>& include_dirs_;
  files::Project& project_;
  Findings& findings_;
  Conditions conditions_;
  MappedText out_;
  std::map<fs::path, size_t> once_numbers_;
  std::map<const SourceFile*, std::string> guard_of_file_;
  size_t included_ = 0;
  bool has_line_macro_ = false;
  bool complete_ = true;
  bool stopped_ = false;
};

}  // namespace

std::optional<MappedText> resolve_includes(MappedText text, std::optional<Language> language,
                                           const std::vector<FileRef>& include_dirs, files::Project& project,
                                           Findings& findings) {
  if (!contains(text.text(), "include") && !contains(text.text(), "line") && !contains(text.text(), "__LINE__"))
    return text;
  return Resolver(language, include_dirs, project, findings).run(text);
}

}  // namespace shadertool::source
