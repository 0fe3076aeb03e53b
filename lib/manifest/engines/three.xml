<?xml version="1.0" encoding="UTF-8"?>
<!-- ShaderMaterial of three.js on WebGL 2. A fragment shader that has gl_FragColor, or no output of its own, is taken
     to be without glslVersion. The bodies of the color functions here only serve previews. -->
<engine>
  <base>three-raw</base>
  <glsl_version>300 es</glsl_version>
  <refuses_version>true</refuses_version>
  <modes>
    <mode><sign>luminance(</sign><defines><define>shadertool_luminance</define></defines></mode>
    <mode><sign>; out vec4</sign><defines><define>shadertool_own_output</define></defines></mode>
    <mode><sign>(location = 0) out</sign><defines><define>shadertool_own_output</define></defines></mode>
    <mode><sign>gl_FragColor</sign><defines><define>shadertool_plain_output</define></defines></mode>
    <!-- A shader has these chunks for the sake of fog, so that is the case to check. -->
    <mode><sign>fog_vertex</sign><defines><define>USE_FOG</define></defines></mode>
    <mode><sign>fog_fragment</sign><defines><define>USE_FOG</define></defines></mode>
  </modes>
  <prelude>
    precision highp float;
    precision highp int;
    precision highp sampler2D;
    precision highp sampler3D;
    precision highp samplerCube;
    precision highp sampler2DArray;
    precision highp sampler2DShadow;
    precision highp sampler2DArrayShadow;
    precision highp samplerCubeShadow;
    precision highp isampler2D;
    precision highp isampler3D;
    precision highp isamplerCube;
    precision highp isampler2DArray;
    precision highp usampler2D;
    precision highp usampler3D;
    precision highp usamplerCube;
    precision highp usampler2DArray;
    #define HIGH_PRECISION
    #define texture2D texture
    uniform bool isOrthographic;
    uniform vec3 cameraPosition;
    uniform mat4 viewMatrix;
  </prelude>
  <vertex_shader>
    <prelude>
      #define varying out
      #define attribute in
      uniform mat4 projectionMatrix, modelMatrix, modelViewMatrix;
      uniform mat3 normalMatrix;
      in vec3 position, normal;
      in vec2 uv;
      #ifdef USE_UV1
        in vec2 uv1;
      #endif
      #ifdef USE_UV2
        in vec2 uv2;
      #endif
      #ifdef USE_UV3
        in vec2 uv3;
      #endif
      #ifdef USE_TANGENT
        in vec4 tangent;
      #endif
      #ifdef USE_SKINNING
        in vec4 skinIndex, skinWeight;
      #endif
      #ifdef USE_INSTANCING
        in mat4 instanceMatrix;
      #endif
      #ifdef USE_INSTANCING_COLOR
        in vec3 instanceColor;
      #endif
      #ifdef USE_INSTANCING_MORPH
        uniform sampler2D morphTexture;
      #endif
      #ifdef USE_COLOR_ALPHA
        in vec4 color;
      #elif defined USE_COLOR
        in vec3 color;
      #endif
    </prelude>
  </vertex_shader>
  <fragment_shader>
    <prelude>
      #define varying in
      #if defined shadertool_plain_output || !defined shadertool_own_output
        layout(location = 0) out vec4 pc_fragColor;
        #define gl_FragColor pc_fragColor
      #endif
      #define gl_FragDepthEXT gl_FragDepth
      #define textureCube texture
      #define texture2DProj textureProj
      #define texture2DLodEXT textureLod
      #define textureCubeLodEXT textureLod
      #define texture2DProjLodEXT textureProjLod
      #define texture2DGradEXT textureGrad
      #define textureCubeGradEXT textureGrad
      #define texture2DProjGradEXT textureProjGrad
      vec4 LinearTransferOETF(vec4 c) { return c; }
      vec4 sRGBTransferOETF(vec4 c) { return vec4(pow(abs(c.rgb), vec3(0.4545)), c.a); }
      vec4 sRGBTransferEOTF(vec4 c) { return vec4(pow(abs(c.rgb), vec3(2.2)), c.a); }
      vec4 linearToOutputTexel(vec4 c) { return sRGBTransferOETF(c); }
      // Older releases have it in the chunk "common" instead.
      #ifdef shadertool_luminance
        float luminance(const in vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }
      #endif
      #ifdef TONE_MAPPING
        uniform float toneMappingExposure;
        vec3 toneMapping(vec3 c) { return toneMappingExposure * c; }
      #endif
    </prelude>
  </fragment_shader>
  <default_outputs/>
  <signs>
    <sign>projectionMatrix modelViewMatrix position</sign>
    <sign>projectionMatrix viewMatrix modelMatrix position</sign>
    <sign>project_vertex</sign>
    <sign>vUv uv position</sign>
    <code_sign>new ShaderMaterial(</code_sign>
    <code_sign>THREE.</code_sign>
    <code_sign>from 'three</code_sign>
    <code_sign>from "three</code_sign>
  </signs>
</engine>
