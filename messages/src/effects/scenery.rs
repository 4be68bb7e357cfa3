use rift_wire::layout;

use crate::{Side, other_sign::OtherSign};

/// Fades a colour in over the whole view, or fades it out again.
///
/// Its command on 1.0.0.139 and 1.0.0.140 is inferred.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.113" => 215, "1.0.0.117" => 216, "1.0.0.119" => 217, "1.0.0.123" => 218,
    "1.0.0.124" => 226, "1.0.0.125" => 227, "1.0.0.126" => 228, "1.0.0.132" => 229,
    "1.0.0.135" => 231, "1.0.0.136" => 229, "1.0.0.138" => 231, "1.0.0.139" => 230,
    "1.0.0.141" => 232, "1.0.0.144" => 219, "1.0.0.150" => 216, "3.01" => 219, "4.1" => 218,
    "4.11" => 219,
])]
#[layout(fields(has(tint): u8, time, side: i32, tint))]
pub struct ScreenTint {
    /// Seconds that the change takes.
    pub time: f32,
    /// The side whose players see it; [`Side::None`] for all. On most builds a client without a
    /// champion counts as [`Side::Order`].
    #[layout(as = OtherSign)]
    pub side: Side,
    /// What to fade in. `None` fades out what is there.
    pub tint: Option<Tint>,
}

/// A colour over the view.
#[layout]
pub struct Tint {
    /// The colour, as `0xAARRGGBB`.
    pub colour: u32,
    /// How strong it is once it has faded in.
    pub weight: f32,
}

/// Lights up both nexuses with the particles that they have at rest.
///
/// Its command before 1.0.0.61 is inferred.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.25" => 173, "1.0.0.74" => 174, "1.0.0.82" => 178, "1.0.0.97" => 179, "1.0.0.98" => 180,
    "1.0.0.103" => 182, "1.0.0.104" => 188, "1.0.0.107" => 189, "1.0.0.109" => 190,
    "1.0.0.110" => 4,
])]
pub struct NexusIdle {}

/// Gives a nexus another skin.
///
/// Its command before 1.0.0.61 is inferred.
#[layout(sent(server, events, reliable), command = [
    "0.9.25.36" => 169, "1.0.0.74" => 170, "1.0.0.82" => 174, "1.0.0.97" => 175, "1.0.0.98" => 176,
    "1.0.0.103" => 178, "1.0.0.104" => 184, "1.0.0.107" => 185, "1.0.0.109" => 186,
    "1.0.0.110" => 112, "1.0.0.111" => 113, "1.0.0.117" => 114, "1.0.0.119" => 115,
    "1.0.0.124" => 119, "1.0.0.132" => 120, "1.0.0.138" => 122, "1.0.0.144" => 116,
    "1.0.0.150" => 113, "3.01" => 115, "4.11" => 116,
])]
pub struct NexusSkin {
    /// Whose nexus changes.
    #[layout(width = u8)]
    pub side: Side,
    /// The number of the new skin.
    pub skin: u32,
}
