//! Messages about an object's state: who gets each, and in which form.

use std::time::Duration;

use rift_wire::{NetId, Packet, Vec2, Vec3};

use super::{
    Deliveries, Server, ServerError,
    life::{self, Life},
    seat::beliefs_about,
    secrecy::Censor,
    unit::Sort,
};
use crate::{
    BuildingDied, ChampionDied, Death, FloatingText, InventorySnapshot, Message, PropChange,
    Revived, SpellSlotChanged, UnitDied,
    audience::Hearers,
    lasting::{follow_in_view, is_in_view},
    trace::{Key, Topic, Trace},
};

/// The one form that serves both audiences on builds without the narrow ones.
fn single_form(message: Message) -> Message {
    match message {
        Message::UnitDiedOnMap(it) => {
            UnitDied { unit: it.unit, death: it.death, ..<_>::default() }.into()
        }
        Message::InventorySnapshotOnMap(it) => {
            InventorySnapshot { unit: it.unit, inventory: it.inventory, ..<_>::default() }.into()
        }
        Message::FloatingTextOnMap(it) => {
            FloatingText { unit: it.unit, caption: it.caption, ..<_>::default() }.into()
        }
        Message::SpellSlotChangedForOwner(it) => {
            SpellSlotChanged { unit: it.unit, spell: it.spell, ..<_>::default() }.into()
        }
        other => other,
    }
}

#[expect(clippy::missing_errors_doc, reason = "`ServerError` lists them")]
impl Server {
    /// Passes on a message about objects to those who may know, and keeps what lasts of it for
    /// those who may know later.
    ///
    /// A message about one unit goes to its [audience](Message::audience). One about several, such
    /// as `WaypointGroup`, `Replication`, `ParticlesCreated` or a group of effects, is cut to each
    /// client's part. It also takes the messages of missiles, followers and regions.
    ///
    /// In each client's copy, the id of any other object that the client does not hold becomes
    /// zero. Ids that the server has never seen created stay. A sync id that clients would drop is
    /// replaced. Use a narrow form on any build to pick its audience: before 4.20 it goes out as
    /// the single form.
    ///
    /// After a death the server forgets the unit, unless it is a zombie, a champion, or one of the
    /// map's turrets or buildings.
    ///
    /// # Errors
    /// If the message is not about objects, one that it is about is unknown, the build cannot carry
    /// it, or the [model](crate::client) of a client finds that it would be dropped or misread.
    pub fn tell(&mut self, message: impl Into<Message>) -> Result<Deliveries, ServerError> {
        self.pass_on(message.into())
    }

    /// Kills a unit, with the message that the build has for its kind. A champion's player is
    /// shown `stay_down` as the wait, and it is for you to [`respawn`](Self::respawn) it then.
    ///
    /// A client that does not hold `killer` is told of a death that credits no unit.
    pub fn kill(
        &mut self,
        unit: NetId,
        killer: NetId,
        stay_down: Duration,
    ) -> Result<Deliveries, ServerError> {
        let (victim, stay_down) = (&self.field.get(unit)?.unit, stay_down.as_secs_f32());
        let death = ChampionDied { champion: unit, killer, stay_down, ..<_>::default() };
        let death: Message = if victim.creation.is_none() {
            BuildingDied { building: unit, attacker: killer, ..<_>::default() }.into()
        } else if victim.is_champion() && death.header(self.build()).is_ok() {
            death.into()
        } else {
            let death = Death { killer, stay_down, ..Death::default() };
            UnitDied { unit, death, ..UnitDied::default() }.into()
        };
        self.pass_on(self.field.conform(&death).unwrap_or(death))
    }

    /// Brings a champion back to life at `at`, with full health.
    pub fn respawn(&mut self, champion: NetId, at: Vec2) -> Result<Deliveries, ServerError> {
        self.check_path(champion, &[at])?;
        if !self.field.get(champion)?.unit.is_champion() {
            return Err(ServerError::WrongKind(champion, "respawn"));
        }
        let at = Vec3::new(at.x, 0.0, at.z);
        let mut sent = self.pass_on(Revived { champion, at, ..Revived::default() }.into())?;
        self.catch_up(champion, &mut sent);
        Ok(sent)
    }

    /// Notes that a dead champion lives again, if you tell the clients so yourself. Otherwise use
    /// [`respawn`](Self::respawn).
    pub fn revive(&mut self, champion: NetId) -> Result<(), ServerError> {
        let tracked = self.field.get_mut(champion)?;
        tracked.life = Life::Alive;
        tracked.record.drop_topic(Topic::DeathTimer);
        for told in beliefs_about(champion, &mut self.seats) {
            told.life = Life::Alive;
        }
        Ok(())
    }

    pub(super) fn pass_on(&mut self, message: Message) -> Result<Deliveries, ServerError> {
        match message {
            Message::WaypointGroup(_) | Message::WaypointGroupAtSpeed(_) => {
                self.tell_paths(&message)
            }
            Message::Replication(it) => self.tell_values(&it),
            Message::EffectAddedGroup(_)
            | Message::EffectCountGroup(_)
            | Message::EffectReplacedGroup(_)
            | Message::EffectRemovedGroup(_)
            | Message::SpellNumbers(_) => self.tell_group(&message),
            Message::RegionAdded(_) | Message::RegionAttached(_) => self.add_region(&message),
            Message::RegionMoved(it) => self.move_region(&it),
            Message::RegionRemoved(it) => self.remove_region(it.region),
            Message::CreateFollower(_) => self.add_follower(message),
            Message::FollowerMaster(it) => self.change_master(&it),
            Message::ParticlesCreated(it) => self.add_particles(&it),
            Message::KillParticle(it) => self.kill_particle(&it),
            Message::MissileState(ref it) => self.launch_missile(it.missile, message),
            Message::MissileRetarget(ref it) => self.steer_missile(it.missile, &message),
            Message::MissileSpeed(ref it) => self.steer_missile(it.missile, &message),
            Message::BounceMissile(ref it) => self.steer_missile(it.missile, &message),
            Message::ChainTargets(ref it) => self.steer_missile(it.missile, &message),
            Message::MissileHits(ref it) => self.steer_missile(it.missile, &message),
            Message::DestroyMissile(ref it) => self.steer_missile(it.missile, &message),
            _ => self.tell_of_unit(message),
        }
    }

    fn tell_of_unit(&mut self, message: Message) -> Result<Deliveries, ServerError> {
        let (unit, hearers) = message.audience().ok_or(ServerError::NotState(message.name()))?;
        self.field.check_unit(unit)?;
        let is_narrow = matches!(message, Message::SpellSlotChangedForOwner(_));
        let has_narrow_forms = self.field.rules.sight.has_narrow_forms == Some(true);
        let message = if has_narrow_forms { message } else { single_form(message) };
        let Some(mut message) = self.fit(&message)? else { return Ok(Vec::new()) };
        if life::killer(&message) == Some(NetId::NONE) {
            return Err(ServerError::NoKiller(unit));
        }
        let trace = match message.trace(&self.field.rules) {
            Trace::Sets(Key(_, index)) if is_narrow => Trace::Sets(Key(Topic::OwnSpellSlot, index)),
            trace => trace,
        };

        // A client that cannot see the unit would drop text, and is sent none.
        let about = &self.field.units[&unit].unit;
        if about.has_sight() || hearers != Hearers::Watchers {
            self.keep_in_step(unit, &mut message);
            let items = self.rehearse(Some(about), Some(&message))?;
            self.field.get_mut(unit)?.unit.state.items = items;
        }

        let mut sent = self.deliveries();
        for seat in &self.seats {
            if seat.hears(hearers, &self.field.units[&unit]) {
                sent.push(Censor { seat, field: &self.field }.delivery(message.clone()));
            }
        }
        self.follow_motion(unit, &message);
        self.follow_missile(&message, &sent);
        self.remember(unit, hearers, trace, &message);
        if let Some(life) = Life::told_by(&message) {
            self.change_life(unit, hearers, life, message, &mut sent)?;
        }
        Ok(sent)
    }

    /// Keeps what lasts of `message`, and notes that its `hearers` have had it.
    pub(super) fn remember(
        &mut self,
        id: NetId,
        hearers: Hearers,
        trace: Trace,
        message: &Message,
    ) {
        let (rules, now) = (&self.field.rules, self.field.now);
        let Some(tracked) = self.field.units.get_mut(&id) else { return };
        let unit = &mut tracked.unit;
        match message {
            Message::TargetableChanged(it) if rules.sight.heeds_targetable == Some(true) => {
                (unit.state.view.targetable, unit.state.view.targetable_by) =
                    (it.targetable, it.targetable_by);
            }
            Message::MapPropChanged(it)
                if it.change == PropChange::Animate
                    && it.option != 0
                    && rules.props.animation_removes == Some(true) =>
            {
                tracked.ends_at = now + f64::from(it.lasts);
            }
            _ => {}
        }
        let is_layer = !matches!(message, Message::ShieldAdded(_) | Message::UnitLookAt(_));
        let has_view = unit.has_sight() && unit.creation.is_some();
        if has_view && is_in_view(message) && (!is_layer || rules.sight.states_layers == Some(true))
        {
            follow_in_view(&mut unit.state.view, message, rules);
            // The message may have a field that the build's view lacks.
            let sight = unit.state.enter_sight(id).into();
            if let Some(Message::EnterSight(fitted)) = self.field.conform(&sight)
                && let (Some(view), Ok(tracked)) = (fitted.view, self.field.get_mut(id))
            {
                tracked.unit.state.view = view;
            }
            return;
        }

        let made = tracked.record.apply(trace, message, hearers, now).map(|entry| entry.key);
        let tracked = &self.field.units[&id];
        let entry = tracked.record.entries.iter().find(|entry| Some(entry.key) == made);
        for seat in &mut self.seats {
            if seat.hears(hearers, tracked)
                && let Some(told) = seat.held.get_mut(&id)
            {
                told.hear(trace, entry);
                told.drop_unkept(&tracked.record);
                let is_snapshot = matches!(message, Message::InventorySnapshot(_));
                if trace == Trace::Modelled && (told.in_sight || is_snapshot) {
                    told.stock(&tracked.unit.state.items);
                    // It has missed an update or a trade, so any slot may be wrong.
                    if told.old_view || !told.in_sight {
                        told.doubt_items();
                    }
                }
            }
        }
    }

    fn change_life(
        &mut self,
        id: NetId,
        hearers: Hearers,
        news: Life,
        message: Message,
        sent: &mut Deliveries,
    ) -> Result<(), ServerError> {
        for seat in &mut self.seats {
            let hears = seat.hears(hearers, &self.field.units[&id]);
            match seat.held.get_mut(&id) {
                Some(told) if hears => told.life = told.life.after(news),
                Some(told) => told.missed_return |= news == Life::Alive && told.life != Life::Alive,
                None => {}
            }
        }
        let now = self.field.now;
        let tracked = self.field.get_mut(id)?;
        let was = tracked.life;
        tracked.life = was.after(news);
        if news == Life::Alive {
            let does_nothing = was == Life::Alive && matches!(message, Message::Respawned(_));
            let at = match &message {
                Message::Respawned(it) => Some(it.at.ground()),
                Message::Revived(it) => Some(it.at.ground()),
                _ => None,
            };
            tracked.revival = Some(Box::new(life::as_news(message)));
            if let Some(at) = at.filter(|_| !does_nothing) {
                tracked.record.drop_topic(Topic::DeathTimer);
                let vitals = &mut tracked.unit.state.vitals;
                vitals.health = vitals.max_health;
                self.copy_vitals_to_values(id);
                self.return_to(id, at);
            }
        } else if was != Life::Dead {
            tracked.death = Some(Box::new((life::as_news(message), now)));
            let outlasts_death = matches!(tracked.unit.sort, Sort::Champion | Sort::Landmark);
            if news == Life::Dead && !outlasts_death {
                self.forget(id, sent);
            } else if news == Life::Dead {
                self.halt(id);
            }
        }
        Ok(())
    }
}
