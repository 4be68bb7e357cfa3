//! The passing of time, and the messages that are sent until a client acknowledges them.

use std::time::Duration;

use rift_wire::{ClientId, NetId};

use super::{
    Deliveries, Delivery, Server,
    seat::{Presence, Receipt, Seat, Told},
    secrecy::Censor,
};
use crate::{Message, Motion, Replication, UnitKind, ValueNames, WaypointGroup};

/// The seconds after which a path or a value that has not been acknowledged is sent again.
const RESEND_AFTER: f64 = 0.25;
/// The seconds for which a client is counted on to keep a dead unit. Those on record keep most for
/// four, and a message takes a while to arrive.
const CORPSE_LASTS: f64 = 3.0;
/// The bytes after which an unreliable message is closed, so that it fits one datagram.
const FULL: usize = 900;
/// The most messages whose acknowledgement is waited for. What the older ones said is sent again.
const MAX_UNANSWERED: usize = 128;

impl Server {
    /// Moves the server's clock to `now`, the time since the match began, and returns the paths and
    /// values that are due. Call it once in each step of the game, after the game's own changes.
    ///
    /// Units walk on, and regions and missiles run out. A time before the last is taken for that.
    #[must_use = "clients are counted as having been sent these"]
    pub fn tick(&mut self, now: Duration) -> Deliveries {
        let mut sent = Vec::new();
        self.advance(now.as_secs_f64(), &mut sent);
        for place in 0..self.seats.len() {
            let (seat, field) = (&mut self.seats[place], &self.field);
            let owed = seat.owed();
            for unit in seat.due(&owed, |told| told.old_view || told.old_vitals) {
                seat.catch_up(&field.units[&unit], field, &mut sent);
            }
            self.send_paths(place, &owed, &mut sent);
            self.send_values(place, &owed, &mut sent);
            if self.seats[place].awaits_checkpoint() {
                let to = self.seats[place].client;
                sent.push(Delivery { to, message: self.clock_sync(to, self.now()).into() });
            }
        }
        sent
    }

    /// Takes a client's `WaypointAck` or `TransientAck`, which stops the repeats of what it
    /// answers, or its `ClockReply`, which shows what has arrived. Says whether `message` is one of
    /// those three; one that answers nothing is harmless.
    pub fn acknowledge(&mut self, client: ClientId, message: &Message) -> bool {
        let seat = self.seats.iter_mut().find(|seat| seat.client == client);
        let answered = match message {
            Message::WaypointAck(it) => (true, it.sync_id),
            Message::TransientAck(it) => (false, it.sync_id),
            Message::ClockReply(it) => {
                seat.into_iter().for_each(|seat| seat.pass_checkpoint(it.server_said));
                return true;
            }
            _ => return false,
        };
        let Some(seat) = seat else { return true };
        let Some(found) =
            seat.unanswered.iter().position(|it| (it.of_paths, it.sync_id) == answered)
        else {
            return true;
        };
        let receipt = seat.unanswered.remove(found);
        seat.answered = seat.answered.max(receipt.number);
        for (unit, names) in receipt.units {
            let Some(told) = seat.held.get_mut(&unit) else { continue };
            let tracked = &self.field.units[&unit];
            told.arrived = true;
            if receipt.of_paths && tracked.path_changed <= receipt.changes {
                told.path_due = None;
            }
            for &(name, change) in tracked.values.iter().flat_map(|values| &values.changed) {
                if names.contains(name) && change <= receipt.changes {
                    told.old_values.remove(name);
                }
            }
        }
        true
    }

    #[expect(clippy::cast_possible_truncation, reason = "a step is short")]
    fn advance(&mut self, now: f64, sent: &mut Deliveries) {
        let now = now.max(self.field.now);
        let (seconds, mut over) = ((now - self.field.now) as f32, Vec::new());
        self.field.now = now;
        for (id, tracked) in &mut self.field.units {
            if let Some(route) = &mut tracked.route
                && let Some(movement) = &mut tracked.unit.state.view.movement
                && !route.has_ended()
            {
                route.advance(seconds, tracked.speed);
                movement.motion = route.stance();
            }
            if tracked.ends_at <= now {
                over.push(*id);
            }
        }
        for id in over {
            self.forget(id, sent);
        }
        self.field.corpses.drop_until(now - CORPSE_LASTS);
        self.expire_regions();
    }

    /// Sends a client the paths that it is due among the units in `owed`, each from where its unit
    /// now is.
    pub(super) fn send_paths(&mut self, place: usize, owed: &[NetId], sent: &mut Deliveries) {
        let now = self.field.now;
        let due = self.seats[place].due(owed, |told| told.path_due.is_some_and(|due| due <= now));
        let (mut group, mut size) = (WaypointGroup::default(), 0);
        for unit in due {
            let (tracked, seat) = (&self.field.units[&unit], &mut self.seats[place]);
            let Some(told) = seat.held.get_mut(&unit) else { continue };
            told.path_due = Some(now + RESEND_AFTER);
            let movement = match (&tracked.route, tracked.motion()) {
                (Some(route), _) if told.arrived && self.field.can_group(route) => {
                    route.movement(unit)
                }
                // A group is unreliable and could overtake the unit's creation, so a `Path` goes.
                (Some(route), _) => {
                    told.path_due = None;
                    let sync_id = self.next_path_sync(&[unit]);
                    let path = route.message(unit, sync_id);
                    self.send_awaited(place, &path, sync_id, &[unit], sent);
                    continue;
                }
                (None, Some(Motion::Moving(_))) if seat.rebuilt_after.is_some() => continue,
                (None, Some(Motion::Moving(movement))) => movement.clone(),
                _ => {
                    told.path_due = None;
                    continue;
                }
            };
            let bytes = 9 + 8 * movement.path.len();
            if size + bytes > FULL {
                self.send_group(place, std::mem::take(&mut group), sent);
                size = 0;
            }
            size += bytes;
            group.movements.push(movement);
        }
        self.send_group(place, group, sent);
    }

    fn send_group(&mut self, place: usize, group: WaypointGroup, sent: &mut Deliveries) {
        let mut units = Vec::new();
        group.movements.iter().for_each(|movement| units.push(movement.unit));
        if !units.is_empty() {
            let sync_id = self.next_path_sync(&units);
            self.send_awaited(
                place,
                &WaypointGroup { sync_id, ..group }.into(),
                sync_id,
                &units,
                sent,
            );
        }
    }

    /// Sends the paths of `units`, and waits for the acknowledgement.
    fn send_awaited(
        &mut self,
        place: usize,
        message: &Message,
        sync_id: u32,
        units: &[NetId],
        sent: &mut Deliveries,
    ) {
        let mut receipt = Receipt {
            sync_id,
            number: 0,
            of_paths: true,
            changes: self.field.changes,
            units: Vec::new(),
        };
        for &unit in units {
            self.set_sync(unit, sync_id);
            receipt.units.push((unit, ValueNames::default()));
        }
        let (seat, field) = (&mut self.seats[place], &self.field);
        if let Some(message) = field.conform(message) {
            sent.push(Censor { seat, field }.delivery(message));
            seat.wait_for(receipt);
        }
    }

    /// Sends a client the values that it is due among the units in `owed`.
    ///
    /// A unit goes with all that the client has not acknowledged of it. A client that gets two
    /// messages in the wrong order drops the older one's values, and acknowledges it all the same.
    pub(super) fn send_values(&mut self, place: usize, owed: &[NetId], sent: &mut Deliveries) {
        let (seat, field) = (&mut self.seats[place], &self.field);
        if seat.rebuilt_after.is_some() {
            return;
        }
        let due = seat.due(owed, |told| {
            told.in_sight && !told.old_values.is_empty() && told.values_due <= field.now
        });
        let (mut batch, mut names, mut size) = (Replication::default(), Vec::new(), 0);
        let mut due = due.into_iter().peekable();
        while let Some(unit) = due.next() {
            let tracked = &field.units[&unit];
            let is_privy = seat.is_privy_to(tracked);
            if let Some((told, values)) = seat.held.get_mut(&unit).zip(tracked.values.as_ref()) {
                if values.table.kind() == UnitKind::Champion && !is_privy {
                    let private = (0..32).filter_map(|bit| values.table.name_at(0, bit));
                    private.for_each(|name| told.old_values.remove(name));
                }
                let mut missing = values.now.clone();
                missing.retain(|name| told.old_values.contains(name));
                told.values_due = field.now + RESEND_AFTER;
                if let Ok(written) = values.table.write(unit, &missing)
                    && !missing.is_empty()
                {
                    size += 35 + 5 * missing.len();
                    batch.units.push(written);
                    names.push((unit, missing.names()));
                }
            }
            // No unit takes half a datagram, so a message that is closed at half still fits.
            if size > 0 && (size > FULL / 2 || due.peek().is_none()) {
                self.value_sync = self.value_sync.wrapping_add(1);
                let (sync_id, units) = (self.value_sync, std::mem::take(&mut names));
                seat.wait_for(Receipt {
                    sync_id,
                    number: 0,
                    of_paths: false,
                    changes: field.changes,
                    units,
                });
                let message = Replication { sync_id, ..std::mem::take(&mut batch) }.into();
                sent.push(Delivery { to: seat.client, message });
                size = 0;
            }
        }
    }
}

impl Seat {
    /// The units of which a client in play lacks something, in the order of their ids.
    pub(super) fn owed(&self) -> Vec<NetId> {
        let lacks = |told: &Told| {
            let lacks_values = told.in_sight && !told.old_values.is_empty();
            told.old_view || told.old_vitals || told.path_due.is_some() || lacks_values
        };
        let mut owed = Vec::new();
        if self.presence == Presence::Playing {
            owed.extend(self.held.iter().filter(|(_, told)| lacks(told)).map(|(id, _)| *id));
            owed.sort_unstable();
        }
        owed
    }

    /// Those of the `owed` units for which something `is_due` now.
    fn due(&self, owed: &[NetId], is_due: impl Fn(&Told) -> bool) -> Vec<NetId> {
        owed.iter().copied().filter(|unit| is_due(&self.held[unit])).collect()
    }

    fn wait_for(&mut self, receipt: Receipt) {
        if self.unanswered.len() == MAX_UNANSWERED {
            self.unanswered.remove(0);
        }
        self.awaited += 1;
        self.unanswered.push(Receipt { number: self.awaited, ..receipt });
    }
}
