-- +goose Up
CREATE TABLE background_tasks (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    origin_id    TEXT NOT NULL, -- its schedule
    status       TEXT NOT NULL, -- as last seen; its run may be further
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
CREATE INDEX background_tasks_by_workspace ON background_tasks (workspace_id, position);
CREATE INDEX background_tasks_by_origin ON background_tasks (origin_id, position);
CREATE INDEX background_tasks_by_status ON background_tasks (status, position);

CREATE TABLE schedules (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    origin_id    TEXT NOT NULL, -- the workflow whose trigger it is
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);

CREATE TABLE workflows (
    id       TEXT PRIMARY KEY,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);

-- Finds the runs of a workflow. All else about one is in its run, whose id it has.
CREATE TABLE workflow_runs (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    origin_id    TEXT NOT NULL, -- its workflow
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
CREATE INDEX workflow_runs_by_workspace ON workflow_runs (workspace_id, position);
