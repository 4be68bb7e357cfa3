use rift_wire::{NetId, Text, field::Millis, layout};

/// Changes a prop that the client holds.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 207, "1.0.0.111" => 208, "1.0.0.117" => 209, "1.0.0.119" => 210,
    "1.0.0.123" => 211, "1.0.0.124" => 216, "1.0.0.125" => 217, "1.0.0.126" => 218,
    "1.0.0.132" => 219, "1.0.0.135" => 221, "1.0.0.136" => 219, "1.0.0.138" => 221,
    "1.0.0.139" => 220, "1.0.0.141" => 222, "1.0.0.144" => 209, "1.0.0.150" => 206,
    "3.01" => 209, "4.1" => 208, "4.11" => 209,
])]
#[layout(builds = "..1.0.0.124", fields(change: u8, prop, name, option, effect, point))]
#[layout(builds = "1.0.0.124..4.18", fields(name, starts_at: f32, lasts, prop, value, change: u8, option, effect, point))]
#[layout(builds = "4.18..", fields(name, starts_at as Millis, lasts, prop, value, change: u32, option, effect, point))]
pub struct MapPropChanged {
    /// The prop.
    pub prop: NetId,
    /// What changes, which decides the other fields that count.
    pub change: PropChange,
    /// The thing applied, the animation or the look. Before 1.0.0.124, keep it to 8 bytes: a
    /// client takes the ninth for a count of effects to add.
    pub name: Text<64>,
    /// When the animation starts, in seconds on the match clock.
    pub starts_at: f64,
    /// How long the animation runs, in seconds.
    pub lasts: f32,
    /// The animation's flags, or the look's number.
    pub value: u32,
    /// With an animation, anything but zero removes the prop afterwards. With a linked effect it
    /// must be zero.
    pub option: u8,
    /// Which of the prop's effect values to link.
    pub effect: u8,
    /// The capture point to link it to.
    pub point: u8,
}

/// A change to a prop.
#[layout]
pub enum PropChange {
    /// Puts the named thing on it.
    #[layout(value = ["1.0.0.110" => 0, "1.0.0.124" => none])]
    Apply,
    /// Plays an animation.
    #[layout(value = ["1.0.0.124" => 0, "4.18" => 1])]
    Animate,
    /// Has a capture point drive one of its effects.
    #[layout(default, value = ["1.0.0.110" => 1, "4.18" => 2])]
    LinkEffect,
    /// Gives it another look.
    #[layout(value = ["1.0.0.124" => 2, "4.18" => 3])]
    Look,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u32),
}
