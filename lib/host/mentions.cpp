#include "host/mentions.hpp"

#include <unordered_set>

#include "base/text.hpp"
#include "host/formats.hpp"
#include "model/header_names.hpp"
#include "model/limits.hpp"

namespace shadertool::host {
namespace {

/// How far out, in brackets, a word may say that what it holds are uniforms.
constexpr int farthest_label = 4;

/// With wildcards for the fields of a format.
std::string with_wildcards(std::string_view text) {
  std::string marked;
  for (auto field = find_percent_field(text); !field.empty(); field = find_percent_field(text)) {
    marked.append(text.data(), field.data())
        .push_back(contains("diu", field.substr(field.size() - 1)) ? any_number : any_text);
    text.remove_prefix(static_cast<size_t>(field.data() - text.data()) + field.size());
  }
  marked += text;
  for (size_t open = marked.find('{'); open != std::string::npos && marked.find('}', open) != std::string::npos;
       open = marked.find('{'))
    marked.replace(open, marked.find('}', open) + 1 - open, 1, any_text);
  return marked;
}

/// As `Mention::name` has it. Empty if `text` can be no name.
std::string as_name(std::string_view text) {
  text = text.substr(0, text.find('\0'));
  const std::string marked = with_wildcards(text);
  std::string name;
  bool in_index = false;
  for (const char c : marked) {
    if (c == ']' && !in_index) name.assign(1, any_text);
    if (c == '[' || c == ']') {
      in_index = c == '[';
    } else if (!is_word_part(c) && c != '.' && c != any_text && c != any_number) {
      return "";
    } else if (!in_index && !(c == any_text && name.ends_with(any_text))) {
      name += c;
    }
  }
  if (name.starts_with('.')) name.insert(name.begin(), any_text);
  if (name.ends_with('.')) name += any_text;
  const bool has_letter = std::ranges::any_of(name, [](char c) { return is_lower(c) || is_upper(c); });
  return has_letter && !is_digit(name.front()) && name.front() != any_number && !contains(name, "..") ? name : "";
}

class MentionFinder {
 public:
  MentionFinder(const Code& code, const Variables& variables, Facts& facts)
      : code_(code), syntax_(code.syntax()), variables_(variables), facts_(facts), is_joined_(code.size()) {
    for (const Assignment& assignment : variables.all()) {
      if (holds_location(assignment)) holders_of_locations_.insert(assignment.name);
      if (assignment.kind == Assignment::Kind::key) keys_.push_back(assignment.holder);
    }
    std::ranges::sort(keys_);
  }

  std::vector<StringUse> run() && {
    for (size_t at = 0; at < code_.size(); ++at) {
      if (code_.is_string(at)) {
        read_string(at);
      } else if (code_[at].is_identifier()) {
        read_word(at);
      }
    }
    return std::move(strings_);
  }

 private:
  /// `tint: gl.getUniformLocation(p, "tnit")` does not name `tint`.
  [[nodiscard]] bool holds_location(const Assignment& assignment) const {
    const size_t last = assignment.value.end - 1;
    return assignment.value.size() > 3 && code_[last] == ")" && code_.is_string(last - 1) &&
           has_part(code_[code_.partner(last) - 1].text, "loc");
  }

  [[nodiscard]] bool is_among_uniforms(size_t token) const {
    size_t open = code_.opener(token);
    for (int level = 0; level < farthest_label && open != Code::nowhere; ++level, open = code_.opener(open)) {
      size_t label = open - 1;
      while (open - label < farthest_label + 1 && lists_word("= : ! [ ] (", code_[label].text)) --label;
      if (code_[label].kind == lex::Kind::punctuation && code_[label] != "," && code_[label] != "{") return false;
      if (has_part(code_[label].text, "uniform attrib")) return true;
    }
    return false;
  }

  std::uint32_t add(std::string_view name, Range place, Mention::Form form, bool among_uniforms) {
    facts_.mentions.push_back({facts_.keep(name), place, form, among_uniforms});
    return static_cast<std::uint32_t>(facts_.mentions.size() - 1);
  }

  [[nodiscard]] bool is_key(size_t at) const {
    const size_t open = code_.opener(at);
    const lex::Token& next = code_[at + 1];
    if (next == ":" || next == "=") {
      if (!std::ranges::binary_search(keys_, at)) return false;
      return (syntax_.has(open_objects) && (code_[open] == "{" || code_[open - 1] == "dict")) ||
             ((next == ":" ? code_[open] == "{" : syntax_.has(open_objects)) && is_among_uniforms(at));
    }
    // JavaScript's `{ tint, time }`.
    return syntax_.has(regular_expressions) && (next == "," || next == "}") && code_[open] == "{" &&
           (open + 1 == at || code_[at - 1] == ",") && lists_word("( , : = return", code_[open - 1].text);
  }

  void read_word(size_t at) {
    const std::string_view word = code_[at].text;
    if (syntax_.has(macros) && (word == "uniform" || word == "attribute") && code_[at + 1].is_identifier()) {
      constexpr size_t longest_declaration = 32;
      size_t end = at;
      while (end - at < longest_declaration && code_[end] != ";") ++end;
      return add_declarations(code_.text({at, end + 1}));
    }
    if (word.starts_with(header_names::prefix)) return add_constant(at);
    if (word.size() > limits::name_length) return;
    if (syntax_.has(macros)) return read_macro_argument(at);
    const bool is_member = syntax_.has(open_objects) && code_.selects_member(at - 1) && code_[at + 1] != "(";
    const bool of_uniforms = is_member && has_part(code_[at - 2].text, "uniform");
    const bool counts =
        is_member ? of_uniforms || has_uniform_prefix(word) || is_named_like_shader(code_[at - 2].text) : is_key(at);
    if (counts && !holders_of_locations_.contains(word))
      add(word, range_of(code_[at]), Mention::Form::key, is_member ? of_uniforms : is_among_uniforms(at));
    if (word == "nameof" && code_[at + 1] == "(") {
      const lex::Token& named = code_[code_.partner(at + 1) - 1];
      strings_.push_back({{at, code_.after(at + 1)}, add(named.text, range_of(named), Mention::Form::string, false)});
    }
  }

  /// A macro may make a string of its argument, as `GET_UNIFORM(tint)` is likely to.
  void read_macro_argument(size_t at) {
    const lex::Token& word = code_[at];
    if (word.in_directive && code_[at - 1] == "define") macro_ = word.text;
    if (word.in_directive && code_[at - 1] == "#" && !code_[at - 1].starts_line) stringifiers_.insert(macro_);
    const size_t open = code_.opener(at);
    if ((open + 1 != at && code_[at - 1] != ",") || (code_[at + 1] != "," && code_[at + 1] != ")")) return;
    const std::string_view callee = code_[open - 1].text;
    if (!callee.empty() &&
        (stringifiers_.contains(callee) || contains(callee, "UNIFORM") || contains(callee, "ATTRIB")))
      add(word.text, range_of(word), Mention::Form::word, false);
  }

  void add_constant(size_t at) {
    const std::string_view word = code_[at].text;
    for (const std::string_view kind : header_names::kinds) {
      if (const size_t found = word.rfind(kind); found != std::string_view::npos)
        add(word.substr(found + kind.size()), range_of(code_[at]), Mention::Form::constant, false);
    }
  }

  void add_declarations(std::string_view glsl) {
    for (const lex::Declaration& declared : lex::find_declarations(glsl)) {
      if (declared.role != lex::Role::unexplained)
        facts_.declarations.push_back({facts_.keep(declared.name), facts_.keep(declared.type), declared.role});
    }
  }

  [[nodiscard]] bool joins(size_t index) const {
    return code_[index] == syntax_.plus || (code_[index] == "<<" && syntax_.has(macros));
  }

  void append_literal(size_t token, std::string& text) const {
    for (const Piece& piece : pieces_of(code_.text(), code_.literal(token))) {
      if (piece.kind == Piece::Kind::interpolation) {
        append_variable(piece.value, token, text);
      } else if (piece.kind == Piece::Kind::escape) {
        text += piece.value;
      } else {
        // A wildcard that the application writes itself makes the string no name.
        const std::string_view written = code_.text().substr(piece.begin, piece.end - piece.begin);
        text += written;
        if (written.find_first_of("*#") != std::string_view::npos) text += ' ';
      }
    }
  }

  /// Its value if that is a constant literal, and else a wildcard.
  void append_variable(std::string_view name, size_t use, std::string& text) const {
    const Assignment* constant = name.empty() ? nullptr : variables_.constant(name, use);
    if (constant != nullptr && constant->value.size() == 1 && code_.is_string(constant->value.first)) {
      const Literal literal = code_.literal(constant->value.first);
      const std::string_view body = code_.text().substr(literal.body, literal.body_end - literal.body);
      if (body.size() < limits::name_length && !body.empty() && std::ranges::all_of(body, is_word_part)) {
        text += body;
        return;
      }
    }
    text += any_text;
  }

  void append_operand(Stretch operand, std::string& text) const {
    append_variable(operand.size() == 1 ? code_[operand.first].text : "", operand.first, text);
  }

  /// Whether it is the value of a variable that `+=` then makes longer.
  [[nodiscard]] bool grows_later(Stretch value) const {
    if (code_[value.first - 1] != "=") return false;
    const Assignment* holder = variables_.holding(value.first);
    const Assignment* next = holder != nullptr ? variables_.next_of(*holder) : nullptr;
    return next != nullptr && next->kind == Assignment::Kind::addition;
  }

  /// Adds what is joined on before a literal to `text`. Returns the tokens of both.
  Stretch read_before(size_t literal, std::string& text) {
    Stretch tokens{literal, literal + 1};
    if (joins(literal - 1) && literal >= 2) {
      tokens.first = code_.start_of_operand(literal - 2);
      if (code_[literal - 1] != "<<" || joins(tokens.first - 1)) append_operand({tokens.first, literal - 1}, text);
      if (joins(tokens.first - 1)) text.insert(text.begin(), any_text);
      while (joins(tokens.first - 1) && tokens.first >= 2) tokens.first = code_.start_of_operand(tokens.first - 2);
    } else if (code_[literal - 1] == "(" && code_[literal + 1] == ")" && joins(literal + 2) &&
               has_part(code_[literal - 2].text, "string")) {
      tokens = {code_.start_of_operand(literal + 1), literal + 2};
    }
    return tokens;
  }

  /// Reads on from a literal through all that is joined to it.
  void read_string(size_t literal) {
    if (is_joined_[literal] || (code_[literal].in_directive && code_[literal - 2] == "#")) return;
    std::string text;
    Stretch tokens = read_before(literal, text);
    append_literal(literal, text);
    const size_t last_literal = read_joined(tokens.end, text).value_or(literal);

    const Literal first = code_.literal(literal);
    const size_t end = std::max(first.body, code_.literal(last_literal).body_end);
    const Range place{static_cast<std::uint32_t>(first.body), static_cast<std::uint32_t>(end - first.body)};
    StringUse use{tokens};
    const bool is_short = text.size() <= limits::name_length;
    if (const std::string name = is_short ? as_name(text) : ""; !name.empty()) {
      const bool is_holder = code_[literal + 1] == ":" && holders_of_locations_.contains(name);
      if (!is_holder) use.mention = add(name, place, Mention::Form::string, is_among_uniforms(literal));
      if (grows_later(tokens)) add(as_name(text + any_text), place, Mention::Form::string, false);
    } else if (is_short && tokens.size() == 1 && lex::is_identifier(trim(text)) &&
               text.find_first_of("\t\r\n") == std::string::npos && !contains(code_[literal].text, "*") &&
               !contains(code_[literal].text, "#")) {
      // A stray space makes it another name.
      use.mention = add(text, place, Mention::Form::string, false);
    } else if (contains(text, ";") &&
               (contains(text, "uniform") || contains(text, "attribute") || contains(text, "in "))) {
      add_declarations(replace_all(text, "*", " "));
    } else if (is_short && code_[tokens.end + 1] == "split") {
      const std::string list = replace_all(text, ",", " ");
      for (const std::string_view word : split_words(list)) add(word, place, Mention::Form::word, false);
    }
    strings_.push_back(use);
  }

  /// Moves `end` behind all that is joined on there. Returns the last literal of that.
  std::optional<size_t> read_joined(size_t& end, std::string& text) {
    std::optional<size_t> last_literal;
    for (;;) {
      const bool is_neighbor =
          syntax_.has(joins_neighbors) && code_.is_string(end) && code_.is_string(end - 1) &&
          (!code_[end].starts_line || syntax_.has(semicolons) || code_.opener(end) != Code::nowhere);
      if (!is_neighbor && !joins(end)) return last_literal;
      const size_t first = is_neighbor ? end : end + 1;
      end = code_.is_string(first) ? first + 1 : std::max(first, code_.end_of_operand(first));
      if (code_.is_string(first)) {
        append_literal(first, text);
        is_joined_[first] = true;
        last_literal = first;
      } else if (code_[end - 1] != "endl") {
        append_operand({first, end}, text);
      }
    }
  }

  const Code& code_;
  const Syntax& syntax_;
  const Variables& variables_;
  Facts& facts_;
  std::unordered_set<std::string_view> holders_of_locations_;
  /// The macro that was defined last, and all that make a string of an argument.
  std::string_view macro_;
  std::unordered_set<std::string_view> stringifiers_;
  /// Sorted tokens.
  std::vector<size_t> keys_;
  /// For each token, whether it is a literal that an earlier one has taken along.
  std::vector<bool> is_joined_;
  std::vector<StringUse> strings_;
};

}  // namespace

bool has_uniform_prefix(std::string_view name) {
  return name.size() > 2 && name[0] == 'u' && (name[1] == '_' || is_upper(name[1]));
}

bool is_named_like_shader(std::string_view name) {
  constexpr size_t longest_word = 8;
  name = name.substr(0, name.find_last_not_of("_0123456789") + 1);
  const std::string end = lowercase(name.substr(name.size() - std::min(name.size(), longest_word)));
  return end.ends_with("shader") || end.ends_with("program") || end.ends_with("prog") || end.ends_with("uniforms");
}

std::vector<StringUse> add_mentions(const Code& code, const Variables& variables, Facts& facts) {
  std::vector<StringUse> strings = MentionFinder(code, variables, facts).run();
  std::ranges::sort(strings, {}, [](const StringUse& use) { return use.tokens.first; });
  return strings;
}

}  // namespace shadertool::host
