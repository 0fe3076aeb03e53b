#pragma once

#include <functional>
#include <future>

#include "cache/cache.hpp"
#include "verdict/verdict.hpp"

namespace shadertool::workspace {

/// Looks builds up in the cache, a batch at a time on another thread, while the caller assembles the next programs.
class CacheLookups {
 public:
  struct Query {
    std::string key;
    /// Is handed back, for a worker to build if the cache has nothing.
    std::string request;
  };
  using Answer = std::function<void(Query query, std::optional<BuildResult> cached)>;

  /// `cache` must outlive it. `answer` is called on the caller's thread, in the order of the queries.
  CacheLookups(const cache::Cache& cache, Answer answer) : cache_(cache), answer_(std::move(answer)) {}

  void ask(Query query);
  /// Returns when all are answered.
  void finish();

 private:
  using Answers = std::vector<std::pair<Query, std::optional<BuildResult>>>;

  [[nodiscard]] Answers look_up(std::vector<Query> queries) const;
  void deliver(Answers answers) const;

  const cache::Cache& cache_;
  Answer answer_;
  std::vector<Query> gathered_;
  size_t gathered_bytes_ = 0;
  std::future<Answers> under_way_;
};

}  // namespace shadertool::workspace
