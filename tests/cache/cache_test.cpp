#include "cache/cache.hpp"

#include "base/format.hpp"

#include <random>

#include "base/bytes.hpp"
#include "cache/bundle.hpp"
#include "files/walk.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

TEST(Cache, KeysTellPartsApart) { EXPECT_NE(hash_of({"ab", "c"}), hash_of({"a", "bc"})); }

TEST(Cache, StaysWithinItsCapacityAndSparesOtherFiles) {
  const Sandbox sandbox(Files{{"00/" + std::string(32, '0'), std::string(100000, 'x')}});
  constexpr size_t capacity = size_t{256} * 8192;
  {
    cache::Cache cache(sandbox.path(), capacity);
    for (int i = 0; i < 2000; ++i) cache.store(hash_of({std::to_string(i)}), "entry");
    EXPECT_EQ(cache.load(hash_of({"5"})), "entry");
  }
  const size_t files = files::walk(sandbox.path()).files.size();
  EXPECT_TRUE(files > 256 && files <= 2 * 256 + 1) << files;
  EXPECT_EQ(sandbox.read("00/" + std::string(32, '0')).size(), 100000U) << "it is named like an entry, but is none";
}

TEST(Cache, ChangesNothingWhenDamagedUnwritableOrShared) {
  const Sandbox sandbox(fragment(tinted));
  const std::string expected = sandbox.run("report --no-cache").out;
  EXPECT_EQ(sandbox
                .shell("for i in 1 2 3 4; do shadertool report >$i.json & done; wait; cmp 1.json 2.json && cmp 3.json "
                       "4.json && cat 1.json")
                .out,
            expected);
  for (const char* damage : {"truncate -s 40", "sed -i s/tint/tnit/", "truncate -s 0"}) {
    sandbox.must(fmt::format("find $XDG_CACHE_HOME -type f | xargs {}", damage));
    EXPECT_EQ(sandbox.run("report").out, expected) << damage;
  }
  EXPECT_EQ(sandbox.run("report --cache-dir a.frag/below").out, expected);
}

TEST(Cache, AFullHitStartsNoCompiler) {
  const Sandbox sandbox(fragment(white));
  // No worker could do anything in a millisecond, and the loader would name the driver's library.
  const Ran ran = sandbox.shell(
      "export LD_DEBUG=files; shadertool validate >/dev/null 2>&1; shadertool validate --timeout 0.001 --format json");
  EXPECT_THAT(ran.findings(), IsEmpty());
  EXPECT_THAT(ran.json()["driver"].get<std::string>(), HasSubstr("llvmpipe"));
  EXPECT_THAT(ran.err, Not(HasSubstr("libEGL")));
}

TEST(Cache, IsKeyedOnTheBuildId) {
  const Sandbox sandbox(fragment(white));
  // The two copies have one size and one time stamp, and differ only in a byte of the ID.
  sandbox.write({{"copy.py", R"(
import os, sys
binary = open(sys.argv[1], "rb").read()
at = binary.index(bytes.fromhex("040000001400000003000000") + b"GNU\0") + 16
for name, change in ("same", 0), ("other", 1):
    with open(name, "wb") as copy: copy.write(binary[:at] + bytes([binary[at] ^ change]) + binary[at + 1:])
    os.chmod(name, 0o755)
    os.utime(name, (0, 0))
)"}});
  sandbox.must("python3 copy.py $(which shadertool)");
  EXPECT_EQ(sandbox
                .shell("for tool in shadertool ./same ./other; do $tool validate --no-driver >/dev/null; find "
                       "$XDG_CACHE_HOME -type f | wc -l; done")
                .out,
            "2\n2\n4\n");
}

TEST(Cache, FollowsTheDriversSettings) {
  const Sandbox sandbox(fragment("#version 420\n#define A \\\n 1.0\nout vec4 o;\nvoid main() { o = vec4(A); }\n"));
  const auto settings = [](const char* value) {
    return fmt::format(
        R"(<driconf><device><application name="all"><option name="disable_glsl_line_continuations" value="{}"/></application></device></driconf>)",
        value);
  };
  for (const auto& [value, status] : {std::pair{"false", 0}, {"true", 1}, {"false", 0}}) {
    sandbox.write({{".drirc", fmt::format("{:200}", settings(value))}});
    EXPECT_EQ(sandbox.shell("touch -d @0 .drirc; HOME=$PWD shadertool validate").status, status) << value;
  }
}

TEST(CacheProperty, RandomEditsGiveTheSameOutputAsNoCache) {
  const std::string uses = "#include \"t.glsl\"\n" + painting("", "paint() * GAIN");
  const std::string paint = "uniform vec4 tint;\nvec4 paint() { return tint; }\n";
  const auto entries = [](const std::string& settings) {
    return manifest_of(tag("defaults", "<include_dirs><dir>inc</dir></include_dirs>" + settings) +
                       shader("a", {"a.frag"}, {red_tint}) + shader("b", {"b.frag"}));
  };
  const std::string gain = "<defines><define>GAIN=2.0</define></defines>";
  // The empty text stands for a deleted file. Several texts of a file have the same length.
  const std::map<std::string, Strings> states{
      {"a.frag", {uses, "\n" + uses, es100 + uses, tinted}},
      {"b.frag", {uses, white, painting("", "vec3(1.0)"), ""}},
      {"t.glsl", {"", "", paint, "uniform vec3 tint;\nvec4 paint() { return tint; }\n"}},
      {"inc/t.glsl", {paint, "uniform vec4 tnit;\nvec4 paint() { return tnit; }\n", ""}},
      {"shaders.xml",
       {entries(gain), entries(""), entries(gain + "<glsl_version>120</glsl_version>"),
        entries(gain + "<targets><target>gles2</target></targets>")}}};
  const Sandbox sandbox;
  std::mt19937 random(1);
  const auto set = [&](const std::string& file, const std::string& text) {
    sandbox.write({{file, text}});
    std::filesystem::last_write_time(sandbox.path(file), {});
    if (text.empty()) std::filesystem::remove(sandbox.path(file));
  };
  for (const auto& [file, texts] : states) set(file, texts.front());
  std::set<std::string> outputs;
  for (int step = 0; step < 40; ++step) {
    const auto& [file, texts] = *std::next(states.begin(), static_cast<int>(random() % states.size()));
    set(file, texts[random() % texts.size()]);
    const std::string command = random() % 4 == 0 ? "report --no-driver" : "report";
    ASSERT_EQ(*outputs.insert(sandbox.run(command).out).first, sandbox.run(command + " --no-cache").out)
        << "step " << step;
  }
  EXPECT_GT(outputs.size(), 15U);
}

TEST(Cache, ABundleHoldsWhatItsRunUsed) {
  const Sandbox sandbox;
  cache::Cache cache(sandbox.path());
  const auto key = [](size_t number) { return hash_of({std::to_string(number)}); };
  const auto bytes = [](size_t number) { return std::string(number * 100, static_cast<char>(number)); };
  cache::Bundle first(cache, "run");
  for (size_t i = 0; i < 100; ++i) first.store(key(i), bytes(i));
  first.save();
  EXPECT_EQ(cache::Bundle(cache, "other run").load(key(7)), bytes(7));

  for (size_t i = 0; i < 100; ++i)
    ASSERT_TRUE(std::filesystem::remove(sandbox.path(key(i).substr(0, 2) + "/" + key(i))));
  cache::Bundle second(cache, "run");
  for (size_t i = 0; i < 100; ++i) EXPECT_EQ(second.load(key(i)), bytes(i));
  EXPECT_EQ(second.load(key(100)), std::nullopt);
}

}  // namespace
}  // namespace shadertool::test
