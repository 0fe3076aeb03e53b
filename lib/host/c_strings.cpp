#include "host/c_strings.hpp"

#include <map>
#include <utility>
#include <variant>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "host/branches.hpp"
#include "host/tokens.hpp"
#include "model/limits.hpp"

namespace shadertool::host {
namespace {

using lex::Token;

bool is_stringifier(const Token& token) { return lists_word("STRINGIFY SHADER_STRING", token.text); }

/// The body of a macro such as `GLSL(src) "#version 330\n" #src`: literals, and the numbers of arguments to stringify.
struct Stringifier {
  size_t parameters = 1;
  std::vector<std::variant<size_t, Token>> parts{size_t{0}};
};

class StringFinder {
 public:
  StringFinder(FilePtr file, std::span<const Define> defines)
      : file_(std::move(file)), code_(select_branches(host_tokens(c_syntax(), file_->text()), defines)) {}

  std::vector<String> find() && {
    while (at_ < code_.tokens.size()) {
      if (names_a_macro_with_parameters(at_)) {
        read_macro();
      } else if (starts_piece(at_) || (is_string_macro(at_) && starts_piece(at_ + 1))) {
        read_string();
      } else {
        ++at_;
      }
    }
    return std::move(strings_);
  }

 private:
  [[nodiscard]] const Token& token(size_t index) const {
    static constexpr Token none{lex::Kind::punctuation};
    return index < code_.tokens.size() ? code_.tokens[index] : none;
  }

  [[nodiscard]] bool names_a_macro_with_parameters(size_t index) const {
    return token(index - 1) == "define" && token(index + 1) == "(" && token(index + 1).offset == token(index).end();
  }

  /// The `#` of the `#define` whose name is at `index`.
  static size_t start_of_definition(size_t index) { return index - 2; }

  [[nodiscard]] bool starts_piece(size_t index) const {
    if (token(index - 1) == "include" || token(index - 1) == "import" || token(index - 1) == "define") return false;
    return token(index).kind == lex::Kind::string ||
           (stringifiers_.contains(token(index).text) && token(index + 1) == "(");
  }

  [[nodiscard]] bool is_string_macro(size_t index) const {
    return token(index).is_identifier() && token(index - 1) != "define" && !token(index).in_directive &&
           (token(index - 1) == "=" || string_named_.contains(token(index).text));
  }

  /// Whether a definition that starts with this token yields to another of the same name.
  [[nodiscard]] bool is_inactive(size_t index) const { return code_.inactive_directives.contains(token(index).offset); }

  /// Passes over a macro with parameters, and notes it if it makes a string of them.
  void read_macro() {
    const size_t name = at_;
    const auto in_macro = [&] { return token(at_).in_directive && !token(at_).starts_line; };
    std::vector<std::string_view> parameters;
    for (at_ += 2; in_macro() && token(at_) != ")"; ++at_) {
      if (token(at_).is_identifier()) parameters.push_back(token(at_).text);
      if (token(at_) == "...") parameters.emplace_back("__VA_ARGS__");
    }
    Stringifier macro{parameters.size(), {}};
    bool stringifies = false;
    bool does_more = false;
    for (at_ += in_macro() ? 1U : 0U; in_macro(); ++at_) {
      const auto parameter = std::ranges::find(parameters, token(at_ + 1).text);
      if (token(at_) == "#" && parameter != parameters.end()) {
        macro.parts.emplace_back(static_cast<size_t>(parameter - parameters.begin()));
        stringifies = true;
        ++at_;
      } else {
        macro.parts.emplace_back(token(at_));
        does_more |= token(at_).kind != lex::Kind::string && !string_named_.contains(token(at_).text);
      }
    }
    if (!stringifies || does_more) return;
    if (defined_stringifiers_.insert(token(name).text).second || !is_inactive(start_of_definition(name)))
      stringifiers_[token(name).text] = std::move(macro);
  }

  /// From the last token of `=`, `(`, `{`, `= (` or `= {` to the one before all that.
  [[nodiscard]] size_t before_initializer(size_t last) const {
    return token(last) != "=" && token(last - 1) == "=" ? last - 2 : last - 1;
  }

  /// From the end of `x[]` or `x[N]` to `x`.
  [[nodiscard]] size_t before_brackets(size_t last) const {
    if (token(last) != "]") return last;
    return token(last - 1) == "[" ? last - 2 : last - 3;
  }

  /// The `x` of `x = `, `x[] = `, `x(`, `x{` and `#define x`.
  [[nodiscard]] std::string holder_name() const {
    const size_t before = at_ - 1;
    if (token(before - 1) == "define") return std::string(token(before).text);
    if (!lists_word("= ( {", token(before).text)) return "";
    const Token& name = token(before_brackets(before_initializer(before)));
    return name.is_identifier() ? std::string(name.text) : "";
  }

  void read_string() {
    String string{.variable = holder_name()};
    const size_t first = at_;
    const bool in_macro = token(first).in_directive;
    while (at_ < code_.tokens.size() &&
           (at_ == first || !token(at_).starts_line || !(in_macro || token(at_).in_directive))) {
      const Token& piece = token(at_);
      if (piece.kind == lex::Kind::string || string_named_.contains(piece.text)) {
        append_part(string, piece);
      } else if (starts_piece(at_)) {
        expand(string, stringifiers_.find(piece.text)->second);
      } else if (piece.is_identifier() && starts_piece(at_ + 1)) {
        const Hole& hole =
            string.holes.emplace_back(Hole{fmt::format("this file does not define '{}' as a string", piece.text),
                                           span(piece.offset, piece.end()), fmt::format("${{{}}}", piece.text)});
        string.text.append_generated(hole.placeholder, {hole.span});
      } else {
        break;
      }
      ++at_;
    }
    const auto doubt = code_.undecided.lower_bound(first > 0 ? token(first - 1).offset : 0);
    if (doubt != code_.undecided.end() && *doubt < token(at_ - 1).offset)
      string.holes.push_back({"only a C compiler can work out this condition", span(*doubt, *doubt + 1)});
    if (!string.variable.empty() &&
        !(in_macro && is_inactive(start_of_definition(first - 1)) && string_named_.contains(string.variable)))
      string_named_[string.variable] = strings_.size();
    strings_.push_back(std::move(string));
    if (token(first - 1) == "{" && token(first - 3) == "]") array_start_ = strings_.size() - 1;
    if (token(first - 1) != "{" && token(first - 1) != ",") array_start_.reset();
    if (array_start_ && (token(at_) == "}" || (token(at_) == "," && token(at_ + 1) == "}"))) join_array();
  }

  /// An array with one `main` among its strings is what `glShaderSource` takes as the parts of one shader.
  void join_array() {
    const auto first = strings_.begin() + static_cast<std::ptrdiff_t>(*std::exchange(array_start_, std::nullopt));
    const auto is_main = [](const String& part) {
      return contains(part.text.text(), "main") && contains(part.text.text(), "void");
    };
    if (std::count_if(first, strings_.end(), is_main) != 1) return;
    for (auto part = first + 1; part != strings_.end(); ++part) {
      first->text.append(part->text);
      append(first->holes, part->holes);
    }
    const auto kept = static_cast<size_t>(first - strings_.begin());
    strings_.erase(first + 1, strings_.end());
    std::erase_if(string_named_, [&](const auto& named) { return named.second > kept; });
  }

  /// A literal, or the name of an earlier string.
  void append_part(String& string, const Token& piece) {
    if (piece.kind == lex::Kind::string) return append_literal(string.text, piece);
    const String& earlier = strings_[string_named_.find(piece.text)->second];

    copied_bytes_ += earlier.text.text().size() + earlier.holes.size() * sizeof(Hole);
    if (copied_bytes_ <= limits::copied_string_bytes) {
      append(string.holes, earlier.holes);
      return string.text.append(earlier.text);
    }
    string.holes.push_back({"the file's macros expand to too much text", span(piece.offset, piece.end())});
  }

  /// Leaves `at_` on the closing parenthesis. The last parameter takes the remaining commas.
  void expand(String& string, const Stringifier& macro) {
    std::vector<MappedText> arguments(macro.parameters);
    ++at_;
    for (size_t i = 0; i < arguments.size() && token(at_) != ")"; ++i)
      stringify_argument(arguments[i], i + 1 == arguments.size());
    for (const auto& part : macro.parts) {
      if (const auto* number = std::get_if<size_t>(&part)) {
        string.text.append(arguments[*number]);
      } else {
        append_part(string, std::get<Token>(part));
      }
    }
  }

  [[nodiscard]] Span span(size_t begin, size_t end) const { return {file_, begin, end - begin}; }

  void append_literal(MappedText& out, const Token& literal) const {
    for (const Piece& piece : pieces_of(file_->text(), literal_of(c_syntax(), file_->text(), literal)))
      append_piece(out, file_, piece);
  }

  /// While a call is typed in the GLSL, the macro's own never closes. It then ends at a line that starts with `);`, so
  /// that the later strings stay what they are.
  size_t latest_end_of_call() {
    constexpr size_t most_unclosed_calls = 16;
    const size_t count = code_.tokens.size();
    size_t likely_end = count;
    for (size_t i = at_, depth = 1; i < count && unclosed_calls_ < most_unclosed_calls; ++i) {
      depth += token(i) == "(" ? 1U : 0U;
      if (token(i) != ")") continue;
      if (--depth == 0) return count;
      if (token(i).starts_line && token(i + 1) == ";") likely_end = std::min(likely_end, i);
    }
    ++unclosed_calls_;
    return likely_end;
  }

  /// The C preprocessor joins the lines of a stringified argument, so only a written `\n` ends a line. Directives that
  /// start a line of the host file stay on lines of their own. Moves `at_` from the token before the argument to the
  /// one after.
  void stringify_argument(MappedText& out, bool is_last) {
    const size_t first = ++at_;
    const auto ends = [&] { return token(at_) == ")" || (!is_last && token(at_) == ","); };
    const size_t end_of_call = latest_end_of_call();
    for (int depth = 0; at_ < end_of_call && (depth > 0 || !ends()); ++at_) {
      const Token& part = token(at_);
      const Token& before = token(at_ - 1);
      if (part == "(" || part == ")") depth += part == "(" ? 1 : -1;
      if (at_ > first && before.end() < part.offset) {
        const bool around_directive = part.starts_line && (part.in_directive || before.in_directive);
        out.append_generated(around_directive ? "\n" : " ", {span(before.end(), before.end())});
      }
      if (part == "\\" && token(at_ + 1).offset == part.end()) {
        const Piece escape = read_escape(file_->text(), part.offset);
        out.append_generated(escape.value, {span(part.offset, part.end())});
        const size_t end = token(++at_).end();
        if (escape.end < end) out.append_verbatim(span(escape.end, end));
      } else {
        out.append_verbatim(span(part.offset, part.end()));
      }
    }
  }

  FilePtr file_;
  SelectedTokens code_;
  size_t at_ = 0;
  size_t copied_bytes_ = 0;
  size_t unclosed_calls_ = 0;
  /// Within the braces of an array, the index of its first string.
  std::optional<size_t> array_start_;
  /// These two are known without a definition, which is often in a header.
  std::map<std::string_view, Stringifier> stringifiers_{{"STRINGIFY", {}}, {"SHADER_STRING", {}}};
  std::set<std::string_view> defined_stringifiers_;
  std::map<std::string, size_t, std::less<>> string_named_;
  std::vector<String> strings_;
};

}  // namespace

bool is_c_code(const SourceFile& file) {
  const std::string& text = file.text();
  if (!contains(text, "\"") && !contains(text, "STRINGIFY") && !contains(text, "SHADER_STRING")) return false;
  // GLSL has no strings outside directives, though a stray quote does not make it C.
  const bool named_as_host = syntax_of(file.path()) != nullptr;
  const std::vector<Token> tokens = host_tokens(c_syntax(), text);
  bool has_string = false;
  bool has_c_pointer = false;
  std::string_view directive;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].starts_line) directive = tokens[i].in_directive && i + 1 < tokens.size() ? tokens[i + 1].text : "";
    const bool is_string = tokens[i].kind == lex::Kind::string || is_stringifier(tokens[i]);
    if (is_string && !tokens[i].in_directive && (named_as_host || i == 0)) return true;
    if (named_as_host && is_string && i >= 2 && tokens[i - 2] == "define") return true;
    has_string |= is_string && (directive.empty() || directive == "define");
    has_c_pointer |= i > 0 && tokens[i] == "*" && lists_word("char GLchar NSString", tokens[i - 1].text);
  }
  // In GLSL, `char` is a name like any other.
  return has_c_pointer && has_string;
}

std::vector<String> find_c_strings(const FilePtr& file, std::span<const Define> defines) {
  return StringFinder(file, defines).find();
}

}  // namespace shadertool::host
