use rift_wire::{Slots, layout};

use crate::PlayerId;

/// Says who plays on each side. Bots are not listed.
#[layout(sent(server, roster, reliable), command = 103)]
#[layout(builds = "..1.0.0.147", fields(_: 3, order_room, chaos_room, _: 4,
    order, chaos, taken(order): u32, taken(chaos): u32))]
#[layout(builds = "1.0.0.147..", fields(order_room, chaos_room,
    order, chaos, taken(order): u32, taken(chaos): u32))]
pub struct Roster {
    /// How many seats [`Side::Order`](crate::Side::Order) has.
    pub order_room: u32,
    /// How many [`Side::Chaos`](crate::Side::Chaos) has.
    pub chaos_room: u32,
    /// The players on the first of those sides.
    #[layout(count = 24)]
    pub order: Slots<PlayerId>,
    /// The players on the second.
    #[layout(count = 24)]
    pub chaos: Slots<PlayerId>,
}
