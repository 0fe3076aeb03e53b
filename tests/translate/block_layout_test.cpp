#include "base/format.hpp"

#include "driver/driver.hpp"
#include "driver/gl.hpp"
#include "driver/gl_program.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string members =
    "float a; vec3 b; float c; mat3 m; layout(row_major) mat2x3 r; bool flags[3]; Inner inner[2]; dvec2 d; ivec2 last;";
const std::string two_blocks = fmt::format(R"(#version 440
struct Inner {{ vec2 p; mat2 q[2]; }};
layout(std140) uniform U {{ {0} layout(offset = 1024) float placed; layout(align = 64) float aligned; }} u;
layout(std430) buffer S {{ {0} vec3 open[]; }} s;
void main() {{ s.a = u.a; }}
)",
                                           members);

/// Answers "U.name" with the driver's offset, array stride and matrix stride.
std::string ask_driver(const driver::GlProgram& program, std::string_view name) {
  const GLenum kind = name.starts_with("U") ? GL_UNIFORM : GL_BUFFER_VARIABLE;
  constexpr std::array<GLenum, 3> asked{GL_OFFSET, GL_ARRAY_STRIDE, GL_MATRIX_STRIDE};
  std::array<GLint, 3> values{-1, -1, -1};
  glGetProgramResourceiv(program.id(), kind, glGetProgramResourceIndex(program.id(), kind, std::string(name).c_str()),
                         3, asked.data(), 3, nullptr, values.data());
  return fmt::format("{} {} {}", values[0], values[1], values[2]);
}

int or_zero(const Json& value) { return value.is_null() ? 0 : value.get<int>(); }

void collect(const Json& owner, const std::string& prefix, int base, Files& layouts) {
  for (const Json& member : owner["members"]) {
    const std::string name = prefix + "." + member["name"].get<std::string>();
    const int offset = base + member["offset"].get<int>();
    if (!member.contains("members"))
      layouts[name] =
          fmt::format("{} {} {}", offset, or_zero(member["array_stride"]), or_zero(member["matrix_stride"]));
    // A driver lists only the first element of an array at the top of a storage block.
    const int element = prefix == "U" ? 1 : 0;
    if (member.contains("members"))
      collect(member, fmt::format("{}[{}]", name, element), offset + element * or_zero(member["array_stride"]),
              layouts);
  }
}

TEST(BlockLayout, AgreesWithTheDriver) {
  const Json blocks = Sandbox(fragment(two_blocks)).run("report").json()["programs"][0]["blocks"];
  Files reported;
  for (const Json& block : blocks) collect(block, block["name"], 0, reported);
  ASSERT_EQ(reported.size(), 23U);
  EXPECT_EQ(blocks[0]["size"], 1092);
  EXPECT_EQ(blocks[0]["members"][3]["size"], 48);

  Files measured;
  static driver::Driver driver(std::nullopt);
  const ProgramText source{{{Stage::fragment, {440}, two_blocks}}};
  driver.prepare(source);
  const driver::GlProgram linked(source, driver);
  for (const auto& entry : reported) measured[entry.first] = ask_driver(linked, entry.first);
  EXPECT_EQ(reported, measured);
}

}  // namespace
}  // namespace shadertool::test
