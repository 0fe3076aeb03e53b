#include "report/finding_json.hpp"
#include "report/formats.hpp"
#include "report/guesses.hpp"
#include "report/opinions.hpp"
#include "report/program_json.hpp"

namespace shadertool::report {
namespace {

void name_program(JsonWriter& json, const Shader& shader, size_t program) {
  json.field("name", shader.entry.name.value);
  if (const std::string label = shader.label(shader.programs[program]); !label.empty()) json.field("variant", label);
}

void write_sole_opinions(JsonWriter& json, const Outcome& outcome) {
  for (const SoleOpinion& opinion : sole_opinions(outcome)) {
    json.object([&] {
      name_program(json, outcome.shaders[opinion.shader], opinion.program);
      json.field("compiler", opinion.by_driver ? "driver" : "glslang");
      json.field("reason", opinion.reason);
    });
  }
}

void write_output_files(JsonWriter& json, const Outcome& outcome, const std::vector<OutputFile>& files) {
  for (const OutputFile& written : files) {
    json.object([&] {
      name_program(json, outcome.shaders[written.shader], written.program);
      json.field("file", written.file);
    });
  }
}

void write_picture_files(JsonWriter& json, const Thumbnail::Output& output) {
  json.field("file", output.file);
  if (!output.alpha.empty()) json.field("alpha", output.alpha);
  if (!output.reference.empty()) json.field("reference", output.reference);
  if (!output.difference.empty()) json.field("difference", output.difference);
}

void write_guesses(JsonWriter& json, const Guesses& guesses) {
  json.field("preview", guesses_as_xml(guesses));
  if (!guesses.mesh.empty()) json.field("mesh", guesses.mesh);
  json.array("set", [&] {
    for (const auto& [uniform, values] : guesses.values) json.value(uniform + "=" + spell_values(values));
  });
  json.object("pictures", [&] {
    for (const auto& [sampler, picture] : guesses.pictures) json.field(sampler, picture);
  });
  json.list("from_scene", guesses.from_scene);
}

void write_thumbnail(JsonWriter& json, const Outcome& outcome, const Thumbnail& thumbnail) {
  name_program(json, outcome.shaders[thumbnail.shader], thumbnail.program);
  write_picture_files(json, thumbnail.outputs.front());
  if (!thumbnail.turntable.empty()) json.field("turntable", thumbnail.turntable);
  json.array("outputs", [&] {
    for (const Thumbnail::Output& output : thumbnail.outputs) {
      json.object([&] {
        json.field("name", output.name);
        write_picture_files(json, output);
      });
    }
  });
  json.object("inputs", [&] {
    for (const Thumbnail::Input& input : thumbnail.inputs) json.field(input.sampler, input.file);
  });
  if (!thumbnail.guesses.are_none()) json.object("guessed", [&] { write_guesses(json, thumbnail.guesses); });
  if (thumbnail.dullness != Dullness::none) json.field("dull", name(thumbnail.dullness));
}

void write_baseline(JsonWriter& json, const BaselineUse& use) {
  json.field("hidden", use.hidden);
  json.list("unchecked", use.unchecked);
  json.array("stale", [&] {
    for (const FindingRecord& record : use.stale) json.object([&] { write_record(json, record); });
  });
}

void write_outcome(JsonWriter& json, const Outcome& outcome, const Style& style) {
  json.field("format", json_format);
  json.field("ok", outcome.passes(style.strict));
  json.field("driver", outcome.driver);
  json.array("diagnostics", [&] {
    for (const Finding& finding : outcome.findings) json.object([&] { write_finding(json, outcome, finding); });
  });
  json.array("one_opinion", [&] { write_sole_opinions(json, outcome); });
  json.field("unbuilt_branches", outcome.unbuilt_branches);
  if (outcome.baseline) json.object("baseline", [&] { write_baseline(json, *outcome.baseline); });
  if (outcome.thumbnails) {
    json.array("thumbnails", [&] {
      for (const Thumbnail& thumbnail : *outcome.thumbnails)
        json.object([&] { write_thumbnail(json, outcome, thumbnail); });
    });
  }
  if (const auto& files = outcome.translations)
    json.array("translations", [&] { write_output_files(json, outcome, *files); });
}

}  // namespace

std::string json(const Outcome& outcome, const Style& style) {
  return JsonWriter::document([&](JsonWriter& writer) { write_outcome(writer, outcome, style); });
}

std::string uniform_report(const Outcome& outcome, const Style& style) {
  return JsonWriter::document([&](JsonWriter& writer) {
    write_outcome(writer, outcome, style);
    writer.array("programs", [&] {
      for (const Shader& shader : outcome.shaders) {
        for (const Program& program : shader.programs) write_program(writer, shader, program);
      }
    });
  });
}

}  // namespace shadertool::report
