#include "workspace/options.hpp"

#include "base/format.hpp"
#include "lex/tokens.hpp"

namespace shadertool::workspace {

Define parse_define_option(const std::string& text) {
  Define define = parse_define(text);
  if (!lex::is_identifier(define.name.substr(0, define.name.find('('))) ||
      text.find_first_of("\r\n") != std::string::npos) {
    throw Refusal(fmt::format("-D takes NAME or NAME=VALUE, not '{}'", text));
  }
  return define;
}

}  // namespace shadertool::workspace
