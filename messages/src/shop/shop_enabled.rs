use rift_wire::{NetId, layout};

/// Sets whether a champion may shop. It shows only on that champion's own client.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.143" => 253, "1.0.0.144" => 240, "1.0.0.150" => 237, "3.01" => 240, "4.1" => 239,
    "4.11" => 240,
])]
#[layout(builds = "..1.0.0.147", fields(enabled))]
#[layout(builds = "1.0.0.147..", fields(u8 { enabled, force }))]
pub struct ShopEnabled {
    /// The champion.
    #[layout(header)]
    pub champion: NetId,
    /// Whether it may shop.
    pub enabled: bool,
    /// Whether it may do so from anywhere.
    #[layout(builds = "4.13..")]
    pub force: bool,
}
