-- What version 2 adds to version 1.

CREATE UNLOGGED TABLE servers (
    name    text COLLATE "C" PRIMARY KEY,
    seen_at timestamptz NOT NULL DEFAULT now()
);

CREATE UNLOGGED TABLE presence (
    match_id text COLLATE "C" NOT NULL,
    server   text COLLATE "C" NOT NULL REFERENCES servers ON DELETE CASCADE,
    seats    bigint NOT NULL,
    PRIMARY KEY (match_id, server)
);

CREATE TABLE service (served bigint NOT NULL, beat_at bigint NOT NULL);
INSERT INTO service VALUES (0, 0);

CREATE VIEW clock AS
SELECT served + least(greatest(wall - beat_at, 0), 2000) AS moment, served, wall, wall - beat_at > 2000 AS is_late
FROM service, (SELECT (extract(epoch FROM statement_timestamp()) * 1000)::bigint AS wall) AS system;

ALTER TABLE servers ADD served bigint NOT NULL DEFAULT 0;

ALTER TABLE matches ADD listing text, ADD listed_at bigint;
CREATE INDEX lobby ON matches (listing, listed_at, id) WHERE listing IS NOT NULL;

CREATE TABLE players (
    id            text COLLATE "C" PRIMARY KEY,
    secret_hash   text COLLATE "C" NOT NULL UNIQUE,
    name          text NOT NULL,
    seeking       text,
    race          bigint,
    seeking_since bigint,
    sought_at     bigint,
    paired_in     text COLLATE "C" REFERENCES matches ON DELETE SET NULL,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX seekers ON players (sought_at) WHERE seeking IS NOT NULL;
CREATE INDEX paired ON players (paired_in) WHERE paired_in IS NOT NULL;

CREATE TABLE ratings (
    player     text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    kind       text COLLATE "C" NOT NULL,
    rating     double precision NOT NULL,
    deviation  double precision NOT NULL,
    volatility double precision NOT NULL,
    matches    bigint NOT NULL,
    wins       bigint NOT NULL,
    rated_at   bigint NOT NULL,
    PRIMARY KEY (player, kind)
);

CREATE TABLE seats (
    match_id   text COLLATE "C" NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat       bigint NOT NULL,
    player     text COLLATE "C" REFERENCES players ON DELETE SET NULL,
    taken_at   bigint NOT NULL,
    away_since bigint,
    has_come   bigint NOT NULL DEFAULT 0,
    is_out     bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_of_player ON seats (player, taken_at, match_id) WHERE player IS NOT NULL;
CREATE INDEX absences ON seats (away_since);
INSERT INTO seats (match_id, seat, taken_at, away_since)
SELECT match_id, seat, 0, 0 FROM entries WHERE token_hash IS NOT NULL;

CREATE TABLE turns (
    match_id text COLLATE "C" PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    began    bigint,
    allowed  bigint
);
CREATE INDEX deadlines ON turns ((began + allowed)) WHERE allowed IS NOT NULL;

INSERT INTO pool_migrations (version) VALUES (2), (3);
