#include "heuristics/meanings.hpp"

#include <array>

#include "base/text.hpp"
#include "model/auto_type.hpp"

namespace shadertool {
namespace {

constexpr auto vertex_data_names =
    std::to_array<std::string_view>({"position", "normal", "tangent", "bitangent", "texcoord", "color"});

bool starts_word(std::string_view name, size_t i) {
  const char before = name[i - 1];
  if (is_digit(before) != is_digit(name[i])) return true;
  return is_upper(name[i]) && (is_lower(before) || (i + 1 < name.size() && is_lower(name[i + 1])));
}

struct Spellings {
  std::string_view auto_type;
  std::string_view names;
};

constexpr auto plain_spellings = std::to_array<Spellings>({
    {"model_view_projection_matrix",
     "mvp wvp pvm modelviewprojection modelviewproj worldviewprojection worldviewproj projectionmodelview "
     "projmodelview"},
    {"model_view_matrix", "mv modelview worldview"},
    {"world_matrix", "m model world modeltoworld objecttoworld"},
    {"view_matrix", "v view"},
    {"projection_matrix", "p proj projection"},
    {"normal_matrix", "n normal"},
    {"camera_position", "camerapos campos camposition eyepos eyeposition viewpos viewposition"},
    {"time", "globaltime elapsedtime"},
    {"resolution", "screensize viewportsize screenresolution"},
    {"mouse", "mousepos mouseposition"},
    {"frame", "framecount framenumber"},
    {"scene_ambient_color", "ambientlight sceneambient"},
    {"light_count", "numlights lightscount"},
});

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  bool in_word = false;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool is_part = is_upper(name[i]) || is_lower(name[i]) || is_digit(name[i]);
    if (is_part && (!in_word || starts_word(name, i))) words.emplace_back();
    if (is_part) words.back() += lowercase(name.substr(i, 1));
    in_word = is_part;
  }
  return words;
}

std::string_view name(VertexData data) { return vertex_data_names.at(static_cast<size_t>(data)); }

std::optional<VertexData> parse_vertex_data(std::string_view name) {
  const auto* found = std::ranges::find(vertex_data_names, name);
  if (found == vertex_data_names.end()) return std::nullopt;
  return static_cast<VertexData>(found - vertex_data_names.begin());
}

std::optional<VertexData> guess_vertex_data(std::string_view name) {
  const std::string text = replace_all(lowercase(name), "vertex", "vert");
  const std::vector<std::string> words = name_words(name);
  const auto mentions = [&](std::string_view parts, std::string_view whole_words = "") {
    return std::ranges::any_of(split_words(parts), [&](std::string_view part) { return contains(text, part); }) ||
           std::ranges::any_of(words, [&](const std::string& word) { return lists_word(whole_words, word); });
  };
  if (mentions("bone joint weight index indices offset secondary", "id")) return std::nullopt;
  if (mentions("bitangent binormal")) return VertexData::bitangent;
  if (mentions("tangent", "tan")) return VertexData::tangent;
  if (mentions("norm nrm", "n nor")) return VertexData::normal;
  if (mentions("color colour tint", "col clr rgb rgba diffuse")) return VertexData::color;
  if (mentions("tex uv", "st tc")) return VertexData::texcoord;
  if (mentions("instance")) return std::nullopt;
  if (mentions("pos vert", "point coord coords xy xyz vtx")) return VertexData::position;
  return std::nullopt;
}

std::string_view plain_auto_type(std::string_view name, std::string_view glsl_type) {
  const std::vector<std::string> words = name_words(name);
  std::string joined;
  std::string bare;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i == 0 && words.size() > 1 && lists_word("u i g cc ci ff osg uni uniform in shadertool", words[0])) continue;
    joined += words[i];
    if (!lists_word("matrix mat mtx", words[i])) bare += words[i];
  }
  for (const AutoType& type : auto_types()) {
    if (type.glsl_type != glsl_type || type.parameter != AutoParameter::none || type.elements != 1) continue;
    const auto* spellings = std::ranges::find(plain_spellings, type.name, &Spellings::auto_type);
    const bool spelt_so = spellings != plain_spellings.end() && lists_word(spellings->names, bare);
    if (spelt_so || joined == replace_all(type.name, "_", "")) return type.name;
  }
  return "";
}

}  // namespace shadertool
