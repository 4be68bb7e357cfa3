//! Messages about a unit that is held: what they change, and whether this client should get them.

use rift_wire::NetId;

use super::{
    Client, DROPS, Kind, Object, Rule,
    items::{move_items, restock, stock},
};
use crate::{
    Message, SlotChange, SpellChange,
    audience::{Address, Hearers},
};

impl Client {
    pub(super) fn change_state(&mut self, message: &Message) {
        let meant = self.meant_for(message);
        let reads = self.rules.items.snapshot_reads;
        match message {
            Message::TeamChanged(message) => {
                self.change(message.unit, meant, |unit| unit.side = Some(message.side));
            }
            Message::TargetableChanged(message) => {
                self.change(message.unit, meant, |unit| {
                    unit.targetable = Some(message.targetable);
                });
            }
            Message::BotDebug(message) => self.change(message.unit, meant, |_| {}),
            Message::BotTargets(message) => self.change(message.unit, meant, |_| {}),
            Message::BotState(message) => self.change(message.unit, meant, |_| {}),
            Message::UnitDied(message) => self.die(message.unit, meant, &message.death),
            Message::UnitDiedOnMap(message) => self.die(message.unit, meant, &message.death),
            Message::FloatingText(message) => self.float_text(message.unit),
            Message::FloatingTextOnMap(message) => self.float_text(message.unit),

            Message::GoldGained(message) => {
                self.change(message.unit, meant, |unit| unit.gold += message.amount);
            }
            Message::SpellCooldown(message) => self.change(message.unit, meant, |_| {}),
            Message::SpellCastAnswer(message) => self.change(message.unit, meant, |_| {}),
            Message::ChampionStats(message) => self.change(message.champion, meant, |_| {}),
            Message::HealthBar(message) => self.change(message.unit, meant, |_| {}),
            Message::SpellCharges(message) => self.change(message.unit, meant, |_| {}),
            Message::SpellSlotChanged(message) => {
                self.change_spell(message.unit, meant, &message.spell);
            }
            Message::SpellSlotChangedForOwner(message) => {
                self.change_spell(message.unit, meant, &message.spell);
            }
            Message::LevelUp(message) => {
                if !self.takes_this_id(message.unit) {
                    return;
                }
                let only_champions = self.rules.units.only_champions_level == Some(true);
                self.change(message.unit, meant, |unit| {
                    if unit.kind == Kind::Champion || !only_champions {
                        unit.level = Some(message.level.into());
                    }
                });
            }

            Message::ShopEnabled(message) => self.change(message.champion, meant, |unit| {
                unit.can_shop = Some(message.enabled);
            }),
            Message::InventorySnapshot(message) => {
                self.change(message.unit, meant, |unit| restock(unit, &message.inventory, reads));
            }
            Message::InventorySnapshotOnMap(message) => {
                self.change(message.unit, meant, |unit| {
                    restock(unit, &message.inventory, reads);
                });
            }
            Message::ItemAdded(message) => self.change(message.unit, meant, |unit| {
                if message.in_slot > 0 {
                    stock(unit, message.slot, message.item, message.in_slot, message.charges);
                }
            }),
            Message::InventorySlot(message) => match self.rules.items.last_slot {
                Some(last) if message.slot > last => {
                    self.report(
                        Rule::BadValue,
                        message.unit,
                        format!("slot {} is above {last}", message.slot),
                        DROPS,
                    );
                }
                _ => self.change(message.unit, meant, |unit| {
                    stock(unit, message.slot, message.item, message.count, message.charges);
                }),
            },

            // These create nothing.
            Message::CharacterPreload(_)
            | Message::ParticleEnterTeamSight(_)
            | Message::Replication(_)
            | Message::DeathHistory(_)
            | Message::ClientEvent(_)
            | Message::WorldEvent(_) => {}
            // The rest may make an object that the model does not keep, or be about one.
            other => {
                self.follow_life(other);
                move_items(&mut self.world, other);
                self.may_hold_more = true;
                if let Some((id, _)) = other.audience() {
                    self.check_hearer(id, meant);
                }
            }
        }
    }

    /// The clients that may hear `message` without learning what they should not.
    fn meant_for(&self, message: &Message) -> Hearers {
        // Before the narrow forms exist, one form serves both audiences and is taken for narrow.
        let is_both = self.rules.sight.has_narrow_forms != Some(true)
            && matches!(message, Message::InventorySnapshot(_) | Message::SpellSlotChanged(_));
        match message.address() {
            _ if is_both => Hearers::Seers,
            Address::Only(_, audience) => audience,
            _ => Hearers::Holders,
        }
    }

    pub(super) fn change(&mut self, id: NetId, meant: Hearers, change: impl FnMut(&mut Object)) {
        if self.update(id, change) {
            self.check_hearer(id, meant);
        }
    }

    /// Reports it if this client is not among those that were `meant` to hear of the unit.
    fn check_hearer(&mut self, id: NetId, meant: Hearers) {
        if meant == Hearers::Holders {
            return;
        }
        let (Some(unit), Some(own)) = (self.world.get(id), self.own_champion()) else { return };
        if meant == Hearers::Owner && unit.kind == Kind::Champion && unit.id != own.id {
            self.report_once(
                Rule::PrivateState,
                id,
                "this is another client's champion",
                Some("applies it, so its player could read it"),
            );
        } else if unit.kind.walks() && !unit.sight.side && !unit.sight.local && self.is_enemy(unit)
        {
            self.report_once(
                Rule::ToldInFog,
                id,
                "this enemy is out of sight",
                Some("applies it, so its player could read it"),
            );
        }
    }

    fn change_spell(&mut self, id: NetId, meant: Hearers, spell: &SlotChange) {
        if let SpellChange::Other(kind) = spell.change {
            self.report(
                Rule::KindOutOfRange,
                id,
                format!("there is no change of kind {kind}"),
                DROPS,
            );
        }
        self.change(id, meant, |_| {});
    }

    fn float_text(&mut self, id: NetId) {
        let needs_local = self.rules.sight.text_needs_local_sight == Some(true);
        match self.world.find(id) {
            None => self.not_held(id),
            Some(unit) if unit.drawn == Some(false) || needs_local && !unit.sight.local => {
                self.report(Rule::TextOverHidden, id, "the unit is out of sight", DROPS);
            }
            Some(_) => {}
        }
    }
}
