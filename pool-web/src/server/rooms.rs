//! The rooms that are in use on this server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::archive::Archive;
use super::lock::lock;
use super::room::Room;
use crate::protocol::MatchId;

pub(super) struct Rooms {
    archive: Arc<Archive>,
    /// Connections own the rooms, so a match leaves memory with the last of them.
    rooms: Mutex<HashMap<MatchId, Weak<Room>>>,
}

impl Rooms {
    pub(super) fn new(archive: Arc<Archive>) -> Self {
        Self { archive, rooms: Mutex::default() }
    }

    /// The match's room, which is registered before it loads anything and so misses no notification.
    pub(super) fn get(&self, id: MatchId) -> Arc<Room> {
        let mut rooms = lock(&self.rooms);
        rooms.get(&id).and_then(Weak::upgrade).filter(|room| !room.is_abandoned()).unwrap_or_else(|| {
            let room = Arc::new(Room::new(id.clone(), self.archive.clone()));
            rooms.insert(id, Arc::downgrade(&room));
            room
        })
    }

    /// Notes that a log has reached an entry.
    pub(super) fn announce(&self, id: &MatchId, seq: u32) {
        if let Some(room) = lock(&self.rooms).get(id).and_then(Weak::upgrade) {
            room.announce(seq);
        }
    }

    /// Notes that any log may have grown unannounced.
    pub(super) fn doubt_all(&self) {
        self.in_use().iter().for_each(|room| room.doubt());
    }

    /// Forgets the matches that nobody is connected to, and unloads those where nothing has happened for `idle`.
    pub(super) fn sweep(&self, idle: Duration) {
        lock(&self.rooms).retain(|_, room| room.strong_count() > 0);
        self.in_use().iter().for_each(|room| room.unload_if_idle(idle));
    }

    pub(super) fn matches_in_memory(&self) -> usize {
        self.in_use().iter().filter(|room| room.is_in_memory()).count()
    }

    fn in_use(&self) -> Vec<Arc<Room>> {
        lock(&self.rooms).values().filter_map(Weak::upgrade).collect()
    }
}
