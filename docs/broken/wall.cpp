void Wall::draw() {
  shader.use();
  shader.setVec2("brikSize", size);
  mesh.draw();
}
