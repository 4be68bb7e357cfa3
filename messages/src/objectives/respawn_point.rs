use rift_wire::{ClientId, Vec3, layout};

use crate::{Side, other_sign::OtherSign};

/// Changes the panel on which a dead player picks where to respawn. A client without that panel
/// drops the message.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 210, "1.0.0.111" => 211, "1.0.0.117" => 212, "1.0.0.119" => 213,
    "1.0.0.123" => 214, "1.0.0.124" => 220, "1.0.0.125" => 221, "1.0.0.126" => 222,
    "1.0.0.132" => 223, "1.0.0.135" => 225, "1.0.0.136" => 223, "1.0.0.138" => 225,
    "1.0.0.139" => 224, "1.0.0.141" => 226, "1.0.0.144" => 213, "1.0.0.150" => 210, "3.01" => 213,
    "4.1" => 212, "4.11" => 213,
])]
#[layout(builds = "..1.0.0.124", fields(action, point))]
#[layout(builds = "1.0.0.124..", fields(action, point, side: i32, client, at))]
pub struct RespawnPoint {
    /// What happens to the point.
    pub action: RespawnPointAction,
    /// The point's number.
    pub point: u8,
    /// With `Offer`, the playing side that now owns the point.
    #[layout(as = OtherSign)]
    pub side: Side,
    /// With `Select`, the player whose choice it is.
    pub client: ClientId,
    /// With `Offer`, where the point is.
    pub at: Vec3,
}

/// What happens to a [`RespawnPoint`].
#[layout]
pub enum RespawnPointAction {
    /// It becomes one of the choices; from 1.0.0.124, for the side that owns it. On 1.0.0.110 this
    /// must come before the panel first opens.
    #[layout(value = 0)]
    Offer,
    /// It is shown as picked.
    #[layout(value = 1)]
    Select,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u8),
}
