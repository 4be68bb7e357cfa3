//! Minions, wards, monsters and pets.

use rift_wire::{LongText, NetId, Node, Packet, Vec2};

use super::{Bonuses, Client, Kind, Object, Rule};
use crate::{
    CreateNeutral, SpawnFromBarracks, SpawnPet, SpawnUnit,
    behaviour::{Copied, EffectFor, Outcome},
};

/// The highest kind of lane minion, and the highest that a resynchronising client lets by.
const LAST_KIND: u8 = 3;
const LAST_KIND_IN_RESYNC: u8 = 4;

/// The direction of `way`, or +z if it has none.
pub(super) fn direction(way: Vec2) -> Vec2 {
    way.direction().unwrap_or(Vec2::new(0.0, 1.0))
}

impl Client {
    /// Whether a resynchronising client passes over this message, which is then no mistake.
    fn resync_skips(
        &self,
        id: NetId,
        if_held: Option<bool>,
        is_odd: bool,
        if_odd: Option<bool>,
    ) -> bool {
        let is_held = self.world.get(id).is_some();
        self.stage.resyncing && (is_held && if_held == Some(true) || is_odd && if_odd == Some(true))
    }

    pub(super) fn spawn_minion(&mut self, message: &SpawnFromBarracks) {
        let SpawnFromBarracks { unit: id, barracks, kind, .. } = *message;
        let rules = &self.rules;
        if self.resync_skips(
            id,
            rules.joining.resync_skips_minion,
            kind > LAST_KIND_IN_RESYNC,
            rules.joining.resync_skips_odd_minion,
        ) {
            return;
        }
        let side = match self.world.find(barracks) {
            Some(point) if matches!(point.kind, Kind::SpawnPoint | Kind::MapObject) => point.side,
            other => {
                let what = other.map_or("not held".into(), |object| object.label());
                let in_header = message
                    .schema()
                    .and_then(|schema| schema.layout.variant(self.build))
                    .is_some_and(|variant| variant.header == Some("barracks"));
                let evicts = self.rules.minions.lost_evicts.and(self.rules.clashes.minion);
                let effect = Some(self.evict(id, evicts));
                let rule = if in_header { Rule::WrongHeader } else { Rule::WrongObject };
                return self.report(
                    rule,
                    id,
                    format!("it needs a spawn point, and {barracks} is {what}"),
                    effect,
                );
            }
        };
        if kind > LAST_KIND {
            let outcome = self.rules.minions.odd_kind;
            self.report(
                Rule::KindOutOfRange,
                id,
                format!("its kind, {kind}, is above {LAST_KIND}"),
                outcome.map(Outcome::effect),
            );
            if outcome == Some(Outcome::Ignored) {
                return;
            }
        }
        let minion = Object {
            side,
            bonuses: Bonuses::plain(message.damage_bonus, message.health_bonus),
            level: level(message.level.into()),
            // A real server restates a minion under a later wave.
            ..Object::new(id, Kind::Minion, message.node, (barracks, kind))
        };
        self.create(minion, self.rules.clashes.minion);
    }

    pub(super) fn spawn_unit(&mut self, message: &SpawnUnit) {
        let (id, rules) = (message.unit, &self.rules);
        if self.resync_skips(
            id,
            rules.joining.resync_skips_unit,
            message.asset.is_empty(),
            rules.joining.resync_skips_blank_unit,
        ) {
            return;
        }
        let asset = if message.name_is_asset { message.name } else { message.asset };
        let mut unit = Object {
            side: Some(message.side),
            at: Some(message.at.ground()),
            owner: Some(message.owner).filter(|owner| *owner != NetId::NONE),
            level: level(message.level.into()),
            targetable: rules.units.spawns_targetable.map(|_| message.targetable),
            bot: message.bot,
            ward: message.ward,
            ..Object::named(id, Kind::Unit, message.node, message.name, asset)
        };
        if self.load(id, &unit.asset, self.rules.units.unloadable) {
            self.link_clone(&mut unit, message.clone, self.rules.units.copies);
            self.create(unit, self.rules.clashes.unit);
        } else {
            self.evict(id, self.rules.clashes.unit);
        }
    }

    fn link_clone(&self, clone: &mut Object, original: NetId, copied: Option<Copied>) {
        let Some(original) = self.world.get(original) else { return };
        clone.clone_of = Some(original.id);
        if let Some(Copied::Stats | Copied::StatsAndItems) = copied {
            clone.vitals.clone_from(&original.vitals);
        }
        if copied == Some(Copied::StatsAndItems) {
            clone.items.clone_from(&original.items);
        }
    }

    pub(super) fn create_monster(&mut self, message: &CreateNeutral) {
        let (id, at, rules) = (message.unit, message.at.ground(), self.rules);
        let is_skipped = self.resync_skips(
            id,
            rules.joining.resync_skips_monster,
            message.asset.is_empty(),
            rules.joining.resync_skips_blank_monster,
        );
        if is_skipped || !self.can_navigate(id) {
            return;
        }
        if rules.monsters.founds_camp == Some(true) {
            self.camps.entry(message.camp).or_insert(at);
        }
        let (damage, health) = (i64::from(message.damage_bonus), i64::from(message.health_bonus));
        let bonuses = Bonuses {
            damage: rules.monsters.damage.map(|times| times * damage),
            max_health: rules.monsters.health.map(|(times, _)| times * health),
            // Health never starts above its maximum.
            health: rules
                .monsters
                .health
                .map(|(to_max, times)| (times * health).min(to_max * health)),
        };
        let facing = direction(message.facing.ground() - at);
        let monster = Object {
            side: Some(message.side),
            at: Some(at),
            facing: (rules.monsters.turns == Some(true)).then_some(facing),
            camp: self.camps.contains_key(&message.camp).then_some(message.camp),
            bonuses,
            level: level(message.level),
            ..Object::named(id, Kind::Monster, message.node, message.name, message.asset)
        };
        self.create(monster, rules.clashes.monster);
    }

    pub(super) fn spawn_pet(&mut self, message: &SpawnPet) {
        let (id, rules) = (message.pet, self.rules);
        let Some(owner) = self.world.get(message.owner) else {
            let effect = Some(self.evict(id, rules.clashes.pet));
            return self.report(
                Rule::NotHeld,
                message.owner,
                format!("it is to own the pet {id}, and is not held"),
                effect,
            );
        };
        let is_own = |node: Node| self.id.0.checked_add(1) == Some(node.0.into());
        let has_effect = match rules.pets.effect {
            Some(EffectFor::OwnersNode) => is_own(owner.node),
            Some(EffectFor::PetsNode) => is_own(message.node),
            Some(EffectFor::OwnersSide) => self.side().is_some() && owner.side == self.side(),
            Some(EffectFor::Nobody) | None => false,
        };
        let mut pet = Object {
            side: if rules.pets.takes_side == Some(true) { owner.side } else { Some(message.side) },
            at: Some(message.at.ground()),
            owner: Some(owner.id),
            bonuses: Bonuses::plain(message.damage_bonus, message.health_bonus),
            effect: has_effect
                .then(|| LongText::from(message.effect))
                .filter(|effect| !effect.is_empty()),
            ..Object::named(id, Kind::Pet, message.node, message.name, message.asset)
        };
        if rules.pets.takes_sight == Some(true) {
            pet.sight = owner.sight;
        }
        self.link_clone(&mut pet, message.clone, rules.pets.copies);
        if message.copy_inventory {
            pet.items.clone_from(&owner.items);
        }
        match owner.pet {
            Some(earlier) if earlier != id && rules.pets.removes_earlier == Some(true) => {
                self.remove(earlier);
            }
            Some(earlier) => self.kill(earlier),
            None => {}
        }
        self.world.update(message.owner, |owner| owner.pet = Some(id));
        self.create(pet, rules.clashes.pet);
    }
}

/// Builds without the field leave it at zero.
fn level(level: i32) -> Option<i32> {
    (level != 0).then_some(level)
}
