#include "node/state/schema.hpp"

#include <array>

#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

constexpr std::string_view kFirstSchema = R"sql(
CREATE TABLE facts (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);

-- A hub knows this machine as one node in each workspace that it has joined.
CREATE TABLE memberships (
  node_id TEXT PRIMARY KEY,
  label TEXT NOT NULL UNIQUE,
  workspace TEXT NOT NULL,
  url TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  tls_fingerprint TEXT,
  token TEXT NOT NULL,
  member_id TEXT NOT NULL,
  member TEXT NOT NULL,
  revoked BIGINT NOT NULL,
  other_urls TEXT NOT NULL DEFAULT '',
  preference BIGINT NOT NULL,
  accepted_instructions TEXT NOT NULL DEFAULT ''
);

CREATE TABLE agents (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  settings TEXT NOT NULL,
  mcp_token_digest TEXT UNIQUE,
  PRIMARY KEY (node_id, id)
);

CREATE TABLE thread_sessions (
  node_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  use TEXT NOT NULL,
  session TEXT NOT NULL,
  level TEXT NOT NULL,
  seen BIGINT NOT NULL,
  readers TEXT NOT NULL,
  PRIMARY KEY (node_id, agent_id, thread_id),
  FOREIGN KEY (node_id, agent_id) REFERENCES agents ON DELETE CASCADE
);

CREATE TABLE outbox (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  run_id TEXT,
  refusal TEXT,
  request TEXT NOT NULL
);

-- A row is written before its run is claimed, and a run that has a row is never started again.
CREATE TABLE journal (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  run_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  origin_id TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  last_report TEXT,
  PRIMARY KEY (node_id, run_id)
);
CREATE INDEX journal_by_age ON journal (created_at);
)sql";

// No foreign key: a row has to outlast its agent until the files are gone too.
constexpr std::string_view kCheckouts = R"sql(
CREATE TABLE checkouts (
  node_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  owed_run TEXT,
  used_at BIGINT NOT NULL,
  confined BIGINT NOT NULL DEFAULT 0,
  changed BIGINT NOT NULL DEFAULT 0,
  unsaved BIGINT NOT NULL DEFAULT 0,
  cache_bytes BIGINT,
  saved_bytes BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (node_id, agent_id, thread_id)
);
CREATE INDEX checkouts_owed ON checkouts (node_id, owed_run) WHERE owed_run IS NOT NULL;
)sql";

// With these, no frequent query reads more rows as the outbox, the journal or the checkouts grow.
constexpr std::string_view kIndexes = R"sql(
ALTER TABLE outbox ADD COLUMN conversation TEXT NOT NULL DEFAULT '';
CREATE INDEX outbox_queued ON outbox (node_id) WHERE refusal IS NULL;
CREATE INDEX outbox_by_conversation ON outbox (node_id, conversation) WHERE refusal IS NULL;
CREATE INDEX outbox_by_run ON outbox (run_id) WHERE run_id IS NOT NULL AND refusal IS NULL;
CREATE INDEX journal_by_origin ON journal (node_id, agent_id, origin_id, created_at);
CREATE INDEX journal_unreported ON journal (node_id, run_id) WHERE last_report IS NOT NULL;
CREATE INDEX checkouts_on_disk ON checkouts (used_at) WHERE cache_bytes IS NOT NULL;
)sql";

constexpr std::string_view kCorrections = R"sql(
ALTER TABLE thread_sessions ADD COLUMN corrections TEXT NOT NULL DEFAULT '[]';
)sql";

// A row is written before its request is sent, and has a run once the hub has answered.
constexpr std::string_view kWakeUps = R"sql(
CREATE TABLE wake_ups (
  number INTEGER PRIMARY KEY,
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  agent_id TEXT NOT NULL,
  session TEXT NOT NULL,
  idempotency_key TEXT NOT NULL,
  run_id TEXT,
  UNIQUE (node_id, idempotency_key)
);
)sql";

// node/trust says what these are for.
constexpr std::string_view kDevices = R"sql(
CREATE TABLE device_keys (
  node_id TEXT PRIMARY KEY REFERENCES memberships ON DELETE CASCADE,
  private_key TEXT NOT NULL,
  pairing_device_id TEXT,
  pairing_proof TEXT
);

CREATE TABLE devices (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  id TEXT NOT NULL,
  member_id TEXT NOT NULL,
  member TEXT NOT NULL,
  label TEXT NOT NULL,
  vouched_by TEXT,
  revoked BIGINT NOT NULL,
  own_vouch TEXT,
  PRIMARY KEY (node_id, id, member_id)
);

CREATE TABLE pairings (
  secret TEXT PRIMARY KEY,
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  uses BIGINT NOT NULL,
  used_by TEXT NOT NULL DEFAULT '',
  expires_at BIGINT NOT NULL
);

CREATE TABLE receipts (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  nonce TEXT NOT NULL,
  run_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  agent TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  PRIMARY KEY (node_id, nonce, run_id)
);

CREATE TABLE thread_approvals (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  agent_id TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  terms TEXT NOT NULL,
  asker TEXT NOT NULL,
  level TEXT NOT NULL,
  warning TEXT NOT NULL,
  PRIMARY KEY (node_id, agent_id, thread_id, asker, level, warning)
);
)sql";

constexpr std::string_view kBeacons = R"sql(
CREATE TABLE beacons (
  node_id TEXT PRIMARY KEY REFERENCES memberships ON DELETE CASCADE,
  server TEXT NOT NULL,
  secret TEXT NOT NULL
);
)sql";

constexpr std::string_view kCosts = R"sql(
ALTER TABLE journal ADD COLUMN cost_usd DOUBLE PRECISION;
)sql";

constexpr std::array kMigrations{kFirstSchema, kCheckouts, kIndexes, kCorrections,
                                 kWakeUps,     kDevices,   kBeacons, kCosts};

}  // namespace

Result<std::unique_ptr<sql::Database>> open_state(const Home& home) {
  SPOKE_CHECK(make_private_directory(home.root()));
  SPOKE_CHECK(make_private_file(home.database()));
  auto db = std::make_unique<sql::Database>(home.database());
  SPOKE_CHECK(db->migrate(kMigrations));
  return db;
}

std::string persistent_secret(sql::Database& db, const std::string& name) {
  db.run("INSERT INTO facts (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING", name,
         new_secret("spn"));
  return db.get<std::string>("SELECT value FROM facts WHERE name = $1", name);
}

std::uint16_t last_local_port(sql::Database& db) {
  return db.one<std::uint16_t>("SELECT value FROM facts WHERE name = 'port'").value_or(0);
}

void save_local_port(sql::Database& db, std::uint16_t port) {
  db.run("INSERT OR REPLACE INTO facts (name, value) VALUES ('port', $1)", port);
}

bool wants_desktop_notifications(sql::Database& db) {
  return db.one<std::string>("SELECT value FROM facts WHERE name = 'desktop'") != "off";
}

void save_desktop_notifications(sql::Database& db, bool wanted) {
  db.run("INSERT OR REPLACE INTO facts (name, value) VALUES ('desktop', $1)",
         std::string(wanted ? "on" : "off"));
}

}  // namespace spoke::node
