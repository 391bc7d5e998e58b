-- One row. The counters let any connection see what it must reload.
CREATE TABLE state (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    -- Grows when stored facts are withdrawn or renumbered: undo, restore, erase.
    epoch INTEGER NOT NULL DEFAULT 0,
    -- Grows with each change to the library, and is stamped on the tracks that changed.
    library_revision INTEGER NOT NULL DEFAULT 0,
    -- Grows when minutes are written behind the newest one.
    backfill_revision INTEGER NOT NULL DEFAULT 0,
    learning_paused INTEGER NOT NULL DEFAULT 0,
    -- The minute from which the band's history is fetched next.
    history_cursor INTEGER,
    -- The paired band's address and key, in the link's format.
    pairing BLOB
) STRICT;
INSERT INTO state (only_row) VALUES (1);

CREATE TABLE tracks (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    title TEXT,
    artist TEXT,
    album TEXT,
    location TEXT,
    fingerprint TEXT,
    -- A 32-bit mask of the features present, then each as a 32-bit float; little-endian.
    features BLOB NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    -- A removed track keeps its row, so that its history returns with it.
    removed INTEGER NOT NULL DEFAULT 0,
    -- The Unix time of its newest listen, so that opening the store need not read the history.
    last_played INTEGER,
    revision INTEGER NOT NULL
) STRICT;
CREATE INDEX tracks_by_revision ON tracks (revision);
CREATE INDEX tracks_by_fingerprint ON tracks (fingerprint) WHERE fingerprint IS NOT NULL;

CREATE TABLE listens (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    track INTEGER NOT NULL REFERENCES tracks (key),
    unix_seconds INTEGER NOT NULL,
    offset_seconds INTEGER NOT NULL,
    -- finish, replay, skip, or 1 to 5.
    feedback TEXT NOT NULL,
    -- One of the twelve contexts, 0 to 11.
    context INTEGER NOT NULL,
    -- The model's whole context at the time; see store/codec.rs.
    situation BLOB NOT NULL,
    -- 0 if learning was paused.
    teaches INTEGER NOT NULL
) STRICT;
CREATE INDEX listens_by_time ON listens (unix_seconds);

-- Of an undone listen only the id stays, so that a second delivery cannot bring it back.
CREATE TABLE undone (
    id TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- What the listens up to a number taught. Without one, the listens are learned again.
CREATE TABLE snapshots (
    through_listen INTEGER PRIMARY KEY,
    learned BLOB NOT NULL
) STRICT;

CREATE TABLE moods (
    unix_seconds INTEGER PRIMARY KEY,
    valence REAL NOT NULL,
    arousal REAL NOT NULL
) STRICT;

CREATE TABLE minutes (
    unix_minute INTEGER PRIMARY KEY,
    heart_rate INTEGER,
    steps INTEGER,
    intensity INTEGER,
    -- Present once the band's own minute has arrived. Until then the row is rolled up from seconds.
    raw_kind INTEGER,
    -- The raw kind's meaning, with "as before" resolved; see store/codec.rs.
    activity INTEGER
) STRICT;

-- A minute of 1 Hz samples from each source: 60 triples of pulse, steps and intensity, 255 for none.
CREATE TABLE seconds (
    unix_minute INTEGER PRIMARY KEY,
    band BLOB,
    host BLOB
) STRICT;

-- State of the parts built on the engine, such as scans and studies.
CREATE TABLE records (
    collection TEXT NOT NULL,
    key TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (collection, key)
) STRICT, WITHOUT ROWID;
