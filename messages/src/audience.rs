//! Who may hear a message. Each message has its audience in `message/table.rs`.

use rift_wire::NetId;

/// The clients that hear of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hearers {
    /// Every client that holds the unit.
    Holders,
    /// Those whose side sees it.
    Seers,
    /// Those that have it in their own view. Any other would drop the message.
    Watchers,
    /// If it is a champion, its own client; otherwise as `Seers`.
    Owner,
}

/// Where a message goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Address {
    /// To this audience of this unit, and no further.
    Only(NetId, Hearers),
    /// To this audience of this unit, though no rule keeps it from other clients.
    Usually(NetId, Hearers),
    /// Wherever the server's record of what each client holds and sees calls for it.
    BySight,
    /// To each client that may know of one of its objects or regions, with only those left in it.
    ByObject,
    /// Wherever the game decides, from facts that the server does not keep.
    ByGame,
    /// To the clients that the game picks, whatever they hold and however far they have loaded.
    AnyClient,
    /// To the server alone.
    Server,
}

impl Address {
    /// The unit that the message is about, and who is to hear it.
    pub(crate) fn unit(self) -> Option<(NetId, Hearers)> {
        match self {
            Self::Only(unit, audience) | Self::Usually(unit, audience) => Some((unit, audience)),
            _ => None,
        }
    }
}

/// For a message that may be about no unit: as `Usually` if it names one, and else as `ByGame`.
pub(crate) fn if_any(unit: NetId, hearers: Hearers) -> Address {
    if unit == NetId::NONE { Address::ByGame } else { Address::Usually(unit, hearers) }
}
