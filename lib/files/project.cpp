#include "files/project.hpp"

#include <algorithm>
#include <numeric>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "files/snapshot.hpp"
#include "files/work_tree.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

Read refusal(const std::string& shown, std::error_code error, size_t limit) {
  if (error == std::errc::file_too_large) {
    return {nullptr, Rule::limit_exceeded, fmt::format("'{}' is larger than {} MiB", shown, limit >> 20U)};
  }
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) {
    return {nullptr, Rule::missing_file, fmt::format("cannot find '{}'", shown), true};
  }
  if (error == std::errc::invalid_argument)
    return {nullptr, Rule::missing_file, fmt::format("'{}' is not a regular file", shown)};
  return {nullptr, Rule::missing_file, fmt::format("cannot read '{}': {}", shown, lowercase(error.message()))};
}

fs::path destination_of(const std::string& folder) {
  std::error_code nowhere;
  return fs::canonical(folder + ".", nowhere);
}

/// Changes the steps in which `meant` differs from `missing`, if they are all written at `named_at`.
std::optional<Fix> respelling(const Span& named_at, const fs::path& missing, const fs::path& meant) {
  if (!named_at.file) return std::nullopt;
  const auto [wrong, right] = std::mismatch(missing.begin(), missing.end(), meant.begin(), meant.end());
  const std::string written = std::accumulate(wrong, missing.end(), fs::path(), std::divides{});
  const size_t at = replace_all(named_at.text(), "\\", "/").rfind(written);
  if (at == std::string::npos) return std::nullopt;
  return Fix{{named_at.file, named_at.offset + at, written.size()},
             std::accumulate(right, meant.end(), fs::path(), std::divides{})};
}

}  // namespace

Project::Project(Store& store, const fs::path& home, const std::vector<fs::path>& more_roots)
    : store_(store), roots_{fs::current_path(), real_path(home)} {
  if (const auto work_tree = git_work_tree(roots_.back())) roots_.push_back(*work_tree);
  for (const fs::path& root : more_roots) roots_.push_back(real_path(root));
}

const Read& Project::read(const fs::path& path, size_t limit) {
  const auto [known, is_new] = reads_.try_emplace(path.native());
  auto& [shown, result] = known->second;
  if (is_new) {
    note_route(path.native());
    shown = display_path(path);
    result = load(shown, limit);
  }
  recent_.try_emplace(shown, result.stamp);
  return result;
}

void Project::note_route(std::string_view path) {
  const auto [route, is_new] = routes_.try_emplace(std::string(path.substr(0, path.rfind('/') + 1)));
  if (is_new) route->second = destination_of(route->first);
}

bool Project::has_moved_folder() const {
  return std::ranges::any_of(routes_, [](const auto& route) { return destination_of(route.first) != route.second; });
}

void Project::refresh() {
  folders_.clear();
  similar_ = {};
  reads_.clear();
}

FilePtr Project::read_or_report(const fs::path& path, size_t limit, const Span& named_at, Findings& findings) {
  const Read& result = read(path, limit);
  if (!result.file) findings.push_back(report(result, path, named_at));
  return result.file;
}

void Project::check_present(const fs::path& path, const Span& named_at, Findings& findings) {
  note_route(path.native());
  const std::string shown = display_path(path);
  const Read result = load(shown, 0);
  recent_.try_emplace(shown, result.stamp);
  if (!result.file && result.rule != Rule::limit_exceeded) findings.push_back(report(result, path, named_at));
}

std::optional<std::string> Project::readable_ahead(const fs::path& path) {
  std::string shown = display_path(path);
  return is_in_own_folder(shown) ? std::optional(std::move(shown)) : std::nullopt;
}

bool Project::is_in_own_folder(std::string_view shown) {
  const size_t name = shown.rfind('/') + 1;
  return resolve(std::string(shown.substr(0, name))).inside && shown.substr(name) != ".git";
}

bool Project::holds(const fs::path& path) const { return is_inside(view().real_path(path)); }

Finding Project::report(const Read& failed, const fs::path& path, const Span& named_at) {
  const auto may_list = [this](const fs::path& folder) { return resolve(folder).inside; };
  const auto guess = failed.absent ? similar_.nearest(display_path(path), view(), may_list) : std::nullopt;
  Finding finding{failed.rule, failed.problem, named_at};
  if (guess) {
    finding.message += fmt::format("; did you mean '{}'?", guess->string());
    finding.fix = respelling(named_at, display_path(path), *guess);
  }
  if (const Snapshot* snapshot = view().snapshot(); snapshot != nullptr && failed.absent && stamp_of(path) != 0)
    finding.notes = {{fmt::format("it is on disk, but not in {}", snapshot->title())}};
  return finding;
}

const Project::Folder& Project::resolve(const std::string& folder) {
  const auto [known, is_new] = folders_.try_emplace(folder);
  if (is_new) {
    known->second.real_path = view().real_path(folder);
    known->second.inside = is_inside(known->second.real_path);
  }
  return known->second;
}

bool Project::is_inside(const fs::path& real) const {
  return !has(real, ".git") && std::ranges::any_of(roots_, [&](const fs::path& root) { return is_within(root, real); });
}

Read Project::load(const std::string& shown, size_t limit) {
  const fs::path path = shown;
  // Resolving each folder once, and a file only if it is a link, saves most of the system calls of a large run.
  bool inside = is_in_own_folder(shown);
  StoredFile entry = inside ? store_.read(shown, path, limit) : StoredFile{};
  if (!inside || entry.error == std::errc::too_many_symbolic_link_levels) {
    const fs::path target = view().real_path(path);
    inside = is_inside(target);
    entry = inside ? store_.read(shown, target, limit) : StoredFile{.stamp = stamp_of(path)};
  }
  Read result{entry.file};
  if (inside && entry.error) {
    result = refusal(shown, entry.error, limit);
  } else if (!inside && entry.stamp == 0) {
    result = refusal(shown, std::make_error_code(std::errc::no_such_file_or_directory), limit);
  } else if (!inside) {
    result = {nullptr, Rule::outside_project,
              has(view().real_path(path), ".git")
                  ? fmt::format("'{}' is inside .git, which is never read", shown)
                  : fmt::format("'{}' is outside the project; --root adds a folder to it", shown)};
  }
  result.stamp = entry.stamp;
  return result;
}

}  // namespace shadertool::files
