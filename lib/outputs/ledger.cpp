#include "outputs/ledger.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::outputs {
namespace {

constexpr int format_version = 1;

bool is_plain_name(const std::string& name) {
  return !name.empty() && !name.starts_with('.') && name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
}

}  // namespace

std::optional<Ledger> read_ledger(std::string_view text) {
  pugi::xml_document document;
  const bool is_xml = document.load_buffer(text.data(), text.size());
  const pugi::xml_node root = document.child("shadertool_outputs");
  if (!is_xml || root.attribute("format").as_int() != format_version) return std::nullopt;
  Ledger ledger;
  bool is_sound = true;
  const auto name_of = [&](const pugi::xml_node& file) {
    std::string name = file.attribute("name").value();
    is_sound &= is_plain_name(name);
    return name;
  };
  for (const pugi::xml_node& file : root.children("file")) {
    for (const std::string_view hash : split_words(file.attribute("hash").value()))
      ledger.hashes[name_of(file)].emplace(hash);
  }
  for (const pugi::xml_node& element : root.children("item")) {
    const auto value = [&](const char* name) { return element.attribute(name).value(); };
    Item& item = ledger.items.emplace_back(Item{value("kind"), value("stem"), value("source"), value("shader"),
                                                element.attribute("position").as_ullong()});
    item.entry = element.child_value("entry");
    for (const pugi::xml_node& file : element.children("file")) item.files.insert(name_of(file));
  }
  return is_sound ? std::optional(std::move(ledger)) : std::nullopt;
}

std::string write_ledger(const Ledger& ledger) {
  pugi::xml_document document;
  document.append_child(pugi::node_comment)
      .set_value(" What shadertool wrote in this folder. It replaces and deletes nothing else. ");
  pugi::xml_node root = document.append_child("shadertool_outputs");
  root.append_attribute("format") = format_version;
  for (const auto& [name, hashes] : ledger.hashes) {
    pugi::xml_node file = root.append_child("file");
    file.append_attribute("name") = name.c_str();
    file.append_attribute("hash") = fmt::to_string(fmt::join(hashes, " ")).c_str();
  }
  for (const Item& item : ledger.items) {
    pugi::xml_node element = root.append_child("item");
    element.append_attribute("kind") = item.kind.c_str();
    element.append_attribute("stem") = item.stem.c_str();
    element.append_attribute("source") = item.source.c_str();
    element.append_attribute("shader") = item.shader.c_str();
    element.append_attribute("position") = item.position;
    for (const std::string& name : item.files) element.append_child("file").append_attribute("name") = name.c_str();
    if (!item.entry.empty()) element.append_child("entry").text() = item.entry.c_str();
  }
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace shadertool::outputs
