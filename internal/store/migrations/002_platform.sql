-- +goose Up
CREATE TABLE specialists (
    id       TEXT PRIMARY KEY,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);

CREATE TABLE tokens (
    id       TEXT PRIMARY KEY,
    hash     TEXT NOT NULL UNIQUE, -- SHA-256; the token itself is kept nowhere
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);

CREATE INDEX tasks_by_position ON tasks (position);
CREATE INDEX tasks_by_status ON tasks (status, workspace_id, position);
CREATE INDEX agents_by_position ON agents (position);
CREATE INDEX notes_by_workspace ON notes (workspace_id, created_at);
CREATE INDEX notes_by_run ON notes (run_id, created_at);
CREATE INDEX notes_by_id ON notes (workspace_id, id, run_id);
