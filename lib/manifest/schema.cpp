#include "manifest/schema.hpp"

#include <libxml/xmlschemas.h>
#include <libxml/xmlschemastypes.h>

#include <mutex>
#include <set>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "manifest/vocabulary.hpp"

namespace shadertool::manifest {
namespace {

struct Violation {
  const xmlNode* node;
  int code;
  std::string message;
};

xmlSchema* compiled(std::string_view xsd) {
  // libxml2 would make its built-in types on first use, without a lock.
  static std::once_flag has_types;
  std::call_once(has_types, xmlSchemaInitTypes);
  thread_local std::map<const char*, Owned<xmlSchema, xmlSchemaFree>> schemas;
  auto& schema = schemas[xsd.data()];
  if (!schema) {
    const Owned<xmlSchemaParserCtxt, xmlSchemaFreeParserCtxt> parser(
        xmlSchemaNewMemParserCtxt(xsd.data(), static_cast<int>(xsd.size())));
    schema.reset(xmlSchemaParse(parser.get()));
    if (!schema) throw std::logic_error("the built-in schema does not compile");
  }
  return schema.get();
}

std::vector<Violation> validate(xmlDoc& tree, std::string_view xsd) {
  std::vector<Violation> violations;
  const Owned<xmlSchemaValidCtxt, xmlSchemaFreeValidCtxt> validator(xmlSchemaNewValidCtxt(compiled(xsd)));
  const auto collect = [](void* list, auto* error) {
    static_cast<std::vector<Violation>*>(list)->push_back(
        {static_cast<const xmlNode*>(error->node), error->code, std::string(trim(text_or_empty(error->message)))});
  };
  xmlSchemaSetValidStructuredErrors(validator.get(), collect, &violations);
  if (xmlSchemaValidateDoc(validator.get(), &tree) < 0) throw std::runtime_error("the schema validator failed");
  return violations;
}

/// The validator skips all that follows an unexpected element. So this first reports and mends the structure, and then
/// has the validator judge the values of the whole file.
class Explainer {
 public:
  Explainer(const Document& document, std::string_view xsd) : document_(document), xsd_(xsd), vocabulary_(xsd) {}

  SchemaFaults explain(xmlDoc& tree) {
    xmlNode* root = xmlDocGetRootElement(&tree);
    const std::string& wanted = vocabulary_.root().name;
    if (view(root->name) != wanted || root->ns != nullptr) {
      report(document_.root(), view(root->name) == wanted
                                   ? fmt::format("<{}> may not be in a namespace; remove its xmlns attribute", wanted)
                                   : fmt::format("the root element is <{}>, not <{}>; is this another tool's file?",
                                                 view(root->name), wanted));
      return {std::move(faults_), true};
    }
    mend(root, document_.root(), vocabulary_.root().type);
    for (const Violation& violation : validate(tree, xsd_)) explain(violation);
    return {std::move(faults_)};
  }

 private:
  struct Element {
    pugi::xml_node twin;
    std::string type;
    /// Whether a fault of its content is already told.
    bool told = false;
  };

  Finding& report(pugi::xml_node element, std::string message, std::optional<Span> span = {}) {
    pugi::xml_node entry = element;
    while (entry != document_.root() && entry.parent() != document_.root() && !entry.empty()) entry = entry.parent();
    return faults_[entry].emplace_back(
        Finding{Rule::schema, std::move(message), span ? *span : document_.tag(element)});
  }

  /// What `child` is, or is taken for. Null if it has to go.
  const Vocabulary::Child* identify(pugi::xml_node child, const Vocabulary::Type& parent) {
    const std::string name = child.name();
    if (const auto* known = find_named(parent.children, name)) return known;
    if (auto homes = vocabulary_.parents_of(name); !homes.empty()) {
      for (std::string& home : homes) home = fmt::format("<{}>", home);
      report(child, fmt::format("<{}> cannot stand in <{}>{}", name, child.parent().name(),
                                homes.size() <= 2 ? "; it belongs in " + listed(homes, "or") : ""));
      return nullptr;
    }
    const auto guess = closest(name, names_of(parent.children));
    Finding& finding = report(child, fmt::format("unknown element <{}> in <{}>", name, child.parent().name()));
    if (!guess) return nullptr;
    finding.message += fmt::format("; did you mean <{}>?", *guess);
    finding.offer(name, *guess);
    if (const auto closing = document_.closing_name(child); closing && finding.fix) finding.fix->twins = {*closing};
    return find_named(parent.children, *guess);
  }

  void mend(xmlNode* node, pugi::xml_node twin, const std::string& type_name) {
    const Vocabulary::Type& type = vocabulary_.type(type_name);
    Element& element = elements_[node] = {twin, type_name};
    std::set<std::string> seen;
    xmlNode* next = xmlFirstElementChild(node);
    for (const pugi::xml_node child_twin : twin.children()) {
      if (child_twin.type() != pugi::node_element || next == nullptr) continue;
      xmlNode* child = std::exchange(next, xmlNextElementSibling(next));
      const Vocabulary::Child* kind = identify(child_twin, type);
      element.told |= kind == nullptr;
      if (kind != nullptr && is_in_order(*kind, child_twin, seen)) {
        seen.insert(kind->name);
        xmlNodeSetName(child, xml_chars(kind->name.c_str()));
        if (child->ns != nullptr) report(child_twin, fmt::format("<{}> may not be in a namespace", kind->name));
        xmlSetNs(child, nullptr);
        mend(child, child_twin, kind->type);
      } else {
        xmlUnlinkNode(child);
        xmlFreeNode(child);
      }
    }
    std::vector<std::string> missing;
    for (const Vocabulary::Child& child : type.children) {
      // One that is given as an attribute is told as that.
      element.told |= !twin.attribute(child.name.c_str()).empty();
      if (child.required && !seen.contains(child.name)) missing.push_back(fmt::format("<{}>", child.name));
    }
    if (missing.empty() || std::exchange(element.told, true)) return;
    report(twin, fmt::format("<{}> lacks {}", twin.name(), listed(missing, "and")));
  }

  bool is_in_order(const Vocabulary::Child& kind, pugi::xml_node child, const std::set<std::string>& seen) {
    if (!kind.repeats && seen.contains(kind.name)) {
      report(child, fmt::format("<{}> may hold only one <{}>", child.parent().name(), kind.name));
      return false;
    }
    if (kind.name == "defaults" && !seen.empty()) {
      report(child, "<defaults> must come before the first <shader>");
      return false;
    }
    return true;
  }

  void explain(const Violation& violation) {
    const bool on_attribute = violation.node != nullptr && violation.node->type == XML_ATTRIBUTE_NODE;
    const auto found = elements_.find(on_attribute ? violation.node->parent : violation.node);
    if (found == elements_.end()) {
      report(document_.root(), violation.message);
      return;
    }
    Element& element = found->second;
    const std::string_view name = element.twin.name();
    // The validator writes "Element 'shader', attribute 'id': ...".
    if (const auto quoted = split(violation.message, '\''); quoted.size() > 3 && quoted[2] == ", attribute ") {
      const bool is_child = find_named(vocabulary_.type(element.type).children, quoted[3]) != nullptr;
      report(element.twin, fmt::format("<{}> takes no attribute '{}'{}", name, quoted[3],
                                       is_child ? fmt::format("; write it as an element, <{}>", quoted[3]) : ""));
      return;
    }
    if (std::exchange(element.told, true)) return;

    const Vocabulary::Type& type = vocabulary_.type(element.type);
    const std::string value = document_.value(element.twin).value;
    const Span span = document_.tag_or_value(element.twin);
    if (violation.code == XML_SCHEMAV_CVC_COMPLEX_TYPE_2_3) {
      report(element.twin, fmt::format("<{}> holds elements, not text", name), document_.value(element.twin).span);
    } else if (value.empty()) {
      report(element.twin, fmt::format("<{}> is empty", name));
    } else if (!type.expectation.empty()) {
      add_hint(report(element.twin, fmt::format("'{}' is not {}", value, type.expectation), span), value, type);
    } else {
      report(element.twin, violation.message);
    }
  }

  static void add_hint(Finding& finding, const std::string& value, const Vocabulary::Type& type) {
    if (has(type.choices, "vec4") && contains(value, "[")) {
      finding.message += "; give the element's type, without the array size";
      return;
    }
    const std::string from_hlsl =
        replace_all(replace_all(value, "float", contains(value, "x") ? "mat" : "vec"), "4x4", "4");
    finding.suggest(value, has(type.choices, from_hlsl) ? from_hlsl : closest(value, type.choices));
  }

  const Document& document_;
  std::string_view xsd_;
  Vocabulary vocabulary_;
  std::unordered_map<const xmlNode*, Element> elements_;
  Document::Faults faults_;
};

}  // namespace

SchemaFaults check_schema(xmlDoc& tree, const Document& document, std::string_view xsd) {
  const std::vector<Violation> violations = validate(tree, xsd);
  if (violations.empty()) return {};
  SchemaFaults faults = Explainer(document, xsd).explain(tree);
  if (faults.by_entry.empty()) {  // A refusal stands even if there are no plainer words for it.
    faults.by_entry[document.root()].push_back(
        {Rule::schema, violations.front().message, document.tag(document.root())});
  }
  return faults;
}

}  // namespace shadertool::manifest
