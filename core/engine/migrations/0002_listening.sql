ALTER TABLE tracks ADD COLUMN genre TEXT;
ALTER TABLE tracks ADD COLUMN year INTEGER;
-- The sound vector, a signed byte for each dimension.
ALTER TABLE tracks ADD COLUMN sound BLOB;
-- 0 for music, 1 for speech, 2 for a ringtone, 3 for noise.
ALTER TABLE tracks ADD COLUMN content INTEGER;
-- A hash of the main artist and the title, shared by all versions of a song.
ALTER TABLE tracks ADD COLUMN song INTEGER;
ALTER TABLE tracks DROP COLUMN last_played;
CREATE INDEX tracks_by_song ON tracks (song) WHERE song IS NOT NULL;

-- A track's identity; see store/identity. A removed track lends its listens and its ban to its heir.
ALTER TABLE tracks ADD COLUMN heir INTEGER REFERENCES tracks (key) ON DELETE SET NULL;
-- 1 if it is banned only because a track whose heir it is was banned.
ALTER TABLE tracks ADD COLUMN ban_inherited INTEGER NOT NULL DEFAULT 0;
-- 1 while only a backup has told of it, so that its id and location may be another device's.
ALTER TABLE tracks ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
-- A bit for each of title, artist, album, genre and year that came from a host or a table, not from its file.
ALTER TABLE tracks ADD COLUMN given_tags INTEGER NOT NULL DEFAULT 0;
-- The removed track that the listen was recorded on, while it is lent to that track's heir.
ALTER TABLE listens ADD COLUMN origin INTEGER REFERENCES tracks (key) ON DELETE SET NULL;
-- The library revision up to which heirs have been found.
ALTER TABLE state ADD COLUMN settled_revision INTEGER NOT NULL DEFAULT -1;
CREATE INDEX tracks_by_heir ON tracks (heir) WHERE heir IS NOT NULL;
CREATE INDEX tracks_by_location ON tracks (location) WHERE location <> id;
CREATE INDEX tracks_in_doubt ON tracks (key) WHERE removed OR restored OR heir IS NOT NULL;
CREATE INDEX listens_by_origin ON listens (origin) WHERE origin IS NOT NULL;

-- Listening histories that were brought in, each of which can be undone as a whole.
CREATE TABLE imports (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    -- The kind of file, such as "spotify"; never its name.
    source TEXT NOT NULL,
    unix_seconds INTEGER NOT NULL
) STRICT;

-- The feedback may now also be left, not_now or played.
ALTER TABLE listens ADD COLUMN heard_seconds REAL;
-- 1 if the listener picked the track themselves.
ALTER TABLE listens ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;
-- How many listens it counts for: under one for a sleeper's finish, more for an imported total.
ALTER TABLE listens ADD COLUMN weight REAL NOT NULL DEFAULT 1;
ALTER TABLE listens ADD COLUMN import INTEGER REFERENCES imports (number);
CREATE INDEX listens_by_track ON listens (track, unix_seconds);

-- Groups of tracks that are never picked: 0 for an album, 1 an artist, 2 a genre, 3 a folder.
CREATE TABLE exclusions (
    kind INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;

-- From 0, familiar, to 1, adventurous.
ALTER TABLE state ADD COLUMN adventure REAL NOT NULL DEFAULT 0.5;
-- Grows when the past changes; see the triggers below.
ALTER TABLE state ADD COLUMN history_revision INTEGER NOT NULL DEFAULT 0;

-- What the listens up to a time taught. Without one, the listens are learned again.
DROP TABLE snapshots;
CREATE TABLE snapshots (
    through_seconds INTEGER PRIMARY KEY,
    learned BLOB NOT NULL
) STRICT;

-- The one rule for learning. Listens are learned in order of time, each with its track as now described, so a change
-- to either outdates all that was learned from that time on. The triggers apply it, and no writer needs to know of it.
CREATE VIEW outdated (since) AS SELECT NULL;
CREATE TRIGGER forget INSTEAD OF INSERT ON outdated WHEN new.since IS NOT NULL BEGIN
    DELETE FROM snapshots WHERE through_seconds >= new.since;
    UPDATE state SET history_revision = history_revision + 1;
END;

CREATE TRIGGER listen_added_to_the_past BEFORE INSERT ON listens
WHEN new.unix_seconds <= (SELECT max(unix_seconds) FROM listens) BEGIN
    INSERT INTO outdated VALUES (new.unix_seconds);
END;

CREATE TRIGGER listen_changed AFTER UPDATE ON listens BEGIN
    INSERT INTO outdated VALUES (min(old.unix_seconds, new.unix_seconds));
END;

CREATE TRIGGER listen_deleted AFTER DELETE ON listens BEGIN
    INSERT INTO outdated VALUES (old.unix_seconds);
END;

CREATE TRIGGER track_described_anew AFTER UPDATE ON tracks
WHEN (old.song, old.artist, old.album, old.genre, old.year, old.features, old.sound)
    IS NOT (new.song, new.artist, new.album, new.genre, new.year, new.features, new.sound) BEGIN
    INSERT INTO outdated SELECT min(unix_seconds) FROM listens WHERE track = new.key;
END;

-- A row that is gone cannot carry a revision, so the library is read again.
CREATE TRIGGER track_deleted AFTER DELETE ON tracks BEGIN
    UPDATE state SET epoch = epoch + 1;
END;
