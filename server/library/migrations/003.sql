-- People who share a game may each edit it, so it can have several successors.
CREATE TABLE successor (
    game_id INTEGER NOT NULL,
    successor_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, successor_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX successor_by_successor ON successor (successor_id);
INSERT INTO successor SELECT id, successor_id FROM replaced_game;
DROP TABLE replaced_game;

-- A row outlives its collection for as long as that can be restored.
CREATE TABLE collection_order (
    collection_id INTEGER PRIMARY KEY,
    -- Game numbers of four bytes. Some may have left the collection.
    games BLOB NOT NULL
) STRICT;

CREATE TABLE renaming (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner_id INTEGER,
    expires_at INTEGER NOT NULL,
    name TEXT NOT NULL,
    games INTEGER NOT NULL
) STRICT;

-- What a tag said before a renaming.
CREATE TABLE renamed_tag (
    renaming_id INTEGER NOT NULL REFERENCES renaming ON DELETE CASCADE,
    game_id INTEGER NOT NULL,
    tag TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (renaming_id, game_id, tag)
) STRICT, WITHOUT ROWID;

-- A digest of the games that a segment's stored counts are of. NULL once their tags have changed.
ALTER TABLE segment ADD COLUMN counted_digest INTEGER;
