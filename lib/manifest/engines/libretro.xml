<?xml version="1.0" encoding="UTF-8"?>
<!-- libretro compiles one file twice, once for each stage. It adds no version, so a file without one is 1.10.
     The oldest shaders have "ruby" before the names. -->
<engine>
  <glsl_version>110</glsl_version>
  <finds_version>true</finds_version>
  <es_versions><version>110=100</version><version>130=300 es</version></es_versions>
  <mesh>quad</mesh>
  <combined_stages>true</combined_stages>
  <pragma_parameters>true</pragma_parameters>
  <presets>.glslp</presets>
  <vertex_shader><defines><define>VERTEX</define><define>PARAMETER_UNIFORM</define></defines></vertex_shader>
  <fragment_shader><defines><define>FRAGMENT</define><define>PARAMETER_UNIFORM</define></defines></fragment_shader>
  <uniforms>
    <uniform><name>MVPMatrix rubyMVPMatrix</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform>
      <name>Texture OrigTexture FeedbackTexture PrevTexture Prev#Texture Pass#Texture PassPrev#Texture
        rubyTexture rubyOrigTexture</name>
      <type>sampler2D</type><auto>texture</auto><texture>diffuse</texture>
    </uniform>
    <uniform>
      <name>TextureSize OrigTextureSize FeedbackTextureSize PrevTextureSize Prev#TextureSize
        Pass#TextureSize PassPrev#TextureSize rubyTextureSize rubyOrigTextureSize</name>
      <type>vec2</type><auto>texture_size</auto><texture>diffuse</texture>
    </uniform>
    <uniform>
      <name>InputSize OrigInputSize FeedbackInputSize PrevInputSize Prev#InputSize
        Pass#InputSize PassPrev#InputSize rubyInputSize rubyOrigInputSize</name>
      <type>vec2</type><auto>texture_size</auto><texture>diffuse</texture>
    </uniform>
    <uniform><name>OutputSize rubyOutputSize FinalViewportSize</name><type>vec2</type><auto>resolution</auto></uniform>
    <uniform><name>FrameCount rubyFrameCount</name><type>int</type><auto>frame</auto></uniform>
    <uniform><name>FrameDirection rubyFrameDirection</name><type>int</type><values>1</values></uniform>
    <uniform><name>Rotation</name><type>int</type><values>0</values></uniform>
    <uniform><name>FrameTimeDelta</name><type>int</type><values>16667</values></uniform>
    <uniform><name>OriginalFPS</name><type>float</type><values>60</values></uniform>
    <uniform><name>OriginalAspect OriginalAspectRotated</name><type>float</type><values>1</values></uniform>
  </uniforms>
  <attributes>
    <attribute><name>VertexCoord</name><meaning>position</meaning></attribute>
    <attribute><name>TexCoord</name><meaning>texcoord</meaning></attribute>
    <attribute><name>COLOR</name><meaning>color</meaning></attribute>
  </attributes>
  <signs>
    <sign>VERTEX FRAGMENT VertexCoord</sign>
  </signs>
</engine>
