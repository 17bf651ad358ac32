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
CREATE TABLE public.absences (
    began bigint NOT NULL,
    ended bigint NOT NULL
);
CREATE TABLE public.access_changes (
    workspace bigint NOT NULL,
    number bigint NOT NULL,
    at bigint NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C",
    what text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.agents (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    node_id text NOT NULL COLLATE pg_catalog."C",
    provider text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    problem text COLLATE pg_catalog."C",
    inbox_only bigint DEFAULT 0 NOT NULL,
    connected bigint DEFAULT 0 NOT NULL,
    isolate text COLLATE pg_catalog."C",
    parallel bigint,
    terms text COLLATE pg_catalog."C",
    repository text COLLATE pg_catalog."C"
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
    detail text NOT NULL COLLATE pg_catalog."C",
    warning text COLLATE pg_catalog."C",
    signature text COLLATE pg_catalog."C"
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
    topic text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    number bigint DEFAULT 0 NOT NULL,
    deleted bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.claimable_labels (
    task_id text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    assignee_id text NOT NULL COLLATE pg_catalog."C",
    priority bigint NOT NULL,
    seq bigint NOT NULL
);
CREATE TABLE public.cleanups (
    workspace bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    reached_seq bigint NOT NULL,
    last_seq bigint NOT NULL
);
CREATE TABLE public.credentials (
    id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    principal_id text NOT NULL COLLATE pg_catalog."C",
    node_id text COLLATE pg_catalog."C",
    redemption text COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    label text COLLATE pg_catalog."C",
    from_node_id text COLLATE pg_catalog."C"
);
CREATE TABLE public.deliveries (
    trigger_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    at bigint NOT NULL,
    event text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    sender_key text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C"
);
CREATE TABLE public.denied_tools (
    workspace bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.devices (
    member_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    credential_id text NOT NULL COLLATE pg_catalog."C",
    node_id text COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    revoked bigint DEFAULT 0 NOT NULL,
    pairing_device_id text COLLATE pg_catalog."C",
    pairing_proof text COLLATE pg_catalog."C",
    vouches text NOT NULL COLLATE pg_catalog."C"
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
    frame text NOT NULL COLLATE pg_catalog."C",
    latest_of text COLLATE pg_catalog."C"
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
    expires_at bigint NOT NULL,
    credential_id text COLLATE pg_catalog."C",
    revoked bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.marked_threads (
    thread_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.mentions (
    principal_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);
CREATE TABLE public.message_words (
    rowid bigint NOT NULL,
    words tsvector NOT NULL
);
CREATE TABLE public.messages (
    "position" bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    channel bigint NOT NULL,
    author bigint NOT NULL,
    thread_id text COLLATE pg_catalog."C",
    starts_thread bigint NOT NULL,
    thread_position bigint,
    was_first bigint NOT NULL,
    posted_as text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    run_id text COLLATE pg_catalog."C",
    truncated bigint DEFAULT 0 NOT NULL,
    request_key text COLLATE pg_catalog."C",
    request_digest text COLLATE pg_catalog."C",
    mentions text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    mentioned_ids text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    artifact_ids text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    forwarded_from text COLLATE pg_catalog."C",
    edited_at bigint,
    pinned bigint DEFAULT 0 NOT NULL,
    emojis text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    signature text COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.nodes (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    owner_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revoked bigint DEFAULT 0 NOT NULL,
    connection_id text COLLATE pg_catalog."C",
    last_seen_at bigint NOT NULL,
    capability bigint,
    accepted_instructions text COLLATE pg_catalog."C"
);
CREATE TABLE public.notices (
    member_id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    due_at bigint NOT NULL
);
CREATE TABLE public.notification_targets (
    member_id text NOT NULL COLLATE pg_catalog."C",
    node_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    notified_at bigint NOT NULL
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
    read_other_seq bigint NOT NULL,
    number bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.questions (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    request_key text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL,
    multiple bigint NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C",
    options text NOT NULL COLLATE pg_catalog."C",
    answers text NOT NULL COLLATE pg_catalog."C",
    signature text COLLATE pg_catalog."C"
);
CREATE TABLE public.queue_lengths (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    origin_id text NOT NULL COLLATE pg_catalog."C",
    runs bigint NOT NULL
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
    task_id text COLLATE pg_catalog."C",
    answer_content text COLLATE pg_catalog."C",
    answer_seq bigint,
    others_words bigint DEFAULT 0 NOT NULL,
    from_isolated_run bigint DEFAULT 0 NOT NULL,
    isolated bigint DEFAULT 0 NOT NULL,
    change_pending bigint DEFAULT 0 NOT NULL,
    change_settled bigint DEFAULT 0 NOT NULL,
    change_problem text COLLATE pg_catalog."C",
    change_json text COLLATE pg_catalog."C",
    pending_corrections text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    approved_live bigint DEFAULT 0 NOT NULL,
    live bigint DEFAULT 0 NOT NULL,
    unverified text COLLATE pg_catalog."C",
    retry_signature text COLLATE pg_catalog."C",
    trigger_id text COLLATE pg_catalog."C",
    trigger_owner_id text COLLATE pg_catalog."C",
    trigger_has_webhook bigint,
    base text COLLATE pg_catalog."C",
    fresh bigint DEFAULT 0 NOT NULL,
    unseen bigint DEFAULT 0 NOT NULL,
    last_message_start bigint,
    last_message_size bigint,
    stop_pending bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.schema_version (
    version bigint NOT NULL
);
CREATE TABLE public.seen_messages (
    principal_id text NOT NULL COLLATE pg_catalog."C",
    channel_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);
CREATE TABLE public.skipped_seqs (
    workspace bigint NOT NULL,
    after_seq bigint NOT NULL,
    before_seq bigint NOT NULL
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
CREATE TABLE public.task_waits (
    awaited_id text NOT NULL COLLATE pg_catalog."C",
    task_id text NOT NULL COLLATE pg_catalog."C"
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
    body text COLLATE pg_catalog."C",
    erased bigint DEFAULT 0 NOT NULL,
    from_isolated_run bigint DEFAULT 0 NOT NULL,
    signature text COLLATE pg_catalog."C",
    retry_signature text COLLATE pg_catalog."C",
    labels text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    depends_on text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    waiting_for text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.thread_agents (
    thread_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.thread_authors (
    thread_id text NOT NULL COLLATE pg_catalog."C",
    author_id text NOT NULL COLLATE pg_catalog."C",
    first_seq bigint NOT NULL,
    messages bigint NOT NULL,
    last_at bigint NOT NULL
);
CREATE TABLE public.thread_grants (
    thread_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    member_id text NOT NULL COLLATE pg_catalog."C",
    level text NOT NULL COLLATE pg_catalog."C",
    from_isolated_run bigint NOT NULL,
    warned bigint NOT NULL
);
CREATE TABLE public.tool_calls (
    run_id text NOT NULL COLLATE pg_catalog."C",
    args text NOT NULL COLLATE pg_catalog."C",
    signature text COLLATE pg_catalog."C"
);
CREATE TABLE public.triggers (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    owner_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    channel_id text NOT NULL COLLATE pg_catalog."C",
    webhook text COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C",
    conditions text COLLATE pg_catalog."C",
    cron text COLLATE pg_catalog."C",
    timezone text NOT NULL COLLATE pg_catalog."C",
    base text COLLATE pg_catalog."C",
    paused bigint NOT NULL,
    problem text COLLATE pg_catalog."C",
    next_at bigint,
    skipped bigint NOT NULL,
    failures bigint NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.unconfirmed_runs (
    run_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.unread_mentions (
    principal_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    channel_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.webhooks (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace bigint NOT NULL,
    owner_id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    sent_seq bigint NOT NULL,
    due_at bigint NOT NULL,
    failures bigint NOT NULL,
    delivered_at bigint,
    problem text COLLATE pg_catalog."C"
);
CREATE TABLE public.workspaces (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    epoch text NOT NULL COLLATE pg_catalog."C",
    last_seq bigint DEFAULT 0 NOT NULL,
    pruned_seq bigint DEFAULT 0 NOT NULL,
    indexed_seq bigint DEFAULT 0 NOT NULL,
    queued_tasks bigint DEFAULT 0 NOT NULL
);
COPY public.absences (began, ended) FROM stdin;
1798786277991	1798786289503
1798786289503	1798786291181
\.
COPY public.access_changes (workspace, number, at, actor, what) FROM stdin;
1	1	1798786272511	the hub's operator	made an invite with the role admin
1	2	1798786272697	ada	joined as admin
1	3	1798786272818	the hub's operator	made a sign-in link for ada
1	4	1798786272917	the hub's operator	made an invite with the role member
1	5	1798786272960	ben	joined as member
1	6	1798786273020	the hub's operator	made an invite with the role member
1	7	1798786273081	gone	joined as member
1	8	1798786273138	the hub's operator	made an invite with the role viewer
1	9	1798786273189	vi	joined as viewer
2	1	1798786273258	the hub's operator	made an invite with the role admin
2	2	1798786273335	oz	joined as admin
1	10	1798786273394	ada	made the API key ci with the role member
1	11	1798786273428	the hub's operator	made an invite with the role viewer
1	12	1798786274640	ada	removed gone
\.
COPY public.agents (id, workspace, node_id, provider, description, state, problem, inbox_only, connected, isolate, parallel, terms, repository) FROM stdin;
agent_01mb808m6p81xpe61cxw7bz012	1	node_01mb808kds389wr6q1cjyq0nf1	command	Says it louder	active	\N	0	0	none	3	{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"key_01mb808m3j45z03enhyc57ajw9","level":"deny"},{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"},{"memberId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","level":"read"}]}	\N
agent_01mb808mbw13730c970ykb1jwf	1	node_01mb808kds389wr6q1cjyq0nf1	command		active	\N	0	0	none	3	{"isolate":"none","parallel":3,"others":"ask","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}	\N
agent_01mb808mfsv68360av2hrafggt	1	node_01mb808kds389wr6q1cjyq0nf1	command		active	\N	0	0	none	3	{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}	\N
agent_01mb808mj6t1qcjgvpgk5nccqh	1	node_01mb808kds389wr6q1cjyq0nf1	command		active	\N	0	0	none	3	{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}	\N
agent_01mb808mkvq2y48xg8bpwrnq56	1	node_01mb808kds389wr6q1cjyq0nf1	tool		active	\N	0	0	none	3	{"isolate":"none","parallel":3,"others":"read","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}	\N
agent_01mb808pefbz14r23bpz9tpm83	1	node_01mb808kds389wr6q1cjyq0nf1	command		active	\N	0	0	others	3	{"isolate":"others","parallel":3,"others":"write","members":[{"memberId":"member_01mb808kdsn6ae6z04np0vvs4m","level":"write"}]}	
\.
COPY public.api_keys (id, creator_id) FROM stdin;
key_01mb808m3j45z03enhyc57ajw9	member_01mb808kdsn6ae6z04np0vvs4m
\.
COPY public.approvals (id, workspace, run_id, request_key, tool, discreet, status, expires_at, detail, warning, signature) FROM stdin;
approval_01mb808r89sqj9fzd9f7d37ygs	1	run_01mb808r7yyeen709v3faad3ck	start 1	\N	0	pending	4952386290831	may I?	\N	\N
\.
COPY public.artifact_chunks (content_id, first_byte, bytes) FROM stdin;
artifact_01mb808mwk2c5b9z7hkg13t061	0	\\x0001ff800a
answer_01mb808p1rdxphmve39p1f82da	0	\\x7b226e223a317d
artifact_01mb808qgayje61f0sym5ammg5	0	\\x64696666202d2d67697420612f524541444d4520622f524541444d450a696e64657820613364633230333231643635633666343733663262383038633665643731623633306632306362312e2e33666362323935306433623739616437386532303337356432633832393362633636376135303535203130303634340a2d2d2d20612f524541444d450a2b2b2b20622f524541444d450a4040202d31202b312c322040400a20412070726f6a6563742e0a2b4d6f72652e0a
answer_01mb808s23r27053y02pg9eacy	0	\\x66696e6973686564
\.
COPY public.artifacts (id, workspace, name, mime_type, size, sha256, content_id, uploader_id, created_at, run_id, message_id, thread_id, expires_at) FROM stdin;
artifact_01mb808mwk2c5b9z7hkg13t061	1	bytes.bin	application/octet-stream	5	361ea078b57fc64fc787df32322cf459df61f31669dbf25adea1133c7dbd7df0	artifact_01mb808mwk2c5b9z7hkg13t061	member_01mb808kp0stbtqpehe9qc7nkt	1798786274195	\N	msg_01mb808mx7jsyvvswy53jwyg1v	thread_01mb808ms0ph14awvzskzbfgsy	\N
artifact_01mb808qgayje61f0sym5ammg5	1	change.patch	text/x-diff	184	f9574cfb88f39a5d9fc14d7ac5c16b4ca18863eb30f04cbe97246339037788d6	artifact_01mb808qgayje61f0sym5ammg5	member_01mb808kdsn6ae6z04np0vvs4m	1798786276874	run_01mb808pxbah5b12gf9aefnd17	\N	thread_01mb808pxb9jrz2jgyffxdx8wm	\N
\.
COPY public.channel_members (principal_id, channel_id) FROM stdin;
member_01mb808kp0stbtqpehe9qc7nkt	channel_01mb808ne0hv3r3dnrehaswg7f
\.
COPY public.channels (id, workspace, kind, name, party_ids, audience, created_at, archived, read_only, topic, number, deleted) FROM stdin;
channel_01mb808jwvdk2x20jvnjjp7cwn	1	channel	general			1798786272155	0	0		1	0
channel_01mb808kzacv8vg992et1qn59t	2	channel	general			1798786273258	0	0		1	0
dm_u9qqdubzlfq2grm1rleoboecuv6ad8r1	1	dm	ada+ben	member_01mb808kdsn6ae6z04np0vvs4m member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kdsn6ae6z04np0vvs4m member_01mb808kp0stbtqpehe9qc7nkt	1798786274312	0	0		2	0
channel_01mb808ne0hv3r3dnrehaswg7f	1	channel	old			1798786274752	1	0	Done with	3	0
dm_93teiokgu1fyt3drsk1a4avwcr32njk5	1	dm	ben+broken	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	1798786275226	0	0		4	0
dm_fdyst5080j5nucrnzl16d-tseqclnkrl	1	dm	ben+mirror	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	1798786275369	0	0		5	0
dm_kx7eoequww-ksxg6mg79elexnt1fcaci	1	dm	ben+careful	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m	1798786277630	0	0		6	0
dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa	1	dm	ben+slow	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	1798786278424	0	0		7	0
\.
COPY public.claimable_labels (task_id, label, workspace, assignee_id, priority, seq) FROM stdin;
\.
COPY public.cleanups (workspace, kind, subject, reached_seq, last_seq) FROM stdin;
\.
COPY public.credentials (id, digest, workspace, principal_id, node_id, redemption, created_at, label, from_node_id) FROM stdin;
credential_01mb808kdssjznha0065fpy9py	sk3U79lFn6Xcntv31Goi_rKxgdt5wi55SEI7yZ8fGG8	1	member_01mb808kdsn6ae6z04np0vvs4m	node_01mb808kds389wr6q1cjyq0nf1	XtQBb-1VD9D5qA5wSU-xVLLRHUjuDbesVR5tTDH-PE4	1798786272697	\N	\N
credential_01mb808kkav0rwk8qff5wcyzxy	Bc5OnKc7FbZeI7ypYBnJVWS2XQmsam1OsnO-7GieqaY	1	member_01mb808kdsn6ae6z04np0vvs4m	\N	\N	1798786272874	\N	\N
credential_01mb808kp0tsxay3cx5tx7ytjj	jR0SYhc8cxzMGCee19Mm0KyTp3T5L7HszM9iZN18Ijg	1	member_01mb808kp0stbtqpehe9qc7nkt	\N	\N	1798786272960	\N	\N
credential_01mb808kx5b2x541azp89pcgb9	C4ZqRiZvl2OQyDAIQSDlSlkHebY6XxY9rS8bBrEfKCk	1	member_01mb808kx5c57hst77s039e0h9	\N	\N	1798786273189	\N	\N
credential_01mb808m1qkf1jt69nm5npxg9f	GzE4N3dVlydrISwZcu_BQi6pYsI87lhQKd5NdJd-AfA	2	member_01mb808m1qrbsnx1rdx03aaw0t	\N	\N	1798786273335	\N	\N
credential_01mb808m3jqybqtppxr8ct6mck	FHqNx5NHXnh97XZD7M9-REzxo5UFdtTMsJsgQiiz4lo	1	key_01mb808m3j45z03enhyc57ajw9	\N	\N	1798786273394	\N	\N
\.
COPY public.deliveries (trigger_id, id, workspace, at, event, outcome, note, run_id, sender_key, subject) FROM stdin;
trigger_01mb808pprtbrkvz0yhr9rk5tf	delivery_01mb808qme9vxmzy2dw1hr7ns4	1	1798786277006	manual	posted	\N	run_01mb808qme0zw1k0ky9sjd117k	\N	\N
\.
COPY public.denied_tools (workspace, name) FROM stdin;
1	mirror
\.
COPY public.devices (member_id, id, label, credential_id, node_id, created_at, revoked, pairing_device_id, pairing_proof, vouches) FROM stdin;
member_01mb808kdsn6ae6z04np0vvs4m	fe38-6d64-fafd-cf27-5025-e8e5	vm	credential_01mb808kdssjznha0065fpy9py	node_01mb808kds389wr6q1cjyq0nf1	1798786272778	0	\N	\N	
\.
COPY public.events (workspace, seq, name, at, run_id, node_id, subject, audience, frame, latest_of) FROM stdin;
1	1	channel.created	1798786272155	\N	\N			{"type":"event","seq":1,"event":"channel.created","at":"2027-01-01T06:51:12.155Z","payload":{"channel":{"id":"channel_01mb808jwvdk2x20jvnjjp7cwn","kind":"channel","name":"general","partyIds":[],"createdAt":"2027-01-01T06:51:12.155Z","topic":"","archived":false,"readOnly":false}}}	\N
1	2	member.joined	1798786272697	\N	\N			{"type":"event","seq":2,"event":"member.joined","at":"2027-01-01T06:51:12.697Z","payload":{"member":{"id":"member_01mb808kdsn6ae6z04np0vvs4m","name":"ada","role":"admin","createdAt":"2027-01-01T06:51:12.697Z"}}}	\N
1	3	node.online	1798786272763	\N	node_01mb808kds389wr6q1cjyq0nf1	connection_01mb808kftk7jpgwtsq85hy33a		{"type":"event","seq":3,"event":"node.online","at":"2027-01-01T06:51:12.763Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":true,"lastSeenAt":"2027-01-01T06:51:12.763Z","capability":5}}}	\N
1	4	device.updated	1798786272778	\N	\N		member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":4,"event":"device.updated","at":"2027-01-01T06:51:12.778Z","payload":{"deviceId":"fe38-6d64-fafd-cf27-5025-e8e5"}}	\N
1	5	invite.updated	1798786272874	\N	\N			{"type":"event","seq":5,"event":"invite.updated","at":"2027-01-01T06:51:12.874Z","payload":{}}	\N
1	6	member.joined	1798786272960	\N	\N			{"type":"event","seq":6,"event":"member.joined","at":"2027-01-01T06:51:12.960Z","payload":{"member":{"id":"member_01mb808kp0stbtqpehe9qc7nkt","name":"ben","role":"member","createdAt":"2027-01-01T06:51:12.960Z"}}}	\N
1	7	member.joined	1798786273081	\N	\N			{"type":"event","seq":7,"event":"member.joined","at":"2027-01-01T06:51:13.081Z","payload":{"member":{"id":"member_01mb808ksst1h85p9tmwa1fw00","name":"gone","role":"member","createdAt":"2027-01-01T06:51:13.081Z"}}}	\N
1	8	member.joined	1798786273189	\N	\N			{"type":"event","seq":8,"event":"member.joined","at":"2027-01-01T06:51:13.189Z","payload":{"member":{"id":"member_01mb808kx5c57hst77s039e0h9","name":"vi","role":"viewer","createdAt":"2027-01-01T06:51:13.189Z"}}}	\N
2	1	channel.created	1798786273258	\N	\N			{"type":"event","seq":1,"event":"channel.created","at":"2027-01-01T06:51:13.258Z","payload":{"channel":{"id":"channel_01mb808kzacv8vg992et1qn59t","kind":"channel","name":"general","partyIds":[],"createdAt":"2027-01-01T06:51:13.258Z","topic":"","archived":false,"readOnly":false}}}	\N
2	2	member.joined	1798786273335	\N	\N			{"type":"event","seq":2,"event":"member.joined","at":"2027-01-01T06:51:13.335Z","payload":{"member":{"id":"member_01mb808m1qrbsnx1rdx03aaw0t","name":"oz","role":"admin","createdAt":"2027-01-01T06:51:13.335Z"}}}	\N
1	9	key.created	1798786273394	\N	\N			{"type":"event","seq":9,"event":"key.created","at":"2027-01-01T06:51:13.394Z","payload":{"key":{"id":"key_01mb808m3j45z03enhyc57ajw9","name":"ci","role":"member","createdAt":"2027-01-01T06:51:13.394Z","creator":"ada","creatorId":"member_01mb808kdsn6ae6z04np0vvs4m"}}}	\N
1	10	agent.registered	1798786273494	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":10,"event":"agent.registered","at":"2027-01-01T06:51:13.494Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}	\N
1	11	agent.updated	1798786273498	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":11,"event":"agent.updated","at":"2027-01-01T06:51:13.498Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	12	agent.updated	1798786273549	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":12,"event":"agent.updated","at":"2027-01-01T06:51:13.549Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	13	agent.registered	1798786273660	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":13,"event":"agent.registered","at":"2027-01-01T06:51:13.660Z","payload":{"agent":{"id":"agent_01mb808mbw13730c970ykb1jwf","name":"careful","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}	\N
1	14	agent.updated	1798786273665	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":14,"event":"agent.updated","at":"2027-01-01T06:51:13.665Z","payload":{"agent":{"id":"agent_01mb808mbw13730c970ykb1jwf","name":"careful","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	15	agent.registered	1798786273785	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":15,"event":"agent.registered","at":"2027-01-01T06:51:13.785Z","payload":{"agent":{"id":"agent_01mb808mfsv68360av2hrafggt","name":"slow","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}	\N
1	16	agent.updated	1798786273796	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":16,"event":"agent.updated","at":"2027-01-01T06:51:13.796Z","payload":{"agent":{"id":"agent_01mb808mfsv68360av2hrafggt","name":"slow","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	17	agent.registered	1798786273862	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":17,"event":"agent.registered","at":"2027-01-01T06:51:13.862Z","payload":{"agent":{"id":"agent_01mb808mj6t1qcjgvpgk5nccqh","name":"broken","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}	\N
1	18	agent.updated	1798786273864	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":18,"event":"agent.updated","at":"2027-01-01T06:51:13.864Z","payload":{"agent":{"id":"agent_01mb808mj6t1qcjgvpgk5nccqh","name":"broken","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	19	agent.registered	1798786273915	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":19,"event":"agent.registered","at":"2027-01-01T06:51:13.915Z","payload":{"agent":{"id":"agent_01mb808mkvq2y48xg8bpwrnq56","name":"mirror","provider":"tool","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}	\N
1	20	agent.updated	1798786273918	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":20,"event":"agent.updated","at":"2027-01-01T06:51:13.918Z","payload":{"agent":{"id":"agent_01mb808mkvq2y48xg8bpwrnq56","name":"mirror","provider":"tool","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	21	instructions.updated	1798786273982	\N	\N			{"type":"event","seq":21,"event":"instructions.updated","at":"2027-01-01T06:51:13.982Z","payload":{"text":"Be brief."}}	instructions
1	22	instructions.accepted	1798786274029	\N	\N			{"type":"event","seq":22,"event":"instructions.accepted","at":"2027-01-01T06:51:14.029Z","payload":{}}	\N
1	28	message.updated	1798786274268	\N	\N			{"at":"2027-01-01T06:51:14.268Z","event":"message.updated","payload":{"message":{"artifacts":[],"author":{"id":"member_01mb808kp0stbtqpehe9qc7nkt","kind":"member","name":"ben"},"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:14.099Z","editedAt":"2027-01-01T06:51:14.232Z","id":"msg_01mb808mskfjn3ccmxwfm4j5jt","mentions":[],"pinned":true,"reactions":[{"emoji":"👍","names":["ada"]}],"seq":24,"text":null,"threadId":"thread_01mb808mskfjn3ccmxwfm4j5jt","truncated":false}},"seq":28,"threadId":"thread_01mb808mskfjn3ccmxwfm4j5jt","type":"event"}	msg_01mb808mskfjn3ccmxwfm4j5jt
1	29	channel.created	1798786274312	\N	\N		member_01mb808kdsn6ae6z04np0vvs4m member_01mb808kp0stbtqpehe9qc7nkt	{"type":"event","seq":29,"event":"channel.created","at":"2027-01-01T06:51:14.312Z","payload":{"channel":{"id":"dm_u9qqdubzlfq2grm1rleoboecuv6ad8r1","kind":"dm","name":"ada+ben","partyIds":["member_01mb808kdsn6ae6z04np0vvs4m","member_01mb808kp0stbtqpehe9qc7nkt"],"createdAt":"2027-01-01T06:51:14.312Z","topic":"","archived":false,"readOnly":false}}}	\N
1	32	message.deleted	1798786274479	\N	\N			{"type":"event","seq":32,"event":"message.deleted","at":"2027-01-01T06:51:14.479Z","threadId":"thread_01mb808n2dk4ea8mpg757e82vx","payload":{"messageId":"msg_01mb808n2dk4ea8mpg757e82vx","channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808n2dk4ea8mpg757e82vx"}}	\N
1	34	member.removed	1798786274640	\N	\N	member_01mb808ksst1h85p9tmwa1fw00		{"type":"event","seq":34,"event":"member.removed","at":"2027-01-01T06:51:14.640Z","payload":{"member":{"id":"member_01mb808ksst1h85p9tmwa1fw00","name":"gone","role":"member","createdAt":"2027-01-01T06:51:13.081Z"}}}	\N
1	35	channel.created	1798786274752	\N	\N			{"type":"event","seq":35,"event":"channel.created","at":"2027-01-01T06:51:14.752Z","payload":{"channel":{"id":"channel_01mb808ne0hv3r3dnrehaswg7f","kind":"channel","name":"old","partyIds":[],"createdAt":"2027-01-01T06:51:14.752Z","topic":"","archived":false,"readOnly":false}}}	\N
1	37	channel.updated	1798786274845	\N	\N			{"type":"event","seq":37,"event":"channel.updated","at":"2027-01-01T06:51:14.845Z","payload":{"channel":{"id":"channel_01mb808ne0hv3r3dnrehaswg7f","kind":"channel","name":"old","partyIds":[],"createdAt":"2027-01-01T06:51:14.752Z","topic":"Done with","archived":true,"readOnly":false}}}	channel_01mb808ne0hv3r3dnrehaswg7f
1	38	unread.marked	1798786274882	\N	\N		member_01mb808kp0stbtqpehe9qc7nkt	{"type":"event","seq":38,"event":"unread.marked","at":"2027-01-01T06:51:14.882Z","payload":{"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","readSeq":15}}	\N
1	40	run.queued	1798786275158	run_01mb808ntp9amjbmza8jmdwnmd	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":40,"event":"run.queued","at":"2027-01-01T06:51:15.158Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"run":{"id":"run_01mb808ntp9amjbmza8jmdwnmd","seq":40,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808ntpftbqsvd7nqb3ykb4","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","messageId":"msg_01mb808ntpftbqsvd7nqb3ykb4","status":"queued","createdAt":"2027-01-01T06:51:15.158Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	41	run.started	1798786275164	run_01mb808ntp9amjbmza8jmdwnmd	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":41,"event":"run.started","at":"2027-01-01T06:51:15.164Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"run":{"id":"run_01mb808ntp9amjbmza8jmdwnmd","seq":40,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808ntpftbqsvd7nqb3ykb4","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","messageId":"msg_01mb808ntpftbqsvd7nqb3ykb4","status":"running","createdAt":"2027-01-01T06:51:15.158Z","startedAt":"2027-01-01T06:51:15.164Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	42	exec.started	1798786275177	run_01mb808ntp9amjbmza8jmdwnmd	\N			{"type":"event","seq":42,"event":"exec.started","at":"2027-01-01T06:51:15.177Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"execId":"command","command":"tr a-z A-Z"}}	\N
1	43	assistant.delta	1798786275178	run_01mb808ntp9amjbmza8jmdwnmd	\N			{"type":"event","seq":43,"event":"assistant.delta","at":"2027-01-01T06:51:15.178Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"delta":"@SHOUT HELLO","replace":false}}	\N
1	44	exec.completed	1798786275178	run_01mb808ntp9amjbmza8jmdwnmd	\N			{"type":"event","seq":44,"event":"exec.completed","at":"2027-01-01T06:51:15.178Z","runId":"run_01mb808ntp9amjbmza8jmdwnmd","threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","payload":{"execId":"command","exitCode":0}}	\N
1	46	run.completed	1798786275178	run_01mb808ntp9amjbmza8jmdwnmd	node_01mb808kds389wr6q1cjyq0nf1			{"at":"2027-01-01T06:51:15.178Z","event":"run.completed","payload":{"run":{"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","approvedLive":false,"chainId":"msg_01mb808ntpftbqsvd7nqb3ykb4","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:15.158Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:15.178Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808ntp9amjbmza8jmdwnmd","isolated":false,"live":false,"messageId":"msg_01mb808ntpftbqsvd7nqb3ykb4","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":40,"startedAt":"2027-01-01T06:51:15.164Z","status":"completed","stopPending":false,"text":null,"threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","truncated":false}},"runId":"run_01mb808ntp9amjbmza8jmdwnmd","seq":46,"threadId":"thread_01mb808ntpftbqsvd7nqb3ykb4","type":"event"}	\N
1	47	channel.created	1798786275226	\N	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":47,"event":"channel.created","at":"2027-01-01T06:51:15.226Z","payload":{"channel":{"id":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","kind":"dm","name":"ben+broken","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mj6t1qcjgvpgk5nccqh"],"createdAt":"2027-01-01T06:51:15.226Z","topic":"","archived":false,"readOnly":false}}}	\N
1	49	run.queued	1798786275226	run_01mb808nwt98abkf98d4scmsf6	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":49,"event":"run.queued","at":"2027-01-01T06:51:15.226Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"run":{"id":"run_01mb808nwt98abkf98d4scmsf6","seq":49,"agent":"broken","agentId":"agent_01mb808mj6t1qcjgvpgk5nccqh","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808nwtchv96r1d2y55cq3g","depth":1,"channelId":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","messageId":"msg_01mb808nwtchv96r1d2y55cq3g","status":"queued","createdAt":"2027-01-01T06:51:15.226Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	50	run.started	1798786275231	run_01mb808nwt98abkf98d4scmsf6	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":50,"event":"run.started","at":"2027-01-01T06:51:15.231Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"run":{"id":"run_01mb808nwt98abkf98d4scmsf6","seq":49,"agent":"broken","agentId":"agent_01mb808mj6t1qcjgvpgk5nccqh","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808nwtchv96r1d2y55cq3g","depth":1,"channelId":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","messageId":"msg_01mb808nwtchv96r1d2y55cq3g","status":"running","createdAt":"2027-01-01T06:51:15.226Z","startedAt":"2027-01-01T06:51:15.231Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	51	exec.started	1798786275239	run_01mb808nwt98abkf98d4scmsf6	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":51,"event":"exec.started","at":"2027-01-01T06:51:15.239Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"execId":"command","command":"false"}}	\N
1	52	exec.completed	1798786275239	run_01mb808nwt98abkf98d4scmsf6	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":52,"event":"exec.completed","at":"2027-01-01T06:51:15.239Z","runId":"run_01mb808nwt98abkf98d4scmsf6","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","payload":{"execId":"command","exitCode":1}}	\N
1	53	run.failed	1798786275239	run_01mb808nwt98abkf98d4scmsf6	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	{"at":"2027-01-01T06:51:15.239Z","event":"run.failed","payload":{"run":{"agent":"broken","agentId":"agent_01mb808mj6t1qcjgvpgk5nccqh","approvedLive":false,"chainId":"msg_01mb808nwtchv96r1d2y55cq3g","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"dm_93teiokgu1fyt3drsk1a4avwcr32njk5","createdAt":"2027-01-01T06:51:15.226Z","deniedCalls":0,"depth":1,"error":{"code":"provider_error","message":null},"finishedAt":"2027-01-01T06:51:15.239Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808nwt98abkf98d4scmsf6","isolated":false,"live":false,"messageId":"msg_01mb808nwtchv96r1d2y55cq3g","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":49,"startedAt":"2027-01-01T06:51:15.231Z","status":"failed","stopPending":false,"text":"","threadId":"thread_01mb808nwtchv96r1d2y55cq3g","truncated":false}},"runId":"run_01mb808nwt98abkf98d4scmsf6","seq":53,"threadId":"thread_01mb808nwtchv96r1d2y55cq3g","type":"event"}	\N
1	54	channel.created	1798786275369	\N	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":54,"event":"channel.created","at":"2027-01-01T06:51:15.369Z","payload":{"channel":{"id":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","kind":"dm","name":"ben+mirror","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mkvq2y48xg8bpwrnq56"],"createdAt":"2027-01-01T06:51:15.369Z","topic":"","archived":false,"readOnly":false}}}	\N
1	66	agent.registered	1798786275791	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":66,"event":"agent.registered","at":"2027-01-01T06:51:15.791Z","payload":{"agent":{"id":"agent_01mb808pefbz14r23bpz9tpm83","name":"fixer","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false}}}	\N
1	55	run.queued	1798786275369	run_01mb808p19zd17tn6pb5f7rvaz	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":55,"event":"run.queued","at":"2027-01-01T06:51:15.369Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"run":{"id":"run_01mb808p19zd17tn6pb5f7rvaz","seq":55,"agent":"mirror","agentId":"agent_01mb808mkvq2y48xg8bpwrnq56","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808p19r3h3q0xf7gcvckpb","depth":1,"channelId":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","threadId":"thread_01mb808p19am0w946edb3hg3d8","messageId":"msg_01mb808p19r3h3q0xf7gcvckpb","status":"queued","createdAt":"2027-01-01T06:51:15.369Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	56	run.started	1798786275374	run_01mb808p19zd17tn6pb5f7rvaz	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":56,"event":"run.started","at":"2027-01-01T06:51:15.374Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"run":{"id":"run_01mb808p19zd17tn6pb5f7rvaz","seq":55,"agent":"mirror","agentId":"agent_01mb808mkvq2y48xg8bpwrnq56","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808p19r3h3q0xf7gcvckpb","depth":1,"channelId":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","threadId":"thread_01mb808p19am0w946edb3hg3d8","messageId":"msg_01mb808p19r3h3q0xf7gcvckpb","status":"running","createdAt":"2027-01-01T06:51:15.369Z","startedAt":"2027-01-01T06:51:15.374Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	57	exec.started	1798786275384	run_01mb808p19zd17tn6pb5f7rvaz	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":57,"event":"exec.started","at":"2027-01-01T06:51:15.384Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"execId":"command","command":"cat"}}	\N
1	58	assistant.delta	1798786275384	run_01mb808p19zd17tn6pb5f7rvaz	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":58,"event":"assistant.delta","at":"2027-01-01T06:51:15.384Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"delta":"{\\"n\\":1}","replace":false}}	\N
1	59	exec.completed	1798786275385	run_01mb808p19zd17tn6pb5f7rvaz	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":59,"event":"exec.completed","at":"2027-01-01T06:51:15.385Z","runId":"run_01mb808p19zd17tn6pb5f7rvaz","threadId":"thread_01mb808p19am0w946edb3hg3d8","payload":{"execId":"command","exitCode":0}}	\N
1	60	run.completed	1798786275385	run_01mb808p19zd17tn6pb5f7rvaz	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	{"at":"2027-01-01T06:51:15.385Z","event":"run.completed","payload":{"run":{"agent":"mirror","agentId":"agent_01mb808mkvq2y48xg8bpwrnq56","approvedLive":false,"chainId":"msg_01mb808p19r3h3q0xf7gcvckpb","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"dm_fdyst5080j5nucrnzl16d-tseqclnkrl","createdAt":"2027-01-01T06:51:15.369Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:15.385Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808p19zd17tn6pb5f7rvaz","isolated":false,"live":false,"messageId":"msg_01mb808p19r3h3q0xf7gcvckpb","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":55,"startedAt":"2027-01-01T06:51:15.374Z","status":"completed","stopPending":false,"text":null,"threadId":"thread_01mb808p19am0w946edb3hg3d8","truncated":false}},"runId":"run_01mb808p19zd17tn6pb5f7rvaz","seq":60,"threadId":"thread_01mb808p19am0w946edb3hg3d8","type":"event"}	\N
1	61	tools.updated	1798786275401	\N	\N			{"type":"event","seq":61,"event":"tools.updated","at":"2027-01-01T06:51:15.401Z","payload":{"denied":["mirror"]}}	\N
1	62	task.created	1798786275442	\N	\N			{"at":"2027-01-01T06:51:15.442Z","event":"task.created","payload":{"step":{"at":"2027-01-01T06:51:15.442Z","by":"ben","event":"created","seq":62},"task":{"attempts":0,"createdAt":"2027-01-01T06:51:15.442Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p3jbcfkqfaabhpjfqqh","labels":[],"leaseSeconds":300,"links":{"branch":"fix"},"maxAttempts":3,"priority":3,"readyAt":"2027-01-01T06:51:15.442Z","seq":62,"status":"queued","title":null,"waitingFor":[]}},"seq":62,"type":"event"}	\N
1	63	task.claimed	1798786275506	\N	\N			{"at":"2027-01-01T06:51:15.506Z","event":"task.claimed","payload":{"step":{"at":"2027-01-01T06:51:15.506Z","by":"ci","event":"claimed","seq":63},"task":{"attempts":1,"createdAt":"2027-01-01T06:51:15.442Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p3jbcfkqfaabhpjfqqh","labels":[],"leaseExpiresAt":"2027-01-01T06:56:15.506Z","leaseSeconds":300,"links":{"branch":"fix"},"maxAttempts":3,"priority":3,"seq":62,"status":"running","title":null,"waitingFor":[],"worker":"ci","workerId":"key_01mb808m3j45z03enhyc57ajw9"}},"seq":63,"type":"event"}	\N
1	64	task.completed	1798786275603	\N	\N			{"at":"2027-01-01T06:51:15.603Z","event":"task.completed","payload":{"step":{"at":"2027-01-01T06:51:15.603Z","by":"ci","event":"completed","note":null,"seq":64},"task":{"attempts":1,"createdAt":"2027-01-01T06:51:15.442Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p3jbcfkqfaabhpjfqqh","labels":[],"leaseSeconds":300,"links":{"branch":"fix"},"maxAttempts":3,"priority":3,"seq":62,"status":"completed","title":null,"waitingFor":[],"worker":"ci","workerId":"key_01mb808m3j45z03enhyc57ajw9"}},"seq":64,"type":"event"}	\N
1	65	task.created	1798786275634	\N	\N			{"at":"2027-01-01T06:51:15.634Z","event":"task.created","payload":{"step":{"at":"2027-01-01T06:51:15.634Z","by":"ben","event":"created","seq":65},"task":{"attempts":0,"createdAt":"2027-01-01T06:51:15.634Z","creator":"ben","creatorId":"member_01mb808kp0stbtqpehe9qc7nkt","dependsOn":[],"id":"task_01mb808p9j5rtdzjhgqectyrwc","labels":[],"leaseSeconds":300,"links":{},"maxAttempts":3,"priority":9,"readyAt":"2027-01-01T06:51:15.634Z","seq":65,"status":"queued","title":null,"waitingFor":[]}},"seq":65,"type":"event"}	\N
1	67	agent.updated	1798786275835	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":67,"event":"agent.updated","at":"2027-01-01T06:51:15.835Z","payload":{"agent":{"id":"agent_01mb808pefbz14r23bpz9tpm83","name":"fixer","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"others","parallel":3,"repository":"project"}}}	\N
1	69	trigger.updated	1798786276000	\N	\N			{"type":"event","seq":69,"event":"trigger.updated","at":"2027-01-01T06:51:16.000Z","payload":{"triggerId":"trigger_01mb808phjb490qe912fpyr42e"}}	trigger_01mb808phjb490qe912fpyr42e
1	71	agent.updated	1798786276216	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":71,"event":"agent.updated","at":"2027-01-01T06:51:16.216Z","payload":{"agent":{"id":"agent_01mb808m6p81xpe61cxw7bz012","name":"shout","provider":"command","description":"Says it louder","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"none","parallel":3}}}	\N
1	73	run.queued	1798786276267	run_01mb808pxbah5b12gf9aefnd17	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":73,"event":"run.queued","at":"2027-01-01T06:51:16.267Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"run":{"id":"run_01mb808pxbah5b12gf9aefnd17","seq":73,"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","status":"queued","createdAt":"2027-01-01T06:51:16.267Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	74	run.started	1798786276274	run_01mb808pxbah5b12gf9aefnd17	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":74,"event":"run.started","at":"2027-01-01T06:51:16.274Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"run":{"id":"run_01mb808pxbah5b12gf9aefnd17","seq":73,"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","status":"running","createdAt":"2027-01-01T06:51:16.267Z","startedAt":"2027-01-01T06:51:16.274Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":true,"changePending":true,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	75	exec.started	1798786276703	run_01mb808pxbah5b12gf9aefnd17	\N			{"type":"event","seq":75,"event":"exec.started","at":"2027-01-01T06:51:16.703Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"execId":"command","command":"sh -c 'echo More. >>README'"}}	\N
1	76	exec.completed	1798786276758	run_01mb808pxbah5b12gf9aefnd17	\N			{"type":"event","seq":76,"event":"exec.completed","at":"2027-01-01T06:51:16.758Z","runId":"run_01mb808pxbah5b12gf9aefnd17","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","payload":{"execId":"command","exitCode":0}}	\N
1	77	change.reported	1798786276885	\N	\N			{"at":"2027-01-01T06:51:16.885Z","event":"change.reported","payload":{"run":{"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","approvedLive":false,"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"change":null,"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:16.267Z","deniedCalls":0,"depth":1,"fresh":false,"fromIsolatedRun":false,"id":"run_01mb808pxbah5b12gf9aefnd17","isolated":true,"live":false,"messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":73,"startedAt":"2027-01-01T06:51:16.274Z","status":"running","stopPending":false,"text":"","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","truncated":false}},"seq":77,"threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","type":"event"}	run_01mb808pxbah5b12gf9aefnd17
1	78	run.completed	1798786276893	run_01mb808pxbah5b12gf9aefnd17	node_01mb808kds389wr6q1cjyq0nf1			{"at":"2027-01-01T06:51:16.893Z","event":"run.completed","payload":{"run":{"agent":"fixer","agentId":"agent_01mb808pefbz14r23bpz9tpm83","approvedLive":false,"chainId":"msg_01mb808pxb9jrz2jgyffxdx8wm","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"change":null,"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:16.267Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:16.893Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808pxbah5b12gf9aefnd17","isolated":true,"live":false,"messageId":"msg_01mb808pxb9jrz2jgyffxdx8wm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":73,"startedAt":"2027-01-01T06:51:16.274Z","status":"completed","stopPending":false,"text":"","threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","truncated":false}},"runId":"run_01mb808pxbah5b12gf9aefnd17","seq":78,"threadId":"thread_01mb808pxb9jrz2jgyffxdx8wm","type":"event"}	\N
1	81	run.queued	1798786277006	run_01mb808qme0zw1k0ky9sjd117k	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":81,"event":"run.queued","at":"2027-01-01T06:51:17.006Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"run":{"id":"run_01mb808qme0zw1k0ky9sjd117k","seq":81,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"chainId":"msg_01mb808qmekezww44abmc59p78","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808qmekezww44abmc59p78","messageId":"msg_01mb808qmekezww44abmc59p78","status":"queued","createdAt":"2027-01-01T06:51:17.006Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"trigger":{"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","hasWebhook":true},"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	82	run.started	1798786277011	run_01mb808qme0zw1k0ky9sjd117k	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":82,"event":"run.started","at":"2027-01-01T06:51:17.011Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"run":{"id":"run_01mb808qme0zw1k0ky9sjd117k","seq":81,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"chainId":"msg_01mb808qmekezww44abmc59p78","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808qmekezww44abmc59p78","messageId":"msg_01mb808qmekezww44abmc59p78","status":"running","createdAt":"2027-01-01T06:51:17.006Z","startedAt":"2027-01-01T06:51:17.011Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"trigger":{"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","hasWebhook":true},"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	83	exec.started	1798786277022	run_01mb808qme0zw1k0ky9sjd117k	\N			{"type":"event","seq":83,"event":"exec.started","at":"2027-01-01T06:51:17.022Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"execId":"command","command":"tr a-z A-Z"}}	\N
1	84	assistant.delta	1798786277024	run_01mb808qme0zw1k0ky9sjd117k	\N			{"type":"event","seq":84,"event":"assistant.delta","at":"2027-01-01T06:51:17.024Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"delta":"IT BROKE","replace":false}}	\N
1	85	exec.completed	1798786277024	run_01mb808qme0zw1k0ky9sjd117k	\N			{"type":"event","seq":85,"event":"exec.completed","at":"2027-01-01T06:51:17.024Z","runId":"run_01mb808qme0zw1k0ky9sjd117k","threadId":"thread_01mb808qmekezww44abmc59p78","payload":{"execId":"command","exitCode":0}}	\N
1	87	run.completed	1798786277024	run_01mb808qme0zw1k0ky9sjd117k	node_01mb808kds389wr6q1cjyq0nf1			{"at":"2027-01-01T06:51:17.024Z","event":"run.completed","payload":{"run":{"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","approvedLive":false,"chainId":"msg_01mb808qmekezww44abmc59p78","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:17.006Z","deniedCalls":0,"depth":1,"finishedAt":"2027-01-01T06:51:17.024Z","fresh":false,"fromIsolatedRun":false,"id":"run_01mb808qme0zw1k0ky9sjd117k","isolated":false,"live":false,"messageId":"msg_01mb808qmekezww44abmc59p78","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","seq":81,"startedAt":"2027-01-01T06:51:17.011Z","status":"completed","stopPending":false,"text":null,"threadId":"thread_01mb808qmekezww44abmc59p78","trigger":{"hasWebhook":true,"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m"},"truncated":false}},"runId":"run_01mb808qme0zw1k0ky9sjd117k","seq":87,"threadId":"thread_01mb808qmekezww44abmc59p78","type":"event"}	\N
1	88	trigger.updated	1798786277024	\N	\N			{"type":"event","seq":88,"event":"trigger.updated","at":"2027-01-01T06:51:17.024Z","payload":{"triggerId":"trigger_01mb808pprtbrkvz0yhr9rk5tf"}}	trigger_01mb808pprtbrkvz0yhr9rk5tf
1	89	task.created	1798786277365	\N	\N			{"at":"2027-01-01T06:51:17.365Z","event":"task.created","payload":{"step":{"at":"2027-01-01T06:51:17.365Z","by":"ada","event":"created","seq":89},"task":{"attempts":0,"createdAt":"2027-01-01T06:51:17.365Z","creator":"ada","creatorId":"member_01mb808kdsn6ae6z04np0vvs4m","dependsOn":["task_01mb808p9j5rtdzjhgqectyrwc"],"id":"task_01mb808qzn51e88dfmw436qgz1","labels":["docs"],"leaseSeconds":300,"links":{},"maxAttempts":3,"priority":3,"readyAt":"2027-01-01T06:51:17.365Z","seq":89,"status":"queued","title":null,"waitingFor":["task_01mb808p9j5rtdzjhgqectyrwc"]}},"seq":89,"type":"event"}	\N
1	90	agent.updated	1798786277560	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":90,"event":"agent.updated","at":"2027-01-01T06:51:17.560Z","payload":{"agent":{"id":"agent_01mb808pefbz14r23bpz9tpm83","name":"fixer","provider":"command","description":"","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","node":"vm","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","status":"ready","connected":false,"inboxOnly":false,"isolate":"others","parallel":3}}}	\N
1	91	channel.created	1798786277630	\N	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":91,"event":"channel.created","at":"2027-01-01T06:51:17.630Z","payload":{"channel":{"id":"dm_kx7eoequww-ksxg6mg79elexnt1fcaci","kind":"dm","name":"ben+careful","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mbw13730c970ykb1jwf"],"createdAt":"2027-01-01T06:51:17.630Z","topic":"","archived":false,"readOnly":false}}}	\N
1	93	run.queued	1798786277630	run_01mb808r7yyeen709v3faad3ck	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":93,"event":"run.queued","at":"2027-01-01T06:51:17.630Z","runId":"run_01mb808r7yyeen709v3faad3ck","threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","payload":{"run":{"id":"run_01mb808r7yyeen709v3faad3ck","seq":93,"agent":"careful","agentId":"agent_01mb808mbw13730c970ykb1jwf","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808r7ymaw383g6k3nn3gq4","depth":1,"channelId":"dm_kx7eoequww-ksxg6mg79elexnt1fcaci","threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","messageId":"msg_01mb808r7ymaw383g6k3nn3gq4","status":"queued","createdAt":"2027-01-01T06:51:17.630Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	94	approval.requested	1798786277641	run_01mb808r7yyeen709v3faad3ck	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m	{"at":"2027-01-01T06:51:17.641Z","event":"approval.requested","payload":{"approval":{"agent":"careful","detail":null,"expiresAt":"2126-12-08T06:51:17.641Z","id":"approval_01mb808r89sqj9fzd9f7d37ygs","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","requester":"ben","runId":"run_01mb808r7yyeen709v3faad3ck","status":"pending"},"run":{"agent":"careful","agentId":"agent_01mb808mbw13730c970ykb1jwf","approvedLive":false,"chainId":"msg_01mb808r7ymaw383g6k3nn3gq4","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"changePending":false,"channelId":"dm_kx7eoequww-ksxg6mg79elexnt1fcaci","createdAt":"2027-01-01T06:51:17.630Z","deniedCalls":0,"depth":1,"fresh":false,"fromIsolatedRun":false,"id":"run_01mb808r7yyeen709v3faad3ck","isolated":false,"live":false,"messageId":"msg_01mb808r7ymaw383g6k3nn3gq4","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","othersWords":true,"pendingCorrections":[],"reason":"approval","refusedMemberIds":[],"requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","seq":93,"status":"waiting","stopPending":false,"text":"","threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","truncated":false}},"runId":"run_01mb808r7yyeen709v3faad3ck","seq":94,"threadId":"thread_01mb808r7ymaw383g6k3nn3gq4","type":"event"}	\N
1	95	node.offline	1798786277797	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":95,"event":"node.offline","at":"2027-01-01T06:51:17.797Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":false,"lastSeenAt":"2027-01-01T06:51:17.797Z","capability":5}}}	\N
1	96	node.online	1798786278270	\N	node_01mb808kds389wr6q1cjyq0nf1	connection_01mb808rvxrmzvey6eqh157xjw		{"type":"event","seq":96,"event":"node.online","at":"2027-01-01T06:51:18.270Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":true,"lastSeenAt":"2027-01-01T06:51:18.270Z","capability":5}}}	\N
1	97	channel.created	1798786278424	\N	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":97,"event":"channel.created","at":"2027-01-01T06:51:18.424Z","payload":{"channel":{"id":"dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa","kind":"dm","name":"ben+slow","partyIds":["member_01mb808kp0stbtqpehe9qc7nkt","agent_01mb808mfsv68360av2hrafggt"],"createdAt":"2027-01-01T06:51:18.424Z","topic":"","archived":false,"readOnly":false}}}	\N
1	99	run.queued	1798786278424	run_01mb808s0rhexssrd25xj6dhx1	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":99,"event":"run.queued","at":"2027-01-01T06:51:18.424Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"run":{"id":"run_01mb808s0rhexssrd25xj6dhx1","seq":99,"agent":"slow","agentId":"agent_01mb808mfsv68360av2hrafggt","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808s0r4bp5avkqx71j5z6s","depth":1,"channelId":"dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","messageId":"msg_01mb808s0r4bp5avkqx71j5z6s","status":"queued","createdAt":"2027-01-01T06:51:18.424Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	100	run.started	1798786278448	run_01mb808s0rhexssrd25xj6dhx1	node_01mb808kds389wr6q1cjyq0nf1		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":100,"event":"run.started","at":"2027-01-01T06:51:18.448Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"run":{"id":"run_01mb808s0rhexssrd25xj6dhx1","seq":99,"agent":"slow","agentId":"agent_01mb808mfsv68360av2hrafggt","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808s0r4bp5avkqx71j5z6s","depth":1,"channelId":"dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","messageId":"msg_01mb808s0r4bp5avkqx71j5z6s","status":"running","createdAt":"2027-01-01T06:51:18.424Z","startedAt":"2027-01-01T06:51:18.448Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
1	101	exec.started	1798786278467	run_01mb808s0rhexssrd25xj6dhx1	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":101,"event":"exec.started","at":"2027-01-01T06:51:18.467Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"execId":"command","command":"sh -c 'printf finished; sleep 5; printf \\" alone\\"'"}}	\N
1	102	assistant.delta	1798786278467	run_01mb808s0rhexssrd25xj6dhx1	\N		member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	{"type":"event","seq":102,"event":"assistant.delta","at":"2027-01-01T06:51:18.467Z","runId":"run_01mb808s0rhexssrd25xj6dhx1","threadId":"thread_01mb808s0r4bp5avkqx71j5z6s","payload":{"delta":"finished","replace":false}}	\N
1	103	node.offline	1798786278540	\N	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":103,"event":"node.offline","at":"2027-01-01T06:51:18.540Z","payload":{"node":{"id":"node_01mb808kds389wr6q1cjyq0nf1","name":"vm","owner":"ada","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m","online":false,"lastSeenAt":"2027-01-01T06:51:18.540Z","capability":5}}}	\N
1	105	run.queued	1798786284187	run_01mb808ymvvmt20jc64typw1c9	node_01mb808kds389wr6q1cjyq0nf1			{"type":"event","seq":105,"event":"run.queued","at":"2027-01-01T06:51:24.187Z","runId":"run_01mb808ymvvmt20jc64typw1c9","threadId":"thread_01mb808ymv9tx461xry3xz4rry","payload":{"run":{"id":"run_01mb808ymvvmt20jc64typw1c9","seq":105,"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","requester":"ben","requesterId":"member_01mb808kp0stbtqpehe9qc7nkt","origin":"ben","originId":"member_01mb808kp0stbtqpehe9qc7nkt","chainMemberIds":["member_01mb808kp0stbtqpehe9qc7nkt"],"chainId":"msg_01mb808ymv9tx461xry3xz4rry","depth":1,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","threadId":"thread_01mb808ymv9tx461xry3xz4rry","messageId":"msg_01mb808ymv9tx461xry3xz4rry","status":"queued","reason":"node_offline","createdAt":"2027-01-01T06:51:24.187Z","text":"","truncated":false,"othersWords":true,"fromIsolatedRun":false,"isolated":false,"changePending":false,"pendingCorrections":[],"approvedLive":false,"live":false,"fresh":false,"deniedCalls":0,"stopPending":false,"refusedMemberIds":[]}}}	\N
\.
COPY public.hub_facts (name, value, expires_at) FROM stdin;
private_key	-----BEGIN PRIVATE KEY-----\nMIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg+UWUsgpERpsjQR0z\nAapIy1QLQkeV/5HY3c5SSAefSkehRANCAATek+UPZm7lnPC5zyOKmXGd9lFU5KU5\nanWXNvj4nwbQGEZBMQlp9hU97E3i2/G9tzokUT569IbOXRnf8lGu+ptF\n-----END PRIVATE KEY-----\n	\N
public_key	MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE3pPlD2Zu5Zzwuc8jiplxnfZRVOSlOWp1lzb4-J8G0BhGQTEJafYVPexN4tvxvbc6JFE-evSGzl0Z3_JRrvqbRQ	\N
certificate	-----BEGIN CERTIFICATE-----\nMIIBTjCB9KADAgECAggY9pKVizqfiTAKBggqhkjOPQQDAjAUMRIwEAYDVQQDDAlT\ncG9rZSBodWIwHhcNMjYxMjMxMDY1MTEyWhcNNDcwMTAxMDMxNTEyWjAUMRIwEAYD\nVQQDDAlTcG9rZSBodWIwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAATek+UPZm7l\nnPC5zyOKmXGd9lFU5KU5anWXNvj4nwbQGEZBMQlp9hU97E3i2/G9tzokUT569IbO\nXRnf8lGu+ptFozAwLjAsBgNVHREEJTAjgglsb2NhbGhvc3SHBH8AAAGHEAAAAAAA\nAAAAAAAAAAAAAAEwCgYIKoZIzj0EAwIDSQAwRgIhAMhg9k0bCNL+xCvDAk/8BxjZ\n7kPT28awJ2cA3p5Yq+sJAiEAkUTGXm0f0RjqQIsSngPDL84ILeEMjLPKl3wtFCPp\nkD0=\n-----END CERTIFICATE-----\n	\N
served_until	1798786287464	\N
url	https://127.0.0.1:36013	\N
\.
COPY public.idempotency (principal_id, request_key, created_at, request_digest, result) FROM stdin;
member_01mb808kdsn6ae6z04np0vvs4m	fire_01mb808qkyevvzm91y8am6jzh1	1798786277006	QC3VLcmIwg6	{"run":{"agent":"shout","agentId":"agent_01mb808m6p81xpe61cxw7bz012","approvedLive":false,"chainId":"msg_01mb808qmekezww44abmc59p78","chainMemberIds":["trigger_01mb808pprtbrkvz0yhr9rk5tf"],"changePending":false,"channelId":"channel_01mb808jwvdk2x20jvnjjp7cwn","createdAt":"2027-01-01T06:51:17.006Z","deniedCalls":0,"depth":1,"fresh":false,"fromIsolatedRun":false,"id":"run_01mb808qme0zw1k0ky9sjd117k","isolated":false,"live":false,"messageId":"msg_01mb808qmekezww44abmc59p78","nodeId":"node_01mb808kds389wr6q1cjyq0nf1","origin":"hook","originId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","othersWords":true,"pendingCorrections":[],"refusedMemberIds":[],"requester":"hook","requesterId":"trigger_01mb808pprtbrkvz0yhr9rk5tf","seq":81,"status":"queued","stopPending":false,"text":"","threadId":"thread_01mb808qmekezww44abmc59p78","trigger":{"hasWebhook":true,"id":"trigger_01mb808pprtbrkvz0yhr9rk5tf","ownerId":"member_01mb808kdsn6ae6z04np0vvs4m"},"truncated":false}}
\.
COPY public.instructions (workspace, text) FROM stdin;
1	Be brief.
\.
COPY public.invites (id, digest, workspace, role, member_id, created_by, node_id, uses_left, expires_at, credential_id, revoked) FROM stdin;
invite_01mb808k7ze2nm9ja8xx88f5nz	w4bLSNIRzPqqtYvtwmibkqedNR9MYyCZ46Jd_8Hy5yc	1	admin	\N	\N	\N	0	1799391072511	\N	0
invite_01mb808khjjjhr3eqfrfz5yrsv	rZadr4hVgWPsIuiGb6yLMztfQTuVuqaA4-iCrMdJJUk	1	member	member_01mb808kdsn6ae6z04np0vvs4m	\N	\N	0	1799391072818	\N	0
invite_01mb808kmng8rzzymnjz27rw5r	BYwyfa7vFK7ZGpD2K3SJdlcJa_ZHuIj2ni9DF3FIirg	1	member	\N	\N	\N	0	1799391072917	\N	0
invite_01mb808kqwf3522zph41ng1spy	VT1jJ0jVZpIEUX6bt8WqToHC2wA4cwWG-SzqEvXZesM	1	member	\N	\N	\N	0	1799391073020	\N	0
invite_01mb808kvj4vcqmvhvyghj3m7y	p0p7WycI6lH8AKpc1pZTInVp-FjwsPb04uv1-rHL1g8	1	viewer	\N	\N	\N	0	1799391073138	\N	0
invite_01mb808kza0nzt8jbb1nm2wg38	kRnIwL78Gler2e7w_EuiAbuOliFKhm3uQpDJcNrnOuY	2	admin	\N	\N	\N	0	1799391073258	\N	0
invite_01mb808m4mpedn7q44ar547850	4zewTfjojcfaIuUG8jWv3Cfsu9Co-VI8igMbQZOfGU8	1	viewer	\N	\N	\N	1	1799391073428	\N	0
\.
COPY public.marked_threads (thread_id) FROM stdin;
thread_01mb808ntpftbqsvd7nqb3ykb4
thread_01mb808pxb9jrz2jgyffxdx8wm
thread_01mb808qmekezww44abmc59p78
\.
COPY public.mentions (principal_id, "position") FROM stdin;
member_01mb808kx5c57hst77s039e0h9	23
agent_01mb808m6p81xpe61cxw7bz012	39
agent_01mb808m6p81xpe61cxw7bz012	45
agent_01mb808pefbz14r23bpz9tpm83	72
agent_01mb808m6p81xpe61cxw7bz012	104
\.
COPY public.message_words (rowid, words) FROM stdin;
23	'gruße' 'my' 'var' 'vi' '世' '界'
24	'mended'
25	'a' 'bin' 'bytes' 'file'
30	'mended'
33	'farewell'
36	'an' 'archive' 'in'
39	'hello' 'shout'
45	'hello' 'shout'
48	'go'
72	'fixer' 'go'
80	'broke' 'it'
86	'broke' 'it'
92	'i' 'may'
98	'go'
104	'later' 'shout'
281474976710659	'elsewhere'
\.
COPY public.messages ("position", id, channel, author, thread_id, starts_thread, thread_position, was_first, posted_as, created_at, run_id, truncated, request_key, request_digest, mentions, mentioned_ids, artifact_ids, forwarded_from, edited_at, pinned, emojis, signature, text) FROM stdin;
23	msg_01mb808ms0ph14awvzskzbfgsy	1	3	thread_01mb808ms0ph14awvzskzbfgsy	1	\N	1	ben	1798786274080	\N	0	first	gKBoT1aGglw	vi	member_01mb808kx5c57hst77s039e0h9		\N	\N	0		\N	Grüße, 世界 🙂 my_var @vi
24	msg_01mb808mskfjn3ccmxwfm4j5jt	1	3	\N	1	\N	1	ben	1798786274099	\N	0	second	lRM7sm1_K39				\N	1798786274232	1	👍	\N	mended
25	msg_01mb808mx7jsyvvswy53jwyg1v	1	3	thread_01mb808ms0ph14awvzskzbfgsy	0	\N	0	ben	1798786274215	\N	0	\N	\N			artifact_01mb808mwk2c5b9z7hkg13t061	\N	\N	0		\N	a file
30	msg_01mb808n08eb8839sb69dwspyf	2	3	\N	1	\N	1	ben	1798786274312	\N	0	\N	\N				ben	\N	0		\N	mended
33	msg_01mb808n6eace7gaz47bc7evr3	1	4	\N	1	\N	1	gone	1798786274510	\N	0	\N	\N				\N	\N	0		\N	farewell
36	msg_01mb808newsfttjjfv6h22w1ms	3	3	\N	1	\N	1	ben	1798786274780	\N	0	\N	\N				\N	\N	0		\N	in an archive
39	msg_01mb808ntpftbqsvd7nqb3ykb4	1	3	thread_01mb808ntpftbqsvd7nqb3ykb4	1	\N	1	ben	1798786275158	\N	0	\N	\N	shout	agent_01mb808m6p81xpe61cxw7bz012		\N	\N	0		\N	@shout hello
45	msg_01mb808nva10gpe759zzbwz74t	1	7	thread_01mb808ntpftbqsvd7nqb3ykb4	0	\N	0	shout	1798786275178	run_01mb808ntp9amjbmza8jmdwnmd	0	\N	\N	shout	agent_01mb808m6p81xpe61cxw7bz012		\N	\N	0		BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJyZXBseSIsImF0IjoiMjAyNy0wMS0wMVQwNjo1MToxNS4xNzNaIiwibm9uY2UiOiJHNTBOa2ttOEJVRFNOdGN4NW5CZDg0IiwidGV4dCI6ImZiWWVqWHczT3lNaUc5RjBGV0FESUp5dlBINUhPd1I1QktYMGZLanpSTVEiLCJ0aHJlYWRJZCI6InRocmVhZF8wMW1iODA4bnRwZnRicXN2ZDducWIzeWtiNCIsImZpbGVzIjpbXSwibGl2ZSI6ZmFsc2UsImF1dGhvciI6ImFnZW50XzAxbWI4MDhtNnA4MXhwZTYxY3h3N2J6MDEyIiwiY2hhaW4iOlsiIl0sImZyb21Jc29sYXRlZFJ1biI6ZmFsc2V9.MEUCIQCZgicPZC_tCIul_DcrR9stOXFOa0IL_HVOnU1c3heeygIgGVIBTvStmYYmi4G4BkMCI7hb0WrqHfLvreiYTwKcNAw	@SHOUT HELLO
48	msg_01mb808nwtchv96r1d2y55cq3g	4	3	\N	1	\N	1	ben	1798786275226	\N	0	\N	\N				\N	\N	0		\N	go
72	msg_01mb808pxb9jrz2jgyffxdx8wm	1	3	\N	1	\N	1	ben	1798786276267	\N	0	\N	\N	fixer	agent_01mb808pefbz14r23bpz9tpm83		\N	\N	0		\N	@fixer go
80	msg_01mb808qmekezww44abmc59p78	1	14	thread_01mb808qmekezww44abmc59p78	1	\N	1	hook	1798786277006	\N	0	\N	\N				\N	\N	0		\N	It broke
86	msg_01mb808qn0xhbmp275he82aj17	1	7	thread_01mb808qmekezww44abmc59p78	0	\N	0	shout	1798786277024	run_01mb808qme0zw1k0ky9sjd117k	0	\N	\N				\N	\N	0		BJXpTCKkxGpzdgpPp4P9gt5rj9L3Nu5Oj-Py3hP8qknnd_2egAJKCMftwxWVBRMXr7QLZ1AaPIbI8taIN6Af2AQ.eyJhY3QiOiJyZXBseSIsImF0IjoiMjAyNy0wMS0wMVQwNjo1MToxNy4wMjJaIiwibm9uY2UiOiJROS1WRVpLeURsUEZ3YVBBNUxKN2tzIiwidGV4dCI6Im9BWXU1dXRCdlNwM1dTdE92TldTaVpZV3ZEeEJacTlITjNrUnJDRFI4RXciLCJ0aHJlYWRJZCI6InRocmVhZF8wMW1iODA4cW1la2V6d3c0NGFibWM1OXA3OCIsImZpbGVzIjpbXSwibGl2ZSI6ZmFsc2UsImF1dGhvciI6ImFnZW50XzAxbWI4MDhtNnA4MXhwZTYxY3h3N2J6MDEyIiwiY2hhaW4iOlsidHJpZ2dlcl8wMW1iODA4cHBydGJya3Z6MHlocjlyazV0ZiJdLCJmcm9tSXNvbGF0ZWRSdW4iOmZhbHNlfQ.MEUCIQD_ojfJfQgiBj_DLnCY8io_sFa_BnlrQI-IONL6deDWfAIgO0iIiyeyaGZZK8RLePmX1wDgXnV-99aDBahZsJCoNf8	IT BROKE
92	msg_01mb808r7ymaw383g6k3nn3gq4	6	3	\N	1	\N	1	ben	1798786277630	\N	0	\N	\N				\N	\N	0		\N	may I?
98	msg_01mb808s0r4bp5avkqx71j5z6s	7	3	\N	1	\N	1	ben	1798786278424	\N	0	\N	\N				\N	\N	0		\N	go
104	msg_01mb808ymv9tx461xry3xz4rry	1	3	\N	1	\N	1	ben	1798786284187	\N	0	\N	\N	shout	agent_01mb808m6p81xpe61cxw7bz012		\N	\N	0		\N	@shout later
281474976710659	msg_01mb808nc0dea2j7bt3p8cgrcp	1	2	\N	1	\N	1	oz	1798786274688	\N	0	\N	\N				\N	\N	0		\N	elsewhere
\.
COPY public.nodes (id, workspace, owner_id, name, revoked, connection_id, last_seen_at, capability, accepted_instructions) FROM stdin;
node_01mb808kds389wr6q1cjyq0nf1	1	member_01mb808kdsn6ae6z04np0vvs4m	vm	0	\N	1798786278540	5	ITwi7XI06xERbh6I8xTHPLOgGbXIf-Ikts5WZb2exQ4
\.
COPY public.notices (member_id, subject, workspace, kind, created_at, due_at) FROM stdin;
\.
COPY public.notification_targets (member_id, node_id, url, notified_at) FROM stdin;
\.
COPY public.principals (id, workspace, kind, name, role, retired, created_at, joined_seq, read_direct_seq, read_other_seq, number) FROM stdin;
system_01mb808jwv5mrvp9c56z97vn5d	1	system	spoke	viewer	0	1798786272155	0	0	0	1
member_01mb808kdsn6ae6z04np0vvs4m	1	member	ada	admin	0	1798786272697	1	36	36	2
member_01mb808kp0stbtqpehe9qc7nkt	1	member	ben	member	0	1798786272960	5	5	5	3
member_01mb808ksst1h85p9tmwa1fw00	1	member	gone	member	1	1798786273081	6	6	6	4
member_01mb808kx5c57hst77s039e0h9	1	member	vi	viewer	0	1798786273189	7	7	7	5
system_01mb808kza5ntanna0336gwg81	2	system	spoke	viewer	0	1798786273258	0	0	0	1
member_01mb808m1qrbsnx1rdx03aaw0t	2	member	oz	admin	0	1798786273335	1	1	1	2
key_01mb808m3j45z03enhyc57ajw9	1	key	ci	member	0	1798786273394	8	8	8	6
agent_01mb808m6p81xpe61cxw7bz012	1	agent	shout	member	0	1798786273494	9	9	9	7
agent_01mb808mbw13730c970ykb1jwf	1	agent	careful	member	0	1798786273660	12	12	12	8
agent_01mb808mfsv68360av2hrafggt	1	agent	slow	member	0	1798786273785	14	14	14	9
agent_01mb808mj6t1qcjgvpgk5nccqh	1	agent	broken	member	0	1798786273862	16	16	16	10
agent_01mb808mkvq2y48xg8bpwrnq56	1	agent	mirror	member	0	1798786273915	18	18	18	11
agent_01mb808pefbz14r23bpz9tpm83	1	agent	fixer	member	0	1798786275791	65	65	65	12
trigger_01mb808phjb490qe912fpyr42e	1	key	yearly	member	0	1798786275890	67	67	67	13
trigger_01mb808pprtbrkvz0yhr9rk5tf	1	key	hook	member	0	1798786276056	69	69	69	14
\.
COPY public.questions (id, workspace, run_id, request_key, status, expires_at, multiple, text, options, answers, signature) FROM stdin;
\.
COPY public.queue_lengths (agent_id, origin_id, runs) FROM stdin;
agent_01mb808m6p81xpe61cxw7bz012	member_01mb808kp0stbtqpehe9qc7nkt	1
agent_01mb808mj6t1qcjgvpgk5nccqh	member_01mb808kp0stbtqpehe9qc7nkt	0
agent_01mb808mkvq2y48xg8bpwrnq56	member_01mb808kp0stbtqpehe9qc7nkt	0
agent_01mb808pefbz14r23bpz9tpm83	member_01mb808kp0stbtqpehe9qc7nkt	0
agent_01mb808m6p81xpe61cxw7bz012	trigger_01mb808pprtbrkvz0yhr9rk5tf	0
agent_01mb808mbw13730c970ykb1jwf	member_01mb808kp0stbtqpehe9qc7nkt	1
agent_01mb808mfsv68360av2hrafggt	member_01mb808kp0stbtqpehe9qc7nkt	1
\.
COPY public.reactions (message_id, emoji, principal_id) FROM stdin;
msg_01mb808mskfjn3ccmxwfm4j5jt	👍	member_01mb808kdsn6ae6z04np0vvs4m
\.
COPY public.read_marks (principal_id, channel_id, seq) FROM stdin;
member_01mb808kp0stbtqpehe9qc7nkt	channel_01mb808jwvdk2x20jvnjjp7cwn	15
\.
COPY public.runs (id, workspace, seq, agent_id, node_id, requester_id, origin_id, chain_member_ids, chain_id, depth, parent_run_id, retry_of, awaited_until, channel_id, audience, thread_id, message_id, status, approved_level, claim, reported, answer_bytes, error_code, error_message, input_tokens, output_tokens, cost_usd, created_at, started_at, finished_at, task_id, answer_content, answer_seq, others_words, from_isolated_run, isolated, change_pending, change_settled, change_problem, change_json, pending_corrections, approved_live, live, unverified, retry_signature, trigger_id, trigger_owner_id, trigger_has_webhook, base, fresh, unseen, last_message_start, last_message_size, stop_pending) FROM stdin;
run_01mb808ntp9amjbmza8jmdwnmd	1	40	agent_01mb808m6p81xpe61cxw7bz012	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808ntpftbqsvd7nqb3ykb4	1	\N	\N	0	channel_01mb808jwvdk2x20jvnjjp7cwn		thread_01mb808ntpftbqsvd7nqb3ykb4	msg_01mb808ntpftbqsvd7nqb3ykb4	completed	\N	claim_01mb808ntwjpx0b96vfxekkqck	3	12	\N	\N	\N	\N	\N	1798786275158	1798786275164	1798786275178	\N	\N	45	1	0	0	0	0	\N	\N		0	0	\N	\N	\N	\N	\N	\N	0	1	\N	\N	0
run_01mb808nwt98abkf98d4scmsf6	1	49	agent_01mb808mj6t1qcjgvpgk5nccqh	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808nwtchv96r1d2y55cq3g	1	\N	\N	0	dm_93teiokgu1fyt3drsk1a4avwcr32njk5	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mj6t1qcjgvpgk5nccqh member_01mb808kdsn6ae6z04np0vvs4m	thread_01mb808nwtchv96r1d2y55cq3g	msg_01mb808nwtchv96r1d2y55cq3g	failed	\N	claim_01mb808nwz6ayjrfs95jcc0r5j	2	0	provider_error	the command exited with code 1; its owner can read what it printed with `spoke run raw`	\N	\N	\N	1798786275226	1798786275231	1798786275239	\N	\N	\N	1	0	0	0	0	\N	\N		0	0	\N	\N	\N	\N	\N	\N	0	1	\N	\N	0
run_01mb808p19zd17tn6pb5f7rvaz	1	55	agent_01mb808mkvq2y48xg8bpwrnq56	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808p19r3h3q0xf7gcvckpb	1	\N	\N	0	dm_fdyst5080j5nucrnzl16d-tseqclnkrl	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mkvq2y48xg8bpwrnq56 member_01mb808kdsn6ae6z04np0vvs4m	thread_01mb808p19am0w946edb3hg3d8	msg_01mb808p19r3h3q0xf7gcvckpb	completed	\N	claim_01mb808p1drf7qkty1yg50s3x1	3	7	\N	\N	\N	\N	\N	1798786275369	1798786275374	1798786275385	\N	answer_01mb808p1rdxphmve39p1f82da	\N	1	0	0	0	0	\N	\N		0	0	\N	\N	\N	\N	\N	\N	0	1	\N	\N	0
run_01mb808pxbah5b12gf9aefnd17	1	73	agent_01mb808pefbz14r23bpz9tpm83	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808pxb9jrz2jgyffxdx8wm	1	\N	\N	0	channel_01mb808jwvdk2x20jvnjjp7cwn		thread_01mb808pxb9jrz2jgyffxdx8wm	msg_01mb808pxb9jrz2jgyffxdx8wm	completed	\N	claim_01mb808pxjjcm169rtyq0ymtv6	2	0	\N	\N	\N	\N	\N	1798786276267	1798786276274	1798786276893	\N	\N	\N	1	0	1	0	1	\N	{"artifactId":"artifact_01mb808qgayje61f0sym5ammg5","base":"21284679a5f1829351336f0d83fa749c23f729c8","files":["README"],"fileCount":1,"added":1,"removed":0,"autorun":[]}		0	0	\N	\N	\N	\N	\N	\N	0	1	\N	\N	0
run_01mb808qme0zw1k0ky9sjd117k	1	81	agent_01mb808m6p81xpe61cxw7bz012	node_01mb808kds389wr6q1cjyq0nf1	trigger_01mb808pprtbrkvz0yhr9rk5tf	trigger_01mb808pprtbrkvz0yhr9rk5tf	trigger_01mb808pprtbrkvz0yhr9rk5tf	msg_01mb808qmekezww44abmc59p78	1	\N	\N	0	channel_01mb808jwvdk2x20jvnjjp7cwn		thread_01mb808qmekezww44abmc59p78	msg_01mb808qmekezww44abmc59p78	completed	\N	claim_01mb808qmkgm7farc8dydc7cd0	3	8	\N	\N	\N	\N	\N	1798786277006	1798786277011	1798786277024	\N	\N	86	1	0	0	0	0	\N	\N		0	0	\N	\N	trigger_01mb808pprtbrkvz0yhr9rk5tf	member_01mb808kdsn6ae6z04np0vvs4m	1	\N	0	1	\N	\N	0
run_01mb808r7yyeen709v3faad3ck	1	93	agent_01mb808mbw13730c970ykb1jwf	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808r7ymaw383g6k3nn3gq4	1	\N	\N	0	dm_kx7eoequww-ksxg6mg79elexnt1fcaci	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mbw13730c970ykb1jwf member_01mb808kdsn6ae6z04np0vvs4m	thread_01mb808r7ymaw383g6k3nn3gq4	msg_01mb808r7ymaw383g6k3nn3gq4	waiting	\N	\N	0	0	\N	\N	\N	\N	\N	1798786277630	\N	\N	\N	\N	\N	1	0	0	0	0	\N	\N		0	0	\N	\N	\N	\N	\N	\N	0	0	\N	\N	0
run_01mb808s0rhexssrd25xj6dhx1	1	99	agent_01mb808mfsv68360av2hrafggt	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808s0r4bp5avkqx71j5z6s	1	\N	\N	0	dm_4bqxafwhxnd0eh3zaucwtlwsuars2uwa	member_01mb808kp0stbtqpehe9qc7nkt agent_01mb808mfsv68360av2hrafggt member_01mb808kdsn6ae6z04np0vvs4m	thread_01mb808s0r4bp5avkqx71j5z6s	msg_01mb808s0r4bp5avkqx71j5z6s	running	\N	claim_01mb808s1fscfrdejpfxzs5g7g	2	8	\N	\N	\N	\N	\N	1798786278424	1798786278448	\N	\N	answer_01mb808s23r27053y02pg9eacy	\N	1	0	0	0	0	\N	\N		0	0	\N	\N	\N	\N	\N	\N	0	0	\N	\N	0
run_01mb808ymvvmt20jc64typw1c9	1	105	agent_01mb808m6p81xpe61cxw7bz012	node_01mb808kds389wr6q1cjyq0nf1	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	msg_01mb808ymv9tx461xry3xz4rry	1	\N	\N	0	channel_01mb808jwvdk2x20jvnjjp7cwn		thread_01mb808ymv9tx461xry3xz4rry	msg_01mb808ymv9tx461xry3xz4rry	queued	\N	\N	0	0	\N	\N	\N	\N	\N	1798786284187	\N	\N	\N	\N	\N	1	0	0	0	0	\N	\N		0	0	\N	\N	\N	\N	\N	\N	0	0	\N	\N	0
\.
COPY public.schema_version (version) FROM stdin;
11
\.
COPY public.seen_messages (principal_id, channel_id, "position") FROM stdin;
\.
COPY public.skipped_seqs (workspace, after_seq, before_seq) FROM stdin;
\.
COPY public.task_steps (task_id, seq, at, event, actor, run_id, note) FROM stdin;
task_01mb808p3jbcfkqfaabhpjfqqh	62	1798786275442	created	ben	\N	\N
task_01mb808p3jbcfkqfaabhpjfqqh	63	1798786275506	claimed	ci	\N	\N
task_01mb808p3jbcfkqfaabhpjfqqh	64	1798786275603	completed	ci	\N	Done
task_01mb808p9j5rtdzjhgqectyrwc	65	1798786275634	created	ben	\N	\N
task_01mb808qzn51e88dfmw436qgz1	89	1798786277365	created	ada	\N	\N
\.
COPY public.task_waits (awaited_id, task_id) FROM stdin;
task_01mb808p9j5rtdzjhgqectyrwc	task_01mb808qzn51e88dfmw436qgz1
\.
COPY public.tasks (id, workspace, seq, status, priority, attempts, max_attempts, lease_seconds, creator_id, requester_id, parent_run_id, member_ids, assignee_id, as_run, worker_id, run_id, thread_id, lease, lease_expires_at, ready_at, created_at, error_code, error_message, branch, pull_request, ticket, title, body, erased, from_isolated_run, signature, retry_signature, labels, depends_on, waiting_for) FROM stdin;
task_01mb808p3jbcfkqfaabhpjfqqh	1	62	completed	3	1	3	300	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	\N	member_01mb808kp0stbtqpehe9qc7nkt	\N	0	key_01mb808m3j45z03enhyc57ajw9	\N	\N	\N	\N	\N	1798786275442	\N	\N	fix	\N	\N	Do it	Well	0	0	\N	\N			
task_01mb808p9j5rtdzjhgqectyrwc	1	65	queued	9	0	3	300	member_01mb808kp0stbtqpehe9qc7nkt	member_01mb808kp0stbtqpehe9qc7nkt	\N	member_01mb808kp0stbtqpehe9qc7nkt	\N	0	\N	\N	\N	\N	\N	1798786275634	1798786275634	\N	\N	\N	\N	\N	Some day	\N	0	0	\N	\N			
task_01mb808qzn51e88dfmw436qgz1	1	89	queued	3	0	3	300	member_01mb808kdsn6ae6z04np0vvs4m	member_01mb808kdsn6ae6z04np0vvs4m	\N	member_01mb808kdsn6ae6z04np0vvs4m	\N	0	\N	\N	\N	\N	\N	1798786277365	1798786277365	\N	\N	\N	\N	\N	Afterwards	\N	0	0	\N	\N	docs	task_01mb808p9j5rtdzjhgqectyrwc	task_01mb808p9j5rtdzjhgqectyrwc
\.
COPY public.thread_agents (thread_id, agent_id) FROM stdin;
thread_01mb808ntpftbqsvd7nqb3ykb4	agent_01mb808m6p81xpe61cxw7bz012
thread_01mb808nwtchv96r1d2y55cq3g	agent_01mb808mj6t1qcjgvpgk5nccqh
thread_01mb808pxb9jrz2jgyffxdx8wm	agent_01mb808pefbz14r23bpz9tpm83
thread_01mb808qmekezww44abmc59p78	agent_01mb808m6p81xpe61cxw7bz012
thread_01mb808r7ymaw383g6k3nn3gq4	agent_01mb808mbw13730c970ykb1jwf
thread_01mb808s0r4bp5avkqx71j5z6s	agent_01mb808mfsv68360av2hrafggt
thread_01mb808ymv9tx461xry3xz4rry	agent_01mb808m6p81xpe61cxw7bz012
\.
COPY public.thread_authors (thread_id, author_id, first_seq, messages, last_at) FROM stdin;
thread_01mb808ms0ph14awvzskzbfgsy	member_01mb808kp0stbtqpehe9qc7nkt	23	2	1798786274215
thread_01mb808ntpftbqsvd7nqb3ykb4	member_01mb808kp0stbtqpehe9qc7nkt	39	1	1798786275158
thread_01mb808ntpftbqsvd7nqb3ykb4	agent_01mb808m6p81xpe61cxw7bz012	45	1	1798786275178
thread_01mb808qmekezww44abmc59p78	trigger_01mb808pprtbrkvz0yhr9rk5tf	80	1	1798786277006
thread_01mb808qmekezww44abmc59p78	agent_01mb808m6p81xpe61cxw7bz012	86	1	1798786277024
\.
COPY public.thread_grants (thread_id, agent_id, member_id, level, from_isolated_run, warned) FROM stdin;
\.
COPY public.tool_calls (run_id, args, signature) FROM stdin;
run_01mb808p19zd17tn6pb5f7rvaz	{"n":1}	\N
\.
COPY public.triggers (id, workspace, owner_id, agent_id, channel_id, webhook, secret, conditions, cron, timezone, base, paused, problem, next_at, skipped, failures, text) FROM stdin;
trigger_01mb808phjb490qe912fpyr42e	1	member_01mb808kdsn6ae6z04np0vvs4m	agent_01mb808m6p81xpe61cxw7bz012	channel_01mb808jwvdk2x20jvnjjp7cwn	\N		\N	0 0 1 1 *	Asia/Tokyo	\N	1	\N	\N	0	0	Happy new year
trigger_01mb808pprtbrkvz0yhr9rk5tf	1	member_01mb808kdsn6ae6z04np0vvs4m	agent_01mb808m6p81xpe61cxw7bz012	channel_01mb808jwvdk2x20jvnjjp7cwn	github	spw_fHJHZvdWo4cpticYfBoLI-6H0SVrmkrg-99WhbrzsII	action=opened	\N	UTC	\N	0	\N	\N	0	0	It broke
\.
COPY public.unconfirmed_runs (run_id) FROM stdin;
run_01mb808p19zd17tn6pb5f7rvaz
\.
COPY public.unread_mentions (principal_id, "position", channel_id) FROM stdin;
member_01mb808kx5c57hst77s039e0h9	23	channel_01mb808jwvdk2x20jvnjjp7cwn
\.
COPY public.webhooks (id, workspace, owner_id, url, secret, created_at, sent_seq, due_at, failures, delivered_at, problem) FROM stdin;
\.
COPY public.workspaces (id, name, epoch, last_seq, pruned_seq, indexed_seq, queued_tasks) FROM stdin;
1	main	epoch_01mb808jwvgfw9d6f56byd1g2e	105	0	104	2
2	other	epoch_01mb808kzab7c2ffw6fcn8bwe1	3	0	3	0
\.
ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_pkey PRIMARY KEY (began);
ALTER TABLE ONLY public.access_changes
    ADD CONSTRAINT access_changes_pkey PRIMARY KEY (workspace, number);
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
ALTER TABLE ONLY public.claimable_labels
    ADD CONSTRAINT claimable_labels_pkey PRIMARY KEY (task_id, label);
ALTER TABLE ONLY public.cleanups
    ADD CONSTRAINT cleanups_pkey PRIMARY KEY (workspace, kind, subject);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_redemption_key UNIQUE (redemption);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (trigger_id, id);
ALTER TABLE ONLY public.denied_tools
    ADD CONSTRAINT denied_tools_pkey PRIMARY KEY (workspace, name);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (member_id, id);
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
ALTER TABLE ONLY public.marked_threads
    ADD CONSTRAINT marked_threads_pkey PRIMARY KEY (thread_id);
ALTER TABLE ONLY public.mentions
    ADD CONSTRAINT mentions_pkey PRIMARY KEY (principal_id, "position");
ALTER TABLE ONLY public.message_words
    ADD CONSTRAINT message_words_pkey PRIMARY KEY (rowid);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (member_id, subject);
ALTER TABLE ONLY public.notification_targets
    ADD CONSTRAINT notification_targets_pkey PRIMARY KEY (member_id, node_id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_run_id_request_key_key UNIQUE (run_id, request_key);
ALTER TABLE ONLY public.queue_lengths
    ADD CONSTRAINT queue_lengths_pkey PRIMARY KEY (agent_id, origin_id);
ALTER TABLE ONLY public.reactions
    ADD CONSTRAINT reactions_pkey PRIMARY KEY (message_id, emoji, principal_id);
ALTER TABLE ONLY public.read_marks
    ADD CONSTRAINT read_marks_pkey PRIMARY KEY (principal_id, channel_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_version
    ADD CONSTRAINT schema_version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.seen_messages
    ADD CONSTRAINT seen_messages_pkey PRIMARY KEY (principal_id, channel_id, "position");
ALTER TABLE ONLY public.skipped_seqs
    ADD CONSTRAINT skipped_seqs_pkey PRIMARY KEY (workspace, before_seq);
ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_pkey PRIMARY KEY (task_id, seq);
ALTER TABLE ONLY public.task_waits
    ADD CONSTRAINT task_waits_pkey PRIMARY KEY (awaited_id, task_id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY public.thread_agents
    ADD CONSTRAINT thread_agents_pkey PRIMARY KEY (thread_id, agent_id);
ALTER TABLE ONLY public.thread_authors
    ADD CONSTRAINT thread_authors_pkey PRIMARY KEY (thread_id, author_id);
ALTER TABLE ONLY public.thread_grants
    ADD CONSTRAINT thread_grants_pkey PRIMARY KEY (thread_id, agent_id, member_id, level, from_isolated_run, warned);
ALTER TABLE ONLY public.tool_calls
    ADD CONSTRAINT tool_calls_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT triggers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.unconfirmed_runs
    ADD CONSTRAINT unconfirmed_runs_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.unread_mentions
    ADD CONSTRAINT unread_mentions_pkey PRIMARY KEY ("position", principal_id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_name_key UNIQUE (name);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);
CREATE INDEX agents_by_node ON public.agents USING btree (node_id);
CREATE INDEX agents_by_workspace ON public.agents USING btree (workspace, id);
CREATE INDEX approvals_by_status ON public.approvals USING btree (workspace, status, id);
CREATE INDEX approvals_pending ON public.approvals USING btree (workspace, expires_at) WHERE (status = 'pending'::text);
CREATE INDEX artifacts_by_content ON public.artifacts USING btree (content_id);
CREATE INDEX artifacts_by_hash ON public.artifacts USING btree (workspace, sha256);
CREATE INDEX artifacts_by_run ON public.artifacts USING btree (run_id, id) WHERE (run_id IS NOT NULL);
CREATE INDEX artifacts_by_thread ON public.artifacts USING btree (thread_id, id);
CREATE INDEX artifacts_unattached ON public.artifacts USING btree (uploader_id) WHERE (expires_at IS NOT NULL);
CREATE UNIQUE INDEX channels_by_name ON public.channels USING btree (workspace, name) WHERE (kind = 'channel'::text);
CREATE UNIQUE INDEX channels_by_number ON public.channels USING btree (workspace, number);
CREATE INDEX channels_by_workspace ON public.channels USING btree (workspace, id);
CREATE INDEX claimable_labels_in_line ON public.claimable_labels USING btree (workspace, label, assignee_id, priority, seq);
CREATE INDEX deliveries_by_age ON public.deliveries USING btree (workspace, at);
CREATE UNIQUE INDEX deliveries_by_key ON public.deliveries USING btree (trigger_id, sender_key) WHERE (sender_key IS NOT NULL);
CREATE INDEX deliveries_by_subject ON public.deliveries USING btree (trigger_id, subject, id) WHERE (subject IS NOT NULL);
CREATE INDEX deliveries_without_run ON public.deliveries USING btree (trigger_id, id) WHERE (run_id IS NULL);
CREATE INDEX events_by_run ON public.events USING btree (run_id, seq) WHERE (run_id IS NOT NULL);
CREATE INDEX events_latest ON public.events USING btree (workspace, latest_of) WHERE (latest_of IS NOT NULL);
CREATE INDEX idempotency_by_age ON public.idempotency USING btree (created_at);
CREATE INDEX message_words_by_word ON public.message_words USING gin (words);
CREATE INDEX messages_by_key ON public.messages USING btree (request_key) WHERE (request_key IS NOT NULL);
CREATE INDEX messages_in_channel ON public.messages USING btree (channel, "position");
CREATE INDEX messages_in_thread ON public.messages USING btree (thread_id, "position") WHERE (thread_id IS NOT NULL);
CREATE INDEX messages_starting_threads ON public.messages USING btree (channel, COALESCE(thread_position, "position")) WHERE (starts_thread = 1);
CREATE INDEX messages_with_pin ON public.messages USING btree (channel, "position") WHERE (pinned = 1);
CREATE INDEX nodes_by_workspace ON public.nodes USING btree (workspace, id);
CREATE INDEX nodes_online ON public.nodes USING btree (last_seen_at) WHERE (connection_id IS NOT NULL);
CREATE UNIQUE INDEX principals_by_handle ON public.principals USING btree (workspace, name) WHERE (retired = 0);
CREATE UNIQUE INDEX principals_by_number ON public.principals USING btree (workspace, number);
CREATE INDEX questions_by_status ON public.questions USING btree (workspace, status, id);
CREATE INDEX questions_pending ON public.questions USING btree (workspace, expires_at) WHERE (status = 'pending'::text);
CREATE INDEX runs_being_stopped ON public.runs USING btree (node_id) WHERE (stop_pending = 1);
CREATE INDEX runs_by_agent ON public.runs USING btree (agent_id, seq);
CREATE INDEX runs_by_chain ON public.runs USING btree (chain_id);
CREATE INDEX runs_by_channel ON public.runs USING btree (channel_id, seq);
CREATE INDEX runs_by_message ON public.runs USING btree (message_id, seq);
CREATE INDEX runs_by_requester ON public.runs USING btree (requester_id, created_at);
CREATE INDEX runs_by_status ON public.runs USING btree (workspace, status, seq);
CREATE INDEX runs_by_task ON public.runs USING btree (task_id, seq) WHERE (task_id IS NOT NULL);
CREATE INDEX runs_by_thread ON public.runs USING btree (thread_id, seq);
CREATE INDEX runs_by_workspace ON public.runs USING btree (workspace, seq);
CREATE INDEX runs_owing_a_change ON public.runs USING btree (workspace, seq) WHERE (change_pending = 1);
CREATE INDEX runs_queued ON public.runs USING btree (agent_id, seq) WHERE ((finished_at IS NULL) AND (status = 'queued'::text));
CREATE INDEX runs_queued_for_tasks ON public.runs USING btree (agent_id, seq) WHERE ((finished_at IS NULL) AND (status = 'queued'::text) AND (task_id IS NOT NULL));
CREATE INDEX runs_started ON public.runs USING btree (agent_id) WHERE ((finished_at IS NULL) AND (started_at IS NOT NULL));
CREATE INDEX runs_unfinished ON public.runs USING btree (agent_id, seq) WHERE (finished_at IS NULL);
CREATE INDEX runs_unfinished_by_thread ON public.runs USING btree (thread_id, seq) WHERE (finished_at IS NULL);
CREATE INDEX runs_unfinished_by_workspace ON public.runs USING btree (workspace, seq) WHERE (finished_at IS NULL);
CREATE INDEX runs_unseen ON public.runs USING btree (requester_id, seq) WHERE (unseen = 1);
CREATE INDEX task_waits_by_task ON public.task_waits USING btree (task_id);
CREATE INDEX tasks_by_assignee ON public.tasks USING btree (assignee_id, seq);
CREATE INDEX tasks_by_status ON public.tasks USING btree (workspace, status, seq);
CREATE INDEX tasks_by_workspace ON public.tasks USING btree (workspace, seq);
CREATE INDEX tasks_in_line ON public.tasks USING btree (workspace, as_run, assignee_id, priority, seq) WHERE ((ready_at IS NOT NULL) AND (waiting_for = ''::text));
CREATE INDEX tasks_leased ON public.tasks USING btree (workspace, lease_expires_at) WHERE (lease_expires_at IS NOT NULL);
CREATE INDEX thread_grants_by_agent ON public.thread_grants USING btree (agent_id);
CREATE INDEX triggers_due ON public.triggers USING btree (workspace, next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX unread_mentions_by_member ON public.unread_mentions USING btree (principal_id, channel_id, "position");
ALTER TABLE ONLY public.access_changes
    ADD CONSTRAINT access_changes_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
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
ALTER TABLE ONLY public.cleanups
    ADD CONSTRAINT cleanups_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_from_node_id_fkey FOREIGN KEY (from_node_id) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_principal_id_fkey FOREIGN KEY (principal_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.denied_tools
    ADD CONSTRAINT denied_tools_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.principals(id);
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
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.notification_targets
    ADD CONSTRAINT notification_targets_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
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
ALTER TABLE ONLY public.seen_messages
    ADD CONSTRAINT seen_messages_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.skipped_seqs
    ADD CONSTRAINT skipped_seqs_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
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
ALTER TABLE ONLY public.thread_grants
    ADD CONSTRAINT thread_grants_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.thread_grants
    ADD CONSTRAINT thread_grants_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.tool_calls
    ADD CONSTRAINT tool_calls_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT triggers_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT triggers_id_fkey FOREIGN KEY (id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT triggers_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.unconfirmed_runs
    ADD CONSTRAINT unconfirmed_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.principals(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_workspace_fkey FOREIGN KEY (workspace) REFERENCES public.workspaces(id);
