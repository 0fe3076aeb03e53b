varying vec2 uv;

void main() {
  gl_FragColor = vec4(0.75, uv, 1.0 - smoothstep(0.0, 0.4, length(uv - 0.5)));
}
