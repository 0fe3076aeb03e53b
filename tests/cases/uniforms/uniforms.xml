<?xml version="1.0" encoding="UTF-8"?>
<shaders>
  <shader>
    <name>lamp</name>
    <fragment_shader><file_name>lamp.frag</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>glowColour</name><type>vec3</type><values>1, 0.8, 0.5</values></uniform>
      <uniform><name>weights</name><type>float</type><values>0.5, 0.25</values></uniform>
      <uniform><name>lamp.power</name><type>float</type><values>2.0f</values></uniform>
      <auto_uniform><name>lamp.position</name><type>light_direction</type><index>0</index></auto_uniform>
      <runtime_uniform><name>flicker</name><type>float</type></runtime_uniform>
    </shader_uniforms>
  </shader>
</shaders>
