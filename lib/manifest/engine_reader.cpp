#include "manifest/engine_reader.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "manifest/document.hpp"
#include "manifest/embedded.hpp"
#include "manifest/settings_reader.hpp"
#include "manifest/values.hpp"
#include "model/auto_type.hpp"

namespace shadertool::manifest {
namespace {

std::vector<double> read_values(const Document& document, pugi::xml_node element, BasicType type, Findings& findings) {
  if (element.empty()) return {};
  ParsedValues parsed = parse_values(document.value(element).value, type);
  if (!parsed.problem.empty())
    findings.push_back({Rule::uniform_values, parsed.problem, document.tag_or_value(element)});
  return std::move(parsed.values);
}

Finding unknown_type(std::string_view name, const Span& span) {
  return {Rule::schema, fmt::format("'{}' is not a GLSL type", name), span};
}

/// Without its name, since one element may have several.
EngineUniform read_uniform(const Document& document, pugi::xml_node element, Findings& findings) {
  const auto type = document.value(element.child("type"));
  const auto automatic = document.value(element.child("auto"));
  std::vector<std::string> types;
  for (const std::string_view name : split(type.value, '|')) {
    const std::string& canonical = types.emplace_back(canonical_type_name(trim(name)));
    if (!parse_basic_type(canonical) && canonical != any_sampler && canonical != any_type)
      findings.push_back(unknown_type(canonical, type.span));
  }
  if (!automatic.value.empty() && find_auto_type(automatic.value) == nullptr) {
    findings.push_back({Rule::schema, fmt::format("'{}' is not an auto type", automatic.value), automatic.span});
    findings.back().suggest(automatic.value, closest(automatic.value, names_of(auto_types())));
  }
  return {"",
          types.front(),
          {.constants = read_values(document, element.child("values"),
                                    parse_basic_type(types.front()).value_or(BasicType{}), findings),
           .auto_type = automatic.value,
           .texture = document.value(element.child("texture")).value,
           .time_scale = read_values(document, element.child("time_scale"), {}, findings)},
          parse_number<size_t>(document.value(element.child("unit")).value),
          {types.begin() + 1, types.end()}};
}

class EngineReader {
 public:
  EngineReader(const Document& document, Findings& findings)
      : document_(document), root_(document.root()), findings_(findings) {}

  Engine run() && {
    read_base();
    engine_.name = std::filesystem::path(document_.file()->path()).stem();
    read_flags();
    read_text_rules();
    read_stages();
    read_names();
    return std::move(engine_);
  }

 private:
  [[nodiscard]] std::string text(pugi::xml_node parent, const char* name) const {
    return document_.value(parent.child(name)).value;
  }

  [[nodiscard]] std::vector<std::string> texts(const char* list, const char* item) const {
    std::vector<std::string> all;
    for (const pugi::xml_node element : root_.child(list).children(item)) all.push_back(document_.value(element).value);
    return all;
  }

  std::optional<Language> language_of(pugi::xml_node parent) {
    const auto [written, span] = document_.value(parent.child("glsl_version"));
    const auto language = parse_language(written);
    if (!written.empty() && !language)
      findings_.push_back({Rule::schema, fmt::format("'{}' is not a GLSL version", written), span});
    return language;
  }

  void read_base() {
    const auto [name, span] = document_.value(root_.child("base"));
    if (const Engine* base = builtin_engine(name)) {
      engine_ = *base;
      engine_.base = name;
      engine_.signs.clear();
      engine_.code_signs.clear();
    } else if (!name.empty()) {
      findings_.push_back({Rule::schema, fmt::format("there is no built-in engine '{}'", name), span});
      findings_.back().suggest(name, closest(name, builtin_engine_names()));
    }
  }

  void read_flags() {
    for (const auto& [name, flag] : {std::pair{"pragma_parameters", &engine_.pragma_parameters},
                                     {"combined_stages", &engine_.combined_stages},
                                     {"finds_version", &engine_.finds_version},
                                     {"refuses_version", &engine_.refuses_version},
                                     {"comment_defaults", &engine_.comment_defaults},
                                     {"unrolls_loops", &engine_.unrolls_loops},
                                     {"runs_in_browser", &engine_.runs_in_browser}}) {
      if (!root_.child(name).empty()) *flag = text(root_, name) == "true";
    }
    for (const auto& [name, value] : {std::pair{"mesh", &engine_.mesh}, {"presets", &engine_.preset_extension}}) {
      if (!root_.child(name).empty()) *value = text(root_, name);
    }
  }

  void read_text_rules() {
    if (const auto language = language_of(root_)) engine_.language = language;
    if (auto directive = read_include_directive(document_, root_)) engine_.include_directive = std::move(directive);
    append(engine_.include_patterns, texts("include_patterns", "pattern"));
    add_defines(engine_.placeholders, read_placeholders(document_, root_));
    for (const pugi::xml_node mode : root_.child("modes").children("mode"))
      engine_.modes.push_back({text(mode, "sign"), text(mode, "at_start") == "true", language_of(mode),
                               read_defines(document_, mode.child("defines")), read_placeholders(document_, mode)});
    for (const std::string& version : texts("es_versions", "version")) {
      const Define both = parse_define(version);
      engine_.es_versions.push_back(
          {parse_number<int>(both.name).value_or(0), parse_language(both.value).value_or(essl_100)});
    }
    std::ranges::sort(engine_.es_versions, {}, &EsVersion::least);
  }

  void read_stages() {
    for (const StageInfo& stage : all_stages) {
      const pugi::xml_node element = root_.child(stage.element.data());
      if (element.empty() && root_.child("prelude").empty()) continue;
      EngineStage* known = find_stage(engine_.stages, stage.stage);
      EngineStage& own = known != nullptr ? *known : engine_.stages.emplace_back(EngineStage{stage.stage});
      add_defines(own.defines, read_defines(document_, element.child("defines")));
      own.prelude = trim(own.prelude + "\n" + text(root_, "prelude") + "\n" + text(element, "prelude"));
      own.epilogue = trim(own.epilogue + "\n" + text(element, "epilogue"));
    }
  }

  void read_names() {
    // The first that fits counts, so its own come before those of its base.
    const std::vector<EngineUniform> inherited = std::exchange(engine_.uniforms, {});
    for (const pugi::xml_node element : root_.child("uniforms").children("uniform")) {
      const EngineUniform uniform = read_uniform(document_, element, findings_);
      const std::string names = text(element, "name");
      for (const std::string_view name : split_words(names)) engine_.uniforms.emplace_back(uniform).name = name;
    }
    append(engine_.uniforms, inherited);
    for (const pugi::xml_node element : root_.child("attributes").children("attribute"))
      engine_.attributes.push_back({text(element, "name"), text(element, "meaning")});
    if (const pugi::xml_node list = root_.child("default_outputs")) {
      engine_.default_outputs.emplace();
      for (const pugi::xml_node element : list.children("output")) {
        const auto [type, span] = document_.value(element.child("type"));
        if (!parse_basic_type(type)) findings_.push_back(unknown_type(type, span));
        engine_.default_outputs->push_back({text(element, "name"), type});
      }
    }
    for (const std::string& sign : texts("signs", "sign")) {
      const auto words = split_words(sign);
      engine_.signs.emplace_back(words.begin(), words.end());
    }
    engine_.code_signs = texts("signs", "code_sign");
  }

  const Document& document_;
  pugi::xml_node root_;
  Findings& findings_;
  Engine engine_;
};

}  // namespace

std::optional<Engine> read_engine(const FilePtr& raw, Findings& findings) {
  const size_t before = findings.size();
  const auto document = Document::load(raw, engine_xsd(), findings);
  if (!document) return std::nullopt;
  for (const auto& entry : document->faults()) append(findings, entry.second);
  if (findings.size() > before) return std::nullopt;
  Engine engine = EngineReader(*document, findings).run();
  engine.file = document->file();
  return findings.size() > before ? std::nullopt : std::optional(std::move(engine));
}

std::vector<std::string> builtin_engine_names() { return names_of(engine_files()); }

const Engine* builtin_engine(std::string_view name) {
  thread_local std::map<std::string_view, Engine> engines;
  const auto files = engine_files();
  const EmbeddedFile* file = find_named(files, name);
  if (file == nullptr) return nullptr;
  if (!engines.contains(name)) {
    // The tests hold the built-in files against the schema, which spares every run that cost.
    Findings none;
    const Document document(std::make_shared<SourceFile>(fmt::format("{}.xml", name), std::string(file->text)));
    engines[file->name] = EngineReader(document, none).run();
  }
  return &engines.at(name);
}

}  // namespace shadertool::manifest
