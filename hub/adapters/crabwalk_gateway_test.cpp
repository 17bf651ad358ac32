#include "shared/testing/test_node.hpp"
#include "shared/testing/ws_client.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kRefused = 1008;

// An ACP agent that reads a file and starts a command, which exits with 3 once `go` exists.
constexpr const char* kBuilder = R"sh(
set -f
say() { echo '{"method":"session/update","params":{"sessionId":"s1","update":{'$1'}}}'; }
text() { say '"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"'"$1"'"}'; }
reply() { echo '{"id":'"$id"',"result":{'"$1"'}}'; }
next() { read -r line; id=$(printf %s "$line" | sed 's/^{"id":\([^,]*\),.*/\1/'); }
next; reply '"protocolVersion":1'
next; reply '"sessionId":"s1"'
next; text Running
say '"sessionUpdate":"tool_call","toolCallId":"a","kind":"read","status":"in_progress"'
say '"sessionUpdate":"tool_call","toolCallId":"b","kind":"execute","status":"in_progress",
  "rawInput":{"command":"make"}'
until [ -e go ]; do sleep 0.05; done
say '"sessionUpdate":"tool_call_update","toolCallId":"b","status":"completed",
  "rawOutput":{"metadata":{"exit":3}},
  "content":[{"type":"content","content":{"type":"text","text":"no rule"}}]'
text Failed.
reply '"stopReason":"end_turn"'
)sh";

Json connect_params(const std::string& token, int protocol = 3) {
  return {{"minProtocol", protocol},
          {"maxProtocol", protocol},
          {"client", {{"id", "cli"}, {"mode", "cli"}}},
          {"auth", {{"token", token}}}};
}

std::unique_ptr<WsClient> stranger_at(const TestHub& hub) {
  auto socket = must(WsClient::connect(hub.url() + "/gateway", {}));
  EXPECT_EQ(socket->next_event()["event"], "connect.challenge");
  return socket;
}

std::unique_ptr<WsClient> crabwalk_at(const TestHub& hub, const Api& api) {
  auto socket = stranger_at(hub);
  EXPECT_EQ(socket->call("connect", connect_params(api.token)),
            (Json{{"type", "hello-ok"}, {"protocol", 3}}));
  return socket;
}

Json next(WsClient& crabwalk, const std::string& name) {
  Json frame = crabwalk.next_event();
  EXPECT_EQ(frame["event"], name) << dump_json(frame);
  return frame["payload"];
}

Json text_of(Json chat) {
  return chat["message"]["content"][0]["text"];
}

std::vector<Json> session_keys(WsClient& crabwalk) {
  return column(crabwalk.call("sessions.list", {{"activeMinutes", 60}})["sessions"], "key");
}

std::string key_of(const Api& api, const std::string& run_id) {
  Json run = api.run(run_id);
  return "agent:" + run["agent"].get<std::string>() +
         ":spoke:thread:" + run["threadId"].get<std::string>();
}

class Gateway : public ::testing::Test {
 public:
  void add_builder() const {
    ben.add_agent("builder", kBuilder,
                  {"--provider", "acp", "--others", "full", "--activity", "output"});
  }

  TestHub hub;
  TestNode ben{hub, "ben"};
  Api ada = hub.join("ada");
};

TEST_F(Gateway, SendsWhatCrabwalkNeedsToDrawARunWithItsToolAndCommand) {
  add_builder();
  ben.work().write("go", "");
  const auto crabwalk = crabwalk_at(hub, hub.join("vic", "viewer"));

  const std::string run = ada.ask("general", "@builder build it");

  const std::string key = key_of(ada, run);
  Json start = next(*crabwalk, "agent");
  EXPECT_EQ(start["data"]["phase"], "start");
  EXPECT_EQ(start["runId"], run);
  EXPECT_EQ(start["sessionKey"], key);
  EXPECT_EQ(text_of(next(*crabwalk, "chat")), "Running");
  EXPECT_EQ(next(*crabwalk, "agent")["data"]["type"], "tool_use");
  Json exec = next(*crabwalk, "exec.started");
  EXPECT_EQ(exec["command"], "make");
  EXPECT_EQ(exec["sessionId"], key);
  EXPECT_TRUE(exec["pid"].is_number());
  Json output = next(*crabwalk, "exec.output");
  EXPECT_EQ(output["output"], "no rule");
  Json exit = next(*crabwalk, "exec.completed");
  EXPECT_EQ(exit["exitCode"], 3);
  for (Json* part : {&output, &exit}) {
    EXPECT_EQ((*part)["runId"], run);
    EXPECT_EQ((*part)["pid"], exec["pid"]);
  }
  EXPECT_EQ(text_of(next(*crabwalk, "chat")), "Running\n\nFailed.");
  EXPECT_EQ(next(*crabwalk, "agent")["data"]["phase"], "end");
  Json last = next(*crabwalk, "chat");
  EXPECT_EQ(last["state"], "final");
  EXPECT_EQ(text_of(last), "Running\n\nFailed.");
  EXPECT_THAT(session_keys(*crabwalk), ElementsAre(key));
}

TEST_F(Gateway, ShowsARunUnderWayToALateComerAndEndsItsCommandWhenItIsCancelled) {
  add_builder();
  const auto early = crabwalk_at(hub, ada);
  const std::string run = ada.ask("general", "@builder build it");
  early->next_event("exec.started");
  const auto late = crabwalk_at(hub, ada);
  EXPECT_EQ(next(*late, "agent")["runId"], run);
  EXPECT_EQ(text_of(next(*late, "chat")), "Running");

  ada.call("runs.cancel", {{"runId", run}});

  EXPECT_EQ(next(*early, "exec.completed")["status"], "failed");
  for (WsClient* crabwalk : {early.get(), late.get()}) {
    EXPECT_EQ(next(*crabwalk, "agent")["data"]["phase"], "end");
    EXPECT_EQ(next(*crabwalk, "chat")["state"], "aborted");
  }
}

TEST_F(Gateway, ShowsNothingOfOthersDmsOrOfAnotherWorkspace) {
  add_builder();
  ben.add_agent("closed", "true", {"--others", "deny"});
  const Api eve = hub.join("eve", "admin");
  const auto asker = crabwalk_at(hub, ada);
  const auto early = crabwalk_at(hub, eve);
  const auto foreign = crabwalk_at(hub, hub.join("fay", "admin", "other"));
  ada.ask("@builder", "in private");
  asker->next_event("exec.started");
  const auto late = crabwalk_at(hub, eve);

  const std::string open = ada.ask("general", "@closed hi");

  for (WsClient* crabwalk : {early.get(), late.get()}) {
    Json first = next(*crabwalk, "chat");
    EXPECT_EQ(first["runId"], open);
    EXPECT_EQ(first["state"], "error");
    EXPECT_THAT(session_keys(*crabwalk), ElementsAre(key_of(ada, open)));
  }
  EXPECT_THAT(session_keys(*foreign), IsEmpty());
  hub.stop();
  EXPECT_THROW(foreign->next_event(), std::runtime_error);
}

TEST(GatewayDoor, ClosesOnAnyFirstFrameButAGoodToken) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const auto refusal = [&](const std::string& method, const Json& params) {
    const auto socket = stranger_at(hub);
    auto result = socket->attempt(method, params);
    EXPECT_EQ(socket->await_close().code, kRefused);
    return result;
  };
  EXPECT_THAT(refusal("sessions.list", Json::object()), FailsWith(Errc::unauthorized));
  EXPECT_THAT(refusal("connect", connect_params("wrong")), FailsWith(Errc::unauthorized));
  EXPECT_THAT(refusal("connect", connect_params(ada.token, 4)),
              FailsSaying(Errc::invalid_request, "protocol 3"));
  for (const auto& [text, code] : std::map<std::string, int>{
           {"[]", kRefused}, {"{", kRefused}, {std::string(5000, ' '), net::kCloseTooLarge}}) {
    const auto socket = stranger_at(hub);
    socket->send_text(text);
    EXPECT_EQ(socket->await_close().code, code);
  }
}

TEST(GatewayDoor, ClosesOnOneThatSendsNoToken) {
  const TestHub hub({"--heartbeat", "1s"});
  EXPECT_THAT(stranger_at(hub)->await_close().reason, HasSubstr("no token"));
}

TEST(GatewayDoor, LetsATokenThroughACrowdOfStrangers) {
  const TestHub hub({"--heartbeat", "1h"});
  std::vector<std::unique_ptr<WsClient>> crowd(128);
  for (auto& stranger : crowd) stranger = stranger_at(hub);

  EXPECT_THAT(session_keys(*crabwalk_at(hub, hub.join("ada"))), IsEmpty());
  EXPECT_THAT(crowd.front()->await_close().reason, HasSubstr("too many"));
}

TEST(GatewayDoor, IsReadOnlyAndClosesWhenItsMemberIsRemoved) {
  const TestHub hub;
  const Api admin = hub.join("ada", "admin");
  const auto crabwalk = crabwalk_at(hub, hub.join("eve"));
  EXPECT_THAT(crabwalk->attempt("messages.send", {{"channel", "general"}, {"text", "hi"}}),
              FailsSaying(Errc::not_found, "read-only"));

  admin.call("members.remove", {{"member", "eve"}});

  EXPECT_THAT(crabwalk->await_close().reason, HasSubstr("revoked"));
}

}  // namespace
}  // namespace spoke::testing
