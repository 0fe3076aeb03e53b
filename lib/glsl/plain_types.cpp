#include "glsl/plain_types.hpp"

#include <functional>
#include <regex>

#include "base/text.hpp"
#include "model/basic_type.hpp"

namespace shadertool::glsl {
namespace {

std::string rewrite(const std::string& text, const std::regex& pattern,
                    const std::function<std::string(const std::smatch&)>& with) {
  std::string result;
  auto copied = text.begin();
  for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match) {
    result.append(copied, (*match)[0].first).append(with(*match));
    copied = (*match)[0].second;
  }
  return result.append(copied, text.end());
}

std::string shaped(const std::string& scalar, const std::string& rows, const std::string& columns) {
  BasicType type = parse_basic_type(scalar).value_or(BasicType{});
  type.rows = parse_number<size_t>(rows).value_or(1);
  type.columns = parse_number<size_t>(columns).value_or(1);
  return shadertool::type_name(type);
}

}  // namespace

std::string plain_types(std::string_view text) {
  if (!contains(text, " ")) return std::string(text);
  static const std::regex qualifiers(
      R"((^|'|\{|, |type ) ?(layout\([^)]*\))?( ?\b(temp|global|const( \(read only\))?|uniform|buffer|in|out|inout|smooth|flat|invariant|centroid|highp|mediump|lowp|gl_\w+|fragColor)\b)+ +)");
  static const std::regex vector(R"((\d)-component vector of (float|double|int|uint|bool)( [A-Z]\w+)?)");
  static const std::regex matrix(R"((\d)X(\d) matrix of (float|double))");
  static const std::regex array(R"((\d+)-element array of (?:(?:highp|mediump|lowp) )?(\w+))");
  std::string result = std::regex_replace(std::string(text), qualifiers, "$1");
  result = rewrite(result, vector, [](const std::smatch& m) { return shaped(m[2], m[1], "1"); });
  result = rewrite(result, matrix, [](const std::smatch& m) { return shaped(m[3], m[2], m[1]); });
  return std::regex_replace(result, array, "$2[$1]");
}

}  // namespace shadertool::glsl
