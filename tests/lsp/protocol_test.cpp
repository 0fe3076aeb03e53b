#include "support/client.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

TEST(Protocol, AnswersEachMalformedMessageAndGoesOn) {
  Client client(fragment(white));
  const auto hover = [&](const std::string& position) {
    return Client::frame(R"({"id": "x", "method": "textDocument/hover", "params": {"textDocument": {"uri": ")" +
                         client.uri("a.frag") + R"("}, "position": )" + position + "}}");
  };
  for (const auto& [bytes, code] :
       std::map<std::string, int>{{Client::frame("{"), -32700},
                                  {Client::frame(""), -32700},
                                  {Client::frame(std::string(100000, '[')), -32700},
                                  {"Content-Length: many\r\n\r\n{}", -32700},
                                  {"Content-Length: 99999999999\r\n\r\n", -32700},
                                  {"Content-Type: text\r\n\r\n{}", -32700},
                                  {Client::frame("[]"), -32600},
                                  {Client::frame(R"({"id": 1})"), -32600},
                                  {Client::frame(R"({"id": {}, "method": "shutdown"})"), -32600},
                                  {Client::frame(R"({"id": 1, "method": "initialize"})"), -32600},
                                  {Client::frame(R"({"id": 1, "method": "other"})"), -32601},
                                  {Client::frame(R"({"id": 1, "method": "textDocument/hover", "params": 3})"), -32602},
                                  {hover(R"({"line": -1, "character": 0})"), -32602},
                                  {hover(R"({"line": "0"})"), -32602}}) {
    client.write(bytes);
    EXPECT_EQ(client.next_response()["error"]["code"], code) << bytes.substr(0, 200);
    client.notify("textDocument/didChange", 7);
    client.write(hover(R"({"line": 1000, "character": 1000})"));
    EXPECT_EQ(client.next_response(), Json::parse(R"({"jsonrpc": "2.0", "id": "x", "result": null})"));
  }
}

TEST(Protocol, KeepsToTheLifeCycle) {
  Client client(fragment(white), "--stdio", false);
  EXPECT_EQ(client.ask("shutdown", {})["error"]["code"], -32002);
  EXPECT_EQ(client.ask("initialize", {{"rootUri", nullptr}})["result"]["serverInfo"]["name"], "shadertool");
  client.type("a.frag", "oops");
  EXPECT_THAT(client.await({"glsl-compile a.frag:1"}), ElementsAre("glsl-compile a.frag:1"));
  EXPECT_TRUE(client.ask("shutdown", {}).contains("result"));
  EXPECT_EQ(client.ask("textDocument/hover", {})["error"]["code"], -32600);
  client.notify("exit", {});
  EXPECT_EQ(client.finish(), 0);
}

TEST(Protocol, DropsARequestThatIsCancelledWhileItWaits) {
  Client client(fragment(white));
  client.write(Client::frame(R"({"id": 70, "method": "shutdown"})") +
               Client::frame(R"({"method": "$/cancelRequest", "params": {"id": 70}})"));
  EXPECT_EQ(client.next_response()["error"]["code"], -32800);
  EXPECT_TRUE(client.ask_at("hover", "a.frag", "ma^in").contains("result"));
}

TEST(Neovim, WorksWithTheDocumentedSetUp) {
  const Sandbox sandbox(fragment(tinted, {red_tint}));
  const std::string manual = read_source("docs/editors.md");
  const size_t start = manual.find("```lua\n") + 7;
  sandbox.write({{"../init.lua", manual.substr(start, manual.find("```", start) - start)}});
  const Ran ran = sandbox.shell(
      "HOME=$PWD/.. timeout 300 nvim --headless -n -i NONE -u ../init.lua a.frag -c \"luafile "
      "$SOURCE/tests/lsp/neovim.lua\"");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(sandbox.read("a.frag"), HasSubstr("gl_FragColor = shade;"));
  EXPECT_THAT(sandbox.read("shaders.xml"), HasSubstr("<name>shade</name>"));
  EXPECT_THAT(sandbox.run().findings(), IsEmpty());
}

}  // namespace
}  // namespace shadertool::test
