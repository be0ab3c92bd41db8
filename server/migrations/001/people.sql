-- Instants are milliseconds since 1970, UTC.

-- One row. The id tells this data folder from any other.
CREATE TABLE club (id TEXT NOT NULL) STRICT;
INSERT INTO club VALUES (lower(hex(randomblob(4))));

CREATE TABLE person (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    created_at INTEGER NOT NULL
) STRICT;

-- Only the SHA-256 of a token is kept, so a copy of this file signs nobody in.
CREATE TABLE session (
    token_hash BLOB PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES person,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE device_link (
    person_id INTEGER PRIMARY KEY REFERENCES person,
    token_hash BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;
