//! One unit, with all that happened to it.

use rift_wire::NetId;

use super::{
    log::{Log, Tick},
    names::{self, Lane},
    route::Route,
    values::ValueLog,
};
use crate::{
    ItemId, NameHash, Side, UnitKind,
    client::{Kind, Object, Sight},
};

/// What is in the slots that the shop fills, on the builds that have most.
pub(super) type Items = [ItemId; 7];

/// What the client's model says of a unit that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Status {
    pub side: Option<Side>,
    pub dead: bool,
    pub sight: Sight,
}

/// What is counted for a champion as the messages come.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub minions: u32,
    /// Whether it has killed something that was never created, and that may have been a minion.
    pub has_unknown_kill: bool,
    pub damage_to_champions: f64,
    /// Whether its gold was replicated, which a player hears of only for their own champion.
    pub shows_gold: bool,
    pub summoner_spells: [NameHash; 2],
    /// The ticks at which all its items were stated anew.
    pub restocked: Log<()>,
    /// The ticks at which it came back after it had gone, without the items that it had.
    pub stripped: Log<()>,
}

/// The ticks at which messages confirmed a unit's status. After a gap, the status is known again
/// from the next of these.
#[derive(Clone, Debug, Default)]
pub(super) struct Signs {
    /// A message said whether it lives.
    pub life: Log<()>,
    /// It cast or attacked.
    pub deeds: Log<()>,
    /// It entered or left the sight of the viewer's side.
    pub own_sight: Log<()>,
    /// Likewise for each side, by its index.
    pub team_sight: [Log<()>; 4],
}

/// A champion, minion, structure or other object that a match has had. A
/// [`Moment`](super::Moment) gives its state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit {
    /// Its net id.
    pub id: NetId,
    /// What it is.
    pub kind: Kind,
    /// The side that it began on, if a message or its name gives that.
    pub side: Option<Side>,
    /// A player's name, or the name that the server or the map gives it. A lane minion has none.
    pub name: String,
    /// Its character, such as `Annie`. Lane minions and the map's structures have none.
    pub character: String,
    /// Whether it is a ward, going by its character. Servers also set [`SpawnUnit::ward`] on much
    /// that spells summon.
    ///
    /// [`SpawnUnit::ward`]: crate::SpawnUnit::ward
    pub ward: bool,
    /// The lane of a turret or an inhibitor on Summoner's Rift.
    pub lane: Option<Lane>,

    /// A create message with the same id and this identity brings this unit back, and makes no new
    /// one.
    pub(super) identity: u64,
    pub(super) born: Tick,
    /// Whether its places, values and sight are kept.
    pub(super) is_tracked: bool,
    /// For a champion, its place among the players.
    pub(super) seat: Option<usize>,
    /// `None` while the client does not hold it.
    pub(super) status: Log<Option<Status>>,
    pub(super) route: Route,
    pub(super) values: ValueLog,
    pub(super) items: Log<Items>,
    /// Whether some unit has had the credit for killing it.
    pub(super) is_claimed: bool,
    pub(super) tally: Tally,
    pub(super) signs: Signs,
}

impl Unit {
    pub(super) fn new(object: &Object, born: Tick, is_tracked: bool) -> Self {
        let name = object.name.to_string_lossy().into_owned();
        let by_name = || names::turret_side(&name).filter(|_| object.kind == Kind::Turret);
        let character = object.asset.to_string_lossy().into_owned();
        let ward = object.kind == Kind::Unit
            && ["Ward", "Trinket"].iter().any(|word| character.contains(word));
        Self {
            id: object.id,
            kind: object.kind,
            side: object.side.or_else(by_name),
            name,
            character,
            ward,
            lane: None,
            identity: object.identity,
            born,
            is_tracked,
            seat: None,
            status: Log::default(),
            route: Route::default(),
            values: ValueLog::default(),
            items: Log::default(),
            is_claimed: false,
            tally: Tally::default(),
            signs: Signs::default(),
        }
    }

    /// Notes what the client's model now says of it, which is `None` if it has gone.
    pub(super) fn observe(&mut self, tick: Tick, object: Option<&Object>) {
        let status =
            object.map(|it| Status { side: it.side.or(self.side), dead: it.dead, sight: it.sight });
        if status != self.status.last().copied().flatten() {
            let had_items = self.items.last().is_some_and(|items| *items != Items::default());
            if had_items && self.status.last() == Some(&None) {
                self.tally.stripped.push(tick, ());
            }
            self.status.push(tick, status);
            if !self.is_dead() {
                self.route.release();
            }
        }
        if let Some(champion) = object.filter(|object| object.kind == Kind::Champion) {
            let mut items = Items::default();
            for held in &champion.items {
                if let Some(slot) = items.get_mut(usize::from(held.slot)) {
                    *slot = held.item;
                }
            }
            if self.items.last() != Some(&items) {
                self.items.push(tick, items);
            }
        }
    }

    pub(super) fn is_champion(&self) -> bool {
        self.kind == Kind::Champion
    }

    pub(super) fn is_dead(&self) -> bool {
        matches!(self.status.last(), Some(Some(Status { dead: true, .. })))
    }

    /// How often the client's model has seen it die.
    pub(super) fn times_died(&self) -> u32 {
        let (mut count, mut was_dead) = (0, false);
        for status in self.status.before(Tick::MAX).iter().filter_map(|entry| entry.1) {
            count += u32::from(status.dead && !was_dead);
            was_dead = status.dead;
        }
        count
    }

    /// Which table its values are read by. A client takes any of the map's objects for a building,
    /// but nothing shows that shops and unknown objects are sent a building's values.
    #[inline]
    pub(super) fn value_kind(&self) -> Option<UnitKind> {
        self.kind.value_kind().filter(|_| !matches!(self.kind, Kind::Shop | Kind::MapObject))
    }
}
