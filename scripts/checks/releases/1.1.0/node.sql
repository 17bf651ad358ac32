PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE facts (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
INSERT INTO facts VALUES('join','spn_xlAXQnO88dKwydIIsIcdUSvmdvDi4pStHwVM2AJNvBc');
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
INSERT INTO memberships VALUES('node_01mb808kds389wr6q1cjyq0nf1','main','main','https://127.0.0.1:36013','3kOeXr_cy7-FkwVffF824mO5vIOReG0fFmZVdK2utGg',NULL,'spk_uV7a22oA_EcETKeX0TAvNigsd_lWZxCC3BQVT6bcwAs','member_01mb808kdsn6ae6z04np0vvs4m','ada',0,'',1,'ITwi7XI06xERbh6I8xTHPLOgGbXIf-Ikts5WZb2exQ4');
CREATE TABLE agents (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  settings TEXT NOT NULL,
  mcp_token_digest TEXT UNIQUE,
  PRIMARY KEY (node_id, id)
);
INSERT INTO agents VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808m6p81xpe61cxw7bz012','shout','{"provider":"command","command":["tr","a-z","A-Z"],"directory":"/","variables":["PATH=/usr/bin:/bin"],"policy":{"owner":"write","others":"read","grants":[{"memberId":"key_01mb808m3j45z03enhyc57ajw9","member":"ci","level":"deny"},{"memberId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","member":"hook","level":"read"}]},"activity":"commands","archived":false,"isolation":{"expose":[],"allowHosts":[],"env":[]},"namedAt":"2027-01-01T06:46:13.496Z"}',NULL);
INSERT INTO agents VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808mbw13730c970ykb1jwf','careful','{"provider":"command","command":["cat"],"directory":"/","variables":["PATH=/usr/bin:/bin"],"policy":{"owner":"write","others":"ask","grants":[]},"activity":"commands","archived":false,"isolation":{"expose":[],"allowHosts":[],"env":[]},"namedAt":"2027-01-01T06:46:13.664Z"}',NULL);
INSERT INTO agents VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808mfsv68360av2hrafggt','slow','{"provider":"command","command":["sh","-c","printf finished; sleep 5; printf \" alone\""],"directory":"/","variables":["PATH=/usr/bin:/bin"],"policy":{"owner":"write","others":"read","grants":[]},"activity":"commands","archived":false,"isolation":{"expose":[],"allowHosts":[],"env":[]},"namedAt":"2027-01-01T06:46:13.787Z"}',NULL);
INSERT INTO agents VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808mj6t1qcjgvpgk5nccqh','broken','{"provider":"command","command":["false"],"directory":"/","variables":["PATH=/usr/bin:/bin"],"policy":{"owner":"write","others":"read","grants":[]},"activity":"commands","archived":false,"isolation":{"expose":[],"allowHosts":[],"env":[]},"namedAt":"2027-01-01T06:46:13.863Z"}',NULL);
INSERT INTO agents VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808mkvq2y48xg8bpwrnq56','mirror','{"provider":"tool","command":["cat"],"directory":"/","variables":["PATH=/usr/bin:/bin"],"policy":{"owner":"write","others":"read","grants":[]},"activity":"commands","archived":false,"isolation":{"expose":[],"allowHosts":[],"env":[]},"namedAt":"2027-01-01T06:46:13.916Z"}',NULL);
INSERT INTO agents VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808pefbz14r23bpz9tpm83','fixer','{"provider":"command","command":["sh","-c","echo More. >>README"],"directory":"/","variables":["PATH=/usr/bin:/bin"],"policy":{"owner":"write","others":"write","grants":[]},"activity":"commands","archived":false,"isolation":{"isolate":"others","expose":[],"allowHosts":[],"env":[]},"namedAt":"2027-01-01T06:46:15.793Z"}',NULL);
CREATE TABLE thread_sessions (
  node_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  use TEXT NOT NULL,
  session TEXT NOT NULL,
  level TEXT NOT NULL,
  seen BIGINT NOT NULL,
  readers TEXT NOT NULL, corrections TEXT NOT NULL DEFAULT '[]',
  PRIMARY KEY (node_id, agent_id, thread_id),
  FOREIGN KEY (node_id, agent_id) REFERENCES agents ON DELETE CASCADE
);
CREATE TABLE outbox (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  run_id TEXT,
  refusal TEXT,
  request TEXT NOT NULL
, conversation TEXT NOT NULL DEFAULT '');
INSERT INTO outbox VALUES(1,'node_01mb808kds389wr6q1cjyq0nf1',NULL,'there is no channel `nowhere`','{"method":"messages.send","params":{"channel":"nowhere","text":"refused for good","idempotencyKey":"send_01mb808rhjvsjd5taajnka58ch","artifactIds":[],"signature":"BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJtZXNzYWdlIiwiYXQiOiIyMDI3LTAxLTAxVDA2OjUxOjE3LjkzOFoiLCJub25jZSI6Im1tTkVRZlgyRG1FdEJvS2FFemxNMEYiLCJ0ZXh0IjoiTWlzMVp0Q2dnZGhhd04wT1JMcy1wYTRWYk9JbTduaHdEdUJ2Z3NoVDFCMCIsImNoYW5uZWwiOiJub3doZXJlIiwiZmlsZXMiOltdLCJsaXZlIjpmYWxzZSwiY2hhaW4iOltdLCJmcm9tSXNvbGF0ZWRSdW4iOmZhbHNlfQ.MEQCIGqJjD7P48pUqeu9njpkzkX-9G6O23jmz69iYJGwrtHDAiBpMooLBSWuASSoV5Vdt6x-OMttlv8eLC0fkQcSthL2SQ"}}','#nowhere');
INSERT INTO outbox VALUES(2,'node_01mb808kds389wr6q1cjyq0nf1',NULL,NULL,'{"method":"messages.send","params":{"channel":"general","text":"from the outbox","idempotencyKey":"send_01mb808s6wvd0m6ywbx3a9mtkc","artifactIds":[],"signature":"BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJtZXNzYWdlIiwiYXQiOiIyMDI3LTAxLTAxVDA2OjUxOjE4LjYyMFoiLCJub25jZSI6Ikd0NmxJb3lYaDV3aGZOLVpON3poaXUiLCJ0ZXh0IjoicGdFWWl6NDlsOThXcEhTRzNQUmcwUVBFWFRDLVNvYnZ1Skx5YWp3Y0ZxUSIsImNoYW5uZWwiOiJnZW5lcmFsIiwiZmlsZXMiOltdLCJsaXZlIjpmYWxzZSwiY2hhaW4iOltdLCJmcm9tSXNvbGF0ZWRSdW4iOmZhbHNlfQ.MEYCIQDGyHrPVZksqIx2x_VxM6Br2K2KbAH-32kvFBHJ8S7s4QIhAMio55Yuz4UzQLaWudggvXxgymi3LyxNo23WHFMINY4Y"}}','#general');
CREATE TABLE journal (
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  run_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  origin_id TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  last_report TEXT, cost_usd DOUBLE PRECISION,
  PRIMARY KEY (node_id, run_id)
);
INSERT INTO journal VALUES('node_01mb808kds389wr6q1cjyq0nf1','run_01mb808ntp9amjbmza8jmdwnmd','agent_01mb808m6p81xpe61cxw7bz012','member_01mb808kp0stbtqpehe9qc7nkt',1798786275163,NULL,NULL);
INSERT INTO journal VALUES('node_01mb808kds389wr6q1cjyq0nf1','run_01mb808nwt98abkf98d4scmsf6','agent_01mb808mj6t1qcjgvpgk5nccqh','member_01mb808kp0stbtqpehe9qc7nkt',1798786275230,NULL,NULL);
INSERT INTO journal VALUES('node_01mb808kds389wr6q1cjyq0nf1','run_01mb808p19zd17tn6pb5f7rvaz','agent_01mb808mkvq2y48xg8bpwrnq56','member_01mb808kp0stbtqpehe9qc7nkt',1798786275372,NULL,NULL);
INSERT INTO journal VALUES('node_01mb808kds389wr6q1cjyq0nf1','run_01mb808pxbah5b12gf9aefnd17','agent_01mb808pefbz14r23bpz9tpm83','member_01mb808kp0stbtqpehe9qc7nkt',1798786276270,NULL,NULL);
INSERT INTO journal VALUES('node_01mb808kds389wr6q1cjyq0nf1','run_01mb808qme0zw1k0ky9sjd117k','agent_01mb808m6p81xpe61cxw7bz012','triggers of member_01mb808kdsn6ae6z04np0vvs4m',1798786277009,NULL,NULL);
INSERT INTO journal VALUES('node_01mb808kds389wr6q1cjyq0nf1','run_01mb808s0rhexssrd25xj6dhx1','agent_01mb808mfsv68360av2hrafggt','member_01mb808kp0stbtqpehe9qc7nkt',1798786278446,'{"runId":"run_01mb808s0rhexssrd25xj6dhx1","offset":2,"events":[{"event":"assistant.delta","payload":{"delta":" alone","replace":false}},{"event":"exec.completed","payload":{"execId":"command","exitCode":0}}],"outcome":{"status":"completed","signature":"BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJyZXBseSIsImF0IjoiMjAyNy0wMS0wMVQwNjo1MToyMy40NjlaIiwibm9uY2UiOiJMUGhkdlJFT1RYQ2JNV2hQRzFEY3JfIiwidGV4dCI6InoyUlcxLXJoV3FGRmVBU2pCa0JiTHdiQ3M0aVZVLW9HZGhPUVhzQnFSOEEiLCJ0aHJlYWRJZCI6InRocmVhZF8wMW1iODA4czByNGJwNWF2a3F4NzFqNXo2cyIsImZpbGVzIjpbXSwibGl2ZSI6ZmFsc2UsImF1dGhvciI6ImFnZW50XzAxbWI4MDhtZnN2NjgzNjBhdjJocmFmZ2d0IiwiY2hhaW4iOlsiIl0sImZyb21Jc29sYXRlZFJ1biI6ZmFsc2V9.MEUCIQCg5yO3Hdu2x1RJ7gK5Tesd_hC4tOafE-jzQqKg5hmYqgIgSjHorUk1eus4lSCM6B3RatFLmJFIngDxCX8avblSMas"}}',NULL);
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
INSERT INTO checkouts VALUES('node_01mb808kds389wr6q1cjyq0nf1','agent_01mb808pefbz14r23bpz9tpm83','thread_01mb808pxb9jrz2jgyffxdx8wm',NULL,1798786276890,1,0,0,NULL,0);
CREATE TABLE wake_ups (
  number INTEGER PRIMARY KEY,
  node_id TEXT NOT NULL REFERENCES memberships ON DELETE CASCADE,
  agent_id TEXT NOT NULL,
  session TEXT NOT NULL,
  idempotency_key TEXT NOT NULL,
  run_id TEXT,
  UNIQUE (node_id, idempotency_key)
);
CREATE TABLE device_keys (
  node_id TEXT PRIMARY KEY REFERENCES memberships ON DELETE CASCADE,
  private_key TEXT NOT NULL,
  pairing_device_id TEXT,
  pairing_proof TEXT
);
INSERT INTO device_keys VALUES('node_01mb808kds389wr6q1cjyq0nf1',replace('-----BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgmR1Y1MxRfnhzJZh2\nxNsWgI0+oEgDVkSW+BMptVEAWl2hRANCAASV6UwipMRqc3YKT6eD/YLea4/S9zbu\nTo/j8t4T/KpJ53f9noACSgjH7cMVlQUTF6+0C2dQGjyGyPLWiDegH9gE\n-----END PRIVATE KEY-----\n','\n',char(10)),NULL,NULL);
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
CREATE TABLE beacons (
  node_id TEXT PRIMARY KEY REFERENCES memberships ON DELETE CASCADE,
  server TEXT NOT NULL,
  secret TEXT NOT NULL
);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('outbox',2);
CREATE INDEX journal_by_age ON journal (created_at);
CREATE INDEX checkouts_owed ON checkouts (node_id, owed_run) WHERE owed_run IS NOT NULL;
CREATE INDEX outbox_queued ON outbox (node_id) WHERE refusal IS NULL;
CREATE INDEX outbox_by_conversation ON outbox (node_id, conversation) WHERE refusal IS NULL;
CREATE INDEX outbox_by_run ON outbox (run_id) WHERE run_id IS NOT NULL AND refusal IS NULL;
CREATE INDEX journal_by_origin ON journal (node_id, agent_id, origin_id, created_at);
CREATE INDEX journal_unreported ON journal (node_id, run_id) WHERE last_report IS NOT NULL;
CREATE INDEX checkouts_on_disk ON checkouts (used_at) WHERE cache_bytes IS NOT NULL;
COMMIT;
PRAGMA user_version = 8;
UPDATE journal SET created_at = unixepoch() * 1000;
