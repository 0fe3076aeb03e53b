#include "manifest/preview_reader.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "manifest/settings_reader.hpp"
#include "manifest/values.hpp"

namespace shadertool::manifest {
namespace {

std::optional<double> read_number(const Document& document, pugi::xml_node element) {
  const auto values = parse_values(document.value(element).value, {Scalar::float64}).values;
  return values.empty() ? std::nullopt : std::optional(values.front());
}

PreviewImage read_image(const Document& document, pugi::xml_node element, bool is_default) {
  const auto [name, span] = document.value(element.child("name"));
  PreviewImage image{.name = name,
                     .span = span,
                     .output = document.value(element.child("output")),
                     .picture = document.value(element.child("picture")).value,
                     .is_default = is_default};
  if (const pugi::xml_node file = element.child("file_name")) image.file = read_file_ref(document, file);
  if (const pugi::xml_node shader = element.child("shader")) image.shader = document.value(shader);
  return image;
}

/// Empty if nothing is wrong.
std::string fault_of_image(pugi::xml_node image) {
  const auto holds = [&](const char* child) { return !image.child(child).empty(); };
  const auto sources = std::ranges::count_if(std::array{"file_name", "picture", "shader"}, holds);
  if (sources == 0) return "<image> lacks <file_name>, <picture> or <shader>";
  if (sources > 1) return "<image> may hold only one of <file_name>, <picture> and <shader>";
  return holds("output") && !holds("shader") ? "<output> needs a <shader> beside it" : "";
}

}  // namespace

Preview read_preview(const Document& document, pugi::xml_node element) {
  Preview preview;
  if (const pugi::xml_node mesh = element.child("mesh")) preview.mesh = read_name_or_file(document, mesh, ".obj");
  preview.scale = read_number(document, element.child("scale"));
  preview.zoom = read_number(document, element.child("zoom"));
  preview.time = read_number(document, element.child("time"));
  preview.background = parse_values(document.value(element.child("background")).value, {Scalar::float32, 3}).values;
  preview.alpha = parse_alpha_use(document.value(element.child("alpha")).value);
  const bool is_default = std::string_view(element.parent().name()) == "defaults";
  for (const pugi::xml_node list : element.children("images")) {
    for (const pugi::xml_node image : list.children("image")) {
      if (fault_of_image(image).empty()) preview.images.push_back(read_image(document, image, is_default));
    }
  }
  for (const pugi::xml_node set : element.children("set")) {
    const auto [text, span] = document.value(set);
    Placeholder both = parse_placeholder(text);
    preview.values.push_back({std::move(both.name), std::move(both.value), span, is_default});
  }
  return preview;
}

Findings check_preview(const Document& document, pugi::xml_node element) {
  Findings findings;
  for (const pugi::xml_node child : element.children()) {
    if (lists_word("mesh scale zoom time background alpha", child.name()) && child != element.child(child.name()))
      findings.push_back(
          {Rule::schema, fmt::format("<preview> may hold only one <{}>", child.name()), document.tag(child)});
    for (const pugi::xml_node image : child.children("image")) {
      if (std::string fault = fault_of_image(image); !fault.empty())
        findings.push_back({Rule::schema, std::move(fault), document.tag(image)});
    }
  }
  return findings;
}

}  // namespace shadertool::manifest
