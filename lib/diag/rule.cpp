#include "diag/rule.hpp"

#include <array>

#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

using enum Severity;

constexpr auto catalogue = std::to_array<RuleInfo>({
    {Rule::xml_syntax, "xml-syntax", error, "The manifest is not well-formed XML, or it declares entities",
     "Nothing in the file can be checked until it parses. Entities are refused because they can pull in other files.",
     "Close each tag, write `&` as `&amp;` and `<` as `&lt;`, and save the file in the encoding that it declares."},
    {Rule::schema, "schema", error, "The manifest breaks its schema",
     "An element is unknown, missing or repeated, or holds a value that it cannot have. That shader is skipped, and "
     "the others are still checked.",
     "Correct the element. Point your editor at `shaders.xsd` to have names completed as you type."},
    {Rule::duplicate_shader, "duplicate-shader", error, "Two shaders have the same name",
     "The engine looks programs up by name, so one of the two could never be used.", "Rename or remove one of them."},
    {Rule::duplicate_uniform, "duplicate-uniform", error, "A shader lists the same uniform twice",
     "One value would silently replace the other. Entries for overlapping elements of an array count too.",
     "Remove one of the entries."},
    {Rule::uniform_values, "uniform-values", error, "The values do not fit the uniform's type",
     "A type takes one value for each component, or a whole multiple of that for an array. Integers take no "
     "fractions, and a sampler takes its texture unit.",
     "Separate the values with commas, and write decimals with a point."},
    {Rule::auto_parameter, "auto-parameter", error, "An auto uniform lacks a parameter, or has one too many",
     "The types for one light need `<index>`, their `_array` forms need `<size>`, and the texture types need "
     "`<texture>`. No other type takes a parameter.",
     "Add or remove the element that the message names."},
    {Rule::missing_file, "missing-file", error, "A file is absent, unreadable or not a regular file",
     "Paths are relative to the manifest. An `#include` is looked for beside the including file, then in "
     "`<include_dirs>` and `-I`.",
     "Correct the path, minding upper and lower case, or add the file."},
    {Rule::outside_project, "outside-project", error, "A file lies outside the project",
     "Findings print source lines, often into public logs. So files are read only from the working directory, the "
     "manifest's folder, its git work tree and any superproject, `-I` and `--root`, with links resolved, and never "
     "from `.git`.",
     "Move the file into the project, or name its folder with `--root`."},
    {Rule::source_encoding, "source-encoding", error, "GLSL is saved with a BOM or in UTF-16",
     "Engines hand the file's bytes to the driver, and drivers refuse both.", "Save the file as UTF-8 without a BOM."},
    {Rule::glsl_compile, "glsl-compile", error, "The GLSL does not compile",
     "A shader passes only if both glslang and the driver accept it. What only one of them refuses works on some GPUs "
     "and fails on others.",
     "Correct the code. If it was checked as the wrong language, add `#version` or set `<glsl_version>`."},
    {Rule::glsl_link, "glsl-link", error, "The program does not link",
     "Each file compiles, but they do not fit together: a function has no body, a stage reads a varying that the one "
     "before does not write, or two declarations of a name differ.",
     "Make the declarations agree, or list the file that holds the missing function."},
    {Rule::non_portable, "non-portable", warning, "The code is outside its GLSL version, but drivers commonly take it",
     "It works on most GPUs, but the specification does not promise so. That includes a name with `__`, and a "
     "character outside GLSL's set in a directive. The program is still checked in full.",
     "Rewrite the line, or move to a version that has the feature."},
    {Rule::limit_exceeded, "limit-exceeded", error, "The input is past a limit of size, depth, time or memory",
     "A manifest may have 64 MiB, a program 16 MiB of text, and a shader 4,096 variants. Includes nest 64 deep, and "
     "structs 32 deep with 16,384 members in all. A program gets 30 seconds and 2 GiB.",
     "Look for an include cycle or a macro that grows without bound. `--timeout` raises the time limit."},
    {Rule::compiler_crash, "compiler-crash", error, "glslang crashed on the program",
     "The program could not be checked. The usual cause is an expression nested many thousands deep.",
     "Split very long expressions into statements."},
    {Rule::driver_failed, "driver-failed", warning, "The driver crashed or timed out on a program that glslang accepts",
     "The program got only glslang's opinion. It may bring down the same driver on a player's machine.",
     "Simplify the program, raise `--timeout`, or try another `--device`."},
    {Rule::internal_error, "internal-error", error, "shadertool's own code failed on the program",
     "That is a fault of the tool, not of the shader. The other programs are still checked.",
     "Report the message, with the shader, to the maintainers. Until it is mended, leave the shader out with "
     "`--shader`."},
    {Rule::not_checked, "not-checked", warning, "A program got no compile or no uniform check, and no error says why",
     "Either the error that stops it is silenced, or only the driver can compile it, and uniforms are read by glslang. "
     "Any fault may hide in it.",
     "Mend the silenced error, or do without the extension that the message names. To accept the gap, allow this rule "
     "too."},
    {Rule::unlisted_file, "unlisted-file", warning, "A file is named like a shader, and no manifest reads it",
     "Nothing checks it. This is reported only when a folder is validated.",
     "Run `shadertool init --update`, or name the file in the `<ignore>` of `<defaults>`."},
    {Rule::unbuilt_branch, "unbuilt-branch", warning, "No program compiles a branch of an `#if`",
     "A fault there goes unseen. This is reported only with `--branches`. Include guards, `#if 0`, a lone `#error` and "
     "tests of the language or an extension do not count.",
     "Add its switch to `<variants>`, or remove the branch."},
    {Rule::unknown_uniform, "unknown-uniform", error, "The manifest lists a uniform that no stage declares",
     "OpenGL ignores a value for an unknown name, so a misspelt uniform silently stays zero.",
     "Correct the name, or remove the entry."},
    {Rule::unset_uniform, "unset-uniform", error, "The program reads a uniform that nothing sets",
     "It stays zero. Built-in state, block members, uniforms with an initializer and those of the `<engine>` need no "
     "entry.",
     "Add a `<uniform>` or an `<auto_uniform>`, or a `<runtime_uniform>` if application code sets it."},
    {Rule::unset_sampler, "unset-sampler", warning, "The program reads a sampler that nothing sets",
     "It reads texture unit 0, which is right only as long as the program uses a single texture.",
     "Add a `<uniform>` whose value is the unit, or an `<auto_uniform>` of type `texture`."},
    {Rule::inactive_uniform, "inactive-uniform", warning, "The manifest sets a uniform that `main` never reaches",
     "The value has no effect in any variant.", "Use the uniform, or remove its entry."},
    {Rule::uniform_type, "uniform-type", error, "The manifest and the GLSL give a uniform different types",
     "OpenGL refuses a value of the wrong type, and the uniform keeps its old one.", "Change one of the two types."},
    {Rule::uniform_size, "uniform-size", error, "An entry sets more elements than the GLSL declares",
     "OpenGL drops elements past the end of an array, and refuses several values for a uniform that is no array.",
     "Shorten the entry, or lengthen the array."},
    {Rule::partial_array, "partial-array", warning, "An entry sets fewer elements than the GLSL declares",
     "The remaining elements stay zero.", "Set every element, or shorten the array."},
    {Rule::sampler_unit, "sampler-unit", error, "Samplers of different types share a texture unit",
     "The program links, but every draw call with it fails with `GL_INVALID_OPERATION`.",
     "Give each sampler its own unit."},
    {Rule::app_misspelt_name, "app-misspelt-name", error,
     "The application has nearly the name of a uniform, an attribute or a block",
     "None of the shader's sources has the right name. OpenGL ignores a value for an unknown one, so the uniform "
     "silently stays zero.",
     "Correct the name in the application, or in the shader."},
    {Rule::app_unknown_name, "app-unknown-name", warning,
     "The application looks up or sets a name that no shader declares",
     "The call has no effect. All shaders that have the file as a `<source>` count, in every branch of their text.",
     "Correct the name or remove the call. If it is for another shader, give that shader this `<source>` too."},
    {Rule::app_unset_uniform, "app-unset-uniform", warning,
     "A program reads a `runtime_uniform` that its application never names",
     "No string, key or data word in the shader's sources can spell it, so it stays zero.",
     "Set it, or add the file that does as a `<source>`. If an engine sets it, say so with `<engine>` or an "
     "`<auto_uniform>`."},
    {Rule::app_uniform_type, "app-uniform-type", error, "A GL or WebGL call sets a type that the uniform cannot take",
     "The call fails with `GL_INVALID_OPERATION`, and the uniform keeps its old value.",
     "Call the function for the declared type, or change the declaration."},
    {Rule::image_source, "image-source", error, "A preview's image cannot be another shader's output",
     "The `<shader>` of an `<image>` names no shader of the manifest, a compute program, or a shader that needs this "
     "one's output in turn.",
     "Mend the name. To break a cycle, give one of the samplers a file or a generated picture."},
    {Rule::render_blank, "render-blank", warning, "The preview drew no fragment",
     "Every primitive fell outside the picture, or every fragment was discarded.",
     "Check `gl_Position` and any `discard`. Choose another mesh or scale in `<preview>`, or try values with `--set`."},
    {Rule::render_nan, "render-nan", warning, "The preview wrote NaN or infinity",
     "GPUs show such pixels as black, white or noise. The thumbnail marks them in magenta.",
     "Look for a division by zero, `normalize` of a zero vector, or `pow`, `sqrt` or `log` of a negative number."},
    {Rule::render_failed, "render-failed", error, "The preview could not be drawn",
     "The draw failed, crashed or timed out, or a mesh or an image could not be decoded or is too large.",
     "Look for a loop that never ends, and check the files that `<preview>` names."},
    {Rule::render_mismatch, "render-mismatch", error, "The picture differs from its reference",
     "`render --check` found the reference missing, of another size, or different beyond the tolerance, or it had no "
     "picture to compare.",
     "The gallery shows the old picture, the new one and the difference. If the change is wanted, copy the new picture "
     "over the reference."},
    {Rule::target_version, "target-version", error, "The GLSL version is not available on a target",
     "Each target guarantees only some versions of the language, and some stages.",
     "Use a version that the target has, or drop the target for this shader."},
    {Rule::target_restriction, "target-restriction", error, "A target refuses what the language allows",
     "Browsers and macOS have only some extensions. WebGL also reserves names and forbids some operators and layouts, "
     "and the core profile of macOS lacks what GLSL 1.30 deprecated.",
     "Write it as the message says, put the extension's use inside `#ifdef`, or drop the target for this shader."},
    {Rule::optional_feature, "optional-feature", warning,
     "A fragment shader counts on `highp`, which OpenGL ES 2 may lack",
     "On a GPU without it the shader does not compile. This is reported only for the target `gles2`.",
     "Use `highp` inside `#ifdef GL_FRAGMENT_PRECISION_HIGH`, and `mediump` in its `#else`."},
    {Rule::resource_limit, "resource-limit", error, "The program needs more than a target guarantees",
     "Devices with only the minimum of uniform vectors, varyings, blocks, outputs, shared memory or the like refuse to "
     "link it.",
     "Pack values together, shorten arrays, or drop the target. `report` shows the use of each limit."},
    {Rule::es2_restriction, "es2-restriction", error, "A loop or an index breaks Appendix A of GLSL ES 1.00",
     "WebGL 1 enforces, and OpenGL ES 2 allows, loops with constant bounds only, and indices made only of constants "
     "and loop counters.",
     "Loop up to a constant, and `break` when done."},
    {Rule::uninitialized_read, "uninitialized-read", warning,
     "A variable or an `out` parameter is read before it is written",
     "Many desktop drivers happen to give zero. Others give whatever the register held.",
     "Give the variable a value where it is declared. A parameter that brings a value in is `inout`."},
    {Rule::missing_return, "missing-return", warning, "A path leaves a function without a value",
     "The result is undefined there, and compilers for Direct3D and Metal may refuse the function.",
     "End the function with a `return`."},
    {Rule::unwritten_output, "unwritten-output", warning, "An output stays undefined on some path",
     "A color, the depth, the position, the point size or what the next stage reads is then zero on one GPU, and noise "
     "on another.",
     "Write all of it before the first branch, or `discard` on the path that has no color."},
    {Rule::divergent_derivative, "divergent-derivative", warning,
     "A derivative is taken under a condition that differs between neighboring pixels",
     "`dFdx`, `dFdy` and `fwidth` compare a pixel with its neighbors. Where those took another branch, the result is "
     "undefined, and edges sparkle.",
     "Take the derivative before the branch, and use its value inside."},
    {Rule::index_out_of_range, "index-out-of-range", warning, "A loop with constant bounds indexes past the end",
     "GPUs read zero, another variable or the last element. Drivers that unroll the loop may refuse to compile it.",
     "Correct the loop's bound, which is often `<=` for `<`, or lengthen the array."},
    {Rule::integer_division, "integer-division", warning,
     "Integer constants divide with a remainder, and the result is used as a float",
     "The fraction is dropped before the conversion, so `1 / 2` gives 0.0.", "Write one of the two as a float."},
    {Rule::mediump_range, "mediump-range", warning, "A constant, an epsilon or a shift does not fit in 16 bits",
     "Phones compute `mediump` in 16 bits, where a float ends at 65,504 and may be zero below 0.000061. Desktop GPUs "
     "use 32 bits for it, and hide the fault. This applies only to GLSL ES.",
     "Declare an operand `highp`, or choose a constant in range."},
    {Rule::mediump_time, "mediump-time", warning, "A time uniform has less than high precision",
     "Phones compute `mediump` in 16 bits. An animation then bands after five minutes and freezes within the hour.",
     "Declare the uniform `highp`."},
    {Rule::undefined_math, "undefined-math", warning, "A built-in function gets an argument outside its domain",
     "The result is undefined: NaN on one GPU, and what the author hoped for on another.",
     "Guard the argument with `abs`, `max` or `clamp`. For a falling edge, write `1.0 - smoothstep(low, high, x)`."},
    {Rule::translate_failed, "translate-failed", error, "The program cannot be expressed in the language asked for",
     "It uses a stage or a feature that the language lacks. Nothing is written for it.",
     "Rewrite what the message names, or leave the shader out with `--shader`."},
    {Rule::translate_changed, "translate-changed", warning, "The application must change with the translation",
     "The translation is written, but has another name, binding or behavior than the original. Code that worked with "
     "the original would draw something else, without an error.",
     "Change the application as the message says, and then allow this rule for the shader."},
});

}  // namespace

std::span<const RuleInfo> rule_catalogue() { return catalogue; }

const RuleInfo& info(Rule rule) { return catalogue.at(static_cast<size_t>(rule)); }

std::optional<Rule> find_rule(std::string_view name) {
  const RuleInfo* found = find_named(catalogue, name);
  return found != nullptr ? std::optional(found->rule) : std::nullopt;
}

std::string_view name(Severity severity) { return severity == error ? "error" : "warning"; }

}  // namespace shadertool
