//! What a replay says of its match.

use std::time::Duration;

use rift_wire::{Build, BuildError};
use serde_json::Value;

use crate::{error::Flaw, format::Foreign};

/// What a `.rofl` says of its match. Whatever the file lacks, or has in another form, is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metadata {
    /// The client's build.
    pub build: Option<Build>,
    /// The match's number on its platform.
    pub game_id: Option<u64>,
    /// The map's number.
    pub map: Option<u32>,
    /// The mode, such as `CLASSIC`.
    pub mode: Option<String>,
    /// How long the match took.
    pub length: Option<Duration>,
    /// The players, in the file's order.
    pub participants: Vec<Participant>,
    /// All of the metadata, as the file has it. Its `statsJSON` holds the server's final figures.
    pub json: String,
}

/// A player, as a replay's [`Metadata`] lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Participant {
    /// The player's name.
    pub name: Option<String>,
    /// The side: 100 for blue, 200 for purple.
    pub team: Option<u32>,
    /// The champion's number.
    pub champion: Option<u32>,
    /// The skin's number.
    pub skin: Option<u32>,
    /// The numbers of the two summoner spells.
    pub spells: [Option<u32>; 2],
    /// Whether the server played it.
    pub is_bot: Option<bool>,
}

impl Metadata {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Flaw> {
        let text = String::from_utf8_lossy(bytes);
        let json = text.trim_matches(['\u{feff}', '\0']);
        if json.is_empty() {
            return Ok(Self::default());
        }
        let all: Value =
            serde_json::from_str(json).map_err(|error| Flaw::BadMetadata(error.to_string()))?;
        let participants = all["participants"].as_array().into_iter().flatten();
        Ok(Self {
            build: all["gameVersion"].as_str().map_or(Ok(None), build)?,
            game_id: None,
            map: number(&all["mapId"]),
            mode: all["gameMode"].as_str().map(String::from),
            length: all["gameLength"]
                .as_f64()
                .and_then(|it| Duration::try_from_secs_f64(it.round()).ok())
                .map(|it| it / 1000),
            participants: participants.map(Participant::new).collect(),
            json: json.into(),
        })
    }
}

impl Participant {
    fn new(object: &Value) -> Self {
        Self {
            name: object["summonerName"].as_str().map(String::from),
            team: number(&object["teamId"]),
            champion: number(&object["championId"]),
            skin: number(&object["skinIndex"]),
            spells: ["spell1Id", "spell2Id"].map(|key| number(&object[key])),
            is_bot: object["isBot"].as_bool(),
        }
    }
}

fn number(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

/// A version that is no build at all is left for the packets to tell.
fn build(version: &str) -> Result<Option<Build>, Flaw> {
    // Some versions have more than the four numbers, or words after them.
    let numbers = version.trim().split(|it: char| !it.is_ascii_digit() && it != '.').next();
    let numbers: Vec<_> = numbers.unwrap_or_default().split('.').take(4).collect();
    let patch = || numbers[..numbers.len().min(2)].join(".").parse::<Build>();
    match numbers.join(".").parse() {
        Ok(build) => Ok(Some(build)),
        Err(BuildError::OutOfSpan(version)) => Err(Flaw::Foreign(Foreign::UncoveredPatch(version))),
        Err(_) => match patch() {
            Err(BuildError::OutOfSpan(patch)) => Err(Flaw::Foreign(Foreign::UncoveredPatch(patch))),
            _ => Ok(None),
        },
    }
}

/// A patch stands for its first build, so any build of the replay's patch agrees with it.
pub(super) fn check_patch(given: Build, recorded: Build) -> Result<(), Flaw> {
    let ((major, minor, ..), (its_major, its_minor, ..)) = (given.parts(), recorded.parts());
    let is_its_patch = format!("{major}.{minor}").parse::<Build>().is_ok()
        && (major, minor) == (its_major, its_minor);
    if is_its_patch || given.known() == recorded.known() {
        Ok(())
    } else {
        Err(Flaw::OtherBuild { given, recorded })
    }
}
