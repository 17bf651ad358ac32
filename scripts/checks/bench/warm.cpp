#include <fmt/core.h>

#include "node/providers/interop/real_agents.hpp"
#include "node/providers/testing/recorded_turn.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"
#include "shared/testing/ws_client.hpp"

// How long a real agent CLI takes to its first word. The model is scripted, and takes no time.
namespace spoke::bench {
namespace {

constexpr std::size_t kFollowUps = 4;  // In a round.

// The CLI alone: no hub, no node and none of Spoke's tools.
double seconds_from_start_to_first_word(const std::string& provider,
                                        const testing::RealAgents& agents) {
  const node::Turn turn{
      .launch = {.directory = agents.project().path(), .environment = agents.environment()},
      .prompt = "hello"};
  const double begun = seconds_now();
  testing::RecordedTurn started(*testing::must(node::find_provider(provider)), turn);
  started.await("it answers", [&] { return !started.text().empty(); });
  const double seconds = seconds_now() - begun;
  started.finish();
  return seconds;
}

Figure measure_follow_ups(const Plan& plan, const std::string& provider, const char* title) {
  const testing::RealAgents agents;
  Spoke spoke(1, 0);
  const testing::TestNode node(spoke.hub(), "owner", agents.environment());
  testing::output_of(node.spoke(
      {"agent", "add", "builder", "--provider", provider, "--cwd", agents.project().path()}));
  testing::WsClient owner(node.open_browser(spoke.hub()));
  owner.call("events.subscribe");
  Json request{{"channel", "general"}, {"text", "@builder hello"}};
  owner.request("messages.send", request);
  request["threadId"] = owner.next_event("run.completed")["payload"]["run"]["threadId"];

  Samples warm;
  Samples cold;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    for (std::size_t i = 0; i < kFollowUps; ++i) {
      warm.push_back(seconds_taken([&] {
        owner.request("messages.send", request);
        owner.next_event("assistant.delta");
      }));
      owner.next_event("run.completed");
    }
    cold.push_back(seconds_from_start_to_first_word(provider, agents));
  }
  return {provider + "Warm",
          fmt::format("From a follow-up to the first word of a warm {}: p50", title),
          kMilliseconds,
          medians_of_rounds(warm, plan.rounds),
          {Target::ratio_at_most, 0.25},
          "starting it",
          cold};
}

// Each mention begins a thread, so each has a new checkout, of a project with one file.
Figure measure_first_words(const Plan& plan, const std::string& provider, const char* title) {
  const testing::RealAgents agents;
  testing::shell_in(agents.project().path(), "echo A project. >README");
  testing::commit_all(agents.project().path());
  Spoke spoke(1, 0);
  const testing::TestNode node(spoke.hub(), "owner", agents.environment());
  testing::output_of(node.spoke({"agent", "add", "builder", "--provider", provider, "--cwd",
                                 agents.project().path(), "--others", "write"}));
  testing::WsClient asker(spoke.admin());
  asker.call("events.subscribe");
  Samples isolated;
  Samples direct;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    isolated.push_back(seconds_taken([&] {
      asker.request("messages.send", {{"channel", "general"}, {"text", "@builder hello"}});
      asker.next_event("assistant.delta");
    }));
    asker.next_event("run.completed");
    direct.push_back(seconds_from_start_to_first_word(provider, agents));
  }
  return {provider + "Isolated",
          fmt::format("From a teammate's mention to the first word of an isolated {}", title),
          kMilliseconds,
          isolated,
          {Target::excess_at_most, 0.15},
          "starting it",
          direct};
}

}  // namespace

void measure_first_word(const Plan& plan, Figures& figures) {
  figures.push_back(measure_first_words(plan, "claude", "Claude Code"));
  figures.push_back(measure_first_words(plan, "codex", "Codex"));
  figures.push_back(measure_first_words(plan, "opencode", "OpenCode"));
}

void measure_warm(const Plan& plan, Figures& figures) {
  figures.push_back(measure_follow_ups(plan, "claude", "Claude Code"));
  figures.push_back(measure_follow_ups(plan, "codex", "Codex"));
  figures.push_back(measure_follow_ups(plan, "opencode", "OpenCode"));
}

}  // namespace spoke::bench
