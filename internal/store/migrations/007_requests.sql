-- +goose Up
-- The requests that have changed a run, and that a client may send again.
CREATE TABLE requests (
    hash   TEXT PRIMARY KEY,
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE
);
CREATE INDEX requests_by_run ON requests (run_id);
