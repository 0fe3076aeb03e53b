#include "host/calls.hpp"

#include <unordered_set>

#include "base/text.hpp"

namespace shadertool::host {
namespace {

constexpr int deepest_value = 6;
constexpr size_t most_arguments = 32;

/// Words that leave a name or a location what it is, such as casts and changes of encoding.
bool is_conversion(std::string_view word) {
  static const auto conversions = [] {
    const auto words = split_words(
        "c_str data as_ptr as_ref as_str as_bytes to_string to_owned into clone unwrap expect new const char GLchar "
        "GLint GLuint int int32 std string String QString CString CStr c_str cstr Str UTF8String cStringUsingEncoding "
        "encode toString ToString toUtf8 constData toStdString str Some unsafe move forward static_cast as i8 _ "
        "WebGLUniformLocation");
    return std::unordered_set<std::string_view>(words.begin(), words.end());
  }();
  return conversions.contains(word);
}

/// What an expression is known to be.
struct Value {
  enum class Kind : std::uint8_t { unknown, other_string, name, parameter, location, list };

  Kind kind = Kind::unknown;
  std::uint32_t mention = 0;
  const Parameter* parameter = nullptr;
  /// For one of a list of strings, the bracket of that.
  size_t token = 0;
};

struct Argument {
  size_t callee = 0;
  size_t position = 0;
  Stretch tokens;
};

class CallFinder {
 public:
  CallFinder(const Code& code, const Variables& variables, const std::vector<StringUse>& strings, Facts& facts)
      : code_(code),
        variables_(variables),
        facts_(facts),
        string_at_(code.size() + 1),
        values_(2 * variables.all().size()) {
    for (const StringUse& use : strings) string_at_[use.tokens.first] = &use;
  }

  void run() {
    find_shaders();
    for (size_t at = 0; at < code_.size(); ++at) {
      if (code_[at] == "(" || code_[at] == "[") read_call(at);
      // Lua's `f "text"`.
      if (code_.syntax().has(worded_blocks) && code_.is_string(at) && code_[at - 1].is_identifier() &&
          !code_[at].starts_line)
        add_arguments({{at - 1, 0, {at, at + 1}}}, code_.receiver(at - 1));
    }
  }

 private:
  /// The variables of `Shader wall`, `wall: Program` and `wall = newShader(...)`.
  void find_shaders() {
    for (size_t at = 0; at < code_.size(); ++at) {
      const lex::Token& type = code_[at];
      constexpr size_t shortest = 6;
      if (!type.is_identifier() || type.text.size() < shortest ||
          !(type.text.ends_with("hader") || type.text.ends_with("rogram")))
        continue;
      size_t name = at + 1;
      while (lists_word("* & > ?", code_[name].text)) ++name;
      if (code_[name].is_identifier() && !code_[name].starts_line) shaders_.insert(code_[name].text);
      if (code_[at - 1] == ":") shaders_.insert(code_[at - 2].text);
      const bool makes_it =
          code_[name] == "(" || code_.is_string(name) ||
          (code_.selects_member(name) && has_part(code_[name + 1].text, "new create from load make build compile"));
      if (const Assignment* holder = makes_it ? variables_.holding(at) : nullptr) shaders_.insert(holder->name);
    }
  }

  /// The arguments of the call, subscript or message whose bracket is `open`.
  void find_arguments(size_t open, std::vector<Argument>& arguments) {
    arguments.clear();
    if (code_[open] == "(") {
      const size_t callee = code_.callee(open);
      if (callee == Code::nowhere) return;
      code_.split_items(open, items_);
      for (const Stretch item : items_) {
        if (arguments.size() < most_arguments) arguments.push_back({callee, arguments.size(), item});
      }
    } else if (is_subscript(open)) {
      arguments.push_back({open, 0, {open + 1, code_.partner(open)}});
    } else if (code_.syntax().has(messages)) {
      for (size_t at = open + 1; at < code_.partner(open) && arguments.size() < most_arguments; at = code_.after(at)) {
        if (code_[at] != ":" || !code_[at - 1].is_identifier()) continue;
        if (!arguments.empty()) arguments.back().tokens.end = std::max(at - 1, arguments.back().tokens.first);
        arguments.push_back({at - 1, 0, {at + 1, code_.partner(open)}});
      }
    }
  }

  [[nodiscard]] bool is_subscript(size_t open) const {
    const lex::Token& before = code_[open - 1];
    return before.end() == code_[open].offset && (before.is_identifier() || before == ")" || before == "]");
  }

  void read_call(size_t open) {
    size_t receiver = open + 1;
    if (code_[open] == "[" && is_subscript(open)) {
      receiver = code_[open - 1].is_identifier() ? open - 1 : code_.partner(open - 1) - 1;
      if (code_[open - 1] == ")" && !code_[receiver].is_identifier()) receiver = open - 2;
      if (!is_shader(receiver)) return;
    }
    find_arguments(open, arguments_);
    if (arguments_.empty() || is_conversion(code_[arguments_.front().callee].text)) return;
    add_arguments(arguments_, code_[open] == "(" ? code_.receiver(arguments_.front().callee) : receiver);
    const std::string_view callee = code_[arguments_.front().callee].text;
    if (contains(callee, "niform")) add_upload(arguments_.front().callee, contains(callee, "rogram") ? 1 : 0);
  }

  [[nodiscard]] bool is_shader(size_t token) const {
    return code_[token].is_identifier() &&
           (is_named_like_shader(code_[token].text) || shaders_.contains(code_[token].text));
  }

  void add_arguments(const std::vector<Argument>& arguments, size_t receiver) {
    const size_t first_passing = facts_.passings.size();
    size_t strings = 0;
    const bool is_own = receiver == Code::nowhere || lists_word("this self super", code_[receiver].text);
    const auto kind = [&] { return is_own ? Receiver::own : is_shader(receiver) ? Receiver::shader : Receiver::other; };
    for (const auto& [callee, position, tokens] : arguments) {
      const Value value = value_of(tokens, 0);
      const auto argument = static_cast<std::uint8_t>(position);
      strings += value.kind == Value::Kind::name || value.kind == Value::Kind::other_string ? 1 : 0;
      if (value.kind == Value::Kind::name) {
        facts_.passings.push_back(
            {value.mention, range_of(code_[callee]), range_of(code_[receiver]), kind(), argument});
      } else if (value.kind == Value::Kind::list) {
        ++strings;
        for (const std::uint32_t mention : mentions_in(value.token))
          facts_.passings.push_back({mention, range_of(code_[callee]), range_of(code_[receiver]), kind(), argument});
      } else if (value.kind == Value::Kind::parameter && value.parameter->name != tokens.end - 1) {
        const Parameter& parameter = *value.parameter;
        if (parameter.function == Code::nowhere || !parameter.may_be_text || parameter.position >= most_arguments)
          continue;
        facts_.forwardings.push_back({range_of(code_[parameter.function]), range_of(code_[callee]),
                                      static_cast<std::uint8_t>(parameter.position), argument, parameter.is_variadic,
                                      kind()});
      }
    }
    for (size_t i = first_passing; i < facts_.passings.size(); ++i) facts_.passings[i].is_only_string = strings == 1;
  }

  [[nodiscard]] std::vector<std::uint32_t> mentions_in(size_t open) const {
    std::vector<Stretch> items;
    code_.split_items(open, items);
    std::vector<std::uint32_t> mentions;
    for (const Stretch item : items) {
      const StringUse* string = string_at_[item.first];
      if (string != nullptr && string->mention && string->tokens.end == item.end) mentions.push_back(*string->mention);
    }
    return mentions;
  }

  /// The list that a loop runs over, if it is written out there or in a constant.
  [[nodiscard]] Value list_of(Stretch list) const {
    constexpr size_t longest_list = 512;
    const Assignment* constant = list.size() == 1 ? variables_.constant(code_[list.first].text, list.first) : nullptr;
    if (constant != nullptr) list = constant->value;
    if (code_[list.first] == "ipairs") list.first += code_[list.first + 1] == "(" ? 2U : 1U;
    const size_t close = code_.partner(list.first);
    const bool is_whole = close > list.first && close + 2 >= list.end && close - list.first < longest_list;
    return is_whole ? Value{.kind = Value::Kind::list, .token = list.first} : Value{};
  }

  void add_upload(size_t function, size_t position) {
    if (position >= arguments_.size()) return;
    const Stretch tokens = arguments_[position].tokens;
    const Value location = value_of(tokens, 0, true);
    if (location.kind == Value::Kind::location)
      return facts_.uploads.push_back({range_of(code_[function]), location.mention});
    // A table that the application fills by asking GL for a program's uniforms, as in `blur.uniforms.radius`.
    const size_t member = tokens.end - 1;
    const auto mention = std::ranges::lower_bound(facts_.mentions, code_[member].offset, {},
                                                  [](const Mention& any) { return size_t{any.place.offset}; });
    if (code_[member - 1] != "." || mention == facts_.mentions.end() || mention->place.offset != code_[member].offset ||
        !std::ranges::any_of(code_[function].text, is_digit))
      return;
    const auto index = static_cast<std::uint32_t>(mention - facts_.mentions.begin());
    facts_.passings.push_back(
        {index, range_of(code_[member - 1]), range_of(code_[member - 2]), Receiver::other, 0, true});
    facts_.uploads.push_back({range_of(code_[function]), index});
  }

  /// The tokens of the one operand in `tokens`, if all else there only converts it.
  [[nodiscard]] std::optional<Stretch> only_operand(Stretch tokens) const {
    constexpr size_t longest_conversion = 40;
    // A named argument.
    if (tokens.size() > 2 &&
        (code_[tokens.first + 1] == "=" || (code_[tokens.first + 1] == ":" && !code_.syntax().has(worded_blocks))))
      tokens.first += 2;
    std::optional<Stretch> found;
    for (size_t at = tokens.first, steps = 0; at < tokens.end; ++steps) {
      const lex::Token& token = code_[at];
      if (steps == longest_conversion) return std::nullopt;
      if (found && code_.selects_member(at) && code_[at + 2] == "(" &&
          (is_conversion(code_[at + 1].text) || code_[at + 1] == "format")) {
        at = code_.after(at + 2);
      } else if (found && token == "%" && string_at_[found->first] != nullptr) {
        break;
      } else if (string_at_[at] == nullptr && is_filler(at, tokens)) {
        ++at;
      } else if (found || (string_at_[at] == nullptr && !token.is_identifier() && token != "[")) {
        return std::nullopt;
      } else {
        found = {at, string_at_[at] != nullptr ? string_at_[at]->tokens.end : std::min(end_of_path(at), tokens.end)};
        at = std::max(found->end, at + 1);
      }
    }
    return found;
  }

  [[nodiscard]] bool is_filler(size_t at, Stretch tokens) const {
    const lex::Token& token = code_[at];
    if (code_[at + 1] == "." && (code_[at + 2] == "Str" || code_[at + 2] == "CString")) return true;
    if (token.is_identifier()) return tokens.size() > 1 && is_conversion(token.text) && code_[at - 1] != "->";
    if (token == "[") return code_.syntax().has(messages) && is_conversion(code_[code_.partner(at) - 1].text);
    return lists_word("( ) ] . :: -> < > & * ! ? ... { }", token.text);
  }

  /// The `+ "\0"` that Go and Rust add to a name for C.
  [[nodiscard]] bool is_terminator(size_t at) const {
    return code_[at] == "+" && lists_word(R"("\x00" "\0" "\000")", code_[at + 1].text);
  }

  /// Like `Code::end_of_operand`, but it stops before a conversion.
  [[nodiscard]] size_t end_of_path(size_t first) const {
    const size_t end = code_.end_of_operand(first);
    for (size_t at = first; at < end; at = code_.after(at)) {
      if (code_.selects_member(at) && is_conversion(code_[at + 1].text) &&
          (code_[at + 2] == "(" || code_[at + 2] == "::"))
        return at;
    }
    return end;
  }

  Value value_of(Stretch tokens, int depth, bool wants_location = false) {
    if (tokens.size() == 0 || depth > deepest_value) return {};
    const bool is_word = tokens.size() == 1 && code_[tokens.first].is_identifier();
    const auto operand = is_word ? tokens : only_operand(tokens);
    if (!operand) return {};
    const StringUse* string = string_at_[operand->first];
    if (string != nullptr && string->tokens.end == operand->end) return value_of_string(*string, depth);
    const size_t last = operand->end - 1;
    const size_t open = code_.partner(last);
    if (code_[last] == ")" || (code_[last] == "]" && open == operand->first)) {
      // `gl.Str(name)` and the like.
      if (code_[last] == ")" && is_conversion(code_[open - 1].text))
        return value_of({open + 1, last}, depth + 1, wants_location);
      return result_of(open, depth, wants_location);
    }
    const auto [name, token] = variable_ending_at(code_, last);
    return name.empty() ? Value{} : value_of_variable(name, token, depth, wants_location);
  }

  Value value_of_string(const StringUse& string, int depth) {
    if (string.mention) return {Value::Kind::name, *string.mention};
    const bool only_ends_it =
        depth < deepest_value && string.tokens.size() == 3 && is_terminator(string.tokens.first + 1);
    return only_ends_it ? value_of({string.tokens.first, string.tokens.first + 1}, depth + 1)
                        : Value{Value::Kind::other_string};
  }

  Value result_of(size_t open, int depth, bool wants_location) {
    const size_t function = code_[open] == "(" ? code_.callee(open) : open + 2;
    const bool formats = has_part(code_[function].text, "format printf") || code_[function] == "va";
    if (!formats && !wants_location) return {};
    std::vector<Argument> arguments;
    find_arguments(open, arguments);
    for (const Argument& argument : arguments) {
      const Value value = value_of(argument.tokens, depth + 1);
      if (formats) return value.kind == Value::Kind::name ? value : Value{};
      if (value.kind == Value::Kind::name) return {Value::Kind::location, value.mention};
    }
    return {};
  }

  Value value_of_variable(std::string_view name, size_t use, int depth, bool wants_location) {
    // Any object may have a member `name`, so only a constant's is followed.
    const size_t owner = code_.receiver(use);
    const bool is_foreign = owner != Code::nowhere && code_[owner] != "this" && code_[owner] != "self";
    if (is_foreign && !wants_location && code_[use - 1] != "::" && std::ranges::any_of(name, is_lower)) return {};
    const Meaning meaning = variables_.meaning(name, use);
    if (meaning.parameter != nullptr) return {Value::Kind::parameter, 0, meaning.parameter};
    if (meaning.assignments.size() == 1 && meaning.assignments.front()->list.size() > 0)
      return list_of(meaning.assignments.front()->list);
    std::optional<Value> agreed;
    for (const Assignment* assignment : meaning.assignments) {
      if (assignment->kind == Assignment::Kind::addition) return {};
      if (lists_word("0 -1 null nil None NULL nullptr undefined", code_.text(assignment->value))) continue;
      auto& known = values_[2 * static_cast<size_t>(assignment - variables_.all().data()) + (wants_location ? 1 : 0)];
      if (!known) {
        // A value that depends on itself stays unknown.
        known.emplace();
        known = value_of(assignment->value, depth + 1, wants_location);
      }
      if (agreed && !is_same(*agreed, *known)) return {};
      agreed = known;
    }
    return agreed.value_or(Value{});
  }

  [[nodiscard]] bool is_same(const Value& a, const Value& b) const {
    const auto name = [&](const Value& value) { return facts_.mentions[value.mention].name.in(facts_.pool); };
    return a.kind == b.kind && (a.kind == Value::Kind::name || a.kind == Value::Kind::location) && name(a) == name(b);
  }

  const Code& code_;
  const Variables& variables_;
  Facts& facts_;
  /// For each token, the string that starts there.
  std::vector<const StringUse*> string_at_;
  std::unordered_set<std::string_view> shaders_;
  /// For each assignment, once as a name and once as a location.
  std::vector<std::optional<Value>> values_;
  /// These two are kept only for their memory.
  std::vector<Stretch> items_;
  std::vector<Argument> arguments_;
};

}  // namespace

void add_calls(const Code& code, const Variables& variables, const std::vector<StringUse>& strings, Facts& facts) {
  CallFinder(code, variables, strings, facts).run();
}

}  // namespace shadertool::host
