//! The servers that share a database, and whose players are where. SQLite has one server, and nobody to tell.

use std::collections::HashMap;
use std::time::Duration;

use super::database::Database;
use super::records::{Seats, StoreError};
use super::{Store, postgres};
use crate::protocol::MatchId;

impl Store {
    /// Whether no server is enrolled.
    pub(crate) async fn has_no_servers(&self) -> Result<bool, StoreError> {
        let Database::Postgres(_) = &*self.database else { return Ok(true) };
        Ok(self.select("SELECT name FROM servers LIMIT 1", Vec::new()).await?.is_empty())
    }

    /// Makes a server known to the others.
    pub(crate) async fn enrol(&self, server: &str) -> Result<(), StoreError> {
        let Database::Postgres(postgres) = &*self.database else { return Ok(()) };
        postgres::presence::enrol(postgres.connections(), server).await
    }

    /// Says that a server has been serving all along. Fails if it has been silent for long enough to doubt that.
    pub(crate) async fn heartbeat(&self, server: &str) -> Result<(), StoreError> {
        let Database::Postgres(postgres) = &*self.database else { return Ok(()) };
        postgres::presence::heartbeat(postgres.connections(), server).await
    }

    /// The servers that have been silent for so long, each with the matches in which it may have had a player.
    pub(crate) async fn silent_servers(
        &self,
        silence: Duration,
    ) -> Result<Vec<(String, Vec<MatchId>)>, StoreError> {
        let Database::Postgres(postgres) = &*self.database else { return Ok(Vec::new()) };
        postgres::presence::silent_servers(postgres.connections(), silence).await
    }

    /// Forgets a server, and that its players were there.
    pub(crate) async fn strike_off(&self, server: &str) -> Result<(), StoreError> {
        let Database::Postgres(postgres) = &*self.database else { return Ok(()) };
        postgres::presence::strike_off(postgres.connections(), server).await
    }

    /// Stores the seats that are at a server, and gives those of the same matches that are at the others.
    pub(crate) async fn exchange_seats(
        &self,
        server: &str,
        here: &[(&MatchId, Seats)],
    ) -> Result<HashMap<String, Seats>, StoreError> {
        let Database::Postgres(postgres) = &*self.database else { return Ok(HashMap::new()) };
        postgres::presence::exchange_seats(postgres.connections(), server, here).await
    }
}
