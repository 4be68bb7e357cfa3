//! Regions of sight, and how long they last.

use rift_wire::{NetId, RegionId};

use super::{Client, Kind, Region, Rule};
use crate::{
    Audience, RegionAdded, RegionAttached, RegionMoved, RegionShape, Side, behaviour::Outcome,
};

impl Client {
    /// Its regions, oldest first.
    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.regions.iter()
    }

    pub(super) fn add_region(&mut self, message: &RegionAdded) {
        let (id, at) = (message.marker, Some(message.at.ground()));
        if self.rules.regions.audience_is_side.is_some() {
            let likeness = (
                message.audience,
                message.flag,
                message.second,
                message.extra,
                message.other_extra,
            );
            let region = Region { at, radius: message.sight_radius, likeness, ..Region::default() };
            return self.add_old_region(id, region, message.lifetime);
        }
        if let (RegionShape::Other(shape), Some(Outcome::Ignored)) =
            (message.shape, self.rules.regions.odd_shape)
        {
            return self.report(
                Rule::KindOutOfRange,
                NetId(id.0),
                format!("its shape, {shape}, is not a circle"),
                Some("makes nothing"),
            );
        }
        let unit = Some(message.unit).filter(|unit| *unit != NetId::NONE);
        if let Some(unit) = unit.filter(|unit| self.world.find(*unit).is_none()) {
            self.stranger(unit);
        }
        let region = Region {
            at,
            unit: unit.map(|unit| self.world.first_id(unit)),
            radius: message.base_radius * message.size_multiplier + message.size_additive,
            side: Some(message.side),
            grants_sight: Some(message.grant_sight),
            reveals_hidden: message.grant_sight && message.reveal_hidden,
            blocked_by_walls: message.line_of_sight,
            ..Region::default()
        };
        self.keep_region(id, region, message.lifetime);
    }

    pub(super) fn attach_region(&mut self, message: &RegionAttached) {
        let (unit, outcome) = (message.unit, self.rules.regions.loose);
        let holder = self
            .world
            .find(unit)
            .map(|object| object.kind == Kind::Champion && object.client.is_some());
        match (holder, outcome) {
            (None | Some(false), Some(Outcome::Fails)) => {
                return self.report(
                    Rule::FatalReference,
                    unit,
                    "a region can follow only a player's champion",
                    Some("fails"),
                );
            }
            (None, Some(Outcome::Ignored)) => return self.not_held(unit),
            (None, _) => self.stranger(unit),
            _ => {}
        }
        let (extra, other) =
            (message.extra.unwrap_or_default(), message.other_extra.unwrap_or_default());
        let region = Region {
            unit: Some(self.world.first_id(unit)),
            radius: message.sight_radius,
            grants_sight: (self.rules.regions.audience_is_side == Some(true))
                .then_some(message.flag),
            likeness: (message.audience, message.flag, message.second, extra, other),
            ..Region::default()
        };
        self.add_old_region(message.marker, region, message.lifetime);
    }

    /// For the builds whose regions have an audience.
    fn add_old_region(&mut self, id: RegionId, mut region: Region, lifetime: f32) {
        let (object, audience) = (NetId(id.0), region.likeness.0);
        if self.rules.regions.audience_is_side == Some(true) {
            let sides = [
                (Audience::ORDER, Side::Order),
                (Audience::CHAOS, Side::Chaos),
                (Audience::NEUTRAL, Side::Neutral),
            ];
            region.side = sides.into_iter().find(|row| row.0 == audience).map(|row| row.1);
            if audience > Audience::REST {
                let detail = format!("its audience, {}, is not an index from 0 to 4", audience.0);
                self.report(Rule::KindOutOfRange, object, detail, Some("shows it to nobody"));
            }
            if region.radius < 0.0 {
                self.report(Rule::BadValue, object, "its radius is negative", None);
            }
        }
        let repeated = if self.rules.regions.merges == Some(true) {
            self.regions.take_twin(&region)
        } else {
            self.regions.take_if(id, |old| {
                old.likeness.0 == audience && old.radius.to_bits() == region.radius.to_bits()
            })
        };
        if let Some(old) = repeated {
            if old.id != Some(id) && self.rules.regions.anonymous != Some(id.0) {
                let detail = format!(
                    "it repeats {}",
                    old.id.map_or("a region without an id".into(), |id| format!("region {id}"))
                );
                self.report(
                    Rule::RegionLost,
                    object,
                    detail,
                    Some("only renews that one, so this id names nothing"),
                );
            }
            return self.start_region(Region { id: old.id, ..region }, object, lifetime);
        }
        self.keep_region(id, region, lifetime);
    }

    fn keep_region(&mut self, id: RegionId, region: Region, lifetime: f32) {
        let (object, id) =
            (NetId(id.0), Some(id).filter(|id| self.rules.regions.anonymous != Some(id.0)));
        let strands = self.rules.regions.strands == Some(true);
        if id.is_some_and(|id| self.regions.free_id(id, strands)) {
            let effect = strands.then_some("can never remove the earlier one");
            self.report(Rule::Restated, object, "a live region has this id", effect);
        }
        self.start_region(Region { id, ..region }, object, lifetime);
    }

    fn start_region(&mut self, region: Region, object: NetId, lifetime: f32) {
        let ends_at = match self.rules.regions.zero_lifetime_lasts {
            Some(false) if lifetime <= 0.0 => {
                self.regions.note_ended(region.id);
                return self.report(
                    Rule::RegionLost,
                    object,
                    format!("its lifetime is {lifetime}"),
                    Some("ends it at once"),
                );
            }
            None if lifetime <= 0.0 => {
                self.report(Rule::RegionLost, object, format!("its lifetime is {lifetime}"), None);
                None
            }
            _ => (lifetime != 0.0).then(|| self.deadline(lifetime)),
        };
        self.regions.add(Region { ends_at, ..region });
    }

    pub(super) fn move_region(&mut self, &RegionMoved { region: id, to, .. }: &RegionMoved) {
        if self.regions.move_to(id, to) {
            return;
        }
        let outcome = self.rules.regions.unknown_moved;
        let rule = if outcome == Some(Outcome::Fails) {
            Rule::MovedUnknownRegion
        } else {
            Rule::UnknownRegion
        };
        let detail = if self.regions.has_ended(id) {
            "the region has ended"
        } else {
            "no region was added with this id"
        };
        self.report(rule, NetId(id.0), detail, outcome.map(Outcome::effect));
    }

    pub(super) fn remove_region(&mut self, id: RegionId) {
        self.regions.end(id);
        if !self.regions.has_ended(id) {
            let attached = self.regions.first_on_unit(NetId(id.0)).and_then(|region| region.id);
            let hint = attached
                .map(|own| format!(" (this is the unit of region {own})"))
                .unwrap_or_default();
            let effect = self.rules.regions.unknown_removed.map(Outcome::effect);
            self.report(
                Rule::UnknownRegion,
                NetId(id.0),
                format!("no region was added with this id{hint}"),
                effect,
            );
        }
    }
}
