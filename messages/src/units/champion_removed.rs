use rift_wire::{NetId, layout};

/// Removes a champion for good.
#[layout(sent(server, events, reliable), builds = "3.12..", command = 272)]
pub struct ChampionRemoved {
    /// The champion.
    #[layout(header)]
    pub champion: NetId,
}
