//! What the names of a map's structures and monsters give away.

use std::fmt;

use crate::Side;

/// The maps that have three lanes: Summoner's Rift, in each of its forms.
const THREE_LANES: [u32; 4] = [1, 2, 6, 11];

/// A lane of Summoner's Rift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    /// Along the left and upper edges.
    Top,
    /// Along the diagonal.
    Middle,
    /// Along the lower and right edges.
    Bottom,
}

impl Lane {
    /// The lane of the turret or inhibitor that `map` calls `name`.
    pub(super) fn of(name: &str, map: u32) -> Option<Self> {
        if !THREE_LANES.contains(&map) {
            return None;
        }
        let place = name.strip_prefix("Turret_T").or(name.strip_prefix("Barracks_T"))?;
        match place.strip_suffix("_A").unwrap_or(place).split_once('_')? {
            // These four are named for the middle lane, and stand elsewhere.
            (_, "C_01" | "C_02") => None,
            ("1", "C_06") => Some(Self::Top),
            ("1", "C_07") => Some(Self::Bottom),
            (_, place) if place.starts_with('L') => Some(Self::Top),
            (_, place) if place.starts_with('C') => Some(Self::Middle),
            (_, place) if place.starts_with('R') => Some(Self::Bottom),
            _ => None,
        }
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Top => "top",
            Self::Middle => "middle",
            Self::Bottom => "bottom",
        })
    }
}

/// The side of the turret that a map calls `name`. No message gives it.
pub(super) fn turret_side(name: &str) -> Option<Side> {
    let marks = [
        ("_T1_", Side::Order),
        ("_T2_", Side::Chaos),
        ("Order", Side::Order),
        ("Chaos", Side::Chaos),
    ];
    marks.into_iter().find(|(mark, _)| name.contains(mark)).map(|(_, side)| side)
}

/// A monster whose death gives more than gold and experience to its killer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Monster {
    /// The dragon.
    Dragon,
    /// Baron Nashor.
    Baron,
    /// The spider of the Twisted Treeline.
    Vilemaw,
    /// The golem or sentinel that carries the blue buff.
    BlueBuff,
    /// The lizard or brambleback that carries the red buff.
    RedBuff,
}

impl Monster {
    /// The one that is drawn as `character`.
    #[must_use]
    pub fn of(character: &str) -> Option<Self> {
        const CHARACTERS: [(&str, Monster); 10] = [
            ("Dragon", Monster::Dragon),
            ("SRU_Dragon", Monster::Dragon),
            ("blueDragon", Monster::Dragon),
            ("Worm", Monster::Baron),
            ("SRU_Baron", Monster::Baron),
            ("TT_Spiderboss", Monster::Vilemaw),
            ("AncientGolem", Monster::BlueBuff),
            ("SRU_Blue", Monster::BlueBuff),
            ("LizardElder", Monster::RedBuff),
            ("SRU_Red", Monster::RedBuff),
        ];
        CHARACTERS.into_iter().find(|row| row.0.eq_ignore_ascii_case(character)).map(|row| row.1)
    }

    /// Whether a map has only one of it, whose death is announced.
    #[must_use]
    pub fn is_epic(self) -> bool {
        matches!(self, Self::Dragon | Self::Baron | Self::Vilemaw)
    }
}

impl fmt::Display for Monster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dragon => "dragon",
            Self::Baron => "baron",
            Self::Vilemaw => "vilemaw",
            Self::BlueBuff => "blue buff",
            Self::RedBuff => "red buff",
        })
    }
}
