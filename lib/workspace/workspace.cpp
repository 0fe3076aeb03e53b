#include "workspace/workspace.hpp"

#include <utility>

namespace shadertool::workspace {

Check& Workspace::check() { return run(std::nullopt); }

Check& Workspace::check_unsaved(Manifest manifest) {
  forget_inputs();
  Check& result = run(std::move(manifest));
  forget_inputs();
  return result;
}

std::vector<std::string> Workspace::drop_changed_files() {
  std::vector<std::string> changed;
  files::Stamps& current = latest_->outcome().inputs;
  for (auto& [path, stamp] : current) {
    const files::Stamp now = resources_.store.view().stamp_of(path);
    if (std::exchange(stamp, now) != now) changed.push_back(path);
  }
  resources_.keep_only(current);
  return changed;
}

Check& Workspace::run(std::optional<Manifest> unsaved) {
  try {
    const std::vector<std::string> changed = latest_ ? drop_changed_files() : std::vector<std::string>{};
    const bool has_same_driver = resources_.compilers.resume();
    // The old check lives until the new one is made, so that the compilers still know its programs.
    if (!inputs_are_known_ || !has_same_driver || has_moved_folder() || !latest_->update(changed))
      latest_ = std::make_unique<Check>(resources_, resources_.options.paths, std::move(unsaved));
  } catch (...) {
    // Jobs may be under way for a check that is gone, and files may have been read that no outcome lists.
    resources_.compilers.reset();
    resources_.store.keep_only({});
    resources_.shelf.keep_only({});
    latest_.reset();
    forget_inputs();
    throw;
  }
  inputs_are_known_ = true;
  resources_.compilers.tidy();
  resources_.cache.trim();
  latest_->conclude();
  return *latest_;
}

}  // namespace shadertool::workspace
