//! The payloads of events about kills.

use rift_wire::{NetId, Slots, layout};

use super::forms::{InHistory, InWorld};
use crate::{NameHash, Side};

/// The reward for a kill, and who helped. It says nothing before 1.0.0.124.
#[layout(builds = "..0.9.22.14", fields())]
#[layout(builds = "0.9.22.14..1.0.0.96", fields(_: 4))]
// A client takes the last twelve of these for pointers of its own, so they must stay zero.
#[layout(builds = "1.0.0.96..1.0.0.124", fields(_: 8, _: 12))]
#[layout(builds = "1.0.0.124..", fields(gold, taken(helpers): u32, helpers))]
pub struct Bounty {
    /// The gold that the killer gets.
    pub gold: f32,
    /// The units that get an assist.
    #[layout(count = 12)]
    pub helpers: Slots<NetId>,
}

/// What follows [`Event::ChampionDied`](super::Event::ChampionDied).
#[layout]
#[layout(as = InWorld, fields(bounty))]
#[layout(as = InHistory, fields())]
pub struct ChampionDeath {
    /// Real servers send it, though not every client needs it.
    #[layout(builds = "1.0.0.124..", end)]
    pub bounty: Option<Bounty>,
}

/// What follows [`Event::InhibitorDied`](super::Event::InhibitorDied).
#[layout(fields(end, bounty))]
#[layout(as = InWorld, builds = "..4.20", fields(end, bounty))]
#[layout(as = InWorld, builds = "4.20", fields(bounty))]
#[layout(as = InHistory, fields())]
pub struct InhibitorDeath {
    /// Real servers send it, though not every client needs it.
    #[layout(builds = "3.6..")]
    pub bounty: Option<Bounty>,
}

/// What follows [`Event::TurretDied`](super::Event::TurretDied).
#[layout]
pub struct TurretDeath {
    /// The reward.
    #[layout(builds = "3.04..")]
    pub bounty: Bounty,
}

/// What follows [`Event::MinionKilled`](super::Event::MinionKilled).
#[layout]
pub struct MinionKill {
    /// The reward.
    #[layout(builds = "3.12..")]
    pub bounty: Bounty,
}

/// What follows [`Event::MonsterKilled`](super::Event::MonsterKilled).
#[layout]
pub struct MonsterKill {
    /// The reward.
    #[layout(builds = "3.6..")]
    pub bounty: Bounty,
    /// Who the notice shows.
    #[layout(builds = "3.6..")]
    pub slayer: Slayer,
}

/// The kill of a dragon, the baron or the spider.
#[layout(builds = "1.0.0.142..")]
pub struct EpicKill {
    /// The reward.
    #[layout(builds = "3.04..")]
    pub bounty: Bounty,
    /// Who the notice shows.
    pub slayer: Slayer,
}

/// The killer of a monster, as its notice shows it.
#[layout(builds = "1.0.0.142..")]
pub struct Slayer {
    /// Its model.
    pub model: NameHash,
    /// Its skin.
    pub skin: i32,
    /// Its side.
    #[layout(builds = "3.6..")]
    pub side: Side,
}

/// The first step of a champion's kill. A client shows nothing of it.
#[layout(builds = "1.0.0.130..1.0.0.134", fields(stage, extra, _: 3))]
#[layout(builds = "1.0.0.134..1.0.0.147", fields(stage))]
#[layout(builds = "1.0.0.147..", fields(stage: u8))]
pub struct KillPrelude {
    /// A server sends zero.
    #[layout(builds = "1.0.0.133..")]
    pub stage: u32,
    /// Likewise.
    pub extra: u8,
}

/// What follows [`Event::ChampionKill`](super::Event::ChampionKill).
#[layout]
#[layout(as = InWorld, fields(stage))]
#[layout(as = InHistory, fields())]
pub struct SingleKill {
    /// Real servers send it, though no client is known to need it.
    #[layout(builds = "1.0.0.134..", end)]
    pub stage: Option<KillStage>,
}

/// What follows a double or triple kill, or a kill during a spree.
#[layout]
#[layout(as = InWorld, fields(stage))]
#[layout(as = InHistory, fields())]
pub struct FurtherKill {
    /// Real servers send it, though no client is known to need it.
    #[layout(builds = "3.6..", end)]
    pub stage: Option<KillStage>,
}

/// A number that real servers add to the notice of a kill.
#[layout(builds = "1.0.0.134..")]
pub struct KillStage {
    /// Zero, except that 1 has been seen during a spree. Its meaning is not recorded.
    #[layout(width = ["1.0.0.134" => u32, "1.0.0.147" => u8])]
    pub number: u32,
}

/// What one unit did towards a death.
#[layout]
pub struct Assist {
    /// When it last did damage, in seconds on the server's clock.
    pub last_hit_at: f32,
    /// The physical damage that it did.
    pub physical: f32,
    /// The magic damage.
    pub magical: f32,
    /// The true damage.
    #[layout(builds = "1.0.0.61..")]
    pub true_damage: f32,
    /// One over the number of helpers.
    #[layout(builds = "0.9.22.14..")]
    pub share: f32,
    /// The gold for the whole kill.
    #[layout(builds = "0.9.22.14..")]
    pub gold: f32,
    /// The killer.
    #[layout(builds = "0.9.25.21..")]
    pub killer: NetId,
}
