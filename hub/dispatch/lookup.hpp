#pragma once

#include <string>
#include <string_view>

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/channels.hpp"
#include "hub/store/rows/principals.hpp"

// From a parameter to what it names. What the caller may not see is not found.
namespace spoke::hub {

// A caller's own words in an error, at a bounded length.
std::string quote(std::string_view text);
Failure not_found(std::string_view noun, std::string_view name);

Result<> check_size(std::string_view field, std::string_view text, std::size_t most_bytes);
Result<> check_range(std::string_view field, std::int64_t value, std::int64_t least,
                     std::int64_t most);

// These take an id or a name.
std::optional<Principal> find_principal(ReadTx& tx, std::string_view name);
Result<Principal> find_member(ReadTx& tx, std::string_view name);
Result<Agent> find_agent(ReadTx& tx, std::string_view name);

// It also finds an agent that is archived or deleted.
Result<std::optional<PrincipalId>> agent_filter(ReadTx& tx, const std::optional<std::string>& name);

// A DM exists as soon as it is named, but is stored only with its first message.
// `find_channel_to_post` also finds the DMs of a run's agent that the run may not read, and refuses
// a channel that is closed to the caller.
Result<StoredChannel> find_channel(ReadCall& call, std::string_view name);
Result<StoredChannel> find_channel_to_post(ReadCall& call, std::string_view name);
Result<> check_not_archived(const Channel& channel);

Result<StoredMessage> find_message(ReadCall& call, const MessageId& id);

// Its first message.
Result<StoredMessage> find_thread(ReadCall& call, const ThreadId& id);

bool may_see_run(const Caller& caller, const StoredRun& run);

// Who is in the audience of every run that the caller may see, so that SQL can leave out the rest.
std::optional<PrincipalId> audience_filter(const Caller& caller);

Result<StoredRun> find_run(ReadCall& call, const RunId& id);

// One of the calling node's own.
Result<StoredRun> find_own_run(ReadCall& call, const RunId& id);

bool may_see_artifact(ReadCall& call, const Artifact& artifact);
Result<Artifact> find_artifact(ReadCall& call, const ArtifactId& id);
Result<Artifact> find_finished_artifact(ReadCall& call, const ArtifactId& id);
Result<> check_unattached(const Artifact& artifact);

// The caller's own finished uploads, for a message or a run to take.
Result<std::vector<Artifact>> find_uploads(ReadCall& call, const std::vector<ArtifactId>& ids);

Result<> require_owner_or_admin(const ReadCall& call, const PrincipalId& owner,
                                std::string_view deed);

// How long the call may still be kept waiting, if at all.
Result<std::optional<Duration>> allowed_wait(const ReadCall& call, std::string_view field,
                                             std::int64_t milliseconds);

}  // namespace spoke::hub
