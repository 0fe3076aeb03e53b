#include "survey/scan.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/glob.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "heuristics/file_kinds.hpp"
#include "heuristics/foreign.hpp"
#include "heuristics/meanings.hpp"
#include "heuristics/stage_names.hpp"
#include "host/strings.hpp"
#include "lex/tokens.hpp"
#include "model/limits.hpp"
#include "source/glsl_text.hpp"
#include "survey/own_code.hpp"
#include "survey/symbols.hpp"

namespace shadertool::survey {
namespace fs = std::filesystem;
namespace {

bool may_hold_glsl(const fs::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return heuristics::is_plainly_glsl(path.native()) || host::syntax_of(path.native()) != nullptr ||
         extension == ".shader" ||
         (extension == ".txt" &&
          (heuristics::stage_from_name(path) || lowercase(path.stem().string()).ends_with("shader"))) ||
         (!extension.empty() && heuristics::stage_from_word(extension.substr(1)));
}

/// Other languages have a main as well, and C++ has vectors too.
bool has_glsl_words(std::string_view text, bool may_be_cpp) {
  const std::vector<lex::Token> tokens = lex::tokenize(text);
  for (size_t i = 0; i < tokens.size(); ++i) {
    const lex::Token& token = tokens[i];
    if (!token.is_identifier()) continue;
    if (contains(token.text, "gl_") || (token.in_directive && token == "version")) return true;
    // A shader may consist of its engine's chunks alone.
    const bool includes_chunk =
        token.in_directive && token == "include" && i + 3 < tokens.size() && tokens[i + 3] == ">";
    if (!may_be_cpp && (contains(token.text, "vec") || includes_chunk)) return true;
  }
  return false;
}

fs::path stageless(const fs::path& folder) {
  fs::path rest;
  for (const fs::path& part : folder) {
    if (!heuristics::stage_from_word(lowercase(part.string()))) rest /= part;
  }
  return rest;
}

/// `geometry_shader.vs` and `geometry_shader.gs` belong together, though one name seems to tell its stage twice.
void keep_shared_stems(std::vector<Source>& sources) {
  std::map<fs::path, std::vector<Source*>> alike;
  for (Source& source : sources) {
    if (source.stage && !source.is_embedded && !source.is_combined)
      alike[source.file.path.parent_path() / source.file.path.stem()].push_back(&source);
  }
  for (const auto& [path, group] : alike) {
    for (Source* source : group.size() > 1 ? group : std::vector<Source*>{}) source->stem = path.filename();
  }
}

class Scanner {
 public:
  Scanner(const fs::path& root, files::Project& project, const KnownEngines& engines,
          const std::vector<FileRef>& ignore)
      : project_(project), engines_(engines), paths_(files::walk(root).files) {
    for (const FileRef& pattern : ignore) ignored_.emplace_back(files::display_path(pattern.path));
    scan_.code = find_own_code(root, project);
    for (const FilePtr& file : scan_.code) own_code_.insert(file->path());
    // A build folder holds copies of the shaders, and other people's code. A folder with a manifest is taken care of.
    std::vector<std::string> skipped;
    for (const fs::path& path : paths_) {
      const bool is_mark = lists_word("CMakeCache.txt CACHEDIR.TAG shaders.xml", path.filename().native());
      if (is_mark && path.parent_path() / "" != files::normal_path(root) / "" && path.has_parent_path()) {
        skipped.push_back(path.parent_path() / "");
        if (path.filename() == "shaders.xml") leave_out(path.parent_path(), "the folder has a shaders.xml of its own");
      }
    }
    std::erase_if(paths_, [&](const fs::path& path) {
      return has(path.lexically_relative(root), "node_modules") ||
             std::ranges::any_of(skipped, [&](const std::string& folder) { return path.native().starts_with(folder); });
    });
  }

  Scan run() && {
    for (const fs::path& path : paths_) {
      const auto covers_it = [&](const files::Glob& glob) { return glob.covers(files::display_path(path)); };
      if (may_hold_glsl(path) && std::ranges::none_of(ignored_, covers_it)) add_file(path);
    }
    keep_shared_stems(scan_.sources);
    return std::move(scan_);
  }

 private:
  void leave_out(const fs::path& path, std::string reason) {
    scan_.unplaced.push_back({files::display_path(path), std::move(reason)});
  }

  void add_file(const fs::path& path) {
    const files::Read& read = project_.read(path, limits::program_bytes);
    if (!read.file) return heuristics::is_plainly_glsl(path.native()) ? leave_out(path, read.problem) : void();
    const std::string& bytes = read.file->text();
    if (!heuristics::is_plainly_glsl(path.native()) && !contains(bytes, "main") && !engines_.may_be_called(bytes))
      return;
    if (host::is_host_code(*read.file)) {
      if (host::syntax_of(path.native()) == nullptr || own_code_.contains(read.file->path())) add_strings(read.file);
      return;
    }

    Findings unreadable;
    const auto text = source::decode_glsl(read.file, unreadable);
    const auto foreign = text ? heuristics::recognize_foreign_text(text->text(), 0, {}) : std::nullopt;
    if (!text || foreign)
      return heuristics::is_plainly_glsl(path.native())
                 ? leave_out(path, foreign ? foreign->text : unreadable.front().message)
                 : void();
    if (heuristics::is_plainly_glsl(path.native()) ||
        has_glsl_words(text->text(), host::syntax_of(path.native()) != nullptr))
      add_text({path, {read.file}}, path, text->text());
  }

  void add_strings(const FilePtr& file) {
    std::vector<host::String> strings = host::find_strings(file);
    std::erase_if(strings, [&](const host::String& string) {
      return !string.has_main() &&
             (string.name.empty() || !engines_.may_be_called(string.text.text()) || !string.has_function());
    });
    const bool is_named_as_shader = extension_of(file->path()) != ".cs" && heuristics::stage_from_name(file->path());
    for (const host::String& string : strings) {
      const std::string& text = string.text.text();
      FileRef reference{file->path(), {file}};
      if (strings.size() > 1 || !string.has_main()) reference.variable = string.name;
      if (!has_glsl_words(text, false) || heuristics::recognize_foreign_text(text, 0, {})) continue;
      if (std::ranges::count(text, '{') != std::ranges::count(text, '}') && !contains(text, "#if")) {
        scan_.unplaced.push_back({Source{reference}.title(), "the program puts its text together as it runs"});
        continue;
      }
      const bool takes_files_name = strings.size() == 1 && (is_named_as_shader || string.variable.empty());
      add_text(reference, takes_files_name ? file->path() : string.variable, text, &string);
    }
  }

  /// Beside the includer; else any file whose path ends so, whose folder then becomes an include folder.
  fs::path find_include(const std::string& name, const fs::path& includer) {
    fs::path beside = files::normal_path(includer.parent_path() / name);
    if (std::error_code error; fs::exists(beside, error)) return beside;
    const std::string ending = "/" + fs::path(name).relative_path().string();
    for (const fs::path& path : paths_) {
      if (!("/" + path.native()).ends_with(ending)) continue;
      const fs::path folder = path.native().substr(0, path.native().size() + 1 - ending.size()) + ".";
      if (std::ranges::count(scan_.include_dirs, folder, &FileRef::path) == 0) scan_.include_dirs.push_back({folder});
      return path;
    }
    return {};
  }

  void add_includes(Symbols& symbols, const std::vector<Include>& includes, const fs::path& includer, Names& seen) {
    for (const auto& [name, directive] : includes) {
      const fs::path path = directive.empty() || contains(name, ".") ? find_include(name, includer) : "";
      const FilePtr file = path.empty() ? nullptr : project_.read(path, limits::program_bytes).file;
      if (!file || !seen.insert(file->path()).second) continue;
      if (scan_.include_directive.empty()) scan_.include_directive = directive;
      scan_.included.insert(file->path());
      const auto [known, is_new] = symbols_.try_emplace(file->path());
      if (is_new) known->second = symbols_of(file->text());
      symbols.merge(known->second);
      add_includes(symbols, known->second.includes, path, seen);
    }
  }

  /// `name` is the file's or the variable's.
  void add_text(const FileRef& file, const fs::path& name, std::string_view text,
                const host::String* string = nullptr) {
    const std::string written = file.path.native();
    if (printable(written) != written || contains(written, "\\") || trim(written) != written)
      return leave_out(file.path, "a manifest cannot spell its name");
    const bool is_c_sharp = string != nullptr && extension_of(name.native()) == ".cs";
    const auto named = is_c_sharp ? std::nullopt : heuristics::stage_from_name(name);
    Source source{
        .file = file,
        .stem = named ? named->stem : name.stem().string(),
        .folder = stageless(name != file.path ? fs::path(file.path).replace_extension() : file.path.parent_path()),
        .symbols = symbols_of(text)};
    Names seen{files::display_path(file.path)};
    add_includes(source.symbols, source.symbols.includes, file.path, seen);
    if (string != nullptr) {
      source.is_embedded = true;
      source.offset = string->text.map().locate(0, 0).span.offset;
      source.variable = string->variable;
      source.has_own_name = name_words(source.stem).size() > (named ? 0 : 1);
    }
    if (const size_t number = file.variable.find('#'); number != std::string::npos)
      source.stem += file.variable.substr(number);

    if (source.symbols.mains == 0) return add_without_main(std::move(source));
    if (source.symbols.mains > 1 && !named && !source.symbols.selectors.empty()) return add_combined(std::move(source));
    const auto by_content = heuristics::stage_from_content(text);
    source.stage = named        ? named->stage
                   : by_content ? by_content
                                : heuristics::stage_from_word(lowercase(file.path.parent_path().filename().string()));
    if (source.stage) {
      scan_.sources.push_back(std::move(source));
    } else if (string != nullptr || host::syntax_of(written) == nullptr) {
      scan_.unplaced.push_back({source.title(), "neither its name nor its code tells its stage"});
    }
  }

  void add_combined(Source source) {
    std::map<Stage, std::string> selectors = source.symbols.selectors;
    selectors.try_emplace(Stage::vertex);
    selectors.try_emplace(Stage::fragment);
    source.is_combined = true;
    for (const auto& [stage, macro] : selectors) {
      source.stage = stage;
      source.selector = macro;
      scan_.sources.push_back(source);
    }
  }

  /// A library, unless an engine calls it.
  void add_without_main(Source source) {
    const auto [caller, stages] = engines_.caller_of(source.symbols, scan_.code);
    source.caller = caller;
    source.is_combined = stages.size() > 1;
    for (const Stage stage : stages) scan_.sources.emplace_back(source).stage = stage;
    if (caller == nullptr && heuristics::is_plainly_glsl(source.file.path.native()))
      scan_.sources.push_back(std::move(source));
  }

  files::Project& project_;
  const KnownEngines& engines_;
  std::vector<files::Glob> ignored_;
  /// By the path of an included file.
  std::map<std::string, Symbols> symbols_;
  std::vector<fs::path> paths_;
  Names own_code_;
  Scan scan_;
};

}  // namespace

std::string Source::title() const {
  const std::string path = files::display_path(file.path);
  return file.variable.empty() ? path : fmt::format("{} ({})", path, file.variable);
}

Scan scan_tree(const fs::path& root, files::Project& project, const KnownEngines& engines,
               const std::vector<FileRef>& ignore) {
  return Scanner(root, project, engines, ignore).run();
}

}  // namespace shadertool::survey
