#include "files/work_tree.hpp"

#include "base/text.hpp"
#include "files/io.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

constexpr size_t largest_git_file = size_t{1} << 20U;

/// A repository that merely lies inside another, as one may in a home folder, is none.
bool is_submodule(const fs::path& inner, const fs::path& outer) {
  if (contains(read_regular_file(inner / ".git", largest_git_file).bytes, "/modules/")) return true;
  // One that was cloned before it was added keeps a .git folder of its own.
  const std::string modules = read_regular_file(outer / ".gitmodules", largest_git_file).bytes;
  return std::ranges::any_of(split(modules, '\n'), [&](std::string_view line) {
    const size_t equals = line.find('=');
    return trim(line.substr(0, equals)) == "path" && trim(line.substr(equals + 1)) == inner.lexically_relative(outer);
  });
}

}  // namespace

std::optional<fs::path> nearest_work_tree(fs::path folder) {
  for (std::error_code error; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", error)) return folder;
  }
  return std::nullopt;
}

std::optional<fs::path> git_work_tree(const fs::path& folder) {
  const auto inner = nearest_work_tree(folder);
  const auto outer = inner ? nearest_work_tree(inner->parent_path()) : std::nullopt;
  return outer && is_submodule(*inner, *outer) ? git_work_tree(*outer) : inner;
}

}  // namespace shadertool::files
