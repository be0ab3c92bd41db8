-- docs/library-storage.md describes the blobs. Instants are milliseconds since 1970, UTC.

CREATE TABLE opening (
    id INTEGER PRIMARY KEY,
    eco TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The name as text::fold gives it.
    name_key TEXT NOT NULL,
    UNIQUE (eco, name)
) STRICT;

-- Only notes_digest and pgn ever change.
CREATE TABLE game (
    id INTEGER PRIMARY KEY,
    added_at INTEGER NOT NULL,
    -- Equal for duplicates. NULL for a game played here.
    fingerprint INTEGER,
    -- NULL for a bare game.
    notes_digest INTEGER,
    opening_id INTEGER REFERENCES opening,
    variant INTEGER NOT NULL,
    -- NULL for the usual start.
    start_fen TEXT,
    result INTEGER NOT NULL,
    tags BLOB NOT NULL,
    moves BLOB NOT NULL,
    -- An annotated game or a match in full, packed with Zstandard.
    pgn BLOB
) STRICT;

-- One row. AUTOINCREMENT would write this number once for every game of an import.
CREATE TABLE next_game (id INTEGER NOT NULL) STRICT;
INSERT INTO next_game VALUES (1);

-- The id is the game's in rookery.sqlite. A row outlives its game, which is then not added again.
CREATE TABLE played_game (
    id TEXT PRIMARY KEY,
    game_id INTEGER NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

-- Where a link leads once its analysis has been saved under another number. Either may be erased.
CREATE TABLE replaced_game (
    id INTEGER PRIMARY KEY,
    successor_id INTEGER NOT NULL
) STRICT;
CREATE INDEX replaced_game_by_successor ON replaced_game (successor_id);

-- The games that share their fingerprint with another. It cannot be derived from `game`: the
-- original of someone's copy counts as annotated, so that the copy never hides it.
CREATE TABLE twin (
    fingerprint INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    annotated INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, game_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE collection (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- A person in rookery.sqlite. NULL for the club.
    owner_id INTEGER,
    -- NULL for the games played here.
    name TEXT
) STRICT;
CREATE UNIQUE INDEX collection_by_name ON collection (ifnull(owner_id, ''), ifnull(name, ''));

-- Sets of games. All is derived but a collection's `held`.
CREATE TABLE holding (
    -- 0 for the whole library.
    collection_id INTEGER PRIMARY KEY,
    listed_count INTEGER NOT NULL,
    listed BLOB NOT NULL,
    counted BLOB NOT NULL,
    held BLOB NOT NULL
) STRICT;

CREATE TABLE removal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner_id INTEGER,
    -- 0 once its games are being erased.
    expires_at INTEGER NOT NULL
) STRICT;

-- What a removal took from one collection, which may be gone.
CREATE TABLE removal_part (
    removal_id INTEGER NOT NULL REFERENCES removal ON DELETE CASCADE,
    collection_id INTEGER NOT NULL,
    collection_name TEXT,
    games BLOB NOT NULL,
    UNIQUE (removal_id, collection_id)
) STRICT;

-- The search index, derived from `game`. One of another version is rebuilt on opening.
CREATE TABLE segment (
    first_game_id INTEGER PRIMARY KEY,
    span INTEGER NOT NULL,
    bucket_bits INTEGER NOT NULL,
    version INTEGER NOT NULL
) STRICT;

CREATE TABLE segment_part (
    -- segment.first_game_id << 24 | part
    id INTEGER PRIMARY KEY,
    data BLOB NOT NULL
) STRICT;
