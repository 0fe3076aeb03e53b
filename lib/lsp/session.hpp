#pragma once

#include "editor/live_check.hpp"
#include "lsp/connection.hpp"
#include "lsp/documents.hpp"

namespace shadertool::lsp {

/// What the client says that it can show.
struct Abilities {
  bool related_information = false;
  bool markdown = false;
  bool nested_symbols = false;
};

enum class MessageType : std::uint8_t { error = 1, warning };

/// All that a request needs, from `initialize` on.
class Session {
 public:
  /// It moves the process into the client's first folder, so that findings name files as `validate` does there.
  Session(Connection& connection, workspace::Options options, const JsonValue& params);

  [[nodiscard]] const Abilities& abilities() const { return abilities_; }
  [[nodiscard]] Documents& documents() { return documents_; }
  [[nodiscard]] editor::LiveCheck& live() { return live_; }

  /// The file that the parameters name. Null if it is none that can be read.
  FilePtr file_in(const JsonValue& params);
  /// The same with the position there. Without a file if there is none.
  Span place_in(const JsonValue& params);
  std::string uri_of(const Span& span) { return documents_.uri_of(live_.real_path(span.file->path())); }

  /// These write the members of an object.
  void write_location(JsonWriter& json, const Span& span);
  void write_diagnostic(JsonWriter& json, const Finding& finding);

  /// Makes the next diagnostics of a file go out even if they are the same, since a client drops them with the file.
  void forget_sent(const std::filesystem::path& path) { sent_.erase(path); }
  void show(MessageType type, const std::string& text);

 private:
  std::vector<std::filesystem::path> enter_folders(const JsonValue& params);
  void publish(const std::filesystem::path& path, const Findings& findings);

  Connection& connection_;
  Abilities abilities_;
  Documents documents_;
  /// For each file that has diagnostics or is open, a hash of what the client was last sent.
  std::map<std::filesystem::path, std::string> sent_;
  editor::LiveCheck live_;
};

}  // namespace shadertool::lsp
