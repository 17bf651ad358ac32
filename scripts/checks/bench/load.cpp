#include "scripts/checks/bench/load.hpp"

#include <fmt/format.h>

#include <deque>
#include <random>

#include "scripts/checks/bench/bodies.hpp"
#include "scripts/checks/bench/client.hpp"
#include "scripts/checks/bench/measure.hpp"

namespace spoke::bench {
namespace {

constexpr Duration kPaceStep = std::chrono::milliseconds(5);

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
      started_at_ = seconds_now();
      send_what_is_due();
      run_until(loop_, "every message has arrived", [&] {
        return to_acknowledgement_.size() == total &&
               delivered_ * load_.workspaces == total * load_.readers;
      });
      server_.catch_up();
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

  void send_what_is_due() {
    for (std::size_t i = 0; i < senders_.size(); ++i) {
      while (is_due(senders_[i])) send_next(i);
      senders_[i].client->flush();
    }
    if (load_.per_second > 0) pace_.after(kPaceStep, [this] { send_what_is_due(); });
  }

  bool is_due(const Sender& sender) const {
    const std::size_t sent = sender.sent_at.size();
    const double allowed = (seconds_now() - started_at_) * load_.per_second;
    return sent < each_ && sent - sender.acknowledged < load_.in_flight &&
           (load_.per_second == 0 || static_cast<double>(sent * load_.senders) < allowed);
  }

  // Spoke's own clients make keys that rise with time, as these do unless scattered.
  void send_next(std::size_t index) {
    Sender& sender = senders_[index];
    const std::size_t number = sender.sent_at.size();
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
    if (is_due(sender)) send_next(index);
  }

  Server& server_;
  Load load_;
  std::size_t each_;
  std::int64_t began_ = std::chrono::steady_clock::now().time_since_epoch().count();
  std::mt19937_64 random_{std::random_device()()};
  net::EventLoop loop_;
  net::Timer pace_{loop_};
  double started_at_ = 0;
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
