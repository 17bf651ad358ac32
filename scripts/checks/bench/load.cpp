#include "scripts/checks/bench/load.hpp"

#include <fmt/format.h>

#include <deque>
#include <random>

#include "scripts/checks/bench/bodies.hpp"
#include "scripts/checks/bench/client.hpp"
#include "scripts/checks/bench/measure.hpp"

namespace spoke::bench {
namespace {

class Generator {
 public:
  Generator(Server& server, const Load& load)
      : server_(server), load_(load), each_(load.messages / load.senders) {
    const auto on_ready = [this] { ++ready_; };
    for (std::size_t i = 0; i < load.senders; ++i) {
      senders_.emplace_back().client = std::make_unique<Client>(
          loop_, server.door(Part::sender, i),
          Listener{on_ready, [this, i](std::size_t number) { on_acknowledged(i, number); }});
    }
    for (std::size_t i = 0; i < load.readers; ++i) {
      auto on_delivered = [this, i, tally = Tally(load.senders)](std::string_view body) mutable {
        Sender& sender = senders_[tally.take(body)];
        if (i == 0) to_reader_.push_back(seconds_now() - sender.sent_at.at(sender.read++));
        ++delivered_;
      };
      readers_.emplace_back(loop_, server.door(Part::reader, i),
                            Listener{on_ready, nullptr, std::move(on_delivered)});
    }
    run_until(loop_, "all are connected", [&] { return ready_ == load.senders + load.readers; });
  }

  Carried run() {
    const std::size_t total = each_ * load_.senders;
    const double cpu_before = cpu_seconds_of(server_.process());
    const double seconds = seconds_taken([&] {
      for (std::size_t i = 0; i < senders_.size(); ++i) {
        for (std::size_t n = 0; n < load_.in_flight; ++n) send_next(i);
        senders_[i].client->flush();
      }
      run_until(loop_, "every message has arrived", [&] {
        return to_acknowledgement_.size() == total && delivered_ == total * load_.readers;
      });
    });
    const double cpu = cpu_seconds_of(server_.process()) - cpu_before;
    return {static_cast<double>(total) / seconds, cpu / static_cast<double>(total),
            median(to_acknowledgement_), percentile(to_reader_, 0.99)};
  }

 private:
  struct Sender {
    std::unique_ptr<Client> client;
    Samples sent_at;
    std::size_t acknowledged = 0;
    std::size_t read = 0;
  };

  // Spoke's own clients make keys that rise with time, as these do unless scattered.
  void send_next(std::size_t index) {
    Sender& sender = senders_[index];
    const std::size_t number = sender.sent_at.size();
    if (number == each_) return;
    sender.sent_at.push_back(seconds_now());
    sender.client->publish({.number = number,
                            .channel = (load_.scattered ? random_() : index) % load_.channels,
                            .key = load_.scattered
                                       ? fmt::format("{:016x}{:016x}", random_(), random_())
                                       : fmt::format("{:016x}{:012x}{:04x}", began_, number, index),
                            .body = body_of(index, number)});
  }

  void on_acknowledged(std::size_t index, std::size_t number) {
    Sender& sender = senders_[index];
    if (number != sender.acknowledged++) throw std::runtime_error("an answer came out of order");
    to_acknowledgement_.push_back(seconds_now() - sender.sent_at.at(number));
    send_next(index);
  }

  Server& server_;
  Load load_;
  std::size_t each_;
  std::int64_t began_ = std::chrono::steady_clock::now().time_since_epoch().count();
  std::mt19937_64 random_{std::random_device()()};
  net::EventLoop loop_;
  std::vector<Sender> senders_;
  std::deque<Client> readers_;
  std::size_t ready_ = 0;
  std::size_t delivered_ = 0;
  Samples to_acknowledgement_;
  Samples to_reader_;
};

}  // namespace

Carried carry(Server& server, const Load& load) {
  return Generator(server, load).run();
}

}  // namespace spoke::bench
