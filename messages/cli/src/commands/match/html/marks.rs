//! What the page tells units apart by. The names are its classes, and its shapes' ids.

use rift_messages::{
    Side,
    client::Kind,
    history::{Monster, Unit},
};
use serde::{Serialize, Serializer};

/// A side, or the lack of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Team {
    Order,
    Chaos,
    Neutral,
}

impl Team {
    pub fn of(side: Option<Side>) -> Self {
        match side {
            Some(Side::Order) => Self::Order,
            Some(Side::Chaos) => Self::Chaos,
            _ => Self::Neutral,
        }
    }

    pub fn opponent(self) -> Self {
        match self {
            Self::Order => Self::Chaos,
            Self::Chaos => Self::Order,
            Self::Neutral => Self::Neutral,
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Order => "order",
            Self::Chaos => "chaos",
            Self::Neutral => "neutral",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Order => "Order",
            Self::Chaos => "Chaos",
            Self::Neutral => "Neither side",
        }
    }
}

impl Serialize for Team {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.class())
    }
}

/// What a unit is drawn as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Champion,
    Minion,
    /// A pet, or anything else that a spell leaves on the field.
    Summon,
    Ward,
    Monster,
    LargeMonster,
    Turret,
    Inhibitor,
    Nexus,
}

impl Mark {
    /// `None` for scenery, and for the invisible helpers of spells.
    pub fn of(unit: &Unit) -> Option<Self> {
        Some(match unit.kind {
            Kind::Champion => Self::Champion,
            Kind::Minion => Self::Minion,
            Kind::Unit if unit.character.starts_with("TestCube") => return None,
            Kind::Unit if unit.ward => Self::Ward,
            Kind::Unit | Kind::Pet => Self::Summon,
            Kind::Monster if Monster::of(&unit.character).is_some() => Self::LargeMonster,
            Kind::Monster => Self::Monster,
            Kind::Turret => Self::Turret,
            Kind::Inhibitor => Self::Inhibitor,
            Kind::Nexus => Self::Nexus,
            _ => return None,
        })
    }

    pub fn is_structure(self) -> bool {
        matches!(self, Self::Turret | Self::Inhibitor | Self::Nexus)
    }

    /// Whether it stays on the page after its death.
    pub fn lasts(self) -> bool {
        self == Self::Champion || self.is_structure()
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Champion => "champion",
            Self::Minion => "minion",
            Self::Summon => "summon",
            Self::Ward => "ward",
            Self::Monster => "monster",
            Self::LargeMonster => "large-monster",
            Self::Turret => "turret",
            Self::Inhibitor => "inhibitor",
            Self::Nexus => "nexus",
        }
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.class())
    }
}
