#include "hub/store/rows/threads.hpp"
#include "hub/store/rows/messages.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::hub {

namespace {

constexpr std::size_t kPreviewBytes = 200;

struct Participation {
  std::string name;
  std::int64_t messages = 0;
  TimePoint last_at;
};
BOOST_DESCRIBE_STRUCT(Participation, (), (name, messages, last_at))

}  // namespace

void count_reply(Tx& tx, const Message& first, const Message& reply) {
  const std::string insert =
      "INSERT INTO thread_authors (thread_id, author_id, first_seq, messages, last_at) "
      "VALUES ($1, $2, $3, 1, $4) ON CONFLICT (thread_id, author_id) DO ";
  tx.queue("UPDATE messages SET thread_id = $2 WHERE id = $1 AND thread_id IS NULL", first.id,
           first.thread_id);
  tx.queue(insert + "NOTHING", first.thread_id, first.author.id, first.seq, first.created_at);
  tx.queue(insert + "UPDATE SET messages = thread_authors.messages + 1, last_at = $4",
           reply.thread_id, reply.author.id, reply.seq, reply.created_at);
}

void discount_message(Tx& tx, const Message& message) {
  tx.queue("DELETE FROM thread_authors WHERE thread_id = $1 AND author_id = $2 AND messages = 1",
           message.thread_id, message.author.id);
  constexpr const char* kTheirOthers =
      "FROM messages WHERE thread_id = $1 AND author = (SELECT number FROM principals WHERE id = "
      "$2) ORDER BY position";
  tx.queue(fmt::format(R"sql(
    UPDATE thread_authors SET messages = messages - 1,
      first_seq = CASE WHEN first_seq = $4 THEN (SELECT position - $3 {0} LIMIT 1) ELSE first_seq END,
      last_at = CASE WHEN last_at = $5 THEN (SELECT created_at {0} DESC LIMIT 1) ELSE last_at END
    WHERE thread_id = $1 AND author_id = $2)sql",
                       kTheirOthers),
           message.thread_id, message.author.id, position_of(tx, 0), message.seq,
           message.created_at);
}

Thread summarise_thread(ReadTx& tx, const StoredMessage& first) {
  Thread thread{.id = first.thread_id,
                .channel_id = first.channel_id,
                .seq = first.thread_seq.value_or(first.seq),
                .preview = std::string(cut_text(first.text, kPreviewBytes)),
                .start_deleted = first.thread_seq.has_value()};
  auto authors = tx.all<Participation>(
      "SELECT p.name, t.messages, t.last_at FROM thread_authors t CROSS JOIN principals p "
      "WHERE t.thread_id = $1 AND p.id = t.author_id ORDER BY t.first_seq",
      first.thread_id);
  if (authors.empty()) authors.push_back({first.author.name, 1, first.created_at});
  for (const Participation& author : authors) {
    if (!contains(thread.participants, author.name)) thread.participants.push_back(author.name);
    thread.message_count += author.messages;
    thread.last_activity_at = std::max(thread.last_activity_at, author.last_at);
  }
  return thread;
}

void add_thread_agent(Tx& tx, const ThreadId& thread, const PrincipalId& agent) {
  tx.queue("INSERT INTO thread_agents (thread_id, agent_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
           thread, agent);
}

std::vector<PrincipalId> thread_agents(ReadTx& tx, const ThreadId& thread) {
  return tx.all<PrincipalId>("SELECT agent_id FROM thread_agents WHERE thread_id = $1", thread);
}

std::optional<Seq> last_message_of_others(ReadTx& tx, const ThreadId& thread, Seq request,
                                          const PrincipalId& owner) {
  return tx.get<std::optional<Seq>>(R"sql(
    SELECT MAX(m.position) - $2
    FROM (SELECT position, author, forwarded_from FROM messages WHERE id = $4 AND thread_id IS NULL
          UNION ALL SELECT * FROM (
            SELECT position, author, forwarded_from FROM messages
            WHERE thread_id = $3 AND position <= $2 + $5 ORDER BY position DESC LIMIT $7) latest) m
      CROSS JOIN principals p LEFT JOIN agents a ON a.id = p.id
      LEFT JOIN nodes n ON n.id = a.node_id
    WHERE p.workspace = $1 AND p.number = m.author AND (m.forwarded_from IS NOT NULL
      OR (p.kind <> 'system' AND COALESCE(n.owner_id, p.id) <> $6)))sql",
                                    tx.workspace, position_of(tx, 0), thread,
                                    message_that_began(thread), request, owner,
                                    kHistoryMessages + 1);
}

void mark_others_words(Tx& tx, const ThreadId& thread) {
  tx.queue("INSERT INTO marked_threads (thread_id) VALUES ($1) ON CONFLICT DO NOTHING", thread);
}

bool is_marked_with_others_words(ReadTx& tx, const ThreadId& thread) {
  return tx.one<int>("SELECT 1 FROM marked_threads WHERE thread_id = $1", thread).has_value();
}

void insert_grant(Tx& tx, const ThreadId& thread, const PrincipalId& agent,
                  const ThreadGrant& grant) {
  tx.run(
      "INSERT INTO thread_grants (thread_id, agent_id, member_id, level, from_isolated_run, "
      "warned) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
      thread, agent, grant.member, grant.level, grant.from_isolated_run, grant.warned);
}

std::vector<ThreadGrant> grants_in(ReadTx& tx, const ThreadId& thread, const PrincipalId& agent) {
  return tx.all<ThreadGrant>(
      "SELECT member_id AS member, level, from_isolated_run, warned FROM thread_grants "
      "WHERE thread_id = $1 AND agent_id = $2",
      thread, agent);
}

void erase_grants_of(Tx& tx, const PrincipalId& agent) {
  tx.run("DELETE FROM thread_grants WHERE agent_id = $1", agent);
}

void forget_thread(Tx& tx, const ThreadId& thread) {
  for (const char* table : {"thread_authors", "thread_agents", "marked_threads", "thread_grants"}) {
    tx.queue(fmt::format("DELETE FROM {} WHERE thread_id = $1", table), thread);
  }
}

}  // namespace spoke::hub
