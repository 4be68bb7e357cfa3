//! Props, followers and markers: the objects that take no part in a fight.

use rift_wire::{NetId, Vec2};

use super::{Client, DROPS, Kind, Object, PropState, Rule, minions::direction};
use crate::{
    CreateFollower, FollowerMaster, MapProp, MapPropChanged, MarkerMoved, PropChange, PropKind,
    SpawnMarker, behaviour::Clash,
};

/// Where in a prop change's name an old client finds a count of effects.
const STRAY_COUNT: usize = 8;

impl Client {
    pub(super) fn place_prop(&mut self, message: &MapProp) {
        let (id, rules) = (message.prop, self.rules);
        if let PropKind::Other(kind) = message.kind {
            let effect = Some(self.evict(id, rules.clashes.prop));
            return self.report(
                Rule::KindOutOfRange,
                id,
                format!("its kind, {kind}, is neither active nor scenery"),
                effect,
            );
        }
        let scenery = message.kind == PropKind::Scenery;
        let offset = if scenery { message.offset.ground() } else { Vec2::default() };
        let turns = !scenery && rules.props.have_kinds == Some(true);
        let asset = if message.name_is_asset { message.name } else { message.asset };
        let prop = Object {
            side: (!scenery).then_some(message.side),
            at: Some(message.at.ground() + offset),
            facing: turns.then(|| direction(message.rotation.ground())),
            prop: Some(Box::new(PropState { scenery, ..PropState::default() })),
            ..Object::named(id, Kind::Prop, message.node, message.name, asset)
        };
        if !self.load(id, &prop.asset, rules.props.unloadable) {
            return;
        }
        let name = (scenery && rules.props.have_kinds == Some(true)).then(|| prop.name.clone());
        if let Some(&earlier) = name.as_ref().and_then(|name| self.scenery.get(name)) {
            let is_namesake =
                |old: &Object| old.id != id && old.kind == Kind::Prop && old.name == prop.name;
            if self.world.get(earlier).is_some_and(is_namesake) {
                let detail = format!("the scenery {:?} is already there as {earlier}", prop.name);
                self.report(Rule::Restated, id, detail, Some("moves it to the new id"));
                self.remove(earlier);
            }
        }
        self.create(prop, rules.clashes.prop);
        self.scenery.extend(name.map(|name| (name, id)));
    }

    pub(super) fn change_prop(&mut self, message: &MapPropChanged) {
        let MapPropChanged { prop: id, name, change, option, .. } = *message;
        if !self.is_kind(id, Kind::Prop) {
            return;
        }
        let count = name.as_sent()[STRAY_COUNT];
        if count != 0 && self.rules.props.rereads_name == Some(true) {
            let detail = format!("the ninth byte of the name {name:?} is {count}");
            self.report(
                Rule::StrayEffects,
                id,
                detail,
                Some("adds that many effects, read from the bytes after it"),
            );
        }
        let is_half_timed = (message.starts_at == 0.0) != (message.lasts == 0.0);
        match change {
            PropChange::Other(kind) => {
                return self.report(
                    Rule::KindOutOfRange,
                    id,
                    format!("there is no change {kind}"),
                    DROPS,
                );
            }
            PropChange::LinkEffect if option != 0 => {
                return self.report(
                    Rule::BadValue,
                    id,
                    "linking an effect needs an option of zero",
                    DROPS,
                );
            }
            PropChange::Animate
                if is_half_timed && self.rules.props.animation_needs_both_times == Some(true) =>
            {
                self.report(
                    Rule::BadValue,
                    id,
                    "only one of the animation's start and length is zero",
                    None,
                );
            }
            _ => {}
        }
        let removes = change == PropChange::Animate
            && option != 0
            && self.rules.props.animation_removes == Some(true);
        if removes {
            self.world.set_end(id, Some(self.deadline(message.lasts)));
        }
        self.world.update(id, |object| {
            let Some(prop) = &mut object.prop else { return };
            match change {
                PropChange::Apply => prop.applied = Some(name.into()),
                PropChange::Animate => prop.animation = Some(name.into()),
                PropChange::Look => prop.look = Some((name.into(), message.value)),
                PropChange::LinkEffect => _ = prop.links.insert(message.effect, message.point),
                PropChange::Other(_) => {}
            }
        });
    }

    /// Reports an id that is not held, or is not of this `kind`. Says whether to go on.
    fn is_kind(&mut self, id: NetId, kind: Kind) -> bool {
        match self.world.find(id) {
            // The map's own props have ids of the map's kind.
            Some(object)
                if object.kind == kind || (kind, object.kind) == (Kind::Prop, Kind::MapObject) =>
            {
                return true;
            }
            Some(object) => {
                let detail = format!("it takes a {kind:?}, and this is {}", object.label());
                self.report(Rule::WrongObject, id, detail, DROPS.filter(|_| kind == Kind::Prop));
            }
            None => self.not_held(id),
        }
        false
    }

    pub(super) fn create_follower(&mut self, message: &CreateFollower) {
        let id = message.follower;
        if self.update(message.master, |_| {}) {
            let follower =
                Object::named(id, Kind::Follower, message.node, message.name, message.asset);
            let owner = Some(self.world.first_id(message.master));
            self.create(Object { owner, ..follower }, self.rules.clashes.follower);
            self.world.update(message.master, |master| _ = master.followers.insert(id));
        }
    }

    pub(super) fn change_master(
        &mut self,
        &FollowerMaster { follower, master, .. }: &FollowerMaster,
    ) {
        if self.is_kind(follower, Kind::Follower) {
            self.world.leave_master(follower);
            let is_held = self.world.update(master, |master| _ = master.followers.insert(follower));
            let owner = is_held.then(|| self.world.first_id(master));
            self.world.update(follower, |follower| follower.owner = owner);
        }
    }

    pub(super) fn spawn_marker(&mut self, message: &SpawnMarker) {
        let marker = Object::new(message.unit, Kind::Marker, message.node, ());
        self.create(Object { at: Some(message.at.ground()), ..marker }, Some(Clash::Replaces));
    }

    pub(super) fn move_marker(
        &mut self,
        &MarkerMoved { marker, from, to, speed, face_goal, .. }: &MarkerMoved,
    ) {
        if self.is_kind(marker, Kind::Marker) {
            self.world.update(marker, |marker| {
                marker.at = Some(if speed < 0.0 { to } else { from });
                if face_goal {
                    marker.facing = Some(direction(to - from));
                }
            });
        }
    }
}
