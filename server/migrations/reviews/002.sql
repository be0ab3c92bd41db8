-- What an engine found in the positions of the latest reviews, for other games that reach them.
-- It can be emptied at any time. Rows are in the order of their last use.
CREATE TABLE evaluation (
    -- The variant, and a FEN without its move number.
    position TEXT NOT NULL UNIQUE,
    -- review::Remembered as JSON.
    finding TEXT NOT NULL
) STRICT;

-- From here on `request` and `asker` may have the person 0: the club, which asks for the reviews
-- of an older method to be redone.
CREATE INDEX review_by_method ON review (method);
