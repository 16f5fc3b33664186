//! Creates matches, and seats their guests.

use std::sync::Arc;

use super::archive::{Archive, Stored, damaged, match_record};
use super::room::{Head, Room};
use super::secret::{Digest, derive, random};
use super::store::Origin;
use super::{consequences, players};
use crate::protocol::{Code, Created, Info, Join, Joined, LogEntry, MatchId, NewMatch, Refusal, Secret};
use crate::referee;

pub(super) async fn create(archive: &Archive, request: NewMatch) -> Result<Created, Refusal> {
    let holder = players::holder(archive, request.player.as_ref()).await?;
    let (info, first) = referee::open(request, random::<u128>()? as u32)?;
    let created = Created { id: random()?, token: random()?, invitation: random()? };
    let origin = Origin::Token { hash: Digest::of(&created.token), holder };
    let first = consequences::record(&created.id, &info, None, &Stored::new(&first)?, origin)?;
    archive.create(match_record(&created.id, &info, Digest::of(&created.invitation))?, first).await?;
    Ok(created)
}

pub(super) async fn join(archive: &Archive, room: Arc<Room>, request: Join) -> Result<Joined, Refusal> {
    let Join { invitation, name, key, version, player } = request;
    let (id, key) = (room.id(), key.map_or_else(random, Ok)?);
    let (token, mut objection) = match invitation {
        Some(text) => (derive("seat", check_invitation(archive, id, &text).await?.as_str(), &key), None),
        None => (derive("challenge", id.as_str(), &key), check_challenge(archive, &room).await?),
    };
    let holder = players::holder(archive, player.as_ref()).await?;
    if let Some(holder) = &holder
        && archive.ask(|store| store.seat_of_player(id, holder)).await?.is_some()
    {
        objection = Some(Refusal::new(Code::AlreadySeated, "you have a seat in this match already"));
    }

    // An objection goes by way of the room, where a guest who asks again is given the same seat instead.
    let judge = move |info: &Info, latest: &LogEntry| {
        info.admit(version.unwrap_or(1))?;
        objection.clone().map_or_else(|| referee::seat(info, latest, name.parse()?), Err)
    };
    let mut entry = room.add(Origin::Token { hash: Digest::of(&token), holder }, judge).await?;
    let name = entry.names.pop().ok_or_else(damaged)?;
    Ok(Joined { seat: entry.seat, token, name })
}

/// Why a guest with no invitation may not take a free seat, if they may not.
async fn check_challenge(archive: &Archive, room: &Room) -> Result<Option<Refusal>, Refusal> {
    if archive.ask(|store| store.is_open_challenge(room.id())).await? {
        return Ok(None);
    }
    let Head { info, latest } = room.fresh_head().await?;
    if !info.public {
        return Err(Refusal::new(Code::BadInvitation, "this match is private; ask its host for the link"));
    }
    let withdrawn = Refusal::new(Code::BadInvitation, "the challenger has left; pick another match");
    Ok((!latest.entry.is_full(&info)).then_some(withdrawn))
}

pub(super) async fn check_invitation(archive: &Archive, id: &MatchId, text: &str) -> Result<Secret, Refusal> {
    let refuse = |reason| Refusal::new(Code::BadInvitation, reason);
    let invitation = text
        .parse()
        .map_err(|_| refuse("the invitation is damaged or was cut short; copy the whole link"))?;
    if !archive.is_invitation(id, &Digest::of(&invitation)).await? {
        archive.info(id).await?;
        return Err(refuse("that is not this match's invitation; check the link"));
    }
    Ok(invitation)
}
