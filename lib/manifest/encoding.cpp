#include "manifest/encoding.hpp"

#include <iconv.h>

#include <pugixml.hpp>

#include "base/text.hpp"
#include "manifest/libxml.hpp"

namespace shadertool::manifest {

std::string encoding_of(const std::string& bytes) {
  const xmlCharEncoding marked = xmlDetectCharEncoding(xml_chars(bytes.c_str()), static_cast<int>(bytes.size()));
  if (marked == XML_CHAR_ENCODING_UTF16LE) return "UTF-16LE";
  if (marked == XML_CHAR_ENCODING_UTF16BE) return "UTF-16BE";
  pugi::xml_document prolog;
  const std::string declaration = bytes.substr(0, bytes.starts_with("<?xml") ? bytes.find('>') + 1 : 0);
  prolog.load_string(declaration.c_str(), pugi::parse_declaration | pugi::parse_fragment);
  const std::string declared = prolog.first_child().attribute("encoding").value();
  // A declaration that can be read as ASCII is not in UTF-16, whatever it claims.
  return declared.empty() || lowercase(declared).starts_with("utf") ? "UTF-8" : declared;
}

Transcoded transcode(std::string text, const std::string& from, const std::string& to) {
  if (from == to) return {std::move(text), true};
  auto* const handle = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return {};
  const Owned<void, iconv_close> converter(handle);
  std::string output(text.size() * 4, '\0');
  char* source = text.data();
  char* target = output.data();
  size_t unread = text.size();
  size_t room = output.size();
  iconv(handle, &source, &unread, &target, &room);
  output.resize(output.size() - room);
  return {std::move(output), unread == 0};
}

}  // namespace shadertool::manifest
