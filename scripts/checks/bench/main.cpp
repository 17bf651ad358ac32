#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scripts/checks/bench/workloads.hpp"
#include "shared/config/settings.hpp"
#include "shared/os/files.hpp"
#include "shared/os/system.hpp"

#include "shared/base/text.hpp"

namespace spoke::bench {
namespace {

struct Workload {
  std::string_view name;
  void (*measure)(const Plan&, Figures&);
};

constexpr std::array<Workload, 23> kWorkloads{{{"relay", measure_relay},
                                               {"synced", measure_synced},
                                               {"scattered", measure_scattered},
                                               {"fanout", measure_fanout},
                                               {"single", measure_single},
                                               {"postgres", measure_postgres},
                                               {"distant", measure_distant},
                                               {"mention", measure_mention},
                                               {"signing", measure_signing},
                                               {"notify", measure_notify},
                                               {"streams", measure_streams},
                                               {"isolation", measure_isolation},
                                               {"cold", measure_first_word},
                                               {"warm", measure_warm},
                                               {"connections", measure_connections},
                                               {"history", measure_history},
                                               {"searchable", measure_searchable},
                                               {"web", measure_web},
                                               {"stalls", measure_stalls},
                                               {"backlog", measure_backlog},
                                               {"millions", measure_many_messages},
                                               {"crowd", measure_many_agents},
                                               {"change", measure_large_change}}};

struct Options {
  bool quick = false;
  bool json = false;
  std::vector<std::string> only;
  std::string chart;
};

std::string workload_names() {
  std::vector<std::string_view> names(kWorkloads.size());
  std::ranges::transform(kWorkloads, names.begin(), &Workload::name);
  return fmt::to_string(fmt::join(names, ", "));
}

Result<> run(Options options) {
  for (const std::string& name : options.only) {
    if (std::ranges::count(kWorkloads, name, &Workload::name) > 0) continue;
    return wrong_usage(
        fmt::format("there is no workload {}; there are {}", name, workload_names()));
  }
  if (options.quick && options.only.empty()) options.only = {"relay", "fanout"};
  const Plan plan = options.quick ? Plan{.messages = 64'000} : Plan{};
  prepare_to_serve();
  Figures figures;
  for (const Workload& workload : kWorkloads) {
    if (!options.only.empty() && std::ranges::count(options.only, workload.name) == 0) continue;
    fmt::print(stderr, "Measuring {}\n", workload.name);
    workload.measure(plan, figures);
  }
  fmt::print("{}", options.json ? as_json(figures) : as_markdown(figures));
  return options.chart.empty() ? Result<>() : write_file(options.chart, as_svg(figures));
}

}  // namespace
}  // namespace spoke::bench

int main(int argc, char** argv) {
  using namespace spoke;
  bench::Options options;
  if (argc == 2 && std::string_view(argv[1]) == "tick") {
    bench::tick();
    return 0;
  }
  const auto set_only = [&](const std::string& text) {
    options.only = split(text, ", ");
    return Result<>();
  };
  return Command("spoke-bench", "Measures Spoke beside NATS JetStream. Use scripts/bench.sh.")
      .flag("--quick", options.quick, "Shorter rounds, of relay and fanout alone")
      .flag("--json", options.json, "Print JSON in place of a table")
      .option("--only", "NAMES", set_only, "Some of " + bench::workload_names())
      .option("--chart", "FILE", into(options.chart), "Also draw the ratios, as SVG")
      .action([&] { return bench::run(options); })
      .run(argc, argv);
}
