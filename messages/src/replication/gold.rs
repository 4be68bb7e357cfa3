use rift_wire::{LongText, NetId, layout};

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

/// Adds to the total of gold that a champion has earned, without giving it any to spend.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.120" => 228, "1.0.0.123" => 231, "1.0.0.124" => 240, "1.0.0.125" => 241,
    "1.0.0.126" => 242, "1.0.0.132" => 243, "1.0.0.135" => 240, "1.0.0.136" => 238,
    "1.0.0.138" => 240, "1.0.0.139" => 239, "1.0.0.141" => 241, "1.0.0.144" => 228,
    "1.0.0.150" => 225, "3.01" => 228, "4.1" => 227, "4.11" => 228,
])]
pub struct GoldEarned {
    /// The champion whose total grows.
    pub champion: NetId,
    /// The gold to add. A 4.20 client that counts in whole gold drops the fraction first.
    pub amount: f32,
}

/// Has whatever gold a unit earns paid to another. Builds before 1.0.0.126 may have it too, but it
/// is not recorded there.
#[layout(sent(server, events, reliable), builds = "1.0.0.126..", command = 7)]
pub struct GoldRedirect {
    /// The unit that earns the gold.
    #[layout(header)]
    pub unit: NetId,
    /// The unit that is paid in its place, or [`NetId::NONE`].
    pub target: NetId,
}

/// A server's account of where gold has come from, for debugging. A client does not display it.
#[layout(sent(server, events, reliable), builds = "4.1..", command = 282)]
pub struct GoldSourcesLog {
    /// The account, as free text.
    #[layout(size = u32)]
    pub text: LongText,
}
