#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lex/declarations.hpp"

namespace shadertool::host {

/// Bytes of a file, or of `Facts::pool`.
struct Range {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(offset, length); }
};

/// In a name that is built from pieces, these stand for any text and for a number.
inline constexpr char any_text = '*';
inline constexpr char any_number = '#';

/// Something in an application that may be the name of a uniform, an attribute or a block.
struct Mention {
  enum class Form : std::uint8_t {
    string,
    /// An object's key, or a member that is looked up by its name.
    key,
    /// In a data file, in a list within a string, or given to a macro.
    word,
    /// One of the constants that `shadertool header` writes, which have `_` where a name has a dot.
    constant,
  };

  /// In the pool, without indices: `lights.color` for `"lights[" + i + "].color"`.
  Range name;
  Range place;
  Form form{};
  /// Whether it stands in something that is called "uniforms" or the like.
  bool among_uniforms = false;
};

/// What a function is called on.
enum class Receiver : std::uint8_t {
  /// Nothing, or `this`.
  own,
  /// What its name or its declaration shows to be a shader or a program.
  shader,
  other,
};

/// A mention that a call is given, directly or through the file's variables.
struct Passing {
  std::uint32_t mention = 0;
  /// `[` for a subscript, `.` for a member that serves as a location, and in Objective-C the argument's label.
  Range callee;
  Range receiver_name;
  Receiver receiver{};
  std::uint8_t argument = 0;
  /// Whether no other argument is a string.
  bool is_only_string = false;
};

/// A function that hands one of its parameters on as it is.
struct Forwarding {
  Range function;
  Range callee;
  std::uint8_t parameter = 0;
  std::uint8_t argument = 0;
  bool is_variadic = false;
  Receiver receiver{};
};

/// A call like `glUniform3f`, whose location comes from a call that was given a mention.
struct Upload {
  Range function;
  std::uint32_t mention = 0;
};

/// A declaration in GLSL that the file holds itself. Its words are in the pool.
struct OwnDeclaration {
  Range name;
  Range type;
  lex::Role role{};
};

/// What one file of an application says about names. It follows from the file's text and extension alone.
struct Facts {
  std::string pool;
  /// In the order of the file.
  std::vector<Mention> mentions;
  std::vector<Passing> passings;
  std::vector<Forwarding> forwardings;
  std::vector<Upload> uploads;
  std::vector<OwnDeclaration> declarations;

  Range keep(std::string_view text);
};

/// Reads code if `path` has the extension of a host language, and else data.
Facts read_facts(std::string_view path, std::string_view text);

/// Appends the facts in a form that only the same build can read.
void encode(const Facts& facts, std::string& bytes);
/// Takes them off the front of `bytes`.
Facts decode(std::string_view& bytes);

}  // namespace shadertool::host
