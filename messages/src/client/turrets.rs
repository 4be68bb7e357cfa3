//! Turrets: those that the map has and a message names, and those that a message builds.

use rift_wire::{LongText, NetId};

use super::{Client, Kind, Object, Rule};
use crate::{
    CreateTurret, PlaceTurret, Side, SpawnTurret, TurretSide,
    behaviour::{Clash, Outcome, UnknownTurret},
};

impl Client {
    pub(super) fn name_turret(&mut self, message: &CreateTurret) {
        let (id, rules) = (message.turret, self.rules);
        if rules.turrets.builds == Some(true) {
            let turret = Object::named(id, Kind::Turret, message.node, message.name, message.asset);
            return self.create(
                Object { side: Some(Side::Chaos), at: Some(message.at.ground()), ..turret },
                None,
            );
        }
        let Some(name) = self.match_turret(message) else { return };
        let key = self.turret_key(name.as_bytes());
        let earlier = self.turrets.get(&key).and_then(|first| self.world.get(*first));
        let earlier = earlier.filter(|turret| {
            turret.kind == Kind::Turret && self.turret_key(turret.name.as_bytes()) == key
        });
        let stays_dead =
            rules.turrets.rebuilds == Some(false) && earlier.is_some_and(|turret| turret.dead);

        match earlier.filter(|turret| !turret.marked).map(|turret| turret.id) {
            Some(first) if self.world.first_id(id) == first => {
                self.report(
                    Rule::Restated,
                    id,
                    format!("the turret {name:?} already has this id"),
                    Some("names it again"),
                );
                self.world.update(first, |turret| turret.dead = stays_dead);
            }
            Some(first) if self.world.get(id).is_none() && !self.world.gone.contains(id) => {
                let effect = match rules.turrets.second_id_works {
                    Some(true) => Some("answers to both"),
                    Some(false) => Some("answers to both, except in LevelUp, paths and team sight"),
                    None => None,
                };
                self.report(
                    Rule::Restated,
                    id,
                    format!("the turret {name:?} already has the id {first}"),
                    effect,
                );
                self.world.add_alias(id, first);
                self.world.update(first, |turret| turret.dead = stays_dead);
            }
            Some(first) if rules.clashes.turret == Some(Clash::Replaces) => {
                let detail = format!("the turret {name:?} takes the id of another object");
                self.report(Rule::IdReused, id, detail, Some("removes that one first"));
                self.remove(id);
                self.world.add_alias(id, first);
            }
            _ => {
                let turret = Object { name, ..Object::new(id, Kind::Turret, message.node, &key) };
                self.create(turret, rules.clashes.turret);
                self.turrets.insert(key, id);
            }
        }
    }

    /// A turret's name in the form that this build compares.
    pub(super) fn turret_key(&self, name: &[u8]) -> Vec<u8> {
        if self.rules.turrets.case_counts == Some(false) {
            name.to_ascii_lowercase()
        } else {
            name.to_vec()
        }
    }

    /// The name of the map's turret that takes the id, if any does.
    fn match_turret(&mut self, message: &CreateTurret) -> Option<LongText> {
        let (id, name) = (message.turret, message.name.as_bytes());
        let is_listed = |names: &Vec<String>| {
            names.iter().any(|own| self.turret_key(own.as_bytes()) == self.turret_key(name))
        };
        let has_suffix =
            self.rules.turrets.suffix.is_none_or(|suffix| name.ends_with(suffix.as_bytes()));
        if self.files.turrets.as_ref().map_or(has_suffix, is_listed) {
            return Some(message.name.into());
        }
        let last = self
            .files
            .turrets
            .as_ref()
            .map(|names| names.last().and_then(|name| name.parse().ok()));
        let (rule, effect, taker) = match (self.rules.turrets.unknown, last) {
            (Some(UnknownTurret::TakesLast), Some(None)) => {
                (Rule::FatalReference, Some("fails, since the map has no turret"), None)
            }
            (Some(UnknownTurret::TakesLast), last) => (
                Rule::NotOnMap,
                Some("gives the id to the map's last turret"),
                Some(last.flatten().unwrap_or_default()),
            ),
            (Some(UnknownTurret::RemovesHolder), _) => {
                (Rule::NotOnMap, Some(self.evict(id, Some(Clash::Replaces))), None)
            }
            (Some(UnknownTurret::Nothing), _) => (Rule::NotOnMap, Some("makes nothing"), None),
            (None, _) => (Rule::NotOnMap, None, None),
        };
        let hint = self
            .rules
            .turrets
            .suffix
            .filter(|_| !has_suffix)
            .map(|suffix| format!(" (names end in {suffix})"));
        self.report(
            rule,
            id,
            format!("the map has no turret {:?}{}", message.name, hint.unwrap_or_default()),
            effect,
        );
        taker
    }

    pub(super) fn place_turret(&mut self, message: &PlaceTurret) {
        let side = match message.side {
            TurretSide::Order => Some(Side::Order),
            TurretSide::Chaos => Some(Side::Chaos),
            TurretSide::Other(_) => None,
        };
        let turret =
            Object::named(message.turret, Kind::Turret, message.node, message.name, message.asset);
        self.create(Object { side, ..turret }, None);
    }

    pub(super) fn spawn_turret(&mut self, message: &SpawnTurret) {
        let id = message.unit;
        self.check_closed(id, &message.name);
        let turret = Object {
            side: Some(message.side),
            at: Some(message.at.ground()),
            owner: Some(message.owner).filter(|owner| *owner != NetId::NONE),
            death_delay: Some(message.death_delay),
            ..Object::named(id, Kind::Turret, message.node, message.name, message.character)
        };
        if self.load(id, &turret.asset, Some(Outcome::Ignored)) {
            self.create(turret, Some(Clash::Replaces));
        } else {
            self.evict(id, Some(Clash::Replaces));
        }
    }

    /// Reports a turret's later id in a message that needs its first. Says whether to go on.
    pub(super) fn takes_this_id(&mut self, id: NetId) -> bool {
        let fails =
            self.rules.turrets.second_id_works == Some(false) && self.world.first_id(id) != id;
        if fails {
            self.report_once(Rule::WrongObject, id, "this is a turret's second id", super::DROPS);
        }
        !fails
    }
}
