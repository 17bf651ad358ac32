#include "node/cli/simple_commands.hpp"

namespace spoke::node {
namespace {

std::vector<std::string> usage_row(std::vector<std::string> cells, const UsageTotal& used) {
  cells.insert(cells.end(), {std::to_string(used.runs), std::to_string(used.input_tokens),
                             std::to_string(used.output_tokens), describe_cost(used)});
  return cells;
}

Result<> show_usage(const Context& context, const UsageParams& params) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(list, node.call_for_all(api::kUsageList, params, &UsageList::usage));
  if (context.json || list.usage.empty())
    return report(context, encode(list), "No runs in that time.");
  std::vector<std::vector<std::string>> rows{
      {"AGENT", "FOR", "RUNS", "TOKENS IN", "TOKENS OUT", "COST"}};
  const auto mark = [](bool is_former) { return is_former ? " (former)" : ""; };
  for (const Spending& each : list.usage) {
    rows.push_back(usage_row(
        {each.agent + mark(each.former_agent), each.origin + mark(each.former_origin)}, each));
  }
  for (const PeriodUsage& each : list.periods)
    rows.push_back(usage_row({"from " + each.start, ""}, each));
  if (list.total) rows.push_back(usage_row({"total", ""}, *list.total));
  print_table(rows);
  return {};
}

}  // namespace

void add_usage_command(Command& program, const Context& context) {
  const auto params = std::make_shared<UsageParams>();
  program.add("usage", "Show runs, tokens and cost by agent and person")
      .group(kAgents)
      .option("--days", "N", into(params->days), "How far back [30]")
      .option("--by", "PERIOD", into(params->period), "Add totals for each day, week or month")
      .action(binder(context, params)(show_usage));
}

}  // namespace spoke::node
