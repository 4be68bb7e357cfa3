//! Every recorded message of old League of Legends clients, on every build from 0.8.13.26 to 4.20,
//! with a model of the [`client`] that receives them, and the [`server`]'s side.
//!
//! ```
//! use rift_messages::{LeaveSight, Message, NetId, Packet, build};
//!
//! let message = LeaveSight { unit: NetId(0x4000_0019), ..Default::default() };
//! let bytes = message.encode(build!("4.20"))?;
//! assert_eq!(bytes, [81, 0x19, 0, 0, 0x40]);
//! assert_eq!(Message::decode(&bytes, build!("4.20"))?, message.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every message is a struct, listed under its system and also exported here. [`Message`] is any
//! of them, and [`Packet`] has the methods.
//!
//! | For | See |
//! |---|---|
//! | What is on the field, and who sees it | [`units`], [`vision`], [`movement`] |
//! | What units do | [`combat`], [`spells`], [`effects`], [`shop`] |
//! | Health, gold and the score | [`replication`], [`objectives`], [`events`] |
//! | What a player sees and says | [`interface`], [`communication`], [`votes`] |
//! | A match from start to end | [`joining`], [`match`](match/index.html), [`spectating`] |
//!
//! # Features
//!
//! `serde` and `proptest`, as in [`wire`]. `live` adds the module of that name: a server that clients
//! can join, and a client without a screen. `history` adds the module of that name, which follows a
//! whole match and answers for any moment of it.

mod audience;
pub mod behaviour;
pub mod client;
pub mod combat;
pub mod communication;
pub mod effects;
pub mod events;
#[cfg(feature = "history")]
pub mod history;
mod ids;
pub mod interface;
pub mod joining;
mod lasting;
#[cfg(feature = "live")]
pub mod live;
pub mod map;
pub mod r#match;
mod message;
pub mod movement;
pub mod objectives;
mod other_sign;
pub mod replication;
pub mod server;
pub mod shop;
mod side;
pub mod spectating;
pub mod spells;
mod trace;
pub mod units;
pub mod vision;
pub mod votes;

pub use ids::{NameHash, PlayerId};
pub use message::Message;
pub use rift_wire as wire;
/// The field type that holds the points of a [`Movement`]. The *message* named `Path` is not
/// exported at the root: import it as [`movement::Path`], and match it as [`Message::Path`].
#[doc(inline)]
pub use rift_wire::Path;
#[doc(no_inline)]
pub use rift_wire::{
    Batch, Build, Builds, Bytes, Channel, ClientId, DecodeError, EncodeError, Family, GridPoint,
    GridPosition, LongText, NetId, Node, Origin, Packet, Points, Position, RegionId, Route, Sender,
    Slots, Target, Text, Unknown, Vec2, Vec3, build, builds, layout,
};
pub use side::{IsOrder, Side, SideIndex, SideMask};

#[doc(no_inline)]
pub use self::{
    combat::*, communication::*, effects::*, events::*, interface::*, joining::*, r#match::*,
    movement::*, objectives::*, replication::*, shop::*, spectating::*, spells::*, units::*,
    vision::*, votes::*,
};
