#pragma once

#include "files/io.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {

/// Talks to the real `shadertool lsp` in a sandbox. It throws if the server falls silent.
class Client {
 public:
  /// Without `initializes`, it sends nothing.
  explicit Client(const Files& files, const std::string& arguments = "", bool initializes = true);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  void write(std::string_view bytes) const;
  [[nodiscard]] static std::string frame(const std::string& body);
  void notify(const std::string& method, const Json& params) const;
  /// The next message that is no notification.
  Json next_response();
  /// The whole response.
  Json ask(const std::string& method, const Json& params);
  /// Closes the server's input, and gives its exit status.
  int finish();

  [[nodiscard]] std::string uri(const std::string& name) const;
  [[nodiscard]] std::string name_of(const std::string& uri) const;
  /// As the editor has it if it is open, and else as on disk.
  [[nodiscard]] std::string text(const std::string& name) const;
  void open(const std::string& name);
  void close(const std::string& name);
  /// These open the file if need be.
  void type(const std::string& name, const std::string& text);
  void replace(const std::string& name, size_t offset, size_t length, const std::string& text);
  /// Makes the changes of a `WorkspaceEdit`.
  void apply(const Json& edit);

  /// Asks at the `^` in `marked`, which is otherwise a part of the file. Gives the whole response.
  Json ask_at(const std::string& method, const std::string& name, const std::string& marked,
              Json params = Json::object());

  /// All that is published, as "rule file:line", sorted.
  [[nodiscard]] Strings findings() const;
  /// Takes messages until that holds, or for a while. False if it never does.
  bool await(const std::function<bool()>& holds);
  /// Gives the findings once they are these, or after a while.
  Strings await(Strings wanted);

  Sandbox sandbox;
  /// By the file's name.
  std::map<std::string, Json> diagnostics;
  /// What the server has asked to show.
  std::string shown;
  pid_t process = 0;

 private:
  std::optional<Json> receive();

  files::Descriptor socket_;
  std::string unread_;
  std::map<std::string, std::string> open_;
  int count_ = 0;
};

/// For a text with LF line ends.
Json position_in(const std::string& text, size_t offset);

}  // namespace shadertool::test
