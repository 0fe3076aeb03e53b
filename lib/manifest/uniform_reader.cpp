#include "manifest/uniform_reader.hpp"

#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "manifest/values.hpp"
#include "model/auto_type.hpp"

namespace shadertool::manifest {
namespace {

std::optional<size_t> read_count(const Document& document, pugi::xml_node element) {
  const auto values = parse_values(document.value(element).value, {Scalar::int32}).values;
  return values.empty() ? std::nullopt : std::optional(static_cast<size_t>(values.front()));
}

void read_constant(const Document& document, pugi::xml_node element, UniformEntry& entry, Findings& findings) {
  const pugi::xml_node values = element.child("values");
  if (entry.type.value == any_sampler || entry.type.value == any_type) {
    findings.push_back({Rule::uniform_values,
                        fmt::format("only a <runtime_uniform> may have the type '{}'", entry.type.value),
                        entry.type.span});
    return;
  }
  const BasicType type = parse_basic_type(entry.type.value).value_or(BasicType{});
  ParsedValues parsed = parse_values(document.value(values).value, type);
  if (!parsed.problem.empty()) {
    findings.push_back({Rule::uniform_values,
                        fmt::format("{} '{}': {}", entry.type.value, entry.name.value, parsed.problem),
                        document.tag_or_value(values)});
    return;
  }
  entry.elements = parsed.values.size() / type.components();
  entry.value.constants = std::move(parsed.values);
}

/// Empty if the entry has exactly the parameter that its type needs.
std::string parameter_problem(const AutoType& type, pugi::xml_node element) {
  constexpr std::array<std::pair<AutoParameter, const char*>, 3> parameters{
      {{AutoParameter::index, "index"}, {AutoParameter::size, "size"}, {AutoParameter::texture, "texture"}}};
  std::vector<std::string> problems;
  for (const auto& [parameter, name] : parameters) {
    const bool needed = type.parameter == parameter;
    if (needed == element.child(name).empty())
      problems.push_back(fmt::format("{} <{}>", needed ? "needs" : "takes no", name));
  }
  if (problems.empty()) return "";
  return fmt::format("auto type '{}' {}", type.name, listed(problems, "and"));
}

void read_automatic(const Document& document, pugi::xml_node element, UniformEntry& entry, Findings& findings) {
  const AutoType& type = *find_auto_type(entry.type.value);
  entry.source = UniformSource::automatic;
  entry.type.value = type.glsl_type;
  entry.value.auto_type = type.name;
  if (std::string problem = parameter_problem(type, element); !problem.empty()) {
    findings.push_back({Rule::auto_parameter, std::move(problem), entry.span});
    if (type.parameter == AutoParameter::index && !element.child("size").empty()) {
      const std::string array = fmt::format("{}_array", type.name);
      findings.back().message += fmt::format("; did you mean '{}'?", array);
      findings.back().fix = {entry.type.span, array};
    }
    return;
  }
  entry.elements = read_count(document, element.child("size")).value_or(type.elements);
  entry.value.index = read_count(document, element.child("index")).value_or(0);
  entry.value.texture = document.value(element.child("texture")).value;
}

/// The `<auto>` of a runtime uniform, which says what the application sets it to.
void read_meaning(const Document& document, pugi::xml_node element, UniformEntry& entry, Findings& findings) {
  const auto [name, span] = document.value(element);
  const AutoType* type = find_auto_type(name);
  if (type == nullptr) return;
  const bool is_opaque =
      entry.type.value == any_sampler || parse_basic_type(entry.type.value).value_or(BasicType{}).is_unit();
  if (type->glsl_type.empty() == is_opaque) {
    entry.value.auto_type = name;
  } else {
    findings.push_back(
        {Rule::auto_parameter, fmt::format("a {} cannot hold the auto type '{}'", entry.type.value, name), span});
  }
}

}  // namespace

std::vector<UniformEntry> read_uniforms(const Document& document, pugi::xml_node list, Findings& findings) {
  std::vector<UniformEntry> entries;
  std::unordered_map<std::string, Span> first_of;
  for (const pugi::xml_node element : list.children()) {
    if (element.type() != pugi::node_element) continue;
    const pugi::xml_node type = element.child("type");
    UniformEntry entry{.span = document.tag(element),
                       .name = document.value(element.child("name")),
                       .type = {canonical_type_name(document.value(type).value), document.tag_or_value(type)}};
    const std::string_view kind = element.name();
    if (kind == "uniform") {
      read_constant(document, element, entry, findings);
    } else if (kind == "auto_uniform") {
      read_automatic(document, element, entry, findings);
    } else {
      entry.source = UniformSource::runtime;
      entry.elements = read_count(document, element.child("size"));
      entry.value.texture = document.value(element.child("texture")).value;
      read_meaning(document, element.child("auto"), entry, findings);
    }

    if (const auto [first, is_new] = first_of.try_emplace(entry.name.value, entry.name.span); is_new) {
      entries.push_back(std::move(entry));
    } else {
      findings.push_back({Rule::duplicate_uniform,
                          fmt::format("'{}' is listed twice", entry.name.value),
                          entry.name.span,
                          {{"first listed here", first->second}}});
    }
  }
  return entries;
}

}  // namespace shadertool::manifest
