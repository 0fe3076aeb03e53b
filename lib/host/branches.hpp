#pragma once

#include <set>
#include <span>

#include "lex/tokens.hpp"
#include "model/manifest.hpp"

namespace shadertool::host {

/// Host code after the `#if`s that matter to its strings.
struct SelectedTokens {
  std::vector<lex::Token> tokens;
  /// The offsets of the directives that stay, though their branch is not taken.
  std::set<size_t> inactive_directives;
  /// The offsets of the `#if`s inside a string whose outcome only a C compiler can tell.
  std::set<size_t> undecided;
};

/// Drops what stands under `#if 0`, and of an `#if` inside a string all but the branch that is taken. Macros that
/// neither the file nor `defines` has count as undefined. Whole statements stay in every other branch, since some build
/// may take it.
SelectedTokens select_branches(std::span<const lex::Token> tokens, std::span<const Define> defines);

}  // namespace shadertool::host
