#include "jobs/serve.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "driver/driver.hpp"
#include "files/stamp.hpp"
#include "glsl/builtin_names.hpp"
#include "jobs/build_program.hpp"
#include "render/draw.hpp"
#include "translate/translate.hpp"
#include "workers/serve.hpp"

namespace shadertool::jobs {
namespace {

using namespace protocol;

/// A worker serves one workspace, so it meets only one device.
driver::Driver& open_driver(std::optional<size_t> device) {
  static driver::Driver driver(device);
  return driver;
}

Response run(const ProbeRequest& request, workers::Phase& /*phase*/) {
  DriverInfo info;
  try {
    info.device_count = driver::Driver::device_count();
    const driver::Driver& driver = open_driver(request.device);
    info.name = driver.name();
    info.device = driver.device();
    for (const std::string& file : driver::driver_files()) info.files.emplace_back(file, files::size_and_time_of(file));
  } catch (const driver::Unavailable& failure) {
    info.problem = failure.what();
  }
  return info;
}

Response run(const BuildRequest& request, workers::Phase& phase) {
  return build_program(
      request, [&]() -> driver::Driver& { return open_driver(request.device); }, phase);
}

Response run(DrawRequest request, workers::Phase& phase) {
  const auto may_name_context = [](const Unit& unit) { return contains(unit.text, "GL_ARB_compatibility"); };
  for (Pass& pass : request.passes) {
    if (pass.program.platform != Platform::native || std::ranges::any_of(pass.program.units, may_name_context))
      use_texts_for_driver(pass.program, glsl::compile(pass.program, {.has_target = true}));
  }
  return render::draw(request, open_driver(request.device), [&] { phase = after_search; });
}

/// GLSL output has to pass the same check as any program, so that nothing wrong is written.
Response run(const TranslateRequest& request, workers::Phase& phase) {
  Translation translation = translate::translate(request);
  if (translation.failure || !is_glsl(request.language)) return translation;
  BuildRequest check{.device = request.device};
  for (const TranslatedStage& stage : translation.stages)
    check.program.units.push_back({stage.stage, translate::glsl_language(request.language), stage.code});
  auto result = std::get<BuildResult>(run(check, phase));
  const auto error = std::ranges::find_if(result.messages, &Message::stops_the_build);
  if (error != result.messages.end())
    return Translation{.failure = Message{Rule::translate_failed, "the result would not build: " + error->text}};
  translation.interface = std::move(result.interface);
  return translation;
}

Response run(const NamesRequest& request, workers::Phase& /*phase*/) { return glsl::builtin_names(request.head); }

}  // namespace

void serve() {
  workers::serve([](std::string_view request, workers::Phase& phase) {
    return encode(std::visit([&](auto job) { return run(std::move(job), phase); }, decode_request(request)));
  });
}

}  // namespace shadertool::jobs
