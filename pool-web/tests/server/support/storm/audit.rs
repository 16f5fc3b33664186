//! Holds the database to what the players were told.

use std::collections::{HashMap, HashSet};

use pool_web::protocol::{LogEntry, MatchId, OwnMatch, OwnMatches};
use serde_json::json;

use super::bot::{Diary, fingerprint, is_timeout};
use crate::support::{Database, Player, Server};

#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// The fewest matches whose clocks were running at a kill.
    pub(crate) fewest_live: i64,
    pub(crate) pairings: usize,
    pub(crate) acknowledged: usize,
    pub(crate) timeouts: usize,
    pub(crate) rated: usize,
    /// Entries seen or requests acknowledged that the log lacks.
    pub(crate) lost: usize,
    /// Requests that are in a log twice.
    pub(crate) doubled_actions: usize,
    /// Matches begun while one of their players had another, or that a player was never told of.
    pub(crate) doubled_pairings: usize,
    /// Timeouts that came sooner after the entry before than the clock allows.
    pub(crate) doubled_timeouts: usize,
    /// Players whose rating is not the sum of one change for each of their results.
    pub(crate) doubled_ratings: usize,
    /// Timeouts of a player who meant to act.
    pub(crate) undeserved_timeouts: usize,
}

type Logs = HashMap<MatchId, Vec<LogEntry>>;

pub(super) async fn audit(database: &Database, server: &Server, diaries: &[Diary], clock: u32) -> Findings {
    let mut findings = Findings::default();
    let mut logs = Logs::new();
    for diary in diaries {
        let Some(player) = diary.secret.clone().map(Player) else { continue };
        let matches = own_matches(server, &player).await;
        for OwnMatch { summary, .. } in &matches {
            if !logs.contains_key(&summary.id) {
                logs.insert(summary.id.clone(), server.entries(&summary.id).await);
            }
        }
        findings.check_told(diary, &matches, &logs);
        let ratings = player.profile(server).await.ratings;
        let stored = ratings.first().map_or((1500, 0), |rating| (rating.rating, rating.matches));
        findings.doubled_ratings += usize::from(follow_rating(&matches, &logs) != Some(stored));
    }

    findings.pairings = database.number("SELECT count(*) FROM matches").await as usize;
    findings.doubled_pairings += findings.pairings - logs.len();
    findings.doubled_pairings += database.number(OVERLAPS).await as usize;
    findings.doubled_timeouts = database.number(&format!("{TIMEOUTS} < interval '{clock} s'")).await as usize;
    for log in logs.values() {
        let requests: Vec<_> = log.iter().filter_map(|entry| entry.request.as_ref()).collect();
        findings.doubled_actions += requests.len() - HashSet::<_>::from_iter(&requests).len();
        findings.timeouts += log.iter().filter(|entry| is_timeout(entry)).count();
        findings.rated += log.iter().filter(|entry| !entry.ratings.is_empty()).count();
    }
    findings
}

/// Counts the times that a player held two seats at once.
const OVERLAPS: &str = "
    WITH spans AS (
        SELECT player, min(created_at) AS began, max(created_at) AS ended
        FROM seats JOIN entries USING (match_id) GROUP BY player, match_id, seats.seat)
    SELECT count(*) FROM (SELECT began < lag(ended) OVER (PARTITION BY player ORDER BY began) AS is_early FROM spans) AS next
    WHERE is_early";

/// Counts timeouts by the time since the entry before. Every entry of these players starts the clock again.
const TIMEOUTS: &str = "
    SELECT count(*) FROM entries JOIN entries AS before ON before.match_id = entries.match_id AND before.seq = entries.seq - 1
    WHERE entries.body::json #>> '{deed,act}' = 'timeout' AND entries.created_at - before.created_at";

impl Findings {
    fn check_told(&mut self, diary: &Diary, matches: &[OwnMatch], logs: &Logs) {
        let entry = |id, seq: u32| logs.get(id)?.get(seq as usize);
        let seen = diary.seen.iter();
        self.lost += seen.filter(|(id, seq, print)| entry(id, *seq).map(fingerprint) != Some(*print)).count();
        for (id, seq, request) in &diary.acknowledged {
            self.acknowledged += 1;
            self.lost +=
                usize::from(entry(id, *seq).and_then(|entry| entry.request.as_ref()) != Some(request));
        }

        // The storm may have ended before a player heard of their last match.
        let stored: Vec<_> = matches.iter().map(|own| (own.summary.id.clone(), own.seat)).collect();
        let is_as_told = stored.starts_with(&diary.matches) && stored.len() <= diary.matches.len() + 1;
        self.doubled_pairings += usize::from(!is_as_told);

        for (id, seat) in stored {
            let own = logs[&id].iter().filter(|entry| is_timeout(entry) && entry.seat == seat);
            for entry in own.filter(|entry| !diary.dawdled.contains(&(id.clone(), entry.seq - 1))) {
                let seen = diary.seen.iter().filter(|(other, ..)| *other == id);
                let seen: Vec<_> = seen.map(|(_, seq, _)| seq).collect();
                eprintln!("a player who meant to act was timed out in entry {}, and saw {seen:?}", entry.seq);
                self.undeserved_timeouts += 1;
            }
        }
    }
}

/// A player's rating and rated matches, if each result went on from the one before.
fn follow_rating(matches: &[OwnMatch], logs: &Logs) -> Option<(i32, u32)> {
    let (mut rating, mut results) = (1500, 0);
    for OwnMatch { seat, summary } in matches {
        let changes: Vec<_> =
            logs[&summary.id].iter().filter_map(|entry| entry.ratings.get(usize::from(*seat))).collect();
        match changes[..] {
            [] if summary.winners.is_empty() => {}
            [change] if change.before == rating => (rating, results) = (change.after, results + 1),
            _ => return None,
        }
    }
    Some((rating, results))
}

/// The oldest first.
async fn own_matches(server: &Server, player: &Player) -> Vec<OwnMatch> {
    let (mut matches, mut after) = (Vec::new(), None);
    loop {
        let page: OwnMatches =
            player.post(server, "/api/player/matches", json!({"after": after})).await.json();
        matches.extend(page.matches);
        after = page.next;
        if after.is_none() {
            matches.reverse();
            return matches;
        }
    }
}
