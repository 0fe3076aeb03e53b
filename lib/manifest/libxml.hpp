#pragma once

#include <libxml/parser.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

/// Glue between libxml2's C interface and the rest of this folder.
namespace shadertool::manifest {

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};

template <class Object, auto Free>
using Owned = std::unique_ptr<Object, Freeing<Free>>;

using LibxmlDocument = Owned<xmlDoc, xmlFreeDoc>;

inline std::string_view view(const xmlChar* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }
inline const xmlChar* xml_chars(const char* text) { return reinterpret_cast<const xmlChar*>(text); }

inline size_t bytes_consumed(xmlParserCtxt* parser) {
#if LIBXML_VERSION >= 21500
  unsigned long consumed = 0;
  xmlCtxtGetInputPosition(parser, 0, nullptr, nullptr, nullptr, &consumed);
  return consumed;
#else
  return static_cast<size_t>(std::max(0L, xmlByteConsumed(parser)));
#endif
}

inline std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace shadertool::manifest
