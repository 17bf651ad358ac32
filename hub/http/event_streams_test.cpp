#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "hub/http/resource_fixture.hpp"
#include "shared/api/limits.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;

// The `data` of each whole event, which its `id` and `event` lines must agree with.
Json events_in(const std::string& stream) {
  Json events = Json::array();
  for (std::size_t at = 0, end = 0; (end = stream.find("\n\n", at)) != std::string::npos;
       at = end + 2) {
    const std::size_t data = stream.find("data: ", at);
    if (data > end) continue;
    Json event = must(parse_json(std::string_view(stream).substr(data + 6, end - data - 6)));
    EXPECT_EQ(stream.substr(at, data - at),
              event.contains("error") ? "event: error\n"
                                      : "id: " + dump_json(event["seq"]) +
                                            "\nevent: " + event["event"].get<std::string>() + "\n");
    events.push_back(std::move(event));
  }
  return events;
}

Json events_of(Child& client) {
  const Finished finished = client.wait();
  EXPECT_EQ(finished.code, 0) << finished.err;
  return events_in(finished.out);
}

Json read_stream(const Api& api, const std::string& path, const Words& flags = {}) {
  Child client(curl(api, path, flags));
  return events_of(client);
}

std::string resuming_after(const Json& event) {
  return "Last-Event-ID: " + dump_json(event["seq"]);
}

// It reads only when told to, and leaves without a word.
class BareClient {
 public:
  BareClient(const TestHub& hub, const Api& api, const std::string& path)
      : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{.tv_sec = kPatience.count() / 1000};
    ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(hub.port()), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    const std::string request =
        "GET " + path + " HTTP/1.0\r\nauthorization: Bearer " + api.token + "\r\n\r\n";
    EXPECT_EQ(::write(socket_, request.data(), request.size()), std::ssize(request));
  }
  BareClient(const BareClient&) = delete;
  BareClient& operator=(const BareClient&) = delete;
  ~BareClient() { ::close(socket_); }

  // Empty at the end.
  std::string read() const {
    std::array<char, 65536> buffer{};
    const auto size = ::read(socket_, buffer.data(), buffer.size());
    if (size < 0) throw std::runtime_error("the stream neither goes on nor ends");
    return {buffer.data(), static_cast<std::size_t>(size)};
  }

 private:
  int socket_;
};

std::ptrdiff_t descriptors_of(TestHub& hub) {
  return std::distance(
      std::filesystem::directory_iterator("/proc/" + std::to_string(hub.process().pid()) + "/fd"),
      {});
}

TEST(ThreadStream, CutAndResumedHasNoGapOrRepeat) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  const TestNode cy(hub, "cy");
  const std::string script =
      "printf early-$SPOKE_AGENT; until [ -e gate ]; do sleep 0.02; done; printf ' late'";
  ben.add_agent("left", script);
  cy.add_agent("right", script);
  const Api ada = hub.join("ada");
  const std::string thread = ada.send("general", "a topic")["message"]["threadId"];
  const std::string path = "/agent/threads/" + thread + "/messages";
  const std::string body = R"({"text":"@left @right go","idempotencyKey":"k"})";

  Child first(curl(ada, path, {"-d", body}));
  first.await_output("early-left");
  first.await_output("early-right");
  first.signal(SIGKILL);
  Json seen = events_in(first.wait().out);
  ben.work().write("gate", "");
  const std::string cursor = resuming_after(seen.back());
  Child second(curl(ada, path, {"-d", body, "-H", cursor}));
  second.await_output("run.completed");
  cy.work().write("gate", "");
  const Json rest = events_of(second);
  seen.insert(seen.end(), rest.begin(), rest.end());

  Json logged = Json::array();
  const Json log = ada.call("events.list", {{"after", seen[0]["seq"].get<int>() - 1}});
  for (const Json& event : log["events"]) {
    if (logged.empty() || event.contains("runId")) logged.push_back(event);
  }
  EXPECT_EQ(seen, logged);
  EXPECT_EQ(seen[0]["payload"]["message"]["text"], "@left @right go");
  EXPECT_EQ(read_stream(ada, path, {"-d", R"({"text":"@left @right go"})", "-H", cursor}), rest);
  EXPECT_EQ(curl_json(ada, path, {"-d", R"({"text":"other"})", "-H", cursor})["error"]["code"],
            "conflict");
  EXPECT_THAT(ada.texts("general"),
              ElementsAre("a topic", "@left @right go", "early-left late", "early-right late"));
}

TEST(ThreadStream, AFailedRunIsAnEventAndANormalClose) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  ben.add_agent("broken", "exit 3");
  const Api ada = hub.join("ada");

  const Json events =
      read_stream(ada, "/agent/threads/new/messages", {"-d", R"({"text":"hi","agent":"broken"})"});

  EXPECT_THAT(column(events, "event"), ElementsAre("message.created", "run.queued", "run.started",
                                                   "exec.started", "exec.completed", "run.failed"));
  EXPECT_THAT(ada.texts("@broken"), ElementsAre("hi"));
}

TEST(ThreadStream, WakesTheNamedAgentOrPostsNothing) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  ben.add_agent("echo", "cat");
  const Api ada = hub.join("ada");
  const auto thread_in = [&](const char* channel) {
    return "/agent/threads/" +
           ada.send(channel, "start")["message"]["threadId"].get<std::string>() + "/messages";
  };
  const Words asking{"-d", R"({"text":"as it is","agent":"echo"})"};
  const Words telling{"-d", R"({"text":"for nobody"})"};

  EXPECT_EQ(read_stream(ada, thread_in("general"), asking).back()["payload"]["run"]["text"],
            "as it is");
  EXPECT_THAT(column(read_stream(ada, thread_in("general"), telling), "event"),
              ElementsAre("message.created"));
  EXPECT_EQ(curl_json(ada, thread_in("@ben"), asking)["error"]["code"], "conflict");
  EXPECT_THAT(ada.texts("@ben"), ElementsAre("start"));
  EXPECT_EQ(curl_json(ada, "/agent/threads/new/messages", telling)["error"]["code"],
            "invalid_request");
  EXPECT_EQ(curl_json(ada, "/agent/threads/none/messages", telling)["error"]["code"], "not_found");
  EXPECT_EQ(curl_json(hub.join("vi", "viewer"), thread_in("general"), telling)["error"]["code"],
            "forbidden");
}

TEST(RunStream, ReplaysAnEndedRunFromAnyCursor) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  PlayedRun played(hub, ada, "@played");
  played.say("a\n\ndata: b", 2);
  played.complete();

  const Json all = read_stream(ada, played.path());
  EXPECT_EQ(all, ada.call("runs.events", {{"runId", played.id()}})["events"]);
  const Json rest =
      read_stream({hub.tls_url(), ada.token}, played.path(),
                  {"-k", "-d", R"({"snapshots":true})", "-H", resuming_after(all[2])});
  ASSERT_THAT(column(rest, "event"), ElementsAre("assistant.delta", "run.completed"));
  EXPECT_EQ(rest[0]["payload"]["text"], "a\n\ndata: ba\n\ndata: b");
  EXPECT_EQ(read_stream(ada, played.path(), {"-H", resuming_after(all.back())}), Json::array());

  const auto refusal = [&](const Api& api, const std::string& query, const Words& flags = {}) {
    return curl_json(api, played.path() + query, flags)["error"]["code"];
  };
  EXPECT_EQ(refusal(ada, "", {"-H", "Last-Event-ID: soon"}), "invalid_request");
  EXPECT_EQ(refusal(ada, "?after=999999"), "cursor_expired");
  EXPECT_EQ(refusal(ada, "?epoch=another"), "cursor_expired");
  EXPECT_EQ(refusal(hub.join("eve", "admin"), ""), "not_found");
  EXPECT_EQ(refusal({hub.url(), "wrong"}, ""), "unauthorized");
}

TEST(RunStream, SendsCommentsUntilRevokedOrTheHubStops) {
  TestHub hub({"--stream-keepalive", "50ms"});
  const Api ada = hub.join("ada", "admin");
  const PlayedRun played(hub, ada);
  Child removed(curl(hub.join("ben"), played.path()));
  Child kept(curl(ada, played.path()));
  removed.await_output("\n: keep-alive\n\n");
  kept.await_output("run.started");

  ada.call("members.remove", {{"member", "ben"}});
  EXPECT_EQ(events_of(removed).back()["error"]["code"], "unauthorized");
  hub.stop();
  EXPECT_EQ(events_of(kept).back()["error"]["code"], "unavailable");
}

// With snapshots each stream holds the text, so streams that stayed would come to 16 MiB.
TEST(RunStream, AThousandAbortedOnesLeaveNothingBehind) {
  TestHub hub({}, without_quarantine());
  const Api ada = hub.join("ada");
  PlayedRun played(hub, ada);
  played.say(std::string(16 * kKiB, 'x'));
  const std::string path =
      played.path() + "?snapshots=true&after=" + dump_json(ada.call("hub.status")["seq"]);
  const auto abort_streams = [&](int count) {
    for (int i = 0; i < count; ++i)
      ASSERT_THAT(BareClient(hub, ada, path).read(), HasSubstr("200 OK"));
  };
  abort_streams(100);
  const auto descriptors = descriptors_of(hub);
  const auto memory = memory_of(hub);

  abort_streams(1000);

  await("the streams' sockets are closed", [&] { return descriptors_of(hub) <= descriptors; });
  EXPECT_LT(memory_of(hub) - memory, 6 * kMiB);
  EXPECT_EQ(ada.run(played.id())["status"], "running");
}

// Each of the readers is owed 12 MiB.
TEST(RunStream, StalledReadersHoldNoQueueAndCatchUp) {
  constexpr int kDeltas = 96;
  TestHub hub({}, without_quarantine());
  const Api ada = hub.join("ada");
  PlayedRun played(hub, ada);
  played.say(std::string(128 * kKiB, 'x'));
  const std::string path =
      played.path() + "?snapshots=true&after=" + dump_json(ada.call("hub.status")["seq"]);
  const std::array<BareClient, 3> stalled{{{hub, ada, path}, {hub, ada, path}, {hub, ada, path}}};
  for (const BareClient& each : stalled) ASSERT_THAT(each.read(), EndsWith("\r\n\r\n"));
  const auto memory = memory_of(hub, "VmHWM");

  played.say("y", kDeltas);
  played.complete();
  std::string stream;
  for (std::string more; !(more = stalled[0].read()).empty();) stream += more;

  EXPECT_LT(memory_of(hub, "VmHWM") - memory, 12 * kMiB);
  std::size_t at = 0;
  for (std::size_t i = 1; i <= kDeltas; ++i) {
    at = stream.find("x" + std::string(i, 'y') + '"',
                     stream.find("\nevent: assistant.delta\n", at) + 128 * kKiB);
    ASSERT_NE(at, std::string::npos) << i;
  }
  EXPECT_THAT(column(events_in(stream.substr(stream.find("\n\n", at) + 2)), "event"),
              ElementsAre("run.completed"));
}

TEST(ChannelSessions, ListAndGetAChannelsThreads) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const Api ben = hub.join("ben");
  const std::string thread = ada.send("general", "first")["message"]["threadId"];
  ben.call("messages.send", {{"channel", "general"}, {"text", "reply"}, {"threadId", thread}});
  ada.send("general", "second");
  const std::string path = "/api/channels/%23general/messages/sessions";

  const Json page = curl_json(ada, path + "?limit=1");
  ASSERT_THAT(column(page["threads"], "preview"), ElementsAre("first"));
  EXPECT_EQ(page["threads"][0]["participants"], Json({"ada", "ben"}));
  EXPECT_THAT(
      column(curl_json(ada, path + "?cursor=" + page["nextCursor"].get<std::string>())["threads"],
             "preview"),
      ElementsAre("second"));
  EXPECT_THAT(column(curl_json(ada, path + "/" + thread)["messages"], "text"),
              ElementsAre("first", "reply"));
  EXPECT_EQ(curl_json(ada, "/api/channels/@ben/messages/sessions/" + thread)["error"]["code"],
            "not_found");
  EXPECT_EQ(curl_json(ada, path + "?limit=many")["error"]["code"], "invalid_request");
}

}  // namespace
}  // namespace spoke::testing
