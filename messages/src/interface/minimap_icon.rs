use rift_wire::{NetId, Text, layout};

/// Gives a unit another icon on the minimap, or another border around it.
///
/// Before 4.18 a client takes only the byte 1 for yes in the two switches.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 213, "1.0.0.111" => 214, "1.0.0.117" => 215, "1.0.0.119" => 216,
    "1.0.0.123" => 217, "1.0.0.124" => 223, "1.0.0.125" => 224, "1.0.0.126" => 225,
    "1.0.0.132" => 226, "1.0.0.135" => 228, "1.0.0.136" => 226, "1.0.0.138" => 228,
    "1.0.0.139" => 227, "1.0.0.141" => 229, "1.0.0.144" => 216, "1.0.0.150" => 213, "3.01" => 216,
    "4.1" => 215, "4.11" => 216,
])]
#[layout(builds = "1.0.0.110..1.0.0.154", fields(unit, icon))]
#[layout(builds = "1.0.0.154..4.18")]
#[layout(builds = "4.18..", fields(unit, u8 { change_icon }, icon, u8 { change_border }, border, border_script))]
pub struct MinimapIcon {
    /// The unit, which must be one that can be attacked.
    pub unit: NetId,
    /// Whether `icon` counts.
    #[layout(default = true)]
    pub change_icon: bool,
    /// The name of the new icon.
    pub icon: Text<64>,
    /// Whether `border` and `border_script` count.
    pub change_border: bool,
    /// The name of the new border.
    pub border: Text<64>,
    /// The name of a script that animates the border.
    #[layout(builds = "4.14..")]
    pub border_script: Text<64>,
}
