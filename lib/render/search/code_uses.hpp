#pragma once

#include <map>
#include <unordered_map>

#include "lex/tokens.hpp"
#include "model/program_text.hpp"

namespace shadertool::render {

/// Some neighboring components of a vector.
struct Components {
  size_t first = 0;
  size_t count = 4;

  [[nodiscard]] bool overlaps(Components other) const {
    return first < other.first + other.count && other.first < first + count;
  }
};

/// What the code does with a value, anywhere.
struct Usage {
  /// It is added to the coordinates of a texture lookup.
  bool shifts_lookup = false;
  /// It is the weight in `mix`.
  bool mixes = false;
  bool is_threshold = false;
  /// It is added to or taken from an edge of `smoothstep`.
  bool widens_edge = false;
  /// It is multiplied or divided by something that is named like the size of a texel or a texture.
  bool is_in_texels = false;
  bool is_exponent = false;
  /// It is an argument of `distance`.
  bool is_point = false;
  /// It stands inside `floor`, `fract` or `mod`.
  bool quantizes = false;
  bool divides = false;
  bool sizes_points = false;
  bool bounds_loop = false;
  bool steps_loop = false;
  /// It multiplies or divides `gl_FragCoord`.
  bool scales_pixel_position = false;
  /// What is worked out from it is doubled, as a normal from 0 to 1 is.
  bool is_unpacked = false;
  size_t accesses = 0;
  /// The whole numbers that it is tested against.
  std::vector<double> cases;
  /// The variable that it is copied to unchanged, whose name may say more.
  std::string alias;
};

/// Reads a program's tokens, so macros and skipped branches can mislead it. That only changes the order of candidates.
class CodeUses {
 public:
  /// `program` must outlive it.
  explicit CodeUses(const ProgramText& program);

  [[nodiscard]] const Usage& of(std::string_view name, Components components = {}) {
    return trace(name, components, 0);
  }
  /// The groups of a vector's components that are never used together, as when it packs unrelated values.
  [[nodiscard]] std::vector<Components> separate_parts(std::string_view name, size_t rows) const;
  /// How often the name stands outside a declaration.
  [[nodiscard]] size_t count(std::string_view name) const;
  /// Whether any code takes the alpha of a value, other than to write it.
  [[nodiscard]] bool reads_alpha() const;

 private:
  /// Where a token stands in the parentheses around it.
  struct Nesting {
    std::optional<size_t> open;
    size_t argument = 0;
  };

  /// A name with its indices and swizzle.
  struct Access {
    size_t first = 0;
    size_t last = 0;
    Components components;
  };

  [[nodiscard]] std::string_view text(size_t index) const { return index < tokens_.size() ? tokens_[index].text : ""; }
  /// The index of the name on the other side of the operator before `access`, past a swizzle.
  [[nodiscard]] size_t operand_before(const Access& access) const;
  [[nodiscard]] size_t statement_start(size_t index) const;
  [[nodiscard]] std::vector<Access> accesses(std::string_view name) const;
  [[nodiscard]] bool scales_coordinates(const Access& access) const;
  const Usage& trace(std::string_view name, Components components, int depth);
  void read_neighbors(const Access& access, Usage& usage) const;
  void read_calls(const Access& access, Usage& usage) const;
  void follow_assignment(const Access& access, int depth, Usage& usage);

  std::vector<lex::Token> tokens_;
  std::vector<Nesting> nestings_;
  std::unordered_map<std::string_view, std::vector<size_t>> places_;
  std::map<std::tuple<std::string, size_t, size_t, int>, Usage> known_;
};

}  // namespace shadertool::render
