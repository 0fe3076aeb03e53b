#include "host/scripts.hpp"

#include "base/text.hpp"

namespace shadertool::host {
namespace {

constexpr std::string_view html_space = " \t\r\n\f";

/// `lower` is `tag` in lower case. Empty if there is no such attribute.
std::string_view attribute_value(std::string_view tag, std::string_view lower, std::string_view name) {
  for (size_t at = lower.find(name); at != std::string_view::npos; at = lower.find(name, at + 1)) {
    const std::string_view rest = trim(tag.substr(at + name.size()));
    if (!contains(html_space, tag.substr(at - 1, 1)) || !rest.starts_with('=')) continue;
    const std::string_view value = trim(rest.substr(1));
    if (!value.starts_with('"') && !value.starts_with('\'')) return value.substr(0, value.find_first_of(html_space));
    return value.substr(1, value.find(value.front(), 1) - 1);
  }
  return "";
}

}  // namespace

std::vector<Script> find_scripts(std::string_view html) {
  const std::string lowered = lowercase(html);
  const std::string_view lower = lowered;
  std::vector<Script> scripts;
  for (size_t at = lower.find('<'); at < lower.size(); at = lower.find('<', at + 1)) {
    if (lower.substr(at).starts_with("<!--")) at = std::min(lower.find("-->", at), lower.size());
    if (!lower.substr(at).starts_with("<script")) continue;
    const size_t tag_end = lower.find('>', at);
    if (tag_end == std::string_view::npos) break;
    const std::string_view tag = html.substr(at, tag_end - at);
    const std::string_view type = attribute_value(tag, lower.substr(at, tag.size()), "type");
    const std::string_view id = attribute_value(tag, lower.substr(at, tag.size()), "id");
    const bool is_code = type.empty() || has_part(type, "javascript ecmascript typescript module babel json");
    at = std::min(lower.find("</script", tag_end), lower.size());
    scripts.push_back({id, is_code && !has_part(type, "shader"), tag_end + 1, at});
  }
  return scripts;
}

}  // namespace shadertool::host
