#include "render/search/code_uses.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "render/search/name.hpp"

namespace shadertool::render {
namespace {

constexpr int most_assignments_followed = 3;
/// These bound the time for generated code.
constexpr size_t most_accesses = 200;
constexpr size_t longest_statement = 400;

std::optional<Components> swizzled(std::string_view letters) {
  size_t lowest = 3;
  size_t highest = 0;
  for (const char letter : letters) {
    const size_t index = std::string_view("xyzwrgbastpq").find(letter);
    if (index == std::string_view::npos) return std::nullopt;
    lowest = std::min(lowest, index % 4);
    highest = std::max(highest, index % 4);
  }
  return letters.empty() ? std::nullopt : std::optional(Components{lowest, highest - lowest + 1});
}

bool is_lookup(std::string_view function) {
  return function.starts_with("texture") || function.starts_with("texelFetch") || function.starts_with("shadow2D") ||
         function == "Texel" || function.ends_with("TEXTURE");
}

}  // namespace

CodeUses::CodeUses(const ProgramText& program) {
  for (const Unit& unit : program.units) append(tokens_, lex::tokenize(unit.text));
  Nesting current;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    if (text(i) == ")" && current.open) current = nestings_[*current.open];
    if (text(i) == "{") current = {};
    nestings_.push_back(current);
    if (text(i) == "(") current = {i};
    if (text(i) == (current.open && text(*current.open - 1) == "for" ? ";" : ",")) ++current.argument;
    if (tokens_[i].is_identifier()) places_[text(i)].push_back(i);
  }
}

size_t CodeUses::statement_start(size_t index) const {
  size_t start = index;
  while (start > 0 && index - start < longest_statement && !lists_word("; { }", text(start - 1)) &&
         !(tokens_[start].starts_line && (tokens_[start].in_directive || tokens_[start - 1].in_directive)))
    --start;
  return start;
}

std::vector<CodeUses::Access> CodeUses::accesses(std::string_view name) const {
  std::vector<Access> found;
  const auto places = places_.find(name);
  for (size_t i = 0; places != places_.end() && i < std::min(places->second.size(), most_accesses); ++i) {
    Access access{places->second[i], places->second[i]};
    const bool follows_type = access.first > 0 && tokens_[access.first - 1].is_identifier() &&
                              !lists_word("return else", text(access.first - 1)) && !tokens_[access.first].in_directive;
    if (follows_type || lists_word("uniform extern", text(statement_start(access.first)))) continue;
    if (text(access.last + 1) == "[" && text(access.last + 3) == "]") {
      if (const auto index = parse_number<size_t>(text(access.last + 2))) access.components = {*index, 1};
      access.last += 3;
    }
    if (const auto components = text(access.last + 1) == "." ? swizzled(text(access.last + 2)) : std::nullopt) {
      access.components = *components;
      access.last += 2;
    }
    while (text(access.first - 1) == "." && access.first >= 2) access.first -= 2;
    found.push_back(access);
  }
  return found;
}

size_t CodeUses::count(std::string_view name) const { return accesses(name).size(); }

bool CodeUses::reads_alpha() const {
  for (size_t i = 1; i < tokens_.size(); ++i) {
    if (text(i - 1) == "." && text(i) == "a" && text(i + 1) != "=") return true;
  }
  return false;
}

std::vector<Components> CodeUses::separate_parts(std::string_view name, size_t rows) const {
  std::vector<bool> joins_next(rows);
  for (const Access& access : accesses(name)) {
    const auto [first, count] = access.components;
    for (size_t i = first; i + 1 < std::min(first + count, rows); ++i) joins_next[i] = true;
  }
  std::vector<Components> parts;
  for (size_t i = 0; i < rows; ++i) {
    if (i == 0 || !joins_next[i - 1]) parts.push_back({i, 0});
    ++parts.back().count;
  }
  return parts;
}

size_t CodeUses::operand_before(const Access& access) const {
  return access.first - (text(access.first - 3) == "." ? 4 : 2);
}

bool CodeUses::scales_coordinates(const Access& access) const {
  const auto is_coordinates = [&](size_t index) {
    return index < tokens_.size() && (text(index) == ")" || Name(text(index)).says("coord uv st tc p pos position"));
  };
  return (lists_word("* /", text(access.first - 1)) && is_coordinates(operand_before(access))) ||
         (text(access.last + 1) == "*" && is_coordinates(access.last + 2)) ||
         lists_word("*= /=", text(access.first - 1));
}

void CodeUses::read_neighbors(const Access& access, Usage& usage) const {
  const std::string_view before = text(access.first - 1);
  const std::string_view after = text(access.last + 1);
  usage.is_threshold |= lists_word("< > <= >=", before) || lists_word("< > <= >=", after);
  usage.divides |= before == "/" || before == "/=";
  usage.scales_pixel_position |= lists_word("* /", before) &&
                                 (text(access.first - 4) == "gl_FragCoord" || text(access.first - 2) == "gl_FragCoord");
  if (const auto number = lists_word("== !=", after) ? parse_number<int>(text(access.last + 2)) : std::nullopt)
    usage.cases.push_back(*number);
  const auto names_texels = [&](size_t index) {
    return Name(text(index)).says("texel pixel resolution texturesize texsize px");
  };
  usage.is_in_texels |= (before == "*" && names_texels(operand_before(access))) ||
                        (lists_word("* /", after) && names_texels(access.last + 2));
  if (before == "=" && after == ";" && usage.alias.empty()) usage.alias = text(access.first - 2);
  for (size_t i = statement_start(access.first);
       i < tokens_.size() && i < access.last + longest_statement && text(i) != ";"; ++i)
    usage.is_unpacked |= lists_word("2 2. 2.0 2.0f", text(i)) && (text(i - 1) == "*" || text(i + 1) == "*");
}

void CodeUses::read_calls(const Access& access, Usage& usage) const {
  bool is_direct = true;
  for (Nesting nesting = nestings_[access.first]; nesting.open; nesting = nestings_[*nesting.open]) {
    const std::string_view function = text(*nesting.open - 1);
    const size_t argument = nesting.argument;
    usage.bounds_loop |= (function == "for" && argument < 2) || function == "while";
    usage.steps_loop |= function == "for" && argument == 2;
    if (is_lookup(function)) {
      usage.shifts_lookup |= argument > 0 && !scales_coordinates(access);
      return;
    }
    if (is_direct) {
      usage.quantizes |= lists_word("floor fract mod round ceil", function);
      usage.divides |= function == "mod" && argument == 1;
      usage.mixes |= function == "mix" && argument == 2;
      usage.is_threshold |= (function == "step" && argument < 2) || (function == "smoothstep" && argument < 2);
      usage.widens_edge |= function == "smoothstep" && argument < 2 && lists_word("+ -", text(access.first - 1));
      usage.is_exponent |= function == "pow" && argument == 1;
      usage.is_point |= function == "distance";
    }
    is_direct &= !lex::is_identifier(function) || lists_word("vec2 vec3 vec4 float int clamp min max abs", function);
  }
}

void CodeUses::follow_assignment(const Access& access, int depth, Usage& usage) {
  const size_t start = statement_start(access.first);
  size_t target = start;
  while (target < access.first && !lists_word("= += -=", text(target))) ++target;
  if (target == access.first || depth == most_assignments_followed) return;
  while (target > start && (!tokens_[target].is_identifier() || text(target - 1) == "." || text(target - 1) == "["))
    --target;
  const Usage& onward = trace(text(target), {}, depth + 1);
  const bool is_copy = text(access.first - 1) == "=" && text(access.last + 1) == ";";
  usage.shifts_lookup |= onward.shifts_lookup && !scales_coordinates(access);
  usage.bounds_loop |= onward.bounds_loop;
  usage.steps_loop |= onward.steps_loop;
  usage.is_unpacked |= onward.is_unpacked && depth == 0;
  usage.mixes |= onward.mixes && is_copy;
  usage.is_threshold |= onward.is_threshold && is_copy;
  const bool makes_cell = onward.quantizes && onward.divides && depth == 0;
  usage.divides |= onward.divides && (is_copy || makes_cell);
  usage.quantizes |= makes_cell;
  usage.sizes_points |= text(target) == "gl_PointSize";
}

const Usage& CodeUses::trace(std::string_view name, Components components, int depth) {
  const auto [known, is_new] = known_.try_emplace({std::string(name), components.first, components.count, depth});
  Usage& usage = known->second;
  for (const Access& access : is_new ? accesses(name) : std::vector<Access>{}) {
    if (components.count < 4 && !access.components.overlaps(components)) continue;
    ++usage.accesses;
    read_neighbors(access, usage);
    read_calls(access, usage);
    follow_assignment(access, depth, usage);
  }
  sort_distinct(usage.cases);
  return usage;
}

}  // namespace shadertool::render
