#include "support/sandbox.hpp"

#include <sys/wait.h>
#include "base/format.hpp"

#include <cstdlib>

#include "files/io.hpp"

namespace shadertool::test {
namespace fs = std::filesystem;
namespace {

std::string read_all(const fs::path& path) { return files::read_regular_file(path, SIZE_MAX).bytes; }

}  // namespace

Strings Ran::findings() const {
  Strings list;
  const Json output = json();
  for (const Json& finding : output["diagnostics"]) {
    list.push_back(fmt::format("{} {}:{}", finding["rule"].get<std::string>(), finding["file"].get<std::string>(),
                               finding["line"].get<int>()));
  }
  return list;
}

Sandbox::Sandbox(const Files& files) {
  std::string pattern = fs::temp_directory_path() / "shadertool-test-XXXXXX";
  root_ = ::mkdtemp(pattern.data());
  fs::create_directory(path());
  write(files);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Sandbox::write(const Files& files) const {
  for (const auto& [name, bytes] : files) files::replace_file(path(name), bytes);
}

std::string Sandbox::read(const std::string& name) const { return read_all(path(name)); }

void Sandbox::copy(const std::string& folder) const {
  fs::copy(fs::path(SOURCE_DIR) / folder, path(), fs::copy_options::recursive);
}

Ran Sandbox::shell(const std::string& command) const {
  files::replace_file(root_ / "command",
                      fmt::format("export PATH='{}':$PATH XDG_CACHE_HOME='{}' SOURCE='{}'\ncd project\n{}\n",
                                  BINARY_DIR, (root_ / "cache").string(), SOURCE_DIR, command));
  const int status = std::system(fmt::format("cd '{}' && bash command </dev/null >out 2>err", root_.string()).c_str());
  return {WEXITSTATUS(status), read_all(root_ / "out"), read_all(root_ / "err")};
}

void Sandbox::must(const std::string& command) const {
  const Ran ran = shell(command);
  EXPECT_EQ(ran.status, 0) << command << "\n" << ran.out << ran.err;
}

std::string read_source(const std::string& path) { return read_all(fs::path(SOURCE_DIR) / path); }

}  // namespace shadertool::test
