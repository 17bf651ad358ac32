#include "node/runs/terms.hpp"

#include <fmt/format.h>

#include <set>
#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

using Warnings = std::vector<std::string>;

bool shows_all(std::string_view shown, const Warnings& warnings) {
  return std::ranges::all_of(
      warnings, [&](const std::string& each) { return shown.find(each) != std::string::npos; });
}

// A member whose keys are trusted is one asker on all their devices. Anyone else is their key.
std::set<std::string> askers_of(const RunServices& services, const Verified& verified) {
  std::set<std::string> askers;
  for (const SignerId& signer : verified.signers) {
    askers.insert(
        services.verifier.person_behind(signer, verified.run).value_or(PrincipalId{signer}).value);
  }
  if (askers.size() > 1) askers.erase(services.owner.value);
  if (verified.run.from_isolated_run) askers.insert("an isolated run");
  return askers;
}

// An approval for a thread lasts only as long as these stay the same.
std::string present_terms(const RunServices& services, const LocalAgent& agent) {
  return as_json_text(terms_of(agent.settings, services.owner, services.machine.sandbox)).text;
}

// The hub has to agree, since it can withdraw one too.
std::optional<Level> level_for_thread(const RunServices& services, const LocalAgent& agent,
                                      const Run& run, const Verified& verified,
                                      const Warnings& warnings) {
  if (!run.approved_level) return std::nullopt;
  const auto approvals = services.receipts.approvals_in_thread(run, present_terms(services, agent));
  Level lowest = *run.approved_level;
  for (const std::string& asker : askers_of(services, verified)) {
    Level highest = Level::deny;
    for (const ThreadApproval& approval : approvals) {
      if (approval.asker == asker && shows_all(approval.warning, warnings))
        highest = std::max(highest, approval.level);
    }
    lowest = std::min(lowest, highest);
  }
  return lowest == Level::deny ? std::nullopt : std::optional(lowest);
}

// Gives the run what the owner has approved. Fails with why the latest approval does not count.
Result<> apply_approval(RunServices& services, const LocalAgent& agent, const Evidence& evidence,
                        const Warnings& warnings, Verified& verified) {
  Run& run = verified.run;
  if (evidence.approvals.empty()) return {};
  const SignedApproval& latest = evidence.approvals.back();
  const std::string shown = latest.warning.value_or("");
  if (latest.status != ApprovalStatus::allowed || !shows_all(shown, warnings)) return {};
  const Approval asked{.run_id = run.id,
                       .agent = agent.name,
                       .requester = latest.requester,
                       .detail = evidence.request.text,
                       .warning = latest.warning};
  SPOKE_TRY(approved, services.verifier.check_approval(asked, latest.signature));
  run.approved_level = approved.level.value_or(Level::read);
  run.approved_live = approved.live;
  if (approved.scope != ApprovalScope::thread) return {};
  for (const std::string& asker : askers_of(services, verified)) {
    services.receipts.add_approval(run, present_terms(services, agent),
                                   {asker, *run.approved_level, shown});
  }
  return {};
}

}  // namespace

Terms terms_for(RunServices& services, const LocalAgent& agent, const Run& run,
                const Evidence& evidence) {
  const auto admit_as = [&](const Run& described) {
    return admit(agent.settings, services.owner, described, services.machine.sandbox);
  };
  Terms terms{services.verifier.verify(agent, run, evidence)};
  Run& believed = terms.verified.run;
  Run unapproved = run;
  unapproved.approved_level.reset();
  const Admission claimed = admit_as(unapproved);
  const Admission proven = admit_as(believed);
  if (proven.level < claimed.level || proven.isolated != claimed.isolated)
    terms.unverified = terms.verified.doubt;

  // The owner must not approve a stranger's request in the belief that it is their own, or
  // from someone whose keys they have.
  Warnings warnings;
  if (proven.warning) warnings.push_back(*proven.warning);
  const bool is_impostor =
      contains(believed.chain_member_ids, kStranger) &&
      (believed.origin_id == kStranger || services.devices.knows(run.origin_id));
  if (terms.verified.doubt && (terms.unverified || is_impostor))
    warnings.push_back(*terms.verified.doubt);

  const auto applied = apply_approval(services, agent, evidence, warnings, terms.verified);
  if (!believed.approved_level)
    believed.approved_level = level_for_thread(services, agent, run, terms.verified, warnings);
  terms.admission = admit_as(believed);
  if (!applied) warnings.push_back(applied.error().message);
  if (!warnings.empty()) terms.warning = fmt::format("{}", fmt::join(warnings, " "));
  return terms;
}

}  // namespace spoke::node
