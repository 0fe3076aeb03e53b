<?xml version="1.0" encoding="UTF-8"?>
<shaders>
  <defaults><glsl_version>120</glsl_version><allow><rule>schema</rule></allow><defines><define>A=1</define></defines></defaults>
  <shader><!-- a comment -->
    <name>a</name><engine>codea</engine><variants><option>Q=1|2</option></variants><targets><target>gles2</target></targets>
    <vertex_shader><file_name variable="v">a.h</file_name><prelude>p</prelude></vertex_shader>
    <shader_uniforms>
      <uniform><name>t</name><type>vec2</type><values><![CDATA[1]]>, 2</values></uniform>
      <auto_uniform><name>l</name><type>light_position</type><index>1</index></auto_uniform>
      <runtime_uniform><name>r</name><type>mat4</type><size>2</size></runtime_uniform>
    </shader_uniforms>
    <preview><mesh>cube</mesh><scale>2</scale><background>0, 0, 0</background><images/></preview>
  </shader>
</shaders>
