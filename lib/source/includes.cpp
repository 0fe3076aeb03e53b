#include "source/includes.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "model/limits.hpp"
#include "source/conditions.hpp"
#include "source/load.hpp"

namespace shadertool::source {
namespace fs = std::filesystem;
namespace {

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
    copy(text, 0);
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

  void copy(const MappedText& text, size_t depth) {
    const std::vector<lex::Token> tokens = lex::tokenize(text.text());
    Pass pass{text, depth};
    bool in_definition = false;
    for (size_t i = 0; i < tokens.size() && !stopped_; ++i) {
      const lex::Token& token = tokens[i];
      if (token.starts_line) in_definition = false;
      if (const auto directive = lex::leading_directive(std::span(tokens).subspan(i))) {
        in_definition = !lists_word("if elif", directive->name);
        handle(pass, *directive);
      } else if (in_definition ||
                 (token.in_directive && (tokens[i - 1] == "defined" || (i > 1 && tokens[i - 2] == "defined")))) {
        continue;
      } else if (token == "__LINE__") {
        replace(pass, token.offset, token.end(), std::to_string(pass.line(token.offset)));
      } else if (token == "__FILE__" && pass.source_number) {
        replace(pass, token.offset, token.end(), std::to_string(*pass.source_number));
      }
    }
    out_.append(text, pass.copied);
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
    if (!name) return refuse(here.finding(Rule::glsl_compile, R"(expected #include "file" or #include <file>)"), here);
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
    const auto provenance =
        std::make_shared<Provenance>(Provenance{{"included from here", here.span}, here.provenance});
    const auto text = decode_glsl(file, provenance, findings_);
    complete_ &= text.has_value();
    if (text) copy(guarded(*text, file->path(), here), pass.depth + 1);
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
    const size_t number = guards_.try_emplace(path, guards_.size()).first->second;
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
  std::map<std::string, size_t> guards_;
  size_t included_ = 0;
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
