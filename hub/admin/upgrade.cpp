#include "hub/admin/upgrade.hpp"

#include "hub/admin/upgrade_sql.hpp"
#include "hub/changes/copies.hpp"
#include "hub/changes/runs.hpp"
#include "hub/domain/handles.hpp"
#include "hub/store/rows/channels.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "hub/store/rows/search_index.hpp"
#include "hub/store/rows/texts.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/os/log.hpp"
#include "shared/sql/sqlite.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kFirstRelease = 1;
constexpr std::size_t kUpgrading = kSchemaVersion - 1;
constexpr Duration kProgressPeriod = std::chrono::seconds(2);

// Some rows of one kind that are still as release 1.0.0 stored them: see upgrade_sql.hpp.
struct Slice {
  std::size_t stage = 0;
  std::int64_t place = 0;
  WorkspaceId workspace = 0;
  std::int64_t low = 0;
  std::int64_t high = 0;
};
BOOST_DESCRIBE_STRUCT(Slice, (), (stage, place, workspace, low, high))

void move_messages(Tx& tx, const Slice& slice) {
  const char* const join = tx.dialect() == sql::Dialect::sqlite ? "GROUP_CONCAT" : "STRING_AGG";
  for (const std::string_view statement : kMoveMessages) {
    tx.queue(fmt::format(fmt::runtime(statement), join), slice.workspace, slice.low, slice.high,
             position_of(tx, 0), kEveryone);
  }
}

// The thing of which the log keeps only the latest such event.
std::optional<std::string> latest_of(const LoggedEvent& event) {
  if (event.name == "instructions.updated") return "instructions";
  if (event.name != "message.updated" && event.name != "channel.updated") return std::nullopt;
  return parse_own_json(event.frame)["payload"][event.name.substr(0, event.name.find('.'))]["id"];
}

void take_texts_out_of_events(Tx& tx, const Slice& slice) {
  for (const LoggedEvent& event :
       tx.all<LoggedEvent>("SELECT seq, name, frame FROM events WHERE workspace = $1 AND seq "
                           "BETWEEN $2 AND $3 ORDER BY seq",
                           slice.workspace, slice.low, slice.high)) {
    const auto thing = latest_of(event);
    const bool ends_channel = event.name == "channel.deleted";
    if (!thing && !ends_channel && !may_quote_text(event.name)) continue;
    Json frame = parse_own_json(without_texts(event.frame));
    if (ends_channel) frame["payload"]["channel"]["topic"] = "";
    if (thing) erase_latest_event(tx, *thing);
    tx.queue("UPDATE events SET frame = $3, latest_of = $4 WHERE workspace = $1 AND seq = $2",
             slice.workspace, event.seq, dump_json(frame), thing);
    if (thing && event.name == "channel.updated" && !channel_by_id(tx, {*thing}))
      erase_latest_event(tx, *thing);
  }
}

void for_each_run_in(Tx& tx, const Slice& slice, const std::function<void(StoredRun&)>& act) {
  for (auto run = next_run(tx, {}, slice.low - 1); run && run->seq <= slice.high;
       run = next_run(tx, {}, run->seq)) {
    act(*run);
  }
}

void move_answers(Tx& tx, const Slice& slice) {
  for_each_run_in(tx, slice, [&](StoredRun& run) {
    if (run.answer_seq) return;
    const std::string text =
        is_final(run.status) ? tx.get<std::string>("SELECT text FROM runs WHERE id = $1", run.id)
                             : fold_answer(tx, run.id, bound_of({Order::desc}));
    if (text.empty()) return;
    add_to_answer(tx, run, {text, true});
    save_answer_place(tx, run);
  });
}

// Release 1.0.0 kept the copies of a deleted request or answer. A request's task could be retried,
// and is then in use with a new post.
void erase_old_copies(Tx& tx, const Slice& slice) {
  const auto is_posted = [&](const Run& run) { return request_of(tx, run).has_value(); };
  for_each_run_in(tx, slice, [&](const StoredRun& run) {
    const bool lost_its_answer = run.status == RunStatus::completed && run.answer_bytes > 0 &&
                                 !run.answer_seq && !run.answer_content;
    if (lost_its_answer) erase_copies(tx, {.run_id = run.id});
    if (is_posted(run)) return;
    erase_request(tx, run);
    if (run.task_id && std::ranges::none_of(find_runs(tx, {.task = run.task_id}), is_posted))
      erase_task(tx, *run.task_id);
  });
}

void follow_edit(Tx& tx, const Slice& slice) {
  if (const auto message = message_by_seq(tx, slice.low)) update_copies(tx, *message, {});
}

struct OldKey {
  PrincipalId principal_id;
  RequestKey request;
  std::string result;
  TimePoint created_at;
};
BOOST_DESCRIBE_STRUCT(OldKey, (), (principal_id, request, result, created_at))

void take_texts_out_of_results(Tx& tx, const Slice& slice) {
  const std::string rows = "FROM idempotency WHERE created_at BETWEEN $1 AND $2";
  auto keys =
      tx.all<OldKey>("SELECT principal_id, request_key, request_digest, result, created_at " + rows,
                     slice.low, slice.high);
  tx.queue("DELETE " + rows, slice.low, slice.high);
  for (OldKey& old : keys) {
    old.request.digest.resize(kRequestDigestLength);
    if (!old.result.empty())
      remember(tx, old.principal_id, old.request, old.result, old.created_at);
  }
}

constexpr std::array kStages{move_messages, take_texts_out_of_events,
                             move_answers,  erase_old_copies,
                             follow_edit,   take_texts_out_of_results};

// Does the next slice or, if none is left, ends the upgrade and returns false.
bool upgrade_some(Batch& batch) {
  Tx tx(batch);
  const auto slice =
      tx.one<Slice>("SELECT * FROM upgrade_slices ORDER BY stage, place, workspace, low LIMIT 1");
  if (!slice) {
    batch.db.driver().migrate_to(kSchemaVersion, kEndUpgrade);
    return false;
  }
  tx.workspace = slice->workspace;
  kStages.at(slice->stage)(tx, *slice);
  tx.queue(
      "DELETE FROM upgrade_slices WHERE stage = $1 AND place = $2 AND workspace = $3 AND low = $4",
      slice->stage, slice->place, slice->workspace, slice->low);
  return true;
}

// The upgrade would break it. On SQLite, whoever holds the directory's lock knows that there is
// none.
Result<> check_no_hub_is_running(sql::Database& db, const Location& location, bool holds_lock) {
  const bool is_running =
      location.is_shared()
          ? db.one<int>(
                  "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                  "AND application_name = 'spoke-hub doorbell'")
                .has_value()
          : !holds_lock && !FileLock::try_take(location.directory / "hub.lock").value_or(nullptr);
  if (!is_running) return {};
  return fail(Errc::conflict,
              "a hub of release 1.0.0 is running on this data, which has to be upgraded first",
              "stop that hub, and start the new one");
}

// Each pass is a transaction that looks afresh at what is to do, so several hubs can start at once.
Result<> bring_up_to_date(sql::Database& db, const Location& location, const Limits& limits,
                          bool holds_lock) {
  sql::Driver& driver = db.driver();
  const std::string schema =
      schema_sql(db.dialect()) + std::string(search_index_schema(db.dialect()));
  std::int64_t slices = 0;
  for (TimePoint told; driver.schema_version() != kSchemaVersion;) {
    Batch batch(db, limits);
    SPOKE_TRY(version, db.schema_version(kSchemaVersion));
    if (version == 0) {
      driver.migrate_to(kSchemaVersion, schema);
    } else if (version == kFirstRelease) {
      SPOKE_CHECK(check_no_hub_is_running(db, location, holds_lock));
      log::info(
          "upgrading the data of release 1.0.0; if this is stopped, the next start goes on with "
          "it");
      driver.migrate_to(kUpgrading, fmt::format("{}{}{}", kReshapeTables, schema, kBeginUpgrade));
    } else if (version == kUpgrading) {
      if (current_time() - told > kProgressPeriod) {
        const auto left = db.get<std::int64_t>("SELECT COUNT(*) FROM upgrade_slices") + 1;
        slices = std::max(slices, left);
        log::info("upgrading: {}% done", 100 * (slices - left) / slices);
        told = current_time();
      }
      if (!upgrade_some(batch)) log::info("upgrading: 100% done");
    } else if (version != kSchemaVersion) {
      return fail(Errc::conflict,
                  driver.name() + " was written by a build of Spoke that was never released");
    }
    batch.commit();
  }
  return {};
}

// Release 1.0.0 left deleted text in the unused parts of pages. If the file is in use, the next
// start tries again.
void zero_old_pages(sql::Database& db) {
  const std::string fact = "FROM hub_facts WHERE name = 'holds_old_pages'";
  if (db.one<int>("SELECT 1 " + fact) && sql::zero_unused_space(db)) db.run("DELETE " + fact);
}

}  // namespace

Result<std::unique_ptr<sql::Database>> open_database(const Location& location, const Limits& limits,
                                                     bool holds_lock) {
  if (location.is_shared()) SPOKE_CHECK(sql::without_password(location.postgres.url));
  if (!location.is_shared()) SPOKE_CHECK(prepare_data_directory(location.directory));
  auto db = connect(location);
  SPOKE_CHECK(bring_up_to_date(*db, location, limits, holds_lock));
  if (!location.is_shared()) zero_old_pages(*db);
  return db;
}

}  // namespace spoke::hub
