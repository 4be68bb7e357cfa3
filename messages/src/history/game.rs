//! The finished match.

use std::{
    fmt,
    ops::{Range, RangeInclusive},
};

use rift_wire::{Build, NetId};

use super::{clock::Timing, gaps::Gaps, log::Tick, player::Player, timeline::Entry, unit::Unit};
use crate::Side;

/// Whose messages a match was followed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewpoint {
    /// A spectator's, who is told of both sides.
    Spectator,
    /// One player's. They know where enemies are and how they fare only while their side sees
    /// them, and know the gold and the damage of no champion but their own.
    Player {
        /// The player's champion, if the messages show which it is.
        champion: Option<NetId>,
        /// Its side.
        side: Option<Side>,
    },
}

impl Viewpoint {
    pub(super) fn of(units: &[Unit], is_spectator: bool) -> Self {
        let mut own = units.iter().filter(|unit| unit.is_champion() && unit.tally.shows_gold);
        let first = own.next();
        let (side, is_alone) = (first.and_then(|unit| unit.side), own.clone().next().is_none());
        if is_spectator || own.any(|unit| unit.side != side) {
            return Self::Spectator;
        }
        Self::Player { champion: first.filter(|_| is_alone).map(|unit| unit.id), side }
    }
}

/// A match, as a [`Recorder`](super::Recorder) followed it. All times are in seconds, and
/// [`timing`](Self::timing) says on what clock.
#[derive(Clone)]
pub struct Match {
    pub(super) build: Build,
    pub(super) map: Option<u32>,
    pub(super) timing: Timing,
    pub(super) viewpoint: Viewpoint,
    pub(super) winner: Option<Side>,
    pub(super) is_followed: bool,
    pub(super) unread_updates: u64,
    pub(super) has_team_sight: bool,
    /// How many of a champion's slots the shop fills.
    pub(super) slots: usize,
    /// The time of each tick.
    pub(super) times: Vec<f64>,
    pub(super) gaps: Gaps,
    pub(super) stray_times: u64,
    pub(super) units: Vec<Unit>,
    /// Each unit's id and its place in `units`, in order.
    pub(super) by_id: Vec<(NetId, usize)>,
    pub(super) players: Vec<Player>,
    pub(super) timeline: Vec<Entry>,
}

impl Match {
    pub(super) fn index(units: &[Unit]) -> Vec<(NetId, usize)> {
        let mut index: Vec<_> = units.iter().map(|unit| unit.id).zip(0..).collect();
        index.sort_unstable();
        index
    }

    /// The build that it was played on.
    #[must_use]
    pub fn build(&self) -> Build {
        self.build
    }

    /// The map's number, if a message or [`set_map`](super::Recorder::set_map) gave it.
    #[must_use]
    pub fn map(&self) -> Option<u32> {
        self.map
    }

    /// What its times are worth.
    #[must_use]
    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// The times of the first message and the last, unless it is [untimed](Timing::Untimed).
    #[must_use]
    pub fn span(&self) -> Option<RangeInclusive<f64>> {
        let span = *self.times.first()?..=*self.times.last()?;
        (self.timing != Timing::Untimed).then_some(span)
    }

    /// Each whole second of its [`span`](Self::span).
    #[must_use]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "they fit a day")]
    pub fn seconds(&self) -> Range<u32> {
        self.span().map_or(0..0, |span| span.start().ceil() as u32..*span.end() as u32 + 1)
    }

    /// Whose messages these were.
    #[must_use]
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    /// The side that won; `None` if the messages stop before the match does.
    #[must_use]
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Whether the messages run without a gap from the start of play to the last of them. They do
    /// not if the recording starts late, loses a stretch, or is of a client that drops and returns.
    #[must_use]
    pub fn is_whole(&self) -> bool {
        self.gaps.stretches.is_empty()
    }

    /// The names of the [lost messages](super::Recorder::note_lost) that have left something
    /// absent, each once.
    pub fn lost_messages(&self) -> impl Iterator<Item = &'static str> {
        self.gaps.names.iter().map(|name| name.1)
    }

    /// How many times and readings of the clock were at odds with those around them, and were
    /// passed over.
    #[must_use]
    pub fn stray_times(&self) -> u64 {
        self.stray_times
    }

    /// Whether the messages say what `side` sees of the other units.
    #[must_use]
    pub fn tells_sight_of(&self, side: Side) -> bool {
        match self.viewpoint {
            _ if self.has_team_sight => side.index().is_some(),
            Viewpoint::Player { side: own, .. } => own == Some(side),
            Viewpoint::Spectator => false,
        }
    }

    /// Whether the messages went on into another match, which was left out.
    #[must_use]
    pub fn is_followed_by_another(&self) -> bool {
        self.is_followed
    }

    /// How many updates of values did not fit the build's table, and were left out.
    #[must_use]
    pub fn unread_updates(&self) -> u64 {
        self.unread_updates
    }

    /// The players and bots, in the order in which their champions were created.
    #[must_use]
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The place in [`players`](Self::players) of the one whose champion has this id.
    #[must_use]
    pub fn seat(&self, champion: NetId) -> Option<usize> {
        self.unit(champion)?.seat
    }

    /// The player whose champion has this id.
    #[must_use]
    pub fn player(&self, champion: NetId) -> Option<&Player> {
        self.players.get(self.seat(champion)?)
    }

    /// What happened, in order.
    #[must_use]
    pub fn timeline(&self) -> &[Entry] {
        &self.timeline
    }

    /// Every unit that there ever was, in the order of their creation.
    #[must_use]
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The unit with this id; the last, if a server has used it for several.
    #[must_use]
    pub fn unit(&self, id: NetId) -> Option<&Unit> {
        self.unit_before(id, Tick::MAX)
    }

    /// When one of its [units](Self::units) was created, and when it last died or went. The end is
    /// the match's own for a unit that is still alive then. `None` if the match has no times.
    #[must_use]
    pub fn lifetime(&self, unit: &Unit) -> Option<RangeInclusive<f64>> {
        let end = *self.span()?.end();
        let time = |tick: Tick| self.times.get(tick as usize).copied();
        let latest_first = unit.status.before(Tick::MAX).iter().rev();
        let gone = latest_first.take_while(|(_, status)| status.is_none_or(|it| it.dead)).last();
        Some(time(unit.born)?..=gone.and_then(|(tick, _)| time(*tick)).unwrap_or(end))
    }

    pub(super) fn unit_before(&self, id: NetId, until: Tick) -> Option<&Unit> {
        let is_earlier = |&(other, at): &(_, usize)| (other, self.units[at].born) < (id, until);
        let &(found, at) = self.by_id[..self.by_id.partition_point(is_earlier)].last()?;
        (found == id).then(|| &self.units[at])
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("build", &self.build)
            .field("map", &self.map)
            .field("span", &self.span())
            .field("viewpoint", &self.viewpoint)
            .field("winner", &self.winner)
            .field("players", &self.players)
            .finish_non_exhaustive()
    }
}
