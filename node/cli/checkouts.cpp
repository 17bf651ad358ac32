#include <fmt/core.h>

#include <cmath>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

std::string in_mebibytes(std::int64_t bytes) {
  return fmt::format("{:.1f} MiB", std::ceil(static_cast<double>(bytes) / kMiB * 10) / 10);
}

Result<> list_checkouts(const Context& context, const std::optional<CleanParams>& clean_first) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(list, clean_first ? node.call(local::kCheckoutsClean, *clean_first)
                              : node.call(local::kCheckouts));
  std::vector<std::vector<std::string>> rows{{"AGENT", "THREAD", "USED", "CHECKOUT", "SAVED WORK"}};
  std::int64_t total = list.mirror_bytes;
  for (const CheckoutUse& each : list.checkouts) {
    rows.push_back({each.agent, each.thread_id.value,
                    each.in_use ? "now" : local_time(each.used_at),
                    each.checkout_bytes ? in_mebibytes(*each.checkout_bytes) : "-",
                    in_mebibytes(each.saved_bytes)});
    total += each.checkout_bytes.value_or(0) + each.saved_bytes;
  }
  if (!context.json && rows.size() > 1) print_table(rows);
  return report(
      context, encode(list),
      fmt::format(
          "{} in all, with {} of history. At most {} idle checkouts are kept, of {} together.",
          in_mebibytes(total), in_mebibytes(list.mirror_bytes), list.most_idle,
          format_bytes(list.most_idle_bytes)));
}

}  // namespace

void add_checkout_commands(Command& program, const Context& context) {
  const auto all = std::make_shared<bool>();
  Command checkout = program.add("checkout", "See and free the disk space of isolated runs");
  checkout.group(kMachine);
  checkout.add("list", "List this machine's checkouts, with their sizes").action([&context] {
    return list_checkouts(context, std::nullopt);
  });
  checkout.add("clean", "Remove the idle ones; a follow-up makes its own again")
      .flag("--all", *all, "Also their threads' saved work, so that a follow-up starts from HEAD")
      .action([&context, all] { return list_checkouts(context, CleanParams{*all}); });
}

}  // namespace spoke::node
