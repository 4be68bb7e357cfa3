//! What a guest tells its user and the transport.

use std::{fmt, time::Duration};

use rift_wire::{Channel, ClientId, DecodeError, Route, Text};

use crate::{Message, Winner, client::Finding, live::outbox::Transmit};

/// Work for the transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuestOutput<'a> {
    /// Send a payload.
    Send(Transmit<'a>),
    /// Close the connection once its payloads have arrived.
    Close,
}

/// News for the user of a [`Guest`](super::Guest).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "most events are messages, and a box would allocate")]
pub enum GuestEvent {
    /// The server has given it this id.
    Registered(ClientId),
    /// It is in play, for the first time or again.
    Playing,
    /// A message came. The model has acted on it, and any answer is on its way.
    Heard(Message),
    /// The server has broken a rule. The finding's packet counts the payloads received, from 1.
    Finding(Finding),
    /// A payload came that the build cannot read.
    Unreadable {
        /// Its number, as in a finding.
        packet: u64,
        /// Its channel.
        channel: Channel,
        /// What is wrong with it.
        error: DecodeError,
    },
    /// A payload went either way. These come only if [`records`](super::GuestSettings::records) is
    /// set.
    Payload {
        /// When.
        time: Duration,
        /// Its sender and channel.
        route: Route,
        /// Its bytes, deciphered.
        bytes: Vec<u8>,
    },
    /// It has left, or lost its connection.
    Left(Parting),
}

/// Why a guest is no longer connected.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Parting {
    /// The match has ended.
    Ended(Winner),
    /// Its user told it to leave.
    Quit,
    /// The server told it to.
    Dismissed,
    /// The server, whose build this is, has refused the guest's.
    WrongBuild(Box<Text<512>>),
    /// The server gave it a client id that no client takes.
    BadId(ClientId),
    /// The connection ended, while this step was unanswered if any was.
    Disconnected(Option<Step>),
}

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(winner) => write!(f, "the match has ended, and {:?} won", winner.side()),
            Self::Quit => f.write_str("it quit"),
            Self::Dismissed => f.write_str("the server told it to quit"),
            Self::WrongBuild(build) => write!(f, "its build is refused by a server of {build:?}"),
            Self::BadId(id) => write!(f, "a client does not take the id {id}"),
            Self::Disconnected(None) => f.write_str("the connection ended"),
            Self::Disconnected(Some(step)) => write!(f, "the connection ended: {step}"),
        }
    }
}

/// Something that a client waits for. It displays as what is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Step {
    #[error("no server has accepted the connection")]
    Connect,
    #[error("no Registered with this player's id has answered Register")]
    Register,
    #[error("no QueryStatusAnswer has said that the server is ready")]
    Status,
    #[error("no VersionSync has answered ClientVersion")]
    Version,
    #[error("no Roster has answered JoinSide")]
    Roster,
    #[error("no spawn run that closes with SpawnEnd has answered CharacterSelected")]
    Spawn,
    #[error("no StartGame has answered ClientReady")]
    Start,
    #[error("the world has not been restated in answer to ReconnectedInMatch")]
    Return,
    #[error("no ClockSync has set the clock going")]
    Clock,
    #[error("no CameraAck has answered Camera")]
    Camera,
}

/// A step that the server has not answered yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unanswered {
    /// The step.
    pub step: Step,
    /// How long it has waited.
    pub waited: Duration,
}

impl fmt::Display for Unanswered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after {:.1} s, {}", self.waited.as_secs_f32(), self.step)
    }
}
