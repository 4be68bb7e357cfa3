//! Running a match once play has begun: its clock, pauses, players who drop out, and its end.
//!
//! The server keeps the time, and sets each client's clock with [`ClockSync`]. A player can ask to
//! [`Pause`] and [`Resume`], but nothing happens until the server says [`Paused`] or [`Resumed`].
//! A client leaves with [`Exit`], and one that lost its connection returns with
//! [`ReconnectedInMatch`]. [`GameEnded`] names the winner.
//!
//! Everything up to the start of play is in [`joining`](crate::joining). Since `match` is a
//! keyword, this module is written `r#match`.

mod clock;
mod ending;
mod inert;
mod leaving;
mod pause;
mod reconnecting;

pub use self::{clock::*, ending::*, inert::*, leaving::*, pause::*, reconnecting::*};
