CREATE TABLE tournament (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner_id INTEGER NOT NULL REFERENCES person,
    -- tournaments::state::Head as JSON: the settings, the stage and the order of the start numbers.
    head TEXT NOT NULL,
    stage TEXT AS (head ->> '$.stage') STORED,
    needs_tending INTEGER AS (head ->> '$.needs_tending') STORED,
    -- An import is stored in several transactions.
    is_whole INTEGER NOT NULL,
    -- In library.sqlite.
    collection_id INTEGER
) STRICT;
CREATE INDEX tournament_unfinished ON tournament (stage) WHERE stage <> 'ended';
CREATE INDEX tournament_to_tend ON tournament (id) WHERE needs_tending;

CREATE TABLE entrant (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    id INTEGER NOT NULL,
    person_id INTEGER REFERENCES person,
    -- app::tournament::Entrant as JSON. Of a person it has no name, and `person_id` says who it is.
    facts TEXT NOT NULL,
    PRIMARY KEY (tournament_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrant_by_person ON entrant (person_id) WHERE person_id IS NOT NULL;

-- A board of a round. If it has a game, that game's result is its result.
CREATE TABLE pairing (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    id INTEGER NOT NULL,
    game_id TEXT UNIQUE REFERENCES game,
    -- tournaments::state::Pairing as JSON.
    facts TEXT NOT NULL,
    -- The changes that the tournament's collection has yet to follow, and the game that it holds.
    unfiled INTEGER NOT NULL DEFAULT 1,
    library_id INTEGER,
    PRIMARY KEY (tournament_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairing_unfiled ON pairing (tournament_id) WHERE unfiled > 0;

-- app::tournament::Fixture as JSON.
ALTER TABLE game ADD COLUMN fixture TEXT;
