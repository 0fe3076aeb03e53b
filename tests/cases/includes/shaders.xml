<?xml version="1.0" encoding="UTF-8"?>
<shaders>
  <defaults>
    <glsl_version>120</glsl_version>
    <variants><option>FOG</option><option>QUALITY=1|2</option></variants>
  </defaults>
  <shader><name>sea</name><fragment_shader><file_name>water.frag</file_name></fragment_shader></shader>
  <shader><name>river</name><fragment_shader><file_name>water.frag</file_name></fragment_shader></shader>
</shaders>
