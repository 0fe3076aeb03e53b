<!-- The references are pictures without a record, as release 0.1.0 writes them. Never draw them again. -->
<shaders>
  <shader><name>disc</name><fragment_shader><file_name>disc.frag</file_name></fragment_shader></shader>
  <shader><name>buffers</name><fragment_shader><file_name>buffers.frag</file_name></fragment_shader></shader>
  <shader><name>normals</name><fragment_shader><file_name>normals.frag</file_name></fragment_shader></shader>
  <shader>
    <name>shadow</name>
    <vertex_shader><file_name>shadow.vert</file_name></vertex_shader>
    <preview><mesh>quad</mesh></preview>
  </shader>
</shaders>
