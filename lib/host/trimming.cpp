#include "host/trimming.hpp"

#include "base/text.hpp"

namespace shadertool::host {

MappedText without_leading_space(const MappedText& text) {
  MappedText rest;
  rest.append(text, text.text().find_first_not_of(" \t\r\n"));
  return rest;
}

MappedText without_margins(const MappedText& text) {
  MappedText rest;
  size_t begin = 0;
  for (const std::string_view line : split(text.text(), '\n')) {
    rest.append(text, begin + (trim(line).starts_with('|') ? line.find('|') + 1 : 0), begin + line.size() + 1);
    begin += line.size() + 1;
  }
  return without_leading_space(rest);
}

}  // namespace shadertool::host
