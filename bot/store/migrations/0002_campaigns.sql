ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'battle';
-- The campaign that a battle is fought for.
ALTER TABLE games ADD COLUMN parent INTEGER REFERENCES games ON DELETE CASCADE;
DROP INDEX one_battle_a_channel;
CREATE UNIQUE INDEX one_of_a_kind_a_channel ON games (channel, kind)
    WHERE status IN ('waiting', 'running');
-- A campaign has no deadline of its own, since no default can stand in for a game on a real table.
ALTER TABLE games ADD COLUMN battle_deadline INTEGER
