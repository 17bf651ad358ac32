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

Spoke::Spoke(std::size_t senders, std::size_t channels, std::size_t hubs, testing::Words flags,
             std::size_t workspaces) {
  flags.insert(flags.end(), {"--rate-limit", "0"});
  while (hubs_.size() < hubs) hubs_.emplace_back(flags);
  std::vector<std::string> links;
  while (admins_.size() < workspaces) {
    const std::string name = admins_.empty() ? "main" : fmt::format("team{}", admins_.size());
    testing::WsClient admin(admins_.emplace_back(hub().join("admin", "admin", name)));
    links.push_back(admin.call("invites.create", {{"uses", senders}})["url"]);
    for (std::size_t i = 0; i < channels; ++i) {
      admin.call("channels.create", {{"name", channel_name(i)}});
    }
  }
  pins_ = {must(parse_invite(links.front())).fingerprint};
  for (std::size_t i = 0; i < senders; ++i) {
    const Json params{{"invite", links[i % workspaces]}, {"name", fmt::format("sender{}", i)}};
    tokens_.push_back(testing::Api{hub().url()}.call("invites.accept", params)["token"]);
  }
}

// Each workspace's senders are spread over the hubs.
Door Spoke::door(Part part, std::size_t index) {
  const std::string& token =
      part == Part::sender ? tokens_.at(index) : admins_[index % admins_.size()].token;
  const testing::TestHub& hub = hubs_[(index / admins_.size()) % hubs_.size()];
  return {must(net::parse_url(hub.tls_url() + "/ws")),
          pins_,
          {{"authorization", "Bearer " + token}},
          std::make_unique<SpokeWire>(part)};
}

// The last few wait for the next second's sweep, and that wait would be no work of the hub's.
void Spoke::catch_up() {
  constexpr Seq kMostLeft = 1000;
  sql::Database db = testing::open_store(hub());
  while (db.get<Seq>("SELECT MAX(last_seq - indexed_seq) FROM workspaces") > kMostLeft) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace spoke::bench
