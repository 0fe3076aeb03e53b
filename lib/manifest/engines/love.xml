<?xml version="1.0" encoding="UTF-8"?>
<!-- LOVE 11 calls effect and position. The bodies of its helpers here only serve previews. -->
<engine>
  <glsl_version>120</glsl_version>
  <refuses_version>true</refuses_version>
  <es_versions><version>110=100</version><version>330=300 es</version></es_versions>
  <mesh>quad</mesh>
  <modes>
    <mode><sign>#pragma language glsl3</sign><at_start>true</at_start><glsl_version>330 core</glsl_version></mode>
    <mode>
      <sign>#pragma language</sign><at_start>true</at_start>
      <placeholders>
        <placeholder>#pragma language glsl1=</placeholder>
        <placeholder>#pragma language glsl3=</placeholder>
        <placeholder>#pragma language=#error love has the languages glsl1 and glsl3, but not</placeholder>
      </placeholders>
    </mode>
    <mode><sign>void effect(</sign><defines><define>shadertool_own_outputs</define></defines></mode>
    <mode><sign>love_Canvases</sign><defines><define>LOVE_MULTI_CANVAS</define></defines></mode>
    <mode><sign>ArrayImage</sign><defines><define>shadertool_arrays</define></defines></mode>
  </modes>
  <prelude><![CDATA[
    #ifdef GL_ES
      #ifdef GL_OES_standard_derivatives
        #extension GL_OES_standard_derivatives : enable
      #endif
      #ifdef GL_OES_texture_3D
        #extension GL_OES_texture_3D : enable
      #endif
      #ifdef PIXEL
        precision mediump float;
      #endif
    #elif __VERSION__ == 120
      #ifdef shadertool_arrays
        #extension GL_EXT_texture_array : enable
      #endif
      #define highp
      #define mediump
      #define lowp
    #endif
    #if defined(PIXEL) && __VERSION__ == 100 && !defined(GL_FRAGMENT_PRECISION_HIGH)
      #define LOVE_HIGHP_OR_MEDIUMP mediump
    #else
      #define LOVE_HIGHP_OR_MEDIUMP highp
    #endif
    #define extern uniform
    #define number float
    #define Image sampler2D
    #define CubeImage samplerCube
    #define VolumeImage sampler3D
    #define ArrayImage sampler2DArray

    #if __VERSION__ >= 300
      precision lowp sampler3D;
      precision lowp sampler2DArray;
      precision lowp sampler2DShadow;
      precision lowp sampler2DArrayShadow;
      precision lowp samplerCubeShadow;
      #define DepthImage sampler2DShadow
      #define DepthArrayImage sampler2DArrayShadow
      #define DepthCubeImage samplerCubeShadow
      #define Texel texture
    #else
      #ifdef PIXEL
        #define shadertool_texel(kind, at, read) vec4 Texel(kind image, at p) { return read(image, p); } vec4 Texel(kind image, at p, float bias) { return read(image, p, bias); }
      #else
        #define shadertool_texel(kind, at, read) vec4 Texel(kind image, at p) { return read(image, p); }
      #endif
      shadertool_texel(sampler2D, vec2, texture2D)
      shadertool_texel(samplerCube, vec3, textureCube)
      #ifndef GL_ES
        shadertool_texel(sampler3D, vec3, texture3D)
        #ifdef shadertool_arrays
          shadertool_texel(sampler2DArray, vec3, texture2DArray)
        #endif
      #endif
    #endif

    uniform LOVE_HIGHP_OR_MEDIUMP mat4 ViewSpaceFromLocal, ClipSpaceFromView, ClipSpaceFromLocal;
    uniform LOVE_HIGHP_OR_MEDIUMP mat3 ViewNormalFromLocal;
    uniform LOVE_HIGHP_OR_MEDIUMP vec4 love_ScreenSize;
    #define TransformMatrix ViewSpaceFromLocal
    #define ProjectionMatrix ClipSpaceFromView
    #define TransformProjectionMatrix ClipSpaceFromLocal
    #define NormalMatrix ViewNormalFromLocal

    #define shadertool_power(name, k) float name(float c) { return pow(abs(c), k); } vec3 name(vec3 c) { return pow(abs(c), vec3(k)); } vec4 name(vec4 c) { return vec4(name(c.rgb), c.a); }
    shadertool_power(gammaToLinearFast, 2.2)
    shadertool_power(gammaToLinearPrecise, 2.2)
    shadertool_power(linearToGammaFast, 0.4545)
    shadertool_power(linearToGammaPrecise, 0.4545)
    #define gammaToLinear gammaToLinearFast
    #define linearToGamma linearToGammaFast
    #define gammaCorrectColor
    #define gammaCorrectColorFast
    #define gammaCorrectColorPrecise
    #define unGammaCorrectColor
    #define unGammaCorrectColorFast
    #define unGammaCorrectColorPrecise
  ]]></prelude>
  <vertex_shader>
    <defines><define>VERTEX=VERTEX</define></defines>
    <prelude><![CDATA[
      #if __VERSION__ >= 300
        #define attribute in
        #define varying out
        #define love_VertexID gl_VertexID
        #define love_InstanceID gl_InstanceID
      #endif
      #define love_Position gl_Position
      attribute vec4 VertexPosition, VertexTexCoord, VertexColor, ConstantColor;
      varying vec4 VaryingTexCoord, VaryingColor;
      vec4 position(mat4, vec4);
      void main() {
        VaryingColor = ConstantColor * VertexColor;
        VaryingTexCoord = VertexTexCoord;
        gl_Position = position(ClipSpaceFromLocal, VertexPosition);
      }
    ]]></prelude>
  </vertex_shader>
  <fragment_shader>
    <defines><define>PIXEL=PIXEL</define></defines>
    <prelude><![CDATA[
      #define love_MaxCanvases gl_MaxDrawBuffers
      #define love_PixelCoord gl_FragCoord.xy
      #if __VERSION__ < 300
        #define love_Canvases gl_FragData
        #define love_PixelColor gl_FragColor
      #elif defined LOVE_MULTI_CANVAS
        layout(location = 0) out vec4 love_Canvases[love_MaxCanvases];
        #define love_PixelColor love_Canvases[0]
      #else
        layout(location = 0) out vec4 love_PixelColor;
      #endif
      #if __VERSION__ >= 300
        #define varying in
      #endif
      varying LOVE_HIGHP_OR_MEDIUMP vec4 VaryingTexCoord;
      varying mediump vec4 VaryingColor;
      uniform sampler2D love_VideoYChannel, love_VideoCbChannel, love_VideoCrChannel;
      vec4 VideoTexel(vec2 p) { return Texel(love_VideoYChannel, p); }
      #ifdef shadertool_own_outputs
        void effect();
        void main() { effect(); }
      #else
        uniform sampler2D MainTex;
        vec4 effect(vec4, Image, vec2, vec2);
        void main() { love_PixelColor = effect(VaryingColor, MainTex, VaryingTexCoord.xy, love_PixelCoord); }
      #endif
    ]]></prelude>
  </fragment_shader>
  <default_outputs>
    <output><name>VaryingTexCoord</name><type>vec4</type></output>
    <output><name>VaryingColor</name><type>vec4</type></output>
  </default_outputs>
  <uniforms>
    <uniform>
      <name>MainTex</name>
      <type>sampler</type><unit>0</unit>
    </uniform>
    <uniform>
      <name>love_Video*Channel</name>
      <type>sampler2D</type><auto>texture</auto><texture>diffuse</texture>
    </uniform>
    <uniform><name>love_ScreenSize</name><type>vec4</type><auto>resolution</auto></uniform>
    <uniform><name>ViewSpaceFromLocal</name><type>mat4</type><auto>model_view_matrix</auto></uniform>
    <uniform><name>ClipSpaceFromView</name><type>mat4</type><auto>projection_matrix</auto></uniform>
    <uniform><name>ClipSpaceFromLocal</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform><name>ViewNormalFromLocal</name><type>mat3</type><auto>normal_matrix</auto></uniform>
  </uniforms>
  <attributes>
    <attribute><name>VertexPosition</name><meaning>position</meaning></attribute>
    <attribute><name>VertexTexCoord</name><meaning>texcoord</meaning></attribute>
    <attribute><name>VertexColor</name><meaning>color</meaning></attribute>
    <attribute><name>ConstantColor</name><meaning>color</meaning></attribute>
  </attributes>
  <signs>
    <sign>effect Image</sign>
    <sign>effect Texel</sign>
    <sign>effect love_PixelColor</sign>
    <sign>effect love_Canvases</sign>
    <sign>position extern</sign>
    <sign>position VertexPosition</sign>
    <code_sign>love.graphics</code_sign>
  </signs>
</engine>
