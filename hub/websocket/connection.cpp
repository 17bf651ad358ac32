#include "hub/websocket/connection.hpp"

#include "hub/changes/agents.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/request_json.hpp"
#include "hub/dispatch/transport.hpp"
#include "hub/methods/table.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {
namespace {

// Past any of these we stop reading, which holds the peer back and nobody else.
constexpr std::size_t kMostInFlight = 512;
constexpr std::int64_t kMostBytesInFlight = 2 * kMiB;
constexpr std::int64_t kMostQueuedBytes = 1 * kMiB;

constexpr std::size_t kLongestRequestId = 256;

// The frame is made around the result, because a copy of a long one would hold up the event loop.
std::string success_frame(const Json& id, JsonText result) {
  result.text.insert(0,
                     fmt::format(R"({{"type":"res","id":{},"ok":true,"payload":)", dump_json(id)));
  result.text += '}';
  return std::move(result.text);
}

net::Closed closing_for(const Error& error) {
  if (error.code == Errc::unauthorized) return {kCloseRevoked, "the credential has been revoked"};
  return {error.code == Errc::cursor_expired ? kCloseCursorExpired : kCloseTryAgain, error.message};
}

Result<> check_request_id(const Json& id) {
  if (id.is_number()) return {};
  if (!id.is_string()) return fail(Errc::invalid_request, "`id` must be a string or a number");
  return check_size("id", id.get_ref<const std::string&>(), kLongestRequestId);
}

}  // namespace

Connection::Connection(const Services& services, Credential credential, ConnectionId id,
                       std::shared_ptr<net::WebSocket> socket)
    : services_(services),
      credential_(std::move(credential)),
      id_(std::move(id)),
      socket_(std::move(socket)) {}

void Connection::start(std::function<void()> on_closed) {
  const auto self = shared_from_this();
  socket_->start({
      .on_message = [self](std::string_view message) { self->on_message(message); },
      .on_closed =
          [self, on_closed = std::move(on_closed)](const net::Closed& why) {
            self->leave(why);
            on_closed();
          },
      .on_written =
          [self] {
            self->take_requests();
            if (self->subscription_) self->subscription_->catch_up();
          },
      .on_too_large =
          [self] {
            self->refuse(nullptr, {Errc::too_large,
                                   "the frame is over the limit of " +
                                       format_bytes(self->services_.limits.input.request_bytes)});
          },
  });
  // A revocation during the upgrade was announced before this connection could hear it.
  services_.dispatcher.call({credential_, id_}, {.method = "hub.status"},
                            [self](const Result<Reply>& reply) {
                              if (!reply) return self->close(closing_for(reply.error()));
                              self->admitted_ = true;
                              self->take_requests();
                            });
}

void Connection::drain() {
  draining_ = true;
  if (in_flight_ == 0) close({kCloseGoingAway, "the hub is stopping"});
}

void Connection::offer(const SharedEvent& event) {
  if (!event->subject.empty()) {
    if (revokes(*event, credential_)) return close(closing_for(unauthorized().value()));
    if (give_way(*event)) return;
  }
  if (subscription_) subscription_->offer(event);
}

// Another hub's events may be published before or after this connection's own attach is answered,
// so only their place in the log tells which connection is the newer.
bool Connection::give_way(const LoggedEvent& event) {
  const bool replaced = presence_ && event.node_id == presence_->node_id &&
                        event.name == "node.online" && !event.subject.empty() &&
                        event.subject != id_.value && event.seq > attached_at_;
  if (!replaced) return false;
  // An older one got in while this one was taken for lost. It may be this node's own, abandoned.
  close(event.subject < id_.value
            ? net::Closed{kCloseTryAgain, "an older connection has taken this one's place"}
            : net::Closed{kCloseReplaced, "another node has connected with this one's identity"});
  return true;
}

void Connection::on_message(std::string_view message) {
  parsing_ = true;
  services_.dispatcher.parse<std::vector<Json>>(
      {credential_, id_}, message, frames_in,
      [self = shared_from_this(), bytes = std::ssize(message)](Result<std::vector<Json>> frames) {
        self->on_parsed(std::move(frames), bytes);
      });
  if (parsing_) socket_->pause_reading(true);
}

void Connection::on_parsed(Result<std::vector<Json>> frames, std::int64_t bytes) {
  parsing_ = false;
  if (frames) {
    for (Json& frame : *frames)
      requests_.push_back({std::move(frame), bytes / std::ssize(*frames)});
  } else if (frames.error().code == Errc::unavailable) {
    // No reader could take it, so its ids are unknown. Closing tells the peer that it is lost.
    return socket_->close(closing_for(frames.error()));
  } else {
    refuse(nullptr, frames.error());
  }
  take_requests();
}

void Connection::refuse(const Json& id, const Error& error) {
  services_.counters.count_refusal(error.code);
  socket_->send(response_frame(id, fail(error)));
}

bool Connection::has_room() const {
  return socket_->queued_bytes() < kMostQueuedBytes;
}

// A long replay must not starve requests, so they may use twice the room that events may.
void Connection::take_requests() {
  const auto may_take = [this] {
    return admitted_ && !draining_ && !awaits_read_slot_ && !awaits_steps_ &&
           in_flight_ < kMostInFlight && bytes_in_flight_ < kMostBytesInFlight &&
           socket_->queued_bytes() < 2 * kMostQueuedBytes;
  };
  while (!requests_.empty() && may_take()) {
    Frame frame = std::move(requests_.front());
    requests_.pop_front();
    dispatch(std::move(frame.json), frame.bytes);
  }
  socket_->pause_reading(parsing_ || !requests_.empty() || !may_take());
}

void Connection::dispatch(Json frame, std::int64_t bytes) {
  const auto invalid = [this](const Json& id, const char* problem) {
    refuse(id, {Errc::invalid_request, problem});
  };
  if (!frame.is_object()) return invalid(nullptr, "a frame must be a JSON object");
  const Json id = std::move(frame["id"]);
  if (const auto usable = check_request_id(id); !usable) return refuse(nullptr, usable.error());
  if (frame["type"] != "req") return invalid(id, "`type` must be \"req\"");
  Json params = std::move(frame["params"]);
  auto request = decode<Request>(frame);
  if (!request) return refuse(id, request.error());
  request->params = std::move(params);

  const auto method = find_method(all_methods(), request->method);
  const api::Rules rules = method ? (*method)->rules : api::Rules{};
  const bool only_writes = method && (*method)->writes && !rules.websocket && rules.then.empty();
  // The dispatcher keeps a call that waits small, and it must not hold up the rest.
  const auto held = std::make_shared<std::int64_t>(rules.waits ? 0 : bytes);
  const auto self = shared_from_this();
  // Writes take effect in the order sent, so none may come between the steps of this one.
  const bool takes_steps =
      method && (*method)->takes_steps != nullptr && (*method)->takes_steps(request->params);
  awaits_steps_ = takes_steps;
  ++in_flight_;
  bytes_in_flight_ += *held;
  services_.dispatcher.call(
      {credential_, id_}, std::move(*request),
      [self, id, held, takes_steps](Result<Reply> reply) {
        if (takes_steps) self->awaits_steps_ = false;
        self->bytes_in_flight_ -= std::exchange(*held, 0);
        self->on_reply(id, std::move(reply));
        if (self->draining_) self->drain();
      },
      [self, held] {
        self->bytes_in_flight_ -= std::exchange(*held, 0);
        self->take_requests();
      });
  if (!only_writes) wait_for_read_slot();
}

// A small read can have a large answer, so no more requests are taken while reads are queued.
void Connection::wait_for_read_slot() {
  FairQueue& reads = services_.dispatcher.reads();
  if (reads.waiting(credential_.id) == 0) return;
  awaits_read_slot_ = true;
  reads.acquire(credential_.id, [self = shared_from_this(), &reads] {
    // A release starts the next in line, so without the `post` a long line would fill the stack.
    self->services_.loop.post([self, &reads] {
      reads.release(self->credential_.id);
      self->awaits_read_slot_ = false;
      self->take_requests();
    });
  });
}

// Sending leads to `on_written`, which takes the next requests.
void Connection::on_reply(const Json& id, Result<Reply> reply) {
  --in_flight_;
  if (!reply) return refuse(id, reply.error());
  socket_->send(success_frame(id, std::move(reply->result)));
  if (reply->follow) follow(std::move(*reply->follow));
}

void Connection::follow(Follow follow) {
  if (follow.node) {
    presence_ = {credential_.workspace, *follow.node, id_};
    attached_at_ = follow.after;
    log::info("{} connected", follow.node->value);
  }
  subscription_ = std::make_shared<Subscription>(
      services_.dispatcher, credential_.id, std::move(follow),
      Subscription::Reader{.has_room = [this] { return has_room(); },
                           .deliver =
                               [this](const SharedEvent& event) {
                                 if (give_way(*event)) return;
                                 socket_->send(
                                     std::shared_ptr<const std::string>(event, &event->frame));
                               },
                           .on_failed = [this](const Error& error) { close(closing_for(error)); }});
  subscription_->catch_up();
}

void Connection::leave(const net::Closed& why) {
  draining_ = true;  // A message may still come back from being parsed.
  subscription_.reset();
  requests_.clear();
  // The reason may be the peer's own text, so only the code is logged.
  if (presence_) log::info("{} disconnected, with code {}", presence_->node_id.value, why.code);
  // An attach may still be in the queue, so this does not ask whether there was one.
  if (!credential_.node_id) return;
  services_.store.write<void>(
      {.workspace = credential_.workspace, .essential = true},
      [presence = Presence{credential_.workspace, *credential_.node_id, id_}](Tx& tx) {
        node_left(tx, presence);
        return Result<>();
      },
      [](const Result<>&) {});
}

}  // namespace spoke::hub
