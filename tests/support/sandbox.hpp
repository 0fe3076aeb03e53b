#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace shadertool::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Json = nlohmann::json;
using Files = std::map<std::string, std::string>;
using Strings = std::vector<std::string>;

struct Ran {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
  /// Each finding of JSON output as "rule file:line".
  [[nodiscard]] Strings findings() const;
};

/// A scratch project with a cache of its own, in which shell commands find the real binary as `shadertool`.
class Sandbox {
 public:
  explicit Sandbox(const Files& files = {});
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path path(const std::string& name = "") const { return root_ / "project" / name; }
  void write(const Files& files) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  /// Copies the contents of a folder of the repository into the project.
  void copy(const std::string& folder) const;

  /// Runs a bash command in the project. `$SOURCE` is the repository.
  [[nodiscard]] Ran shell(const std::string& command) const;
  /// The same, for a command that must succeed.
  void must(const std::string& command) const;
  /// Runs `shadertool ARGUMENTS --format json`.
  [[nodiscard]] Ran run(const std::string& arguments = "validate") const {
    return shell("shadertool " + arguments + " --format json");
  }

 private:
  std::filesystem::path root_;
};

std::string read_source(const std::string& path);

}  // namespace shadertool::test
