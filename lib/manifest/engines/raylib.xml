<?xml version="1.0" encoding="UTF-8"?>
<!-- raylib adds nothing to the text, so each file states its own version. -->
<engine>
  <default_outputs>
    <output><name>fragTexCoord</name><type>vec2</type></output>
    <output><name>fragColor</name><type>vec4</type></output>
  </default_outputs>
  <uniforms>
    <uniform><name>mvp</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform><name>matModel</name><type>mat4</type><auto>world_matrix</auto></uniform>
    <uniform><name>matView</name><type>mat4</type><auto>view_matrix</auto></uniform>
    <uniform><name>matProjection</name><type>mat4</type><auto>projection_matrix</auto></uniform>
    <uniform><name>matNormal</name><type>mat4</type><auto>world_matrix</auto></uniform>
    <uniform><name>boneMatrices</name><type>mat4</type></uniform>
    <uniform><name>colDiffuse</name><type>vec4</type><values>1, 1, 1, 1</values></uniform>
    <uniform><name>texture0</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture><unit>0</unit></uniform>
    <uniform><name>texture1</name><type>sampler2D</type><auto>texture</auto><texture>specular</texture></uniform>
    <uniform><name>texture2</name><type>sampler2D</type><auto>texture</auto><texture>normal</texture></uniform>
  </uniforms>
  <attributes>
    <attribute><name>vertexPosition</name><meaning>position</meaning></attribute>
    <attribute><name>vertexTexCoord</name><meaning>texcoord</meaning></attribute>
    <attribute><name>vertexNormal</name><meaning>normal</meaning></attribute>
    <attribute><name>vertexColor</name><meaning>color</meaning></attribute>
    <attribute><name>vertexTangent</name><meaning>tangent</meaning></attribute>
  </attributes>
  <signs>
    <sign>colDiffuse</sign>
    <sign>vertexPosition mvp</sign>
    <sign>fragTexCoord texture0</sign>
    <code_sign>raylib.h</code_sign>
  </signs>
</engine>
