#pragma once

#include <unordered_map>

#include "cache/bundle.hpp"
#include "protocol/protocol.hpp"
#include "workers/pool.hpp"
#include "workspace/options.hpp"

namespace shadertool::workspace {

/// The parent's side of the workers. It builds each distinct program once, and not at all if the cache has it.
class Compilers {
 public:
  using Built = std::function<void(std::shared_ptr<const BuildResult>)>;

  /// `options` and `cache` must outlive it.
  Compilers(const Options& options, cache::Cache& cache);

  /// Call it before each check. False if the driver or its settings have changed, so that no earlier verdict holds.
  bool resume();
  /// Drops the jobs that an interrupted check has left.
  void cancel();
  /// Call it after each check, to forget the builds that no program has any more.
  void tidy();
  /// Ends the workers, drops the jobs, and forgets the driver.
  void reset();

  /// Announces a batch of jobs, for the progress bar and the number of processes. `per_process` is how many of them
  /// make another process worth its start-up.
  void expect(size_t jobs, size_t per_process);
  void count_done() { ++done_; }

  /// Looks for the driver on first use. Its name is empty if there is none, or none is wanted.
  const protocol::DriverInfo& driver();

  /// Stands for a request to this tool and this driver, in a cache.
  [[nodiscard]] std::string key_of(std::string_view request) const;

  /// `built` is called now or from within a later call.
  void build(protocol::BuildRequest request, Built built);
  void submit(const protocol::Request& request, workers::Pool::Done done) {
    pool_->submit(protocol::encode(request), false, std::move(done));
  }
  void wait() { pool_->wait(); }

  /// Says that `culprit`, such as "the draw", crashed or ran into a limit. An exception is an `internal-error` instead.
  [[nodiscard]] Message describe_loss(const workers::Reply& failure, Rule rule, std::string_view culprit) const;

 private:
  struct Build {
    std::shared_ptr<const BuildResult> result;
    std::vector<Built> waiting;
  };

  void probe();
  void start(Build& build, const std::string& key, std::string request);
  void recover(Build& build, protocol::BuildRequest request, const workers::Reply& failure);
  void finish(Build& build, BuildResult result);
  void tick();
  /// "crashed (segmentation fault)", "took more than 30 s".
  [[nodiscard]] std::string describe(const workers::Reply& failure) const;
  [[nodiscard]] Message describe_lost_build(const workers::Reply& failure) const;

  const Options& options_;
  /// The binary holds glslang, so its build ID stands for both.
  std::string tool_identity_;
  std::string driver_settings_;
  std::string driver_identity_;
  cache::Cache& cache_;
  /// Only for the first check, since later ones find most builds in `builds_`.
  std::optional<cache::Bundle> bundle_;
  std::optional<protocol::DriverInfo> driver_;
  std::unordered_map<std::string, Build> builds_;
  /// The keys of those that went to a worker since the last `cancel`.
  std::vector<std::string> started_;
  size_t done_ = 0;
  size_t total_ = 0;
  std::unique_ptr<workers::Pool> pool_;
};

/// The devices that `--device` can pick, in order. One that does not start has a problem and no name.
std::vector<protocol::DriverInfo> list_devices(const std::filesystem::path& executable);

}  // namespace shadertool::workspace
