#include "manifest/vocabulary.hpp"

#include <pugixml.hpp>

#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool::manifest {
namespace {

void collect_children(pugi::xml_node group, bool optional, bool repeats, std::vector<Vocabulary::Child>& children) {
  for (const pugi::xml_node node : group.children()) {
    const bool node_optional = optional || node.attribute("minOccurs").as_int(1) == 0;
    const bool node_repeats = repeats || !node.attribute("maxOccurs").empty();
    if (std::string_view(node.name()) != "xs:element") {
      collect_children(node, node_optional, node_repeats, children);
    } else if (Vocabulary::Child* known = find_named(children, node.attribute("name").value())) {
      known->repeats = true;
    } else {
      children.push_back(
          {node.attribute("name").value(), node.attribute("type").value(), !node_optional, node_repeats});
    }
  }
}

}  // namespace

Vocabulary::Vocabulary(std::string_view xsd) {
  pugi::xml_document document;
  document.load_buffer(xsd.data(), xsd.size());
  const pugi::xml_node schema = document.document_element();
  const pugi::xml_node root = schema.child("xs:element");
  root_ = {root.attribute("name").value(), root.attribute("type").value()};
  for (const pugi::xml_node node : schema.children("xs:complexType")) {
    collect_children(node, false, false, types_[node.attribute("name").value()].children);
  }
  for (const pugi::xml_node node : schema.children("xs:simpleType")) {
    Type& type = types_[node.attribute("name").value()];
    type.expectation = node.child("xs:annotation").child_value("xs:documentation");
    for (const pugi::xml_node choice : node.child("xs:restriction").children("xs:enumeration")) {
      type.choices.emplace_back(choice.attribute("value").value());
    }
  }
}

const Vocabulary::Type& Vocabulary::type(const std::string& name) const {
  static const Type plain_text;
  const auto found = types_.find(name);
  return found == types_.end() ? plain_text : found->second;
}

std::vector<std::string> Vocabulary::parents_of(std::string_view element) const {
  std::vector<std::string> parents;
  const auto consider = [&](const Child& holder) {
    if (find_named(type(holder.type).children, element) != nullptr && !has(parents, holder.name))
      parents.push_back(holder.name);
  };
  consider(root_);
  for (const auto& named : types_) std::ranges::for_each(named.second.children, consider);
  return parents;
}

}  // namespace shadertool::manifest
