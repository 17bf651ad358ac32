#include "node/runs/admission.hpp"

#include "node/providers/provider.hpp"
#include "node/runs/policy.hpp"
#include "shared/api/scheduling.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kStandardParallel = 3;

void check_confinement(const AgentSettings& settings, SandboxCheck& sandbox, Admission& admission) {
  const auto provider = find_provider(settings.provider);
  if (!provider || (*provider)->confinement == Confinement::always) return;
  if ((*provider)->confinement != Confinement::with_sandbox) {
    admission.warning =
        "Spoke cannot confine this kind of agent. It gets a checkout, but can read any file of its "
        "owner's and pass it on.";
  } else if (!sandbox.check(environment_of(settings))) {
    admission.warning =
        "No sandbox works on the agent's machine, so it can reach its owner's files. Each request "
        "waits until that is mended: `spoke doctor` there gives the fix.";
  }
}

// The owner accepts these risks by a grant to a trigger, a member or a key by name.
std::optional<std::string> risk_of_unnamed(const AgentSettings& settings, const PrincipalId& owner,
                                           const Run& run, bool isolated) {
  std::vector<PrincipalId> unnamed = run.chain_member_ids;
  unnamed.push_back(run.origin_id);
  std::erase_if(unnamed, [&](const PrincipalId& id) {
    return id == owner || is_named_in(settings.policy, id);
  });
  if (!isolated && std::ranges::any_of(unnamed, is_trigger) &&
      (!run.trigger || run.trigger->has_webhook)) {
    return "A webhook brings text that anyone may have written, and this agent has no sandbox. To "
           "let this trigger in unasked, name it in `spoke agent allow`.";
  }
  if (isolated && !unnamed.empty() && run.base && settings.isolation && settings.isolation->setup) {
    return "It may start from another branch, on whose files the agent's setup command runs with "
           "the "
           "network. To let its sender in unasked, name them in `spoke agent allow`.";
  }
  return std::nullopt;
}

}  // namespace

Isolate isolate_of(const AgentSettings& settings) {
  if (settings.isolation && settings.isolation->isolate) return *settings.isolation->isolate;
  const auto provider = find_provider(settings.provider);
  const bool is_coding_agent =
      provider && (*provider)->has_sessions && (*provider)->confinement != Confinement::impossible;
  return is_coding_agent ? Isolate::others : Isolate::none;
}

std::int64_t parallel_of(const AgentSettings& settings) {
  return settings.isolation.value_or(IsolationSettings{}).parallel.value_or(kStandardParallel);
}

Admission admit(const AgentSettings& settings, const PrincipalId& owner, const Run& run,
                SandboxCheck& sandbox) {
  const bool owner_alone = is_owner_alone(run, owner);
  const bool others_words = run.others_words || run.from_isolated_run || !owner_alone;
  Admission admission{.level = level_of(settings.policy, owner, run),
                      .isolated = should_isolate(isolate_of(settings), others_words)};
  // Otherwise an isolated run of the owner's could get out by asking another of their agents.
  if (run.from_isolated_run && owner_alone &&
      (!admission.isolated || admission.level == Level::full)) {
    admission.level = std::min(admission.level, as_approved(settings.policy.others, run));
  }
  if (admission.isolated && others_words && admission.level > Level::deny &&
      admission.level < Level::full) {
    check_confinement(settings, sandbox, admission);
  }
  if (!admission.warning && admission.level > Level::deny) {
    admission.warning = risk_of_unnamed(settings, owner, run, admission.isolated);
  }
  if (admission.warning) admission.level = std::min(admission.level, as_approved(Level::ask, run));
  return admission;
}

LiveWords live_words(const AgentSettings& settings, const PrincipalId& owner, const Run& run) {
  if (run.fresh) return LiveWords::none;
  const bool owners_alone =
      is_owner_alone(run, owner) && !run.others_words && !run.from_isolated_run;
  if (run.approved_live) return owners_alone ? LiveWords::thread : LiveWords::request;
  // An owner who limits or isolates their own requests would lose that limit in a terminal.
  const bool is_limited =
      settings.policy.owner < Level::write || should_isolate(isolate_of(settings), false);
  return owners_alone && !is_limited ? LiveWords::thread : LiveWords::none;
}

AgentTerms terms_of(const AgentSettings& settings, const PrincipalId& owner,
                    SandboxCheck& sandbox) {
  const auto level_for = [&](const PrincipalId& member) {
    return admit(settings, owner, {.origin_id = member}, sandbox).level;
  };
  AgentTerms terms{
      isolate_of(settings), parallel_of(settings), level_for({}), {{owner, level_for(owner)}}};
  for (const Grant& grant : settings.policy.grants) {
    terms.members.push_back({grant.member_id, level_for(grant.member_id)});
  }
  return terms;
}

}  // namespace spoke::node
