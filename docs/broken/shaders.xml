<?xml version="1.0" encoding="UTF-8"?>
<shaders>
  <shader>
    <name>bricks</name>
    <fragment_shader><file_name>bricks.frag</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>brickSize</name><type>vec3</type><values>32, 16, 0</values></uniform>
    </shader_uniforms>
  </shader>
  <shader>
    <name>glow</name>
    <vertex_shader><file_name>glow.vert</file_name></vertex_shader>
    <fragment_shader><file_name>glow.frag</file_name></fragment_shader>
  </shader>
</shaders>
