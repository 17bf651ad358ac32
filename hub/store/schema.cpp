#include "hub/store/schema.hpp"

#include <fmt/format.h>

#include <array>

#include "hub/store/rows/search_index.hpp"
#include "shared/os/system.hpp"

namespace spoke::hub {
namespace {

// This is SQL that both databases take. A table comes after those that it refers to. Columns hold
// what shared/sql/columns.hpp says. Long text comes last in a row, so that reading the rest is
// cheap. Queries say CROSS JOIN where SQLite has to keep the tables in the order written.
constexpr std::string_view kFirstSchema = R"sql(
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
  indexed_seq BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE instructions (
  workspace BIGINT PRIMARY KEY REFERENCES workspaces,
  text TEXT NOT NULL
);

-- Members, agents, API keys and the hub's own voice. A retired one frees its handle.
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
  read_other_seq BIGINT NOT NULL
);
CREATE UNIQUE INDEX principals_by_handle ON principals (workspace, name) WHERE retired = 0;

CREATE TABLE nodes (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  owner_id TEXT NOT NULL REFERENCES principals,
  name TEXT NOT NULL,
  revoked BIGINT NOT NULL DEFAULT 0,
  connection_id TEXT,
  last_seen_at BIGINT NOT NULL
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
  connected BIGINT NOT NULL DEFAULT 0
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
  created_at BIGINT NOT NULL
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
  expires_at BIGINT NOT NULL
);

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
  topic TEXT NOT NULL DEFAULT ''
);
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

-- A thread is its messages; the earliest that is left starts it.
CREATE TABLE messages (
  workspace BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  id TEXT NOT NULL UNIQUE,
  channel_id TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  starts_thread BIGINT NOT NULL,
  author_id TEXT NOT NULL,
  posted_as TEXT NOT NULL DEFAULT '',
  created_at BIGINT NOT NULL,
  run_id TEXT,
  truncated BIGINT NOT NULL,
  idempotency_key TEXT,
  mentions TEXT NOT NULL,
  artifact_ids TEXT NOT NULL,
  forwarded_from TEXT,
  edited_at BIGINT,
  pinned BIGINT NOT NULL DEFAULT 0,
  emojis TEXT NOT NULL DEFAULT '',
  updated_seq BIGINT,
  text TEXT NOT NULL,
  PRIMARY KEY (workspace, seq)
);
CREATE INDEX messages_by_channel ON messages (channel_id, seq);
CREATE INDEX messages_by_thread ON messages (thread_id, seq);
CREATE INDEX messages_pinned ON messages (channel_id, seq) WHERE pinned = 1;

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

CREATE TABLE artifact_chunks (
  content_id TEXT NOT NULL,
  first_byte BIGINT NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (content_id, first_byte)
);

-- An empty `frame`, and an idempotency key's `message_seq`, stand for a message: see posted.hpp.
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
  PRIMARY KEY (workspace, seq)
);
CREATE INDEX events_by_run ON events (run_id, seq) WHERE run_id IS NOT NULL;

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
  text TEXT NOT NULL DEFAULT ''
);
CREATE INDEX runs_by_workspace ON runs (workspace, seq);
CREATE INDEX runs_by_thread ON runs (thread_id, seq);
CREATE INDEX runs_by_chain ON runs (chain_id);
CREATE INDEX runs_by_requester ON runs (requester_id, created_at);
CREATE INDEX runs_unfinished ON runs (agent_id, seq) WHERE finished_at IS NULL;

-- What a run was asked, kept once its message is edited.
CREATE TABLE original_requests (
  run_id TEXT PRIMARY KEY REFERENCES runs,
  text TEXT NOT NULL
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
  body TEXT
);
CREATE INDEX tasks_by_workspace ON tasks (workspace, seq);
CREATE INDEX tasks_queued ON tasks (workspace, as_run, priority, seq) WHERE ready_at IS NOT NULL;
CREATE INDEX tasks_leased ON tasks (workspace, lease_expires_at) WHERE lease_expires_at IS NOT NULL;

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
CREATE INDEX task_steps_by_run ON task_steps (run_id) WHERE run_id IS NOT NULL;

CREATE TABLE tool_calls (
  run_id TEXT PRIMARY KEY REFERENCES runs,
  args TEXT NOT NULL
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
  UNIQUE (run_id, request_key)
);
CREATE INDEX approvals_by_status ON approvals (workspace, status, id);

CREATE TABLE idempotency (
  principal_id TEXT NOT NULL,
  request_key TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  request_digest TEXT NOT NULL,
  message_seq BIGINT,
  result TEXT NOT NULL,
  PRIMARY KEY (request_key, principal_id)  -- Keys that rise with time all land in one place.
);
CREATE INDEX idempotency_by_age ON idempotency (created_at);
)sql";

constexpr std::string_view kIsolatedRuns = R"sql(
ALTER TABLE agents ADD COLUMN isolate TEXT;
ALTER TABLE agents ADD COLUMN parallel BIGINT;
ALTER TABLE agents ADD COLUMN terms TEXT;

ALTER TABLE approvals ADD COLUMN warning TEXT;

ALTER TABLE tasks ADD COLUMN from_isolated_run BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tasks_to_dispatch ON tasks (assignee_id, priority, seq)
  WHERE ready_at IS NOT NULL AND as_run = 1;

ALTER TABLE runs ADD COLUMN others_words BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN from_isolated_run BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN isolated BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN change_pending BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN change_settled BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN change_seq BIGINT;
ALTER TABLE runs ADD COLUMN change_problem TEXT;
ALTER TABLE runs ADD COLUMN change_json TEXT;
CREATE INDEX runs_started ON runs (agent_id) WHERE finished_at IS NULL AND started_at IS NOT NULL;
CREATE INDEX runs_owing_a_change ON runs (seq) WHERE change_pending = 1;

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

INSERT INTO marked_threads (thread_id)
SELECT DISTINCT r.thread_id FROM runs r JOIN nodes n ON n.id = r.node_id
WHERE r.status = 'completed' AND r.chain_member_ids <> n.owner_id;

-- This looks at the whole thread, and not only at what is quoted, which errs on the safe side.
UPDATE runs SET others_words = 1 WHERE finished_at IS NULL AND EXISTS (
  SELECT 1 FROM nodes own WHERE own.id = runs.node_id AND (
    runs.chain_member_ids <> own.owner_id
    OR EXISTS (SELECT 1 FROM marked_threads t WHERE t.thread_id = runs.thread_id)
    OR EXISTS (
      SELECT 1 FROM messages m JOIN principals p ON p.id = m.author_id
        LEFT JOIN agents a ON a.id = p.id LEFT JOIN nodes n ON n.id = a.node_id
      WHERE m.thread_id = runs.thread_id AND (m.forwarded_from IS NOT NULL
        OR (p.kind <> 'system' AND COALESCE(n.owner_id, p.id) <> own.owner_id)))));
)sql";

// The blanks are each database's own: how it joins words, and how it empties the search index.
constexpr std::string_view kAbsencesAndErasure = R"sql(
CREATE TABLE absences (
  began BIGINT PRIMARY KEY,
  ended BIGINT NOT NULL
);
INSERT INTO hub_facts (name, value) SELECT 'served_until', CAST(at AS VARCHAR)
FROM (SELECT MAX(at) AS at FROM events) latest WHERE at IS NOT NULL;

-- The seqs strictly between these two were skipped after a restore.
CREATE TABLE skipped_seqs (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  after_seq BIGINT NOT NULL,
  before_seq BIGINT NOT NULL,
  PRIMARY KEY (workspace, before_seq)
);

-- Contents that no artifact has any more, and whose chunks are still to be deleted.
CREATE TABLE unused_contents (
  content_id TEXT PRIMARY KEY
);

DROP TABLE original_requests;
CREATE INDEX events_of_settings ON events (workspace, seq)
WHERE name IN ('instructions.updated', 'channel.updated');
INSERT INTO hub_facts (name, value) SELECT 'holds_old_text', '' FROM workspaces WHERE name = 'main';
INSERT INTO hub_facts (name, value) SELECT 'holds_old_pages', '' FROM workspaces WHERE name = 'main';
UPDATE workspaces SET indexed_seq = 0;
{empty_index};

UPDATE idempotency SET created_at = 9223372036854775807
WHERE SUBSTR(request_key, 1, 5) = 'send_' AND LENGTH(request_key) >= 31;

ALTER TABLE messages ADD COLUMN mentioned_ids TEXT NOT NULL DEFAULT '';
UPDATE messages SET mentioned_ids = COALESCE((
  SELECT {join}(p.id, ' ') FROM principals p WHERE p.workspace = messages.workspace
  AND p.retired = 0 AND p.joined_seq < COALESCE(messages.updated_seq, messages.seq)
  AND REPLACE(' ' || mentions || ' ', ' ' || p.name || ' ', '') <> ' ' || mentions || ' '), '')
WHERE mentions <> '';

ALTER TABLE invites ADD COLUMN credential_id TEXT;
ALTER TABLE credentials ADD COLUMN label TEXT;
ALTER TABLE credentials ADD COLUMN from_node_id TEXT REFERENCES nodes;

-- A sign-in counts as a node's if a link of that node's could have made it. Ids begin with a time.
UPDATE credentials SET from_node_id = (
  SELECT i.node_id FROM invites i WHERE i.member_id = credentials.principal_id
  AND i.node_id IS NOT NULL AND i.expires_at > credentials.created_at
  AND SUBSTR(i.id, 8, 10) <= SUBSTR(credentials.id, 12, 10) ORDER BY i.id DESC LIMIT 1)
WHERE node_id IS NULL;
)sql";

}  // namespace

Result<> prepare_data_directory(const Path& directory) {
  keep_new_files_private();
  std::error_code unknown;
  return std::filesystem::is_directory(directory, unknown) ? Result<>()
                                                           : make_private_directory(directory);
}

Result<std::unique_ptr<sql::Database>> open_database(const Location& location) {
  if (location.is_shared()) SPOKE_CHECK(sql::without_password(location.postgres.url));
  if (!location.is_shared()) SPOKE_CHECK(prepare_data_directory(location.directory));
  auto db =
      std::make_unique<sql::Database>(location.is_shared() ? sql::open_postgres(location.postgres)
                                                           : sql::open_sqlite(location.file()));
  const std::string first = std::string(kFirstSchema).append(search_index_schema(db->dialect()));
  const std::string third = fmt::format(
      fmt::runtime(kAbsencesAndErasure), fmt::arg("empty_index", empty_index_sql(db->dialect())),
      fmt::arg("join", db->dialect() == sql::Dialect::sqlite ? "GROUP_CONCAT" : "STRING_AGG"));
  SPOKE_CHECK(db->migrate(std::array<std::string_view, 3>{first, kIsolatedRuns, third}));
  return db;
}

}  // namespace spoke::hub
