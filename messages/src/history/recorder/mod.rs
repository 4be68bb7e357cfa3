//! Takes a match's messages, and hands each to the part that keeps its facts.

mod existence;
mod items;
mod movement;

use rift_wire::{Build, NetId};
use rustc_hash::FxHashMap;

use super::{
    census::Census,
    chronicle::{Chronicle, Notice, When},
    clock::{Clock, Jump, Timing},
    game::{Match, Viewpoint},
    gaps::{Gaps, Topic},
    log::{Log, Tick},
    names::Lane,
    scoreboard::scoreboard,
    unit::Signs,
    values::Sent,
};
use crate::{
    Event, Message, ReconnectStage, ReplicatedUnit, Side, UnitKind, UnitValues, ValueTable,
    behaviour::Behaviour, value,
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
    /// Room to check the values of a unit that is not tracked.
    aside: Vec<Sent>,

    stage: Stage,
    gaps: Gaps,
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
            slots: Behaviour::of(build).items.bought_slots.unwrap_or_default(),
            map: None,
            clock: Clock::default(),
            when: When::default(),
            census: Census::new(build),
            chronicle: Chronicle::default(),
            early: FxHashMap::default(),
            early_count: 0,
            unread_updates: 0,
            aside: Vec::new(),
            stage: Stage::Waiting,
            gaps: Gaps::default(),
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

    /// Keeps no position, values or sight of the minions, monsters, pets and wards that are created
    /// from now on, which saves most of a match's memory. Their states give `None` for those. The
    /// players, the timeline, and the states of champions and structures stay the same.
    pub fn skip_minions(&mut self) {
        self.census.skips_minions = true;
    }

    /// Says that some messages are lost here, which could be any. That changes nothing before play
    /// has begun, after it has ended, or if no more follow.
    pub fn note_gap(&mut self) {
        let has_begun = self.clock.has_run() || self.stage == Stage::Playing;
        self.is_at_gap |= has_begun && self.winner.is_none();
    }

    /// Says that one message is lost here, by the name that [`DecodeError::message`] gives. Only
    /// what such a message can tell becomes absent: nothing for a `Chat`, the damage for a
    /// `Damage`, and for a `Replication` each value until it is sent again.
    ///
    /// `Header` and `Batch` name no message, and count as a [gap](Self::note_gap).
    ///
    /// [`DecodeError::message`]: rift_wire::DecodeError::message
    pub fn note_lost(&mut self, message: &'static str) {
        match Topic::of(message, self.is_spectator) {
            None => self.note_gap(),
            Some(topics) if topics.is_empty() || self.winner.is_some() => {}
            Some(topics) => {
                let tick = self.tick();
                self.gaps.lose(tick, message, topics);
            }
        }
    }

    /// Takes the next message. `seconds` is its time in the file, counted from any zero.
    ///
    /// Messages that do not bear on the match are passed over, a client's among them. Of a replay,
    /// give the chunks and not the keyframes.
    #[inline]
    pub fn receive(&mut self, message: &Message, seconds: Option<f64>) {
        self.clock.advance(seconds);
        self.follow(message);
    }

    /// Numbers the present message.
    fn tick(&mut self) -> Tick {
        (self.when.tick, self.when.seconds) = (self.clock.tick(), self.clock.now());
        if std::mem::take(&mut self.is_at_gap) {
            self.gaps.add_stretch(self.when.tick);
        }
        self.when.tick
    }

    fn follow(&mut self, message: &Message) {
        message.carried().iter().for_each(|carried| self.follow(carried));
        match message {
            _ if matches!(self.stage, Stage::Superseded(_)) => {}
            Message::VersionSync(it) => self.learn_map(it.map.try_into().ok()),
            Message::SpawnStart(_) => self.start_spawning(),
            Message::SpawnEnd(_) | Message::StartGame(_) => self.stage = Stage::Playing,
            Message::SoftReconnect(it)
                if it.stage == ReconnectStage::Mark && !self.is_spectator =>
            {
                self.note_gap();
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
                self.sign(it.unit, |signs| Some(&mut signs.deeds));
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

    /// Enters the present message in one of a unit's logs of signs.
    fn sign(&mut self, id: NetId, log: impl FnOnce(&mut Signs) -> Option<&mut Log<()>>) {
        let tick = self.when.tick;
        if let Some(log) = self.census.tracked(tick, id).and_then(|unit| log(&mut unit.signs)) {
            log.push(tick, ());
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
            let aside = (!unit.is_tracked).then_some(&mut self.aside);
            let outcome = unit.values.update(self.when.tick, table, sync_id, update, aside);
            self.unread_updates += u64::from(outcome.is_err());
        }
        // Health above zero after a gap shows that a dead champion has returned, so it may walk
        // again.
        if unit.is_tracked
            && unit.is_dead()
            && self.gaps.latest(Topic::Life, Tick::MAX) > unit.signs.life.latest(Tick::MAX)
            && let Some(health) = unit.values.just_sent(self.when.tick, value::HEALTH.name())
            && f32::from_bits(health) > 0.0
        {
            unit.route.release();
        }
    }

    /// Records values that come in a message of their own, such as `LevelUp`. Without a table they
    /// are left out, since later changes to them could not be read.
    fn set_values(&mut self, id: NetId, set: impl FnOnce(&mut UnitValues)) {
        let tick = self.tick();
        let Some(unit) = self.census.tracked(tick, id) else { return };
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
                self.gaps.add_stretch(tick);
            }
        }
        self.stage = Stage::Spawning;
    }

    fn set_clock(&mut self, elapsed: f32) {
        let (tick, restart) = (self.tick(), self.restart.take());
        for jump in self.clock.set(tick, elapsed, restart).into_iter().flatten() {
            self.heed(jump);
        }
    }

    fn heed(&mut self, jump: Jump) {
        match jump {
            // A restart has already marked the gap that it left.
            Jump::Gap { restart: Some(restart), .. }
                if self.gaps.stretches.binary_search(&restart).is_ok() => {}
            Jump::Gap { end, .. } => self.gaps.add_stretch(end),
            Jump::Back(tick) => self.stage = Stage::Superseded(tick),
        }
    }

    /// The match, as far as the messages have told it.
    #[must_use]
    pub fn finish(mut self) -> Match {
        if let Some(jump) = self.clock.settle() {
            self.heed(jump);
        }
        if self.clock.starts_late() {
            self.gaps.add_stretch(0);
        }
        let stray_times = self.clock.strays();
        let until = match self.stage {
            Stage::Superseded(tick) => tick,
            _ => self.clock.tick().saturating_add(1),
        };
        let (timing, times) = self.clock.finish(until);
        let mut units = self.census.units;
        units.retain(|unit| unit.born < until);
        for unit in &mut units {
            unit.lane =
                self.map.and_then(|map| Lane::of(&unit.name, map)).filter(|_| !unit.kind.walks());
        }
        for (seat, unit) in units.iter_mut().filter(|unit| unit.is_champion()).enumerate() {
            unit.seat = Some(seat);
        }
        self.gaps.truncate(until);
        let lists_helpers = !self.chronicle.has_unlisted_helpers;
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
            stray_times,
            by_id: Match::index(&units),
            units,
            players: Vec::new(),
        };
        game.players = scoreboard(&game, lists_helpers);
        game
    }
}
