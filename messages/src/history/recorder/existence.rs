//! Creation, sight, death and return.

use rift_wire::NetId;

use super::Recorder;
use crate::{
    Death, EnterSight, EnterTeamSight, LeaveSight, LeaveTeamSight, Message, Respawned, Revived,
    UnitKind,
    client::Kind,
    history::{chronicle::Notice, log::Log, names::Monster, unit::Signs},
    value,
};

impl Recorder {
    #[inline]
    pub(super) fn follow_existence(&mut self, message: &Message) {
        match message {
            Message::EnterTeamSight(EnterTeamSight { unit, side, .. })
            | Message::LeaveTeamSight(LeaveTeamSight { unit, side, .. }) => {
                (self.has_team_sight, self.is_spectator) = (true, true);
                self.watch_sight(message, *unit, |signs| {
                    signs.team_sight.get_mut(usize::from(side.0))
                });
            }
            Message::EnterSight(EnterSight { unit, .. }) => {
                self.watch(message, *unit);
                self.sign(*unit, |signs| Some(&mut signs.own_sight));
            }
            Message::LeaveSight(LeaveSight { unit, .. }) => {
                self.watch_sight(message, *unit, |signs| Some(&mut signs.own_sight));
            }
            Message::EnterLocalSight(it) => {
                self.watch(message, it.unit);
                if let Some(vitals) = &it.vitals {
                    self.set_values(it.unit, |values| {
                        values.set(value::HEALTH, vitals.health);
                        values.set(value::MAX_HEALTH, vitals.max_health);
                    });
                }
            }
            Message::TeamChanged(it) => self.watch(message, it.unit),
            Message::ChampionRemoved(it) => self.watch(message, it.champion),
            Message::UnitDied(it) => self.die(message, it.unit, &it.death),
            Message::UnitDiedOnMap(it) => self.die(message, it.unit, &it.death),
            Message::ChampionDied(it) => self.fell(message, it.champion, it.zombie),
            Message::ForceDeath(it) => self.fell(message, it.unit, false),
            Message::InhibitorState(it) => self.watch_life(message, it.inhibitor),
            Message::BuildingDied(it) => {
                self.watch_life(message, it.building);
                self.chronicle.building_died(self.when, &self.census, it.building, it.attacker);
            }
            Message::Revived(Revived { champion, .. })
            | Message::Respawned(Respawned { champion, .. }) => {
                self.watch_life(message, *champion);
                self.chronicle.revived(*champion);
            }
            other => {
                if let Some((id, _)) = UnitKind::created_by(other) {
                    self.create(message, id);
                }
            }
        }
    }

    /// For a message that says nothing but who sees a unit.
    fn watch_sight(
        &mut self,
        message: &Message,
        id: NetId,
        log: impl FnOnce(&mut Signs) -> Option<&mut Log<()>>,
    ) {
        if self.census.is_untracked(id) {
            self.tick();
        } else {
            self.watch(message, id);
            self.sign(id, log);
        }
    }

    /// For a message that says whether a unit lives.
    fn watch_life(&mut self, message: &Message, id: NetId) {
        self.watch(message, id);
        self.sign(id, |signs| Some(&mut signs.life));
    }

    fn create(&mut self, message: &Message, id: NetId) {
        self.watch_life(message, id);
        self.census.place(self.when.tick, id);
        for (sync_id, update) in self.early.remove(&id).unwrap_or_default() {
            self.replicate(sync_id, &update);
        }
    }

    /// Any death. A zombie walks on until it is told to die for good.
    fn fell(&mut self, message: &Message, id: NetId, is_zombie: bool) {
        self.watch_life(message, id);
        if let Some(unit) = self.census.meet(self.when.tick, id)
            && unit.is_dead()
            && !is_zombie
        {
            unit.route.pin(self.when.tick);
        }
    }

    fn die(&mut self, message: &Message, id: NetId, death: &Death) {
        self.fell(message, id, death.zombie);
        let killer = death.killer;
        let victim = match self.census.meet(self.when.tick, id) {
            // Servers repeat the death of a unit that lingers.
            Some(victim) if victim.is_claimed || killer == NetId::NONE => return,
            Some(victim) => {
                victim.is_claimed = true;
                Some((victim.kind, Monster::of(&victim.character)))
            }
            None => None,
        };
        if let Some((Kind::Monster, Some(monster))) = victim {
            self.chronicle.monster(self.when, Notice::Death, monster, Some(killer));
        }
        if let Some(killer) = self.census.champion(killer) {
            let is_minion = matches!(victim, Some((Kind::Minion | Kind::Unit, _)));
            killer.tally.minions = killer.tally.minions.saturating_add(is_minion.into());
            killer.tally.has_unknown_kill |= victim.is_none();
        }
    }
}
