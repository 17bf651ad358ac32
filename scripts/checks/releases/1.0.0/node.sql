PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE facts (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
INSERT INTO facts VALUES('join','spn_GJv4eXFxpYtDQ5nvvqr7XMuwmoQXjowaR1YxNKf_hxU');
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
INSERT INTO memberships VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','main','main','https://127.0.0.1:46459','Nkpbo47mHP5nNFRbHYpd44Ef_OidCur4wy0DnuekVLE',NULL,'spk___8-W1yWyCpzAPqtyHxIn6H8DUlUB8Lyby4WknhdNLc','member_01marvkg3v3pdpar3kbnewezf4','ada',0,'',1,'ITwi7XI06xERbh6I8xTHPLOgGbXIf-Ikts5WZb2exQ4');
CREATE TABLE agents (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  settings TEXT NOT NULL,
  mcp_token_digest TEXT UNIQUE,
  PRIMARY KEY (node_id, id)
);
INSERT INTO agents VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','agent_01marvkh4vb81sygw8x16722z0','shout','{"activity":"commands","archived":false,"command":["tr","a-z","A-Z"],"directory":"/","policy":{"grants":[{"level":"deny","member":"ci","memberId":"key_01marvkgyptmjxjx0gtb6nsvkd"}],"others":"read","owner":"write"},"provider":"command","variables":["PATH=/usr/bin:/bin"]}',NULL);
INSERT INTO agents VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','agent_01marvkhcr4xzrqep6fmhgfftk','careful','{"activity":"commands","archived":false,"command":["cat"],"directory":"/","policy":{"grants":[],"others":"ask","owner":"write"},"provider":"command","variables":["PATH=/usr/bin:/bin"]}',NULL);
INSERT INTO agents VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','agent_01marvkhg9c8xm3zt1p2bh1wd6','slow','{"activity":"commands","archived":false,"command":["sh","-c","printf finished; sleep 5; printf \" alone\""],"directory":"/","policy":{"grants":[],"others":"read","owner":"write"},"provider":"command","variables":["PATH=/usr/bin:/bin"]}',NULL);
INSERT INTO agents VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','agent_01marvkhmwde3db7saf5tk4wzb','broken','{"activity":"commands","archived":false,"command":["false"],"directory":"/","policy":{"grants":[],"others":"read","owner":"write"},"provider":"command","variables":["PATH=/usr/bin:/bin"]}',NULL);
INSERT INTO agents VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','agent_01marvkht7z58ez2qargmp0211','mirror','{"activity":"commands","archived":false,"command":["cat"],"directory":"/","policy":{"grants":[],"others":"read","owner":"write"},"provider":"tool","variables":["PATH=/usr/bin:/bin"]}',NULL);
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
INSERT INTO outbox VALUES(1,'node_01marvkg3vtzdzwpv46wqjqj5b',NULL,'there is no channel `nowhere`','{"method":"messages.send","params":{"artifactIds":[],"channel":"nowhere","idempotencyKey":"send_01marvkk3mjad9bmgg6e0e2yvb","text":"refused for good"}}');
INSERT INTO outbox VALUES(2,'node_01marvkg3vtzdzwpv46wqjqj5b',NULL,NULL,'{"method":"messages.send","params":{"artifactIds":[],"channel":"general","idempotencyKey":"send_01marvkm8hv0mfhhbvhwg5j3ej","text":"from the outbox"}}');
CREATE TABLE journal (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  run_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  origin_id TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  last_report TEXT,
  PRIMARY KEY (node_id, run_id)
);
INSERT INTO journal VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','run_01marvkjckvmn0c8b795qqzxtm','agent_01marvkh4vb81sygw8x16722z0','member_01marvkgka8f4yqzj7cwrh1mww',1798278072738,NULL);
INSERT INTO journal VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','run_01marvkjf4d94nbbe1018t9htg','agent_01marvkhmwde3db7saf5tk4wzb','member_01marvkgka8f4yqzj7cwrh1mww',1798278072817,NULL);
INSERT INTO journal VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','run_01marvkjhgtzyj0dt0k6yxnz4e','agent_01marvkht7z58ez2qargmp0211','member_01marvkgka8f4yqzj7cwrh1mww',1798278072895,NULL);
INSERT INTO journal VALUES('node_01marvkg3vtzdzwpv46wqjqj5b','run_01marvkkxfrzahehd2bmcdtc6x','agent_01marvkhg9c8xm3zt1p2bh1wd6','member_01marvkgka8f4yqzj7cwrh1mww',1798278074300,'{"events":[{"event":"assistant.delta","payload":{"delta":" alone","replace":false}},{"event":"exec.completed","payload":{"execId":"command","exitCode":0}}],"offset":2,"outcome":{"status":"completed"},"runId":"run_01marvkkxfrzahehd2bmcdtc6x"}');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('outbox',2);
CREATE INDEX journal_by_age ON journal (created_at);
COMMIT;
PRAGMA user_version = 1;
UPDATE journal SET created_at = unixepoch() * 1000;
