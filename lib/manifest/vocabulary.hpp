#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool::manifest {

/// What a schema says about its elements, read for the wording of findings. Verdicts come from the validator.
class Vocabulary {
 public:
  struct Child {
    std::string name;
    std::string type;
    bool required = false;
    bool repeats = false;
  };

  struct Type {
    std::vector<Child> children;
    std::vector<std::string> choices;
    /// What a value must be, as a noun phrase.
    std::string expectation;
  };

  explicit Vocabulary(std::string_view xsd);

  [[nodiscard]] const Child& root() const { return root_; }
  [[nodiscard]] const Type& type(const std::string& name) const;
  /// The names of the elements that may hold `element`.
  [[nodiscard]] std::vector<std::string> parents_of(std::string_view element) const;

 private:
  Child root_;
  std::map<std::string, Type> types_;
};

}  // namespace shadertool::manifest
