//! The statements that extend a log, and keep the tables beside it in step.

use super::records::{Effect, EntryRecord, MatchRecord, Origin};
use super::statement::{Dialect, ENTRIES, NOW, PRESENCE, Parameter, Statement};
use crate::protocol::{List, MatchId};

/// How far behind a screen may be when a shot arrives, in milliseconds. A quick player's shots queue up on it.
const LONGEST_BACKLOG: i64 = 20_000;

pub(super) fn create(record: &MatchRecord) -> Statement {
    Statement::new("INSERT INTO matches (id, invitation_hash, info) VALUES ($1, $2, $3)")
        .bind(&record.id)
        .bind(&record.invitation)
        .bind(Parameter::Json(record.info.clone()))
}

/// All that an entry writes. The first statement settles any race, so the rest happen once.
pub(super) fn append(dialect: Dialect, entry: &EntryRecord) -> Vec<Statement> {
    let EntryRecord { match_id, seq, seat, origin, body, turn, effects } = entry;
    let notifying = dialect.notifying(ENTRIES, "match_id || ' ' || seq");
    let insert = Statement::new(format!(
        "INSERT INTO entries (match_id, seq, seat, request_id, token_hash, body) SELECT $1, $2, $3, $4, $5, $6
         WHERE $2 = 0 OR EXISTS (SELECT 1 FROM entries WHERE match_id = $1 AND seq = $2 - 1)
         ON CONFLICT DO NOTHING {notifying}"
    ));
    let insert = insert.bind(match_id).bind(*seq).bind(*seat).bind(entry.request_id().as_deref());
    let mut statements = vec![
        insert.bind(origin.token_hash()).bind(Parameter::Json(body.clone())).vital(),
        Statement::new(set_turns(dialect, &format!("VALUES ($1, {NOW} + $2, $3)")))
            .bind(match_id)
            .bind(turn.delay)
            .bind(turn.allowed),
    ];
    if let Origin::Token { holder, .. } = origin {
        let sql = format!(
            "INSERT INTO seats (match_id, seat, player, taken_at, away_since)
             VALUES ($1, $2, {}, {NOW}, {NOW}) ON CONFLICT DO NOTHING",
            dialect.player(3)
        );
        statements.push(Statement::new(sql).bind(match_id).bind(*seat).bind(holder.as_deref()));
    }
    statements.extend(effects.iter().map(|effect| apply(dialect, match_id, effect)));
    if effects.iter().any(|effect| matches!(effect, Effect::Retire { .. })) {
        statements.push(start_clocks(dialect, std::slice::from_ref(match_id)));
    }
    statements
}

/// Takes rows of a match's id, when its new decision begins (null if the old one goes on), and the time allowed.
pub(super) fn set_turns(dialect: Dialect, rows: &str) -> String {
    let (greatest, least) = dialect.choose(("max", "min"), ("greatest", "least"));
    let backlog = format!("{least}({greatest}(coalesce(turns.began, 0) - {NOW}, 0), {LONGEST_BACKLOG})");
    // A shot clock that is waiting for all the players goes on waiting, whatever those who are there do.
    let may_run = "turns.began IS NOT NULL OR turns.allowed IS NULL";
    format!(
        "INSERT INTO turns (match_id, began, allowed) {rows} ON CONFLICT (match_id) DO UPDATE
         SET allowed = excluded.allowed,
             began = CASE WHEN {may_run} THEN coalesce(excluded.began + {backlog}, turns.began) END"
    )
}

/// Starts each first shot clock that was waiting for the players, if all who are still in the game are there.
pub(super) fn start_clocks(dialect: Dialect, ids: &[MatchId]) -> Statement {
    let is_ready = format!(
        "match_id {} AND began IS NULL AND allowed IS NOT NULL AND NOT EXISTS
             (SELECT 1 FROM seats WHERE match_id = turns.match_id AND away_since IS NOT NULL AND is_out = 0)",
        dialect.among(1)
    );
    let sql = format!(
        "UPDATE turns SET began = {NOW} WHERE {} {}",
        dialect.in_order("turns", "match_id", &is_ready),
        dialect.notifying(PRESENCE, "match_id")
    );
    Statement::new(sql).bind(Parameter::list(ids))
}

fn apply(dialect: Dialect, id: &MatchId, effect: &Effect) -> Statement {
    match effect {
        Effect::List(list) => {
            let sql = format!("UPDATE matches SET listing = $2, listed_at = {NOW} WHERE id = $1");
            Statement::new(sql).bind(id).bind(list.map(listing))
        }
        Effect::RestartAbsences => {
            let sql = format!(
                "UPDATE seats SET is_out = 0, away_since = CASE WHEN away_since IS NOT NULL THEN {NOW} END WHERE {}",
                dialect.in_order("seats", "match_id, seat", "match_id = $1")
            );
            Statement::new(sql).bind(id)
        }
        Effect::Retire { seat } => {
            Statement::new("UPDATE seats SET is_out = 1 WHERE match_id = $1 AND seat = $2")
                .bind(id)
                .bind(*seat)
        }
        Effect::Release => {
            let paired = dialect.in_order("players", "id", "paired_in = $1");
            Statement::new(format!("UPDATE players SET paired_in = NULL WHERE {paired}")).bind(id)
        }
        Effect::Rate { player, kind, rating, has_won } => Statement::new(format!(
            "INSERT INTO ratings SELECT id, $2, $3, $4, $5, 1, $6, {NOW} FROM players WHERE id = $1
             ON CONFLICT (player, kind) DO UPDATE SET rating = $3, deviation = $4, volatility = $5,
                 matches = ratings.matches + 1, wins = ratings.wins + $6, rated_at = excluded.rated_at"
        ))
        .bind(player.as_str())
        .bind(kind.as_str())
        .bind(rating.rating)
        .bind(rating.deviation)
        .bind(rating.volatility)
        .bind(u8::from(*has_won)),
    }
}

pub(super) fn listing(list: List) -> &'static str {
    match list {
        List::Open => "open",
        List::Live => "live",
    }
}
