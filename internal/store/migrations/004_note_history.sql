-- +goose Up
-- content stays the plain text. With no history, that begins at the text as it is.
ALTER TABLE notes ADD COLUMN version TEXT NOT NULL DEFAULT '0';
ALTER TABLE notes ADD COLUMN history BYTEA;

-- The version of each note that an agent last saw.
CREATE TABLE note_readers (
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    note_id  TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    version  TEXT NOT NULL,
    PRIMARY KEY (run_id, note_id, agent_id)
);
