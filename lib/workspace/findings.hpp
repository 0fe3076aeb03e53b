#pragma once

#include <unordered_map>

#include "outcome/outcome.hpp"
#include "workspace/combinations.hpp"

namespace shadertool::workspace {

/// The compilers' messages about a program, in the user's files.
Findings map_messages(const Shader& shader, const Program& program, const Messages& messages);

/// A finding, and which of a shader's programs have it, as in "only with FOG". Empty if all do.
struct ConditionalFinding {
  Finding finding;
  std::string condition;
};

/// Gathers the findings of one shader, so that each fault is told once and names the programs that have it.
class ShaderFindings {
 public:
  struct Fault {
    Finding finding;
    /// Empty if it is a fault of the entry.
    std::vector<size_t> programs;
    bool silenced = false;
    /// The choices that it needs, where further builds have shown them.
    std::optional<Choices> cause;
  };

  /// `shader` must outlive it, and has the number `index` in the run.
  ShaderFindings(const Shader& shader, size_t index) : shader_(shader), index_(index) {}

  void add(Findings findings, std::optional<size_t> program = std::nullopt);
  /// Adds `not-checked` for each program that went without a compile or a uniform check, unless an error says why.
  void add_gaps();
  [[nodiscard]] bool has_fault(Rule rule) const;
  /// Whether there is an error that is not silenced.
  [[nodiscard]] bool fails() const;
  /// Leaves out what the shader's settings or a comment on the line allow.
  [[nodiscard]] std::vector<ConditionalFinding> shown() const;
  [[nodiscard]] std::vector<Fault>& faults() { return faults_; }
  /// Null if it has no finding that tells the same fault.
  [[nodiscard]] const Fault* find(const Finding& finding) const;
  /// Forgets all later faults.
  void keep_first(size_t count);

 private:
  const Shader& shader_;
  size_t index_;
  std::vector<Fault> faults_;
  std::unordered_map<std::string, size_t> index_of_;
};

/// Whether the finding's line ends in `// shadertool: allow RULE`, with any number of rules.
bool is_allowed_in_place(const Finding& finding);

/// `not-checked` at `place`, for `subject`, such as "'wall'", which the silenced error `cause` kept from being checked.
Finding not_checked(std::string_view subject, const Span& place, const Finding& cause);

/// Joins the findings that tell the same fault, and orders the result by file and place.
Findings merge_findings(std::vector<ConditionalFinding> findings, const std::deque<Shader>& shaders);

}  // namespace shadertool::workspace
