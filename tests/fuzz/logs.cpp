#include "driver/log.hpp"
#include "glsl/link_log.hpp"
#include "target.hpp"

using namespace shadertool;

void exercise(std::string_view input) {
  for (const driver::LogEntry& entry : driver::parse_log(input)) require(entry.subject().size() <= entry.text.size());
  Messages messages;
  glsl::append_link_errors(input, Stage::vertex, {{.name = "a"}, {.name = "a"}}, messages);
  for (const Message& message : messages) require(message.rule == Rule::glsl_link && !message.text.empty());
}
