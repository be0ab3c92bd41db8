-- Whether they have trained or been given homework, so that the home page is theirs without a game.
ALTER TABLE person ADD COLUMN is_trainee INTEGER NOT NULL DEFAULT 0;
