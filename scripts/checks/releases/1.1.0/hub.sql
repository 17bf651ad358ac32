PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE hub_facts (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL,
  expires_at BIGINT
);
INSERT INTO hub_facts VALUES('private_key',replace('-----BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg+UWUsgpERpsjQR0z\nAapIy1QLQkeV/5HY3c5SSAefSkehRANCAATek+UPZm7lnPC5zyOKmXGd9lFU5KU5\nanWXNvj4nwbQGEZBMQlp9hU97E3i2/G9tzokUT569IbOXRnf8lGu+ptF\n-----END PRIVATE KEY-----\n','\n',char(10)),NULL);
INSERT INTO hub_facts VALUES('public_key','MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE3pPlD2Zu5Zzwuc8jiplxnfZRVOSlOWp1lzb4-J8G0BhGQTEJafYVPexN4tvxvbc6JFE-evSGzl0Z3_JRrvqbRQ',NULL);
INSERT INTO hub_facts VALUES('certificate',replace('-----BEGIN CERTIFICATE-----\nMIIBTjCB9KADAgECAggY9pKVizqfiTAKBggqhkjOPQQDAjAUMRIwEAYDVQQDDAlT\ncG9rZSBodWIwHhcNMjYxMjMxMDY1MTEyWhcNNDcwMTAxMDMxNTEyWjAUMRIwEAYD\nVQQDDAlTcG9rZSBodWIwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAATek+UPZm7l\nnPC5zyOKmXGd9lFU5KU5anWXNvj4nwbQGEZBMQlp9hU97E3i2/G9tzokUT569IbO\nXRnf8lGu+ptFozAwLjAsBgNVHREEJTAjgglsb2NhbGhvc3SHBH8AAAGHEAAAAAAA\nAAAAAAAAAAAAAAEwCgYIKoZIzj0EAwIDSQAwRgIhAMhg9k0bCNL+xCvDAk/8BxjZ\n7kPT28awJ2cA3p5Yq+sJAiEAkUTGXm0f0RjqQIsSngPDL84ILeEMjLPKl3wtFCPp\nkD0=\n-----END CERTIFICATE-----\n','\n',char(10)),NULL);
INSERT INTO hub_facts VALUES('served_until','1798786283747',NULL);
INSERT INTO hub_facts VALUES('url','https://127.0.0.1:36013',NULL);
CREATE TABLE workspaces (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  epoch TEXT NOT NULL,
  last_seq BIGINT NOT NULL DEFAULT 0,
  pruned_seq BIGINT NOT NULL DEFAULT 0,
  indexed_seq BIGINT NOT NULL DEFAULT 0,
  queued_tasks BIGINT NOT NULL DEFAULT 0
);
INSERT INTO workspaces VALUES(1,'main','epoch_01mb808jwvgfw9d6f56byd1g2e',105,0,104,2);
INSERT INTO workspaces VALUES(2,'other','epoch_01mb808kzab7c2ffw6fcn8bwe1',3,0,3,0);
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
INSERT INTO absences VALUES(1798786277991,1798786289503);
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
  read_other_seq BIGINT NOT NULL,
  number BIGINT NOT NULL DEFAULT 0
);
INSERT INTO principals VALUES('system_01mb808jwv5mrvp9c56z97vn5d',1,'system','spoke','viewer',0,1798786272155,0,0,0,1);
INSERT INTO principals VALUES('member_01mb808kdsn6ae6z04np0vvs4m',1,'member','ada','admin',0,1798786272697,1,36,36,2);
INSERT INTO principals VALUES('member_01mb808kp0stbtqpehe9qc7nkt',1,'member','ben','member',0,1798786272960,5,5,5,3);
INSERT INTO principals VALUES('member_01mb808ksst1h85p9tmwa1fw00',1,'member','gone','member',1,1798786273081,6,6,6,4);
INSERT INTO principals VALUES('member_01mb808kx5c57hst77s039e0h9',1,'member','vi','viewer',0,1798786273189,7,7,7,5);
INSERT INTO principals VALUES('system_01mb808kza5ntanna0336gwg81',2,'system','spoke','viewer',0,1798786273258,0,0,0,1);
INSERT INTO principals VALUES('member_01mb808m1qrbsnx1rdx03aaw0t',2,'member','oz','admin',0,1798786273335,1,1,1,2);
INSERT INTO principals VALUES('key_01mb808m3j45z03enhyc57ajw9',1,'key','ci','member',0,1798786273394,8,8,8,6);
INSERT INTO principals VALUES('agent_01mb808m6p81xpe61cxw7bz012',1,'agent','shout','member',0,1798786273494,9,9,9,7);
INSERT INTO principals VALUES('agent_01mb808mbw13730c970ykb1jwf',1,'agent','careful','member',0,1798786273660,12,12,12,8);
INSERT INTO principals VALUES('agent_01mb808mfsv68360av2hrafggt',1,'agent','slow','member',0,1798786273785,14,14,14,9);
INSERT INTO principals VALUES('agent_01mb808mj6t1qcjgvpgk5nccqh',1,'agent','broken','member',0,1798786273862,16,16,16,10);
INSERT INTO principals VALUES('agent_01mb808mkvq2y48xg8bpwrnq56',1,'agent','mirror','member',0,1798786273915,18,18,18,11);
INSERT INTO principals VALUES('agent_01mb808pefbz14r23bpz9tpm83',1,'agent','fixer','member',0,1798786275791,65,65,65,12);
INSERT INTO principals VALUES('trigger_01mb808phjb490qe912fpyr42e',1,'key','yearly','member',0,1798786275890,67,67,67,13);
INSERT INTO principals VALUES('trigger_01mb808pprtbrkvz0yhr9rk5tf',1,'key','hook','member',0,1798786276056,69,69,69,14);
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
INSERT INTO nodes VALUES('node_01mb808kds389wr6q1cjyq0nf1',1,'member_01mb808kdsn6ae6z04np0vvs4m','vm',0,NULL,1798786278540,5,'ITwi7XI06xERbh6I8xTHPLOgGbXIf-Ikts5WZb2exQ4');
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
INSERT INTO agents VALUES('agent_01mb808m6p81xpe61cxw7bz012',1,'node_01mb808kds389wr6q1cjyq0nf1','command','Says it louder','active',NULL,0,0,'none',3,'{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"key_01mb808m3j45z03enhyc57ajw9","level":"deny"},{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"},{"memberId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","level":"read"}]}',NULL);
INSERT INTO agents VALUES('agent_01mb808mbw13730c970ykb1jwf',1,'node_01mb808kds389wr6q1cjyq0nf1','command','','active',NULL,0,0,'none',3,'{"isolate":"none","parallel":3,"others":"ask","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}',NULL);
INSERT INTO agents VALUES('agent_01mb808mfsv68360av2hrafggt',1,'node_01mb808kds389wr6q1cjyq0nf1','command','','active',NULL,0,0,'none',3,'{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}',NULL);
INSERT INTO agents VALUES('agent_01mb808mj6t1qcjgvpgk5nccqh',1,'node_01mb808kds389wr6q1cjyq0nf1','command','','active',NULL,0,0,'none',3,'{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}',NULL);
INSERT INTO agents VALUES('agent_01mb808mkvq2y48xg8bpwrnq56',1,'node_01mb808kds389wr6q1cjyq0nf1','tool','','active',NULL,0,0,'none',3,'{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}',NULL);
INSERT INTO agents VALUES('agent_01mb808pefbz14r23bpz9tpm83',1,'node_01mb808kds389wr6q1cjyq0nf1','command','','active',NULL,0,0,'others',3,'{"isolate":"others","parallel":3,"others":"write","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}','');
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
INSERT INTO credentials VALUES('credential_01mb808kdssjznha0065fpy9py','sk3U79lFn6Xcntv31Goi_rKxgdt5wi55SEI7yZ8fGG8',1,'member_01mb808kdsn6ae6z04np0vvs4m','node_01mb808kds389wr6q1cjyq0nf1','XtQBb-1VD9D5qA5wSU-xVLLRHUjuDbesVR5tTDH-PE4',1798786272697,NULL,NULL);
INSERT INTO credentials VALUES('credential_01mb808kkav0rwk8qff5wcyzxy','Bc5OnKc7FbZeI7ypYBnJVWS2XQmsam1OsnO-7GieqaY',1,'member_01mb808kdsn6ae6z04np0vvs4m',NULL,NULL,1798786272874,NULL,NULL);
INSERT INTO credentials VALUES('credential_01mb808kp0tsxay3cx5tx7ytjj','jR0SYhc8cxzMGCee19Mm0KyTp3T5L7HszM9iZN18Ijg',1,'member_01mb808kp0stbtqpehe9qc7nkt',NULL,NULL,1798786272960,NULL,NULL);
INSERT INTO credentials VALUES('credential_01mb808kx5b2x541azp89pcgb9','C4ZqRiZvl2OQyDAIQSDlSlkHebY6XxY9rS8bBrEfKCk',1,'member_01mb808kx5c57hst77s039e0h9',NULL,NULL,1798786273189,NULL,NULL);
INSERT INTO credentials VALUES('credential_01mb808m1qkf1jt69nm5npxg9f','GzE4N3dVlydrISwZcu_BQi6pYsI87lhQKd5NdJd-AfA',2,'member_01mb808m1qrbsnx1rdx03aaw0t',NULL,NULL,1798786273335,NULL,NULL);
INSERT INTO credentials VALUES('credential_01mb808m3jqybqtppxr8ct6mck','FHqNx5NHXnh97XZD7M9-REzxo5UFdtTMsJsgQiiz4lo',1,'key_01mb808m3j45z03enhyc57ajw9',NULL,NULL,1798786273394,NULL,NULL);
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
INSERT INTO devices VALUES('member_01mb808kdsn6ae6z04np0vvs4m','fe38-6d64-fafd-cf27-5025-e8e5','vm','credential_01mb808kdssjznha0065fpy9py','node_01mb808kds389wr6q1cjyq0nf1',1798786272778,0,NULL,NULL,'');
CREATE TABLE api_keys (
  id TEXT PRIMARY KEY REFERENCES principals,
  creator_id TEXT NOT NULL REFERENCES principals
);
INSERT INTO api_keys VALUES('key_01mb808m3j45z03enhyc57ajw9','member_01mb808kdsn6ae6z04np0vvs4m');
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
INSERT INTO invites VALUES('invite_01mb808k7ze2nm9ja8xx88f5nz','w4bLSNIRzPqqtYvtwmibkqedNR9MYyCZ46Jd_8Hy5yc',1,'admin',NULL,NULL,NULL,0,1799391072511,NULL,0);
INSERT INTO invites VALUES('invite_01mb808khjjjhr3eqfrfz5yrsv','rZadr4hVgWPsIuiGb6yLMztfQTuVuqaA4-iCrMdJJUk',1,'member','member_01mb808kdsn6ae6z04np0vvs4m',NULL,NULL,0,1799391072818,NULL,0);
INSERT INTO invites VALUES('invite_01mb808kmng8rzzymnjz27rw5r','BYwyfa7vFK7ZGpD2K3SJdlcJa_ZHuIj2ni9DF3FIirg',1,'member',NULL,NULL,NULL,0,1799391072917,NULL,0);
INSERT INTO invites VALUES('invite_01mb808kqwf3522zph41ng1spy','VT1jJ0jVZpIEUX6bt8WqToHC2wA4cwWG-SzqEvXZesM',1,'member',NULL,NULL,NULL,0,1799391073020,NULL,0);
INSERT INTO invites VALUES('invite_01mb808kvj4vcqmvhvyghj3m7y','p0p7WycI6lH8AKpc1pZTInVp-FjwsPb04uv1-rHL1g8',1,'viewer',NULL,NULL,NULL,0,1799391073138,NULL,0);
INSERT INTO invites VALUES('invite_01mb808kza0nzt8jbb1nm2wg38','kRnIwL78Gler2e7w_EuiAbuOliFKhm3uQpDJcNrnOuY',2,'admin',NULL,NULL,NULL,0,1799391073258,NULL,0);
INSERT INTO invites VALUES('invite_01mb808m4mpedn7q44ar547850','4zewTfjojcfaIuUG8jWv3Cfsu9Co-VI8igMbQZOfGU8',1,'viewer',NULL,NULL,NULL,1,1799391073428,NULL,0);
CREATE TABLE access_changes (
  workspace BIGINT NOT NULL REFERENCES workspaces,
  number BIGINT NOT NULL,
  at BIGINT NOT NULL,
  actor TEXT NOT NULL,
  what TEXT NOT NULL,
  PRIMARY KEY (workspace, number)
);
INSERT INTO access_changes VALUES(1,1,1798786272511,'the hub''s operator','made an invite with the role admin');
INSERT INTO access_changes VALUES(1,2,1798786272697,'ada','joined as admin');
INSERT INTO access_changes VALUES(1,3,1798786272818,'the hub''s operator','made a sign-in link for ada');
INSERT INTO access_changes VALUES(1,4,1798786272917,'the hub''s operator','made an invite with the role member');
INSERT INTO access_changes VALUES(1,5,1798786272960,'ben','joined as member');
INSERT INTO access_changes VALUES(1,6,1798786273020,'the hub''s operator','made an invite with the role member');
INSERT INTO access_changes VALUES(1,7,1798786273081,'gone','joined as member');
INSERT INTO access_changes VALUES(1,8,1798786273138,'the hub''s operator','made an invite with the role viewer');
INSERT INTO access_changes VALUES(1,9,1798786273189,'vi','joined as viewer');
INSERT INTO access_changes VALUES(2,1,1798786273258,'the hub''s operator','made an invite with the role admin');
INSERT INTO access_changes VALUES(2,2,1798786273335,'oz','joined as admin');
INSERT INTO access_changes VALUES(1,10,1798786273394,'ada','made the API key ci with the role member');
INSERT INTO access_changes VALUES(1,11,1798786273428,'the hub''s operator','made an invite with the role viewer');
INSERT INTO access_changes VALUES(1,12,1798786274640,'ada','removed gone');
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
INSERT INTO channels VALUES('channel_01mb808jwvdk2x20jvnjjp7cwn',1,'channel','general','','',1798786272155,0,0,'',1,0);
INSERT INTO channels VALUES('channel_01mb808kzacv8vg992et1qn59t',2,'channel','general','','',1798786273258,0,0,'',1,0);
INSERT INTO channels VALUES('dm_u9qqdubzlfq2grm1rleoboecuv6ad8r1',1,'dm','ada+ben','member_01mb808kdsn6ae6z04np0vvs4m member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kdsn6ae6z04np0vvs4m member_01mb808kp0stbtqpehe9qc7nkt',1798786274312,0,0,'',2,0);
INSERT INTO channels VALUES('channel_01mb808ne0hv3r3dnrehaswg7f',1,'channel','old','','',1798786274752,1,0,'Done with',3,0);
INSERT INTO channels VALUES('dm_93teiokgu1fyt3drsk1a4avwcr32njk5',1,'dm','ben+broken','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m',1798786275226,0,0,'',4,0);
INSERT INTO channels VALUES('dm_fdyst5080j5nucrnzl16d-tseqclnkrl',1,'dm','ben+mirror','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m',1798786275369,0,0,'',5,0);
INSERT INTO channels VALUES('dm_kx7eoequww-ksxg6mg79elexnt1fcaci',1,'dm','ben+careful','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m',1798786277630,0,0,'',6,0);
INSERT INTO channels VALUES('dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa',1,'dm','ben+slow','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m',1798786278424,0,0,'',7,0);
CREATE TABLE channel_members (
  principal_id TEXT NOT NULL REFERENCES principals,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  PRIMARY KEY (principal_id, channel_id)
);
INSERT INTO channel_members VALUES('member_01mb808kp0stbtqpehe9qc7nkt','channel_01mb808ne0hv3r3dnrehaswg7f');
CREATE TABLE read_marks (
  principal_id TEXT NOT NULL REFERENCES principals,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  seq BIGINT NOT NULL,
  PRIMARY KEY (principal_id, channel_id)
);
INSERT INTO read_marks VALUES('member_01mb808kp0stbtqpehe9qc7nkt','channel_01mb808jwvdk2x20jvnjjp7cwn',15);
CREATE TABLE seen_messages (
  principal_id TEXT NOT NULL,
  channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
  position BIGINT NOT NULL,
  PRIMARY KEY (principal_id, channel_id, position)
);
CREATE TABLE unread_mentions (
  principal_id TEXT NOT NULL,
  position BIGINT NOT NULL,
  channel_id TEXT NOT NULL,
  PRIMARY KEY (position, principal_id)
);
INSERT INTO unread_mentions VALUES('member_01mb808kx5c57hst77s039e0h9',23,'channel_01mb808jwvdk2x20jvnjjp7cwn');
CREATE TABLE messages (
  position INTEGER PRIMARY KEY,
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
INSERT INTO messages VALUES(23,'msg_01mb808ms0ph14awvzskzbfgsy',1,3,'thread_01mb808ms0ph14awvzskzbfgsy',1,NULL,1,'ben',1798786274080,NULL,0,'first','gKBoT1aGglw','vi','member_01mb808kx5c57hst77s039e0h9','',NULL,NULL,0,'',NULL,'Grüße, 世界 🙂 my_var @vi');
INSERT INTO messages VALUES(24,'msg_01mb808mskfjn3ccmxwfm4j5jt',1,3,NULL,1,NULL,1,'ben',1798786274099,NULL,0,'second','lRM7sm1_K39','','','',NULL,1798786274232,1,'👍',NULL,'mended');
INSERT INTO messages VALUES(25,'msg_01mb808mx7jsyvvswy53jwyg1v',1,3,'thread_01mb808ms0ph14awvzskzbfgsy',0,NULL,0,'ben',1798786274215,NULL,0,NULL,NULL,'','','artifact_01mb808mwk2c5b9z7hkg13t061',NULL,NULL,0,'',NULL,'a file');
INSERT INTO messages VALUES(30,'msg_01mb808n08eb8839sb69dwspyf',2,3,NULL,1,NULL,1,'ben',1798786274312,NULL,0,NULL,NULL,'','','','ben',NULL,0,'',NULL,'mended');
INSERT INTO messages VALUES(33,'msg_01mb808n6eace7gaz47bc7evr3',1,4,NULL,1,NULL,1,'gone',1798786274510,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'farewell');
INSERT INTO messages VALUES(36,'msg_01mb808newsfttjjfv6h22w1ms',3,3,NULL,1,NULL,1,'ben',1798786274780,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'in an archive');
INSERT INTO messages VALUES(39,'msg_01mb808ntpftbqsvd7nqb3ykb4',1,3,'thread_01mb808ntpftbqsvd7nqb3ykb4',1,NULL,1,'ben',1798786275158,NULL,0,NULL,NULL,'shout','agent_01mb808m6p81xpe61cxw7bz012','',NULL,NULL,0,'',NULL,'@shout hello');
INSERT INTO messages VALUES(45,'msg_01mb808nva10gpe759zzbwz74t',1,7,'thread_01mb808ntpftbqsvd7nqb3ykb4',0,NULL,0,'shout',1798786275178,'run_01mb808ntp9amjbmza8jmdwnmd',0,NULL,NULL,'shout','agent_01mb808m6p81xpe61cxw7bz012','',NULL,NULL,0,'','BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJyZXBseSIsImF0IjoiMjAyNy0wMS0wMVQwNjo1MToxNS4xNzNaIiwibm9uY2UiOiJHNTBOa2ttOEJVRFNOdGN4NW5CZDg0IiwidGV4dCI6ImZiWWVqWHczT3lNaUc5RjBGV0FESUp5dlBINUhPd1I1QktYMGZLanpSTVEiLCJ0aHJlYWRJZCI6InRocmVhZF8wMW1iODA4bnRwZnRicXN2ZDducWIzeWtiNCIsImZpbGVzIjpbXSwibGl2ZSI6ZmFsc2UsImF1dGhvciI6ImFnZW50XzAxbWI4MDhtNnA4MXhwZTYxY3h3N2J6MDEyIiwiY2hhaW4iOlsiIl0sImZyb21Jc29sYXRlZFJ1biI6ZmFsc2V9.MEUCIQCZgicPZC_tCIul_DcrR9stOXFOa0IL_HVOnU1c3heeygIgGVIBTvStmYYmi4G4BkMCI7hb0WrqHfLvreiYTwKcNAw','@SHOUT HELLO');
INSERT INTO messages VALUES(48,'msg_01mb808nwtchv96r1d2y55cq3g',4,3,NULL,1,NULL,1,'ben',1798786275226,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'go');
INSERT INTO messages VALUES(72,'msg_01mb808pxb9jrz2jgyffxdx8wm',1,3,NULL,1,NULL,1,'ben',1798786276267,NULL,0,NULL,NULL,'fixer','agent_01mb808pefbz14r23bpz9tpm83','',NULL,NULL,0,'',NULL,'@fixer go');
INSERT INTO messages VALUES(80,'msg_01mb808qmekezww44abmc59p78',1,14,'thread_01mb808qmekezww44abmc59p78',1,NULL,1,'hook',1798786277006,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'It broke');
INSERT INTO messages VALUES(86,'msg_01mb808qn0xhbmp275he82aj17',1,7,'thread_01mb808qmekezww44abmc59p78',0,NULL,0,'shout',1798786277024,'run_01mb808qme0zw1k0ky9sjd117k',0,NULL,NULL,'','','',NULL,NULL,0,'','BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJyZXBseSIsImF0IjoiMjAyNy0wMS0wMVQwNjo1MToxNy4wMjJaIiwibm9uY2UiOiJROS1WRVpLeURsUEZ3YVBBNUxKN2tzIiwidGV4dCI6Im9BWXU1dXRCdlNwM1dTdE92TldTaVpZV3ZEeEJacTlITjNrUnJDRFI4RXciLCJ0aHJlYWRJZCI6InRocmVhZF8wMW1iODA4cW1la2V6d3c0NGFibWM1OXA3OCIsImZpbGVzIjpbXSwibGl2ZSI6ZmFsc2UsImF1dGhvciI6ImFnZW50XzAxbWI4MDhtNnA4MXhwZTYxY3h3N2J6MDEyIiwiY2hhaW4iOlsidHJpZ2dlcl8wMW1iODA4cHBydGJya3Z6MHlocjlyazV0ZiJdLCJmcm9tSXNvbGF0ZWRSdW4iOmZhbHNlfQ.MEUCIQD_ojfJfQgiBj_DLnCY8io_sFa_BnlrQI-IONL6deDWfAIgO0iIiyeyaGZZK8RLePmX1wDgXnV-99aDBahZsJCoNf8','IT BROKE');
INSERT INTO messages VALUES(92,'msg_01mb808r7ymaw383g6k3nn3gq4',6,3,NULL,1,NULL,1,'ben',1798786277630,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'may I?');
INSERT INTO messages VALUES(98,'msg_01mb808s0r4bp5avkqx71j5z6s',7,3,NULL,1,NULL,1,'ben',1798786278424,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'go');
INSERT INTO messages VALUES(104,'msg_01mb808ymv9tx461xry3xz4rry',1,3,NULL,1,NULL,1,'ben',1798786284187,NULL,0,NULL,NULL,'shout','agent_01mb808m6p81xpe61cxw7bz012','',NULL,NULL,0,'',NULL,'@shout later');
INSERT INTO messages VALUES(281474976710659,'msg_01mb808nc0dea2j7bt3p8cgrcp',1,2,NULL,1,NULL,1,'oz',1798786274688,NULL,0,NULL,NULL,'','','',NULL,NULL,0,'',NULL,'elsewhere');
CREATE TABLE mentions (
  principal_id TEXT NOT NULL,
  position BIGINT NOT NULL,
  PRIMARY KEY (principal_id, position)
);
INSERT INTO mentions VALUES('member_01mb808kx5c57hst77s039e0h9',23);
INSERT INTO mentions VALUES('agent_01mb808m6p81xpe61cxw7bz012',39);
INSERT INTO mentions VALUES('agent_01mb808m6p81xpe61cxw7bz012',45);
INSERT INTO mentions VALUES('agent_01mb808pefbz14r23bpz9tpm83',72);
INSERT INTO mentions VALUES('agent_01mb808m6p81xpe61cxw7bz012',104);
CREATE TABLE thread_authors (
  thread_id TEXT NOT NULL,
  author_id TEXT NOT NULL,
  first_seq BIGINT NOT NULL,
  messages BIGINT NOT NULL,
  last_at BIGINT NOT NULL,
  PRIMARY KEY (thread_id, author_id)
);
INSERT INTO thread_authors VALUES('thread_01mb808ms0ph14awvzskzbfgsy','member_01mb808kp0stbtqpehe9qc7nkt',23,2,1798786274215);
INSERT INTO thread_authors VALUES('thread_01mb808ntpftbqsvd7nqb3ykb4','member_01mb808kp0stbtqpehe9qc7nkt',39,1,1798786275158);
INSERT INTO thread_authors VALUES('thread_01mb808ntpftbqsvd7nqb3ykb4','agent_01mb808m6p81xpe61cxw7bz012',45,1,1798786275178);
INSERT INTO thread_authors VALUES('thread_01mb808qmekezww44abmc59p78','trigger_01mb808pprtbrkvz0yhr9rk5tf',80,1,1798786277006);
INSERT INTO thread_authors VALUES('thread_01mb808qmekezww44abmc59p78','agent_01mb808m6p81xpe61cxw7bz012',86,1,1798786277024);
CREATE TABLE thread_agents (
  thread_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  PRIMARY KEY (thread_id, agent_id)
);
INSERT INTO thread_agents VALUES('thread_01mb808ntpftbqsvd7nqb3ykb4','agent_01mb808m6p81xpe61cxw7bz012');
INSERT INTO thread_agents VALUES('thread_01mb808nwtchv96r1d2y55cq3g','agent_01mb808mj6t1qcjgvpgk5nccqh');
INSERT INTO thread_agents VALUES('thread_01mb808pxb9jrz2jgyffxdx8wm','agent_01mb808pefbz14r23bpz9tpm83');
INSERT INTO thread_agents VALUES('thread_01mb808qmekezww44abmc59p78','agent_01mb808m6p81xpe61cxw7bz012');
INSERT INTO thread_agents VALUES('thread_01mb808r7ymaw383g6k3nn3gq4','agent_01mb808mbw13730c970ykb1jwf');
INSERT INTO thread_agents VALUES('thread_01mb808s0r4bp5avkqx71j5z6s','agent_01mb808mfsv68360av2hrafggt');
INSERT INTO thread_agents VALUES('thread_01mb808ymv9tx461xry3xz4rry','agent_01mb808m6p81xpe61cxw7bz012');
CREATE TABLE marked_threads (
  thread_id TEXT PRIMARY KEY
);
INSERT INTO marked_threads VALUES('thread_01mb808ntpftbqsvd7nqb3ykb4');
INSERT INTO marked_threads VALUES('thread_01mb808pxb9jrz2jgyffxdx8wm');
INSERT INTO marked_threads VALUES('thread_01mb808qmekezww44abmc59p78');
CREATE TABLE thread_grants (
  thread_id TEXT NOT NULL,
  agent_id TEXT NOT NULL REFERENCES agents,
  member_id TEXT NOT NULL REFERENCES principals,
  level TEXT NOT NULL,
  from_isolated_run BIGINT NOT NULL,
  warned BIGINT NOT NULL,
  PRIMARY KEY (thread_id, agent_id, member_id, level, from_isolated_run, warned)
);
CREATE TABLE reactions (
  message_id TEXT NOT NULL,
  emoji TEXT NOT NULL,
  principal_id TEXT NOT NULL REFERENCES principals,
  PRIMARY KEY (message_id, emoji, principal_id)
);
INSERT INTO reactions VALUES('msg_01mb808mskfjn3ccmxwfm4j5jt','👍','member_01mb808kdsn6ae6z04np0vvs4m');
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
INSERT INTO artifacts VALUES('artifact_01mb808mwk2c5b9z7hkg13t061',1,'bytes.bin','application/octet-stream',5,'361ea078b57fc64fc787df32322cf459df61f31669dbf25adea1133c7dbd7df0','artifact_01mb808mwk2c5b9z7hkg13t061','member_01mb808kp0stbtqpehe9qc7nkt',1798786274195,NULL,'msg_01mb808mx7jsyvvswy53jwyg1v','thread_01mb808ms0ph14awvzskzbfgsy',NULL);
INSERT INTO artifacts VALUES('artifact_01mb808qgayje61f0sym5ammg5',1,'change.patch','text/x-diff',184,'f9574cfb88f39a5d9fc14d7ac5c16b4ca18863eb30f04cbe97246339037788d6','artifact_01mb808qgayje61f0sym5ammg5','member_01mb808kdsn6ae6z04np0vvs4m',1798786276874,'run_01mb808pxbah5b12gf9aefnd17',NULL,'thread_01mb808pxb9jrz2jgyffxdx8wm',NULL);
CREATE TABLE artifact_chunks (
  content_id TEXT NOT NULL,
  first_byte BIGINT NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (content_id, first_byte)
);
INSERT INTO artifact_chunks VALUES('artifact_01mb808mwk2c5b9z7hkg13t061',0,X'0001ff800a');
INSERT INTO artifact_chunks VALUES('answer_01mb808p1rdxphmve39p1f82da',0,X'7b226e223a317d');
INSERT INTO artifact_chunks VALUES('artifact_01mb808qgayje61f0sym5ammg5',0,X'64696666202d2d67697420612f524541444d4520622f524541444d450a696e64657820613364633230333231643635633666343733663262383038633665643731623633306632306362312e2e33666362323935306433623739616437386532303337356432633832393362633636376135303535203130303634340a2d2d2d20612f524541444d450a2b2b2b20622f524541444d450a4040202d31202b312c322040400a20412070726f6a6563742e0a2b4d6f72652e0a');
INSERT INTO artifact_chunks VALUES('answer_01mb808s23r27053y02pg9eacy',0,X'66696e6973686564');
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
INSERT INTO events VALUES(1,1,'channel.created',1798786272155,NULL,NULL,'','','{"type":"event","seq":1,"event":"channel.created","at":"2027-01-01T06:51:12.155Z","payload":{"channel":{"id":"channel_01mb808jwvdk2x20jvnjjp7cwn","kind":"channel","name":"general","partyIds":[],"createdAt":"2027-01-01T06:51:12.155Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,2,'member.joined',1798786272697,NULL,NULL,'','','{"type":"event","seq":2,"event":"member.joined","at":"2027-01-01T06:51:12.697Z","payload":{"member":{"id":"member_01mb808kdsn6ae6z04np0vvs4m","name":"ada","role":"admin","createdAt":"2027-01-01T06:51:12.697Z"}}}',NULL);
INSERT INTO events VALUES(1,3,'node.online',1798786272763,NULL,'node_01mb808kds389wr6q1cjyq0nf1','connection_01mb808kftk7jpgwtsq85hy33a','','{"type":"event","seq":3,"event":"node.online","at":"2027-01-01T06:51:12.763Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":true,"lastSeenAt":"2027-01-01T06:51:12.763Z","capability":5}}}',NULL);
INSERT INTO events VALUES(1,4,'device.updated',1798786272778,NULL,NULL,'','member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":4,"event":"device.updated","at":"2027-01-01T06:51:12.778Z","payload":{"deviceId":"fe38-6d64-fafd-cf27-5025-e8e5"}}',NULL);
INSERT INTO events VALUES(1,5,'invite.updated',1798786272874,NULL,NULL,'','','{"type":"event","seq":5,"event":"invite.updated","at":"2027-01-01T06:51:12.874Z","payload":{}}',NULL);
INSERT INTO events VALUES(1,6,'member.joined',1798786272960,NULL,NULL,'','','{"type":"event","seq":6,"event":"member.joined","at":"2027-01-01T06:51:12.960Z","payload":{"member":{"id":"member_01mb808kp0stbtqpehe9qc7nkt","name":"ben","role":"member","createdAt":"2027-01-01T06:51:12.960Z"}}}',NULL);
INSERT INTO events VALUES(1,7,'member.joined',1798786273081,NULL,NULL,'','','{"type":"event","seq":7,"event":"member.joined","at":"2027-01-01T06:51:13.081Z","payload":{"member":{"id":"member_01mb808ksst1h85p9tmwa1fw00","name":"gone","role":"member","createdAt":"2027-01-01T06:51:13.081Z"}}}',NULL);
INSERT INTO events VALUES(1,8,'member.joined',1798786273189,NULL,NULL,'','','{"type":"event","seq":8,"event":"member.joined","at":"2027-01-01T06:51:13.189Z","payload":{"member":{"id":"member_01mb808kx5c57hst77s039e0h9","name":"vi","role":"viewer","createdAt":"2027-01-01T06:51:13.189Z"}}}',NULL);
INSERT INTO events VALUES(2,1,'channel.created',1798786273258,NULL,NULL,'','','{"type":"event","seq":1,"event":"channel.created","at":"2027-01-01T06:51:13.258Z","payload":{"channel":{"id":"channel_01mb808kzacv8vg992et1qn59t","kind":"channel","name":"general","partyIds":[],"createdAt":"2027-01-01T06:51:13.258Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(2,2,'member.joined',1798786273335,NULL,NULL,'','','{"type":"event","seq":2,"event":"member.joined","at":"2027-01-01T06:51:13.335Z","payload":{"member":{"id":"member_01mb808m1qrbsnx1rdx03aaw0t","name":"oz","role":"admin","createdAt":"2027-01-01T06:51:13.335Z"}}}',NULL);
INSERT INTO events VALUES(1,9,'key.created',1798786273394,NULL,NULL,'','','{"type":"event","seq":9,"event":"key.created","at":"2027-01-01T06:51:13.394Z","payload":{"key":{"id":"key_01mb808m3j45z03enhyc57ajw9","name":"ci","role":"member","createdAt":"2027-01-01T06:51:13.394Z","creator":"ada","creatorId":"member_01mb808kdsn6ae6z04np0vvs4m"}}}',NULL);
INSERT INTO events VALUES(1,10,'agent.registered',1798786273494,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":10,"event":"agent.registered","at":"2027-01-01T06:51:13.494Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}',NULL);
INSERT INTO events VALUES(1,11,'agent.updated',1798786273498,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":11,"event":"agent.updated","at":"2027-01-01T06:51:13.498Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,12,'agent.updated',1798786273549,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":12,"event":"agent.updated","at":"2027-01-01T06:51:13.549Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,13,'agent.registered',1798786273660,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":13,"event":"agent.registered","at":"2027-01-01T06:51:13.660Z","payload":{"agent":{"id":"agent_01mb808mbw13730c970ykb1jwf","name":"careful","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}',NULL);
INSERT INTO events VALUES(1,14,'agent.updated',1798786273665,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":14,"event":"agent.updated","at":"2027-01-01T06:51:13.665Z","payload":{"agent":{"id":"agent_01mb808mbw13730c970ykb1jwf","name":"careful","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,15,'agent.registered',1798786273785,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":15,"event":"agent.registered","at":"2027-01-01T06:51:13.785Z","payload":{"agent":{"id":"agent_01mb808mfsv68360av2hrafggt","name":"slow","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}',NULL);
INSERT INTO events VALUES(1,16,'agent.updated',1798786273796,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":16,"event":"agent.updated","at":"2027-01-01T06:51:13.796Z","payload":{"agent":{"id":"agent_01mb808mfsv68360av2hrafggt","name":"slow","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,17,'agent.registered',1798786273862,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":17,"event":"agent.registered","at":"2027-01-01T06:51:13.862Z","payload":{"agent":{"id":"agent_01mb808mj6t1qcjgvpgk5nccqh","name":"broken","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}',NULL);
INSERT INTO events VALUES(1,18,'agent.updated',1798786273864,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":18,"event":"agent.updated","at":"2027-01-01T06:51:13.864Z","payload":{"agent":{"id":"agent_01mb808mj6t1qcjgvpgk5nccqh","name":"broken","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,19,'agent.registered',1798786273915,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":19,"event":"agent.registered","at":"2027-01-01T06:51:13.915Z","payload":{"agent":{"id":"agent_01mb808mkvq2y48xg8bpwrnq56","name":"mirror","provider":"tool","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}',NULL);
INSERT INTO events VALUES(1,20,'agent.updated',1798786273918,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":20,"event":"agent.updated","at":"2027-01-01T06:51:13.918Z","payload":{"agent":{"id":"agent_01mb808mkvq2y48xg8bpwrnq56","name":"mirror","provider":"tool","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,21,'instructions.updated',1798786273982,NULL,NULL,'','','{"type":"event","seq":21,"event":"instructions.updated","at":"2027-01-01T06:51:13.982Z","payload":{"text":"Be brief."}}','instructions');
INSERT INTO events VALUES(1,22,'instructions.accepted',1798786274029,NULL,NULL,'','','{"type":"event","seq":22,"event":"instructions.accepted","at":"2027-01-01T06:51:14.029Z","payload":{}}',NULL);
INSERT INTO events VALUES(1,28,'message.updated',1798786274268,NULL,NULL,'','','{"at":"2027-01-01T06:51:14.268Z","event":"message.updated","payload":{"message":{"artifacts":[],"author":{"id":"member_01mb808kp0stbtqpehe9qc7nkt","kind":"member","name":"ben"},"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:14.099Z","editedAt":"2027-01-01T06:51:14.232Z","id":"msg_01mb808mskfjn3ccmxwfm4j5jt","mentions":[],"pinned":true,"reactions":[{"emoji":"👍","names":["ada"]}],"seq":24,"text":null,"threadId":"thread_01mb808mskfjn3ccmxwfm4j5jt","truncated":false}},"seq":28,"threadId":"thread_01mb808mskfjn3ccmxwfm4j5jt","type":"event"}','msg_01mb808mskfjn3ccmxwfm4j5jt');
INSERT INTO events VALUES(1,29,'channel.created',1798786274312,NULL,NULL,'','member_01mb808kdsn6ae6z04np0vvs4m member_01mb808kp0stbtqpehe9qc7nkt','{"type":"event","seq":29,"event":"channel.created","at":"2027-01-01T06:51:14.312Z","payload":{"channel":{"id":"dm_u9qqdubzlfq2grm1rleoboecuv6ad8r1","kind":"dm","name":"ada+ben","partyIds":["member_01mb808kdsn6ae6z04np0vvs4m","member_01mb808kp0stbtqpehe9qc7nkt"],"createdAt":"2027-01-01T06:51:14.312Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,32,'message.deleted',1798786274479,NULL,NULL,'','','{"type":"event","seq":32,"event":"message.deleted","at":"2027-01-01T06:51:14.479Z","threadId":"thread_01mb808n2dk4ea8mpg757e82vx","payload":{"messageId":"msg_01mb808n2dk4ea8mpg757e82vx","channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808n2dk4ea8mpg757e82vx"}}',NULL);
INSERT INTO events VALUES(1,34,'member.removed',1798786274640,NULL,NULL,'member_01mb808ksst1h85p9tmwa1fw00','','{"type":"event","seq":34,"event":"member.removed","at":"2027-01-01T06:51:14.640Z","payload":{"member":{"id":"member_01mb808ksst1h85p9tmwa1fw00","name":"gone","role":"member","createdAt":"2027-01-01T06:51:13.081Z"}}}',NULL);
INSERT INTO events VALUES(1,35,'channel.created',1798786274752,NULL,NULL,'','','{"type":"event","seq":35,"event":"channel.created","at":"2027-01-01T06:51:14.752Z","payload":{"channel":{"id":"channel_01mb808ne0hv3r3dnrehaswg7f","kind":"channel","name":"old","partyIds":[],"createdAt":"2027-01-01T06:51:14.752Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,37,'channel.updated',1798786274845,NULL,NULL,'','','{"type":"event","seq":37,"event":"channel.updated","at":"2027-01-01T06:51:14.845Z","payload":{"channel":{"id":"channel_01mb808ne0hv3r3dnrehaswg7f","kind":"channel","name":"old","partyIds":[],"createdAt":"2027-01-01T06:51:14.752Z","topic":"Done with","archived":true,"readOnly":false}}}','channel_01mb808ne0hv3r3dnrehaswg7f');
INSERT INTO events VALUES(1,38,'unread.marked',1798786274882,NULL,NULL,'','member_01mb808kp0stbtqpehe9qc7nkt','{"type":"event","seq":38,"event":"unread.marked","at":"2027-01-01T06:51:14.882Z","payload":{"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","readSeq":15}}',NULL);
INSERT INTO events VALUES(1,40,'run.queued',1798786275158,'run_01mb808ntp9amjbmza8jmdwnmd','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":40,"event":"run.queued","at":"2027-01-01T06:51:15.158Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"run":{"id":"run_01mb808ntp9amjbmza8jmdwnmd","seq":40,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808ntpftbqsvd7nqb3ykb4","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","messageId":"msg_01mb808ntpftbqsvd7nqb3ykb4","status":"queued","createdAt":"2027-01-01T06:51:15.158Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,41,'run.started',1798786275164,'run_01mb808ntp9amjbmza8jmdwnmd','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":41,"event":"run.started","at":"2027-01-01T06:51:15.164Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"run":{"id":"run_01mb808ntp9amjbmza8jmdwnmd","seq":40,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808ntpftbqsvd7nqb3ykb4","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","messageId":"msg_01mb808ntpftbqsvd7nqb3ykb4","status":"running","createdAt":"2027-01-01T06:51:15.158Z","startedAt":"2027-01-01T06:51:15.164Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,42,'exec.started',1798786275177,'run_01mb808ntp9amjbmza8jmdwnmd',NULL,'','','{"type":"event","seq":42,"event":"exec.started","at":"2027-01-01T06:51:15.177Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"execId":"command","command":"tr a-z A-Z"}}',NULL);
INSERT INTO events VALUES(1,43,'assistant.delta',1798786275178,'run_01mb808ntp9amjbmza8jmdwnmd',NULL,'','','{"type":"event","seq":43,"event":"assistant.delta","at":"2027-01-01T06:51:15.178Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"delta":"@SHOUT HELLO","replace":false}}',NULL);
INSERT INTO events VALUES(1,44,'exec.completed',1798786275178,'run_01mb808ntp9amjbmza8jmdwnmd',NULL,'','','{"type":"event","seq":44,"event":"exec.completed","at":"2027-01-01T06:51:15.178Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"execId":"command","exitCode":0}}',NULL);
INSERT INTO events VALUES(1,46,'run.completed',1798786275178,'run_01mb808ntp9amjbmza8jmdwnmd','node_01mb808kds389wr6q1cjyq0nf1','','','{"at":"2027-01-01T06:51:15.178Z","event":"run.completed","payload":{"run":{"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","approvedLive":false,"chainId":"msg_01mb808ntpftbqsvd7nqb3ykb4","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:15.158Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:15.178Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808ntp9amjbmza8jmdwnmd","isolated":false,"live":false,"messageId":"msg_01mb808ntpftbqsvd7nqb3ykb4","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":40,"startedAt":"2027-01-01T06:51:15.164Z","status":"completed","stopPending":false,"text":null,"threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","truncated":false}},"runId":"run_01mb808ntp9amjbmza8jmdwnmd","seq":46,"threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","type":"event"}',NULL);
INSERT INTO events VALUES(1,47,'channel.created',1798786275226,NULL,NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":47,"event":"channel.created","at":"2027-01-01T06:51:15.226Z","payload":{"channel":{"id":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","kind":"dm","name":"ben+broken","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mj6t1qcjgvpgk5nccqh"],"createdAt":"2027-01-01T06:51:15.226Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,49,'run.queued',1798786275226,'run_01mb808nwt98abkf98d4scmsf6','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":49,"event":"run.queued","at":"2027-01-01T06:51:15.226Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"run":{"id":"run_01mb808nwt98abkf98d4scmsf6","seq":49,"agent":"broken","agentId":"agent_01mb808mj6t1qcjgvpgk5nccqh","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808nwtchv96r1d2y55cq3g","depth":1,"channelId":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","messageId":"msg_01mb808nwtchv96r1d2y55cq3g","status":"queued","createdAt":"2027-01-01T06:51:15.226Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,50,'run.started',1798786275231,'run_01mb808nwt98abkf98d4scmsf6','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":50,"event":"run.started","at":"2027-01-01T06:51:15.231Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"run":{"id":"run_01mb808nwt98abkf98d4scmsf6","seq":49,"agent":"broken","agentId":"agent_01mb808mj6t1qcjgvpgk5nccqh","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808nwtchv96r1d2y55cq3g","depth":1,"channelId":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","messageId":"msg_01mb808nwtchv96r1d2y55cq3g","status":"running","createdAt":"2027-01-01T06:51:15.226Z","startedAt":"2027-01-01T06:51:15.231Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,51,'exec.started',1798786275239,'run_01mb808nwt98abkf98d4scmsf6',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":51,"event":"exec.started","at":"2027-01-01T06:51:15.239Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"execId":"command","command":"false"}}',NULL);
INSERT INTO events VALUES(1,52,'exec.completed',1798786275239,'run_01mb808nwt98abkf98d4scmsf6',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":52,"event":"exec.completed","at":"2027-01-01T06:51:15.239Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"execId":"command","exitCode":1}}',NULL);
INSERT INTO events VALUES(1,53,'run.failed',1798786275239,'run_01mb808nwt98abkf98d4scmsf6','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','{"at":"2027-01-01T06:51:15.239Z","event":"run.failed","payload":{"run":{"agent":"broken","agentId":"agent_01mb808mj6t1qcjgvpgk5nccqh","approvedLive":false,"chainId":"msg_01mb808nwtchv96r1d2y55cq3g","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","createdAt":"2027-01-01T06:51:15.226Z","deniedCalls":0,"depth":1,"error":{"code":"provider_error","message":null},"finishedAt":"2027-01-01T06:51:15.239Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808nwt98abkf98d4scmsf6","isolated":false,"live":false,"messageId":"msg_01mb808nwtchv96r1d2y55cq3g","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":49,"startedAt":"2027-01-01T06:51:15.231Z","status":"failed","stopPending":false,"text":"","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","truncated":false}},"runId":"run_01mb808nwt98abkf98d4scmsf6","seq":53,"threadId":"thread_01mb808nwtchv96r1d2y55cq3g","type":"event"}',NULL);
INSERT INTO events VALUES(1,54,'channel.created',1798786275369,NULL,NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":54,"event":"channel.created","at":"2027-01-01T06:51:15.369Z","payload":{"channel":{"id":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","kind":"dm","name":"ben+mirror","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mkvq2y48xg8bpwrnq56"],"createdAt":"2027-01-01T06:51:15.369Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,55,'run.queued',1798786275369,'run_01mb808p19zd17tn6pb5f7rvaz','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":55,"event":"run.queued","at":"2027-01-01T06:51:15.369Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"run":{"id":"run_01mb808p19zd17tn6pb5f7rvaz","seq":55,"agent":"mirror","agentId":"agent_01mb808mkvq2y48xg8bpwrnq56","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808p19r3h3q0xf7gcvckpb","depth":1,"channelId":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","threadId":"thread_01mb808p19am0w946edb3hg3d8","messageId":"msg_01mb808p19r3h3q0xf7gcvckpb","status":"queued","createdAt":"2027-01-01T06:51:15.369Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,56,'run.started',1798786275374,'run_01mb808p19zd17tn6pb5f7rvaz','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":56,"event":"run.started","at":"2027-01-01T06:51:15.374Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"run":{"id":"run_01mb808p19zd17tn6pb5f7rvaz","seq":55,"agent":"mirror","agentId":"agent_01mb808mkvq2y48xg8bpwrnq56","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808p19r3h3q0xf7gcvckpb","depth":1,"channelId":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","threadId":"thread_01mb808p19am0w946edb3hg3d8","messageId":"msg_01mb808p19r3h3q0xf7gcvckpb","status":"running","createdAt":"2027-01-01T06:51:15.369Z","startedAt":"2027-01-01T06:51:15.374Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,57,'exec.started',1798786275384,'run_01mb808p19zd17tn6pb5f7rvaz',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":57,"event":"exec.started","at":"2027-01-01T06:51:15.384Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"execId":"command","command":"cat"}}',NULL);
INSERT INTO events VALUES(1,58,'assistant.delta',1798786275384,'run_01mb808p19zd17tn6pb5f7rvaz',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":58,"event":"assistant.delta","at":"2027-01-01T06:51:15.384Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"delta":"{\"n\":1}","replace":false}}',NULL);
INSERT INTO events VALUES(1,59,'exec.completed',1798786275385,'run_01mb808p19zd17tn6pb5f7rvaz',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":59,"event":"exec.completed","at":"2027-01-01T06:51:15.385Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"execId":"command","exitCode":0}}',NULL);
INSERT INTO events VALUES(1,60,'run.completed',1798786275385,'run_01mb808p19zd17tn6pb5f7rvaz','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','{"at":"2027-01-01T06:51:15.385Z","event":"run.completed","payload":{"run":{"agent":"mirror","agentId":"agent_01mb808mkvq2y48xg8bpwrnq56","approvedLive":false,"chainId":"msg_01mb808p19r3h3q0xf7gcvckpb","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","createdAt":"2027-01-01T06:51:15.369Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:15.385Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808p19zd17tn6pb5f7rvaz","isolated":false,"live":false,"messageId":"msg_01mb808p19r3h3q0xf7gcvckpb","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":55,"startedAt":"2027-01-01T06:51:15.374Z","status":"completed","stopPending":false,"text":null,"threadId":"thread_01mb808p19am0w946edb3hg3d8","truncated":false}},"runId":"run_01mb808p19zd17tn6pb5f7rvaz","seq":60,"threadId":"thread_01mb808p19am0w946edb3hg3d8","type":"event"}',NULL);
INSERT INTO events VALUES(1,61,'tools.updated',1798786275401,NULL,NULL,'','','{"type":"event","seq":61,"event":"tools.updated","at":"2027-01-01T06:51:15.401Z","payload":{"denied":["mirror"]}}',NULL);
INSERT INTO events VALUES(1,62,'task.created',1798786275442,NULL,NULL,'','','{"at":"2027-01-01T06:51:15.442Z","event":"task.created","payload":{"step":{"at":"2027-01-01T06:51:15.442Z","by":"ben","event":"created","seq":62},"task":{"attempts":0,"createdAt":"2027-01-01T06:51:15.442Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p3jbcfkqfaabhpjfqqh","labels":[],"leaseSeconds":300,"links":{"branch":"fix"},"maxAttempts":3,"priority":3,"readyAt":"2027-01-01T06:51:15.442Z","seq":62,"status":"queued","title":null,"waitingFor":[]}},"seq":62,"type":"event"}',NULL);
INSERT INTO events VALUES(1,63,'task.claimed',1798786275506,NULL,NULL,'','','{"at":"2027-01-01T06:51:15.506Z","event":"task.claimed","payload":{"step":{"at":"2027-01-01T06:51:15.506Z","by":"ci","event":"claimed","seq":63},"task":{"attempts":1,"createdAt":"2027-01-01T06:51:15.442Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p3jbcfkqfaabhpjfqqh","labels":[],"leaseExpiresAt":"2027-01-01T06:56:15.506Z","leaseSeconds":300,"links":{"branch":"fix"},"maxAttempts":3,"priority":3,"seq":62,"status":"running","title":null,"waitingFor":[],"worker":"ci","workerId":"key_01mb808m3j45z03enhyc57ajw9"}},"seq":63,"type":"event"}',NULL);
INSERT INTO events VALUES(1,64,'task.completed',1798786275603,NULL,NULL,'','','{"at":"2027-01-01T06:51:15.603Z","event":"task.completed","payload":{"step":{"at":"2027-01-01T06:51:15.603Z","by":"ci","event":"completed","note":null,"seq":64},"task":{"attempts":1,"createdAt":"2027-01-01T06:51:15.442Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p3jbcfkqfaabhpjfqqh","labels":[],"leaseSeconds":300,"links":{"branch":"fix"},"maxAttempts":3,"priority":3,"seq":62,"status":"completed","title":null,"waitingFor":[],"worker":"ci","workerId":"key_01mb808m3j45z03enhyc57ajw9"}},"seq":64,"type":"event"}',NULL);
INSERT INTO events VALUES(1,65,'task.created',1798786275634,NULL,NULL,'','','{"at":"2027-01-01T06:51:15.634Z","event":"task.created","payload":{"step":{"at":"2027-01-01T06:51:15.634Z","by":"ben","event":"created","seq":65},"task":{"attempts":0,"createdAt":"2027-01-01T06:51:15.634Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p9j5rtdzjhgqectyrwc","labels":[],"leaseSeconds":300,"links":{},"maxAttempts":3,"priority":9,"readyAt":"2027-01-01T06:51:15.634Z","seq":65,"status":"queued","title":null,"waitingFor":[]}},"seq":65,"type":"event"}',NULL);
INSERT INTO events VALUES(1,66,'agent.registered',1798786275791,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":66,"event":"agent.registered","at":"2027-01-01T06:51:15.791Z","payload":{"agent":{"id":"agent_01mb808pefbz14r23bpz9tpm83","name":"fixer","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}',NULL);
INSERT INTO events VALUES(1,67,'agent.updated',1798786275835,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":67,"event":"agent.updated","at":"2027-01-01T06:51:15.835Z","payload":{"agent":{"id":"agent_01mb808pefbz14r23bpz9tpm83","name":"fixer","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"others","parallel":3,"repository":"project"}}}',NULL);
INSERT INTO events VALUES(1,69,'trigger.updated',1798786276000,NULL,NULL,'','','{"type":"event","seq":69,"event":"trigger.updated","at":"2027-01-01T06:51:16.000Z","payload":{"triggerId":"trigger_01mb808phjb490qe912fpyr42e"}}','trigger_01mb808phjb490qe912fpyr42e');
INSERT INTO events VALUES(1,71,'agent.updated',1798786276216,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":71,"event":"agent.updated","at":"2027-01-01T06:51:16.216Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,73,'run.queued',1798786276267,'run_01mb808pxbah5b12gf9aefnd17','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":73,"event":"run.queued","at":"2027-01-01T06:51:16.267Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"run":{"id":"run_01mb808pxbah5b12gf9aefnd17","seq":73,"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","status":"queued","createdAt":"2027-01-01T06:51:16.267Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,74,'run.started',1798786276274,'run_01mb808pxbah5b12gf9aefnd17','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":74,"event":"run.started","at":"2027-01-01T06:51:16.274Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"run":{"id":"run_01mb808pxbah5b12gf9aefnd17","seq":73,"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","status":"running","createdAt":"2027-01-01T06:51:16.267Z","startedAt":"2027-01-01T06:51:16.274Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":true,"changePending":true,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,75,'exec.started',1798786276703,'run_01mb808pxbah5b12gf9aefnd17',NULL,'','','{"type":"event","seq":75,"event":"exec.started","at":"2027-01-01T06:51:16.703Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"execId":"command","command":"sh -c ''echo More. >>README''"}}',NULL);
INSERT INTO events VALUES(1,76,'exec.completed',1798786276758,'run_01mb808pxbah5b12gf9aefnd17',NULL,'','','{"type":"event","seq":76,"event":"exec.completed","at":"2027-01-01T06:51:16.758Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"execId":"command","exitCode":0}}',NULL);
INSERT INTO events VALUES(1,77,'change.reported',1798786276885,NULL,NULL,'','','{"at":"2027-01-01T06:51:16.885Z","event":"change.reported","payload":{"run":{"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","approvedLive":false,"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"change":null,"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:16.267Z","deniedCalls":0,"depth":1,"fresh":false,"fromIsolatedRun":false,"id":"run_01mb808pxbah5b12gf9aefnd17","isolated":true,"live":false,"messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":73,"startedAt":"2027-01-01T06:51:16.274Z","status":"running","stopPending":false,"text":"","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","truncated":false}},"seq":77,"threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","type":"event"}','run_01mb808pxbah5b12gf9aefnd17');
INSERT INTO events VALUES(1,78,'run.completed',1798786276893,'run_01mb808pxbah5b12gf9aefnd17','node_01mb808kds389wr6q1cjyq0nf1','','','{"at":"2027-01-01T06:51:16.893Z","event":"run.completed","payload":{"run":{"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","approvedLive":false,"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"change":null,"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:16.267Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:16.893Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808pxbah5b12gf9aefnd17","isolated":true,"live":false,"messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":73,"startedAt":"2027-01-01T06:51:16.274Z","status":"completed","stopPending":false,"text":"","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","truncated":false}},"runId":"run_01mb808pxbah5b12gf9aefnd17","seq":78,"threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","type":"event"}',NULL);
INSERT INTO events VALUES(1,81,'run.queued',1798786277006,'run_01mb808qme0zw1k0ky9sjd117k','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":81,"event":"run.queued","at":"2027-01-01T06:51:17.006Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"run":{"id":"run_01mb808qme0zw1k0ky9sjd117k","seq":81,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"chainId":"msg_01mb808qmekezww44abmc59p78","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808qmekezww44abmc59p78","messageId":"msg_01mb808qmekezww44abmc59p78","status":"queued","createdAt":"2027-01-01T06:51:17.006Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"trigger":{"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","hasWebhook":true},"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,82,'run.started',1798786277011,'run_01mb808qme0zw1k0ky9sjd117k','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":82,"event":"run.started","at":"2027-01-01T06:51:17.011Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"run":{"id":"run_01mb808qme0zw1k0ky9sjd117k","seq":81,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"chainId":"msg_01mb808qmekezww44abmc59p78","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808qmekezww44abmc59p78","messageId":"msg_01mb808qmekezww44abmc59p78","status":"running","createdAt":"2027-01-01T06:51:17.006Z","startedAt":"2027-01-01T06:51:17.011Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"trigger":{"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","hasWebhook":true},"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,83,'exec.started',1798786277022,'run_01mb808qme0zw1k0ky9sjd117k',NULL,'','','{"type":"event","seq":83,"event":"exec.started","at":"2027-01-01T06:51:17.022Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"execId":"command","command":"tr a-z A-Z"}}',NULL);
INSERT INTO events VALUES(1,84,'assistant.delta',1798786277024,'run_01mb808qme0zw1k0ky9sjd117k',NULL,'','','{"type":"event","seq":84,"event":"assistant.delta","at":"2027-01-01T06:51:17.024Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"delta":"IT BROKE","replace":false}}',NULL);
INSERT INTO events VALUES(1,85,'exec.completed',1798786277024,'run_01mb808qme0zw1k0ky9sjd117k',NULL,'','','{"type":"event","seq":85,"event":"exec.completed","at":"2027-01-01T06:51:17.024Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"execId":"command","exitCode":0}}',NULL);
INSERT INTO events VALUES(1,87,'run.completed',1798786277024,'run_01mb808qme0zw1k0ky9sjd117k','node_01mb808kds389wr6q1cjyq0nf1','','','{"at":"2027-01-01T06:51:17.024Z","event":"run.completed","payload":{"run":{"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","approvedLive":false,"chainId":"msg_01mb808qmekezww44abmc59p78","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:17.006Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:17.024Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808qme0zw1k0ky9sjd117k","isolated":false,"live":false,"messageId":"msg_01mb808qmekezww44abmc59p78","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","seq":81,"startedAt":"2027-01-01T06:51:17.011Z","status":"completed","stopPending":false,"text":null,"threadId":"thread_01mb808qmekezww44abmc59p78","trigger":{"hasWebhook":true,"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m"},"truncated":false}},"runId":"run_01mb808qme0zw1k0ky9sjd117k","seq":87,"threadId":"thread_01mb808qmekezww44abmc59p78","type":"event"}',NULL);
INSERT INTO events VALUES(1,88,'trigger.updated',1798786277024,NULL,NULL,'','','{"type":"event","seq":88,"event":"trigger.updated","at":"2027-01-01T06:51:17.024Z","payload":{"triggerId":"trigger_01mb808pprtbrkvz0yhr9rk5tf"}}','trigger_01mb808pprtbrkvz0yhr9rk5tf');
INSERT INTO events VALUES(1,89,'task.created',1798786277365,NULL,NULL,'','','{"at":"2027-01-01T06:51:17.365Z","event":"task.created","payload":{"step":{"at":"2027-01-01T06:51:17.365Z","by":"ada","event":"created","seq":89},"task":{"attempts":0,"createdAt":"2027-01-01T06:51:17.365Z","creator":"ada","creatorId":"member_01mb808kdsn6ae6z04np0vvs4m","dependsOn":["task_01mb808p9j5rtdzjhgqectyrwc"],"id":"task_01mb808qzn51e88dfmw436qgz1","labels":["docs"],"leaseSeconds":300,"links":{},"maxAttempts":3,"priority":3,"readyAt":"2027-01-01T06:51:17.365Z","seq":89,"status":"queued","title":null,"waitingFor":["task_01mb808p9j5rtdzjhgqectyrwc"]}},"seq":89,"type":"event"}',NULL);
INSERT INTO events VALUES(1,90,'agent.updated',1798786277560,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":90,"event":"agent.updated","at":"2027-01-01T06:51:17.560Z","payload":{"agent":{"id":"agent_01mb808pefbz14r23bpz9tpm83","name":"fixer","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"others","parallel":3}}}',NULL);
INSERT INTO events VALUES(1,91,'channel.created',1798786277630,NULL,NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":91,"event":"channel.created","at":"2027-01-01T06:51:17.630Z","payload":{"channel":{"id":"dm_kx7eoequww-ksxg6mg79elexnt1fcaci","kind":"dm","name":"ben+careful","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mbw13730c970ykb1jwf"],"createdAt":"2027-01-01T06:51:17.630Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,93,'run.queued',1798786277630,'run_01mb808r7yyeen709v3faad3ck','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":93,"event":"run.queued","at":"2027-01-01T06:51:17.630Z","runId":"run_01mb808r7yyeen709v3faad3ck","threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","payload":{"run":{"id":"run_01mb808r7yyeen709v3faad3ck","seq":93,"agent":"careful","agentId":"agent_01mb808mbw13730c970ykb1jwf","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808r7ymaw383g6k3nn3gq4","depth":1,"channelId":"dm_kx7eoequww-ksxg6mg79elexnt1fcaci","threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","messageId":"msg_01mb808r7ymaw383g6k3nn3gq4","status":"queued","createdAt":"2027-01-01T06:51:17.630Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,94,'approval.requested',1798786277641,'run_01mb808r7yyeen709v3faad3ck','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m','{"at":"2027-01-01T06:51:17.641Z","event":"approval.requested","payload":{"approval":{"agent":"careful","detail":null,"expiresAt":"2126-12-08T06:51:17.641Z","id":"approval_01mb808r89sqj9fzd9f7d37ygs","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","requester":"ben","runId":"run_01mb808r7yyeen709v3faad3ck","status":"pending"},"run":{"agent":"careful","agentId":"agent_01mb808mbw13730c970ykb1jwf","approvedLive":false,"chainId":"msg_01mb808r7ymaw383g6k3nn3gq4","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"dm_kx7eoequww-ksxg6mg79elexnt1fcaci","createdAt":"2027-01-01T06:51:17.630Z","deniedCalls":0,"depth":1,"fresh":false,"fromIsolatedRun":false,"id":"run_01mb808r7yyeen709v3faad3ck","isolated":false,"live":false,"messageId":"msg_01mb808r7ymaw383g6k3nn3gq4","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"reason":"approval","refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":93,"status":"waiting","stopPending":false,"text":"","threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","truncated":false}},"runId":"run_01mb808r7yyeen709v3faad3ck","seq":94,"threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","type":"event"}',NULL);
INSERT INTO events VALUES(1,95,'node.offline',1798786277797,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":95,"event":"node.offline","at":"2027-01-01T06:51:17.797Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":false,"lastSeenAt":"2027-01-01T06:51:17.797Z","capability":5}}}',NULL);
INSERT INTO events VALUES(1,96,'node.online',1798786278270,NULL,'node_01mb808kds389wr6q1cjyq0nf1','connection_01mb808rvxrmzvey6eqh157xjw','','{"type":"event","seq":96,"event":"node.online","at":"2027-01-01T06:51:18.270Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":true,"lastSeenAt":"2027-01-01T06:51:18.270Z","capability":5}}}',NULL);
INSERT INTO events VALUES(1,97,'channel.created',1798786278424,NULL,NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":97,"event":"channel.created","at":"2027-01-01T06:51:18.424Z","payload":{"channel":{"id":"dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa","kind":"dm","name":"ben+slow","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mfsv68360av2hrafggt"],"createdAt":"2027-01-01T06:51:18.424Z","topic":"","archived":false,"readOnly":false}}}',NULL);
INSERT INTO events VALUES(1,99,'run.queued',1798786278424,'run_01mb808s0rhexssrd25xj6dhx1','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":99,"event":"run.queued","at":"2027-01-01T06:51:18.424Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"run":{"id":"run_01mb808s0rhexssrd25xj6dhx1","seq":99,"agent":"slow","agentId":"agent_01mb808mfsv68360av2hrafggt","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808s0r4bp5avkqx71j5z6s","depth":1,"channelId":"dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","messageId":"msg_01mb808s0r4bp5avkqx71j5z6s","status":"queued","createdAt":"2027-01-01T06:51:18.424Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,100,'run.started',1798786278448,'run_01mb808s0rhexssrd25xj6dhx1','node_01mb808kds389wr6q1cjyq0nf1','','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":100,"event":"run.started","at":"2027-01-01T06:51:18.448Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"run":{"id":"run_01mb808s0rhexssrd25xj6dhx1","seq":99,"agent":"slow","agentId":"agent_01mb808mfsv68360av2hrafggt","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808s0r4bp5avkqx71j5z6s","depth":1,"channelId":"dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","messageId":"msg_01mb808s0r4bp5avkqx71j5z6s","status":"running","createdAt":"2027-01-01T06:51:18.424Z","startedAt":"2027-01-01T06:51:18.448Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
INSERT INTO events VALUES(1,101,'exec.started',1798786278467,'run_01mb808s0rhexssrd25xj6dhx1',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":101,"event":"exec.started","at":"2027-01-01T06:51:18.467Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"execId":"command","command":"sh -c ''printf finished; sleep 5; printf \" alone\"''"}}',NULL);
INSERT INTO events VALUES(1,102,'assistant.delta',1798786278467,'run_01mb808s0rhexssrd25xj6dhx1',NULL,'','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m','{"type":"event","seq":102,"event":"assistant.delta","at":"2027-01-01T06:51:18.467Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"delta":"finished","replace":false}}',NULL);
INSERT INTO events VALUES(1,103,'node.offline',1798786278540,NULL,'node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":103,"event":"node.offline","at":"2027-01-01T06:51:18.540Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":false,"lastSeenAt":"2027-01-01T06:51:18.540Z","capability":5}}}',NULL);
INSERT INTO events VALUES(1,105,'run.queued',1798786284187,'run_01mb808ymvvmt20jc64typw1c9','node_01mb808kds389wr6q1cjyq0nf1','','','{"type":"event","seq":105,"event":"run.queued","at":"2027-01-01T06:51:24.187Z","runId":"run_01mb808ymvvmt20jc64typw1c9","threadId":"thread_01mb808ymv9tx461xry3xz4rry","payload":{"run":{"id":"run_01mb808ymvvmt20jc64typw1c9","seq":105,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808ymv9tx461xry3xz4rry","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808ymv9tx461xry3xz4rry","messageId":"msg_01mb808ymv9tx461xry3xz4rry","status":"queued","reason":"node_offline","createdAt":"2027-01-01T06:51:24.187Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}',NULL);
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
INSERT INTO runs VALUES('run_01mb808ntp9amjbmza8jmdwnmd',1,40,'agent_01mb808m6p81xpe61cxw7bz012','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808ntpftbqsvd7nqb3ykb4',1,NULL,NULL,0,'channel_01mb808jwvdk2x20jvnjjp7cwn','','thread_01mb808ntpftbqsvd7nqb3ykb4','msg_01mb808ntpftbqsvd7nqb3ykb4','completed',NULL,'claim_01mb808ntwjpx0b96vfxekkqck',3,12,NULL,NULL,NULL,NULL,NULL,1798786275158,1798786275164,1798786275178,NULL,NULL,45,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,1,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808nwt98abkf98d4scmsf6',1,49,'agent_01mb808mj6t1qcjgvpgk5nccqh','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808nwtchv96r1d2y55cq3g',1,NULL,NULL,0,'dm_93teiokgu1fyt3drsk1a4avwcr32njk5','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m','thread_01mb808nwtchv96r1d2y55cq3g','msg_01mb808nwtchv96r1d2y55cq3g','failed',NULL,'claim_01mb808nwz6ayjrfs95jcc0r5j',2,0,'provider_error','the command exited with code 1; its owner can read what it printed with `spoke run raw`',NULL,NULL,NULL,1798786275226,1798786275231,1798786275239,NULL,NULL,NULL,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,1,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808p19zd17tn6pb5f7rvaz',1,55,'agent_01mb808mkvq2y48xg8bpwrnq56','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808p19r3h3q0xf7gcvckpb',1,NULL,NULL,0,'dm_fdyst5080j5nucrnzl16d-tseqclnkrl','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m','thread_01mb808p19am0w946edb3hg3d8','msg_01mb808p19r3h3q0xf7gcvckpb','completed',NULL,'claim_01mb808p1drf7qkty1yg50s3x1',3,7,NULL,NULL,NULL,NULL,NULL,1798786275369,1798786275374,1798786275385,NULL,'answer_01mb808p1rdxphmve39p1f82da',NULL,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,1,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808pxbah5b12gf9aefnd17',1,73,'agent_01mb808pefbz14r23bpz9tpm83','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808pxb9jrz2jgyffxdx8wm',1,NULL,NULL,0,'channel_01mb808jwvdk2x20jvnjjp7cwn','','thread_01mb808pxb9jrz2jgyffxdx8wm','msg_01mb808pxb9jrz2jgyffxdx8wm','completed',NULL,'claim_01mb808pxjjcm169rtyq0ymtv6',2,0,NULL,NULL,NULL,NULL,NULL,1798786276267,1798786276274,1798786276893,NULL,NULL,NULL,1,0,1,0,1,NULL,'{"artifactId":"artifact_01mb808qgayje61f0sym5ammg5","base":"21284679a5f1829351336f0d83fa749c23f729c8","files":["README"],"fileCount":1,"added":1,"removed":0,"autorun":[]}','',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,1,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808qme0zw1k0ky9sjd117k',1,81,'agent_01mb808m6p81xpe61cxw7bz012','node_01mb808kds389wr6q1cjyq0nf1','trigger_01mb808pprtbrkvz0yhr9rk5tf','trigger_01mb808pprtbrkvz0yhr9rk5tf','trigger_01mb808pprtbrkvz0yhr9rk5tf','msg_01mb808qmekezww44abmc59p78',1,NULL,NULL,0,'channel_01mb808jwvdk2x20jvnjjp7cwn','','thread_01mb808qmekezww44abmc59p78','msg_01mb808qmekezww44abmc59p78','completed',NULL,'claim_01mb808qmkgm7farc8dydc7cd0',3,8,NULL,NULL,NULL,NULL,NULL,1798786277006,1798786277011,1798786277024,NULL,NULL,86,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,'trigger_01mb808pprtbrkvz0yhr9rk5tf','member_01mb808kdsn6ae6z04np0vvs4m',1,NULL,0,1,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808r7yyeen709v3faad3ck',1,93,'agent_01mb808mbw13730c970ykb1jwf','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808r7ymaw383g6k3nn3gq4',1,NULL,NULL,0,'dm_kx7eoequww-ksxg6mg79elexnt1fcaci','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m','thread_01mb808r7ymaw383g6k3nn3gq4','msg_01mb808r7ymaw383g6k3nn3gq4','waiting',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,1798786277630,NULL,NULL,NULL,NULL,NULL,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808s0rhexssrd25xj6dhx1',1,99,'agent_01mb808mfsv68360av2hrafggt','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808s0r4bp5avkqx71j5z6s',1,NULL,NULL,0,'dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa','member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m','thread_01mb808s0r4bp5avkqx71j5z6s','msg_01mb808s0r4bp5avkqx71j5z6s','running',NULL,'claim_01mb808s1fscfrdejpfxzs5g7g',2,8,NULL,NULL,NULL,NULL,NULL,1798786278424,1798786278448,NULL,NULL,'answer_01mb808s23r27053y02pg9eacy',NULL,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0);
INSERT INTO runs VALUES('run_01mb808ymvvmt20jc64typw1c9',1,105,'agent_01mb808m6p81xpe61cxw7bz012','node_01mb808kds389wr6q1cjyq0nf1','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt','msg_01mb808ymv9tx461xry3xz4rry',1,NULL,NULL,0,'channel_01mb808jwvdk2x20jvnjjp7cwn','','thread_01mb808ymv9tx461xry3xz4rry','msg_01mb808ymv9tx461xry3xz4rry','queued',NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,1798786284187,NULL,NULL,NULL,NULL,NULL,1,0,0,0,0,NULL,NULL,'',0,0,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,0);
CREATE TABLE queue_lengths (
  agent_id TEXT NOT NULL,
  origin_id TEXT NOT NULL,
  runs BIGINT NOT NULL,
  PRIMARY KEY (agent_id, origin_id)
);
INSERT INTO queue_lengths VALUES('agent_01mb808m6p81xpe61cxw7bz012','member_01mb808kp0stbtqpehe9qc7nkt',1);
INSERT INTO queue_lengths VALUES('agent_01mb808mj6t1qcjgvpgk5nccqh','member_01mb808kp0stbtqpehe9qc7nkt',0);
INSERT INTO queue_lengths VALUES('agent_01mb808mkvq2y48xg8bpwrnq56','member_01mb808kp0stbtqpehe9qc7nkt',0);
INSERT INTO queue_lengths VALUES('agent_01mb808pefbz14r23bpz9tpm83','member_01mb808kp0stbtqpehe9qc7nkt',0);
INSERT INTO queue_lengths VALUES('agent_01mb808m6p81xpe61cxw7bz012','trigger_01mb808pprtbrkvz0yhr9rk5tf',0);
INSERT INTO queue_lengths VALUES('agent_01mb808mbw13730c970ykb1jwf','member_01mb808kp0stbtqpehe9qc7nkt',1);
INSERT INTO queue_lengths VALUES('agent_01mb808mfsv68360av2hrafggt','member_01mb808kp0stbtqpehe9qc7nkt',1);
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
INSERT INTO tasks VALUES('task_01mb808p3jbcfkqfaabhpjfqqh',1,62,'completed',3,1,3,300,'member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt',NULL,'member_01mb808kp0stbtqpehe9qc7nkt',NULL,0,'key_01mb808m3j45z03enhyc57ajw9',NULL,NULL,NULL,NULL,NULL,1798786275442,NULL,NULL,'fix',NULL,NULL,'Do it','Well',0,0,NULL,NULL,'','','');
INSERT INTO tasks VALUES('task_01mb808p9j5rtdzjhgqectyrwc',1,65,'queued',9,0,3,300,'member_01mb808kp0stbtqpehe9qc7nkt','member_01mb808kp0stbtqpehe9qc7nkt',NULL,'member_01mb808kp0stbtqpehe9qc7nkt',NULL,0,NULL,NULL,NULL,NULL,NULL,1798786275634,1798786275634,NULL,NULL,NULL,NULL,NULL,'Some day',NULL,0,0,NULL,NULL,'','','');
INSERT INTO tasks VALUES('task_01mb808qzn51e88dfmw436qgz1',1,89,'queued',3,0,3,300,'member_01mb808kdsn6ae6z04np0vvs4m','member_01mb808kdsn6ae6z04np0vvs4m',NULL,'member_01mb808kdsn6ae6z04np0vvs4m',NULL,0,NULL,NULL,NULL,NULL,NULL,1798786277365,1798786277365,NULL,NULL,NULL,NULL,NULL,'Afterwards',NULL,0,0,NULL,NULL,'docs','task_01mb808p9j5rtdzjhgqectyrwc','task_01mb808p9j5rtdzjhgqectyrwc');
CREATE TABLE task_waits (
  awaited_id TEXT NOT NULL,
  task_id TEXT NOT NULL,
  PRIMARY KEY (awaited_id, task_id)
);
INSERT INTO task_waits VALUES('task_01mb808p9j5rtdzjhgqectyrwc','task_01mb808qzn51e88dfmw436qgz1');
CREATE TABLE claimable_labels (
  task_id TEXT NOT NULL,
  label TEXT NOT NULL,
  workspace BIGINT NOT NULL,
  assignee_id TEXT NOT NULL,
  priority BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (task_id, label)
);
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
INSERT INTO task_steps VALUES('task_01mb808p3jbcfkqfaabhpjfqqh',62,1798786275442,'created','ben',NULL,NULL);
INSERT INTO task_steps VALUES('task_01mb808p3jbcfkqfaabhpjfqqh',63,1798786275506,'claimed','ci',NULL,NULL);
INSERT INTO task_steps VALUES('task_01mb808p3jbcfkqfaabhpjfqqh',64,1798786275603,'completed','ci',NULL,'Done');
INSERT INTO task_steps VALUES('task_01mb808p9j5rtdzjhgqectyrwc',65,1798786275634,'created','ben',NULL,NULL);
INSERT INTO task_steps VALUES('task_01mb808qzn51e88dfmw436qgz1',89,1798786277365,'created','ada',NULL,NULL);
CREATE TABLE tool_calls (
  run_id TEXT PRIMARY KEY REFERENCES runs,
  args TEXT NOT NULL,
  signature TEXT
);
INSERT INTO tool_calls VALUES('run_01mb808p19zd17tn6pb5f7rvaz','{"n":1}',NULL);
CREATE TABLE unconfirmed_runs (
  run_id TEXT PRIMARY KEY REFERENCES runs
);
INSERT INTO unconfirmed_runs VALUES('run_01mb808p19zd17tn6pb5f7rvaz');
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
  warning TEXT,
  signature TEXT,
  UNIQUE (run_id, request_key)
);
INSERT INTO approvals VALUES('approval_01mb808r89sqj9fzd9f7d37ygs',1,'run_01mb808r7yyeen709v3faad3ck','start 1',NULL,0,'pending',4952386289153,'may I?',NULL,NULL);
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
CREATE TABLE notification_targets (
  member_id TEXT NOT NULL REFERENCES principals,
  node_id TEXT NOT NULL,
  url TEXT NOT NULL,
  notified_at BIGINT NOT NULL,
  PRIMARY KEY (member_id, node_id)
);
CREATE TABLE notices (
  member_id TEXT NOT NULL REFERENCES principals,
  subject TEXT NOT NULL,
  workspace BIGINT NOT NULL,
  kind TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  PRIMARY KEY (member_id, subject)
);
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
INSERT INTO triggers VALUES('trigger_01mb808phjb490qe912fpyr42e',1,'member_01mb808kdsn6ae6z04np0vvs4m','agent_01mb808m6p81xpe61cxw7bz012','channel_01mb808jwvdk2x20jvnjjp7cwn',NULL,'',NULL,'0 0 1 1 *','Asia/Tokyo',NULL,1,NULL,NULL,0,0,'Happy new year');
INSERT INTO triggers VALUES('trigger_01mb808pprtbrkvz0yhr9rk5tf',1,'member_01mb808kdsn6ae6z04np0vvs4m','agent_01mb808m6p81xpe61cxw7bz012','channel_01mb808jwvdk2x20jvnjjp7cwn','github','spw_fHJHZvdWo4cpticYfBoLI-6H0SVrmkrg-99WhbrzsII','action=opened',NULL,'UTC',NULL,0,NULL,NULL,0,0,'It broke');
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
INSERT INTO deliveries VALUES('trigger_01mb808pprtbrkvz0yhr9rk5tf','delivery_01mb808qme9vxmzy2dw1hr7ns4',1,1798786277006,'manual','posted',NULL,'run_01mb808qme0zw1k0ky9sjd117k',NULL,NULL);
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
CREATE TABLE idempotency (
  principal_id TEXT NOT NULL,
  request_key TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  request_digest TEXT NOT NULL,
  result TEXT NOT NULL,
  PRIMARY KEY (request_key, principal_id)  -- Keys that rise with time all land in one place.
);
INSERT INTO idempotency VALUES('member_01mb808kdsn6ae6z04np0vvs4m','fire_01mb808qkyevvzm91y8am6jzh1',1798786277006,'QC3VLcmIwg6','{"run":{"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","approvedLive":false,"chainId":"msg_01mb808qmekezww44abmc59p78","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:17.006Z","deniedCalls":0,"depth":1,"fresh":false,"fromIsolatedRun":false,"id":"run_01mb808qme0zw1k0ky9sjd117k","isolated":false,"live":false,"messageId":"msg_01mb808qmekezww44abmc59p78","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","seq":81,"status":"queued","stopPending":false,"text":"","threadId":"thread_01mb808qmekezww44abmc59p78","trigger":{"hasWebhook":true,"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m"},"truncated":false}}');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','message_words','message_words',0,'CREATE VIRTUAL TABLE message_words USING fts5 (words, content = '''', columnsize = 0)');
CREATE TABLE IF NOT EXISTS 'message_words_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO message_words_data VALUES(1,X'1021');
INSERT INTO message_words_data VALUES(10,X'000000010105050005010101020101030101040101050101');
INSERT INTO message_words_data VALUES(137438953473,X'000000180a30656c73657768657265c0808080808003020204');
INSERT INTO message_words_data VALUES(274877906945,X'000000c502306119020202016e2402030206726368697665240204010362696e1902050204726f6b6550020306020302047974657319020401086661726577656c6c2102020203696c6519020303037865724802020102676f30020218020302057275c39f65170202010568656c6c6f2702030602030102696e24020202017450020206020201066d656e646564180202060202020179170205010573686f757427020206020201037661721702060201691702070103e4b8961702030103e7958c1702040406060b080c090d08080a0a0d07090e060d080608');
INSERT INTO message_words_data VALUES(412316860417,X'000000120230695c020301036d61795c02020406');
INSERT INTO message_words_data VALUES(549755813889,X'0000000b0330676f62020204');
INSERT INTO message_words_data VALUES(687194767361,X'0000001806306c61746572680203010573686f7574680202040a');
CREATE TABLE IF NOT EXISTS 'message_words_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO message_words_idx VALUES(1,X'',2);
INSERT INTO message_words_idx VALUES(2,X'',2);
INSERT INTO message_words_idx VALUES(3,X'',2);
INSERT INTO message_words_idx VALUES(4,X'',2);
INSERT INTO message_words_idx VALUES(5,X'',2);
CREATE TABLE IF NOT EXISTS 'message_words_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO message_words_config VALUES('pgsz',990);
INSERT INTO message_words_config VALUES('version',4);
CREATE UNIQUE INDEX principals_by_number ON principals (workspace, number);
CREATE UNIQUE INDEX principals_by_handle ON principals (workspace, name) WHERE retired = 0;
CREATE INDEX nodes_by_workspace ON nodes (workspace, id);
CREATE INDEX nodes_online ON nodes (last_seen_at) WHERE connection_id IS NOT NULL;
CREATE INDEX agents_by_workspace ON agents (workspace, id);
CREATE INDEX agents_by_node ON agents (node_id);
CREATE UNIQUE INDEX channels_by_number ON channels (workspace, number);
CREATE INDEX channels_by_workspace ON channels (workspace, id);
CREATE UNIQUE INDEX channels_by_name ON channels (workspace, name) WHERE kind = 'channel';
CREATE INDEX unread_mentions_by_member ON unread_mentions (principal_id, channel_id, position);
CREATE INDEX messages_in_channel ON messages (channel, position);
CREATE INDEX messages_starting_threads ON messages (channel, (COALESCE(thread_position, position)))
  WHERE starts_thread = 1;
CREATE INDEX messages_in_thread ON messages (thread_id, position) WHERE thread_id IS NOT NULL;
CREATE INDEX messages_with_pin ON messages (channel, position) WHERE pinned = 1;
CREATE INDEX messages_by_key ON messages (request_key) WHERE request_key IS NOT NULL;
CREATE INDEX thread_grants_by_agent ON thread_grants (agent_id);
CREATE INDEX artifacts_by_hash ON artifacts (workspace, sha256);
CREATE INDEX artifacts_by_content ON artifacts (content_id);
CREATE INDEX artifacts_by_thread ON artifacts (thread_id, id);
CREATE INDEX artifacts_by_run ON artifacts (run_id, id) WHERE run_id IS NOT NULL;
CREATE INDEX artifacts_unattached ON artifacts (uploader_id) WHERE expires_at IS NOT NULL;
CREATE INDEX events_latest ON events (workspace, latest_of) WHERE latest_of IS NOT NULL;
CREATE INDEX events_by_run ON events (run_id, seq) WHERE run_id IS NOT NULL;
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
CREATE INDEX tasks_by_workspace ON tasks (workspace, seq);
CREATE INDEX tasks_by_status ON tasks (workspace, status, seq);
CREATE INDEX tasks_by_assignee ON tasks (assignee_id, seq);
CREATE INDEX tasks_in_line ON tasks (workspace, as_run, assignee_id, priority, seq)
  WHERE ready_at IS NOT NULL AND waiting_for = '';
CREATE INDEX tasks_leased ON tasks (workspace, lease_expires_at) WHERE lease_expires_at IS NOT NULL;
CREATE INDEX task_waits_by_task ON task_waits (task_id);
CREATE INDEX claimable_labels_in_line ON claimable_labels (workspace, label, assignee_id, priority, seq);
CREATE INDEX approvals_by_status ON approvals (workspace, status, id);
CREATE INDEX approvals_pending ON approvals (workspace, expires_at) WHERE status = 'pending';
CREATE INDEX questions_by_status ON questions (workspace, status, id);
CREATE INDEX questions_pending ON questions (workspace, expires_at) WHERE status = 'pending';
CREATE INDEX triggers_due ON triggers (workspace, next_at) WHERE next_at IS NOT NULL;
CREATE UNIQUE INDEX deliveries_by_key ON deliveries (trigger_id, sender_key)
  WHERE sender_key IS NOT NULL;
CREATE INDEX deliveries_by_subject ON deliveries (trigger_id, subject, id) WHERE subject IS NOT NULL;
CREATE INDEX deliveries_without_run ON deliveries (trigger_id, id) WHERE run_id IS NULL;
CREATE INDEX deliveries_by_age ON deliveries (workspace, at);
CREATE INDEX idempotency_by_age ON idempotency (created_at);
PRAGMA writable_schema=OFF;
COMMIT;
PRAGMA user_version = 11;
