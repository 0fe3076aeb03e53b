#include "glsl/repairs.hpp"

#include <array>

#include "base/text.hpp"

namespace shadertool::glsl {
namespace {

using When = const Circumstances&;

bool always(When /*unused*/) { return true; }
bool desktop(When c) { return !c.language.is_es(); }
bool old_desktop(When c) { return desktop(c) && c.language.version < 130; }
bool old_es(When c) { return c.language == essl_100; }

constexpr std::string_view not_in_version = "not supported";

constexpr auto table = std::to_array<Repair>({
    {.name = "predefined-macros",
     .reason =
         "__VERSION__, __LINE__ and __FILE__ are predefined macros, so `defined` is true of them (every version, 3.3)",
     .applies = always,
     .preamble = "#define __VERSION__\n#define __LINE__\n#define __FILE__\n"},
    {.name = "rectangle-samplers",
     .reason = "ARB_texture_rectangle adds its samplers and functions to GLSL 1.10 without asking for #extension",
     .applies = [](When c) { return desktop(c) && c.language.version < 140; },
     .preamble = "#extension GL_ARB_texture_rectangle : enable\n"},
    {.name = "per-vertex-redeclaration",
     .reason = "gl_PerVertex exists since 1.50, and 4.10 (7.1) only clarified that it may be redeclared",
     .applies = [](When c) { return c.language.at_least(150, Language::never); },
     .refusal = not_in_version,
     .tokens = "built-in block redeclaration"},
    {.name = "geometry-compatibility-outputs",
     .reason = "the compatibility profile gives the geometry stage the vertex stage's built-in outputs (1.50, 7.1.1)",
     .applies =
         [](When c) {
           return c.stage == Stage::geometry && c.language.profile == Profile::compatibility &&
                  c.language.version < 400;
         },
     .wrong_declaration = "};out int gl_PrimitiveID;out int gl_Layer;out int gl_ViewportIndex;out vec4 gl_ClipVertex;",
     .right_declaration = "vec4 gl_ClipVertex, gl_FrontColor, gl_BackColor, gl_FrontSecondaryColor, "
                          "gl_BackSecondaryColor, gl_TexCoord[];"
                          "float gl_FogFragCoord; }; out int gl_PrimitiveID, gl_Layer, gl_ViewportIndex;"},
    {.name = "vertex-texture-lod",
     .reason = "the texture functions ending in Lod are core in the vertex stage (1.10, 8.7)",
     .applies = [](When c) { return desktop(c) && c.stage != Stage::fragment; },
     .refusal = "required extension not requested",
     .tokens = "DLod|ProjLod|CubeLod"},
    {.name = "embedded-structures",
     .reason = "a structure may be defined inside another in 1.10 (4.1.8); only 1.20 took that away",
     .applies = [](When c) { return c.language == glsl_110; },
     .refusal = "cannot nest a structure definition"},
    {.name = "unfolded-constants",
     .reason = "a built-in function of constants is a constant expression (1.20, 4.3.3), and so is a sequence in 1.10 "
               "and ES 1.00",
     .applies = [](When c) { return c.unfolded_constant; },
     .refusal = not_in_version,
     .tokens = "non-constant"},
    {.name = "unfolded-global-constants",
     .reason = "the same, at global scope",
     .applies = [](When c) { return c.unfolded_constant; },
     .refusal = "global const initializers must be constant",
     .lossy = true},
    {.name = "double-underscore-macros",
     .reason =
         "such names are reserved, but defining one is no error in itself (ES 3.00, 3.4, which clarifies ES 1.00)",
     .applies = old_es,
     .refusal = "names containing consecutive underscores",
     .tokens = "#define|#undef"},
    {.name = "own-derivatives",
     .reason =
         "an extension's functions are not there until it is enabled (ES 1.00, 3.4), so a shader may define its own",
     .applies = old_es,
     .free_names = "dFdx dFdy fwidth",
     .reserving_word = "GL_OES_standard_derivatives"},
    {.name = "own-texture-lod",
     .reason = "the same, for EXT_shader_texture_lod",
     .applies = old_es,
     .free_names = "texture2DLodEXT texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT texture2DProjGradEXT "
                   "textureCubeGradEXT",
     .reserving_word = "GL_EXT_shader_texture_lod"},
    {.name = "own-texture-gather",
     .reason = "the gather functions came with ES 3.10 (8.9.4)",
     .applies = [](When c) { return c.language.is_es() && c.language.version == 300; },
     .free_names = "textureGather textureGatherOffset"},
    {.name = "own-integer-functions",
     .reason = "the functions of INTEL_shader_integer_functions2 are not there until it is enabled (ES 3.00, 3.5)",
     .applies = [](When c) { return c.language.at_least(Language::never, 300); },
     .free_names = "average averageRounded absoluteDifference addSaturate subtractSaturate multiply32x16 "
                   "countLeadingZeros countTrailingZeros",
     .reserving_word = "GL_INTEL_shader_integer_functions2"},
    {.name = "stray-semicolon",
     .reason = "legal only since 4.60, which adopted it because desktop drivers had long taken it",
     .applies = desktop,
     .refusal = not_in_version,
     .tokens = "extraneous semicolon",
     .warning = "a ';' that ends no declaration is allowed only from GLSL 4.60 on"},
    {.name = "compatibility",
     .reason = "ARB_compatibility brings the fixed-function built-ins back to 1.40",
     .applies = desktop,
     .extension = "GL_ARB_compatibility"},
    {.name = "draw-buffers",
     .reason = "ARB_draw_buffers adds only gl_FragData, which 1.10 has",
     .applies = desktop,
     .extension = "GL_ARB_draw_buffers"},
    {.name = "es-draw-buffers",
     .reason = "EXT_draw_buffers only lengthens gl_FragData",
     .applies = old_es,
     .extension = "GL_EXT_draw_buffers"},
    {.name = "framebuffer-fetch",
     .reason = "EXT_shader_framebuffer_fetch adds gl_LastFragData to ES 1.00",
     .applies = [](When c) { return old_es(c) && c.stage == Stage::fragment; },
     .extension = "GL_EXT_shader_framebuffer_fetch",
     .declarations = "mediump vec4 gl_LastFragData[gl_MaxDrawBuffers];",
     .lossy = true},
    {.name = "texture-array",
     .reason = "EXT_texture_array adds array samplers and their functions to 1.10 and 1.20",
     .applies = old_desktop,
     .extension = "GL_EXT_texture_array",
     .preamble =
         "#define texture1DArray texture\n#define texture2DArray texture\n#define texture1DArrayLod textureLod\n"
         "#define texture2DArrayLod textureLod\n#define shadow1DArray(s, p) vec4(texture(s, p))\n"
         "#define shadow2DArray(s, p) vec4(texture(s, p))\n",
     .read_as = 130},
    {.name = "gpu-shader4",
     .reason = "EXT_gpu_shader4 adds to 1.10 and 1.20 the integer operations, qualifiers and look-ups that became 1.30",
     .applies = old_desktop,
     .extension = "GL_EXT_gpu_shader4",
     .preamble =
         "#define truncate trunc\n#define texelFetch1D texelFetch\n#define texelFetch2D texelFetch\n#define "
         "texelFetch3D texelFetch\n"
         "#define textureSize2D textureSize\n#define texture2DGrad textureGrad\n#define texture2DOffset textureOffset\n"
         "#define texture2DLodOffset textureLodOffset\n#define texture2DArray texture\n#define texture2DArrayLod "
         "textureLod\n",
     .read_as = 130},
});

}  // namespace

bool Repair::drops(const Complaint& complaint) const {
  return !refusal.empty() && contains(complaint.reason, refusal) &&
         std::ranges::any_of(split(tokens, '|'),
                             [&](std::string_view token) { return contains(complaint.token, token); });
}

Repairs repairs(std::string_view left_out) {
  Repairs chosen;
  chosen.reserve(table.size());
  for (const Repair& repair : table) {
    if (repair.name != left_out) chosen.emplace_back(repair);
  }
  return chosen;
}

}  // namespace shadertool::glsl
