//! Basic attacks, damage, deaths and the return from them.
//!
//! An attack starts with [`Attack`] or [`AttackFrom`], and [`StopAttack`] interrupts it. [`Damage`]
//! only draws the number: a unit's health is one of its [replicated values](crate::replication).
//!
//! A death is [`ChampionDied`], [`BuildingDied`] or [`UnitDied`], depending on what died. A
//! champion returns with [`Revived`] or [`Respawned`], and an inhibitor with [`InhibitorState`].

mod attack;
mod attack_aids;
mod buildings;
mod champion_died;
mod damage;
mod death_history;
mod respawn;
mod targets;
mod unit_died;

pub use self::{
    attack::*, attack_aids::*, buildings::*, champion_died::*, damage::*, death_history::*,
    respawn::*, targets::*, unit_died::*,
};
