#include <fmt/core.h>

#include "scripts/checks/bench/jetstream.hpp"
#include "scripts/checks/bench/load.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/testing/faulty_proxy.hpp"
#include "shared/testing/test_database.hpp"

// Messages from senders to readers, on stores that begin empty.
namespace spoke::bench {
namespace {

using Rounds = std::vector<Carried>;

Samples each_of(const Rounds& rounds, double Carried::* field, double times) {
  Samples samples;
  for (const Carried& round : rounds) samples.push_back(round.*field * times);
  return samples;
}

// The tests' server syncs nothing.
void have_postgres_sync() {
  auto server = testing::TestDatabase::server();
  server.run("ALTER SYSTEM SET fsync = on");
  server.run("ALTER SYSTEM SET full_page_writes = on");
  server.run("SELECT pg_reload_conf()");
  testing::await("PostgreSQL syncs", [&] { return server.get<std::string>("SHOW fsync") == "on"; });
}

struct Contest {
  // Only one server lives at a time, so that neither works in the other's round.
  Contest(const Plan& plan, const Load& load,
          JetStream::Syncs syncs = JetStream::Syncs::now_and_then) {
    for (std::size_t round = 0; round < plan.rounds; ++round) {
      ours.push_back(carry(*std::make_unique<Spoke>(load.senders, load.channels), load));
      theirs.push_back(carry(*std::make_unique<JetStream>(syncs), load));
    }
  }

  Figure figure(Figure named, double Carried::* field, double times = 1) const {
    named.value = each_of(ours, field, times);
    named.beside = "JetStream";
    named.other = each_of(theirs, field, times);
    return named;
  }

  Rounds ours;
  Rounds theirs;
};

}  // namespace

void measure_relay(const Plan& plan, Figures& figures) {
  const Contest contest(plan, {.messages = plan.messages});
  figures.push_back(contest.figure({"throughput",
                                    "Messages, from 16 senders × 32 in flight",
                                    kPerSecond,
                                    0,
                                    {Target::ratio_at_least, 0.75}},
                                   &Carried::per_second));
  figures.push_back(contest.figure(
      {"p99", "Their p99, from sender to reader", kMilliseconds, 0, {Target::ratio_at_most, 0.6}},
      &Carried::p99_to_reader));
  figures.push_back(contest.figure(
      {"cpu", "The server's CPU for each", kMicroseconds, 0, {Target::ratio_at_most, 1}},
      &Carried::cpu_each));
}

void measure_synced(const Plan& plan, Figures& figures) {
  const Contest contest(plan, {.messages = plan.messages / 4}, JetStream::Syncs::always);
  figures.push_back(contest.figure({"synced",
                                    "Messages, when JetStream also syncs before it acknowledges",
                                    kPerSecond,
                                    0,
                                    {Target::ratio_at_least, 1}},
                                   &Carried::per_second));
}

void measure_scattered(const Plan& plan, Figures& figures) {
  const Contest contest(plan, {.messages = plan.messages, .channels = 1000, .scattered = true});
  figures.push_back(contest.figure({"scattered",
                                    "Messages, with random keys and 1,000 channels",
                                    kPerSecond,
                                    0,
                                    {Target::ratio_at_least, 0.4}},
                                   &Carried::per_second));
}

void measure_fanout(const Plan& plan, Figures& figures) {
  const Contest contest(plan, {.messages = plan.messages / 20,
                               .senders = 1,
                               .in_flight = 512,
                               .channels = 1,
                               .readers = 100});
  figures.push_back(contest.figure({"fanout",
                                    "Deliveries, from one sender to 100 readers",
                                    kPerSecond,
                                    0,
                                    {Target::ratio_at_least, 1.5}},
                                   &Carried::per_second, 100));
}

void measure_single(const Plan& plan, Figures& figures) {
  const Load load{.messages = plan.messages / 100, .senders = 1, .in_flight = 1, .channels = 1};
  Samples acknowledged;
  Samples synced;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    acknowledged.push_back(carry(*std::make_unique<Spoke>(1, 1), load).median_to_acknowledgement);
    synced.push_back(median_sync_seconds());
  }
  figures.push_back({"single",
                     "One in flight: p50 to its acknowledgement",
                     kMicroseconds,
                     acknowledged,
                     {Target::excess_at_most, 400e-6},
                     "one `fdatasync`",
                     synced});
}

void measure_postgres(const Plan& plan, Figures& figures) {
  have_postgres_sync();
  const Load load{.messages = plan.messages / 4};
  std::map<std::size_t, Samples> rates;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    for (const std::size_t hubs : {1U, 2U}) {
      const testing::TestDatabase database;
      Spoke spoke(load.senders, load.channels, hubs, {"--database", database.url()});
      rates[hubs].push_back(carry(spoke, load).per_second);
    }
  }
  for (const auto& [hubs, samples] : rates) {
    figures.push_back(
        {fmt::format("postgres{}", hubs),
         fmt::format("Messages on PostgreSQL, {}", hubs == 1 ? "one hub" : "two hubs"),
         kPerSecond,
         samples,
         {Target::at_least, 10'000}});
  }
}

void measure_distant(const Plan& plan, Figures& figures) {
  constexpr Duration kEachWay = std::chrono::milliseconds(1);
  have_postgres_sync();
  std::map<std::size_t, Samples> rates;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    for (const std::size_t workspaces : {1U, 8U}) {
      const Load load{
          .messages = plan.messages / 8, .readers = workspaces, .workspaces = workspaces};
      const testing::TestDatabase database;
      const testing::FaultyProxy link(testing::TestDatabase::port(), kEachWay);
      Spoke spoke(load.senders, load.channels, 2, {"--database", database.url_through(link.port())},
                  workspaces);
      rates[workspaces].push_back(carry(spoke, load).per_second);
    }
  }
  figures.push_back({"distant",
                     "Messages on PostgreSQL 2 ms away, two hubs, eight workspaces",
                     kPerSecond,
                     rates[8],
                     {Target::at_least, 10'000},
                     "one workspace",
                     rates[1]});
}

}  // namespace spoke::bench
