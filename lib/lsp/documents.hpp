#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "json/reader.hpp"

namespace shadertool::lsp {

/// Empty unless it is a `file:` URI of this machine.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);

/// The texts that the client has open, and how it spells the paths of files.
class Documents {
 public:
  struct Document {
    std::string uri;
    std::filesystem::path real_path;
    std::int64_t version = 0;
    std::string text;
    /// The file's BOM. An editor hides it, and writes it again.
    std::string mark;

    /// What a save would write.
    [[nodiscard]] std::string bytes() const { return mark + text; }
  };

  /// The client may know a folder by a path through a link.
  void add_folder(const std::filesystem::path& spelt);

  /// These take the parameters of the notifications. Null for what is no file, or is not open.
  const Document* open(const JsonValue& params);
  const Document* change(const JsonValue& params);
  /// Null too if the bytes are as before.
  const Document* save(const JsonValue& params);
  /// Gives its real path.
  std::optional<std::filesystem::path> close(const JsonValue& params);

  /// Null if it is not open.
  [[nodiscard]] const Document* find(const std::filesystem::path& real_path) const;
  [[nodiscard]] std::string uri_of(const std::filesystem::path& real_path) const;

 private:
  Document* named_in(const JsonValue& params);

  /// By URI.
  std::map<std::string, Document> open_;
  /// By real path, as the client spells each.
  std::map<std::filesystem::path, std::filesystem::path> folders_;
};

}  // namespace shadertool::lsp
