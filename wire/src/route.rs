//! Who sends a message, and on which channel.

/// The end of the connection that sends a message. One command can mean a different message
/// from each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Sender {
    /// The game server.
    #[default]
    Server,
    /// A player's client.
    Client,
}

impl Sender {
    /// `"server"` or `"client"`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Server => "server",
            Self::Client => "client",
        }
    }
}

/// A channel that carries game messages. All four share one numbering of commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Channel {
    /// A client's orders.
    Requests = 1,
    /// Keeping the two clocks in step.
    Clock = 2,
    /// What happens in the match.
    Events = 3,
    /// State that the next message replaces.
    Transient = 4,
}

impl Channel {
    /// The game channel with this number, if it is one.
    #[must_use]
    pub fn from_number(number: u8) -> Option<Self> {
        [Self::Requests, Self::Clock, Self::Events, Self::Transient]
            .into_iter()
            .find(|channel| channel.number() == number)
    }

    /// The channel's number in the transport.
    #[must_use]
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Requests => "requests",
            Self::Clock => "clock",
            Self::Events => "events",
            Self::Transient => "transient",
        }
    }
}
