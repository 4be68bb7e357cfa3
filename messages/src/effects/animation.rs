use rift_wire::{LongText, NetId, Text, field::Terminated, layout};

/// Plays one of a unit's animations, unless a locked one is playing.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 9, "1.0.0.110" => 175, "1.0.0.111" => 176, "1.0.0.117" => 177,
    "1.0.0.119" => 178, "1.0.0.124" => 182, "1.0.0.125" => 183, "1.0.0.126" => 184,
    "1.0.0.132" => 185, "1.0.0.135" => 187, "1.0.0.136" => 185, "1.0.0.138" => 187,
    "1.0.0.139" => 186, "1.0.0.141" => 188, "1.0.0.144" => 176, "1.0.0.150" => 173, "3.01" => 176,
    "4.1" => 175, "4.11" => 176,
])]
#[layout(builds = "..3.7", fields(
    u32 { looped, hold_last_frame, queue, queue_last, replaceable, locked, no_blend, locked_from_idle, reserved },
    scale_time, start_progress, animation))]
#[layout(builds = "3.7..4.18", fields(u32 { locked, locked_from_idle, no_blend, looped, keep_emotes },
    scale_time, start_progress, speed, animation))]
#[layout(builds = "4.18..", fields(u8 { locked, locked_from_idle, no_blend, hold_last_frame, keep_emotes },
    scale_time, start_progress, speed, animation))]
pub struct PlayAnimation {
    /// The unit to animate.
    #[layout(header)]
    pub unit: NetId,
    /// The animation's name, in at most 63 bytes from 1.0.0.128. An unknown name plays nothing.
    #[layout(as = Terminated)]
    pub animation: LongText,
    /// Whether it repeats.
    pub looped: bool,
    /// Whether the unit keeps the final pose.
    pub hold_last_frame: bool,
    /// Whether it starts only once the present animation is over.
    pub queue: bool,
    /// Whether it goes to the back of the queue.
    pub queue_last: bool,
    /// Whether it gives way as soon as another is queued.
    pub replaceable: bool,
    /// Whether it shuts out other animations. Before 1.0.0.128 that depends on a setting of the
    /// client's.
    pub locked: bool,
    /// Whether it shuts out the unit's idle animation.
    pub locked_from_idle: bool,
    /// Whether the unit jumps to the first pose, and does not ease into it.
    pub no_blend: bool,
    /// Whether an emote that is playing carries on.
    pub keep_emotes: bool,
    /// Its meaning is not recorded. Leave it off.
    pub reserved: bool,
    /// If above zero, it stretches the animation: before 3.7, to that many seconds. Clients from
    /// 3.7 to 3.14 ignore it.
    pub scale_time: f32,
    /// How much of it to skip, from 0 to 1. Clients from 3.7 to 3.14 ignore it.
    #[layout(builds = "1.0.0.152..")]
    pub start_progress: f32,
    /// How fast it plays, where 1 is normal.
    #[layout(builds = "4.13..", default = 1.0)]
    pub speed: f32,
}

/// Stops an animation. Before 1.0.0.138 it cannot say which, and means the one that is playing.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 91, "0.9.22.14" => 88, "1.0.0.63" => 94, "1.0.0.74" => 95, "1.0.0.82" => 99,
    "1.0.0.97" => 100, "1.0.0.103" => 101, "1.0.0.107" => 102, "1.0.0.109" => 103,
    "1.0.0.110" => 42, "1.0.0.124" => 43, "1.0.0.144" => 40, "4.11" => 41,
])]
#[layout(builds = "..1.0.0.128", fields(u32 { _: 6, unlock, _: 2, blend }))]
#[layout(builds = "1.0.0.128..", fields(u8 { fade, ignore_lock, stop_all }, animation))]
pub struct StopAnimation {
    /// The unit that plays it.
    #[layout(header)]
    pub unit: NetId,
    /// The animation's name, or nothing.
    #[layout(builds = "1.0.0.138..", as = Terminated)]
    pub animation: LongText,
    /// Whether the unit eases out of it.
    pub fade: bool,
    /// Whether to stop it even if it is locked.
    pub ignore_lock: bool,
    /// Whether to stop every animation. A name in `animation` overrules this.
    pub stop_all: bool,
    /// Whether to release the unit's animation lock, whatever the unit is doing.
    pub unlock: bool,
    /// It changes how some clients blend animations, in a way that is not recorded.
    #[layout(builds = "1.0.0.83..1.0.0.128")]
    pub blend: bool,
}

/// Holds a unit in its present pose, or releases it.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.106" => 202, "1.0.0.107" => 203, "1.0.0.109" => 204, "1.0.0.110" => 109,
    "1.0.0.111" => 110, "1.0.0.117" => 111, "1.0.0.119" => 112, "1.0.0.124" => 116,
    "1.0.0.132" => 117, "1.0.0.138" => 119, "1.0.0.144" => 113, "1.0.0.150" => 110, "3.01" => 112,
    "4.11" => 113,
])]
#[layout(builds = "1.0.0.106..1.0.0.147")]
#[layout(builds = "1.0.0.147..", fields(u8 { paused }))]
pub struct PauseAnimation {
    /// The unit to hold or release.
    #[layout(header)]
    pub unit: NetId,
    /// Whether its animation stands still from now on.
    pub paused: bool,
}

/// Winds an animation forward.
#[layout(sent(server, events, reliable), builds = "3.6..", command = 259)]
pub struct AnimationAdvanced {
    /// The unit that plays it.
    #[layout(header)]
    pub unit: NetId,
    /// How far to wind it.
    pub seconds: f32,
    /// The animation's name. Nothing happens if that one is not playing.
    pub animation: Text<64>,
}

/// Undoes [`PlayAnimation::locked`] while the animation plays on.
#[layout(sent(server, events, reliable), builds = "4.20", command = 303)]
pub struct AnimationUnlocked {
    /// The unit that plays it.
    #[layout(header)]
    pub unit: NetId,
    /// The animation's name, or nothing for the one that holds the lock.
    #[layout(as = Terminated)]
    pub animation: LongText,
}

/// Substitutes some of a unit's animations, such as a different run while it is hasted.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.61" => 177, "1.0.0.74" => 178, "1.0.0.82" => 182, "1.0.0.97" => 183, "1.0.0.98" => 184,
    "1.0.0.103" => 186, "1.0.0.104" => 192, "1.0.0.107" => 193, "1.0.0.109" => 194,
    "1.0.0.110" => 104, "1.0.0.111" => 105, "1.0.0.117" => 106, "1.0.0.119" => 107,
    "1.0.0.124" => 110, "1.0.0.132" => 111, "1.0.0.138" => 113, "1.0.0.144" => 107,
    "1.0.0.150" => 104, "3.01" => 106, "4.11" => 107,
])]
pub struct AnimationOverrides {
    /// The unit whose animations change.
    #[layout(header)]
    pub unit: NetId,
    /// The substitutions. If an animation has two, a 1.0.0.140 client takes the last.
    #[layout(len = u8)]
    pub pairs: Vec<AnimationOverride>,
}

/// An animation and its substitute.
#[layout]
pub struct AnimationOverride {
    /// The name of the animation that the unit would play.
    #[layout(size = u32)]
    pub from: LongText,
    /// The name of the one that it is to play.
    #[layout(size = u32)]
    pub to: LongText,
}
