#include "node/link/link.hpp"

#include "shared/api/catalogue.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace spoke::testing;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

struct LinkTest : ::testing::Test {
  void answer(std::size_t request, const Result<Json>& result) {
    link.on_message(response_frame(sent.at(request)["id"], result));
  }

  void attach(Seq seq = 0, const InputLimits& limits = {}) {
    link.connect();
    link.on_connected();
    answer(sent.size() - 1, encode(Attached{.seq = seq, .limits = limits}));
  }

  void call(const Json& params = Json::object()) {
    link.call({"messages.send", as_json_text(params)},
              [this](const Result<Json>& r) { results.push_back(r); });
  }

  static std::string event(Seq seq) {
    Json frame = encode(Event{.seq = seq, .event = "run.queued", .payload = Json::object()});
    frame["type"] = "event";
    return dump_json(frame);
  }

  void fail_to_connect(int times) {
    for (int i = 0; i < times; ++i) {
      link.connect();
      link.on_connect_failed({.message = "refused"});
    }
  }

  int connects = 0;
  int disconnects = 0;
  double random = 1;
  std::vector<Json> sent;
  std::vector<std::int64_t> pauses;
  std::vector<Seq> snapshots;
  std::vector<Seq> events;
  std::vector<Result<Json>> results;
  Link link{{.connect = [this] { ++connects; },
             .send = [this](const std::string& frame) { sent.push_back(must(parse_json(frame))); },
             .disconnect = [this] { ++disconnects; },
             .set_timer = [this](Duration pause) { pauses.push_back(pause.count()); },
             .random = [this] { return random; }},
            {.on_attached = [this](const Attached& attached) { snapshots.push_back(attached.seq); },
             .on_event = [this](const Event& each) { events.push_back(each.seq); },
             .on_offline = [] {}}};
};

TEST_F(LinkTest, IsOnlineOnlyOnceTheHubHasAnsweredItsAttach) {
  link.connect();
  link.connect();
  link.on_connected();
  call();

  EXPECT_EQ(connects, 1);
  ASSERT_THAT(sent, SizeIs(1));
  EXPECT_EQ(sent[0]["method"], "nodes.attach");
  EXPECT_THAT(results, ElementsAre(FailsWith(Errc::unavailable)));

  answer(0, encode(Attached{.seq = 7}));
  EXPECT_EQ(link.state(), LinkState::online);
  EXPECT_THAT(snapshots, ElementsAre(7));
}

TEST_F(LinkTest, PassesOnEachEventAfterItsSnapshotOnce) {
  attach(7);

  link.on_message(event(7));
  link.on_message("[" + event(8) + "," + event(8) + "," + event(12) + "]");
  link.on_message(event(9));

  EXPECT_THAT(events, ElementsAre(8, 12));
}

TEST_F(LinkTest, FollowsARestoredHubBackToAnEarlierPosition) {
  attach(100);
  link.on_closed(kCloseGoingAway, "stopping");
  attach(3);

  link.on_message(event(4));

  EXPECT_THAT(events, ElementsAre(4));
}

TEST_F(LinkTest, DoublesItsPauseUpToALimitAndStartsOverOnceAttached) {
  fail_to_connect(8);
  EXPECT_THAT(pauses, ElementsAre(250, 500, 1000, 2000, 4000, 8000, 15'000, 15'000));
  fail_to_connect(100);
  EXPECT_EQ(pauses.back(), 15'000);

  attach();
  link.on_closed(kCloseGoingAway, "stopping");
  EXPECT_EQ(pauses.back(), 250);
}

TEST_F(LinkTest, SpreadsItsPauseFromAHalfToTheWhole) {
  fail_to_connect(10);
  pauses.clear();

  for (const double each : {0.0, 0.5, 1.0}) {
    random = each;
    fail_to_connect(1);
  }

  EXPECT_THAT(pauses, ElementsAre(7500, 11'250, 15'000));
}

TEST_F(LinkTest, DoesNotFightTheNodeThatReplacedIt) {
  attach();

  link.on_closed(kCloseReplaced, "");
  link.connect();
  call();

  EXPECT_EQ(link.state(), LinkState::replaced);
  EXPECT_EQ(connects, 1);
  EXPECT_THAT(pauses, IsEmpty());
  EXPECT_THAT(results, ElementsAre(FailsSaying(Errc::conflict, "same identity")));
}

TEST_F(LinkTest, EndsWhenRevokedWhileConnected) {
  attach();

  link.on_closed(kCloseRevoked, "");

  EXPECT_EQ(link.state(), LinkState::revoked);
  EXPECT_THAT(pauses, IsEmpty());
}

TEST_F(LinkTest, EndsWhenItsCredentialIsRefused) {
  link.connect();

  link.on_connect_failed({.code = Errc::unauthorized});
  link.connect();

  EXPECT_EQ(link.state(), LinkState::revoked);
  EXPECT_EQ(connects, 1);
}

TEST_F(LinkTest, TriesAgainWhenItsAttachFails) {
  link.connect();
  link.on_connected();

  answer(0, fail(Errc::unavailable, "the disk is full"));

  EXPECT_EQ(disconnects, 1);
  EXPECT_THAT(pauses, SizeIs(1));
  EXPECT_EQ(link.problem().message, "the disk is full");
}

TEST_F(LinkTest, MatchesAnswersToRequestsInAnyOrder) {
  attach();
  Json first;
  link.call(make_call(api::kRunsWait, {}),
            [&](const Result<Json>& result) { first = must(result); });
  call();

  answer(2, fail(Errc::not_found, "no such channel"));
  answer(1, Json("done"));

  EXPECT_EQ(first, "done");
  EXPECT_THAT(results, ElementsAre(FailsWith(Errc::not_found)));
}

TEST_F(LinkTest, FailsALostRequestOnceAndSaysThatItMayBeRepeated) {
  attach();
  call();

  link.on_closed(kCloseGoingAway, "stopping");
  attach();
  answer(1, Json::object());

  ASSERT_THAT(results, ElementsAre(FailsWith(Errc::unavailable)));
  EXPECT_EQ(results[0].error().retry_after_ms, 0);
}

TEST_F(LinkTest, SendsNothingThatIsPastTheHubsLimits) {
  attach(0, {.request_bytes = 200, .json_depth = 2, .json_values = 20});

  call({{"text", std::string(200, 'a')}});
  call(must(parse_json(R"({"a":[[[1]]]})")));
  call({{"a", std::vector<int>(20)}});

  EXPECT_THAT(sent, SizeIs(1));
  ASSERT_THAT(results, SizeIs(3));
  EXPECT_THAT(results[0], FailsWith(Errc::too_large));
  EXPECT_FALSE(results[1]);
  EXPECT_THAT(results[2], FailsSaying(Errc::too_large, "20 values"));
}

TEST_F(LinkTest, SkipsFramesItDoesNotKnowAndStartsOverAfterGarbage) {
  attach();

  link.on_message(R"([1, {}, {"type":"news"}, {"type":"res","id":5}, {"type":"event"}])");
  EXPECT_EQ(link.state(), LinkState::online);

  link.on_message("{");
  link.on_message(event(1));
  EXPECT_EQ(link.state(), LinkState::offline);
  EXPECT_THAT(events, IsEmpty());
}

}  // namespace
}  // namespace spoke::node
