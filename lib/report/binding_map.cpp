#include "report/binding_map.hpp"

#include <set>

#include "json/writer.hpp"

namespace shadertool::report {
namespace {

void write_slot(JsonWriter& json, const Slot& slot) {
  if (!slot.type.empty()) json.field("type", slot.type);
  if (slot.array_size) json.field("array_size", slot.array_size);
  json.field(slot.has_location() ? "location" : "binding", slot.binding);
  if (slot.sampler) json.field("sampler", slot.sampler);
  if (!slot.layout) return;
  if (slot.kind == "uniform") json.field("offset", slot.layout->offset);
  json.field("size", slot.layout->size);
  if (slot.layout->array_stride) json.field("array_stride", slot.layout->array_stride);
  if (slot.layout->matrix_stride) json.field("matrix_stride", slot.layout->matrix_stride);
}

void write_stage(JsonWriter& json, const TranslatedStage& stage, const StageEntry& written) {
  json.field("file", written.files.front().path.filename().string());
  json.field("entry_point", stage.entry_point);
  for (const std::string kind : {"attribute", "block", "uniform", "texture", "output"}) {
    json.object(kind + "s", [&] {
      for (const Slot& slot : stage.slots) {
        if (slot.kind == kind) json.object(slot.name, [&] { write_slot(json, slot); });
      }
    });
  }
}

void write_initializers(JsonWriter& json, const Interface& original) {
  std::set<std::string_view> written;
  for (const StageInterface& stage : original) {
    for (const Variable* uniform : stage.with(Storage::uniform)) {
      if (uniform->active && !uniform->initializer.empty() && written.insert(uniform->name).second)
        json.list(uniform->name, uniform->initializer);
    }
  }
}

}  // namespace

std::string binding_map(const std::string& name, std::string_view language, const Translation& translation,
                        const std::vector<StageEntry>& files, const Interface& original) {
  return JsonWriter::document([&](JsonWriter& json) {
    json.field("format", 1);
    json.field("name", name);
    json.field("language", language);
    json.object("stages", [&] {
      for (size_t i = 0; i < translation.stages.size(); ++i)
        json.object(info(translation.stages[i].stage).name,
                    [&] { write_stage(json, translation.stages[i], files[i]); });
    });
    json.object("initializers", [&] { write_initializers(json, original); });
  });
}

}  // namespace shadertool::report
