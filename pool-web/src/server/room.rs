//! One match on one server: a cache of its last entry, and the way that entries are added.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, Semaphore, watch};

use super::archive::{Archive, Stored, no_such_match};
use super::secret::Digest;
use super::store::{Appended, EntryRecord, Origin};
use super::timers::{Patience, Reading};
use super::{consequences, rating};
use crate::protocol::{Code, Info, LogEntry, MatchId, Refusal};
use crate::referee::{self, Request};

/// How often a request is judged afresh because other servers keep extending the log first.
const ATTEMPTS: usize = 8;

/// A permit for each entry that may be judged at once. Each takes a thread, with a stack and a heap of its own, so a
/// rush of timeouts must not start hundreds. The spare ones keep a few hard shots from holding up the rest.
static JUDGES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from) + 4));

/// Makes a match's next entry from its last.
pub(super) trait Judge:
    Fn(&Info, &LogEntry) -> Result<LogEntry, Refusal> + Clone + Send + 'static
{
}

impl<T: Fn(&Info, &LogEntry) -> Result<LogEntry, Refusal> + Clone + Send + 'static> Judge for T {}

/// What this server has heard of a log. Sockets watch it and fetch what they lack, so that a client who does not
/// read has no queue to fill.
#[derive(Clone, Copy, Default)]
pub(super) struct News {
    /// The log has at least this entry.
    seq: u32,
    /// How often there has been reason to think that it may have more.
    doubts: u32,
    /// The log has been deleted or rolled back, so all that the room has told its sockets is in question.
    abandoned: bool,
}

/// A match as of one entry.
#[derive(Clone)]
pub(super) struct Head {
    pub(super) info: Arc<Info>,
    pub(super) latest: Arc<Stored>,
}

impl Head {
    pub(super) fn seq(&self) -> u32 {
        self.latest.entry.seq
    }
}

struct Cache {
    head: Head,
    doubts: u32,
    used: Instant,
}

pub(super) struct Room {
    id: MatchId,
    archive: Arc<Archive>,
    /// Held through a whole append, so that a match's requests take turns.
    cache: Mutex<Option<Cache>>,
    news: watch::Sender<News>,
}

impl Room {
    pub(super) fn new(id: MatchId, archive: Arc<Archive>) -> Self {
        Self { id, archive, cache: Mutex::new(None), news: watch::Sender::default() }
    }

    pub(super) fn id(&self) -> &MatchId {
        &self.id
    }

    pub(super) fn watch(&self) -> watch::Receiver<News> {
        self.news.subscribe()
    }

    /// Notes that the log has reached an entry.
    pub(super) fn announce(&self, seq: u32) {
        self.news.send_if_modified(|news| {
            let is_new = seq > news.seq;
            news.seq = news.seq.max(seq);
            is_new
        });
    }

    /// Notes that the log may have grown unannounced.
    pub(super) fn doubt(&self) {
        self.news.send_modify(|news| news.doubts = news.doubts.wrapping_add(1));
    }

    /// The match as far as this server has heard.
    pub(super) async fn head(&self) -> Result<Head, Refusal> {
        self.load(&mut *self.cache.lock().await, false).await
    }

    /// The match as the database has it now, even if a notification is still on its way.
    pub(super) async fn fresh_head(&self) -> Result<Head, Refusal> {
        self.load(&mut *self.cache.lock().await, true).await
    }

    pub(super) fn is_abandoned(&self) -> bool {
        self.news.borrow().abandoned
    }

    pub(super) fn is_in_memory(&self) -> bool {
        self.cache.try_lock().map_or(true, |cache| cache.is_some())
    }

    pub(super) fn unload_if_idle(&self, limit: Duration) {
        if let Ok(mut cache) = self.cache.try_lock() {
            cache.take_if(|cache| cache.used.elapsed() >= limit);
        }
    }

    pub(super) async fn seat_of(&self, token: Digest) -> Result<u8, Refusal> {
        let entry = self.archive.find(&self.id, &Origin::Token { hash: token, holder: None }).await?;
        entry
            .map(|entry| entry.seat)
            .ok_or_else(|| Refusal::new(Code::BadToken, "that token has no seat here"))
    }

    /// Durably applies a request, unless it has been applied, and gives the number of its entry.
    pub(super) async fn submit(
        self: Arc<Self>,
        seat: u8,
        request: Request,
        patience: Patience,
    ) -> Result<u32, Refusal> {
        let claim = match request.against() {
            Some(against) => Some((against, Reading::take(&self.archive, &self.id).await?)),
            None => None,
        };
        let (origin, judged) = (Origin::Request { seat, id: request.id().clone() }, request.clone());
        let judge = move |info: &Info, latest: &LogEntry| {
            let entry = referee::rule(info, latest, seat, &judged)?;
            if let Some((against, reading)) = &claim {
                reading.check_claim(info, latest, *against, patience)?;
            }
            Ok(entry)
        };
        let entry = self.add(origin, judge).await?;
        request.check_repeats(&entry).map(|()| entry.seq)
    }

    /// Durably calls a timeout, if the log still ends at `after`.
    pub(super) async fn time_out(self: Arc<Self>, after: u32) -> Result<(), Refusal> {
        let judge = move |info: &Info, latest: &LogEntry| referee::time_out(info, latest, after);
        self.add(Origin::Clock, judge).await.map(drop)
    }

    /// Durably adds an entry, unless `origin` has one already, and gives it.
    ///
    /// It runs to the end even if the client goes away, so that the lock is never let go in the middle of a write.
    pub(super) async fn add(self: Arc<Self>, origin: Origin, judge: impl Judge) -> Result<LogEntry, Refusal> {
        tokio::spawn(self.extend(origin, judge)).await.map_err(crashed)?
    }

    /// Adds the entry that `judge` makes from the last one. The usual case is one write and no read: only a
    /// refusal or a conflict makes it ask whether this is a repeat, or whether the cache was behind.
    async fn extend(self: Arc<Self>, origin: Origin, judge: impl Judge) -> Result<LogEntry, Refusal> {
        let mut cache = self.cache.lock().await;
        let mut head = self.load(&mut cache, false).await?;
        for _ in 0..ATTEMPTS {
            let (judge, from, id, cause) = (judge.clone(), head.clone(), self.id.clone(), origin.clone());
            // A hard shot can take milliseconds, which other matches' sockets must not wait for.
            let permit = JUDGES.acquire().await;
            let verdict = tokio::task::spawn_blocking(move || {
                let _permit = permit;
                let next = Stored::new(&judge(&from.info, &from.latest.entry)?)?;
                let record = consequences::record(&id, &from.info, Some(&from.latest.entry), &next, cause)?;
                Ok::<_, Refusal>((next, record))
            });
            let written = match verdict.await.map_err(crashed)? {
                Ok((next, record)) => Ok(Box::pin(self.write(&head, next, record)).await?),
                Err(refusal) => Err(refusal),
            };
            let refusal = match written {
                Ok(Some(next)) => {
                    let entry = next.entry.clone();
                    if let Some(cache) = cache.as_mut() {
                        cache.head.latest = Arc::new(next);
                    }
                    self.announce(entry.seq);
                    return Ok(entry);
                }
                Ok(None) => None,
                Err(refusal) => Some(refusal),
            };

            // In this order: a repeat that another server stores between the two reads must still be found.
            let judged_at = head.seq();
            head = self.load(&mut cache, true).await?;
            if let Some(earlier) = self.archive.find(&self.id, &origin).await? {
                return Ok(earlier);
            }
            if head.seq() == judged_at {
                // A write turned down with no rival in the log can only mean that the log has shrunk.
                return Err(refusal.unwrap_or_else(|| {
                    tracing::warn!("a live match's log was deleted or rolled back");
                    self.news.send_modify(|news| news.abandoned = true);
                    abandoned()
                }));
            }
        }
        Err(Refusal::new(Code::Busy, "the match is changing too quickly; try again"))
    }

    /// Stores the entry that follows `head`, with any ratings that it settles. Gives it back unless it lost a race.
    async fn write(
        &self,
        head: &Head,
        mut next: Stored,
        mut record: EntryRecord,
    ) -> Result<Option<Stored>, Refusal> {
        if consequences::ends_pairing(&head.info, &head.latest.entry, &next.entry) {
            record
                .effects
                .extend(rating::settle(&self.archive, &self.id, &head.info, &mut next.entry).await?);
            next = Stored::new(&next.entry)?;
            record.body = next.text.get().to_owned();
        }
        // A write that failed may have been kept all the same.
        let outcome = self.archive.append(record).await.inspect_err(|_| self.doubt())?;
        Ok((outcome == Appended::Written).then_some(next))
    }

    /// Brings the cache up to the news, or with `check` up to the database.
    async fn load(&self, slot: &mut Option<Cache>, check: bool) -> Result<Head, Refusal> {
        let news = *self.news.borrow();
        if news.abandoned {
            return Err(abandoned());
        }
        let cache = match slot {
            Some(cache) => {
                if (check || cache.doubts != news.doubts || cache.head.seq() < news.seq)
                    && let Some(latest) = self.archive.latest(&self.id, cache.head.seq() + 1).await?
                {
                    cache.head.latest = Arc::new(latest);
                }
                (cache.doubts, cache.used) = (news.doubts, Instant::now());
                cache
            }
            None => {
                let info = Arc::new(self.archive.info(&self.id).await?);
                let latest = Arc::new(self.archive.latest(&self.id, 0).await?.ok_or_else(no_such_match)?);
                slot.insert(Cache { head: Head { info, latest }, doubts: news.doubts, used: Instant::now() })
            }
        };
        self.announce(cache.head.seq());
        Ok(cache.head.clone())
    }
}

fn abandoned() -> Refusal {
    Refusal::new(Code::Busy, "the match was changed in the database; connect again")
}

fn crashed(error: tokio::task::JoinError) -> Refusal {
    tracing::error!(%error, "a request crashed");
    Refusal::new(Code::Internal, "the server failed on this request, and the match is as it was")
}
