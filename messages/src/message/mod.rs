//! The set of all our messages.

mod declare;
mod table;

use rift_wire::NetId;

pub use self::table::Message;
use crate::audience::Hearers;

impl Message {
    /// The messages that this one carries.
    #[must_use]
    pub fn carried(&self) -> &[Self] {
        match self {
            Self::EnterSight(message) => &message.messages,
            Self::EnterLocalSight(message) => &message.messages,
            _ => &[],
        }
    }

    /// The unit that the message is about, and who [`Server::tell`](crate::server::Server::tell)
    /// passes it on to. `None` if it is not about one unit's state.
    ///
    /// ```
    /// use rift_messages::{GoldGained, Message, NetId, server::Hearers};
    ///
    /// let gold = Message::from(GoldGained { unit: NetId(7), ..Default::default() });
    /// assert_eq!(gold.audience(), Some((NetId(7), Hearers::Owner)));
    /// ```
    #[must_use]
    pub fn audience(&self) -> Option<(NetId, Hearers)> {
        self.address().unit()
    }
}
