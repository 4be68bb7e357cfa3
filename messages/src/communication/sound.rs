use rift_wire::{NetId, Text, layout};

/// Plays a sound from the client's files, once.
#[layout(sent(server, events, reliable), command = ["3.01" => 66, "4.11" => 67])]
pub struct SoundPlayed {
    /// The sound's name. Keep it to 1023 bytes, so that a zero follows it.
    pub sound: Text<1024>,
    /// The object that makes the sound. If the client does not hold it, or there is none, the
    /// sound comes from nowhere in particular.
    pub owner: NetId,
}

/// Turns the main sound effects gradually down to nothing. Clients ignore it from 4.17, as do
/// spectators on 1.0.0.140.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.25" => 175, "1.0.0.74" => 176, "1.0.0.82" => 180, "1.0.0.97" => 181, "1.0.0.98" => 182,
    "1.0.0.103" => 184, "1.0.0.104" => 190, "1.0.0.107" => 191, "1.0.0.109" => 192,
    "1.0.0.110" => 93, "1.0.0.117" => 94, "1.0.0.119" => 95, "1.0.0.124" => 98, "1.0.0.132" => 99,
    "1.0.0.138" => 101, "1.0.0.144" => 95, "1.0.0.150" => 92, "3.01" => 94, "4.11" => 95,
])]
pub struct FadeSounds {
    /// How long that takes, in seconds of match time.
    pub seconds: f32,
}

/// Switches a category of sound off, or on again.
#[layout(sent(server, events, reliable), command = [
    "0.9.25.21" => 169, "0.9.25.36" => 167, "1.0.0.74" => 168, "1.0.0.82" => 172, "1.0.0.97" => 173,
    "1.0.0.98" => 174, "1.0.0.103" => 176, "1.0.0.104" => 182, "1.0.0.107" => 183,
    "1.0.0.109" => 184, "1.0.0.110" => 40, "1.0.0.124" => 41, "1.0.0.144" => 38, "4.11" => 39,
])]
#[layout(fields(category, u8 { muted }))]
pub struct VolumeMuted {
    /// The sounds to switch.
    pub category: SoundCategory,
    /// Whether they go off.
    pub muted: bool,
}

/// A group of sounds that [`VolumeMuted`] switches together.
#[layout]
pub enum SoundCategory {
    /// Every sound.
    #[layout(value = 0)]
    All,
    /// The music.
    #[layout(value = 1)]
    Music,
    /// Sound effects.
    #[layout(value = 2)]
    Effects,
    /// The announcer's voice.
    #[layout(value = 3)]
    Announcer,
    /// What units say when they get an order.
    #[layout(value = 4)]
    UnitResponses,
    /// The background noise of the map.
    #[layout(value = 5)]
    Environment,
    /// The effects that [`FadeSounds`] fades. It is not safe to send before 1.0.0.25.
    #[layout(value = 6)]
    MainEffects,
    /// The sounds of pings.
    #[layout(builds = "4.18..", value = 7)]
    Pings,
    /// Any other number. Clients ignore it from 1.0.0.126; before that it is not safe to send.
    #[layout(other)]
    Other(u8),
}
