-- The seeds that a game had before it was restored from a backup or moved to another host.
CREATE TABLE old_seeds (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seed BLOB,                             -- Null if it stayed behind with the other host.
    seed_hash TEXT NOT NULL,
    counters TEXT NOT NULL                 -- JSON: how many dice each stream had given by its end.
);
CREATE INDEX old_seeds_by_game ON old_seeds (game);

-- No reminder, warning or deadline is due before this. Null if none ever will be.
ALTER TABLE waits ADD COLUMN idle_until REAL DEFAULT 0;
CREATE INDEX waits_by_time ON waits (idle_until);

CREATE INDEX players_by_user ON players (user);
CREATE INDEX games_with_no_seed ON games (id) WHERE seed = x'';
CREATE INDEX games_by_guild ON games (guild);
CREATE INDEX games_by_parent ON games (parent) WHERE parent IS NOT NULL
