#pragma once

#include "workspace/check.hpp"

namespace shadertool::workspace {

/// What every command stands on. It owns the workers, the user's files and all that was derived from them, and can be
/// brought up to date any number of times. It holds only what its latest check uses.
class Workspace {
 public:
  explicit Workspace(Options options) : resources_(std::move(options)) {}

  /// Checks the files as they are now: at first all, and from then on what has changed. The result is concluded, and
  /// lasts until the next call. Throws `Refusal` if it cannot; a later call may then succeed.
  Check& check();

  /// Checks `manifest` as if it were saved under the options' one path.
  Check& check_unsaved(Manifest manifest);

  /// Makes the next check look for the manifests again.
  void forget_inputs() { inputs_are_known_ = false; }

  /// Whether a folder on the way to one of the latest check's files leads elsewhere by now.
  [[nodiscard]] bool has_moved_folder() const { return latest_ && latest_->inputs().has_moved_folder(); }

  /// For reads of the command's own, so that they and the checks see one text.
  [[nodiscard]] files::Store& store() { return resources_.store; }
  [[nodiscard]] SourceShelf& shelf() { return resources_.shelf; }

 private:
  /// The paths of the latest check that have changed since. Their text is forgotten.
  std::vector<std::string> drop_changed_files();
  Check& run(std::optional<Manifest> unsaved);

  Resources resources_;
  std::unique_ptr<Check> latest_;
  bool inputs_are_known_ = false;
};

}  // namespace shadertool::workspace
