-- Instants are milliseconds since 1970, UTC.

-- One row. The id tells this data folder from any other.
CREATE TABLE club (id TEXT NOT NULL) STRICT;
INSERT INTO club VALUES (lower(hex(randomblob(4))));

-- A row stays for good, because games and the other files refer to it.
CREATE TABLE person (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    -- The name as people::NameKey folds it.
    name_key TEXT,
    -- Argon2, as a PHC string. NULL for a guest.
    password_hash TEXT,
    created_at INTEGER NOT NULL,
    -- When the account was deleted, or the guest became someone else.
    left_at INTEGER
) STRICT;
CREATE UNIQUE INDEX account_by_name ON person (name_key) WHERE password_hash IS NOT NULL;
CREATE INDEX person_by_name ON person (name_key) WHERE name_key IS NOT NULL;

-- Only the SHA-256 of a token is kept, so a copy of this file signs nobody in.
CREATE TABLE session (
    token_hash BLOB PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES person,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX session_by_person ON session (person_id);

CREATE TABLE device_link (
    person_id INTEGER PRIMARY KEY REFERENCES person,
    token_hash BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE invitation (
    code_hash BLOB PRIMARY KEY,
    uses_left INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What the server still has to follow up, whichever process made the change. First, the sessions
-- whose sockets it must close.
CREATE TABLE ended_session (token_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER session_ended AFTER DELETE ON session BEGIN
    INSERT INTO ended_session VALUES (old.token_hash);
END;

-- Second, the people who have left and whose things must go to an heir, or be forgotten.
CREATE TABLE handover (
    person_id INTEGER PRIMARY KEY REFERENCES person,
    heir_id INTEGER REFERENCES person
) STRICT;
