#version 110

uniform vec3 ambient;
uniform vec4 base_dif_color;
uniform vec4 extra_dif_color;
uniform vec4 base_spec_color;
uniform vec4 extra_spec_color;
uniform sampler3D noise_texture;
uniform sampler2D clouds_texture;

varying vec3 object_position;
varying vec3 world_position;
varying vec3 world_normal;
varying vec3 to_camera;
varying vec2 clouds_uv;

// In lighting.glsl.
void gather_light(vec3 position, vec3 normal, vec3 view, out vec3 diffuse, out vec3 specular);

// Each channel of the texture has twice the frequency of the one before.
float turbulence(vec3 position)
{
    vec4 octaves = abs(texture3D(noise_texture, position) - 0.5);
    return dot(octaves, vec4(1.0, 0.6, 0.35, 0.2));
}

void main()
{
    // Bands of the second mineral, bent by the noise and gathered where the clouds are dense.
    float clouds = texture2D(clouds_texture, clouds_uv).r;
    float phase = dot(object_position, vec3(2.4, 3.6, 1.2)) + 9.0 * turbulence(object_position * 0.3);
    float vein = pow(1.0 - abs(sin(phase)), 2.5);
    float grain = texture3D(noise_texture, object_position * 2.3).a;
    float pattern = clamp(vein * (0.7 + 1.4 * clouds) + 0.6 * (clouds - 0.5) + 0.4 * (grain - 0.5), 0.0, 1.0);

    vec4 diffuse_color = mix(base_dif_color, extra_dif_color, pattern);
    vec4 specular_color = mix(base_spec_color, extra_spec_color, pattern);
    diffuse_color.rgb *= 0.55 + 0.45 * grain + 0.45 * pattern;

    vec3 diffuse;
    vec3 specular;
    gather_light(world_position, normalize(world_normal), normalize(to_camera), diffuse, specular);
    gl_FragColor = vec4(diffuse_color.rgb * (ambient + diffuse) + specular_color.rgb * specular, diffuse_color.a);
}
