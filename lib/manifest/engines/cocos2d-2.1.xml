<?xml version="1.0" encoding="UTF-8"?>
<!-- Cocos2D 2.1 declares its own uniforms in both stages, apart from the texture. -->
<engine>
  <glsl_version>100</glsl_version>
  <mesh>quad</mesh>
  <vertex_shader>
    <prelude>
      precision highp float;
      uniform mat4 CC_PMatrix, CC_MVMatrix, CC_MVPMatrix;
      uniform vec4 CC_Time, CC_SinTime, CC_CosTime, CC_Random01;
    </prelude>
  </vertex_shader>
  <fragment_shader>
    <prelude>
      precision mediump float;
      uniform mat4 CC_PMatrix, CC_MVMatrix, CC_MVPMatrix;
      uniform vec4 CC_Time, CC_SinTime, CC_CosTime, CC_Random01;
    </prelude>
  </fragment_shader>
  <uniforms>
    <uniform><name>CC_PMatrix</name><type>mat4</type><auto>projection_matrix</auto></uniform>
    <uniform><name>CC_MVMatrix</name><type>mat4</type><auto>model_view_matrix</auto></uniform>
    <uniform><name>CC_MVPMatrix</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform><name>CC_Time</name><type>vec4</type><auto>time</auto><time_scale>0.1, 1, 2, 4</time_scale></uniform>
    <uniform>
      <name>CC_SinTime</name><type>vec4</type>
      <auto>sin_time</auto><time_scale>0.125, 0.25, 0.5, 1</time_scale>
    </uniform>
    <uniform>
      <name>CC_CosTime</name><type>vec4</type>
      <auto>cos_time</auto><time_scale>0.125, 0.25, 0.5, 1</time_scale>
    </uniform>
    <uniform><name>CC_Random01</name><type>vec4</type><values>0.62, 0.27, 0.85, 0.41</values></uniform>
    <uniform><name>CC_Texture0</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture><unit>0</unit></uniform>
  </uniforms>
  <attributes>
    <attribute><name>a_position</name><meaning>position</meaning></attribute>
    <attribute><name>a_color</name><meaning>color</meaning></attribute>
    <attribute><name>a_texCoord</name><meaning>texcoord</meaning></attribute>
  </attributes>
  <signs>
    <sign>CC_MVPMatrix</sign>
    <sign>CC_PMatrix</sign>
    <sign>CC_MVMatrix</sign>
    <sign>CC_Texture0</sign>
    <sign>CC_Time</sign>
    <sign>CC_SinTime</sign>
    <sign>CC_CosTime</sign>
    <sign>CC_Random01</sign>
  </signs>
</engine>
