#pragma once

#include "manifest/document.hpp"
#include "model/manifest.hpp"

namespace shadertool::manifest {

/// The settings of `<defaults>` or a `<shader>`. Leaves out values that break the schema.
Settings read_settings(const Document& document, pugi::xml_node parent);

/// For a value that is either a built-in name or a file with the given extension.
FileRef read_name_or_file(const Document& document, pugi::xml_node element, std::string_view extension);

/// The path that `element` holds, resolved against the document's folder.
FileRef read_file_ref(const Document& document, pugi::xml_node element);

/// These two read a child of `parent`.
std::optional<std::string> read_include_directive(const Document& document, pugi::xml_node parent);
std::vector<Placeholder> read_placeholders(const Document& document, pugi::xml_node parent);

std::vector<Define> read_defines(const Document& document, pugi::xml_node list);

}  // namespace shadertool::manifest
