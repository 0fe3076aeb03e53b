#include "report/uri.hpp"

#include <libxml/uri.h>

namespace shadertool::report {

std::string uri_of(const std::string& path) {
  xmlChar* escaped =
      xmlURIEscapeStr(reinterpret_cast<const xmlChar*>(path.c_str()), reinterpret_cast<const xmlChar*>("/"));
  std::string uri = reinterpret_cast<const char*>(escaped);
  xmlFree(escaped);
  return uri;
}

}  // namespace shadertool::report
