<?xml version="1.0" encoding="UTF-8"?>
<shaders>
  <shader>
    <name>pulse</name>
    <vertex_shader><file_name>pulse.vert</file_name></vertex_shader>
    <fragment_shader><file_name>pulse.frag</file_name></fragment_shader>
  </shader>
</shaders>
