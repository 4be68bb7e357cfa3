use rift_wire::{Slots, Text, field::Terminated, layout};

use super::form::Returned;
use crate::{ItemId, MatchFeatures, Seat, other_sign::OtherSign};

/// Says whether the client's build will do, and what match it is to load.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 72, "0.9.22.14" => 68, "1.0.0.74" => 69, "1.0.0.82" => 72, "1.0.0.97" => 73,
    "1.0.0.103" => 74, "1.0.0.107" => 75, "1.0.0.110" => 83, "1.0.0.117" => 84, "1.0.0.119" => 85,
    "1.0.0.124" => 87, "1.0.0.132" => 88, "1.0.0.138" => 90, "1.0.0.144" => 84, "1.0.0.150" => 81,
    "3.01" => 83, "4.11" => 84,
])]
#[layout(builds = "..0.9.22.14", fields(verdict, server_build as Terminated))]
#[layout(builds = "0.9.22.14..1.0.0.129", fields(verdict, map, seats, server_build: 256, mode))]
#[layout(builds = "1.0.0.129..1.0.0.147", fields(verdict, map, seats, server_build: 256, mode,
    team, other_team, metrics, u8 { reports_to_file, matchmade }, tip))]
#[layout(builds = "1.0.0.147..3.14", fields(
    u8 { verdict: 1, reports_to_file, matchmade, reports_to_hosts, cosmetic_effect },
    map, seats, server_build: 256, mode, team, other_team,
    metrics, reporting, test_reporting, tip, features, disabled_items))]
#[layout(builds = "3.14..", fields(u8 { verdict: 1, reports_to_file, matchmade, reports_to_hosts },
    map, seats, server_build: 256, mode, platform, variants, taken(variants): u8, team, other_team,
    metrics, reporting, test_reporting, tip, features, disabled_items, reports))]
pub struct VersionSync {
    /// Whether the client may stay.
    pub verdict: Verdict,
    /// Whether it also writes its reports to a file.
    pub reports_to_file: bool,
    /// Whether matchmaking put the players together, as opposed to a custom game.
    #[layout(builds = "1.0.0.140..")]
    pub matchmade: bool,
    /// Whether it uses `reporting` and `test_reporting`.
    #[layout(builds = "3.04..")]
    pub reports_to_hosts: bool,
    /// Whether it draws an optional effect.
    #[layout(builds = "3.8..3.10")]
    pub cosmetic_effect: bool,
    /// The map's number.
    pub map: i32,
    /// The players and bots.
    #[layout(count = 12)]
    pub seats: Slots<Seat>,
    /// The server's build, which a client only shows.
    pub server_build: Text<512>,
    /// The game mode, such as `CLASSIC`.
    #[layout(builds = "1.0.0.104..")]
    pub mode: Text<128>,
    /// The platform of the server's region.
    #[layout(builds = "4.12..")]
    pub platform: Text<32>,
    /// The variants of the mode that are in force.
    #[layout(count = ["3.14" => 2, "4.2" => 8])]
    pub variants: Slots<Text<64>>,
    /// The ranked team on one side.
    pub team: RankedTeam,
    /// That on the other.
    pub other_team: RankedTeam,
    /// Where the client sends figures about itself.
    pub metrics: WebAddress,
    /// Where it sends reports on the match.
    #[layout(builds = "3.04..")]
    pub reporting: WebAddress,
    /// A second place for those, used in testing.
    #[layout(builds = "3.04..")]
    pub test_reporting: WebAddress,
    /// The tip to show.
    #[layout(builds = "1.0.0.145..")]
    pub tip: Tip,
    /// The parts of the client that are switched on.
    #[layout(builds = "3.6..")]
    pub features: MatchFeatures,
    /// The items that the shop does not sell.
    #[layout(builds = "3.13..", count = 64)]
    pub disabled_items: Slots<ItemId>,
    /// The reports that the client is to make.
    #[layout(builds = "4.3..")]
    pub reports: Reports,
}

/// What a server makes of a client's build.
#[layout]
pub enum Verdict {
    /// It will not do, and the client leaves.
    #[layout(value = 0)]
    Refused,
    /// It will do.
    #[layout(value = 1)]
    Accepted,
    /// Any other number: a refusal before 1.0.0.128, and acceptance from then until 1.0.0.147, where
    /// it becomes one bit.
    #[layout(other)]
    Other(u8),
}

/// A team that is ranked as one.
#[layout(builds = "1.0.0.129..3.6", fields(name: 25, tag: 7))]
#[layout(builds = "3.6..")]
pub struct RankedTeam {
    /// Its name.
    pub name: Text<97>,
    /// The name's short form.
    pub tag: Text<25>,
}

/// A place on the web.
#[layout(builds = "1.0.0.129..3.04")]
#[layout(builds = "3.04..", fields(host: 256, path: 256, port))]
pub struct WebAddress {
    /// The host's name.
    pub host: Text<1024>,
    /// The path on that host.
    pub path: Text<1024>,
    /// The port.
    pub port: u16,
}

/// A tip for the player, and when to show it.
#[layout(
    builds = "1.0.0.145..1.0.0.150",
    fields(number, colour, duration, while_loading, while_playing)
)]
#[layout(builds = "1.0.0.150..", fields(number, colour, duration,
    u8 { enabled, in_replay, while_loading: 1, while_playing: 1, cycles }))]
#[layout(as = Returned, builds = "1.0.0.145..1.0.0.150", fields(
    number as OtherSign: u8, colour as OtherSign: u8, duration as OtherSign: u8,
    while_loading, while_playing))]
#[layout(as = Returned, builds = "1.0.0.150..", fields(
    number as OtherSign: u8, colour as OtherSign: u8, duration as OtherSign: u8,
    u8 { enabled, in_replay, while_loading: 1, while_playing: 1, cycles }))]
pub struct Tip {
    /// Which tip it is.
    pub number: i8,
    /// Its colour, as an index.
    pub colour: i8,
    /// How long it stays, as an index. From 4.18, 1 is ten seconds and all else hides it.
    pub duration: i8,
    /// Whether `while_loading` and `while_playing` count.
    #[layout(default = true)]
    pub enabled: bool,
    /// A switch for replays, which does nothing.
    pub in_replay: bool,
    /// Whether it shows on the loading screen.
    pub while_loading: Showing,
    /// Whether it shows in the match.
    pub while_playing: Showing,
    /// Whether the other tips follow it in turn.
    pub cycles: bool,
}

/// Whether a tip shows.
#[layout]
pub enum Showing {
    /// It does not.
    #[layout(value = 0)]
    Off,
    /// It does.
    #[layout(value = 1)]
    On,
    /// Any other number, which acts as `On`. It fits only before 1.0.0.150.
    #[layout(other)]
    Other(u8),
}

/// The subjects that a client can report on. Their order is not recorded from 4.18, and is taken to
/// stay as it was.
#[layout(builds = "4.3..")]
pub struct Reports {
    /// The start of the match.
    #[layout(builds = "4.12..")]
    pub game_start: bool,
    /// Its end.
    #[layout(builds = "4.12..")]
    pub game_end: bool,
    /// Pings.
    pub pings: bool,
    /// The chat filter.
    pub chat_filter: bool,
    /// Damage.
    pub damage: bool,
    /// Items that can be activated.
    pub active_items: bool,
    /// The network.
    pub network: bool,
    /// The player's hardware.
    pub hardware: bool,
    /// Debugging the server.
    pub server_debug: bool,
    /// Debugging the client.
    pub client_debug: bool,
    /// The shop.
    #[layout(builds = "4.5..")]
    pub shop: bool,
    /// Code that was injected into the client.
    #[layout(builds = "4.5..")]
    pub injected_modules: bool,
    /// Play that looks suspicious.
    #[layout(builds = "4.6..")]
    pub suspicious_behaviour: bool,
    /// Skins that were swapped.
    #[layout(builds = "4.8..")]
    pub skin_swaps: bool,
    /// A connection that failed.
    #[layout(builds = "4.8..")]
    pub failed_connection: bool,
    /// The route to the server.
    #[layout(builds = "4.9..")]
    pub traceroute: bool,
    /// Measurements of the network.
    #[layout(builds = "4.12..")]
    pub network_instrumentation: bool,
    /// Measurements of the peer's network.
    #[layout(builds = "4.12..")]
    pub peer_network_instrumentation: bool,
    /// The block builder's log.
    #[layout(builds = "4.17..4.20")]
    pub block_builder_log: bool,
}
