-- What the game's bots were asked to play: app::play::Opening. From here on a `bot_level` may also
-- be a persona's rating.
ALTER TABLE game ADD COLUMN opening TEXT;
