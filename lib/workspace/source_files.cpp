#include "workspace/source_files.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "baseline/baseline_file.hpp"
#include "files/glob.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "heuristics/file_kinds.hpp"
#include "host/syntax.hpp"
#include "model/header_names.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;
namespace {

bool is_binary(const std::string& bytes) { return !is_utf16(bytes) && bytes.find('\0') != std::string::npos; }

bool is_the_tools_own(const SourceFile& file) {
  constexpr size_t head_bytes = 512;
  const std::string_view head = std::string_view(file.text()).substr(0, head_bytes);
  const std::string extension = extension_of(file.path());
  return contains(head, header_names::first_line) || contains(head, baseline::format_key) ||
         heuristics::is_engine_file(file.path(), file.text()) ||
         (extension == ".xml" && (contains(head, "<shaders>") || contains(head, "<shaders "))) ||
         file.path().ends_with("shaders.xml") || file.path().ends_with("shaders.xsd") ||
         (extension == ".d" && contains(head, ": \\\n  /")) || extension == ".sarif" ||
         (extension == ".json" &&
          (file.text().empty() || (contains(head, "\"format\": 1") && contains(head, "\"diagnostics\""))));
}

class SourceSearch {
 public:
  SourceSearch(const FileRef& source, files::Project& project, Resources& resources)
      : source_(source), project_(project), resources_(resources) {}

  SourceFiles run() && {
    const files::Glob glob(source_.path);
    if (project_.view().kind_of(glob.base()) == files::Kind::folder && project_.holds(glob.base())) {
      add_matches(glob);
    } else if (const FilePtr file =
                   project_.read_or_report(glob.base(), limits::source_bytes, source_.span, found_.findings)) {
      if (glob.has_wildcards() || is_binary(file->text())) {
        refuse(fmt::format("'{}' is not {}", file->path(), glob.has_wildcards() ? "a folder" : "a text file"));
      } else if (!is_the_tools_own(*file) && !heuristics::is_plainly_glsl(file->path())) {
        found_.files.push_back(file);
      }
    }
    found_.reads.merge(project_.take_reads());
    for (const std::string& path : passed_over_) found_.reads.erase(path);
    return std::move(found_);
  }

 private:
  void refuse(std::string problem) {
    found_.findings.push_back({Rule::missing_file, std::move(problem), source_.span});
  }

  void add_matches(const files::Glob& glob) {
    files::Tree tree = files::walk(
        glob.base(), [&](const fs::path& link) { return project_.holds(link); },
        [&](const fs::path& folder) { return !glob.leads_into(folder) || files::is_generated_folder(folder); },
        project_.view());
    for (const auto& [folder, stamp] : tree.folders) found_.reads[files::display_path(folder)] = stamp;
    std::erase_if(tree.files, [&](const fs::path& path) {
      return path.filename().native().starts_with('.') || path.native().ends_with('~') ||
             heuristics::is_shader_or_asset(path.native()) || !glob.matches(path);
    });
    read_ahead(tree.files);
    for (const fs::path& path : tree.files) add_match(path);
    if (found_.files.empty() && found_.findings.empty())
      refuse(fmt::format("'{}' {} no file of code or data", files::display_path(source_.path),
                         glob.has_wildcards() ? "matches" : "holds"));
  }

  void read_ahead(const std::vector<fs::path>& paths) {
    if (resources_.options.jobs == 1) return;
    std::vector<std::string> readable;
    for (const fs::path& path : paths) {
      if (auto shown = project_.readable_ahead(path)) readable.push_back(std::move(*shown));
    }
    // The two threads work toward each other.
    std::ranges::reverse(readable);
    resources_.store.read_ahead(std::move(readable), limits::source_bytes);
  }

  void add_match(const fs::path& path) {
    const files::Read& read = project_.read(path, limits::source_bytes);
    if (read.file && !is_binary(read.file->text()) && !is_the_tools_own(*read.file))
      return found_.files.push_back(read.file);
    if (!read.file && !read.absent && host::syntax_of(path.native()) != nullptr) {
      found_.findings.push_back({read.rule, read.problem, source_.span});
    } else {
      passed_over_.push_back(files::display_path(path));
    }
  }

  const FileRef& source_;
  files::Project& project_;
  Resources& resources_;
  SourceFiles found_;
  std::vector<std::string> passed_over_;
};

}  // namespace

SourceFiles find_source_files(const FileRef& source, files::Project& project, Resources& resources) {
  return SourceSearch(source, project, resources).run();
}

}  // namespace shadertool::workspace
