#include "host/branches.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "lex/conditions.hpp"

namespace shadertool::host {
namespace {

using lex::Token;

class BranchSelector {
 public:
  BranchSelector(std::span<const Token> tokens, std::span<const Define> defines) : rest_(tokens) {
    for (const Define& define : defines) {
      definitions_ += fmt::format("#define {} {}\n\n", define.name, define.value);
    }
    definition_tokens_ = lex::tokenize(definitions_);
    for (const lex::Directive& directive : lex::directives(definition_tokens_)) conditions_.follow(directive, 0);
  }

  SelectedTokens run() && {
    while (!rest_.empty()) {
      const auto directive = lex::leading_directive(rest_);
      const size_t length = directive && !directive->name.empty() ? directive->arguments.size() + 2 : 1;
      const std::span<const Token> taken = rest_.first(length);
      rest_ = rest_.subspan(length);
      if (directive ? follow(*directive) : !is_dropping())
        selected_.tokens.insert(selected_.tokens.end(), taken.begin(), taken.end());
      if (!directive && !is_dropping()) last_code_ = &taken.front();
    }
    return std::move(selected_);
  }

 private:
  struct Group {
    bool inside_string = false;
    bool dropping = false;
  };

  [[nodiscard]] bool is_dropping() const { return !groups_.empty() && groups_.back().dropping; }

  [[nodiscard]] bool is_inside_string() const {
    if (last_code_ != nullptr && (*last_code_ == "=" || last_code_->kind == lex::Kind::string)) return true;
    const bool string_follows = !rest_.empty() && rest_.front().kind == lex::Kind::string;
    return string_follows && (last_code_ == nullptr || last_code_->is_identifier());
  }

  /// Whether the directive's own tokens stay.
  bool follow(const lex::Directive& directive) {
    conditions_.follow(directive, 0);
    if (lists_word("if ifdef ifndef", directive.name)) {
      groups_.push_back({is_inside_string()});
    } else if (groups_.empty() || !lists_word("elif else endif", directive.name)) {
      if (conditions_.live() == lex::Truth::no) selected_.inactive_directives.insert(directive.begin);
      return !is_dropping();
    }
    Group group = groups_.back();
    groups_.pop_back();
    const bool outer_dropping = is_dropping();
    if (directive.name != "endif") {
      const bool is_off = directive.arguments.size() == 1 && directive.argument(0) == "0";
      group.dropping = outer_dropping || is_off || (group.inside_string && conditions_.innermost() == lex::Truth::no);
      if (group.inside_string && !outer_dropping && conditions_.innermost() == lex::Truth::maybe)
        selected_.undecided.insert(directive.begin);
      groups_.push_back(group);
    }
    return !group.inside_string && !outer_dropping;
  }

  std::span<const Token> rest_;
  std::string definitions_;
  std::vector<Token> definition_tokens_;
  lex::Conditions conditions_ = lex::Conditions::for_host_code();
  std::vector<Group> groups_;
  const Token* last_code_ = nullptr;
  SelectedTokens selected_;
};

}  // namespace

SelectedTokens select_branches(std::span<const Token> tokens, std::span<const Define> defines) {
  return BranchSelector(tokens, defines).run();
}

}  // namespace shadertool::host
