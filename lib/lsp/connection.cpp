#include "lsp/connection.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "model/limits.hpp"

namespace shadertool::lsp {
namespace {

constexpr std::string_view length_field = "content-length:";
constexpr size_t longest_header = 4096;
/// Room for the largest file, with its escapes.
constexpr size_t longest_message = 4 * limits::manifest_bytes;

std::optional<size_t> content_length(std::string_view header) {
  std::optional<size_t> length;
  for (const std::string_view line : split(header, '\n')) {
    if (lowercase(line).starts_with(length_field))
      length = parse_number<size_t>(trim(line.substr(length_field.size())));
  }
  return length <= longest_message ? length : std::nullopt;
}

bool is_same_id(const JsonValue& a, const JsonValue& b) {
  return a.is_text() ? b.is_text() && a.text() == b.text()
                     : a.is_integer() && b.is_integer() && a.integer() == b.integer();
}

std::string response(const JsonValue& id, const Connection::Writer& rest) {
  return JsonWriter::line([&](JsonWriter& json) {
    json.field("jsonrpc", "2.0");
    json.key("id");
    id.is_text() ? json.value(id.text()) : id.is_integer() ? json.value(id.integer()) : json.value(std::nullopt);
    rest(json);
  });
}

}  // namespace

void Connection::receive(std::chrono::nanoseconds time) {
  pollfd request{input_, POLLIN, 0};
  auto wait = static_cast<int>(waiting_.empty() ? std::chrono::ceil<std::chrono::milliseconds>(time).count() : 0);
  for (std::array<char, 65536> buffer; !is_closed_ && ::poll(&request, 1, wait) > 0; wait = 0) {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(input_, buffer.data(), buffer.size()));
    is_closed_ = count == 0 || (count < 0 && errno != EAGAIN);
    unread_.append(buffer.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
    while (take_frame()) {
    }
  }
}

bool Connection::take_frame() {
  if (is_lost_) {
    const size_t next = lowercase(unread_).find(length_field);
    is_lost_ = next == std::string::npos;
    unread_.erase(0, is_lost_ ? unread_.size() - std::min(unread_.size(), length_field.size()) : next);
    if (is_lost_) return false;
  }
  const std::string_view start = std::string_view(unread_).substr(0, longest_header);
  const size_t end = std::min(start.find("\r\n\r\n"), start.find("\n\n"));
  if (end == std::string_view::npos && start.size() < longest_header) return false;
  const auto length = end != std::string_view::npos ? content_length(start.substr(0, end)) : std::nullopt;
  if (!length) {
    refuse({}, ErrorCode::parse_error, "the header has no valid Content-Length");
    unread_.erase(0, 1);
    return is_lost_ = true;
  }
  const size_t body = end + (start[end] == '\r' ? 4 : 2);
  if (unread_.size() < body + *length) return false;
  take_message(std::string_view(unread_).substr(body, *length));
  unread_.erase(0, body + *length);
  return true;
}

void Connection::take_message(std::string_view body) {
  JsonValue message;
  try {
    message = JsonValue::parse(body);
  } catch (const JsonError& fault) {
    return refuse({}, ErrorCode::parse_error,
                  fmt::format("the message is not JSON, at byte {}: {}", fault.offset.value_or(0), fault.what()));
  }
  const JsonValue id = message["id"];
  if (!message.has("method") && (message.has("result") || message.has("error"))) return;
  if (!message["method"].is_text())
    return refuse(id, ErrorCode::invalid_request, "a message must be an object with a method");
  if (message.has("id") && !id.is_text() && !id.is_integer())
    return refuse(id, ErrorCode::invalid_request, "an id must be a string or an integer");
  if (const std::string method = message["method"].text(); method != "$/cancelRequest")
    return waiting_.push_back({method, id, message["params"]});
  const JsonValue cancelled = message["params"]["id"];
  if (std::erase_if(waiting_, [&](const Message& any) { return is_same_id(any.id, cancelled); }) > 0)
    refuse(cancelled, ErrorCode::request_cancelled, "cancelled");
}

void Connection::reply(const JsonValue& id, const Writer& result) {
  send(response(id, [&](JsonWriter& json) {
    json.key("result");
    result(json);
  }));
}

void Connection::refuse(const JsonValue& id, ErrorCode code, std::string_view reason) {
  send(response(id, [&](JsonWriter& json) {
    json.object("error", [&] {
      json.field("code", static_cast<int>(code));
      json.field("message", printable(reason));
    });
  }));
}

std::string Connection::notification(std::string_view method, const Writer& params) {
  return JsonWriter::line([&](JsonWriter& json) {
    json.field("jsonrpc", "2.0");
    json.field("method", method);
    json.object("params", [&] { params(json); });
  });
}

void Connection::send(std::string_view message) {
  is_closed_ |= !files::write_all(output_, fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message));
}

}  // namespace shadertool::lsp
