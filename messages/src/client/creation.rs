//! What all create messages have in common: the id, and whatever already holds it.

use rift_wire::{ClientId, LongText, NetId};

use super::world::widened;
use super::{Client, DROPS, Finding, Object, Rule};
use crate::{
    behaviour::{Clash, Outcome},
    map,
};

impl Client {
    /// Puts `new` under its id. `clash` is the message's own rule, where it has one.
    pub(super) fn create(&mut self, mut new: Object, clash: Option<Clash>) {
        let id = new.id;
        let clash = if self.is_onlooker {
            Some(Clash::Replaces)
        } else {
            clash.or(self.rules.clashes.otherwise)
        };
        new.origin = self.current;
        // Servers create a champion again for a player who comes back, and it loses nothing by that.
        if self.is_onlooker
            && new.kind == super::Kind::Champion
            && let Some(old) = self.world.get(id).filter(|old| old.identity == new.identity)
        {
            new.items.clone_from(&old.items);
            new.sight = old.sight;
        }
        self.check_id(id);
        if let Some((packet, message)) = self.strangers.remove(&id) {
            let detail = format!("it is created only in packet {}", self.current.0);
            self.findings.push(Finding {
                rule: Rule::NotHeld,
                packet,
                message,
                object: id,
                detail,
                // A region is kept without its unit.
                effect: DROPS.filter(|_| !message.starts_with("Region")),
            });
        }

        let Some(old) = self.world.get(id) else {
            match self.world.gone.remove(id) {
                Some(identity) if identity == new.identity => {
                    self.report(
                        Rule::Restated,
                        id,
                        "it was removed, and an id serves once in a match",
                        Some("makes it anew"),
                    );
                }
                Some(_) => {
                    let detail =
                        format!("{} takes the id of an object that was removed", new.label());
                    self.report(
                        Rule::IdReused,
                        id,
                        detail,
                        Some("takes it for the old one in any message still on its way"),
                    );
                }
                None => {}
            }
            self.world.insert(new);
            return;
        };

        let clash = if old.marked { Some(Clash::Replaces) } else { clash };
        let (effect, is_marked, is_same) =
            (clash.map(effect), old.marked, old.identity == new.identity);
        if !is_same && !is_marked {
            self.report(
                Rule::IdReused,
                id,
                format!("{} takes the id of {}", new.label(), old.label()),
                effect,
            );
        } else if !is_marked {
            let rule =
                if clash == Some(Clash::Stops) { Rule::CreatedTwice } else { Rule::Restated };
            self.report(rule, id, format!("{} is already held", new.label()), effect);
        }
        if !matches!(clash, Some(Clash::Stops | Clash::OldWins)) {
            self.world.drop_alias(id);
        }
        match (clash, self.world.objects.get_mut(&self.world.first_id(id))) {
            (Some(Clash::Stops), _) => {}
            (Some(Clash::OldWins), Some(old)) => old.rival = Some(Box::new(new)),
            (Some(Clash::Replaces), _) | (_, None) => {
                self.remove(id);
                self.world.gone.remove(id);
                self.world.insert(new);
            }
            // Where the sources do not say which one answers, the model follows the new one.
            (_, Some(held)) => {
                let mut old = std::mem::replace(held, Box::new(new));
                old.rival = None;
                self.world.ends.remove(old.ends_at, widened(id));
                (held.rival, held.shares_id) = (Some(old), clash == Some(Clash::BothAnswer));
            }
        }
    }

    /// For a create message that makes nothing, but may first have removed the id's holder.
    pub(super) fn evict(&mut self, id: NetId, clash: Option<Clash>) -> &'static str {
        if clash != Some(Clash::Replaces) || self.world.get(id).is_none() {
            return "makes nothing";
        }
        self.remove(id);
        "makes nothing, but removes the object that held the id"
    }

    fn check_id(&mut self, id: NetId) {
        let maker = (id.0 >> 24).checked_sub(1).map(ClientId);
        if id == NetId::NONE {
            self.report(Rule::BadValue, id, "zero means no object, so it cannot be an id", None);
        } else if map::is_object_id(id) {
            self.report(
                Rule::ReservedId,
                id,
                "ids from 0xff000000 are the map's",
                Some("may already have one with this id"),
            );
        } else if let Some(maker) =
            maker.filter(|maker| *maker == self.id || self.seats.contains_key(maker))
        {
            let detail = format!("ids with this top byte are for what client {maker} makes itself");
            self.report(Rule::ReservedId, id, detail, Some("may make one with this id"));
        }
    }

    /// Reports a character that the client's files lack. Says whether to go on.
    pub(super) fn load(
        &mut self,
        id: NetId,
        character: &LongText,
        outcome: Option<Outcome>,
    ) -> bool {
        if self.files.can_load(character) {
            return true;
        }
        let rule =
            if outcome == Some(Outcome::Fails) { Rule::FatalReference } else { Rule::NotOnMap };
        self.report(
            rule,
            id,
            format!("the character {character:?} cannot be loaded"),
            outcome.map(Outcome::effect),
        );
        outcome.is_none()
    }

    /// Reports a champion or monster that comes before the navigation data. Says whether to go on.
    pub(super) fn can_navigate(&mut self, id: NetId) -> bool {
        let is_dropped =
            !self.stage.navigation && self.rules.joining.waits_for_navigation == Some(true);
        if is_dropped {
            self.report(Rule::TooEarly, id, "the map's navigation data is not loaded", DROPS);
        }
        !is_dropped
    }

    /// Reports a name that fills its field, where a client needs the zero after it.
    pub(super) fn check_closed<const N: usize>(&mut self, id: NetId, name: &rift_wire::Text<N>) {
        if name.as_bytes().len() == N {
            self.report(Rule::BadValue, id, "its name leaves no room for a closing zero", None);
        }
    }
}

fn effect(clash: Clash) -> &'static str {
    match clash {
        Clash::Stops => "stops",
        Clash::Replaces => "removes the earlier object first",
        Clash::NewWins => "keeps both, and the id moves to the new one",
        Clash::OldWins => "keeps both, and the id stays with the earlier one",
        Clash::BothAnswer => "keeps both, and both answer to the id",
        Clash::KeepsBoth | Clash::ReplacesIfMarked => {
            "keeps both; which one answers is not recorded"
        }
    }
}

impl Outcome {
    pub(super) fn effect(self) -> &'static str {
        match self {
            Self::Fails => "fails",
            Self::Ignored => "drops the message",
            Self::Undefined => "may do anything",
            Self::Accepted => "accepts it",
        }
    }
}
