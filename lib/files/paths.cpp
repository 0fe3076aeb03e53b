#include "files/paths.hpp"

#include "base/text.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

fs::path parent_as_opened(const fs::path& folder) {
  std::error_code error;
  // The system cannot go up from what is no folder, so such a path has to stay as it is, and fail.
  if (folder.empty() || folder.filename() == ".." || !fs::is_directory(folder, error)) return folder / "..";
  return (fs::is_symlink(folder, error) ? real_path(folder) : folder).parent_path();
}

bool leads_out(const fs::path& relative) { return !relative.empty() && *relative.begin() == ".."; }

/// Most paths are, and this is far cheaper than taking one apart.
bool is_plainly_normal(std::string_view path) {
  return !path.starts_with('/') && !path.starts_with('.') && !contains(path, "/.") && !contains(path, "//");
}

}  // namespace

fs::path normal_path(const fs::path& path) {
  if (!contains(path.native(), "..")) return path.lexically_normal();
  fs::path normal;
  for (const fs::path& part : path) {
    if (part == "..") {
      normal = parent_as_opened(normal);
    } else if (part != ".") {
      normal /= part;
    }
  }
  return normal.empty() ? "." : normal;
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), error);
}

bool is_within(const fs::path& folder, const fs::path& path) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && !leads_out(relative);
}

fs::path path_from(const fs::path& folder, const fs::path& path) {
  const fs::path target = normal_path(fs::absolute(path));
  const fs::path downwards = target.lexically_relative(normal_path(fs::absolute(folder / ".")));
  return leads_out(downwards) ? target.lexically_relative(real_path(folder)) : downwards;
}

std::string display_path(const fs::path& path) {
  if (is_plainly_normal(path.native())) return path.native();
  const fs::path normal = normal_path(path);
  if (normal.is_relative() && !leads_out(normal)) return normal;
  return normal_path(fs::absolute(normal)).lexically_proximate(fs::current_path());
}

}  // namespace shadertool::files
