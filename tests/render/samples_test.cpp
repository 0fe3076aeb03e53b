#include <cmath>
#include <glm/glm.hpp>

#include "support/pictures.hpp"

namespace shadertool::test {
namespace {

render::Image draw_sample(const std::string& name) {
  const Sandbox sandbox;
  sandbox.must("shadertool render $SOURCE/samples/shaders.xml -o out --size 512 --strict --shader " + name);
  return picture_in(sandbox, "out/" + name + ".png");
}

/// The color where the documented camera sees a point of the cube from -1 to 1.
Rgb color_on_cube(const render::Image& image, glm::dvec3 point) {
  const glm::dvec3 back = glm::normalize(glm::dvec3(0.55, 0.5, 1));
  const glm::dvec3 right = glm::normalize(glm::cross({0, 1, 0}, back));
  const double depth = std::sqrt(3.0) / std::sin(glm::radians(0.92 * 15)) - glm::dot(point, back);
  const double half_width = depth * std::tan(glm::radians(15.0));
  return color_at(image, 0.5 + glm::dot(point, right) / half_width / 2,
                  0.5 - glm::dot(point, glm::cross(back, right)) / half_width / 2);
}

bool is_red(Rgb color) { return color[0] > 2 * color[1]; }

TEST(Samples, TheWallShiftsEveryOtherRow) {
  const render::Image image = draw_sample("wall");
  const auto at = [&](double column, double row) { return color_at(image, column * 0.08, 1 - row * 0.03); };
  const Rgb brick{139, 46, 9};
  const Rgb mortar{224, 221, 188};
  EXPECT_THAT(at(3.45, 4.5), is_near(brick));
  EXPECT_THAT(at(3.95, 4.5), is_near(mortar));
  EXPECT_THAT(at(3.45, 5.5), is_near(mortar));
  EXPECT_THAT(at(3.95, 5.5), is_near(brick));
  EXPECT_THAT(at(3.2, 9.955), is_near(mortar));
}

TEST(Samples, TheCodeaBricksFillSpace) {
  const render::Image image = draw_sample("codea-bricks");
  const auto front = [&](double x, double y) { return color_on_cube(image, {x / 200, y / 200, 1}); };
  EXPECT_THAT(front(100, 30), is_near({187, 57, 41}));
  EXPECT_THAT(front(-5, 30), is_near({150, 131, 131}));
  EXPECT_THAT(front(100, 70), is_near({150, 131, 131}));
  EXPECT_THAT(front(-100, -50), is_near({187, 57, 41}));
}

TEST(Samples, TheClassicBricksRunRoundTheCorner) {
  const render::Image image = draw_sample("bricks");
  for (const double x : {-0.6, 0.0, 0.6})
    EXPECT_FALSE(is_red(color_on_cube(image, {x, 1, x / 2}))) << "the top is mortar";
  // In row 4 the joints lie at (k - 0.28) * 2/3 round the cube, whose front right edge is at 2.
  const double y = 4.4 * 0.25 - 1;
  EXPECT_FALSE(is_red(color_on_cube(image, {2.72 / 1.5 - 1, y, 1})));
  EXPECT_TRUE(is_red(color_on_cube(image, {0.95, y, 1})));
  EXPECT_TRUE(is_red(color_on_cube(image, {1, y, 0.9})));
  EXPECT_FALSE(is_red(color_on_cube(image, {1, y, 3 - 3.72 / 1.5})));
  EXPECT_TRUE(is_red(color_on_cube(image, {2.72 / 1.5 - 1, y + 0.25, 1}))) << "the next row is shifted";
}

}  // namespace
}  // namespace shadertool::test
