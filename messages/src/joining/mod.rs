//! From a client's first message to the start of play.
//!
//! The client leads, and goes through these steps in order:
//!
//! | The client sends | The server answers |
//! |---|---|
//! | [`Register`] | a [`Registered`] for each player, then [`MatchIdentity`] |
//! | [`QueryStatus`], until the server is ready | [`QueryStatusAnswer`] |
//! | [`ClientVersion`] | [`VersionSync`] |
//! | [`JoinSide`] | [`Roster`], then a [`SeatName`] and a [`SeatChampion`] for each player |
//! | [`LoadingProgress`], from here until play | [`SeatLoadProgress`], to every client |
//! | [`CharacterSelected`] | [`SpawnStart`], the objects on the field, [`SpawnEnd`] |
//! | [`ClientReady`] | [`StartGame`], [`ClockSync`](crate::ClockSync), [`MatchStarted`] |
//!
//! Several of a client's messages have a field for its id. A client can put anything there, so a
//! server should tell who is speaking by the connection.

mod handshake;
mod loading;
mod match_features;
mod player_reports;
mod register;
mod roster;
mod seat;
mod spawning;
mod start;
mod version_sync;

pub use self::{
    handshake::*, loading::*, match_features::*, player_reports::*, register::*, roster::*,
    seat::*, spawning::*, start::*, version_sync::*,
};

mod form {
    /// Sends a [`Tip`](crate::Tip) as a client returns it, with its numbers unsigned.
    #[derive(Debug)]
    pub enum Returned {}
}
