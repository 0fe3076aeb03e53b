#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// The languages that applications are written in, as far as their comments, strings and calls go.
namespace shadertool::host {

/// How a kind of string literal is written.
enum Trait : std::uint16_t {
  /// Backslash sequences stand for other characters.
  escapes = 1U << 0U,
  /// A quote behind a backslash does not end it.
  guards = 1U << 1U,
  spans_lines = 1U << 2U,
  skips_first_line_end = 1U << 3U,
  /// A backslash at the end of a line also takes away the next line's indentation.
  joins_tightly = 1U << 4U,
  /// Two quotes stand for one.
  doubles_quotes = 1U << 5U,
  /// Interpolations: `${x}`, `$x` and `{x}`.
  dollar_braces = 1U << 6U,
  dollar_names = 1U << 7U,
  braces = 1U << 8U,
  /// Delimiters that the writer chooses: `r##"..."##`, `R"x(...)x"` and `[==[...]==]`.
  hash_fence = 1U << 9U,
  word_fence = 1U << 10U,
  level_fence = 1U << 11U,
};

using Traits = unsigned;

struct Quote {
  /// It opens the string, and closes it too.
  std::string_view mark;
  Traits traits = 0;
};

/// Letters or signs before a quote, which change what kind of string it opens.
struct Prefix {
  std::string_view spellings;
  Traits adds = 0;
  Traits removes = 0;
};

/// What else sets a language apart.
enum Feature : std::uint16_t {
  /// A line that starts with `#` is a directive.
  directives = 1U << 0U,
  /// C's preprocessor, which can make strings of other text.
  macros = 1U << 1U,
  /// `'x'` is a character, and any other apostrophe stands for itself.
  characters = 1U << 2U,
  nested_comments = 1U << 3U,
  regular_expressions = 1U << 4U,
  /// Literals that follow each other are one.
  joins_neighbors = 1U << 5U,
  /// `name: Type`, where C has `Type name`.
  types_follow = 1U << 6U,
  /// `name Type`.
  names_lead = 1U << 7U,
  /// A statement goes on until a semicolon, whatever the lines.
  semicolons = 1U << 8U,
  indented_blocks = 1U << 9U,
  /// Blocks close with `end`.
  worded_blocks = 1U << 10U,
  /// An object's keys are strings that the program can list.
  open_objects = 1U << 11U,
  /// The number 1.0 becomes "1" in a string.
  drops_point_zero = 1U << 12U,
  /// Objective-C's `[receiver label:argument]`.
  messages = 1U << 13U,
  /// The code stands in `<script>` elements.
  markup = 1U << 14U,
};

struct Syntax {
  std::string_view name;
  std::string_view extensions;
  std::string_view line_comment;
  /// Those that start alike stand longest first.
  std::vector<Quote> quotes;
  std::vector<Prefix> prefixes;
  /// The operator that joins strings.
  std::string_view plus;
  unsigned features = 0;

  [[nodiscard]] bool has(Feature feature) const { return (features & feature) != 0; }
};

/// By the extension of `path`. Null for any other file.
const Syntax* syntax_of(std::string_view path);
const Syntax& c_syntax();

}  // namespace shadertool::host
