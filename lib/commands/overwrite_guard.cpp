#include "commands/overwrite_guard.hpp"

#include "base/format.hpp"
#include "files/paths.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {
namespace fs = std::filesystem;

OverwriteGuard::OverwriteGuard(const Outcome& outcome) {
  std::error_code absent;
  for (const auto& input : outcome.inputs) real_paths_.insert(fs::canonical(input.first, absent));
  for (const std::string& path : outcome.named_files) real_paths_.insert(fs::canonical(path, absent));
  real_paths_.erase(fs::path());
}

void OverwriteGuard::check(const fs::path& path, std::string_view what) const {
  std::error_code absent;
  if (real_paths_.contains(fs::canonical(path, absent)))
    throw workspace::Refusal(
        fmt::format("{} would overwrite '{}', which is an input", what, files::display_path(path)));
}

}  // namespace shadertool::commands
