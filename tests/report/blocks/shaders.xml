<shaders>
  <shader>
    <name>blocks</name>
    <vertex_shader><file_name>blocks.vert</file_name></vertex_shader>
    <fragment_shader><file_name>blocks.frag</file_name></fragment_shader>
  </shader>
</shaders>
