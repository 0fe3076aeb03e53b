#include "host/code.hpp"

#include <unordered_set>

#include "base/text.hpp"
#include "host/branches.hpp"

namespace shadertool::host {
namespace {

/// How many brackets a closing one may find left open, and still close its own.
constexpr size_t most_unclosed = 4;
constexpr size_t longest_template_arguments = 16;

}  // namespace

bool is_keyword(std::string_view word) {
  if (word.size() > std::string_view("synchronized").size() || word.empty() || !is_lower(word.front())) return false;
  static const auto keywords = [] {
    const auto words = split_words(
        "if elif elseif else while for foreach switch catch return sizeof and or not in of "
        "when match with using lock synchronized then do yield await until case defined");
    return std::unordered_set<std::string_view>(words.begin(), words.end());
  }();
  return keywords.contains(word);
}

Code::Code(const Syntax& syntax, std::string_view text)
    : syntax_(syntax), text_(text), tokens_(host_tokens(syntax, text)) {
  if (syntax.has(macros) && contains(text, "if 0")) tokens_ = select_branches(tokens_, {}).tokens;
  match_brackets();
}

char Code::bracket(const lex::Token& token) const {
  if (token.kind == lex::Kind::punctuation) return token.text.front();
  if (!syntax_.has(worded_blocks)) return '\0';
  if (token == "function" || token == "if" || token == "do" || token == "repeat") return 'b';
  return token == "end" || token == "until" ? 'e' : '\0';
}

void Code::match_brackets() {
  links_.resize(size());
  std::vector<std::uint32_t> open;
  const auto close = [&](std::uint32_t closer, char kind) {
    for (size_t depth = open.size(); depth > 0 && depth + most_unclosed >= open.size(); --depth) {
      const char found = bracket(tokens_[open[depth - 1]]);
      if (found == '{' && kind != '{') return;
      if (found != kind) continue;
      links_[closer] = {open[depth - 1], links_[open[depth - 1]].opener};
      for (; open.size() >= depth; open.pop_back()) links_[open.back()].partner = closer;
      return;
    }
  };
  for (std::uint32_t i = 0; i < size(); ++i) {
    links_[i] = {i, open.empty() ? static_cast<std::uint32_t>(nowhere) : open.back()};
    switch (const char kind = bracket(tokens_[i])) {
      case '(':
      case '[':
      case '{':
      case 'b':
        links_[i].partner = static_cast<std::uint32_t>(size());
        open.push_back(i);
        break;
      case ')':
      case ']':
      case '}':
      case 'e':
        close(i, "([{b"[std::string_view(")]}e").find(kind)]);
        break;
      default:
        break;
    }
  }
}

std::string_view Code::text(Stretch stretch) const {
  const size_t end = std::min(stretch.end, size());
  if (stretch.first >= end) return "";
  return text_.substr(tokens_[stretch.first].offset, tokens_[end - 1].end() - tokens_[stretch.first].offset);
}

void Code::split_items(size_t open, std::vector<Stretch>& items) const {
  items.clear();
  const size_t close = partner(open);
  size_t first = open + 1;
  for (size_t i = first; i < close; i = after(i)) {
    if (tokens_[i] != ",") continue;
    items.push_back({first, i});
    first = i + 1;
  }
  if (first < close) items.push_back({first, close});
}

bool Code::selects_member(size_t index) const {
  const lex::Token& token = (*this)[index];
  return token == "." || token == "->" || token == "::" || token == "?." ||
         (token == ":" && syntax_.has(worded_blocks));
}

size_t Code::end_of_operand(size_t first) const {
  size_t at = (*this)[first] == "new" || (*this)[first] == "&" || (*this)[first] == "-" ? first + 1 : first;
  if ((*this)[at].kind == lex::Kind::punctuation && partner(at) <= at) return first;
  for (at = after(at); at < size();) {
    const lex::Token& token = tokens_[at];
    if (selects_member(at) && (*this)[at + 1].is_identifier()) {
      at += 2;
    } else if (token == "!" && (*this)[at + 1] == "(") {
      at = after(at + 1);
    } else if ((token == "(" || token == "[") && !token.starts_line) {
      at = after(at);
    } else {
      break;
    }
  }
  return std::min(at, size());
}

bool Code::ends_operand(size_t index) const {
  const lex::Token& token = (*this)[index];
  if (token.kind != lex::Kind::punctuation) return !is_keyword(token.text);
  return (token == ")" || token == "]") && partner(index) < index;
}

size_t Code::start_of_operand(size_t last) const {
  for (size_t at = last;;) {
    const bool is_bracket = partner(at) < at;
    at = std::min(at, partner(at));
    if (is_bracket && !(*this)[at].starts_line && ends_operand(at - 1)) {
      --at;
    } else if (selects_member(at - 1) && ends_operand(at - 2)) {
      at -= 2;
    } else {
      return at;
    }
  }
}

size_t Code::callee(size_t open) const {
  size_t name = (*this)[open - 1] == "!" ? open - 2 : open - 1;
  if ((*this)[name] == ">") {
    const size_t close = name;
    while (close - name < longest_template_arguments && (*this)[name] != "<" && opener(name) == opener(close)) --name;
    if ((*this)[name--] != "<") return nowhere;
  }
  return (*this)[name].is_identifier() && !is_keyword(tokens_[name].text) ? name : nowhere;
}

size_t Code::receiver(size_t member) const {
  if (!selects_member(member - 1)) return nowhere;
  size_t last = member - 2;
  while ((*this)[last] == "!") --last;
  if (partner(last) < last) last = partner(last) - 1;
  return last < size() ? last : nowhere;
}

size_t Code::indentation(size_t index) const {
  const std::string_view before = text_.substr(0, (*this)[index].offset);
  return before.size() - (before.find_last_not_of(" \t") + 1);
}

}  // namespace shadertool::host
