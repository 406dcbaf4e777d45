-- +goose Up
CREATE TABLE logins (
    id       TEXT PRIMARY KEY, -- SHA-256 of a link's code or a browser's cookie
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
