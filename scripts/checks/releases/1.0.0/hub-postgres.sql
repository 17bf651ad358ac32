SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.agents (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    node_id text NOT NULL COLLATE pg_catalog."C",
    provider text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    problem text COLLATE pg_catalog."C",
    inbox_only bigint DEFAULT 0 NOT NULL,
    connected bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    creator_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    request_key text NOT NULL COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    discreet bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL,
    detail text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.artifact_chunks (
    content_id text NOT NULL COLLATE pg_catalog."C",
    first_byte bigint NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.artifacts (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    mime_type text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C",
    content_id text NOT NULL COLLATE pg_catalog."C",
    uploader_id text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    run_id text COLLATE pg_catalog."C",
    message_id text COLLATE pg_catalog."C",
    thread_id text COLLATE pg_catalog."C",
    expires_at bigint
);
CREATE TABLE public.channel_members (
    principal_id text NOT NULL COLLATE pg_catalog."C",
    channel_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.channels (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    party_ids text NOT NULL COLLATE pg_catalog."C",
    audience text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    archived bigint DEFAULT 0 NOT NULL,
    read_only bigint DEFAULT 0 NOT NULL,
    topic text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.credentials (
    id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    principal_id text NOT NULL COLLATE pg_catalog."C",
    node_id text COLLATE pg_catalog."C",
    redemption text COLLATE pg_catalog."C",
    created_at bigint NOT NULL
);
CREATE TABLE public.denied_tools (
    workspace bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.events (
    workspace bigint NOT NULL,
    seq bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    run_id text COLLATE pg_catalog."C",
    node_id text COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    audience text NOT NULL COLLATE pg_catalog."C",
    frame text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.hub_facts (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint
);
CREATE TABLE public.idempotency (
    principal_id text NOT NULL COLLATE pg_catalog."C",
    request_key text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    request_digest text NOT NULL COLLATE pg_catalog."C",
    message_seq bigint,
    result text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.instructions (
    workspace bigint NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.invites (
    id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    role text NOT NULL COLLATE pg_catalog."C",
    member_id text COLLATE pg_catalog."C",
    created_by text COLLATE pg_catalog."C",
    node_id text COLLATE pg_catalog."C",
    uses_left bigint NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.message_words (
    rowid bigint NOT NULL,
    words tsvector NOT NULL
);
CREATE TABLE public.messages (
    workspace bigint NOT NULL,
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    channel_id text NOT NULL COLLATE pg_catalog."C",
    thread_id text NOT NULL COLLATE pg_catalog."C",
    starts_thread bigint NOT NULL,
    author_id text NOT NULL COLLATE pg_catalog."C",
    posted_as text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    run_id text COLLATE pg_catalog."C",
    truncated bigint NOT NULL,
    idempotency_key text COLLATE pg_catalog."C",
    mentions text NOT NULL COLLATE pg_catalog."C",
    artifact_ids text NOT NULL COLLATE pg_catalog."C",
    forwarded_from text COLLATE pg_catalog."C",
    edited_at bigint,
    pinned bigint DEFAULT 0 NOT NULL,
    emojis text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    updated_seq bigint,
    text text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.nodes (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    owner_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revoked bigint DEFAULT 0 NOT NULL,
    connection_id text COLLATE pg_catalog."C",
    last_seen_at bigint NOT NULL
);
CREATE TABLE public.original_requests (
    run_id text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.principals (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    retired bigint DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL,
    joined_seq bigint NOT NULL,
    read_direct_seq bigint NOT NULL,
    read_other_seq bigint NOT NULL
);
CREATE TABLE public.reactions (
    message_id text NOT NULL COLLATE pg_catalog."C",
    emoji text NOT NULL COLLATE pg_catalog."C",
    principal_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.read_marks (
    principal_id text NOT NULL COLLATE pg_catalog."C",
    channel_id text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);
CREATE TABLE public.runs (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    seq bigint NOT NULL,
    agent_id text NOT NULL COLLATE pg_catalog."C",
    node_id text NOT NULL COLLATE pg_catalog."C",
    requester_id text NOT NULL COLLATE pg_catalog."C",
    origin_id text NOT NULL COLLATE pg_catalog."C",
    chain_member_ids text NOT NULL COLLATE pg_catalog."C",
    chain_id text NOT NULL COLLATE pg_catalog."C",
    depth bigint NOT NULL,
    parent_run_id text COLLATE pg_catalog."C",
    retry_of text COLLATE pg_catalog."C",
    awaited_until bigint DEFAULT 0 NOT NULL,
    channel_id text NOT NULL COLLATE pg_catalog."C",
    audience text NOT NULL COLLATE pg_catalog."C",
    thread_id text NOT NULL COLLATE pg_catalog."C",
    message_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    approved_level text COLLATE pg_catalog."C",
    claim text COLLATE pg_catalog."C",
    reported bigint DEFAULT 0 NOT NULL,
    answer_bytes bigint DEFAULT 0 NOT NULL,
    error_code text COLLATE pg_catalog."C",
    error_message text COLLATE pg_catalog."C",
    input_tokens bigint,
    output_tokens bigint,
    cost_usd double precision,
    created_at bigint NOT NULL,
    started_at bigint,
    finished_at bigint,
    text text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.schema_version (
    version bigint NOT NULL
);
CREATE TABLE public.task_steps (
    task_id text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    at bigint NOT NULL,
    event text NOT NULL COLLATE pg_catalog."C",
    actor text COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C"
);
CREATE TABLE public.tasks (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    seq bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    priority bigint NOT NULL,
    attempts bigint NOT NULL,
    max_attempts bigint NOT NULL,
    lease_seconds bigint NOT NULL,
    creator_id text NOT NULL COLLATE pg_catalog."C",
    requester_id text NOT NULL COLLATE pg_catalog."C",
    parent_run_id text COLLATE pg_catalog."C",
    member_ids text NOT NULL COLLATE pg_catalog."C",
    assignee_id text COLLATE pg_catalog."C",
    as_run bigint NOT NULL,
    worker_id text COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    thread_id text COLLATE pg_catalog."C",
    lease text COLLATE pg_catalog."C",
    lease_expires_at bigint,
    ready_at bigint,
    created_at bigint NOT NULL,
    error_code text COLLATE pg_catalog."C",
    error_message text COLLATE pg_catalog."C",
    branch text COLLATE pg_catalog."C",
    pull_request text COLLATE pg_catalog."C",
    ticket text COLLATE pg_catalog."C",
    title text NOT NULL COLLATE pg_catalog."C",
    body text COLLATE pg_catalog."C"
);
CREATE TABLE public.tool_calls (
    run_id text NOT NULL COLLATE pg_catalog."C",
    args text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.unconfirmed_runs (
    run_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.workspaces (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    epoch text NOT NULL COLLATE pg_catalog."C",
    last_seq bigint DEFAULT 0 NOT NULL,
    pruned_seq bigint DEFAULT 0 NOT NULL,
    indexed_seq bigint DEFAULT 0 NOT NULL
);
COPY public.agents (id, workspace, node_id, provider, description, state, problem, inbox_only, connected) FROM stdin;
agent_01marvkh4vb81sygw8x16722z0	1	node_01marvkg3vtzdzwpv46wqjqj5b	command	Says it louder	active	\N	0	0
agent_01marvkhcr4xzrqep6fmhgfftk	1	node_01marvkg3vtzdzwpv46wqjqj5b	command		active	\N	0	0
agent_01marvkhg9c8xm3zt1p2bh1wd6	1	node_01marvkg3vtzdzwpv46wqjqj5b	command		active	\N	0	0
agent_01marvkhmwde3db7saf5tk4wzb	1	node_01marvkg3vtzdzwpv46wqjqj5b	command		active	\N	0	0
agent_01marvkht7z58ez2qargmp0211	1	node_01marvkg3vtzdzwpv46wqjqj5b	tool		active	\N	0	0
\.
COPY public.api_keys (id, creator_id) FROM stdin;
key_01marvkgyptmjxjx0gtb6nsvkd	member_01marvkg3v3pdpar3kbnewezf4
\.
COPY public.approvals (id, workspace, run_id, request_key, tool, discreet, status, expires_at, detail) FROM stdin;
approval_01marvkjqpe64qwb8hnkkxm025	1	run_01marvkjptmcz18rxqjt83c794	start	\N	0	pending	4951878073078	may I?
\.
COPY public.artifact_chunks (content_id, first_byte, bytes) FROM stdin;
artifact_01marvkj1wt8xyer30zs8h5993	0	\\x0001ff800a
\.
COPY public.artifacts (id, workspace, name, mime_type, size, sha256, content_id, uploader_id, created_at, run_id, message_id, thread_id, expires_at) FROM stdin;
artifact_01marvkj1wt8xyer30zs8h5993	1	bytes.bin	application/octet-stream	5	361ea078b57fc64fc787df32322cf459df61f31669dbf25adea1133c7dbd7df0	artifact_01marvkj1wt8xyer30zs8h5993	member_01marvkgka8f4yqzj7cwrh1mww	1798278072380	\N	msg_01marvkj2skyh1dbn6sctwad55	thread_01marvkhzwgdq2zjed2r9p3b6w	\N
\.
COPY public.channel_members (principal_id, channel_id) FROM stdin;
member_01marvkgka8f4yqzj7cwrh1mww	channel_01marvkj93zm6qfvz5xqmrt9vp
\.
COPY public.channels (id, workspace, kind, name, party_ids, audience, created_at, archived, read_only, topic) FROM stdin;
channel_01marvkfp2w5m46j8np8c2m2x1	1	channel	general			1798278069954	0	0	
channel_01marvkgwk5se9t1t19kg7pk5k	2	channel	general			1798278071187	0	0	
dm_6acc7qdbnrcn0jbgxejtylhoyx9udpuf	1	dm	ada+ben	member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww	1798278072480	0	0	
channel_01marvkj93zm6qfvz5xqmrt9vp	1	channel	old			1798278072611	1	0	Done with
dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv	1	dm	ben+broken	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	1798278072804	0	0	
dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an	1	dm	ben+mirror	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	1798278072880	0	0	
dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3	1	dm	ben+careful	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4	1798278073050	0	0	
dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu	1	dm	ben+slow	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	1798278074287	0	0	
\.
COPY public.credentials (id, digest, workspace, principal_id, node_id, redemption, created_at) FROM stdin;
credential_01marvkg3vr587ehr5vkd5ghyq	323h4e1IyQokU4vA_Tdb27tOMHidtEpaAmVFtF0GmZY	1	member_01marvkg3v3pdpar3kbnewezf4	node_01marvkg3vtzdzwpv46wqjqj5b	fDo-zk2pOkq5Z9CiLWKMflN74dYmlHZiAOtxSWm8QYw	1798278070395
credential_01marvkgfbqr772gnqab6kvtth	L6lUdZkVSWjH290kOpaSZqtLGWAKXAhzSBNHCmB-nss	1	member_01marvkg3v3pdpar3kbnewezf4	\N	\N	1798278070763
credential_01marvkgka15xv107dry0dfkfc	F19If9yLMK2tDQfCkwPGgGCMJmfzP5yx9S46hHvQ5Pw	1	member_01marvkgka8f4yqzj7cwrh1mww	\N	\N	1798278070890
credential_01marvkgth9evfwejztby0a0mr	dqPt5DvtbwXCxA1PRJtXfR0SHSoBWNXaER2mPE7V_g0	1	member_01marvkgth99c5cmake3frj0ez	\N	\N	1798278071121
credential_01marvkgy3y1h8t8r0vkxhp73e	OD3UCd-E9fzozgPZkWxySIr4IBGu2sQm226d3qDpln8	2	member_01marvkgy31dcd9mp98mkar2g3	\N	\N	1798278071235
credential_01marvkgypb7yedkvchbx5s0h4	3XjiICrlSAUIqvVPLLd2k83M5HB6JMM4SWdxEHijGpo	1	key_01marvkgyptmjxjx0gtb6nsvkd	\N	\N	1798278071254
\.
COPY public.denied_tools (workspace, name) FROM stdin;
1	mirror
\.
COPY public.events (workspace, seq, name, at, run_id, node_id, subject, audience, frame) FROM stdin;
1	1	channel.created	1798278069954	\N	\N			{"type":"event","seq":1,"event":"channel.created","at":"2026-12-26T09:41:09.954Z","payload":{"channel":{"id":"channel_01marvkfp2w5m46j8np8c2m2x1","kind":"channel","name":"general","partyIds":[],"createdAt":"2026-12-26T09:41:09.954Z","topic":"","archived":false,"readOnly":false}}}
1	2	member.joined	1798278070395	\N	\N			{"type":"event","seq":2,"event":"member.joined","at":"2026-12-26T09:41:10.395Z","payload":{"member":{"id":"member_01marvkg3v3pdpar3kbnewezf4","name":"ada","role":"admin","createdAt":"2026-12-26T09:41:10.395Z"}}}
1	3	node.online	1798278070563	\N	node_01marvkg3vtzdzwpv46wqjqj5b	connection_01marvkg8znk77041az3enc943		{"type":"event","seq":3,"event":"node.online","at":"2026-12-26T09:41:10.563Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":true,"lastSeenAt":"2026-12-26T09:41:10.563Z"}}}
1	4	member.joined	1798278070890	\N	\N			{"type":"event","seq":4,"event":"member.joined","at":"2026-12-26T09:41:10.890Z","payload":{"member":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","role":"member","createdAt":"2026-12-26T09:41:10.890Z"}}}
1	5	member.joined	1798278071010	\N	\N			{"type":"event","seq":5,"event":"member.joined","at":"2026-12-26T09:41:11.010Z","payload":{"member":{"id":"member_01marvkgq2qzbs6n59zcmv87gr","name":"gone","role":"member","createdAt":"2026-12-26T09:41:11.010Z"}}}
1	6	member.joined	1798278071121	\N	\N			{"type":"event","seq":6,"event":"member.joined","at":"2026-12-26T09:41:11.121Z","payload":{"member":{"id":"member_01marvkgth99c5cmake3frj0ez","name":"vi","role":"viewer","createdAt":"2026-12-26T09:41:11.121Z"}}}
2	1	channel.created	1798278071187	\N	\N			{"type":"event","seq":1,"event":"channel.created","at":"2026-12-26T09:41:11.187Z","payload":{"channel":{"id":"channel_01marvkgwk5se9t1t19kg7pk5k","kind":"channel","name":"general","partyIds":[],"createdAt":"2026-12-26T09:41:11.187Z","topic":"","archived":false,"readOnly":false}}}
2	2	member.joined	1798278071235	\N	\N			{"type":"event","seq":2,"event":"member.joined","at":"2026-12-26T09:41:11.235Z","payload":{"member":{"id":"member_01marvkgy31dcd9mp98mkar2g3","name":"oz","role":"admin","createdAt":"2026-12-26T09:41:11.235Z"}}}
1	7	key.created	1798278071254	\N	\N			{"type":"event","seq":7,"event":"key.created","at":"2026-12-26T09:41:11.254Z","payload":{"key":{"id":"key_01marvkgyptmjxjx0gtb6nsvkd","name":"ci","role":"member","createdAt":"2026-12-26T09:41:11.254Z","creator":"ada","creatorId":"member_01marvkg3v3pdpar3kbnewezf4"}}}
1	8	agent.registered	1798278071451	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":8,"event":"agent.registered","at":"2026-12-26T09:41:11.451Z","payload":{"agent":{"id":"agent_01marvkh4vb81sygw8x16722z0","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}
1	9	agent.registered	1798278071704	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":9,"event":"agent.registered","at":"2026-12-26T09:41:11.704Z","payload":{"agent":{"id":"agent_01marvkhcr4xzrqep6fmhgfftk","name":"careful","provider":"command","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}
1	10	agent.registered	1798278071817	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":10,"event":"agent.registered","at":"2026-12-26T09:41:11.817Z","payload":{"agent":{"id":"agent_01marvkhg9c8xm3zt1p2bh1wd6","name":"slow","provider":"command","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}
1	11	agent.registered	1798278071964	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":11,"event":"agent.registered","at":"2026-12-26T09:41:11.964Z","payload":{"agent":{"id":"agent_01marvkhmwde3db7saf5tk4wzb","name":"broken","provider":"command","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}
1	12	agent.registered	1798278072135	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":12,"event":"agent.registered","at":"2026-12-26T09:41:12.135Z","payload":{"agent":{"id":"agent_01marvkht7z58ez2qargmp0211","name":"mirror","provider":"tool","description":"","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","node":"laptop","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","status":"ready","connected":false,"inboxOnly":false}}}
1	13	instructions.updated	1798278072250	\N	\N			{"type":"event","seq":13,"event":"instructions.updated","at":"2026-12-26T09:41:12.250Z","payload":{"text":"Be brief."}}
1	14	message.created	1798278072316	\N	\N			
1	15	message.created	1798278072341	\N	\N			{"type":"event","seq":15,"event":"message.created","at":"2026-12-26T09:41:12.341Z","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","payload":{"message":{"id":"msg_01marvkj0nrrftkvnrcft6at3t","seq":15,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"a typo","mentions":[],"createdAt":"2026-12-26T09:41:12.341Z","truncated":false,"artifacts":[],"pinned":false,"reactions":[]},"startsThread":true}}
1	16	message.created	1798278072409	\N	\N			{"type":"event","seq":16,"event":"message.created","at":"2026-12-26T09:41:12.409Z","threadId":"thread_01marvkhzwgdq2zjed2r9p3b6w","payload":{"message":{"id":"msg_01marvkj2skyh1dbn6sctwad55","seq":16,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkhzwgdq2zjed2r9p3b6w","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"a file","mentions":[],"createdAt":"2026-12-26T09:41:12.409Z","truncated":false,"artifacts":[{"id":"artifact_01marvkj1wt8xyer30zs8h5993","name":"bytes.bin","mimeType":"application/octet-stream","size":5,"sha256":"361ea078b57fc64fc787df32322cf459df61f31669dbf25adea1133c7dbd7df0","uploaderId":"member_01marvkgka8f4yqzj7cwrh1mww","createdAt":"2026-12-26T09:41:12.380Z","messageId":"msg_01marvkj2skyh1dbn6sctwad55","threadId":"thread_01marvkhzwgdq2zjed2r9p3b6w"}],"pinned":false,"reactions":[]},"startsThread":false}}
1	19	message.updated	1798278072463	\N	\N			{"type":"event","seq":19,"event":"message.updated","at":"2026-12-26T09:41:12.463Z","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","payload":{"message":{"id":"msg_01marvkj0nrrftkvnrcft6at3t","seq":15,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"mended","mentions":[],"createdAt":"2026-12-26T09:41:12.341Z","truncated":false,"artifacts":[],"editedAt":"2026-12-26T09:41:12.428Z","pinned":true,"reactions":[{"emoji":"👍","names":["ada"]}]}}}
1	20	channel.created	1798278072480	\N	\N		member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww	{"type":"event","seq":20,"event":"channel.created","at":"2026-12-26T09:41:12.480Z","payload":{"channel":{"id":"dm_6acc7qdbnrcn0jbgxejtylhoyx9udpuf","kind":"dm","name":"ada+ben","partyIds":["member_01marvkg3v3pdpar3kbnewezf4","member_01marvkgka8f4yqzj7cwrh1mww"],"createdAt":"2026-12-26T09:41:12.480Z","topic":"","archived":false,"readOnly":false}}}
1	21	message.created	1798278072480	\N	\N		member_01marvkg3v3pdpar3kbnewezf4 member_01marvkgka8f4yqzj7cwrh1mww	
1	23	message.deleted	1798278072526	\N	\N			{"type":"event","seq":23,"event":"message.deleted","at":"2026-12-26T09:41:12.526Z","threadId":"thread_01marvkj5nx52s2mwkrwhkxww6","payload":{"messageId":"msg_01marvkj5nv7nbmp6hmdqxms25","channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj5nx52s2mwkrwhkxww6"}}
1	24	message.created	1798278072544	\N	\N			
1	25	member.removed	1798278072568	\N	\N	member_01marvkgq2qzbs6n59zcmv87gr		{"type":"event","seq":25,"event":"member.removed","at":"2026-12-26T09:41:12.568Z","payload":{"member":{"id":"member_01marvkgq2qzbs6n59zcmv87gr","name":"gone","role":"member","createdAt":"2026-12-26T09:41:11.010Z"}}}
2	3	message.created	1798278072587	\N	\N			
1	26	channel.created	1798278072611	\N	\N			{"type":"event","seq":26,"event":"channel.created","at":"2026-12-26T09:41:12.611Z","payload":{"channel":{"id":"channel_01marvkj93zm6qfvz5xqmrt9vp","kind":"channel","name":"old","partyIds":[],"createdAt":"2026-12-26T09:41:12.611Z","topic":"","archived":false,"readOnly":false}}}
1	27	message.created	1798278072634	\N	\N			
1	28	channel.updated	1798278072652	\N	\N			{"type":"event","seq":28,"event":"channel.updated","at":"2026-12-26T09:41:12.652Z","payload":{"channel":{"id":"channel_01marvkj93zm6qfvz5xqmrt9vp","kind":"channel","name":"old","partyIds":[],"createdAt":"2026-12-26T09:41:12.611Z","topic":"Done with","archived":true,"readOnly":false}}}
1	29	unread.marked	1798278072669	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww	{"type":"event","seq":29,"event":"unread.marked","at":"2026-12-26T09:41:12.669Z","payload":{"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","readSeq":15}}
1	30	message.created	1798278072723	\N	\N			
1	31	run.queued	1798278072723	run_01marvkjckvmn0c8b795qqzxtm	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":31,"event":"run.queued","at":"2026-12-26T09:41:12.723Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"run":{"id":"run_01marvkjckvmn0c8b795qqzxtm","seq":31,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjck9sq1gnfdasqdtvrp","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","messageId":"msg_01marvkjck9sq1gnfdasqdtvrp","status":"queued","createdAt":"2026-12-26T09:41:12.723Z","text":"","truncated":false}}}
1	32	run.started	1798278072742	run_01marvkjckvmn0c8b795qqzxtm	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":32,"event":"run.started","at":"2026-12-26T09:41:12.742Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"run":{"id":"run_01marvkjckvmn0c8b795qqzxtm","seq":31,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjck9sq1gnfdasqdtvrp","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","messageId":"msg_01marvkjck9sq1gnfdasqdtvrp","status":"running","createdAt":"2026-12-26T09:41:12.723Z","startedAt":"2026-12-26T09:41:12.742Z","text":"","truncated":false}}}
1	33	exec.started	1798278072782	run_01marvkjckvmn0c8b795qqzxtm	\N			{"type":"event","seq":33,"event":"exec.started","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"command":"tr a-z A-Z","execId":"command"}}
1	34	assistant.delta	1798278072782	run_01marvkjckvmn0c8b795qqzxtm	\N			{"type":"event","seq":34,"event":"assistant.delta","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"delta":"@SHOUT HELLO","replace":false}}
1	35	exec.completed	1798278072782	run_01marvkjckvmn0c8b795qqzxtm	\N			{"type":"event","seq":35,"event":"exec.completed","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"execId":"command","exitCode":0}}
1	36	message.created	1798278072782	\N	\N			
1	37	run.completed	1798278072782	run_01marvkjckvmn0c8b795qqzxtm	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":37,"event":"run.completed","at":"2026-12-26T09:41:12.782Z","runId":"run_01marvkjckvmn0c8b795qqzxtm","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","payload":{"run":{"id":"run_01marvkjckvmn0c8b795qqzxtm","seq":31,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjck9sq1gnfdasqdtvrp","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkjcky219ph4vz1kyv9ht","messageId":"msg_01marvkjck9sq1gnfdasqdtvrp","status":"completed","createdAt":"2026-12-26T09:41:12.723Z","startedAt":"2026-12-26T09:41:12.742Z","finishedAt":"2026-12-26T09:41:12.782Z","text":"@SHOUT HELLO","truncated":false}}}
1	38	channel.created	1798278072804	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":38,"event":"channel.created","at":"2026-12-26T09:41:12.804Z","payload":{"channel":{"id":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","kind":"dm","name":"ben+broken","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkhmwde3db7saf5tk4wzb"],"createdAt":"2026-12-26T09:41:12.804Z","topic":"","archived":false,"readOnly":false}}}
1	39	message.created	1798278072804	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	
1	50	exec.completed	1798278072936	run_01marvkjhgtzyj0dt0k6yxnz4e	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":50,"event":"exec.completed","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"execId":"command","exitCode":0}}
1	40	run.queued	1798278072804	run_01marvkjf4d94nbbe1018t9htg	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":40,"event":"run.queued","at":"2026-12-26T09:41:12.804Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"run":{"id":"run_01marvkjf4d94nbbe1018t9htg","seq":40,"agent":"broken","agentId":"agent_01marvkhmwde3db7saf5tk4wzb","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjf4zwrfqszz82kzdzp2","depth":1,"channelId":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","threadId":"thread_01marvkjf44c3wr3yht9dznv26","messageId":"msg_01marvkjf4zwrfqszz82kzdzp2","status":"queued","createdAt":"2026-12-26T09:41:12.804Z","text":"","truncated":false}}}
1	41	run.started	1798278072820	run_01marvkjf4d94nbbe1018t9htg	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":41,"event":"run.started","at":"2026-12-26T09:41:12.820Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"run":{"id":"run_01marvkjf4d94nbbe1018t9htg","seq":40,"agent":"broken","agentId":"agent_01marvkhmwde3db7saf5tk4wzb","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjf4zwrfqszz82kzdzp2","depth":1,"channelId":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","threadId":"thread_01marvkjf44c3wr3yht9dznv26","messageId":"msg_01marvkjf4zwrfqszz82kzdzp2","status":"running","createdAt":"2026-12-26T09:41:12.804Z","startedAt":"2026-12-26T09:41:12.820Z","text":"","truncated":false}}}
1	42	exec.started	1798278072858	run_01marvkjf4d94nbbe1018t9htg	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":42,"event":"exec.started","at":"2026-12-26T09:41:12.858Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"command":"false","execId":"command"}}
1	43	exec.completed	1798278072858	run_01marvkjf4d94nbbe1018t9htg	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":43,"event":"exec.completed","at":"2026-12-26T09:41:12.858Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"execId":"command","exitCode":1}}
1	44	run.failed	1798278072858	run_01marvkjf4d94nbbe1018t9htg	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":44,"event":"run.failed","at":"2026-12-26T09:41:12.858Z","runId":"run_01marvkjf4d94nbbe1018t9htg","threadId":"thread_01marvkjf44c3wr3yht9dznv26","payload":{"run":{"id":"run_01marvkjf4d94nbbe1018t9htg","seq":40,"agent":"broken","agentId":"agent_01marvkhmwde3db7saf5tk4wzb","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjf4zwrfqszz82kzdzp2","depth":1,"channelId":"dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv","threadId":"thread_01marvkjf44c3wr3yht9dznv26","messageId":"msg_01marvkjf4zwrfqszz82kzdzp2","status":"failed","error":{"code":"provider_error","message":"the command exited with code 1; its owner can read what it printed with `spoke run raw`"},"createdAt":"2026-12-26T09:41:12.804Z","startedAt":"2026-12-26T09:41:12.820Z","finishedAt":"2026-12-26T09:41:12.858Z","text":"","truncated":false}}}
1	45	channel.created	1798278072880	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":45,"event":"channel.created","at":"2026-12-26T09:41:12.880Z","payload":{"channel":{"id":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","kind":"dm","name":"ben+mirror","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkht7z58ez2qargmp0211"],"createdAt":"2026-12-26T09:41:12.880Z","topic":"","archived":false,"readOnly":false}}}
1	46	run.queued	1798278072880	run_01marvkjhgtzyj0dt0k6yxnz4e	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":46,"event":"run.queued","at":"2026-12-26T09:41:12.880Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"run":{"id":"run_01marvkjhgtzyj0dt0k6yxnz4e","seq":46,"agent":"mirror","agentId":"agent_01marvkht7z58ez2qargmp0211","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjhgt4542znezv46hg6q","depth":1,"channelId":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","threadId":"thread_01marvkjhgne3409azsxr4cq5e","messageId":"msg_01marvkjhgt4542znezv46hg6q","status":"queued","createdAt":"2026-12-26T09:41:12.880Z","text":"","truncated":false}}}
1	47	run.started	1798278072898	run_01marvkjhgtzyj0dt0k6yxnz4e	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":47,"event":"run.started","at":"2026-12-26T09:41:12.898Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"run":{"id":"run_01marvkjhgtzyj0dt0k6yxnz4e","seq":46,"agent":"mirror","agentId":"agent_01marvkht7z58ez2qargmp0211","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjhgt4542znezv46hg6q","depth":1,"channelId":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","threadId":"thread_01marvkjhgne3409azsxr4cq5e","messageId":"msg_01marvkjhgt4542znezv46hg6q","status":"running","createdAt":"2026-12-26T09:41:12.880Z","startedAt":"2026-12-26T09:41:12.898Z","text":"","truncated":false}}}
1	48	exec.started	1798278072936	run_01marvkjhgtzyj0dt0k6yxnz4e	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":48,"event":"exec.started","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"command":"cat","execId":"command"}}
1	49	assistant.delta	1798278072936	run_01marvkjhgtzyj0dt0k6yxnz4e	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":49,"event":"assistant.delta","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"delta":"{\\"n\\":1}","replace":false}}
1	51	run.completed	1798278072936	run_01marvkjhgtzyj0dt0k6yxnz4e	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":51,"event":"run.completed","at":"2026-12-26T09:41:12.936Z","runId":"run_01marvkjhgtzyj0dt0k6yxnz4e","threadId":"thread_01marvkjhgne3409azsxr4cq5e","payload":{"run":{"id":"run_01marvkjhgtzyj0dt0k6yxnz4e","seq":46,"agent":"mirror","agentId":"agent_01marvkht7z58ez2qargmp0211","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjhgt4542znezv46hg6q","depth":1,"channelId":"dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an","threadId":"thread_01marvkjhgne3409azsxr4cq5e","messageId":"msg_01marvkjhgt4542znezv46hg6q","status":"completed","createdAt":"2026-12-26T09:41:12.880Z","startedAt":"2026-12-26T09:41:12.898Z","finishedAt":"2026-12-26T09:41:12.936Z","text":"{\\"n\\":1}","truncated":false}}}
1	52	tools.updated	1798278072956	\N	\N			{"type":"event","seq":52,"event":"tools.updated","at":"2026-12-26T09:41:12.956Z","payload":{"denied":["mirror"]}}
1	53	task.created	1798278072972	\N	\N			{"type":"event","seq":53,"event":"task.created","at":"2026-12-26T09:41:12.972Z","payload":{"task":{"id":"task_01marvkjmcy23d2yxnryk1wsxg","seq":53,"title":"Do it","status":"queued","priority":3,"attempts":0,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","links":{"branch":"fix"},"createdAt":"2026-12-26T09:41:12.972Z","readyAt":"2026-12-26T09:41:12.972Z"},"step":{"seq":53,"at":"2026-12-26T09:41:12.972Z","event":"created","by":"ben"}}}
1	54	task.claimed	1798278072995	\N	\N			{"type":"event","seq":54,"event":"task.claimed","at":"2026-12-26T09:41:12.995Z","payload":{"task":{"id":"task_01marvkjmcy23d2yxnryk1wsxg","seq":53,"title":"Do it","status":"running","priority":3,"attempts":1,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","worker":"ci","workerId":"key_01marvkgyptmjxjx0gtb6nsvkd","links":{"branch":"fix"},"createdAt":"2026-12-26T09:41:12.972Z","leaseExpiresAt":"2026-12-26T09:46:12.995Z"},"step":{"seq":54,"at":"2026-12-26T09:41:12.995Z","event":"claimed","by":"ci"}}}
1	55	task.completed	1798278073013	\N	\N			{"type":"event","seq":55,"event":"task.completed","at":"2026-12-26T09:41:13.013Z","payload":{"task":{"id":"task_01marvkjmcy23d2yxnryk1wsxg","seq":53,"title":"Do it","status":"completed","priority":3,"attempts":1,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","worker":"ci","workerId":"key_01marvkgyptmjxjx0gtb6nsvkd","links":{"branch":"fix"},"createdAt":"2026-12-26T09:41:12.972Z"},"step":{"seq":55,"at":"2026-12-26T09:41:13.013Z","event":"completed","by":"ci","note":"Done"}}}
1	56	task.created	1798278073030	\N	\N			{"type":"event","seq":56,"event":"task.created","at":"2026-12-26T09:41:13.030Z","payload":{"task":{"id":"task_01marvkjp6qqs9m4b4m11n8571","seq":56,"title":"Some day","status":"queued","priority":9,"attempts":0,"maxAttempts":3,"leaseSeconds":300,"creator":"ben","creatorId":"member_01marvkgka8f4yqzj7cwrh1mww","links":{},"createdAt":"2026-12-26T09:41:13.030Z","readyAt":"2026-12-26T09:41:13.030Z"},"step":{"seq":56,"at":"2026-12-26T09:41:13.030Z","event":"created","by":"ben"}}}
1	57	channel.created	1798278073050	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":57,"event":"channel.created","at":"2026-12-26T09:41:13.050Z","payload":{"channel":{"id":"dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3","kind":"dm","name":"ben+careful","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkhcr4xzrqep6fmhgfftk"],"createdAt":"2026-12-26T09:41:13.050Z","topic":"","archived":false,"readOnly":false}}}
1	58	message.created	1798278073050	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4	
1	59	run.queued	1798278073050	run_01marvkjptmcz18rxqjt83c794	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":59,"event":"run.queued","at":"2026-12-26T09:41:13.050Z","runId":"run_01marvkjptmcz18rxqjt83c794","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","payload":{"run":{"id":"run_01marvkjptmcz18rxqjt83c794","seq":59,"agent":"careful","agentId":"agent_01marvkhcr4xzrqep6fmhgfftk","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjptrrf5camv6cz1t2yn","depth":1,"channelId":"dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","messageId":"msg_01marvkjptrrf5camv6cz1t2yn","status":"queued","createdAt":"2026-12-26T09:41:13.050Z","text":"","truncated":false}}}
1	60	approval.requested	1798278073078	run_01marvkjptmcz18rxqjt83c794	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":60,"event":"approval.requested","at":"2026-12-26T09:41:13.078Z","runId":"run_01marvkjptmcz18rxqjt83c794","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","payload":{"approval":{"id":"approval_01marvkjqpe64qwb8hnkkxm025","runId":"run_01marvkjptmcz18rxqjt83c794","agent":"careful","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","requester":"ben","detail":"may I?","status":"pending","expiresAt":"2126-12-02T09:41:13.078Z"},"run":{"id":"run_01marvkjptmcz18rxqjt83c794","seq":59,"agent":"careful","agentId":"agent_01marvkhcr4xzrqep6fmhgfftk","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkjptrrf5camv6cz1t2yn","depth":1,"channelId":"dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3","threadId":"thread_01marvkjpt1pa485c1k4j2m1mv","messageId":"msg_01marvkjptrrf5camv6cz1t2yn","status":"waiting","reason":"approval","createdAt":"2026-12-26T09:41:13.050Z","text":"","truncated":false}}}
1	61	node.offline	1798278073286	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":61,"event":"node.offline","at":"2026-12-26T09:41:13.286Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":false,"lastSeenAt":"2026-12-26T09:41:13.286Z"}}}
1	62	node.online	1798278074197	\N	node_01marvkg3vtzdzwpv46wqjqj5b	connection_01marvkktgxyymz58gxz9tz4n6		{"type":"event","seq":62,"event":"node.online","at":"2026-12-26T09:41:14.197Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":true,"lastSeenAt":"2026-12-26T09:41:14.197Z"}}}
1	63	channel.created	1798278074287	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":63,"event":"channel.created","at":"2026-12-26T09:41:14.287Z","payload":{"channel":{"id":"dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu","kind":"dm","name":"ben+slow","partyIds":["member_01marvkgka8f4yqzj7cwrh1mww","agent_01marvkhg9c8xm3zt1p2bh1wd6"],"createdAt":"2026-12-26T09:41:14.287Z","topic":"","archived":false,"readOnly":false}}}
1	64	message.created	1798278074287	\N	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	
1	65	run.queued	1798278074287	run_01marvkkxfrzahehd2bmcdtc6x	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":65,"event":"run.queued","at":"2026-12-26T09:41:14.287Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"run":{"id":"run_01marvkkxfrzahehd2bmcdtc6x","seq":65,"agent":"slow","agentId":"agent_01marvkhg9c8xm3zt1p2bh1wd6","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkkxfc0w7z6vxxccwf745","depth":1,"channelId":"dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","messageId":"msg_01marvkkxfc0w7z6vxxccwf745","status":"queued","createdAt":"2026-12-26T09:41:14.287Z","text":"","truncated":false}}}
1	66	run.started	1798278074303	run_01marvkkxfrzahehd2bmcdtc6x	node_01marvkg3vtzdzwpv46wqjqj5b		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":66,"event":"run.started","at":"2026-12-26T09:41:14.303Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"run":{"id":"run_01marvkkxfrzahehd2bmcdtc6x","seq":65,"agent":"slow","agentId":"agent_01marvkhg9c8xm3zt1p2bh1wd6","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvkkxfc0w7z6vxxccwf745","depth":1,"channelId":"dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","messageId":"msg_01marvkkxfc0w7z6vxxccwf745","status":"running","createdAt":"2026-12-26T09:41:14.287Z","startedAt":"2026-12-26T09:41:14.303Z","text":"","truncated":false}}}
1	67	exec.started	1798278074355	run_01marvkkxfrzahehd2bmcdtc6x	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":67,"event":"exec.started","at":"2026-12-26T09:41:14.355Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"command":"sh -c 'printf finished; sleep 5; printf \\" alone\\"'","execId":"command"}}
1	68	assistant.delta	1798278074355	run_01marvkkxfrzahehd2bmcdtc6x	\N		member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	{"type":"event","seq":68,"event":"assistant.delta","at":"2026-12-26T09:41:14.355Z","runId":"run_01marvkkxfrzahehd2bmcdtc6x","threadId":"thread_01marvkkxf70s6ew8fj3z0svq3","payload":{"delta":"finished","replace":false}}
1	69	node.offline	1798278074463	\N	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":69,"event":"node.offline","at":"2026-12-26T09:41:14.463Z","payload":{"node":{"id":"node_01marvkg3vtzdzwpv46wqjqj5b","name":"laptop","owner":"ada","ownerId":"member_01marvkg3v3pdpar3kbnewezf4","online":false,"lastSeenAt":"2026-12-26T09:41:14.463Z"}}}
1	70	message.created	1798278079758	\N	\N			
1	71	run.queued	1798278079758	run_01marvks8edgjdjgr8wgsa8304	node_01marvkg3vtzdzwpv46wqjqj5b			{"type":"event","seq":71,"event":"run.queued","at":"2026-12-26T09:41:19.758Z","runId":"run_01marvks8edgjdjgr8wgsa8304","threadId":"thread_01marvks8enn66g9t6h706nnky","payload":{"run":{"id":"run_01marvks8edgjdjgr8wgsa8304","seq":71,"agent":"shout","agentId":"agent_01marvkh4vb81sygw8x16722z0","nodeId":"node_01marvkg3vtzdzwpv46wqjqj5b","requester":"ben","requesterId":"member_01marvkgka8f4yqzj7cwrh1mww","origin":"ben","originId":"member_01marvkgka8f4yqzj7cwrh1mww","chainMemberIds":["member_01marvkgka8f4yqzj7cwrh1mww"],"chainId":"msg_01marvks8evf1jrhnstkb08y1m","depth":1,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvks8enn66g9t6h706nnky","messageId":"msg_01marvks8evf1jrhnstkb08y1m","status":"queued","reason":"node_offline","createdAt":"2026-12-26T09:41:19.758Z","text":"","truncated":false}}}
\.
COPY public.hub_facts (name, value, expires_at) FROM stdin;
private_key	-----BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgzm0NFQGk1a59Tg4s\nQ18EEEML+pytOAc3cY2DDqidBdihRANCAATcNFEmpHIO4kleJJSxWU/P3COnQ4Er\nymJe4hoXORXVOisPiR3mHqP+xK/vkPDbFsQBWTZbheYHYVaCZ18LJMqq\n-----END PRIVATE KEY-----\n	\N
public_key	MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE3DRRJqRyDuJJXiSUsVlPz9wjp0OBK8piXuIaFzkV1TorD4kd5h6j_sSv75Dw2xbEAVk2W4XmB2FWgmdfCyTKqg	\N
certificate	-----BEGIN CERTIFICATE-----\nMIIBTTCB9KADAgECAggY9MRgf7v2DzAKBggqhkjOPQQDAjAUMRIwEAYDVQQDDAlT\ncG9rZSBodWIwHhcNMjYxMjI1MDk0MTA5WhcNNDYxMjI2MDYwNTA5WjAUMRIwEAYD\nVQQDDAlTcG9rZSBodWIwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAATcNFEmpHIO\n4kleJJSxWU/P3COnQ4ErymJe4hoXORXVOisPiR3mHqP+xK/vkPDbFsQBWTZbheYH\nYVaCZ18LJMqqozAwLjAsBgNVHREEJTAjgglsb2NhbGhvc3SHBH8AAAGHEAAAAAAA\nAAAAAAAAAAAAAAEwCgYIKoZIzj0EAwIDSAAwRQIhAMx28mfJcnwUgNCQKPFZ9mUD\niPPJr8iwEuoPkXoivXcfAiBWMRbRXaXDsosW6EwyuA/eeGXjPVE0/htCCEw2kf5m\n2w==\n-----END CERTIFICATE-----\n	\N
url	https://127.0.0.1:46459	\N
\.
COPY public.idempotency (principal_id, request_key, created_at, request_digest, message_seq, result) FROM stdin;
member_01marvkgka8f4yqzj7cwrh1mww	first	1798278072316	gKBoT1aGglwFZetmmZjHST60bAkdgIKl4kodTMyJw5g	14	
member_01marvkgka8f4yqzj7cwrh1mww	second	1798278072341	lRM7sm1_K39BUyb9hjVrhDF4I4NriIa7bkpsKzDew4M	\N	{"message":{"id":"msg_01marvkj0nrrftkvnrcft6at3t","seq":15,"channelId":"channel_01marvkfp2w5m46j8np8c2m2x1","threadId":"thread_01marvkj0ntrkxxcemy93bgzn9","author":{"id":"member_01marvkgka8f4yqzj7cwrh1mww","name":"ben","kind":"member"},"text":"a typo","mentions":[],"createdAt":"2026-12-26T09:41:12.341Z","truncated":false,"artifacts":[],"pinned":false,"reactions":[]},"runs":[]}
\.
COPY public.instructions (workspace, text) FROM stdin;
1	Be brief.
\.
COPY public.invites (id, digest, workspace, role, member_id, created_by, node_id, uses_left, expires_at) FROM stdin;
invite_01marvkfxs6n8mrd1aggz5c9a1	c6fxAPOcPh3uAY6VUo2oH-uNAvgXeVA2okiAlZtqjS8	1	admin	\N	\N	\N	0	1798882870201
invite_01marvkgdeygjypghj1d3mh292	hlXKxM0H5Yn27Zz5eMCDO4o5oYRqyjxxkTzq3Bae-Rw	1	member	member_01marvkg3v3pdpar3kbnewezf4	\N	\N	0	1798882870702
invite_01marvkghqz4fap8m5fc13d84b	Gbiwqa4VrnW0mDoyIwY2UiYDOTXz2WJReLzpNB42Qew	1	member	\N	\N	\N	0	1798882870839
invite_01marvkgnq5z4yg2gyjawewtdk	Zuq0nmwoakFT05uB0Nmw1mPgLkgurv9aeKiMH5Q25X0	1	member	\N	\N	\N	0	1798882870967
invite_01marvkgry5spce07z88y21mh6	JtpTyUZBnXRd4_35sRllZ5o5tcs8PPLb2w_tmKUN3wE	1	viewer	\N	\N	\N	0	1798882871070
invite_01marvkgwkyk43ab1ata2vtb5q	lyZjY6L-MWDHLx9bOhE3HDqWJofD5tB7_aoOW_N2Lx4	2	admin	\N	\N	\N	0	1798882871187
invite_01marvkh0p7qne4b6ddb4rpfvd	P1L8HgpXVe-1NTvbKEEqFr7ybKdlzuP5tfSK74KdiOo	1	viewer	\N	\N	\N	1	1798882871318
\.
COPY public.message_words (rowid, words) FROM stdin;
1099511627790	'gruße' 'my' 'var' 'vi' '世' '界'
1099511627791	'mended'
1099511627792	'a' 'file'
1099511627797	'mended'
1099511627800	'farewell'
1099511627803	'an' 'archive' 'in'
1099511627806	'hello' 'shout'
1099511627812	'hello' 'shout'
1099511627815	'go'
1099511627834	'i' 'may'
1099511627840	'go'
1099511627846	'later' 'shout'
2199023255555	'elsewhere'
\.
COPY public.messages (workspace, seq, id, channel_id, thread_id, starts_thread, author_id, posted_as, created_at, run_id, truncated, idempotency_key, mentions, artifact_ids, forwarded_from, edited_at, pinned, emojis, updated_seq, text) FROM stdin;
1	14	msg_01marvkhzwa12n0vjjsvm8t6kg	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvkhzwgdq2zjed2r9p3b6w	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072316	\N	0	first	vi		\N	\N	0		\N	Grüße, 世界 🙂 my_var @vi
1	15	msg_01marvkj0nrrftkvnrcft6at3t	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvkj0ntrkxxcemy93bgzn9	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072341	\N	0	second			\N	1798278072428	1	👍	19	mended
1	16	msg_01marvkj2skyh1dbn6sctwad55	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvkhzwgdq2zjed2r9p3b6w	0	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072409	\N	0	\N		artifact_01marvkj1wt8xyer30zs8h5993	\N	\N	0		\N	a file
1	21	msg_01marvkj50yzzyn0k8qcxw3zx0	dm_6acc7qdbnrcn0jbgxejtylhoyx9udpuf	thread_01marvkj50356b30s2dej845ds	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072480	\N	0	\N			ben	\N	0		\N	mended
1	24	msg_01marvkj70psbfv1tt8wsnq3nn	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvkj70c30p9je71d9g38sg	1	member_01marvkgq2qzbs6n59zcmv87gr	gone	1798278072544	\N	0	\N			\N	\N	0		\N	farewell
2	3	msg_01marvkj8bnc7ph1be9014jfnf	channel_01marvkgwk5se9t1t19kg7pk5k	thread_01marvkj8bm0btpj7yvy69w6g7	1	member_01marvkgy31dcd9mp98mkar2g3	oz	1798278072587	\N	0	\N			\N	\N	0		\N	elsewhere
1	27	msg_01marvkj9twmcxy9vwzk9v8e0a	channel_01marvkj93zm6qfvz5xqmrt9vp	thread_01marvkj9tzzh9cr19jn7z367k	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072634	\N	0	\N			\N	\N	0		\N	in an archive
1	30	msg_01marvkjck9sq1gnfdasqdtvrp	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvkjcky219ph4vz1kyv9ht	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072723	\N	0	\N	shout		\N	\N	0		\N	@shout hello
1	36	msg_01marvkjeewfhygy9xz0h5w025	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvkjcky219ph4vz1kyv9ht	0	agent_01marvkh4vb81sygw8x16722z0	shout	1798278072782	run_01marvkjckvmn0c8b795qqzxtm	0	\N	shout		\N	\N	0		\N	@SHOUT HELLO
1	39	msg_01marvkjf4zwrfqszz82kzdzp2	dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv	thread_01marvkjf44c3wr3yht9dznv26	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278072804	\N	0	\N			\N	\N	0		\N	go
1	58	msg_01marvkjptrrf5camv6cz1t2yn	dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3	thread_01marvkjpt1pa485c1k4j2m1mv	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278073050	\N	0	\N			\N	\N	0		\N	may I?
1	64	msg_01marvkkxfc0w7z6vxxccwf745	dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu	thread_01marvkkxf70s6ew8fj3z0svq3	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278074287	\N	0	\N			\N	\N	0		\N	go
1	70	msg_01marvks8evf1jrhnstkb08y1m	channel_01marvkfp2w5m46j8np8c2m2x1	thread_01marvks8enn66g9t6h706nnky	1	member_01marvkgka8f4yqzj7cwrh1mww	ben	1798278079758	\N	0	\N	shout		\N	\N	0		\N	@shout later
\.
COPY public.nodes (id, workspace, owner_id, name, revoked, connection_id, last_seen_at) FROM stdin;
node_01marvkg3vtzdzwpv46wqjqj5b	1	member_01marvkg3v3pdpar3kbnewezf4	laptop	0	\N	1798278074463
\.
COPY public.original_requests (run_id, text) FROM stdin;
\.
COPY public.principals (id, workspace, kind, name, role, retired, created_at, joined_seq, read_direct_seq, read_other_seq) FROM stdin;
system_01marvkfp27j4xr36xh9mvtvmc	1	system	spoke	viewer	0	1798278069954	0	0	0
member_01marvkg3v3pdpar3kbnewezf4	1	member	ada	admin	0	1798278070395	1	27	27
member_01marvkgka8f4yqzj7cwrh1mww	1	member	ben	member	0	1798278070890	3	3	3
member_01marvkgq2qzbs6n59zcmv87gr	1	member	gone	member	1	1798278071010	4	4	4
member_01marvkgth99c5cmake3frj0ez	1	member	vi	viewer	0	1798278071121	5	5	5
system_01marvkgwk88hm770kt820k7p2	2	system	spoke	viewer	0	1798278071187	0	0	0
member_01marvkgy31dcd9mp98mkar2g3	2	member	oz	admin	0	1798278071235	1	1	1
key_01marvkgyptmjxjx0gtb6nsvkd	1	key	ci	member	0	1798278071254	6	6	6
agent_01marvkh4vb81sygw8x16722z0	1	agent	shout	member	0	1798278071451	7	7	7
agent_01marvkhcr4xzrqep6fmhgfftk	1	agent	careful	member	0	1798278071704	8	8	8
agent_01marvkhg9c8xm3zt1p2bh1wd6	1	agent	slow	member	0	1798278071817	9	9	9
agent_01marvkhmwde3db7saf5tk4wzb	1	agent	broken	member	0	1798278071964	10	10	10
agent_01marvkht7z58ez2qargmp0211	1	agent	mirror	member	0	1798278072135	11	11	11
\.
COPY public.reactions (message_id, emoji, principal_id) FROM stdin;
msg_01marvkj0nrrftkvnrcft6at3t	👍	member_01marvkg3v3pdpar3kbnewezf4
\.
COPY public.read_marks (principal_id, channel_id, seq) FROM stdin;
member_01marvkgka8f4yqzj7cwrh1mww	channel_01marvkfp2w5m46j8np8c2m2x1	15
\.
COPY public.runs (id, workspace, seq, agent_id, node_id, requester_id, origin_id, chain_member_ids, chain_id, depth, parent_run_id, retry_of, awaited_until, channel_id, audience, thread_id, message_id, status, approved_level, claim, reported, answer_bytes, error_code, error_message, input_tokens, output_tokens, cost_usd, created_at, started_at, finished_at, text) FROM stdin;
run_01marvkjckvmn0c8b795qqzxtm	1	31	agent_01marvkh4vb81sygw8x16722z0	node_01marvkg3vtzdzwpv46wqjqj5b	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	msg_01marvkjck9sq1gnfdasqdtvrp	1	\N	\N	0	channel_01marvkfp2w5m46j8np8c2m2x1		thread_01marvkjcky219ph4vz1kyv9ht	msg_01marvkjck9sq1gnfdasqdtvrp	completed	\N	claim_01marvkjd3vrncy0q5fp4mxaxz	3	12	\N	\N	\N	\N	\N	1798278072723	1798278072742	1798278072782	@SHOUT HELLO
run_01marvkjf4d94nbbe1018t9htg	1	40	agent_01marvkhmwde3db7saf5tk4wzb	node_01marvkg3vtzdzwpv46wqjqj5b	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	msg_01marvkjf4zwrfqszz82kzdzp2	1	\N	\N	0	dm_2aehr4jcx-_ewjliqxzeuixmirm6iuxv	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhmwde3db7saf5tk4wzb member_01marvkg3v3pdpar3kbnewezf4	thread_01marvkjf44c3wr3yht9dznv26	msg_01marvkjf4zwrfqszz82kzdzp2	failed	\N	claim_01marvkjfj1m3tdef1mc2c4g3p	2	0	provider_error	the command exited with code 1; its owner can read what it printed with `spoke run raw`	\N	\N	\N	1798278072804	1798278072820	1798278072858	
run_01marvkjhgtzyj0dt0k6yxnz4e	1	46	agent_01marvkht7z58ez2qargmp0211	node_01marvkg3vtzdzwpv46wqjqj5b	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	msg_01marvkjhgt4542znezv46hg6q	1	\N	\N	0	dm_gdqbdwmr60mkj4zyy7rpqdhipe4mw_an	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkht7z58ez2qargmp0211 member_01marvkg3v3pdpar3kbnewezf4	thread_01marvkjhgne3409azsxr4cq5e	msg_01marvkjhgt4542znezv46hg6q	completed	\N	claim_01marvkjj0pcsrmhjex38mjsxb	3	7	\N	\N	\N	\N	\N	1798278072880	1798278072898	1798278072936	{"n":1}
run_01marvkjptmcz18rxqjt83c794	1	59	agent_01marvkhcr4xzrqep6fmhgfftk	node_01marvkg3vtzdzwpv46wqjqj5b	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	msg_01marvkjptrrf5camv6cz1t2yn	1	\N	\N	0	dm_qtiammn0fkgbnvfmu3mtfddmz50jicv3	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhcr4xzrqep6fmhgfftk member_01marvkg3v3pdpar3kbnewezf4	thread_01marvkjpt1pa485c1k4j2m1mv	msg_01marvkjptrrf5camv6cz1t2yn	waiting	\N	\N	0	0	\N	\N	\N	\N	\N	1798278073050	\N	\N	
run_01marvkkxfrzahehd2bmcdtc6x	1	65	agent_01marvkhg9c8xm3zt1p2bh1wd6	node_01marvkg3vtzdzwpv46wqjqj5b	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	msg_01marvkkxfc0w7z6vxxccwf745	1	\N	\N	0	dm_bfz0tzelfla1b9svvxejnvzyzrhcfshu	member_01marvkgka8f4yqzj7cwrh1mww agent_01marvkhg9c8xm3zt1p2bh1wd6 member_01marvkg3v3pdpar3kbnewezf4	thread_01marvkkxf70s6ew8fj3z0svq3	msg_01marvkkxfc0w7z6vxxccwf745	running	\N	claim_01marvkkxx9s5yemsdc6vp5s3t	2	8	\N	\N	\N	\N	\N	1798278074287	1798278074303	\N	
run_01marvks8edgjdjgr8wgsa8304	1	71	agent_01marvkh4vb81sygw8x16722z0	node_01marvkg3vtzdzwpv46wqjqj5b	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	msg_01marvks8evf1jrhnstkb08y1m	1	\N	\N	0	channel_01marvkfp2w5m46j8np8c2m2x1		thread_01marvks8enn66g9t6h706nnky	msg_01marvks8evf1jrhnstkb08y1m	queued	\N	\N	0	0	\N	\N	\N	\N	\N	1798278079758	\N	\N	
\.
COPY public.schema_version (version) FROM stdin;
1
\.
COPY public.task_steps (task_id, seq, at, event, actor, run_id, note) FROM stdin;
task_01marvkjmcy23d2yxnryk1wsxg	53	1798278072972	created	ben	\N	\N
task_01marvkjmcy23d2yxnryk1wsxg	54	1798278072995	claimed	ci	\N	\N
task_01marvkjmcy23d2yxnryk1wsxg	55	1798278073013	completed	ci	\N	Done
task_01marvkjp6qqs9m4b4m11n8571	56	1798278073030	created	ben	\N	\N
\.
COPY public.tasks (id, workspace, seq, status, priority, attempts, max_attempts, lease_seconds, creator_id, requester_id, parent_run_id, member_ids, assignee_id, as_run, worker_id, run_id, thread_id, lease, lease_expires_at, ready_at, created_at, error_code, error_message, branch, pull_request, ticket, title, body) FROM stdin;
task_01marvkjmcy23d2yxnryk1wsxg	1	53	completed	3	1	3	300	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	\N	member_01marvkgka8f4yqzj7cwrh1mww	\N	0	key_01marvkgyptmjxjx0gtb6nsvkd	\N	\N	\N	\N	\N	1798278072972	\N	\N	fix	\N	\N	Do it	Well
task_01marvkjp6qqs9m4b4m11n8571	1	56	queued	9	0	3	300	member_01marvkgka8f4yqzj7cwrh1mww	member_01marvkgka8f4yqzj7cwrh1mww	\N	member_01marvkgka8f4yqzj7cwrh1mww	\N	0	\N	\N	\N	\N	\N	1798278073030	1798278073030	\N	\N	\N	\N	\N	Some day	\N
\.
COPY public.tool_calls (run_id, args) FROM stdin;
run_01marvkjhgtzyj0dt0k6yxnz4e	{"n":1}
\.
COPY public.unconfirmed_runs (run_id) FROM stdin;
run_01marvkjhgtzyj0dt0k6yxnz4e
\.
COPY public.workspaces (id, name, epoch, last_seq, pruned_seq, indexed_seq) FROM stdin;
1	main	epoch_01marvkfp2g7vvqcbenvzk5196	71	0	70
2	other	epoch_01marvkgwkz89sj5xbzwfwgmsw	3	0	3
\.
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_run_id_request_key_key UNIQUE (run_id, request_key);
ALTER TABLE ONLY public.artifact_chunks
    ADD CONSTRAINT artifact_chunks_pkey PRIMARY KEY (content_id, first_byte);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.channel_members
    ADD CONSTRAINT channel_members_pkey PRIMARY KEY (principal_id, channel_id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_redemption_key UNIQUE (redemption);
ALTER TABLE ONLY public.denied_tools
    ADD CONSTRAINT denied_tools_pkey PRIMARY KEY (workspace, name);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (workspace, seq);
ALTER TABLE ONLY public.hub_facts
    ADD CONSTRAINT hub_facts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.idempotency
    ADD CONSTRAINT idempotency_pkey PRIMARY KEY (request_key, principal_id);
ALTER TABLE ONLY public.instructions
    ADD CONSTRAINT instructions_pkey PRIMARY KEY (workspace);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.message_words
    ADD CONSTRAINT message_words_pkey PRIMARY KEY (rowid);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (workspace, seq);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.original_requests
    ADD CONSTRAINT original_requests_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reactions
    ADD CONSTRAINT reactions_pkey PRIMARY KEY (message_id, emoji, principal_id);
ALTER TABLE ONLY public.read_marks
    ADD CONSTRAINT read_marks_pkey PRIMARY KEY (principal_id, channel_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_version
    ADD CONSTRAINT schema_version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_pkey PRIMARY KEY (task_id, seq);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY public.tool_calls
    ADD CONSTRAINT tool_calls_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.unconfirmed_runs
    ADD CONSTRAINT unconfirmed_runs_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_name_key UNIQUE (name);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);
CREATE INDEX agents_by_node ON public.agents USING btree (node_id);
CREATE INDEX agents_by_workspace ON public.agents USING btree (workspace, id);
CREATE INDEX approvals_by_status ON public.approvals USING btree (workspace, status, id);
CREATE INDEX artifacts_by_content ON public.artifacts USING btree (content_id);
CREATE INDEX artifacts_by_hash ON public.artifacts USING btree (workspace, sha256);
CREATE INDEX artifacts_by_run ON public.artifacts USING btree (run_id, id) WHERE (run_id IS NOT NULL);
CREATE INDEX artifacts_by_thread ON public.artifacts USING btree (thread_id, id);
CREATE INDEX artifacts_unattached ON public.artifacts USING btree (uploader_id) WHERE (expires_at IS NOT NULL);
CREATE UNIQUE INDEX channels_by_name ON public.channels USING btree (workspace, name) WHERE (kind = 'channel'::text);
CREATE INDEX channels_by_workspace ON public.channels USING btree (workspace, id);
CREATE INDEX events_by_run ON public.events USING btree (run_id, seq) WHERE (run_id IS NOT NULL);
CREATE INDEX idempotency_by_age ON public.idempotency USING btree (created_at);
CREATE INDEX message_words_by_word ON public.message_words USING gin (words);
CREATE INDEX messages_by_channel ON public.messages USING btree (channel_id, seq);
CREATE INDEX messages_by_thread ON public.messages USING btree (thread_id, seq);
CREATE INDEX messages_pinned ON public.messages USING btree (channel_id, seq) WHERE (pinned = 1);
CREATE INDEX nodes_by_workspace ON public.nodes USING btree (workspace, id);
CREATE INDEX nodes_online ON public.nodes USING btree (last_seen_at) WHERE (connection_id IS NOT NULL);
CREATE UNIQUE INDEX principals_by_handle ON public.principals USING btree (workspace, name) WHERE (retired = 0);
CREATE INDEX runs_by_chain ON public.runs USING btree (chain_id);
CREATE INDEX runs_by_requester ON public.runs USING btree (requester_id, created_at);
CREATE INDEX runs_by_thread ON public.runs USING btree (thread_id, seq);
CREATE INDEX runs_by_workspace ON public.runs USING btree (workspace, seq);
CREATE INDEX runs_unfinished ON public.runs USING btree (agent_id, seq) WHERE (finished_at IS NULL);
CREATE INDEX task_steps_by_run ON public.task_steps USING btree (run_id) WHERE (run_id IS NOT NULL);
CREATE INDEX tasks_by_workspace ON public.tasks USING btree (workspace, seq);
CREATE INDEX tasks_leased ON public.tasks USING btree (workspace, lease_expires_at) WHERE (lease_expires_at IS NOT NULL);
CREATE INDEX tasks_queued ON public.tasks USING btree (workspace, as_run, priority, seq) WHERE (ready_at IS NOT NULL);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_id_fkey FOREIGN KEY (id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_creator_id_fkey FOREIGN KEY (creator_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_id_fkey FOREIGN KEY (id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_uploader_id_fkey FOREIGN KEY (uploader_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.channel_members
    ADD CONSTRAINT channel_members_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channel_members
    ADD CONSTRAINT channel_members_principal_id_fkey FOREIGN KEY (principal_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_principal_id_fkey FOREIGN KEY (principal_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.denied_tools
    ADD CONSTRAINT denied_tools_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.instructions
    ADD CONSTRAINT instructions_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_created_by_fkey FOREIGN KEY (created_by) REFERENCES public.principals(id);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.original_requests
    ADD CONSTRAINT original_requests_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.reactions
    ADD CONSTRAINT reactions_principal_id_fkey FOREIGN KEY (principal_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.read_marks
    ADD CONSTRAINT read_marks_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.read_marks
    ADD CONSTRAINT read_marks_principal_id_fkey FOREIGN KEY (principal_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_origin_id_fkey FOREIGN KEY (origin_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_requester_id_fkey FOREIGN KEY (requester_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_assignee_id_fkey FOREIGN KEY (assignee_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_creator_id_fkey FOREIGN KEY (creator_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_requester_id_fkey FOREIGN KEY (requester_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.tool_calls
    ADD CONSTRAINT tool_calls_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.unconfirmed_runs
    ADD CONSTRAINT unconfirmed_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
