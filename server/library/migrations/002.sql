-- Every game now has a fingerprint. That and `twin` are derived, and are filled in with the index.
DROP TABLE twin;

-- Rows that are copies of one game: their moves agree, and no tag contradicts another's.
CREATE TABLE twin (
    game_id INTEGER PRIMARY KEY,
    -- The first of them, which may have been erased.
    original_id INTEGER NOT NULL,
    notes_digest INTEGER,
    -- Of the tags that say something, in order, each ended by a space.
    tag_names TEXT NOT NULL
) STRICT;
CREATE INDEX twin_by_original ON twin (original_id);

CREATE INDEX collection_by_owner ON collection (owner_id, name);

-- Set for what a save has replaced, which is not offered for restoring.
ALTER TABLE removal ADD COLUMN is_replaced INTEGER NOT NULL DEFAULT FALSE;

-- The games that a file which is not UTF-8 brought to a collection. Reading the same file in
-- another encoding replaces them.
CREATE TABLE legacy_import (
    -- A hash of the file's size and its first megabyte.
    file_digest INTEGER NOT NULL,
    collection_id INTEGER NOT NULL,
    games BLOB NOT NULL,
    PRIMARY KEY (file_digest, collection_id)
) STRICT;
