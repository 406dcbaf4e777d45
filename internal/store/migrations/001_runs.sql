-- One text for SQLite and Postgres. A record is its JSON in data; the other columns find and order it.

-- +goose Up
CREATE TABLE workspaces (
    id         TEXT PRIMARY KEY,
    status     TEXT NOT NULL,
    last_event BIGINT NOT NULL DEFAULT 0,
    position   BIGINT NOT NULL,
    data       TEXT NOT NULL
);

CREATE TABLE codebases (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    repo_path    TEXT NOT NULL,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL,
    UNIQUE (repo_path, workspace_id)
);

CREATE TABLE runs (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    repo_path    TEXT NOT NULL,
    status       TEXT NOT NULL,
    version      BIGINT NOT NULL DEFAULT 0, -- of the run with its tasks, agents, assignments and messages
    lease_epoch  BIGINT NOT NULL DEFAULT 0,
    lease_holder TEXT NOT NULL DEFAULT '',
    lease_until  BIGINT NOT NULL DEFAULT 0,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
CREATE INDEX runs_by_workspace ON runs (workspace_id, position);
CREATE INDEX runs_by_repository ON runs (repo_path, position);

CREATE TABLE tasks (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    run_id       TEXT NOT NULL,
    status       TEXT NOT NULL,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
CREATE INDEX tasks_by_workspace ON tasks (workspace_id, position);
CREATE INDEX tasks_by_run ON tasks (run_id, position);

CREATE TABLE agents (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    run_id       TEXT NOT NULL,
    status       TEXT NOT NULL,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
CREATE INDEX agents_by_workspace ON agents (workspace_id, position);
CREATE INDEX agents_by_run ON agents (run_id, position);

CREATE TABLE assignments (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
CREATE INDEX assignments_by_run ON assignments (run_id, position);

CREATE TABLE messages (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
CREATE INDEX messages_by_run ON messages (run_id, position);

CREATE TABLE receipts (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    task_id  TEXT NOT NULL,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
CREATE INDEX receipts_by_run ON receipts (run_id, task_id, position);

CREATE TABLE notes (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    run_id       TEXT NOT NULL,
    id           TEXT NOT NULL,
    type         TEXT NOT NULL,
    title        TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    updated_at   BIGINT NOT NULL,
    content      TEXT NOT NULL,
    PRIMARY KEY (workspace_id, run_id, id)
);

CREATE TABLE events (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    id           BIGINT NOT NULL,
    type         TEXT NOT NULL,
    run_id       TEXT NOT NULL,
    agent_id     TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    data         TEXT NOT NULL,
    PRIMARY KEY (workspace_id, id)
);
CREATE INDEX events_by_run ON events (run_id, id);
CREATE INDEX events_by_agent ON events (agent_id, id);
