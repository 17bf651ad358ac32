#include "node/runs/run_session.hpp"

#include "node/runs/admission.hpp"
#include "node/runs/attachments.hpp"
#include "node/runs/images.hpp"
#include "node/runs/policy.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

constexpr std::string_view kThisThread = "node_id = $1 AND agent_id = $2 AND thread_id = $3";

constexpr std::ptrdiff_t kMostRememberedCorrections = 100;

}  // namespace

RunSession::RunSession(RunServices& services, const Provider& provider, const Claimed& claimed,
                       const LocalAgent& agent, const Turn& turn)
    : services_(services), run_(claimed.run), request_seq_(claimed.request.seq) {
  const AgentSettings& settings = agent.settings;
  const Environment environment = environment_of(settings);
  SessionFacts facts{.owner_alone = is_owner_alone(run_, services.owner),
                     .members = run_.chain_member_ids,
                     .level = turn.level,
                     .own = settings.session,
                     .context = settings.context.value_or(SessionContext::fresh),
                     .earlier = load(),
                     .isolated = turn.isolation.has_value(),
                     .fresh = run_.fresh};
  if (facts.own && facts.owner_alone) {
    const Known open = provider.inspect_session(*facts.own, environment).open;
    facts.own_is_open =
        open == Known::unknown ? services.is_connected(agent.id) : open == Known::yes;
  }
  const Environment sessions =
      turn.isolation ? provider.isolated_environment(environment, turn.isolation->state)
                     : environment;
  if (facts.earlier && provider.inspect_session(facts.earlier->id, sessions).exists == Known::no) {
    facts.earlier.reset();
  }
  choice_ = choose_session(facts);
  if (facts.earlier && choice_.seen > 0) corrections_ = facts.earlier->corrections;
  terminal_is_unreachable_ = facts.own_is_open && !services.terminals.session_for(run_) &&
                             live_words(settings, services.owner, run_) != LiveWords::none;
}

RunSession::RunSession(RunServices& services, const Claimed& claimed, std::string open_session)
    : services_(services),
      run_(claimed.run),
      request_seq_(claimed.request.seq),
      session_(std::move(open_session)) {
  const auto earlier = load();
  if (!earlier || earlier->id != session_) return;
  choice_.seen = earlier->seen;
  corrections_ = earlier->corrections;
}

std::optional<ThreadSession> RunSession::load() const {
  return services_.machine.db.one<ThreadSession>(
      "SELECT use, session AS id, level, seen, readers, corrections FROM thread_sessions WHERE " +
          std::string(kThisThread),
      services_.agents.node(), run_.agent_id, run_.thread_id);
}

PromptContext RunSession::prompt_context(const Claimed& claimed, const Evidence& evidence,
                                         const Path& attachments) const {
  const bool accepted = accepted_instructions(services_.machine.db, services_.agents.node()) ==
                        digest(claimed.instructions);
  std::vector<std::string> files = file_names(claimed.request.artifacts);
  for (std::string& file : files) file = (attachments / file).string();
  return {services_.owner_name, choice_.level, accepted,        choice_.seen, files, nullptr,
          corrections_,         evidence.task, evidence.earlier};
}

std::string RunSession::live_prompt(const Claimed& claimed, const Evidence& evidence,
                                    const Path& attachments) const {
  return build_live_prompt(claimed, prompt_context(claimed, evidence, attachments));
}

void RunSession::prepare(const Claimed& claimed, const Evidence& evidence, Turn& turn) const {
  PromptContext context =
      prompt_context(claimed, evidence, turn.launch.environment.at("SPOKE_ATTACHMENTS"));
  if (turn.isolation) context.isolation = &*turn.isolation;
  turn.prompt = build_prompt(claimed, context);
  turn.images = find_images(context.files);
  turn.session = choice_.plan;
  turn.level = choice_.level;
  turn.mcp = {{own_program().string(), "mcp"}};
  for (const char* name :
       {"SPOKE_NODE_FINGERPRINT", "SPOKE_NODE_URL", "SPOKE_RUN_ID", "SPOKE_RUN_TOKEN"}) {
    turn.mcp->environment[name] = turn.launch.environment.at(name);
  }
}

// Saved before the prompt can have any effect, so a crash cannot lift a shared session's level.
void RunSession::on_session(const std::string& id) {
  session_ = id;
  save(choice_.seen);
  auto agent = services_.agents.find(run_.agent_id.value);
  if (choice_.use != SessionUse::own || !agent || agent->settings.session) return;
  agent->settings.session = id;
  services_.agents.save(*agent);
}

void RunSession::on_reading() {
  if (std::exchange(choice_.readers, run_.chain_member_ids) == run_.chain_member_ids) return;
  if (!session_.empty()) save(choice_.seen);
}

void RunSession::save(Seq seen) {
  services_.machine.db.run(
      "INSERT OR REPLACE INTO thread_sessions (node_id, agent_id, thread_id, use, session, level, "
      "seen, readers, corrections) "
      "SELECT node_id, id, $3, $4, $5, $6, $7, $8, $9 FROM agents WHERE node_id = $1 AND id = $2",
      services_.agents.node(), run_.agent_id, run_.thread_id, choice_.use, session_, choice_.level,
      seen, choice_.readers, corrections_);
}

std::string_view RunSession::footnote() const {
  if (choice_.use != SessionUse::fork) return "";
  if (terminal_is_unreachable_) {
    return "\n\n(Answered in a fork of my session, because the session itself was open in a "
           "terminal. Spoke had no way into that terminal.)";
  }
  return "\n\n(Answered in a fork of my session, because the session itself was open in a "
         "terminal.)";
}

Outcome RunSession::conclude(Outcome outcome) {
  if (outcome.status == RunStatus::completed && !session_.empty()) {
    corrections_.insert(corrections_.end(), delivered_.begin(), delivered_.end());
    const auto kept = std::min(std::ssize(corrections_), kMostRememberedCorrections);
    corrections_.erase(corrections_.begin(), corrections_.end() - kept);
    save(std::max(choice_.seen, request_seq_));
  }
  const std::string code = outcome.error ? outcome.error->code : "";
  const bool is_threads_own =
      choice_.use != SessionUse::own && choice_.plan.kind != SessionPlan::Kind::fork;
  if (code != "session_lost" && code != "session_full") return outcome;
  if (choice_.use != SessionUse::own) {
    services_.machine.db.run("DELETE FROM thread_sessions WHERE " + std::string(kThisThread),
                             services_.agents.node(), run_.agent_id, run_.thread_id);
  }
  if (!is_threads_own) return outcome;
  outcome.error = {"provider_error",
                   code == "session_lost"
                       ? "this thread's session is gone; ask again to start a new one"
                       : "this thread has become too long for the model; ask again to start a new "
                         "session, or in a new thread"};
  return outcome;
}

}  // namespace spoke::node
