#include "application/cross_check.hpp"

#include "application/file_uses.hpp"
#include "application/misspellings.hpp"
#include "application/uploads.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/limits.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::application {
namespace {

std::string_view noun_for(Lookup lookup) {
  constexpr std::array nouns{"a uniform", "an attribute", "a block", "a uniform or an attribute"};
  return nouns.at(static_cast<size_t>(lookup));
}

class FileCheck {
 public:
  FileCheck(const Scope& scope, const Reach& file, Setters& setters, Misspellings& misspellings)
      : scope_(scope), file_(file), source_(*file.source), setters_(setters), misspellings_(misspellings) {}

  Findings run() && {
    const FileUses uses(scope_, file_, setters_);
    const std::vector<host::Mention>& mentions = source_.facts.mentions;
    for (size_t index = 0; index < mentions.size(); ++index) {
      if (const auto lookup = uses.lookup(index)) {
        check_lookup(mentions[index], *lookup);
      } else {
        check_word(mentions[index], uses.has_company(index));
      }
    }
    for (const host::Upload& upload : source_.facts.uploads) {
      if (uses.lookup(upload.mention)) check_upload(upload);
    }
    return std::move(findings_);
  }

 private:
  void check_word(const host::Mention& mention, bool has_company) {
    if ((!has_company && !misspellings_.has_unnamed()) || mention.form == host::Mention::Form::constant) return;
    for (const std::string_view word : split(source_.name(mention), '.')) {
      // These two describe a uniform in many engines.
      if (has_wildcard(word) || scope_.vocabulary().has_word(word) || word == "value" || word == "type") continue;
      if (auto finding = misspellings_.check(file_, {&mention, word, has_company ? Evidence::company : Evidence::none}))
        findings_.push_back(std::move(*finding));
      return;
    }
  }

  void check_lookup(const host::Mention& mention, Lookup lookup) {
    const std::string_view name = source_.name(mention);
    if (name.starts_with("gl_") || parse_basic_type(name)) return;
    for (const std::string_view word : split(name, '.')) {
      const bool is_first = word.data() == name.data();
      const auto fits = [&](const Declared& declared) { return !is_first || declared.answers(lookup); };
      if (has_wildcard(word) || scope_.declaration(file_, word, fits) != nullptr) continue;
      const Suspect suspect{&mention, word, Evidence::lookup, lookup};
      auto finding = misspellings_.check(file_, suspect);
      findings_.push_back(finding ? std::move(*finding)
                                  : unknown_name(suspect, is_first ? noun_for(lookup) : "a member", fits));
      return;
    }
  }

  Finding unknown_name(const Suspect& suspect, std::string_view noun,
                       const std::function<bool(const Declared&)>& fits) {
    Finding finding{Rule::app_unknown_name,
                    fmt::format("no shader of this source declares {} '{}'", noun, suspect.word),
                    suspect.span(source_)};
    finding.shaders = file_.subjects();
    if (const Declared* other =
            scope_.declaration(file_, suspect.word, [](const Declared& any) { return any.text != nullptr; })) {
      finding.notes.push_back({"here it is something else", other->span()});
      return finding;
    }
    for (const std::string_view guess : misspellings_.guesses(suspect.word)) {
      const Declared* meant = scope_.declaration(file_, guess, [&](const Declared& any) {
        return any.text != nullptr && any.declaration.role != lex::Role::unexplained && fits(any);
      });
      if (meant == nullptr) continue;
      finding.suggest(suspect.word, std::string(guess));
      finding.notes.push_back({fmt::format("'{}' is declared here", guess), meant->span()});
      break;
    }
    return finding;
  }

  /// Nothing tells which of the file's shaders a call is for, so it has to fit none of them.
  void check_upload(const host::Upload& upload) {
    const std::string_view function = source_.text(upload.function);
    const auto given = upload_type(function);
    const std::string_view name = source_.name(source_.facts.mentions[upload.mention]);
    const std::string_view word = name.substr(name.rfind('.') + 1);
    if (!given || has_wildcard(word)) return;
    const auto is_meant = [&](const Declared& any) {
      return word.size() < name.size() ? any.declaration.role != lex::Role::input : any.answers(Lookup::uniform);
    };
    const auto may_fit = [&](const Declared& any) {
      const auto type = parse_basic_type(any.declaration.type);
      return is_meant(any) && (type ? given->fits(*type) : any.text != nullptr || any.declaration.type.empty());
    };
    const Declared* declared =
        scope_.declaration(file_, word, [&](const Declared& any) { return any.text != nullptr && is_meant(any); });
    if (declared == nullptr || scope_.declaration(file_, word, may_fit) != nullptr) return;
    Finding finding{
        Rule::app_uniform_type,
        fmt::format("{} sets {}, but '{}' is {}", function, given->description(), name, declared->declaration.type),
        source_.span(upload.function),
        {{"declared here", declared->span()}}};
    for (const size_t subject : file_.subjects()) {
      const Vocabulary& vocabulary = scope_.vocabulary();
      if (vocabulary.find(word, vocabulary.origins_of(subject),
                          [&](const Declared& any) { return any.text != nullptr && is_meant(any); }) != nullptr)
        finding.shaders.push_back(subject);
    }
    findings_.push_back(std::move(finding));
  }

  const Scope& scope_;
  const Reach& file_;
  const Source& source_;
  Setters& setters_;
  Misspellings& misspellings_;
  Findings findings_;
};

}  // namespace

Findings cross_check(const Scope& scope) {
  Setters setters = setters_of(scope);
  Misspellings misspellings(scope);
  Findings findings;
  for (const Reach& file : scope.files()) append(findings, FileCheck(scope, file, setters, misspellings).run());
  for (size_t subject = 0; subject < scope.subjects().size(); ++subject)
    append(findings, check_unset(scope, subject, misspellings.unnamed(subject)));
  return findings;
}

NamePlaces places_of_names(const Scope& scope, size_t subject) {
  const Shader& shader = *scope.subjects()[subject].shader;
  NamePlaces places;
  const auto add = [&](const std::string& variable, const std::string& name) {
    std::vector<Span>& known = places[variable];
    for (const auto& [source, mention] : scope.find(subject, name, limits::places_of_a_name)) {
      const Span span = source->span(mention->place);
      const auto is_same = [&](const Span& other) { return other.file == span.file && other.offset == span.offset; };
      if (known.size() < limits::places_of_a_name && std::ranges::none_of(known, is_same)) known.push_back(span);
    }
  };
  for (const Program& program : shader.programs) {
    if (!program.build) continue;
    for (const StageInterface& stage : program.build->interface) {
      for (const Variable& variable : stage.variables) {
        if (!places.contains(variable.name)) add(variable.name, variable.name);
      }
    }
  }
  for (const UniformEntry& entry : shader.entry.uniforms) {
    if (contains(entry.name.value, "."))
      add(std::string(root_name(entry.name.value)), without_indices(entry.name.value));
  }
  return places;
}

}  // namespace shadertool::application
