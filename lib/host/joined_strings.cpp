#include "host/joined_strings.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "host/formats.hpp"
#include "host/trimming.hpp"
#include "host/variables.hpp"
#include "model/limits.hpp"

namespace shadertool::host {
namespace {

constexpr int deepest_expression = 32;

/// What an expression makes, as far as the file tells.
struct Sum {
  String string;
  /// False for numbers alone, which `+` would add up.
  bool has_literal = false;

  void append(const Sum& other) {
    string.text.append(other.string.text);
    shadertool::append(string.holes, other.string.holes);
    has_literal |= other.has_literal;
  }
};

class Joiner {
 public:
  Joiner(const Syntax& syntax, FilePtr file)
      : file_(std::move(file)), code_(syntax, file_->text()), variables_(code_), is_used_(code_.size()) {}

  std::vector<String> run() && {
    std::vector<String> strings;
    std::vector<const Assignment*> holders;
    for (size_t at = 0; at < code_.size(); ++at) {
      if (code_.is_string(at) ? is_used_[at] : !is_added_constant(at)) continue;
      constants_read_.clear();
      holders.push_back(variables_.holding(at));
      if (strings.emplace_back(string_around(at)).has_main())
        parts_of_shaders_.insert(constants_read_.begin(), constants_read_.end());
    }
    for (size_t i = 0; i < strings.size(); ++i) strings[i].is_part |= parts_of_shaders_.contains(holders[i]);
    return strings;
  }

 private:
  [[nodiscard]] Span span_of(Stretch stretch) const {
    return {file_, code_[stretch.first].offset, code_.text(stretch).size()};
  }
  [[nodiscard]] bool is_plus(size_t index) const { return code_[index] == code_.syntax().plus; }

  /// As in `header + body`, which has no literal of its own.
  [[nodiscard]] bool is_added_constant(size_t at) const {
    const Assignment* constant =
        at >= read_up_to_ && is_plus(at - 1) ? variables_.constant(code_[at].text, at) : nullptr;
    return constant != nullptr &&
           (code_.is_string(constant->value.first) || code_.is_string(constant->value.first + 1));
  }

  /// Whether the bracket holds the parts that a call joins, and if so the token where that expression starts.
  [[nodiscard]] std::optional<size_t> start_of_join(size_t open) const {
    if (code_[open] == "[" && code_[code_.after(open) + 1] == "join") return open;
    const size_t call = code_[open] == "(" ? open : code_.opener(open);
    const size_t name = code_[call] == "(" ? code_.callee(call) : Code::nowhere;
    if (!lists_word("join Join concat Concat", code_[name].text)) return std::nullopt;
    return code_.selects_member(name - 1) ? name - 2 : name;
  }

  /// The start of the whole expression that the literal is a part of.
  [[nodiscard]] size_t start_of_sum(size_t literal) const {
    size_t first = literal;
    for (int level = 0; level < deepest_expression; ++level) {
      while (is_plus(first - 1) && first >= 2 && first - 2 >= read_up_to_) first = code_.start_of_operand(first - 2);
      const size_t open = code_.opener(first);
      const bool is_group = open + 1 == first && code_[open] == "(" && code_.callee(open) == Code::nowhere &&
                            end_of_expression(code_, first) == code_.partner(open);
      const auto outer = is_group ? open : start_of_join(open);
      if (!outer || *outer < read_up_to_) break;
      first = *outer;
    }
    return std::max(first, std::min(read_up_to_, literal));
  }

  String string_around(size_t literal) {
    size_t at = start_of_sum(literal);
    Sum sum = read_sum(at, 0);
    read_up_to_ = std::max(read_up_to_, at);
    if (code_.is_string(literal) && !is_used_[literal]) sum = read_sum(at = literal, 0);
    const Assignment* holder = variables_.holding(literal);
    // Of `shader = compile("name", text)`, the text is meant.
    const bool is_whole = holder != nullptr && holder->value.end == at;
    if (holder != nullptr && (is_whole || format_of(code_, literal) != Format::none || sum.string.has_main()))
      sum.string.variable = holder->name;
    if (is_whole && holder->kind != Assignment::Kind::key) add_later_parts(*holder, sum);
    if (is_whole && holder->kind == Assignment::Kind::addition)
      add_hole(sum, "it is added to a text from elsewhere", span_of(holder->value));
    if (code_[literal - 1] == "(" && has_part(code_[literal - 2].text, "append write push"))
      add_hole(sum, "the program puts it together as it runs", span_of({literal - 2, literal - 1}));
    // A docstring may show a shader.
    sum.string.is_part =
        code_.syntax().has(indented_blocks) && code_[literal].starts_line && code_.opener(literal) == Code::nowhere;
    return std::move(sum.string);
  }

  /// Follows `text += ...` up to the next plain assignment.
  void add_later_parts(const Assignment& first, Sum& sum) {
    for (const Assignment* later = variables_.next_of(first);
         later != nullptr && later->kind == Assignment::Kind::addition; later = variables_.next_of(*later)) {
      size_t at = later->value.first;
      sum.append(read_sum(at, 0));
      const bool is_sure =
          code_.opener(later->holder) == code_.opener(first.holder) && at == later->value.end &&
          code_[later->holder - 1] != ")" && code_[later->holder - 1] != "else" &&
          (!code_.syntax().has(indented_blocks) || code_.indentation(later->holder) == code_.indentation(first.holder));
      if (!is_sure) add_hole(sum, "only the running program knows whether this is added", span_of(later->value));
    }
  }

  static void add_hole(Sum& sum, std::string why, Span where) {
    sum.string.holes.push_back({std::move(why), std::move(where)});
  }

  /// A field of a format, or an interpolation, stands for itself. Any other expression is written as one.
  static Sum unknown(const Span& where, bool is_in_literal = false) {
    constexpr size_t longest = 80;
    // A placeholder ends at its first `=`.
    const std::string words =
        replace_all(fmt::to_string(fmt::join(split_words(where.text().substr(0, longest)), " ")), "=", "~");
    Sum sum;
    sum.string.holes.push_back(
        {fmt::format("the value of '{}' is not known", words), where, is_in_literal ? words : "${" + words + "}"});
    sum.string.text.append_generated(sum.string.holes.back().placeholder, {where});
    return sum;
  }

  /// Moves `at` behind the expression.
  Sum read_sum(size_t& at, int depth) {
    Sum sum = read_operand(at, depth);
    while (is_plus(at) || (code_.syntax().has(joins_neighbors) && code_.is_string(at) && code_.is_string(at - 1) &&
                           (!code_[at].starts_line || code_.opener(at) != Code::nowhere))) {
      if (is_plus(at)) ++at;
      sum.append(read_operand(at, depth));
    }
    return sum;
  }

  Sum read_operand(size_t& at, int depth) {
    // A tag such as glsl`...` only tells editors what the text is.
    if (code_[at].is_identifier() && code_[at + 1].text.starts_with('`') && code_.is_string(at + 1)) ++at;
    const Stretch whole{at, std::max(at, code_.end_of_operand(at))};
    std::optional<Sum> sum = depth < deepest_expression ? read_primary(at, whole, depth + 1) : std::nullopt;
    while (sum && at < whole.end && apply_method(at, *sum)) at = code_.after(at + 2);
    if (at < whole.end) sum.reset();
    at = whole.end;
    return sum ? std::move(*sum) : unknown(span_of(whole));
  }

  /// What an operand starts with.
  std::optional<Sum> read_primary(size_t& at, Stretch whole, int depth) {
    if (auto joined = read_join(at, depth)) return joined;
    if (code_.is_string(at)) return read_text(at++, depth);
    if (code_[at] == "(") {
      const size_t close = code_.partner(at);
      Sum inner = read_sum(++at, depth);
      return at++ == close && inner.has_literal ? std::optional(std::move(inner)) : std::nullopt;
    }
    if (code_[at] == "&") ++at;
    if (code_[code_[at] == "-" ? at + 1 : at].kind == lex::Kind::number) {
      at = whole.end;
      return number(whole);
    }
    while (code_.selects_member(at + 1) && code_[at + 3] != "(") at += 2;
    const size_t name = at++;
    return code_[name].is_identifier() ? read_constant(code_[name].text, name, depth) : std::nullopt;
  }

  /// `[a, b].join(s)`, `s.join([a, b])`, `String.join(s, a, b)`, `table.concat({a, b}, s)` and `concat!(a, b)`.
  std::optional<Sum> read_join(size_t& at, int depth) {
    const bool is_list = code_[at] == "[";
    const size_t name = is_list || code_.selects_member(at + 1) ? code_.after(at) + 1 : at;
    const size_t open = code_[name + 1] == "!" ? name + 2 : name + 1;
    if (code_[open] != "(" || !lists_word("join Join concat Concat", code_[name].text)) return std::nullopt;
    std::vector<Stretch> items;
    code_.split_items(open, items);
    std::optional<size_t> separator;
    if (is_list || code_.is_string(at)) {
      if (is_list && items.empty()) return std::nullopt;
      separator = is_list ? items.front().first : at;
      if (is_list) items = {{at, code_.after(at)}};
    } else if (items.size() > 1 && lists_word("String string", code_[at].text) &&
               lowercase(code_[name].text) == "join") {
      separator = items.front().first;
      items.erase(items.begin());
    } else if (items.size() == 2 && code_[items.front().end - 1] == "}") {
      separator = items.back().first;
      items.pop_back();
    } else if (name != at && !lists_word("table string String", code_[at].text)) {
      return std::nullopt;
    }
    if (items.size() == 1 && code_.partner(items.front().end - 1) + 1 < items.front().end)
      code_.split_items(code_.partner(items.front().end - 1), items);
    if (separator && !code_.is_string(*separator)) return std::nullopt;
    at = code_.after(open);
    return join(items, separator ? read_text(*separator, depth) : Sum{}, depth);
  }

  Sum join(const std::vector<Stretch>& items, const Sum& separator, int depth) {
    Sum sum{.has_literal = true};
    for (const Stretch& item : items) {
      if (&item != items.data() && spend(separator)) sum.append(separator);
      size_t at = item.first;
      const Sum part = read_sum(at, depth);
      sum.append(at == item.end ? part : unknown(span_of(item)));
    }
    return sum;
  }

  /// `at` is the dot of a call. False if the method makes something else of the text.
  bool apply_method(size_t at, Sum& sum) const {
    const std::string name = lowercase(code_[at + 1].text);
    if (!code_.selects_member(at) || code_[at + 2] != "(") return false;
    if (lists_word("trim strip trimstart lstrip trimleft trim_start trimindent", name)) {
      sum.string.text = without_leading_space(sum.string.text);
    } else if (name == "trimmargin") {
      sum.string.text = without_margins(sum.string.text);
    } else if (!lists_word("format formatted stripindent tostring to_string to_owned as_str into encode rstrip trimend "
                           "replace replaceall gsub as_bytes",
                           name)) {
      return false;
    }
    return true;
  }

  Sum read_text(size_t token, int depth) {
    if (constants_open_ == 0) is_used_[token] = true;
    Literal literal = code_.literal(token);
    const Format format = format_of(code_, token);
    if (format == Format::fields) literal.traits |= braces;
    Sum sum{.has_literal = true};
    for (const Piece& piece : pieces_of(code_.text(), literal)) {
      const Span where{file_, piece.begin, piece.end - piece.begin};
      if (piece.kind == Piece::Kind::interpolation) {
        const bool names_variable = format != Format::fields || code_[token - 2] == "!";
        sum.append(
            (names_variable ? read_constant(piece.value, token, depth) : std::nullopt).value_or(unknown(where, true)));
        continue;
      }
      Piece rest = piece;
      while (format == Format::percents && piece.kind == Piece::Kind::verbatim) {
        const std::string_view field = find_percent_field(code_.text().substr(rest.begin, rest.end - rest.begin));
        if (field.empty()) break;
        const auto begin = static_cast<size_t>(field.data() - code_.text().data());
        append_piece(sum.string.text, file_, {piece.kind, rest.begin, begin});
        sum.append(unknown({file_, begin, field.size()}, true));
        rest.begin = begin + field.size();
      }
      append_piece(sum.string.text, file_, rest);
    }
    return sum;
  }

  /// False once the file's strings have grown too much.
  bool spend(const Sum& copied) {
    copied_bytes_ += copied.string.text.text().size() + sizeof(Sum) * (1 + copied.string.holes.size());
    return copied_bytes_ <= limits::copied_string_bytes;
  }

  std::optional<Sum> read_constant(std::string_view name, size_t use, int depth) {
    const Assignment* constant = variables_.constant(name, use);
    if (constant == nullptr || constant->value.size() == 0 || depth >= deepest_expression || !spend({}))
      return std::nullopt;
    // Its own literals still have to be found as a string of their own.
    constants_read_.push_back(constant);
    ++constants_open_;
    size_t at = constant->value.first;
    Sum sum = read_sum(at, depth + 1);
    --constants_open_;
    const bool is_whole = at == constant->value.end || code_[at] == "as";
    const bool is_number = sum.string.holes.empty() && code_.end_of_operand(constant->value.first) == at;
    return is_whole && (sum.has_literal || is_number) && spend(sum) ? std::optional(std::move(sum)) : std::nullopt;
  }

  /// As the language would print it.
  [[nodiscard]] std::optional<Sum> number(Stretch tokens) const {
    std::string_view digits = code_.text(tokens);
    if (digits.size() > 1 && contains("fFdDlLuU", digits.substr(digits.size() - 1))) digits.remove_suffix(1);
    const auto value = parse_number<double>(digits);
    if (!value) return std::nullopt;
    Sum sum;
    sum.string.text.append_generated(code_.syntax().has(drops_point_zero) ? fmt::to_string(*value) : digits,
                                     {span_of(tokens)});
    return sum;
  }

  FilePtr file_;
  Code code_;
  Variables variables_;
  /// The literals that are part of a string already.
  std::vector<bool> is_used_;
  int constants_open_ = 0;
  /// Those that the latest string has taken in, and those that any shader has.
  std::vector<const Assignment*> constants_read_;
  std::set<const Assignment*> parts_of_shaders_;
  size_t read_up_to_ = 0;
  size_t copied_bytes_ = 0;
};

}  // namespace

std::vector<String> find_joined_strings(const Syntax& syntax, const FilePtr& file) {
  return Joiner(syntax, file).run();
}

}  // namespace shadertool::host
