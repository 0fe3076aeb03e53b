#include "lsp/server.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "lsp/requests.hpp"
#include "report/formats.hpp"

namespace shadertool::lsp {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How long after an edit a request may wait for its check.
constexpr auto longest_catching_up = 2s;
constexpr auto shortest_disk_interval = 250ms;
/// In a huge tree, the interval grows so that following the disk takes only a share of a core.
constexpr int rest_per_look = 50;
constexpr auto longest_disk_interval = 2s;

bool changes_a_text(const Message& message) {
  return lists_word("textDocument/didChange textDocument/didOpen exit", message.method);
}

class Server {
 public:
  Server(workspace::Options options, int input, int output) : connection_(input, output), options_(std::move(options)) {
    options_.interruption = {input, [this] { return should_stop_work(); }};
  }

  bool run() && {
    std::deque<Message>& waiting = connection_.waiting();
    for (;;) {
      connection_.receive(time_to_wait());
      if (waiting.empty() && connection_.is_closed()) return is_shut_down_;
      if (waiting.empty()) {
        work();
        continue;
      }
      const Message message = std::move(waiting.front());
      waiting.pop_front();
      if (message.method == "exit") return is_shut_down_;
      message.id.is_null() ? take_notification(message) : take_request(message);
    }
  }

 private:
  [[nodiscard]] std::chrono::nanoseconds time_to_wait() {
    if (!session_) return 1h;
    return session_->live().has_work() ? session_->live().pause()
                                       : std::max<Clock::duration>(0s, next_look_ - Clock::now());
  }

  bool should_stop_work() {
    connection_.receive();
    if (connection_.is_closed()) return true;
    if (!is_catching_up_) return !connection_.waiting().empty() || Clock::now() > next_look_ + longest_disk_interval;
    return Clock::now() > last_edit_ + longest_catching_up ||
           std::ranges::any_of(connection_.waiting(), changes_a_text);
  }

  void work() {
    if (!session_) return;
    guarded([&] {
      if (Clock::now() >= next_look_) look_at_disk();
      if (session_->live().has_work()) session_->live().work();
    });
  }

  void look_at_disk() {
    const Clock::time_point start = Clock::now();
    // A look that throws is not made again at once.
    next_look_ = start + longest_disk_interval;
    session_->live().look_at_disk();
    const Clock::time_point end = Clock::now();
    next_look_ =
        end + std::clamp<Clock::duration>(rest_per_look * (end - start), shortest_disk_interval, longest_disk_interval);
  }

  /// For what has no request to fail.
  void guarded(const std::function<void()>& job) {
    try {
      job();
    } catch (const std::exception& failure) {
      connection_.notify("window/logMessage", [&](JsonWriter& json) {
        json.field("type", static_cast<int>(MessageType::error));
        json.field("message", printable(failure.what()));
      });
    }
  }

  void take_notification(const Message& message) {
    if (session_) guarded([&] { follow(message.method, message.params); });
  }

  void follow(const std::string& method, const JsonValue& params) {
    Documents& documents = session_->documents();
    editor::LiveCheck& live = session_->live();
    last_edit_ = method.starts_with("textDocument/") ? Clock::now() : last_edit_;
    if (method == "textDocument/didOpen") {
      const Documents::Document* document = documents.open(params);
      if (document == nullptr) return;
      const JsonValue language = params["textDocument"]["languageId"];
      session_->forget_sent(document->real_path);
      live.open(document->real_path, document->bytes(), language.is_text() && lowercase(language.text()) == "glsl");
    } else if (method == "textDocument/didChange") {
      if (const auto* document = documents.change(params)) live.edit(document->real_path, document->bytes());
    } else if (method == "textDocument/didClose") {
      if (const auto path = documents.close(params)) live.close(*path);
    } else if (method == "textDocument/didSave") {
      if (const auto* document = documents.save(params)) live.edit(document->real_path, document->bytes());
      look_at_disk();
    } else if (method == "workspace/didChangeWatchedFiles") {
      look_at_disk();
    }
  }

  void take_request(const Message& message) {
    const auto refuse = [&](ErrorCode code, std::string_view reason) { connection_.refuse(message.id, code, reason); };
    try {
      if (is_shut_down_) return refuse(ErrorCode::invalid_request, "the server is shut down");
      if (message.method == "initialize")
        return session_ ? refuse(ErrorCode::invalid_request, "the server is initialized already") : initialize(message);
      if (!session_) return refuse(ErrorCode::server_not_initialized, "'initialize' must come first");
      if (message.method == "shutdown") return shut_down(message);
      const Handler* handler = find_handler(message.method);
      if (handler == nullptr)
        return refuse(ErrorCode::method_not_found, fmt::format("there is no method '{}'", message.method));
      if (handler->wants_check) catch_up();
      connection_.reply(message.id, [&](JsonWriter& json) { handler->answer(*session_, message.params, json); });
    } catch (const JsonError& fault) {
      refuse(ErrorCode::invalid_params, fault.what());
    } catch (const std::runtime_error& failure) {
      refuse(ErrorCode::request_failed, failure.what());
    } catch (const std::exception& bug) {
      refuse(ErrorCode::internal_error, bug.what());
    }
  }

  void catch_up() {
    is_catching_up_ = true;
    while (session_->live().has_work() && !should_stop_work()) session_->live().work();
    is_catching_up_ = false;
  }

  void initialize(const Message& message) {
    session_.emplace(connection_, options_, message.params);
    last_edit_ = next_look_ = Clock::now();
    connection_.reply(message.id, [](JsonWriter& json) {
      json.object([&] {
        json.object("capabilities", [&] { write_capabilities(json); });
        json.object("serverInfo", [&] {
          json.field("name", "shadertool");
          json.field("version", report::tool_version());
        });
      });
    });
  }

  void shut_down(const Message& message) {
    session_.reset();
    is_shut_down_ = true;
    connection_.reply(message.id, [](JsonWriter& json) { json.value(std::nullopt); });
  }

  Connection connection_;
  workspace::Options options_;
  std::optional<Session> session_;
  bool is_shut_down_ = false;
  bool is_catching_up_ = false;
  Clock::time_point last_edit_;
  Clock::time_point next_look_;
};

}  // namespace

bool serve(workspace::Options options, int input, int output) {
  return Server(std::move(options), input, output).run();
}

}  // namespace shadertool::lsp
