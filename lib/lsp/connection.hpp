#pragma once

#include <chrono>
#include <deque>

#include "json/reader.hpp"
#include "json/writer.hpp"

/// The Language Server Protocol, as a thin layer over `editor`.
namespace shadertool::lsp {

enum class ErrorCode : std::int32_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  server_not_initialized = -32002,
  request_cancelled = -32800,
  request_failed = -32803,
};

/// A request or a notification.
struct Message {
  std::string method;
  /// Null in a notification.
  JsonValue id;
  JsonValue params;
};

/// JSON-RPC over two descriptors. It answers by itself what is no valid message, and the requests that are cancelled
/// while they wait.
class Connection {
 public:
  using Writer = std::function<void(JsonWriter&)>;

  Connection(int input, int output) : input_(input), output_(output) {}

  /// Takes in what has arrived. If no message waits, it first waits up to `time` for more bytes.
  void receive(std::chrono::nanoseconds time = {});
  [[nodiscard]] std::deque<Message>& waiting() { return waiting_; }
  /// Whether the client has gone. Messages may still wait.
  [[nodiscard]] bool is_closed() const { return is_closed_; }

  /// `result` writes one value, and `params` the members of an object.
  void reply(const JsonValue& id, const Writer& result);
  void refuse(const JsonValue& id, ErrorCode code, std::string_view reason);
  void notify(std::string_view method, const Writer& params) { send(notification(method, params)); }
  [[nodiscard]] static std::string notification(std::string_view method, const Writer& params);
  void send(std::string_view message);

 private:
  /// False if it needs more bytes.
  bool take_frame();
  void take_message(std::string_view body);

  int input_;
  int output_;
  std::string unread_;
  /// Whether a bad header has left it looking for the next one.
  bool is_lost_ = false;
  bool is_closed_ = false;
  std::deque<Message> waiting_;
};

}  // namespace shadertool::lsp
