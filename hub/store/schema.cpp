#include "hub/store/schema.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <fmt/format.h>

#include "shared/os/system.hpp"

namespace spoke::hub {
namespace {

// This is SQL that both databases take. A table comes after those that it refers to. Columns hold
// what shared/sql/columns.hpp says. Queries say CROSS JOIN where SQLite has to keep the tables in
// the order written. The search index has a schema of its own, in rows/search_index.cpp.
constexpr std::string_view kSchema = R"sql(
CREATE TABLE hub_facts (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL,
  expires_at BIGINT
);

CREATE TABLE workspaces (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  epoch TEXT NOT NULL,
  last_seq BIGINT NOT NULL DEFAULT 0,
  pruned_seq BIGINT NOT NULL DEFAULT 0,
  indexed_seq BIGINT NOT NULL DEFAULT 0,
  queued_tasks BIGINT NOT NULL DEFAULT 0
);

-- The seqs strictly between these two were skipped after a restore.
CREATE TABLE skipped_seqs (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  after_seq BIGINT NOT NULL,
  before_seq BIGINT NOT NULL,
  PRIMARY KEY (workspace, before_seq)
);

CREATE TABLE absences (
  began BIGINT PRIMARY KEY,
  ended BIGINT NOT NULL
);

CREATE TABLE cleanups (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  reached_seq BIGINT NOT NULL,
  last_seq BIGINT NOT NULL,
  PRIMARY KEY (workspace, kind, subject)
);

CREATE TABLE instructions (
  workspace BIGINT PRIMARY KEY REFERENCES workspaces,
  text TEXT NOT NULL
);

-- Members, agents, API keys and the hub's own voice. A retired one frees its handle.
-- Messages name a principal or a channel by its `number` in the workspace, which is shorter than an id.
CREATE TABLE principals (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  retired BIGINT NOT NULL DEFAULT 0,
  created_at BIGINT NOT NULL,
  joined_seq BIGINT NOT NULL,
  read_direct_seq BIGINT NOT NULL,
  read_other_seq BIGINT NOT NULL,
  number BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX principals_by_number ON principals (workspace, number);
CREATE UNIQUE INDEX principals_by_handle ON principals (workspace, name) WHERE retired = 0;

CREATE TABLE nodes (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  owner_id TEXT NOT NULL REFERENCES principals,
  name TEXT NOT NULL,
  revoked BIGINT NOT NULL DEFAULT 0,
  connection_id TEXT,
  last_seen_at BIGINT NOT NULL,
  capability BIGINT,
  accepted_instructions TEXT  -- Their digest.
);
CREATE INDEX nodes_by_workspace ON nodes (workspace, id);
CREATE INDEX nodes_online ON nodes (last_seen_at) WHERE connection_id IS NOT NULL;

CREATE TABLE agents (
  id TEXT PRIMARY KEY REFERENCES principals,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  node_id TEXT NOT NULL REFERENCES nodes,
  provider TEXT NOT NULL,
  description TEXT NOT NULL,
  state TEXT NOT NULL,
  problem TEXT,
  inbox_only BIGINT NOT NULL DEFAULT 0,
  connected BIGINT NOT NULL DEFAULT 0,
  isolate TEXT,
  parallel BIGINT,
  terms TEXT,
  repository TEXT
);
CREATE INDEX agents_by_workspace ON agents (workspace, id);
CREATE INDEX agents_by_node ON agents (node_id);

CREATE TABLE credentials (
  id TEXT PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  principal_id TEXT NOT NULL REFERENCES principals,
  node_id TEXT REFERENCES nodes,
  redemption TEXT UNIQUE,
  created_at BIGINT NOT NULL,
  label TEXT,
  from_node_id TEXT REFERENCES nodes
);

-- `credential_id` is the one with which it last registered. `vouches` has spaces between them.
CREATE TABLE devices (
  member_id TEXT NOT NULL REFERENCES principals,
  id TEXT NOT NULL,
  label TEXT NOT NULL,
  credential_id TEXT NOT NULL,
  node_id TEXT,
  created_at BIGINT NOT NULL,
  revoked BIGINT NOT NULL DEFAULT 0,
  pairing_device_id TEXT,
  pairing_proof TEXT,
  vouches TEXT NOT NULL,
  PRIMARY KEY (member_id, id)
);

CREATE TABLE api_keys (
  id TEXT PRIMARY KEY REFERENCES principals,
  creator_id TEXT NOT NULL REFERENCES principals
);

CREATE TABLE invites (
  id TEXT PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  role TEXT NOT NULL,
  member_id TEXT REFERENCES principals,
  created_by TEXT REFERENCES principals,
  node_id TEXT REFERENCES nodes,
  uses_left BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  credential_id TEXT,
  revoked BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE access_changes (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  number BIGINT NOT NULL,
  at BIGINT NOT NULL,
  actor TEXT NOT NULL,
  what TEXT NOT NULL,
  PRIMARY KEY (workspace, number)
);

-- A `deleted` channel hides its messages until they have all been removed.
CREATE TABLE channels (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  party_ids TEXT NOT NULL,
  audience TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  archived BIGINT NOT NULL DEFAULT 0,
  read_only BIGINT NOT NULL DEFAULT 0,
  topic TEXT NOT NULL DEFAULT '',
  number BIGINT NOT NULL DEFAULT 0,
  deleted BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX channels_by_number ON channels (workspace, number);
CREATE INDEX channels_by_workspace ON channels (workspace, id);
CREATE UNIQUE INDEX channels_by_name ON channels (workspace, name) WHERE kind = 'channel';

CREATE TABLE channel_members (
  principal_id TEXT NOT NULL REFERENCES principals,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  PRIMARY KEY (principal_id, channel_id)
);

CREATE TABLE read_marks (
  principal_id TEXT NOT NULL REFERENCES principals,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  seq BIGINT NOT NULL,
  PRIMARY KEY (principal_id, channel_id)
);

-- Messages past the read mark that have been seen.
CREATE TABLE seen_messages (
  principal_id TEXT NOT NULL,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  position BIGINT NOT NULL,
  PRIMARY KEY (principal_id, channel_id, position)
);

-- Of members and API keys. An edit can add one that is before the read mark.
CREATE TABLE unread_mentions (
  principal_id TEXT NOT NULL,
  position BIGINT NOT NULL,
  channel_id TEXT NOT NULL,
  PRIMARY KEY (position, principal_id)
);
CREATE INDEX unread_mentions_by_member ON unread_mentions (principal_id, channel_id, position);

-- A message's row is also its `message.created`, and the stored result of its send.
-- `position` is its workspace and its seq in one number.
-- A thread is its messages, and the earliest that is left `starts_thread`. Until it has a reply,
-- a new thread's id follows from its message's, and is not stored.
CREATE TABLE messages (
  position {row_id} PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  channel BIGINT NOT NULL,
  author BIGINT NOT NULL,
  thread_id TEXT,
  starts_thread BIGINT NOT NULL,
  thread_position BIGINT,  -- It starts its thread in place of the deleted message that was there.
  was_first BIGINT NOT NULL,  -- It started its thread when it was posted.
  posted_as TEXT NOT NULL,  -- Its author's handle then.
  created_at BIGINT NOT NULL,
  run_id TEXT,
  truncated BIGINT NOT NULL DEFAULT 0,
  request_key TEXT,
  request_digest TEXT,
  mentions TEXT NOT NULL DEFAULT '',
  mentioned_ids TEXT NOT NULL DEFAULT '',
  artifact_ids TEXT NOT NULL DEFAULT '',
  forwarded_from TEXT,
  edited_at BIGINT,
  pinned BIGINT NOT NULL DEFAULT 0,
  emojis TEXT NOT NULL DEFAULT '',
  signature TEXT,
  text TEXT NOT NULL
);
CREATE INDEX messages_in_channel ON messages (channel, position);
CREATE INDEX messages_starting_threads ON messages (channel, (COALESCE(thread_position, position)))
  WHERE starts_thread = 1;
CREATE INDEX messages_in_thread ON messages (thread_id, position) WHERE thread_id IS NOT NULL;
CREATE INDEX messages_with_pin ON messages (channel, position) WHERE pinned = 1;
CREATE INDEX messages_by_key ON messages (request_key) WHERE request_key IS NOT NULL;

-- Where an inbox has to look. An empty `principal_id` is everyone.
CREATE TABLE mentions (
  principal_id TEXT NOT NULL,
  position BIGINT NOT NULL,
  PRIMARY KEY (principal_id, position)
);

-- Sums up a thread that has replies.
CREATE TABLE thread_authors (
  thread_id TEXT NOT NULL,
  author_id TEXT NOT NULL,
  first_seq BIGINT NOT NULL,
  messages BIGINT NOT NULL,
  last_at BIGINT NOT NULL,
  PRIMARY KEY (thread_id, author_id)
);

-- The agents that messages in a thread have woken.
CREATE TABLE thread_agents (
  thread_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  PRIMARY KEY (thread_id, agent_id)
);

-- The threads that hold words of others, whoever the authors of their messages are.
CREATE TABLE marked_threads (
  thread_id TEXT PRIMARY KEY
);

CREATE TABLE thread_grants (
  thread_id TEXT NOT NULL,
  agent_id TEXT NOT NULL REFERENCES agents,
  member_id TEXT NOT NULL REFERENCES principals,
  level TEXT NOT NULL,
  from_isolated_run BIGINT NOT NULL,
  warned BIGINT NOT NULL,
  PRIMARY KEY (thread_id, agent_id, member_id, level, from_isolated_run, warned)
);
CREATE INDEX thread_grants_by_agent ON thread_grants (agent_id);

CREATE TABLE reactions (
  message_id TEXT NOT NULL,
  emoji TEXT NOT NULL,
  principal_id TEXT NOT NULL REFERENCES principals,
  PRIMARY KEY (message_id, emoji, principal_id)
);

-- Artifacts of one workspace with the same bytes share a `content_id`.
CREATE TABLE artifacts (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  name TEXT NOT NULL,
  mime_type TEXT NOT NULL,
  size BIGINT NOT NULL,
  sha256 TEXT NOT NULL,
  content_id TEXT NOT NULL,
  uploader_id TEXT NOT NULL REFERENCES principals,
  created_at BIGINT NOT NULL,
  run_id TEXT,
  message_id TEXT,
  thread_id TEXT,
  expires_at BIGINT
);
CREATE INDEX artifacts_by_hash ON artifacts (workspace, sha256);
CREATE INDEX artifacts_by_content ON artifacts (content_id);
CREATE INDEX artifacts_by_thread ON artifacts (thread_id, id);
CREATE INDEX artifacts_by_run ON artifacts (run_id, id) WHERE run_id IS NOT NULL;
CREATE INDEX artifacts_unattached ON artifacts (uploader_id) WHERE expires_at IS NOT NULL;

-- The bytes of files and of answers.
CREATE TABLE artifact_chunks (
  content_id TEXT NOT NULL,
  first_byte BIGINT NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (content_id, first_byte)
);

-- The log, apart from `message.created`. A frame holds no text that can be deleted: see texts.hpp.
-- Of the events with one `latest_of`, only the latest is kept.
CREATE TABLE events (
  workspace BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  name TEXT NOT NULL,
  at BIGINT NOT NULL,
  run_id TEXT,
  node_id TEXT,
  subject TEXT NOT NULL,
  audience TEXT NOT NULL,
  frame TEXT NOT NULL,
  latest_of TEXT,
  PRIMARY KEY (workspace, seq)
);
CREATE INDEX events_latest ON events (workspace, latest_of) WHERE latest_of IS NOT NULL;
CREATE INDEX events_by_run ON events (run_id, seq) WHERE run_id IS NOT NULL;

-- A run's answer grows in `answer_content`. Once it is posted, the message at `answer_seq` has it.
CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  agent_id TEXT NOT NULL REFERENCES agents,
  node_id TEXT NOT NULL REFERENCES nodes,
  requester_id TEXT NOT NULL REFERENCES principals,
  origin_id TEXT NOT NULL REFERENCES principals,
  chain_member_ids TEXT NOT NULL,
  chain_id TEXT NOT NULL,
  depth BIGINT NOT NULL,
  parent_run_id TEXT,
  retry_of TEXT,
  awaited_until BIGINT NOT NULL DEFAULT 0,
  channel_id TEXT NOT NULL,
  audience TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  message_id TEXT NOT NULL,
  status TEXT NOT NULL,
  approved_level TEXT,
  claim TEXT,
  reported BIGINT NOT NULL DEFAULT 0,
  answer_bytes BIGINT NOT NULL DEFAULT 0,
  error_code TEXT,
  error_message TEXT,
  input_tokens BIGINT,
  output_tokens BIGINT,
  cost_usd DOUBLE PRECISION,
  created_at BIGINT NOT NULL,
  started_at BIGINT,
  finished_at BIGINT,
  task_id TEXT,
  answer_content TEXT,
  answer_seq BIGINT,
  others_words BIGINT NOT NULL DEFAULT 0,
  from_isolated_run BIGINT NOT NULL DEFAULT 0,
  isolated BIGINT NOT NULL DEFAULT 0,
  change_pending BIGINT NOT NULL DEFAULT 0,
  change_settled BIGINT NOT NULL DEFAULT 0,
  change_problem TEXT,
  change_json TEXT,
  pending_corrections TEXT NOT NULL DEFAULT '',
  approved_live BIGINT NOT NULL DEFAULT 0,
  live BIGINT NOT NULL DEFAULT 0,
  unverified TEXT,
  retry_signature TEXT,
  trigger_id TEXT,
  trigger_owner_id TEXT,
  trigger_has_webhook BIGINT,
  base TEXT,
  fresh BIGINT NOT NULL DEFAULT 0,
  unseen BIGINT NOT NULL DEFAULT 0,
  last_message_start BIGINT,
  last_message_size BIGINT,
  stop_pending BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX runs_by_workspace ON runs (workspace, seq);
CREATE INDEX runs_by_status ON runs (workspace, status, seq);
CREATE INDEX runs_by_agent ON runs (agent_id, seq);
CREATE INDEX runs_by_channel ON runs (channel_id, seq);
CREATE INDEX runs_by_thread ON runs (thread_id, seq);
CREATE INDEX runs_by_message ON runs (message_id, seq);
CREATE INDEX runs_by_chain ON runs (chain_id);
CREATE INDEX runs_by_requester ON runs (requester_id, created_at);
CREATE INDEX runs_by_task ON runs (task_id, seq) WHERE task_id IS NOT NULL;
CREATE INDEX runs_unfinished ON runs (agent_id, seq) WHERE finished_at IS NULL;
CREATE INDEX runs_unfinished_by_workspace ON runs (workspace, seq) WHERE finished_at IS NULL;
CREATE INDEX runs_unfinished_by_thread ON runs (thread_id, seq) WHERE finished_at IS NULL;
CREATE INDEX runs_queued ON runs (agent_id, seq) WHERE finished_at IS NULL AND status = 'queued';
CREATE INDEX runs_queued_for_tasks ON runs (agent_id, seq)
  WHERE finished_at IS NULL AND status = 'queued' AND task_id IS NOT NULL;
CREATE INDEX runs_started ON runs (agent_id) WHERE finished_at IS NULL AND started_at IS NOT NULL;
CREATE INDEX runs_being_stopped ON runs (node_id) WHERE stop_pending = 1;
CREATE INDEX runs_unseen ON runs (requester_id, seq) WHERE unseen = 1;
CREATE INDEX runs_owing_a_change ON runs (workspace, seq) WHERE change_pending = 1;

-- How many unfinished runs an agent has for each person.
CREATE TABLE queue_lengths (
  agent_id TEXT NOT NULL,
  origin_id TEXT NOT NULL,
  runs BIGINT NOT NULL,
  PRIMARY KEY (agent_id, origin_id)
);

CREATE TABLE tasks (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  status TEXT NOT NULL,
  priority BIGINT NOT NULL,
  attempts BIGINT NOT NULL,
  max_attempts BIGINT NOT NULL,
  lease_seconds BIGINT NOT NULL,
  creator_id TEXT NOT NULL REFERENCES principals,
  requester_id TEXT NOT NULL REFERENCES principals,
  parent_run_id TEXT,
  member_ids TEXT NOT NULL,
  assignee_id TEXT REFERENCES principals,
  as_run BIGINT NOT NULL,
  worker_id TEXT REFERENCES principals,
  run_id TEXT UNIQUE,
  thread_id TEXT,
  lease TEXT,
  lease_expires_at BIGINT,
  ready_at BIGINT,
  created_at BIGINT NOT NULL,
  error_code TEXT,
  error_message TEXT,
  branch TEXT,
  pull_request TEXT,
  ticket TEXT,
  title TEXT NOT NULL,
  body TEXT,
  erased BIGINT NOT NULL DEFAULT 0,
  from_isolated_run BIGINT NOT NULL DEFAULT 0,
  signature TEXT,
  retry_signature TEXT,
  labels TEXT NOT NULL DEFAULT '',
  depends_on TEXT NOT NULL DEFAULT '',
  waiting_for TEXT NOT NULL DEFAULT ''
);
CREATE INDEX tasks_by_workspace ON tasks (workspace, seq);
CREATE INDEX tasks_by_status ON tasks (workspace, status, seq);
CREATE INDEX tasks_by_assignee ON tasks (assignee_id, seq);
CREATE INDEX tasks_in_line ON tasks (workspace, as_run, assignee_id, priority, seq)
  WHERE ready_at IS NOT NULL AND waiting_for = '';
CREATE INDEX tasks_leased ON tasks (workspace, lease_expires_at) WHERE lease_expires_at IS NOT NULL;

-- A task's `waiting_for`, from the other side.
CREATE TABLE task_waits (
  awaited_id TEXT NOT NULL,
  task_id TEXT NOT NULL,
  PRIMARY KEY (awaited_id, task_id)
);
CREATE INDEX task_waits_by_task ON task_waits (task_id);

-- The labels of the tasks that a worker could claim. An empty `assignee_id` is anyone.
CREATE TABLE claimable_labels (
  task_id TEXT NOT NULL,
  label TEXT NOT NULL,
  workspace BIGINT NOT NULL,
  assignee_id TEXT NOT NULL,
  priority BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (task_id, label)
);
CREATE INDEX claimable_labels_in_line ON claimable_labels (workspace, label, assignee_id, priority, seq);

CREATE TABLE task_steps (
  task_id TEXT NOT NULL REFERENCES tasks,
  seq BIGINT NOT NULL,
  at BIGINT NOT NULL,
  event TEXT NOT NULL,
  actor TEXT,
  run_id TEXT,
  note TEXT,
  PRIMARY KEY (task_id, seq)
);

CREATE TABLE tool_calls (
  run_id TEXT PRIMARY KEY REFERENCES runs,
  args TEXT NOT NULL,
  signature TEXT
);

-- The caller of a tool did not want its owner asked.
CREATE TABLE unconfirmed_runs (
  run_id TEXT PRIMARY KEY REFERENCES runs
);

CREATE TABLE denied_tools (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  name TEXT NOT NULL,
  PRIMARY KEY (workspace, name)
);

CREATE TABLE approvals (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL,
  run_id TEXT NOT NULL REFERENCES runs,
  request_key TEXT NOT NULL,
  tool TEXT,
  discreet BIGINT NOT NULL,
  status TEXT NOT NULL,
  expires_at BIGINT NOT NULL,
  detail TEXT NOT NULL,
  warning TEXT,
  signature TEXT,
  UNIQUE (run_id, request_key)
);
CREATE INDEX approvals_by_status ON approvals (workspace, status, id);
CREATE INDEX approvals_pending ON approvals (workspace, expires_at) WHERE status = 'pending';

-- `options` and `answers` are JSON arrays.
CREATE TABLE questions (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL,
  run_id TEXT NOT NULL REFERENCES runs,
  request_key TEXT NOT NULL,
  status TEXT NOT NULL,
  expires_at BIGINT NOT NULL,
  multiple BIGINT NOT NULL,
  text TEXT NOT NULL,
  options TEXT NOT NULL,
  answers TEXT NOT NULL,
  signature TEXT,
  UNIQUE (run_id, request_key)
);
CREATE INDEX questions_by_status ON questions (workspace, status, id);
CREATE INDEX questions_pending ON questions (workspace, expires_at) WHERE status = 'pending';

-- Where a member is notified: a node's desktop, or with an empty `node_id` the ntfy topic at `url`.
CREATE TABLE notification_targets (
  member_id TEXT NOT NULL REFERENCES principals,
  node_id TEXT NOT NULL,
  url TEXT NOT NULL,
  notified_at BIGINT NOT NULL,
  PRIMARY KEY (member_id, node_id)
);

-- What a member has yet to be notified of. `subject` is the id of an approval, question, message or run.
CREATE TABLE notices (
  member_id TEXT NOT NULL REFERENCES principals,
  subject TEXT NOT NULL,
  workspace BIGINT NOT NULL,
  kind TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  PRIMARY KEY (member_id, subject)
);

-- `failures` counts those in a row. `next_at` is null without a schedule, and while it is paused.
CREATE TABLE triggers (
  id TEXT PRIMARY KEY REFERENCES principals,
  workspace BIGINT NOT NULL,
  owner_id TEXT NOT NULL REFERENCES principals,
  agent_id TEXT NOT NULL REFERENCES agents,
  channel_id TEXT NOT NULL,
  webhook TEXT,
  secret TEXT NOT NULL,
  conditions TEXT,
  cron TEXT,
  timezone TEXT NOT NULL,
  base TEXT,
  paused BIGINT NOT NULL,
  problem TEXT,
  next_at BIGINT,
  skipped BIGINT NOT NULL,
  failures BIGINT NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX triggers_due ON triggers (workspace, next_at) WHERE next_at IS NOT NULL;

-- `sender_key` is the sender's id for a delivery, and `subject` its pull request or issue.
CREATE TABLE deliveries (
  trigger_id TEXT NOT NULL,
  id TEXT NOT NULL,
  workspace BIGINT NOT NULL,
  at BIGINT NOT NULL,
  event TEXT NOT NULL,
  outcome TEXT NOT NULL,
  note TEXT,
  run_id TEXT,
  sender_key TEXT,
  subject TEXT,
  PRIMARY KEY (trigger_id, id)
);
CREATE UNIQUE INDEX deliveries_by_key ON deliveries (trigger_id, sender_key)
  WHERE sender_key IS NOT NULL;
CREATE INDEX deliveries_by_subject ON deliveries (trigger_id, subject, id) WHERE subject IS NOT NULL;
CREATE INDEX deliveries_without_run ON deliveries (trigger_id, id) WHERE run_id IS NULL;
CREATE INDEX deliveries_by_age ON deliveries (workspace, at);

-- Outgoing ones. The log has been sent up to `sent_seq`, and no hub sends more before `due_at`.
CREATE TABLE webhooks (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  owner_id TEXT NOT NULL REFERENCES principals,
  url TEXT NOT NULL,
  secret TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  sent_seq BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  failures BIGINT NOT NULL,
  delivered_at BIGINT,
  problem TEXT
);

-- The results of requests that had a key, other than the sends whose message has it.
CREATE TABLE idempotency (
  principal_id TEXT NOT NULL,
  request_key TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  request_digest TEXT NOT NULL,
  result TEXT NOT NULL,
  PRIMARY KEY (request_key, principal_id)  -- Keys that rise with time all land in one place.
);
CREATE INDEX idempotency_by_age ON idempotency (created_at);
)sql";

}  // namespace

Result<> prepare_data_directory(const Path& directory) {
  keep_new_files_private();
  std::error_code unknown;
  return std::filesystem::is_directory(directory, unknown) ? Result<>()
                                                           : make_private_directory(directory);
}

std::unique_ptr<sql::Database> connect(const Location& location) {
  return std::make_unique<sql::Database>(location.is_shared()
                                             ? sql::open_postgres(location.postgres)
                                             : sql::open_sqlite(location.file()));
}

std::string schema_sql(sql::Dialect dialect) {
  // Under this name for its type, SQLite keeps the rows in the key's order, with no index beside.
  const char* const row_id = dialect == sql::Dialect::sqlite ? "INTEGER" : "BIGINT";
  std::string sql = fmt::format(kSchema, fmt::arg("row_id", row_id));
  for (const char* noun : {"TABLE ", "INDEX "}) {
    boost::replace_all(sql, noun, fmt::format("{}IF NOT EXISTS ", noun));
  }
  return sql;
}

}  // namespace spoke::hub
