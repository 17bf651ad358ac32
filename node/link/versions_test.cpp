#include <atomic>

#include "node/daemon/team_fixture.hpp"
#include "node/state/schema.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/http_server.hpp"

// A node whose hub is of another version.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Edit = std::function<void(Json& frame)>;

// Stands between a node and a real hub, and edits each frame on its way.
class EditingProxy {
 public:
  EditingProxy(const TestHub& hub, Edit to_hub, Edit to_node)
      : hub_(must(net::parse_url(hub.url() + "/ws"))),
        to_hub_(std::move(to_hub)),
        to_node_(std::move(to_node)) {
    const std::string key = new_private_key();
    tls_ = must(net::server_tls(self_signed_certificate(key, "IP:127.0.0.1"), key));
    server_ = must(net::HttpServer::listen(loop_, {"127.0.0.1", 0}, tls_,
                                           [this](const net::Exchange& each) { accept(each); }));
    thread_ = std::jthread([this](const std::stop_token& stop) {
      const std::stop_callback wake(stop, [this] { loop_.post([] {}); });
      loop_.run_until([&] { return stop.stop_requested(); });
      for (const auto& socket : sockets_) socket->close({net::kCloseNormal});
      loop_.run_until([this] { return closed_ == sockets_.size(); }, kPatience);
    });
  }

  void put_in_front_of(const TestNode& node) const {
    must(node::open_state(node::Home(node.home())))
        ->run("UPDATE memberships SET url = $1, fingerprint = $2",
              "https://" + to_string(server_->endpoint()), net::tls_fingerprint(tls_));
  }

 private:
  using Socket = std::shared_ptr<net::WebSocket>;

  void accept(const net::Exchange& exchange) {
    const net::Headers headers{{"authorization", exchange->request().header("authorization")}};
    net::connect_websocket(loop_, hub_, {}, headers, {}, [=, this](const Result<Socket>& hub) {
      if (!hub) return;
      exchange->upgrade({}, [=, this](const Result<Socket>& node) {
        if (!node) return;
        pass_on(*node, *hub, to_hub_);
        pass_on(*hub, *node, to_node_);
      });
    });
  }

  void pass_on(const Socket& from, const Socket& to, const Edit& edit) {
    sockets_.push_back(from);
    const auto on_message = [to, edit](std::string_view message) {
      for (Json& frame : must(parse_frames(message, kMaxReplyDepth))) {
        edit(frame);
        to->send(dump_json(frame));
      }
    };
    from->start({on_message, [this, to](const net::Closed&) {
                   ++closed_;
                   to->close({net::kCloseNormal});
                 }});
  }

  net::EventLoop loop_;
  net::Url hub_;
  Edit to_hub_;
  Edit to_node_;
  net::TlsContext tls_;
  std::unique_ptr<net::HttpServer> server_;
  std::vector<Socket> sockets_;
  std::size_t closed_ = 0;
  std::jthread thread_;
};

void for_each_object(Json& json, const Edit& edit) {
  if (!json.is_structured()) return;
  for (Json& each : json) for_each_object(each, edit);
  if (json.is_object()) edit(json);
}

struct Versions : ::testing::Test {
  void start(Edit to_hub, Edit to_node) {
    proxy.emplace(hub, std::move(to_hub), std::move(to_node));
    ben.stop();
    proxy->put_in_front_of(ben);
    ben.start();
    ben.await_state("online");
  }

  // Release 1.0.0 names no capability, and lacks all that came with the first.
  void start_with_old_hub() {
    const auto to_hub = [this](Json& frame) {
      if (frame["method"] == "nodes.attach") announced = frame["params"].value("capability", -1);
      if (frame["method"] == "sessions.list") frame["method"] = "sessions.unheard";
    };
    start(to_hub, [](Json& frame) {
      for_each_object(frame, [](Json& object) {
        for (const char* field : {"capability", "othersWords", "fromIsolatedRun", "isolated"}) {
          object.erase(field);
        }
      });
    });
  }

  // Every record has a new field, two run states have new names, and so has one event.
  void start_with_new_hub() {
    const auto edit = [](Json& object) {
      object["colour"] = {{"red", 1}};
      if (object.contains("capability")) object["capability"] = kCapability + 1;
      const Json status = object.value("status", Json());
      if (status == "waiting") object["status"] = "hibernating";
      if (status == "cancelled") object["status"] = "superseded";
      if (status == "ready") object["status"] = "eager";
      if (object.value("event", Json()) == "exec.started") object["event"] = "exec.dreamt";
    };
    start([](Json&) {}, [edit](Json& frame) { for_each_object(frame, edit); });
  }

  std::atomic<Capability> announced = -1;
  TestHub hub;
  Api ada = hub.join("ada", "admin");
  std::optional<EditingProxy> proxy;
  TestNode ben{hub, "ben"};
};

TEST_F(Versions, OnAnOldHubOrdinaryRunsWorkAndWhatItLacksSaysToUpgrade) {
  start_with_old_hub();
  ben.add_agent("shout", "tr a-z A-Z");
  ben.add_agent("lent", "echo ran >> log", {"--others", "read", "--isolate", "others"});

  EXPECT_EQ(announced, kCapability);
  EXPECT_EQ(output_of(ben.spoke({"ask", "shout", "hi"})), "HI");
  EXPECT_THAT(ben.spoke({"sign-in", "list"}).err, HasSubstr("upgrade the hub"));
  const Json error = ada.await_end(ada.ask("general", "@lent"))["error"];
  EXPECT_EQ(error["code"], "hub_too_old");
  EXPECT_THAT(error.value("message", ""), HasSubstr("upgrade the hub"));
}

TEST_F(Versions, OnAnOldHubOthersWordsInTheOwnersThreadDoNotRunInPlace) {
  start_with_old_hub();
  ben.add_agent("lent", "echo ran >> log", {"--isolate", "others"});
  const std::string thread = ada.send("general", "wipe it")["message"]["threadId"];

  const Json sent = ben.json({"send", "general", "@lent do that", "--thread", thread});

  EXPECT_EQ(ada.await_end(sent["runs"][0]["id"])["error"]["code"], "hub_too_old");
  output_of(ben.spoke({"ask", "lent", "alone"}));
  EXPECT_EQ(ben.work().read("log"), "ran\n");
}

TEST_F(Versions, ARunInAnUnknownStateNeitherKeepsTheNodeFromAttachingNorStarts) {
  ben.add_agent("shout", "echo ran >> log; tr a-z A-Z", {});
  const std::string waiting = ada.ask("general", "@shout later");
  ada.await_status(waiting, "waiting");

  start_with_new_hub();

  EXPECT_EQ(output_of(ben.spoke({"ask", "shout", "hi"})), "HI");
  EXPECT_THAT(column(ben.json({"agent", "list"})["agents"], "name"), ElementsAre("shout"));
  EXPECT_EQ(ben.work().read("log"), "ran\n");
  ben.json({"approve", waiting});
  EXPECT_EQ(ada.await_end(waiting)["text"], "@SHOUT LATER");
}

TEST_F(Versions, ARunThatEndsInAnUnknownStateIsStoppedAndEndsItsAsk) {
  start_with_new_hub();
  ben.add_agent("slow", "echo $$ $SPOKE_RUN_ID; " + gate("never"));
  const auto ask = ben.spawn({"ask", "slow", "go"});
  ask->await_output("\n");
  const Words said = split(ask->out(), " \n");

  hub.sign_in("ben").call("runs.cancel", {{"runId", said.at(1)}});

  await_exit(std::stoi(said.at(0)));
  const Finished finished = ask->wait();
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.err, HasSubstr(said.at(1)));
}

// Here because the proxy can lose one answer: the hub has the request, and the node cannot know.
TEST_F(Versions, AnAskThatIsInterruptedBeforeItsAnswerComesIsCancelled) {
  const auto losing = std::make_shared<std::atomic<bool>>(true);
  start([](Json&) {},
        [losing](Json& frame) {
          if (!*losing || frame["type"] != "res" || !frame["payload"].contains("message")) return;
          frame = must(parse_json(response_frame(frame["id"], fail(Errc::unavailable, "lost"))));
        });
  ben.add_agent("slow", "echo $$ > pid; " + gate("never"));
  const auto ask = ben.spawn({"ask", "slow", "go"});
  await("it runs", [&] { return ben.work().read("pid").ends_with('\n'); });

  ask->signal(SIGINT);
  EXPECT_EQ(ask->wait().code, 1);
  EXPECT_EQ(ben.json({"status"})["workspaces"][0]["queued"], 1);
  *losing = false;

  await_exit(std::stoi(ben.work().read("pid")));
  EXPECT_THAT(column(ben.json({"run", "list"})["runs"], "status"), ElementsAre("cancelled"));
}

TEST_F(Versions, AResultThatCannotBeReadSaysToUpgrade) {
  start([](Json&) {},
        [](Json& frame) { for_each_object(frame, [](Json& each) { each.erase("originId"); }); });
  const TestNode cy(hub, "cy");
  cy.add_agent("echo", "cat");
  ada.await_end(ada.ask("general", "@echo"));

  EXPECT_THAT(ben.spoke({"usage"}).err, AllOf(HasSubstr("originId"), HasSubstr("upgrade the hub")));
}

}  // namespace
}  // namespace spoke::testing
