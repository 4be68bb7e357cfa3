use rift_wire::{NetId, Node, Text, field::CutShort, layout};

/// Creates an object that trails a unit, and goes when the unit does.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.144" => 241, "1.0.0.150" => 238, "3.01" => 241, "4.1" => 240, "4.11" => 241,
])]
pub struct CreateFollower {
    /// The unit to follow.
    #[layout(header)]
    pub master: NetId,
    /// The new object's id.
    pub follower: NetId,
    /// Its network node.
    pub node: Node,
    /// Its skin.
    pub skin: i32,
    /// Its name.
    pub name: Text<64>,
    /// The art to load.
    #[layout(as = ["4.20" => CutShort])]
    pub asset: Text<64>,
}
