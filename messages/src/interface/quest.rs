use rift_wire::{NetId, Text, layout};

/// Starts, finishes or withdraws a quest. Its texts count only when it starts.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.104" => 143, "1.0.0.107" => 144, "1.0.0.109" => 145, "1.0.0.110" => 136,
    "1.0.0.111" => 137, "1.0.0.117" => 138, "1.0.0.119" => 139, "1.0.0.124" => 143,
    "1.0.0.126" => 144, "1.0.0.132" => 145, "1.0.0.138" => 147, "1.0.0.139" => 146,
    "1.0.0.144" => 140, "1.0.0.150" => 137, "3.01" => 140, "4.1" => 139, "4.11" => 140,
])]
#[layout(fields(text, icon, tooltip, reward, kind, action, u8 { reports_hover, announced, succeeded }, quest))]
pub struct QuestUpdated {
    /// A champion, without which clients before 1.0.0.111 ignore the message. Later ones need none.
    #[layout(header)]
    pub champion: NetId,
    /// The key of what the player is to do.
    pub text: Text<128>,
    /// The name of its icon.
    pub icon: Text<128>,
    /// What shows when the cursor is over it.
    #[layout(builds = "1.0.0.124..")]
    pub tooltip: Text<128>,
    /// What the player gets for it. Clients of 4.8 to 4.17 do not show this.
    #[layout(builds = "4.8..")]
    pub reward: Text<128>,
    /// The list that it goes in. If that is full, it waits for a place.
    pub kind: QuestKind,
    /// What happens to it.
    pub action: QuestAction,
    /// For a quest that starts, whether the client is to send a [`QuestEvent`] as the cursor comes
    /// and goes. From 1.0.0.126 to 4.17, a quest that finishes has this in place of `succeeded`.
    pub reports_hover: bool,
    /// For a quest that starts, whether the client makes a show of it. It works from 4.11.
    #[layout(builds = "3.14..4.1, 4.8..")]
    pub announced: bool,
    /// For a quest that finishes, whether the player achieved it.
    #[layout(builds = "4.18..")]
    pub succeeded: bool,
    /// The quest's id, which the server picks.
    pub quest: i32,
}

/// A list of quests on the screen.
#[layout]
pub enum QuestKind {
    /// The main quests.
    #[layout(value = 0)]
    Primary,
    /// The side quests.
    #[layout(value = 1)]
    Secondary,
    /// The objectives.
    #[layout(builds = "3.11, 4.1..", value = 2)]
    Objective,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}

/// What [`QuestUpdated`] does.
#[layout]
pub enum QuestAction {
    /// Start the quest.
    #[layout(value = 0)]
    Activate,
    /// Finish it. It stays on the screen for five more seconds.
    #[layout(value = 1)]
    Complete,
    /// Withdraw it.
    #[layout(value = 2)]
    Remove,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u8),
}

/// Tells the server what a player's mouse did over a quest.
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.104" => 144, "1.0.0.107" => 145, "1.0.0.109" => 146, "1.0.0.110" => 203,
    "1.0.0.111" => 204, "1.0.0.117" => 205, "1.0.0.119" => 206, "1.0.0.123" => 207,
    "1.0.0.124" => 212, "1.0.0.125" => 213, "1.0.0.126" => 214, "1.0.0.132" => 215,
    "1.0.0.135" => 217, "1.0.0.136" => 215, "1.0.0.138" => 217, "1.0.0.139" => 216,
    "1.0.0.141" => 218, "1.0.0.144" => 205, "1.0.0.150" => 202, "3.01" => 205, "4.1" => 204,
    "4.11" => 205,
])]
pub struct QuestEvent {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// What the mouse did.
    pub event: QuestGesture,
    /// The id that [`QuestUpdated`] gave the quest.
    pub quest: i32,
}

/// What a mouse does over a quest.
#[layout]
pub enum QuestGesture {
    /// The cursor came over it. This needs [`QuestUpdated::reports_hover`].
    #[layout(value = 0)]
    Enter,
    /// The cursor went away. This needs the same.
    #[layout(value = 1)]
    Leave,
    /// The player clicked. A client reports one click in three seconds at most.
    #[layout(value = 2)]
    Click,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
