#include "pipeline/jobs.hpp"

#include "driver/driver.hpp"
#include "pipeline/build.hpp"
#include "render/draw.hpp"

namespace shadertool::pipeline {
namespace {

/// A worker serves one run, so it meets only one device.
driver::Driver& open_driver(std::optional<size_t> device) {
  static driver::Driver driver(device);
  return driver;
}

Response run(const ProbeRequest& request, workers::Milestone& /*milestone*/) {
  DriverInfo info;
  try {
    info.device_count = driver::Driver::device_count();
    const driver::Driver& driver = open_driver(request.device);
    info.name = driver.name();
    info.device = driver.device();
    for (const std::string& file : driver::driver_files()) info.files.emplace_back(file, files::stamp_of(file));
  } catch (const driver::Unavailable& failure) {
    info.problem = failure.what();
  }
  return info;
}

Response run(const BuildRequest& request, workers::Milestone& milestone) {
  const auto start_driver = [&]() -> driver::Driver& {
    milestone = in_driver;
    return open_driver(request.device);
  };
  return build(request, start_driver, [&] { milestone = in_glslang; });
}

Response run(const DrawRequest& request, workers::Milestone& /*milestone*/) {
  return render::draw(request, open_driver(request.device));
}

}  // namespace

std::string serve(std::string_view request, workers::Milestone& milestone) {
  return encode(std::visit([&](const auto& job) { return run(job, milestone); }, decode_request(request)));
}

}  // namespace shadertool::pipeline
