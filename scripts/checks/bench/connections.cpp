#include <deque>

#include "scripts/checks/bench/client.hpp"
#include "scripts/checks/bench/jetstream.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"

// Many subscribed connections that say nothing.
namespace spoke::bench {
namespace {

constexpr std::size_t kIdlers = 5000;

// They hang up when it is destroyed.
class Crowd {
 public:
  // Returns once all are subscribed, having let no more than `at_once` be on their way. In a crush
  // a dial can time out; like a node, its client then dials again.
  void gather(Server& server, std::size_t at_once) {
    run_until(loop_, "all are subscribed", [&] {
      while (clients_.size() < std::min(kIdlers, ready_ + at_once)) {
        clients_.emplace_back(loop_, server.door(Part::idler, clients_.size()),
                              Listener{.on_ready = [this] { ++ready_; }}, FailedDial::repeats);
      }
      return ready_ == kIdlers;
    });
  }

  void rest() {
    loop_.run_until([] { return false; }, std::chrono::seconds(2));
  }

 private:
  net::EventLoop loop_;
  std::deque<Client> clients_;
  std::size_t ready_ = 0;
};

double bytes_for_each(Server& server) {
  const double before = resident_bytes_of(server.process());
  Crowd crowd;
  crowd.gather(server, 50);
  crowd.rest();
  return (resident_bytes_of(server.process()) - before) / kIdlers;
}

}  // namespace

void measure_connections(const Plan& plan, Figures& figures) {
  Samples ours;
  Samples theirs;
  Samples storms;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    theirs.push_back(bytes_for_each(*std::make_unique<JetStream>()));
    Spoke spoke(1, 0);
    ours.push_back(bytes_for_each(spoke));
    spoke.hub().kill();
    Crowd crowd;
    storms.push_back(seconds_taken([&] {
      spoke.hub().start();
      crowd.gather(spoke, kIdlers);
    }));
  }
  figures.push_back({"idle",
                     "Memory for each of 5,000 idle connections",
                     kKibibytes,
                     ours,
                     {Target::ratio_at_most, 1},
                     "NATS",
                     theirs});
  figures.push_back({"reconnect",
                     "All 5,000 back at once, after a restart",
                     kSeconds,
                     storms,
                     {Target::at_most, 30}});
}

}  // namespace spoke::bench
