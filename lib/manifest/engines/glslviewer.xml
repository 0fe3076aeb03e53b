<?xml version="1.0" encoding="UTF-8"?>
<!-- glslViewer and The Book of Shaders: a fragment shader alone, in whatever language it is written. -->
<engine>
  <mesh>quad</mesh>
  <uniforms>
    <uniform><name>u_time u_tex#Time</name><type>float</type><auto>time</auto></uniform>
    <uniform><name>u_delta</name><type>float</type><values>0.016667</values></uniform>
    <uniform><name>u_date</name><type>vec4</type><values>2000, 0, 1, 43200</values></uniform>
    <uniform><name>u_frame</name><type>int</type><auto>frame</auto></uniform>
    <uniform><name>u_resolution</name><type>vec2</type><auto>resolution</auto></uniform>
    <uniform><name>u_mouse</name><type>vec2</type><auto>mouse</auto></uniform>
    <uniform><name>u_pixelDensity u_area</name><type>float</type><values>1</values></uniform>
    <uniform><name>u_play</name><type>int</type><values>1</values></uniform>
    <uniform><name>u_resolutionChange u_cameraChange</name><type>bool</type><values>false</values></uniform>
    <uniform><name>u_tex0</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture></uniform>
    <uniform><name>u_tex#</name><type>sampler</type><auto>texture</auto><texture>extra_diffuse</texture></uniform>
    <uniform>
      <name>u_tex#Resolution</name>
      <type>vec2</type><auto>texture_size</auto><texture>diffuse</texture>
    </uniform>
    <uniform><name>u_tex#Fps u_tex#Duration u_tex#CurrentFrame u_tex#TotalFrames</name><type>float</type></uniform>
    <uniform>
      <name>u_buffer# u_doubleBuffer# u_pyramid# u_pyramidTex# u_flood# u_sceneBuffer#
        u_scene u_sceneDepth u_sceneNormal u_scenePosition u_lightShadowMap</name>
      <type>sampler2D</type><auto>texture</auto><texture>diffuse</texture>
    </uniform>
    <uniform><name>u_cubeMap</name><type>samplerCube</type></uniform>
    <uniform><name>u_view2d</name><type>mat3</type><values>1, 0, 0, 0, 1, 0, 0, 0, 1</values></uniform>
    <uniform><name>u_modelMatrix</name><type>mat4</type><auto>world_matrix</auto></uniform>
    <uniform><name>u_viewMatrix</name><type>mat4</type><auto>view_matrix</auto></uniform>
    <uniform><name>u_projectionMatrix</name><type>mat4</type><auto>projection_matrix</auto></uniform>
    <uniform>
      <name>u_modelViewProjectionMatrix</name>
      <type>mat4</type><auto>model_view_projection_matrix</auto>
    </uniform>
    <uniform><name>u_normalMatrix</name><type>mat3</type><auto>normal_matrix</auto></uniform>
    <uniform><name>u_inverseViewMatrix u_inverseProjectionMatrix u_lightMatrix</name><type>mat4</type></uniform>
    <uniform><name>u_camera</name><type>vec3</type><auto>camera_position</auto></uniform>
    <uniform>
      <name>u_cameraTarget u_model u_light u_lightColor u_lightDirection u_SH u_ssaoNoise u_ssaoSamples</name>
      <type>vec3</type>
    </uniform>
    <uniform>
      <name>u_cameraDistance u_cameraNearClip u_cameraFarClip u_cameraFov u_cameraExposure u_cameraEv100
        u_cameraAperture u_cameraShutterSpeed u_cameraSensitivity u_iblLuminance u_lightIntensity u_lightFalloff</name>
      <type>float</type>
    </uniform>
  </uniforms>
  <signs>
    <sign>u_resolution gl_FragCoord</sign>
    <sign>u_tex0Resolution</sign>
  </signs>
</engine>
