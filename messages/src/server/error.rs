//! Why the server refuses a call.

use rift_wire::{Build, ClientId, DecodeError, EncodeError, NetId, RegionId};

use crate::{ValueError, client::Finding};

/// A call that would have broken a client. No unit or client has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum ServerError {
    #[error("there is no unit {0}")]
    NoUnit(NetId),
    #[error("client {0} has not joined")]
    NoClient(ClientId),
    #[error("the id {0} is zero or has been used in this match")]
    IdUsed(NetId),
    #[error("client {0} already has a champion")]
    SeatTaken(ClientId),
    #[error("client {0} and its champion must be on one side")]
    WrongSide(ClientId),
    #[error("{0} does not create one object that the server can keep")]
    NotCreation(&'static str),
    #[error("{0} is not about an object's state; use `announce`, or the server's method for it")]
    NotState(&'static str),
    #[error("{0} is not the game's to announce; use `tell`, or the server's method for it")]
    NotAnnouncement(&'static str),
    #[error("unit {0} walks, so its view needs a movement")]
    NoMovement(NetId),
    #[error("the sync id of unit {0} would go backwards")]
    StaleMovement(NetId),
    #[error(
        "the death of unit {0} needs a killer, or clients ignore it; name the unit itself if there is none"
    )]
    NoKiller(NetId),
    #[error("the turret of {0} has been spawned under another id")]
    TurretTaken(NetId),
    #[error("clients would put minion {0} on the side of its spawn point, which is another")]
    WrongSpawnPoint(NetId),
    #[error("object {0} is not of a kind that can {1}")]
    WrongKind(NetId, &'static str),
    #[error("the path of unit {0} {1}")]
    BadPath(NetId, &'static str),
    #[error("there is no region {0}, or it has ended")]
    NoRegion(RegionId),
    #[error("region {0} has the id of a live region, or a client would take it for one")]
    RegionTaken(RegionId),
    #[error("a client of {0} cannot come back with its world; it has to join afresh")]
    CannotResume(Build),
    #[error("{0}")]
    Finding(Box<Finding>),
    #[error(transparent)]
    Values(#[from] ValueError),
    #[error(transparent)]
    Encode(#[from] EncodeError),
    #[error("a client could not read it: {0}")]
    Decode(#[from] DecodeError),
}
