#include "api/shadertool.hpp"

#include <dlfcn.h>

#include "report/formats.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::api {
namespace {

std::filesystem::path installed_executable() {
  static const std::string_view from_library = SHADERTOOL_LIBRARY_TO_BINARY;
  Dl_info library{};
  ::dladdr(&from_library, &library);
  return std::filesystem::canonical(library.dli_fname).parent_path() / from_library;
}

workspace::Options options_of(const Request& request) {
  if (request.paths.empty()) throw workspace::Refusal("there is no path to check");
  workspace::Options options{.paths = request.paths, .finds_manifests = true};
  for (const std::string& define : request.defines)
    add_defines(options.settings.defines, {workspace::parse_define_option(define)});
  for (const std::filesystem::path& folder : request.include_dirs) {
    if (!std::filesystem::is_directory(folder)) throw workspace::Refusal("'" + folder.string() + "' is not a folder");
    options.settings.include_dirs.push_back({folder});
  }
  options.executable = request.executable.empty() ? installed_executable() : request.executable;
  options.jobs = std::max<size_t>(request.jobs, 1);
  options.driver = request.use_driver ? workspace::DriverUse::if_present : workspace::DriverUse::never;
  options.cache_dir = request.cache_dir;
  options.block_layouts = true;
  return options;
}

}  // namespace

Result validate(const Request& request) {
  workspace::Workspace workspace(options_of(request));
  const Outcome& outcome = workspace.check().outcome();
  const report::Style style{.strict = request.strict};
  Result result{
      outcome.passes(request.strict), {}, report::text(outcome, style), report::uniform_report(outcome, style)};
  for (const Finding& finding : outcome.findings) {
    const Position position = finding.span.begin();
    result.diagnostics.push_back({std::string(info(finding.rule).name), is_error(finding.rule), finding.message,
                                  finding.span.file->path(), position.line, position.column});
  }
  return result;
}

}  // namespace shadertool::api
