use rift_wire::{Bytes, ClientId, layout};

use crate::PlayerId;

/// Opens a connection: says which player this is, and shows that it has the match's key. It is the
/// one payload that travels in the clear.
#[layout(sent(client, registration, reliable), command = 0)]
#[layout(builds = "..1.0.0.142", fields(_: 3, client_id, player, proof))]
#[layout(builds = "1.0.0.142..", fields(_: 3, client_id, player, version, proof, _: 4))]
pub struct Register {
    /// Zero, since the client has none yet.
    pub client_id: ClientId,
    /// The player.
    pub player: PlayerId,
    /// The client's build without its dots: 42000315 for 4.20.0.315.
    pub version: u32,
    /// `player`, enciphered with the key as one block.
    pub proof: [u8; 8],
}

/// Gives a player its client id. A server answers [`Register`] with one for each seat.
#[layout(sent(server, registration, reliable), command = 0)]
#[layout(builds = "..1.0.0.142", fields(_: 3, client_id, player, end, filler: 8))]
#[layout(builds = "1.0.0.142..", fields(_: 3, client_id, player, version, proof, _: 4))]
pub struct Registered {
    /// The id, from zero up. A spectator needs one that no player has.
    pub client_id: ClientId,
    /// The player. A client that finds its own here takes the id.
    pub player: PlayerId,
    /// As in [`Register`]. A client ignores it.
    pub version: u32,
    /// Likewise.
    pub proof: [u8; 8],
    /// Eight bytes of junk that real servers add before 1.0.0.142. A client stops short of them.
    pub filler: Option<Bytes>,
}
