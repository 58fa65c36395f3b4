CREATE TABLE rolls (
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    system TEXT NOT NULL,
    label TEXT NOT NULL,
    secrecy TEXT NOT NULL,                 -- public, private or revealed.
    follows INTEGER,                       -- The roll that called for it, and in which slot.
    slot INTEGER,
    result TEXT NOT NULL,                  -- JSON.
    PRIMARY KEY (channel, number),
    UNIQUE (channel, follows, slot)
);

CREATE TABLE saved_units (
    channel INTEGER NOT NULL,
    system TEXT NOT NULL,
    folded TEXT NOT NULL,                  -- The name, in the form in which spellings are equal.
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    PRIMARY KEY (channel, system, folded)
);

CREATE TABLE scenarios (
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    user INTEGER NOT NULL,
    title TEXT NOT NULL,
    summary TEXT NOT NULL,
    sides TEXT NOT NULL,                   -- JSON, so that autocomplete need not read the file.
    file BLOB NOT NULL,                    -- As it was uploaded.
    PRIMARY KEY (guild, name)
)
