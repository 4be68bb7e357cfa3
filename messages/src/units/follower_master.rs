use rift_wire::{NetId, layout};

/// Has a follower trail another unit.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.146" => 242, "1.0.0.150" => 239, "3.01" => 242, "4.1" => 241, "4.11" => 242,
])]
pub struct FollowerMaster {
    /// The follower.
    #[layout(header)]
    pub follower: NetId,
    /// The unit to follow. One that the client does not hold sets the follower loose.
    pub master: NetId,
}
