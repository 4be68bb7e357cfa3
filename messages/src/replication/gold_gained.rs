use rift_wire::{NetId, layout};

/// Shows gold that a unit has earned. Send it only to the client whose champion that is.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 27, "1.0.0.110" => 36, "1.0.0.124" => 37, "1.0.0.144" => 34,
])]
pub struct GoldGained {
    /// The header's net id, if it is not `source`.
    #[layout(header, or = source)]
    pub subject: Option<NetId>,
    /// The unit that is paid.
    pub unit: NetId,
    /// The unit whose death earned it, if any.
    pub source: NetId,
    /// How much.
    pub amount: f32,
}
