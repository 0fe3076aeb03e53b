#pragma once

#include "cache/cache.hpp"
#include "workspace/compilers.hpp"

namespace shadertool::commands {

/// Has the workers draw what the cache does not hold.
class Drawings {
 public:
  using Done = std::function<void(Drawing)>;

  /// With `remembers`, it also keeps the latest round's drawings in memory.
  Drawings(const std::optional<std::filesystem::path>& cache_dir, bool remembers);

  /// `done` is called now, or by the end of the compilers' next `wait`.
  void draw(DrawRequest request, workspace::Compilers& compilers, Done done);
  void end_round();

 private:
  /// Apart from the builds, which pictures would soon push out.
  cache::Cache cache_;
  bool remembers_;
  std::map<std::string, std::string> this_round_;
  std::map<std::string, std::string> last_round_;
};

}  // namespace shadertool::commands
