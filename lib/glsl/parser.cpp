#include "glsl/parser.hpp"

#include <glslang/MachineIndependent/ScanContext.h>
#include <glslang/MachineIndependent/preprocessor/PpContext.h>

#include <cstdarg>
#include <cstdio>
#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "glsl/builtins.hpp"
#include "glsl/continuation.hpp"
#include "glsl/repairs.hpp"
#include "glsl/unfolded_constants.hpp"
#include "glsl/wording.hpp"
#include "lex/cascades.hpp"
#include "model/basic_type.hpp"

namespace shadertool::glsl {
namespace {

using glslang::TSourceLoc;

constexpr size_t most_errors = 100;

/// Whether the unit names the repair's extension in an `#extension` line.
bool asks_for(const ParsedUnit& unit, const Repair& repair) {
  return !repair.extension.empty() && has(unit.named_extensions, repair.extension) &&
         repair.applies({unit.source.language, unit.source.stage});
}

/// Macros that move the unit's own functions out of the way of glslang's.
std::string rename_own_functions(const ParsedUnit& unit, const Repair& repair) {
  std::string macros;
  const lex::TokenIndex& tokens = unit.tokens;
  for (const std::string_view name : split_words(repair.free_names)) {
    if (!contains(unit.source.text, name)) continue;
    bool defined = false;
    bool reserved = false;
    for (size_t i = 1; i < tokens.tokens().size(); ++i) {
      defined |= tokens[i] == name && tokens[i + 1] == "(" && parse_basic_type(tokens[i - 1].text);
      reserved |= tokens[i] == repair.reserving_word && tokens[i - 1] == "extension";
    }
    if (defined && !reserved) macros += fmt::format("#define {0} {0}_\n", name);
  }
  return macros;
}

/// Appendix A lists only `i++` as a loop's step, but WebGL and the drivers take `++i` too. Nothing else moves.
std::string with_postfix_steps(const ParsedUnit& unit) {
  std::string text = unit.source.text;
  const lex::TokenIndex& tokens = unit.tokens;
  for (size_t i = 1; i < tokens.tokens().size(); ++i) {
    if (tokens[i - 1] != ";" || (tokens[i] != "++" && tokens[i] != "--") || tokens[i + 2] != ")") continue;
    char* const start = text.data();
    std::rotate(start + tokens[i].offset, start + tokens[i].end(), start + tokens[i + 1].end());
  }
  return text;
}

/// glslang's parser, with its errors taken as data: with a column, before they are counted, and in their scope.
class Parser final : public glslang::TParseContext {
 public:
  Parser(ParsedUnit& unit, const Options& options, const Builtins& builtins, glslang::TSymbolTable& symbols,
         TInfoSink& log)
      : TParseContext(symbols, *unit.tree, false, unit.tree->getVersion(), unit.tree->getProfile(), {},
                      to_glslang(unit.source.stage), log, false, EShMsgCascadingErrors),
        unit_(unit),
        options_(options),
        builtins_(builtins),
        cascades_(unit.tokens),
        unfolded_constants_(unit.tokens, symbols, unit.source.language) {
    initializeExtensionBehavior();
    for (const Repair& repair : unit_.repairs) {
      if (!repair.extension.empty() && repair.applies(circumstances()))
        extensionBehavior[pooled(repair.extension)] = glslang::EBhDisable;
    }
    setExtensionCallback(
        [this](int /*line*/, const char* name, const char* behavior) { note_extension(name, behavior); });
  }

  /// The macros of the extensions are most of the work for a small unit, so only a unit that can name one gets them.
  std::string preamble() {
    const std::string& text = unit_.source.text;
    // Defining them changes nothing for a unit that names none, so a comment may answer too.
    const bool names_macros = contains(text, "GL_") || contains(text, "##") || contains(text, "\\");
    std::string preamble;
    if (names_macros) getPreamble(preamble);
    for (const Repair& repair : unit_.repairs) {
      if (!repair.applies(circumstances())) continue;
      if (repair.extension.empty() || asks_for(unit_, repair)) preamble += repair.preamble;
      if (!repair.free_names.empty()) preamble += rename_own_functions(unit_, repair);
      if (names_macros && !repair.extension.empty()) preamble += fmt::format("#define {} 1\n", repair.extension);
    }
    if (unit_.index < options_.preambles.size()) preamble += options_.preambles[unit_.index];
    // The grammar has no empty translation unit, though GLSL allows one.
    return preamble + "int;\n";
  }

  bool lineContinuationCheck(const TSourceLoc& location, bool in_comment) override {
    const bool is_allowed =
        unit_.source.language.at_least(420, 300) || extensionTurnedOn(glslang::E_GL_ARB_shading_language_420pack);
    const auto line = static_cast<size_t>(location.line);
    // One warning serves a run of continued lines.
    if (last_continued_line_ && *last_continued_line_ + 1 >= line) {
      last_continued_line_ = line;
    } else if (auto warning = describe_continuation(unit_, line, in_comment, is_allowed)) {
      unit_.messages.push_back(std::move(*warning));
      last_continued_line_ = line;
    }
    return true;
  }

 protected:
  void outputMessage(const TSourceLoc& location, const char* reason, const char* token, const char* format,
                     glslang::TPrefixType severity, va_list arguments) override {
    const bool in_preamble = location.string < 0;
    if (severity != glslang::EPrefixError || in_preamble || stopped_) return;
    std::array<char, 2048> detail{};
    std::vsnprintf(detail.data(), detail.size(), format, arguments);
    const Complaint complaint{trim(reason), token, trim(detail.data())};
    const size_t at = token_of(complaint, unit_.token_at(location), unit_.tokens);
    if (complaint.token.starts_with("limitation")) {
      if (!cascades_.follows(at)) unit_.messages.push_back(describe_restriction(complaint, unit_, at));
    } else if (!repair(complaint, at)) {
      refuse(complaint, at);
    }
  }

  void trackLinkage(glslang::TSymbol& symbol) override {
    TParseContext::trackLinkage(symbol);
    const glslang::TAnonMember* member = symbol.getAsAnonMember();
    const glslang::TVariable* variable = member != nullptr ? &member->getAnonContainer() : symbol.getAsVariable();
    if (variable == nullptr) return;
    const glslang::TType& type = variable->getType();
    const size_t here = unit_.token_at(getCurrentLoc());
    size_t token = unit_.tokens.nearest(here, view(variable->getName()));
    if (type.getBasicType() == glslang::EbtBlock) {
      const size_t first_member = unit_.tokens.statement(unit_.token_at(type.getStruct()->front().loc)).first;
      token = unit_.tokens[first_member - 2] == view(type.getTypeName()) ? first_member - 2 : here;
    }
    unit_.declarations.push_back({variable, token});
  }

 private:
  [[nodiscard]] Circumstances circumstances() const { return {unit_.source.language, unit_.source.stage}; }

  void note_extension(const char* name, std::string_view behavior) {
    if (getCurrentLoc().string < 0) return;
    // A later version has most of what such an extension has, but not all.
    const bool known_in_part = std::ranges::any_of(
        unit_.repairs, [&](const Repair& repair) { return repair.extension == name && repair.read_as != 0; });
    if (behavior != "disable" && (known_in_part || getExtensionBehavior(name) == glslang::EBhMissing))
      unit_.unknown_extensions.emplace_back(name);
    // The specifications forbid it, though glslang and NVIDIA do not mind.
    const size_t at = unit_.token_at(getCurrentLoc());
    int depth = 0;
    for (size_t i = 0; i < at; ++i) {
      depth += unit_.tokens.conditional_step(i);
      if (depth == 0 && !unit_.tokens[i].in_directive) {
        const size_t before = unit_.messages.size();
        refuse({"#extension must come before all declarations"}, unit_.tokens.statement(at).first + 1);
        if (unit_.messages.size() > before) unit_.messages.back().kind = MessageKind::late_extension;
        return;
      }
    }
  }

  bool repair(const Complaint& complaint, size_t at) {
    Circumstances here = circumstances();
    for (const Repair& candidate : unit_.repairs) {
      if (!candidate.drops(complaint)) continue;
      if (!candidate.extension.empty() && !extensionTurnedOn(candidate.extension.data())) continue;
      here.unfolded_constant = unfolded_constants_.initializes_one(at);
      if (!candidate.applies(here)) continue;
      if (!candidate.warning.empty())
        unit_.messages.push_back({Rule::non_portable, std::string(candidate.warning), unit_.place(at)});
      if (candidate.lossy) unit_.lossy_repair = candidate.name;
      if (here.unfolded_constant) unfolded_constants_.add_declared_at(at);
      return true;
    }
    return false;
  }

  void refuse(const Complaint& complaint, size_t at) {
    addError();
    unit_.failed = true;
    const bool undeclared = complaint.reason == "undeclared identifier";
    // glslang reads the body of a function whose header it refuses as if that were void.
    lost_a_function_ |= contains(complaint.reason, "redeclaration of existing name") ||
                        contains(complaint.reason, "already has a body");
    if (!is_aftermath(complaint, at)) tell(describe(complaint, {unit_, at, symbolTable, builtins_}), at);
    cascades_.add_error(at);
    if (undeclared) cascades_.spoil(unit_.tokens[at].text);
    if (spoils_declaration(complaint) || unit_.tokens[unit_.tokens.statement(at).first] == "const")
      cascades_.spoil_declarations(at);
    // After a fault in a directive, the text that follows is no longer what the author meant.
    stopped_ = options_.first_error_only || unit_.messages.size() >= most_errors ||
               (unit_.tokens[at].in_directive && complaint.token != "#extension" && !complaint.token.empty());
    if (stopped_) getScanner()->setEndOfInput();
  }

  /// Whether the error is likely to come of an earlier one.
  bool is_aftermath(const Complaint& complaint, size_t at) {
    if (complaint.reason == "compilation terminated") return true;
    if (lost_a_function_ && complaint.reason == "void function cannot return a value") return true;
    if (!cascades_.follows(at) || complaint.reason == "undeclared identifier") return false;
    if (complaint.detail.starts_with("syntax error")) return last_error_line_ == line_of(at);
    const bool calls_nothing = complaint.reason == "no matching overloaded function found" &&
                               !complaint.token.empty() &&
                               find_overloads(complaint.token, symbolTable).functions.empty();
    return !calls_nothing && !cascades_.stands_apart(at);
  }

  /// Once for a statement, however often that has the fault, as in `vec3(1.0f, 1.0f, 1.0f)`.
  void tell(Message message, size_t at) {
    last_error_line_ = line_of(at);
    if (told_.emplace(unit_.tokens.statement(at).first, message.text).second)
      unit_.messages.push_back(std::move(message));
  }

  static bool spoils_declaration(const Complaint& complaint) {
    return contains(complaint.reason, "redefinition") || contains(complaint.reason, "array size") ||
           contains(complaint.reason, "reserved");
  }

  [[nodiscard]] size_t line_of(size_t token) const { return unit_.tokens.lines().line_of(unit_.tokens[token].offset); }

  ParsedUnit& unit_;
  const Options& options_;
  const Builtins& builtins_;
  lex::Cascades cascades_;
  UnfoldedConstants unfolded_constants_;
  /// Each message, with the first token of its statement.
  std::set<std::pair<size_t, std::string>> told_;
  std::optional<size_t> last_continued_line_;
  size_t last_error_line_ = 0;
  bool lost_a_function_ = false;
  bool stopped_ = false;
};

}  // namespace

void parse(ParsedUnit& unit, const Options& options) {
  const Unit& source = unit.source;
  unit.repairs = repairs(options.without_repair);
  if (const Language oldest = oldest_with(source.stage, source.language.is_es());
      source.language.version < oldest.version) {
    unit.messages.push_back({Rule::glsl_compile,
                             fmt::format("a {} needs {} or later, but this is {}", info(source.stage).prose,
                                         oldest.title(), source.language.title()),
                             unit.place(2)});
    unit.failed = true;
    return;
  }
  Language language = source.language;
  std::string declarations;
  for (const Repair& repair : unit.repairs) {
    if (!asks_for(unit, repair)) continue;
    declarations += repair.declarations;
    if (repair.lossy) unit.lossy_repair = repair.name;
    // A unit that asks for its version would take other branches than it does in a driver.
    if (!has(unit.tokens.tokens(), "__VERSION__")) language.version = std::max(language.version, repair.read_as);
  }
  const Builtins& builtins =
      builtins_for(language, source.stage, !unit.named_extensions.empty(), declarations, options.without_repair);
  unit.symbols = std::make_unique<glslang::TSymbolTable>();
  glslang::TSymbolTable& symbols = *unit.symbols;
  symbols.adoptLevels(*builtins.symbols);
  symbols.push();
  unit.tree =
      std::make_unique<glslang::TIntermediate>(to_glslang(source.stage), language.version, profile_of(language));
  unit.tree->setSource(glslang::EShSourceGlsl);
  unit.tree->setEntryPointName("main");

  TInfoSink unused_log;
  Parser parser(unit, options, builtins, symbols, unused_log);
  glslang::TShader::ForbidIncluder includer;
  glslang::TPpContext preprocessor(parser, "", includer);
  glslang::TScanContext scanner(parser);
  parser.setScanContext(&scanner);
  parser.setPpContext(&preprocessor);
  TBuiltInResource resources = generous_resources();
  if (options.appendix_a) resources.limits = {};
  parser.setLimits(resources);

  const std::string preamble = parser.preamble();
  const std::string restricted = options.appendix_a ? with_postfix_steps(unit) : "";
  const std::array strings{preamble.c_str(), (options.appendix_a ? restricted : source.text).c_str()};
  std::array lengths{preamble.size(), source.text.size()};
  glslang::TInputScanner input(2, strings.data(), lengths.data(), nullptr, 1);
  parser.parseShaderStrings(preprocessor, input, false);
  if (unit.failed && !any_error(unit.messages))
    unit.messages.push_back({Rule::glsl_compile, "the unit does not compile", unit.place(0)});
  if (!unit.failed) unit.tree->getTreeRoot()->getAsAggregate()->setOperator(glslang::EOpSequence);
}

}  // namespace shadertool::glsl
