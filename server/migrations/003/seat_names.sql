-- What one of two at one screen is called in this game.
ALTER TABLE seat ADD COLUMN name TEXT;
