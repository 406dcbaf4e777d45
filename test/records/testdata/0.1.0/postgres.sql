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

INSERT INTO public.agents VALUES ('oiid7ctdibvn', 't4hp6dici5co', 'u3kotuwlrl7b', 'COMPLETED', 1799216392112489586, '{"id":"oiid7ctdibvn","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:52.112489583Z","updatedAt":"2027-01-06T06:19:58.277141428Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":4,"inTurn":false,"turnBegan":"2027-01-06T06:19:57.822100701Z","turnsUnheard":4,"session":{"id":"SJLRBFJETBMCSZRIGAFGW7RILS","briefed":true}}');
INSERT INTO public.agents VALUES ('moiminjwmsog', 't4hp6dici5co', 'u3kotuwlrl7b', 'COMPLETED', 1799216393795032181, '{"id":"moiminjwmsog","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:53.795032181Z","updatedAt":"2027-01-06T06:19:55.60234805Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"oiid7ctdibvn","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"oiid7ctdibvn","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:19:53.919493366Z","turnsUnheard":1,"lastReply":"Writing alpha","session":{"id":"P5RLR27RJ2I4RZONWPQWEMSED7","briefed":true,"costUsd":0.25},"checkpoint":"fce5a79621e7efc16fd4577e6212fe5133ebe7d7"}');
INSERT INTO public.agents VALUES ('umdtipploxtn', 't4hp6dici5co', 'pivwuby7br3s', 'COMPLETED', 1799216399987220995, '{"id":"umdtipploxtn","workspaceId":"t4hp6dici5co","runId":"pivwuby7br3s","createdAt":"2027-01-06T06:19:59.987220992Z","updatedAt":"2027-01-06T06:20:01.891928774Z","name":"Nightly","role":"ROUTA","modelTier":"BALANCED","parentId":"","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":""},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":0,"inTurn":false,"lastReply":"Writing tidy"}');
INSERT INTO public.agents VALUES ('yc3ripfwshum', 't4hp6dici5co', 'u3kotuwlrl7b', 'COMPLETED', 1799216393924867168, '{"id":"yc3ripfwshum","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:53.924867168Z","updatedAt":"2027-01-06T06:19:56.68030824Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"oiid7ctdibvn","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"oiid7ctdibvn","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:19:55.166454936Z","turnsUnheard":1,"lastReply":"Writing beta","session":{"id":"CBDPFJVYHQTIEXZLCZILNPNZRL","briefed":true,"costUsd":0.25},"checkpoint":"418086deb609cca2e430e2265892dab8cf0b8231"}');
INSERT INTO public.agents VALUES ('svnpwhzjtjuh', 't4hp6dici5co', 'pivwuby7br3s', 'COMPLETED', 1799216400304382997, '{"id":"svnpwhzjtjuh","workspaceId":"t4hp6dici5co","runId":"pivwuby7br3s","createdAt":"2027-01-06T06:20:00.304382997Z","updatedAt":"2027-01-06T06:20:02.176577768Z","name":"tidy","role":"CRAFTER","modelTier":"BALANCED","parentId":"umdtipploxtn","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"umdtipploxtn","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:20:00.304382997Z","turnsUnheard":1,"lastReply":"Writing tidy","session":{"id":"MGCFURNTV6R4WFUPGIZHJNUTS2","briefed":true,"costUsd":0.25},"checkpoint":"34a4a112ec2a51b39f26c4cb831720516447a694"}');
INSERT INTO public.agents VALUES ('fjijnz6h2zml', 't4hp6dici5co', 'u3kotuwlrl7b', 'COMPLETED', 1799216396846497058, '{"id":"fjijnz6h2zml","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:56.846497058Z","updatedAt":"2027-01-06T06:19:58.064410014Z","name":"Verifier","role":"GATE","modelTier":"SMART","parentId":"oiid7ctdibvn","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"oiid7ctdibvn","specialist":"gate"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:19:57.224771229Z","turnsUnheard":1,"session":{"id":"QAMXEOPRSVBCXKYPC7P6MBCK5O","briefed":true}}');
INSERT INTO public.agents VALUES ('ydneu4y4bgx6', 't4hp6dici5co', 'g7d6m3rdsgcv', 'COMPLETED', 1799216403885387707, '{"id":"ydneu4y4bgx6","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:03.885387706Z","updatedAt":"2027-01-06T06:20:07.856948638Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":4,"inTurn":false,"turnBegan":"2027-01-06T06:20:07.63503595Z","turnsUnheard":4,"session":{"id":"6CLWAIUKGA426CH2PJFY62RVWV","briefed":true}}');
INSERT INTO public.agents VALUES ('so35sbcrirjb', 't4hp6dici5co', 'g7d6m3rdsgcv', 'COMPLETED', 1799216405148177094, '{"id":"so35sbcrirjb","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:05.148177094Z","updatedAt":"2027-01-06T06:20:06.922906393Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"ydneu4y4bgx6","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"ydneu4y4bgx6","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:20:05.266616894Z","turnsUnheard":1,"lastReply":"Writing alpha","session":{"id":"XWTCQ7TGNPWS3KTBGY2NOSVM76","briefed":true,"costUsd":0.25},"checkpoint":"79212d6bccc307a7e47ef73596da2561bfbb7188"}');
INSERT INTO public.agents VALUES ('5hca5ceefjlr', 't4hp6dici5co', 'e2nfcmhpui62', 'ACTIVE', 1799216413193413497, '{"id":"5hca5ceefjlr","workspaceId":"t4hp6dici5co","runId":"e2nfcmhpui62","createdAt":"2027-01-06T06:20:13.193413496Z","updatedAt":"2027-01-06T06:20:14.113094641Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"ACTIVE","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:20:13.234665495Z","turnsUnheard":1,"session":{"id":"ULLKERQ3KGFPQDVICRUUSUIQCN","briefed":true}}');
INSERT INTO public.agents VALUES ('x7kdoaksjxue', 't4hp6dici5co', 'g7d6m3rdsgcv', 'COMPLETED', 1799216407005392019, '{"id":"x7kdoaksjxue","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:07.005392019Z","updatedAt":"2027-01-06T06:20:07.798976674Z","name":"Verifier","role":"GATE","modelTier":"SMART","parentId":"ydneu4y4bgx6","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"ydneu4y4bgx6","specialist":"gate"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-06T06:20:07.43244042Z","turnsUnheard":1,"session":{"id":"BQM6LOSGDIQ2VA5CB6DGBUOOMF","briefed":true}}');
INSERT INTO public.agents VALUES ('eixvxpfe2zkl', 't4hp6dici5co', '', 'PENDING', 1799216409530399754, '{"id":"eixvxpfe2zkl","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:09.530399754Z","updatedAt":"2027-01-06T06:20:09.530399754Z","name":"Reviewer","role":"GATE","modelTier":"SMART","parentId":"","status":"PENDING","metadata":{"delegationDepth":0,"specialist":"gate"},"provider":"","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":0,"inTurn":false}');
INSERT INTO public.agents VALUES ('6pyswujwlz2a', 't4hp6dici5co', 'vohqfgpmt6ne', 'ACTIVE', 1799216411454097706, '{"id":"6pyswujwlz2a","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:11.454097705Z","updatedAt":"2027-01-06T06:20:14.174807786Z","name":"Coordinator","role":"ROUTA","modelTier":"SMART","parentId":"","status":"ACTIVE","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":2,"inTurn":false,"turnBegan":"2027-01-06T06:20:11.899223776Z","session":{"id":"3FCM542KV2I2OANZJHC543O4RQ","briefed":true}}');
INSERT INTO public.agents VALUES ('tun34lw66uwg', 't4hp6dici5co', 'vohqfgpmt6ne', 'ACTIVE', 1799216411967144852, '{"id":"tun34lw66uwg","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:11.967144852Z","updatedAt":"2027-01-06T06:20:14.301948735Z","name":"Implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"6pyswujwlz2a","status":"ACTIVE","metadata":{"delegationDepth":1,"createdByAgentId":"6pyswujwlz2a","specialist":"crafter"},"provider":"puppet","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":true,"turnBegan":"2027-01-06T06:20:12.00421946Z","session":{"id":"RRJBFPCKB5PJJOBT5KURCEN3RV"},"hasCheckout":true,"checkpoint":"6305b2b4de1a2ad9df0fe927e942e2aef49ac28b"}');


--
-- Data for Name: assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.assignments VALUES ('ud2gpblgxsqd', 'vohqfgpmt6ne', 1799216411967144853, '{"id":"ud2gpblgxsqd","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:11.967144852Z","updatedAt":"2027-01-06T06:20:12.00421946Z","agentId":"tun34lw66uwg","parentId":"6pyswujwlz2a","taskId":"bjzc64mktinq","duty":"implement","phase":"working","waitMode":"after_all","madeIn":2,"group":2,"told":false,"replies":0,"commit":"123c0d948af038c1e875aaf6f9ab11c634e56363"}');
INSERT INTO public.assignments VALUES ('speaamexak3j', 'u3kotuwlrl7b', 1799216396846497059, '{"id":"speaamexak3j","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:56.846497058Z","updatedAt":"2027-01-06T06:19:57.822100701Z","agentId":"fjijnz6h2zml","parentId":"oiid7ctdibvn","duty":"verify","phase":"ended","waitMode":"immediate","madeIn":3,"group":3,"told":true,"replies":0,"commit":"418086deb609cca2e430e2265892dab8cf0b8231","landings":2,"report":{"summary":"All is verified","success":true,"verdict":"APPROVED"},"result":"judged"}');
INSERT INTO public.assignments VALUES ('3jaxwwe7aasf', 'g7d6m3rdsgcv', 1799216405148177095, '{"id":"3jaxwwe7aasf","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:05.148177094Z","updatedAt":"2027-01-06T06:20:06.68633391Z","agentId":"so35sbcrirjb","parentId":"ydneu4y4bgx6","taskId":"noj4yrwebrzg","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"123c0d948af038c1e875aaf6f9ab11c634e56363","report":{"summary":"Wrote alpha","success":true},"result":"landed","files":["alpha.txt"]}');
INSERT INTO public.assignments VALUES ('qaiak5rpkpdc', 'pivwuby7br3s', 1799216400304382998, '{"id":"qaiak5rpkpdc","workspaceId":"t4hp6dici5co","runId":"pivwuby7br3s","createdAt":"2027-01-06T06:20:00.304382997Z","updatedAt":"2027-01-06T06:20:01.716392215Z","agentId":"svnpwhzjtjuh","taskId":"76m7emls6avs","duty":"implement","phase":"ended","waitMode":"","madeIn":0,"group":0,"told":true,"replies":0,"commit":"123c0d948af038c1e875aaf6f9ab11c634e56363","report":{"summary":"Writing tidy","success":true},"result":"landed","files":["tidy.txt"]}');
INSERT INTO public.assignments VALUES ('j7novah467bk', 'u3kotuwlrl7b', 1799216393795032182, '{"id":"j7novah467bk","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:53.795032181Z","updatedAt":"2027-01-06T06:19:56.44033359Z","agentId":"moiminjwmsog","parentId":"oiid7ctdibvn","taskId":"tqeq2l3mw3lk","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"123c0d948af038c1e875aaf6f9ab11c634e56363","report":{"summary":"Wrote alpha","success":true},"result":"landed","files":["alpha.txt"]}');
INSERT INTO public.assignments VALUES ('uetddp4z3l3m', 'u3kotuwlrl7b', 1799216393924867169, '{"id":"uetddp4z3l3m","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:53.924867168Z","updatedAt":"2027-01-06T06:19:56.44033359Z","agentId":"yc3ripfwshum","parentId":"oiid7ctdibvn","taskId":"yghpyrphe7jg","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"fce5a79621e7efc16fd4577e6212fe5133ebe7d7","landings":1,"report":{"summary":"Wrote beta","success":true},"result":"landed","files":["beta.txt"]}');
INSERT INTO public.assignments VALUES ('iecvzujp5qw6', 'g7d6m3rdsgcv', 1799216407005392020, '{"id":"iecvzujp5qw6","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:07.005392019Z","updatedAt":"2027-01-06T06:20:07.63503595Z","agentId":"x7kdoaksjxue","parentId":"ydneu4y4bgx6","duty":"verify","phase":"ended","waitMode":"immediate","madeIn":3,"group":3,"told":true,"replies":0,"commit":"79212d6bccc307a7e47ef73596da2561bfbb7188","landings":1,"report":{"summary":"All is verified","success":true,"verdict":"APPROVED"},"result":"judged"}');


--
-- Data for Name: background_tasks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.background_tasks VALUES ('54qzgyskkpzr', 't4hp6dici5co', 'g7qe34fzvnzb', 'PENDING', 1799216403529275686, '{"id":"54qzgyskkpzr","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:03.529275686Z","updatedAt":"2027-01-06T06:20:03.885387706Z","title":"Leap day","prompt":"Celebrate","agentId":"","scheduleId":"g7qe34fzvnzb","autoApprove":true,"priority":"NORMAL","status":"PENDING","attempts":1,"maxAttempts":1}');
INSERT INTO public.background_tasks VALUES ('7h54fssvgegj', 't4hp6dici5co', '', 'PENDING', 1799216413748502766, '{"id":"7h54fssvgegj","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:13.748502766Z","updatedAt":"2027-01-06T06:20:13.748502766Z","title":"Build it later","prompt":"Build it later","agentId":"","autoApprove":true,"priority":"LOW","status":"PENDING","attempts":0,"maxAttempts":1}');


--
-- Data for Name: codebases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.codebases VALUES ('7xnwbomsb3zs', 't4hp6dici5co', '/sample-machine/repo', 1799216392112489584, '{"id":"7xnwbomsb3zs","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:19:52.112489583Z","updatedAt":"2027-01-06T06:19:52.112489583Z","repoPath":"/sample-machine/repo","branch":"","label":"repo","isDefault":true,"sourceType":"local","sourceUrl":""}');
INSERT INTO public.codebases VALUES ('bslwxfdi66jg', '42zxrm5ktuyl', 'http://127.0.0.1:45175/remote.git', 1799216411108475824, '{"id":"bslwxfdi66jg","workspaceId":"42zxrm5ktuyl","createdAt":"2027-01-06T06:20:11.108475824Z","updatedAt":"2027-01-06T06:20:11.108475824Z","repoPath":"","branch":"","label":"remote","isDefault":true,"sourceType":"git","sourceUrl":"http://127.0.0.1:45175/remote.git"}');


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events VALUES ('t4hp6dici5co', 1, 'RUN_STATUS_CHANGED', 'u3kotuwlrl7b', '', 1799216392112489583, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 2, 'AGENT_CREATED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216392112489583, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 3, 'AGENT_STARTED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216393033985406, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 4, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216393174925898, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent oiid7ctdibvn, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nBuild the sample\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 5, 'TASK_CREATED', 'u3kotuwlrl7b', '', 1799216393209010096, '{"taskId":"tqeq2l3mw3lk","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 6, 'TASK_CREATED', 'u3kotuwlrl7b', '', 1799216393209010096, '{"taskId":"yghpyrphe7jg","title":"beta"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 7, 'NOTE_UPDATED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216393209010096, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 8, 'PLAN_APPROVED', 'u3kotuwlrl7b', '', 1799216393476407824, '{"revision":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 9, 'RUN_STATUS_CHANGED', 'u3kotuwlrl7b', '', 1799216393476407824, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 10, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216393635790984, '{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- tqeq2l3mw3lk: alpha (PENDING)\n- yghpyrphe7jg: beta (PENDING, after tqeq2l3mw3lk)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 11, 'AGENT_CREATED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216393795032181, '{"name":"Implementor","parentId":"oiid7ctdibvn","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 12, 'TASK_ASSIGNED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216393795032181, '{"agentId":"moiminjwmsog","role":"CRAFTER","taskId":"tqeq2l3mw3lk"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 13, 'TASK_STATUS_CHANGED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216393919493366, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"tqeq2l3mw3lk","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 14, 'AGENT_CREATED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216393924867168, '{"name":"Implementor","parentId":"oiid7ctdibvn","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 15, 'TASK_ASSIGNED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216393924867168, '{"agentId":"yc3ripfwshum","role":"CRAFTER","taskId":"yghpyrphe7jg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 16, 'AGENT_STARTED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216394260574370, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 17, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216394299920116, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent moiminjwmsog, with the role CRAFTER, in a Routa run. Your parent is agent oiid7ctdibvn. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId tqeq2l3mw3lk, note `task-tqeq2l3mw3lk`)\n\n# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./alpha.txt''`\n\nIt is a part of this goal of the user''s:\n```\nBuild the sample\n```\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 18, 'REPORT_SUBMITTED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216394344172006, '{"success":true,"summary":"Wrote alpha","taskId":"tqeq2l3mw3lk"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 19, 'AGENT_OUTPUT', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216394349451304, '{"text":"Writing alpha","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 20, 'CHECK_FINISHED', 'u3kotuwlrl7b', '', 1799216395037920599, '{"command":"test -f ''./alpha.txt''","duration":47,"exitCode":0,"receiptId":"h5sdg4impymw","stage":"task","taskId":"tqeq2l3mw3lk"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 21, 'TASK_LANDED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216395037920599, '{"commit":"fce5a79621e7efc16fd4577e6212fe5133ebe7d7","files":1,"result":"landed","taskId":"tqeq2l3mw3lk","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 22, 'TASK_STATUS_CHANGED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216395037920599, '{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"tqeq2l3mw3lk","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 23, 'AGENT_COMPLETED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216395037920599, '{"name":"Implementor"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 24, 'TASK_STATUS_CHANGED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216395166454936, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"yghpyrphe7jg","title":"beta"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 25, 'AGENT_STARTED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216395613142923, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 26, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216395732067542, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent yc3ripfwshum, with the role CRAFTER, in a Routa run. Your parent is agent oiid7ctdibvn. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId yghpyrphe7jg, note `task-yghpyrphe7jg`)\n\n# beta\nWrite its file.\n## Depends on\n- alpha\n## Verification\n```sh\ntest -f ''./beta.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./beta.txt''`\n\nIt is a part of this goal of the user''s:\n```\nBuild the sample\n```\n\nThese have landed, and are in your checkout:\n- alpha: Wrote alpha\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 27, 'AGENT_OUTPUT', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216395755447319, '{"text":"Writing beta","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 28, 'REPORT_SUBMITTED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216395760298688, '{"success":true,"summary":"Wrote beta","taskId":"yghpyrphe7jg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 33, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216396740259160, '{"text":"# Reports\n\n## CRAFTER moiminjwmsog on \"alpha\" (taskId tqeq2l3mw3lk, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote alpha\n```\n\nFiles changed: alpha.txt\n\nReceipts:\n- `test -f ''./alpha.txt''` passed (exit 0, 47ms) on fce5a79621\n\n## CRAFTER yc3ripfwshum on \"beta\" (taskId yghpyrphe7jg, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote beta\n```\n\nFiles changed: beta.txt\n\nReceipts:\n- `test -f ''./beta.txt''` passed (exit 0, 27ms) on 418086deb6\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":3}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 29, 'CHECK_FINISHED', 'u3kotuwlrl7b', '', 1799216396370982115, '{"command":"test -f ''./beta.txt''","duration":27,"exitCode":0,"receiptId":"jtz5rqd4nlum","stage":"task","taskId":"yghpyrphe7jg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 30, 'TASK_LANDED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216396370982115, '{"commit":"418086deb609cca2e430e2265892dab8cf0b8231","files":1,"result":"landed","taskId":"yghpyrphe7jg","title":"beta"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 31, 'TASK_STATUS_CHANGED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216396370982115, '{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"yghpyrphe7jg","title":"beta"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 32, 'AGENT_COMPLETED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216396370982115, '{"name":"Implementor"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 38, 'AGENT_STARTED', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216397608203656, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 39, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216397712622476, '{"text":"# Verifier\n\nYou judge whether finished work meets its acceptance criteria. The current folder is a throwaway checkout\nof that work: run anything in it, but no edit of yours is kept.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the goal, the criteria, the diff and the receipts below. Receipts are commands that Routa ran\n   itself, so you need not repeat them. An implementor''s summary is a claim, not evidence.\n3. For each criterion, find evidence: read the code, run it, try the edge cases. Carry out the manual\n   steps where you can. Then mark it:\n   - **VERIFIED**: you saw it hold. Name the file, test or command.\n   - **DEVIATION**: it is built, but behaves differently. Say how, and give the smallest fix.\n   - **MISSING**: it is absent, or you found no evidence.\n4. Look hard at each existing test that was edited or deleted: a check that passes because it was\n   weakened proves nothing. A failure that was already on the base is not this work''s fault, unless the\n   goal was to fix it.\n5. Call `report_to_parent`, then **end your turn**. Give:\n   - `verdict`: `APPROVED` only if every criterion is VERIFIED and the work serves the user''s goal;\n     `NOT_APPROVED` if any is not; `BLOCKED` if you could not judge. `success` is true only for APPROVED.\n   - `confidence`: high, medium or low.\n   - `criteria`: one `{criterion, status, evidence}` for each, quoting the criterion as it is written.\n   - `summary`: what you read and ran, what must be fixed, then risks and follow-ups.\n\nThere is no approval in part. Do not fix code, and do not reject for taste: what the criteria do not ask\nfor is a follow-up. Write notes with Routa''s note tools, never as files. A verdict that is only in your\nreply does not count.\n\nYou are agent fjijnz6h2zml, with the role GATE, in a Routa run. Your parent is agent oiid7ctdibvn. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Verify the whole run, at commit 418086deb6\n\nThe user''s goal:\n```\nBuild the sample\n```\n\n## Criteria to judge\n- Every file is there\n\n## Tasks\n- Its agent claims: Wrote alpha\n- Its agent claims: Wrote beta\n\n## Receipts\n- `test -f ''./alpha.txt''` passed (exit 0, 16ms) on 418086deb6\n- `test -f ''./beta.txt''` passed (exit 0, 53ms) on 418086deb6\n\n## Diff\n\nFiles: alpha.txt, beta.txt\n\nAll of it: `git diff 123c0d948a 418086deb6`\n\n```\ndiff --git a/alpha.txt b/alpha.txt\nnew file mode 100644\nindex 0000000..19f86f4\n--- /dev/null\n+++ b/alpha.txt\n@@ -0,0 +1 @@\n+done\ndiff --git a/beta.txt b/beta.txt\nnew file mode 100644\nindex 0000000..19f86f4\n--- /dev/null\n+++ b/beta.txt\n@@ -0,0 +1 @@\n+done\n```\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 41, 'VERDICT_GIVEN', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216397769147880, '{"summary":"All is verified","taskId":"","verdict":"APPROVED"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 42, 'TASK_STATUS_CHANGED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216397769147880, '{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"tqeq2l3mw3lk","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 43, 'TASK_COMPLETED', 'u3kotuwlrl7b', 'moiminjwmsog', 1799216397769147880, '{"taskId":"tqeq2l3mw3lk","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 44, 'TASK_STATUS_CHANGED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216397769147880, '{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"yghpyrphe7jg","title":"beta"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 45, 'TASK_COMPLETED', 'u3kotuwlrl7b', 'yc3ripfwshum', 1799216397769147880, '{"taskId":"yghpyrphe7jg","title":"beta"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 46, 'AGENT_COMPLETED', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216397769147880, '{"name":"Verifier"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 34, 'AGENT_CREATED', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216396846497058, '{"name":"Verifier","parentId":"oiid7ctdibvn","role":"GATE"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 35, 'TASK_ASSIGNED', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216396846497058, '{"agentId":"fjijnz6h2zml","role":"GATE","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 47, 'AGENT_PROMPTED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216397900219839, '{"text":"# Reports\n\n## GATE fjijnz6h2zml on the whole run: APPROVED\n\nIts report:\n```\nAll is verified\n```\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":4}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 36, 'CHECK_FINISHED', 'u3kotuwlrl7b', '', 1799216397116361417, '{"command":"test -f ''./alpha.txt''","duration":16,"exitCode":0,"receiptId":"d5gmzk64pmph","stage":"final","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 37, 'CHECK_FINISHED', 'u3kotuwlrl7b', '', 1799216397116361417, '{"command":"test -f ''./beta.txt''","duration":53,"exitCode":0,"receiptId":"gzoonytbe2or","stage":"final","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 40, 'REPORT_SUBMITTED', 'u3kotuwlrl7b', 'fjijnz6h2zml', 1799216397738659154, '{"success":true,"summary":"All is verified","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 48, 'RUN_STATUS_CHANGED', 'u3kotuwlrl7b', '', 1799216397974026849, '{"reason":"","status":"COMPLETED"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 49, 'AGENT_COMPLETED', 'u3kotuwlrl7b', 'oiid7ctdibvn', 1799216397974026849, '{"name":"Coordinator"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 50, 'RUN_STATUS_CHANGED', 'pivwuby7br3s', '', 1799216399987220992, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 51, 'AGENT_CREATED', 'pivwuby7br3s', 'umdtipploxtn', 1799216399987220992, '{"name":"Nightly","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 52, 'TASK_CREATED', 'pivwuby7br3s', '', 1799216399987220992, '{"taskId":"76m7emls6avs","title":"tidy"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 53, 'RUN_STATUS_CHANGED', 'pivwuby7br3s', '', 1799216399987220992, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 54, 'AGENT_CREATED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216400304382997, '{"name":"tidy","parentId":"umdtipploxtn","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 55, 'TASK_ASSIGNED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216400304382997, '{"agentId":"svnpwhzjtjuh","role":"CRAFTER","taskId":"76m7emls6avs"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 56, 'TASK_STATUS_CHANGED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216400304382997, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"76m7emls6avs","title":"tidy"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 57, 'AGENT_STARTED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216400681081259, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 58, 'AGENT_PROMPTED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216400906678524, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent svnpwhzjtjuh, with the role CRAFTER, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# How this run works\n\nYou do one step of a workflow that the user has approved. Whatever your role says, there is no spec to read or write, nothing to delegate, and nobody to ask. What you leave in your checkout is committed when your turn ends, and later steps see it. Your last message is the step''s output, and all that later steps are told: make it complete. No report is needed, but if you cannot do the step, or do not approve what it asks you to judge, first call report_to_parent with success false.\n\n# Your step: tidy\n\nTidy the docs\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 59, 'REPORT_SUBMITTED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216400996251912, '{"success":true,"summary":"Wrote tidy","taskId":"76m7emls6avs"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 60, 'AGENT_OUTPUT', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216401008264781, '{"text":"Writing tidy","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 61, 'TASK_LANDED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216401716392215, '{"commit":"34a4a112ec2a51b39f26c4cb831720516447a694","files":1,"result":"landed","taskId":"76m7emls6avs","title":"tidy"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 62, 'TASK_STATUS_CHANGED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216401716392215, '{"from":"IN_PROGRESS","reason":"","status":"COMPLETED","taskId":"76m7emls6avs","title":"tidy"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 63, 'TASK_COMPLETED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216401716392215, '{"taskId":"76m7emls6avs","title":"tidy"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 64, 'AGENT_COMPLETED', 'pivwuby7br3s', 'svnpwhzjtjuh', 1799216401716392215, '{"name":"tidy"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 65, 'RUN_STATUS_CHANGED', 'pivwuby7br3s', '', 1799216401891928774, '{"reason":"","status":"COMPLETED"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 66, 'AGENT_COMPLETED', 'pivwuby7br3s', 'umdtipploxtn', 1799216401891928774, '{"name":"Nightly"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 67, 'RUN_STATUS_CHANGED', 'g7d6m3rdsgcv', '', 1799216403885387706, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 68, 'AGENT_CREATED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216403885387706, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 69, 'NOTICE', 'g7d6m3rdsgcv', '', 1799216403885387706, '{"text":"Only a server or worker on the machine that has /sample-machine/repo can host this run, since it has no remote. Nothing is pushed."}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 70, 'AGENT_STARTED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216404628374279, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 71, 'AGENT_PROMPTED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216404760582103, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent ydneu4y4bgx6, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nCelebrate\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 72, 'TASK_CREATED', 'g7d6m3rdsgcv', '', 1799216404812695214, '{"taskId":"noj4yrwebrzg","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 73, 'NOTE_UPDATED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216404812695214, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 74, 'PLAN_APPROVED', 'g7d6m3rdsgcv', '', 1799216405061614252, '{"revision":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 75, 'RUN_STATUS_CHANGED', 'g7d6m3rdsgcv', '', 1799216405061614252, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 76, 'AGENT_PROMPTED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216405109864815, '{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- noj4yrwebrzg: alpha (PENDING)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 77, 'AGENT_CREATED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405148177094, '{"name":"Implementor","parentId":"ydneu4y4bgx6","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 78, 'TASK_ASSIGNED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405148177094, '{"agentId":"so35sbcrirjb","role":"CRAFTER","taskId":"noj4yrwebrzg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 79, 'TASK_STATUS_CHANGED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405266616894, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"noj4yrwebrzg","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 80, 'AGENT_STARTED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405632451032, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 82, 'REPORT_SUBMITTED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405703183029, '{"success":true,"summary":"Wrote alpha","taskId":"noj4yrwebrzg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 81, 'AGENT_PROMPTED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405665696305, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent so35sbcrirjb, with the role CRAFTER, in a Routa run. Your parent is agent ydneu4y4bgx6. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId noj4yrwebrzg, note `task-noj4yrwebrzg`)\n\n# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./alpha.txt''`\n\nIt is a part of this goal of the user''s:\n```\nCelebrate\n```\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 84, 'CHECK_FINISHED', 'g7d6m3rdsgcv', '', 1799216406407722367, '{"command":"test -f ''./alpha.txt''","duration":44,"exitCode":0,"receiptId":"mbf644mamaka","stage":"task","taskId":"noj4yrwebrzg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 85, 'TASK_LANDED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216406407722367, '{"commit":"79212d6bccc307a7e47ef73596da2561bfbb7188","files":1,"result":"landed","taskId":"noj4yrwebrzg","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 86, 'TASK_STATUS_CHANGED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216406407722367, '{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"noj4yrwebrzg","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 87, 'AGENT_COMPLETED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216406407722367, '{"name":"Implementor"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 91, 'CHECK_FINISHED', 'g7d6m3rdsgcv', '', 1799216407425377253, '{"command":"test -f ''./alpha.txt''","duration":22,"exitCode":0,"receiptId":"vbr4v6k6slmw","stage":"final","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 92, 'AGENT_STARTED', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407552894344, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 94, 'REPORT_SUBMITTED', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407600181463, '{"success":true,"summary":"All is verified","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 95, 'VERDICT_GIVEN', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407612889071, '{"summary":"All is verified","taskId":"","verdict":"APPROVED"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 96, 'TASK_STATUS_CHANGED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216407612889071, '{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"noj4yrwebrzg","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 97, 'TASK_COMPLETED', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216407612889071, '{"taskId":"noj4yrwebrzg","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 98, 'AGENT_COMPLETED', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407612889071, '{"name":"Verifier"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 99, 'AGENT_PROMPTED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216407659104534, '{"text":"# Reports\n\n## GATE x7kdoaksjxue on the whole run: APPROVED\n\nIts report:\n```\nAll is verified\n```\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":4}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 83, 'AGENT_OUTPUT', 'g7d6m3rdsgcv', 'so35sbcrirjb', 1799216405728487691, '{"text":"Writing alpha","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 88, 'AGENT_PROMPTED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216406915784841, '{"text":"# Reports\n\n## CRAFTER so35sbcrirjb on \"alpha\" (taskId noj4yrwebrzg, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote alpha\n```\n\nFiles changed: alpha.txt\n\nReceipts:\n- `test -f ''./alpha.txt''` passed (exit 0, 44ms) on 79212d6bcc\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":3}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 89, 'AGENT_CREATED', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407005392019, '{"name":"Verifier","parentId":"ydneu4y4bgx6","role":"GATE"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 90, 'TASK_ASSIGNED', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407005392019, '{"agentId":"x7kdoaksjxue","role":"GATE","taskId":""}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 93, 'AGENT_PROMPTED', 'g7d6m3rdsgcv', 'x7kdoaksjxue', 1799216407588446694, '{"text":"# Verifier\n\nYou judge whether finished work meets its acceptance criteria. The current folder is a throwaway checkout\nof that work: run anything in it, but no edit of yours is kept.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the goal, the criteria, the diff and the receipts below. Receipts are commands that Routa ran\n   itself, so you need not repeat them. An implementor''s summary is a claim, not evidence.\n3. For each criterion, find evidence: read the code, run it, try the edge cases. Carry out the manual\n   steps where you can. Then mark it:\n   - **VERIFIED**: you saw it hold. Name the file, test or command.\n   - **DEVIATION**: it is built, but behaves differently. Say how, and give the smallest fix.\n   - **MISSING**: it is absent, or you found no evidence.\n4. Look hard at each existing test that was edited or deleted: a check that passes because it was\n   weakened proves nothing. A failure that was already on the base is not this work''s fault, unless the\n   goal was to fix it.\n5. Call `report_to_parent`, then **end your turn**. Give:\n   - `verdict`: `APPROVED` only if every criterion is VERIFIED and the work serves the user''s goal;\n     `NOT_APPROVED` if any is not; `BLOCKED` if you could not judge. `success` is true only for APPROVED.\n   - `confidence`: high, medium or low.\n   - `criteria`: one `{criterion, status, evidence}` for each, quoting the criterion as it is written.\n   - `summary`: what you read and ran, what must be fixed, then risks and follow-ups.\n\nThere is no approval in part. Do not fix code, and do not reject for taste: what the criteria do not ask\nfor is a follow-up. Write notes with Routa''s note tools, never as files. A verdict that is only in your\nreply does not count.\n\nYou are agent x7kdoaksjxue, with the role GATE, in a Routa run. Your parent is agent ydneu4y4bgx6. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Verify the whole run, at commit 79212d6bcc\n\nThe user''s goal:\n```\nCelebrate\n```\n\n## Criteria to judge\n- Every file is there\n\n## Tasks\n- Its agent claims: Wrote alpha\n\n## Receipts\n- `test -f ''./alpha.txt''` passed (exit 0, 22ms) on 79212d6bcc\n\n## Diff\n\nFiles: alpha.txt\n\nAll of it: `git diff 123c0d948a 79212d6bcc`\n\n```\ndiff --git a/alpha.txt b/alpha.txt\nnew file mode 100644\nindex 0000000..19f86f4\n--- /dev/null\n+++ b/alpha.txt\n@@ -0,0 +1 @@\n+done\n```\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 100, 'RUN_STATUS_CHANGED', 'g7d6m3rdsgcv', '', 1799216407732804167, '{"reason":"","status":"COMPLETED"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 101, 'AGENT_COMPLETED', 'g7d6m3rdsgcv', 'ydneu4y4bgx6', 1799216407732804167, '{"name":"Coordinator"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 102, 'TASK_CREATED', '', '', 1799216408664188151, '{"taskId":"bumiz2d4uk3t","title":"First"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 103, 'TASK_CREATED', '', '', 1799216409122261574, '{"taskId":"pll2myumg566","title":"Second"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 104, 'AGENT_CREATED', '', 'eixvxpfe2zkl', 1799216409530399754, '{"name":"Reviewer","parentId":"","role":"GATE"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 105, 'NOTE_UPDATED', '', '', 1799216409768177497, '{"noteId":"style","title":"House style","type":"general"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 106, 'NOTE_UPDATED', '', '', 1799216410014216702, '{"noteId":"style","title":"House style","type":"general"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 107, 'RUN_STATUS_CHANGED', 'vohqfgpmt6ne', '', 1799216411454097705, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 108, 'AGENT_CREATED', 'vohqfgpmt6ne', '6pyswujwlz2a', 1799216411454097705, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 109, 'AGENT_STARTED', 'vohqfgpmt6ne', '6pyswujwlz2a', 1799216411702697071, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 110, 'AGENT_PROMPTED', 'vohqfgpmt6ne', '6pyswujwlz2a', 1799216411760272268, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent 6pyswujwlz2a, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nBuild the sample\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 111, 'TASK_CREATED', 'vohqfgpmt6ne', '', 1799216411806107896, '{"taskId":"bjzc64mktinq","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 112, 'NOTE_UPDATED', 'vohqfgpmt6ne', '6pyswujwlz2a', 1799216411806107896, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 113, 'PLAN_APPROVED', 'vohqfgpmt6ne', '', 1799216411899223776, '{"revision":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 114, 'RUN_STATUS_CHANGED', 'vohqfgpmt6ne', '', 1799216411899223776, '{"reason":"","status":"RUNNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 115, 'AGENT_PROMPTED', 'vohqfgpmt6ne', '6pyswujwlz2a', 1799216411940379461, '{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- bjzc64mktinq: alpha (PENDING)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 116, 'AGENT_CREATED', 'vohqfgpmt6ne', 'tun34lw66uwg', 1799216411967144852, '{"name":"Implementor","parentId":"6pyswujwlz2a","role":"CRAFTER"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 117, 'TASK_ASSIGNED', 'vohqfgpmt6ne', 'tun34lw66uwg', 1799216411967144852, '{"agentId":"tun34lw66uwg","role":"CRAFTER","taskId":"bjzc64mktinq"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 118, 'TASK_STATUS_CHANGED', 'vohqfgpmt6ne', 'tun34lw66uwg', 1799216412004219460, '{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"bjzc64mktinq","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 119, 'AGENT_STARTED', 'vohqfgpmt6ne', 'tun34lw66uwg', 1799216412216622738, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 120, 'AGENT_PROMPTED', 'vohqfgpmt6ne', 'tun34lw66uwg', 1799216412263622819, '{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent tun34lw66uwg, with the role CRAFTER, in a Routa run. Your parent is agent 6pyswujwlz2a. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId bjzc64mktinq, note `task-bjzc64mktinq`)\n\n# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```\n\nIt lands when Routa has run these on it, and they pass:\n- `test -f ''./alpha.txt''`\n\nIt is a part of this goal of the user''s:\n```\nBuild the sample\n```\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 121, 'MESSAGE_SENT', 'vohqfgpmt6ne', '', 1799216412496948080, '{"message":"Mind the last line","toAgentId":"tun34lw66uwg"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 122, 'RUN_STATUS_CHANGED', 'vohqfgpmt6ne', '', 1799216412725388980, '{"reason":"Interrupted.","status":"PAUSED"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 123, 'RUN_STATUS_CHANGED', 'e2nfcmhpui62', '', 1799216413193413496, '{"reason":"","status":"PLANNING"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 124, 'AGENT_CREATED', 'e2nfcmhpui62', '5hca5ceefjlr', 1799216413193413496, '{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 125, 'AGENT_STARTED', 'e2nfcmhpui62', '5hca5ceefjlr', 1799216413484228875, '{"continued":false,"model":"","provider":"puppet"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 126, 'AGENT_PROMPTED', 'e2nfcmhpui62', '5hca5ceefjlr', 1799216413528975886, '{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent 5hca5ceefjlr, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nPlan the sample\n","turn":1}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 127, 'TASK_CREATED', 'e2nfcmhpui62', '', 1799216413537351889, '{"taskId":"vdhtmr67fmat","title":"alpha"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 128, 'NOTE_UPDATED', 'e2nfcmhpui62', '5hca5ceefjlr', 1799216413537351889, '{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO public.events VALUES ('t4hp6dici5co', 129, 'RUN_STATUS_CHANGED', 'e2nfcmhpui62', '', 1799216413593580383, '{"reason":"The plan awaits your approval.","status":"AWAITING_APPROVAL"}');


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.logins VALUES ('652480a55339beba06f5359951a95de10d1e336f830bda811c544aba3ccfd124', 1799216413964173053, '{"id":"652480a55339beba06f5359951a95de10d1e336f830bda811c544aba3ccfd124","createdAt":"2027-01-06T06:20:13.964173053Z","updatedAt":"2027-01-06T06:20:13.964173053Z","session":false,"expires":"2027-01-06T06:30:13.964173053Z"}');


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.messages VALUES ('jrvldurum6fr', 'vohqfgpmt6ne', 1799216412004219460, '{"id":"jrvldurum6fr","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:12.00421946Z","updatedAt":"2027-01-06T06:20:12.00421946Z","agentId":"tun34lw66uwg","kind":"assignment","delivering":true}');
INSERT INTO public.messages VALUES ('t2ebw2sfb7ix', 'vohqfgpmt6ne', 1799216412496948080, '{"id":"t2ebw2sfb7ix","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:12.49694808Z","updatedAt":"2027-01-06T06:20:12.49694808Z","agentId":"tun34lw66uwg","kind":"user","text":"Mind the last line"}');
INSERT INTO public.messages VALUES ('wzhwzur3cbuz', 'vohqfgpmt6ne', 1799216412725388980, '{"id":"wzhwzur3cbuz","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:12.72538898Z","updatedAt":"2027-01-06T06:20:12.72538898Z","agentId":"tun34lw66uwg","kind":"interrupted","text":"Routa was stopped.","delivering":true}');


--
-- Data for Name: note_readers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.note_readers VALUES ('u3kotuwlrl7b', 'spec', 'oiid7ctdibvn', '38wzctvaensmm');
INSERT INTO public.note_readers VALUES ('u3kotuwlrl7b', 'task-tqeq2l3mw3lk', '', 'uc4ivyf0esq3');
INSERT INTO public.note_readers VALUES ('u3kotuwlrl7b', 'task-yghpyrphe7jg', '', '3uys5ouneli25');
INSERT INTO public.note_readers VALUES ('pivwuby7br3s', 'task-76m7emls6avs', '', '3mzsru4d4ty1l');
INSERT INTO public.note_readers VALUES ('g7d6m3rdsgcv', 'spec', 'ydneu4y4bgx6', '3pbd5fgizninc');
INSERT INTO public.note_readers VALUES ('g7d6m3rdsgcv', 'task-noj4yrwebrzg', '', 'uc4ivyf0esq3');
INSERT INTO public.note_readers VALUES ('vohqfgpmt6ne', 'spec', '6pyswujwlz2a', '3pbd5fgizninc');
INSERT INTO public.note_readers VALUES ('vohqfgpmt6ne', 'task-bjzc64mktinq', '', 'uc4ivyf0esq3');
INSERT INTO public.note_readers VALUES ('e2nfcmhpui62', 'spec', '5hca5ceefjlr', '3pbd5fgizninc');
INSERT INTO public.note_readers VALUES ('e2nfcmhpui62', 'task-vdhtmr67fmat', '', 'uc4ivyf0esq3');


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.notes VALUES ('t4hp6dici5co', 'u3kotuwlrl7b', 'spec', 'spec', 'Spec', 1799216392112489588, 1799216393209010096, '# Sample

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
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'u3kotuwlrl7b', 'task-tqeq2l3mw3lk', 'task', 'alpha', 1799216393209010100, 1799216393209010096, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'u3kotuwlrl7b', 'task-yghpyrphe7jg', 'task', 'beta', 1799216393209010101, 1799216393209010096, '# beta
Write its file.
## Depends on
- alpha
## Verification
```sh
test -f ''./beta.txt''
```', '3uys5ouneli25', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'pivwuby7br3s', 'spec', 'spec', 'Spec', 1799216399987220996, 1799216399987220992, '', '3mzsru4d4ty1l', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'pivwuby7br3s', 'task-76m7emls6avs', 'task', 'tidy', 1799216399987220997, 1799216399987220992, '', '3mzsru4d4ty1l', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'g7d6m3rdsgcv', 'spec', 'spec', 'Spec', 1799216403885387709, 1799216404812695214, '# Sample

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
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'g7d6m3rdsgcv', 'task-noj4yrwebrzg', 'task', 'alpha', 1799216404812695217, 1799216404812695214, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', '', 'task-bumiz2d4uk3t', 'task', 'First', 1799216408664188152, 1799216408664188151, '# First
Say ''é''
and more

## Definition of Done
- It is said
', '1ukhszf9mlc6', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', '', 'task-pll2myumg566', 'task', 'Second', 1799216409122261575, 1799216409122261574, '# Second
Follow
', '3r19rko4q2ekz', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', '', 'style', 'general', 'House style', 1799216409768177497, 1799216410014216702, 'Tabs — naïvely, always', '1jttitxvdl5mm', '\x387f03010107686973746f727901ff800001030105456469747301ff84000106426c6f636b7301ff8a0001074c656e6774687301ff880000001aff830201010b5b5d637264742e6564697401ff840001ff8200002eff81030101046564697401ff82000103010249440106000105436c6f636b010400010657656967687401040000001bff890201010c5b5d637264742e626c6f636b01ff8a0001ff8600002fff8503010105626c6f636b01ff86000103010454657874010c000104426f726e01040001044469656401ff8800000013ff87020101055b5d696e7401ff8800010400003fff80010201f8cb46fa6b37458ee20001f865fa1fc4901a68be010201ff8e00010401015302010200020200010670616365732c020102000001040024000e00');
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'vohqfgpmt6ne', 'spec', 'spec', 'Spec', 1799216411454097708, 1799216411806107896, '# Sample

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
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'vohqfgpmt6ne', 'task-bjzc64mktinq', 'task', 'alpha', 1799216411806107899, 1799216411806107896, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'e2nfcmhpui62', 'spec', 'spec', 'Spec', 1799216413193413499, 1799216413537351889, '# Sample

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
INSERT INTO public.notes VALUES ('t4hp6dici5co', 'e2nfcmhpui62', 'task-vdhtmr67fmat', 'task', 'alpha', 1799216413537351892, 1799216413537351889, '# alpha
Write its file.
## Verification
```sh
test -f ''./alpha.txt''
```', 'uc4ivyf0esq3', NULL);


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.receipts VALUES ('h5sdg4impymw', 'u3kotuwlrl7b', 'tqeq2l3mw3lk', 1799216395037920599, '{"id":"h5sdg4impymw","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:55.037920599Z","updatedAt":"2027-01-06T06:19:55.037920599Z","taskId":"tqeq2l3mw3lk","stage":"task","commit":"fce5a79621e7efc16fd4577e6212fe5133ebe7d7","command":"test -f ''./alpha.txt''","exitCode":0,"duration":47,"output":""}');
INSERT INTO public.receipts VALUES ('jtz5rqd4nlum', 'u3kotuwlrl7b', 'yghpyrphe7jg', 1799216396370982115, '{"id":"jtz5rqd4nlum","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:56.370982115Z","updatedAt":"2027-01-06T06:19:56.370982115Z","taskId":"yghpyrphe7jg","stage":"task","commit":"418086deb609cca2e430e2265892dab8cf0b8231","command":"test -f ''./beta.txt''","exitCode":0,"duration":27,"output":""}');
INSERT INTO public.receipts VALUES ('d5gmzk64pmph', 'u3kotuwlrl7b', '', 1799216397116361417, '{"id":"d5gmzk64pmph","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:57.116361417Z","updatedAt":"2027-01-06T06:19:57.116361417Z","taskId":"","stage":"final","commit":"418086deb609cca2e430e2265892dab8cf0b8231","command":"test -f ''./alpha.txt''","exitCode":0,"duration":16,"output":""}');
INSERT INTO public.receipts VALUES ('gzoonytbe2or', 'u3kotuwlrl7b', '', 1799216397116361418, '{"id":"gzoonytbe2or","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:57.116361417Z","updatedAt":"2027-01-06T06:19:57.116361417Z","taskId":"","stage":"final","commit":"418086deb609cca2e430e2265892dab8cf0b8231","command":"test -f ''./beta.txt''","exitCode":0,"duration":53,"output":""}');
INSERT INTO public.receipts VALUES ('mbf644mamaka', 'g7d6m3rdsgcv', 'noj4yrwebrzg', 1799216406407722367, '{"id":"mbf644mamaka","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:06.407722367Z","updatedAt":"2027-01-06T06:20:06.407722367Z","taskId":"noj4yrwebrzg","stage":"task","commit":"79212d6bccc307a7e47ef73596da2561bfbb7188","command":"test -f ''./alpha.txt''","exitCode":0,"duration":44,"output":""}');
INSERT INTO public.receipts VALUES ('vbr4v6k6slmw', 'g7d6m3rdsgcv', '', 1799216407425377253, '{"id":"vbr4v6k6slmw","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:07.425377253Z","updatedAt":"2027-01-06T06:20:07.425377253Z","taskId":"","stage":"final","commit":"79212d6bccc307a7e47ef73596da2561bfbb7188","command":"test -f ''./alpha.txt''","exitCode":0,"duration":22,"output":""}');


--
-- Data for Name: remote_logins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.remote_logins VALUES ('42zxrm5ktuyl', 'http://127.0.0.1:45175/remote.git', 'robot:sample');


--
-- Data for Name: river_job; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.river_job VALUES (1, 'completed', 1, 25, '2027-01-06 06:20:03.627652+00', '2027-01-06 06:20:03.580288+00', '2027-01-06 06:20:04.197368+00', '2027-01-06 06:20:03.580288+00', 3, '{"taskId": "54qzgyskkpzr"}', '{vm_2027_01_06T06_20_03_092570}', NULL, 'background_task', '{}', 'automation', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'completed', 1, 3, '2027-01-06 06:20:04.393018+00', '2027-01-06 06:20:04.360461+00', '2027-01-06 06:20:04.426709+00', '2027-01-06 06:20:04.357245+00', 1, '{}', '{vm_2027_01_06T06_20_03_092570}', NULL, 'sweep', '{"periodic": true}', 'automation', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'available', 0, 25, NULL, '2027-01-06 06:20:08.036322+00', NULL, '2027-01-06 06:20:08.036322+00', 3, '{"taskId": "54qzgyskkpzr"}', NULL, NULL, 'background_task', '{}', 'automation', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'completed', 1, 25, '2027-01-06 06:20:04.128655+00', '2027-01-06 06:20:04.113309+00', '2027-01-06 06:20:07.968205+00', '2027-01-06 06:20:04.113309+00', 3, '{"runId": "g7d6m3rdsgcv"}', '{vm_2027_01_06T06_20_03_092570}', NULL, 'run', '{}', 'runs', '{}', '\xb615d20c7ebe4d94624a417ae9e02b9816f02742a3cedeabf519eab68777de5a', B'11110001');
INSERT INTO public.river_job VALUES (6, 'available', 0, 25, NULL, '2027-01-06 06:20:13.757+00', NULL, '2027-01-06 06:20:13.757+00', 4, '{"taskId": "7h54fssvgegj"}', NULL, NULL, 'background_task', '{}', 'automation', '{}', NULL, NULL);


--
-- Data for Name: river_leader; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: river_migration; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.river_migration VALUES ('main', 1, '2027-01-06 06:19:59.175254+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2027-01-06 06:19:59.200151+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2027-01-06 06:19:59.2695+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2027-01-06 06:19:59.281162+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2027-01-06 06:19:59.315434+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2027-01-06 06:19:59.372514+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2027-01-06 06:19:59.396174+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2027-01-06 06:19:59.440246+00');


--
-- Data for Name: river_notification; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: river_queue; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.river_queue VALUES ('runs', '2027-01-06 06:20:03.240184+00', '{}', NULL, '2027-01-06 06:20:03.240184+00');
INSERT INTO public.river_queue VALUES ('automation', '2027-01-06 06:20:03.276068+00', '{}', NULL, '2027-01-06 06:20:03.276068+00');


--
-- Data for Name: routa_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.routa_migrations VALUES (1, 0, true, '2027-01-06 06:19:51.187969');
INSERT INTO public.routa_migrations VALUES (2, 1, true, '2027-01-06 06:19:51.229425');
INSERT INTO public.routa_migrations VALUES (3, 2, true, '2027-01-06 06:19:51.65174');
INSERT INTO public.routa_migrations VALUES (4, 3, true, '2027-01-06 06:19:51.712763');
INSERT INTO public.routa_migrations VALUES (5, 4, true, '2027-01-06 06:19:51.738847');
INSERT INTO public.routa_migrations VALUES (6, 5, true, '2027-01-06 06:19:51.798327');
INSERT INTO public.routa_migrations VALUES (7, 6, true, '2027-01-06 06:19:51.817612');


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.runs VALUES ('u3kotuwlrl7b', 't4hp6dici5co', '/sample-machine/repo', 'COMPLETED', 1799216398339841436, 1, '', -6795364578871345152, 1799216392112489585, '{"id":"u3kotuwlrl7b","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:19:52.112489583Z","updatedAt":"2027-01-06T06:19:57.974026849Z","status":"COMPLETED","reason":"","prompt":"Build the sample","codebaseId":"7xnwbomsb3zs","repoPath":"/sample-machine/repo","leadId":"oiid7ctdibvn","options":{"autoApprove":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.5},"branch":"routa/build-the-sample","base":"123c0d948af038c1e875aaf6f9ab11c634e56363","tip":"418086deb609cca2e430e2265892dab8cf0b8231","published":"418086deb609cca2e430e2265892dab8cf0b8231","landings":2,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]},"verifiedTip":"418086deb609cca2e430e2265892dab8cf0b8231","tipCheck":{"commit":"418086deb609cca2e430e2265892dab8cf0b8231","commands":["test -f ''./alpha.txt''","test -f ''./beta.txt''"]}}');
INSERT INTO public.runs VALUES ('pivwuby7br3s', 't4hp6dici5co', '/sample-machine/repo', 'COMPLETED', 1799216402210401137, 1, '', -6795364578871345152, 1799216399987220993, '{"id":"pivwuby7br3s","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:19:59.987220992Z","updatedAt":"2027-01-06T06:20:01.891928774Z","status":"COMPLETED","reason":"","prompt":"Nightly: the docs","codebaseId":"7xnwbomsb3zs","repoPath":"/sample-machine/repo","leadId":"umdtipploxtn","options":{},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"workflow":{"id":"nightly","name":"Nightly","trigger":{"type":"schedule","cron":"0 0 29 2 *"},"steps":[{"name":"tidy","specialist":"crafter","input":"Tidy ${trigger.payload}","onFailure":"stop","role":"CRAFTER","modelTier":"BALANCED","provider":"puppet"}],"payload":"the docs","trunk":"123c0d948af038c1e875aaf6f9ab11c634e56363"},"branch":"routa/nightly-the-docs","base":"123c0d948af038c1e875aaf6f9ab11c634e56363","tip":"34a4a112ec2a51b39f26c4cb831720516447a694","published":"34a4a112ec2a51b39f26c4cb831720516447a694","landings":1,"approved":true,"planVersion":0,"terms":{"setup":null,"acceptanceCriteria":null,"verificationPlan":null,"manualSteps":null}}');
INSERT INTO public.runs VALUES ('g7d6m3rdsgcv', 't4hp6dici5co', '/sample-machine/repo', 'COMPLETED', 1799216407879050674, 1, '', -6795364578871345152, 1799216403885387706, '{"id":"g7d6m3rdsgcv","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:03.885387706Z","updatedAt":"2027-01-06T06:20:07.732804167Z","status":"COMPLETED","reason":"","prompt":"Celebrate","codebaseId":"7xnwbomsb3zs","repoPath":"/sample-machine/repo","leadId":"ydneu4y4bgx6","options":{"autoApprove":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"backgroundTaskId":"54qzgyskkpzr","priority":"NORMAL","carrier":"MDWIGJPDOEGC43VCUSF5NPCJLB","stays":"it has no remote","branch":"routa/celebrate","base":"123c0d948af038c1e875aaf6f9ab11c634e56363","tip":"79212d6bccc307a7e47ef73596da2561bfbb7188","published":"79212d6bccc307a7e47ef73596da2561bfbb7188","landings":1,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]},"verifiedTip":"79212d6bccc307a7e47ef73596da2561bfbb7188","tipCheck":{"commit":"79212d6bccc307a7e47ef73596da2561bfbb7188","commands":["test -f ''./alpha.txt''"]}}');
INSERT INTO public.runs VALUES ('vohqfgpmt6ne', 't4hp6dici5co', '/sample-machine/repo', 'PAUSED', 1799216414341796779, 2, '', -6795364578871345152, 1799216411454097705, '{"id":"vohqfgpmt6ne","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:11.454097705Z","updatedAt":"2027-01-06T06:20:12.72538898Z","status":"PAUSED","reason":"Interrupted.","prompt":"Build the sample","codebaseId":"7xnwbomsb3zs","repoPath":"/sample-machine/repo","leadId":"6pyswujwlz2a","options":{"autoApprove":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"branch":"routa/build-the-sample-vohqfg","base":"123c0d948af038c1e875aaf6f9ab11c634e56363","tip":"123c0d948af038c1e875aaf6f9ab11c634e56363","published":"123c0d948af038c1e875aaf6f9ab11c634e56363","landings":0,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]},"replies":1}');
INSERT INTO public.runs VALUES ('e2nfcmhpui62', 't4hp6dici5co', '/sample-machine/repo', 'AWAITING_APPROVAL', 1799216414116098984, 2, '', -6795364578871345152, 1799216413193413496, '{"id":"e2nfcmhpui62","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:13.193413496Z","updatedAt":"2027-01-06T06:20:13.593580383Z","status":"AWAITING_APPROVAL","reason":"The plan awaits your approval.","prompt":"Plan the sample","codebaseId":"7xnwbomsb3zs","repoPath":"/sample-machine/repo","leadId":"5hca5ceefjlr","options":{},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"branch":"routa/plan-the-sample","base":"123c0d948af038c1e875aaf6f9ab11c634e56363","tip":"123c0d948af038c1e875aaf6f9ab11c634e56363","published":"123c0d948af038c1e875aaf6f9ab11c634e56363","landings":0,"approved":false,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every file is there"],"verificationPlan":[],"manualSteps":[]}}');


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.schedules VALUES ('pfslc2purajk', 't4hp6dici5co', 'nightly', 1799216398965100913, '{"id":"pfslc2purajk","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:19:58.965100912Z","updatedAt":"2027-01-06T06:19:58.965100912Z","name":"Nightly","cronExpr":"0 0 29 2 *","timezone":"UTC","taskPrompt":"","agentId":"","workflowId":"nightly","fromTrigger":true,"autoApprove":false,"enabled":true,"lastRunAt":null,"nextRunAt":"2028-02-29T00:00:00Z","nextRuns":["2028-02-29T00:00:00Z","2032-02-29T00:00:00Z","2036-02-29T00:00:00Z"]}');
INSERT INTO public.schedules VALUES ('g7qe34fzvnzb', 't4hp6dici5co', '', 1799216402685457644, '{"id":"g7qe34fzvnzb","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:02.685457644Z","updatedAt":"2027-01-06T06:20:03.529275686Z","name":"Leap day","cronExpr":"0 9 29 2 *","timezone":"Europe/Berlin","taskPrompt":"Celebrate","agentId":"","autoApprove":true,"enabled":true,"lastRunAt":"2027-01-06T06:20:03.529275686Z","lastTaskId":"54qzgyskkpzr","nextRunAt":"2028-02-29T08:00:00Z","nextRuns":["2028-02-29T09:00:00+01:00","2032-02-29T09:00:00+01:00","2036-02-29T09:00:00+01:00"]}');


--
-- Data for Name: specialists; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.specialists VALUES ('tester', 1799216410212603669, '{"id":"tester","createdAt":"2027-01-06T06:20:10.212603669Z","updatedAt":"2027-01-06T06:20:10.212603669Z","definition":{"id":"tester","name":"tester","description":"","role":"CRAFTER","defaultModelTier":"BALANCED","systemPrompt":"Write the tests first.","roleReminder":"","enabled":true,"source":"user"}}');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tasks VALUES ('noj4yrwebrzg', 't4hp6dici5co', 'g7d6m3rdsgcv', 'COMPLETED', 1799216404812695215, '{"id":"noj4yrwebrzg","workspaceId":"t4hp6dici5co","runId":"g7d6m3rdsgcv","createdAt":"2027-01-06T06:20:04.812695214Z","updatedAt":"2027-01-06T06:20:07.612889071Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"COMPLETED","dependencies":[],"assignedTo":"so35sbcrirjb","completionSummary":"Wrote alpha","verificationVerdict":"APPROVED","verificationReport":"All is verified","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"inSpec":true,"approved":true,"started":true,"landed":"79212d6bccc307a7e47ef73596da2561bfbb7188","landedOnto":"123c0d948af038c1e875aaf6f9ab11c634e56363","landing":1}');
INSERT INTO public.tasks VALUES ('tqeq2l3mw3lk', 't4hp6dici5co', 'u3kotuwlrl7b', 'COMPLETED', 1799216393209010097, '{"id":"tqeq2l3mw3lk","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:53.209010096Z","updatedAt":"2027-01-06T06:19:57.76914788Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"COMPLETED","dependencies":[],"assignedTo":"moiminjwmsog","completionSummary":"Wrote alpha","verificationVerdict":"APPROVED","verificationReport":"All is verified","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"inSpec":true,"approved":true,"started":true,"landed":"fce5a79621e7efc16fd4577e6212fe5133ebe7d7","landedOnto":"123c0d948af038c1e875aaf6f9ab11c634e56363","landing":1}');
INSERT INTO public.tasks VALUES ('yghpyrphe7jg', 't4hp6dici5co', 'u3kotuwlrl7b', 'COMPLETED', 1799216393209010098, '{"id":"yghpyrphe7jg","workspaceId":"t4hp6dici5co","runId":"u3kotuwlrl7b","createdAt":"2027-01-06T06:19:53.209010096Z","updatedAt":"2027-01-06T06:19:57.76914788Z","title":"beta","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./beta.txt''"],"body":"# beta\nWrite its file.\n## Depends on\n- alpha\n## Verification\n```sh\ntest -f ''./beta.txt''\n```","wording":"0af32c68c072bec9","status":"COMPLETED","dependencies":["tqeq2l3mw3lk"],"assignedTo":"yc3ripfwshum","completionSummary":"Wrote beta","verificationVerdict":"APPROVED","verificationReport":"All is verified","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"inSpec":true,"approved":true,"started":true,"landed":"418086deb609cca2e430e2265892dab8cf0b8231","landedOnto":"fce5a79621e7efc16fd4577e6212fe5133ebe7d7","landing":2}');
INSERT INTO public.tasks VALUES ('bumiz2d4uk3t', 't4hp6dici5co', '', 'PENDING', 1799216408664188151, '{"id":"bumiz2d4uk3t","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:08.664188151Z","updatedAt":"2027-01-06T06:20:08.664188151Z","title":"First","objective":"Say ''é''\nand more","scope":"","acceptanceCriteria":["It is said"],"verificationCommands":[],"body":"# First\nSay ''é''\nand more\n\n## Definition of Done\n- It is said\n","status":"PENDING","dependencies":[],"assignedTo":"","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null}}');
INSERT INTO public.tasks VALUES ('76m7emls6avs', 't4hp6dici5co', 'pivwuby7br3s', 'COMPLETED', 1799216399987220994, '{"id":"76m7emls6avs","workspaceId":"t4hp6dici5co","runId":"pivwuby7br3s","createdAt":"2027-01-06T06:19:59.987220992Z","updatedAt":"2027-01-06T06:20:01.716392215Z","title":"tidy","objective":"Tidy ${trigger.payload}","scope":"","acceptanceCriteria":[],"verificationCommands":[],"body":"Tidy the docs","status":"COMPLETED","dependencies":[],"assignedTo":"svnpwhzjtjuh","completionSummary":"Writing tidy","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":0.25},"approved":true,"started":true,"landed":"34a4a112ec2a51b39f26c4cb831720516447a694","landedOnto":"123c0d948af038c1e875aaf6f9ab11c634e56363","landing":1}');
INSERT INTO public.tasks VALUES ('bjzc64mktinq', 't4hp6dici5co', 'vohqfgpmt6ne', 'IN_PROGRESS', 1799216411806107897, '{"id":"bjzc64mktinq","workspaceId":"t4hp6dici5co","runId":"vohqfgpmt6ne","createdAt":"2027-01-06T06:20:11.806107896Z","updatedAt":"2027-01-06T06:20:14.301948735Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"IN_PROGRESS","dependencies":[],"assignedTo":"tun34lw66uwg","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true,"approved":true,"started":true,"checkpoint":"6305b2b4de1a2ad9df0fe927e942e2aef49ac28b"}');
INSERT INTO public.tasks VALUES ('pll2myumg566', 't4hp6dici5co', '', 'PENDING', 1799216409122261574, '{"id":"pll2myumg566","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:20:09.122261574Z","updatedAt":"2027-01-06T06:20:09.122261574Z","title":"Second","objective":"Follow","scope":"","acceptanceCriteria":[],"verificationCommands":[],"body":"# Second\nFollow\n","status":"PENDING","dependencies":["bumiz2d4uk3t"],"assignedTo":"","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null}}');
INSERT INTO public.tasks VALUES ('vdhtmr67fmat', 't4hp6dici5co', 'e2nfcmhpui62', 'PENDING', 1799216413537351890, '{"id":"vdhtmr67fmat","workspaceId":"t4hp6dici5co","runId":"e2nfcmhpui62","createdAt":"2027-01-06T06:20:13.537351889Z","updatedAt":"2027-01-06T06:20:13.537351889Z","title":"alpha","objective":"Write its file.","scope":"","acceptanceCriteria":[],"verificationCommands":["test -f ''./alpha.txt''"],"body":"# alpha\nWrite its file.\n## Verification\n```sh\ntest -f ''./alpha.txt''\n```","wording":"0af32c68c072bec9","status":"PENDING","dependencies":[],"assignedTo":"","completionSummary":"","verificationVerdict":"","verificationReport":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true}');


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens VALUES ('bx4xotyfvg5l', '954a80d61bed42d9c2f2bddb0b747b051115216b11a4d6fff2503bfac4b8757c', 1799216413892405806, '{"id":"bx4xotyfvg5l","createdAt":"2027-01-06T06:20:13.892405806Z","updatedAt":"2027-01-06T06:20:13.892405806Z","name":"fixture"}');


--
-- Data for Name: workflow_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workflow_runs VALUES ('pivwuby7br3s', 't4hp6dici5co', 'nightly', 1799216399987220992, '{"id":"pivwuby7br3s","workspaceId":"t4hp6dici5co","createdAt":"2027-01-06T06:19:59.987220992Z","updatedAt":"2027-01-06T06:19:59.987220992Z","workflowId":"nightly"}');


--
-- Data for Name: workflows; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workflows VALUES ('nightly', 1799216398965100912, '{"id":"nightly","createdAt":"2027-01-06T06:19:58.965100912Z","updatedAt":"2027-01-06T06:19:58.965100912Z","yamlContent":"name: Nightly\ntrigger: {type: schedule, cron: ''0 0 29 2 *''}\nsteps: [{name: tidy, specialist: crafter, input: ''Tidy ${trigger.payload}''}]\n"}');


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workspaces VALUES ('42zxrm5ktuyl', 'archived', 0, 1799216410364035070, '{"id":"42zxrm5ktuyl","createdAt":"2027-01-06T06:20:10.36403507Z","updatedAt":"2027-01-06T06:20:11.255141389Z","title":"Archive","status":"archived","metadata":{}}');
INSERT INTO public.workspaces VALUES ('t4hp6dici5co', 'active', 129, 1799216392112489583, '{"id":"t4hp6dici5co","createdAt":"2027-01-06T06:19:52.112489583Z","updatedAt":"2027-01-06T06:19:52.112489583Z","title":"repo","status":"active","metadata":{}}');


--
-- Name: river_job_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.river_job_id_seq', 6, true);


--
-- Name: river_notification_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);


--
-- Name: routa_migrations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.routa_migrations_id_seq', 7, true);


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


