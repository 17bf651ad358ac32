#include "hub/dispatch/lookup.hpp"

#include <fmt/format.h>

#include "hub/domain/handles.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "shared/api/artifacts.hpp"
#include "shared/api/triggers.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestQuote = 80;
constexpr std::size_t kDmIdLength = 32;

// Its id follows from its parties, so two first messages cannot make two of it.
StoredChannel dm_between(ReadTx& tx, Author one, Author other) {
  if (other.name < one.name) std::swap(one, other);
  const auto [low, high] = std::minmax(one.id.value, other.id.value);
  const ChannelId id{"dm_" + lower_ascii(digest(low + " " + high)).substr(0, kDmIdLength)};
  if (auto stored = channel_by_id(tx, id)) return std::move(*stored);

  StoredChannel dm{{id, ChannelKind::dm, one.name + "+" + other.name, {one.id, other.id}, tx.now}};
  dm.audience = dm.party_ids;
  for (const PrincipalId& party : dm.party_ids) {
    const auto agent = agent_by_id(tx, party);
    if (agent && !contains(dm.audience, agent->owner_id)) dm.audience.push_back(agent->owner_id);
  }
  return dm;
}

// A DM keeps its name when a party leaves, and the party's handle may then be another's.
std::optional<StoredChannel> dm_named(ReadTx& tx, const Viewer& viewer, const std::string& name) {
  const auto plus = name.find('+');
  const auto one = find_principal(tx, name.substr(0, plus));
  const auto other = find_principal(tx, name.substr(plus + 1));
  if (one && other) return channel_by_id(tx, dm_between(tx, *one, *other).id);
  for (StoredChannel& dm : dms_by_name(tx, name)) {
    if (may_see(viewer, dm.audience)) return std::move(dm);
  }
  return std::nullopt;
}

// A bare handle is no DM, or a new channel of that name would get what was meant to be private.
std::optional<StoredChannel> any_channel(ReadCall& call, const Viewer& viewer,
                                         std::string_view text) {
  const std::string name = lookup_name(text);
  const bool is_dm = trim(text).starts_with('@');
  if (auto channel = is_dm ? std::nullopt : channel_by_name(call.tx, name)) return channel;
  if (auto channel = channel_by_id(call.tx, {name})) return channel;
  if (name.find('+') != std::string::npos) return dm_named(call.tx, viewer, name);

  const auto other = is_dm ? find_principal(call.tx, name) : principal_by_id(call.tx, {name});
  if (const auto former = is_dm && !other ? former_agent(call.tx, name) : std::nullopt) {
    return channel_by_id(call.tx, dm_between(call.tx, call.caller.self, *former).id);
  }
  if (!other || other->kind == PrincipalKind::system || is_trigger(other->id)) return std::nullopt;
  return dm_between(call.tx, call.caller.self, *other);
}

Result<StoredChannel> channel_seen_by(ReadCall& call, const Viewer& viewer, std::string_view name) {
  auto channel = any_channel(call, viewer, name);
  if (channel && may_see(viewer, channel->audience)) return std::move(*channel);
  if (trim(name).starts_with('@')) return not_found("person or agent", name);
  Failure missing = not_found("channel", name);
  if (const auto meant = find_principal(call.tx, name)) {
    missing.value().hint = "for a DM, write @" + meant->name;
  }
  return missing;
}

}  // namespace

std::string quote(std::string_view text) {
  return fmt::format("`{}{}`", cut_text(text, kLongestQuote),
                     text.size() > kLongestQuote ? "..." : "");
}

Failure not_found(std::string_view noun, std::string_view name) {
  return fail(Errc::not_found, fmt::format("there is no {} {}", noun, quote(name)));
}

Result<> check_size(std::string_view field, std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return {};
  return fail(Errc::too_large, fmt::format("`{}` is over the limit of {}", field,
                                           format_bytes(static_cast<std::int64_t>(most_bytes))));
}

Result<> check_range(std::string_view field, std::int64_t value, std::int64_t least,
                     std::int64_t most) {
  if (value >= least && value <= most) return {};
  return fail(Errc::invalid_request, fmt::format("`{}` must be from {} to {}", field, least, most));
}

std::optional<Principal> find_principal(ReadTx& tx, std::string_view name) {
  const std::string key = lookup_name(name);
  if (auto principal = principal_by_id(tx, {key})) return principal;
  return principal_by_name(tx, key);
}

Result<Principal> find_member(ReadTx& tx, std::string_view name) {
  auto member = find_principal(tx, name);
  if (!member || member->kind != PrincipalKind::member) return not_found("member", name);
  return std::move(*member);
}

Result<Agent> find_agent(ReadTx& tx, std::string_view name) {
  const auto principal = find_principal(tx, name);
  auto agent = agent_by_id(tx, principal ? principal->id : PrincipalId{lookup_name(name)});
  if (!agent || agent->status == AgentStatus::deleted) return not_found("agent", name);
  return std::move(*agent);
}

Result<std::optional<PrincipalId>> agent_filter(ReadTx& tx,
                                                const std::optional<std::string>& name) {
  if (!name) return std::nullopt;
  auto agent = find_principal(tx, *name);
  if (!agent || agent->kind != PrincipalKind::agent) agent = former_agent(tx, lookup_name(*name));
  if (!agent) return not_found("agent", *name);
  return agent->id;
}

Result<StoredChannel> find_channel(ReadCall& call, std::string_view name) {
  return channel_seen_by(call, call.caller.viewer, name);
}

Result<> check_not_archived(const Channel& channel) {
  if (!channel.archived) return {};
  return fail(Errc::conflict, fmt::format("#{} is archived", channel.name),
              "an admin can restore it, in its menu or with `spoke channel archive --undo`");
}

Result<StoredChannel> find_channel_to_post(ReadCall& call, std::string_view name) {
  SPOKE_TRY(channel, channel_seen_by(call, {call.caller.self.id}, name));
  SPOKE_CHECK(check_not_archived(channel));
  if (channel.read_only && call.caller.role != Role::admin) {
    return fail(Errc::forbidden,
                fmt::format("#{} is read-only: only admins post there", channel.name));
  }
  return std::move(channel);
}

Result<StoredMessage> find_message(ReadCall& call, const MessageId& id) {
  auto message = message_by_id(call.tx, id);
  if (!message || !may_see(call.caller.viewer, message->audience))
    return not_found("message", id.value);
  return std::move(*message);
}

Result<StoredMessage> find_thread(ReadCall& call, const ThreadId& id) {
  const Caller& caller = call.caller;
  auto first = first_in_thread(call.tx, id);
  // A run also knows the thread that it answers in, and those that it opened to ask others.
  const auto is_runs_own = [&] {
    return caller.run->thread_id == id ||
           std::ranges::any_of(find_runs(call.tx, {.chain = caller.run->chain_id}),
                               [&](const StoredRun& run) {
                                 return run.thread_id == id && run.parent_run_id == caller.run->id;
                               });
  };
  if (first && (may_see(caller.viewer, first->audience) || (caller.run && is_runs_own()))) {
    return std::move(*first);
  }
  return not_found("thread", id.value);
}

bool may_see_run(const Caller& caller, const StoredRun& run) {
  // Outside a run, an agent is its owner's own session.
  const bool is_owners_request = !caller.run && run.requester_id == caller.credential.principal_id;
  return may_see(caller.viewer, run.audience) || is_owners_request ||
         (caller.run && (run.id == caller.run->id || run.parent_run_id == caller.run->id));
}

std::optional<PrincipalId> audience_filter(const Caller& caller) {
  return caller.run ? std::nullopt : std::optional(caller.viewer.front());
}

Result<StoredRun> find_run(ReadCall& call, const RunId& id) {
  auto run = run_by_id(call.tx, id);
  if (!run || !may_see_run(call.caller, *run)) return not_found("run", id.value);
  return std::move(*run);
}

Result<StoredRun> find_own_run(ReadCall& call, const RunId& id) {
  auto run = run_by_id(call.tx, id);
  if (!run || run->node_id != call.caller.credential.node_id) return not_found("run", id.value);
  return std::move(*run);
}

// One run of an agent does not see what another, perhaps for someone else, has uploaded.
bool may_see_artifact(ReadCall& call, const Artifact& artifact) {
  if (artifact.thread_id) {
    // A tool's run may be in a thread that has no message.
    const auto run_of_change = artifact.message_id ? std::nullopt : artifact.run_id;
    return find_thread(call, *artifact.thread_id) ||
           (run_of_change && find_run(call, *run_of_change));
  }
  return artifact.uploader_id == call.caller.self.id && artifact.run_id == call.caller.run_id() &&
         artifact.expires_at > call.tx.now;
}

Result<Artifact> find_artifact(ReadCall& call, const ArtifactId& id) {
  auto artifact = artifact_by_id(call.tx, id);
  if (!artifact || !may_see_artifact(call, *artifact)) return not_found("artifact", id.value);
  return std::move(*artifact);
}

Result<Artifact> find_finished_artifact(ReadCall& call, const ArtifactId& id) {
  SPOKE_TRY(artifact, find_artifact(call, id));
  if (!artifact.sha256.empty()) return std::move(artifact);
  return fail(Errc::conflict,
              fmt::format("the upload of {} is not finished", quote(artifact.name)));
}

Result<> check_unattached(const Artifact& artifact) {
  if (!artifact.thread_id) return {};
  return fail(Errc::conflict,
              fmt::format("{} belongs to a {}, and goes only with it", quote(artifact.name),
                          artifact.message_id ? "message" : "run"));
}

Result<std::vector<Artifact>> find_uploads(ReadCall& call, const std::vector<ArtifactId>& ids) {
  if (ids.size() > kMostAttachments) {
    return fail(Errc::too_large,
                fmt::format("a message takes at most {} artifacts", kMostAttachments));
  }
  std::vector<Artifact> artifacts;
  for (const ArtifactId& id : ids) {
    SPOKE_TRY(artifact, find_finished_artifact(call, id));
    SPOKE_CHECK(check_unattached(artifact));
    if (std::ranges::count(artifacts, id, &Artifact::id) == 0)
      artifacts.push_back(std::move(artifact));
  }
  return artifacts;
}

Result<> require_owner_or_admin(const ReadCall& call, const PrincipalId& owner,
                                std::string_view deed) {
  if (call.caller.role == Role::admin || call.caller.self.id == owner) return {};
  return fail(Errc::forbidden, fmt::format("only its owner or an admin can {}", deed));
}

Result<std::optional<Duration>> allowed_wait(const ReadCall& call, std::string_view field,
                                             std::int64_t milliseconds) {
  SPOKE_CHECK(check_range(field, milliseconds, 0, kLongestWait.count()));
  if (!call.may_wait || milliseconds == 0) return std::nullopt;
  return Duration(milliseconds);
}

}  // namespace spoke::hub
