#version 110

uniform mat4 world_matrix;
uniform vec4 clouds_data[2];

varying vec3 object_position;
varying vec3 world_position;
varying vec3 world_normal;
varying vec3 to_camera;
varying vec2 clouds_uv;

void main()
{
    object_position = gl_Vertex.xyz;
    world_position = (world_matrix * gl_Vertex).xyz;
    world_normal = (world_matrix * vec4(gl_Normal, 0.0)).xyz;

    // The last column of the inverse model-view matrix is the camera, in the object's space.
    to_camera = (world_matrix * gl_ModelViewMatrixInverse[3]).xyz - world_position;

    clouds_uv = vec2(dot(clouds_data[0], gl_Vertex), dot(clouds_data[1], gl_Vertex));
    gl_Position = ftransform();
}
