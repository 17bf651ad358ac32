#include "scripts/checks/bench/jetstream.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "scripts/checks/bench/client.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::bench {
namespace {

constexpr std::string_view kConfig = R"(
listen: "127.0.0.1:-1"
authorization {{ token: "{token}" }}
jetstream {{ store_dir: "{files}"{sync} }}
websocket {{
  listen: "{address}"
  handshake_timeout: "30s"
  tls {{ cert_file: "{files}/cert.pem", key_file: "{files}/key.pem" }}
}}
)";

constexpr std::string_view kStream = R"({"name":"bench","subjects":["c.*"],"storage":"file"})";

// The number after the last `separator`, which is then cut off.
std::size_t pop_number(std::string_view& text, char separator) {
  const std::size_t at = text.rfind(separator);
  std::size_t number = 0;
  std::from_chars(text.data() + at + 1, text.data() + text.size(), number);
  text = text.substr(0, at);
  return number;
}

class NatsWire final : public Wire {
 public:
  NatsWire(std::string inbox, std::string greeting)
      : inbox_(std::move(inbox)), output_(std::move(greeting)) {}

  void publish(const Outgoing& message) override {
    constexpr std::string_view kHeader = "NATS/1.0\r\nNats-Msg-Id: ";
    const std::size_t header_bytes = kHeader.size() + message.key.size() + 4;
    fmt::format_to(std::back_inserter(output_), "HPUB c.{} {}.{} {} {}\r\n{}{}\r\n\r\n{}\r\n",
                   message.channel, inbox_, message.number, header_bytes,
                   header_bytes + message.body.size(), kHeader, message.key, message.body);
  }

  std::string take_output() override { return std::exchange(output_, {}); }

  void receive(std::string_view message, const Listener& listener) override {
    input_ += message;
    std::string_view rest = input_;
    while (const std::size_t used = receive_one(rest, listener)) rest.remove_prefix(used);
    input_.erase(0, input_.size() - rest.size());
  }

 private:
  // Returns how many bytes it used, which is none if the operation is not whole yet.
  std::size_t receive_one(std::string_view bytes, const Listener& listener) {
    const std::size_t end = bytes.find("\r\n");
    if (end == std::string_view::npos) return 0;
    std::string_view line = bytes.substr(0, end);
    if (line.starts_with("-ERR")) throw std::runtime_error(fmt::format("NATS says {}", line));
    if (line == "PING") output_ += "PONG\r\n";
    if (line == "PONG") listener.on_ready();
    if (!line.starts_with("MSG ") && !line.starts_with("HMSG ")) return end + 2;

    const std::size_t size = pop_number(line, ' ');
    if (bytes.size() < end + size + 4) return 0;
    const std::size_t header = line.starts_with('H') ? pop_number(line, ' ') : 0;
    line.remove_prefix(line.find(' ') + 1);
    on_message(line.substr(0, line.find(' ')), bytes.substr(end + 2 + header, size - header),
               listener);
    return end + size + 4;
  }

  static void on_message(std::string_view subject, std::string_view body,
                         const Listener& listener) {
    if (subject.starts_with("c.")) return listener.on_delivered(body);
    if (!body.starts_with('{') || body.find("\"error\"") != std::string_view::npos ||
        body.find("\"duplicate\"") != std::string_view::npos) {
      throw std::runtime_error(fmt::format("JetStream refused: {}", body));
    }
    if (subject.ends_with(".ready")) return listener.on_ready();
    listener.on_acknowledged(pop_number(subject, '.'));
  }

  std::string inbox_;
  std::string input_;
  std::string output_;
};

}  // namespace

JetStream::JetStream(Syncs syncs) : token_(new_secret("token")) {
  const bool always = syncs == Syncs::always;
  const std::string key = new_private_key();
  pins_ = {fingerprint_of(public_key_of(key))};
  files_.write("key.pem", key);
  files_.write("cert.pem", self_signed_certificate(key, "IP:127.0.0.1"));
  const std::string config =
      fmt::format(kConfig, fmt::arg("token", token_), fmt::arg("files", files_.path().string()),
                  fmt::arg("address", port_.address()),
                  fmt::arg("sync", always ? ", sync_interval: always" : ""));
  process_ = std::make_unique<testing::Child>(testing::Words{
      always ? "nats-server-2.10" : "nats-server", "--config", files_.write("nats.conf", config)});
  process_->await_output("Server is ready");

  net::EventLoop loop;
  bool made = false;
  const Client founder(loop, door_for("founder", "STREAM.CREATE.bench", kStream),
                       {.on_ready = [&] { made = true; }});
  run_until(loop, "the stream is made", [&] { return made; });
}

Door JetStream::door(Part part, std::size_t /*index*/) {
  const std::string inbox = fmt::format("i{}", doors_++);
  if (part != Part::reader) return door_for(inbox);
  return door_for(
      inbox, "CONSUMER.CREATE.bench",
      fmt::format(R"({{"stream_name":"bench","config":{{"deliver_subject":"{}",)"
                  R"("deliver_policy":"new","ack_policy":"none","mem_storage":true}}}})",
                  inbox));
}

// The connection is ready once the request is answered, or without one, a ping.
Door JetStream::door_for(const std::string& inbox, std::string_view api, std::string_view request) {
  const std::string question = api.empty() ? "PING"
                                           : fmt::format("PUB $JS.API.{} {}.ready {}\r\n{}", api,
                                                         inbox, request.size(), request);
  // A consumer delivers only to a subject that someone has subscribed to by name.
  std::string greeting = fmt::format(
      "CONNECT {{\"verbose\":false,\"headers\":true,\"auth_token\":\"{0}\"}}\r\n"
      "SUB {1}.* 1\r\nSUB {1} 2\r\n{2}\r\n",
      token_, inbox, question);
  return {testing::must(net::parse_url("wss://" + port_.address())),
          pins_,
          {},
          std::make_unique<NatsWire>(inbox, std::move(greeting))};
}

}  // namespace spoke::bench
