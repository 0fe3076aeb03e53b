#include "workspace/compilers.hpp"

#include <algorithm>
#include <utility>

#include "base/build_id.hpp"
#include "base/bytes.hpp"
#include "base/format.hpp"
#include "driver/settings.hpp"
#include "files/stamp.hpp"

namespace shadertool::workspace {
namespace {

using namespace protocol;
using workers::Ending;
using workers::Reply;

DriverInfo driver_from(const Reply& reply) {
  if (reply.ending == Ending::done) return std::get<DriverInfo>(decode_response(reply.bytes));
  if (reply.ending == Ending::threw) return {.problem = "the driver does not start: " + reply.bytes};
  return {.problem = "the driver crashes or hangs as it starts"};
}

workers::Command worker_command(const std::filesystem::path& executable, bool is_background = false) {
  return {executable, std::string(worker_argument), is_background};
}

/// Equal for runs that are likely to build the same programs.
std::string name_of_run(const Options& options) {
  std::string name =
      fmt::format("{} {}/{} {} {} {}", fmt::join(options.shaders, " "), options.shard.index, options.shard.count,
                  options.driver == DriverUse::never, options.block_layouts, std::filesystem::current_path().native());
  for (const std::filesystem::path& path : options.paths) name += "\n" + path.native();
  return name;
}

bool has_same_files(const DriverInfo& driver) {
  return std::ranges::all_of(driver.files,
                             [](const auto& file) { return files::size_and_time_of(file.first) == file.second; });
}

}  // namespace

Compilers::Compilers(const Options& options, cache::Cache& cache)
    : options_(options), tool_identity_(build_id()), cache_(cache) {
  if (options.cache_dir) bundle_.emplace(cache, hash_of({tool_identity_, name_of_run(options)}));
  reset();
}

void Compilers::reset() {
  pool_ = std::make_unique<workers::Pool>(
      worker_command(options_.executable, options_.runs_in_background),
      workers::Limits{1, options_.timeout, options_.memory}, [this] { tick(); }, options_.interruption.descriptor);
  builds_.clear();
  started_.clear();
  driver_.reset();
}

bool Compilers::resume() {
  const bool was_asked = driver_ && options_.driver != DriverUse::never;
  const bool is_stale = was_asked && (driver_settings_ != driver::current_settings() || !has_same_files(*driver_));
  is_stale ? reset() : pool_->retire_worn_workers();
  return !is_stale;
}

void Compilers::cancel() {
  pool_->cancel();
  for (const std::string& key : std::exchange(started_, {})) {
    if (!builds_.at(key).result) builds_.erase(key);
  }
}

void Compilers::tidy() {
  cancel();
  if (bundle_) bundle_->save();
  bundle_.reset();
  std::erase_if(builds_, [](const auto& build) { return build.second.result.use_count() <= 1; });
}

void Compilers::expect(size_t jobs, size_t per_process) {
  done_ = 0;
  total_ = jobs;
  pool_->set_processes(
      std::max(pool_->limits().processes, std::min(options_.jobs, (jobs + per_process - 1) / per_process)));
}

void Compilers::tick() {
  if (options_.progress) options_.progress(done_, total_);
  const auto& is_stop_wanted = options_.interruption.is_wanted;
  if (!is_stop_wanted || !is_stop_wanted()) return;
  // The jobs go on, and whoever asks for the same programs again takes them over.
  for (const std::string& key : started_) builds_.at(key).waiting.clear();
  throw Interrupted();
}

const DriverInfo& Compilers::driver() {
  if (driver_) return *driver_;
  if (options_.driver == DriverUse::never) return driver_.emplace();

  // Starting the driver takes longer than a whole cached run, so its identity is remembered while its files stay.
  driver_settings_ = driver::current_settings();
  const std::string key = hash_of({"driver", tool_identity_, driver_settings_, encode(ProbeRequest{options_.device})});
  if (const auto remembered = options_.device ? std::nullopt : cache_.load(key))
    driver_ = std::get<DriverInfo>(decode_response(*remembered));
  if (!driver_ || driver_->name.empty() || !has_same_files(*driver_)) {
    probe();
    if (!driver_->name.empty()) cache_.store(key, encode(*driver_));
  }
  if (driver_->name.empty() && (options_.driver == DriverUse::required || options_.device)) {
    throw Refusal(fmt::format("no OpenGL driver: {}", driver_->problem));
  }
  driver_identity_ = hash_of({key, encode(*driver_)});
  return *driver_;
}

void Compilers::probe() {
  // Every process will need the driver, so all start it now, side by side. A short --timeout is meant for programs.
  pool_->set_time(std::max<std::chrono::duration<double>>(options_.timeout, limits::program_time));
  driver_.reset();
  // An interrupted probe leaves its jobs behind, and is then simply made again.
  const auto answer = std::make_shared<DriverInfo>();
  for (size_t i = 0; i < pool_->limits().processes; ++i)
    submit(ProbeRequest{options_.device}, [answer](const Reply& reply) { *answer = driver_from(reply); });
  wait();
  driver_ = *answer;
  pool_->set_time(options_.timeout);
}

std::string Compilers::key_of(std::string_view request) const {
  return hash_of({tool_identity_, driver_->name.empty() ? "" : driver_identity_, request});
}

void Compilers::build(BuildRequest request, Built built) {
  if (!driver().name.empty()) request.device = driver().device;
  std::string bytes = encode(std::move(request));
  const std::string key = key_of(bytes);
  const auto [known, is_new] = builds_.try_emplace(key);
  Build& build = known->second;
  if (build.result) {
    ++done_;
    return built(build.result);
  }
  build.waiting.push_back(std::move(built));
  if (!is_new) return;
  if (const auto cached = bundle_ ? std::optional<std::string>(bundle_->load(key)) : cache_.load(key))
    return finish(build, std::get<BuildResult>(decode_response(*cached)));
  started_.push_back(key);
  start(build, key, std::move(bytes));
}

void Compilers::start(Build& build, const std::string& key, std::string request) {
  std::string copy = request;
  pool_->submit(std::move(copy), true, [this, &build, key, request = std::move(request)](const Reply& reply) {
    if (reply.ending != Ending::done) return recover(build, std::get<BuildRequest>(decode_request(request)), reply);
    bundle_ ? bundle_->store(key, reply.bytes) : cache_.store(key, reply.bytes);
    finish(build, std::get<BuildResult>(decode_response(reply.bytes)));
  });
}

/// Nothing that comes of this is cached, since the failure may be the machine's rather than the program's.
void Compilers::recover(Build& build, BuildRequest request, const Reply& failure) {
  const bool driver_failed = failure.phase == in_driver;
  BuildResult lost{{describe_lost_build(failure)}};
  if (!driver_failed && lost.messages.front().rule != Rule::compiler_crash) return finish(build, std::move(lost));

  // Without the driver, glslang's verdict is still to be had. And where glslang crashed, it has often tripped over
  // its own recovery from an ordinary error, which is then the better finding.
  request.device.reset();
  request.options.first_error_only = !driver_failed;
  if (!driver_failed) request.guessed_units.clear();
  submit(std::move(request), [this, &build, driver_failed, lost, cause = describe(failure)](const Reply& reply) {
    if (reply.ending != Ending::done)
      return finish(build, driver_failed ? BuildResult{{describe_lost_build(reply)}} : lost);
    auto result = std::get<BuildResult>(decode_response(reply.bytes));
    if (driver_failed) result.why_one_opinion = "the driver " + cause;
    if (driver_failed && result.builds)
      result.messages.push_back({Rule::driver_failed, result.why_one_opinion + " on a program that glslang accepts"});
    if (!driver_failed && result.builds) result = lost;
    finish(build, std::move(result));
  });
}

void Compilers::finish(Build& build, BuildResult result) {
  build.result = std::make_shared<const BuildResult>(std::move(result));
  done_ += build.waiting.size();
  for (const Built& built : std::exchange(build.waiting, {})) built(build.result);
}

std::string Compilers::describe(const Reply& failure) const {
  if (failure.ending == Ending::timed_out) return fmt::format("took more than {} s", options_.timeout.count());
  if (failure.ending == Ending::out_of_memory)
    return fmt::format("needed more than {} MiB", options_.memory / limits::mebibyte);
  return fmt::format("{} ({})", failure.ending == Ending::threw ? "failed" : "crashed", failure.bytes);
}

Message Compilers::describe_loss(const Reply& failure, Rule rule, std::string_view culprit) const {
  if (failure.ending == Ending::threw)
    return {Rule::internal_error, "shadertool's own code threw an exception on this program: " + failure.bytes};
  return {rule, fmt::format("{} {} on this program", culprit, describe(failure))};
}

Message Compilers::describe_lost_build(const Reply& failure) const {
  const bool is_own = failure.phase == in_own_code;
  const Rule crash = is_own ? Rule::internal_error : Rule::compiler_crash;
  return describe_loss(failure, failure.ending == Ending::crashed ? crash : Rule::limit_exceeded,
                       is_own ? "shadertool's own code" : "glslang");
}

std::vector<DriverInfo> list_devices(const std::filesystem::path& executable) {
  std::vector<DriverInfo> devices;
  do {
    // A worker keeps the first device that it opens, so each needs a new one.
    workers::Pool pool(worker_command(executable), {1, limits::program_time, limits::program_memory});
    pool.submit(encode(ProbeRequest{devices.size()}), false,
                [&](const Reply& reply) { devices.push_back(driver_from(reply)); });
    pool.wait();
  } while (devices.size() < devices.front().device_count);
  return devices;
}

}  // namespace shadertool::workspace
