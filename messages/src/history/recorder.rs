//! Takes a match's messages, and hands each to the part that keeps its facts.

use rift_wire::{Build, NetId, Vec2};
use rustc_hash::FxHashMap;

use super::{
    Lane, Match, Monster, Timing, Viewpoint,
    census::Census,
    chronicle::{Chronicle, Notice, When},
    clock::{Clock, Jump},
    log::Tick,
    player,
    route::Route,
};
use crate::{
    Death, EnterTeamSight, Event, InventorySnapshot, InventorySnapshotOnMap, LeaveTeamSight,
    Message, Motion, ReconnectStage, ReplicatedUnit, Respawned, Revived, Side, UnitKind,
    UnitValues, ValueTable, behaviour::Behaviour, client::Kind, value,
};

/// How many updates of values may wait for their units to be created.
const MOST_EARLY: usize = 1 << 10;

/// Follows a match, message by message. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Recorder {
    build: Build,
    tables: [Option<ValueTable>; UnitKind::ALL.len()],
    slots: u8,
    map: Option<u32>,

    clock: Clock,
    when: When,
    census: Census,
    chronicle: Chronicle,
    /// Updates that have overtaken the creation of their unit, each with its sync id.
    early: FxHashMap<NetId, Vec<(u32, ReplicatedUnit)>>,
    early_count: usize,
    unread_updates: u64,

    stage: Stage,
    /// The first tick after each stretch that is missing.
    gaps: Vec<Tick>,
    /// Whether something is missing before the next message.
    is_at_gap: bool,
    /// Where the client last started over, unless play has gone on since.
    restart: Option<Tick>,
    winner: Option<Side>,
    /// Whether a message has come that only a spectator gets.
    has_team_sight: bool,
    is_spectator: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Nothing has shown that play has begun.
    Waiting,
    /// The server is stating the field to a client that joins.
    Spawning,
    Playing,
    /// Another match begins at this tick.
    Superseded(Tick),
}

impl Recorder {
    /// A recorder for the messages of one match, as one client or spectator got them.
    #[must_use]
    pub fn new(build: Build) -> Self {
        Self {
            build,
            tables: UnitKind::ALL.map(|kind| ValueTable::new(kind, build).ok()),
            slots: Behaviour::of(build).bought_slots.unwrap_or_default(),
            map: None,
            clock: Clock::default(),
            when: When::default(),
            census: Census::new(build),
            chronicle: Chronicle::default(),
            early: FxHashMap::default(),
            early_count: 0,
            unread_updates: 0,
            stage: Stage::Waiting,
            gaps: Vec::new(),
            is_at_gap: false,
            restart: None,
            winner: None,
            has_team_sight: false,
            is_spectator: false,
        }
    }

    /// Gives the map's number, which then counts whatever the messages say.
    pub fn set_map(&mut self, map: u32) {
        self.map = Some(map);
    }

    /// Says that the messages went to a spectator. Those of a real server show it by themselves.
    pub fn set_spectator(&mut self) {
        self.is_spectator = true;
    }

    /// Says that some messages are lost here. That changes nothing before play has begun, or if no
    /// more follow.
    pub fn note_gap(&mut self) {
        self.is_at_gap |= self.clock.has_run() || self.stage == Stage::Playing;
    }

    /// Takes the next message. `seconds` is its time in the file, counted from any zero.
    ///
    /// Messages that do not bear on the match are passed over, a client's among them. Of a replay,
    /// give the chunks and not the keyframes.
    pub fn receive(&mut self, message: &Message, seconds: Option<f64>) {
        if !matches!(self.stage, Stage::Superseded(_)) {
            self.clock.advance(seconds);
            self.follow(message);
        }
    }

    /// Numbers the present message.
    fn tick(&mut self) -> Tick {
        (self.when.tick, self.when.seconds) = (self.clock.tick(), self.clock.now());
        if std::mem::take(&mut self.is_at_gap) {
            self.gaps.push(self.when.tick);
        }
        self.when.tick
    }

    fn follow(&mut self, message: &Message) {
        message.carried().iter().for_each(|carried| self.follow(carried));
        match message {
            Message::VersionSync(it) => self.learn_map(it.map.try_into().ok()),
            Message::SpawnStart(_) => self.start_spawning(),
            Message::SpawnEnd(_) | Message::StartGame(_) => self.stage = Stage::Playing,
            Message::SoftReconnect(it)
                if it.stage == ReconnectStage::Mark && !self.is_spectator =>
            {
                self.note_gap()
            }
            Message::ClockSync(it) => self.set_clock(it.elapsed),
            Message::Paused(_)
            | Message::Resumed(_)
            | Message::GameSpeed(_)
            | Message::MatchStarted(_) => self.clock.steer(message),
            Message::GameEnded(it) => {
                self.tick();
                self.winner.get_or_insert(it.winner.side());
            }

            Message::Replication(it) => {
                self.tick();
                self.when.step += 1;
                it.units.iter().for_each(|update| self.replicate(it.sync_id, update));
            }
            Message::LevelUp(it) => self.set_values(it.unit, |values| {
                values.set(value::LEVEL, it.level.into());
            }),

            Message::ClientEvent(it) => {
                self.event(Notice::ClientEvent, (it.unit, it.counterpart), &it.event);
            }
            Message::WorldEvent(it) => {
                self.event(Notice::WorldEvent, (it.source, it.counterpart), &it.event);
            }
            Message::SpellCastAnswer(it) => {
                self.tick();
                self.chronicle.cast(self.when, &self.census, it);
            }
            Message::Damage(it) => {
                if self.census.is_champion(it.target)
                    && it.amount.is_finite()
                    && let Some(source) = self.census.champion(it.source)
                {
                    source.tally.damage_to_champions += f64::from(it.amount.max(0.0));
                }
            }
            Message::MinionKillCount(it) => {
                if let Some(unit) = self.census.champion(it.champion) {
                    unit.tally.minions = unit.tally.minions.saturating_add(1);
                }
            }
            Message::Loadout(it) => {
                if let Some(unit) = self.census.champion(it.champion) {
                    unit.tally.summoner_spells = it.summoner_spells;
                }
            }
            other => {
                self.follow_existence(other);
                self.follow_items(other);
                self.follow_movement(other);
            }
        }
    }

    /// Lets the client's model act on a message.
    fn watch(&mut self, message: &Message, subject: NetId) {
        let tick = self.tick();
        self.census.watch(tick, message, subject);
    }

    /// Creation, sight, death and return.
    #[inline]
    fn follow_existence(&mut self, message: &Message) {
        match message {
            Message::EnterTeamSight(EnterTeamSight { unit, .. })
            | Message::LeaveTeamSight(LeaveTeamSight { unit, .. }) => {
                (self.has_team_sight, self.is_spectator) = (true, true);
                self.watch(message, *unit);
            }
            Message::EnterSight(it) => self.watch(message, it.unit),
            Message::LeaveSight(it) => self.watch(message, it.unit),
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
            Message::InhibitorState(it) => self.watch(message, it.inhibitor),
            Message::BuildingDied(it) => {
                self.watch(message, it.building);
                self.chronicle.building_died(self.when, &self.census, it.building, it.attacker);
            }
            Message::Revived(Revived { champion, .. })
            | Message::Respawned(Respawned { champion, .. }) => {
                self.watch(message, *champion);
                self.chronicle.revived(*champion);
            }
            other => {
                if let Some((id, _)) = UnitKind::created_by(other) {
                    self.create(message, id);
                }
            }
        }
    }

    fn create(&mut self, message: &Message, id: NetId) {
        self.watch(message, id);
        self.census.place(self.when.tick, id);
        for (sync_id, update) in self.early.remove(&id).unwrap_or_default() {
            self.replicate(sync_id, &update);
        }
    }

    /// Any death. A zombie walks on until it is told to die for good.
    fn fell(&mut self, message: &Message, id: NetId, is_zombie: bool) {
        self.watch(message, id);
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

    #[inline]
    fn follow_items(&mut self, message: &Message) {
        match message {
            Message::ItemAdded(it) => {
                self.watch(message, it.unit);
                if it.in_slot > 0 && self.is_trade(it.unit, it.slot) {
                    self.chronicle.bought(self.when, it.unit, it.item);
                }
            }
            Message::RemoveItemAnswer(it) => {
                let held = self.census.get(it.unit).and_then(|unit| unit.items.last());
                let item = held.and_then(|items| items.get(usize::from(it.slot)).copied());
                self.watch(message, it.unit);
                if self.is_trade(it.unit, it.slot) {
                    self.chronicle.sold(self.when, it.unit, item.filter(|item| item.0 != 0));
                }
            }
            Message::ItemUsed(it) => self.watch(message, it.unit),
            Message::SwapItemsAnswer(it) => self.watch(message, it.unit),
            Message::InventorySlot(it) => self.watch(message, it.unit),
            Message::InventorySnapshot(InventorySnapshot { unit, .. })
            | Message::InventorySnapshotOnMap(InventorySnapshotOnMap { unit, .. }) => {
                self.watch(message, *unit);
                self.note_restocked(*unit);
            }
            // A server sends this with all else that a champion has, to a client that comes late.
            Message::ChampionStats(it) if self.stage == Stage::Spawning => {
                self.tick();
                self.note_restocked(it.champion);
            }
            _ => {}
        }
    }

    fn is_trade(&self, unit: NetId, slot: u8) -> bool {
        slot < self.slots && self.stage != Stage::Spawning && self.census.is_champion(unit)
    }

    fn note_restocked(&mut self, champion: NetId) {
        if let Some(unit) = self.census.champion(champion) {
            unit.tally.restocked.push(self.when.tick, ());
        }
    }

    #[inline]
    fn follow_movement(&mut self, message: &Message) {
        match message {
            Message::WaypointGroup(group) => {
                let tick = self.tick();
                for it in &group.movements {
                    self.steer(it.unit, group.sync_id, |route| route.follow(tick, &it.path, None));
                }
            }
            Message::WaypointGroupAtSpeed(group) => {
                let tick = self.tick();
                for it in &group.movements {
                    let speed = Some(it.terms.speed);
                    self.steer(it.unit, group.sync_id, |route| route.follow(tick, &it.path, speed));
                }
            }
            Message::Path(it) => {
                let tick = self.tick();
                self.steer(it.unit, it.sync_id, |route| route.travel(tick, &it.points, None));
            }
            Message::PathWithSpeed(it) => {
                let (tick, speed) = (self.tick(), Some(it.terms.speed));
                self.steer(it.unit, it.sync_id, |route| route.travel(tick, &it.points, speed));
            }
            Message::UnitStopped(it) => {
                let tick = self.tick();
                self.steer(it.unit, it.sync_id, |route| route.stand(tick, it.at.ground()));
            }
            Message::EnterSight(it) => {
                let Some(state) = it.view.as_ref().and_then(|view| view.movement.as_ref()) else {
                    return;
                };
                let tick = self.when.tick;
                self.steer(it.unit, state.sync_id, |route| match &state.motion {
                    Motion::Standing(it) => route.stand(tick, it.at),
                    Motion::Moving(it) => route.follow(tick, &it.path, None),
                    Motion::MovingAtSpeed(it) => route.follow(tick, &it.path, Some(it.terms.speed)),
                    Motion::Nothing | Motion::Other(_) => {}
                });
            }
            Message::AttackFrom(it) => self.put(it.attacker, it.from.ground()),
            Message::Revived(it) => self.put(it.champion, it.at.ground()),
            Message::Respawned(it) => self.put(it.champion, it.at.ground()),
            Message::RegionAdded(it) => self.locate(it.unit, it.at.ground()),
            Message::RegionAttached(it) => self.locate(it.unit, it.at.ground()),
            _ => {}
        }
    }

    fn steer(&mut self, id: NetId, sync_id: u32, order: impl FnOnce(&mut Route)) {
        if let Some(unit) = self.census.meet(self.when.tick, id)
            && unit.route.accepts(sync_id)
        {
            order(&mut unit.route);
        }
    }

    fn put(&mut self, id: NetId, at: Vec2) {
        let tick = self.tick();
        if let Some(unit) = self.census.meet(tick, id) {
            unit.route.stand(tick, at);
        }
    }

    /// No message says where the map's structures stand, but the region that each sees does.
    fn locate(&mut self, id: NetId, at: Vec2) {
        if at != Vec2::default() && self.census.get(id).is_some_and(|unit| !unit.kind.walks()) {
            self.put(id, at);
        }
    }

    fn replicate(&mut self, sync_id: u32, update: &ReplicatedUnit) {
        let Some(unit) = self.census.meet(self.when.tick, update.unit) else {
            if self.early_count == MOST_EARLY {
                self.early.clear();
                self.early_count = 0;
            }
            self.early_count += 1;
            return self.early.entry(update.unit).or_default().push((sync_id, update.clone()));
        };
        unit.tally.shows_gold |= update.group0.is_some();
        if let Some(table) = unit.value_kind().and_then(|kind| self.tables[kind as usize]) {
            let outcome = unit.values.update(self.when.tick, table, sync_id, update);
            self.unread_updates += u64::from(outcome.is_err());
        }
    }

    /// For the values that have a message of their own. Without a table nothing would keep them up
    /// to date.
    fn set_values(&mut self, id: NetId, set: impl FnOnce(&mut UnitValues)) {
        let tick = self.tick();
        let Some(unit) = self.census.meet(tick, id) else { return };
        if let Some(table) = unit.value_kind().and_then(|kind| self.tables[kind as usize]) {
            let mut values = UnitValues::new();
            set(&mut values);
            values.retain(|name| table.names().contains(name));
            unit.values.add(tick, &values);
        }
    }

    fn event(&mut self, notice: Notice, units: (NetId, NetId), event: &Event) {
        self.tick();
        if let Event::Welcome(welcome) = event {
            self.learn_map(welcome.map);
        }
        self.chronicle.event(self.when, &mut self.census, notice, units, event);
    }

    fn learn_map(&mut self, map: Option<u32>) {
        self.map = self.map.or(map.filter(|map| *map != 0));
    }

    fn start_spawning(&mut self) {
        let tick = self.tick();
        if self.winner.is_some() {
            self.stage = Stage::Superseded(tick);
            return;
        }
        if self.stage == Stage::Playing {
            self.restart = Some(tick);
        }
        // A spectator's stream may restate the field without having missed anything.
        if self.stage == Stage::Playing && !self.is_spectator {
            self.census.start_over(tick);
            if self.clock.has_run() {
                self.gaps.push(tick);
            }
        }
        self.stage = Stage::Spawning;
    }

    fn set_clock(&mut self, elapsed: f32) {
        let (tick, restart) = (self.tick(), self.restart.take());
        match self.clock.set(tick, elapsed) {
            Some(Jump::LateStart) => self.gaps.push(0),
            // A restart has already marked the gap that it left.
            Some(Jump::Gap(_)) if restart.is_some() && self.gaps.last() == restart.as_ref() => {}
            Some(Jump::Gap(end)) => self.gaps.push(end),
            Some(Jump::Back) => self.stage = Stage::Superseded(restart.unwrap_or(tick)),
            None => {}
        }
    }

    /// The match, as far as the messages have told it.
    #[must_use]
    pub fn finish(mut self) -> Match {
        let until = match self.stage {
            Stage::Superseded(tick) => tick,
            _ => self.clock.tick().saturating_add(1),
        };
        let (timing, times) = self.clock.finish(until);
        let mut units = self.census.units;
        units.retain(|unit| unit.born < until);
        for unit in &mut units {
            unit.values.finish();
            unit.lane =
                self.map.and_then(|map| Lane::of(&unit.name, map)).filter(|_| !unit.kind.walks());
        }
        for (seat, unit) in units.iter_mut().filter(|unit| unit.is_champion()).enumerate() {
            unit.seat = Some(seat);
        }
        self.gaps.retain(|gap| *gap < until);
        self.gaps.sort_unstable();
        let mut game = Match {
            build: self.build,
            map: self.map,
            timing,
            viewpoint: Viewpoint::of(&units, self.is_spectator),
            winner: self.winner,
            is_followed: matches!(self.stage, Stage::Superseded(_)),
            unread_updates: self.unread_updates,
            has_team_sight: self.has_team_sight,
            slots: self.slots.into(),
            timeline: self.chronicle.finish(&times, timing != Timing::Untimed),
            times,
            gaps: self.gaps,
            by_id: Match::index(&units),
            units,
            players: Vec::new(),
        };
        game.players = player::scoreboard(&game);
        game
    }
}
