//! Messages whose audience the game picks.

use rift_wire::{ClientId, NetId, Packet};

use super::{Deliveries, Server, ServerError, seat::Seat, seating::BOARD_SIDES, secrecy::Censor};
use crate::{
    Message, Side,
    audience::{Address, Hearers},
};

/// The clients that a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Recipients {
    /// Every player and spectator.
    Everyone,
    /// The players of one side.
    Side(Side),
    /// Every spectator.
    Spectators,
    /// One client.
    Client(ClientId),
    /// Those who hold, see, watch or own a unit.
    Of(NetId, Hearers),
}

impl Recipients {
    /// Whether they include anyone at all who is on `side`, or is a spectator.
    fn include_all_of(self, side: Option<Side>) -> bool {
        match self {
            Self::Everyone => true,
            Self::Side(own) => side == Some(own),
            Self::Spectators => side.is_none(),
            Self::Client(_) | Self::Of(..) => false,
        }
    }
}

#[expect(clippy::missing_errors_doc, reason = "`ServerError` lists them")]
impl Server {
    /// Sends a message that is about no one object, such as an event, a camp or the score.
    ///
    /// Objects that a client does not hold are blanked out of its copy. If the message leaves
    /// lasting state, those of its recipients who are away, or come later, get it when they join.
    pub fn announce(
        &mut self,
        to: Recipients,
        message: impl Into<Message>,
    ) -> Result<Deliveries, ServerError> {
        self.post(to, &message.into())
    }

    fn post(&mut self, to: Recipients, message: &Message) -> Result<Deliveries, ServerError> {
        if !matches!(message.address(), Address::ByGame | Address::AnyClient) {
            return Err(ServerError::NotAnnouncement(message.name()));
        }
        self.check_recipients(to)?;
        let mut sent = Vec::new();
        let Some(message) = self.fit(message)? else { return Ok(sent) };
        let (trace, now) = (message.trace(&self.field.rules), self.field.now);
        for (board, side) in self.boards.iter_mut().zip(BOARD_SIDES) {
            if to.include_all_of(side) {
                board.apply(trace, &message, Hearers::Holders, now);
            }
        }
        for place in 0..self.seats.len() {
            if self.is_recipient(&self.seats[place], to) {
                let seat = &mut self.seats[place];
                seat.board.apply(trace, &message, Hearers::Holders, now);
                if seat.is_present() {
                    sent.push(Censor { seat, field: &self.field }.delivery(message.clone()));
                }
            }
        }
        Ok(sent)
    }

    /// Addresses a message of your own: a copy for each recipient, in which the id of any object
    /// that it does not hold is zero. The server keeps nothing of it.
    ///
    /// ```
    /// use rift_messages::server::{Hearers, Recipients, Server, Unit};
    /// use rift_messages::{ClientId, NetId, Side, SpawnUnit, build, layout};
    ///
    /// #[layout(sent(server, events, reliable), command = ["4.20" => 400])]
    /// pub struct Bounty {
    ///     #[layout(header)]
    ///     pub unit: NetId,
    ///     pub gold: u16,
    /// }
    ///
    /// let (mut server, unit) = (Server::new(build!("4.20")), NetId(0x4000_0100));
    /// server.join(ClientId(0), Side::Order)?;
    /// server.join(ClientId(1), Side::Chaos)?;
    /// server.spawn(Unit::new(SpawnUnit { unit, ..Default::default() }, Side::Chaos)?)?;
    ///
    /// let bounty = Bounty { unit, gold: 300, ..Default::default() };
    /// let copies = server.send(Recipients::Of(unit, Hearers::Seers), &bounty)?;
    /// assert_eq!(copies, [(ClientId(1), bounty)]);
    /// # Ok::<(), rift_messages::server::ServerError>(())
    /// ```
    pub fn send<P: Packet + Clone>(
        &self,
        to: Recipients,
        packet: &P,
    ) -> Result<Vec<(ClientId, P)>, ServerError> {
        packet.encode(self.build())?;
        let copy = |client| {
            let mut copy = packet.clone();
            copy.replace_ids(|id| self.id_for(client, id));
            (client, copy)
        };
        Ok(self.recipients(to)?.into_iter().map(copy).collect())
    }

    /// The clients that a message for `to` would now reach, in the order of their ids.
    pub fn recipients(&self, to: Recipients) -> Result<Vec<ClientId>, ServerError> {
        self.check_recipients(to)?;
        let mut clients = Vec::new();
        for seat in self.seats.iter().filter(|it| it.is_present() && self.is_recipient(it, to)) {
            clients.push(seat.client);
        }
        Ok(clients)
    }

    fn id_for(&self, client: ClientId, id: NetId) -> NetId {
        self.seat(client).map_or(NetId::NONE, |seat| Censor { seat, field: &self.field }.id(id))
    }

    fn check_recipients(&self, to: Recipients) -> Result<(), ServerError> {
        match to {
            Recipients::Client(client) => self.seat_place(client).map(drop),
            Recipients::Of(unit, _) => self.field.get(unit).map(drop),
            _ => Ok(()),
        }
    }

    fn is_recipient(&self, seat: &Seat, to: Recipients) -> bool {
        match to {
            Recipients::Client(client) => seat.client == client,
            Recipients::Of(unit, hearers) => seat.hears(hearers, &self.field.units[&unit]),
            _ => to.include_all_of(seat.side),
        }
    }
}
