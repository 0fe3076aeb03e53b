<?xml version="1.0" encoding="UTF-8"?>
<!-- PixiJS 8 reads "in" and "out" as GLSL ES 1.00, unless the text asks for 3.00. It sets the uniforms of its filters
     and meshes, and the last group is what releases 5 to 7 set. -->
<engine>
  <glsl_version>100</glsl_version>
  <runs_in_browser>true</runs_in_browser>
  <finds_version>true</finds_version>
  <mesh>quad</mesh>
  <placeholders><placeholder>out vec4 finalColor;=</placeholder></placeholders>
  <modes>
    <mode>
      <sign>#version 300 es</sign>
      <glsl_version>300 es</glsl_version>
      <placeholders><placeholder>out vec4 finalColor;=out vec4 finalColor;</placeholder></placeholders>
    </mode>
  </modes>
  <vertex_shader>
    <prelude>
      #if __VERSION__ == 100
        #define out varying
        #define in attribute
      #endif
      precision highp float;
    </prelude>
  </vertex_shader>
  <fragment_shader>
    <prelude>
      #if __VERSION__ == 100
        #define texture texture2D
        #define finalColor gl_FragColor
        #define in varying
      #else
        precision highp sampler3D;
        precision highp sampler2DArray;
        precision highp isampler2D;
        precision highp usampler2D;
      #endif
      precision mediump float;
    </prelude>
  </fragment_shader>
  <default_outputs>
    <output><name>vTextureCoord</name><type>vec2</type></output>
  </default_outputs>
  <uniforms>
    <uniform>
      <name>uTexture uSampler</name>
      <type>sampler2D</type>
    </uniform>
    <uniform>
      <name>uBackTexture</name>
      <type>sampler2D</type>
    </uniform>
    <uniform>
      <name>uInputSize uInputPixel</name>
      <type>vec4</type><auto>packed_texture_size</auto><texture>diffuse</texture>
    </uniform>
    <uniform><name>uInputClamp</name><type>vec4</type><values>0, 0, 1, 1</values></uniform>
    <uniform><name>uOutputFrame uGlobalFrame</name><type>vec4</type><values>0, 0, 256, 256</values></uniform>
    <uniform><name>uOutputTexture</name><type>vec4</type><values>256, 256, 1, 0</values></uniform>
    <uniform>
      <name>uProjectionMatrix uWorldTransformMatrix uTransformMatrix</name>
      <type>mat3</type><values>1, 0, 0, 0, 1, 0, 0, 0, 1</values>
    </uniform>
    <uniform><name>uWorldColorAlpha</name><type>vec4</type><values>1, 1, 1, 1</values></uniform>

    <uniform>
      <name>inputSize inputPixel</name>
      <type>vec4</type><auto>packed_texture_size</auto><texture>diffuse</texture>
    </uniform>
    <uniform><name>inputClamp filterClamp</name><type>vec4</type><values>0, 0, 1, 1</values></uniform>
    <uniform><name>outputFrame</name><type>vec4</type><values>0, 0, 256, 256</values></uniform>
    <uniform><name>filterArea</name><type>vec4</type><values>256, 256, 0, 0</values></uniform>
    <uniform>
      <name>projectionMatrix translationMatrix</name>
      <type>mat3</type><values>1, 0, 0, 0, 1, 0, 0, 0, 1</values>
    </uniform>
  </uniforms>
  <attributes>
    <attribute><name>aPosition</name><meaning>position</meaning></attribute>
    <attribute><name>aVertexPosition</name><meaning>position</meaning></attribute>
    <attribute><name>aUV</name><meaning>texcoord</meaning></attribute>
    <attribute><name>aTextureCoord</name><meaning>texcoord</meaning></attribute>
  </attributes>
  <signs>
    <sign>uInputSize uOutputFrame</sign>
    <sign>uInputClamp</sign>
    <sign>uInputSize vTextureCoord</sign>
    <sign>uWorldTransformMatrix</sign>
    <sign>filterArea vTextureCoord</sign>
    <sign>finalColor vTextureCoord</sign>
    <code_sign>'pixi.js'</code_sign>
    <code_sign>"pixi.js"</code_sign>
    <code_sign>PIXI.</code_sign>
  </signs>
</engine>
