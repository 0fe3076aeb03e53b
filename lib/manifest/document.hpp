#pragma once

#include <map>
#include <memory>
#include <pugixml.hpp>

#include "diag/finding.hpp"

namespace shadertool::manifest {

/// A well-formed XML file whose elements and values know their place.
class Document {
 public:
  /// Null, after a finding, if `raw` is not well-formed or has another root element than `xsd` wants.
  static std::unique_ptr<Document> load(const FilePtr& raw, std::string_view xsd, Findings& findings);

  /// For a file that an earlier `load` found no fault in. It leaves out libxml2, which takes most of the time.
  static std::unique_ptr<Document> load_sound(const FilePtr& raw);

  explicit Document(FilePtr file);

  [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }
  [[nodiscard]] const FilePtr& file() const { return file_; }

  /// The opening tag.
  [[nodiscard]] Span tag(pugi::xml_node element) const;
  /// The name in the closing tag. Empty if the element closes itself.
  [[nodiscard]] std::optional<Span> closing_name(pugi::xml_node element) const;
  /// The element's text without comments and padding.
  [[nodiscard]] Located<std::string> value(pugi::xml_node element) const;
  /// The value if it starts on the line of the opening tag, else that tag.
  [[nodiscard]] Span tag_or_value(pugi::xml_node element) const;

  /// The schema faults, under the child of the root that holds them. Faults of the root stand under the root.
  using Faults = std::map<pugi::xml_node, Findings>;
  [[nodiscard]] const Faults& faults() const { return faults_; }

 private:
  FilePtr file_;
  pugi::xml_document tree_;
  Faults faults_;
};

}  // namespace shadertool::manifest
