use rift_wire::{
    ClientId, LongText, Slots,
    field::{Closed, Terminated},
    layout,
};

use crate::{PlayerId, Side};

/// Asks for a place on a side. The server answers with the [`Roster`], and then a [`SeatName`] and
/// a [`SeatChampion`] for each player.
#[layout(sent(client, roster, reliable), command = 100)]
#[layout(builds = "..1.0.0.147", fields(_: 3, client_id, side))]
#[layout(builds = "1.0.0.147..")]
pub struct JoinSide {
    /// The id that the client got in [`Registered`](crate::Registered).
    pub client_id: ClientId,
    /// The side that it asks for. Real clients ask for [`Side::Order`] wherever they are to play.
    pub side: Side,
}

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

/// Puts a player's name on their card on the loading screen.
#[layout(sent(server, roster, reliable), command = 102)]
#[layout(builds = "0.8.13.26", fields(_: 7, player, skin, name as Terminated))]
#[layout(builds = "0.9.22.14..1.0.0.147", fields(_: 7, player, skin,
    size(name): u32, name as Closed))]
#[layout(builds = "1.0.0.147..", fields(player, skin, size(name): u32, name as Closed))]
pub struct SeatName {
    /// The player, as listed in the [`Roster`].
    pub player: PlayerId,
    /// A skin's number, as in [`SeatChampion`]. Real servers may leave junk here.
    pub skin: i32,
    /// The name that other players see.
    pub name: LongText,
}

/// Puts a champion's picture on a player's card on the loading screen. Once the card is drawn, a
/// second one does not change it.
#[layout(sent(server, roster, reliable), command = 101)]
#[layout(builds = "0.8.13.26", fields(_: 7, player, skin, asset as Terminated))]
#[layout(builds = "0.9.22.14..1.0.0.147", fields(_: 7, player, skin,
    size(asset): u32, asset as Closed))]
#[layout(builds = "1.0.0.147..", fields(player, skin, size(asset): u32, asset as Closed))]
pub struct SeatChampion {
    /// The player, as listed in the [`Roster`].
    pub player: PlayerId,
    /// The number of the champion's skin.
    pub skin: i32,
    /// The champion's name in the client's files, such as `Annie`.
    pub asset: LongText,
}
