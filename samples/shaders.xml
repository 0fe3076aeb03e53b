<?xml version="1.0" encoding="UTF-8"?>
<shaders xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/shaders.xsd">
  <shader>
    <name>procedural stone texture</name>
    <vertex_shader><file_name>stone/procedural_stone_vs.glsl</file_name></vertex_shader>
    <fragment_shader>
      <file_name>stone/procedural_stone_fs.glsl</file_name>
      <file_name>stone/lighting.glsl</file_name>
    </fragment_shader>
    <shader_uniforms>
      <auto_uniform><name>world_matrix</name><type>world_matrix</type></auto_uniform>
      <auto_uniform><name>clouds_data</name><type>clouds_params</type></auto_uniform>
      <auto_uniform><name>light_pos</name><type>light_position_array</type><size>3</size></auto_uniform>
      <auto_uniform><name>light_dif_colors</name><type>light_diffuse_color_array</type><size>3</size></auto_uniform>
      <auto_uniform><name>light_spec_colors</name><type>light_specular_color_array</type><size>3</size></auto_uniform>
      <auto_uniform><name>light_params</name><type>light_params_array</type><size>3</size></auto_uniform>
      <auto_uniform><name>light_dirs</name><type>light_direction_array</type><size>3</size></auto_uniform>
      <auto_uniform><name>ambient</name><type>scene_ambient_color</type></auto_uniform>
      <uniform><name>base_dif_color</name><type>vec4</type><values>0.37, 0.37, 0.37, 1.0</values></uniform>
      <uniform><name>extra_dif_color</name><type>vec4</type><values>0.7, 0.6, 0.5, 1.0</values></uniform>
      <auto_uniform><name>noise_texture</name><type>texture</type><texture>jitter_noise</texture></auto_uniform>
      <auto_uniform><name>clouds_texture</name><type>texture</type><texture>clouds</texture></auto_uniform>
      <uniform><name>base_spec_color</name><type>vec4</type><values>0.37, 0.37, 0.37, 1.0</values></uniform>
      <uniform><name>extra_spec_color</name><type>vec4</type><values>1.0, 1.0, 1.0, 1.0</values></uniform>
    </shader_uniforms>
    <preview><mesh>sphere</mesh></preview>
  </shader>

  <shader>
    <name>codea-bricks</name>
    <engine>codea</engine>
    <vertex_shader><file_name>codea/Bricks.shader/Vertex.vsh</file_name></vertex_shader>
    <fragment_shader><file_name>codea/Bricks.shader/Fragment.fsh</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>brickSize</name><type>vec3</type><values>225, 75, 112</values></uniform>
      <!-- 215/225, 65/75 and 102/112: ten units of mortar on each axis -->
      <uniform><name>brickPct</name><type>vec3</type><values>0.955556, 0.866667, 0.910714</values></uniform>
      <!-- RGB 187, 57, 41 and 150, 131, 131 -->
      <uniform><name>brickColor</name><type>vec4</type><values>0.733333, 0.223529, 0.160784, 1</values></uniform>
      <uniform><name>mortarColor</name><type>vec4</type><values>0.588235, 0.513725, 0.513725, 1</values></uniform>
    </shader_uniforms>
    <targets><target>gles2</target></targets>
    <preview><mesh>cube</mesh><scale>200</scale></preview>
  </shader>

  <shader>
    <name>wall</name>
    <engine>glslviewer</engine>
    <fragment_shader><file_name>wall/wall.frag</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>tile</name><type>vec2</type><values>0.08, 0.03</values></uniform>
      <uniform><name>brickShare</name><type>float</type><values>0.9</values></uniform>
      <uniform><name>brick</name><type>vec3</type><values>0.5451, 0.1804, 0.0353</values></uniform>
      <uniform><name>mortar</name><type>vec3</type><values>0.8784, 0.8667, 0.7373</values></uniform>
    </shader_uniforms>
  </shader>

  <shader>
    <name>bricks</name>
    <vertex_shader><file_name>classics/bricks.vert</file_name></vertex_shader>
    <fragment_shader><file_name>classics/bricks.frag</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>LightPosition</name><type>vec3</type><values>-5, 5, 3</values></uniform>
      <uniform><name>BrickColor</name><type>vec3</type><values>0.78, 0.28, 0.18</values></uniform>
      <uniform><name>MortarColor</name><type>vec3</type><values>0.85, 0.83, 0.78</values></uniform>
      <uniform><name>BrickSize</name><type>vec2</type><values>0.666667, 0.25</values></uniform>
      <uniform><name>BrickPct</name><type>vec2</type><values>0.94, 0.84</values></uniform>
    </shader_uniforms>
    <preview><mesh>cube</mesh></preview>
  </shader>

  <shader>
    <name>toon</name>
    <vertex_shader><file_name>classics/toon.vert</file_name></vertex_shader>
    <fragment_shader><file_name>classics/toon.frag</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>LightPosition</name><type>vec3</type><values>-4, 5, 2</values></uniform>
      <uniform><name>Color</name><type>vec3</type><values>1, 0.62, 0.2</values></uniform>
      <uniform><name>InkColor</name><type>vec3</type><values>0.12, 0.06, 0.05</values></uniform>
    </shader_uniforms>
    <preview><mesh>classics/knot.obj</mesh><background>0.55, 0.75, 0.85</background></preview>
  </shader>

  <shader>
    <name>stripes</name>
    <vertex_shader><file_name>classics/stripes.vert</file_name></vertex_shader>
    <fragment_shader><file_name>classics/stripes.frag</file_name></fragment_shader>
    <shader_uniforms>
      <uniform><name>LightPosition</name><type>vec3</type><values>-4, 5, 2</values></uniform>
      <uniform><name>StripeColor</name><type>vec3</type><values>0.85, 0.12, 0.2</values></uniform>
      <uniform><name>BackColor</name><type>vec3</type><values>0.95, 0.93, 0.9</values></uniform>
      <uniform><name>Count</name><type>vec2</type><values>24, 2</values></uniform>
      <uniform><name>Width</name><type>float</type><values>0.5</values></uniform>
      <uniform><name>Softness</name><type>float</type><values>0.15</values></uniform>
    </shader_uniforms>
    <preview><mesh>classics/knot.obj</mesh></preview>
  </shader>

  <shader>
    <name>sprite</name>
    <engine>cocos2d-2.0</engine>
    <vertex_shader><file_name>cocos2d/sprite.vsh</file_name></vertex_shader>
    <fragment_shader><file_name>cocos2d/sprite.fsh</file_name></fragment_shader>
    <targets><target>gles2</target></targets>
    <preview>
      <images><image><name>u_texture</name><file_name>cocos2d/gem.png</file_name></image></images>
    </preview>
  </shader>

  <shader>
    <name>sprite-in-headers</name>
    <engine>cocos2d-2.0</engine>
    <vertex_shader><file_name>cocos2d/ccShader_Sprite_vert.h</file_name></vertex_shader>
    <fragment_shader><file_name>cocos2d/ccShader_Sprite_frag.h</file_name></fragment_shader>
  </shader>

  <shader>
    <name>water</name>
    <vertex_shader><file_name>water/water.vert</file_name></vertex_shader>
    <fragment_shader><file_name>water/water.frag</file_name></fragment_shader>
    <variants>
      <option>USE_REFLECTION</option>
      <option>USE_FOG</option>
      <option>WAVES=6|3</option>
    </variants>
    <shader_uniforms>
      <auto_uniform><name>modelViewProjection</name><type>model_view_projection_matrix</type></auto_uniform>
      <auto_uniform><name>time</name><type>time</type></auto_uniform>
      <auto_uniform><name>cameraPosition</name><type>camera_position</type></auto_uniform>
      <auto_uniform><name>sun</name><type>light_position</type><index>0</index></auto_uniform>
      <uniform><name>deepColor</name><type>vec3</type><values>0.02, 0.3, 0.45</values></uniform>
      <auto_uniform><name>sky</name><type>texture</type><texture>reflection</texture></auto_uniform>
      <auto_uniform><name>fogColor</name><type>fog_color</type></auto_uniform>
      <auto_uniform><name>fogParams</name><type>fog_params</type></auto_uniform>
    </shader_uniforms>
    <preview><mesh>sphere</mesh></preview>
  </shader>
</shaders>
