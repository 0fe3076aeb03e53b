#version 430 core
struct Lamp { vec3 color; bool on; float reach; };
struct Cell { float weight; vec2 at; int id; };

layout(std140, binding = 0) uniform Look {
  vec3 base;
  float fade;
  float level[2][3];
  mat3 turn;
  layout(row_major) mat2x3 skew;
  Lamp lamps[2];
  uint new;
  dvec2 fine;
};

layout(std430, binding = 1) buffer Cells {
  float count;
  vec3 corners[2];
  mat2 spin;
  Cell cells[];
};

out vec4 color;

void main() {
  color = vec4(base.z == 1.0 && fade == 2.0 && level[1][2] == 3.0, turn[2][1] == 4.0 && skew[1][2] == 5.0,
               lamps[1].on && lamps[1].reach == 6.0 && new == 7u && fine.y == 8.0,
               corners[1].y == 9.0 && spin[1][0] == 10.0 && cells[2].at.y == 11.0 && cells[2].id == 12);
}
