//! The tables through which servers tell each other who is connected.

use std::collections::HashMap;
use std::time::Duration;

use super::connections::Connections;
use crate::protocol::MatchId;
use crate::server::store::records::{Seats, StoreError};
use crate::server::store::statement::{NOW, PRESENCE};
use crate::server::store::timing::AWAITS_PLAYER;

pub(crate) async fn enrol(connections: &Connections, server: &str) -> Result<(), StoreError> {
    connections.query("INSERT INTO servers (name) VALUES ($1)", &[&server]).await.map(drop)
}

/// The longest pause is the same as the schema's `clock` allows.
pub(crate) async fn heartbeat(connections: &Connections, server: &str) -> Result<(), StoreError> {
    let sql = format!(
        "UPDATE servers SET seen_at = now(), served = {NOW}
         WHERE name = $1 AND seen_at > now() - interval '2 seconds' RETURNING name"
    );
    if connections.query(&sql, &[&server]).await?.is_empty() {
        return Err(StoreError::Failed("this server fell silent for a while".to_owned()));
    }
    Ok(())
}

pub(crate) async fn silent_servers(
    connections: &Connections,
    silence: Duration,
) -> Result<Vec<(String, Vec<MatchId>)>, StoreError> {
    let sql = format!(
        "SELECT name, ARRAY(SELECT match_id FROM presence WHERE server = name
                            UNION SELECT match_id FROM turns WHERE {AWAITS_PLAYER})
         FROM servers WHERE seen_at < now() - make_interval(secs => $1)"
    );
    let rows = connections.query(&sql, &[&silence.as_secs_f64()]).await?;
    let ids = |texts: Vec<&str>| texts.iter().filter_map(|text| text.parse().ok()).collect();
    rows.iter().map(|row| Ok((row.try_get(0)?, ids(row.try_get(1)?)))).collect()
}

pub(crate) async fn strike_off(connections: &Connections, server: &str) -> Result<(), StoreError> {
    // The statement still sees the rows that its own deletion takes with it.
    let sql = format!(
        "WITH dead AS (DELETE FROM servers WHERE name = $1 RETURNING name)
         SELECT pg_notify('{PRESENCE}', match_id) FROM dead JOIN presence ON server = name"
    );
    connections.query(&sql, &[&server]).await.map(drop)
}

/// Only a real change is announced, or servers would answer each other for ever.
pub(crate) async fn exchange_seats(
    connections: &Connections,
    server: &str,
    here: &[(&MatchId, Seats)],
) -> Result<HashMap<String, Seats>, StoreError> {
    let ids: Vec<_> = here.iter().map(|(id, _)| id.as_str()).collect();
    let seats: Vec<_> = here.iter().map(|(_, seats)| seats.0).collect();
    let sql = format!(
        "WITH here (id, taken) AS (SELECT * FROM unnest($2::text[], $3::bigint[])),
         emptied AS (
             DELETE FROM presence USING here WHERE server = $1 AND match_id = id AND taken = 0 RETURNING match_id),
         changed AS (
             INSERT INTO presence SELECT id, $1, taken FROM here WHERE taken <> 0
             ON CONFLICT (match_id, server) DO UPDATE SET seats = excluded.seats WHERE presence.seats <> excluded.seats
             RETURNING match_id)
         SELECT pg_notify('{PRESENCE}', match_id) FROM (TABLE emptied UNION TABLE changed) AS news"
    );
    connections.query(&sql, &[&server, &ids, &seats]).await?;

    let sql = "SELECT match_id, bit_or(seats) FROM presence WHERE match_id = ANY($2) AND server <> $1 GROUP BY match_id";
    let rows = connections.query(sql, &[&server, &ids]).await?;
    rows.iter().map(|row| Ok((row.try_get(0)?, Seats(row.try_get(1)?)))).collect()
}
