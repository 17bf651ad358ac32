#pragma once

#include <array>
#include <string_view>

namespace spoke::hub {

// The SQL that takes a database of release 1.0.0 to the current schema. One transaction reshapes
// the tables, runs the schema, and begins the upgrade by listing its slices. upgrade.cpp then does
// those one transaction at a time, and ends it.

inline constexpr std::string_view kReshapeTables = R"sql(
DROP TABLE message_words;
ALTER TABLE workspaces ADD COLUMN queued_tasks BIGINT NOT NULL DEFAULT 0;
ALTER TABLE principals ADD COLUMN number BIGINT NOT NULL DEFAULT 0;
ALTER TABLE nodes ADD COLUMN capability BIGINT;
ALTER TABLE agents ADD COLUMN isolate TEXT;
ALTER TABLE agents ADD COLUMN parallel BIGINT;
ALTER TABLE agents ADD COLUMN terms TEXT;
ALTER TABLE credentials ADD COLUMN label TEXT;
ALTER TABLE credentials ADD COLUMN from_node_id TEXT REFERENCES nodes;
ALTER TABLE invites ADD COLUMN credential_id TEXT;
ALTER TABLE channels ADD COLUMN number BIGINT NOT NULL DEFAULT 0;
ALTER TABLE channels ADD COLUMN deleted BIGINT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN latest_of TEXT;
ALTER TABLE runs ADD COLUMN task_id TEXT;
ALTER TABLE runs ADD COLUMN answer_content TEXT;
ALTER TABLE runs ADD COLUMN answer_seq BIGINT;
ALTER TABLE runs ADD COLUMN others_words BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN from_isolated_run BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN isolated BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN change_pending BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN change_settled BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN change_problem TEXT;
ALTER TABLE runs ADD COLUMN change_json TEXT;
ALTER TABLE runs ADD COLUMN pending_corrections TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN approved_live BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN live BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN unverified TEXT;
ALTER TABLE runs ADD COLUMN retry_signature TEXT;
ALTER TABLE runs ADD COLUMN trigger_id TEXT;
ALTER TABLE runs ADD COLUMN trigger_owner_id TEXT;
ALTER TABLE runs ADD COLUMN trigger_has_webhook BIGINT;
ALTER TABLE runs ADD COLUMN base TEXT;
ALTER TABLE tasks ADD COLUMN from_isolated_run BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN erased BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN signature TEXT;
ALTER TABLE tasks ADD COLUMN retry_signature TEXT;
ALTER TABLE runs ADD COLUMN fresh BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN unseen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN last_message_start BIGINT;
ALTER TABLE runs ADD COLUMN last_message_size BIGINT;
ALTER TABLE runs ADD COLUMN stop_pending BIGINT NOT NULL DEFAULT 0;
ALTER TABLE nodes ADD COLUMN accepted_instructions TEXT;
ALTER TABLE invites ADD COLUMN revoked BIGINT NOT NULL DEFAULT 0;
ALTER TABLE agents ADD COLUMN repository TEXT;
ALTER TABLE tasks ADD COLUMN labels TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD COLUMN depends_on TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD COLUMN waiting_for TEXT NOT NULL DEFAULT '';
ALTER TABLE tool_calls ADD COLUMN signature TEXT;
ALTER TABLE approvals ADD COLUMN warning TEXT;
ALTER TABLE approvals ADD COLUMN signature TEXT;
ALTER TABLE messages RENAME TO old_messages;
DROP TABLE original_requests;
DROP INDEX tasks_queued;

UPDATE principals SET number = n.number
FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY workspace ORDER BY id) AS number FROM principals) n
WHERE n.id = principals.id;
UPDATE channels SET number = n.number
FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY workspace ORDER BY id) AS number FROM channels) n
WHERE n.id = channels.id;
UPDATE runs SET task_id = s.task_id FROM task_steps s WHERE s.run_id = runs.id;
UPDATE runs SET answer_seq = m.seq, text = '' FROM old_messages m
WHERE m.run_id = runs.id AND m.truncated = 0 AND m.text = runs.text;
DROP INDEX task_steps_by_run;
)sql";

inline constexpr std::string_view kBeginUpgrade = R"sql(
INSERT INTO hub_facts (name, value) VALUES ('holds_old_pages', '');
INSERT INTO hub_facts (name, value) SELECT 'served_until', CAST(at AS VARCHAR)
FROM (SELECT MAX(at) AS at FROM events) latest WHERE at IS NOT NULL;
UPDATE workspaces SET indexed_seq = 0,
  queued_tasks = (SELECT COUNT(ready_at) FROM tasks WHERE workspace = workspaces.id);
INSERT INTO queue_lengths (agent_id, origin_id, runs)
SELECT agent_id, origin_id, COUNT(*) FROM runs WHERE finished_at IS NULL GROUP BY agent_id, origin_id;
INSERT INTO thread_agents (thread_id, agent_id)
SELECT DISTINCT thread_id, agent_id FROM runs r
WHERE NOT EXISTS (SELECT 1 FROM tool_calls WHERE run_id = r.id);
INSERT INTO thread_authors (thread_id, author_id, first_seq, messages, last_at)
SELECT thread_id, author_id, MIN(seq), COUNT(*), MAX(created_at) FROM old_messages
WHERE thread_id IN (SELECT thread_id FROM old_messages WHERE starts_thread = 0)
GROUP BY thread_id, author_id;

INSERT INTO marked_threads (thread_id)
SELECT DISTINCT r.thread_id FROM runs r JOIN nodes n ON n.id = r.node_id
WHERE r.status = 'completed' AND r.chain_member_ids <> n.owner_id;

-- This looks at the whole thread, and not only at what is quoted, which errs on the safe side.
UPDATE runs SET others_words = 1 WHERE finished_at IS NULL AND EXISTS (
  SELECT 1 FROM nodes own WHERE own.id = runs.node_id AND (
    runs.chain_member_ids <> own.owner_id
    OR EXISTS (SELECT 1 FROM marked_threads t WHERE t.thread_id = runs.thread_id)
    OR EXISTS (
      SELECT 1 FROM old_messages m JOIN principals p ON p.id = m.author_id
        LEFT JOIN agents a ON a.id = p.id LEFT JOIN nodes n ON n.id = a.node_id
      WHERE m.thread_id = runs.thread_id AND (m.forwarded_from IS NOT NULL
        OR (p.kind <> 'system' AND COALESCE(n.owner_id, p.id) <> own.owner_id)))));

-- A sign-in counts as a node's if a link of that node's could have made it. Ids begin with a time.
UPDATE credentials SET from_node_id = (
  SELECT i.node_id FROM invites i WHERE i.member_id = credentials.principal_id
  AND i.node_id IS NOT NULL AND i.expires_at > credentials.created_at
  AND SUBSTR(i.id, 8, 10) <= SUBSTR(credentials.id, 12, 10) ORDER BY i.id DESC LIMIT 1)
WHERE node_id IS NULL;

-- `stage` is an index into kStages. A slice covers the seqs, or the times, from `low` to `high`.
-- The latest edit comes first, so that it is the one that a task takes its text from.
CREATE TABLE upgrade_slices (
  stage BIGINT, place BIGINT, workspace BIGINT, low BIGINT, high BIGINT,
  PRIMARY KEY (stage, place, workspace, low)
);
INSERT INTO upgrade_slices
SELECT 0, 0, workspace, MIN(seq), MAX(seq) FROM old_messages GROUP BY workspace, seq / 2000
UNION ALL SELECT 1, 0, workspace, MIN(seq), MAX(seq) FROM events WHERE name <> 'message.created'
  GROUP BY workspace, seq / 2000
UNION ALL SELECT 2, 0, workspace, MIN(seq), MAX(seq) FROM runs GROUP BY workspace, seq / 2000
UNION ALL SELECT 3, 0, workspace, MIN(seq), MAX(seq) FROM runs GROUP BY workspace, seq / 2000
UNION ALL SELECT 4, -edited_at, workspace, seq, seq FROM old_messages WHERE edited_at IS NOT NULL
UNION ALL SELECT 5, 0, 0, MIN(created_at), MAX(created_at) FROM idempotency
  WHERE message_seq IS NULL GROUP BY created_at / 600000;

DROP INDEX messages_by_channel;
DROP INDEX messages_by_thread;
DROP INDEX messages_pinned;
)sql";

// $1 is the workspace, $2 and $3 the slice's seqs, $4 the workspace's first position and $5 the
// handle that mentions everyone. The blank is the database's function for joining words.
inline constexpr std::array<std::string_view, 6> kMoveMessages{
    R"sql(
INSERT INTO messages (position, id, channel, author, thread_id, starts_thread, was_first,
  posted_as, created_at, run_id, truncated, request_key, request_digest, mentions, mentioned_ids,
  artifact_ids, forwarded_from, edited_at, pinned, emojis, text)
SELECT $4 + m.seq, m.id, (SELECT number FROM channels WHERE id = m.channel_id),
  (SELECT number FROM principals WHERE id = m.author_id), m.thread_id, m.starts_thread,
  CASE WHEN e.frame LIKE '%"startsThread":false%' THEN 0 ELSE m.starts_thread END,
  m.posted_as, m.created_at, m.run_id, m.truncated, i.request_key, SUBSTR(i.request_digest, 1, 11),
  m.mentions,
  CASE WHEN m.mentions = '' THEN '' ELSE COALESCE((
    SELECT {}(p.id, ' ') FROM principals p WHERE p.workspace = $1 AND p.retired = 0
    AND p.joined_seq < COALESCE(m.updated_seq, m.seq)
    AND REPLACE(' ' || m.mentions || ' ', ' ' || p.name || ' ', '') <> ' ' || m.mentions || ' '),
    '') END,
  m.artifact_ids, m.forwarded_from, m.edited_at, m.pinned, m.emojis, m.text
FROM old_messages m LEFT JOIN events e ON e.workspace = $1 AND e.seq = m.seq
  LEFT JOIN idempotency i ON i.request_key = m.idempotency_key AND i.principal_id = m.author_id
    AND i.message_seq = m.seq
WHERE m.workspace = $1 AND m.seq BETWEEN $2 AND $3 ORDER BY m.seq)sql",
    R"sql(
INSERT INTO mentions (principal_id, position)
SELECT p.id, m.position FROM messages m CROSS JOIN principals p
WHERE m.position BETWEEN $4 + $2 AND $4 + $3 AND m.mentioned_ids <> '' AND p.workspace = $1
  AND m.mentioned_ids LIKE '%' || p.id || '%'
UNION ALL SELECT '', position FROM messages
WHERE position BETWEEN $4 + $2 AND $4 + $3 AND ' ' || mentions || ' ' LIKE '% ' || $5 || ' %')sql",
    R"sql(
INSERT INTO unread_mentions (principal_id, position, channel_id)
SELECT p.id, m.position, c.id FROM messages m CROSS JOIN channels c CROSS JOIN principals p
WHERE m.position BETWEEN $4 + $2 AND $4 + $3 AND m.mentions <> ''
  AND c.workspace = $1 AND c.number = m.channel
  AND p.workspace = $1 AND p.kind IN ('member', 'key') AND p.retired = 0
  AND p.number <> m.author
  AND (c.audience = '' OR c.audience LIKE '%' || p.id || '%')
  AND (m.mentioned_ids LIKE '%' || p.id || '%' OR ' ' || m.mentions || ' ' LIKE '% ' || $5 || ' %')
  AND m.position > $4 + COALESCE(
    (SELECT seq FROM read_marks WHERE principal_id = p.id AND channel_id = c.id), p.joined_seq))sql",
    R"sql(
DELETE FROM idempotency WHERE message_seq IS NOT NULL AND (request_key, principal_id) IN (
  SELECT idempotency_key, author_id FROM old_messages WHERE workspace = $1 AND seq BETWEEN $2 AND $3)
  AND message_seq BETWEEN $2 AND $3)sql",
    "DELETE FROM events WHERE workspace = $1 AND seq BETWEEN $2 AND $3 AND name = "
    "'message.created'",
    "DELETE FROM old_messages WHERE workspace = $1 AND seq BETWEEN $2 AND $3"};

inline constexpr std::string_view kEndUpgrade = R"sql(
DROP TABLE old_messages;
DROP TABLE upgrade_slices;
DELETE FROM idempotency WHERE result = '';
ALTER TABLE runs DROP COLUMN text;
ALTER TABLE idempotency DROP COLUMN message_seq
)sql";

}  // namespace spoke::hub
