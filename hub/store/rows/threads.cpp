#include "hub/store/rows/threads.hpp"

namespace spoke::hub {

std::optional<Seq> last_message_of_others(Tx& tx, const ThreadId& thread, Seq request,
                                          const PrincipalId& owner) {
  return tx.db.get<std::optional<Seq>>(R"sql(
    SELECT MAX(m.seq)
    FROM (SELECT seq, author_id, forwarded_from FROM messages
          WHERE thread_id = $1 AND seq <= $2 ORDER BY seq DESC LIMIT $4) m
      CROSS JOIN principals p LEFT JOIN agents a ON a.id = p.id
      LEFT JOIN nodes n ON n.id = a.node_id
    WHERE p.id = m.author_id AND (m.forwarded_from IS NOT NULL
      OR (p.kind <> 'system' AND COALESCE(n.owner_id, p.id) <> $3)))sql",
                                       thread, request, owner, kHistoryMessages + 1);
}

void mark_thread(Tx& tx, const ThreadId& thread) {
  tx.db.queue("INSERT INTO marked_threads (thread_id) VALUES ($1) ON CONFLICT DO NOTHING", thread);
}

bool is_marked(Tx& tx, const ThreadId& thread) {
  return tx.db.one<int>("SELECT 1 FROM marked_threads WHERE thread_id = $1", thread).has_value();
}

void insert_grant(Tx& tx, const ThreadId& thread, const PrincipalId& agent,
                  const ThreadGrant& grant) {
  tx.db.run(
      "INSERT INTO thread_grants (thread_id, agent_id, member_id, level, from_isolated_run, "
      "warned) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
      thread, agent, grant.member, grant.level, grant.from_isolated_run, grant.warned);
}

std::vector<ThreadGrant> grants_in(Tx& tx, const ThreadId& thread, const PrincipalId& agent) {
  return tx.db.all<ThreadGrant>(
      "SELECT member_id, level, from_isolated_run, warned FROM thread_grants "
      "WHERE thread_id = $1 AND agent_id = $2",
      thread, agent);
}

void erase_grants_of(Tx& tx, const PrincipalId& agent) {
  tx.db.run("DELETE FROM thread_grants WHERE agent_id = $1", agent);
}

void erase_mark_and_grants(Tx& tx, const ThreadId& thread) {
  tx.db.queue("DELETE FROM marked_threads WHERE thread_id = $1", thread);
  tx.db.queue("DELETE FROM thread_grants WHERE thread_id = $1", thread);
}

}  // namespace spoke::hub
