//! Streaming a match to a spectator.
//!
//! A spectator gets a recording of the match, cut into *chunks* of some seconds each. Now and then
//! a *key frame* restates the whole field, so that a late arrival can skip what came before it.
//!
//! The spectator registers as a player would, and then sends [`StreamRequest`]. The server answers
//! with [`StreamMetadata`], [`StreamChunkRange`], and each chunk as one or more [`StreamChunk`]s.
//! From 4.1 the spectator ignores every other message. Inside a chunk, each of the match's messages
//! is a [`StreamRecord`].
//!
//! All builds from 1.0.0.141 have the request, so they probably have the answers too. Before 3.12
//! those are recorded, and so declared, only for 1.0.0.150, 3.03 and 3.6.

mod chunk;
mod record;
mod request;

pub use self::{chunk::*, record::*, request::*};
