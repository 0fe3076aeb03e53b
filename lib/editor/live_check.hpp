#pragma once

#include "editor/manifest_finder.hpp"
#include "editor/quick_compiler.hpp"

namespace shadertool::editor {

/// The shaders of one check that read a file.
struct Readers {
  /// The project's, unless the file is checked alone.
  workspace::Check& check;
  std::vector<size_t> shaders;
};

/// Keeps the findings of a project up to date with an editor's texts and with the disk. It works in short steps, so
/// that the caller can answer in between, and a newer text takes the place of an older one that is not yet checked. It
/// takes and gives real paths.
class LiveCheck {
 public:
  struct Listener {
    /// All findings of one file, each time that they may have changed.
    std::function<void(const std::filesystem::path&, const Findings&)> publish;
    /// Why it cannot do its job, or only in part. Each text comes once.
    std::function<void(const std::string&)> complain;
  };

  /// It looks for manifests below `folders`. The options' paths are further ones.
  LiveCheck(workspace::Options options, std::vector<std::filesystem::path> folders, Listener listener);

  /// `is_glsl` is the editor's own opinion.
  void open(const std::filesystem::path& path, std::string text, bool is_glsl);
  void edit(const std::filesystem::path& path, std::string text);
  void close(const std::filesystem::path& path);
  void look_at_disk();

  [[nodiscard]] bool has_work() const { return has_work_; }
  /// How long to wait for more typing before the next step, which cannot be interrupted.
  [[nodiscard]] std::chrono::nanoseconds pause() const;
  /// One step. It ends early if the options' interruption says so.
  void work();

  /// With the text as it is now. Null if it cannot be read.
  FilePtr file(const std::filesystem::path& path);
  /// Whether the editor has another text for it by now.
  bool is_outdated(const SourceFile& read);
  [[nodiscard]] bool is_glsl(const std::filesystem::path& path) const;
  /// As they were published last. Their `shaders` are the project's.
  [[nodiscard]] const Findings& findings_in(const std::filesystem::path& path) const;
  /// Its shaders are those of the manifests as they are now, though some may wait.
  workspace::Check& project();
  Readers readers_of(const std::filesystem::path& path);
  /// For a path as findings show it. The result lasts until the next step, or look at the disk.
  const std::filesystem::path& real_path(const std::string& shown);
  [[nodiscard]] workspace::Resources& resources() { return resources_; }
  [[nodiscard]] QuickCompiler& quick_compiler() { return quick_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Document {
    bool is_glsl = false;
    /// Stands for what its last glance found.
    std::string glanced;
    /// Set if no shader reads it.
    std::unique_ptr<workspace::Check> alone;
    /// The shader of the project that it is glanced at in, and the paths under which the project reads it.
    std::optional<size_t> reader;
    std::vector<std::string> names;
  };

  workspace::Options for_editing(workspace::Options options);
  std::vector<std::string> names_of(const std::filesystem::path& path);
  void notice_changes(bool only_edits);
  void restart();
  void note_reads();
  void step();
  void glance();
  void check_some_shaders();
  void check_unlisted_files();
  [[nodiscard]] bool may_be_listed(const std::filesystem::path& path);
  void finish();
  void publish();
  void complain(const std::string& text);

  Listener listener_;
  ManifestFinder finder_;
  workspace::Resources resources_;
  QuickCompiler quick_;
  std::vector<std::filesystem::path> manifests_;
  std::map<std::filesystem::path, Document> documents_;
  /// Null while it is to be made anew.
  std::unique_ptr<workspace::Check> project_;
  /// All that was read, each with the stamp that it had when last looked at.
  files::Stamps known_;
  std::unordered_map<std::string, std::filesystem::path> real_paths_;
  std::map<std::filesystem::path, Findings> published_;
  std::set<std::string> complaints_;

  /// The file that was opened or edited last, whose shaders go first.
  std::filesystem::path focus_;
  /// The stamps that edited files had before. A keystroke's glance does not wait for the project to take them in.
  std::set<files::Stamp> replaced_;
  bool has_work_ = true;
  bool needs_glance_ = false;
  /// Whether each shader of the project has been checked at least once.
  bool has_all_findings_ = false;
  /// When to publish what there is so far. Empty if there is nothing new.
  std::optional<Clock::time_point> due_;
  Clock::duration finishing_time_{};
};

}  // namespace shadertool::editor
