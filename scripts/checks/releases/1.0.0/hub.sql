PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE hub_facts (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL,
  expires_at BIGINT
);
INSERT INTO hub_facts VALUES('private_key',replace('-----BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgzm0NFQGk1a59Tg4s\nQ18EEEML+pytOAc3cY2DDqidBdihRANCAATcNFEmpHIO4kleJJSxWU/P3COnQ4Er\nymJe4hoXORXVOisPiR3mHqP+xK/vkPDbFsQBWTZbheYHYVaCZ18LJMqq\n-----END PRIVATE KEY-----\n','\n',char(10)),NULL);
INSERT INTO hub_facts VALUES('public_key','MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE3DRRJqRyDuJJXiSUsVlPz9wjp0OBK8piXuIaFzkV1TorD4kd5h6j_sSv75Dw2xbEAVk2W4XmB2FWgmdfCyTKqg',NULL);
INSERT INTO hub_facts VALUES('certificate',replace('-----BEGIN CERTIFICATE-----\nMIIBTTCB9KADAgECAggY9MRgf7v2DzAKBggqhkjOPQQDAjAUMRIwEAYDVQQDDAlT\ncG9rZSBodWIwHhcNMjYxMjI1MDk0MTA5WhcNNDYxMjI2MDYwNTA5WjAUMRIwEAYD\nVQQDDAlTcG9rZSBodWIwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAATcNFEmpHIO\n4kleJJSxWU/P3COnQ4ErymJe4hoXORXVOisPiR3mHqP+xK/vkPDbFsQBWTZbheYH\nYVaCZ18LJMqqozAwLjAsBgNVHREEJTAjgglsb2NhbGhvc3SHBH8AAAGHEAAAAAAA\nAAAAAAAAAAAAAAEwCgYIKoZIzj0EAwIDSAAwRQIhAMx28mfJcnwUgNCQKPFZ9mUD\niPPJr8iwEuoPkXoivXcfAiBWMRbRXaXDsosW6EwyuA/eeGXjPVE0/htCCEw2kf5m\n2w==\n-----END CERTIFICATE-----\n','\n',char(10)),NULL);
INSERT INTO hub_facts VALUES('url','https://127.0.0.1:46459',NULL);
CREATE TABLE workspaces (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  epoch TEXT NOT NULL,
  last_seq BIGINT NOT NULL DEFAULT 0,
  pruned_seq BIGINT NOT NULL DEFAULT 0,
  indexed_seq BIGINT NOT NULL DEFAULT 0
);
INSERT INTO workspaces VALUES(1,'main','epoch_01marvkfp2g7vvqcbenvzk5196',71,0,70);
INSERT INTO workspaces VALUES(2,'other','epoch_01marvkgwkz89sj5xbzwfwgmsw',3,0,3);
CREATE TABLE instructions (
  workspace BIGINT PRIMARY KEY REFERENCES workspaces,
  text TEXT NOT NULL
);
INSERT INTO instructions VALUES(1,'Be brief.');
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
INSERT INTO principals VALUES('system_01marvkfp27j4xr36xh9mvtvmc',1,'system','spoke','viewer',0,1798278069954,0,0,0);
INSERT INTO principals VALUES('member_01marvkg3v3pdpar3kbnewezf4',1,'member','ada','admin',0,1798278070395,1,27,27);
INSERT INTO principals VALUES('member_01marvkgka8f4yqzj7cwrh1mww',1,'member','ben','member',0,1798278070890,3,3,3);
INSERT INTO principals VALUES('member_01marvkgq2qzbs6n59zcmv87gr',1,'member','gone','member',1,1798278071010,4,4,4);
INSERT INTO principals VALUES('member_01marvkgth99c5cmake3frj0ez',1,'member','vi','viewer',0,1798278071121,5,5,5);
INSERT INTO principals VALUES('system_01marvkgwk88hm770kt820k7p2',2,'system','spoke','viewer',0,1798278071187,0,0,0);
INSERT INTO principals VALUES('member_01marvkgy31dcd9mp98mkar2g3',2,'member','oz','admin',0,1798278071235,1,1,1);
INSERT INTO principals VALUES('key_01marvkgyptmjxjx0gtb6nsvkd',1,'key','ci','member',0,1798278071254,6,6,6);
INSERT INTO principals VALUES('agent_01marvkh4vb81sygw8x16722z0',1,'agent','shout','member',0,1798278071451,7,7,7);
INSERT INTO principals VALUES('agent_01marvkhcr4xzrqep6fmhgfftk',1,'agent','careful','member',0,1798278071704,8,8,8);
INSERT INTO principals VALUES('agent_01marvkhg9c8xm3zt1p2bh1wd6',1,'agent','slow','member',0,1798278071817,9,9,9);
INSERT INTO principals VALUES('agent_01marvkhmwde3db7saf5tk4wzb',1,'agent','broken','member',0,1798278071964,10,10,10);
INSERT INTO principals VALUES('agent_01marvkht7z58ez2qargmp0211',1,'agent','mirror','member',0,1798278072135,11,11,11);
CREATE TABLE nodes (
  id TEXT PRIMARY KEY,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  owner_id TEXT NOT NULL REFERENCES principals,
  name TEXT NOT NULL,
  revoked BIGINT NOT NULL DEFAULT 0,
  connection_id TEXT,
  last_seen_at BIGINT NOT NULL
);
INSERT INTO nodes VALUES('node_01marvkg3vtzdzwpv46wqjqj5b',1,'member_01marvkg3v3pdpar3kbnewezf4','laptop',0,NULL,1798278074463);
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
INSERT INTO agents VALUES('agent_01marvkh4vb81sygw8x16722z0',1,'node_01marvkg3vtzdzwpv46wqjqj5b','command','Says it louder','active',NULL,0,0);
INSERT INTO agents VALUES('agent_01marvkhcr4xzrqep6fmhgfftk',1,'node_01marvkg3vtzdzwpv46wqjqj5b','command','','active',NULL,0,0);
INSERT INTO agents VALUES('agent_01marvkhg9c8xm3zt1p2bh1wd6',1,'node_01marvkg3vtzdzwpv46wqjqj5b','command','','active',NULL,0,0);
INSERT INTO agents VALUES('agent_01marvkhmwde3db7saf5tk4wzb',1,'node_01marvkg3vtzdzwpv46wqjqj5b','command','','active',NULL,0,0);
INSERT INTO agents VALUES('agent_01marvkht7z58ez2qargmp0211',1,'node_01marvkg3vtzdzwpv46wqjqj5b','tool','','active',NULL,0,0);
CREATE TABLE credentials (
  id TEXT PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE,
  workspace BIGINT NOT NULL REFERENCES workspaces,
  principal_id TEXT NOT NULL REFERENCES principals,
  node_id TEXT REFERENCES nodes,
  redemption TEXT UNIQUE,
  created_at BIGINT NOT NULL
);
INSERT INTO credentials VALUES('credential_01marvkg3vr587ehr5vkd5ghyq','323h4e1IyQokU4vA_Tdb27tOMHidtEpaAmVFtF0GmZY',1,'member_01marvkg3v3pdpar3kbnewezf4','node_01marvkg3vtzdzwpv46wqjqj5b','fDo-zk2pOkq5Z9CiLWKMflN74dYmlHZiAOtxSWm8QYw',1798278070395);
INSERT INTO credentials VALUES('credential_01marvkgfbqr772gnqab6kvtth','L6lUdZkVSWjH290kOpaSZqtLGWAKXAhzSBNHCmB-nss',1,'member_01marvkg3v3pdpar3kbnewezf4',NULL,NULL,1798278070763);
INSERT INTO credentials VALUES('credential_01marvkgka15xv107dry0dfkfc','F19If9yLMK2tDQfCkwPGgGCMJmfzP5yx9S46hHvQ5Pw',1,'member_01marvkgka8f4yqzj7cwrh1mww',NULL,NULL,1798278070890);
INSERT INTO credentials VALUES('credential_01marvkgth9evfwejztby0a0mr','dqPt5DvtbwXCxA1PRJtXfR0SHSoBWNXaER2mPE7V_g0',1,'member_01marvkgth99c5cmake3frj0ez',NULL,NULL,1798278071121);
INSERT INTO credentials VALUES('credential_01marvkgy3y1h8t8r0vkxhp73e','OD3UCd-E9fzozgPZkWxySIr4IBGu2sQm226d3qDpln8',2,'member_01marvkgy31dcd9mp98mkar2g3',NULL,NULL,1798278071235);
INSERT INTO credentials VALUES('credential_01marvkgypb7yedkvchbx5s0h4','3XjiICrlSAUIqvVPLLd2k83M5HB6JMM4SWdxEHijGpo',1,'key_01marvkgyptmjxjx0gtb6nsvkd',NULL,NULL,1798278071254);
CREATE TABLE api_keys (
  id TEXT PRIMARY KEY REFERENCES principals,
  creator_id TEXT NOT NULL REFERENCES principals
);
INSERT INTO api_keys VALUES('key_01marvkgyptmjxjx0gtb6nsvkd','member_01marvkg3v3pdpar3kbnewezf4');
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
INSERT INTO invites VALUES('invite_01marvkfxs6n8mrd1aggz5c9a1','c6fxAPOcPh3uAY6VUo2oH-uNAvgXeVA2okiAlZtqjS8',1,'admin',NULL,NULL,NULL,0,1798882870201);
INSERT INTO invites VALUES('invite_01marvkgdeygjypghj1d3mh292','hlXKxM0H5Yn27Zz5eMCDO4o5oYRqyjxxkTzq3Bae-Rw',1,'member','member_01marvkg3v3pdpar3kbnewezf4',NULL,NULL,0,1798882870702);
INSERT INTO invites VALUES('invite_01marvkghqz4fap8m5fc13d84b','Gbiwqa4VrnW0mDoyIwY2UiYDOTXz2WJReLzpNB42Qew',1,'member',NULL,NULL,NULL,0,1798882870839);
INSERT INTO invites VALUES('invite_01marvkgnq5z4yg2gyjawewtdk','Zuq0nmwoakFT05uB0Nmw1mPgLkgurv9aeKiMH5Q25X0',1,'member',NULL,NULL,NULL,0,1798882870967);
INSERT INTO invites VALUES('invite_01marvkgry5spce07z88y21mh6','JtpTyUZBnXRd4_35sRllZ5o5tcs8PPLb2w_tmKUN3wE',1,'viewer',NULL,NULL,NULL,0,1798882871070);
INSERT INTO invites VALUES('invite_01marvkgwkyk43ab1ata2vtb5q','lyZjY6L-MWDHLx9bOhE3HDqWJofD5tB7_aoOW_N2Lx4',2,'admin',NULL,NULL,NULL,0,1798882871187);
INSERT INTO invites VALUES('invite_01marvkh0p7qne4b6ddb4rpfvd','P1L8HgpXVe-1NTvbKEEqFr7ybKdlzuP5tfSK74KdiOo',1,'viewer',NULL,NULL,NULL,1,1798882871318);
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
INSERT INTO channels VALUES('channel_01marvkfp2w5m46j8np8c2m2x1',1,'channel','general','','',1798278069954,0,0,'');
INSERT INTO channels VALUES('channel_01marvkgwk5se9t1t19kg7pk5k',2,'channel','general','','',1798278071187,0,0,'');
INSERT INTO channels VALUES('dm_6acc7qdbnrcn0jbgxejtylhoyx9udpuf',1,'dm','ada+ben','member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww',1798278072480,0,0,'');
INSERT INTO channels VALUES('channel_01marvkj93zm6qfvz5xqmrt9vp',1,'channel','old','','',1798278072611,1,0,'Done with');
INSERT INTO channels VALUES('dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv',1,'dm','ben+broken','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4',1798278072804,0,0,'');
INSERT INTO channels VALUES('dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an',1,'dm','ben+mirror','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4',1798278072880,0,0,'');
INSERT INTO channels VALUES('dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3',1,'dm','ben+careful','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4',1798278073050,0,0,'');
INSERT INTO channels VALUES('dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu',1,'dm','ben+slow','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4',1798278074287,0,0,'');
CREATE TABLE channel_members (
  principal_id TEXT NOT NULL REFERENCES principals,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  PRIMARY KEY (principal_id, channel_id)
);
INSERT INTO channel_members VALUES('member_01marvkgka8f4yqzj7cwrh1mww','channel_01marvkj93zm6qfvz5xqmrt9vp');
CREATE TABLE read_marks (
  principal_id TEXT NOT NULL REFERENCES principals,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  seq BIGINT NOT NULL,
  PRIMARY KEY (principal_id, channel_id)
);
INSERT INTO read_marks VALUES('member_01marvkgka8f4yqzj7cwrh1mww','channel_01marvkfp2w5m46j8np8c2m2x1',15);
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
INSERT INTO messages VALUES(1,14,'msg_01marvkhzwa12n0vjjsvm8t6kg','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvkhzwgdq2zjed2r9p3b6w',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072316,NULL,0,'first','vi','',NULL,NULL,0,'',NULL,'Grüße, 世界 🙂 my_var @vi');
INSERT INTO messages VALUES(1,15,'msg_01marvkj0nrrftkvnrcft6at3t','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvkj0ntrkxxcemy93bgzn9',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072341,NULL,0,'second','','',NULL,1798278072428,1,'👍',19,'mended');
INSERT INTO messages VALUES(1,16,'msg_01marvkj2skyh1dbn6sctwad55','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvkhzwgdq2zjed2r9p3b6w',0,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072409,NULL,0,NULL,'','artifact_01marvkj1wt8xyer30zs8h5993',NULL,NULL,0,'',NULL,'a file');
INSERT INTO messages VALUES(1,21,'msg_01marvkj50yzzyn0k8qcxw3zx0','dm_6acc7qdbnrcn0jbgxejtylhoyx9udpuf','thread_01marvkj50356b30s2dej845ds',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072480,NULL,0,NULL,'','','ben',NULL,0,'',NULL,'mended');
INSERT INTO messages VALUES(1,24,'msg_01marvkj70psbfv1tt8wsnq3nn','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvkj70c30p9je71d9g38sg',1,'member_01marvkgq2qzbs6n59zcmv87gr','gone',1798278072544,NULL,0,NULL,'','',NULL,NULL,0,'',NULL,'farewell');
INSERT INTO messages VALUES(2,3,'msg_01marvkj8bnc7ph1be9014jfnf','channel_01marvkgwk5se9t1t19kg7pk5k','thread_01marvkj8bm0btpj7yvy69w6g7',1,'member_01marvkgy31dcd9mp98mkar2g3','oz',1798278072587,NULL,0,NULL,'','',NULL,NULL,0,'',NULL,'elsewhere');
INSERT INTO messages VALUES(1,27,'msg_01marvkj9twmcxy9vwzk9v8e0a','channel_01marvkj93zm6qfvz5xqmrt9vp','thread_01marvkj9tzzh9cr19jn7z367k',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072634,NULL,0,NULL,'','',NULL,NULL,0,'',NULL,'in an archive');
INSERT INTO messages VALUES(1,30,'msg_01marvkjck9sq1gnfdasqdtvrp','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvkjcky219ph4vz1kyv9ht',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072723,NULL,0,NULL,'shout','',NULL,NULL,0,'',NULL,'@shout hello');
INSERT INTO messages VALUES(1,36,'msg_01marvkjeewfhygy9xz0h5w025','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvkjcky219ph4vz1kyv9ht',0,'agent_01marvkh4vb81sygw8x16722z0','shout',1798278072782,'run_01marvkjckvmn0c8b795qqzxtm',0,NULL,'shout','',NULL,NULL,0,'',NULL,'@SHOUT HELLO');
INSERT INTO messages VALUES(1,39,'msg_01marvkjf4zwrfqszz82kzdzp2','dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv','thread_01marvkjf44c3wr3yht9dznv26',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278072804,NULL,0,NULL,'','',NULL,NULL,0,'',NULL,'go');
INSERT INTO messages VALUES(1,58,'msg_01marvkjptrrf5camv6cz1t2yn','dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3','thread_01marvkjpt1pa485c1k4j2m1mv',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278073050,NULL,0,NULL,'','',NULL,NULL,0,'',NULL,'may I?');
INSERT INTO messages VALUES(1,64,'msg_01marvkkxfc0w7z6vxxccwf745','dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu','thread_01marvkkxf70s6ew8fj3z0svq3',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278074287,NULL,0,NULL,'','',NULL,NULL,0,'',NULL,'go');
INSERT INTO messages VALUES(1,70,'msg_01marvks8evf1jrhnstkb08y1m','channel_01marvkfp2w5m46j8np8c2m2x1','thread_01marvks8enn66g9t6h706nnky',1,'member_01marvkgka8f4yqzj7cwrh1mww','ben',1798278079758,NULL,0,NULL,'shout','',NULL,NULL,0,'',NULL,'@shout later');
CREATE TABLE reactions (
  message_id TEXT NOT NULL,
  emoji TEXT NOT NULL,
  principal_id TEXT NOT NULL REFERENCES principals,
  PRIMARY KEY (message_id, emoji, principal_id)
);
INSERT INTO reactions VALUES('msg_01marvkj0nrrftkvnrcft6at3t','👍','member_01marvkg3v3pdpar3kbnewezf4');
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
INSERT INTO artifacts VALUES('artifact_01marvkj1wt8xyer30zs8h5993',1,'bytes.bin','application/octet-stream',5,'361ea078b57fc64fc787df32322cf459df61f31669dbf25adea1133c7dbd7df0','artifact_01marvkj1wt8xyer30zs8h5993','member_01marvkgka8f4yqzj7cwrh1mww',1798278072380,NULL,'msg_01marvkj2skyh1dbn6sctwad55','thread_01marvkhzwgdq2zjed2r9p3b6w',NULL);
CREATE TABLE artifact_chunks (
  content_id TEXT NOT NULL,
  first_byte BIGINT NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (content_id, first_byte)
);
INSERT INTO artifact_chunks VALUES('artifact_01marvkj1wt8xyer30zs8h5993',0,X'0001ff800a');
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
INSERT INTO events VALUES(1,1,'channel.created',1798278069954,NULL,NULL,'','','{"type":"event","seq":1,"event":"channel.created","at":"2026-12-26T09:41:09.954Z","payload":{"channel":{"id":"channel_01marvkfp2w5m46j8np8c2m2x1","kind":"channel","name":"general","partyIds":[],"createdAt":"2026-12-26T09:41:09.954Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,2,'member.joined',1798278070395,NULL,NULL,'','','{"type":"event","seq":2,"event":"member.joined","at":"2026-12-26T09:41:10.395Z","payload":{"member":{"id":"member_01marvkg3v3pdpar3kbnewezf4","name":"ada","role":"admin","createdAt":"2026-12-26T09:41:10.395Z"}}}');
INSERT INTO events VALUES(1,3,'node.online',1798278070563,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','connection_01marvkg8znk77041az3enc943','','{"type":"event","seq":3,"event":"node.online","at":"2026-12-26T09:41:10.563Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":true,"lastSeenAt":"2026-12-26T09:41:10.563Z"}}}');
INSERT INTO events VALUES(1,4,'member.joined',1798278070890,NULL,NULL,'','','{"type":"event","seq":4,"event":"member.joined","at":"2026-12-26T09:41:10.890Z","payload":{"member":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","role":"member","createdAt":"2026-12-26T09:41:10.890Z"}}}');
INSERT INTO events VALUES(1,5,'member.joined',1798278071010,NULL,NULL,'','','{"type":"event","seq":5,"event":"member.joined","at":"2026-12-26T09:41:11.010Z","payload":{"member":{"id":"member_01marvkgq2qzbs6n59zcmv87gr","name":"gone","role":"member","createdAt":"2026-12-26T09:41:11.010Z"}}}');
INSERT INTO events VALUES(1,6,'member.joined',1798278071121,NULL,NULL,'','','{"type":"event","seq":6,"event":"member.joined","at":"2026-12-26T09:41:11.121Z","payload":{"member":{"id":"member_01marvkgth99c5cmake3frj0ez","name":"vi","role":"viewer","createdAt":"2026-12-26T09:41:11.121Z"}}}');
INSERT INTO events VALUES(2,1,'channel.created',1798278071187,NULL,NULL,'','','{"type":"event","seq":1,"event":"channel.created","at":"2026-12-26T09:41:11.187Z","payload":{"channel":{"id":"channel_01marvkgwk5se9t1t19kg7pk5k","kind":"channel","name":"general","partyIds":[],"createdAt":"2026-12-26T09:41:11.187Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(2,2,'member.joined',1798278071235,NULL,NULL,'','','{"type":"event","seq":2,"event":"member.joined","at":"2026-12-26T09:41:11.235Z","payload":{"member":{"id":"member_01marvkgy31dcd9mp98mkar2g3","name":"oz","role":"admin","createdAt":"2026-12-26T09:41:11.235Z"}}}');
INSERT INTO events VALUES(1,7,'key.created',1798278071254,NULL,NULL,'','','{"type":"event","seq":7,"event":"key.created","at":"2026-12-26T09:41:11.254Z","payload":{"key":{"id":"key_01marvkgyptmjxjx0gtb6nsvkd","name":"ci","role":"member","createdAt":"2026-12-26T09:41:11.254Z","creator":"ada","creatorId":"member_01marvkg3v3pdpar3kbnewezf4"}}}');
INSERT INTO events VALUES(1,8,'agent.registered',1798278071451,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":8,"event":"agent.registered","at":"2026-12-26T09:41:11.451Z","payload":{"agent":{"id":"agent_01marvkh4vb81sygw8x16722z0","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}');
INSERT INTO events VALUES(1,9,'agent.registered',1798278071704,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":9,"event":"agent.registered","at":"2026-12-26T09:41:11.704Z","payload":{"agent":{"id":"agent_01marvkhcr4xzrqep6fmhgfftk","name":"careful","provider":"command","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}');
INSERT INTO events VALUES(1,10,'agent.registered',1798278071817,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":10,"event":"agent.registered","at":"2026-12-26T09:41:11.817Z","payload":{"agent":{"id":"agent_01marvkhg9c8xm3zt1p2bh1wd6","name":"slow","provider":"command","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}');
INSERT INTO events VALUES(1,11,'agent.registered',1798278071964,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":11,"event":"agent.registered","at":"2026-12-26T09:41:11.964Z","payload":{"agent":{"id":"agent_01marvkhmwde3db7saf5tk4wzb","name":"broken","provider":"command","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}');
INSERT INTO events VALUES(1,12,'agent.registered',1798278072135,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":12,"event":"agent.registered","at":"2026-12-26T09:41:12.135Z","payload":{"agent":{"id":"agent_01marvkht7z58ez2qargmp0211","name":"mirror","provider":"tool","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}');
INSERT INTO events VALUES(1,13,'instructions.updated',1798278072250,NULL,NULL,'','','{"type":"event","seq":13,"event":"instructions.updated","at":"2026-12-26T09:41:12.250Z","payload":{"text":"Be brief."}}');
INSERT INTO events VALUES(1,14,'message.created',1798278072316,NULL,NULL,'','','');
INSERT INTO events VALUES(1,15,'message.created',1798278072341,NULL,NULL,'','','{"type":"event","seq":15,"event":"message.created","at":"2026-12-26T09:41:12.341Z","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","payload":{"message":{"id":"msg_01marvkj0nrrftkvnrcft6at3t","seq":15,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"a typo","mentions":[],"createdAt":"2026-12-26T09:41:12.341Z","truncated":false,"artifacts":[],"pinned":false,"reactions":[]},"startsThread":true}}');
INSERT INTO events VALUES(1,16,'message.created',1798278072409,NULL,NULL,'','','{"type":"event","seq":16,"event":"message.created","at":"2026-12-26T09:41:12.409Z","threadId":"thread_01marvkhzwgdq2zjed2r9p3b6w","payload":{"message":{"id":"msg_01marvkj2skyh1dbn6sctwad55","seq":16,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkhzwgdq2zjed2r9p3b6w","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"a file","mentions":[],"createdAt":"2026-12-26T09:41:12.409Z","truncated":false,"artifacts":[{"id":"artifact_01marvkj1wt8xyer30zs8h5993","name":"bytes.bin","mimeType":"application/octet-stream","size":5,"sha256":"361ea078b57fc64fc787df32322cf459df61f31669dbf25adea1133c7dbd7df0","uploaderId":"member_01marvkgka8f4yqzj7cwrh1mww","createdAt":"2026-12-26T09:41:12.380Z","messageId":"msg_01marvkj2skyh1dbn6sctwad55","threadId":"thread_01marvkhzwgdq2zjed2r9p3b6w"}],"pinned":false,"reactions":[]},"startsThread":false}}');
INSERT INTO events VALUES(1,19,'message.updated',1798278072463,NULL,NULL,'','','{"type":"event","seq":19,"event":"message.updated","at":"2026-12-26T09:41:12.463Z","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","payload":{"message":{"id":"msg_01marvkj0nrrftkvnrcft6at3t","seq":15,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"mended","mentions":[],"createdAt":"2026-12-26T09:41:12.341Z","truncated":false,"artifacts":[],"editedAt":"2026-12-26T09:41:12.428Z","pinned":true,"reactions":[{"emoji":"👍","names":["ada"]}]}}}');
INSERT INTO events VALUES(1,20,'channel.created',1798278072480,NULL,NULL,'','member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww','{"type":"event","seq":20,"event":"channel.created","at":"2026-12-26T09:41:12.480Z","payload":{"channel":{"id":"dm_6acc7qdbnrcn0jbgxejtylhoyx9udpuf","kind":"dm","name":"ada+ben","partyIds":["member_01marvkg3v3pdpar3kbnewezf4","member_01marvkgka8f4yqzj7cwrh1mww"],"createdAt":"2026-12-26T09:41:12.480Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,21,'message.created',1798278072480,NULL,NULL,'','member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww','');
INSERT INTO events VALUES(1,23,'message.deleted',1798278072526,NULL,NULL,'','','{"type":"event","seq":23,"event":"message.deleted","at":"2026-12-26T09:41:12.526Z","threadId":"thread_01marvkj5nx52s2mwkrwhkxww6","payload":{"messageId":"msg_01marvkj5nv7nbmp6hmdqxms25","channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj5nx52s2mwkrwhkxww6"}}');
INSERT INTO events VALUES(1,24,'message.created',1798278072544,NULL,NULL,'','','');
INSERT INTO events VALUES(1,25,'member.removed',1798278072568,NULL,NULL,'member_01marvkgq2qzbs6n59zcmv87gr','','{"type":"event","seq":25,"event":"member.removed","at":"2026-12-26T09:41:12.568Z","payload":{"member":{"id":"member_01marvkgq2qzbs6n59zcmv87gr","name":"gone","role":"member","createdAt":"2026-12-26T09:41:11.010Z"}}}');
INSERT INTO events VALUES(2,3,'message.created',1798278072587,NULL,NULL,'','','');
INSERT INTO events VALUES(1,26,'channel.created',1798278072611,NULL,NULL,'','','{"type":"event","seq":26,"event":"channel.created","at":"2026-12-26T09:41:12.611Z","payload":{"channel":{"id":"channel_01marvkj93zm6qfvz5xqmrt9vp","kind":"channel","name":"old","partyIds":[],"createdAt":"2026-12-26T09:41:12.611Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,27,'message.created',1798278072634,NULL,NULL,'','','');
INSERT INTO events VALUES(1,28,'channel.updated',1798278072652,NULL,NULL,'','','{"type":"event","seq":28,"event":"channel.updated","at":"2026-12-26T09:41:12.652Z","payload":{"channel":{"id":"channel_01marvkj93zm6qfvz5xqmrt9vp","kind":"channel","name":"old","partyIds":[],"createdAt":"2026-12-26T09:41:12.611Z","topic":"Done with","archived":true,"readOnly":false}}}');
INSERT INTO events VALUES(1,29,'unread.marked',1798278072669,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww','{"type":"event","seq":29,"event":"unread.marked","at":"2026-12-26T09:41:12.669Z","payload":{"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","readSeq":15}}');
INSERT INTO events VALUES(1,30,'message.created',1798278072723,NULL,NULL,'','','');
INSERT INTO events VALUES(1,31,'run.queued',1798278072723,'run_01marvkjckvmn0c8b795qqzxtm','node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":31,"event":"run.queued","at":"2026-12-26T09:41:12.723Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"run":{"id":"run_01marvkjckvmn0c8b795qqzxtm","seq":31,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjck9sq1gnfdasqdtvrp","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","messageId":"msg_01marvkjck9sq1gnfdasqdtvrp","status":"queued","createdAt":"2026-12-26T09:41:12.723Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,32,'run.started',1798278072742,'run_01marvkjckvmn0c8b795qqzxtm','node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":32,"event":"run.started","at":"2026-12-26T09:41:12.742Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"run":{"id":"run_01marvkjckvmn0c8b795qqzxtm","seq":31,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjck9sq1gnfdasqdtvrp","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","messageId":"msg_01marvkjck9sq1gnfdasqdtvrp","status":"running","createdAt":"2026-12-26T09:41:12.723Z","startedAt":"2026-12-26T09:41:12.742Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,33,'exec.started',1798278072782,'run_01marvkjckvmn0c8b795qqzxtm',NULL,'','','{"type":"event","seq":33,"event":"exec.started","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"command":"tr a-z A-Z","execId":"command"}}');
INSERT INTO events VALUES(1,34,'assistant.delta',1798278072782,'run_01marvkjckvmn0c8b795qqzxtm',NULL,'','','{"type":"event","seq":34,"event":"assistant.delta","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"delta":"@SHOUT HELLO","replace":false}}');
INSERT INTO events VALUES(1,35,'exec.completed',1798278072782,'run_01marvkjckvmn0c8b795qqzxtm',NULL,'','','{"type":"event","seq":35,"event":"exec.completed","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"execId":"command","exitCode":0}}');
INSERT INTO events VALUES(1,36,'message.created',1798278072782,NULL,NULL,'','','');
INSERT INTO events VALUES(1,37,'run.completed',1798278072782,'run_01marvkjckvmn0c8b795qqzxtm','node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":37,"event":"run.completed","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"run":{"id":"run_01marvkjckvmn0c8b795qqzxtm","seq":31,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjck9sq1gnfdasqdtvrp","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","messageId":"msg_01marvkjck9sq1gnfdasqdtvrp","status":"completed","createdAt":"2026-12-26T09:41:12.723Z","startedAt":"2026-12-26T09:41:12.742Z","finishedAt":"2026-12-26T09:41:12.782Z","text":"@SHOUT HELLO","truncated":false}}}');
INSERT INTO events VALUES(1,38,'channel.created',1798278072804,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":38,"event":"channel.created","at":"2026-12-26T09:41:12.804Z","payload":{"channel":{"id":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","kind":"dm","name":"ben+broken","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkhmwde3db7saf5tk4wzb"],"createdAt":"2026-12-26T09:41:12.804Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,39,'message.created',1798278072804,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','');
INSERT INTO events VALUES(1,40,'run.queued',1798278072804,'run_01marvkjf4d94nbbe1018t9htg','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":40,"event":"run.queued","at":"2026-12-26T09:41:12.804Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"run":{"id":"run_01marvkjf4d94nbbe1018t9htg","seq":40,"agent":"broken","agentId":"agent_01marvkhmwde3db7saf5tk4wzb","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjf4zwrfqszz82kzdzp2","depth":1,"channelId":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","threadId":"thread_01marvkjf44c3wr3yht9dznv26","messageId":"msg_01marvkjf4zwrfqszz82kzdzp2","status":"queued","createdAt":"2026-12-26T09:41:12.804Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,41,'run.started',1798278072820,'run_01marvkjf4d94nbbe1018t9htg','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":41,"event":"run.started","at":"2026-12-26T09:41:12.820Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"run":{"id":"run_01marvkjf4d94nbbe1018t9htg","seq":40,"agent":"broken","agentId":"agent_01marvkhmwde3db7saf5tk4wzb","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjf4zwrfqszz82kzdzp2","depth":1,"channelId":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","threadId":"thread_01marvkjf44c3wr3yht9dznv26","messageId":"msg_01marvkjf4zwrfqszz82kzdzp2","status":"running","createdAt":"2026-12-26T09:41:12.804Z","startedAt":"2026-12-26T09:41:12.820Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,42,'exec.started',1798278072858,'run_01marvkjf4d94nbbe1018t9htg',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":42,"event":"exec.started","at":"2026-12-26T09:41:12.858Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"command":"false","execId":"command"}}');
INSERT INTO events VALUES(1,43,'exec.completed',1798278072858,'run_01marvkjf4d94nbbe1018t9htg',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":43,"event":"exec.completed","at":"2026-12-26T09:41:12.858Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"execId":"command","exitCode":1}}');
INSERT INTO events VALUES(1,44,'run.failed',1798278072858,'run_01marvkjf4d94nbbe1018t9htg','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":44,"event":"run.failed","at":"2026-12-26T09:41:12.858Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"run":{"id":"run_01marvkjf4d94nbbe1018t9htg","seq":40,"agent":"broken","agentId":"agent_01marvkhmwde3db7saf5tk4wzb","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjf4zwrfqszz82kzdzp2","depth":1,"channelId":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","threadId":"thread_01marvkjf44c3wr3yht9dznv26","messageId":"msg_01marvkjf4zwrfqszz82kzdzp2","status":"failed","error":{"code":"provider_error","message":"the command exited with code 1; its owner can read what it printed with `spoke run raw`"},"createdAt":"2026-12-26T09:41:12.804Z","startedAt":"2026-12-26T09:41:12.820Z","finishedAt":"2026-12-26T09:41:12.858Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,45,'channel.created',1798278072880,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":45,"event":"channel.created","at":"2026-12-26T09:41:12.880Z","payload":{"channel":{"id":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","kind":"dm","name":"ben+mirror","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkht7z58ez2qargmp0211"],"createdAt":"2026-12-26T09:41:12.880Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,46,'run.queued',1798278072880,'run_01marvkjhgtzyj0dt0k6yxnz4e','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":46,"event":"run.queued","at":"2026-12-26T09:41:12.880Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"run":{"id":"run_01marvkjhgtzyj0dt0k6yxnz4e","seq":46,"agent":"mirror","agentId":"agent_01marvkht7z58ez2qargmp0211","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjhgt4542znezv46hg6q","depth":1,"channelId":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","threadId":"thread_01marvkjhgne3409azsxr4cq5e","messageId":"msg_01marvkjhgt4542znezv46hg6q","status":"queued","createdAt":"2026-12-26T09:41:12.880Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,47,'run.started',1798278072898,'run_01marvkjhgtzyj0dt0k6yxnz4e','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":47,"event":"run.started","at":"2026-12-26T09:41:12.898Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"run":{"id":"run_01marvkjhgtzyj0dt0k6yxnz4e","seq":46,"agent":"mirror","agentId":"agent_01marvkht7z58ez2qargmp0211","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjhgt4542znezv46hg6q","depth":1,"channelId":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","threadId":"thread_01marvkjhgne3409azsxr4cq5e","messageId":"msg_01marvkjhgt4542znezv46hg6q","status":"running","createdAt":"2026-12-26T09:41:12.880Z","startedAt":"2026-12-26T09:41:12.898Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,48,'exec.started',1798278072936,'run_01marvkjhgtzyj0dt0k6yxnz4e',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":48,"event":"exec.started","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"command":"cat","execId":"command"}}');
INSERT INTO events VALUES(1,49,'assistant.delta',1798278072936,'run_01marvkjhgtzyj0dt0k6yxnz4e',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":49,"event":"assistant.delta","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"delta":"{\"n\":1}","replace":false}}');
INSERT INTO events VALUES(1,50,'exec.completed',1798278072936,'run_01marvkjhgtzyj0dt0k6yxnz4e',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":50,"event":"exec.completed","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"execId":"command","exitCode":0}}');
INSERT INTO events VALUES(1,51,'run.completed',1798278072936,'run_01marvkjhgtzyj0dt0k6yxnz4e','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":51,"event":"run.completed","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"run":{"id":"run_01marvkjhgtzyj0dt0k6yxnz4e","seq":46,"agent":"mirror","agentId":"agent_01marvkht7z58ez2qargmp0211","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjhgt4542znezv46hg6q","depth":1,"channelId":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","threadId":"thread_01marvkjhgne3409azsxr4cq5e","messageId":"msg_01marvkjhgt4542znezv46hg6q","status":"completed","createdAt":"2026-12-26T09:41:12.880Z","startedAt":"2026-12-26T09:41:12.898Z","finishedAt":"2026-12-26T09:41:12.936Z","text":"{\"n\":1}","truncated":false}}}');
INSERT INTO events VALUES(1,52,'tools.updated',1798278072956,NULL,NULL,'','','{"type":"event","seq":52,"event":"tools.updated","at":"2026-12-26T09:41:12.956Z","payload":{"denied":["mirror"]}}');
INSERT INTO events VALUES(1,53,'task.created',1798278072972,NULL,NULL,'','','{"type":"event","seq":53,"event":"task.created","at":"2026-12-26T09:41:12.972Z","payload":{"task":{"id":"task_01marvkjmcy23d2yxnryk1wsxg","seq":53,"title":"Do it","status":"queued","priority":3,"attempts":0,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","links":{"branch":"fix"},"createdAt":"2026-12-26T09:41:12.972Z","readyAt":"2026-12-26T09:41:12.972Z"},"step":{"seq":53,"at":"2026-12-26T09:41:12.972Z","event":"created","by":"ben"}}}');
INSERT INTO events VALUES(1,54,'task.claimed',1798278072995,NULL,NULL,'','','{"type":"event","seq":54,"event":"task.claimed","at":"2026-12-26T09:41:12.995Z","payload":{"task":{"id":"task_01marvkjmcy23d2yxnryk1wsxg","seq":53,"title":"Do it","status":"running","priority":3,"attempts":1,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","worker":"ci","workerId":"key_01marvkgyptmjxjx0gtb6nsvkd","links":{"branch":"fix"},"createdAt":"2026-12-26T09:41:12.972Z","leaseExpiresAt":"2026-12-26T09:46:12.995Z"},"step":{"seq":54,"at":"2026-12-26T09:41:12.995Z","event":"claimed","by":"ci"}}}');
INSERT INTO events VALUES(1,55,'task.completed',1798278073013,NULL,NULL,'','','{"type":"event","seq":55,"event":"task.completed","at":"2026-12-26T09:41:13.013Z","payload":{"task":{"id":"task_01marvkjmcy23d2yxnryk1wsxg","seq":53,"title":"Do it","status":"completed","priority":3,"attempts":1,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","worker":"ci","workerId":"key_01marvkgyptmjxjx0gtb6nsvkd","links":{"branch":"fix"},"createdAt":"2026-12-26T09:41:12.972Z"},"step":{"seq":55,"at":"2026-12-26T09:41:13.013Z","event":"completed","by":"ci","note":"Done"}}}');
INSERT INTO events VALUES(1,56,'task.created',1798278073030,NULL,NULL,'','','{"type":"event","seq":56,"event":"task.created","at":"2026-12-26T09:41:13.030Z","payload":{"task":{"id":"task_01marvkjp6qqs9m4b4m11n8571","seq":56,"title":"Some day","status":"queued","priority":9,"attempts":0,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","links":{},"createdAt":"2026-12-26T09:41:13.030Z","readyAt":"2026-12-26T09:41:13.030Z"},"step":{"seq":56,"at":"2026-12-26T09:41:13.030Z","event":"created","by":"ben"}}}');
INSERT INTO events VALUES(1,57,'channel.created',1798278073050,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":57,"event":"channel.created","at":"2026-12-26T09:41:13.050Z","payload":{"channel":{"id":"dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3","kind":"dm","name":"ben+careful","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkhcr4xzrqep6fmhgfftk"],"createdAt":"2026-12-26T09:41:13.050Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,58,'message.created',1798278073050,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4','');
INSERT INTO events VALUES(1,59,'run.queued',1798278073050,'run_01marvkjptmcz18rxqjt83c794','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":59,"event":"run.queued","at":"2026-12-26T09:41:13.050Z","runId":"run_01marvkjptmcz18rxqjt83c794","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","payload":{"run":{"id":"run_01marvkjptmcz18rxqjt83c794","seq":59,"agent":"careful","agentId":"agent_01marvkhcr4xzrqep6fmhgfftk","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjptrrf5camv6cz1t2yn","depth":1,"channelId":"dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","messageId":"msg_01marvkjptrrf5camv6cz1t2yn","status":"queued","createdAt":"2026-12-26T09:41:13.050Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,60,'approval.requested',1798278073078,'run_01marvkjptmcz18rxqjt83c794','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":60,"event":"approval.requested","at":"2026-12-26T09:41:13.078Z","runId":"run_01marvkjptmcz18rxqjt83c794","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","payload":{"approval":{"id":"approval_01marvkjqpe64qwb8hnkkxm025","runId":"run_01marvkjptmcz18rxqjt83c794","agent":"careful","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","requester":"ben","detail":"may I?","status":"pending","expiresAt":"2126-12-02T09:41:13.078Z"},"run":{"id":"run_01marvkjptmcz18rxqjt83c794","seq":59,"agent":"careful","agentId":"agent_01marvkhcr4xzrqep6fmhgfftk","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjptrrf5camv6cz1t2yn","depth":1,"channelId":"dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","messageId":"msg_01marvkjptrrf5camv6cz1t2yn","status":"waiting","reason":"approval","createdAt":"2026-12-26T09:41:13.050Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,61,'node.offline',1798278073286,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":61,"event":"node.offline","at":"2026-12-26T09:41:13.286Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":false,"lastSeenAt":"2026-12-26T09:41:13.286Z"}}}');
INSERT INTO events VALUES(1,62,'node.online',1798278074197,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','connection_01marvkktgxyymz58gxz9tz4n6','','{"type":"event","seq":62,"event":"node.online","at":"2026-12-26T09:41:14.197Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":true,"lastSeenAt":"2026-12-26T09:41:14.197Z"}}}');
INSERT INTO events VALUES(1,63,'channel.created',1798278074287,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":63,"event":"channel.created","at":"2026-12-26T09:41:14.287Z","payload":{"channel":{"id":"dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu","kind":"dm","name":"ben+slow","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkhg9c8xm3zt1p2bh1wd6"],"createdAt":"2026-12-26T09:41:14.287Z","topic":"","archived":false,"readOnly":false}}}');
INSERT INTO events VALUES(1,64,'message.created',1798278074287,NULL,NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','');
INSERT INTO events VALUES(1,65,'run.queued',1798278074287,'run_01marvkkxfrzahehd2bmcdtc6x','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":65,"event":"run.queued","at":"2026-12-26T09:41:14.287Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"run":{"id":"run_01marvkkxfrzahehd2bmcdtc6x","seq":65,"agent":"slow","agentId":"agent_01marvkhg9c8xm3zt1p2bh1wd6","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkkxfc0w7z6vxxccwf745","depth":1,"channelId":"dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","messageId":"msg_01marvkkxfc0w7z6vxxccwf745","status":"queued","createdAt":"2026-12-26T09:41:14.287Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,66,'run.started',1798278074303,'run_01marvkkxfrzahehd2bmcdtc6x','node_01marvkg3vtzdzwpv46wqjqj5b','','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":66,"event":"run.started","at":"2026-12-26T09:41:14.303Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"run":{"id":"run_01marvkkxfrzahehd2bmcdtc6x","seq":65,"agent":"slow","agentId":"agent_01marvkhg9c8xm3zt1p2bh1wd6","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkkxfc0w7z6vxxccwf745","depth":1,"channelId":"dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","messageId":"msg_01marvkkxfc0w7z6vxxccwf745","status":"running","createdAt":"2026-12-26T09:41:14.287Z","startedAt":"2026-12-26T09:41:14.303Z","text":"","truncated":false}}}');
INSERT INTO events VALUES(1,67,'exec.started',1798278074355,'run_01marvkkxfrzahehd2bmcdtc6x',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":67,"event":"exec.started","at":"2026-12-26T09:41:14.355Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"command":"sh -c ''printf finished; sleep 5; printf \" alone\"''","execId":"command"}}');
INSERT INTO events VALUES(1,68,'assistant.delta',1798278074355,'run_01marvkkxfrzahehd2bmcdtc6x',NULL,'','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','{"type":"event","seq":68,"event":"assistant.delta","at":"2026-12-26T09:41:14.355Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"delta":"finished","replace":false}}');
INSERT INTO events VALUES(1,69,'node.offline',1798278074463,NULL,'node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":69,"event":"node.offline","at":"2026-12-26T09:41:14.463Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":false,"lastSeenAt":"2026-12-26T09:41:14.463Z"}}}');
INSERT INTO events VALUES(1,70,'message.created',1798278079758,NULL,NULL,'','','');
INSERT INTO events VALUES(1,71,'run.queued',1798278079758,'run_01marvks8edgjdjgr8wgsa8304','node_01marvkg3vtzdzwpv46wqjqj5b','','','{"type":"event","seq":71,"event":"run.queued","at":"2026-12-26T09:41:19.758Z","runId":"run_01marvks8edgjdjgr8wgsa8304","threadId":"thread_01marvks8enn66g9t6h706nnky","payload":{"run":{"id":"run_01marvks8edgjdjgr8wgsa8304","seq":71,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvks8evf1jrhnstkb08y1m","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvks8enn66g9t6h706nnky","messageId":"msg_01marvks8evf1jrhnstkb08y1m","status":"queued","reason":"node_offline","createdAt":"2026-12-26T09:41:19.758Z","text":"","truncated":false}}}');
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
INSERT INTO runs VALUES('run_01marvkjckvmn0c8b795qqzxtm',1,31,'agent_01marvkh4vb81sygw8x16722z0','node_01marvkg3vtzdzwpv46wqjqj5b','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','msg_01marvkjck9sq1gnfdasqdtvrp',1,NULL,NULL,0,'channel_01marvkfp2w5m46j8np8c2m2x1','','thread_01marvkjcky219ph4vz1kyv9ht','msg_01marvkjck9sq1gnfdasqdtvrp','completed',NULL,'claim_01marvkjd3vrncy0q5fp4mxaxz',3,12,NULL,NULL,NULL,NULL,NULL,1798278072723,1798278072742,1798278072782,'@SHOUT HELLO');
INSERT INTO runs VALUES('run_01marvkjf4d94nbbe1018t9htg',1,40,'agent_01marvkhmwde3db7saf5tk4wzb','node_01marvkg3vtzdzwpv46wqjqj5b','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','msg_01marvkjf4zwrfqszz82kzdzp2',1,NULL,NULL,0,'dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4','thread_01marvkjf44c3wr3yht9dznv26','msg_01marvkjf4zwrfqszz82kzdzp2','failed',NULL,'claim_01marvkjfj1m3tdef1mc2c4g3p',2,0,'provider_error','the command exited with code 1; its owner can read what it printed with `spoke run raw`',NULL,NULL,NULL,1798278072804,1798278072820,1798278072858,'');
INSERT INTO runs VALUES('run_01marvkjhgtzyj0dt0k6yxnz4e',1,46,'agent_01marvkht7z58ez2qargmp0211','node_01marvkg3vtzdzwpv46wqjqj5b','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','msg_01marvkjhgt4542znezv46hg6q',1,NULL,NULL,0,'dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4','thread_01marvkjhgne3409azsxr4cq5e','msg_01marvkjhgt4542znezv46hg6q','completed',NULL,'claim_01marvkjj0pcsrmhjex38mjsxb',3,7,NULL,NULL,NULL,NULL,NULL,1798278072880,1798278072898,1798278072936,'{"n":1}');
INSERT INTO runs VALUES('run_01marvkjptmcz18rxqjt83c794',1,59,'agent_01marvkhcr4xzrqep6fmhgfftk','node_01marvkg3vtzdzwpv46wqjqj5b','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','msg_01marvkjptrrf5camv6cz1t2yn',1,NULL,NULL,0,'dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4','thread_01marvkjpt1pa485c1k4j2m1mv','msg_01marvkjptrrf5camv6cz1t2yn','waiting',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,1798278073050,NULL,NULL,'');
INSERT INTO runs VALUES('run_01marvkkxfrzahehd2bmcdtc6x',1,65,'agent_01marvkhg9c8xm3zt1p2bh1wd6','node_01marvkg3vtzdzwpv46wqjqj5b','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','msg_01marvkkxfc0w7z6vxxccwf745',1,NULL,NULL,0,'dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu','member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4','thread_01marvkkxf70s6ew8fj3z0svq3','msg_01marvkkxfc0w7z6vxxccwf745','running',NULL,'claim_01marvkkxx9s5yemsdc6vp5s3t',2,8,NULL,NULL,NULL,NULL,NULL,1798278074287,1798278074303,NULL,'');
INSERT INTO runs VALUES('run_01marvks8edgjdjgr8wgsa8304',1,71,'agent_01marvkh4vb81sygw8x16722z0','node_01marvkg3vtzdzwpv46wqjqj5b','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww','msg_01marvks8evf1jrhnstkb08y1m',1,NULL,NULL,0,'channel_01marvkfp2w5m46j8np8c2m2x1','','thread_01marvks8enn66g9t6h706nnky','msg_01marvks8evf1jrhnstkb08y1m','queued',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,1798278079758,NULL,NULL,'');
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
INSERT INTO tasks VALUES('task_01marvkjmcy23d2yxnryk1wsxg',1,53,'completed',3,1,3,300,'member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww',NULL,'member_01marvkgka8f4yqzj7cwrh1mww',NULL,0,'key_01marvkgyptmjxjx0gtb6nsvkd',NULL,NULL,NULL,NULL,NULL,1798278072972,NULL,NULL,'fix',NULL,NULL,'Do it','Well');
INSERT INTO tasks VALUES('task_01marvkjp6qqs9m4b4m11n8571',1,56,'queued',9,0,3,300,'member_01marvkgka8f4yqzj7cwrh1mww','member_01marvkgka8f4yqzj7cwrh1mww',NULL,'member_01marvkgka8f4yqzj7cwrh1mww',NULL,0,NULL,NULL,NULL,NULL,NULL,1798278073030,1798278073030,NULL,NULL,NULL,NULL,NULL,'Some day',NULL);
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
INSERT INTO task_steps VALUES('task_01marvkjmcy23d2yxnryk1wsxg',53,1798278072972,'created','ben',NULL,NULL);
INSERT INTO task_steps VALUES('task_01marvkjmcy23d2yxnryk1wsxg',54,1798278072995,'claimed','ci',NULL,NULL);
INSERT INTO task_steps VALUES('task_01marvkjmcy23d2yxnryk1wsxg',55,1798278073013,'completed','ci',NULL,'Done');
INSERT INTO task_steps VALUES('task_01marvkjp6qqs9m4b4m11n8571',56,1798278073030,'created','ben',NULL,NULL);
CREATE TABLE tool_calls (
  run_id TEXT PRIMARY KEY REFERENCES runs,
  args TEXT NOT NULL
);
INSERT INTO tool_calls VALUES('run_01marvkjhgtzyj0dt0k6yxnz4e','{"n":1}');
CREATE TABLE unconfirmed_runs (
  run_id TEXT PRIMARY KEY REFERENCES runs
);
INSERT INTO unconfirmed_runs VALUES('run_01marvkjhgtzyj0dt0k6yxnz4e');
CREATE TABLE denied_tools (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  name TEXT NOT NULL,
  PRIMARY KEY (workspace, name)
);
INSERT INTO denied_tools VALUES(1,'mirror');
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
INSERT INTO approvals VALUES('approval_01marvkjqpe64qwb8hnkkxm025',1,'run_01marvkjptmcz18rxqjt83c794','start',NULL,0,'pending',4951878073078,'may I?');
CREATE TABLE idempotency (
  principal_id TEXT NOT NULL,
  request_key TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  request_digest TEXT NOT NULL,
  message_seq BIGINT,
  result TEXT NOT NULL,
  PRIMARY KEY (request_key, principal_id)  -- Keys that rise with time all land in one place.
);
INSERT INTO idempotency VALUES('member_01marvkgka8f4yqzj7cwrh1mww','first',1798278072316,'gKBoT1aGglwFZetmmZjHST60bAkdgIKl4kodTMyJw5g',14,'');
INSERT INTO idempotency VALUES('member_01marvkgka8f4yqzj7cwrh1mww','second',1798278072341,'lRM7sm1_K39BUyb9hjVrhDF4I4NriIa7bkpsKzDew4M',NULL,'{"message":{"id":"msg_01marvkj0nrrftkvnrcft6at3t","seq":15,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"a typo","mentions":[],"createdAt":"2026-12-26T09:41:12.341Z","truncated":false,"artifacts":[],"pinned":false,"reactions":[]},"runs":[]}');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','message_words','message_words',0,'CREATE VIRTUAL TABLE message_words USING fts5 (words, content = '''', columnsize = 0)');
CREATE TABLE IF NOT EXISTS 'message_words_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO message_words_data VALUES(1,X'0d19');
INSERT INTO message_words_data VALUES(10,X'000000000104040004010101020101030101040101');
INSERT INTO message_words_data VALUES(137438953473,X'000000f7023061a08080808010020202016ea0808080801b02030206726368697665a0808080801b02040109656c73657768657265c08080808003020201086661726577656c6ca0808080801802020203696c65a0808080801002030102676fa08080808027020202057275c39f65a0808080800e0202010568656c6c6fa0808080801e02030602030102696ea0808080801b020201066d656e646564a0808080800f0202060202020179a0808080800e0205010573686f7574a0808080801e02020602020103766172a0808080800e0206020169a0808080800e02070103e4b896a0808080800e02030103e7958ca0808080800e0204040b0b1013120d0c0f120c130b120d0b0d');
INSERT INTO message_words_data VALUES(274877906945,X'0000001c023069a0808080803a020301036d6179a0808080803a0202040b');
INSERT INTO message_words_data VALUES(412316860417,X'000000100330676fa08080808040020204');
INSERT INTO message_words_data VALUES(549755813889,X'0000002206306c61746572a080808080460203010573686f7574a080808080460202040f');
CREATE TABLE IF NOT EXISTS 'message_words_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO message_words_idx VALUES(1,X'',2);
INSERT INTO message_words_idx VALUES(2,X'',2);
INSERT INTO message_words_idx VALUES(3,X'',2);
INSERT INTO message_words_idx VALUES(4,X'',2);
CREATE TABLE IF NOT EXISTS 'message_words_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO message_words_config VALUES('version',4);
CREATE UNIQUE INDEX principals_by_handle ON principals (workspace, name) WHERE retired = 0;
CREATE INDEX nodes_by_workspace ON nodes (workspace, id);
CREATE INDEX nodes_online ON nodes (last_seen_at) WHERE connection_id IS NOT NULL;
CREATE INDEX agents_by_workspace ON agents (workspace, id);
CREATE INDEX agents_by_node ON agents (node_id);
CREATE INDEX channels_by_workspace ON channels (workspace, id);
CREATE UNIQUE INDEX channels_by_name ON channels (workspace, name) WHERE kind = 'channel';
CREATE INDEX messages_by_channel ON messages (channel_id, seq);
CREATE INDEX messages_by_thread ON messages (thread_id, seq);
CREATE INDEX messages_pinned ON messages (channel_id, seq) WHERE pinned = 1;
CREATE INDEX artifacts_by_hash ON artifacts (workspace, sha256);
CREATE INDEX artifacts_by_content ON artifacts (content_id);
CREATE INDEX artifacts_by_thread ON artifacts (thread_id, id);
CREATE INDEX artifacts_by_run ON artifacts (run_id, id) WHERE run_id IS NOT NULL;
CREATE INDEX artifacts_unattached ON artifacts (uploader_id) WHERE expires_at IS NOT NULL;
CREATE INDEX events_by_run ON events (run_id, seq) WHERE run_id IS NOT NULL;
CREATE INDEX runs_by_workspace ON runs (workspace, seq);
CREATE INDEX runs_by_thread ON runs (thread_id, seq);
CREATE INDEX runs_by_chain ON runs (chain_id);
CREATE INDEX runs_by_requester ON runs (requester_id, created_at);
CREATE INDEX runs_unfinished ON runs (agent_id, seq) WHERE finished_at IS NULL;
CREATE INDEX tasks_by_workspace ON tasks (workspace, seq);
CREATE INDEX tasks_queued ON tasks (workspace, as_run, priority, seq) WHERE ready_at IS NOT NULL;
CREATE INDEX tasks_leased ON tasks (workspace, lease_expires_at) WHERE lease_expires_at IS NOT NULL;
CREATE INDEX task_steps_by_run ON task_steps (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX approvals_by_status ON approvals (workspace, status, id);
CREATE INDEX idempotency_by_age ON idempotency (created_at);
PRAGMA writable_schema=OFF;
COMMIT;
PRAGMA user_version = 1;
