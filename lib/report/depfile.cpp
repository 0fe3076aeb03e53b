#include <filesystem>
#include <set>

#include "diag/text.hpp"
#include "report/formats.hpp"

namespace shadertool::report {
namespace fs = std::filesystem;
namespace {

std::string escaped(const std::string& path) {
  return replace_all(replace_all(replace_all(replace_all(path, " ", "\\ "), "#", "\\#"), ":", "\\:"), "$", "$$");
}

}  // namespace

std::string depfile(const Outcome& outcome, const std::string& target) {
  std::set<std::string> paths;
  for (const std::string& input : outcome.inputs) {
    // A build tool would take a missing file as always out of date. Its folder changes when the file appears.
    fs::path path = fs::absolute(input).lexically_normal();
    for (std::error_code error; !fs::exists(path, error) && path.has_relative_path();) path = path.parent_path();
    paths.insert(path);
  }
  std::string text = escaped(target) + ":";
  for (const std::string& path : paths) text += " \\\n  " + escaped(path);
  text += "\n";
  // Without a rule of its own, a file that is later deleted would stop Make.
  for (const std::string& path : paths) text += escaped(path) + ":\n";
  return text;
}

}  // namespace shadertool::report
