//! Coming into sight, and leaving it.

use rift_wire::{NetId, Path, Points, Vec2};

use super::{Client, Kind, Object, Rule, items::stock};
use crate::{
    EnterLocalSight, EnterSight, Message, Motion, MovementState, SideIndex, View, Vitals,
    behaviour::Outcome,
};

const READS_ON: Option<&str> = Some("reads on past the end of the message");
/// The highest index that belongs to a side.
const LAST_SIDE: SideIndex = SideIndex(3);

impl Client {
    /// Carried messages act as if they had come alone, whether or not their carrier's unit is held.
    fn act_on_carried(&mut self, messages: &[Message]) {
        // An onlooker is handed them one by one.
        if self.is_onlooker {
            return;
        }
        let carrier = self.current;
        messages.iter().for_each(|message| self.act(message));
        self.current = carrier;
    }

    /// For an id in a sight message, which may be a missile's if a message has come that the model
    /// does not follow.
    fn unseen_stranger(&mut self, id: NetId) {
        if self.may_hold_more || self.is_onlooker { self.stranger(id) } else { self.not_held(id) }
    }

    pub(super) fn enter_sight(&mut self, message: &EnterSight) {
        self.act_on_carried(&message.messages);
        let (id, view) = (message.unit, message.view.as_ref());
        let movement = view.and_then(|view| view.movement.as_ref());
        let Some(&mut Object { kind, sync_id, .. }) = self.world.find(id) else {
            // Only champions and minions are sent with a movement.
            let is_ours = movement.is_some()
                && message.messages.iter().all(|inner| !matches!(inner, Message::Unknown(_)));
            return if is_ours { self.not_held(id) } else { self.unseen_stranger(id) };
        };
        if self.rules.sight.reads_whole == Some(true) {
            if view.is_none() && kind.walks() {
                self.report(Rule::SightCutShort, id, format!("a {kind:?} needs a view"), READS_ON);
            } else if movement.is_none() && kind.walks() {
                self.report(
                    Rule::SightCutShort,
                    id,
                    format!("the view of a {kind:?} needs a movement"),
                    READS_ON,
                );
            }
        }
        let reads_body = self.rules.sight.reads_body == Some(true) && kind.walks();
        let states_items = reads_body && self.rules.sight.states_items == Some(true);
        let placed = movement.filter(|state| reads_body && self.is_fresh(id, sync_id, state));
        let path = placed.and_then(|state| match &state.motion {
            Motion::Moving(it) => Some(&it.path),
            Motion::MovingAtSpeed(it) => Some(&it.path),
            _ => None,
        });
        let (origin, states_layers) =
            (self.files.origin, self.rules.sight.states_layers == Some(true));
        let placed = placed.map(|state| (state.sync_id, self.place(id, &state.motion)));
        let targetable = view
            .filter(|_| self.rules.sight.heeds_targetable == Some(true))
            .map(|view: &View| view.targetable);

        // Real servers list only the slots that have changed out of sight, so the rest stay.
        let adds_items = states_items || self.is_onlooker;
        self.world.update(id, |unit| {
            (unit.sight.side, unit.sight.ever, unit.placed) = (true, true, true);
            unit.drawn = Some(unit.kind != Kind::Marker);
            unit.targetable = targetable.or(unit.targetable);
            if adds_items {
                for held in &message.items {
                    stock(unit, held.slot, held.item, held.in_slot, held.charges);
                }
            }
            let is_plain = |view: &View| {
                view.shields.is_none()
                    && view.appearance.is_empty()
                    && (view.looking_at, view.look_kind, view.look) == <_>::default()
            };
            if let Some(view) = view.filter(|view| unit.view.is_some() || !is_plain(view)) {
                let seen = unit.view.get_or_insert_default();
                seen.shields.clone_from(&view.shields);
                (seen.looking_at, seen.look_kind, seen.look) =
                    (view.looking_at, view.look_kind, view.look);
                if states_layers {
                    seen.appearance.clone_from(&view.appearance);
                }
            }
            if let Some((sync_id, place)) = placed {
                unit.may_have_overtaken &= unit.sync_id == Some(sync_id);
                unit.sync_id = Some(sync_id);
                if let Some((at, facing)) = place {
                    (unit.at, unit.facing) = (at, facing);
                    match path {
                        Some(path) => unit.set_path(path, origin),
                        None => unit.path.clear(),
                    }
                }
            }
        });
    }

    fn is_fresh(&mut self, id: NetId, last: Option<u32>, state: &MovementState) -> bool {
        // The counter starts at -1.
        let last = last.unwrap_or(u32::MAX);
        let is_stale = state.is_behind(last);
        if is_stale && self.world.get(id).is_some_and(|unit| !unit.may_have_overtaken) {
            let detail = format!("its sync id, {}, is behind {last}", state.sync_id);
            self.report(Rule::StaleMovement, id, detail, Some("shows the unit where it was"));
        }
        !is_stale
    }

    /// Where `motion` puts a unit and which way it turns it, as far as is known; `None` if it
    /// leaves the unit alone.
    fn place(&mut self, id: NetId, motion: &Motion) -> Option<(Option<Vec2>, Option<Vec2>)> {
        let path = match motion {
            Motion::Standing(stance) => return Some((Some(stance.at), Some(stance.facing))),
            Motion::Moving(movement) => &movement.path,
            Motion::MovingAtSpeed(movement) => &movement.path,
            Motion::Nothing => return None,
            Motion::Other(kind) => {
                self.report(
                    Rule::KindOutOfRange,
                    id,
                    format!("there is no movement of kind {kind}"),
                    Some("reads no place"),
                );
                return None;
            }
        };
        if path.is_empty()
            || self.rules.movement.longest_path.is_some_and(|longest| path.len() > longest)
        {
            self.report(
                Rule::BadValue,
                id,
                format!("its path has {} points", path.len()),
                Some("takes no path"),
            );
            return None;
        }
        Some((self.start_of(path), None))
    }

    fn start_of(&self, path: &Path) -> Option<Vec2> {
        match path.points() {
            Points::World(points) => points.first().copied(),
            Points::Grid(points) => Some(self.files.origin?.to_world(*points.first()?)),
        }
    }

    pub(super) fn enter_local_sight(&mut self, message: &EnterLocalSight) {
        let (id, rules) = (message.unit, &self.rules);
        let is_misread = rules.sight.misreads_carried_vitals == Some(true)
            && !message.messages.is_empty()
            && self.world.get(id).is_some();
        let (only_reveals, clamps) =
            (rules.sight.local_only_reveals == Some(true), rules.sight.clamps_health == Some(true));
        if is_misread {
            self.report(
                Rule::BadValue,
                id,
                "it carries messages for a unit that is already held",
                Some("takes their bytes for the unit's health"),
            );
        }
        self.act_on_carried(&message.messages);
        let Some(&mut Object { kind, .. }) = self.world.find(id) else {
            return self.unseen_stranger(id);
        };
        let needs_vitals = kind.walks() || matches!(kind, Kind::Turret | Kind::Prop);
        if needs_vitals
            && message.vitals.is_none()
            && self.rules.sight.reads_whole_local == Some(true)
        {
            self.report(Rule::SightCutShort, id, format!("a {kind:?} needs its vitals"), READS_ON);
        }
        let vitals =
            message.vitals.as_ref().filter(|_| !only_reveals && !is_misread).map(|vitals| {
                let health = if clamps {
                    vitals.health.min(vitals.max_health).max(0.0)
                } else {
                    vitals.health
                };
                Vitals { health, ..vitals.clone() }
            });
        self.world.update(id, |unit| {
            (unit.sight.local, unit.sight.ever) = (true, true);
            if unit.kind.walks()
                && (unit.sight.side || only_reveals && (unit.placed || unit.kind != Kind::Champion))
            {
                unit.drawn = Some(true);
            }
            if let Some(vitals) = &vitals {
                // A champion may have come back while it was out of sight.
                unit.dead &= unit.kind != Kind::Champion || unit.zombie || vitals.health <= 0.0;
                unit.vitals = Some(vitals.clone());
            }
        });
    }

    pub(super) fn leave_sight(&mut self, id: NetId) {
        let leave = |unit: &mut Object| {
            unit.sight.side = false;
            if unit.kind.walks() {
                unit.drawn = Some(false);
            }
        };
        if !self.world.update(id, leave) {
            self.unseen_stranger(id);
        }
    }

    pub(super) fn leave_local_sight(&mut self, id: NetId) {
        let (hides, own) = (self.rules.sight.local_leave_hides, Some(self.id));
        let leave = |unit: &mut Object| {
            unit.sight.local = false;
            if unit.kind.walks() && unit.client != own && unit.drawn == Some(true) {
                unit.drawn = hides.map(|hides| !hides);
            }
        };
        if !self.world.update(id, leave) {
            self.unseen_stranger(id);
        }
    }

    pub(super) fn team_sight(&mut self, id: NetId, side: SideIndex, sees: bool) {
        if side > LAST_SIDE {
            self.report(
                Rule::BadValue,
                id,
                format!("{} is no side's index; they run from 0 to 3", side.0),
                None,
            );
        }
        let bit = 1 << (side.0 % 32);
        let mark = |unit: &mut Object| {
            unit.sight.teams = if sees { unit.sight.teams | bit } else { unit.sight.teams & !bit }
        };
        // Most of these are about missiles.
        if self.takes_this_id(id) && !self.world.update(id, mark) {
            self.stranger(id);
        }
    }

    pub(super) fn particle_leaves(&mut self, id: NetId) {
        if let Some(object) = self.world.get(id) {
            let outcome = self.rules.sight.not_a_particle;
            let rule = if outcome == Some(Outcome::Fails) {
                Rule::FatalReference
            } else {
                Rule::WrongObject
            };
            self.report(
                rule,
                id,
                format!("{} is no particle", object.label()),
                outcome.map(Outcome::effect),
            );
        }
    }
}
