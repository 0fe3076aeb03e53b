#include "source/conditions.hpp"

#include <algorithm>
#include <utility>

#include "diag/text.hpp"
#include "source/expression.hpp"

namespace shadertool::source {
namespace {

constexpr size_t deepest_expansion = 32;
constexpr size_t longest_expansion = 4096;

Truth negate(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }
Truth truth_of(bool value) { return value ? Truth::yes : Truth::no; }

std::vector<std::string> words_of(std::span<const lex::Token> tokens) {
  std::vector<std::string> words;
  for (const lex::Token& token : tokens) words.emplace_back(token.text);
  return words;
}

std::string as_word(Truth truth) {
  if (truth == Truth::maybe) return std::string(unknown_value);
  return truth == Truth::yes ? "1" : "0";
}

}  // namespace

std::string_view tested_guard(const lex::Directive& directive) {
  if (directive.name == "ifndef") return directive.argument(0);
  if (directive.name != "if" || directive.argument(0) != "!" || directive.argument(1) != "defined") return "";
  if (directive.arguments.size() == 3) return directive.argument(2);
  return directive.arguments.size() == 5 && directive.argument(2) == "(" ? directive.argument(3) : "";
}

Conditions::Conditions(std::optional<Language> language) {
  macros_["__VERSION__"] = macros_["__FILE__"] = macros_["__LINE__"] = {Truth::yes};
  if (!language) return;
  macros_["__VERSION__"].body = {{std::to_string(language->version)}};
  macros_["GL_ES"] = {truth_of(language->is_es()), {{"1"}}};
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

bool Conditions::expand(std::span<const std::string> words, size_t line, size_t depth,
                        std::vector<std::string>& out) const {
  if (depth > deepest_expansion) return false;
  for (size_t i = 0; i < words.size(); ++i) {
    if (out.size() > longest_expansion) return false;
    const Macro macro = look_up(words[i]);
    if (words[i] == "defined") {
      const bool parenthesized = i + 1 < words.size() && words[i + 1] == "(";
      const size_t name = i + (parenthesized ? 2 : 1);
      if (name >= words.size()) return false;
      out.push_back(as_word(look_up(words[name]).defined));
      i = name + (parenthesized ? 1 : 0);
    } else if (words[i] == "__LINE__") {
      out.push_back(std::to_string(line));
    } else if (!lex::is_identifier(words[i])) {
      out.push_back(words[i]);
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

std::vector<std::int64_t> Conditions::evaluate(std::span<const lex::Token> tokens, size_t line) const {
  std::vector<std::string> words;
  return expand(words_of(tokens), line, 0, words) ? evaluate_expressions(words) : std::vector<std::int64_t>{};
}

Truth Conditions::test(const lex::Directive& directive, size_t line) const {
  if (directive.name == "ifdef") return look_up(directive.argument(0)).defined;
  if (directive.name == "ifndef") return negate(look_up(directive.argument(0)).defined);
  if (directive.name == "else") return Truth::yes;
  const auto values = evaluate(directive.arguments, line);
  return values.size() == 1 ? truth_of(values[0] != 0) : Truth::maybe;
}

void Conditions::define(const lex::Directive& directive) {
  if (directive.arguments.empty()) return;
  const lex::Token& name = directive.arguments[0];
  const bool takes_arguments = directive.argument(1) == "(" && directive.arguments[1].offset == name.end();
  Macro macro{truth_of(directive.name == "define")};
  if (!takes_arguments) macro.body = words_of(directive.arguments.subspan(1));
  macros_[std::string(name.text)] = std::move(macro);
  if (!branches_.empty()) branches_.back().changed.emplace_back(name.text);
}

void Conditions::enter_branch(Truth condition) {
  Branch& branch = branches_.back();
  branch.own = std::min(condition, negate(branch.taken));
  branch.live = std::min(branch.own, branch.outer);
  branch.taken = std::max(branch.taken, condition);
}

/// A definition in a doubtful branch is certain inside it, which lets include guards work there, and doubtful after it.
void Conditions::leave_branch() {
  Branch& branch = branches_.back();
  // A guard that the branch defines is defined afterwards, whether the branch was taken or not.
  const std::string guard = std::exchange(branch.guard, "");
  const bool guard_holds = is_defined(guard) == Truth::yes;
  for (std::string& name : branch.changed) {
    if (branch.own == Truth::maybe) macros_[name] = {guard_holds && name == guard ? Truth::yes : Truth::maybe};
    if (branches_.size() > 1) branches_[branches_.size() - 2].changed.push_back(std::move(name));
  }
  branch.changed.clear();
}

void Conditions::follow(const lex::Directive& directive, size_t line) {
  if (lists_word("if ifdef ifndef", directive.name)) {
    branches_.push_back({.outer = live(), .guard = std::string(tested_guard(directive))});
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

}  // namespace shadertool::source
