-- app::policy::ClubSettings as JSON.
ALTER TABLE club ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';

ALTER TABLE person ADD COLUMN is_organiser INTEGER NOT NULL DEFAULT 0;
ALTER TABLE person ADD COLUMN is_muted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE person ADD COLUMN is_name_locked INTEGER NOT NULL DEFAULT 0;
-- Only organisers see it.
ALTER TABLE person ADD COLUMN real_name TEXT;

CREATE TABLE organiser_link (
    token_hash BLOB PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- It signs its person in until it is withdrawn.
CREATE TABLE card (
    person_id INTEGER PRIMARY KEY REFERENCES person,
    code_hash BLOB NOT NULL UNIQUE
) STRICT;

-- People are named in words, so an entry outlives them. No organiser is the command line.
CREATE TABLE organiser_log (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    organiser TEXT,
    subject TEXT,
    -- app::organiser::Deed as JSON.
    deed TEXT NOT NULL
) STRICT;

-- A copy of the line, which may have been pushed out of its chat since.
CREATE TABLE chat_report (
    line_id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES game,
    author_id INTEGER NOT NULL REFERENCES person,
    reporter_id INTEGER NOT NULL REFERENCES person,
    text TEXT NOT NULL,
    reported_at INTEGER NOT NULL
) STRICT;

-- Finished games whose PGN file and library record still have an old name or result.
CREATE TABLE stale_record (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id TEXT NOT NULL UNIQUE REFERENCES game
) STRICT;
