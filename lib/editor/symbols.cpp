#include "editor/symbols.hpp"

#include <unordered_map>

#include "base/text.hpp"
#include "model/basic_type.hpp"

namespace shadertool::editor {
namespace {

using lex::Token;

int nesting_step(const Token& token) {
  return token == "{" || token == "(" ? 1 : token == "}" || token == ")" ? -1 : 0;
}

/// The tokens outside directives. Where the branches of a conditional each open or close a bracket, only the first.
std::vector<Token> code_tokens(std::span<const Token> tokens) {
  struct Conditional {
    size_t branch_start = 0;
    int depth_before = 0;
    bool has_uneven_branch = false;
  };
  std::vector<Token> code;
  std::vector<Conditional> open;
  int depth = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].in_directive) depth += nesting_step(code.emplace_back(tokens[i]));
    const auto directive = lex::leading_directive(tokens.subspan(i));
    if (directive && lists_word("if ifdef ifndef", directive->name)) open.push_back({code.size(), depth});
    if (!directive || open.empty() || !lists_word("elif else endif", directive->name)) continue;
    Conditional& innermost = open.back();
    if (depth != innermost.depth_before && innermost.has_uneven_branch) {
      code.resize(innermost.branch_start);
      depth = innermost.depth_before;
    }
    innermost = {code.size(), depth, innermost.has_uneven_branch || depth != innermost.depth_before};
    if (directive->name == "endif") open.pop_back();
  }
  return code;
}

bool starts_statement(const Token& token) {
  return lists_word("if else for while do switch case default return break continue discard precision", token.text);
}

class DeclarationReader {
 public:
  DeclarationReader(std::span<const Token> tokens, Stage stage) : code_(code_tokens(tokens)), stage_(stage) {
    for (const lex::Directive& directive : lex::directives(tokens)) read_directive(directive);
  }

  Declarations run() && {
    while (at_ < code_.size()) read_statement();
    std::ranges::sort(found_.inert_words);
    return std::move(found_);
  }

 private:
  /// What the names of one declaration share.
  struct Specifier {
    Stretch text;
    SymbolKind kind{};
    std::string_view type;
    const Symbol* structure = nullptr;
  };

  struct Level {
    enum class Kind : std::uint8_t { braces, loop, members };

    Kind kind{};
    size_t scope = 0;
    /// The function, struct or block whose body it is.
    Symbol* subject = nullptr;
    /// For the names behind the members.
    Specifier specifier;
  };

  [[nodiscard]] const Token& token(size_t index) const {
    static constexpr Token none{lex::Kind::punctuation};
    return index < code_.size() ? code_[index] : none;
  }
  [[nodiscard]] bool is_in(Level::Kind kind) const { return !levels_.empty() && levels_.back().kind == kind; }
  [[nodiscard]] size_t scope() const { return levels_.empty() ? 0 : levels_.back().scope; }
  [[nodiscard]] size_t read_so_far() const { return token(at_ - 1).end(); }

  size_t add_scope(Stretch stretch) {
    found_.scopes.push_back(stretch);
    return found_.scopes.size() - 1;
  }

  void read_directive(const lex::Directive& directive) {
    const std::span<const Token> words = directive.arguments;
    if (directive.name == "define" && !words.empty()) return read_macro(directive);
    for (size_t i = 0; i < words.size() && !lists_word("if ifdef ifndef elif undef", directive.name); ++i) {
      if (i != 1 || words[0] != "parameter") found_.inert_words.push_back(words[i].offset);
    }
  }

  /// Code for several versions has macros such as `VARYING`. One that is `in` for one stage and `out` for the other is
  /// a varying in both.
  void note_qualifier(const Token& macro, const Token& value) {
    const auto kind = kind_of(value);
    if (kind && kind_of(macro) != SymbolKind::varying) qualifier_macros_[macro.text] = *kind;
  }

  void read_macro(const lex::Directive& directive) {
    const std::span<const Token> words = directive.arguments;
    found_.symbols.push_back({.name = words[0].text,
                              .kind = SymbolKind::macro,
                              .offset = words[0].offset,
                              .specifier = {directive.begin, words[0].offset},
                              .declarator = {words[0].offset, directive.end},
                              .scope = 0});
    if (directive.argument(1) != "(" || words[1].offset != words[0].end())
      return note_qualifier(words.front(), words.back());
    const size_t own = add_scope({words[1].offset, directive.end});
    for (size_t i = 2; i < words.size() && words[i] != ")"; ++i) {
      const Token& word = words[i];
      if (word.is_identifier())
        found_.symbols.push_back({.name = word.text,
                                  .kind = SymbolKind::parameter,
                                  .offset = word.offset,
                                  .specifier = {word.offset, word.offset},
                                  .declarator = {word.offset, word.end()},
                                  .scope = own});
    }
  }

  /// Behind the bracket that closes the one at `open`. One that is never closed ends with its statement.
  [[nodiscard]] size_t after_brackets(size_t open, bool holds_semicolons = false) const {
    size_t next = open;
    for (int depth = 0; next < code_.size();) {
      const Token& sign = token(next);
      if (sign == "{" || sign == "}" || (sign == ";" && !holds_semicolons)) break;
      depth += sign == "(" || sign == "[" ? 1 : sign == ")" || sign == "]" ? -1 : 0;
      ++next;
      if (depth <= 0) break;
    }
    return next;
  }

  [[nodiscard]] size_t after_indices(size_t index) const {
    while (token(index) == "[") index = after_brackets(index);
    return index;
  }

  [[nodiscard]] bool is_type(const Token& word) const {
    return word == "void" || parse_basic_type(word.text) || structures_.contains(word.text);
  }

  /// A statement that lacks its semicolon ends where a line starts with another.
  [[nodiscard]] bool starts_anew(size_t index) const {
    const Token& first = token(index);
    return first.starts_line && first.is_identifier() &&
           (token(index + 1).is_identifier() || starts_statement(first) || first == "layout");
  }

  /// Up to a comma, if that `ends_at_comma`, or to the statement's end.
  void skip_expression(bool ends_at_comma) {
    for (int depth = 0, lists = 0; at_ < code_.size(); ++at_) {
      const Token& sign = token(at_);
      const bool opens_list = sign == "{" && (token(at_ - 1) == "=" || lists > 0);
      if (sign == ";" || starts_anew(at_) || (sign == "{" && !opens_list) || (sign == "}" && lists == 0)) return;
      if (depth == 0 && ends_at_comma && (sign == "," || sign == ")")) return;
      depth = std::max(0, depth + nesting_step(sign));
      lists += opens_list ? 1 : sign == "}" ? -1 : 0;
    }
  }

  void leave_level() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.kind != Level::Kind::members) found_.scopes[level.scope].end = read_so_far() - 1;
    if (level.subject != nullptr) level.subject->body_end = read_so_far();
  }

  void end_statement() {
    while (is_in(Level::Kind::loop) && token(at_) != "else") leave_level();
  }

  void close_braces() {
    while (is_in(Level::Kind::loop)) leave_level();
    if (levels_.empty()) return;
    const Level level = levels_.back();
    leave_level();
    if (level.kind != Level::Kind::members) return end_statement();
    if (token(at_).is_identifier() && !starts_anew(at_)) return read_declarators(level.specifier);
    // The members of a block without an instance are global names.
    for (auto member = found_.symbols.rbegin(); level.subject->kind == SymbolKind::block && &*member != level.subject;
         ++member) {
      if (member->owner == level.subject) member->scope = 0;
    }
  }

  void read_statement() {
    const Token& first = token(at_);
    if (first.is_identifier() && !starts_statement(first) && read_declaration()) return;
    ++at_;
    if (first == "{") {
      levels_.push_back({Level::Kind::braces, add_scope({first.offset})});
    } else if (first == "}") {
      close_braces();
    } else if (first == ";") {
      end_statement();
    } else if (lists_word("for while if switch", first.text) && token(at_) == "(") {
      const size_t end = after_brackets(at_++, first == "for");
      if (first == "for" || first == "while") {
        levels_.push_back({Level::Kind::loop, add_scope({first.offset})});
        read_declaration();
      }
      at_ = std::max(at_, end);
    } else if (first == "case" || first == "default") {
      while (at_ < code_.size() && !lists_word(": ; { }", token(at_).text)) ++at_;
      at_ += token(at_) == ":" ? 1U : 0U;
    } else if (first != "else" && first != "do") {
      if (first == "precision") at_ += token(at_ + 1).is_identifier() ? 1U : 0U;
      skip_expression(false);
    }
  }

  [[nodiscard]] std::optional<SymbolKind> kind_of(const Token& qualifier) const {
    if (qualifier == "uniform" || qualifier == "buffer" || qualifier == "extern") return SymbolKind::uniform;
    if (qualifier == "const") return SymbolKind::constant;
    if (qualifier == "attribute" || (qualifier == "in" && stage_ == Stage::vertex)) return SymbolKind::attribute;
    if (qualifier == "out" && stage_ == Stage::fragment) return SymbolKind::output;
    if (lists_word("varying in out", qualifier.text)) return SymbolKind::varying;
    const auto macro = qualifier_macros_.find(qualifier.text);
    return macro != qualifier_macros_.end() ? std::optional(macro->second) : std::nullopt;
  }

  size_t after_layout(size_t open) {
    const size_t end = after_brackets(open);
    for (size_t i = open + 1; i < end; ++i) {
      if (token(i - 1) == "(" || token(i - 1) == ",") found_.inert_words.push_back(token(i).offset);
    }
    return end;
  }

  /// The indices of the words from `at_` on, of which the last is the name. Macros may stand for any of the others.
  std::vector<size_t> leading_words(Specifier& specifier) {
    constexpr size_t most_words = 16;
    std::vector<size_t> words;
    for (size_t next = at_;
         token(next).is_identifier() && !starts_statement(token(next)) && words.size() < most_words;) {
      if (token(next) == "layout" && token(next + 1) == "(") {
        next = after_layout(next + 1);
        continue;
      }
      // Behind a type and a name, a new line starts another statement.
      if (token(next).starts_line && words.size() >= 2 && is_type(token(words[words.size() - 2]))) break;
      words.push_back(next);
      next = after_indices(next + 1);
    }
    for (size_t i = 0; i + 1 < words.size(); ++i) specifier.kind = kind_of(token(words[i])).value_or(specifier.kind);
    return words;
  }

  /// False, with nothing read, if no declaration starts at `at_`.
  bool read_declaration(bool is_parameter = false) {
    Specifier specifier{{token(at_).offset}};
    const std::vector<size_t> words = leading_words(specifier);
    if (words.empty()) return false;
    const size_t name = words.back();
    const Token& type = token(words.size() >= 2 ? words[words.size() - 2] : code_.size());
    specifier.text.end = token(name).offset;
    const bool is_struct = token(name) == "struct" || type == "struct";
    if (token(name + 1) == "{" && (is_struct || kind_of(type))) {
      open_members(name, is_struct, specifier);
      return true;
    }
    const bool is_half_typed = token(name).starts_line && !is_type(type);
    if (words.size() < 2 || is_half_typed || is_type(token(name)) || kind_of(type) ||
        lists_word("invariant precise", type.text))
      return false;
    specifier.type = type.text;
    if (const auto known = structures_.find(type.text); known != structures_.end()) specifier.structure = known->second;
    at_ = name;
    if (is_parameter) {
      specifier.kind = SymbolKind::parameter;
      read_declarator(specifier);
    } else {
      token(name + 1) == "(" ? read_function(specifier) : read_declarators(specifier);
    }
    return true;
  }

  Symbol& declare(const Specifier& specifier) {
    const Token& name = token(at_++);
    const Symbol* owner = is_in(Level::Kind::members) ? levels_.back().subject : nullptr;
    return found_.symbols.emplace_back(Symbol{.name = name.text,
                                              .kind = owner != nullptr ? SymbolKind::member : specifier.kind,
                                              .offset = name.offset,
                                              .type = specifier.type,
                                              .structure = specifier.structure,
                                              .owner = owner,
                                              .specifier = specifier.text,
                                              .declarator = {name.offset, name.end()},
                                              .scope = owner != nullptr ? std::nullopt : std::optional(scope())});
  }

  void open_members(size_t name, bool is_struct, Specifier specifier) {
    at_ = name;
    Symbol& subject = declare(specifier);
    subject.kind = is_struct ? SymbolKind::structure : SymbolKind::block;
    subject.structure = &subject;
    if (subject.name == "struct") subject.name = {};
    if (is_struct && !subject.name.empty()) structures_[subject.name] = &subject;
    specifier = {{specifier.text.begin, read_so_far()}, specifier.kind, subject.name, &subject};
    levels_.push_back({Level::Kind::members, scope(), &subject, specifier});
    ++at_;
  }

  void read_declarator(const Specifier& specifier) {
    Symbol& symbol = declare(specifier);
    at_ = after_indices(at_);
    if (token(at_) == "=") skip_expression(true);
    symbol.declarator.end = read_so_far();
  }

  void read_declarators(const Specifier& specifier) {
    read_declarator(specifier);
    while (token(at_) == "," && token(at_ + 1).is_identifier() && !starts_anew(at_ + 1)) {
      ++at_;
      read_declarator(specifier);
    }
  }

  void read_function(Specifier specifier) {
    const size_t end = after_brackets(at_ + 1);
    const bool has_body = token(end) == "{";
    // No function holds another, so the one before lacks its closing brace.
    while (has_body && !levels_.empty()) leave_level();
    specifier.kind = SymbolKind::function;
    Symbol& function = declare(specifier);
    levels_.push_back({Level::Kind::braces, add_scope({token(at_).offset}), has_body ? &function : nullptr});
    while (++at_ < end) {
      read_declaration(true);
      while (at_ < end && token(at_) != ",") ++at_;
    }
    at_ = end;
    function.declarator.end = read_so_far();
    if (!has_body) return leave_level();
    ++at_;
  }

  std::vector<Token> code_;
  Stage stage_;
  size_t at_ = 0;
  std::vector<Level> levels_;
  std::unordered_map<std::string_view, const Symbol*> structures_;
  std::unordered_map<std::string_view, SymbolKind> qualifier_macros_;
  Declarations found_;
};

}  // namespace

Declarations read_declarations(std::span<const lex::Token> tokens, Stage stage) {
  return DeclarationReader(tokens, stage).run();
}

}  // namespace shadertool::editor
