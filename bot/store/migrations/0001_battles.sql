CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never reused, because old buttons carry it.
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    status TEXT NOT NULL,
    revision INTEGER NOT NULL,
    seed BLOB NOT NULL,
    seed_hash TEXT NOT NULL,               -- As it was posted.
    counters TEXT NOT NULL,                -- JSON: how many dice each stream has given.
    deadline INTEGER,                      -- Seconds allowed for each answer.
    misses TEXT NOT NULL DEFAULT '{}',     -- JSON: the deadlines that each side has missed running.
    paused INTEGER NOT NULL DEFAULT 0,
    umpire INTEGER
);
CREATE INDEX games_by_channel ON games (channel, id);
CREATE UNIQUE INDEX one_battle_a_channel ON games (channel) WHERE status IN ('waiting', 'running');

CREATE TABLE players (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,
    side INTEGER NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (game, user, side)
);

CREATE TABLE snapshots (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    data BLOB NOT NULL,                    -- JSON, compressed with zlib.
    kind TEXT NOT NULL,
    side INTEGER,
    free INTEGER NOT NULL,
    restores INTEGER,
    PRIMARY KEY (game, revision)
);

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    audience TEXT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX events_by_revision ON events (game, revision);

CREATE TABLE draws (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    stream TEXT NOT NULL,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    sides INTEGER NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (game, stream, number)
) WITHOUT ROWID;

CREATE TABLE drafts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    decision TEXT NOT NULL,
    user INTEGER NOT NULL,
    answers TEXT NOT NULL,
    PRIMARY KEY (game, decision, user)
);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,               -- Counts posts, since revisions would count secret orders.
    revision INTEGER NOT NULL,
    kind TEXT NOT NULL,
    direct INTEGER NOT NULL,               -- It is tried first as a message to the one it is about.
    text TEXT NOT NULL,
    about INTEGER,
    pings TEXT NOT NULL,
    sent INTEGER NOT NULL DEFAULT 0,
    UNIQUE (game, number)
);
CREATE INDEX unsent_posts ON outbox (game, id) WHERE NOT sent;

CREATE TABLE proposals (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    side INTEGER NOT NULL,
    value TEXT NOT NULL,
    post INTEGER NOT NULL
);

CREATE TABLE waits (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL,
    since REAL,                            -- Null until its prompt has been delivered.
    due REAL,
    warned INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, side)
);

CREATE TABLE reminders (
    game INTEGER NOT NULL,
    side INTEGER NOT NULL,
    user INTEGER NOT NULL,
    count INTEGER NOT NULL,
    last REAL NOT NULL,
    PRIMARY KEY (game, side, user),
    FOREIGN KEY (game, side) REFERENCES waits ON DELETE CASCADE
);

CREATE TABLE preferences (
    user INTEGER PRIMARY KEY,
    hours INTEGER NOT NULL,
    place TEXT NOT NULL,
    quiet_from INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL,
    zone TEXT NOT NULL
);

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
