//! What players say to each other, and what they hear.
//!
//! Clients never talk directly. A player sends [`Chat`], [`MapPing`] or [`PlayEmote`] to the
//! server, which picks the listeners and sends them `Chat`, [`PingPlaced`] or [`EmotePlayed`].
//! The server can also speak for itself with [`SystemMessage`], and play sounds ([`SoundPlayed`]),
//! speech ([`VoiceEvent`]) and music ([`MusicCue`]) from the client's files.

mod chat;
mod emote;
mod music;
mod ping;
mod sound;
mod voice;

pub use self::{chat::*, emote::*, music::*, ping::*, sound::*, voice::*};
