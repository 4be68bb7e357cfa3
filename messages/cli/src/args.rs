//! The command line.

use std::{
    net::{SocketAddr, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use clap::{Args, Parser, value_parser};
use rift_messages::{Build, ClientId, LongText, NetId, Origin, Vec2, live::Key, map};
use rift_wire::BuildError;

use crate::{
    names::{self, suggestion},
    route::{HexRoute, RouteFilter},
    source::{GivenBuild, KeyframeChoice, Source},
};

/// Reads and writes the game traffic of old League of Legends clients, from 0.8.13.26 to 4.20.
#[derive(Parser)]
#[command(name = "riftwire", version)]
pub enum Command {
    Decode(Decode),
    Encode(Encode),
    Explain(Explain),
    Check(Check),
    Probe(Probe),
    Match(Follow),
    Detect(Detect),
    Convert(Convert),
    Stats(Stats),
    Describe(Describe),
    Diff(Diff),
}

/// Packets of one build.
#[derive(Args)]
pub struct Traffic {
    /// The client's build or patch, such as 1.0.0.126 or 4.20 [default: the file's own, or the one that its packets fit]
    #[arg(short, long, value_parser = given_build)]
    pub build: Option<GivenBuild>,
    #[command(flatten)]
    pub source: Source,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// Print each message, with batches unwrapped
#[derive(Args)]
#[command(
    after_help = "Examples:\n  riftwire decode --message CreateChampion match.rofl\n  riftwire decode --build 4.12 --system shop,votes --message 0x51 match.hex\n  riftwire decode --build 4.12 --sender client --channel 1 orders.hex"
)]
pub struct Decode {
    #[command(flatten)]
    pub traffic: Traffic,
    #[command(flatten)]
    pub keyframes: KeyframeChoice,
    /// Print only these messages, and those that carry them: a name, or a command as 81 or 0x51
    #[arg(short, long, value_name = "NAME|COMMAND", value_delimiter = ',')]
    pub message: Vec<String>,
    /// The same for all the messages of these systems; it adds to --message
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub system: Vec<String>,
    /// Print only messages that name one of these ids, in decimal or as 0x40000019
    #[arg(long, visible_alias = "id", value_name = "ID", value_delimiter = ',', value_parser = net_id)]
    pub net_id: Vec<NetId>,
    /// Print every field in full, as --json always does
    #[arg(long)]
    pub full: bool,
}

/// Turn the JSON lines of `decode --json` into hex lines
#[derive(Args)]
#[command(
    after_help = "Example:\n  echo '{\"message\": \"LeaveSight\", \"unit\": 7}' | riftwire encode --build 4.20"
)]
pub struct Encode {
    /// The build or patch to write for
    #[arg(short, long, value_parser = build)]
    pub build: Build,
    /// A file of JSON objects, one a line or in an array [default: standard input]
    pub file: Option<PathBuf>,
    /// Write only the objects of this connection; those that name none are of the first
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub connection: Option<u32>,
    #[command(flatten)]
    pub hex: HexRoute,
}

/// Print the bytes annotated field by field
#[derive(Args)]
#[command(after_help = "Example:\n  echo 'e0 19000040 01' | riftwire explain --build 4.20")]
pub struct Explain {
    #[command(flatten)]
    pub traffic: Traffic,
    #[command(flatten)]
    pub keyframes: KeyframeChoice,
}

/// Play the packets into a model of the client, and report what the server got wrong
#[derive(Args)]
#[command(after_help = "Example:\n  riftwire check --build 1.0.0.126 --client 0 match.hex")]
pub struct Check {
    #[command(flatten)]
    pub traffic: Traffic,
    /// The client that got these packets [default: the one that registers, else that of the first player's champion, or for a .rofl a spectator]
    #[arg(long, value_name = "ID", value_parser = client_id)]
    pub client: Option<ClientId>,
    /// They went to a spectator, who may be told everything
    #[arg(long, conflicts_with = "client")]
    pub spectator: bool,
    /// The map's number, to place the units that come into sight on a path
    #[arg(long, value_name = "N", value_parser = origin)]
    pub map: Option<Origin>,
}

/// Join a server as a client without a screen, and report what the server got wrong
#[derive(Args)]
#[command(
    after_help = "Example:\n  riftwire probe 127.0.0.1:5119 --build 4.20 --key AAECAwQFBgcICQoLDA0ODw== --player 1 --walk 7000,7200 --say hello"
)]
pub struct Probe {
    /// The server's address and port. Nothing is sent anywhere else
    #[arg(value_name = "ADDR", value_parser = server)]
    pub server: SocketAddr,
    /// The build or patch to join as, such as 1.0.0.126 or 4.20
    #[arg(short, long, value_parser = build)]
    pub build: Build,
    /// The match's key, in base64
    #[arg(long)]
    pub key: Key,
    /// The id of the player to join as
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(0..))]
    pub player: i64,
    /// How long to stay, once in play
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub play: Duration,
    /// How long to wait for each answer, and for the other players to load
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = seconds)]
    pub wait: Duration,
    /// Walk to this point, in world units; several are spread evenly over the time in play
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = point)]
    pub walk: Vec<Vec2>,
    /// Say this to everyone; several lines are spread likewise
    #[arg(long, value_name = "LINE")]
    pub say: Vec<LongText>,
    /// Write the packets of both ends to a file that the other commands read
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print only what is wrong, as one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// Follow a match from its packets, and print its scoreboard and timeline
#[derive(Args)]
#[command(
    after_help = "Examples:\n  riftwire match game.rofl\n  riftwire match --json game.rofl\n  riftwire match --csv game.rofl > champions.csv\n  riftwire match game.rofl --html game.html"
)]
pub struct Follow {
    /// The client's build or patch, such as 1.0.0.126 or 4.20 [default: the file's own, or the one that its packets fit]
    #[arg(short, long, value_parser = given_build)]
    pub build: Option<GivenBuild>,
    #[command(flatten)]
    pub source: Source,
    /// Print one JSON object, whose timeline has purchases, sales and casts too
    #[arg(long)]
    pub json: bool,
    /// Print a row for each champion and second: its place, who sees it, and its values
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Also write a page with the scoreboard, the gold lead, the timeline and a map to play back
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// The map's number, which positions need [default: the one that the packets name]
    #[arg(long, value_name = "N", value_parser = map_number)]
    pub map: Option<u32>,
    /// The packets went to a spectator, though they do not show it
    #[arg(long)]
    pub spectator: bool,
}

/// Find the builds that the packets fit
#[derive(Args)]
#[command(after_help = "Example:\n  riftwire detect match.rlp.json")]
pub struct Detect {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub keyframes: KeyframeChoice,
    /// Print a JSON object, whose "builds" are those that fit best
    #[arg(long)]
    pub json: bool,
}

/// Rewrite packets for another build, as hex lines
#[derive(Args)]
#[command(
    after_help = "Example:\n  riftwire convert --from 4.12 --to 1.0.0.70 --lossy --map 1 match.hex"
)]
pub struct Convert {
    /// The build that the packets are from [default: the file's own, or the one that its packets fit]
    #[arg(long, value_parser = given_build)]
    pub from: Option<GivenBuild>,
    /// The build to write them for
    #[arg(long, value_parser = build)]
    pub to: Build,
    /// Drop the fields and messages that the other build lacks, and list them
    #[arg(long)]
    pub lossy: bool,
    /// The map's number, to turn paths between world and grid points
    #[arg(long, value_name = "N", value_parser = origin)]
    pub map: Option<Origin>,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub keyframes: KeyframeChoice,
}

/// Count packets and bytes by message, unknown commands included
#[derive(Args)]
#[command(
    after_help = "Examples:\n  riftwire stats match.rofl\n  riftwire stats --key AAECAwQFBgcICQoLDA0ODw== session.pcap"
)]
pub struct Stats {
    #[command(flatten)]
    pub traffic: Traffic,
    #[command(flatten)]
    pub keyframes: KeyframeChoice,
}

/// Show a message's commands and layouts, or list the messages by system
#[derive(Args)]
#[command(
    after_help = "Examples:\n  riftwire describe SpawnUnit --build 1.0.0.126\n  riftwire describe combat\n  riftwire describe --build 4.20"
)]
pub struct Describe {
    /// The message to show, or the system to list [default: list them all]
    #[arg(value_name = "MESSAGE|SYSTEM")]
    pub topic: Option<String>,
    /// List only the messages of these systems
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with = "topic")]
    pub system: Vec<String>,
    /// Show only this build
    #[arg(short, long, value_parser = build)]
    pub build: Option<Build>,
    #[command(flatten)]
    pub filter: RouteFilter,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

/// Show what changed between two builds
#[derive(Args)]
#[command(
    after_help = "Examples:\n  riftwire diff 4.17 4.18\n  riftwire diff 3.10 4.20 --system spells"
)]
pub struct Diff {
    /// The first build
    #[arg(value_parser = build)]
    pub from: Build,
    /// The second build
    #[arg(value_parser = build)]
    pub to: Build,
    /// List only the messages of these systems
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub system: Vec<String>,
    #[command(flatten)]
    pub filter: RouteFilter,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

fn given_build(text: &str) -> Result<GivenBuild, String> {
    Ok(GivenBuild { build: build(text)?, is_patch: text.split('.').count() < 4 })
}

fn build(text: &str) -> Result<Build, String> {
    text.parse().map_err(|error: BuildError| {
        let builds = Build::all().map(|build| build.to_string());
        let patches =
            builds.clone().filter_map(|build| Some(build.rsplitn(3, '.').last()?.to_owned()));
        let names = builds.chain(patches.filter(|patch| patch.parse::<Build>().is_ok()));
        // The letter O is the likeliest slip for a zero.
        format!("{error}{}", suggestion(&text.replace(['o', 'O'], "0"), names))
    })
}

/// Of a name's addresses it prefers IPv4, which is all that game clients speak.
fn server(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().map_err(|error| {
        format!("expected an address and a port, such as 127.0.0.1:5119 ({error})")
    })?;
    let address = found.min_by_key(SocketAddr::is_ipv6).ok_or("that name has no address")?;
    if address.port() == 0 || address.ip().is_unspecified() || address.ip().is_multicast() {
        return Err("that is not one server's address; on this machine, try 127.0.0.1:PORT".into());
    }
    Ok(address)
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("expected a number of seconds, such as 5 or 0.5".into())
}

fn point(text: &str) -> Result<Vec2, String> {
    let axis = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.is_finite());
    let point = text.split_once(',').and_then(|(x, z)| Some(Vec2::new(axis(x)?, axis(z)?)));
    point.ok_or("expected two numbers, such as 7000,7200".into())
}

fn number(text: &str) -> Result<u32, String> {
    names::number(text).ok_or("expected a 32-bit number, in decimal or as 0x40000019".into())
}

fn net_id(text: &str) -> Result<NetId, String> {
    number(text).map(NetId)
}

fn client_id(text: &str) -> Result<ClientId, String> {
    number(text).map(ClientId)
}

fn map_number(text: &str) -> Result<u32, String> {
    origin(text)?;
    text.parse().map_err(|_| "it is not a map's number".into())
}

fn origin(text: &str) -> Result<Origin, String> {
    text.parse().ok().and_then(map::origin).ok_or_else(|| {
        let known: Vec<_> = map::numbers().map(|map| map.to_string()).collect();
        format!("no origin is on record for that map; there are {}", known.join(", "))
    })
}
