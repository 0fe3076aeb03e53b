#include "glsl/parser.hpp"

#include <map>
#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "glsl/extensions.hpp"
#include "glsl/own_names.hpp"
#include "glsl/preprocess.hpp"
#include "glsl/reading.hpp"
#include "glsl/token_feed.hpp"
#include "glsl/unfolded_constants.hpp"
#include "glsl/wording.hpp"
#include "lex/cascades.hpp"

namespace shadertool::glsl {
namespace {

using glslang::TSourceLoc;

/// glslang's parser, with its errors taken as data: with a column, before they are counted, and in their scope.
class Parser final : public glslang::TParseContext {
 public:
  Parser(ParsedUnit& unit, const Options& options, Language read_as, const Builtins& builtins, TInfoSink& log)
      : TParseContext(*unit.symbols, *unit.tree, false, read_as.version, profile_of(read_as), {},
                      to_glslang(unit.source.stage), log, false, EShMsgCascadingErrors),
        unit_(unit),
        options_(options),
        builtins_(builtins),
        cascades_(unit.tokens),
        own_names_(unit, options),
        unfolded_constants_(unit.code, *unit.symbols, unit.source.language) {}

  void run() {
    const char* text = " ";
    size_t length = 1;
    glslang::TInputScanner position(1, &text, &length);
    setScanner(&position);
    feed_parser(*this, unit_.code, [this](size_t index) { return approach(index); });
    finish();
  }

  glslang::TExtensionBehavior getExtensionBehavior(const char* name) override {
    const auto found = behaviors_.find(std::string_view(name));
    return found != behaviors_.end() ? found->second : behavior_of_all_;
  }

  /// glslang would name the extension only where there is just one.
  void requireExtensions(const TSourceLoc& location, int count, const char* const* names,
                         const char* feature) override {
    if (checkExtensionsRequested(location, count, names, feature)) return;
    const std::span choices(names, static_cast<size_t>(count));
    const auto offered = std::ranges::find_if(
        choices, [&](const char* name) { return offers_extension(unit_.platform, unit_.source.language, name); });
    const bool is_removed = std::string_view(choices.front()) == "GL_ARB_compatibility";
    if (offered == choices.end() && !is_removed) return error(location, "not supported", feature, "");
    error(location, "required extension not requested:", feature, "%s", is_removed ? choices.front() : *offered);
  }

  using TParseContext::updateExtensionBehavior;
  void updateExtensionBehavior(const char* name, glslang::TExtensionBehavior behavior) override {
    if (std::string_view(name) != "all") {
      behaviors_[name] = behavior;
      if (behavior != glslang::EBhDisable && glslang_knows_extension(name)) intermediate.addRequestedExtension(name);
    } else if (behavior == glslang::EBhWarn || behavior == glslang::EBhDisable) {
      behaviors_.clear();
      behavior_of_all_ = behavior;
    } else {
      error(getCurrentLoc(), "'all' can only be given 'warn' or 'disable'", "#extension", "");
    }
  }

 protected:
  void outputMessage(const TSourceLoc& location, const char* reason, const char* token, const char* format,
                     glslang::TPrefixType severity, va_list arguments) override {
    const size_t index = ParsedUnit::code_index(location);
    const bool in_preamble = !unit_.code[index].is_users && unit_.code[index].source == 0 && !directive_;
    if (severity != glslang::EPrefixError || in_preamble || stopped_) return;
    const std::string detail = format_detail(format, arguments);
    const Complaint complaint{trim(reason), without_name_mark(token), detail, token};
    const size_t at = directive_ ? *directive_ : token_of(complaint, written_call(complaint, index), unit_.tokens);
    if (complaint.token.starts_with("limitation")) {
      if (!cascades_.follows(at)) unit_.messages.push_back(describe_restriction(complaint, unit_, at));
    } else if (!own_names_.excuses(complaint) && !is_waived(complaint) && !repair(complaint, at, index)) {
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
  /// Deals with all that stands before a token of the code. Returns whether to read on.
  bool approach(size_t index) {
    const size_t source = index < unit_.code.size() ? unit_.code[index].source : SIZE_MAX;
    const auto& [extensions, pragmas, all_invariant, faults, is_cut_short] = unit_.directives;
    for (; next_extension_ < extensions.size(); ++next_extension_) {
      const ExtensionLine& line = extensions[next_extension_];
      if (line.follows_code && line.token > source) break;
      obey(line);
    }
    for (; next_fault_ < faults.size() && faults[next_fault_].after < source && !stopped_; ++next_fault_) {
      const PreprocessorFault& fault = faults[next_fault_];
      const Complaint complaint{fault.reason, fault.subject, fault.detail};
      const size_t at = token_of(complaint, fault.token, unit_.tokens);
      if (!repair(complaint, at, index)) refuse(complaint, at);
    }
    stopped_ |= is_cut_short && next_fault_ == faults.size();
    if (auto refusal = stopped_ ? std::nullopt : own_names_.pass(index)) tell_own(std::move(*refusal), source);
    return !stopped_;
  }

  /// The token of the text that is nearest to a complaint. The function that it names may have been renamed.
  [[nodiscard]] size_t written_call(const Complaint& complaint, size_t index) const {
    const Code& code = unit_.code;
    const std::string_view name = complaint.marked_token.substr(0, complaint.marked_token.find('('));
    for (size_t i = index; code[index] == ")" && i > 0 && code[i] != ";"; --i) {
      if (code[i] == name && code.closing(i + 1) == index && code[i].source != code[index].source)
        return code[i].source;
    }
    return code[index].source;
  }

  void obey(const ExtensionLine& line) {
    const Extension* extension = find_extension(line.name);
    const bool is_known = is_known_extension(line.name, unit_.source.language);
    directive_ = line.token;
    if (line.behavior == "require" && !is_known && line.name != "all") {
      refuse({extension != nullptr ? "extension of the other family" : "extension not supported:", "#extension",
              line.name},
             line.token);
    } else if (!line.is_denied &&
               (is_known || line.name == "all" || !lists_word("enable warn disable", line.behavior))) {
      updateExtensionBehavior(0, line.name.c_str(), line.behavior.c_str());
      for (const std::string_view implied : split_words(extension != nullptr ? extension->implies : ""))
        updateExtensionBehavior(0, fmt::format("GL_{}", implied).c_str(), line.behavior.c_str());
    }
    directive_.reset();
    // The specifications forbid it, though glslang and NVIDIA do not mind. WebGL allows it in ES 1.00.
    const bool may_be_late =
        is_browser(unit_.platform) && unit_.source.language == essl_100 && line.behavior != "disable";
    if (!line.follows_code || may_be_late) return;
    Message late{Rule::glsl_compile, "#extension must come before all declarations", unit_.place(line.token - 1)};
    late.kind = MessageKind::late_extension;
    tell_own(std::move(late), line.token - 1);
  }

  bool is_waived(const Complaint& complaint) {
    for (const Extension* extension : unit_.extensions) {
      for (const std::string_view words : split(extension->waives, '|')) {
        if (words.empty() || !(contains(complaint.token, words) || contains(complaint.reason, words) ||
                               contains(complaint.detail, words)))
          continue;
        unit_.lossy_repair = extension->first_name();
        return true;
      }
    }
    return false;
  }

  bool repair(const Complaint& complaint, size_t at, size_t index) {
    Circumstances here = unit_.circumstances();
    here.complaint = &complaint;
    here.code = &unit_.code;
    here.index = index;
    for (const Repair& candidate : unit_.repairs) {
      if (!candidate.drops(complaint)) continue;
      here.unfolded_constant = unfolded_constants_.initializes_one(index);
      if (!candidate.applies(here)) continue;
      if (!candidate.warning.empty())
        unit_.messages.push_back({Rule::non_portable, std::string(candidate.warning), unit_.place(at)});
      if (candidate.lossy || candidate.loses_code) unit_.lossy_repair = candidate.name;
      unit_.lacks_code |= candidate.loses_code;
      if (here.unfolded_constant) unfolded_constants_.add_declared_at(index);
      return true;
    }
    return false;
  }

  void refuse(const Complaint& complaint, size_t at) {
    // glslang reads the body of a function whose header it refuses as if that were void.
    lost_a_function_ |= contains(complaint.reason, "redeclaration of existing name") ||
                        contains(complaint.reason, "already has a body");
    if (!is_aftermath(complaint, at)) {
      auto redefinition = own_names_.describe(complaint);
      tell(redefinition ? std::move(*redefinition) : describe(complaint, {unit_, at, symbolTable, builtins_}), at);
    }
    if (complaint.reason == "undeclared identifier") cascades_.spoil(unit_.tokens[at].text);
    if (spoils_declaration(complaint) || unit_.tokens[unit_.tokens.statement(at).first] == "const")
      cascades_.spoil_declarations(at);
    count_error(at);
  }

  /// For an error that is not glslang's.
  void tell_own(Message message, size_t at) {
    tell(std::move(message), at);
    count_error(at);
  }

  void count_error(size_t at) {
    addError();
    unit_.failed = true;
    cascades_.add_error(at);
    stopped_ |= options_.first_error_only || unit_.messages.size() >= most_errors;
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
  OwnNames own_names_;
  UnfoldedConstants unfolded_constants_;
  std::map<std::string, glslang::TExtensionBehavior, std::less<>> behaviors_;
  glslang::TExtensionBehavior behavior_of_all_ = glslang::EBhDisable;
  size_t next_extension_ = 0;
  size_t next_fault_ = 0;
  /// While an `#extension` is obeyed, its token.
  std::optional<size_t> directive_;
  /// Each message, with the first token of its statement.
  std::set<std::pair<size_t, std::string>> told_;
  size_t last_error_line_ = 0;
  bool lost_a_function_ = false;
  bool stopped_ = false;
};

std::optional<Message> check_stage(const ParsedUnit& unit) {
  const Unit& source = unit.source;
  const Language oldest = oldest_with(source.stage, source.language.is_es());
  const bool may_be_extended = source.stage == Stage::compute && !source.language.is_es();
  if (source.language.version >= oldest.version || (may_be_extended && unit.enables("GL_ARB_compute_shader")))
    return std::nullopt;
  return Message{Rule::glsl_compile,
                 fmt::format("a {} needs {}, but this is {}", info(source.stage).prose,
                             may_be_extended ? "GLSL 4.30 or GL_ARB_compute_shader" : oldest.title() + " or later",
                             source.language.title()),
                 unit.place(2)};
}

}  // namespace

void parse(ParsedUnit& unit, const Options& options) {
  if (auto refusal = check_stage(unit)) {
    unit.messages.push_back(std::move(*refusal));
    unit.failed = true;
    return;
  }
  const Stage stage = unit.source.stage;
  const auto [language, declarations, with_integer_math] = prepare_reading(unit, options);
  const bool names_extension = std::ranges::any_of(unit.directives.extensions, &ExtensionLine::is_users);
  const Builtins& builtins =
      builtins_for(language, stage, {names_extension, with_integer_math}, declarations, options.without_repair);
  unit.builtins = &builtins;
  unit.symbols = std::make_unique<glslang::TSymbolTable>();
  unit.symbols->adoptLevels(*builtins.symbols);
  unit.symbols->push();
  // The tree decides on implicit conversions, which must stay those of the unit's own version.
  unit.tree =
      std::make_unique<glslang::TIntermediate>(to_glslang(stage), unit.source.language.version, profile_of(language));
  unit.tree->setSource(glslang::EShSourceGlsl);
  unit.tree->setEntryPointName("main");

  TInfoSink unused_log;
  Parser parser(unit, options, language, builtins, unused_log);
  TBuiltInResource resources = generous_resources();
  if (options.appendix_a) resources.limits = {};
  if (options.has_target) {
    resources.minProgramTexelOffset = std::numeric_limits<int>::min();
    resources.maxProgramTexelOffset = std::numeric_limits<int>::max();
  }
  parser.setLimits(resources);
  parser.run();
  unit.tree->setVersion(language.version);
  if (unit.failed && !any_error(unit.messages))
    unit.messages.push_back({Rule::glsl_compile, "the unit does not compile", unit.place(0)});
  if (!unit.failed) unit.tree->getTreeRoot()->getAsAggregate()->setOperator(glslang::EOpSequence);
}

}  // namespace shadertool::glsl
