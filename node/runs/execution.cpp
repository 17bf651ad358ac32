#include "node/runs/execution.hpp"

#include <fmt/core.h>

#include "node/isolation/outside.hpp"
#include "node/runs/admission.hpp"
#include "node/runs/prompt.hpp"
#include "shared/crypto/content.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kMostRawBytes = 32 * kMiB;

Outcome timed_out(std::string code, std::string message) {
  return {RunStatus::timed_out, RunError{std::move(code), std::move(message)}};
}

Outcome failure_of(std::string code, const Error& error) {
  return failed_with(std::move(code), error.message + (error.hint ? "; " + *error.hint : ""));
}

// Whoever asked reads this, so it names no path.
Result<> check_unmoved(const LocalAgent& agent) {
  const AgentSettings& settings = agent.settings;
  const std::string edit = "its owner can say where it is now with `spoke agent edit " + agent.name;
  if (std::error_code unknown; !std::filesystem::is_directory(settings.directory, unknown)) {
    return fail(Errc::not_found, "the agent's directory is gone", edit + " --cwd DIR`");
  }
  if (!settings.command.empty() &&
      !find_program({settings.command, settings.directory, environment_of(settings)})) {
    return fail(Errc::not_found, "the agent's program is gone", edit + " -- COMMAND`");
  }
  return {};
}

}  // namespace

Outcome interrupted() {
  return failed_with("interrupted",
                     "its node stopped while it ran, and it may have done part of the work; it "
                     "runs again only if someone asks again");
}

Execution::Execution(RunServices& services, WarmProcesses& warm, Run run, Activity activity,
                     std::function<void()> on_done)
    : services_(services),
      warm_(warm),
      run_(std::move(run)),
      on_done_(std::move(on_done)),
      reporter_(services, run_.id, activity, [this] { on_settled(); }),
      silence_(services.machine.loop),
      deadline_(services.machine.loop),
      done_(services.machine.loop),
      decisions_(services, run_.id, activity) {}

void Execution::start(const Evidence& evidence, const Terms& terms) {
  evidence_ = evidence;
  verified_ = terms.verified;
  unverified_ = terms.unverified;
  live_ = terms.admission.live;
  // A warm process may read only where it was told to at its start, so a thread has one place.
  if (terms.admission.isolated)
    attachments_.keep_in(isolated_.emplace(services_, run_).files().attachments());
  claim_ = new_id("claim");
  claim();
}

void Execution::refuse(const Outcome& outcome) {
  reporter_.restore({.outcome = outcome});
}

void Execution::resume_reporting() {
  attachments_.remove();
  reporter_.restore(
      services_.journal.last_report(run_.id).value_or(ReportParams{.outcome = interrupted()}));
}

void Execution::on_attached() {
  if (!claim_.empty()) claim();
  reporter_.on_attached();
  decisions_.refresh();
  corrections_.on_attached();
}

void Execution::claim() {
  services_.hub.call_or_resync(
      api::kRunsClaim, {run_.id, claim_, isolated_.has_value(), live_, unverified_},
      lifetime_.guard([this](const Result<Claimed>& claimed) { on_claimed(claimed); }));
}

void Execution::on_claimed(const Result<Claimed>& claimed) {
  if (claim_.empty()) return;
  if (!claimed) return abort(failed_with("interrupted", claimed.error().message));
  attachments_.fetch(
      with_patches(claimed->request.artifacts, evidence_.earlier),
      [this, claimed = *claimed](const Result<>& fetched) { on_ready(claimed, fetched); });
}

void Execution::on_ready(const Claimed& claimed, const Result<>& fetched) {
  if (std::exchange(claim_, "").empty()) return;
  if (!fetched) return finish(failed_with("attachment_failed", fetched.error().message));
  if (const auto prepared = prepare(claimed); !prepared) fail_to_launch(prepared.error());
}

// A claim can wait for hours on a lost link, so the terms are those that the owner gives now, for
// the words that the hub gives now.
Result<> Execution::prepare(Claimed claimed) {
  const Machine& machine = services_.machine;
  SPOKE_TRY(agent, services_.agents.find(run_.agent_id.value));
  evidence_.request = claimed.request;
  evidence_.history = claimed.history;
  const Terms terms = terms_for(services_, agent, run_, evidence_);
  evidence_.history.clear();
  const Admission& admission = terms.admission;
  const bool terms_changed =
      live_ ? live_words(agent.settings, services_.owner, terms.verified.run) == LiveWords::none
            : admission.isolated && !isolated_;
  // Another request than the one that was journalled would not have used up its signature.
  const bool is_another = terms.verified.request && terms.verified.nonces != verified_.nonces;
  if (admission.level < Level::read || terms_changed || is_another) {
    return fail(Errc::forbidden,
                fmt::format("the owner of {} no longer allows this request", run_.agent));
  }
  verified_ = terms.verified;
  claimed.run = verified_.run;
  claimed.request.artifacts = with_patches(claimed.request.artifacts, evidence_.earlier);
  claimed.history = std::exchange(verified_.history, {});
  // Or a reply in a webhook's thread would hand its payload to an agent without a sandbox.
  for (Message& earlier : claimed.history) {
    if (!isolated_ && is_trigger(earlier.author.id)) earlier.artifacts.clear();
  }
  SPOKE_TRY(provider, find_provider(agent.settings.provider));
  if (provider->confinement != Confinement::impossible) SPOKE_CHECK(check_unmoved(agent));
  SPOKE_CHECK(make_private_directory(machine.home.raw_directory()));
  SPOKE_CHECK(make_private_file(machine.home.raw_output(run_.id)));
  token_ = new_secret("spr");
  sandbox_token_ = new_secret("spr");
  // A run that is isolated only by an earlier setting has not been checked for a warning.
  contained_ = isolated_ && admission.isolated && !admission.warning;
  const Duration limit = machine.settings.run_timeout;
  deadline_.after(limit, [this, limit] {
    abort(timed_out("time_limit", "it ran for its limit of " + format_duration(limit)));
  });
  if (live_) return launch_live(claimed, agent);
  // A task's branch is where its work is to be, and may not be published yet.
  const bool needs_base = is_trigger(run_.requester_id) && run_.base;
  if (!isolated_ && needs_base) {
    return fail(Errc::conflict, "it is to start from a branch, and this agent gets no checkout",
                "its owner can set `--isolate others`");
  }
  if (!isolated_) return launch(claimed, agent, admission.level);

  const Level level = isolated_->cap(admission.level, *provider);
  const IsolatedRun::Needs needs{
      agent.settings,
      *provider,
      level,
      run_variables(sandbox_token_),
      claimed.run.base,
      needs_base,
      patch_files(claimed.request.artifacts, evidence_.earlier, attachments_.directory())};
  return isolated_->prepare(needs, [this, claimed, agent, level](const Result<>& prepared) {
    if (forced_outcome_) return finish(*forced_outcome_);
    if (!prepared) return finish(failure_of("isolation_failed", prepared.error()));
    if (const auto launched = launch(claimed, agent, level); !launched) {
      fail_to_launch(launched.error());
    }
  });
}

Result<> Execution::launch(const Claimed& claimed, const LocalAgent& agent, Level level) try {
  const Machine& machine = services_.machine;
  const AgentSettings& settings = agent.settings;
  SPOKE_TRY(provider, find_provider(settings.provider));
  raw_.open(machine.home.raw_output(run_.id), std::ios::binary | std::ios::app);
  Turn turn{.launch = {settings.command, settings.directory, environment_of(settings)},
            .prompt = claimed.request.text,
            .model = settings.model.value_or(""),
            .level = level,
            .spoke_home = machine.home.root(),
            .server = {settings.url.value_or(""), settings.token_file.value_or("")}};
  if (isolated_) {
    turn.isolation = isolated_->isolation();
    turn.launch.directory = turn.isolation->directory;
    drop_relative_entries(turn.launch.environment);
  }
  Environment& variables = turn.launch.environment;
  variables["PATH"] += kPathSeparator + own_program().parent_path().string();
  variables["PWD"] = turn.launch.directory.string();
  for (const auto& [name, value] : run_variables(token_)) variables[name] = value;
  if (provider->has_sessions) {
    session_.emplace(services_, *provider, claimed, agent, turn).prepare(claimed, evidence_, turn);
  }
  turn.keep_warm = session_ && warm_.keeps_any();
  warm_terms_.emplace(run(), settings, turn.level, turn.isolation);
  const bool is_warm = follow_up(turn);
  if (!is_warm) {
    SPOKE_TRY(active, provider->start(machine.loop, turn, *this));
    turn_ = std::move(active);
  }
  log::info("{} started {} for {} at level {}{}{}", run_.agent, run_.id.value, run_.requester,
            name_of(turn.level), isolated_ ? ", isolated" : "", is_warm ? ", warm" : "");
  corrections_.offer_to([this](const Message& correction) { offer(correction); });
  restart_silence_timer();
  return {};
} catch (const std::filesystem::filesystem_error& error) {
  return fail(Errc::unavailable, error.what());
}

Result<> Execution::launch_live(const Claimed& claimed, const LocalAgent& agent) {
  const auto open = services_.terminals.session_for(run_);
  std::string prompt;
  if (live_words(agent.settings, services_.owner, claimed.run) == LiveWords::thread) {
    prompt = session_.emplace(services_, claimed, open.value_or(""))
                 .live_prompt(claimed, evidence_, attachments_.directory());
  } else {
    prompt = build_approved_live_prompt(claimed, services_.owner_name);
  }
  SPOKE_TRY(active, services_.terminals.start(run_, prompt, *this));
  turn_ = std::move(active);
  log::info("{} started {} for {} in its open terminal", run_.agent, run_.id.value, run_.requester);
  return {};
}

bool Execution::follow_up(Turn turn) {
  auto process = warm_.take(*warm_terms_, turn.session);
  if (!process || !turn.keep_warm) return false;
  turn.launch.environment["SPOKE_RUN_TOKEN"] = process->token;
  turn.mcp->environment["SPOKE_RUN_TOKEN"] = process->token;
  if (!process->turn->follow_up(turn, *this)) return false;
  token_ = process->token;
  turn_ = std::move(process->turn);
  return true;
}

// What is held back becomes the thread's next run, which the owner's policy judges as any other.
void Execution::offer(const Message& correction) {
  const auto agent = services_.agents.find(run_.agent_id.value);
  if (!turn_ || forced_outcome_ || !agent) return;
  auto statement = services_.verifier.check_correction(*agent, run_, correction);
  const auto has_its_nonce = [&](const auto& each) { return each.second == statement->nonce; };
  if (statement && std::ranges::any_of(offered_, has_its_nonce)) statement.reset();
  const bool is_owners = statement && services_.verifier.is_owners(*statement);
  if (!is_owners && !(contained_ && may_guide(statement))) return;
  if (statement) offered_[correction.id] = statement->nonce;
  log::info("{} is offered the correction {}", run_.id.value, correction.id.value);
  turn_->steer({correction.id, build_correction_prompt(correction)});
}

// Whoever runs the hub could have sent a request that is not signed. So they gain nothing by
// correcting or answering it too, as long as the run is contained.
bool Execution::may_guide(const std::optional<Signed>& statement) const {
  if (statement && services_.verifier.is_from_asker(*statement, verified_, evidence_.devices))
    return true;
  return contained_ && !verified_.request;
}

Statement Execution::speaker() const {
  return {.author = run_.agent_id,
          .chain = verified_.signers,
          .from_isolated_run = isolated_.has_value() || run().from_isolated_run};
}

// The hub posts the start of a long answer, with the whole as a file.
Signature Execution::sign_answer() const {
  const auto most = static_cast<std::size_t>(services_.hub.link().limits().text_bytes);
  Statement reply = speaker();
  reply.act = Act::reply;
  reply.text = digest(cut_text(answer_, most));
  reply.thread_id = run_.thread_id;
  // In a DM, a mention can ask only the other party.
  if (verified_.request && verified_.request->channel.value_or("").starts_with('@')) {
    reply.channel = "@" + verified_.request->author.value_or(PrincipalId{}).value;
  }
  if (answer_.size() > most) {
    Sha256 hash;
    hash.add(answer_);
    reply.files = {file_digest(kLongAnswerFile, hash.hex())};
  }
  return services_.devices.key().sign(reply);
}

Environment Execution::run_variables(const std::string& token) const {
  return {{"SPOKE_AGENT", run_.agent},
          {"SPOKE_ATTACHMENTS", attachments_.directory().string()},
          {"SPOKE_CHANNEL_ID", run_.channel_id.value},
          {"SPOKE_NODE_FINGERPRINT", services_.machine.local_fingerprint},
          {"SPOKE_NODE_URL", services_.machine.local_url},
          {"SPOKE_REQUESTER", run_.requester},
          {"SPOKE_RUN_ID", run_.id.value},
          {"SPOKE_RUN_TOKEN", token},
          {"SPOKE_TASK_ID",
           evidence_.task && is_plain_id(evidence_.task->id.value) ? evidence_.task->id.value : ""},
          {"SPOKE_THREAD_ID", run_.thread_id.value}};
}

void Execution::fail_to_launch(const Error& error) {
  finish(failure_of(error.code == Errc::forbidden ? "denied" : "provider_error", error));
}

// Call once all of its processes have ended.
void Execution::finish(const Outcome& outcome) {
  deadline_.cancel();
  isolated_.reset();
  services_.changes.collect(run_.id);
  reporter_.finish(outcome);
  if (reporter_.settled()) done_.after({}, on_done_);
}

bool Execution::accepts(const std::string& token) const {
  const std::string given = digest(token);
  return turn_ && !forced_outcome_ && (given == digest(token_) || given == digest(sandbox_token_));
}

std::shared_ptr<void> Execution::waiting() {
  ++waits_;
  silence_.cancel();
  const auto end_wait = [this](void*) {
    --waits_;
    restart_silence_timer();
  };
  return {nullptr, lifetime_.guard(end_wait)};
}

void Execution::on_reading() {
  if (session_) session_->on_reading();
}

// A live turn may wait for the person's own turn, or for their answer to a dialog.
void Execution::restart_silence_timer() {
  if (waits_ > 0 || !turn_ || live_) return;
  const Duration limit = services_.machine.settings.silence_timeout;
  silence_.after(limit, [this, limit] {
    abort(timed_out("silence", "it was silent for " + format_duration(limit)));
  });
}

void Execution::abort(const Outcome& outcome) {
  if (!std::exchange(claim_, "").empty()) return finish(outcome);
  if (!has_processes() || forced_outcome_) return;
  forced_outcome_ = outcome;
  turn_ ? turn_->cancel() : isolated_->stop_preparing();
}

void Execution::on_settled() {
  abort({RunStatus::cancelled});
  if (!has_processes()) done_.after({}, on_done_);
}

void Execution::on_session(const std::string& id) {
  if (session_) session_->on_session(id);
}

void Execution::on_approval(const std::string& tool, const std::string& detail,
                            std::function<void(bool)> answer) {
  reporter_.flush();
  std::optional<std::string> warning;
  if (contained_ && isolated_ && !isolated_->isolation().sandboxed) {
    warning =
        "This run has no sandbox, so a command acts as the agent's owner. `spoke doctor` on its "
        "machine gives the fix.";
  }
  decisions_.ask_about_tool(
      tool, detail, warning,
      [answer = std::move(answer), wait = waiting()](bool allowed) { answer(allowed); });
}

// An answer is its asker's words. The owner who approved a request has not read those.
void Execution::on_question(const QuestionText& question, OnAnswers answer) {
  const bool was_approved = run().origin_id != services_.owner && run().approved_level;
  if (!contained_ && (was_approved || !verified_.request)) return answer({});
  reporter_.flush();
  decisions_.ask_question(question, std::bind_front(&Execution::may_guide, this),
                          [answer = std::move(answer), wait = waiting()](
                              const std::vector<std::string>& answers) { answer(answers); });
}

// A plain command's one exec is the whole program, which can be silent.
void Execution::on_event(RunEvent event) {
  if (const auto* started = std::get_if<ExecStarted>(&event); started && session_) {
    commands_[started->exec_id] = waiting();
  }
  if (const auto* completed = std::get_if<ExecCompleted>(&event))
    commands_.erase(completed->exec_id);
  if (const auto* delivered = std::get_if<CorrectionDelivered>(&event))
    on_correction_delivered(delivered->message_id);
  restart_silence_timer();
  if (forced_outcome_ && std::holds_alternative<AssistantDelta>(event)) return;
  if (!add_event(event)) abort(answer_too_long(services_.hub.link().limits()));
}

bool Execution::add_event(const RunEvent& event) {
  if (!reporter_.add(event)) return false;
  if (const auto* delta = std::get_if<AssistantDelta>(&event)) {
    apply_delta(answer_, *delta);
    last_message_start_ = delta->message_start.value_or(last_message_start_);
  }
  return true;
}

// Until then its signature is unspent, because it may yet become the thread's next run.
void Execution::on_correction_delivered(const MessageId& id) {
  if (session_) session_->on_delivered(id);
  const auto agent = services_.agents.find(run_.agent_id.value);
  if (agent && offered_.contains(id)) services_.receipts.add(offered_.at(id), *agent, run_);
}

void Execution::on_raw(std::string_view bytes) {
  if (raw_bytes_ >= kMostRawBytes) return;
  raw_bytes_ += std::ssize(bytes);
  raw_ << bytes << std::flush;
}

// The provider is still on the stack, so it is destroyed on the loop's next turn.
void Execution::on_finished(Outcome outcome) {
  if (turn_ && turn_->is_warm() && !forced_outcome_) {
    warm_.keep({run(), *warm_terms_, session_->id(), token_, std::exchange(turn_, nullptr)});
  }
  services_.machine.loop.post([finished = std::shared_ptr<ActiveTurn>(std::move(turn_))] {});
  silence_.cancel();
  attachments_.remove();
  if (forced_outcome_) outcome = {forced_outcome_->status, forced_outcome_->error, outcome.usage};
  if (session_) {
    outcome = session_->conclude(std::move(outcome));
    const auto start = static_cast<std::int64_t>(std::min(last_message_start_, answer_.size()));
    outcome.last_message = {start, std::ssize(answer_) - start};
    if (outcome.status == RunStatus::completed)
      add_event(AssistantDelta{std::string(session_->footnote())});
  }
  if (outcome.status == RunStatus::completed) outcome.signature = sign_answer();
  log::info("{} ended {}: {}", run_.agent, run_.id.value, name_of(outcome.status));
  if (!isolated_ || outcome.status != RunStatus::completed) return finish(outcome);
  // Its outcome must not outlast a power cut that its work does not.
  isolated_->sync([this, outcome](const Result<>& synced) {
    if (synced) return finish(outcome);
    Outcome failure = failed_with(
        "disk_full", "the disk of its machine is full or failing, so its work may not be whole");
    failure.usage = outcome.usage;
    finish(failure);
  });
}

}  // namespace spoke::node
