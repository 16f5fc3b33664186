//! Players who last: their secrets, seats and ratings, and their wait for an opponent.

use std::time::Duration;

use serde::Deserialize;

use super::Store;
use super::records::{Appended, EntryRecord, MatchRecord, StoreError};
use super::statement::{NOW, Parameter, Statement};
use super::writes;
use crate::protocol::MatchId;
use crate::server::secret::Digest;

/// A player who has not asked again within this time has stopped waiting.
const PLACE_KEPT: Duration = Duration::from_secs(4);

/// A row of `players`.
#[derive(Deserialize)]
pub(crate) struct PlayerRecord {
    pub(crate) id: String,
    /// As JSON.
    pub(crate) name: String,
    pub(crate) paired_in: Option<MatchId>,
    pub(crate) race: Option<u32>,
    /// Milliseconds since they last began to wait.
    pub(crate) waited: Option<i64>,
}

/// A row of `ratings`.
#[derive(Deserialize)]
pub(crate) struct RatingRecord {
    pub(crate) kind: String,
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
    pub(crate) matches: u32,
    pub(crate) wins: u32,
    /// Milliseconds since it last changed.
    pub(crate) age: i64,
}

/// Who holds a seat.
#[derive(Deserialize)]
pub(crate) struct Holder {
    pub(crate) player: Option<String>,
    /// 1 once the seat has had a socket.
    pub(crate) has_come: u8,
}

fn select_players(condition: &str) -> Statement {
    Statement::new(format!(
        "SELECT id, name, paired_in, race, {NOW} - seeking_since FROM players WHERE {condition}"
    ))
}

fn is_waiting() -> String {
    format!("seeking IS NOT NULL AND sought_at > {NOW} - {}", PLACE_KEPT.as_millis())
}

impl Store {
    pub(crate) async fn add_player(&self, id: &str, secret: &Digest, name: String) -> Result<(), StoreError> {
        let insert = Statement::new("INSERT INTO players (id, secret_hash, name) VALUES ($1, $2, $3)");
        self.change(insert.bind(id).bind(secret).bind(Parameter::Json(name))).await.map(drop)
    }

    pub(crate) async fn player(&self, secret: &Digest) -> Result<Option<PlayerRecord>, StoreError> {
        Ok(self.database.rows(select_players("secret_hash = $1").bind(secret)).await?.pop())
    }

    pub(crate) async fn rename(&self, secret: &Digest, name: String) -> Result<bool, StoreError> {
        let update = Statement::new("UPDATE players SET name = $2 WHERE secret_hash = $1");
        self.change(update.bind(secret).bind(Parameter::Json(name))).await
    }

    /// Says whether a player had either secret.
    pub(crate) async fn replace_secret(&self, old: &Digest, new: &Digest) -> Result<bool, StoreError> {
        let update = Statement::new("UPDATE players SET secret_hash = $2 WHERE secret_hash IN ($1, $2)");
        self.change(update.bind(old).bind(new)).await
    }

    /// Leaves alone a player who is in a paired match.
    pub(crate) async fn delete_player(&self, secret: &Digest) -> Result<bool, StoreError> {
        self.change(
            Statement::new("DELETE FROM players WHERE secret_hash = $1 AND paired_in IS NULL").bind(secret),
        )
        .await
    }

    pub(crate) async fn ratings(&self, player: &str) -> Result<Vec<RatingRecord>, StoreError> {
        let sql = format!(
            "SELECT kind, rating, deviation, volatility, matches, wins, {NOW} - rated_at
             FROM ratings WHERE player = $1 ORDER BY kind"
        );
        self.database.rows(Statement::new(sql).bind(player)).await
    }

    /// By seat.
    pub(crate) async fn holders(&self, id: &MatchId) -> Result<Vec<Holder>, StoreError> {
        let sql = "SELECT player, has_come FROM seats WHERE match_id = $1 ORDER BY seat";
        self.database.rows(Statement::new(sql).bind(id)).await
    }

    pub(crate) async fn seat_of_player(&self, id: &MatchId, player: &str) -> Result<Option<u8>, StoreError> {
        let sql = "SELECT seat FROM seats WHERE match_id = $1 AND player = $2 ORDER BY seat LIMIT 1";
        Ok(self.database.column(Statement::new(sql).bind(id).bind(player)).await?.pop())
    }

    /// Gives a player the seat of a token, unless another holds it. Says whether they have it now.
    pub(crate) async fn hold_seat(
        &self,
        id: &MatchId,
        token: &Digest,
        player: &str,
    ) -> Result<bool, StoreError> {
        let sql = format!(
            "UPDATE seats SET player = $3 WHERE match_id = $1 AND coalesce(player, $3) = {}
             AND seat = (SELECT seat FROM entries WHERE match_id = $1 AND token_hash = $2)",
            self.dialect().player(3)
        );
        self.change(Statement::new(sql).bind(id).bind(token).bind(player)).await
    }

    /// Starts or keeps up a player's wait, unless they are paired.
    pub(crate) async fn seek(&self, secret: &Digest, kind: &str, race: u32) -> Result<bool, StoreError> {
        let sql = format!(
            "UPDATE players SET seeking = $2, race = $3, sought_at = {NOW},
                 seeking_since = CASE WHEN seeking = $2 AND {} THEN seeking_since ELSE {NOW} END
             WHERE secret_hash = $1 AND paired_in IS NULL",
            is_waiting()
        );
        self.database.execute(Statement::new(sql).bind(secret).bind(kind).bind(race)).await
    }

    pub(crate) async fn stop_seeking(&self, secret: &Digest) -> Result<bool, StoreError> {
        self.database
            .execute(Statement::new("UPDATE players SET seeking = NULL WHERE secret_hash = $1").bind(secret))
            .await
    }

    /// The others who have waited longest for a game.
    pub(crate) async fn seekers(
        &self,
        kind: &str,
        except: &str,
        most: u32,
    ) -> Result<Vec<PlayerRecord>, StoreError> {
        let condition =
            format!("{} AND seeking = $1 AND id <> $2 ORDER BY seeking_since LIMIT $3", is_waiting());
        self.database.rows(select_players(&condition).bind(kind).bind(except).bind(most)).await
    }

    pub(crate) async fn count_seekers(&self) -> Result<Vec<(String, u32)>, StoreError> {
        let sql = format!("SELECT seeking, count(*) FROM players WHERE {} GROUP BY seeking", is_waiting());
        self.database.rows(Statement::new(sql)).await
    }

    /// Durably stores a match with both its players seated, if both are still waiting for that game.
    pub(crate) async fn pair(
        &self,
        record: MatchRecord,
        joins: [EntryRecord; 2],
        kind: &str,
        mut players: [&str; 2],
    ) -> Result<Appended, StoreError> {
        let take = format!(
            "UPDATE players SET paired_in = $1, seeking = NULL
             WHERE id = $2 AND seeking = $3 AND paired_in IS NULL AND {}",
            is_waiting()
        );
        // With every server locking players in one order, two pairings cannot deadlock.
        players.sort_unstable();
        let mut statements = vec![writes::create(&record)];
        statements
            .extend(players.map(|id| Statement::new(&take).bind(&record.id).bind(id).bind(kind).vital()));
        statements.extend(joins.iter().flat_map(|join| writes::append(self.dialect(), join)));
        self.database.transact(statements).await
    }

    /// Durably runs one statement, and says whether it found a row.
    async fn change(&self, statement: Statement) -> Result<bool, StoreError> {
        Ok(self.database.transact(vec![statement.vital()]).await? == Appended::Written)
    }
}
