#include "heuristics/file_kinds.hpp"

#include "base/text.hpp"

namespace shadertool::heuristics {

bool is_plainly_glsl(std::string_view path) {
  return lists_word(
      ".glsl .essl .glslinc .glsli .glslv .glslf .vert .frag .geom .tesc .tese .comp .vsh .fsh .gsh .vp .fp",
      extension_of(path));
}

bool is_named_like_glsl(std::string_view path) {
  return is_plainly_glsl(path) || lists_word(".vs .fs .gs .tcs .tes .csh", extension_of(path));
}

bool is_third_party_folder(std::string_view name) {
  return lists_word(
      "thirdparty 3rdparty vendor vendors vendored external externals extern deps dependencies subprojects pods "
      "carthage sitepackages dist",
      replace_all(replace_all(lowercase(name), "_", ""), "-", ""));
}

bool is_shader_or_asset(std::string_view path) {
  return is_named_like_glsl(path) ||
         lists_word(
             ".hlsl .wgsl .metal .spv .png .jpg .jpeg .gif .webp .bmp .tga .dds .ktx .hdr .exr "
             ".psd .svg .ico .obj .ply .stl .fbx .dae .glb .blend .ttf .otf .woff .woff2 .wav .ogg .mp3 .flac .mp4 "
             ".webm "
             ".zip .gz .jar .pak .pdf .a .o .so .lib .dll .dylib .exe .class .pyc .wasm .map .log .swp",
             extension_of(path));
}

bool is_engine_file(std::string_view path, std::string_view text) {
  return path.ends_with(".xml") && trim(text).ends_with("</engine>") &&
         (contains(text, "<prelude>") || contains(text, "<uniforms>") || contains(text, "<placeholders>"));
}

}  // namespace shadertool::heuristics
