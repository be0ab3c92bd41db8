-- Accounts whose names are near each other share a key. Those that look alike are refused in code.
DROP INDEX account_by_name;
CREATE UNIQUE INDEX account_by_name ON person (name) WHERE password_hash IS NOT NULL;
