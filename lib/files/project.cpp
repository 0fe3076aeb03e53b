#include "files/project.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "diag/suggest.hpp"
#include "diag/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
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

}  // namespace

Project::Project(const fs::path& home, const std::vector<fs::path>& more_roots)
    : roots_{fs::current_path(), real_path(home)} {
  if (const auto work_tree = git_work_tree(roots_.back())) roots_.push_back(*work_tree);
  for (const fs::path& root : more_roots) roots_.push_back(real_path(root));
}

const Read& Project::read(const fs::path& path, size_t limit) {
  const std::string shown = display_path(path);
  const auto known = reads_.find(shown);
  return known != reads_.end() ? known->second : reads_[shown] = load(shown, limit);
}

FilePtr Project::read_or_report(const fs::path& path, size_t limit, const Span& named_at, Findings& findings) {
  const Read& result = read(path, limit);
  if (!result.file) findings.push_back(report(result, path, named_at));
  return result.file;
}

void Project::check_present(const fs::path& path, const Span& named_at, Findings& findings) {
  const Read result = load(display_path(path), 0);
  if (!result.file && result.rule != Rule::limit_exceeded) findings.push_back(report(result, path, named_at));
}

bool Project::holds(const fs::path& path) const { return is_inside(real_path(path)); }

Finding Project::report(const Read& failed, const fs::path& path, const Span& named_at) {
  return {failed.rule, failed.problem + (failed.absent ? suggestion(display_path(path)) : ""), named_at};
}

const Project::Folder& Project::resolve(const fs::path& folder) {
  const auto [known, is_new] = folders_.try_emplace(folder);
  if (is_new) {
    known->second.real_path = real_path(folder);
    known->second.inside = is_inside(known->second.real_path);
  }
  return known->second;
}

bool Project::is_inside(const fs::path& real) const {
  return !has(real, ".git") && std::ranges::any_of(roots_, [&](const fs::path& root) {
    const fs::path relative = real.lexically_relative(root);
    return !relative.empty() && *relative.begin() != "..";
  });
}

Read Project::load(const std::string& shown, size_t limit) {
  const fs::path path = shown;
  paths_.try_emplace(shown, stamp_of(path));
  // Resolving each folder once, and a file only if it is a link, saves most of the system calls of a large run.
  bool inside = resolve(path.parent_path()).inside && path.filename() != ".git";
  Contents contents = inside ? read_regular_file(path, limit) : Contents{};
  if (!inside || contents.error == std::errc::too_many_symbolic_link_levels) {
    const fs::path target = real_path(path);
    inside = is_inside(target);
    if (inside) contents = read_regular_file(target, limit);
  }
  if (std::error_code error; !inside && !fs::exists(path, error)) {
    contents.error = std::make_error_code(std::errc::no_such_file_or_directory);
  } else if (!inside) {
    return {nullptr, Rule::outside_project,
            has(real_path(path), ".git")
                ? fmt::format("'{}' is inside .git, which is never read", shown)
                : fmt::format("'{}' is outside the project; --root adds a folder to it", shown)};
  }
  if (contents.error) return refusal(shown, contents.error, limit);
  return {std::make_shared<SourceFile>(shown, std::move(contents.bytes))};
}

std::string Project::suggestion(const fs::path& missing) {
  // Walks down the path and takes the nearest name at each step, so that a misspelt folder is found too.
  fs::path guess;
  for (const fs::path& part : missing) {
    std::error_code error;
    if (fs::exists(guess / part, error)) {
      guess /= part;
      continue;
    }
    if (!resolve(guess).inside) return "";
    const auto [listing, is_new] = listings_.try_emplace(guess);
    if (is_new) {
      for (const auto& entry : fs::directory_iterator(resolve(guess).real_path, error)) {
        listing->second.push_back(entry.path().filename());
      }
      std::ranges::sort(listing->second);
    }
    // Most files of a folder share an extension, so likeness there counts for nothing.
    std::vector<std::string> stems;
    for (const fs::path name : listing->second) {
      if (name.extension() == part.extension()) stems.push_back(name.stem());
    }
    const auto same_stem = std::ranges::find(listing->second, lowercase(part.stem().string()),
                                             [](const fs::path& name) { return lowercase(name.stem().string()); });
    if (const auto stem = closest(part.stem().string(), stems)) {
      guess /= *stem + part.extension().string();
    } else if (same_stem != listing->second.end() && closest(part.string(), {*same_stem})) {
      guess /= *same_stem;
    } else {
      return "";
    }
  }
  return fmt::format("; did you mean '{}'?", guess.string());
}

}  // namespace shadertool::files
