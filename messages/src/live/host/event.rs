//! What a host tells the game and the transport.

use rift_enet::endpoint::ConnectionId;
use rift_wire::{Build, ClientId, LongText, NetId};

use crate::{ChatAudience, Message, PlayerId, live::outbox::Transmit};

/// Work for the transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostOutput<'a> {
    /// Send a payload.
    Send(ConnectionId, Transmit<'a>),
    /// Close a connection once its payloads have arrived, with
    /// [`Host::CLOSE_REASON`](super::Host::CLOSE_REASON). The host has forgotten it already.
    Close(ConnectionId),
}

/// News for the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "most events are messages, and a box would allocate")]
pub enum HostEvent {
    /// A connection has shown the key, and taken this client's seat.
    Connected(ClientId),
    /// The client has loaded the map.
    Loaded(ClientId),
    /// The player's spawn run is due, and waits until the game spawns a champion for them.
    NeedsChampion(ClientId),
    /// The client has been told the field, and hears of changes from now on.
    Spawned(ClientId),
    /// The match's clock has started.
    Began,
    /// The client is in play for the first time.
    Entered(ClientId),
    /// The client is in play again.
    Returned {
        /// The client.
        client: ClientId,
        /// Whether it was started anew, and so lost all that the game had sent it directly.
        restarted: bool,
    },
    /// A message that is the game's to act on, such as a [`MoveOrder`](crate::MoveOrder).
    Request {
        /// The client whose connection it came by.
        client: ClientId,
        /// That client's champion; [`NetId::NONE`] for a spectator.
        champion: NetId,
        /// The message. The host has overwritten each field that names the sender or its champion.
        /// The rest, such as a target or a place, is whatever the client chose to say.
        message: Message,
    },
    /// A line of chat.
    Chat {
        /// The client that spoke.
        client: ClientId,
        /// [`ChatAudience::Everyone`] or [`ChatAudience::Team`].
        audience: ChatAudience,
        /// The line.
        text: LongText,
    },
    /// The match's clock has stopped, at the wish of this player if there is one.
    Paused(Option<ClientId>),
    /// It runs again.
    Resumed,
    /// The client's seat is empty. Its champion stays on the field.
    Left(ClientId, Departure),
    /// The client has seen the match end.
    Finished(ClientId),
    /// The match has ended, and every connection is closed.
    Over,
    /// A connection gets no seat.
    Refused(ConnectionId, Refusal),
    /// A payload of this client's was dropped. A connection is reported once for each kind.
    Dropped(ClientId, Misstep),
}

/// How a client came to leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Departure {
    /// It said [`Exit`](crate::Exit).
    Quit,
    /// The transport lost it.
    Lost,
    /// A newer connection of the same player took its seat.
    Replaced,
    /// It turned out to be of another build.
    WrongBuild,
    /// The game sent it away, or the match is over.
    Dismissed,
}

/// Why a connection gets no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Refusal {
    #[error("it does not have the key")]
    WrongKey,
    #[error("player {} has no seat", .0.0)]
    NoSeat(PlayerId),
    #[error("its build is {}", .0.map_or("not the server's".into(), |build| build.to_string()))]
    WrongBuild(Option<Build>),
    #[error("player {} connects too often", .0.0)]
    TooOften(PlayerId),
    #[error("it sends junk where it should register")]
    Junk,
    #[error("it did not register in time")]
    TooSlow,
    #[error("too many newer connections are waiting to register")]
    Crowded,
    #[error("the match has ended")]
    MatchOver,
}

/// Why a seated client's payload was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Misstep {
    #[error("it is not one message of this build")]
    Unreadable,
    #[error("it is too long")]
    TooLong,
    #[error("the client sends too many")]
    TooMany,
    #[error("it comes too early, too late, or a second time")]
    OutOfTurn,
    #[error("this client may not ask for that")]
    NotAllowed,
}

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Players connect and load.
    Loading,
    /// They have had the spawn run, and are setting up.
    Spawning,
    /// Play has begun. It may be paused.
    Playing,
    /// The game has named a winner, and the closing scene is on.
    Closing,
    /// Clients have been told the winner.
    Ended,
    /// Every connection is closed.
    Over,
}

/// How far one seat's client has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Presence {
    /// It is not connected.
    Away,
    /// It has shown the key.
    Registered,
    /// Its build is accepted.
    Loading,
    /// It waits for the spawn run.
    Loaded,
    /// It holds the field.
    Spawned,
    /// It waits for the start.
    Ready,
    /// It is in play.
    Playing,
}
