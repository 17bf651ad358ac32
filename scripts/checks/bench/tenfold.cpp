#include <fmt/core.h>

#include <deque>

#include "scripts/checks/bench/load.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"
#include "shared/testing/ws_client.hpp"

// Each job at its usual size, and at ten times that.
namespace spoke::bench {
namespace {

constexpr std::size_t kTimes = 10;
constexpr std::size_t kMessages = 1'000'000;
constexpr std::size_t kAgents = 50;
constexpr std::size_t kNodes = 5;
// A patch adds a byte to each line, so ten times this is just under the limit of 50 MiB.
constexpr std::size_t kChangeBytes = 5'150'000;

struct Cost {
  double seconds = 0;
  double bytes = 0;  // The peaks of the hub and its nodes, added up.
};

struct Costs {
  void add(const Cost& cost) {
    seconds.push_back(cost.seconds);
    bytes.push_back(cost.bytes);
  }

  Samples seconds;
  Samples bytes;
};

void add_figures(Figures& figures, const std::string& key, const std::string& job,
                 const Costs& tenfold, const Costs& usual) {
  constexpr Target kNoFaster{Target::ratio_at_most, kTimes};
  figures.push_back({key + "Time", job + ": time", kSeconds, tenfold.seconds, kNoFaster,
                     "a tenth of it", usual.seconds});
  figures.push_back({key + "Memory", job + ": peak memory", kMegabytes, tenfold.bytes, kNoFaster,
                     "a tenth of it", usual.bytes});
}

void compare(const Plan& plan, Figures& figures, const std::string& key, const std::string& job,
             Cost (*cost_at)(std::size_t times)) {
  Costs usual;
  Costs tenfold;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    usual.add(cost_at(1));
    tenfold.add(cost_at(kTimes));
  }
  add_figures(figures, key, job, tenfold, usual);
}

Cost cost_of_asking_each_agent(std::size_t times) {
  const std::size_t agents = kAgents * times;
  Spoke spoke(1, 0);
  std::deque<testing::TestNode> nodes;
  while (nodes.size() < kNodes) nodes.emplace_back(spoke.hub(), fmt::format("o{}", nodes.size()));
  for (std::size_t i = 0; i < agents; ++i) {
    nodes[i % kNodes].add_agent(fmt::format("a{}", i), "cat", {"--others", "read"});
  }
  testing::WsClient asker(spoke.admin());
  asker.call("events.subscribe");
  const double seconds = seconds_taken([&] {
    for (std::size_t i = 0; i < agents; ++i) {
      asker.request("messages.send", {{"channel", "general"}, {"text", fmt::format("@a{}", i)}});
    }
    for (std::size_t i = 0; i < agents; ++i) asker.next_event("run.completed");
  });
  double bytes = peak_bytes_of(spoke.process());
  for (testing::TestNode& node : nodes) bytes += peak_bytes_of(node.process());
  return {seconds, bytes};
}

Cost cost_of_a_change(std::size_t times) {
  Spoke spoke(1, 0);
  testing::TestNode node(spoke.hub(), "owner");
  testing::shell_in(node.work().path(), "echo A project. >README");
  testing::commit_all(node.work().path());
  node.add_agent("writer",
                 fmt::format("base64 /dev/urandom | head -c {} >large", kChangeBytes * times),
                 {"--others", "write", "--isolate", "others"});
  testing::WsClient asker(spoke.admin());
  asker.call("events.subscribe");
  const double seconds = seconds_taken([&] {
    asker.request("messages.send", {{"channel", "general"}, {"text", "@writer"}});
    const Json run = asker.next_event("change.reported")["payload"]["run"];
    if (!run.contains("change")) throw std::runtime_error("no change came: " + dump_json(run));
  });
  return {seconds, peak_bytes_of(spoke.process()) + peak_bytes_of(node.process())};
}

}  // namespace

// One round, since it takes over ten minutes. The usual job is its first tenth.
void measure_many_messages(const Plan& /*plan*/, Figures& figures) {
  const Load load{.messages = kMessages};
  Spoke spoke(load.senders, load.channels);
  Costs usual;
  Costs tenfold;
  double seconds = 0;
  for (std::size_t tenth = 0; tenth < kTimes; ++tenth) {
    seconds += kMessages / carry(spoke, load).per_second;
    fmt::print(stderr, "{} million in {:.0f} s\n", tenth + 1, seconds);
    if (tenth == 0) usual.add({seconds, peak_bytes_of(spoke.process())});
  }
  tenfold.add({seconds, peak_bytes_of(spoke.process())});
  add_figures(figures, "millions", "10,000,000 messages", tenfold, usual);
}

void measure_many_agents(const Plan& plan, Figures& figures) {
  compare(plan, figures, "crowd", "500 agents answer at once", cost_of_asking_each_agent);
}

void measure_large_change(const Plan& plan, Figures& figures) {
  compare(plan, figures, "change", "A change of 50 MiB comes back", cost_of_a_change);
}

}  // namespace spoke::bench
