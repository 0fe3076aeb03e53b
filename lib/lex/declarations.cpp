#include "lex/declarations.hpp"

#include <optional>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "lex/tokens.hpp"

namespace shadertool::lex {
namespace {

std::optional<Role> role_of_qualifier(const Token& token) {
  if (token == "uniform" || token == "buffer" || token == "extern") return Role::uniform;
  if (token == "in" || token == "attribute") return Role::input;
  return token == "out" ? std::optional(Role::output) : std::nullopt;
}

class DeclarationFinder {
 public:
  explicit DeclarationFinder(std::string_view text) : tokens_(tokenize(text)) {}

  std::vector<Declaration> run() && {
    std::vector<std::string_view> used;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      const Token& word = tokens_[i];
      if (word.starts_line && token(i - 1).in_directive) statement_ = outside_directive_;
      if (word.starts_line && word.in_directive) outside_directive_ = std::exchange(statement_, {});
      if (!word.is_identifier()) {
        follow(i);
      } else if (const auto role = statement_.brackets == 0 ? role_of_qualifier(word) : std::nullopt) {
        statement_.role = role;
      } else if (word == "struct") {
        statement_.opens_members = true;
      } else if (is_declarator(i)) {
        declare(i);
      } else if (token(i - 1) != "." && token(i + 1) != "(" && !token(i + 1).is_identifier()) {
        used.push_back(word.text);
      }
    }
    for (const std::string_view name : used) {
      if (declared_.insert(name).second) found_.push_back({name, "", Role::unexplained});
    }
    return std::move(found_);
  }

 private:
  struct Statement {
    std::optional<Role> role;
    std::string_view type;
    int brackets = 0;
    bool opens_members = false;
  };

  [[nodiscard]] const Token& token(size_t index) const {
    static constexpr Token none{Kind::punctuation};
    return index < tokens_.size() ? tokens_[index] : none;
  }

  void follow(size_t index) {
    const Token& sign = tokens_[index];
    if (sign == "(" || sign == "[") ++statement_.brackets;
    if (sign == ")" || sign == "]") statement_.brackets = std::max(0, statement_.brackets - 1);
    if (sign == "{" && token(index - 1) != "=" &&
        (statement_.opens_members || (statement_.role && token(index - 1) != ")")))
      around_members_ = statement_;
    if (sign == ";" || sign == "{") statement_ = {};
    if (sign == "}") statement_ = std::exchange(around_members_, std::nullopt).value_or(Statement{});
  }

  [[nodiscard]] bool is_declarator(size_t index) const {
    const Token& before = token(index - 1);
    const Token& next = token(index + 1);
    if (!lists_word("; , = [ ) {", next.text) && !next.starts_line && !next.text.empty()) return false;
    if (before.in_directive != tokens_[index].in_directive) return false;
    if (before.is_identifier()) return !lists_word("return else case ifdef ifndef if elif define", before.text);
    const bool lists_more = before == "," && !statement_.type.empty();
    return statement_.brackets == 0 && (lists_more || before == "]" || (before == "}" && statement_.role));
  }

  void declare(size_t index) {
    const std::string_view name = tokens_[index].text;
    if (token(index - 1).is_identifier()) statement_.type = token(index - 1).text;
    declared_.insert(name);
    if (statement_.brackets > 0) return;
    if (token(index + 1) == "{") {
      if (statement_.role == Role::uniform && !statement_.opens_members) found_.push_back({name, "", Role::block});
    } else if (around_members_ || statement_.role) {
      const Statement& outer = around_members_ ? *around_members_ : statement_;
      found_.push_back({name, statement_.type, around_members_ && outer.opens_members ? Role::member : *outer.role});
    }
  }

  std::vector<Token> tokens_;
  Statement statement_;
  Statement outside_directive_;
  /// Inside a struct or a block, the statement that it is a part of.
  std::optional<Statement> around_members_;
  std::unordered_set<std::string_view> declared_;
  std::vector<Declaration> found_;
};

}  // namespace

std::vector<Declaration> find_declarations(std::string_view text) { return DeclarationFinder(text).run(); }

}  // namespace shadertool::lex
