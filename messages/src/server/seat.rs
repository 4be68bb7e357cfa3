//! What one client has been told, and what it is due.

use rift_wire::{ClientId, NetId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Deliveries, Delivery, life::Fate, secrecy::scrubbed, unit::Tracked};
use crate::{EnterLocalSight, LeaveLocalSight, LeaveSight, Message, Side, behaviour::Behaviour};

#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub side: Side,
    pub held: FxHashMap<NetId, Told>,
    /// Units that this client's own view leaves out, though its side may see them.
    pub overlooked: FxHashSet<NetId>,
}

/// What a client believes about a unit that it holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Told {
    pub in_sight: bool,
    pub in_local_sight: bool,
    pub dead: bool,
}

impl Seat {
    pub(super) fn new(side: Side) -> Self {
        Self { side, held: FxHashMap::default(), overlooked: FxHashSet::default() }
    }

    /// Sends whatever brings this client's idea of a unit into line with what it should see.
    pub(super) fn catch_up(
        &mut self,
        to: ClientId,
        tracked: &Tracked,
        units: &FxHashMap<NetId, Tracked>,
        rules: &Behaviour,
        sent: &mut Deliveries,
    ) {
        let unit = tracked.unit.id;
        let is_viewer =
            |viewer| units.get(&viewer).is_some_and(|viewer| viewer.unit.client() == Some(to));
        let in_sight =
            tracked.is_seen_by(self.side) && tracked.unit.only_viewer().is_none_or(is_viewer);
        let has_sight = tracked.unit.has_sight();
        let in_local_sight = in_sight && has_sight && !self.overlooked.contains(&unit);
        let told = match self.held.get(&unit) {
            None if !in_sight => return,
            told => told.copied(),
        };
        let mut send = |message: Message| sent.push(Delivery { to, message });
        let holds = |id| id == unit || self.held.contains_key(&id);
        let was = told.unwrap_or_default();
        let news =
            tracked.fate.as_ref().filter(|(fate, _)| in_sight && was.dead != (*fate == Fate::Dies));
        // It comes first, so that `EnterSight` has the last word on where the unit is.
        if let Some((Fate::Returns, message)) = news {
            send(message.clone());
        }
        if in_sight && !was.in_sight {
            let mut introduction =
                if told.is_none() { tracked.introduction(holds, units, rules) } else { Vec::new() };
            if !(has_sight && tracked.unit.is_carried(rules)) {
                introduction.drain(..).for_each(&mut send);
            }
            if has_sight {
                send(tracked.enter_sight(introduction, holds).into());
            }
        }
        if has_sight {
            if in_local_sight && !was.in_local_sight {
                let vitals = tracked.unit.creation.is_some().then(|| tracked.vitals());
                send(EnterLocalSight { unit, vitals, ..EnterLocalSight::default() }.into());
            }
            if was.in_sight && !in_sight {
                send(LeaveSight { unit, ..LeaveSight::default() }.into());
            }
            // `EnterSight` draws a unit, so one that is overlooked has to be hidden again.
            if (was.in_local_sight || in_sight && !was.in_sight) && !in_local_sight {
                send(LeaveLocalSight { unit, ..LeaveLocalSight::default() }.into());
            }
        }
        if let Some((Fate::Dies, message)) = news {
            send(scrubbed(message.clone(), holds));
        }
        let dead = was.dead != news.is_some();
        self.held.insert(unit, Told { in_sight, in_local_sight, dead });
    }
}
