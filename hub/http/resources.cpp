#include "hub/http/resources.hpp"

#include "hub/dispatch/request_json.hpp"
#include "hub/http/answers.hpp"
#include "hub/http/transfers.hpp"

namespace spoke::hub {
namespace {

// In the pattern, `*` stands for any one segment.
bool matches(const net::HttpRequest& request, std::string_view verbs, std::string_view pattern) {
  return contains(split(verbs, " "), request.method) &&
         std::ranges::equal(request.target.segments, split(pattern, "/"),
                            [](const auto& given, const auto& wanted) {
                              return wanted == "*" || given == wanted;
                            });
}

// Text that is not a number or boolean stays text, for the decoder to refuse by name.
Json typed(const std::string& text) {
  const auto value = parse_json(text);
  return value && (value->is_number() || value->is_boolean()) ? *value : Json(text);
}

Json query_params(const net::HttpRequest& request) {
  Json params = Json::object();
  for (const auto& [key, value] : request.target.query) {
    const bool is_text = key != "limit" && key != "after" && key != "snapshots" && key != "expand";
    params[to_text(key)] = is_text ? Json(to_text(value)) : typed(value);
  }
  return params;
}

Result<Json> all_params(const net::HttpRequest& request, const std::string& body,
                        const Limits& limits) {
  SPOKE_TRY(given, params_in(body, limits));
  if (!given.is_object()) return fail(Errc::invalid_request, "the body must be a JSON object");
  Json params = query_params(request);
  params.update(given);
  const std::string last = request.header("last-event-id");
  if (last.empty()) return params;
  params["after"] = typed(last);
  if (params["after"].is_number_unsigned()) return params;
  return fail(Errc::invalid_request, "Last-Event-ID must be the `id` of an event");
}

}  // namespace

bool Resources::handle(const Credential& credential, const net::Exchange& exchange) {
  const net::HttpRequest& request = exchange->request();
  const auto& path = request.target.segments;
  if (matches(request, "POST", "agent/threads/*/messages")) {
    with_params(exchange, [this, credential, exchange](Json params, const FeedStart& start) {
      post_in_thread(credential, exchange, std::move(params), start);
    });
  } else if (matches(request, "GET POST", "api/runs/*/events")) {
    with_params(exchange, [this, credential, exchange, run = RunId{to_text(path[2])}](
                              const Json&, const FeedStart& start) {
      stream(credential, exchange,
             [=](ReadTx& tx) { return feed_of_run(tx, credential, run, start); });
    });
  } else if (matches(request, "GET HEAD", "api/channels/*/messages/sessions") ||
             matches(request, "GET HEAD", "api/channels/*/messages/sessions/*")) {
    get_threads(credential, exchange);
  } else if (matches(request, "POST", "api/artifacts")) {
    receive_artifact(services_, credential, exchange);
  } else if (matches(request, "GET HEAD", "api/artifacts/*/content")) {
    send_artifact(services_, credential, {to_text(path[2])}, exchange);
  } else {
    return false;
  }
  return true;
}

void Resources::get_threads(const Credential& credential, const net::Exchange& exchange) {
  constexpr std::size_t kThreadSegment = 5;
  const auto& path = exchange->request().target.segments;
  const bool is_one = path.size() > kThreadSegment;
  Json params = query_params(exchange->request());
  params["channel"] = to_text(path[2]);
  if (is_one) params["threadId"] = to_text(path[kThreadSegment]);
  services_.dispatcher.call({credential},
                            {is_one ? "threads.get" : "threads.list", std::move(params)},
                            [exchange](const Result<Reply>& reply) {
                              if (!reply) return refuse(exchange, reply.error());
                              answer(exchange, reply->json());
                            });
}

void Resources::post_in_thread(const Credential& credential, const net::Exchange& exchange,
                               Json params, const FeedStart& start) {
  // A cursor says that the message has been posted already, so a request with one never posts.
  if (start.after) {
    const std::string text = params["text"].is_string() ? params["text"].get<std::string>() : "";
    return stream(credential, exchange,
                  [=](ReadTx& tx) { return resume_feed(tx, credential, text, start); });
  }
  // They differ when a stream is resumed, which must not make it another request.
  for (const char* key : {"after", "epoch", "snapshots"}) params.erase(key);
  params["threadId"] = to_text(exchange->request().target.segments[2]);
  services_.dispatcher.call(
      {credential}, {"threads.send", std::move(params)},
      [this, credential, exchange,
       start = FeedStart{.snapshots = start.snapshots}](const Result<Reply>& reply) {
        if (!reply) return refuse(exchange, reply.error());
        const MessageId id{reply->json()["message"]["id"].get<std::string>()};
        stream(credential, exchange,
               [=](ReadTx& tx) { return feed_of_message(tx, credential, id, start); });
      });
}

void Resources::with_params(const net::Exchange& exchange,
                            std::function<void(Json, const FeedStart&)> then) const {
  const Limits& limits = services_.limits;
  exchange->read_body(limits.input.request_bytes,
                      [&limits, exchange, then = std::move(then)](const Result<std::string>& body) {
                        if (!body) return refuse(exchange, body.error());
                        auto params = all_params(exchange->request(), *body, limits);
                        const auto start = decode<FeedStart>(params);
                        start ? then(std::move(*params), *start) : refuse(exchange, start.error());
                      });
}

void Resources::stream(const Credential& credential, const net::Exchange& exchange,
                       std::function<Result<RunFeed>(ReadTx&)> open) {
  services_.dispatcher.read<RunFeed>(
      credential.id,
      [credential, open = std::move(open)](ReadTx& tx) -> Result<RunFeed> {
        if (!credential_by_id(tx, credential.id)) return unauthorized();
        tx.workspace = credential.workspace;
        return open(tx);
      },
      [this, credential, exchange](Result<RunFeed> feed) {
        feed ? streams_.add(credential, std::move(*feed), exchange)
             : refuse(exchange, feed.error());
      });
}

}  // namespace spoke::hub
