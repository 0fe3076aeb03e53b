#include "base/format.hpp"
#include "base/text.hpp"
#include "support/pictures.hpp"

namespace shadertool::test {
namespace {

/// Opens out/index.html in Chromium, and returns what the body of an async function gives once the page has loaded.
Json in_browser(const Sandbox& sandbox, const std::string& body) {
  const std::string script = R"(<script>
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const errors = [];
    addEventListener('error', (event) => errors.push(event.message));
    addEventListener('load', async () => {
      const result = await (async () => {)" +
                             body + R"(})().catch((error) => errors.push(`${error}`));
      document.documentElement.textContent = `[[${JSON.stringify({result, errors})}]]`;
    });</script>)";
  sandbox.write({{"out/probe.html", sandbox.read("out/index.html") + script}});
  const Ran ran = sandbox.shell(
      "HOME=$PWD chromium --headless --disable-gpu --disable-background-networking --disable-component-update "
      "--no-first-run "
      "$([ $EUID = 0 ] && echo --no-sandbox) --user-data-dir=$PWD/profile --window-size=1400,900 "
      "--virtual-time-budget=20000 "
      "--dump-dom file://$PWD/out/probe.html");
  const size_t start = ran.out.find("[[{");
  if (start == std::string::npos) throw std::runtime_error("Chromium gave no result: " + ran.err);
  const Json answer = Json::parse(ran.out.substr(start + 2, ran.out.rfind("]]") - start - 2));
  EXPECT_THAT(answer["errors"], IsEmpty());
  return answer["result"];
}

TEST(GalleryInChromium, GroupsWrapsFiltersAndEnlarges) {
  const std::string long_name = "effects/post_processing/screen_space_ambient_occlusion/second_blur_pass";
  const std::string inverting =
      es100 + painting("varying vec2 uv; uniform sampler2D t;", "vec4(1.0 - texture2D(t, uv).rgb, 1.0)");
  const Drawn drawn({{"post/a.frag", inverting},
                     {"<lit>/b.frag", white},
                     {"shaders.xml", manifest_of(shader(long_name, {"post/a.frag"}, {runtime("t", "sampler2D")}) +
                                                 shader("plain", {"&lt;lit>/b.frag"}))}},
                    "--size 96x64 --frames 2");
  // It is one file.
  drawn.sandbox.must("rm out/*.png");
  const Json seen = in_browser(drawn.sandbox, R"(
    const card = all('article')[1];
    const lines = new Map();
    for (const text of [...card.querySelector('h2').childNodes].filter((node) => node.data)) {
      const range = new Range();
      range.selectNode(text);
      lines.set(text.data, [...range.getClientRects()].map((rect) => rect.top));
    }
    const [main, input] = ['.main img', '.input img'].map((selector) => card.querySelector(selector));
    await Promise.all([main.decode(), input.decode()]);
    const [small, beside] = [main, input].map((image) => image.getBoundingClientRect());
    main.click();
    const large = box('dialog .main img');
    document.querySelector('dialog').click();
    const closed = !document.querySelector('dialog').open;
    Object.assign(document.querySelector('input'), {value: 'OCCLUSION'}).dispatchEvent(new Event('input'));
    return {folders: all('section h1').map((heading) => heading.firstChild.data.trim().replace(/\W/g, '_')),
            wraps: new Set([...lines.values()].flat()).size > 1, words_whole: [...lines.values()].every((tops) => tops.length == 1),
            shape: Math.round(10 * small.width / small.height), input_beside: beside.left >= small.right && beside.top == small.top,
            enlarged: large.width > 2 * small.width, closed, shown: all('section:not([hidden]) article:not([hidden])').length};)");
  EXPECT_EQ(seen, (Json{{"folders", {"_lit_", "post"}},
                        {"wraps", true},
                        {"words_whole", true},
                        {"shape", 15},
                        {"input_beside", true},
                        {"enlarged", true},
                        {"closed", true},
                        {"shown", 1}}));
}

TEST(GalleryInChromium, ShowsAFailedCheckThreeWays) {
  const Sandbox sandbox(fragment(tinted, {red_tint}));
  sandbox.must(
      "shadertool render -o old --size 16; ! shadertool render -o out --size 16 --check old --set tint=0,0,1,1");
  const Json seen = in_browser(sandbox, R"(
    return Promise.all(all('.comparison figure').map(async (figure) => {
      const image = figure.querySelector('img');
      await image.decode();
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(image, 0, 0);
      return `${figure.textContent} ${context.getImageData(0, 0, 1, 1).data}`;
    }));)");
  EXPECT_EQ(seen, Json({"old 255,0,0,255", "new 0,0,255,255", "difference 255,0,0,255"}));
}

TEST(GalleryInChromium, LaysOutOnlyWhatIsInViewOfManyShaders) {
  std::string entries = "<defaults><preview><mesh>quad</mesh></preview></defaults>";
  for (int i = 0; i < 200; ++i) entries += shader(fmt::format("s{}", i), {"a.frag"});
  const Sandbox sandbox(
      {{"a.frag", painting("", "vec4(fract(sin(gl_FragCoord.xyx * gl_FragCoord.yxx + vec3(0, 1, 2)) * 9e3), 1.0)")},
       {"shaders.xml", manifest_of(entries)}});
  sandbox.must("shadertool render -o out --size 192");
  EXPECT_LT(sandbox.read("out/index.html").size(), size_t{1} << 20U);
  const Json seen = in_browser(sandbox, R"(
    await document.querySelector('img').decode();
    await new Promise((resolve) => setTimeout(resolve, 500));
    return [all('article').length, all('img').filter((image) => image.checkVisibility({contentVisibilityAuto: true})).length];)");
  EXPECT_EQ(seen[0], 200);
  EXPECT_THAT(seen[1].get<int>(), ::testing::AllOf(::testing::Gt(0), ::testing::Lt(100)));
}

}  // namespace
}  // namespace shadertool::test
