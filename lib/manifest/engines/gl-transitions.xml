<?xml version="1.0" encoding="UTF-8"?>
<!-- A GL Transition is a function that blends two pictures. Comments give its parameters their defaults. -->
<engine>
  <glsl_version>100</glsl_version>
  <runs_in_browser>true</runs_in_browser>
  <refuses_version>true</refuses_version>
  <mesh>quad</mesh>
  <comment_defaults>true</comment_defaults>
  <fragment_shader>
    <prelude>
      precision highp float;
      uniform float progress, ratio;
      uniform sampler2D from, to;
      varying vec2 _uv;
      vec4 getToColor(vec2 p) { return texture2D(to, p); }
      vec4 getFromColor(vec2 p) { return texture2D(from, p); }
    </prelude>
    <epilogue>void main() { gl_FragColor = transition(_uv); }</epilogue>
  </fragment_shader>
  <default_outputs>
    <output><name>_uv</name><type>vec2</type></output>
  </default_outputs>
  <uniforms>
    <uniform><name>progress ratio</name><type>float</type></uniform>
    <uniform><name>from</name><type>sampler2D</type><unit>0</unit></uniform>
    <uniform><name>to</name><type>sampler2D</type><unit>1</unit></uniform>
  </uniforms>
  <signs>
    <sign>transition getFromColor</sign>
    <sign>transition getToColor</sign>
  </signs>
</engine>
