#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/api/capability.hpp"
#include "shared/base/names.hpp"
#include "shared/base/shapes.hpp"

// The nouns, as the API shows them. A state that a newer peer sends, and that this program does not
// know, reads as its field's default. So each default is the state that sets nothing off.
namespace spoke {

using Seq = std::int64_t;

// Both are ordered: each allows what the one before it does.
BOOST_DEFINE_ENUM_CLASS(Role, viewer, member, admin)
BOOST_DEFINE_ENUM_CLASS(Level, deny, ask, read, write, full)

BOOST_DEFINE_ENUM_CLASS(PrincipalKind, member, agent, system, key)
BOOST_DEFINE_ENUM_CLASS(ChannelKind, channel, dm)
BOOST_DEFINE_ENUM_CLASS(AgentStatus, ready, busy, offline, needs_attention, archived, deleted)
BOOST_DEFINE_ENUM_CLASS(ApprovalStatus, pending, allowed, denied, expired, withdrawn)
BOOST_DEFINE_ENUM_CLASS(QuestionStatus, pending, answered, expired, withdrawn)
BOOST_DEFINE_ENUM_CLASS(RunStatus, queued, waiting, running, completed, failed, cancelled,
                        timed_out)

// Which of an agent's runs get a checkout and a sandbox: none, those that hold words of someone
// other than its owner, or all.
BOOST_DEFINE_ENUM_CLASS(Isolate, none, others, all)

constexpr bool is_final(RunStatus status) {
  return status >= RunStatus::completed;
}

// A device's signed statement, as shared/crypto/signature.hpp makes it. The hub only carries it.
using Signature = std::optional<std::string>;

struct Member {
  PrincipalId id;
  std::string name;
  Role role = Role::viewer;
  TimePoint created_at;
};
BOOST_DESCRIBE_STRUCT(Member, (), (id, name, role, created_at))

struct Node {
  NodeId id;
  std::string name;
  std::string owner;
  PrincipalId owner_id;
  bool online = false;
  TimePoint last_seen_at;
  std::optional<Capability> capability;  // As of its last connection. Absent for release 1.0.0.
};
BOOST_DESCRIBE_STRUCT(Node, (), (id, name, owner, owner_id, online, last_seen_at, capability))

struct Agent {
  PrincipalId id;
  std::string name;
  std::string provider;
  std::string description;
  std::string owner;
  PrincipalId owner_id;
  std::string node;
  NodeId node_id;
  AgentStatus status = AgentStatus::offline;  // Whether it can be invoked.
  std::optional<std::string> reason;
  bool connected = false;   // A session of its own is talking to its node over MCP now.
  bool inbox_only = false;  // It cannot be invoked, so no message wakes it.
  // These three are its node's word, and absent until that has reported them.
  std::optional<Isolate> isolate;
  std::optional<std::int64_t> parallel;   // Isolated threads at once.
  std::optional<Level> access;            // The caller's own level. Never in an event.
  std::optional<std::string> repository;  // The name of its repository's folder.
};
BOOST_DESCRIBE_STRUCT(Agent, (),
                      (id, name, provider, description, owner, owner_id, node, node_id, status,
                       reason, connected, inbox_only, isolate, parallel, access, repository))

struct Channel {
  ChannelId id;
  ChannelKind kind = ChannelKind::channel;
  std::string name;  // A DM's is its parties' handles, as "ada+builder".
  std::vector<PrincipalId> party_ids;
  TimePoint created_at;
  std::string topic;
  bool archived = false;   // Nobody posts in it, and lists leave it out.
  bool read_only = false;  // Only admins post in it.
};
BOOST_DESCRIBE_STRUCT(Channel, (),
                      (id, kind, name, party_ids, created_at, topic, archived, read_only))

struct Author {
  PrincipalId id;
  std::string name;
  PrincipalKind kind = PrincipalKind::system;
};
BOOST_DESCRIBE_STRUCT(Author, (), (id, name, kind))

struct Artifact {
  ArtifactId id;
  std::string name;  // As its uploader gave it: text, and never a path.
  std::string mime_type;
  std::int64_t size = 0;
  std::string sha256;  // In hex. Empty until the last byte has arrived.
  PrincipalId uploader_id;
  TimePoint created_at;
  std::optional<RunId> run_id;  // The run that produced it.
  std::optional<MessageId> message_id;
  std::optional<ThreadId> thread_id;
  std::optional<TimePoint> expires_at;  // Until it is attached to a message.
};
BOOST_DESCRIBE_STRUCT(Artifact, (),
                      (id, name, mime_type, size, sha256, uploader_id, created_at, run_id,
                       message_id, thread_id, expires_at))

struct Reaction {
  std::string emoji;
  std::vector<std::string> names;
};
BOOST_DESCRIBE_STRUCT(Reaction, (), (emoji, names))

struct Message {
  MessageId id;
  Seq seq = 0;
  ChannelId channel_id;
  ThreadId thread_id;
  Author author;
  std::string text;
  std::vector<std::string> mentions;
  TimePoint created_at;
  std::optional<RunId> run_id;  // The run that wrote it.
  bool truncated = false;
  std::vector<Artifact> artifacts;
  std::optional<TimePoint> edited_at;
  bool pinned = false;
  std::vector<Reaction> reactions;
  std::optional<std::string> forwarded_from;  // Who first wrote it.
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(Message, (),
                      (id, seq, channel_id, thread_id, author, text, mentions, created_at, run_id,
                       truncated, artifacts, edited_at, pinned, reactions, forwarded_from,
                       signature))

struct Thread {
  ThreadId id;
  ChannelId channel_id;
  Seq seq = 0;  // Of its first message, even if that has been deleted.
  std::string preview;
  std::vector<std::string> participants;
  std::int64_t message_count = 0;
  TimePoint last_activity_at;
  bool start_deleted = false;
};
BOOST_DESCRIBE_STRUCT(Thread, (),
                      (id, channel_id, seq, preview, participants, message_count, last_activity_at,
                       start_deleted))

// Codes are open-ended text, so that a newer node can report one that its hub does not know.
struct RunError {
  std::string code;
  std::string message;
};
BOOST_DESCRIBE_STRUCT(RunError, (), (code, message))

struct Usage {
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  std::optional<double> cost_usd;
};
BOOST_DESCRIBE_STRUCT(Usage, (), (input_tokens, output_tokens, cost_usd))

// All that isolated runs have changed in one thread so far, as a git patch.
struct Change {
  ArtifactId artifact_id;
  std::string base;                // The owner's commit that the thread began from.
  std::vector<std::string> files;  // At most kMostListedFiles of them.
  std::int64_t file_count = 0;
  std::int64_t added = 0;  // Lines.
  std::int64_t removed = 0;
  std::vector<std::string> autorun;  // Files that run by themselves, such as hooks and CI.
};
BOOST_DESCRIBE_STRUCT(Change, (), (artifact_id, base, files, file_count, added, removed, autorun))

inline constexpr std::size_t kMostListedFiles = 100;
inline constexpr std::size_t kLongestListedFile = 512;

// The trigger that began a run's chain, as it was then.
struct RunTrigger {
  PrincipalId id;
  PrincipalId owner_id;
  bool has_webhook = false;
};
BOOST_DESCRIBE_STRUCT(RunTrigger, (), (id, owner_id, has_webhook))

struct Run {
  RunId id;
  Seq seq = 0;
  std::string agent;
  PrincipalId agent_id;
  NodeId node_id;
  std::string requester;
  PrincipalId requester_id;
  std::string origin;
  PrincipalId origin_id;
  // The origin and the owner of each agent before this one. The lowest of their levels applies.
  std::vector<PrincipalId> chain_member_ids;
  MessageId chain_id;  // The message that began the chain.
  std::int64_t depth = 1;
  std::optional<RunId> parent_run_id;
  ChannelId channel_id;
  ThreadId thread_id;
  MessageId message_id;
  RunStatus status = RunStatus::waiting;
  std::optional<std::string> reason;
  std::optional<Level> approved_level;
  std::optional<RunError> error;
  std::optional<Usage> usage;
  TimePoint created_at;
  std::optional<TimePoint> started_at;
  std::optional<TimePoint> finished_at;
  std::string text;
  bool truncated = false;  // Lists and events cut a long text; `runs.get` never does.
  std::optional<RunId> retry_of;
  bool others_words = false;  // Its chain or thread holds words that are not the agent's owner's.
  bool from_isolated_run = false;  // An isolated run comes before it in its chain.
  bool isolated = false;           // Known once it has started.
  bool change_pending = false;     // It is isolated, and its node has yet to say what it changed.
  std::optional<std::string> change_problem;  // Why its change could not be returned.
  std::optional<Change> change;
  std::vector<MessageId> pending_corrections;  // Those that have not reached the agent.
  bool approved_live = false;  // Its agent's owner has let it into their open terminal.
  bool live = false;           // It is a turn in that terminal. Known once it has started.
  // Set when it starts on lower terms than its sender's, because its node could not verify who
  // sent it. It says why, and how to mend that.
  std::optional<std::string> unverified;
  std::optional<RunTrigger> trigger;
  bool fresh = false;  // It starts a new session, without the agent's memory.
  // The agent's last message, of all those in `text`. Only `runs.get` and `runs.wait` give it, for
  // a completed run, and if it is no longer than a message.
  std::optional<std::string> final_text;
  std::optional<std::string> base;  // The published branch that a new checkout starts from.
  std::int64_t denied_calls = 0;    // Tool calls that its agent's owner denied, or let expire.
  bool stop_pending = false;  // It is cancelled, but its node has not said that it has stopped.
  std::vector<PrincipalId>
      refused_member_ids;  // If it is `denied`: those of its chain below `read`.
};
BOOST_DESCRIBE_STRUCT(Run, (),
                      (id, seq, agent, agent_id, node_id, requester, requester_id, origin,
                       origin_id, chain_member_ids, chain_id, depth, parent_run_id, channel_id,
                       thread_id, message_id, status, reason, approved_level, error, usage,
                       created_at, started_at, finished_at, text, truncated, retry_of, others_words,
                       from_isolated_run, isolated, change_pending, change_problem, change,
                       pending_corrections, approved_live, live, unverified, trigger, fresh,
                       final_text, base, denied_calls, stop_pending, refused_member_ids))

struct Approval {
  ApprovalId id;
  RunId run_id;
  std::string agent;
  std::string owner;
  PrincipalId owner_id;
  std::string requester;
  std::optional<std::string> tool;  // Absent when the run asks to start.
  std::string detail;               // The request's text, or the tool's exact command.
  ApprovalStatus status = ApprovalStatus::pending;
  TimePoint expires_at;
  std::optional<std::string> warning;  // Why this needs more care than the agent's usual requests.
};
BOOST_DESCRIBE_STRUCT(Approval, (),
                      (id, run_id, agent, owner, owner_id, requester, tool, detail, status,
                       expires_at, warning))

struct QuestionOption {
  std::string label;
  std::string description;
};
BOOST_DESCRIBE_STRUCT(QuestionOption, (), (label, description))

// What an agent wants to know from the person who asked it.
struct QuestionText {
  std::string text;
  std::vector<QuestionOption> options;  // Free text is an answer too.
  bool multiple = false;                // It takes more than one answer.
};
BOOST_DESCRIBE_STRUCT(QuestionText, (), (text, options, multiple))

struct Question : QuestionText {
  QuestionId id;
  RunId run_id;
  std::string agent;
  std::string asker;  // Who began the run's chain, and alone can answer.
  PrincipalId asker_id;
  QuestionStatus status = QuestionStatus::pending;
  std::vector<std::string> answers;
  TimePoint expires_at;
};
BOOST_DESCRIBE_STRUCT(Question, (QuestionText),
                      (id, run_id, agent, asker, asker_id, status, answers, expires_at))

}  // namespace spoke
