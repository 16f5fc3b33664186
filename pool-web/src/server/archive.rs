//! The store in the protocol's terms: entries in and out, refusals for errors, and whether it is up.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use super::metrics::Metrics;
use super::secret::Digest;
use super::store::{Appended, EntryRecord, MatchRecord, Origin, Store, StoreError};
use crate::protocol::limits::PAGE_ENTRIES;
use crate::protocol::{Code, Info, LogEntry, MatchId, MatchSummary, Refusal, Summaries};

const PROBE_INTERVAL: Duration = Duration::from_millis(500);

/// The most calls at once on behalf of requests. In a queue behind them all, a sign of life would come too late.
const CALLS: usize = 6;

/// How long a call waits to be one of those.
const LONGEST_QUEUE: Duration = Duration::from_secs(3);

/// An entry together with its stored text, which is what clients are sent.
pub(super) struct Stored {
    pub(super) entry: LogEntry,
    pub(super) text: Box<RawValue>,
}

impl Stored {
    /// Goes by way of the text, so that nothing is written which could not be read again.
    pub(super) fn new(entry: &LogEntry) -> Result<Self, Refusal> {
        Self::read(serde_json::to_string(entry).map_err(unreadable)?)
    }

    fn read(text: String) -> Result<Self, Refusal> {
        Ok(Self { entry: parse(&text)?, text: RawValue::from_string(text).map_err(unreadable)? })
    }
}

pub(super) struct Archive {
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    up: watch::Sender<bool>,
    has_stumbled: watch::Sender<bool>,
    calls: Semaphore,
}

impl Archive {
    pub(super) fn new(store: Arc<Store>, metrics: Arc<Metrics>) -> Self {
        Self {
            store,
            metrics,
            up: watch::Sender::new(true),
            has_stumbled: watch::Sender::new(false),
            calls: Semaphore::new(CALLS),
        }
    }

    pub(super) fn is_up(&self) -> bool {
        *self.up.borrow()
    }

    pub(super) fn watch_up(&self) -> watch::Receiver<bool> {
        self.up.subscribe()
    }

    /// Waits until the database has failed someone since [`forget_stumbles`](Self::forget_stumbles).
    pub(super) async fn stumbled(&self) {
        let _ = self.has_stumbled.subscribe().wait_for(|&has_stumbled| has_stumbled).await;
    }

    pub(super) fn forget_stumbles(&self) {
        self.has_stumbled.send_replace(false);
    }

    /// Keeps asking the database whether it is there.
    pub(super) async fn monitor(&self) {
        let mut trouble = None;
        loop {
            tokio::time::sleep(PROBE_INTERVAL).await;
            let found = self.store.probe().await.err().map(|error| error.to_string());
            if found.is_some() {
                self.has_stumbled.send_replace(true);
            }
            if found == trouble {
                continue;
            }
            self.up.send_if_modified(|up| std::mem::replace(up, found.is_none()) != found.is_none());
            match &found {
                None => tracing::info!("the database is back"),
                Some(error) => tracing::error!(%error, "the database is down"),
            }
            trouble = found;
        }
    }

    pub(super) async fn create(&self, record: MatchRecord, first: EntryRecord) -> Result<(), Refusal> {
        self.ask(|store| store.create(record, first)).await?;
        self.metrics.count_match();
        self.metrics.count_entry();
        Ok(())
    }

    /// Does nothing unless both players are still waiting.
    pub(super) async fn pair(
        &self,
        record: MatchRecord,
        joins: [EntryRecord; 2],
        kind: &str,
        players: [&str; 2],
    ) -> Result<(), Refusal> {
        if self.ask(|store| store.pair(record, joins, kind, players)).await? == Appended::Written {
            self.metrics.count_match();
            players.iter().for_each(|_| self.metrics.count_entry());
        }
        Ok(())
    }

    pub(super) async fn append(&self, entry: EntryRecord) -> Result<Appended, Refusal> {
        // Plain entries share one connection, and the more of them wait together, the fewer flushes they need.
        let outcome = if entry.is_plain() {
            self.check_up()?;
            self.store.append_plain(entry).await.map_err(|error| self.failed(&error))?
        } else {
            self.ask(|store| store.append(entry)).await?
        };
        if outcome == Appended::Written {
            self.metrics.count_entry();
        }
        Ok(outcome)
    }

    pub(super) async fn info(&self, id: &MatchId) -> Result<Info, Refusal> {
        read_info(&self.ask(|store| store.info(id)).await?.ok_or_else(no_such_match)?)
    }

    /// One query for them all, which brings no match into memory.
    pub(super) async fn summaries(&self, ids: Vec<MatchId>) -> Result<Summaries, Refusal> {
        let rows = self.ask(|store| store.standings(&ids)).await?;
        let mut summaries = Summaries::default();
        for id in ids {
            let Some((_, info, latest, updated)) = rows.iter().find(|row| row.0 == id) else {
                summaries.missing.push(id);
                continue;
            };
            if let (Ok(info), Ok(latest)) = (read_info(info), parse(latest)) {
                summaries.matches.push(MatchSummary::new(id, info, latest, *updated));
            }
        }
        Ok(summaries)
    }

    pub(super) async fn is_invitation(&self, id: &MatchId, hash: &Digest) -> Result<bool, Refusal> {
        self.ask(|store| store.is_invitation(id, hash)).await
    }

    /// The entry that a token or a seat's request has already become.
    pub(super) async fn find(&self, id: &MatchId, origin: &Origin) -> Result<Option<LogEntry>, Refusal> {
        let text = match origin {
            Origin::Token { hash, .. } => self.ask(|store| store.entry_of_token(id, hash)).await?,
            Origin::Request { seat, id: request } => {
                self.ask(|store| store.entry_of_request(id, *seat, request)).await?
            }
            Origin::Clock => None,
        };
        text.as_deref().map(parse).transpose()
    }

    /// The last entry, if the log has reached `from`.
    pub(super) async fn latest(&self, id: &MatchId, from: u32) -> Result<Option<Stored>, Refusal> {
        self.ask(|store| store.newest(id, from)).await?.map(Stored::read).transpose()
    }

    /// The text of a page of entries, from `from` on.
    pub(super) async fn page(&self, id: &MatchId, from: u32) -> Result<Vec<Box<RawValue>>, Refusal> {
        let texts = self.ask(|store| store.oldest(id, from, PAGE_ENTRIES)).await?;
        texts.into_iter().map(|text| RawValue::from_string(text).map_err(unreadable)).collect()
    }

    /// Calls the store, as one of the few calls at once.
    pub(super) async fn ask<'a, T, F>(&'a self, call: impl FnOnce(&'a Store) -> F) -> Result<T, Refusal>
    where
        F: Future<Output = Result<T, StoreError>>,
    {
        self.check_up()?;
        let queue = timeout(LONGEST_QUEUE, self.calls.acquire());
        let _permit = queue.await.map_err(|elapsed| self.failed(&elapsed.into()))?;
        // Made only now, and boxed, so that a crowd of waiting callers has no room set aside for it.
        Box::pin(call(&self.store)).await.map_err(|error| self.failed(&error))
    }

    /// While the database is known to be down, callers are refused at once and do not pile up behind timeouts.
    fn check_up(&self) -> Result<(), Refusal> {
        if self.is_up() { Ok(()) } else { Err(self.stumble()) }
    }

    fn failed(&self, error: &StoreError) -> Refusal {
        tracing::warn!(%error, "a call to the database failed");
        self.stumble()
    }

    fn stumble(&self) -> Refusal {
        self.has_stumbled.send_replace(true);
        database_down()
    }
}

pub(super) fn match_record(id: &MatchId, info: &Info, invitation: Digest) -> Result<MatchRecord, Refusal> {
    Ok(MatchRecord { id: id.clone(), invitation, info: serde_json::to_string(info).map_err(unreadable)? })
}

pub(super) fn database_down() -> Refusal {
    Refusal::new(Code::DatabaseDown, "the server's database is down; try again shortly")
}

pub(super) fn no_such_match() -> Refusal {
    Refusal::new(Code::NotFound, "there is no such match; check the link")
}

fn read_info(text: &str) -> Result<Info, Refusal> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    if parse::<Versioned>(text)?.version > Info::VERSION {
        return Err(Refusal::new(Code::WrongVersion, "this match needs a newer server"));
    }
    parse(text)
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(unreadable)
}

fn unreadable(error: serde_json::Error) -> Refusal {
    tracing::error!(error = ?error.to_string(), "a match's record cannot be read");
    damaged()
}

pub(super) fn damaged() -> Refusal {
    Refusal::new(Code::Internal, "this match's record is damaged")
}
