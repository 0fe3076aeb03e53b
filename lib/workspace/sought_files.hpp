#pragma once

#include <set>

#include "files/view.hpp"
#include "workspace/builder.hpp"

namespace shadertool::workspace {

/// The files that the shader's entry names itself.
std::vector<const FileRef*> named_files(const ShaderEntry& entry);

/// Whether one of the shader's `<source>`s takes in the file.
bool has_as_source(const Shader& shader, const std::filesystem::path& file);

/// Whether it has no `main`. A file that has one is named by the entries that read it.
bool may_be_included(std::string_view glsl);

/// The files of the command line that look for the shaders that read them.
class SoughtFiles {
 public:
  /// `view` must outlive it.
  explicit SoughtFiles(const files::View& view) : view_(view) {}

  void add(const std::filesystem::path& file) { files_.push_back({file, view_.real_path(file)}); }
  /// Whether the shader reads one of them, or has one as a source.
  bool is_for(const Shader& shader, const Survey& survey);
  /// Gives up the search for those that no shader has had so far, and that a faulty manifest with this text may be
  /// meant to read. Returns them.
  std::vector<std::filesystem::path> give_up(std::string_view manifest);
  /// Whether the file is in a shader's text, or was given up.
  [[nodiscard]] bool is_settled(const std::filesystem::path& file) const;

 private:
  struct File {
    std::filesystem::path path;
    std::filesystem::path real_path;
    bool is_settled = false;
    bool is_source = false;
  };

  const files::View& view_;
  std::vector<File> files_;
  std::unordered_map<std::string, std::filesystem::path> real_paths_;
};

}  // namespace shadertool::workspace
