#pragma once

#include "support/sandbox.hpp"

/// Short ways to write small projects, and tables of them.
namespace shadertool::test {

std::string tag(std::string_view name, std::string_view content);
std::string uniform(std::string_view name, std::string_view type, std::string_view values);
std::string automatic(std::string_view name, std::string_view type, std::string_view parameters = "");
std::string runtime(std::string_view name, std::string_view type, std::string_view size = "");

/// An entry whose stages follow from the extensions of `files`. In a manifest with only this entry, the name is on line
/// 2, the stages and `settings` are on line 3, and the uniforms start on line 5.
std::string shader(std::string_view name, const Strings& files, const Strings& uniforms = {},
                   std::string_view settings = "");
std::string manifest_of(std::string_view entries);

/// `sources`, and a manifest with one shader, "s", made of those that have a stage's extension.
Files program(Files sources, const Strings& uniforms = {}, std::string_view settings = "");
/// The same with a single a.frag.
Files fragment(const std::string& text, const Strings& uniforms = {}, std::string_view settings = "");

/// The setting for one target, with uniforms allowed to stay unset.
std::string on(std::string_view target);

/// Two lines: the declarations, and a `main` that writes `color` to `gl_FragColor`.
std::string painting(std::string_view declarations, std::string_view color);

/// A shader on which the preprocessor never ends.
std::string doubling_macros();

inline const std::string es100 = "#version 100\nprecision mediump float;\n";
inline const std::string es300 = "#version 300 es\nprecision highp float;\nout vec4 o;\n";
inline const std::string white = painting("", "vec4(1.0)");
inline const std::string tinted = painting("uniform vec4 tint;", "tint");
inline const std::string only_driver_compiles =
    "#version 300 es\n#extension GL_EXT_clip_cull_distance : require\nprecision highp float;\nout vec4 o;\n"
    "in float gl_ClipDistance[2];\nvoid main() { float both[2] = gl_ClipDistance; o = vec4(both[0]); }\n";
/// Its third line has a warning.
inline const std::string reads_unset = "void main() {\n  float a;\n  gl_FragColor = vec4(a);\n}\n";
/// A shell command that commits all files, in a new repository if there is none.
inline const std::string commit_all =
    "git init -q -b main . 2>/dev/null; git config user.name test; git config user.email test@localhost; git add -A; "
    "git commit -qm change";
inline const std::string red_tint = uniform("tint", "vec4", "1, 0, 0, 1");

struct Scenario {
  std::string name;
  Files files;
  /// Every finding, as "rule file:line", in the order of the output.
  Strings findings;
  /// A text that one of their messages or notes has.
  std::string says;
  std::string arguments = "validate";
};

/// Runs the real binary on each, and checks its findings and its exit status.
void expect_scenarios(const std::vector<Scenario>& scenarios);

}  // namespace shadertool::test
