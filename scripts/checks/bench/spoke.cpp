#include "scripts/checks/bench/spoke.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <utility>

#include <thread>
#include "shared/api/invite_link.hpp"
#include "shared/base/id.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/ws_client.hpp"

namespace spoke::bench {
namespace {

using testing::must;

class SpokeWire final : public Wire {
 public:
  explicit SpokeWire(Part part)
      : output_(fmt::format(R"([{{"type":"req","id":-1,"method":"{}"}},)",
                            part == Part::sender ? "hub.status" : "events.subscribe")) {}

  // Bodies and keys hold nothing that JSON would escape.
  void publish(const Outgoing& message) override {
    if (output_.empty()) output_ = '[';
    fmt::format_to(std::back_inserter(output_),
                   R"({{"type":"req","id":{},"method":"messages.send","params":)"
                   R"({{"channel":"{}","idempotencyKey":"{}","text":"{}"}}}},)",
                   message.number, channel_name(message.channel), message.key, message.body);
  }

  std::string take_output() override {
    if (!output_.empty()) output_.back() = ']';
    return std::exchange(output_, {});
  }

  void receive(std::string_view message, const Listener& listener) override {
    static simdjson::dom::parser parser;
    const simdjson::dom::element frames = parser.parse(message.data(), message.size());
    if (frames.is_object()) return receive_frame(frames, listener);
    for (const simdjson::dom::element frame : frames.get_array()) receive_frame(frame, listener);
  }

 private:
  static void receive_frame(simdjson::dom::element frame, const Listener& listener) {
    if (std::string_view(frame["type"]) == "event") {
      if (std::string_view(frame["event"]) != "message.created") return;
      return listener.on_delivered(frame["payload"]["message"]["text"]);
    }
    if (!frame["ok"].get_bool().value()) {
      throw std::runtime_error("the hub refused: " + simdjson::minify(frame));
    }
    const std::int64_t id = frame["id"];
    id < 0 ? listener.on_ready() : listener.on_acknowledged(static_cast<std::size_t>(id));
  }

  std::string output_;
};

}  // namespace

std::string channel_name(std::size_t channel) {
  return fmt::format("c{}", channel);
}

Spoke::Spoke(std::size_t senders, std::size_t channels, std::size_t hubs, testing::Words flags) {
  flags.insert(flags.end(), {"--rate-limit", "0"});
  while (hubs_.size() < hubs) hubs_.emplace_back(flags);
  admin_ = hub().join("admin", "admin");
  testing::WsClient admin(admin_);
  const std::string link = admin.call("invites.create", {{"uses", senders}})["url"];
  pins_ = {must(parse_invite(link)).fingerprint};
  while (tokens_.size() < senders) {
    const Json params{{"invite", link}, {"name", fmt::format("sender{}", tokens_.size())}};
    tokens_.push_back(testing::Api{hub().url()}.call("invites.accept", params)["token"]);
  }
  for (std::size_t i = 0; i < channels; ++i) {
    admin.call("channels.create", {{"name", channel_name(i)}});
  }
}

Door Spoke::door(Part part, std::size_t index) {
  const std::string& token = part == Part::sender ? tokens_.at(index) : admin_.token;
  return {must(net::parse_url(hubs_[index % hubs_.size()].tls_url() + "/ws")),
          pins_,
          {{"authorization", "Bearer " + token}},
          std::make_unique<SpokeWire>(part)};
}

void Spoke::await_index() {
  const Json last = admin_.send("general", "the last so far")["message"]["seq"];
  sql::Database db = testing::open_store(hub());
  while (db.get<Seq>("SELECT indexed_seq FROM workspaces WHERE id = 1") < last) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

}  // namespace spoke::bench
