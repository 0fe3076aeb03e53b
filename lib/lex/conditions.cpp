#include "lex/conditions.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "lex/expression.hpp"

namespace shadertool::lex {
namespace {

constexpr size_t deepest_expansion = 32;
constexpr size_t longest_expansion = 4096;

Truth negate(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }
Truth truth_of(bool value) { return value ? Truth::yes : Truth::no; }

std::string as_word(Truth truth) {
  if (truth == Truth::maybe) return std::string(unknown_value);
  return truth == Truth::yes ? "1" : "0";
}

}  // namespace

std::string_view tested_guard(const Directive& directive) {
  if (directive.name == "ifndef") return directive.argument(0);
  if (directive.name != "if" || directive.argument(0) != "!" || directive.argument(1) != "defined") return "";
  if (directive.arguments.size() == 3) return directive.argument(2);
  return directive.arguments.size() == 5 && directive.argument(2) == "(" ? directive.argument(3) : "";
}

Conditions::Conditions(std::optional<Language> language) {
  macros_["__VERSION__"] = macros_["__FILE__"] = macros_["__LINE__"] = {Truth::yes};
  if (!language) return;
  static constexpr std::array one{Token{Kind::number, "1"}};
  version_ = language->version;
  macros_["GL_ES"] = {truth_of(language->is_es()), one};
}

Conditions Conditions::for_host_code() {
  Conditions conditions(std::nullopt);
  conditions.unseen_gl_macros_ = Truth::no;
  return conditions;
}

Conditions::Macro Conditions::look_up(std::string_view name) const {
  const auto found = macros_.find(name);
  if (found != macros_.end()) return found->second;
  return {name.starts_with("GL_") ? unseen_gl_macros_ : Truth::no};
}

bool Conditions::expand(std::span<const Token> words, size_t line, size_t depth, std::vector<std::string>& out) const {
  if (depth > deepest_expansion) return false;
  for (size_t i = 0; i < words.size(); ++i) {
    if (out.size() > longest_expansion) return false;
    const Macro macro = look_up(words[i].text);
    if (words[i] == "defined") {
      const bool parenthesized = i + 1 < words.size() && words[i + 1] == "(";
      const size_t name = i + (parenthesized ? 2 : 1);
      if (name >= words.size()) return false;
      out.push_back(as_word(look_up(words[name].text).defined));
      i = name + (parenthesized ? 1 : 0);
    } else if (words[i] == "__LINE__") {
      out.push_back(std::to_string(line));
    } else if (words[i] == "__VERSION__" && version_) {
      out.push_back(std::to_string(*version_));
    } else if (!words[i].is_identifier()) {
      out.emplace_back(words[i].text);
    } else if (macro.defined == Truth::no) {
      out.emplace_back("0");
    } else if (!macro.body) {
      out.emplace_back(unknown_value);
    } else if (macro.body->empty() || !expand(*macro.body, line, depth + 1, out)) {
      return false;
    }
  }
  return true;
}

std::vector<std::int64_t> Conditions::evaluate(std::span<const Token> tokens, size_t line) const {
  std::vector<std::string> words;
  return expand(tokens, line, 0, words) ? evaluate_expressions(words) : std::vector<std::int64_t>{};
}

Truth Conditions::test(const Directive& directive, size_t line) const {
  if (directive.name == "ifdef") return look_up(directive.argument(0)).defined;
  if (directive.name == "ifndef") return negate(look_up(directive.argument(0)).defined);
  if (directive.name == "else") return Truth::yes;
  const auto values = evaluate(directive.arguments, line);
  return values.size() == 1 ? truth_of(values[0] != 0) : Truth::maybe;
}

void Conditions::define(const Directive& directive) {
  if (directive.arguments.empty()) return;
  const Token& name = directive.arguments[0];
  const bool takes_arguments = directive.argument(1) == "(" && directive.arguments[1].offset == name.end();
  Macro macro{truth_of(directive.name == "define")};
  if (!takes_arguments) macro.body = directive.arguments.subspan(1);
  macros_[name.text] = macro;
  if (!branches_.empty()) changed_.push_back(name.text);
}

void Conditions::enter_branch(Truth condition) {
  Branch& branch = branches_.back();
  branch.own = std::min(condition, negate(branch.taken));
  branch.live = std::min(branch.own, branch.outer);
  branch.taken = std::max(branch.taken, condition);
  branch.first_change = changed_.size();
}

/// A definition in a doubtful branch is certain inside it, which lets include guards work there, and doubtful after it.
void Conditions::leave_branch() {
  Branch& branch = branches_.back();
  const std::string_view guard = std::exchange(branch.guard, "");
  if (branch.own != Truth::maybe) return;
  // A guard that the branch defines is defined afterwards, whether the branch was taken or not.
  const bool guard_holds = is_defined(guard) == Truth::yes;
  for (const std::string_view name : std::span(changed_).subspan(branch.first_change)) macros_[name] = {Truth::maybe};
  changed_.resize(branch.first_change);
  if (guard_holds) macros_[changed_.emplace_back(guard)] = {Truth::yes};
}

void Conditions::follow(const Directive& directive, size_t line) {
  if (lists_word("if ifdef ifndef", directive.name)) {
    branches_.push_back({.outer = live(), .guard = tested_guard(directive)});
    enter_branch(test(directive, line));
  } else if (lists_word("elif else", directive.name) && !branches_.empty()) {
    leave_branch();
    enter_branch(test(directive, line));
  } else if (directive.name == "endif" && !branches_.empty()) {
    leave_branch();
    branches_.pop_back();
  } else if (lists_word("define undef", directive.name) && live() != Truth::no) {
    define(directive);
  }
}

}  // namespace shadertool::lex
