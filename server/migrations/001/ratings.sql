-- Glicko-2, as of the person's last game in the category.
CREATE TABLE rating (
    person_id INTEGER NOT NULL REFERENCES person,
    category TEXT NOT NULL,
    value REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    rated_at INTEGER NOT NULL,
    PRIMARY KEY (person_id, category)
) STRICT, WITHOUT ROWID;

-- In the order of rating. Its key is what keeps a game from counting twice.
CREATE TABLE rating_change (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES game,
    person_id INTEGER NOT NULL REFERENCES person,
    category TEXT NOT NULL,
    old_points INTEGER NOT NULL,
    new_points INTEGER NOT NULL,
    rated_at INTEGER NOT NULL,
    UNIQUE (game_id, person_id)
) STRICT;
CREATE INDEX rating_change_by_person ON rating_change (person_id, category);
