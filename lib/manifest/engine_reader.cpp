#include "manifest/engine_reader.hpp"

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

EngineUniform read_uniform(const Document& document, pugi::xml_node element, Findings& findings) {
  const auto type = document.value(element.child("type"));
  const auto automatic = document.value(element.child("auto"));
  const auto shape = parse_basic_type(canonical_type_name(type.value));
  if (!shape) findings.push_back({Rule::schema, fmt::format("'{}' is not a GLSL type", type.value), type.span});
  if (!automatic.value.empty() && find_auto_type(automatic.value) == nullptr) {
    findings.push_back({Rule::schema, fmt::format("'{}' is not an auto type", automatic.value), automatic.span});
    findings.back().suggest(automatic.value, closest(automatic.value, names_of(auto_types())));
  }
  return {document.value(element.child("name")).value,
          canonical_type_name(type.value),
          {.constants = read_values(document, element.child("values"), shape.value_or(BasicType{}), findings),
           .auto_type = automatic.value,
           .texture = document.value(element.child("texture")).value,
           .time_scale = read_values(document, element.child("time_scale"), {}, findings)}};
}

Engine read_root(const Document& document, Findings& findings) {
  const pugi::xml_node root = document.root();
  const auto text = [&](pugi::xml_node parent, const char* name) { return document.value(parent.child(name)).value; };
  Engine engine{.name = std::filesystem::path(document.file()->path()).stem(),
                .language = parse_language(text(root, "glsl_version")),
                .mesh = text(root, "mesh"),
                .pragma_parameters = text(root, "pragma_parameters") == "true",
                .combined_stages = text(root, "combined_stages") == "true"};
  if (const auto version = document.value(root.child("glsl_version")); !version.value.empty() && !engine.language) {
    findings.push_back({Rule::schema, fmt::format("'{}' is not a GLSL version", version.value), version.span});
  }
  for (const StageInfo& stage : all_stages) {
    if (const pugi::xml_node element = root.child(stage.element.data())) {
      engine.stages.push_back({stage.stage, read_defines(document, element.child("defines")), text(element, "prelude"),
                               text(element, "epilogue")});
    }
  }
  for (const pugi::xml_node element : root.child("uniforms").children("uniform")) {
    engine.uniforms.emplace_back(read_uniform(document, element, findings)).unit =
        parse_number<size_t>(text(element, "unit"));
  }
  for (const pugi::xml_node element : root.child("attributes").children("attribute")) {
    engine.attributes.push_back({text(element, "name"), text(element, "meaning")});
  }
  for (const pugi::xml_node element : root.child("signs").children("sign")) {
    const std::string sign = document.value(element).value;
    const auto words = split_words(sign);
    engine.signs.emplace_back(words.begin(), words.end());
  }
  return engine;
}

}  // namespace

std::optional<Engine> read_engine(const FilePtr& raw, Findings& findings) {
  const size_t before = findings.size();
  const auto document = Document::load(raw, engine_xsd(), findings);
  if (!document) return std::nullopt;
  for (const auto& entry : document->faults()) append(findings, entry.second);
  if (findings.size() > before) return std::nullopt;
  Engine engine = read_root(*document, findings);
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
    engines[file->name] =
        read_root(Document(std::make_shared<SourceFile>(fmt::format("{}.xml", name), std::string(file->text))), none);
  }
  return &engines.at(name);
}

}  // namespace shadertool::manifest
