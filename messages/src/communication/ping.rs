use rift_wire::{ClientId, NetId, Vec3, field::Ground, layout};

/// A player's ping on a point or a unit. The server shows it with [`PingPlaced`].
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 25, "1.0.0.110" => 85, "1.0.0.117" => 86, "1.0.0.119" => 87, "1.0.0.124" => 90,
    "1.0.0.132" => 91, "1.0.0.138" => 93, "1.0.0.144" => 87, "1.0.0.150" => 84, "3.01" => 86,
    "4.11" => 87,
])]
#[layout(builds = "0.8.13.26", fields(client_id, at))]
#[layout(builds = "0.9.22.14..1.0.0.119", fields(at, target))]
#[layout(builds = "1.0.0.119..1.0.0.123", fields(at, target, _: 1))]
#[layout(builds = "1.0.0.123", fields(at, target, u8 { kind: 4 }))]
#[layout(builds = "1.0.0.124..", fields(at, target, kind))]
pub struct MapPing {
    /// The client that pings. A server should go by the connection instead.
    pub client_id: ClientId,
    /// The point, in world units. From 1.0.0.148 it has no height.
    #[layout(as = ["1.0.0.148" => Ground])]
    pub at: Vec3,
    /// The object under the pointer, if any. Before 1.0.0.96 it is junk when the player uses the
    /// alert button, which pings their own champion's position.
    pub target: NetId,
    /// What the player means by it.
    pub kind: PingKind,
}

/// Draws a ping on a client's map. The server sends one to each player who is to see a [`MapPing`].
///
/// From 0.9.22.14 to 1.0.0.122, a client hides the pings of a player whom it has muted.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 26, "1.0.0.110" => 66, "1.0.0.117" => 67, "1.0.0.119" => 68, "1.0.0.124" => 70,
    "1.0.0.132" => 71, "1.0.0.144" => 66, "1.0.0.150" => 63, "4.11" => 64,
])]
#[layout(builds = "..1.0.0.104", fields(at, target, source))]
#[layout(builds = "1.0.0.104..1.0.0.119", fields(at, target, source,
    u8 { play_sound, show_in_chat }))]
#[layout(builds = "1.0.0.119..1.0.0.123", fields(at, target, source,
    u8 { _: 4, play_sound, show_in_chat }))]
#[layout(builds = "1.0.0.123..4.18", fields(at, target, source,
    u8 { kind: 4, play_sound, show_in_chat, throttled, speak }))]
#[layout(builds = "4.18..", fields(at, target, source,
    kind, u8 { play_sound, show_in_chat, throttled, speak }))]
pub struct PingPlaced {
    /// The header's id, if it is not `source`.
    #[layout(header, or = source)]
    pub subject: Option<NetId>,
    /// The point, in world units. From 1.0.0.148 it has no height.
    #[layout(as = ["1.0.0.148" => Ground])]
    pub at: Vec3,
    /// The unit that is pointed out, if any.
    pub target: NetId,
    /// The champion of the player who pinged.
    pub source: NetId,
    /// What the player means by it. Before 4.18 the numbers are taken to be those of [`MapPing`],
    /// and a client shows nothing for a kind that it lacks.
    pub kind: PingKind,
    /// Whether the ping is heard as well as seen.
    pub play_sound: bool,
    /// Whether it also gets a line in the chat.
    pub show_in_chat: bool,
    /// Whether to draw nothing, and warn the player in chat about pinging too often.
    pub throttled: bool,
    /// Whether `source` calls out.
    #[layout(builds = "1.0.0.138..")]
    pub speak: bool,
}

/// What a ping tells the other players.
#[layout]
pub enum PingKind {
    /// "Look here": the plain ping.
    #[layout(value = 0)]
    Here,
    /// "Attack this way."
    #[layout(value = 1)]
    AttackDirection,
    /// "It is not safe here."
    #[layout(value = 2)]
    Danger,
    /// "An enemy is missing."
    #[layout(value = 3)]
    TargetUnaccountedFor,
    /// "I am coming."
    #[layout(value = 4)]
    OnMyWay,
    /// "Retreat."
    #[layout(value = 5)]
    FallBack,
    /// "Come and help."
    #[layout(value = 6)]
    ComeHere,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
