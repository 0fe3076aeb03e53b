#include "report/depfile.hpp"

#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"

namespace shadertool::report {
namespace fs = std::filesystem;
namespace {

enum class Side : std::uint8_t { target, prerequisite };

/// Ninja ends a name at each of these, or keeps Make's escape as part of it. It then finds no such file.
constexpr std::string_view unreadable_for_ninja = ";|&'\"`<>^*?\\\t\n\r";

/// To Make, these would end a member of an archive or a group of targets; to Ninja, a target.
bool ends_badly(std::string_view path) { return !path.empty() && contains(" )&:", path.substr(path.size() - 1)); }

std::string escaped(std::string_view path, Side side, bool for_make) {
  const bool is_target = side == Side::target;
  std::string text;
  for (size_t i = 0; i < path.size(); ++i) {
    const std::string_view letter = path.substr(i, 1);
    // Make takes a wildcard for what it cannot spell. Ninja objects if the two sides spell a name differently.
    if (contains(for_make ? "\\\t\n\r" : "\\\t\n\r;|", letter) ||
        (for_make && i + 1 == path.size() && ends_badly(path))) {
      text += "?";
    } else if (letter == "$") {
      text += "$$";
    } else if (letter == ";") {
      // Make looks for the start of a recipe both before and after it expands the line.
      text += "$(strip \\;)";
    } else if (letter == "=" && is_target && for_make) {
      text += "$(strip =)";
    } else {
      const bool is_special = contains(" #:*?", letter) || (letter == "|" && !is_target) ||
                              (for_make && (letter == "[" || (letter == "%" && is_target)));
      text.append(is_special ? "\\" : "").append(letter);
    }
  }
  return text;
}

std::set<std::string> prerequisites_of(const Outcome& outcome) {
  std::set<std::string> paths;
  const auto add = [&](const std::string& input) {
    // A build tool would take a missing file as always out of date. Its folder changes when the file appears.
    fs::path path = files::normal_path(fs::absolute(input));
    for (std::error_code error; (!path.has_filename() || !fs::exists(path, error)) && path.has_relative_path();)
      path = path.parent_path();
    paths.insert(ends_badly(path.native()) && fs::is_directory(path) ? path / "." : path);
  };
  for (const auto& input : outcome.inputs) add(input.first);
  std::ranges::for_each(outcome.searched_folders, add);
  return paths;
}

}  // namespace

Depfile depfile(const Outcome& outcome, const std::string& target, bool for_make) {
  const std::set<std::string> paths = prerequisites_of(outcome);
  Depfile result{escaped(target, Side::target, for_make) + ":"};
  // Make takes `target: a=b` for an assignment, unless another word comes first.
  if (!paths.empty() && contains(*paths.begin(), "=")) result.text += " /";
  for (const std::string& path : paths) result.text += " \\\n  " + escaped(path, Side::prerequisite, for_make);
  result.text += "\n";
  // Without a rule of its own, a file that is later deleted would stop Make.
  for (const std::string& path : paths) result.text += escaped(path, Side::target, for_make) + ":\n";
  if (for_make) return result;

  const auto stops_ninja = [](const std::string& path) {
    return path.find_first_of(unreadable_for_ninja) != std::string::npos || path.ends_with(':');
  };
  const auto first = std::ranges::find_if(paths, stops_ninja);
  if (stops_ninja(target) || first != paths.end()) {
    result.notices.push_back(
        fmt::format("a depfile cannot name '{}' for Ninja, which may therefore check on every build",
                    stops_ninja(target) ? target : *first));
  }
  if (contains(target, "="))
    result.notices.push_back(fmt::format("Make can read the target '{}' only if it runs this command itself", target));
  return result;
}

}  // namespace shadertool::report
