#pragma once

#include <optional>
#include <string>

#include "diag/mapped_text.hpp"
#include "host/syntax.hpp"

namespace shadertool::host {

/// A string literal, by offsets into its file.
struct Literal {
  size_t body = 0;
  size_t body_end = 0;
  size_t end = 0;
  Traits traits = 0;
  /// If not, it reaches as far as it may: to the end of its line, or of the file.
  bool is_closed = false;

  [[nodiscard]] bool has(Traits any) const { return (traits & any) != 0; }
};

/// The literal that starts at `at`, with its prefix, if one does.
std::optional<Literal> read_literal(const Syntax& syntax, std::string_view text, size_t at);

/// A stretch of a literal's body.
struct Piece {
  enum class Kind : std::uint8_t { verbatim, escape, interpolation };

  Kind kind{};
  size_t begin = 0;
  size_t end = 0;
  /// What an escape stands for, or an interpolation's expression.
  std::string value;
};

std::vector<Piece> pieces_of(std::string_view text, const Literal& literal);

/// The escape whose backslash is at `at`.
Piece read_escape(std::string_view text, size_t at);

/// Appends what an escape stands for, and any other piece as it is written.
void append_piece(MappedText& out, const FilePtr& file, const Piece& piece);

}  // namespace shadertool::host
