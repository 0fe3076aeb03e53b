#include "host/variables.hpp"

#include "base/text.hpp"

namespace shadertool::host {
namespace {

constexpr size_t longest_type = 12;
/// A name with more assignments than this is too common to follow.
constexpr size_t most_followed = 16;

class AssignmentFinder {
 public:
  AssignmentFinder(const Code& code, const Functions& functions)
      : code_(code), syntax_(code.syntax()), functions_(functions) {}

  std::vector<Assignment> run() && {
    for (size_t at = 0; at < code_.size(); ++at) {
      const lex::Token& token = code_[at];
      if (token == "=" || token == ":=" || token == "+=") {
        add_operator(at);
      } else if (token == ":") {
        if (starts_item(at - 1) && !syntax_.has(macros) && !syntax_.has(worded_blocks)) add_key(at);
      } else if (token == "lazy" || token == "also" || token == "let") {
        add_kotlin_block(at);
      } else if (token == "for") {
        add_loop(at);
      } else if (token == "define" && code_[at - 1] == "#") {
        add(code_[at + 1].text, at + 1, value_from(at + 2), Assignment::Kind::shared);
      } else if (token == "(" || token == "{") {
        add_call(at);
      }
    }
    return std::move(found_);
  }

 private:
  void add(std::string_view name, size_t holder, Stretch value, Assignment::Kind kind) {
    if (!name.empty()) found_.push_back({name, holder, value, kind});
  }

  [[nodiscard]] Stretch value_from(size_t first) const {
    return {first, std::max(first, end_of_expression(code_, first))};
  }

  [[nodiscard]] bool starts_item(size_t index) const {
    const lex::Token& before = code_[index - 1];
    return before == "{" || before == "(" || (before == "," && code_.opener(index) != Code::nowhere);
  }

  void add_key(size_t sign) {
    std::string_view name = code_[sign - 1].text;
    if (code_.is_string(sign - 1)) {
      const Literal literal = code_.literal(sign - 1);
      name = code_.text().substr(literal.body, literal.body_end - literal.body);
    } else if (!code_[sign - 1].is_identifier()) {
      return;
    }
    add(name, sign - 1, value_from(sign + 1), Assignment::Kind::key);
  }

  /// From the last token before an `=` to the last of the variable's name.
  [[nodiscard]] size_t before_type(size_t last) const {
    if (syntax_.has(names_lead)) return code_[last - 2] == "var" || code_[last - 2] == "const" ? last - 1 : last;
    if (!syntax_.has(types_follow)) return code_[last] == "]" && code_[last - 1] == "[" ? last - 2 : last;
    for (size_t at = last; last - at < longest_type && !code_[at].starts_line; --at) {
      at = std::min(at, code_.partner(at));
      if (code_[at] == ":") return is_keyword(code_[at - 1].text) || !code_[at - 1].is_identifier() ? last : at - 1;
      if (!code_[at].is_identifier() && !lists_word("& ' < > [ :: | ? .", code_[at].text)) break;
    }
    return last;
  }

  void add_operator(size_t sign) {
    using enum Assignment::Kind;
    const auto [name, holder] = variable_ending_at(code_, before_type(sign - 1));
    if (name.empty()) return add_pattern(sign - 1);
    Stretch value = value_from(sign + 1);
    const bool repeats_itself =
        code_[value.first] == name && code_[value.first + 1] == syntax_.plus && value.size() > 2;
    if (repeats_itself) value.first += 2;
    if (repeats_itself || code_[sign] == "+=") return add(name, holder, value, addition);

    const size_t open = code_.opener(holder);
    const bool takes_keys = (code_[open] == "(" && code_.callee(open) != Code::nowhere && !syntax_.has(names_lead)) ||
                            (code_[open] == "{" && syntax_.has(worded_blocks));
    if (takes_keys && starts_item(holder)) return add(name, holder, value, key);
    const lex::Token& before = code_[holder - 1];
    const bool is_declared = code_[sign] == ":=" ||
                             (syntax_.has(indented_blocks) && !code_.selects_member(holder - 1)) ||
                             (!code_[holder].starts_line &&
                              (before.is_identifier() ? !is_keyword(before.text) : before == "*" || before == "&"));
    add(name, holder, value, is_declared && functions_.around(holder) != Code::nowhere ? local : shared);
  }

  void add_unknown(Stretch names, Stretch list = {}) {
    for (size_t at = names.first; at < names.end; ++at) {
      if (code_[at].is_identifier()) found_.push_back({code_[at].text, at, {at, at}, Assignment::Kind::local, list});
    }
  }

  /// Of `const { a, b } = `, `auto [a, b] = ` and `let Some(a) = `, which end at `close`.
  void add_pattern(size_t close) {
    const size_t open = code_.partner(close);
    if (open < close && close - open < most_followed * 2 &&
        (lists_word("const let var val auto &", code_[open - 1].text) || code_[open - 2] == "let"))
      add_unknown({open + 1, close});
  }

  /// Of `for x in`, `for (const [a, b] of` and their like. What has an `=` is an assignment already.
  void add_loop(size_t keyword) {
    size_t end = code_[keyword + 1] == "(" ? keyword + 2 : keyword + 1;
    for (size_t steps = 0; steps < longest_type && !lists_word("in of : := = ;", code_[end].text); ++steps)
      end = code_.after(end);
    if (end - keyword > most_followed * 2 || !lists_word("in of : :=", code_[end].text)) return;
    const size_t list = code_[end + 1] == "range" ? end + 2 : end + 1;
    add_unknown({keyword + 1, end - 1});
    add_unknown({end - 1, end}, {list, std::max(code_.end_of_operand(list), list)});
  }

  /// `x by lazy { value }`, and `value.also { x -> ... }`.
  void add_kotlin_block(size_t word) {
    if (code_[word + 1] != "{") return;
    if (code_[word - 1] == "by")
      return add(code_[word - 2].text, word - 2, {word + 2, code_.partner(word + 1)}, Assignment::Kind::shared);
    if (code_[word - 1] != "." || code_[word - 2] != ")" || code_.partner(word - 2) >= word - 2) return;
    const Stretch value{code_.partner(word - 2) - 1, word - 1};
    add(code_[word + 3] == "->" ? code_[word + 2].text : "it", word + 2, value, Assignment::Kind::local);
  }

  /// C and C++ also assign with `string name("x")`, `name_{"x"}`, `sprintf(name, ...)` and `strcat(name, ...)`.
  void add_call(size_t open) {
    const lex::Token& name = code_[open - 1];
    if (!name.is_identifier() || !syntax_.has(macros)) return;
    const auto kind = functions_.around(open) == Code::nowhere ? Assignment::Kind::shared : Assignment::Kind::local;
    if (name.text.ends_with("printf") || name.text.starts_with("strc") || name.text.starts_with("strnc")) {
      if (code_[open + 2] != "," || name.text.ends_with("cmp")) return;
      size_t format = open + 2;
      while (format - open < longest_type && !code_.is_string(format)) ++format;
      const bool is_known = format < code_.partner(open) && code_.is_string(format) && !name.text.ends_with("cat");
      return add(code_[open + 1].text, open + 1, {format, is_known ? format + 1 : format}, kind);
    }
    if (name == "append") return add(code_[open - 3].text, open - 3, {open, open}, Assignment::Kind::addition);
    const size_t last = code_.partner(open) - 1;
    const bool initializes =
        code_[open - 2].is_identifier()
            ? !is_keyword(code_[open - 2].text)
            : code_[open - 2] == ":" || (code_[open - 2] == "," && code_[code_.opener(open)] != "(");
    if (initializes && code_[last] == ")" && code_.partner(last) == open + 2 &&
        contains(code_[open + 1].text, "Location"))
      return add(name.text, open - 1, {open + 1, last + 1},
                 code_[open - 2].is_identifier() ? kind : Assignment::Kind::shared);
    if (!code_.is_string(open + 1) || code_.partner(open) != open + 2) return;
    const size_t type = code_[open - 2] == "::" ? open - 4 : open - 2;
    if (code_[type].is_identifier() && has_part(code_[type].text, "string"))
      add(name.text, open - 1, {open + 1, open + 2}, kind);
  }

  const Code& code_;
  const Syntax& syntax_;
  const Functions& functions_;
  std::vector<Assignment> found_;
};

/// The `a.b` of `a.b.name`. Empty for a name alone, and for a member of `this`.
std::string_view qualifier_of(const Code& code, size_t name) {
  if (!code.selects_member(name - 1)) return "";
  const size_t first = code.receiver(name);
  return first == Code::nowhere || code[first] == "this" || code[first] == "self" ? "" : code.text({first, name - 1});
}

}  // namespace

std::pair<std::string_view, size_t> variable_ending_at(const Code& code, size_t last) {
  if (code[last].is_identifier()) return {code[last].text, last};
  if (code[last] != "]" || code[last - 2] != "[" || !code[last - 3].is_identifier()) return {};
  const lex::Token& index = code[last - 1];
  const bool is_fixed = !index.is_identifier() || std::ranges::any_of(index.text.substr(0, 2), is_upper);
  return is_fixed ? std::pair(code.text({last - 3, last + 1}), last - 3) : std::pair<std::string_view, size_t>{};
}

Variables::Variables(const Code& code) : code_(code), functions_(code), all_(AssignmentFinder(code, functions_).run()) {
  by_name_.reserve(all_.size());
  for (size_t i = 0; i < all_.size(); ++i) by_name_.push_back({std::hash<std::string_view>{}(all_[i].name), i});
  std::ranges::sort(by_name_, {}, [](const Entry& entry) { return std::pair(entry.hash, entry.index); });
}

std::span<const Variables::Entry> Variables::entries(std::string_view name) const {
  const size_t hash = std::hash<std::string_view>{}(name);
  const auto first = std::ranges::lower_bound(by_name_, hash, {}, &Entry::hash);
  if (first == by_name_.end() || first->hash != hash) return {};
  return {first, std::ranges::upper_bound(first, by_name_.end(), hash, {}, &Entry::hash)};
}

const Assignment* Variables::next_of(const Assignment& assignment) const {
  const std::span<const Entry> alike = entries(assignment.name);
  const auto next = std::ranges::upper_bound(alike, static_cast<size_t>(&assignment - all_.data()), {}, &Entry::index);
  return next == alike.end() ? nullptr : &all_[next->index];
}

const Assignment* Variables::holding(size_t token) const {
  auto after = std::ranges::partition_point(all_, [&](const Assignment& known) { return known.holder < token; });
  for (size_t steps = 0; after != all_.begin() && steps < most_followed; ++steps) {
    const Assignment& assignment = *--after;
    if (assignment.value.holds(token))
      return functions_.around(assignment.holder) == functions_.around(token) ? &assignment : nullptr;
  }
  return nullptr;
}

const Assignment* Variables::latest(std::span<const Entry> alike, size_t scope, size_t use, bool is_member) const {
  auto after = std::ranges::partition_point(alike, [&](const Entry& entry) { return all_[entry.index].holder < use; });
  for (size_t steps = 0; after != alike.begin() && steps < most_followed; ++steps) {
    const Assignment& assignment = all_[(--after)->index];
    if (scope != Code::nowhere && assignment.holder < functions_[scope].extent.first) break;
    if (assignment.kind != Assignment::Kind::key && functions_.around(assignment.holder) == scope &&
        !assignment.value.holds(use) && code_.selects_member(assignment.holder - 1) == is_member &&
        qualifier_of(code_, assignment.holder) == (is_member ? qualifier_of(code_, use) : ""))
      return &assignment;
  }
  return nullptr;
}

bool Variables::surely_precedes(const Assignment& assignment, size_t use) const {
  const size_t block = code_.opener(assignment.holder);
  if (block != Code::nowhere && code_[block] != "(" && code_.partner(block) < use) return false;
  const lex::Token& before = code_[code_.start_of_operand(assignment.holder) - 1];
  const size_t next = assignment.value.end + 1;
  const bool ends_branch = next < use && code_[next] == "#" && lists_word("else elif endif", code_[next + 1].text);
  if ((before == ")" && code_[code_.partner(code_.start_of_operand(assignment.holder) - 1) - 1] == "if") ||
      before == "else" || ends_branch)
    return false;
  if (!code_.syntax().has(indented_blocks)) return true;
  constexpr size_t farthest = 1024;
  size_t start = assignment.holder;
  while (!code_[start].starts_line && assignment.holder - start < farthest) --start;
  const size_t margin = code_.indentation(start);
  for (size_t at = start; margin > 0 && at <= use; ++at) {
    if (at - start > farthest ||
        (code_[at].starts_line && code_.opener(at) == Code::nowhere && code_.indentation(at) < margin))
      return false;
  }
  return true;
}

Meaning Variables::meaning(std::string_view name, size_t use) const {
  const std::span<const Entry> alike = entries(name);
  const bool is_member = code_.selects_member(use - 1);
  const size_t own = functions_.around(use);
  for (size_t scope = own;; scope = functions_[scope].outer) {
    const Assignment* last = latest(alike, scope, use, is_member);
    // Another function may have run since one around this gave a shared variable its value.
    if (last != nullptr && (scope == own || last->kind == Assignment::Kind::local)) {
      if (surely_precedes(*last, use)) return {nullptr, {last}};
      if (last->kind == Assignment::Kind::local) return {};
    }
    if (scope == Code::nowhere || is_member) break;
    for (const Parameter& parameter : functions_[scope].parameters) {
      if (code_[parameter.name] == name) return {last == nullptr ? &parameter : nullptr};
    }
  }
  return shared_meaning(alike, own, is_member);
}

Meaning Variables::shared_meaning(std::span<const Entry> alike, size_t own, bool is_member) const {
  Meaning meaning;
  for (const Entry& entry : alike.size() <= most_followed ? alike : std::span<const Entry>{}) {
    const Assignment& assignment = all_[entry.index];
    if (assignment.kind == Assignment::Kind::local && !is_member && functions_.around(assignment.holder) == own)
      return {};
    if (assignment.kind != Assignment::Kind::local && (is_member || assignment.kind != Assignment::Kind::key))
      meaning.assignments.push_back(&assignment);
  }
  return meaning;
}

const Assignment* Variables::constant(std::string_view name, size_t use) const {
  const Meaning found = meaning(name, use);
  if (found.assignments.size() != 1 || found.assignments.front()->kind == Assignment::Kind::addition) return nullptr;
  const Assignment* only = found.assignments.front();
  const std::span<const Entry> alike = entries(name);
  // A local may have namesakes in other functions, but nothing that changes it.
  const auto changes_it = [&](const Entry& entry) {
    const Assignment& other = all_[entry.index];
    const bool is_apart =
        other.kind == Assignment::Kind::local && functions_.around(other.holder) != functions_.around(only->holder);
    return &other != only && other.kind != Assignment::Kind::key && !is_apart;
  };
  return alike.size() > most_followed || std::ranges::any_of(alike, changes_it) ? nullptr : only;
}

}  // namespace shadertool::host
