#include "driver/gl_program.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "diag/text.hpp"

namespace shadertool::driver {
namespace {

GLenum shader_kind(Stage stage) {
  constexpr std::array<GLenum, 6> kinds{GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                        GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER};
  return kinds.at(static_cast<size_t>(stage));
}

Step read_step(GLuint object, GLenum status_name, PFNGLGETSHADERIVPROC get_value, PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint status = GL_FALSE;
  get_value(object, status_name, &status);
  if (status == GL_TRUE) return {true};
  GLint length = 0;
  get_value(object, GL_INFO_LOG_LENGTH, &length);
  std::string log(static_cast<size_t>(length), '\0');
  get_log(object, length, &length, log.data());
  log.resize(static_cast<size_t>(length));
  Step step{false, parse_log(log)};
  if (std::ranges::none_of(step.log, &LogEntry::is_error)) {
    step.log.push_back(
        {.text = trim(log).empty() ? "the driver refuses it without saying why" : replace_all(trim(log), "\n", " ")});
  }
  return step;
}

}  // namespace

bool Verdict::accepted() const { return std::ranges::all_of(units, &Step::accepted) && (!link || link->accepted); }

std::string Verdict::first_error() const {
  std::vector<Step> steps = units;
  if (link) steps.push_back(*link);
  for (const Step& step : steps) {
    const auto error = std::ranges::find_if(step.log, &LogEntry::is_error);
    if (error != step.log.end()) return error->text;
  }
  return "";
}

GlProgram::GlProgram(const ProgramText& program) : id_(glCreateProgram()) {
  for (const Unit& unit : program.units) {
    const GLuint shader = glCreateShader(shader_kind(unit.stage));
    const char* text = unit.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    verdict_.units.push_back(read_step(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog));
    glAttachShader(id_, shader);
    glDeleteShader(shader);
  }
  if (!program.link || !verdict_.accepted()) return;
  glLinkProgram(id_);
  verdict_.link = read_step(id_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

GlProgram::~GlProgram() { glDeleteProgram(id_); }

}  // namespace shadertool::driver
