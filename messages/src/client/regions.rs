//! Regions of sight, and how long they last.

use rift_wire::{NetId, RegionId, Vec2};
use rustc_hash::FxHashSet;

use super::{Client, Kind, MAX_STRANGERS, Rule};
use crate::{
    Audience, RegionAdded, RegionAttached, RegionMoved, RegionShape, Side, behaviour::Outcome,
};

/// A region that a client has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The id by which a server can name it; `None` if the client made one up.
    pub id: Option<RegionId>,
    /// Its centre, unless only its unit gives that.
    pub at: Option<Vec2>,
    /// The unit that it moves with.
    pub unit: Option<NetId>,
    /// Its radius after scaling, in world units.
    pub radius: f32,
    /// The side that it belongs to, where the message gives one.
    pub side: Option<Side>,
    /// Whether it lifts the fog for its side; `None` if that is not recorded.
    pub grants_sight: Option<bool>,
    /// Whether it also exposes hidden units.
    pub reveals_hidden: bool,
    /// Whether walls block its sight.
    pub blocked_by_walls: bool,
    /// When it ends, in the seconds that [`Client::advance`] has counted; `None` for never.
    pub ends_at: Option<f64>,

    /// The rest of what an old client compares to see whether two regions are one.
    likeness: (Audience, bool, bool, u32, u32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    live: Vec<Region>,
    /// Ids that once named a region. Removing one again is harmless, and real servers do.
    ended: FxHashSet<RegionId>,
}

impl Regions {
    pub(super) fn end_where(&mut self, is_over: impl Fn(&Region) -> bool) {
        if self.ended.len() >= MAX_STRANGERS {
            self.ended.clear();
        }
        self.ended.extend(
            self.live.extract_if(.., |region| is_over(region)).filter_map(|region| region.id),
        );
    }

    fn find(&mut self, id: RegionId) -> Option<&mut Region> {
        self.live.iter_mut().find(|region| region.id == Some(id))
    }
}

impl Client {
    /// Its regions, oldest first.
    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.regions.live.iter()
    }

    pub(super) fn add_region(&mut self, message: &RegionAdded) {
        let (id, at) = (message.marker, Some(message.at.ground()));
        if self.rules.audience_is_side.is_some() {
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
            (message.shape, self.rules.odd_region_shape)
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
        let (unit, outcome) = (message.unit, self.rules.loose_region);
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
            grants_sight: (self.rules.audience_is_side == Some(true)).then_some(message.flag),
            likeness: (message.audience, message.flag, message.second, extra, other),
            ..Region::default()
        };
        self.add_old_region(message.marker, region, message.lifetime);
    }

    /// For the builds whose regions have an audience.
    fn add_old_region(&mut self, id: RegionId, mut region: Region, lifetime: f32) {
        let (object, audience) = (NetId(id.0), region.likeness.0);
        if self.rules.audience_is_side == Some(true) {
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
        let merges = self.rules.merges_regions == Some(true);
        let is_repeat = |old: &Region| {
            let is_alike =
                old.likeness.0 == audience && old.radius.to_bits() == region.radius.to_bits();
            is_alike
                && if merges {
                    (old.likeness, old.at, old.unit) == (region.likeness, region.at, region.unit)
                } else {
                    old.id == Some(id)
                }
        };
        if let Some(place) = self.regions.live.iter().position(is_repeat) {
            let old = self.regions.live.remove(place);
            if old.id != Some(id) && self.rules.anonymous_region != Some(id.0) {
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
            (NetId(id.0), Some(id).filter(|id| self.rules.anonymous_region != Some(id.0)));
        if id.is_some() && self.regions().any(|old| old.id == id) {
            let strands = self.rules.strands_regions == Some(true);
            self.regions
                .live
                .retain_mut(|old| old.id.take_if(|old| Some(*old) == id).is_none() || strands);
            let effect = strands.then_some("can never remove the earlier one");
            self.report(Rule::Restated, object, "a live region has this id", effect);
        }
        self.start_region(Region { id, ..region }, object, lifetime);
    }

    fn start_region(&mut self, region: Region, object: NetId, lifetime: f32) {
        let ends_at = match self.rules.zero_lifetime_lasts {
            Some(false) if lifetime <= 0.0 => {
                self.regions.ended.extend(region.id);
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
        self.regions.live.push(Region { ends_at, ..region });
    }

    pub(super) fn move_region(&mut self, &RegionMoved { region: id, to, .. }: &RegionMoved) {
        if let Some(region) = self.regions.find(id) {
            region.at = Some(to);
            return;
        }
        let outcome = self.rules.unknown_region_moved;
        let rule = if outcome == Some(Outcome::Fails) {
            Rule::MovedUnknownRegion
        } else {
            Rule::UnknownRegion
        };
        let detail = if self.regions.ended.contains(&id) {
            "the region has ended"
        } else {
            "no region was added with this id"
        };
        self.report(rule, NetId(id.0), detail, outcome.map(Outcome::effect));
    }

    pub(super) fn remove_region(&mut self, id: RegionId) {
        self.regions.end_where(|region| region.id == Some(id));
        if !self.regions.ended.contains(&id) {
            let attached = self
                .regions()
                .find(|region| region.unit == Some(NetId(id.0)))
                .and_then(|region| region.id);
            let hint = attached
                .map(|own| format!(" (this is the unit of region {own})"))
                .unwrap_or_default();
            let effect = self.rules.unknown_region_removed.map(Outcome::effect);
            self.report(
                Rule::UnknownRegion,
                NetId(id.0),
                format!("no region was added with this id{hint}"),
                effect,
            );
        }
    }
}
