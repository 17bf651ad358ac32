#pragma once

#include "scripts/checks/bench/report.hpp"

// Each starts its own servers, and adds what it measures to the figures.
namespace spoke::bench {

struct Plan {
  std::size_t rounds = 5;
  std::size_t messages = 200'000;  // In a round of the main load; the others are in proportion.
};

void measure_relay(const Plan& plan, Figures& figures);
void measure_synced(const Plan& plan, Figures& figures);
void measure_scattered(const Plan& plan, Figures& figures);
void measure_fanout(const Plan& plan, Figures& figures);
void measure_single(const Plan& plan, Figures& figures);
void measure_postgres(const Plan& plan, Figures& figures);
void measure_distant(const Plan& plan, Figures& figures);

void measure_history(const Plan& plan, Figures& figures);
void measure_searchable(const Plan& plan, Figures& figures);
void measure_web(const Plan& plan, Figures& figures);
void measure_stalls(const Plan& plan, Figures& figures);
void measure_backlog(const Plan& plan, Figures& figures);

void measure_mention(const Plan& plan, Figures& figures);
void measure_signing(const Plan& plan, Figures& figures);
void measure_notify(const Plan& plan, Figures& figures);
void measure_streams(const Plan& plan, Figures& figures);
void measure_isolation(const Plan& plan, Figures& figures);
void measure_first_word(const Plan& plan, Figures& figures);
void measure_warm(const Plan& plan, Figures& figures);

void measure_connections(const Plan& plan, Figures& figures);

void measure_many_messages(const Plan& plan, Figures& figures);
void measure_many_agents(const Plan& plan, Figures& figures);
void measure_large_change(const Plan& plan, Figures& figures);

// The agent of `measure_streams`: it prints the time, fifty times a second.
void tick();

}  // namespace spoke::bench
