#include "commands/drawings.hpp"

#include <utility>

#include "base/build_id.hpp"

namespace shadertool::commands {
namespace {

constexpr size_t picture_cache_bytes = 1024 * limits::mebibyte;

Drawing drawing_in(std::string_view response) { return std::get<Drawing>(protocol::decode_response(response)); }

Drawing drawing_in(const workers::Reply& reply, const workspace::Compilers& compilers) {
  return reply.ending == workers::Ending::done
             ? drawing_in(reply.bytes)
             : Drawing{.messages = {compilers.describe_loss(reply, Rule::render_failed, "the draw")}};
}

/// A candidate may have made a loop endless. The result is not cached, since a time-out may be the machine's.
void draw_without_search(DrawRequest request, workspace::Compilers& compilers, Drawings::Done done) {
  request.searches = false;
  compilers.submit(std::move(request), [&compilers, done = std::move(done)](const workers::Reply& reply) {
    done(drawing_in(reply, compilers));
  });
}

}  // namespace

Drawings::Drawings(const std::optional<std::filesystem::path>& cache_dir, bool remembers)
    : cache_(cache_dir && !build_id().empty() ? std::optional(*cache_dir / "pictures") : std::nullopt,
             picture_cache_bytes),
      remembers_(remembers) {}

void Drawings::draw(DrawRequest request, workspace::Compilers& compilers, Done done) {
  const protocol::Request job = std::move(request);
  const std::string key = compilers.key_of(protocol::encode(job));
  const auto remembered = last_round_.find(key);
  if (const auto known = remembered != last_round_.end() ? remembered->second : cache_.load(key)) {
    if (remembers_) this_round_[key] = *known;
    return done(drawing_in(*known));
  }
  compilers.submit(job, [this, &compilers, job, key, done = std::move(done)](const workers::Reply& reply) {
    const bool may_be_our_guess = reply.ending != workers::Ending::done && reply.ending != workers::Ending::threw &&
                                  reply.phase == protocol::after_search;
    if (may_be_our_guess) return draw_without_search(std::get<DrawRequest>(job), compilers, done);
    Drawing drawing = drawing_in(reply, compilers);
    if (!drawing.outputs.empty()) cache_.store(key, reply.bytes);
    if (!drawing.outputs.empty() && remembers_) this_round_[key] = reply.bytes;
    done(std::move(drawing));
  });
}

void Drawings::end_round() {
  last_round_ = std::exchange(this_round_, {});
  cache_.trim();
}

}  // namespace shadertool::commands
