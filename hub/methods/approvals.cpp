#include <fmt/core.h>

#include "hub/changes/approvals.hpp"
#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/nodes.hpp"
#include "hub/store/rows/tools.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestName = 256;
constexpr std::size_t kLongestWarning = 2 * kKiB;

Result<OneApproval> with_run(ReadCall& call, const Approval& approval) {
  SPOKE_TRY(run, find_run(call, approval.run_id));
  return OneApproval{approval, run};
}

Result<ApprovalList> list(ReadCall& call, const ListApprovalsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Approval> page(limit);
  const auto add = [&](StoredApproval approval) {
    if (!may_see(call.caller.viewer, approval.audience)) return true;
    if (approval.discreet && approval.owner_id != call.caller.self.id) approval.detail.clear();
    return page.add(approval, approval.id.value, approval.detail.size());
  };
  scan_approvals(call.tx, params.status.value_or(ApprovalStatus::pending), params.run_id,
                 params.cursor.value_or(""), add);
  return page.as<ApprovalList>();
}

Result<OneApproval> resolve(Call& call, const ResolveParams& params) {
  auto approval = approval_by_id(call.tx, params.approval_id);
  if (!approval || !may_see(call.caller.viewer, approval->audience)) {
    return not_found("approval", params.approval_id.value);
  }
  if (approval->owner_id != call.caller.self.id) {
    return fail(Errc::forbidden, fmt::format("only {}, who owns {}, can decide this",
                                             approval->owner, approval->agent));
  }
  const Level level = params.level.value_or(Level::read);
  if (level != Level::read && level != Level::write) {
    return fail(Errc::invalid_request, "`level` must be read or write");
  }
  const bool for_thread = params.scope == ApprovalScope::thread;
  if (for_thread && (approval->tool || params.decision == Decision::deny)) {
    return fail(Errc::invalid_request, "only allowing a run to start can hold for a thread",
                "leave `scope` out, to decide this once");
  }
  if (params.live && (approval->tool || params.decision == Decision::deny || for_thread)) {
    return fail(Errc::invalid_request, "`live` only allows one run to start",
                "a terminal gets no request that you have not read");
  }
  const auto status =
      params.decision == Decision::allow ? ApprovalStatus::allowed : ApprovalStatus::denied;
  SPOKE_TRY(before, with_run(call, *approval));
  if (approval->status == status && (!params.live || before.run.approved_live)) return before;
  const bool pending = approval->status == ApprovalStatus::pending;
  if (!pending || approval->expires_at <= call.tx.now) {
    return fail(Errc::conflict, fmt::format("this approval is already {}",
                                            pending ? "expired" : name_of(approval->status)));
  }
  const auto node = node_by_id(call.tx, before.run.node_id);
  if (params.live && node && node->capability < kLiveCapability) {
    return fail(Errc::conflict,
                fmt::format("the Spoke on {} is too old to reach a terminal", node->name),
                "upgrade that node");
  }
  if (status == ApprovalStatus::allowed && !params.signature && node &&
      node->capability >= api::kRunsEvidence.rules.since) {
    return fail(Errc::forbidden, "only a signed approval counts, and this one has no `signature`",
                "use `spoke approve`, or a browser that `spoke open` has signed in");
  }
  approval->signature = params.signature;
  const StoredApproval settled = settle_approval(call.tx, *approval, status, {level, params.live});
  if (for_thread) grant_thread(call.tx, settled, level);
  return with_run(call, settled);
}

Result<RequestedApproval> request(Call& call, const ApprovalRequest& params) {
  SPOKE_CHECK(check_size("key", params.key, kLongestName));
  SPOKE_CHECK(check_size("tool", params.tool.value_or(""), kLongestName));
  SPOKE_CHECK(check_size("detail", params.detail.value_or(""),
                         static_cast<std::size_t>(call.tx.limits.input.text_bytes)));
  SPOKE_TRY(run, find_own_run(call, params.run_id));
  if (const auto earlier = approval_by_key(call.tx, run.id, params.key)) {
    return RequestedApproval{*earlier, run};
  }
  if (is_final(run.status) || params.tool.has_value() != run.started_at.has_value()) {
    return fail(Errc::conflict, fmt::format("the run is {}", name_of(run.status)));
  }
  if (!params.tool && is_unconfirmed(call.tx, run.id) &&
      !level_granted_to(call.tx, run, params.warning.has_value())) {
    const Outcome unasked = failed_with(
        "requires_approval", "its owner has to approve this call; `confirm: true` asks them" +
                                 (params.warning ? ". " + *params.warning : ""));
    return RequestedApproval{{{.run_id = run.id, .status = ApprovalStatus::withdrawn}},
                             finish_run(call.tx, run.id, unasked)};
  }
  ApprovalRequest asked = params;
  if (params.warning) asked.warning = cut_text(*params.warning, kLongestWarning);
  if (const auto message = params.tool ? std::nullopt : request_of(call.tx, run)) {
    asked.detail = message->text;
  }
  const StoredApproval approval = request_approval(call.tx, std::move(run), asked);
  return RequestedApproval{approval, reload(call.tx, approval.run_id)};
}

}  // namespace

Methods approval_methods() {
  return {
      method(api::kApprovalsList, list),
      method(api::kApprovalsResolve, resolve),
      method(api::kApprovalsRequest, request),
  };
}

}  // namespace spoke::hub
