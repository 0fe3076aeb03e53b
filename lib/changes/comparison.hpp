#pragma once

#include "outcome/outcome.hpp"

/// How the programs of two checks differ.
namespace shadertool::changes {

/// In the order in which they are told.
enum class Subject : std::uint8_t {
  program,
  language,
  uniform,
  block,
  member,
  attribute,
  varying,
  output,
  limit,
  preview
};

std::string_view name(Subject subject);

/// One thing that came, went or changed.
struct Change {
  Subject subject{};
  std::string name;
  /// Empty where it was not there. Those of a limit are numbers.
  std::optional<std::string> before;
  std::optional<std::string> after;
  /// These two only for a limit.
  std::string target;
  size_t limit = 0;
  /// The labels of the programs that have it. Empty if all do.
  std::vector<std::string> programs;

  [[nodiscard]] auto fields() const { return std::tie(subject, name, before, after, target, limit, programs); }
  friend bool operator<(const Change& a, const Change& b) { return a.fields() < b.fields(); }
};

enum class Status : std::uint8_t {
  added,
  removed,
  changed,
  /// Only comments, spacing, or branches that no program takes.
  touched,
};

std::string_view name(Status status);

/// One output of a program, drawn. A path is empty where there is no such file.
struct PicturePair {
  std::string program;
  /// Empty if the program has only one.
  std::string output;
  std::string before;
  std::string after;
  std::string difference;
  /// How the two differ, or why one is missing. Empty if they look the same.
  std::string remark;
};

/// A program whose code or inputs differ, by its index in each check.
struct ProgramPair {
  std::optional<size_t> before;
  size_t after = 0;
  std::string label;
};

struct ShaderChange {
  std::string name;
  std::string manifest;
  Status status{};
  /// Its index in each check.
  std::optional<size_t> before;
  std::optional<size_t> after;
  /// Those of its files that differ, the manifest aside.
  std::vector<std::string> files;
  std::vector<ProgramPair> programs;
  size_t program_count = 0;
  std::vector<Change> changes;
  std::vector<PicturePair> pictures;
};

struct Comparison {
  /// As the user named it.
  std::string revision;
  std::string commit;
  /// Those that the change reaches.
  std::vector<ShaderChange> shaders;
  /// The later check. It has only the findings that are new.
  Outcome outcome;
  std::vector<FindingRecord> fixed;
};

}  // namespace shadertool::changes
