--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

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

--
-- Name: river_job_state; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);


--
-- Name: river_job_state_in_bitmask(bit, public.river_job_state); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: agents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.agents (
    id text NOT NULL,
    workspace_id text NOT NULL,
    run_id text NOT NULL,
    status text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: assignments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.assignments (
    id text NOT NULL,
    run_id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: background_tasks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.background_tasks (
    id text NOT NULL,
    workspace_id text NOT NULL,
    origin_id text NOT NULL,
    status text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: codebases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.codebases (
    id text NOT NULL,
    workspace_id text NOT NULL,
    repo_path text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    workspace_id text NOT NULL,
    id bigint NOT NULL,
    type text NOT NULL,
    run_id text NOT NULL,
    agent_id text NOT NULL,
    created_at bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: logins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logins (
    id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    id text NOT NULL,
    run_id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: note_readers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.note_readers (
    run_id text NOT NULL,
    note_id text NOT NULL,
    agent_id text NOT NULL,
    version text NOT NULL
);


--
-- Name: notes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.notes (
    workspace_id text NOT NULL,
    run_id text NOT NULL,
    id text NOT NULL,
    type text NOT NULL,
    title text NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    content text NOT NULL,
    version text DEFAULT '0'::text NOT NULL,
    history bytea
);


--
-- Name: receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.receipts (
    id text NOT NULL,
    run_id text NOT NULL,
    task_id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: remote_logins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.remote_logins (
    workspace_id text NOT NULL,
    url text NOT NULL,
    login text NOT NULL
);


--
-- Name: requests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.requests (
    hash text NOT NULL,
    run_id text NOT NULL
);


--
-- Name: river_job; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);


--
-- Name: river_job_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: river_job_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;


--
-- Name: river_leader; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);


--
-- Name: river_migration; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);


--
-- Name: river_notification; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);


--
-- Name: river_notification_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: river_notification_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;


--
-- Name: river_queue; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);


--
-- Name: routa_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.routa_migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);


--
-- Name: routa_migrations_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.routa_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.routa_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id text NOT NULL,
    workspace_id text NOT NULL,
    repo_path text NOT NULL,
    status text NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    lease_epoch bigint DEFAULT 0 NOT NULL,
    lease_holder text DEFAULT ''::text NOT NULL,
    lease_until bigint DEFAULT 0 NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: schedules; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schedules (
    id text NOT NULL,
    workspace_id text NOT NULL,
    origin_id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: specialists; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.specialists (
    id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: tasks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tasks (
    id text NOT NULL,
    workspace_id text NOT NULL,
    run_id text NOT NULL,
    status text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id text NOT NULL,
    hash text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: workflow_runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_runs (
    id text NOT NULL,
    workspace_id text NOT NULL,
    origin_id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: workflows; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflows (
    id text NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: workspaces; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workspaces (
    id text NOT NULL,
    status text NOT NULL,
    last_event bigint DEFAULT 0 NOT NULL,
    "position" bigint NOT NULL,
    data text NOT NULL
);


--
-- Name: river_job id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);


--
-- Name: river_notification id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);


--
-- Data for Name: agents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.agents VALUES ('nzg47kyycrxr', 'h4emt7lot7ez', 'zcpww7ew2jyb', 'COMPLETED', 1799428014995663623, '{"id":"nzg47kyycrxr","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.995663623Z","updatedAt":"2027-01-08T17:06:55.284859175Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"jsurxcdhxl5e","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"jsurxcdhxl5e","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:55.122005578Z","turnsUnheard":1,"lastReply":"Writing beta","session":{"id":"5OTEKRNGCBTAQBSMDAL3EJEKEI","briefed":true,"costUsd":0.25},"site":"site-2","checkpoint":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86"}');
INSERT INTO public.agents VALUES ('gwbb6wvf45l2', 'h4emt7lot7ez', 'iedcbymk3ge5', 'COMPLETED', 1799428015530961078, '{"id":"gwbb6wvf45l2","workspaceId":"h4emt7lot7ez","runId":"iedcbymk3ge5","createdAt":"2027-01-08T17:06:55.530961075Z","updatedAt":"2027-01-08T17:06:55.742426894Z","name":"Nightly","role":"ROUTA","modelTier":"BALANCED","parentId":"","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":""},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":0,"inTurn":false,"lastReply":"Writing tidy"}');
INSERT INTO public.agents VALUES ('756vmo4mde6q', 'h4emt7lot7ez', 'iedcbymk3ge5', 'COMPLETED', 1799428015578367710, '{"id":"756vmo4mde6q","workspaceId":"h4emt7lot7ez","runId":"iedcbymk3ge5","createdAt":"2027-01-08T17:06:55.57836771Z","updatedAt":"2027-01-08T17:06:55.762772366Z","name":"tidy","role":"CRAFTER","modelTier":"BALANCED","parentId":"gwbb6wvf45l2","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"gwbb6wvf45l2","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:55.57836771Z","turnsUnheard":1,"lastReply":"Writing tidy","session":{"id":"XHSY5JUBHUJEJUSAYYE6TUQEOB","briefed":true,"costUsd":0.25},"site":"site-1","checkpoint":"f4accb0b002cbe4619fcb3996f18f5c4bd98a573"}');
INSERT INTO public.agents VALUES ('2mgbrkzurxqa', 'h4emt7lot7ez', 'zcpww7ew2jyb', 'COMPLETED', 1799428014991605427, '{"id":"2mgbrkzurxqa","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.991605427Z","updatedAt":"2027-01-08T17:06:55.318135441Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"jsurxcdhxl5e","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"jsurxcdhxl5e","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:54.997613533Z","turnsUnheard":1,"lastReply":"Writing alpha","session":{"id":"4RJCTVVGZDCXFFXO4M22OJZ5K7","briefed":true,"costUsd":0.25},"checkpoint":"cf8cbf87ecb634f3bedf3fb7e95bd845d7ba6592"}');
INSERT INTO public.agents VALUES ('o5adreetb5g4', 'h4emt7lot7ez', 'zcpww7ew2jyb', 'COMPLETED', 1799428015281960679, '{"id":"o5adreetb5g4","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:55.281960679Z","updatedAt":"2027-01-08T17:06:55.379826603Z","name":"Verifier","role":"GATE","modelTier":"SMART","parentId":"jsurxcdhxl5e","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"jsurxcdhxl5e","specialist":"gate"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:55.316748305Z","turnsUnheard":1,"session":{"id":"DRCIKVCKCLKC7L26YCLBRGA47E","briefed":true},"site":"site-1"}');
INSERT INTO public.agents VALUES ('jsurxcdhxl5e', 'h4emt7lot7ez', 'zcpww7ew2jyb', 'COMPLETED', 1799428014825969114, '{"id":"jsurxcdhxl5e","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.825969111Z","updatedAt":"2027-01-08T17:06:55.383764705Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":4,"inTurn":false,"turnBegan":"2027-01-08T17:06:55.348782906Z","turnsUnheard":4,"session":{"id":"QLKMTXDW3PKOK5IJJRTKWIUJSS","briefed":true}}');
INSERT INTO public.agents VALUES ('qtydkkjvtorc', 'h4emt7lot7ez', 'uezci27p23u7', 'COMPLETED', 1799428016053191619, '{"id":"qtydkkjvtorc","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.053191619Z","updatedAt":"2027-01-08T17:06:56.266065062Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"4joq6w2fc6zd","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"4joq6w2fc6zd","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:56.05813929Z","turnsUnheard":1,"lastReply":"Writing alpha","session":{"id":"WGPLNAF3EIDSPC4IZOEU6HRDMK","briefed":true,"costUsd":0.25},"site":"site-1","checkpoint":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66"}');
INSERT INTO public.agents VALUES ('4joq6w2fc6zd', 'h4emt7lot7ez', 'uezci27p23u7', 'COMPLETED', 1799428015948180481, '{"id":"4joq6w2fc6zd","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:55.94818048Z","updatedAt":"2027-01-08T17:06:56.395711212Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":4,"inTurn":false,"turnBegan":"2027-01-08T17:06:56.361537256Z","turnsUnheard":4,"session":{"id":"OE73HBDYZRKTDBKEY6X2PCGUUV","briefed":true}}');
INSERT INTO public.agents VALUES ('aoxvkfl4jp4h', 'h4emt7lot7ez', 'uezci27p23u7', 'COMPLETED', 1799428016283501750, '{"id":"aoxvkfl4jp4h","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.28350175Z","updatedAt":"2027-01-08T17:06:56.385592612Z","name":"Verifier","role":"GATE","modelTier":"SMART","parentId":"4joq6w2fc6zd","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"4joq6w2fc6zd","specialist":"gate"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:56.331518627Z","turnsUnheard":1,"session":{"id":"KUNJQ2QJL5BWSX2J34F67RDCXN","briefed":true},"site":"site-2"}');
INSERT INTO public.agents VALUES ('zyah2jxowtdm', 'h4emt7lot7ez', '', 'PENDING', 1799428016577842553, '{"id":"zyah2jxowtdm","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:56.577842553Z","updatedAt":"2027-01-08T17:06:56.577842553Z","name":"Reviewer","role":"GATE","modelTier":"SMART","parentId":"","status":"PENDING","metadata":{"delegationDepth":0,"specialist":"gate"},"provider":"","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":0,"inTurn":false}');
INSERT INTO public.agents VALUES ('q5orndptkvqu', 'h4emt7lot7ez', 'hxxssvf42y7b', 'ACTIVE', 1799428017005561852, '{"id":"q5orndptkvqu","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:57.005561852Z","updatedAt":"2027-01-08T17:06:57.136192575Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"kxnqwzrfz7kd","status":"ACTIVE","metadata":{"delegationDepth":1,"createdByAgentId":"kxnqwzrfz7kd","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":true,"turnBegan":"2027-01-08T17:06:57.023486834Z","session":{"id":"K5SGC5DMZBMAEY5PUCFZ3S6D3O"},"hasCheckout":true,"site":"site-1","checkpoint":"768ba69ed7d734d8c31fef6c5fafa9c3f2a79127"}');
INSERT INTO public.agents VALUES ('kxnqwzrfz7kd', 'h4emt7lot7ez', 'hxxssvf42y7b', 'ACTIVE', 1799428016897889604, '{"id":"kxnqwzrfz7kd","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:56.897889603Z","updatedAt":"2027-01-08T17:06:57.447064531Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"ACTIVE","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":2,"inTurn":false,"turnBegan":"2027-01-08T17:06:56.994290785Z","session":{"id":"E5T6RPV4VRXQ2HAEELRSQQAWB6","briefed":true}}');
INSERT INTO public.agents VALUES ('2xdedrjoogqi', 'h4emt7lot7ez', 'ot7pyakrnkok', 'ACTIVE', 1799428017200887591, '{"id":"2xdedrjoogqi","workspaceId":"h4emt7lot7ez","runId":"ot7pyakrnkok","createdAt":"2027-01-08T17:06:57.20088759Z","updatedAt":"2027-01-08T17:06:57.50843859Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"ACTIVE","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-08T17:06:57.242752242Z","turnsUnheard":1,"session":{"id":"JHNLWRN7SUGH3EJEWNSBHSTUSK","briefed":true}}');


--
-- Data for Name: assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.assignments VALUES ('frfv6jigs6gd', 'hxxssvf42y7b', 1799428017005561853, '{"id":"frfv6jigs6gd","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:57.005561852Z","updatedAt":"2027-01-08T17:06:57.023486834Z","agentId":"q5orndptkvqu","parentId":"kxnqwzrfz7kd","taskId":"hxolucxt67vz","duty":"implement","phase":"working","waitMode":"after_all","madeIn":2,"group":2,"told":false,"replies":0,"commit":"cec771de3ca600926803783b6633c2c6c979b40b"}');
INSERT INTO public.assignments VALUES ('n6un4k22mquo', 'zcpww7ew2jyb', 1799428015281960680, '{"id":"n6un4k22mquo","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:55.281960679Z","updatedAt":"2027-01-08T17:06:55.348782906Z","agentId":"o5adreetb5g4","parentId":"jsurxcdhxl5e","duty":"verify","phase":"ended","waitMode":"immediate","madeIn":3,"group":3,"told":true,"replies":0,"commit":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","landings":2,"report":{"summary":"All is verified","success":true,"verdict":"APPROVED"},"result":"judged"}');
INSERT INTO public.assignments VALUES ('ntkztzmuon6e', 'uezci27p23u7', 1799428016053191620, '{"id":"ntkztzmuon6e","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.053191619Z","updatedAt":"2027-01-08T17:06:56.229513846Z","agentId":"qtydkkjvtorc","parentId":"4joq6w2fc6zd","taskId":"fn6fenyk77bq","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"cec771de3ca600926803783b6633c2c6c979b40b","report":{"summary":"Wrote alpha","success":true},"result":"landed","files":["alpha.txt"]}');
INSERT INTO public.assignments VALUES ('flxbgc4am7qv', 'iedcbymk3ge5', 1799428015578367711, '{"id":"flxbgc4am7qv","workspaceId":"h4emt7lot7ez","runId":"iedcbymk3ge5","createdAt":"2027-01-08T17:06:55.57836771Z","updatedAt":"2027-01-08T17:06:55.722297375Z","agentId":"756vmo4mde6q","taskId":"qeadwmheonyy","duty":"implement","phase":"ended","waitMode":"","madeIn":0,"group":0,"told":true,"replies":0,"commit":"cec771de3ca600926803783b6633c2c6c979b40b","report":{"summary":"Writing tidy","success":true},"result":"landed","files":["tidy.txt"]}');
INSERT INTO public.assignments VALUES ('kryzswsgbmfc', 'zcpww7ew2jyb', 1799428014991605428, '{"id":"kryzswsgbmfc","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.991605427Z","updatedAt":"2027-01-08T17:06:55.250139166Z","agentId":"2mgbrkzurxqa","parentId":"jsurxcdhxl5e","taskId":"xd6vlvkgtfs4","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"cec771de3ca600926803783b6633c2c6c979b40b","report":{"summary":"Wrote alpha","success":true},"result":"landed","files":["alpha.txt"]}');
INSERT INTO public.assignments VALUES ('il56brhsdxny', 'zcpww7ew2jyb', 1799428014995663624, '{"id":"il56brhsdxny","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.995663623Z","updatedAt":"2027-01-08T17:06:55.250139166Z","agentId":"nzg47kyycrxr","parentId":"jsurxcdhxl5e","taskId":"vukepqudx32o","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"cf8cbf87ecb634f3bedf3fb7e95bd845d7ba6592","landings":1,"report":{"summary":"Wrote beta","success":true},"result":"landed","files":["beta.txt"]}');
INSERT INTO public.assignments VALUES ('4jgtplr63tk3', 'uezci27p23u7', 1799428016283501751, '{"id":"4jgtplr63tk3","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.28350175Z","updatedAt":"2027-01-08T17:06:56.361537256Z","agentId":"aoxvkfl4jp4h","parentId":"4joq6w2fc6zd","duty":"verify","phase":"ended","waitMode":"immediate","madeIn":3,"group":3,"told":true,"replies":0,"commit":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","landings":1,"report":{"summary":"All is verified","success":true,"verdict":"APPROVED"},"result":"judged"}');


--
-- Data for Name: background_tasks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.background_tasks VALUES ('wvcw3ftrun5h', 'h4emt7lot7ez', 's3thqgjkhp7d', 'COMPLETED', 1799428015921049086, '{"id":"wvcw3ftrun5h","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:55.921049086Z","updatedAt":"2027-01-08T17:06:56.40571683Z","title":"Leap day","prompt":"Celebrate","agentId":"","scheduleId":"s3thqgjkhp7d","autoApprove":true,"priority":"NORMAL","status":"COMPLETED","attempts":1,"maxAttempts":1}');
INSERT INTO public.background_tasks VALUES ('tj6vuvzpmiky', 'h4emt7lot7ez', '', 'PENDING', 1799428017351211264, '{"id":"tj6vuvzpmiky","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:57.351211264Z","updatedAt":"2027-01-08T17:06:57.351211264Z","title":"Build it later","prompt":"Build it later","agentId":"","autoApprove":true,"priority":"LOW","status":"PENDING","attempts":0,"maxAttempts":1}');


--
-- Data for Name: codebases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.codebases VALUES ('egizomphjhtf', 'h4emt7lot7ez', '/sample-machine/repo', 1799428014825969112, '{"id":"egizomphjhtf","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:54.825969111Z","updatedAt":"2027-01-08T17:06:54.825969111Z","repoPath":"/sample-machine/repo","branch":"","label":"repo","isDefault":true,"sourceType":"local","sourceUrl":""}');
INSERT INTO public.codebases VALUES ('sfw2ir6cysg3', '5k4lwijlh5hh', 'http://127.0.0.1:34895/remote.git', 1799428016821394049, '{"id":"sfw2ir6cysg3","workspaceId":"5k4lwijlh5hh","createdAt":"2027-01-08T17:06:56.821394049Z","updatedAt":"2027-01-08T17:06:56.821394049Z","repoPath":"","branch":"","label":"remote","isDefault":true,"sourceType":"git","sourceUrl":"http://127.0.0.1:34895/remote.git"}');


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events VALUES ('h4emt7lot7ez', 1, 'RUN_STATUS_CHANGED', 'zcpww7ew2jyb', '', 1799428014825969111, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 2, 'AGENT_CREATED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428014825969111, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 3, 'AGENT_STARTED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428014921391120, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 4, 'AGENT_PROMPTED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428014928327925, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent jsurxcdhxl5e, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nBuild the sample\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 5, 'TASK_CREATED', 'zcpww7ew2jyb', '', 1799428014934634229, '{"taskId":"xd6vlvkgtfs4","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 6, 'TASK_CREATED', 'zcpww7ew2jyb', '', 1799428014934634229, '{"taskId":"vukepqudx32o","title":"beta"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 7, 'NOTE_UPDATED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428014934634229, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 8, 'PLAN_APPROVED', 'zcpww7ew2jyb', '', 1799428014955503812, '{"revision":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 9, 'RUN_STATUS_CHANGED', 'zcpww7ew2jyb', '', 1799428014955503812, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 10, 'AGENT_PROMPTED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428014975477388, '{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- xd6vlvkgtfs4: alpha (PENDING)\n- vukepqudx32o: beta (PENDING, after xd6vlvkgtfs4)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 11, 'AGENT_CREATED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428014991605427, '{"name":"Implementor","parentId":"jsurxcdhxl5e","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 12, 'TASK_ASSIGNED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428014991605427, '{"agentId":"2mgbrkzurxqa","role":"CRAFTER","taskId":"xd6vlvkgtfs4"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 13, 'AGENT_CREATED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428014995663623, '{"name":"Implementor","parentId":"jsurxcdhxl5e","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 14, 'TASK_ASSIGNED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428014995663623, '{"agentId":"nzg47kyycrxr","role":"CRAFTER","taskId":"vukepqudx32o"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 15, 'TASK_STATUS_CHANGED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428014997613533, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"xd6vlvkgtfs4","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 16, 'AGENT_STARTED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015009708021, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 17, 'AGENT_PROMPTED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015017356557, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent 2mgbrkzurxqa, with the role CRAFTER, in a Routa run. Your parent is agent jsurxcdhxl5e. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId xd6vlvkgtfs4, note `task-xd6vlvkgtfs4`)\n\n# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./alpha.txt''`\n\nIt is a part of this goal of the user''s:\n```\nBuild the sample\n```\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 18, 'AGENT_OUTPUT', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015024374633, '{"text":"Writing alpha","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 19, 'REPORT_SUBMITTED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015026464175, '{"success":true,"summary":"Wrote alpha","taskId":"xd6vlvkgtfs4"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 20, 'CHECK_FINISHED', 'zcpww7ew2jyb', '', 1799428015115654810, '{"command":"test -f ''./alpha.txt''","duration":11,"exitCode":0,"receiptId":"uxvbf7eyzf7k","stage":"task","taskId":"xd6vlvkgtfs4"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 21, 'TASK_LANDED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015115654810, '{"commit":"cf8cbf87ecb634f3bedf3fb7e95bd845d7ba6592","files":1,"result":"landed","taskId":"xd6vlvkgtfs4","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 22, 'TASK_STATUS_CHANGED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015115654810, '{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"xd6vlvkgtfs4","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 23, 'AGENT_COMPLETED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015115654810, '{"name":"Implementor"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 24, 'TASK_STATUS_CHANGED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015122005578, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"vukepqudx32o","title":"beta"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 25, 'AGENT_STARTED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015136792886, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 26, 'REPORT_SUBMITTED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015152099277, '{"success":true,"summary":"Wrote beta","taskId":"vukepqudx32o"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 27, 'AGENT_PROMPTED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015163675946, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent nzg47kyycrxr, with the role CRAFTER, in a Routa run. Your parent is agent jsurxcdhxl5e. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId vukepqudx32o, note `task-vukepqudx32o`)\n\n# beta\nWrite its file.\n## Depends on\n- alpha\n## Verification\n```sh\ntest -f ''./beta.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./beta.txt''`\n\nIt is a part of this goal of the user''s:\n```\nBuild the sample\n```\n\nThese have landed, and are in your checkout:\n- alpha: Wrote alpha\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 28, 'AGENT_OUTPUT', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015169973554, '{"text":"Writing beta","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 29, 'CHECK_FINISHED', 'zcpww7ew2jyb', '', 1799428015246117599, '{"command":"test -f ''./beta.txt''","duration":5,"exitCode":0,"receiptId":"hwx5j3brvhtd","stage":"task","taskId":"vukepqudx32o"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 30, 'TASK_LANDED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015246117599, '{"commit":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","files":1,"result":"landed","taskId":"vukepqudx32o","title":"beta"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 31, 'TASK_STATUS_CHANGED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015246117599, '{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"vukepqudx32o","title":"beta"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 32, 'AGENT_COMPLETED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015246117599, '{"name":"Implementor"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 33, 'AGENT_PROMPTED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428015276663184, '{"text":"# Reports\n\n## CRAFTER 2mgbrkzurxqa on \"alpha\" (taskId xd6vlvkgtfs4, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote alpha\n```\n\nFiles changed: alpha.txt\n\nReceipts:\n- `test -f ''./alpha.txt''` passed (exit 0, 11ms) on cf8cbf87ec\n\n## CRAFTER nzg47kyycrxr on \"beta\" (taskId vukepqudx32o, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote beta\n```\n\nFiles changed: beta.txt\n\nReceipts:\n- `test -f ''./beta.txt''` passed (exit 0, 5ms) on d1e9fa5ce1\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":3}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 34, 'AGENT_CREATED', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015281960679, '{"name":"Verifier","parentId":"jsurxcdhxl5e","role":"GATE"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 35, 'TASK_ASSIGNED', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015281960679, '{"agentId":"o5adreetb5g4","role":"GATE","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 39, 'AGENT_PROMPTED', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015333917732, '{"text":"# Verifier\n\nYou judge whether finished work meets its acceptance criteria. The current folder is a throwaway checkout\nof that work: run anything in it, but no edit of yours is kept.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the goal, the criteria, the diff and the receipts below. Receipts are commands that Routa ran\n   itself, so you need not repeat them. An implementor''s summary is a claim, not evidence.\n3. For each criterion, find evidence: read the code, run it, try the edge cases. Carry out the manual\n   steps where you can. Then mark it:\n   - **VERIFIED**: you saw it hold. Name the file, test or command.\n   - **DEVIATION**: it is built, but behaves differently. Say how, and give the smallest fix.\n   - **MISSING**: it is absent, or you found no evidence.\n4. Look hard at each existing test that was edited or deleted: a check that passes because it was\n   weakened proves nothing. A failure that was already on the base is not this work''s fault, unless the\n   goal was to fix it.\n5. Call `report_to_parent`, then **end your turn**. Give:\n   - `verdict`: `APPROVED` only if every criterion is VERIFIED and the work serves the user''s goal;\n     `NOT_APPROVED` if any is not; `BLOCKED` if you could not judge. `success` is true only for APPROVED.\n   - `confidence`: high, medium or low.\n   - `criteria`: one `{criterion, status, evidence}` for each, quoting the criterion as it is written.\n   - `summary`: what you read and ran, what must be fixed, then risks and follow-ups.\n\nThere is no approval in part. Do not fix code, and do not reject for taste: what the criteria do not ask\nfor is a follow-up. Write notes with Routa''s note tools, never as files. A verdict that is only in your\nreply does not count.\n\nYou are agent o5adreetb5g4, with the role GATE, in a Routa run. Your parent is agent jsurxcdhxl5e. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Verify the whole run, at commit d1e9fa5ce1\n\nThe user''s goal:\n```\nBuild the sample\n```\n\n## Criteria to judge\n- Every file is there\n\n## Tasks\n- Its agent claims: Wrote alpha\n- Its agent claims: Wrote beta\n\n## Receipts\n- `test -f ''./alpha.txt''` passed (exit 0, 6ms) on d1e9fa5ce1\n- `test -f ''./beta.txt''` passed (exit 0, 5ms) on d1e9fa5ce1\n\n## Diff\n\nFiles: alpha.txt, beta.txt\n\nAll of it: `git diff cec771de3c d1e9fa5ce1`\n\n```\ndiff --git a/alpha.txt b/alpha.txt\nnew file mode 100644\nindex 0000000..19f86f4\n--- /dev/null\n+++ b/alpha.txt\n@@ -0,0 +1 @@\n+done\ndiff --git a/beta.txt b/beta.txt\nnew file mode 100644\nindex 0000000..19f86f4\n--- /dev/null\n+++ b/beta.txt\n@@ -0,0 +1 @@\n+done\n```\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 47, 'AGENT_PROMPTED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428015351049258, '{"text":"# Reports\n\n## GATE o5adreetb5g4 on the whole run: APPROVED\n\nIts report:\n```\nAll is verified\n```\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":4}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 48, 'RUN_STATUS_CHANGED', 'zcpww7ew2jyb', '', 1799428015363492750, '{"reason":"","status":"COMPLETED"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 49, 'AGENT_COMPLETED', 'zcpww7ew2jyb', 'jsurxcdhxl5e', 1799428015363492750, '{"name":"Coordinator"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 36, 'CHECK_FINISHED', 'zcpww7ew2jyb', '', 1799428015314491951, '{"command":"test -f ''./alpha.txt''","duration":6,"exitCode":0,"receiptId":"cloijv72sxii","stage":"final","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 37, 'CHECK_FINISHED', 'zcpww7ew2jyb', '', 1799428015314491951, '{"command":"test -f ''./beta.txt''","duration":5,"exitCode":0,"receiptId":"gnlkctq7jqrl","stage":"final","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 38, 'AGENT_STARTED', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015326118814, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 40, 'REPORT_SUBMITTED', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015336734985, '{"success":true,"summary":"All is verified","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 41, 'VERDICT_GIVEN', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015345767071, '{"summary":"All is verified","taskId":"","verdict":"APPROVED"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 42, 'TASK_STATUS_CHANGED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015345767071, '{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"xd6vlvkgtfs4","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 43, 'TASK_COMPLETED', 'zcpww7ew2jyb', '2mgbrkzurxqa', 1799428015345767071, '{"taskId":"xd6vlvkgtfs4","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 44, 'TASK_STATUS_CHANGED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015345767071, '{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"vukepqudx32o","title":"beta"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 45, 'TASK_COMPLETED', 'zcpww7ew2jyb', 'nzg47kyycrxr', 1799428015345767071, '{"taskId":"vukepqudx32o","title":"beta"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 46, 'AGENT_COMPLETED', 'zcpww7ew2jyb', 'o5adreetb5g4', 1799428015345767071, '{"name":"Verifier"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 50, 'RUN_STATUS_CHANGED', 'iedcbymk3ge5', '', 1799428015530961075, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 51, 'AGENT_CREATED', 'iedcbymk3ge5', 'gwbb6wvf45l2', 1799428015530961075, '{"name":"Nightly","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 52, 'TASK_CREATED', 'iedcbymk3ge5', '', 1799428015530961075, '{"taskId":"qeadwmheonyy","title":"tidy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 53, 'RUN_STATUS_CHANGED', 'iedcbymk3ge5', '', 1799428015530961075, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 54, 'AGENT_CREATED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015578367710, '{"name":"tidy","parentId":"gwbb6wvf45l2","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 55, 'TASK_ASSIGNED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015578367710, '{"agentId":"756vmo4mde6q","role":"CRAFTER","taskId":"qeadwmheonyy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 56, 'TASK_STATUS_CHANGED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015578367710, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"qeadwmheonyy","title":"tidy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 57, 'AGENT_STARTED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015619835759, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 58, 'AGENT_PROMPTED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015629484880, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent 756vmo4mde6q, with the role CRAFTER, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# How this run works\n\nYou do one step of a workflow that the user has approved. Whatever your role says, there is no spec to read or write, nothing to delegate, and nobody to ask. What you leave in your checkout is committed when your turn ends, and later steps see it. Your last message is the step''s output, and all that later steps are told: make it complete. No report is needed, but if you cannot do the step, or do not approve what it asks you to judge, first call report_to_parent with success false.\n\n# Your step: tidy\n\nTidy the docs\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 59, 'REPORT_SUBMITTED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015634784500, '{"success":true,"summary":"Wrote tidy","taskId":"qeadwmheonyy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 60, 'AGENT_OUTPUT', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015636614706, '{"text":"Writing tidy","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 61, 'TASK_LANDED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015722297375, '{"commit":"f4accb0b002cbe4619fcb3996f18f5c4bd98a573","files":1,"result":"landed","taskId":"qeadwmheonyy","title":"tidy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 62, 'TASK_STATUS_CHANGED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015722297375, '{"from":"IN_PROGRESS","reason":"","status":"COMPLETED","taskId":"qeadwmheonyy","title":"tidy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 63, 'TASK_COMPLETED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015722297375, '{"taskId":"qeadwmheonyy","title":"tidy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 64, 'AGENT_COMPLETED', 'iedcbymk3ge5', '756vmo4mde6q', 1799428015722297375, '{"name":"tidy"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 65, 'RUN_STATUS_CHANGED', 'iedcbymk3ge5', '', 1799428015742426894, '{"reason":"","status":"COMPLETED"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 66, 'AGENT_COMPLETED', 'iedcbymk3ge5', 'gwbb6wvf45l2', 1799428015742426894, '{"name":"Nightly"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 67, 'RUN_STATUS_CHANGED', 'uezci27p23u7', '', 1799428015948180480, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 68, 'AGENT_CREATED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428015948180480, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 69, 'NOTICE', 'uezci27p23u7', '', 1799428015948180480, '{"text":"Only a server or worker on the machine that has /sample-machine/repo can host this run, since it has no remote. Nothing is pushed."}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 70, 'AGENT_STARTED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016025919772, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 71, 'AGENT_PROMPTED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016030628936, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent 4joq6w2fc6zd, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nCelebrate\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 72, 'TASK_CREATED', 'uezci27p23u7', '', 1799428016033294716, '{"taskId":"fn6fenyk77bq","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 73, 'NOTE_UPDATED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016033294716, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 74, 'PLAN_APPROVED', 'uezci27p23u7', '', 1799428016046916924, '{"revision":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 75, 'RUN_STATUS_CHANGED', 'uezci27p23u7', '', 1799428016046916924, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 76, 'AGENT_PROMPTED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016049612750, '{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- fn6fenyk77bq: alpha (PENDING)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 77, 'AGENT_CREATED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016053191619, '{"name":"Implementor","parentId":"4joq6w2fc6zd","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 78, 'TASK_ASSIGNED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016053191619, '{"agentId":"qtydkkjvtorc","role":"CRAFTER","taskId":"fn6fenyk77bq"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 81, 'AGENT_PROMPTED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016105644710, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent qtydkkjvtorc, with the role CRAFTER, in a Routa run. Your parent is agent 4joq6w2fc6zd. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId fn6fenyk77bq, note `task-fn6fenyk77bq`)\n\n# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./alpha.txt''`\n\nIt is a part of this goal of the user''s:\n```\nCelebrate\n```\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 82, 'REPORT_SUBMITTED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016111917391, '{"success":true,"summary":"Wrote alpha","taskId":"fn6fenyk77bq"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 88, 'AGENT_PROMPTED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016278468429, '{"text":"# Reports\n\n## CRAFTER qtydkkjvtorc on \"alpha\" (taskId fn6fenyk77bq, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote alpha\n```\n\nFiles changed: alpha.txt\n\nReceipts:\n- `test -f ''./alpha.txt''` passed (exit 0, 6ms) on 9e2769dfbd\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":3}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 89, 'AGENT_CREATED', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016283501750, '{"name":"Verifier","parentId":"4joq6w2fc6zd","role":"GATE"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 90, 'TASK_ASSIGNED', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016283501750, '{"agentId":"aoxvkfl4jp4h","role":"GATE","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 100, 'RUN_STATUS_CHANGED', 'uezci27p23u7', '', 1799428016384040978, '{"reason":"","status":"COMPLETED"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 101, 'AGENT_COMPLETED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016384040978, '{"name":"Coordinator"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 79, 'TASK_STATUS_CHANGED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016058139290, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"fn6fenyk77bq","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 80, 'AGENT_STARTED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016100882055, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 83, 'AGENT_OUTPUT', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016118082340, '{"text":"Writing alpha","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 84, 'CHECK_FINISHED', 'uezci27p23u7', '', 1799428016225541200, '{"command":"test -f ''./alpha.txt''","duration":6,"exitCode":0,"receiptId":"jt3wi25cw46t","stage":"task","taskId":"fn6fenyk77bq"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 85, 'TASK_LANDED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016225541200, '{"commit":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","files":1,"result":"landed","taskId":"fn6fenyk77bq","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 86, 'TASK_STATUS_CHANGED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016225541200, '{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"fn6fenyk77bq","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 87, 'AGENT_COMPLETED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016225541200, '{"name":"Implementor"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 91, 'CHECK_FINISHED', 'uezci27p23u7', '', 1799428016324023197, '{"command":"test -f ''./alpha.txt''","duration":12,"exitCode":0,"receiptId":"3mbutbar7bgg","stage":"final","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 92, 'AGENT_STARTED', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016340847289, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 93, 'AGENT_PROMPTED', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016351070474, '{"text":"# Verifier\n\nYou judge whether finished work meets its acceptance criteria. The current folder is a throwaway checkout\nof that work: run anything in it, but no edit of yours is kept.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the goal, the criteria, the diff and the receipts below. Receipts are commands that Routa ran\n   itself, so you need not repeat them. An implementor''s summary is a claim, not evidence.\n3. For each criterion, find evidence: read the code, run it, try the edge cases. Carry out the manual\n   steps where you can. Then mark it:\n   - **VERIFIED**: you saw it hold. Name the file, test or command.\n   - **DEVIATION**: it is built, but behaves differently. Say how, and give the smallest fix.\n   - **MISSING**: it is absent, or you found no evidence.\n4. Look hard at each existing test that was edited or deleted: a check that passes because it was\n   weakened proves nothing. A failure that was already on the base is not this work''s fault, unless the\n   goal was to fix it.\n5. Call `report_to_parent`, then **end your turn**. Give:\n   - `verdict`: `APPROVED` only if every criterion is VERIFIED and the work serves the user''s goal;\n     `NOT_APPROVED` if any is not; `BLOCKED` if you could not judge. `success` is true only for APPROVED.\n   - `confidence`: high, medium or low.\n   - `criteria`: one `{criterion, status, evidence}` for each, quoting the criterion as it is written.\n   - `summary`: what you read and ran, what must be fixed, then risks and follow-ups.\n\nThere is no approval in part. Do not fix code, and do not reject for taste: what the criteria do not ask\nfor is a follow-up. Write notes with Routa''s note tools, never as files. A verdict that is only in your\nreply does not count.\n\nYou are agent aoxvkfl4jp4h, with the role GATE, in a Routa run. Your parent is agent 4joq6w2fc6zd. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Verify the whole run, at commit 9e2769dfbd\n\nThe user''s goal:\n```\nCelebrate\n```\n\n## Criteria to judge\n- Every file is there\n\n## Tasks\n- Its agent claims: Wrote alpha\n\n## Receipts\n- `test -f ''./alpha.txt''` passed (exit 0, 12ms) on 9e2769dfbd\n\n## Diff\n\nFiles: alpha.txt\n\nAll of it: `git diff cec771de3c 9e2769dfbd`\n\n```\ndiff --git a/alpha.txt b/alpha.txt\nnew file mode 100644\nindex 0000000..19f86f4\n--- /dev/null\n+++ b/alpha.txt\n@@ -0,0 +1 @@\n+done\n```\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 94, 'REPORT_SUBMITTED', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016356042871, '{"success":true,"summary":"All is verified","taskId":""}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 95, 'VERDICT_GIVEN', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016358889640, '{"summary":"All is verified","taskId":"","verdict":"APPROVED"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 96, 'TASK_STATUS_CHANGED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016358889640, '{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"fn6fenyk77bq","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 97, 'TASK_COMPLETED', 'uezci27p23u7', 'qtydkkjvtorc', 1799428016358889640, '{"taskId":"fn6fenyk77bq","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 98, 'AGENT_COMPLETED', 'uezci27p23u7', 'aoxvkfl4jp4h', 1799428016358889640, '{"name":"Verifier"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 99, 'AGENT_PROMPTED', 'uezci27p23u7', '4joq6w2fc6zd', 1799428016368429657, '{"text":"# Reports\n\n## GATE aoxvkfl4jp4h on the whole run: APPROVED\n\nIts report:\n```\nAll is verified\n```\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":4}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 102, 'TASK_CREATED', '', '', 1799428016512130384, '{"taskId":"z7jve5kp3giv","title":"First"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 103, 'TASK_CREATED', '', '', 1799428016545368258, '{"taskId":"iwnouir4jouf","title":"Second"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 104, 'AGENT_CREATED', '', 'zyah2jxowtdm', 1799428016577842553, '{"name":"Reviewer","parentId":"","role":"GATE"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 105, 'NOTE_UPDATED', '', '', 1799428016612007092, '{"noteId":"style","title":"House style","type":"general"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 106, 'NOTE_UPDATED', '', '', 1799428016642587963, '{"noteId":"style","title":"House style","type":"general"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 107, 'RUN_STATUS_CHANGED', 'hxxssvf42y7b', '', 1799428016897889603, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 108, 'AGENT_CREATED', 'hxxssvf42y7b', 'kxnqwzrfz7kd', 1799428016897889603, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 109, 'AGENT_STARTED', 'hxxssvf42y7b', 'kxnqwzrfz7kd', 1799428016974558190, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 110, 'AGENT_PROMPTED', 'hxxssvf42y7b', 'kxnqwzrfz7kd', 1799428016981409744, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent kxnqwzrfz7kd, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nBuild the sample\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 111, 'TASK_CREATED', 'hxxssvf42y7b', '', 1799428016984503125, '{"taskId":"hxolucxt67vz","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 112, 'NOTE_UPDATED', 'hxxssvf42y7b', 'kxnqwzrfz7kd', 1799428016984503125, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 113, 'PLAN_APPROVED', 'hxxssvf42y7b', '', 1799428016994290785, '{"revision":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 114, 'RUN_STATUS_CHANGED', 'hxxssvf42y7b', '', 1799428016994290785, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 115, 'AGENT_PROMPTED', 'hxxssvf42y7b', 'kxnqwzrfz7kd', 1799428016999522458, '{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- hxolucxt67vz: alpha (PENDING)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 116, 'AGENT_CREATED', 'hxxssvf42y7b', 'q5orndptkvqu', 1799428017005561852, '{"name":"Implementor","parentId":"kxnqwzrfz7kd","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 117, 'TASK_ASSIGNED', 'hxxssvf42y7b', 'q5orndptkvqu', 1799428017005561852, '{"agentId":"q5orndptkvqu","role":"CRAFTER","taskId":"hxolucxt67vz"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 118, 'TASK_STATUS_CHANGED', 'hxxssvf42y7b', 'q5orndptkvqu', 1799428017023486834, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"hxolucxt67vz","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 119, 'AGENT_STARTED', 'hxxssvf42y7b', 'q5orndptkvqu', 1799428017039845424, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 120, 'AGENT_PROMPTED', 'hxxssvf42y7b', 'q5orndptkvqu', 1799428017046580851, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent q5orndptkvqu, with the role CRAFTER, in a Routa run. Your parent is agent kxnqwzrfz7kd. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId hxolucxt67vz, note `task-hxolucxt67vz`)\n\n# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./alpha.txt''`\n\nIt is a part of this goal of the user''s:\n```\nBuild the sample\n```\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 121, 'MESSAGE_SENT', 'hxxssvf42y7b', '', 1799428017084388759, '{"message":"Mind the last line","toAgentId":"q5orndptkvqu"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 122, 'RUN_STATUS_CHANGED', 'hxxssvf42y7b', '', 1799428017106353523, '{"reason":"Interrupted.","status":"PAUSED"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 123, 'RUN_STATUS_CHANGED', 'ot7pyakrnkok', '', 1799428017200887590, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 124, 'AGENT_CREATED', 'ot7pyakrnkok', '2xdedrjoogqi', 1799428017200887590, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 125, 'AGENT_STARTED', 'ot7pyakrnkok', '2xdedrjoogqi', 1799428017276378754, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 126, 'AGENT_PROMPTED', 'ot7pyakrnkok', '2xdedrjoogqi', 1799428017284638344, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent 2xdedrjoogqi, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nPlan the sample\n","turn":1}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 127, 'TASK_CREATED', 'ot7pyakrnkok', '', 1799428017289182159, '{"taskId":"pjvw32arjv5j","title":"alpha"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 128, 'NOTE_UPDATED', 'ot7pyakrnkok', '2xdedrjoogqi', 1799428017289182159, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('h4emt7lot7ez', 129, 'RUN_STATUS_CHANGED', 'ot7pyakrnkok', '', 1799428017298449445, '{"reason":"The plan awaits your approval.","status":"AWAITING_APPROVAL"}');


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.logins VALUES ('f4d1aff44dc698afd1e391e523264d9b25400572f495f37f2c50fc7845370215', 1799428017404354246, '{"id":"f4d1aff44dc698afd1e391e523264d9b25400572f495f37f2c50fc7845370215","createdAt":"2027-01-08T17:06:57.404354246Z","updatedAt":"2027-01-08T17:06:57.404354246Z","session":false,"expires":"2027-01-08T17:16:57.404354246Z"}');


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.messages VALUES ('6m6judktxdwb', 'hxxssvf42y7b', 1799428017023486834, '{"id":"6m6judktxdwb","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:57.023486834Z","updatedAt":"2027-01-08T17:06:57.023486834Z","agentId":"q5orndptkvqu","kind":"assignment","delivering":true}');
INSERT INTO public.messages VALUES ('gcpermyqcqtq', 'hxxssvf42y7b', 1799428017084388759, '{"id":"gcpermyqcqtq","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:57.084388759Z","updatedAt":"2027-01-08T17:06:57.084388759Z","agentId":"q5orndptkvqu","kind":"user","text":"Mind the last line"}');
INSERT INTO public.messages VALUES ('zekqbnplosxq', 'hxxssvf42y7b', 1799428017106353523, '{"id":"zekqbnplosxq","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:57.106353523Z","updatedAt":"2027-01-08T17:06:57.106353523Z","agentId":"q5orndptkvqu","kind":"interrupted","text":"Routa was stopped.","delivering":true}');


--
-- Data for Name: note_readers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.note_readers VALUES ('zcpww7ew2jyb', 'spec', 'jsurxcdhxl5e', '38wzctvaensmm');
INSERT INTO public.note_readers VALUES ('zcpww7ew2jyb', 'task-xd6vlvkgtfs4', '', 'uc4ivyf0esq3');
INSERT INTO public.note_readers VALUES ('zcpww7ew2jyb', 'task-vukepqudx32o', '', '3uys5ouneli25');
INSERT INTO public.note_readers VALUES ('iedcbymk3ge5', 'task-qeadwmheonyy', '', '3mzsru4d4ty1l');
INSERT INTO public.note_readers VALUES ('uezci27p23u7', 'spec', '4joq6w2fc6zd', '3pbd5fgizninc');
INSERT INTO public.note_readers VALUES ('uezci27p23u7', 'task-fn6fenyk77bq', '', 'uc4ivyf0esq3');
INSERT INTO public.note_readers VALUES ('hxxssvf42y7b', 'spec', 'kxnqwzrfz7kd', '3pbd5fgizninc');
INSERT INTO public.note_readers VALUES ('hxxssvf42y7b', 'task-hxolucxt67vz', '', 'uc4ivyf0esq3');
INSERT INTO public.note_readers VALUES ('ot7pyakrnkok', 'spec', '2xdedrjoogqi', '3pbd5fgizninc');
INSERT INTO public.note_readers VALUES ('ot7pyakrnkok', 'task-pjvw32arjv5j', '', 'uc4ivyf0esq3');


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'zcpww7ew2jyb', 'spec', 'spec', 'Spec', 1799428014825969116, 1799428014934634229, '# Sample

## Goal
Build the sample.

## Tasks

@@@task
# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```
@@@

@@@task
# beta
Write its file.
## Depends on
- alpha
## Verification
```sh
test -f ''./beta.txt''
```
@@@

## Acceptance Criteria
- [ ] Every file is there

', '38wzctvaensmm', '\x387f03010107686973746f727901ff800001030105456469747301ff84000106426c6f636b7301ff8a0001074c656e6774687301ff880000001aff830201010b5b5d637264742e6564697401ff840001ff8200002eff81030101046564697401ff82000103010249440106000105436c6f636b010400010657656967687401040000001bff890201010c5b5d637264742e626c6f636b01ff8a0001ff8600002fff8503010105626c6f636b01ff86000103010454657874010c000104426f726e01040001044469656401ff8800000013ff87020101055b5d696e7401ff8800010400002aff80010201f8ef46db3751d8e9990001f8d58faa207cca56ae010201ff800001010202000101fe023e00');
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'zcpww7ew2jyb', 'task-xd6vlvkgtfs4', 'task', 'alpha', 1799428014934634233, 1799428014934634229, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'zcpww7ew2jyb', 'task-vukepqudx32o', 'task', 'beta', 1799428014934634234, 1799428014934634229, '# beta
Write its file.
## Depends on
- alpha
## Verification
```sh
test -f ''./beta.txt''
```', '3uys5ouneli25', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'iedcbymk3ge5', 'spec', 'spec', 'Spec', 1799428015530961079, 1799428015530961075, '', '3mzsru4d4ty1l', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'iedcbymk3ge5', 'task-qeadwmheonyy', 'task', 'tidy', 1799428015530961080, 1799428015530961075, '', '3mzsru4d4ty1l', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'uezci27p23u7', 'spec', 'spec', 'Spec', 1799428015948180483, 1799428016033294716, '# Sample

## Goal
Build the sample.

## Tasks

@@@task
# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```
@@@

## Acceptance Criteria
- [ ] Every file is there

', '3pbd5fgizninc', '\x387f03010107686973746f727901ff800001030105456469747301ff84000106426c6f636b7301ff8a0001074c656e6774687301ff880000001aff830201010b5b5d637264742e6564697401ff840001ff8200002eff81030101046564697401ff82000103010249440106000105436c6f636b010400010657656967687401040000001bff890201010c5b5d637264742e626c6f636b01ff8a0001ff8600002fff8503010105626c6f636b01ff86000103010454657874010c000104426f726e01040001044469656401ff8800000013ff87020101055b5d696e7401ff8800010400002aff80010201f8ef46db3751d8e9990001f8f38451c3f9710928010201ff800001010202000101fe016c00');
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'uezci27p23u7', 'task-fn6fenyk77bq', 'task', 'alpha', 1799428016033294719, 1799428016033294716, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', '', 'task-z7jve5kp3giv', 'task', 'First', 1799428016512130385, 1799428016512130384, '# First
Say ''é''
and more

## Definition of Done
- It is said
', '1ukhszf9mlc6', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', '', 'task-iwnouir4jouf', 'task', 'Second', 1799428016545368259, 1799428016545368258, '# Second
Follow
', '3r19rko4q2ekz', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', '', 'style', 'general', 'House style', 1799428016612007092, 1799428016642587963, 'Tabs — naïvely, always', '1jttitxvdl5mm', '\x387f03010107686973746f727901ff800001030105456469747301ff84000106426c6f636b7301ff8a0001074c656e6774687301ff880000001aff830201010b5b5d637264742e6564697401ff840001ff8200002eff81030101046564697401ff82000103010249440106000105436c6f636b010400010657656967687401040000001bff890201010c5b5d637264742e626c6f636b01ff8a0001ff8600002fff8503010105626c6f636b01ff86000103010454657874010c000104426f726e01040001044469656401ff8800000013ff87020101055b5d696e7401ff8800010400003fff80010201f8cb46fa6b37458ee20001f865fa1fc4901a68be010201ff8e00010401015302010200020200010670616365732c020102000001040024000e00');
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'hxxssvf42y7b', 'spec', 'spec', 'Spec', 1799428016897889606, 1799428016984503125, '# Sample

## Goal
Build the sample.

## Tasks

@@@task
# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```
@@@

## Acceptance Criteria
- [ ] Every file is there

', '3pbd5fgizninc', '\x387f03010107686973746f727901ff800001030105456469747301ff84000106426c6f636b7301ff8a0001074c656e6774687301ff880000001aff830201010b5b5d637264742e6564697401ff840001ff8200002eff81030101046564697401ff82000103010249440106000105436c6f636b010400010657656967687401040000001bff890201010c5b5d637264742e626c6f636b01ff8a0001ff8600002fff8503010105626c6f636b01ff86000103010454657874010c000104426f726e01040001044469656401ff8800000013ff87020101055b5d696e7401ff8800010400002aff80010201f8ef46db3751d8e9990001f8f38451c3f9710928010201ff800001010202000101fe016c00');
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'hxxssvf42y7b', 'task-hxolucxt67vz', 'task', 'alpha', 1799428016984503128, 1799428016984503125, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'ot7pyakrnkok', 'spec', 'spec', 'Spec', 1799428017200887593, 1799428017289182159, '# Sample

## Goal
Build the sample.

## Tasks

@@@task
# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```
@@@

## Acceptance Criteria
- [ ] Every file is there

', '3pbd5fgizninc', '\x387f03010107686973746f727901ff800001030105456469747301ff84000106426c6f636b7301ff8a0001074c656e6774687301ff880000001aff830201010b5b5d637264742e6564697401ff840001ff8200002eff81030101046564697401ff82000103010249440106000105436c6f636b010400010657656967687401040000001bff890201010c5b5d637264742e626c6f636b01ff8a0001ff8600002fff8503010105626c6f636b01ff86000103010454657874010c000104426f726e01040001044469656401ff8800000013ff87020101055b5d696e7401ff8800010400002aff80010201f8ef46db3751d8e9990001f8f38451c3f9710928010201ff800001010202000101fe016c00');
INSERT INTO public.notes VALUES ('h4emt7lot7ez', 'ot7pyakrnkok', 'task-pjvw32arjv5j', 'task', 'alpha', 1799428017289182162, 1799428017289182159, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.receipts VALUES ('uxvbf7eyzf7k', 'zcpww7ew2jyb', 'xd6vlvkgtfs4', 1799428015115654810, '{"id":"uxvbf7eyzf7k","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:55.11565481Z","updatedAt":"2027-01-08T17:06:55.11565481Z","taskId":"xd6vlvkgtfs4","stage":"task","commit":"cf8cbf87ecb634f3bedf3fb7e95bd845d7ba6592","command":"test -f ''./alpha.txt''","exitCode":0,"duration":11,"output":"","inputs":"861833bb2291366cd57e4e7889d7a00854874776-e3b0c44298fc1c14"}');
INSERT INTO public.receipts VALUES ('hwx5j3brvhtd', 'zcpww7ew2jyb', 'vukepqudx32o', 1799428015246117599, '{"id":"hwx5j3brvhtd","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:55.246117599Z","updatedAt":"2027-01-08T17:06:55.246117599Z","taskId":"vukepqudx32o","stage":"task","commit":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","command":"test -f ''./beta.txt''","exitCode":0,"duration":5,"output":"","inputs":"dfdd6b73029e0a74788f387d760a4a7d34575bfe-e3b0c44298fc1c14"}');
INSERT INTO public.receipts VALUES ('cloijv72sxii', 'zcpww7ew2jyb', '', 1799428015314491951, '{"id":"cloijv72sxii","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:55.314491951Z","updatedAt":"2027-01-08T17:06:55.314491951Z","taskId":"","stage":"final","commit":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","command":"test -f ''./alpha.txt''","exitCode":0,"duration":6,"output":""}');
INSERT INTO public.receipts VALUES ('gnlkctq7jqrl', 'zcpww7ew2jyb', '', 1799428015314491952, '{"id":"gnlkctq7jqrl","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:55.314491951Z","updatedAt":"2027-01-08T17:06:55.314491951Z","taskId":"","stage":"final","commit":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","command":"test -f ''./beta.txt''","exitCode":0,"duration":5,"output":""}');
INSERT INTO public.receipts VALUES ('jt3wi25cw46t', 'uezci27p23u7', 'fn6fenyk77bq', 1799428016225541200, '{"id":"jt3wi25cw46t","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.2255412Z","updatedAt":"2027-01-08T17:06:56.2255412Z","taskId":"fn6fenyk77bq","stage":"task","commit":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","command":"test -f ''./alpha.txt''","exitCode":0,"duration":6,"output":"","inputs":"861833bb2291366cd57e4e7889d7a00854874776-e3b0c44298fc1c14"}');
INSERT INTO public.receipts VALUES ('3mbutbar7bgg', 'uezci27p23u7', '', 1799428016324023197, '{"id":"3mbutbar7bgg","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.324023197Z","updatedAt":"2027-01-08T17:06:56.324023197Z","taskId":"","stage":"final","commit":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","command":"test -f ''./alpha.txt''","exitCode":0,"duration":12,"output":""}');


--
-- Data for Name: remote_logins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.remote_logins VALUES ('5k4lwijlh5hh', 'http://127.0.0.1:34895/remote.git', 'robot:sample');


--
-- Data for Name: requests; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: river_job; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.river_job VALUES (1, 'completed', 1, 25, '2027-01-08 17:06:55.929331+00', '2027-01-08 17:06:55.924882+00', '2027-01-08 17:06:55.967677+00', '2027-01-08 17:06:55.924882+00', 3, '{"taskId": "wvcw3ftrun5h"}', '{vm_2027_01_08T17_06_55_870131}', NULL, 'background_task', '{}', 'automation', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'completed', 1, 25, '2027-01-08 17:06:55.966324+00', '2027-01-08 17:06:55.960507+00', '2027-01-08 17:06:56.400954+00', '2027-01-08 17:06:55.960507+00', 3, '{"runId": "uezci27p23u7"}', '{vm_2027_01_08T17_06_55_870131}', NULL, 'run', '{}', 'runs', '{}', '\x8dcb4b9f6d553f69c6cd7158405dc252e147d5f9e415f74fc6f7a7bfbb76e9e8', B'11110001');
INSERT INTO public.river_job VALUES (4, 'completed', 1, 25, '2027-01-08 17:06:56.40511+00', '2027-01-08 17:06:56.401688+00', '2027-01-08 17:06:56.406854+00', '2027-01-08 17:06:56.401688+00', 3, '{"taskId": "wvcw3ftrun5h"}', '{vm_2027_01_08T17_06_55_870131}', NULL, 'background_task', '{}', 'automation', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'available', 0, 25, NULL, '2027-01-08 17:06:57.35264+00', NULL, '2027-01-08 17:06:57.35264+00', 4, '{"taskId": "tj6vuvzpmiky"}', NULL, NULL, 'background_task', '{}', 'automation', '{}', NULL, NULL);


--
-- Data for Name: river_leader; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: river_migration; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.river_migration VALUES ('main', 1, '2027-01-08 17:06:55.443497+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2027-01-08 17:06:55.44663+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2027-01-08 17:06:55.454999+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2027-01-08 17:06:55.456039+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2027-01-08 17:06:55.45937+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2027-01-08 17:06:55.466822+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2027-01-08 17:06:55.468511+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2027-01-08 17:06:55.473149+00');


--
-- Data for Name: river_notification; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: river_queue; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.river_queue VALUES ('runs', '2027-01-08 17:06:55.881337+00', '{}', NULL, '2027-01-08 17:06:55.881337+00');
INSERT INTO public.river_queue VALUES ('automation', '2027-01-08 17:06:55.882533+00', '{}', NULL, '2027-01-08 17:06:55.882533+00');


--
-- Data for Name: routa_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.routa_migrations VALUES (1, 0, true, '2027-01-08 17:06:54.775672');
INSERT INTO public.routa_migrations VALUES (2, 1, true, '2027-01-08 17:06:54.778786');
INSERT INTO public.routa_migrations VALUES (3, 2, true, '2027-01-08 17:06:54.796317');
INSERT INTO public.routa_migrations VALUES (4, 3, true, '2027-01-08 17:06:54.800607');
INSERT INTO public.routa_migrations VALUES (5, 4, true, '2027-01-08 17:06:54.801865');
INSERT INTO public.routa_migrations VALUES (6, 5, true, '2027-01-08 17:06:54.80364');
INSERT INTO public.routa_migrations VALUES (7, 6, true, '2027-01-08 17:06:54.804994');
INSERT INTO public.routa_migrations VALUES (8, 7, true, '2027-01-08 17:06:54.8112');


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.runs VALUES ('zcpww7ew2jyb', 'h4emt7lot7ez', '/sample-machine/repo', 'COMPLETED', 1799428015385448867, 1, '', -6795364578871345152, 1799428014825969113, '{"id":"zcpww7ew2jyb","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:54.825969111Z","updatedAt":"2027-01-08T17:06:55.36349275Z","status":"COMPLETED","reason":"","prompt":"Build the sample","codebaseId":"egizomphjhtf","repoPath":"/sample-machine/repo","leadId":"jsurxcdhxl5e","options":{"autoApprove":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.5},"branch":"routa/build-the-sample","base":"cec771de3ca600926803783b6633c2c6c979b40b","tip":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","published":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","landings":2,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]},"verifiedTip":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","tipCheck":{"commit":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","commands":["test -f ''./alpha.txt''","test -f ''./beta.txt''"]}}');
INSERT INTO public.runs VALUES ('iedcbymk3ge5', 'h4emt7lot7ez', '/sample-machine/repo', 'COMPLETED', 1799428015765814060, 1, '', -6795364578871345152, 1799428015530961076, '{"id":"iedcbymk3ge5","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:55.530961075Z","updatedAt":"2027-01-08T17:06:55.742426894Z","status":"COMPLETED","reason":"","prompt":"Nightly: the docs","codebaseId":"egizomphjhtf","repoPath":"/sample-machine/repo","leadId":"gwbb6wvf45l2","options":{},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"workflow":{"id":"nightly","name":"Nightly","trigger":{"type":"schedule","cron":"0 0 29 2 *"},"steps":[{"name":"tidy","specialist":"crafter","input":"Tidy ${trigger.payload}","onFailure":"stop","role":"CRAFTER","modelTier":"BALANCED","provider":"puppet"}],"payload":"the docs","trunk":"cec771de3ca600926803783b6633c2c6c979b40b"},"branch":"routa/nightly-the-docs","base":"cec771de3ca600926803783b6633c2c6c979b40b","tip":"f4accb0b002cbe4619fcb3996f18f5c4bd98a573","published":"f4accb0b002cbe4619fcb3996f18f5c4bd98a573","landings":1,"approved":true,"planVersion":0,"terms":{"setup":null,"acceptanceCriteria":null,"verificationPlan":null,"manualSteps":null}}');
INSERT INTO public.runs VALUES ('uezci27p23u7', 'h4emt7lot7ez', '/sample-machine/repo', 'COMPLETED', 1799428016397386257, 1, '', -6795364578871345152, 1799428015948180480, '{"id":"uezci27p23u7","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:55.94818048Z","updatedAt":"2027-01-08T17:06:56.384040978Z","status":"COMPLETED","reason":"","prompt":"Celebrate","codebaseId":"egizomphjhtf","repoPath":"/sample-machine/repo","leadId":"4joq6w2fc6zd","options":{"autoApprove":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"backgroundTaskId":"wvcw3ftrun5h","priority":"NORMAL","carrier":"DXNSI3WVTGDOH7Y72B66MT62PI","stays":"it has no remote","branch":"routa/celebrate","base":"cec771de3ca600926803783b6633c2c6c979b40b","tip":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","published":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","landings":1,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]},"verifiedTip":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","tipCheck":{"commit":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","commands":["test -f ''./alpha.txt''"]}}');
INSERT INTO public.runs VALUES ('hxxssvf42y7b', 'h4emt7lot7ez', '/sample-machine/repo', 'PAUSED', 1799428017494008109, 2, '', -6795364578871345152, 1799428016897889603, '{"id":"hxxssvf42y7b","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:56.897889603Z","updatedAt":"2027-01-08T17:06:57.106353523Z","status":"PAUSED","reason":"Interrupted.","prompt":"Build the sample","codebaseId":"egizomphjhtf","repoPath":"/sample-machine/repo","leadId":"kxnqwzrfz7kd","options":{"autoApprove":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"branch":"routa/build-the-sample-hxxssv","base":"cec771de3ca600926803783b6633c2c6c979b40b","tip":"cec771de3ca600926803783b6633c2c6c979b40b","published":"cec771de3ca600926803783b6633c2c6c979b40b","landings":0,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]},"replies":1}');
INSERT INTO public.runs VALUES ('ot7pyakrnkok', 'h4emt7lot7ez', '/sample-machine/repo', 'AWAITING_APPROVAL', 1799428017510489779, 2, '', -6795364578871345152, 1799428017200887590, '{"id":"ot7pyakrnkok","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:57.20088759Z","updatedAt":"2027-01-08T17:06:57.298449445Z","status":"AWAITING_APPROVAL","reason":"The plan awaits your approval.","prompt":"Plan the sample","codebaseId":"egizomphjhtf","repoPath":"/sample-machine/repo","leadId":"2xdedrjoogqi","options":{},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"branch":"routa/plan-the-sample","base":"cec771de3ca600926803783b6633c2c6c979b40b","tip":"cec771de3ca600926803783b6633c2c6c979b40b","published":"cec771de3ca600926803783b6633c2c6c979b40b","landings":0,"approved":false,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]}}');


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.schedules VALUES ('ylb7qq2fetuc', 'h4emt7lot7ez', 'nightly', 1799428015429743879, '{"id":"ylb7qq2fetuc","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:55.429743878Z","updatedAt":"2027-01-08T17:06:55.429743878Z","name":"Nightly","cronExpr":"0 0 29 2 *","timezone":"UTC","taskPrompt":"","agentId":"","workflowId":"nightly","fromTrigger":true,"autoApprove":false,"enabled":true,"lastRunAt":null,"nextRunAt":"2028-02-29T00:00:00Z","nextRuns":["2028-02-29T00:00:00Z","2032-02-29T00:00:00Z","2036-02-29T00:00:00Z"]}');
INSERT INTO public.schedules VALUES ('s3thqgjkhp7d', 'h4emt7lot7ez', '', 1799428015820429929, '{"id":"s3thqgjkhp7d","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:55.820429929Z","updatedAt":"2027-01-08T17:06:55.921049086Z","name":"Leap day","cronExpr":"0 9 29 2 *","timezone":"Europe/Berlin","taskPrompt":"Celebrate","agentId":"","autoApprove":true,"enabled":true,"lastRunAt":"2027-01-08T17:06:55.921049086Z","lastTaskId":"wvcw3ftrun5h","nextRunAt":"2028-02-29T08:00:00Z","nextRuns":["2028-02-29T09:00:00+01:00","2032-02-29T09:00:00+01:00","2036-02-29T09:00:00+01:00"]}');


--
-- Data for Name: specialists; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.specialists VALUES ('tester', 1799428016671563298, '{"id":"tester","createdAt":"2027-01-08T17:06:56.671563298Z","updatedAt":"2027-01-08T17:06:56.671563298Z","definition":{"id":"tester","name":"tester","description":"","role":"CRAFTER","defaultModelTier":"BALANCED","systemPrompt":"Write the tests first.","roleReminder":"","enabled":true,"source":"user"}}');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tasks VALUES ('fn6fenyk77bq', 'h4emt7lot7ez', 'uezci27p23u7', 'COMPLETED', 1799428016033294717, '{"id":"fn6fenyk77bq","workspaceId":"h4emt7lot7ez","runId":"uezci27p23u7","createdAt":"2027-01-08T17:06:56.033294716Z","updatedAt":"2027-01-08T17:06:56.35888964Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"COMPLETED","dependencies":[],"assignedTo":"qtydkkjvtorc","completionSummary":"Wrote alpha","verificationVerdict":"APPROVED","verificationReport":"All is verified","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"inSpec":true,"approved":true,"started":true,"landed":"9e2769dfbdc602351bf1b747a5ddc2a1afe3ef66","landedOnto":"cec771de3ca600926803783b6633c2c6c979b40b","landing":1}');
INSERT INTO public.tasks VALUES ('xd6vlvkgtfs4', 'h4emt7lot7ez', 'zcpww7ew2jyb', 'COMPLETED', 1799428014934634230, '{"id":"xd6vlvkgtfs4","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.934634229Z","updatedAt":"2027-01-08T17:06:55.345767071Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"COMPLETED","dependencies":[],"assignedTo":"2mgbrkzurxqa","completionSummary":"Wrote alpha","verificationVerdict":"APPROVED","verificationReport":"All is verified","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"inSpec":true,"approved":true,"started":true,"landed":"cf8cbf87ecb634f3bedf3fb7e95bd845d7ba6592","landedOnto":"cec771de3ca600926803783b6633c2c6c979b40b","landing":1}');
INSERT INTO public.tasks VALUES ('vukepqudx32o', 'h4emt7lot7ez', 'zcpww7ew2jyb', 'COMPLETED', 1799428014934634231, '{"id":"vukepqudx32o","workspaceId":"h4emt7lot7ez","runId":"zcpww7ew2jyb","createdAt":"2027-01-08T17:06:54.934634229Z","updatedAt":"2027-01-08T17:06:55.345767071Z","title":"beta","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./beta.txt''"],"body":"# beta\nWrite its file.\n## Depends on\n- alpha\n## Verification\n```sh\ntest -f ''./beta.txt''\n```","wording":"0af32c68c072bec9","status":"COMPLETED","dependencies":["xd6vlvkgtfs4"],"assignedTo":"nzg47kyycrxr","completionSummary":"Wrote beta","verificationVerdict":"APPROVED","verificationReport":"All is verified","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"inSpec":true,"approved":true,"started":true,"landed":"d1e9fa5ce1ed91fba79ede1b48df3dba8625dc86","landedOnto":"cf8cbf87ecb634f3bedf3fb7e95bd845d7ba6592","landing":2}');
INSERT INTO public.tasks VALUES ('z7jve5kp3giv', 'h4emt7lot7ez', '', 'PENDING', 1799428016512130384, '{"id":"z7jve5kp3giv","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:56.512130384Z","updatedAt":"2027-01-08T17:06:56.512130384Z","title":"First","objective":"Say ''é''\nand more","scope":"","acceptanceCriteria":["It is said"],"verificationCommands":[],"body":"# First\nSay ''é''\nand more\n\n## Definition of Done\n- It is said\n","status":"PENDING","dependencies":[],"assignedTo":"","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null}}');
INSERT INTO public.tasks VALUES ('qeadwmheonyy', 'h4emt7lot7ez', 'iedcbymk3ge5', 'COMPLETED', 1799428015530961077, '{"id":"qeadwmheonyy","workspaceId":"h4emt7lot7ez","runId":"iedcbymk3ge5","createdAt":"2027-01-08T17:06:55.530961075Z","updatedAt":"2027-01-08T17:06:55.722297375Z","title":"tidy","objective":"Tidy ${trigger.payload}","scope":"","acceptanceCriteria":[],"verificationCommands":[],"body":"Tidy the docs","status":"COMPLETED","dependencies":[],"assignedTo":"756vmo4mde6q","completionSummary":"Writing tidy","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"approved":true,"started":true,"landed":"f4accb0b002cbe4619fcb3996f18f5c4bd98a573","landedOnto":"cec771de3ca600926803783b6633c2c6c979b40b","landing":1}');
INSERT INTO public.tasks VALUES ('iwnouir4jouf', 'h4emt7lot7ez', '', 'PENDING', 1799428016545368258, '{"id":"iwnouir4jouf","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:56.545368258Z","updatedAt":"2027-01-08T17:06:56.545368258Z","title":"Second","objective":"Follow","scope":"","acceptanceCriteria":[],"verificationCommands":[],"body":"# Second\nFollow\n","status":"PENDING","dependencies":["z7jve5kp3giv"],"assignedTo":"","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null}}');
INSERT INTO public.tasks VALUES ('hxolucxt67vz', 'h4emt7lot7ez', 'hxxssvf42y7b', 'IN_PROGRESS', 1799428016984503126, '{"id":"hxolucxt67vz","workspaceId":"h4emt7lot7ez","runId":"hxxssvf42y7b","createdAt":"2027-01-08T17:06:56.984503125Z","updatedAt":"2027-01-08T17:06:57.136192575Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"IN_PROGRESS","dependencies":[],"assignedTo":"q5orndptkvqu","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true,"approved":true,"started":true,"checkpoint":"768ba69ed7d734d8c31fef6c5fafa9c3f2a79127"}');
INSERT INTO public.tasks VALUES ('pjvw32arjv5j', 'h4emt7lot7ez', 'ot7pyakrnkok', 'PENDING', 1799428017289182160, '{"id":"pjvw32arjv5j","workspaceId":"h4emt7lot7ez","runId":"ot7pyakrnkok","createdAt":"2027-01-08T17:06:57.289182159Z","updatedAt":"2027-01-08T17:06:57.289182159Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"PENDING","dependencies":[],"assignedTo":"","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true}');


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens VALUES ('a2etegpgc7ze', 'a04813289cd1590a469ba2f75254905f709a3632314949447a42dbc9c302b345', 1799428017384451543, '{"id":"a2etegpgc7ze","createdAt":"2027-01-08T17:06:57.384451543Z","updatedAt":"2027-01-08T17:06:57.384451543Z","name":"fixture"}');


--
-- Data for Name: workflow_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workflow_runs VALUES ('iedcbymk3ge5', 'h4emt7lot7ez', 'nightly', 1799428015530961075, '{"id":"iedcbymk3ge5","workspaceId":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:55.530961075Z","updatedAt":"2027-01-08T17:06:55.530961075Z","workflowId":"nightly"}');


--
-- Data for Name: workflows; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workflows VALUES ('nightly', 1799428015429743878, '{"id":"nightly","createdAt":"2027-01-08T17:06:55.429743878Z","updatedAt":"2027-01-08T17:06:55.429743878Z","yamlContent":"name: Nightly\ntrigger: {type: schedule, cron: ''0 0 29 2 *''}\nsteps: [{name: tidy, specialist: crafter, input: ''Tidy ${trigger.payload}''}]\n"}');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workspaces VALUES ('5k4lwijlh5hh', 'archived', 0, 1799428016698185359, '{"id":"5k4lwijlh5hh","createdAt":"2027-01-08T17:06:56.698185359Z","updatedAt":"2027-01-08T17:06:56.850593124Z","title":"Archive","status":"archived","metadata":{}}');
INSERT INTO public.workspaces VALUES ('h4emt7lot7ez', 'active', 129, 1799428014825969111, '{"id":"h4emt7lot7ez","createdAt":"2027-01-08T17:06:54.825969111Z","updatedAt":"2027-01-08T17:06:54.825969111Z","title":"repo","status":"active","metadata":{}}');


--
-- Name: river_job_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.river_job_id_seq', 5, true);


--
-- Name: river_notification_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);


--
-- Name: routa_migrations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.routa_migrations_id_seq', 8, true);


--
-- Name: agents agents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);


--
-- Name: assignments assignments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (id);


--
-- Name: background_tasks background_tasks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.background_tasks
    ADD CONSTRAINT background_tasks_pkey PRIMARY KEY (id);


--
-- Name: codebases codebases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.codebases
    ADD CONSTRAINT codebases_pkey PRIMARY KEY (id);


--
-- Name: codebases codebases_repo_path_workspace_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.codebases
    ADD CONSTRAINT codebases_repo_path_workspace_id_key UNIQUE (repo_path, workspace_id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (workspace_id, id);


--
-- Name: logins logins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (id);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);


--
-- Name: note_readers note_readers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.note_readers
    ADD CONSTRAINT note_readers_pkey PRIMARY KEY (run_id, note_id, agent_id);


--
-- Name: notes notes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (workspace_id, run_id, id);


--
-- Name: receipts receipts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (id);


--
-- Name: remote_logins remote_logins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.remote_logins
    ADD CONSTRAINT remote_logins_pkey PRIMARY KEY (workspace_id, url);


--
-- Name: requests requests_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (hash);


--
-- Name: river_job river_job_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);


--
-- Name: river_leader river_leader_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);


--
-- Name: river_migration river_migration_pkey1; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);


--
-- Name: river_notification river_notification_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);


--
-- Name: river_queue river_queue_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);


--
-- Name: routa_migrations routa_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.routa_migrations
    ADD CONSTRAINT routa_migrations_pkey PRIMARY KEY (id);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: schedules schedules_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);


--
-- Name: specialists specialists_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.specialists
    ADD CONSTRAINT specialists_pkey PRIMARY KEY (id);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: workflow_runs workflow_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_runs
    ADD CONSTRAINT workflow_runs_pkey PRIMARY KEY (id);


--
-- Name: workflows workflows_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflows
    ADD CONSTRAINT workflows_pkey PRIMARY KEY (id);


--
-- Name: workspaces workspaces_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);


--
-- Name: agents_by_position; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX agents_by_position ON public.agents USING btree ("position");


--
-- Name: agents_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX agents_by_run ON public.agents USING btree (run_id, "position");


--
-- Name: agents_by_workspace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX agents_by_workspace ON public.agents USING btree (workspace_id, "position");


--
-- Name: assignments_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX assignments_by_run ON public.assignments USING btree (run_id, "position");


--
-- Name: background_tasks_by_origin; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX background_tasks_by_origin ON public.background_tasks USING btree (origin_id, "position");


--
-- Name: background_tasks_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX background_tasks_by_status ON public.background_tasks USING btree (status, "position");


--
-- Name: background_tasks_by_workspace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX background_tasks_by_workspace ON public.background_tasks USING btree (workspace_id, "position");


--
-- Name: events_by_agent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_by_agent ON public.events USING btree (agent_id, id);


--
-- Name: events_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_by_run ON public.events USING btree (run_id, id);


--
-- Name: messages_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX messages_by_run ON public.messages USING btree (run_id, "position");


--
-- Name: notes_by_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX notes_by_id ON public.notes USING btree (workspace_id, id, run_id);


--
-- Name: notes_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX notes_by_run ON public.notes USING btree (run_id, created_at);


--
-- Name: notes_by_workspace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX notes_by_workspace ON public.notes USING btree (workspace_id, created_at);


--
-- Name: receipts_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX receipts_by_run ON public.receipts USING btree (run_id, task_id, "position");


--
-- Name: requests_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX requests_by_run ON public.requests USING btree (run_id);


--
-- Name: river_job_args_index; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_job_args_index ON public.river_job USING gin (args);


--
-- Name: river_job_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_job_kind ON public.river_job USING btree (kind);


--
-- Name: river_job_metadata_index; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);


--
-- Name: river_job_prioritized_fetching_index; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);


--
-- Name: river_job_state_and_finalized_at_index; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);


--
-- Name: river_job_unique_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));


--
-- Name: river_notification_created_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);


--
-- Name: river_notification_topic_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);


--
-- Name: runs_by_repository; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_repository ON public.runs USING btree (repo_path, "position");


--
-- Name: runs_by_workspace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_workspace ON public.runs USING btree (workspace_id, "position");


--
-- Name: tasks_by_position; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_position ON public.tasks USING btree ("position");


--
-- Name: tasks_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_run ON public.tasks USING btree (run_id, "position");


--
-- Name: tasks_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_status ON public.tasks USING btree (status, workspace_id, "position");


--
-- Name: tasks_by_workspace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_workspace ON public.tasks USING btree (workspace_id, "position");


--
-- Name: workflow_runs_by_workspace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_runs_by_workspace ON public.workflow_runs USING btree (workspace_id, "position");


--
-- Name: agents agents_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: assignments assignments_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: background_tasks background_tasks_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.background_tasks
    ADD CONSTRAINT background_tasks_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: codebases codebases_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.codebases
    ADD CONSTRAINT codebases_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: events events_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: messages messages_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: note_readers note_readers_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.note_readers
    ADD CONSTRAINT note_readers_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: notes notes_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: receipts receipts_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: remote_logins remote_logins_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.remote_logins
    ADD CONSTRAINT remote_logins_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: requests requests_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: runs runs_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: schedules schedules_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: tasks tasks_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- Name: workflow_runs workflow_runs_workspace_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_runs
    ADD CONSTRAINT workflow_runs_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


