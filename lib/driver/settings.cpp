#include "driver/settings.hpp"

#include <unistd.h>

#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "model/limits.hpp"

namespace shadertool::driver {
namespace fs = std::filesystem;
namespace {

bool may_configure_a_driver(std::string_view variable) {
  // Each of Mesa's options is also a variable of the same name, in lower case.
  if (!variable.empty() && variable[0] >= 'a' && variable[0] <= 'z')
    return !variable.starts_with("npm_") && !contains(variable, "_proxy=");
  return std::ranges::any_of(split_words("MESA_ LIBGL_ EGL_ __EGL_ __GL GALLIUM_ GALLIVM_ LP_ LD_ DRI"),
                             [&](std::string_view prefix) { return variable.starts_with(prefix); });
}

/// The files that Mesa's `driParseConfigFiles` reads, and libglvnd's lists of vendors.
std::vector<fs::path> settings_files() {
  std::string places = "/etc/drirc:/usr/share/drirc.d:/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d";
  for (const char* name : {"DRIRC_CONFIGDIR", "__EGL_VENDOR_LIBRARY_DIRS", "__EGL_VENDOR_LIBRARY_FILENAMES"}) {
    if (const char* value = std::getenv(name)) places += fmt::format(":{}", value);
  }
  std::vector<fs::path> files;
  for (const std::string_view place : split(places, ':')) {
    std::set<fs::path> listed{place};
    std::error_code no_folder;
    for (const auto& entry : fs::directory_iterator(place, no_folder)) listed.insert(entry.path());
    files.insert(files.end(), listed.begin(), listed.end());
  }
  if (const char* home = std::getenv("HOME")) files.push_back(fs::path(home) / ".drirc");
  return files;
}

}  // namespace

std::string current_settings() {
  std::set<std::string_view> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (may_configure_a_driver(*entry)) variables.insert(*entry);
  }
  std::string settings = fmt::to_string(fmt::join(variables, "\n"));
  for (const fs::path& file : settings_files())
    settings += files::read_regular_file(files::real_path(file), limits::mebibyte).bytes;
  return settings;
}

}  // namespace shadertool::driver
