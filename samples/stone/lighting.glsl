#version 110

const int LIGHTS = 3;
const float SHININESS = 90.0;

uniform vec4 light_pos[LIGHTS];
uniform vec3 light_dif_colors[LIGHTS];
uniform vec3 light_spec_colors[LIGHTS];
uniform vec4 light_params[LIGHTS];  // range, quadratic attenuation, cos(cutoff), exponent
uniform vec3 light_dirs[LIGHTS];

// How much of a light arrives, for point, directional and spot lights alike.
float reach(vec4 params, vec3 spot_direction, vec3 to_light, float distance_to_light)
{
    float falloff = step(distance_to_light, params.x) / (1.0 + params.y * distance_to_light * distance_to_light);
    if (params.z <= -1.0)
        return falloff;

    float along_axis = dot(-to_light, spot_direction);
    return falloff * smoothstep(params.z, mix(params.z, 1.0, 0.2), along_axis) * pow(max(along_axis, 0.0001), params.w);
}

void gather_light(vec3 position, vec3 normal, vec3 view, out vec3 diffuse, out vec3 specular)
{
    diffuse = vec3(0.0);
    specular = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++)
    {
        // With w = 0, the position drops out and the light's own vector is the direction.
        vec3 offset = light_pos[i].xyz - position * light_pos[i].w;
        vec3 to_light = normalize(offset);
        float lit = reach(light_params[i], light_dirs[i], to_light, length(offset) * light_pos[i].w);
        lit *= max(dot(normal, to_light), 0.0);

        diffuse += light_dif_colors[i] * lit;
        specular += light_spec_colors[i] * lit * pow(max(dot(normal, normalize(to_light + view)), 0.0), SHININESS);
    }
}
