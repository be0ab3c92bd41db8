CREATE TABLE game (
    id TEXT PRIMARY KEY,
    variant TEXT NOT NULL,
    host_id INTEGER NOT NULL REFERENCES person,
    discipline TEXT NOT NULL,
    blunder_guard INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    -- GameInfo::is_between_people, for the seats as they are now.
    between_people INTEGER NOT NULL,
    -- 1, and one more for each rematch.
    round INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    -- The last change, or the ending.
    updated_at INTEGER NOT NULL,
    -- app::play::GameState as JSON: clocks, offers, penalties and the ending.
    state TEXT NOT NULL,
    -- Where the game stands: each board's FEN, joined by ' | '.
    fen TEXT NOT NULL,
    -- What the server must pick up when it starts: 'play' while a clock runs or a bot is to move,
    -- 'archive' from the ending until the PGN file and the library's copy are written.
    duty TEXT,
    -- As in PGN, once the game is over. '*' is a game that was aborted.
    result TEXT CHECK (result IN ('1-0', '0-1', '1/2-1/2', '*')),
    assisted INTEGER AS (state ->> '$.assisted')
) STRICT;
CREATE INDEX game_by_host ON game (host_id);
CREATE INDEX game_running ON game (started_at) WHERE result IS NULL;
CREATE INDEX game_by_duty ON game (duty) WHERE duty IS NOT NULL;

CREATE TABLE board (
    game_id TEXT NOT NULL REFERENCES game,
    board INTEGER NOT NULL,
    start_fen TEXT NOT NULL,
    PRIMARY KEY (game_id, board)
) STRICT, WITHOUT ROWID;

CREATE TABLE seat (
    game_id TEXT NOT NULL REFERENCES game,
    board INTEGER NOT NULL,
    color TEXT NOT NULL CHECK (color IN ('white', 'black')),
    person_id INTEGER REFERENCES person,
    bot_level INTEGER,
    base_seconds INTEGER,
    increment_seconds INTEGER,
    -- The holder's rating when the game began.
    rating_points INTEGER,
    rating_provisional INTEGER,
    -- What the holder scored in the earlier rounds.
    half_points INTEGER NOT NULL,
    PRIMARY KEY (game_id, board, color)
) STRICT, WITHOUT ROWID;
CREATE INDEX seat_by_person ON seat (person_id) WHERE person_id IS NOT NULL;

CREATE TABLE move (
    game_id TEXT NOT NULL REFERENCES game,
    board INTEGER NOT NULL,
    -- From 1, on this board.
    ply INTEGER NOT NULL,
    -- From 0, over all the boards.
    game_order INTEGER NOT NULL,
    uci TEXT NOT NULL,
    -- Both clocks just after the move.
    white_ms INTEGER,
    black_ms INTEGER,
    played_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, board, ply)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat_line (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id TEXT NOT NULL REFERENCES game,
    circle TEXT NOT NULL,
    author_id INTEGER NOT NULL REFERENCES person,
    text TEXT NOT NULL,
    said_at INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_line_by_game ON chat_line (game_id, circle);
