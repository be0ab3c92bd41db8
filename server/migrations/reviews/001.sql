-- Instants are milliseconds since 1970, UTC. A `key` is the hash of a game's start and main line,
-- so copies of a game share a review, and no other game can ever get it. People are those of
-- rookery.sqlite.

CREATE TABLE review (
    key BLOB NOT NULL UNIQUE,
    -- review::METHOD when it was made, so that a later version can find the reviews to redo.
    method INTEGER NOT NULL,
    engine TEXT NOT NULL,
    reviewed_at INTEGER NOT NULL,
    -- Where the game ends, by which the library is asked whether anyone still holds it.
    variant TEXT NOT NULL,
    final_fen TEXT NOT NULL,
    -- When it was last known to be held. The review is erased some time after that.
    held_at INTEGER NOT NULL,
    -- What insights and training need, as JSON. It is read without the report after it.
    digest TEXT NOT NULL,
    -- rules::review::Review as JSON.
    report TEXT NOT NULL
) STRICT;
CREATE INDEX review_by_held_at ON review (held_at);

-- A person with reviews waiting. The row goes with the last of them.
CREATE TABLE asker (
    person_id INTEGER PRIMARY KEY,
    -- The lowest is served next, and then goes to the back.
    turn INTEGER NOT NULL,
    done INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX asker_by_turn ON asker (turn);

CREATE TABLE request (
    id INTEGER PRIMARY KEY,
    key BLOB NOT NULL,
    person_id INTEGER NOT NULL,
    -- Whether it was asked for with many others. Those wait behind a person's single games.
    bulk INTEGER NOT NULL,
    -- How often its review has failed. It then waits behind the others of its lane.
    failures INTEGER NOT NULL,
    -- The start and the moves as JSON, so that the queue needs no other file.
    game TEXT NOT NULL,
    UNIQUE (key, person_id)
) STRICT;
CREATE INDEX request_in_order ON request (person_id, bulk, failures, id);

-- Names in the library whose mistakes a person trains on.
CREATE TABLE alias (
    person_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (person_id, name)
) STRICT, WITHOUT ROWID;

-- What the FSRS scheduler knows of a puzzle that a person has answered.
CREATE TABLE card (
    person_id INTEGER NOT NULL,
    -- A FEN without its move counters, so that a mistake made twice is one puzzle.
    position TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    answered_at INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('new', 'learning', 'review', 'relearning')),
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    answers INTEGER NOT NULL,
    lapses INTEGER NOT NULL,
    PRIMARY KEY (person_id, position)
) STRICT, WITHOUT ROWID;
