//! Messages of a user's own, joined with ours. The layouts are made up.

use deku::{DekuRead, DekuWrite};
use rift_messages::{Message, Movement, NetId, Text, Vec2, layout, wire::Custom};

/// What a player clicked.
#[layout(sent(client, requests, reliable), command = ["1.0.0.110" => 81, "4.1" => 114])]
#[layout(builds = "..4.1", fields(kind: u32, at, end, route))]
#[layout(builds = "4.1..", fields(u8 { kind: 3, queued }, at, end, route))]
pub struct Click {
    /// The champion that is to act.
    #[layout(header)]
    pub unit: NetId,
    /// What it is to do.
    pub kind: ClickKind,
    /// Whether it finishes its last order first.
    pub queued: bool,
    /// Where.
    pub at: Vec2,
    /// The way there, as the client worked it out.
    pub route: Option<Movement>,
}

/// A kind of order.
#[layout]
pub enum ClickKind {
    /// Go there.
    #[layout(value = 2)]
    Move,
    /// Attack what is there.
    #[layout(value = ["1.0.0.110" => 3, "4.1" => 4])]
    Attack,
    /// Any other.
    #[layout(other)]
    Other(u32),
}

/// Paints a unit.
#[layout(builds = "1.0.0.110..=1.0.0.121", command = 250)]
#[layout(builds = "1.0.0.122..4.1", command = 251)]
#[layout(builds = "4.1..", command = 4000)]
pub struct Tinted {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Its coats, first to last.
    #[layout(len = u8)]
    pub coats: Vec<Coat>,
}

/// One coat of paint.
#[layout]
pub struct Coat {
    /// What it is called.
    pub name: Text<8>,
    /// Its colour.
    pub colour: Colour,
    /// Its brush.
    #[layout(builds = "3.01..")]
    pub brush: Brush,
}

/// A kind of brush.
#[layout]
pub struct Brush(pub u16);

/// A type with deku's own derive, which varies in length.
#[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
#[deku(endian = "big")]
pub struct Colour {
    /// Red, green and blue.
    pub rgb: u32,
    /// How many stops its gradient has.
    pub stop_count: u8,
    /// The stops.
    #[deku(count = "stop_count")]
    pub stops: Vec<u16>,
}

impl Custom for Colour {}

/// All that this crate can read.
#[layout(set)]
pub enum Traffic {
    Click,
    Tinted,
    /// Everything that riftwire declares.
    Rift(Message),
}

/// The manual's examples run here, as in a user's crate.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/guide.md")]
#[doc = include_str!("../../../docs/behaviour.md")]
#[doc = include_str!("../../../docs/json.md")]
mod manual {}
