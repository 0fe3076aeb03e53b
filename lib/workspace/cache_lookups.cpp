#include "workspace/cache_lookups.hpp"

#include <utility>

#include "files/uninterrupted.hpp"
#include "protocol/protocol.hpp"

namespace shadertool::workspace {
namespace {

constexpr size_t queries_per_batch = 64;
constexpr size_t bytes_per_batch = size_t{1} << 20U;

}  // namespace

CacheLookups::Answers CacheLookups::look_up(std::vector<Query> queries) const {
  Answers answers;
  for (Query& query : queries) {
    const auto bytes = cache_.load(query.key);
    answers.emplace_back(std::move(query), std::nullopt);
    if (bytes) answers.back().second = std::get<BuildResult>(protocol::decode_response(*bytes));
  }
  return answers;
}

void CacheLookups::deliver(Answers answers) const {
  for (auto& [query, cached] : answers) answer_(std::move(query), std::move(cached));
}

void CacheLookups::ask(Query query) {
  gathered_bytes_ += query.request.size();
  gathered_.push_back(std::move(query));
  if (gathered_.size() < queries_per_batch && gathered_bytes_ < bytes_per_batch) return;
  Answers earlier = under_way_.valid() ? under_way_.get() : Answers{};
  gathered_bytes_ = 0;
  under_way_ = files::in_background(
      [this, batch = std::exchange(gathered_, {})]() mutable { return look_up(std::move(batch)); });
  deliver(std::move(earlier));
}

void CacheLookups::finish() {
  Answers last = look_up(std::exchange(gathered_, {}));
  gathered_bytes_ = 0;
  if (under_way_.valid()) deliver(under_way_.get());
  deliver(std::move(last));
}

}  // namespace shadertool::workspace
