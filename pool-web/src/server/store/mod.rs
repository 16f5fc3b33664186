//! Where matches are kept: an append-only log for each, in SQLite or PostgreSQL.
//!
//! The store knows no rules. It keeps JSON text, and its constraints settle every race between servers:
//!
//! - The key `(match_id, seq)` lets one of two rival entries extend a log. So a timeout happens once, and so does a
//!   rating, which is in its result's transaction.
//! - The unique `(match_id, seat, request_id)` applies a request once, however often it is sent.
//! - On joins, the unique `(match_id, seat)` and `(match_id, token_hash)` give a seat one token, and a token one seat.
//! - A player's `paired_in` is set only while null, so nobody is in two paired matches.

mod commit;
mod database;
mod lists;
mod location;
mod players;
mod postgres;
mod records;
mod schema;
mod servers;
mod sqlite;
mod statement;
mod timing;
mod writes;

use std::sync::Arc;

use tokio::sync::mpsc;

pub(crate) use lists::Listed;
pub(crate) use location::Location;
pub(crate) use players::{PlayerRecord, RatingRecord};
pub(crate) use records::{
    Appended, Change, Effect, EntryRecord, MatchRecord, Origin, Seats, StoreError, Turn,
};
pub(crate) use timing::{Amends, Times};

use crate::protocol::{MatchId, RequestId};
use crate::server::secret::Digest;
use commit::Committer;
use database::Database;
use postgres::Postgres;
use sqlite::Sqlite;
use statement::{Dialect, Parameter, Statement};

/// A connection to the match logs.
pub(crate) struct Store {
    database: Arc<Database>,
    committer: Committer,
}

impl Store {
    /// Connects, and brings the schema up to date. The receiver tells of other servers' writes.
    pub(crate) async fn open(location: &Location) -> Result<(Self, mpsc::Receiver<Change>), StoreError> {
        let (sender, changes) = mpsc::channel(1024);
        let database = Arc::new(match location {
            Location::Sqlite(path) => Database::Sqlite(Sqlite::open(path.clone()).await?),
            Location::Postgres(url) => Database::Postgres(Postgres::open(url, sender).await?),
        });
        Ok((Self { committer: Committer::start(database.clone()), database }, changes))
    }

    /// Durably stores a new match with the first entry of its log.
    pub(crate) async fn create(&self, record: MatchRecord, first: EntryRecord) -> Result<(), StoreError> {
        let mut statements = vec![writes::create(&record)];
        statements.extend(writes::append(self.dialect(), &first));
        self.database.transact(statements).await.map(drop)
    }

    /// Durably extends a log. After an error the entry may or may not be there.
    ///
    /// A process must have at most one append to a match under way.
    pub(crate) async fn append(&self, entry: EntryRecord) -> Result<Appended, StoreError> {
        self.database.transact(writes::append(self.dialect(), &entry)).await
    }

    /// The same for a [plain](EntryRecord::is_plain) entry, which shares its flush with others.
    pub(crate) async fn append_plain(&self, entry: EntryRecord) -> Result<Appended, StoreError> {
        self.committer.append(entry).await
    }

    /// What was fixed when the match was created.
    pub(crate) async fn info(&self, id: &MatchId) -> Result<Option<String>, StoreError> {
        let sql = "SELECT info FROM matches WHERE id = $1";
        Ok(self.select(sql, vec![id.as_str().into()]).await?.pop())
    }

    pub(crate) async fn is_invitation(&self, id: &MatchId, hash: &Digest) -> Result<bool, StoreError> {
        let sql = "SELECT id FROM matches WHERE id = $1 AND invitation_hash = $2";
        Ok(!self.select(sql, vec![id.as_str().into(), hash.as_str().into()]).await?.is_empty())
    }

    /// The entry in which a token took its seat.
    pub(crate) async fn entry_of_token(
        &self,
        id: &MatchId,
        hash: &Digest,
    ) -> Result<Option<String>, StoreError> {
        let sql = "SELECT body FROM entries WHERE match_id = $1 AND token_hash = $2";
        Ok(self.select(sql, vec![id.as_str().into(), hash.as_str().into()]).await?.pop())
    }

    /// The entry that a request became, if it was applied.
    pub(crate) async fn entry_of_request(
        &self,
        id: &MatchId,
        seat: u8,
        request: &RequestId,
    ) -> Result<Option<String>, StoreError> {
        let sql = "SELECT body FROM entries WHERE match_id = $1 AND seat = $2 AND request_id = $3";
        let parameters = vec![id.into(), seat.into(), request.as_str().into()];
        Ok(self.select(sql, parameters).await?.pop())
    }

    /// The first `limit` entries from `from` on, in order.
    pub(crate) async fn oldest(
        &self,
        id: &MatchId,
        from: u32,
        limit: u32,
    ) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT body FROM entries WHERE match_id = $1 AND seq >= $2 ORDER BY seq LIMIT $3";
        self.select(sql, vec![id.as_str().into(), from.into(), limit.into()]).await
    }

    /// The last entry, if the log has reached `from`.
    pub(crate) async fn newest(&self, id: &MatchId, from: u32) -> Result<Option<String>, StoreError> {
        let sql = "SELECT body FROM entries WHERE match_id = $1 AND seq >= $2 ORDER BY seq DESC LIMIT 1";
        Ok(self.select(sql, vec![id.as_str().into(), from.into()]).await?.pop())
    }

    /// For each of the matches that exists: its id, its info, its last entry, and that entry's Unix time.
    pub(crate) async fn standings(
        &self,
        ids: &[MatchId],
    ) -> Result<Vec<(MatchId, String, String, i64)>, StoreError> {
        let sql = self.dialect().choose(sqlite::STANDINGS, postgres::STANDINGS);
        self.database.rows(Statement::new(sql).bind(Parameter::list(ids))).await
    }

    /// Succeeds if the database would take a write now.
    pub(crate) async fn probe(&self) -> Result<(), StoreError> {
        match &*self.database {
            Database::Sqlite(sqlite) => sqlite.probe().await,
            Database::Postgres(postgres) => postgres.connections().probe().await,
        }
    }

    /// Runs a query for one text column.
    async fn select(&self, sql: &str, values: Vec<Parameter>) -> Result<Vec<String>, StoreError> {
        self.database.column(Statement { values, ..Statement::new(sql) }).await
    }

    fn dialect(&self) -> Dialect {
        self.database.dialect()
    }
}
