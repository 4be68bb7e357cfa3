//! What one client has been told.

use rift_wire::{ClientId, NetId, RegionId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{life::Life, tracked::Tracked};
use crate::{
    HeldItem, Message, NameHash, Side, ValueNames,
    audience::Hearers,
    lasting::{Entry, Record},
    trace::{Key, Trace},
};

/// How many of the latest removals are remembered for a client. If its connection drops, it may
/// have missed them, and is sent them again.
pub(super) const DOUBTED: usize = 64;

/// A client's place in the match, which outlasts a connection.
#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub client: ClientId,
    /// `None` for a spectator.
    pub side: Option<Side>,
    pub presence: Presence,
    pub held: FxHashMap<NetId, Told>,
    /// Units that this client's own view leaves out, though its side may see them.
    pub overlooked: FxHashSet<NetId>,
    /// The serial and id of each region that it holds.
    pub regions: Vec<(u64, Option<RegionId>)>,
    /// The lasting state of the match as a whole, as far as it is for this client.
    pub board: Record,
    /// The unreliable messages that it has not acknowledged, oldest first.
    pub unanswered: Vec<Receipt>,
    /// Counts the messages that it has been sent and is to answer.
    pub awaited: u64,
    /// That count at the latest of them that it has acknowledged.
    pub answered: u64,
    /// The value of `awaited` at its latest `ClockSync`, or zero if it has had none.
    pub checkpoint: u64,
    /// For each `ClockSync` that it has yet to answer, the bits of its time and that value.
    pub open_checkpoints: Vec<(u32, u64)>,
    /// The value of `awaited` when its objects were created anew under their old ids, until a
    /// `ClockReply` shows that it has the new ones. Meanwhile it is sent nothing unreliable, which
    /// an old object would take and acknowledge.
    pub rebuilt_after: Option<u64>,
    /// The messages that remove the objects and regions which went while it was away, or shortly
    /// before.
    pub endings: Vec<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// It has never been told anything.
    Expected,
    /// It takes objects, and sees none yet.
    Loading,
    Playing,
    /// It has left, perhaps with its world intact.
    Away,
}

/// What an acknowledgement will show to have arrived.
#[derive(Clone, Debug)]
pub(super) struct Receipt {
    pub sync_id: u32,
    /// Its number among those that the client has been sent.
    pub number: u64,
    pub of_paths: bool,
    /// The field's count of changes when it was sent.
    pub changes: u64,
    pub units: Vec<(NetId, ValueNames)>,
}

/// What a client believes about an object that it holds.
#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct Told {
    pub in_sight: bool,
    pub in_local_sight: bool,
    /// The sides that a spectator believes to see it, a bit for each.
    pub teams: u8,
    pub life: Life,
    /// The unit came back to life unseen, so its present death is not the one that the client
    /// knows.
    pub missed_return: bool,
    /// A follower's master.
    pub master: NetId,
    /// Its items. An emptied slot stays in the list, with a count of zero.
    pub items: Vec<HeldItem>,
    /// The lasting state that it has been told.
    pub heard: Vec<Heard>,

    /// Its creation is known to have arrived, so an unreliable message cannot overtake that.
    pub arrived: bool,
    /// How many messages the client had been sent to acknowledge before that creation.
    pub created_after: u64,
    /// The client has come back, and any of these beliefs may be one that never reached it.
    pub in_doubt: bool,
    /// The client has come back, and may never have had the object's creation.
    pub may_be_lost: bool,
    /// Its `EnterSight` is to be sent again.
    pub old_view: bool,
    /// Its `EnterLocalSight` is to be sent again.
    pub old_vitals: bool,
    /// The time at which its path is to be sent, until that is acknowledged.
    pub path_due: Option<f64>,
    /// The values that the client has not acknowledged, and the time at which to send them.
    pub old_values: ValueNames,
    pub values_due: f64,
}

/// A client's copy of an entry of a unit's record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heard {
    pub key: Key,
    pub serial: u64,
    /// Zero once the client has been told that it no longer holds.
    pub times: u32,
    /// Which effect it is, since the message that removes one says so.
    pub effect: NameHash,
}

impl Told {
    /// Notes that the client got a message that leaves `trace`, and which made `entry`.
    pub(super) fn hear(&mut self, trace: Trace, entry: Option<&Entry>) {
        for heard in self.heard.iter_mut().filter(|heard| trace.voids(heard.key)) {
            heard.times = 0;
        }
        if let Some(entry) = entry {
            let effect = if let Message::EffectAdded(it) = entry.message() {
                it.effect
            } else {
                NameHash::NONE
            };
            self.heard.retain(|heard| heard.key != entry.key);
            self.heard.push(Heard {
                key: entry.key,
                serial: entry.serial,
                times: entry.times,
                effect,
            });
        }
        let mut ended = self.heard.iter().filter(|heard| heard.times == 0).count();
        self.heard.retain(|heard| {
            let is_spare = heard.times == 0 && ended > DOUBTED;
            ended -= usize::from(is_spare);
            !is_spare
        });
    }

    /// Forgets the entries that `record` has dropped for want of room, so that `heard` stays
    /// bounded.
    pub(super) fn drop_unkept(&mut self, record: &Record) {
        if self.heard.len() > record.entries.len() + 2 * DOUBTED {
            self.heard.retain(|heard| {
                heard.times == 0 || record.entries.iter().any(|it| it.key == heard.key)
            });
        }
    }

    /// Notes that the client may have anything in the slots that it has ever been told of.
    pub(super) fn doubt_items(&mut self) {
        self.items.iter_mut().for_each(|item| item.in_slot = u8::MAX);
    }

    /// Notes that the client now has these `items`.
    pub(super) fn stock(&mut self, items: &[HeldItem]) {
        self.items.retain_mut(|old| {
            old.in_slot = 0;
            items.iter().all(|new| new.slot != old.slot)
        });
        self.items.extend_from_slice(items);
    }
}

/// What each client that holds `unit` believes about it.
pub(super) fn beliefs_about(unit: NetId, seats: &mut [Seat]) -> impl Iterator<Item = &mut Told> {
    seats.iter_mut().filter_map(move |seat| seat.held.get_mut(&unit))
}

impl Seat {
    pub(super) fn new(client: ClientId, side: Option<Side>, board: Record) -> Self {
        Self {
            client,
            side,
            presence: Presence::Expected,
            held: FxHashMap::default(),
            overlooked: FxHashSet::default(),
            regions: Vec::new(),
            board,
            unanswered: Vec::new(),
            awaited: 0,
            checkpoint: 0,
            open_checkpoints: Vec::new(),
            rebuilt_after: None,
            answered: 0,
            endings: Vec::new(),
        }
    }

    pub(super) fn is_present(&self) -> bool {
        matches!(self.presence, Presence::Loading | Presence::Playing)
    }

    /// Whether it may know what is for the unit's own client. Only champions have secrets.
    pub(super) fn is_privy_to(&self, tracked: &Tracked) -> bool {
        self.side.is_none() || tracked.unit.client() == Some(self.client)
    }

    /// Whether it is among these `hearers` of a unit of which it has been `told` this much.
    pub(super) fn is_among(&self, hearers: Hearers, tracked: &Tracked, told: &Told) -> bool {
        match hearers {
            Hearers::Holders => true,
            Hearers::Owner if tracked.unit.is_champion() => self.is_privy_to(tracked),
            Hearers::Owner | Hearers::Seers => told.in_sight,
            Hearers::Watchers => told.in_local_sight,
        }
    }

    /// Whether it is here, holds the unit, and is among these `hearers` of it.
    pub(super) fn hears(&self, hearers: Hearers, tracked: &Tracked) -> bool {
        let told = self.held.get(&tracked.unit.id).filter(|_| self.is_present());
        told.is_some_and(|told| self.is_among(hearers, tracked, told))
    }

    /// Keeps a message that ends something, in case the client comes back without having had it.
    pub(super) fn keep_ending(&mut self, ending: Message) {
        // None is dropped while it is away: it is told of no new objects, so the list is bounded.
        if self.is_present() && self.endings.len() >= DOUBTED {
            self.endings.remove(0);
        }
        self.endings.push(ending);
    }
}
