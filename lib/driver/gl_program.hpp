#pragma once

#include <optional>
#include <vector>

#include "driver/log.hpp"
#include "model/program_text.hpp"

namespace shadertool::driver {

/// How one compile, or the link, went.
struct Step {
  bool accepted = false;
  /// Holds at least one error if the step was not accepted.
  std::vector<LogEntry> log;
};

struct Verdict {
  /// One for each unit.
  std::vector<Step> units;
  /// Empty if there was no link.
  std::optional<Step> link;

  [[nodiscard]] bool accepted() const;
  /// The first error, as text. Empty if there is none.
  [[nodiscard]] std::string first_error() const;
};

/// A program object in the current context, compiled and linked as far as it goes.
class GlProgram {
 public:
  explicit GlProgram(const ProgramText& program);
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram();

  [[nodiscard]] unsigned id() const { return id_; }
  [[nodiscard]] const Verdict& verdict() const { return verdict_; }

 private:
  unsigned id_;
  Verdict verdict_;
};

}  // namespace shadertool::driver
