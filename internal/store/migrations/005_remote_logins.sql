-- +goose Up
CREATE TABLE remote_logins (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    url          TEXT NOT NULL, -- without credentials
    login        TEXT NOT NULL,
    PRIMARY KEY (workspace_id, url)
);
