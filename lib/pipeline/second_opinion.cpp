#include "pipeline/second_opinion.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "lex/cascades.hpp"

namespace shadertool::pipeline {
namespace {

using driver::LogEntry;

constexpr std::string_view only_driver = "only the driver refuses this; glslang accepts it";
constexpr std::string_view only_glslang = "this machine's driver lets it pass, but stricter ones refuse it";

/// An extension that glslang knows and the driver says it does not have.
std::string lacking_extension(const driver::Verdict& verdict,
                              const std::vector<std::vector<std::string>>& unknown_to_glslang) {
  for (size_t unit = 0; unit < unknown_to_glslang.size(); ++unit) {
    for (const LogEntry& entry : verdict.units[unit].log) {
      if (!contains(entry.text, "extension") ||
          !(contains(entry.text, "unsupported") || contains(entry.text, "not supported")))
        continue;
      for (const lex::Token& token : lex::tokenize(entry.text)) {
        if (token.text.starts_with("GL_") && !has(unknown_to_glslang[unit], token.text)) return std::string(token.text);
      }
    }
  }
  return "";
}

/// The token on the entry's line that it names; else the one at its column.
size_t token_of(const LogEntry& entry, const lex::TokenIndex& tokens) {
  const size_t first = tokens.at(tokens.lines().line_start(entry.line));
  size_t at_column = first;
  size_t column = tokens[first].offset > tokens.lines().line_start(entry.line) ? 2 : 1;
  for (size_t i = first; i < tokens.tokens().size() && (i == first || !tokens[i].starts_line) && column <= entry.column;
       ++i) {
    at_column = i;
    column += tokens[i].text.size() + (tokens[i + 1].offset > tokens[i].end() ? 1 : 0);
  }
  return tokens.nearest(at_column, entry.subject());
}

/// The driver names the arguments of a call that fits no overload, which glslang does not.
void improve(Message& message, const LogEntry& entry) {
  const size_t open = entry.text.find('(');
  if (!message.text.starts_with(fmt::format("no overload of '{}'", entry.subject())) ||
      !entry.text.starts_with("no matching function"))
    return;
  const std::string arguments = entry.text.substr(open, entry.text.find(')') + 1 - open);
  if (!contains(arguments, "error")) message.text = replace_all(message.text, "these arguments", arguments);
}

class UnitMerge {
 public:
  UnitMerge(const Unit& unit, size_t index, Messages& messages)
      : tokens_(unit.text), cascades_(tokens_), index_(index), messages_(messages) {}

  void add(const std::vector<LogEntry>& log) {
    size_t own_errors = 0;
    for (const Message& message : messages_) {
      if (!message.is_compile_error_of(index_)) continue;
      ++own_errors;
      mark(tokens_.at(message.place->offset));
    }
    for (const LogEntry& entry : log) {
      if (!entry.is_error) continue;
      if (entry.line == 0) {
        if (!any_error(messages_))
          messages_.push_back({Rule::glsl_compile, entry.text, place_named_by(entry), {{std::string(only_driver)}}});
      } else {
        add(entry, own_errors > 0);
      }
    }
  }

 private:
  [[nodiscard]] Place place(size_t token) const {
    return make_place(index_, tokens_[token].offset, tokens_[token].text.size());
  }

  [[nodiscard]] Place place_named_by(const LogEntry& entry) const {
    const auto all = tokens_.tokens();
    const auto named = std::find(all.begin(), all.end(), entry.subject());
    return place(named == all.end() ? 0 : static_cast<size_t>(named - all.begin()));
  }

  void mark(size_t token) {
    cascades_.add_error(token);
    cascades_.spoil_declarations(token);
    if (tokens_[token].is_identifier()) cascades_.spoil(tokens_[token].text);
    first_error_ = std::min(first_error_, token);
  }

  void add(const LogEntry& entry, bool glslang_failed) {
    const size_t token = token_of(entry, tokens_);
    for (Message& message : messages_) {
      if (message.is_compile_error_of(index_) &&
          tokens_.statement(tokens_.at(message.place->offset)).first == tokens_.statement(token).first)
        improve(message, entry);
    }
    // The two compilers often blame different lines for one fault. So where glslang has failed, the driver adds only
    // what lies before that and cannot be another view of the same declaration.
    const bool is_echo = glslang_failed && (token >= first_error_ || tokens_[token].in_directive ||
                                            contains(entry.text, "syntax error") || contains(entry.text, "function '"));
    if (cascades_.follows(token) || is_echo) {
      cascades_.spoil_declarations(token);
      return;
    }
    mark(token);
    const bool is_empty = contains(entry.text, "unexpected end of file");
    messages_.push_back({Rule::glsl_compile,
                         is_empty ? "after preprocessing, the text declares nothing" : entry.text,
                         place(token),
                         {{std::string(only_driver)}}});
  }

  lex::TokenIndex tokens_;
  lex::Cascades cascades_;
  size_t index_;
  Messages& messages_;
  size_t first_error_ = SIZE_MAX;
};

/// The last declaration of a variable that the entry names.
std::optional<Place> declaration_named_by(const LogEntry& entry, const Interface& interface) {
  std::optional<Place> place;
  for (const StageInterface& stage : interface) {
    if (const Variable* variable = find_named(stage.variables, entry.subject())) place = variable->place;
  }
  return place;
}

void merge_link(const driver::Step& link, BuildResult& result) {
  if (link.accepted) {
    for (Message& message : result.messages) {
      if (message.rule == Rule::glsl_link) message.notes.push_back({std::string(only_glslang)});
    }
  }
  const bool failed_before = std::ranges::any_of(result.messages, &Message::stops_the_build);
  for (const LogEntry& entry : failed_before ? std::vector<LogEntry>{} : link.log) {
    const auto place = declaration_named_by(entry, result.interface);
    const auto tells_it = [&](const Message& message) {
      return message.rule == Rule::glsl_link && message.place == place;
    };
    if (entry.is_error && std::ranges::none_of(result.messages, tells_it))
      result.messages.push_back({Rule::glsl_link, entry.text, place, {{std::string(only_driver)}}});
  }
}

/// For a unit that the driver accepts.
void weigh_own_errors(size_t unit, const std::vector<std::string>& unknown_to_glslang, const driver::Driver& driver,
                      BuildResult& result) {
  const auto is_own_error = [&](const Message& message) { return message.is_compile_error_of(unit); };
  const auto extension =
      std::ranges::find_if(unknown_to_glslang, [&](const std::string& name) { return driver.has_extension(name); });
  if (extension != unknown_to_glslang.end() && std::erase_if(result.messages, is_own_error) > 0) {
    result.opinions = Opinions::driver_only;
    result.abstention = "glslang lacks " + *extension;
  }
  for (Message& message : result.messages) {
    if (is_own_error(message)) message.notes.push_back({std::string(only_glslang)});
  }
}

}  // namespace

DriverAnswer ask_driver(driver::Driver& driver, const ProgramText& program) {
  // Units of both families cannot share a context, and are refused already.
  const auto is_other_family = [&](const Unit& unit) { return unit.language.is_es() != program.language().is_es(); };
  if (std::ranges::any_of(program.units, is_other_family)) return {};
  if (std::string lack = driver.prepare(program); !lack.empty()) return {.lack = std::move(lack)};
  return {driver::GlProgram(program).verdict()};
}

void add_second_opinion(const DriverAnswer& answer, const driver::Driver& driver, const ProgramText& program,
                        const std::vector<std::vector<std::string>>& unknown_to_glslang, BuildResult& result) {
  const auto abstain = [&](std::string_view lack) { result.abstention = fmt::format("the driver lacks {}", lack); };
  if (!answer.lack.empty()) abstain(answer.lack);
  if (!answer.verdict) return;
  const driver::Verdict& verdict = *answer.verdict;
  if (const std::string lack = lacking_extension(verdict, unknown_to_glslang); !lack.empty()) return abstain(lack);
  result.opinions = Opinions::both;
  for (size_t unit = 0; unit < unknown_to_glslang.size(); ++unit) {
    if (verdict.units[unit].accepted) {
      weigh_own_errors(unit, unknown_to_glslang[unit], driver, result);
    } else {
      UnitMerge(program.units[unit], unit, result.messages).add(verdict.units[unit].log);
    }
  }
  if (verdict.link) {
    merge_link(*verdict.link, result);
  } else if (program.link && !any_error(result.messages)) {
    result.opinions = Opinions::glslang_only;
    result.abstention = "no stand-in for the missing stage fits, so the driver did not link it";
  }
}

}  // namespace shadertool::pipeline
