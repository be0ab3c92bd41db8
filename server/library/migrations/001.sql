-- docs/library-storage.md describes the blobs.

CREATE TABLE opening (
    id    INTEGER PRIMARY KEY,
    eco   TEXT NOT NULL,
    name  TEXT NOT NULL,
    words TEXT NOT NULL,                        -- the name, folded for search
    UNIQUE (eco, name)
) STRICT;

-- A row never changes once it is written.
CREATE TABLE game (
    id           INTEGER PRIMARY KEY,
    added        INTEGER NOT NULL,              -- Unix time
    fingerprint  INTEGER,                       -- equal for duplicates; NULL if played here
    notes_digest INTEGER,                       -- NULL if bare
    opening      INTEGER REFERENCES opening,
    variant      INTEGER NOT NULL,
    start        TEXT,                          -- FEN; NULL for the usual start
    result       INTEGER NOT NULL,
    tags         BLOB NOT NULL,
    moves        BLOB NOT NULL,
    pgn          BLOB                           -- an annotated game or a match in full, zstd
) STRICT;

-- Not AUTOINCREMENT, which would write this number once for every game of an import.
CREATE TABLE next_game (id INTEGER NOT NULL) STRICT;
INSERT INTO next_game VALUES (1);

-- Outlives its game, so that a deleted game is not added again.
CREATE TABLE played (
    id   TEXT PRIMARY KEY,
    game INTEGER NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

-- The games that share their fingerprint with another.
CREATE TABLE twin (
    fingerprint INTEGER NOT NULL,
    game        INTEGER NOT NULL,
    annotated   INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE collection (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER,                              -- a person; NULL for the club
    name  TEXT                                  -- NULL for the games played here
) STRICT;
CREATE UNIQUE INDEX collection_by_name ON collection (ifnull(owner, ''), ifnull(name, ''));

-- Sets of games. Only a collection's `held` is not derived.
CREATE TABLE holding (
    collection INTEGER PRIMARY KEY,             -- 0 for the whole library
    size       INTEGER NOT NULL,                -- of `listed`
    listed     BLOB NOT NULL,
    counted    BLOB NOT NULL,
    held       BLOB NOT NULL
) STRICT;

CREATE TABLE removal (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    owner   INTEGER,
    expires INTEGER NOT NULL                    -- Unix time
) STRICT;

CREATE TABLE removed (
    removal    INTEGER NOT NULL REFERENCES removal ON DELETE CASCADE,
    collection INTEGER NOT NULL,                -- which may be gone
    name       TEXT,
    games      BLOB NOT NULL,
    UNIQUE (removal, collection)
) STRICT;

-- The search index, derived from `game`.
CREATE TABLE segment (
    first       INTEGER PRIMARY KEY,
    span        INTEGER NOT NULL,
    bucket_bits INTEGER NOT NULL
) STRICT;

CREATE TABLE segment_part (
    id   INTEGER PRIMARY KEY,                   -- segment.first << 24 | part
    data BLOB NOT NULL
) STRICT;
