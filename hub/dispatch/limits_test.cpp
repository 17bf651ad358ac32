#include <fmt/format.h>

#include "hub/dispatch/capped_hub.hpp"
#include "shared/api/frames.hpp"
#include "shared/base/text.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

// Whatever its id: a frame that is refused unread is answered with none.
Result<Json> first_answer(const Api& api, const std::string& message) {
  net::EventLoop loop;
  std::string answer;
  bool closed = false;
  net::connect_websocket(
      loop, must(net::parse_url(api.url + "/ws")), {}, {{"authorization", "Bearer " + api.token}},
      {.heartbeat = std::chrono::hours(1)}, [&](Result<std::shared_ptr<net::WebSocket>> opened) {
        const auto socket = must(std::move(opened));
        socket->start({[&answer, socket](std::string_view text) {
                         answer = text;
                         socket->close({net::kCloseLost});
                       },
                       [&](const net::Closed&) { closed = true; }});
        socket->send(message);
      });
  loop.run_until([&] { return closed; }, kPatience);
  return response_result(must(parse_json(answer)));
}

// Each limit at its edge, just past it and far past it, over each transport.
class Limit : public ::testing::TestWithParam<std::string> {
 protected:
  // What is sent for a method with these params.
  static std::string wrapped(const std::string& method, const std::string& params) {
    return GetParam() == "http" ? params : frame_of(method, params);
  }

  static Result<Json> send(const Api& api, const std::string& method, std::string text) {
    if (GetParam() == "http") {
      const auto response = must(net::fetch({.url = api.url + "/api/" + method,
                                             .headers = {{"authorization", "Bearer " + api.token}},
                                             .body = std::move(text),
                                             .timeout = kPatience}));
      auto result = http_result(response.status, response.body);
      EXPECT_EQ(response.status, result ? 200 : http_status(result.error().code));
      return result;
    }
    return first_answer(api, text);
  }

  static Result<Json> call(const Api& api, const std::string& method, const Json& params) {
    return send(api, method, wrapped(method, dump_json(params)));
  }

  static Result<Json> post(const Api& api, const std::string& unknown_field) {
    const auto params = fmt::format(R"({{"channel":"general","text":"x","x":{}}})", unknown_field);
    return send(api, "messages.send", wrapped("messages.send", params));
  }

  static Result<Json> post_of_size(const Api& api, std::int64_t bytes) {
    std::string text = wrapped("messages.send", R"({"channel":"general","text":"x"})");
    text.resize(static_cast<std::size_t>(bytes), ' ');
    return send(api, "messages.send", std::move(text));
  }

  // The params are the first level.
  static Result<Json> post_of_depth(const Api& api, std::int64_t depth) {
    return post(api, repeated("[", depth - 1) + repeated("]", depth - 1));
  }

  static Result<Json> post_of_values(const Api& api, std::int64_t values) {
    const std::int64_t around = GetParam() == "http" ? 4 : 8;
    return post(api, array_of("{}", values - around));
  }

  static Result<Json> post_of_text(const Api& api, std::int64_t bytes) {
    return call(api, "messages.send", {{"channel", "general"}, {"text", letters(bytes)}});
  }

  static Result<Json> begin_upload(const Api& api, std::int64_t bytes) {
    return call(api, "artifacts.begin", {{"name", "big"}, {"size", bytes}});
  }

  static Result<Json> take_handle(const Api& api, std::int64_t length) {
    return call(api, "agents.register", {{"name", letters(length)}, {"provider", "command"}});
  }

  static std::string letters(std::int64_t count) {
    std::string text(static_cast<std::size_t>(count), 'x');
    return text;
  }

  struct Edge {
    std::function<Result<Json>(const Api&, std::int64_t)> attempt;
    std::int64_t most;
    std::int64_t far;
    Errc code;
    std::string words;
  };

  static void expect_edges(const Api& api, const std::vector<Edge>& edges) {
    for (const Edge& edge : edges) {
      SCOPED_TRACE(edge.words);
      must(edge.attempt(api, edge.most));
      const Json seq = api.call("hub.status")["seq"];
      for (const std::int64_t past : {edge.most + 1, edge.far}) {
        EXPECT_THAT(edge.attempt(api, past), FailsSaying(edge.code, edge.words)) << past;
      }
      EXPECT_EQ(api.call("hub.status")["seq"], seq);
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Over, Limit, ::testing::Values("http", "websocket"),
                         [](const auto& each) { return each.param; });

TEST(FrameIds, AreRefusedPastTheirLimit) {
  const CappedHub capped;
  WsClient client(capped.ada);
  for (const std::size_t size : {256U, 257U}) {
    client.send_text(
        dump_json({{"type", "req"}, {"id", std::string(size, 'i')}, {"method", "hub.status"}}));
  }
  EXPECT_TRUE(client.reply(std::string(256, 'i')));
  EXPECT_THAT(client.reply(nullptr), FailsSaying(Errc::too_large, "256"));
}

TEST_P(Limit, OfARequestHasItsDefault) {
  const CappedHub capped;
  expect_edges(capped.ada,
               {{post_of_text, 256 * kKiB, 2 * kMiB, Errc::too_large, "256 KiB"},
                {post_of_size, 4 * kMiB, CappedHub::kMemoryCap, Errc::too_large, "4 MiB"},
                {post_of_depth, 64, 100'000, Errc::invalid_request, "limit of 64"},
                {post_of_values, 250'000, 1'390'000, Errc::too_large, "250000 values"},
                {begin_upload, 50 * kMiB, kMiB * kMiB, Errc::too_large, "50 MiB"},
                {take_handle, 32, kMiB, Errc::invalid_request, "1 to 32"}});
}

TEST_P(Limit, OfARequestFollowsItsSetting) {
  const CappedHub capped({"--max-text-bytes", "1024", "--max-request-bytes", "262144",
                          "--max-json-depth", "8", "--max-json-values", "32768",
                          "--max-artifact-bytes", "2048"});
  expect_edges(capped.ada, {{post_of_text, kKiB, 100 * kKiB, Errc::too_large, "1 KiB"},
                            {post_of_size, 256 * kKiB, 4 * kMiB, Errc::too_large, "256 KiB"},
                            {post_of_depth, 8, 64, Errc::invalid_request, "limit of 8"},
                            {post_of_values, 32'768, 80'000, Errc::too_large, "32768 values"},
                            {begin_upload, 2 * kKiB, kMiB, Errc::too_large, "2 KiB"}});
}

TEST_P(Limit, OfEachFieldIsNamed) {
  const CappedHub capped;
  const Api& ada = capped.ada;
  ada.call("agents.register", {{"name", "builder"}, {"provider", "command"}});
  const Json asked = ada.send("general", "@builder go")["runs"][0];
  ada.call("runs.cancel", {{"runId", asked["id"]}});
  const Json usual{{"channel", "general"}, {"text", "x"}, {"name", "x"},
                   {"provider", "x"},      {"after", 0},  {"query", "x"},
                   {"runId", asked["id"]}, {"title", "x"}};
  const auto with = [&](const char* method, const char* field, const Json& value) {
    Json params = usual;
    params[field] = value;
    return call(ada, method, params);
  };
  const auto size = [&](const char* method, const char* field, std::int64_t most) {
    return Edge{[=](const Api&, std::int64_t bytes) { return with(method, field, letters(bytes)); },
                most, 40 * most, Errc::too_large, field};
  };
  const auto range = [&](const char* method, const char* field, std::int64_t most) {
    for (const Json& value : {Json(-1), Json(1.5), Json("1"), Json(1e30)}) {
      EXPECT_THAT(with(method, field, value), FailsSaying(Errc::invalid_request, field)) << method;
    }
    return Edge{[=](const Api&, std::int64_t number) { return with(method, field, number); }, most,
                std::numeric_limits<std::int64_t>::max(), Errc::invalid_request, field};
  };
  expect_edges(
      ada,
      {size("messages.send", "idempotencyKey", 256), size("messages.search", "query", kKiB),
       size("instructions.set", "text", 16 * kKiB),
       size("agents.register", "description", 2 * kKiB), size("agents.register", "provider", 64),
       size("hub.identify", "nonce", 256), size("tasks.create", "title", kKiB),
       range("runs.wait", "timeoutMs", 60'000), range("events.list", "waitMs", 60'000),
       range("runs.events", "waitMs", 60'000), range("invites.create", "uses", 100'000),
       range("invites.create", "expiresInSeconds", 31'622'400),
       range("tasks.create", "maxAttempts", 1000), range("tasks.create", "leaseSeconds", 604'800),
       range("usage.list", "days", 36'500)});
  for (const char* list :
       {"agents.list", "approvals.list", "artifacts.list", "channels.list", "events.list",
        "members.list", "messages.list", "messages.search", "nodes.list", "runs.events",
        "runs.list", "tasks.list", "threads.list", "tools.list"}) {
    SCOPED_TRACE(list);
    expect_edges(ada, {range(list, "limit", 1000)});
  }
}

TEST_P(Limit, OfACallThatWaitsKeepsItSmall) {
  const CappedHub capped;
  const auto poll = [](const Api& api, std::int64_t bytes) {
    const auto around = std::ssize(dump_json({{"after", 0}, {"x", ""}}));
    return call(api, "events.list", {{"after", 0}, {"x", letters(bytes - around)}});
  };
  expect_edges(capped.ada, {{poll, 2 * kKiB, kMiB, Errc::too_large, "2 KiB"}});
}

TEST_P(Limit, OfWritesFollowsItsSetting) {
  const CappedHub capped({"--rate-limit", "1", "--rate-burst", "3"});
  for (int i = 0; i < 3; ++i) must(post_of_text(capped.ada, 1));
  Result<Json> last;
  await("a write is refused", [&] { return !(last = post_of_text(capped.ada, 1)); });
  ASSERT_THAT(last, FailsSaying(Errc::rate_limited, "1 writes a second"));
  EXPECT_GT(last.error().retry_after_ms, 0);
}

// The limit counts a write that then fails, which is the cheapest kind.
TEST(LimitOfWrites, IsABurstOf2000AndThen200ASecond) {
  const CappedHub capped;
  WsClient client(capped.ada);
  const auto refusal_among = [&](int writes) {
    client.send_text(array_of(frame_of("messages.send", "{}"), writes));
    std::optional<Error> refusal;
    for (int i = 0; i < writes; ++i) {
      if (const Error error = client.reply(1).error(); error.retry_after_ms) refusal = error;
    }
    return refusal;
  };
  EXPECT_FALSE(refusal_among(2000));
  std::optional<Error> refusal;
  await("a write is refused", [&] { return (refusal = refusal_among(500)).has_value(); });
  EXPECT_THAT(refusal.value_or(Error{}).message, HasSubstr("200 writes a second"));
}

TEST(CostlyInput, OfTinyValuesOrFramesIsRefusedUnparsed) {
  const CappedHub capped;
  WsClient client(capped.ada);
  for (const std::string& batch :
       {array_of("[]", 1'390'000), array_of("0", 2'090'000), array_of(R"("")", 1'390'000),
        array_of(R"({"type":"req","id":1,"method":"x"})", 100'000)}) {
    client.send_text(batch);
    EXPECT_THAT(client.reply(nullptr), FailsSaying(Errc::too_large, "values"));
  }
  const Json commas{{"channel", "general"}, {"text", "x"}, {"x", repeated("\",[", 260'000)}};
  EXPECT_TRUE(client.attempt("messages.send", commas));
}

TEST(CostlyInput, OfMentionsStillFindsTheRealOnes) {
  const CappedHub capped;
  std::string text = "@ada";
  for (int i = 0; text.size() < 255 * kKiB; ++i) text += fmt::format(" @{:x}", i);
  EXPECT_THAT(capped.ada.send("general", text + " @all")["message"]["mentions"],
              ElementsAre("ada", "all"));
}

TEST(CostlyInput, OfSearchTermsIsAnswered) {
  const CappedHub capped;
  const std::string words = fmt::format("Café {}", fmt::join(numbers(250), " "));
  capped.ada.send("general", words);
  await_index(capped.hub);
  EXPECT_THAT(found(capped.ada, repeated("1 2 ", 256)), ElementsAre(words));
  EXPECT_THAT(found(capped.ada, words + " ca cafe"), ElementsAre(words));
  EXPECT_THAT(found(capped.ada, words + " z"), IsEmpty());
}

}  // namespace
}  // namespace spoke::testing
