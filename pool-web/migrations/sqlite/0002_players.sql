-- The twin of the PostgreSQL schema, which explains the columns.
CREATE TABLE service (served INTEGER NOT NULL, beat_at INTEGER NOT NULL) STRICT;
INSERT INTO service VALUES (0, 0);

CREATE VIEW clock AS
SELECT served + min(max(wall - beat_at, 0), 2000) AS moment, served, wall, wall - beat_at > 2000 AS is_late
FROM service, (SELECT CAST((julianday('now') - julianday('1970-01-01')) * 86400000 AS INTEGER) AS wall);

ALTER TABLE matches ADD listing TEXT;
ALTER TABLE matches ADD listed_at INTEGER;
CREATE INDEX lobby ON matches (listing, listed_at, id) WHERE listing IS NOT NULL;

CREATE TABLE players (
    id            TEXT PRIMARY KEY,
    secret_hash   TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    seeking       TEXT,
    race          INTEGER,
    seeking_since INTEGER,
    sought_at     INTEGER,
    paired_in     TEXT REFERENCES matches ON DELETE SET NULL,
    created_at    TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
) STRICT;
CREATE INDEX seekers ON players (sought_at) WHERE seeking IS NOT NULL;
CREATE INDEX paired ON players (paired_in) WHERE paired_in IS NOT NULL;

CREATE TABLE ratings (
    player     TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    matches    INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    rated_at   INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT;

CREATE TABLE seats (
    match_id   TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    player     TEXT REFERENCES players ON DELETE SET NULL,
    taken_at   INTEGER NOT NULL,
    away_since INTEGER,
    has_come   INTEGER NOT NULL DEFAULT 0,
    is_out     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) STRICT;
CREATE INDEX seats_of_player ON seats (player, taken_at, match_id) WHERE player IS NOT NULL;
CREATE INDEX absences ON seats (away_since);
INSERT INTO seats (match_id, seat, taken_at, away_since)
SELECT match_id, seat, 0, 0 FROM entries WHERE token_hash IS NOT NULL AND match_id IN (SELECT id FROM matches);

CREATE TABLE turns (
    match_id TEXT PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    began    INTEGER,
    allowed  INTEGER
) STRICT;
CREATE INDEX deadlines ON turns (began + allowed) WHERE allowed IS NOT NULL;
