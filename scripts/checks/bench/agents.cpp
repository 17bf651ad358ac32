#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <deque>
#include <thread>

#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/test_node.hpp"
#include "shared/testing/test_ntfy.hpp"
#include "shared/testing/ws_client.hpp"

// Runs on real nodes, watched by someone on no node at all.
namespace spoke::bench {
namespace {

constexpr std::size_t kMentions = 40;
constexpr std::size_t kNodes = 4;
constexpr std::size_t kRuns = 200;
constexpr std::size_t kTicks = 500;
constexpr std::chrono::milliseconds kTick(20);

void add_agent(const testing::TestNode& node, const std::string& name,
               const testing::Words& command) {
  testing::Words words{"agent", "add", name, "--cwd", node.work().path(), "--others", "read", "--"};
  words.insert(words.end(), command.begin(), command.end());
  testing::output_of(node.spoke(words));
}

double seconds_to_first_byte_of_cat() {
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  if (::pipe2(in.data(), O_CLOEXEC) != 0 || ::pipe2(out.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("there is no pipe for cat");
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  std::string name = "cat";
  const std::array<char*, 2> words{name.data(), nullptr};
  pid_t pid = 0;
  const double seconds = seconds_taken([&] {
    char byte = 'x';
    if (posix_spawnp(&pid, words[0], &actions, nullptr, words.data(), environ) != 0 ||
        ::write(in[1], &byte, 1) != 1 || ::read(out[0], &byte, 1) != 1) {
      throw std::runtime_error("cat did not answer");
    }
  });
  for (const int end : {in[0], in[1], out[0], out[1]}) ::close(end);
  ::waitpid(pid, nullptr, 0);
  posix_spawn_file_actions_destroy(&actions);
  return seconds;
}

struct Delays {
  Samples all;
  Samples steady;  // Of what was printed after the last run began, and before the first was done.
};

// Each run's lines must all come, and in order.
Delays delays_of_ticks(testing::WsClient& watcher) {
  struct Stream {
    LineSplitter lines{100};
    std::size_t ticks = 0;
  };
  std::map<std::string, Stream> streams;
  std::vector<std::pair<double, double>> ticks;  // When printed, and the delay.
  double last_begun = 0;
  double first_done = std::numeric_limits<double>::max();
  for (std::size_t ended = 0; ended < kRuns;) {
    const Json event = watcher.next_event();
    if (event["event"] == "run.completed") ++ended;
    if (event["event"] == "run.failed") throw std::runtime_error(dump_json(event));
    if (event["event"] != "assistant.delta") continue;
    Stream& stream = streams[event["runId"]];
    stream.lines.feed(event["payload"]["delta"].get<std::string>(), [&](auto line, bool) {
      const auto words = split(line, " ");
      if (std::stoul(words.at(0)) != stream.ticks++) throw std::runtime_error("a delta is astray");
      const double printed = std::stod(words.at(1));
      if (stream.ticks == 1) last_begun = std::max(last_begun, printed);
      if (stream.ticks == kTicks) first_done = std::min(first_done, printed);
      ticks.emplace_back(printed, seconds_now() - printed);
    });
  }
  if (ticks.size() != kRuns * kTicks) throw std::runtime_error("deltas are missing");
  Delays delays;
  for (const auto& [printed, delay] : ticks) {
    delays.all.push_back(delay);
    if (printed >= last_begun && printed <= first_done) delays.steady.push_back(delay);
  }
  return delays;
}

}  // namespace

void tick() {
  auto next = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < kTicks; ++i) {
    std::this_thread::sleep_until(next += kTick);
    fmt::print("{} {:.6f}\n", i, seconds_now());
    std::fflush(stdout);
  }
  fmt::print("end");  // An answer loses the space at its end.
}

void measure_mention(const Plan& plan, Figures& figures) {
  Spoke spoke(1, 0);
  testing::TestNode node(spoke.hub(), "owner");
  add_agent(node, "echo", {"cat"});
  const double idle_bytes = resident_bytes_of(node.process());
  testing::WsClient asker(spoke.admin());
  asker.call("events.subscribe");
  Samples relayed;
  Samples direct;
  for (std::size_t i = 0; i < plan.rounds * kMentions; ++i) {
    relayed.push_back(seconds_taken([&] {
      asker.request("messages.send", {{"channel", "general"}, {"text", "@echo hello"}});
      asker.next_event("assistant.delta");
    }));
    asker.next_event("run.completed");
    direct.push_back(seconds_to_first_byte_of_cat());
  }
  figures.push_back({"mention",
                     "From a mention to the first byte of `cat`: p50",
                     kMilliseconds,
                     medians_of_rounds(relayed, plan.rounds),
                     {Target::excess_at_most, 0.01},
                     "spawning it",
                     medians_of_rounds(direct, plan.rounds)});
  figures.push_back(
      {"node", "Memory of an idle node", kMegabytes, idle_bytes, {Target::at_most, 20e6}});
}

// The owner asks in turn with a signature and without, each time in a new thread.
void measure_signing(const Plan& plan, Figures& figures) {
  Spoke spoke(1, 0);
  testing::TestNode node(spoke.hub(), "owner");
  add_agent(node, "echo", {"cat"});
  testing::WsClient owner(node.open_browser(spoke.hub()));
  owner.call("events.subscribe");
  const auto seconds_to_first_byte = [&](const Json& request) {
    const double seconds = seconds_taken([&] {
      owner.request("messages.send", request);
      owner.next_event("assistant.delta");
    });
    owner.next_event("run.completed");
    return seconds;
  };
  const Json request{{"channel", "general"}, {"text", "@echo hello"}};
  Json unsigned_request = request;
  unsigned_request["signature"] = nullptr;
  Samples with;
  Samples without;
  for (std::size_t i = 0; i < plan.rounds * kMentions; ++i) {
    with.push_back(seconds_to_first_byte(request));
    without.push_back(seconds_to_first_byte(unsigned_request));
  }
  figures.push_back({"signing",
                     "From a signed mention to its first byte: p50",
                     kMilliseconds,
                     medians_of_rounds(with, plan.rounds),
                     {Target::excess_at_most, 0.001},
                     "unsigned",
                     medians_of_rounds(without, plan.rounds)});
}

// The request comes through one hub, and its agent's node is on the other. Each round has new ones,
// since a member's second notification is held back in case it begins a burst.
void measure_notify(const Plan& plan, Figures& figures) {
  Samples seconds;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    const testing::TestNtfy ntfy;
    const testing::TestDatabase database;
    const testing::Words flags{"--database", database.url(), "--beacon",
                               "none",       "--ntfy",       ntfy.url()};
    testing::TestHub first(flags);
    testing::TestHub second(flags);
    const testing::TestNode node(first, "owner");
    const testing::Api asker = second.join("asker");
    const std::string topic = node.json({"notify", "phone"})["phoneUrl"];
    node.add_agent("builder", "cat", {"--others", "ask"});
    testing::Child subscriber({"curl", "--silent", "--no-buffer", topic + "/json"});
    subscriber.await_output(R"("event":"open")");
    seconds.push_back(seconds_taken([&] {
      asker.ask("general", "@builder go");
      subscriber.await_output("needs your approval");
    }));
  }
  figures.push_back({"notify",
                     "From a mention to its approval at an ntfy subscriber, two hubs on PostgreSQL",
                     kSeconds,
                     seconds,
                     {Target::at_most, 2}});
}

void measure_streams(const Plan& plan, Figures& figures) {
  Spoke spoke(1, 0);
  std::deque<testing::TestNode> nodes;
  while (nodes.size() < kNodes) nodes.emplace_back(spoke.hub(), fmt::format("o{}", nodes.size()));
  for (std::size_t i = 0; i < kRuns; ++i) {
    add_agent(nodes[i % kNodes], fmt::format("a{}", i), {testing::built("spoke-bench"), "tick"});
  }
  testing::WsClient watcher(spoke.admin());
  watcher.call("events.subscribe");
  Samples steady;
  Samples all;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    for (std::size_t i = 0; i < kRuns; ++i) {
      watcher.request("messages.send", {{"channel", "general"}, {"text", fmt::format("@a{}", i)}});
    }
    const Delays delays = delays_of_ticks(watcher);
    steady.push_back(percentile(delays.steady, 0.99));
    all.push_back(percentile(delays.all, 0.99));
  }
  figures.push_back({"streams",
                     "200 runs × 50 deltas a second: p99 delay",
                     kMilliseconds,
                     steady,
                     {Target::at_most, 0.025}});
  figures.push_back({"streamsWhole",
                     "The same, with all 200 starting and ending at once",
                     kMilliseconds,
                     all,
                     {Target::at_most, 0.25}});
}

}  // namespace spoke::bench
