//! What clients do, build by build. [`Behaviour::of`] looks up every rule for one build.
//!
//! ```
//! use rift_messages::behaviour::{Behaviour, Clash};
//! use rift_messages::build;
//!
//! let rules = Behaviour::of(build!("4.20"));
//! assert_eq!(rules.clashes.champion, Some(Clash::Replaces));
//! assert_eq!(rules.items.bought_slots, Some(7));
//! assert_eq!(rules.life.zombie_lives, None); // Nobody has recorded it for this build.
//! ```
//!
//! The rules come from the specification: its Units and Vision chapters, its notes on objects and
//! on framing, and the note on each layout. Where those disagree, a comment beside the rule says
//! which one it follows. Without one, it follows the chapters.

mod champions;
mod clashes;
mod items;
mod joining;
mod life;
mod minions;
mod monsters;
mod movement;
mod outcome;
mod pets;
mod props;
mod regions;
mod sight;
mod table;
mod turrets;
mod units;

use std::sync::OnceLock;

use rift_wire::Build;

pub use self::{
    champions::ChampionRules,
    clashes::{Clash, ClashRules},
    items::ItemRules,
    joining::JoiningRules,
    life::LifeRules,
    minions::MinionRules,
    monsters::MonsterRules,
    movement::MovementRules,
    outcome::Outcome,
    pets::{EffectFor, PetRules},
    props::PropRules,
    regions::RegionRules,
    sight::SightRules,
    turrets::{TurretRules, UnknownTurret},
    units::{Copied, UnitRules},
};

/// The rules of one build, by subject. A rule is `None` where it is not recorded for the build.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Behaviour {
    /// Loading, and coming back after a lost connection.
    pub joining: JoiningRules,
    /// Creating an object under an id that is taken.
    pub clashes: ClashRules,
    /// Champions.
    pub champions: ChampionRules,
    /// Lane minions.
    pub minions: MinionRules,
    /// Neutral monsters.
    pub monsters: MonsterRules,
    /// Pets.
    pub pets: PetRules,
    /// What `SpawnUnit` creates, and what holds for a unit of any kind.
    pub units: UnitRules,
    /// Turrets.
    pub turrets: TurretRules,
    /// Props and scenery.
    pub props: PropRules,
    /// Entering and leaving sight.
    pub sight: SightRules,
    /// Regions that give sight.
    pub regions: RegionRules,
    /// Paths.
    pub movement: MovementRules,
    /// Dying, and returning to life.
    pub life: LifeRules,
    /// A unit's inventory.
    pub items: ItemRules,
}

impl Behaviour {
    /// Looks up every rule for `build`.
    #[must_use]
    pub fn of(build: Build) -> Self {
        // The server makes a model client for each call that it checks.
        static KNOWN: [OnceLock<Behaviour>; Build::COUNT] = [const { OnceLock::new() }; _];
        *KNOWN[build.index()].get_or_init(|| Self::look_up(build))
    }

    fn look_up(build: Build) -> Self {
        Self {
            joining: JoiningRules::of(build),
            clashes: ClashRules::of(build),
            champions: ChampionRules::of(build),
            minions: MinionRules::of(build),
            monsters: MonsterRules::of(build),
            pets: PetRules::of(build),
            units: UnitRules::of(build),
            turrets: TurretRules::of(build),
            props: PropRules::of(build),
            sight: SightRules::of(build),
            regions: RegionRules::of(build),
            movement: MovementRules::of(build),
            life: LifeRules::of(build),
            items: ItemRules::of(build),
        }
    }
}
