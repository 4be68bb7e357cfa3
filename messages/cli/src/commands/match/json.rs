//! The match as one JSON object.

use rift_messages::{
    Build, NetId, Side,
    history::{self, Happening, Match, Timing, Viewpoint},
};
use serde::Serialize;

use super::words;

/// Seconds between two entries of `gold`.
const GOLD_STEP: u32 = 10;

#[derive(Serialize)]
pub struct Report<'a> {
    build: Build,
    map: Option<u32>,
    viewpoint: &'static str,
    viewer: Option<usize>,
    timing: &'static str,
    start: Option<f64>,
    end: Option<f64>,
    whole: bool,
    lost: Vec<&'static str>,
    winner: Option<&'static str>,
    players: Vec<Player<'a>>,
    timeline: Vec<Entry<'a>>,
    gold: Vec<Gold>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    champion: &'a str,
    side: Option<&'static str>,
    won: Option<bool>,
    kills: Option<u32>,
    deaths: Option<u32>,
    assists: Option<u32>,
    level: Option<u32>,
    experience: Option<u32>,
    gold_earned: Option<u32>,
    minions: Option<u32>,
    monsters: Option<u32>,
    turrets: Option<u32>,
    inhibitors: Option<u32>,
    damage_to_champions: Option<u32>,
    items: Option<Vec<u32>>,
}

/// A unit that has a part in an entry.
#[derive(Serialize)]
struct Actor<'a> {
    id: u32,
    kind: Option<&'static str>,
    name: Option<&'a str>,
    side: Option<&'static str>,
    /// Its place in `players`.
    player: Option<usize>,
}

#[derive(Serialize)]
struct Entry<'a> {
    time: Option<f64>,
    #[serde(flatten)]
    what: What<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum What<'a> {
    Kill {
        victim: Actor<'a>,
        killer: Option<Actor<'a>>,
        assists: Vec<Actor<'a>>,
    },
    Structure {
        structure: Actor<'a>,
        lane: Option<String>,
        killer: Option<Actor<'a>>,
        assists: Vec<Actor<'a>>,
    },
    Monster {
        monster: String,
        killer: Option<Actor<'a>>,
    },
    Purchase {
        player: Option<usize>,
        item: u32,
    },
    Sale {
        player: Option<usize>,
        item: Option<u32>,
    },
    Cast {
        player: Option<usize>,
        spell: u32,
        slot: u8,
        summoner: bool,
        x: f32,
        z: f32,
    },
}

#[derive(Serialize)]
struct Gold {
    time: u32,
    order: Option<f32>,
    chaos: Option<f32>,
}

pub fn side(side: Side) -> Option<&'static str> {
    match side {
        Side::Order => Some("order"),
        Side::Chaos => Some("chaos"),
        Side::Neutral => Some("neutral"),
        Side::None | Side::Other(_) => None,
    }
}

/// No file is more exact than a millisecond.
fn rounded(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

impl<'a> Report<'a> {
    pub fn new(game: &'a Match) -> Self {
        let (viewpoint, viewer) = match game.viewpoint() {
            Viewpoint::Spectator => ("spectator", None),
            Viewpoint::Player { champion, .. } => ("player", champion.and_then(|id| game.seat(id))),
        };
        let entry = |entry: &history::Entry| {
            Some(Entry { time: entry.time.map(rounded), what: What::new(game, &entry.what)? })
        };
        let gold = |time: u32| {
            let [order, chaos] =
                [Side::Order, Side::Chaos].map(|side| game.at(time.into()).gold_earned(side));
            order.or(chaos).map(|_| Gold { time, order, chaos })
        };
        Self {
            build: game.build(),
            map: game.map(),
            viewpoint,
            viewer,
            timing: match game.timing() {
                Timing::Clock => "clock",
                Timing::Estimated => "estimated",
                Timing::Relative => "relative",
                Timing::Untimed => "untimed",
            },
            start: game.span().map(|span| rounded(*span.start())),
            end: game.span().map(|span| rounded(*span.end())),
            whole: game.is_whole(),
            lost: game.lost_messages().collect(),
            winner: game.winner().and_then(side),
            players: game.players().iter().map(Player::new).collect(),
            timeline: game.timeline().iter().filter_map(entry).collect(),
            gold: game.seconds().filter(|time| time % GOLD_STEP == 0).filter_map(gold).collect(),
        }
    }
}

impl<'a> Player<'a> {
    fn new(player: &'a history::Player) -> Self {
        Self {
            name: &player.name,
            champion: &player.champion,
            side: side(player.side),
            won: player.won,
            kills: player.kills,
            deaths: player.deaths,
            assists: player.assists,
            level: player.level,
            experience: player.experience,
            gold_earned: player.gold_earned,
            minions: player.minions,
            monsters: player.monsters,
            turrets: player.turrets,
            inhibitors: player.inhibitors,
            damage_to_champions: player.damage_to_champions,
            items: player.items.as_ref().map(|items| items.iter().map(|item| item.0).collect()),
        }
    }
}

impl<'a> Actor<'a> {
    fn new(game: &'a Match, id: NetId) -> Self {
        let unit = game.unit(id);
        Self {
            id: id.0,
            kind: unit.map(words::kind),
            name: unit.map(|unit| unit.name.as_str()).filter(|name| !name.is_empty()),
            side: unit.and_then(|unit| side(unit.side?)),
            player: game.seat(id),
        }
    }
}

impl<'a> What<'a> {
    fn new(game: &'a Match, what: &Happening) -> Option<Self> {
        let actor = |id| Actor::new(game, id);
        let actors = |ids: &[NetId]| ids.iter().copied().map(actor).collect();
        Some(match *what {
            Happening::Kill { victim, killer, ref assists } => Self::Kill {
                victim: actor(victim),
                killer: killer.map(actor),
                assists: actors(assists),
            },
            Happening::Structure { structure, killer, ref assists } => Self::Structure {
                structure: actor(structure),
                lane: game.unit(structure).and_then(|unit| unit.lane).map(|lane| lane.to_string()),
                killer: killer.map(actor),
                assists: actors(assists),
            },
            Happening::Monster { monster, killer } => Self::Monster {
                monster: monster.to_string().replace(' ', "_"),
                killer: killer.map(actor),
            },
            Happening::Purchase { champion, item } => {
                Self::Purchase { player: game.seat(champion), item: item.0 }
            }
            Happening::Sale { champion, item } => {
                Self::Sale { player: game.seat(champion), item: item.map(|item| item.0) }
            }
            Happening::Cast { champion, spell, slot, summoner, target } => {
                let (player, spell) = (game.seat(champion), spell.0);
                Self::Cast { player, spell, slot, summoner, x: target.x, z: target.z }
            }
            _ => return None,
        })
    }
}
