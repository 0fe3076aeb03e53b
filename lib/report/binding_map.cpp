#include "report/binding_map.hpp"

#include "report/json_values.hpp"

namespace shadertool::report {
namespace {

Json slot_json(const Slot& slot) {
  Json object = Json::object();
  if (!slot.type.empty()) object["type"] = slot.type;
  if (slot.array_size) object["array_size"] = *slot.array_size;
  object[slot.kind == "attribute" ? "location" : "binding"] = slot.binding;
  if (slot.sampler) object["sampler"] = *slot.sampler;
  if (!slot.layout) return object;
  if (slot.kind == "uniform") object["offset"] = slot.layout->offset;
  object["size"] = slot.layout->size;
  if (slot.layout->array_stride) object["array_stride"] = *slot.layout->array_stride;
  if (slot.layout->matrix_stride) object["matrix_stride"] = *slot.layout->matrix_stride;
  return object;
}

}  // namespace

std::string binding_map(const std::string& name, std::string_view language, const Translation& translation,
                        const std::vector<StageEntry>& files, const Interface& original) {
  Json map{{"format", 1},
           {"name", name},
           {"language", language},
           {"stages", Json::object()},
           {"initializers", Json::object()}};
  for (size_t i = 0; i < translation.stages.size(); ++i) {
    const TranslatedStage& stage = translation.stages[i];
    Json object{{"file", files[i].files.front().path.filename().string()}, {"entry_point", stage.entry_point}};
    for (const char* list : {"attributes", "blocks", "uniforms", "textures"}) object[list] = Json::object();
    for (const Slot& slot : stage.slots) object[slot.kind + "s"][slot.name] = slot_json(slot);
    map["stages"][std::string(info(stage.stage).name)] = std::move(object);
  }
  for (const StageInterface& stage : original) {
    for (const Variable* uniform : stage.with(Storage::uniform)) {
      if (uniform->active && !uniform->initializer.empty()) map["initializers"][uniform->name] = uniform->initializer;
    }
  }
  return dump(map) + "\n";
}

}  // namespace shadertool::report
