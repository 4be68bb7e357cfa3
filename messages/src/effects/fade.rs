use rift_wire::{NetId, layout};

use crate::Side;

/// Makes a unit more or less transparent, as when it enters stealth.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 137, "0.9.25.36" => 136, "1.0.0.63" => 139, "1.0.0.74" => 140, "1.0.0.82" => 144,
    "1.0.0.97" => 145, "1.0.0.98" => 146, "1.0.0.103" => 148, "1.0.0.104" => 153,
    "1.0.0.107" => 154, "1.0.0.109" => 155, "1.0.0.110" => 177, "1.0.0.111" => 178,
    "1.0.0.117" => 179, "1.0.0.119" => 180, "1.0.0.124" => 184, "1.0.0.125" => 185,
    "1.0.0.126" => 186, "1.0.0.132" => 187, "1.0.0.135" => 189, "1.0.0.136" => 187,
    "1.0.0.138" => 189, "1.0.0.139" => 188, "1.0.0.141" => 190, "1.0.0.144" => 178,
    "1.0.0.150" => 175, "3.01" => 178, "4.1" => 177, "4.11" => 178,
])]
#[layout(builds = "0.9.22.14..1.0.0.82, 1.0.0.141..")]
#[layout(builds = "1.0.0.82..1.0.0.141", fields(fade, opacity, time))]
pub struct FadeTo {
    /// The unit that fades.
    #[layout(header)]
    pub unit: NetId,
    /// The id by which [`FadeRemoved`] undoes this.
    pub fade: i16,
    /// Seconds until it reaches `opacity`.
    pub time: f32,
    /// How solid it ends up, from 0 for unseen to 1 for normal.
    pub opacity: f32,
}

/// Undoes one [`FadeTo`].
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 138, "0.9.25.36" => 137, "1.0.0.63" => 140, "1.0.0.74" => 141, "1.0.0.82" => 145,
    "1.0.0.97" => 146, "1.0.0.98" => 147, "1.0.0.103" => 149, "1.0.0.104" => 154,
    "1.0.0.107" => 155, "1.0.0.109" => 156, "1.0.0.110" => 51, "1.0.0.124" => 52, "1.0.0.144" => 49,
    "4.11" => 50,
])]
pub struct FadeRemoved {
    /// The unit that faded.
    #[layout(header)]
    pub unit: NetId,
    /// The id that the fade was given.
    pub fade: i16,
}

/// Fades all the minions of a side out or in.
///
/// Its command before 1.0.0.61 is inferred.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.25" => 174, "1.0.0.74" => 175, "1.0.0.82" => 179, "1.0.0.97" => 180, "1.0.0.98" => 181,
    "1.0.0.103" => 183, "1.0.0.104" => 189, "1.0.0.107" => 190, "1.0.0.109" => 191,
    "1.0.0.110" => 201, "1.0.0.111" => 202, "1.0.0.117" => 203, "1.0.0.119" => 204,
    "1.0.0.123" => 205, "1.0.0.124" => 210, "1.0.0.125" => 211, "1.0.0.126" => 212,
    "1.0.0.132" => 213, "1.0.0.135" => 215, "1.0.0.136" => 213, "1.0.0.138" => 215,
    "1.0.0.139" => 214, "1.0.0.141" => 216, "1.0.0.144" => 203, "1.0.0.150" => 200, "3.01" => 203,
    "4.1" => 202, "4.11" => 203,
])]
pub struct FadeMinions {
    /// Whose minions fade; [`Side::None`] for those of both.
    #[layout(width = u8)]
    pub side: Side,
    /// How solid they end up, from 0 for unseen to 1 for normal.
    pub opacity: f32,
    /// Seconds until they reach `opacity`.
    pub time: f32,
}
