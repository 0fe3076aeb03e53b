#include "glsl/compile.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {
namespace {

/// The warnings about a `main` with this body.
Strings lint(const std::string& body) {
  const std::string text =
      "#version 130\nuniform float u, v;\nuniform int n;\nconst float PI = 3.14159, BELOW = -2.0;\nstruct S { float a, "
      "b; };\n"
      "void fill(out float x) { x = 1.0; }\nvoid use(float x) {}\nvoid take(S s) {}\n"
      "void shade(vec4 c) { use(c.r); }\nvoid kill() { discard; }\nvoid main() { " +
      body + " }\n";
  Strings texts;
  for (const Message& message : glsl::compile({{{Stage::fragment, {130}, text}}}, {}).messages)
    texts.push_back(message.text);
  return texts;
}

void expect_flagged(const Files& bodies) {
  for (const auto& [body, text] : bodies) EXPECT_THAT(lint(body), ElementsAre(HasSubstr(text))) << body;
}

void expect_silent(const Strings& bodies) {
  for (const std::string& body : bodies) EXPECT_THAT(lint(body), IsEmpty()) << body;
}

TEST(UninitializedRead, FollowsControlFlowAndComponents) {
  expect_flagged({
      {"float s; for (int i = 0; i < n; i++) s += u; use(s);", "'s' is read before"},
      {"float s; for (int i = 0; i < n; i++) if (u > v) s = s + u;", "'s' is read before"},
      {"float x; if (u > v) x = 1.0; use(x); use(x);", "only one branch"},
      {"vec4 c; c.rgb = vec3(u); gl_FragColor = c;", "'c.a'"},
      {"vec3 p; p.xz = vec2(u); use(p.zy.y);", "'p.y'"},
      {"S s; s.a = u; use(s.b);", "'s.b'"},
      {"float a[2]; use(a[n]);", "'a'"},
      {"for (int i; i < n; i++) use(u);", "'i'"},
      {"float x; if (u > v) { x = 1.0; return; } use(x);", "'x'"},
  });
}

TEST(UninitializedRead, StaysSilentInDoubt) {
  expect_silent({
      "float x; if (u > v) x = 1.0; else x = 0.0; use(x);",
      "float x; if (u > v) x = 1.0; else kill(); use(x);",
      "vec4 c; c.rgb = vec3(u); shade(c);",
      "float x; fill(x); use(x); vec2 whole; use(modf(vec2(u), whole).x + whole.y);",
      "float x; if (u > v) x = 1.0; else return; use(x);",
      "float x; if (u > v) x = 1.0; if (u <= v) discard; use(x);",
      "float a[4]; for (int i = 0; i < n; i++) a[i] = u; use(a[2]);",
      "vec3 p; for (int i = 0; i < 3; i++) p[i] = u; use(length(p));",
      "float x; if (u > v) x = 1.0; if (u > v) use(x);",
      "float x; if (u > v) x = 1.0; if (u <= v) x = 2.0; use(x);",
      "float x; if (n == 0) x = 1.0; else if (n == 1) x = 2.0; use(x);",
      "float x; switch (n) { case 0: x = 1.0; break; case 1: x = 2.0; } use(x);",
      "float last; for (int i = 0; i < n; i++) { if (i > 0) use(last); last = u; }",
      "float last; for (int i = 0; i < n; i++) { if (i == 0) { last = u; continue; } use(last); }",
      "vec4 c; c.rgb = vec3(u); c *= 2.0; gl_FragColor = vec4(vec3(c), 1.0);",
      "S s; s.a = u; take(s);",
      "float x; if (true) x = 1.0; use(x);",
      "float x; bool ok = u > v && (x = u) > 0.0; use(ok ? x : 0.0);",
  });
}

TEST(UndefinedMath, FlagsWhatTheCodeShows) {
  expect_flagged({
      {"use(pow(sin(u), 2.0));", "negative base"},
      {"float s = 0.3 + 0.5 * cos(u * 4.0); use(sqrt(s));", "reaches -0.2"},
      {"use(asin(2.0 * sin(u)));", "outside -1 to 1"},
      {"use(pow(BELOW, u));", "is -2"},
      {"use(pow(BELOW, 2.0));", "is -2"},
      {"use(log(0.0));", "zero and below"},
      {"use(smoothstep(1.0, 0.5, u));", "first edge"},
      {"use(clamp(u, 1.0, 0.0));", "minimum"},
      {"gl_FragColor = pow(vec4(sin(u)), vec4(2.2));", "negative base"},
  });
}

TEST(UndefinedMath, StaysSilentOnUnknownSigns) {
  expect_silent({
      "use(pow(u, 2.0) + sqrt(u - v) + log(u) + acos(u));",
      "use(pow(max(sin(u), 0.0), 2.0) + sqrt(abs(cos(u))) + sqrt(clamp(sin(u), 0.0, 1.0)));",
      "float x = clamp(u, 0.0, 1.0); use(pow(cos(x * 1.2), 4.0) + sqrt(sin(fract(v) * 3.0)));",
      "use(sqrt(0.5 + 0.5 * sin(u)) + acos(sin(u)) + log(1.5 + sin(u)));",
      "use(sqrt(sin(u) * sin(u)) + sqrt(1.0 - cos(u) * cos(u)));",
      "use(pow(sin(u * PI), 0.5) + sqrt(cos(0.5 * PI * v)));",
      "float s = sin(u); if (s > 0.0) use(sqrt(s));",
      "if (sin(u) > 0.0) use(sqrt(sin(u)));",
      "float s = sin(u); s = s * s; use(sqrt(s));",
      "use(smoothstep(u, v, 0.5) + clamp(u, 1.0, 1.0) + smoothstep(0.0, 1.0, u));",
      "\n#if 0\nuse(sqrt(-1.0));\n#endif\n",
  });
}

}  // namespace
}  // namespace shadertool::test
