#include "workers/pool.hpp"

#include <sys/wait.h>
#include <unistd.h>
#include "base/format.hpp"

#include "support/projects.hpp"
#include "workspace/compilers.hpp"

namespace shadertool::test {
namespace {

using workers::Ending;

const workers::Command unruly{BINARY_DIR "/tests/unruly_worker", ""};

TEST(Pool, AFailureCostsOnlyItsOwnJob) {
  workers::Pool pool(unruly, {2, std::chrono::seconds(5), size_t{300} << 20U});
  const std::string large(5 << 20U, 'y');
  const std::vector<std::pair<std::string, Ending>> jobs{{"a", Ending::done},
                                                         {"crash", Ending::crashed},
                                                         {large, Ending::done},
                                                         {"hang", Ending::timed_out},
                                                         {"b", Ending::done},
                                                         {"throw", Ending::threw},
                                                         {"swell", Ending::out_of_memory},
                                                         {large, Ending::done},
                                                         {"", Ending::done}};
  std::map<size_t, workers::Reply> replies;
  for (size_t i = 0; i < jobs.size(); ++i)
    pool.submit(jobs[i].first, true, [&replies, i](workers::Reply reply) { replies[i] = std::move(reply); });
  pool.wait();
  for (size_t i = 0; i < jobs.size(); ++i) {
    EXPECT_EQ(replies.at(i).ending, jobs[i].second) << i;
    EXPECT_TRUE(jobs[i].second == Ending::done ? replies[i].bytes == jobs[i].first : replies[i].phase == 7) << i;
  }
  EXPECT_EQ(replies.at(5).bytes, "thrown");
}

TEST(Workers, BlameOurOwnCodeForItsFailures) {
  const workspace::Options options{.executable = BINARY_DIR "/shadertool", .driver = workspace::DriverUse::never};
  cache::Cache no_cache(std::nullopt);
  workspace::Compilers compilers(options, no_cache);
  Messages messages;
  // Looking for a better language cuts a guessed unit behind its first line, and this one has none.
  compilers.build({.program = {{{Stage::vertex, glsl_110, "oops"}}}, .guessed_units = {0}},
                  [&](const auto& result) { messages = result->messages; });
  compilers.wait();
  ASSERT_EQ(messages.size(), 1U);
  EXPECT_EQ(messages[0].rule, Rule::internal_error);
  EXPECT_THAT(messages[0].text, ::testing::AllOf(HasSubstr("substr"), Not(HasSubstr("glslang"))));
}

TEST(Workers, OutliveWhatBringsACompilerDown) {
  std::string sum = "gl_FragCoord.x";
  for (int i = 0; i < 200000; ++i) sum += "+gl_FragCoord.x";
  const std::string xml = manifest_of(shader("bad", {"bad.frag"}) + shader("next", {"a.frag"}));
  expect_scenarios({
      {"hang",
       {{"shaders.xml", xml}, {"a.frag", tinted}, {"bad.frag", doubling_macros()}},
       {"unset-uniform a.frag:1", "limit-exceeded shaders.xml:2"},
       "more than 2 s",
       "validate -j 1 --timeout 2"},
      {"crash",
       {{"shaders.xml", xml}, {"a.frag", tinted}, {"bad.frag", painting("", "vec4(" + sum + ")")}},
       {"unset-uniform a.frag:1", "compiler-crash shaders.xml:2"},
       "",
       "validate -j 1"},
  });
}

TEST(Workers, ADriverThatHangsIsOnlyAWarning) {
  // glslang keeps the calls as they are, and the driver inlines all 2^40 of them.
  std::string text = "float f0(float x) { return sin(x); }\n";
  for (int i = 1; i <= 40; ++i)
    text += fmt::format("float f{0}(float x) {{ return f{1}(x) + f{1}(x + 1.0); }}\n", i, i - 1);
  const Sandbox sandbox(fragment(text + painting("uniform float k;", "vec4(f40(k))")));
  EXPECT_THAT(sandbox.run("validate --timeout 2").findings(),
              ElementsAre("unset-uniform a.frag:42", "driver-failed shaders.xml:2"));
  EXPECT_EQ(sandbox.shell("find $XDG_CACHE_HOME -type f | wc -l").out, "2\n")
      << "only the driver's identity and the manifest's pass may be cached";
}

TEST(Pool, DoesNotCountTheTimeThatItIsSuspended) {
  // The job stops both processes for twice the limit. Its own end depends on no clock: it waits for the parent.
  const Sandbox sandbox;
  // In a process of its own, so that whatever runs the tests sees no stop.
  const pid_t child = ::fork();
  if (child == 0) {
    const auto start = std::chrono::steady_clock::now();
    const auto release = [&] {
      if (std::chrono::steady_clock::now() - start > std::chrono::seconds(4)) sandbox.write({{"go", ""}});
    };
    workers::Pool pool(unruly, {1, std::chrono::seconds(2), SIZE_MAX}, release);
    pool.submit("suspend " + sandbox.path("go").string(), false,
                [](const workers::Reply& reply) { ::_exit(static_cast<int>(reply.ending)); });
    pool.wait();
  }
  int status = -1;
  ::waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Workers, DieWithTheirParent) {
  const Sandbox sandbox(fragment(doubling_macros()));
  for (const char* signal : {"TERM", "KILL"}) {
    sandbox.must(fmt::format(R"(
      shadertool validate --no-driver & parent=$!
      until worker=$(pgrep -P $parent); do sleep 0.05; done
      kill -{} $parent
      for try in $(seq 200); do ps -o stat= -p $worker | grep -qv Z || exit 0; sleep 0.05; done
      exit 1)",
                             signal));
  }
}

}  // namespace
}  // namespace shadertool::test
