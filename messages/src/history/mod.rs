//! A whole match, put together from its messages.
//!
//! Give a [`Recorder`] what the server sent, in order and with the times if there are any. It
//! finishes as a [`Match`], which has the [players](Match::players) with their figures, the
//! [timeline](Match::timeline), and the state of every unit [at any moment](Match::at).
//!
//! ```
//! use rift_messages::history::Recorder;
//! use rift_messages::*;
//!
//! let (build, annie) = (build!("4.12"), NetId(0x4000_0019));
//! let values = UnitValues::new().with(value::MOVE_SPEED, 300.0).with(value::LEVEL, 1);
//! let values = ValueTable::new(UnitKind::Champion, build)?.write(annie, &values)?;
//! let name = "Annie".parse()?;
//! let points = vec![Vec2::new(0.0, 500.0), Vec2::new(3000.0, 500.0)];
//! let messages: [(f64, Message); 5] = [
//!     (0.0, CreateChampion { champion: annie, asset: name, ..Default::default() }.into()),
//!     (0.0, EnterTeamSight { unit: annie, side: SideIndex::CHAOS, ..Default::default() }.into()),
//!     (0.0, Replication { units: vec![values], ..Default::default() }.into()),
//!     (2.0, movement::Path { unit: annie, points, ..Default::default() }.into()),
//!     (30.0, GameEnded { winner: Winner::Chaos, ..Default::default() }.into()),
//! ];
//!
//! let mut recorder = Recorder::new(build);
//! for (seconds, message) in &messages {
//!     recorder.receive(message, Some(*seconds));
//! }
//! let game = recorder.finish();
//!
//! let player = &game.players()[0];
//! assert_eq!((player.champion.as_str(), player.won), ("Annie", Some(true)));
//! assert_eq!((player.level, player.gold_earned), (Some(1), None));
//!
//! let state = game.at(4.5).unit(annie).expect("she is there");
//! assert_eq!(state.position(), Some(Vec2::new(750.0, 500.0)));
//! assert_eq!(state.value(value::MOVE_SPEED), Some(300.0));
//! assert_eq!(state.is_seen_by(Side::Order), Some(false));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What is absent
//!
//! Whatever the messages cannot tell is `None`:
//!
//! - A player's client hears of little beyond its side's sight; see [`Viewpoint`].
//! - If part of the match is missing, so are the counts; see [`Match::is_whole`]. A value, a
//!   position, life or sight from before the gap is unknown until a message shows it again.
//! - A single message that is lost costs only what it may have told; see [`Recorder::note_lost`].
//! - Without a [`ValueTable`](crate::ValueTable) for the build there are no values, and so no speed
//!   at which to walk a path.
//! - Most paths are measured from a point that depends on the [map](Match::map).
//!
//! A recording that merely stops early has its figures as they stood then, and no
//! [winner](Match::winner).

mod census;
mod chronicle;
mod clock;
mod game;
mod gaps;
mod log;
mod moment;
mod names;
mod player;
mod recorder;
mod route;
mod scoreboard;
mod timeline;
mod unit;
mod values;

pub use clock::Timing;
pub use game::{Match, Viewpoint};
pub use moment::{Moment, UnitState};
pub use names::{Lane, Monster};
pub use player::Player;
pub use recorder::Recorder;
pub use timeline::{Entry, Happening};
pub use unit::Unit;
