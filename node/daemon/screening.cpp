#include "node/daemon/screening.hpp"

#include <set>

#include "node/daemon/agent_admin.hpp"
#include "node/providers/common/cli.hpp"
#include "node/runs/policy.hpp"
#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMostClaimsTried = 20;

constexpr const char* kWithheld =
    "this request is for a run under your user's policy, and not for you";

template <class Visitor>
void for_each_record(Json& result, const std::string& noun, Visitor visit) {
  if (result.contains(noun) && result[noun].is_object()) visit(result[noun]);
  if (!result.contains(noun + "s")) return;
  for (Json& record : result[noun + "s"]) visit(record);
}

// Asks the hub, in parallel, for the runs, channels and agents behind a result, and then screens
// it.
class Screening : public std::enable_shared_from_this<Screening> {
 public:
  Screening(const LocalCaller& caller, LocalAgent self, std::optional<ThreadId> own_thread,
            Json result, bool leaves_out, Link::Done done)
      : caller_(caller),
        owner_(caller.workspace->membership().member_id),
        self_(std::move(self)),
        own_thread_(std::move(own_thread)),
        result_(std::move(result)),
        leaves_out_(leaves_out),
        done_(std::move(done)) {}

  void start() {
    std::map<ThreadId, Seq> threads;  // With the earliest message that is shown of each.
    for_each_record(result_, "message", [&](const Json& record) {
      const Message message = decode_reply<Message>(record).value_or(Message{});
      if (!may_be_request(message)) return;
      Seq& earliest = threads.try_emplace(message.thread_id, message.seq).first->second;
      earliest = std::min(earliest, message.seq);
      ask_about_channel(message.channel_id);
      if (message.author.kind == PrincipalKind::agent) ask_about_agent(message.author.id);
    });
    for (const auto& [thread, earliest] : threads) ask_for_runs(thread, earliest, std::nullopt);
    for_each_record(result_, "task", [&](const Json& record) {
      const Task task = decode_reply<Task>(record).value_or(Task{});
      if (task.creator_id != owner_) ask_about_agent(task.creator_id);
      if (!task.run_id || !task.agent) return;
      ask(api::kRunsGet, {*task.run_id},
          [this](const OneRun& found) { runs_.push_back(found.run); });
    });
    on_answer();
  }

 private:
  // What is not found, or no longer visible, says nothing either way.
  template <class Method, class Take>
  void ask(const Method& method, const Method::Params& params, Take take) {
    ++unanswered_;
    caller_.workspace->hub()
        .call(method, params, caller_.as)
        .then([self = shared_from_this(), take](const Result<typename Method::Value>& answer) {
          if (answer) take(*answer);
          if (!answer && answer.error().code != Errc::not_found) self->failure_ = answer.error();
          self->on_answer();
        });
  }

  void ask_about_channel(const ChannelId& id) {
    if (!asked_.insert(id.value).second) return;
    ask(api::kChannelsGet, {id.value}, [this](const OneChannel& found) {
      if (contains(found.channel.party_ids, self_.id)) own_dms_.insert(found.channel.id);
    });
  }

  void ask_about_agent(const PrincipalId& id) {
    if (!asked_.insert(id.value).second) return;
    ask(api::kAgentsGet, {id.value},
        [this](const OneAgent& found) { owners_[found.agent.id] = found.agent.owner_id; });
  }

  // Newest first. A run comes after its request in the log.
  void ask_for_runs(const ThreadId& thread, Seq earliest,
                    const std::optional<std::string>& cursor) {
    ask(api::kRunsList, {{{cursor}, Order::desc}, std::nullopt, thread},
        [this, thread, earliest](const RunList& page) {
          runs_.insert(runs_.end(), page.runs.begin(), page.runs.end());
          if (!page.next_cursor || (!page.runs.empty() && page.runs.back().seq < earliest)) {
            return;
          }
          ask_for_runs(thread, earliest, page.next_cursor);
        });
  }

  void on_answer() {
    if (--unanswered_ > 0) return;
    if (failure_) return done_(fail(*failure_));
    for_each_record(result_, "message", [this](Json& record) { screen_message(record); });
    for_each_record(result_, "task", [this](Json& record) { screen_task(record); });
    if (result_.contains("run")) screen_run(result_["run"]);
    if (leaves_out_ && result_.contains("messages")) {
      std::erase_if(result_["messages"].get_ref<Json::array_t&>(),
                    [](const Json& record) { return record.contains("withheld"); });
    }
    if (result_.contains("timeline") && result_["task"].contains("withheld")) {
      for (Json& step : result_["timeline"]) step.erase("note");
    }
    done_(std::move(result_));
  }

  void screen_message(Json& record) const {
    const Message message = decode_reply<Message>(record).value_or(Message{});
    // A webhook's payload is a stranger's text, which only a run that was admitted for it gets.
    if (is_trigger(message.author.id)) record["artifacts"] = Json::array();
    if (!may_be_request(message)) return;
    bool shown = true;
    if (const Run* const run = run_for(message)) {
      const bool was_changed = message.edited_at && *message.edited_at >= run->created_at;
      shown = (run->status == RunStatus::completed && !was_changed) ||
              is_let_through(as_signed(*run, message));
      attach_run(record, *run);
    } else {
      shown = std::ranges::all_of(agents_, [&](const LocalAgent& agent) {
        return !is_addressed_to(agent, message) ||
               would_be_let_through(
                   agent,
                   as_signed({.agent_id = agent.id, .origin_id = person_behind(message.author.id)},
                             message));
      });
    }
    if (!shown) withhold(record, {"text", "artifacts"});
  }

  void screen_task(Json& record) const {
    const Task task = decode_reply<Task>(record).value_or(Task{});
    // One for anybody is the session's to claim.
    const auto assignee = find_agent(task.assignee_id.value_or(self_.id));
    if (!assignee || (own_thread_ && own_thread_ == task.thread_id)) return;
    const auto run = std::ranges::find(runs_, task.run_id.value_or(RunId{}), &Run::id);
    bool shown = true;
    if (task.agent && run != runs_.end()) {
      shown = run->status == RunStatus::completed || is_let_through(*run);
      attach_run(record, *run);
    } else if (task.agent) {
      shown = task.creator_id == self_.id ||
              would_be_let_through(*assignee, {.agent_id = assignee->id,
                                               .origin_id = person_behind(task.creator_id)});
    } else if (assignee->id == self_.id) {
      shown = !is_denied(self_, task.creator_id);  // It is the session's to claim, and has no run.
    }
    if (!shown) withhold(record, {"title", "body", "links"});
  }

  // Half an answer may quote its request.
  void screen_run(Json& record) const {
    const auto run = decode_reply<Run>(record);
    if (!run || run->status == RunStatus::completed || run->requester_id == self_.id) return;
    if (find_agent(run->agent_id) && !is_let_through(*run)) record["text"] = "";
  }

  // A run has the messages of its own thread in its prompt anyway.
  bool may_be_request(const Message& message) const {
    return message.author.id != self_.id && message.author.kind != PrincipalKind::system &&
           message.thread_id != own_thread_;
  }

  // It has no run if an edit added the mention, if it was forwarded, or if nothing could be woken.
  // A forward has no `mentions`. An inbox-only agent's messages are judged only for itself.
  bool is_addressed_to(const LocalAgent& agent, const Message& message) const {
    const bool is_self = agent.id == self_.id;
    if (!is_self && (agent.settings.provider == kInboxOnly || agent.id == message.author.id)) {
      return false;
    }
    return contains(message.mentions, agent.name) ||
           (message.forwarded_from && mentions(message.text, {"@" + agent.name})) ||
           (is_self && own_dms_.contains(message.channel_id) && !message.run_id);
  }

  // The latest run of the reader's own agent, or else of any on this machine.
  const Run* run_for(const Message& message) const {
    const auto rank = [&](const Run& run) { return std::pair(run.agent_id == self_.id, run.seq); };
    const Run* best = nullptr;
    for (const Run& run : runs_) {
      if (run.message_id != message.id || run.node_id != caller_.workspace->agents().node())
        continue;
      if (best == nullptr || rank(run) > rank(*best)) best = &run;
    }
    return best;
  }

  // An approval is for the run, so it counts for nothing here.
  bool is_let_through(Run run) const {
    const auto agent = find_agent(run.agent_id);
    const bool was_refused = run.error && run.error->code == "denied";
    const bool was_doubted =
        run.unverified || (!run.started_at && run.status == RunStatus::waiting);
    if (!agent || was_refused || was_doubted || run.isolated ||
        (is_final(run.status) && !run.started_at)) {
      return false;
    }
    run.approved_level.reset();
    const Admission admission =
        admit(agent->settings, owner_, run, caller_.workspace->machine().sandbox);
    return !admission.isolated &&
           admission.level >= (is_owner_alone(run, owner_) ? Level::read : Level::write);
  }

  // An agent that cannot be invoked has no runs to approve, and reading its inbox is its purpose.
  bool would_be_let_through(const LocalAgent& agent, const Run& run) const {
    return agent.settings.provider == kInboxOnly
               ? level_of(agent.settings.policy, owner_, run) != Level::deny
               : is_let_through(run);
  }

  Run as_signed(Run run, const Message& request) const {
    std::vector<PrincipalId>& people = run.chain_member_ids;
    people.push_back(run.origin_id);
    if (!std::ranges::all_of(people, cannot_sign) &&
        !caller_.workspace->verifier().is_signed_by_one_of(request, people)) {
      people.push_back(kStranger);
    }
    return run;
  }

  bool is_denied(const LocalAgent& agent, const PrincipalId& author) const {
    return level_of(agent.settings.policy, owner_, person_behind(author)) == Level::deny;
  }

  PrincipalId person_behind(const PrincipalId& author) const {
    const auto found = owners_.find(author);
    return found == owners_.end() ? author : found->second;
  }

  Result<LocalAgent> find_agent(const PrincipalId& id) const {
    return caller_.workspace->agents().find(id.value);
  }

  // Half an answer may quote its request.
  static void attach_run(Json& record, Run run) {
    if (run.status != RunStatus::completed) run.text.clear();
    record["run"] = encode(run);
  }

  static void withhold(Json& record, std::initializer_list<const char*> fields) {
    for (const char* field : fields) record.erase(field);
    record["withheld"] = kWithheld;
  }

  LocalCaller caller_;
  PrincipalId owner_;
  LocalAgent self_;
  std::vector<LocalAgent> agents_ = caller_.workspace->agents().all();
  std::optional<ThreadId> own_thread_;
  Json result_;
  bool leaves_out_;
  Link::Done done_;
  int unanswered_ = 1;  // One for `start`, since a call may fail before it returns.
  std::optional<Error> failure_;
  std::set<std::string> asked_;
  std::vector<Run> runs_;
  std::set<ChannelId> own_dms_;
  std::map<PrincipalId, PrincipalId> owners_;
};

Async<Json> call_and_screen(LocalCaller caller, std::string method, Json params) {
  SPOKE_AWAIT(result, forward_call(caller, method, params));
  const bool leaves_out = method == api::kInboxList.name || method == api::kMessagesSearch.name;
  if (!leaves_out && method != api::kMessagesList.name && method != api::kThreadsGet.name &&
      !method.starts_with("runs.") && !method.starts_with("tasks.")) {
    co_return result;
  }
  SPOKE_CO_TRY(self, caller.agent());
  const Execution* const run = caller.run();
  const auto own_thread = run ? std::optional(run->run().thread_id) : std::nullopt;
  const auto screen = [&](Link::Done done) {
    std::make_shared<Screening>(caller, self, own_thread, std::move(result), leaves_out,
                                std::move(done))
        ->start();
  };
  SPOKE_AWAIT_RESULT(screened, Async<Json>(screen));
  co_return screened;
}

// A task that is the session's to claim is withheld only if its author is at `deny`.
bool denies_anyone(const Policy& policy) {
  return policy.owner == Level::deny || policy.others == Level::deny ||
         std::ranges::count(policy.grants, Level::deny, &Grant::level) > 0;
}

// The tasks that the caller could claim and would be shown, in the hub's order of urgency.
Async<std::vector<Task>> claimable_tasks(LocalCaller caller, PrincipalId self,
                                         std::vector<std::string> labels) {
  for (std::string& label : labels) label = lower_ascii(trim(label));
  std::vector<Task> tasks;
  ListTasksParams params{.status = TaskStatus::queued};
  do {
    SPOKE_AWAIT(page, call_and_screen(caller, std::string(api::kTasksList.name), encode(params)));
    for (const Json& record : page["tasks"]) {
      if (record.contains("withheld")) continue;
      SPOKE_CO_TRY(task, read_result<Task>(record));
      task.body.reset();
      const bool has_label =
          labels.empty() || std::ranges::find_first_of(task.labels, labels) != task.labels.end();
      if (!has_label || !task.waiting_for.empty()) continue;
      if (!task.agent && task.assignee_id.value_or(self) == self) tasks.push_back(task);
    }
    params.cursor = decode<std::string>(page["nextCursor"]).value_or("");
  } while (!params.cursor->empty());
  std::ranges::sort(tasks, {}, [now = current_time()](const Task& task) {
    return std::tuple(task.ready_at > now, task.priority, task.seq);
  });
  tasks.resize(std::min(tasks.size(), kMostClaimsTried));
  co_return tasks;
}

// The hub cannot choose here, because it does not know the policy. Claiming a withheld task and
// giving it back would not do either: that uses up its attempts.
Async<Json> claim_unless_withheld(LocalCaller caller, PrincipalId self, ClaimTaskParams params) {
  const std::string claim(api::kTasksClaim.name);
  if (params.task_id) {
    SPOKE_AWAIT(found, call_and_screen(caller, std::string(api::kTasksGet.name), encode(params)));
    if (found["task"].contains("withheld")) co_return fail(Errc::forbidden, kWithheld);
    SPOKE_AWAIT_RESULT(claimed, call_and_screen(caller, claim, encode(params)));
    co_return claimed;
  }
  SPOKE_AWAIT(tasks, claimable_tasks(caller, self, params.labels));
  for (const Task& task : tasks) {
    params.task_id = task.id;
    SPOKE_AWAIT_RESULT(claimed, call_and_screen(caller, claim, encode(params)));
    const bool was_missed =
        claimed ? (*claimed)["task"].is_null() : claimed.error().code == Errc::conflict;
    if (!was_missed) co_return claimed;
  }
  co_return encode(TaskClaim{});
}

}  // namespace

Async<Json> call_screened(LocalCaller caller, std::string method, Json params) {
  if (method == api::kTasksClaim.name) {
    const auto self = caller.agent();
    const auto claim = decode<ClaimTaskParams>(params);
    if (self && claim && denies_anyone(self->settings.policy)) {
      return claim_unless_withheld(caller, self->id, *claim);
    }
  }
  return call_and_screen(caller, std::move(method), std::move(params));
}

}  // namespace spoke::node
