use rift_wire::{LongText, NetId, field::Terminated, layout};

/// Changes a unit's model by laying another over it, which cancels a basic attack in progress.
///
/// A unit keeps a stack of such layers and shows the top one. When it comes into sight, its
/// [`View`](crate::View) restates them.
///
/// From 1.0.0.128 an animated building is different. It disregards the three switches, reads
/// `layer` as a skin, and adds nothing if it already has a layer of that asset and skin.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 93, "0.9.22.14" => 90, "1.0.0.63" => 96, "1.0.0.74" => 97, "1.0.0.82" => 101,
    "1.0.0.97" => 102, "1.0.0.103" => 104, "1.0.0.107" => 105, "1.0.0.109" => 106,
    "1.0.0.110" => 150, "1.0.0.111" => 151, "1.0.0.117" => 152, "1.0.0.119" => 153,
    "1.0.0.124" => 157, "1.0.0.125" => 158, "1.0.0.126" => 159, "1.0.0.132" => 160,
    "1.0.0.135" => 162, "1.0.0.136" => 160, "1.0.0.138" => 162, "1.0.0.139" => 161,
    "1.0.0.144" => 151, "1.0.0.150" => 148, "3.01" => 151, "4.1" => 150, "4.11" => 151,
])]
#[layout(builds = "..1.0.0.147", fields(layer, override_spells, model_only, asset))]
#[layout(builds = "1.0.0.147..4.18", fields(layer, u8 { override_spells, model_only, replace_package }, skin, asset))]
#[layout(builds = "4.18..", fields(u8 { override_spells, model_only, replace_package }, layer, skin, asset))]
pub struct AppearancePushed {
    /// The unit whose model changes.
    #[layout(header)]
    pub unit: NetId,
    /// The id by which [`AppearancePopped`] takes the layer off.
    pub layer: u32,
    /// Whether the unit's spells change too.
    #[layout(builds = "0.9.25.36..")]
    pub override_spells: bool,
    /// Whether nothing but the model changes.
    #[layout(builds = "1.0.0.135..")]
    pub model_only: bool,
    /// Whether all art and sound change.
    #[layout(builds = "3.12..4.1, 4.5..")]
    pub replace_package: bool,
    /// The skin of the new model, or -1 to keep the one that the unit has.
    #[layout(builds = "3.6..", default = -1)]
    pub skin: i32,
    /// The name of the character whose model it takes, in at most 63 bytes.
    #[layout(as = Terminated)]
    pub asset: LongText,
}

/// Takes one layer off a unit's model. Before 1.0.0.128 it takes off all of them.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 94, "0.9.22.14" => 91, "1.0.0.63" => 97, "1.0.0.74" => 98, "1.0.0.82" => 102,
    "1.0.0.97" => 103, "1.0.0.103" => 105, "1.0.0.107" => 106, "1.0.0.109" => 107,
    "1.0.0.110" => 100, "1.0.0.111" => 101, "1.0.0.117" => 102, "1.0.0.119" => 103,
    "1.0.0.124" => 106, "1.0.0.132" => 107, "1.0.0.138" => 109, "1.0.0.144" => 103,
    "1.0.0.150" => 100, "3.01" => 102, "4.11" => 103,
])]
pub struct AppearancePopped {
    /// The unit whose model changes.
    #[layout(header)]
    pub unit: NetId,
    /// The id that [`AppearancePushed`] gave the layer.
    pub layer: u32,
}

/// Returns a unit to its own model, undoing every [`AppearancePushed`].
#[layout(sent(server, events, reliable), command = [
    "1.0.0.135" => 212, "1.0.0.136" => 210, "1.0.0.138" => 212, "1.0.0.139" => 211,
    "1.0.0.141" => 213, "1.0.0.144" => 200, "1.0.0.150" => 197, "3.01" => 200, "4.1" => 199,
    "4.11" => 200,
])]
pub struct AppearanceCleared {
    /// The unit whose model changes.
    #[layout(header)]
    pub unit: NetId,
}

/// Changes the voice that a unit speaks with.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.125" => 157, "1.0.0.126" => 158, "1.0.0.132" => 159, "1.0.0.135" => 161,
    "1.0.0.136" => 159, "1.0.0.138" => 161, "1.0.0.139" => 160, "1.0.0.144" => 150,
    "1.0.0.150" => 147, "3.01" => 150, "4.1" => 149, "4.11" => 150,
])]
#[layout(fields(u8 { lacks(voice) }, voice))]
pub struct VoiceOverride {
    /// The unit that speaks.
    #[layout(header)]
    pub unit: NetId,
    /// The name of the new voice. `None` restores the unit's own.
    #[layout(as = Terminated)]
    pub voice: Option<LongText>,
}
