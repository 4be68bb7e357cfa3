//! Who sends a message, where, and how.

use std::fmt;

use crate::{Build, Builds, builds::since};

/// Declares an enum whose variants `#[layout]`, JSON and the tool spell in snake case.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$inner:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        pub enum $name {
            $($(#[$inner])* $variant,)*
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in lower case.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

words! {
    /// The end of the connection that sends a message. One command can mean a different message
    /// from each.
    #[derive(Default)]
    Sender {
        /// The game server.
        #[default]
        Server = "server",
        /// A player's client.
        Client = "client",
    }
}

words! {
    /// A channel of the transport, by what it carries. Its number depends on the build.
    Channel {
        /// A client's first message, and the answer.
        Registration = "registration",
        /// A client's orders.
        Requests = "requests",
        /// Keeping the two clocks in step.
        Clock = "clock",
        /// What happens in the match.
        Events = "events",
        /// State that the next message replaces.
        Transient = "transient",
        /// What players write.
        Chat = "chat",
        /// Set phrases, from 3.13. No layout is on record.
        QuickChat = "quick_chat",
        /// Sides and seats, while the match loads.
        Roster = "roster",
    }
}

words! {
    /// The messages that share a form of header and a numbering of commands.
    #[derive(Default)]
    Family {
        /// The match itself: a command and a net id.
        #[default]
        Game = "game",
        /// Joining: a command byte.
        Registration = "registration",
        /// The roster, and later chat too: a command byte.
        Session = "session",
        /// Early chat: no header, so there is one such message.
        Chat = "chat",
        /// Not on record, so it is taken to have no header.
        QuickChat = "quick_chat",
    }
}

words! {
    /// What the transport does to get a message across.
    Delivery {
        /// It is sent again until it arrives, and in order.
        Reliable = "reliable",
        /// It may be lost, and is dropped if a later one has come.
        Unreliable = "unreliable",
        /// It may be lost, or come in any order.
        Unsequenced = "unsequenced",
    }
}

impl Family {
    /// Whether its messages start with a command. Without one, a channel has only one message.
    #[must_use]
    #[inline]
    pub const fn has_commands(self) -> bool {
        !matches!(self, Self::Chat | Self::QuickChat)
    }
}

/// The builds on which quick chat has the roster's old number.
const QUICK_CHAT: Builds = since((3, 13, 0, 399));
/// The builds whose chat has a command.
const SESSION_CHAT: Builds = since((1, 0, 0, 152));

impl Channel {
    /// The channel with this number on `build`, if there is one.
    #[must_use]
    pub fn from_number(number: u8, build: Build) -> Option<Self> {
        let channel = Self::ALL.get(usize::from(number)).copied();
        match channel {
            _ if QUICK_CHAT.contains(build) => channel,
            Some(Self::QuickChat) => Some(Self::Roster),
            Some(Self::Roster) => None,
            _ => channel,
        }
    }

    /// The channel's number in the transport on `build`.
    #[must_use]
    pub const fn number(self, build: Build) -> u8 {
        match self {
            Self::Roster if !QUICK_CHAT.contains(build) => Self::QuickChat as u8,
            _ => self as u8,
        }
    }

    /// The family of the messages that it carries on `build`.
    #[must_use]
    #[inline]
    pub const fn family(self, build: Build) -> Family {
        match self {
            Self::Requests | Self::Clock | Self::Events | Self::Transient => Family::Game,
            Self::Registration => Family::Registration,
            Self::Chat if !SESSION_CHAT.contains(build) => Family::Chat,
            Self::Chat | Self::Roster => Family::Session,
            Self::QuickChat => Family::QuickChat,
        }
    }
}

/// The way that a packet came, which its bytes do not say and its meaning depends on.
///
/// A [`Sender`] alone converts to the game channel that it uses most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Route {
    /// Who sent it.
    pub sender: Sender,
    /// Where.
    pub channel: Channel,
}

impl Route {
    /// From its two parts.
    #[must_use]
    pub const fn new(sender: Sender, channel: Channel) -> Self {
        Self { sender, channel }
    }

    /// The game channel that `sender` uses most.
    #[must_use]
    #[inline]
    pub const fn game(sender: Sender) -> Self {
        match sender {
            Sender::Server => Self::new(sender, Channel::Events),
            Sender::Client => Self::new(sender, Channel::Requests),
        }
    }
}

impl From<Sender> for Route {
    #[inline]
    fn from(sender: Sender) -> Self {
        Self::game(sender)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roster_moves_when_quick_chat_arrives() {
        let [before, after] = ["3.12", "3.13"].map(|text| text.parse().unwrap());
        let numbered = |build| [6, 7, 8].map(|number| Channel::from_number(number, build));
        assert_eq!(numbered(before), [Some(Channel::Roster), None, None]);
        assert_eq!(numbered(after), [Some(Channel::QuickChat), Some(Channel::Roster), None]);
        assert_eq!([before, after].map(|build| Channel::Roster.number(build)), [6, 7]);
    }
}
