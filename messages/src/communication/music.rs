use rift_wire::{NetId, layout};

/// Starts, stops or changes a piece of the match's music.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 227, "1.0.0.125" => 228, "1.0.0.126" => 229, "1.0.0.132" => 230,
    "1.0.0.135" => 232, "1.0.0.136" => 230, "1.0.0.138" => 232, "1.0.0.139" => 231,
    "1.0.0.141" => 233, "1.0.0.144" => 220, "1.0.0.150" => 217, "3.01" => 220, "4.1" => 219,
    "4.11" => 220,
])]
pub struct MusicCue {
    /// A champion that the client holds, without which it ignores the cue. Any will do before
    /// 4.18; on 4.20 it is the listener's own.
    #[layout(header)]
    pub champion: NetId,
    /// What to do with the piece.
    pub cue: MusicAction,
    /// The piece, by its id in the client's audio data.
    pub event: u32,
    /// The state that [`MusicAction::ChangeState`] moves to.
    #[layout(builds = "3.6..")]
    pub parameter: u32,
}

/// What a [`MusicCue`] does with a piece of music.
#[layout]
pub enum MusicAction {
    /// Gets it ready to play.
    #[layout(value = 0)]
    Prepare,
    /// Starts it.
    #[layout(value = 1)]
    Begin,
    /// Stops it.
    #[layout(value = 2)]
    End,
    /// Moves it to the state in [`MusicCue::parameter`].
    #[layout(builds = "3.6..", value = 3)]
    ChangeState,
    /// Fires it as an event.
    #[layout(builds = "4.11..", value = 4)]
    Trigger,
    /// Any other number, which clients before 4.5 are known to ignore.
    #[layout(other)]
    Other(u8),
}

/// Chooses among the pieces of music that come with a skin, for the player who wears it.
#[layout(sent(server, events, reliable), builds = "4.17..", command = 96)]
pub struct ThemeMusic {
    /// The champion with the skin. The clients of other players play nothing.
    pub champion: NetId,
    /// The piece, counting from zero. If the skin has too few, the message is ignored.
    pub track: u32,
    /// A second piece, or [`NO_TRACK`](Self::NO_TRACK).
    #[layout(builds = "4.20", default = ThemeMusic::NO_TRACK)]
    pub second_track: u32,
}

impl ThemeMusic {
    /// The usual `second_track` where there is none. Any number that the skin lacks says the same.
    pub const NO_TRACK: u32 = 0x0fff_ffff;
}
