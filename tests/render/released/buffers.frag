void main() {
  gl_FragData[0] = vec4(gl_TexCoord[0].st, 0.5, 0.25);
  gl_FragData[1] = vec4(1.0);
}
