//! Champions, and whose they are.

use rift_wire::{ClientId, LongText, NetId};

use super::{Client, Finding, Kind, Object, Rule};
use crate::{CreateChampion, Down, SpawnBot};

/// The highest client id that a server may give out.
const LAST_CLIENT: ClientId = ClientId(252);

impl Client {
    pub(super) fn champion_of(&self, client: ClientId) -> Option<&Object> {
        self.world.get(*self.seats.get(&client)?).filter(|champion| champion.client == Some(client))
    }

    pub(super) fn create_champion(&mut self, message: &CreateChampion) {
        let (id, client) =
            (message.champion, Some(message.client_id).filter(|id| *id != ClientId::NONE));
        if !self.can_navigate(id) {
            return;
        }
        let is_renamed = message.bot && self.rules.champions.names_bots == Some(true);
        let champion = Object {
            name: if is_renamed { LongText::default() } else { message.name.into() },
            asset: message.asset.into(),
            side: Some(message.side),
            client,
            bot: message.bot,
            dead: message.down == Down::DEAD
                || message.down == Down::ZOMBIE && self.rules.life.zombie_lives != Some(true),
            zombie: message.down == Down::ZOMBIE,
            ..Object::new(id, Kind::Champion, message.node, (client, message.asset, message.name))
        };
        if message.swap {
            // Taking another champion's place is what the flag is for.
            self.world.update(id, |old| old.marked |= old.kind == Kind::Champion);
        }
        if let Some(client) = client {
            self.take_seat(client, message);
        }
        self.create(champion, self.rules.clashes.champion);
    }

    fn take_seat(&mut self, client: ClientId, message: &CreateChampion) {
        let id = message.champion;
        if client > LAST_CLIENT {
            self.report(
                Rule::BadValue,
                id,
                format!("its client id, {client}, is above {LAST_CLIENT}"),
                None,
            );
        }
        let earlier =
            self.champion_of(client).filter(|old| old.id != id && !old.marked && !message.swap);
        if let Some(earlier) = earlier {
            let detail =
                format!("client id {client} already belongs to {} {}", earlier.label(), earlier.id);
            self.report(
                Rule::ClientIdTaken,
                id,
                detail,
                Some("with that id takes the later champion for its own"),
            );
        }
        self.seats.insert(client, id);
        if client == self.id && self.rules.champions.renames_player == Some(true) {
            self.player_name = Some(message.name.into());
        }
    }

    pub(super) fn spawn_bot(&mut self, message: &SpawnBot) {
        self.check_closed(message.unit, &message.name);
        let character = if message.name_is_character { message.name } else { message.character };
        let bot =
            Object::named(message.unit, Kind::Champion, message.node, message.name, character);
        self.create(
            Object { bot: true, side: Some(message.side), at: Some(message.at.ground()), ..bot },
            self.rules.clashes.bot,
        );
    }

    pub(super) fn remove_champion(&mut self, id: NetId) {
        match self.world.get(id) {
            None => self.not_held(id),
            Some(object) if object.kind == Kind::Champion => self.remove(id),
            Some(object) => self.report(
                Rule::WrongObject,
                id,
                format!("{} is no champion", object.label()),
                None,
            ),
        }
    }

    /// The finding for a unit that was created and has not been seen since, if it earns one.
    pub(super) fn never_seen(&self, unit: &Object) -> Option<Finding> {
        let (rule, detail, effect) = match (unit.kind, self.is_enemy(unit)) {
            (Kind::Champion, false) if !unit.placed => (
                Rule::NeverDrawn,
                "gets no EnterSight",
                Some("shows its portrait and spells, and nothing on the field"),
            ),
            // Real servers announce every champion to everyone, without its place.
            (Kind::Champion, _) => return None,
            (_, true) if !unit.sight.ever => (
                Rule::ToldInFog,
                "is an enemy that never comes into sight",
                Some("knows of it all the same"),
            ),
            _ => return None,
        };
        let (packet, message) = unit.origin;
        Some(Finding {
            rule,
            packet,
            message,
            object: unit.id,
            detail: format!("{} {detail}", unit.label()),
            effect,
        })
    }
}
