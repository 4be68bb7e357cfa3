//! Monster camps, as the minimap and the timers show them.

use rift_wire::{ClientId, NetId, Text, Vec3, layout};

use crate::{NameHash, Side, other_sign::OtherSign};

/// Introduces a camp to a client and puts it on the minimap. Before 4.9, the first [`CampOpened`]
/// or [`CreateNeutral`](crate::CreateNeutral) to mention a camp does this.
#[layout(sent(server, events, reliable), builds = "4.9..", command = 290)]
pub struct CampMarker {
    /// Where the camp is.
    pub at: Vec3,
    /// Its icon on the minimap. Real servers use `Camp`, `LesserCamp`, `Dragon` and `Baron`.
    pub icon: Text<64>,
    /// The number by which other messages name it.
    pub camp: u8,
    /// The event that announces it to a side that cannot see it.
    pub reveal_event: u8,
    /// The side in whose half of the map it lies, or [`Side::None`].
    #[layout(width = u8)]
    pub side: Side,
    /// The name of its on-screen timer, such as `Dragon` or `Baron`, or zero for none.
    #[layout(width = i32, as = OtherSign)]
    pub timer: NameHash,
    /// When its monsters next appear, in seconds on the match clock. Real servers also send zero
    /// and [`f32::MAX`].
    pub returns_at: f32,
}

/// Says that a camp's monsters are appearing.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.138" => 246, "1.0.0.139" => 245, "1.0.0.141" => 247, "1.0.0.143" => 246,
    "1.0.0.144" => 233, "1.0.0.150" => 230, "3.01" => 233, "4.1" => 232, "4.11" => 233,
])]
pub struct CampOpened {
    /// Where the camp is. Clients from 4.17 ignore this.
    pub at: Vec3,
    /// Its icon on the minimap, if any. It counts only if this message makes the camp.
    #[layout(builds = "..4.9")]
    pub icon: Text<64>,
    /// What it plays when a unit comes near, if anything. It counts only if this message makes the
    /// camp.
    #[layout(builds = "4.1")]
    pub proximity_animations: Text<64>,
    /// How long the monsters take to appear, in seconds.
    #[layout(builds = "4.2..")]
    pub spawn_duration: f32,
    /// The camp's number.
    pub camp: u8,
    /// The name of its on-screen timer, as in [`CampMarker::timer`].
    #[layout(builds = "4.9..", width = i32, as = OtherSign)]
    pub timer: NameHash,
    /// Two more bytes that real servers of 3.8.0.154 send.
    #[layout(builds = "..4.1", end)]
    pub details: Option<CampDetails>,
}

/// The optional end of a [`CampOpened`]. The meanings are inferred, from what [`CampMarker`] says
/// of the same camps on a later build.
#[layout]
pub struct CampDetails {
    /// The event that announces the camp to a side that cannot see it.
    pub reveal_event: u8,
    /// The side in whose half of the map it lies, or [`Side::None`].
    #[layout(width = u8)]
    pub side: Side,
}

/// Says that the last monster of a camp has died.
///
/// From 1.0.0.125 to 1.0.0.142 it changes the camp for one side only, which is picked by `client`,
/// `unit` or `for_order`, whichever the build has. If a client has not heard of the camp, it drops
/// the message before 4.5, and on 4.17 it still sets the timer.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.86" => 189, "1.0.0.97" => 190, "1.0.0.98" => 191, "1.0.0.103" => 193, "1.0.0.104" => 199,
    "1.0.0.107" => 200, "1.0.0.109" => 201, "1.0.0.110" => 193, "1.0.0.111" => 194,
    "1.0.0.117" => 195, "1.0.0.119" => 196, "1.0.0.124" => 201, "1.0.0.125" => 202,
    "1.0.0.126" => 203, "1.0.0.132" => 204, "1.0.0.135" => 206, "1.0.0.136" => 204,
    "1.0.0.138" => 206, "1.0.0.139" => 205, "1.0.0.141" => 207, "1.0.0.144" => 195,
    "1.0.0.150" => 192, "3.01" => 195, "4.1" => 194, "4.11" => 195,
])]
#[layout(builds = "..1.0.0.119", fields(camp: u8, active))]
#[layout(builds = "1.0.0.119..1.0.0.136", fields(client, unit, camp, active))]
#[layout(builds = "1.0.0.136", fields(camp, u8 { active, for_order }))]
#[layout(builds = "1.0.0.138..4.18",
    fields(killer, camp, u8 { speak, for_order }, timer, returns_at))]
#[layout(builds = "4.18..", fields(killer, camp, timer, returns_at, u8 { speak }))]
pub struct CampCleared {
    /// The camp's number.
    pub camp: u32,
    /// The champion that gets the credit, if any.
    pub killer: NetId,
    /// Whether the camp's voice line is played.
    pub speak: bool,
    /// The name of the on-screen timer to start, or zero for none.
    #[layout(builds = "4.9..", width = i32, as = OtherSign)]
    pub timer: NameHash,
    /// When the monsters come back, in seconds on the match clock. Up to 4.17, [`f32::MAX`] keeps
    /// the timer as it is.
    #[layout(builds = "4.9..")]
    pub returns_at: f32,
    /// The state that the client stores for the camp: `false` for empty.
    pub active: bool,
    /// The player who cleared it. The change is for Order if they play there, and otherwise Chaos.
    #[layout(builds = "1.0.0.125..1.0.0.127")]
    pub client: ClientId,
    /// A unit that picks the side as `client` does. Only 1.0.0.132 is known to read it so.
    #[layout(builds = "1.0.0.127..1.0.0.136")]
    pub unit: NetId,
    /// Whether the change is for Order, and not for Chaos.
    #[layout(builds = "1.0.0.136..1.0.0.143")]
    pub for_order: bool,
}

/// Sets one of the on-screen timers that count down to a camp's return. It is made for spectators,
/// though players' clients of 4.17 and 4.20 obey it as well.
#[layout(sent(server, events, reliable), builds = "3.11..", command = 278)]
pub struct CampTimer {
    /// The timer's name, as in [`CampMarker::timer`].
    #[layout(width = i32, as = OtherSign)]
    pub timer: NameHash,
    /// When it runs out, in seconds on the match clock.
    pub returns_at: f32,
}
