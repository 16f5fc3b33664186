//! The clock of service, and what is measured on it: decisions and absences. All times are milliseconds.

use std::collections::HashMap;
use std::time::Duration;

use super::Store;
use super::records::{Seats, StoreError};
use super::statement::{NOW, PRESENCE, Parameter, Statement};
use super::writes;
use crate::protocol::MatchId;

/// A timeout is called this long after the time is up, so that an action sent in time can arrive.
const LEEWAY: Duration = Duration::from_millis(500);

/// True of a row of `turns` whose shot clock runs though a seat has never had a socket, as after a pairing. That
/// player may be trying any server, so an outage of any counts.
pub(super) const AWAITS_PLAYER: &str = "began IS NOT NULL AND allowed IS NOT NULL AND EXISTS
    (SELECT 1 FROM seats WHERE match_id = turns.match_id AND has_come = 0 AND is_out = 0)";

/// The times of one match, as of one entry.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Times {
    pub(crate) seq: u32,
    /// When the decision that is due began, if its time runs.
    pub(crate) began: Option<i64>,
    /// What the shot clock allows for it.
    pub(crate) allowed: Option<i64>,
    /// The seats that are away and still in the game, and since when.
    pub(crate) away: Vec<(u8, i64)>,
}

/// What is done for players whom an outage may have kept from playing.
#[derive(Clone, Copy)]
pub(crate) struct Amends {
    /// Their shot clock starts again in full, this long from now.
    pub(crate) grace: Duration,
    /// An absence that was shorter than this starts again.
    pub(crate) absence: Duration,
}

impl Store {
    /// Moves the clock of service on, unless it has stood still. Says whether it did.
    pub(crate) async fn tick(&self) -> Result<bool, StoreError> {
        self.database
            .execute(Statement::new(format!("{} WHERE NOT (SELECT is_late FROM clock)", wind())))
            .await
    }

    /// Starts the clock of service again after it has stood still.
    pub(crate) async fn resume(&self) -> Result<(), StoreError> {
        self.database.execute(Statement::new(wind())).await.map(drop)
    }

    /// Makes amends in some matches, or in all. Every seat is then away, until a server says that it is there.
    pub(crate) async fn excuse(&self, ids: Option<&[MatchId]>, amends: Amends) -> Result<(), StoreError> {
        let dialect = self.dialect();
        let chosen = ids.map_or("true".to_owned(), |_| format!("match_id {}", dialect.among(2)));
        let notifying = dialect.notifying(PRESENCE, "match_id");
        let running = format!("allowed IS NOT NULL AND began < {NOW} + $1 AND {chosen}");
        let running = dialect.in_order("turns", "match_id", &running);
        let recent = format!("(away_since IS NULL OR away_since > {NOW} - $1) AND {chosen}");
        let recent = dialect.in_order("seats", "match_id, seat", &recent);
        for (sql, time) in [
            (format!("UPDATE turns SET began = {NOW} + $1 WHERE {running} {notifying}"), amends.grace),
            (format!("UPDATE seats SET away_since = {NOW} WHERE {recent} {notifying}"), amends.absence),
        ] {
            let mut update = Statement::new(sql).bind(time);
            update.values.extend(ids.map(Parameter::list));
            self.database.execute(update).await?;
        }
        Ok(())
    }

    /// Takes for each match the seats that are at this server, and those that are at any.
    ///
    /// Only a seat's own server says that it is there. Every change is announced, so that server hears of a wrong
    /// word that the seat is away, and corrects it.
    pub(crate) async fn note_attendance(
        &self,
        matches: &[(&MatchId, Seats, Seats)],
    ) -> Result<(), StoreError> {
        let ids: Vec<_> = matches.iter().map(|(id, ..)| id).collect();
        let keys = |id, seats: Seats| seats.list().into_iter().map(move |seat| format!("{id}{seat}"));
        let here: Vec<_> = matches.iter().flat_map(|&(id, here, _)| keys(id, here)).collect();
        let anywhere: Vec<_> = matches.iter().flat_map(|&(id, _, anywhere)| keys(id, anywhere)).collect();

        let dialect = self.dialect();
        let [is_chosen, is_here, is_anywhere] = [1, 2, 3].map(|number| dialect.among(number));
        let has_moved = format!(
            "match_id {is_chosen} AND CASE WHEN away_since IS NULL
                 THEN NOT (match_id || seat {is_anywhere}) ELSE match_id || seat {is_here} END"
        );
        let sql = format!(
            "UPDATE seats SET has_come = 1, away_since = CASE WHEN away_since IS NULL THEN {NOW} END WHERE {} {}",
            dialect.in_order("seats", "match_id, seat", &has_moved),
            dialect.notifying(PRESENCE, "match_id")
        );
        let update = Statement::new(sql).bind(Parameter::list(&ids)).bind(Parameter::list(&here));
        self.database.execute(update.bind(Parameter::list(&anywhere))).await.map(drop)
    }

    pub(crate) async fn start_clocks(&self, ids: &[MatchId]) -> Result<(), StoreError> {
        self.database.execute(writes::start_clocks(self.dialect(), ids)).await.map(drop)
    }

    /// The present, and the times of each of the matches that exists.
    pub(crate) async fn times(&self, ids: &[MatchId]) -> Result<(i64, HashMap<MatchId, Times>), StoreError> {
        let sql = format!(
            "SELECT match_id, {NOW}, (SELECT coalesce(max(seq), 0) FROM entries WHERE match_id = seats.match_id),
                 began, allowed, seat, CASE WHEN is_out = 0 THEN away_since END
             FROM seats LEFT JOIN turns USING (match_id) WHERE match_id {} ORDER BY match_id, seat",
            self.dialect().among(1)
        );
        let rows = self.database.rows(Statement::new(sql).bind(Parameter::list(ids))).await?;
        let (mut now, mut times) = (0, HashMap::new());
        for (id, moment, seq, began, allowed, seat, away_since) in rows {
            now = moment;
            let times = times.entry(id).or_insert(Times { seq, began, allowed, away: Vec::new() });
            times.away.extend(Option::map(away_since, |since| (seat, since)));
        }
        Ok((now, times))
    }

    /// The matches whose time is up, each with its last entry's number.
    ///
    /// Time counts only as far as the last tick, and as far as each server that may have a player in the
    /// match has been heard from. So a server that died with the clock running holds it until amends are made.
    pub(crate) async fn overdue(&self, most: u32) -> Result<Vec<(MatchId, u32)>, StoreError> {
        let is_behind = "servers.served - $1 < began + allowed";
        let all_vouch = format!(
            "NOT EXISTS (SELECT 1 FROM presence JOIN servers ON name = server
                         WHERE match_id = turns.match_id AND {is_behind})
             AND NOT (EXISTS (SELECT 1 FROM servers WHERE {is_behind}) AND {AWAITS_PLAYER})"
        );
        let is_vouched_for = self.dialect().choose("true", &all_vouch);
        let sql = format!(
            "SELECT match_id, (SELECT coalesce(max(seq), 0) FROM entries WHERE match_id = turns.match_id) FROM turns
             WHERE allowed IS NOT NULL AND began + allowed <= (SELECT served FROM service) - $1 AND {is_vouched_for}
             ORDER BY began + allowed LIMIT $2"
        );
        self.database.rows(Statement::new(sql).bind(LEEWAY).bind(most)).await
    }

    /// Starts a decision's time again.
    pub(crate) async fn postpone(&self, id: &MatchId) -> Result<(), StoreError> {
        let update = Statement::new(format!("UPDATE turns SET began = {NOW} WHERE match_id = $1"));
        self.database.execute(update.bind(id)).await.map(drop)
    }
}

fn wind() -> String {
    format!("UPDATE service SET served = {NOW}, beat_at = (SELECT wall FROM clock)")
}
