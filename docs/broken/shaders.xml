<?xml version="1.0" encoding="UTF-8"?>
<shaders>
  <shader>
    <name>bricks</name>
    <application><source>wall.cpp</source></application>
    <fragment_shader><file_name>bricks.frag</file_name></fragment_shader>
    <shader_uniforms>
      <runtime_uniform><name>brickSize</name><type>vec2</type></runtime_uniform>
    </shader_uniforms>
  </shader>
</shaders>
