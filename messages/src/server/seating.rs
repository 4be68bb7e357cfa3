//! Clients that come, go and come back.

use rift_wire::{ClientId, NetId};

use super::{
    Deliveries, Delivery, Server, ServerError,
    seat::{Presence, Seat},
    secrecy::Censor,
    unit::Sort,
};
use crate::{
    KillParticle, Message, ReconnectStage, Reconnected, RegionRemoved, ResyncEnded, Side,
    SoftReconnect,
};

/// The sides that [`Server::boards`] are for.
pub(super) const BOARD_SIDES: [Option<Side>; 4] =
    [Some(Side::Order), Some(Side::Chaos), Some(Side::Neutral), None];

/// After this many unanswered messages in a row, the connection is taken to have been down.
const OUTAGE: u64 = 8;

#[expect(clippy::missing_errors_doc, reason = "`ServerError` lists them")]
impl Server {
    /// Adds a client that holds nothing, and tells it all that its side sees, its own champion
    /// first. A client that was restarted joins again.
    ///
    /// All of this is taken to have arrived by the next [`tick`](Self::tick). Over a network, use
    /// [`load`](Self::load) and [`start`](Self::start), which wait for the client.
    pub fn join(&mut self, client: ClientId, side: Side) -> Result<Deliveries, ServerError> {
        self.admit(client, Some(side), Presence::Playing)
    }

    /// Likewise for a spectator, who has no champion. It sees everything, hears what is for each
    /// champion's own client, and is told what each side sees.
    pub fn spectate(&mut self, client: ClientId) -> Result<Deliveries, ServerError> {
        self.admit(client, None, Presence::Playing)
    }

    /// The first half of [`join`](Self::join): what goes between `SpawnStart` and `SpawnEnd`.
    ///
    /// The client gets the champions that it may know of, and the map's turrets and props. Until
    /// [`start`](Self::start) it sees nothing, and is sent nothing that it would have to answer.
    pub fn load(&mut self, client: ClientId, side: Side) -> Result<Deliveries, ServerError> {
        self.admit(client, Some(side), Presence::Loading)
    }

    /// The second half, for when the client has said `ClientReady`: all that it sees.
    pub fn start(&mut self, client: ClientId) -> Result<Deliveries, ServerError> {
        let place = self.seat_place(client)?;
        let (seat, mut sent) = (&mut self.seats[place], Vec::new());
        match seat.presence {
            Presence::Expected | Presence::Away => return Err(ServerError::NoClient(client)),
            Presence::Playing => return Ok(sent),
            Presence::Loading => seat.presence = Presence::Playing,
        }
        self.note_arrival(place);
        self.brief(place, &mut sent);
        Ok(sent)
    }

    /// Stops sending to a client. Its champion stays, and so does what was said of its sight.
    pub fn leave(&mut self, client: ClientId) -> Result<(), ServerError> {
        let place = self.seat_place(client)?;
        let seat = &mut self.seats[place];
        seat.presence = match seat.presence {
            Presence::Playing => Presence::Away,
            Presence::Loading => Presence::Expected,
            Presence::Expected | Presence::Away => return Err(ServerError::NoClient(client)),
        };
        seat.board.sealed = seat.board.serial;
        Ok(())
    }

    /// Takes back a client that has reconnected by itself and still holds its world, although it
    /// may have missed the last messages before it dropped.
    ///
    /// From 1.0.0.143 the world is stated anew between two `SoftReconnect`s. Earlier builds are
    /// corrected between a `Reconnected` that names the client and a `ResyncEnded`. All of these
    /// are among the messages returned.
    ///
    /// A world that is stated anew has new units under the old ids, and a value or path that
    /// overtook a creation would go to the old unit. So the next [`tick`](Self::tick) sends a
    /// `ClockSync`, and they wait until [`acknowledge`](Self::acknowledge) has had the reply.
    pub fn resume(&mut self, client: ClientId) -> Result<Deliveries, ServerError> {
        let place = self.seat_place(client)?;
        let stage = |stage| Message::from(SoftReconnect { stage, ..SoftReconnect::default() });
        let rebuilds = self.field.rules.joining.marking_stage.is_some();
        let (opening, closing) = if rebuilds {
            (stage(ReconnectStage::Mark), stage(ReconnectStage::Sweep))
        } else if self.field.rules.joining.resynchronises == Some(true) {
            let opening = Reconnected { client_id: client, ..Reconnected::default() };
            (opening.into(), ResyncEnded::default().into())
        } else {
            return Err(ServerError::CannotResume(self.build()));
        };
        let (seat, field) = (&mut self.seats[place], &self.field);
        match seat.presence {
            Presence::Expected | Presence::Loading => return Err(ServerError::NoClient(client)),
            Presence::Playing => seat.board.sealed = seat.board.serial,
            Presence::Away => seat.presence = Presence::Playing,
        }

        let mut messages = vec![opening];
        messages.append(&mut seat.endings);
        seat.unanswered.clear();
        seat.open_checkpoints.clear();
        seat.rebuilt_after = rebuilds.then_some(seat.awaited);
        // A region without an id cannot be taken back, so it is taken to have arrived.
        seat.regions.retain(|&(serial, id)| {
            let goes_with_unit =
                || field.regions.iter().any(|it| it.serial == serial && it.unit != NetId::NONE);
            messages.extend(id.map(|region| RegionRemoved { region, ..<_>::default() }.into()));
            id.is_none() && !(rebuilds && goes_with_unit())
        });
        seat.held.retain(|&id, told| {
            let tracked = &field.units[&id];
            // It was created after the client had stopped answering.
            let in_outage = seat.answered > 0 && told.created_after >= seat.answered + OUTAGE;
            let was_lost = !told.arrived && (in_outage || seat.checkpoint > 0);
            if (rebuilds || was_lost) && tracked.unit.creation.is_some() {
                return false;
            } else if tracked.unit.sort == Sort::Particle {
                messages.push(KillParticle { particle: id, ..KillParticle::default() }.into());
                return false;
            }
            told.old_values = tracked.values.as_ref().map(|it| it.now.names()).unwrap_or_default();
            (told.in_doubt, told.may_be_lost, told.values_due) = (true, true, 0.0);
            // If it is out of sight, the client is to hear that again.
            (told.in_sight, told.in_local_sight) = (true, tracked.unit.has_sight());
            true
        });
        self.field.corpses.drop_holder(client);

        let mut sent = Vec::new();
        sent.extend(messages.into_iter().map(|message| Delivery { to: client, message }));
        self.restate_all(place, true, &mut sent);
        sent.push(Delivery { to: client, message: closing });
        Ok(sent)
    }

    /// The place of the client's seat, which is made or moved to `side` if need be.
    pub(super) fn reserve(&mut self, client: ClientId, side: Option<Side>) -> usize {
        let board = &self.boards[BOARD_SIDES.iter().position(|it| *it == side).unwrap_or(2)];
        let place = self.seats.partition_point(|seat| seat.client < client);
        match self.seats.get_mut(place).filter(|seat| seat.client == client) {
            Some(seat) if seat.side == side => {}
            Some(seat) => *seat = Seat::new(client, side, board.clone()),
            None => self.seats.insert(place, Seat::new(client, side, board.clone())),
        }
        place
    }

    fn admit(
        &mut self,
        client: ClientId,
        side: Option<Side>,
        presence: Presence,
    ) -> Result<Deliveries, ServerError> {
        let own = self.champion_of(client).and_then(|id| self.field.units.get(&id));
        match (own, side) {
            (Some(_), None) => return Err(ServerError::SeatTaken(client)),
            (Some(own), Some(side)) if own.unit.side != side => {
                return Err(ServerError::WrongSide(client));
            }
            _ => {}
        }
        let place = self.reserve(client, side);
        let seat = &mut self.seats[place];
        let (board, overlooked) =
            (std::mem::take(&mut seat.board), std::mem::take(&mut seat.overlooked));
        *seat = Seat { presence, overlooked, ..Seat::new(client, side, board) };
        self.field.corpses.drop_holder(client);
        self.field.strays.drop_holder(client);

        let mut sent = Vec::new();
        self.restate_all(place, false, &mut sent);
        self.note_arrival(place);
        Ok(sent)
    }

    fn note_arrival(&mut self, place: usize) {
        self.seats[place].held.values_mut().for_each(|told| told.arrived = true);
    }

    /// Tells one client what it lacks of every object and region.
    pub(super) fn brief(&mut self, place: usize, sent: &mut Deliveries) {
        let (seat, field) = (&mut self.seats[place], &self.field);
        let mut order = Vec::new();
        for (id, tracked) in field.units.iter().filter(|(_, it)| it.unit.anchor == NetId::NONE) {
            // An owner is older than its pet.
            let is_own = tracked.unit.client() == Some(seat.client);
            let rank = if is_own { 0 } else { tracked.age };
            order.push((rank, *id));
        }
        order.sort_unstable();
        for (_, id) in order {
            seat.catch_up(&field.units[&id], field, sent);
        }
        seat.catch_up_regions(field, sent);
    }

    fn restate_all(&mut self, place: usize, holds_world: bool, sent: &mut Deliveries) {
        self.restate_board(place, holds_world, true, sent);
        self.brief(place, sent);
        self.restate_board(place, holds_world, false, sent);
    }

    /// Sends the lasting state of the match. With `first` it is the part that must come before the
    /// objects, such as camps; otherwise it is the rest.
    fn restate_board(&self, place: usize, holds_world: bool, first: bool, sent: &mut Deliveries) {
        let (seat, field) = (&self.seats[place], &self.field);
        let entries = &seat.board.entries;
        for (done, entry) in entries.iter().enumerate() {
            let was_reset =
                || entries[..done].iter().any(|it| it.key.0 == entry.key.0 && !it.flips);
            let is_first =
                matches!(entry.message(), Message::CampMarker(_) | Message::CharacterPreload(_));
            let has_had = holds_world && entry.flips && entry.serial <= seat.board.sealed;
            if is_first != first || has_had && !was_reset() {
                continue;
            }
            sent.push(Censor { seat, field }.delivery(entry.at(field.now)));
        }
    }
}
