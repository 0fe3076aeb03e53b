#include "support/client.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::test {
namespace {

constexpr int longest_silence_ms = 60000;

size_t utf16_length(std::string_view text) {
  return count_code_points(text) +
         static_cast<size_t>(std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xF0; }));
}

size_t offset_in(const std::string& text, const Json& position) {
  size_t start = 0;
  for (int line = 0; line < position["line"]; ++line) start = text.find('\n', start) + 1;
  size_t end = start;
  while (utf16_length(text.substr(start, end - start)) < position["character"] || (text[end] & 0xC0) == 0x80) ++end;
  return end;
}

}  // namespace

Json position_in(const std::string& text, size_t offset) {
  const std::string before = text.substr(0, offset);
  return {{"line", std::ranges::count(before, '\n')},
          {"character", utf16_length(before.substr(before.rfind('\n') + 1))}};
}

Client::Client(const Files& files, const std::string& arguments, bool initializes) : sandbox(files) {
  std::array<int, 2> ends{};
  ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  socket_ = files::Descriptor(ends[0]);
  const files::Descriptor servers_end(ends[1]);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) ::posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  Strings words{"sh", "-c",
                fmt::format("cd '{}' && exec '{}/shadertool' lsp --cache-dir ../cache {}", sandbox.path().string(),
                            BINARY_DIR, arguments)};
  const std::array<char*, 4> command{words[0].data(), words[1].data(), words[2].data(), nullptr};
  ::posix_spawnp(&process, "sh", &actions, nullptr, command.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (!initializes) return;
  const Json abilities = Json::parse(R"({"textDocument": {"publishDiagnostics": {"relatedInformation": true},
                                                          "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})");
  ask("initialize", {{"rootUri", uri("")}, {"capabilities", abilities}});
  notify("initialized", Json::object());
}

Client::~Client() {
  // A sanitizer's finding shows as another status.
  if (process != 0) {
    EXPECT_EQ(finish(), 1);
  }
}

int Client::finish() {
  ::shutdown(socket_.get(), SHUT_WR);
  while (receive()) {
  }
  int status = 0;
  ::waitpid(std::exchange(process, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void Client::write(std::string_view bytes) const { files::write_all(socket_.get(), bytes); }

std::string Client::frame(const std::string& body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

void Client::notify(const std::string& method, const Json& params) const {
  write(frame(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump()));
}

std::optional<Json> Client::receive() {
  for (;;) {
    const size_t body = unread_.find("\r\n\r\n") + 4;
    const size_t length = body > 3 ? std::stoul(unread_.substr(unread_.find(':') + 1, body)) : SIZE_MAX / 2;
    if (unread_.size() >= body + length) {
      Json message = Json::parse(unread_.substr(body, length));
      unread_.erase(0, body + length);
      const std::string method = message.value("method", "");
      if (method.starts_with("window/")) shown += message["params"]["message"].get<std::string>() + "\n";
      if (method == "textDocument/publishDiagnostics")
        diagnostics[name_of(message["params"]["uri"])] = message["params"]["diagnostics"];
      return message;
    }
    pollfd request{socket_.get(), POLLIN, 0};
    std::array<char, 65536> buffer{};
    const ssize_t count =
        ::poll(&request, 1, longest_silence_ms) > 0 ? ::read(socket_.get(), buffer.data(), buffer.size()) : 0;
    if (count <= 0) return std::nullopt;
    unread_.append(buffer.data(), static_cast<size_t>(count));
  }
}

Json Client::next_response() {
  for (;;) {
    if (Json message = receive().value(); !message.contains("method")) return message;
  }
}

Json Client::ask(const std::string& method, const Json& params) {
  write(frame(Json{{"jsonrpc", "2.0"}, {"id", ++count_}, {"method", method}, {"params", params}}.dump()));
  Json response = next_response();
  EXPECT_EQ(response["id"], count_);
  return response;
}

std::string Client::uri(const std::string& name) const {
  return "file://" + percent_encoded(sandbox.path(name).native());
}

std::string Client::name_of(const std::string& uri) const { return percent_decoded(uri.substr(this->uri("").size())); }

std::string Client::text(const std::string& name) const {
  const auto found = open_.find(name);
  const std::string bytes = found != open_.end() ? found->second : sandbox.read(name);
  return replace_all(bytes, "\xEF\xBB\xBF", "");
}

void Client::open(const std::string& name) {
  if (!open_.try_emplace(name, text(name)).second) return;
  notify("textDocument/didOpen",
         {{"textDocument", {{"uri", uri(name)}, {"languageId", ""}, {"version", 0}, {"text", text(name)}}}});
}

void Client::close(const std::string& name) {
  open_.erase(name);
  notify("textDocument/didClose", {{"textDocument", {{"uri", uri(name)}}}});
}

void Client::type(const std::string& name, const std::string& text) {
  open(name);
  open_[name] = text;
  notify("textDocument/didChange", {{"textDocument", {{"uri", uri(name)}, {"version", ++count_}}},
                                    {"contentChanges", Json::array({{{"text", text}}})}});
}

void Client::replace(const std::string& name, size_t offset, size_t length, const std::string& text) {
  open(name);
  const Json range{{"start", position_in(open_[name], offset)}, {"end", position_in(open_[name], offset + length)}};
  open_[name].replace(offset, length, text);
  notify("textDocument/didChange", {{"textDocument", {{"uri", uri(name)}, {"version", ++count_}}},
                                    {"contentChanges", Json::array({{{"range", range}, {"text", text}}})}});
}

void Client::apply(const Json& edit) {
  for (const auto& [file, edits] : edit["changes"].items()) {
    const std::string name = name_of(file);
    for (auto one = edits.rbegin(); one != edits.rend(); ++one) {
      const size_t start = offset_in(text(name), (*one)["range"]["start"]);
      replace(name, start, offset_in(text(name), (*one)["range"]["end"]) - start, (*one)["newText"]);
    }
  }
}

Json Client::ask_at(const std::string& method, const std::string& name, const std::string& marked, Json params) {
  open(name);
  const size_t start = text(name).find(replace_all(marked, "^", ""));
  EXPECT_NE(start, std::string::npos) << marked;
  params["textDocument"] = {{"uri", uri(name)}};
  params["position"] = position_in(text(name), start + marked.find('^'));
  return ask("textDocument/" + method, params);
}

Strings Client::findings() const {
  Strings all;
  for (const auto& [name, list] : diagnostics) {
    for (const Json& one : list)
      all.push_back(
          fmt::format("{} {}:{}", one["code"].get<std::string>(), name, one["range"]["start"]["line"].get<int>() + 1));
  }
  std::ranges::sort(all);
  return all;
}

bool Client::await(const std::function<bool()>& holds) {
  while (!holds()) {
    if (!receive()) return false;
  }
  return true;
}

Strings Client::await(Strings wanted) {
  std::ranges::sort(wanted);
  await([&] { return findings() == wanted; });
  return findings();
}

}  // namespace shadertool::test
