-- A game that waits for its players. It becomes the game of the same id.
CREATE TABLE open_table (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    host_id INTEGER NOT NULL REFERENCES person,
    -- app::play::Terms as JSON.
    terms TEXT NOT NULL,
    random_colors INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    opened_at INTEGER NOT NULL
) STRICT;

-- A chair with neither a person nor a bot is free for anyone.
CREATE TABLE chair (
    table_id TEXT NOT NULL REFERENCES open_table ON DELETE CASCADE,
    place INTEGER NOT NULL,
    person_id INTEGER REFERENCES person,
    -- Whether the person has only been challenged, and has not answered.
    reserved INTEGER NOT NULL,
    bot_level INTEGER,
    PRIMARY KEY (table_id, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX chair_by_person ON chair (person_id) WHERE person_id IS NOT NULL;

-- One row is a request. Two people are friends when each has a row for the other.
CREATE TABLE friend (
    person_id INTEGER NOT NULL REFERENCES person,
    friend_id INTEGER NOT NULL REFERENCES person,
    PRIMARY KEY (person_id, friend_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX friend_by_friend ON friend (friend_id);
