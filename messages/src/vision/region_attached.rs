use rift_wire::{ClientId, NetId, RegionId, Vec3, layout};

use crate::Audience;

/// Adds a region that moves with a unit. From 4.1, [`RegionAdded`](crate::RegionAdded) does this.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 88, "0.9.22.14" => 85, "1.0.0.63" => 91, "1.0.0.74" => 92, "1.0.0.82" => 96,
    "1.0.0.97" => 97, "1.0.0.103" => 98, "1.0.0.107" => 99, "1.0.0.109" => 100, "1.0.0.110" => 37,
    "1.0.0.124" => 38, "1.0.0.144" => 35, "4.1" => none,
])]
#[layout(fields(audience: u32, client_id, sight_radius, unit, at, lifetime, marker,
    u32 { flag, second }, extra, other_extra))]
pub struct RegionAttached {
    /// Who gets its sight.
    pub audience: Audience,
    /// The client that it belongs to.
    pub client_id: ClientId,
    /// How far it sees, in world units. Zero borrows the unit's range.
    pub sight_radius: f32,
    /// The unit. The region ends when it goes.
    pub unit: NetId,
    /// Its centre.
    #[layout(builds = "3.01..")]
    pub at: Vec3,
    /// How long it lasts, in seconds.
    pub lifetime: f32,
    /// The region's id, by which [`RegionRemoved`](crate::RegionRemoved) names it.
    pub marker: RegionId,
    /// Up to 1.0.0.127, whether it reveals the map.
    pub flag: bool,
    /// Only stored.
    #[layout(builds = "..1.0.0.150")]
    pub second: bool,
    /// Only stored and compared. Real 1.0.0.136 servers leave it out.
    #[layout(builds = "..1.0.0.150", end = "1.0.0.136..1.0.0.150", default = Some(0))]
    pub extra: Option<u32>,
    /// Likewise.
    #[layout(builds = "0.9.22.14..1.0.0.150", default = Some(0))]
    pub other_extra: Option<u32>,
}
