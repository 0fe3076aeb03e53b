#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "lex/tokens.hpp"
#include "model/language.hpp"

namespace shadertool::lex {

/// `maybe` where only a compiler can tell, as when a condition asks for an extension.
enum class Truth : std::uint8_t { no, maybe, yes };

/// The X of `#ifndef X`, `#if !defined X` or `#if !defined(X)`. Empty for any other directive.
std::string_view tested_guard(const Directive& directive);

/// Follows `#define` and `#if` just far enough to know which lines the compilers will read. They still do the
/// preprocessing themselves, and report its faults.
class Conditions {
 public:
  /// Without a language, the macros that depend on it are unknown.
  explicit Conditions(std::optional<Language> language);

  /// For C, where names that start with `GL_` are macros like any other.
  static Conditions for_host_code();

  /// Takes each directive of the text in order. Its tokens must outlive this.
  void follow(const Directive& directive, size_t line);
  [[nodiscard]] Truth live() const { return branches_.empty() ? Truth::yes : branches_.back().live; }

  [[nodiscard]] Truth is_defined(std::string_view name) const { return look_up(name).defined; }

  /// Whether the innermost open branch is taken, whatever those around it are.
  [[nodiscard]] Truth innermost() const { return branches_.empty() ? Truth::yes : branches_.back().own; }

  /// The values of expressions that follow one another, as in `#line`. Empty if one is unknown or malformed.
  [[nodiscard]] std::vector<std::int64_t> evaluate(std::span<const Token> tokens, size_t line) const;

 private:
  struct Macro {
    Truth defined = Truth::no;
    /// Empty if the replacement is unknown, or takes arguments.
    std::optional<std::span<const Token>> body;
  };

  struct Branch {
    Truth outer = Truth::yes;
    Truth own = Truth::no;
    Truth live = Truth::no;
    /// Whether this or an earlier branch of the same `#if` is taken.
    Truth taken = Truth::no;
    /// Where its entries in `changed_` begin.
    size_t first_change = 0;
    /// In the first branch of a test that one macro is not defined, that macro.
    std::string_view guard;
  };

  [[nodiscard]] Macro look_up(std::string_view name) const;
  [[nodiscard]] Truth test(const Directive& directive, size_t line) const;
  bool expand(std::span<const Token> words, size_t line, size_t depth, std::vector<std::string>& out) const;
  void define(const Directive& directive);
  void enter_branch(Truth condition);
  void leave_branch();

  std::unordered_map<std::string_view, Macro> macros_;
  /// The macros that the open branches have changed, and that are not doubtful already.
  std::vector<std::string_view> changed_;
  /// The value of `__VERSION__`, if it is known.
  std::optional<int> version_;
  std::vector<Branch> branches_;
  Truth unseen_gl_macros_ = Truth::maybe;
};

}  // namespace shadertool::lex
