#include "render/search/picture_guess.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/auto_type.hpp"
#include "render/search/name.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

using PictureNames = std::vector<std::string>;

bool holds_depth(const Name& name) {
  return (name.says("depth zbuf") || name.has_word("dtex")) && !name.says("shadow");
}
bool holds_positions(const Name& name) { return name.says("position pos"); }
bool holds_normals(const Name& name) { return name.says("normal nrm") || name.has_word("norm ntex"); }

class PictureGuesser {
 public:
  PictureGuesser(const Subject& subject, CodeUses& uses, bool is_flat)
      : subject_(subject), uses_(uses), is_flat_(is_flat) {
    for (const Sampler& sampler : subject.samplers()) {
      const Name name(sampler.name);
      if (!sampler.is_open && !sampler.given) taken_[sampler.texture] = 1;
      has_normal_map_ |= sampler.texture == "normal" && !subject.slots()[sampler.slot].shapes_mesh;
      is_deferred_ |=
          is_flat && sampler.is_open && subject.slots()[sampler.slot].type_name == "sampler2D" &&
          (holds_depth(name) || holds_positions(name) || (holds_normals(name) && name.says("g buffer screen scene")));
    }
    // Lighting in world space needs to know where the camera is.
    in_view_space_ = std::ranges::none_of(subject.slots(), [](const Slot& slot) {
      const Name name(slot.name());
      return !slot.shapes_mesh && slot.type.rows > 2 && name.says("view camera cam eye") &&
             (slot.type.columns == 1 || name.says("inv inverse"));
    });
  }

  PictureNames candidates(const Sampler& sampler) {
    const Slot& slot = subject_.slots()[sampler.slot];
    const bool compares = slot.type_name.ends_with("Shadow");
    if (sampler.given) return {""};
    if (contains(slot.type_name, "sampler3D"))
      return {sampler.is_open ? another(volume_texture) : std::string(volume_texture)};
    if (!sampler.is_open) return {compares ? "shadow" : sampler.texture};
    if (compares || contains(slot.type_name, "Cube")) return {another(compares ? "shadow" : "reflection")};

    const Name name(sampler.name);
    if (slot.shapes_mesh && name.says("bone joint skin pose instance matri transform")) return {"identity"};
    if (PictureNames shapes = alpha_shapes(name, sampler.texture.ends_with("diffuse")); !shapes.empty()) return shapes;
    if (PictureNames buffers = is_deferred_ ? scene_buffers(sampler, name) : PictureNames{}; !buffers.empty())
      return buffers;
    if (name.says("lut lookup ramp gradient palette curve") || contains(slot.type_name, "1D")) return {"ramp"};
    // Beside a normal map, "depth" is that of the surface's grooves.
    if (holds_depth(name) && has_normal_map_) return {another("specular")};
    if (!sampler.texture.ends_with("diffuse")) return {another(sampler.texture)};
    return colors();
  }

 private:
  /// One of that kind that no sampler has yet.
  std::string another(std::string_view kind) {
    const int number = taken_[std::string(kind)]++ % most_of_a_kind + 1;
    return number == 1 ? std::string(kind) : fmt::format("{}{}", kind, number);
  }

  PictureNames scene_buffers(const Sampler& sampler, const Name& name) {
    const std::string_view space = in_view_space_ ? "view_" : "";
    if (holds_depth(name))
      return name.says("linear") ? PictureNames{"scene_linear_depth"}
                                 : PictureNames{"scene_depth", "scene_linear_depth"};
    if (holds_positions(name)) return {fmt::format("scene_{}position", space)};
    if (holds_normals(name)) {
      const bool is_packed = uses_.of(root_name(sampler.name)).is_unpacked;
      return {fmt::format("scene_{}{}normal", is_packed ? "packed_" : "", space)};
    }
    const bool is_albedo = name.says("albedo") || (name.says("diffuse") && has_normal_map_);
    if (!is_albedo && !sampler.texture.ends_with("diffuse")) return {};
    const std::string buffer = is_albedo ? "scene_albedo" : "scene_color";
    return taken_[buffer]++ == 0 ? PictureNames{buffer} : PictureNames{};
  }

  /// For text and particles, which show nothing on an opaque picture. The shader's own name may tell that too.
  PictureNames alpha_shapes(const Name& name, bool is_color) {
    const Name shader(subject_.pass().name.substr(subject_.pass().name.rfind('/') + 1));
    const auto either_says = [&](std::string_view parts) { return name.says(parts) || shader.says(parts); };
    if (has_shape_ || !is_color || holds_positions(name)) return {};
    PictureNames shapes;
    if (either_says("font glyph sdf msdf distancefield") || name.has_word("text") || shader.has_word("text")) {
      shapes = {either_says("sdf msdf distance") ? "glyph_distance" : glyph()};
    } else if (either_says("particle flare smoke spark") ||
               choose_topology(subject_.pass().interface).kind == Topology::Kind::points) {
      shapes = {"spot"};
    }
    has_shape_ = !shapes.empty();
    return shapes;
  }

  [[nodiscard]] std::string glyph() const {
    return uses_.count("smoothstep") + uses_.count("fwidth") + uses_.count("median") > 0 ? "glyph_distance" : "glyph";
  }

  PictureNames colors() {
    // The tiles match the normal and specular textures.
    if ((!is_flat_ || has_normal_map_) && !taken_.contains("diffuse")) return {another("diffuse")};
    if (!is_flat_ && !taken_.contains("extra_diffuse")) return {another("extra_diffuse")};
    PictureNames names{another("photo"), glyph()};
    if (uses_.reads_alpha()) names.emplace_back("cutout");
    return names;
  }

  const Subject& subject_;
  CodeUses& uses_;
  bool is_flat_;
  bool is_deferred_ = false;
  bool in_view_space_ = false;
  bool has_normal_map_ = false;
  bool has_shape_ = false;
  std::map<std::string, int> taken_;
};

}  // namespace

std::string guess_texture(std::string_view sampler, std::string_view type) {
  const Name name(sampler);
  if (contains(type, "Cube")) return "reflection";
  if (name.says("normal bump nrm")) return "normal";
  if (name.says("shadow depth")) return "shadow";
  if (name.says("spec rough metal gloss occlusion ao")) return "specular";
  if (name.says("noise cloud height displace mask")) return "clouds";
  if (name.says("env environment refl sky cube irradiance")) return "reflection";
  return name.says("detail extra second to back") || name.number() % 2 == 1 ? "extra_diffuse" : "diffuse";
}

std::vector<std::vector<std::string>> guess_pictures(const Subject& subject, CodeUses& uses, bool is_flat) {
  PictureGuesser guesser(subject, uses, is_flat);
  std::vector<PictureNames> all;
  for (const Sampler& sampler : subject.samplers()) {
    const bool follows = sampler.is_open && sampler.leader < all.size() && subject.samplers()[sampler.leader].is_open;
    all.push_back(follows ? PictureNames(all[sampler.leader]) : guesser.candidates(sampler));
  }
  return all;
}

}  // namespace shadertool::render
