-- `card.position` may now also be 'puzzle ID', or 'line COLOUR HASH' for a position of a repertoire.

-- A person's first attempt at a puzzle, and their rating after it.
CREATE TABLE puzzle_try (
    person_id INTEGER NOT NULL,
    -- app::training::PuzzleId.
    puzzle TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- NULL if it took a hint, which is not rated.
    is_solved INTEGER,
    puzzle_rating INTEGER NOT NULL,
    themes INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    UNIQUE (person_id, puzzle)
) STRICT;
CREATE INDEX puzzle_try_in_order ON puzzle_try (person_id, at);

-- A person's latest run of each kind, and their best.
CREATE TABLE puzzle_run (
    person_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    -- The ids as JSON.
    puzzles TEXT NOT NULL,
    -- Once it has ended.
    solved INTEGER,
    best INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person_id, kind)
) STRICT;

CREATE TABLE club_puzzle (
    number INTEGER PRIMARY KEY,
    -- app::training::Task as JSON.
    task TEXT NOT NULL UNIQUE,
    rating INTEGER NOT NULL,
    themes INTEGER NOT NULL
) STRICT;
CREATE TABLE mined_game (game_id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE repertoire_move (
    person_id INTEGER NOT NULL,
    color TEXT NOT NULL,
    -- Its Zobrist hash, as in Polyglot books.
    position INTEGER NOT NULL,
    uci TEXT NOT NULL,
    chapter TEXT NOT NULL,
    UNIQUE (person_id, color, position, uci, chapter)
) STRICT;

-- The library games whose slip has made a position due, which each does once.
CREATE TABLE repertoire_slip (
    person_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (person_id, game_id)
) STRICT, WITHOUT ROWID;

-- The keys of app::training::course.
CREATE TABLE course_step (
    person_id INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (person_id, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE homework (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    task_count INTEGER NOT NULL,
    -- As JSON: each app::training::Task, and the colour and the moves of a repertoire that they are from.
    tasks TEXT NOT NULL,
    repertoire TEXT
) STRICT;

CREATE TABLE pupil (
    person_id INTEGER NOT NULL,
    homework_id INTEGER NOT NULL REFERENCES homework ON DELETE CASCADE,
    -- For each task, null or app::training::Outcome, as JSON.
    outcomes TEXT NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0,
    answered_at INTEGER,
    PRIMARY KEY (person_id, homework_id)
) STRICT;
CREATE INDEX pupil_by_homework ON pupil (homework_id);

CREATE TABLE site_account (
    person_id INTEGER NOT NULL,
    site TEXT NOT NULL,
    name TEXT NOT NULL,
    -- training::sites::Cursor as JSON.
    cursor TEXT NOT NULL,
    PRIMARY KEY (person_id, site)
) STRICT, WITHOUT ROWID;
